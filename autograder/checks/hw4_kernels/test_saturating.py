import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Mistake, Symptom

from checks.domains import case
from checks.hw4_kernels.maths import PAIRS, column, is_affordable, pair, spread

OFFSET_SCALED = Mistake("offset-scaled", "c is multiplied by a. Only the dot product should be.")
OFFSET_OUTSIDE = Mistake("offset-outside", "c is added after the tanh. It goes inside.")
OFFSET_SIGN = Mistake("offset-subtracted", "c is subtracted. It should be added.")
OFFSET_MISSING = Mistake("offset-missing", "c is left out. Add it before taking the tanh.")
SLOPE_MISSING = Mistake("slope-missing", "a is left out. It multiplies the dot product.")
NO_TANH = Mistake("no-tanh", "The squashing function is not tanh.", MAIN_IDEA)
OVERFLOW = Mistake("overflow", "It breaks down only where exp would overflow. np.tanh is safe at any size.")


def overflows(outcome, A, B, a, c):
    broke = outcome.error.is_a("OverflowError") if outcome.error else np.isnan(outcome.value).any()
    return broke and abs(a * A @ B.T + c).max() > 350


test_saturating = Contract(
    "saturating_kernel",
    "Entry (i, j) is tanh(a A[i] . B[j] + c), however large the dot product.",
    right=lambda A, B, a, c: np.tanh(a * A @ B.T + c),
    wrong=[
        (OFFSET_SCALED, lambda A, B, a, c: np.tanh(a * (A @ B.T + c))),
        (OFFSET_OUTSIDE, lambda A, B, a, c: np.tanh(a * A @ B.T) + c),
        (OFFSET_SIGN, lambda A, B, a, c: np.tanh(a * A @ B.T - c)),
        (OFFSET_MISSING, lambda A, B, a, c: np.tanh(a * A @ B.T)),
        (SLOPE_MISSING, lambda A, B, a, c: np.tanh(A @ B.T + c)),
        *((NO_TANH, lambda A, B, a, c, f=f: f(a * A @ B.T + c)) for f in (np.array, np.tan, np.arctan)),
        (NO_TANH, lambda A, B, a, c: 1 / (1 + np.exp(-a * A @ B.T - c))),
        (OVERFLOW, Symptom(overflows)),
    ],
    examples=[
        case([[1.0, 2]], [[2.0, 1]], 0.5, -1.0),
        (column(1, -1), column(0, 1, 2), 1.0, 0.5),
        case([[20.0, 20]], [[20.0, 20], [-20, -20]], 1.0, 0.0),
    ],
    draw=lambda rng, a, c, **sizes: (*pair(rng, **sizes), a, c),
    dimensions=[
        *PAIRS,
        spread([0.01, 100]),
        Dimension("a", [-0.5, 0.3, 0.8, 2], [-5, 0, 0.002, 5], of=lambda a: a),
        Dimension("c", [-1, -0.4, 0.5, 1.5], [-5, 0, 5], of=lambda c: c),
    ],
    promise=is_affordable,
    cases=120,
)
