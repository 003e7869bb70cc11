import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake
from numpy.linalg import norm

from checks.domains import case, features, rows
from checks.hw1_perceptron import maths as m
from checks.hw1_perceptron.maths import lift, radius

NO_ONE = Mistake("radius-without-one", "R leaves out the leading 1. PLA works with (1, x).")
ONE_OUTSIDE = Mistake("one-outside-root", "The 1 is added to the length of x. It belongs under the root.")
FLAT_NORM = Mistake("norm-without-bias", "rho is divided by the length of w without its bias. Include it.")
D_DIMENSIONS = Mistake("d-dimensions", "R leaves out the leading 1, and the length of w the bias.")
NOT_NORMALISED = Mistake("not-normalised", "rho is not divided by the length of w, so its scale matters.")
OTHER_NORM = Mistake("other-norm", "A length is not the root of the sum of the squares, as it should be.")
NO_SQUARE = Mistake("square-missing", "A square is missing. Both R and rho are squared in the bound.")
INVERTED = Mistake("inverted", "The ratio is upside down. A smaller margin should give a larger bound.")
NOT_NEAREST = Mistake("not-nearest", "rho is not the smallest of the points' margins.", MAIN_IDEA)
NOT_FARTHEST = Mistake("not-farthest", "R is not the length of the longest row. Measure each row separately.")
ONE_SIDED = Mistake("one-sided", "rho is measured on one class only. The nearest point may be in either.")
NO_LABELS = Mistake("labels-unused", "rho is the smallest raw score. Multiply each score by its label first.")
ROUNDED_UP = Mistake("rounded", "The result is rounded up. Return it in full.")


def margin(X, y, w, pick=np.min, length=norm):
    return pick(y * (lift(X) @ w)) / length(w)


def bound(X, y, w):
    return (radius(X) / margin(X, y, w)) ** 2


def draw(rng, near, one_class, **settings):
    X, y, w = m.planted(rng, gap=0.002 if near else rng.uniform(0.1, 0.4), **settings)
    return (X[y == y[0]], y[y == y[0]], w) if one_class else (X, y, w)


WRONG_RADII = [
    (NO_ONE, lambda Z: norm(Z[:, 1:], axis=1).max()),
    (ONE_OUTSIDE, lambda Z: 1 + norm(Z[:, 1:], axis=1).max()),
    *((OTHER_NORM, lambda Z, p=p: norm(Z, p, axis=1).max()) for p in (1, np.inf)),
    (OTHER_NORM, lambda Z: (Z**2).sum(axis=1).max()),
    *((NOT_FARTHEST, lambda Z, f=f: f(norm(Z, axis=1))) for f in (np.mean, np.min, norm)),
    *((NOT_FARTHEST, lambda Z, f=f: norm(f(Z).max(axis=0))) for f in (np.abs, np.array)),
    *((NOT_FARTHEST, f) for f in (lambda Z: norm(Z, 2), lambda Z: norm(Z, axis=0).max())),
]
WRONG_MARGINS = [
    (FLAT_NORM, lambda X, y, w: margin(X, y, w, length=lambda w: norm(w[1:]))),
    (NOT_NORMALISED, lambda X, y, w: margin(X, y, w) * norm(w)),
    *(
        (OTHER_NORM, lambda *args, f=f: margin(*args, length=f))
        for f in (lambda w: w @ w, lambda w: norm(w, 1))
    ),
    *((NOT_NEAREST, lambda *args, f=f: margin(*args, pick=f)) for f in (np.max, np.mean, np.median)),
    *((ONE_SIDED, lambda X, y, w, k=k: margin(X[y == k], k, w)) for k in (1, -1)),
    (NO_LABELS, lambda X, y, w: margin(X, 1, w)),
    *(
        (mistake, lambda X, y, w, f=f, pick=pick: margin(X, y, f(w), pick, lambda _: norm(w)))
        for mistake, f in m.MISREAD
        for pick in (np.min, lambda margins: abs(margins).min())
    ),
]

test_novikoff_bound = Contract(
    "novikoff_bound",
    "The bound is (R / rho) squared, measured with the leading 1 and the bias.",
    right=bound,
    wrong=[
        *((mistake, lambda X, y, w, f=f: (f(lift(X)) / margin(X, y, w)) ** 2) for mistake, f in WRONG_RADII),
        *((mistake, lambda X, y, w, f=f: (radius(X) / f(X, y, w)) ** 2) for mistake, f in WRONG_MARGINS),
        (D_DIMENSIONS, lambda X, y, w: (radius(X) ** 2 - 1) * (norm(w[1:]) / norm(w) / margin(X, y, w)) ** 2),
        *(
            (NO_SQUARE, lambda X, y, w, p=p, q=q: radius(X) ** p / margin(X, y, w) ** q)
            for p, q in [(1, 1), (1, 2), (2, 1)]
        ),
        (INVERTED, lambda *args: 1 / bound(*args)),
        (ROUNDED_UP, lambda *args: np.ceil(bound(*args))),
    ],
    examples=[
        case([[0.5], [2]], [-1, 1], [-1.0, 1]),
        case([[4, 8], [5, -1], [-1, -3]], [1, 1, -1], [-1, 2, 2]),
    ],
    edges={
        "the bound is near 1": case([[-7.0], [7.1]], [-1, 1], [0.0, 1]),
        "rho is in the thousands": case([[-2000.0], [3000]], [-1, 1], [0.0, 1000]),
    },
    draw=draw,
    dimensions=[
        rows(corners=[1, 2000]),
        features(),
        m.UNBIASED,
        Dimension("spread", [1, 3], [0.01, 1000], m.SPREAD.label),
        Dimension("length", [0.5, 3], [0.01, 1000], m.LENGTH.label),
        Flag("near", "rho is below 0.01", of=lambda X, y, w: margin(X, y, w) < 0.01),
        Flag("one_class", "all the labels are equal", of=lambda y: len(set(y)) == 1),
    ],
    # A guard such as 1e-12 beside the square of a smaller margin would show in the result.
    promise=lambda X, y, w: margin(X, y, w) * min(1, norm(w)) >= 1e-3,
    integers=["X", "y", "w"],
    given="one class or both; rho of 0.001 or more",
    cases=90,
)
