import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Mistake, Symptom, close

from checks.domains import case
from checks.hw4_kernels.maths import PAIRS, column, is_affordable, pair, rbf, squared_distances

DISTANCE = Mistake("distance-not-squared", "The exponent holds the distance. It needs the squared distance.")
SQUARED_TWICE = Mistake("squared-twice", "The squared distance is squared again.")
NO_TWO = Mistake("two-missing", "The squared distance is divided by sigma squared. The 2 is missing.")
SIGMA = Mistake("sigma-not-squared", "The squared distance is divided by 2 sigma. Square sigma.")
TWO_SQUARED = Mistake("two-squared", "The exponent is half what it should be, as when the 2 is squared too.")
BRACKETS = Mistake("denominator-unbracketed", "It multiplies by sigma squared. Check your brackets.")
GAMMA = Mistake("sigma-as-gamma", "sigma multiplies the squared distance, as gamma would. Ours is a width.")
GROWS = Mistake("minus-missing", "The value grows with distance. The exponent needs a minus sign.", MAIN_IDEA)
AVERAGED = Mistake("mean-for-sum", "The squared differences are averaged over the features. Add them up.")
SUMMED_FIRST = Mistake("differences-summed-first", "The differences are added before they are squared.")
OTHER_NORM = Mistake("other-norm", "The distance is the sum of absolute differences. Use the Euclidean one.")
CROSS_TERM = Mistake("cross-term", "The middle term of the expanded distance should be minus twice x.z.")
ONE_BATCH = Mistake("lengths-of-a-twice", "The squared lengths of A are used where those of B belong.")
NAN_AT_ZERO = Mistake(
    "nan-at-distance-zero",
    "Only equal points give nan. Their squared distance is 0, or rounds to just below: take no root of it.",
)
WRONG_EXPONENTS = [
    (NO_TWO, lambda D, sigma: -D / sigma**2),
    (SIGMA, lambda D, sigma: -D / (2 * sigma)),
    (TWO_SQUARED, lambda D, sigma: -D / (2 * sigma) ** 2),
    (BRACKETS, lambda D, sigma: -D / 2 * sigma**2),
    (GAMMA, lambda D, sigma: -D * sigma),
    (GROWS, lambda D, sigma: D / (2 * sigma**2)),
]
WRONG_SQUARES = [
    (DISTANCE, lambda A, B: squared_distances(A, B) ** 0.5),
    (SQUARED_TWICE, lambda A, B: squared_distances(A, B) ** 2),
    (AVERAGED, lambda A, B: squared_distances(A, B) / A.shape[1]),
    (SUMMED_FIRST, lambda A, B: (A[:, None] - B).sum(axis=2) ** 2),
    (OTHER_NORM, lambda A, B: abs(A[:, None] - B).sum(axis=2) ** 2),
    (ONE_BATCH, lambda A, B: np.add.outer(*[(A**2).sum(axis=1)] * 2) - 2 * A @ B.T),
    *((CROSS_TERM, lambda A, B, k=k: squared_distances(A, B) + k * A @ B.T) for k in (1, 2, 4)),
]


def nan_at_equal_points(outcome, A, B, sigma):
    right = rbf(A, B, sigma)
    got = np.reshape(outcome.value, right.shape)
    return np.isnan(got).any() and close(np.nan_to_num(got, nan=1), right, 1e-5, 1e-7)


def draw(rng, sigma, widths, offset, **sizes):
    A, B = pair(rng, spread=sigma * widths, **sizes)
    return A + offset, B + offset, sigma


MANY = np.sin(np.arange(200.0)).reshape(40, 5).round(2)  # enough that some expanded distance rounds below 0

test_rbf = Contract(
    "rbf_kernel",
    "Entry (i, j) is exp(-squared distance / (2 sigma^2)).",
    right=rbf,
    wrong=[
        *((m, lambda A, B, s, f=f: np.exp(f(squared_distances(A, B), s))) for m, f in WRONG_EXPONENTS),
        *((m, lambda A, B, s, f=f: np.exp(-f(A, B) / (2 * s**2))) for m, f in WRONG_SQUARES),
        (NAN_AT_ZERO, Symptom(nan_at_equal_points)),
    ],
    examples=[
        case([[1.0, 1, 0]], [[2.0, 3, -2]], 3.0),
        (column(0, 1), column(0, 2, 3), 1.0),
        (column(0, 1), column(2, 0.5), 0.5),
    ],
    edges={"a large batch meets itself": (MANY, MANY, 1.0)},
    draw=draw,
    dimensions=[
        *PAIRS,
        Dimension("sigma", [0.4, 0.7, 1.5, 3], [0.05, 1000], of=lambda sigma: sigma),
        Dimension("widths", [0.5, 1, 2], [0.01, 50], "the points' spread over sigma"),
        Dimension("offset", [0], [100], "their offset from the origin"),
    ],
    promise=is_affordable,
    cases=120,
)
