from functools import partial

import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake, Symptom
from numpy.linalg import norm

from checks import svm
from checks.domains import features, has_repeats, rows
from checks.hw2_hard_margin.maths import BIAS_IGNORED, ONE_CLASS

MASK = Mistake("mask", "That is a mask. Return the indices at which it is true.")
POINTS = Mistake("points-not-indices", "Those are the points themselves. Return their row indices.")
COUNT = Mistake("count-not-indices", "That is how many there are. Return their row indices.")
FROM_ONE = Mistake("counts-from-one", "The rows are counted from 1. The first is row 0.")
TOO_TIGHT = Mistake(
    "tolerance-too-tight",
    "A value close to 1 is missed. The solver is approximate, so allow it an error of 1e-3.",
)
TOO_WIDE = Mistake("tolerance-too-wide", "Rows clear of the margin are included. The tolerance is too wide.")
NEAREST_ONLY = Mistake(
    "nearest-only",
    "A fixed number of the nearest rows is returned. Any number can be on the margin.",
    MAIN_IDEA,
)
NOT_SCORE = Mistake(
    "distance-not-score",
    "The distance is compared with 1. It is y (w.x + b) that is 1 on the margin.",
    MAIN_IDEA,
)
ON_DISTANCE = Mistake(
    "tolerance-on-distance",
    "The tolerance is put on the distance, so it does not suit every margin. Put it on y (w.x + b).",
)
TOLERANCES = (1e-3, 5e-3, 1e-2)


def values(X, y, w, b):
    return y * (X @ w + b)


def support(X, y, w, b, tolerance=5e-3):
    return np.flatnonzero(abs(values(X, y, w, b) - 1) <= tolerance)


def by_distance(X, y, w, b, tolerance):
    return np.flatnonzero(values(X, y, w, b) - 1 < tolerance * norm(w))


def in_order(rows):
    return np.sort(np.ravel(rows))


def nearest(count):
    return lambda X, y, w, b: np.argsort(values(X, y, w, b), kind="stable")[: count(X.shape[1])]


def keeps_a_band(outcome, X, y, w, b):
    """Whether the rows returned are just those whose values lie in some range."""
    found, got = values(X, y, w, b).round(12), in_order(outcome.value).astype(int)
    inside = (found >= found[got].min(initial=9)) & (found <= found[got].max(initial=0))
    return np.array_equal(np.flatnonzero(inside), got)


def too_tight(outcome, X, y, w, b):
    missed = set(support(X, y, w, b)) - set(np.ravel(outcome.value))
    fewer = set(np.ravel(outcome.value)) < set(support(X, y, w, b))
    return fewer and (
        keeps_a_band(outcome, X, y, w, b) or np.all(abs(values(X, y, w, b)[[*missed]] - 1) < 1e-9)
    )


def too_wide(outcome, *args):
    return set(np.ravel(outcome.value)) > set(support(*args)) and keeps_a_band(outcome, *args)


def draw(rng, n, d, margin, offset, twice):
    """The first rows are a near miss, and a support vector again. A solver's error blurs every value."""
    best = svm.planted(rng, n - 2, d, rng.integers(2, min(n - 2, d + 1) + 1), margin, offset)
    again = [*rng.choice(best.support, 2), *range(n - 2)]
    X, y, order = best.X[again], best.y[again], rng.permutation(n)
    steps = rng.uniform(-4e-4, 4e-4, n) + np.append(
        [rng.uniform(0.015, 0.1), 0 if twice else 1], np.zeros(n - 2)
    )
    X += np.outer(y * steps, best.w) * margin**2
    X[1] = X[2 + again[1]] if twice else X[1]
    return X[order], y[order], best.w, best.b


X = np.array([[5, 0], [2, 1], [0, 0], [2.0004, -1], [-0.03, 4], [4e-4, 3]])
Y = np.array([1, 1, -1, 1, -1, -1])
WHOLE = (
    np.array([[1, 9], [3, 6], [0, 2], [4, -1], [-1, 6], [5, 2], [2, 8]]),
    np.array([1, 1, -1, -1, 1, -1, 1]),
)

test_support_vectors = Contract(
    "support_vectors",
    "Every row on the margin is listed, and no other.",
    right=lambda X, y, w, b: support(X, y, w, b),
    tidy=in_order,
    wrong=[
        (MASK, lambda *args: abs(values(*args) - 1) <= 1e-3),
        (POINTS, lambda X, *rest: X[support(X, *rest)]),
        (COUNT, lambda *args: len(support(*args))),
        (FROM_ONE, lambda *args: support(*args) + 1),
        *((ONE_CLASS, lambda X, y, w, b, k=k: support(X, k + 0 * y, w, b)) for k in (1, -1)),
        *((ON_DISTANCE, partial(by_distance, tolerance=t)) for t in TOLERANCES),
        *(
            (NEAREST_ONLY, nearest(count))
            for count in (lambda d: 1, lambda d: 2, lambda d: 3, lambda d: d + 1)
        ),
        *((BIAS_IGNORED, lambda X, y, w, b, t=t: support(X, y, w, 0, t)) for t in TOLERANCES),
        *(
            (NOT_SCORE, lambda X, y, w, b, t=t: support(X, y, w / norm(w), b / norm(w), t))
            for t in TOLERANCES
        ),
        (TOO_TIGHT, lambda *args: np.flatnonzero(values(*args) <= 1)),
        (TOO_TIGHT, lambda *args: np.flatnonzero(values(*args) == values(*args).min())),
        (TOO_TIGHT, Symptom(too_tight)),
        (TOO_WIDE, lambda *args: support(*args, 0.1)),
        (TOO_WIDE, Symptom(too_wide)),
    ],
    examples=[(X, Y, np.array([1.0, 0.0]), -1.0), ((X / 100).round(9), Y, np.array([100.0, 0.0]), -1.0)],
    edges={
        "X holds integers, and more than d + 1 rows are on the margin": (*WHOLE, np.array([0.0, 0.5]), -2.0)
    },
    draw=draw,
    dimensions=[
        rows([4, 5, 6, 9], [200]),
        features(),
        Dimension("margin", [0.3, 0.7, 2], [0.001, 100], "the margin", of=lambda w: 1 / norm(w)),
        Dimension("offset", [0.5, 3], [0, 100], "the points' offset"),
        Flag("twice", "a support vector is there twice", of=has_repeats),
    ],
    given="values of y (w.x + b) that are within 4e-4 of 1, or else above 1.014",
    accuracy="exact",
)
