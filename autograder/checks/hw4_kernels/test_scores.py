import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake

from checks.domains import case, has_repeats
from checks.hw4_kernels import maths

REPEATED = Mistake("bias-inside-sum", "b is added for each support vector. Add it once, after the sum.")
LABELS = Mistake("labels-for-scores", "Those are the predicted labels. Return the scores.", MAIN_IDEA)
CLIPPED = Mistake("scores-clipped", "The scores are clipped to the margins. They may lie beyond -1 and +1.")
AVERAGED = Mistake("mean-for-sum", "The terms are averaged over the support vectors. Add them up.")
NOT_SUMMED = Mistake("not-summed", "There is a term for each support vector. Add them up.", MAIN_IDEA)
UNSIGNED = Mistake("coef-unsigned", "The coefficients lose their signs, which are the labels.", MAIN_IDEA)

WRONG_SUMS = [
    (maths.BIAS_MISSING, lambda K, coef, b: K @ coef),
    (maths.BIAS_SIGN, lambda K, coef, b: K @ coef - b),
    (REPEATED, lambda K, coef, b: K @ coef + len(coef) * b),
    (REPEATED, lambda K, coef, b: (K + b) @ coef),
    (LABELS, lambda K, coef, b: np.sign(K @ coef + b)),
    (CLIPPED, lambda K, coef, b: np.clip(K @ coef + b, -1, 1)),
    (AVERAGED, lambda K, coef, b: K @ coef / len(coef) + b),
    (NOT_SUMMED, lambda K, coef, b: K * coef + b),
    (UNSIGNED, lambda K, coef, b: K @ abs(coef) + b),
]


def draw(rng, m, s, name, size, b, twice):
    X, kernel = maths.inputs(rng, name, m + s, rng.integers(1, 5))
    X = X - 2 if kernel is maths.linear else X
    X[[0, m - 1, m]] = X[-1] if twice else X[[0, m - 1, m]]
    return X[:m], X[m:], rng.normal(0, size, s), b, kernel


test_scores = Contract(
    "kernel_scores",
    "Each score is the weighted sum of kernel values with the support vectors, plus b.",
    right=lambda X_new, X_sv, coef, b, kernel: kernel(X_new, X_sv) @ coef + b,
    given="rows of numbers, or strings",
    wrong=[
        *((mistake, lambda A, B, coef, b, k, f=f: f(k(A, B), coef, b)) for mistake, f in WRONG_SUMS),
        (maths.IGNORES_KERNEL, lambda A, B, coef, b, kernel: A @ B.T @ coef + b),
        (maths.NUMBERS_ONLY, maths.ON_STRINGS),
        (maths.SINGLE_INPUT, maths.NOT_BATCHES),
    ],
    examples=[
        case(maths.column(2, 7), maths.column(1, 3, 6), [2.0, -3, 2], 0.5, maths.minimum),
        case(["at", "cgt"], ["a", "gat"], [4.0, -1], -0.5, maths.shared_letters),
    ],
    edges={"all but b are integers": case([[2], [7]], [[1], [3]], [2, -3], 0.5, maths.linear)},
    draw=draw,
    dimensions=[
        Dimension("m", [2, 3, 4, 6], [1, 1200], of=lambda X_new: len(X_new)),
        Dimension("s", [2, 3, 4], [1, 100], of=lambda X_sv: len(X_sv)),
        maths.kernels(maths.VALID),
        Dimension("size", [0.5, 2], [1e-6, 1000], "the coefficients' size"),
        Dimension("b", [-2.5, -0.3, 0.7, 1.5], [-100, 0, 100], of=lambda b: b),
        Flag("twice", "an input is repeated", of=lambda X_new, X_sv: has_repeats([*X_new, *X_sv])),
    ],
    promise=lambda X_new, X_sv, coef: len(X_sv) == len(coef) and maths.is_affordable(X_new, X_sv),
    integers=["X_new", "X_sv", "coef"],
    cases=100,
)
