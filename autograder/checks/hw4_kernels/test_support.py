import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake, Symptom

from checks.domains import case, has_repeats, rows
from checks.hw4_kernels import maths as m

TOO_LOW = Mistake("cut-too-low", "Negligible multipliers are kept. Check the cut in the docstring.")
TOO_HIGH = Mistake("cut-too-high", "Small but real multipliers are dropped. Check the cut in the docstring.")
FIXED = Mistake(
    "fixed-cut", "The cut depends on a fixed number. It should scale with the largest multiplier."
)
OTHER_SCALE = Mistake("cut-not-from-largest", "The cut is not taken from the largest multiplier.")
SIGNED = Mistake("cut-uses-labels", "The labels affect which rows are kept. Cut on lam alone.")
FREE_ONLY = Mistake("capped-dropped", "The rows with the largest multiplier are support vectors too.")
UNSIGNED = Mistake("coef-without-labels", "coef holds the multipliers alone. Each needs its label too.")
INDICES = Mistake("indices-for-inputs", "Return the inputs themselves, not their indices.", MAIN_IDEA)
REORDERED = Mistake("reordered", "The right inputs are kept, but not in their original order.")


def support(lam):
    return lam > 1e-5 * lam.max()


def keeping(rule):
    return lambda X, y, lam: (X[rule(y, lam)], (lam * y)[rule(y, lam)])


def is_reordered(outcome, X, y, lam):
    got, right = np.asarray(outcome.value[0]).tolist(), X[support(lam)].tolist()
    return got != right and sorted(got) == sorted(right)


def draw(rng, n, strings, largest, twice):
    X = m.words(rng, n) if strings else rng.normal(size=(n, rng.integers(1, 5)))
    X[-1] = X[0] if twice else X[-1]
    shares = rng.choice([1, 0.6, 0.3, 5e-3, 5e-4, 3e-5, 1.05e-5, 9.5e-6, 3e-6, 3e-7, 1e-10, 0, -1e-12], n)
    shares[rng.integers(n)] = 1
    return X, rng.choice([-1.0, 1.0], n), largest * shares


WRONG_RULES = [
    *((TOO_LOW, lambda y, lam, k=k: lam > k * lam.max()) for k in (0, 1e-8, 1e-6)),
    *((TOO_HIGH, lambda y, lam, k=k: lam > k * lam.max()) for k in (1e-4, 1e-3, 1e-2)),
    *((FIXED, lambda y, lam, k=k: lam > 10.0**-k) for k in range(3, 9)),
    *((FIXED, lambda y, lam, f=f: lam > 1e-5 * f(1, lam.max())) for f in (min, max)),
    *(
        (OTHER_SCALE, lambda y, lam, f=f: lam > 1e-5 * f(lam))
        for f in (sum, np.mean, np.median, np.linalg.norm)
    ),
    *((SIGNED, lambda y, lam, k=k: lam * y**k > 1e-5 * max(lam * y)) for k in (0, 1)),
    (SIGNED, lambda y, lam: support(lam) & (y > 0)),
    (FREE_ONLY, lambda y, lam: support(lam) & (lam < lam.max())),
]

test_support = Contract(
    "keep_support",
    "It keeps the inputs whose multipliers are above 1e-5 of the largest, with lam times y for each.",
    right=keeping(lambda y, lam: support(lam)),
    returns=["X_sv", "coef"],
    given="rows of numbers, or strings",
    wrong=[
        *((mistake, keeping(rule)) for mistake, rule in WRONG_RULES),
        (UNSIGNED, lambda X, y, lam: (X[support(lam)], lam[support(lam)])),
        (INDICES, lambda X, y, lam: (np.flatnonzero(support(lam)), (lam * y)[support(lam)])),
        (m.NUMBERS_ONLY, m.ON_STRINGS),
        (REORDERED, Symptom(is_reordered)),
    ],
    examples=[
        case(m.column(4, 2, 3, 1), [-1.0, 1, 1, 1], [1000, 0.008, 0.012, 500]),
        case(["ta", "cg", "at"], [1, -1, -1], [2e-4, 1e-9, 5e-8]),
    ],
    draw=draw,
    dimensions=[
        rows([3, 5, 8, 12]),
        Flag("strings", "X holds strings", often=True, of=lambda X: X.ndim == 1),
        Dimension(
            "largest", [0.02, 0.5, 30], [1e-6, 1e6], "the largest multiplier", of=lambda lam: lam.max()
        ),
        Flag("twice", "an input is repeated", of=has_repeats),
    ],
    promise=lambda lam: lam.max() > 0 and (abs(lam / lam.max() - 1e-5) > 1e-7).all(),
    integers=["y"],
    cases=120,
)
