"""The geometry and the statistics that several tasks share, and the mistakes that recur among them."""

from collections.abc import Callable

import numpy as np
from marginkit.checking import MAIN_IDEA, Array, Dimension, Flag, Mistake
from numpy.linalg import norm

from checks.domains import features, rows

BIAS_IGNORED = Mistake("bias-ignored", "The bias is left out. It belongs in every score.")
BIAS_NEGATED = Mistake("bias-negated", "The bias has the wrong sign. The score is w.x + b, not w.x - b.")
BIAS_LAST = Mistake("bias-last", "The bias is treated as the last unknown. In u it comes first.")
BIAS_PENALISED = Mistake(
    "bias-penalised",
    "The bias is penalised, which pulls the line towards the origin. Only w is in the objective.",
)
NO_BIAS = Mistake("no-bias", "The bias is not among the unknowns. There are d + 1: b, and then w.", MAIN_IDEA)
LINEAR_COST = Mistake("linear-cost", "The objective has a linear term, but the SVM minimises only w.w / 2.")
LABELS_IGNORED = Mistake(
    "labels-ignored",
    "The labels are not used, so points labelled -1 are treated as if they were +1.",
    MAIN_IDEA,
)
NEGATED = Mistake("negated", "Every sign is the wrong way round. Points labelled +1 need positive scores.")
ONE_CLASS = Mistake("one-class", "Only one class is looked at. Points of both classes count.", MAIN_IDEA)
TWO_FEATURES = Mistake("two-features", "Only the first two features are used. X may have any number.")
SCORE_NOT_DISTANCE = Mistake(
    "score-not-distance",
    "A score is not a distance, since it grows with w. Divide by the length of w.",
    MAIN_IDEA,
)
SQUARED_NORM = Mistake("squared-norm", "The score is divided by the squared length of w, not by its length.")
BIAS_IN_NORM = Mistake("bias-in-norm", "The length in the denominator includes b. It is that of w alone.")
OTHER_NORM = Mistake(
    "other-norm", "The length of w is not the root of the sum of its squares, as it should be."
)
BIAS_NOT_DIVIDED = Mistake("bias-not-divided", "Only part of the score is divided by the length of w.")


def signed(X: Array, w: Array, b: float) -> Array:
    return (X @ w + b) / norm(w)


WRONG_SIGNED: list[tuple[Mistake, Callable[[Array, Array, float], Array]]] = [
    (SCORE_NOT_DISTANCE, lambda X, w, b: X @ w + b),
    (SQUARED_NORM, lambda X, w, b: (X @ w + b) / (w @ w)),
    (BIAS_IN_NORM, lambda X, w, b: (X @ w + b) / norm([*w, b])),
    (OTHER_NORM, lambda X, w, b: (X @ w + b) / norm(w, 1)),
    (OTHER_NORM, lambda X, w, b: (X @ w + b) / norm(w, np.inf)),
    (OTHER_NORM, lambda X, w, b: (X @ w + b) / abs(w.sum())),
    (BIAS_IGNORED, lambda X, w, b: signed(X, w, 0)),
    (BIAS_NEGATED, lambda X, w, b: signed(X, w, -b)),
    (BIAS_NOT_DIVIDED, lambda X, w, b: signed(X, w, 0) + b),
    (BIAS_NOT_DIVIDED, lambda X, w, b: X @ w + b / norm(w)),
    (TWO_FEATURES, lambda X, w, b: signed(X[:, :2], w[:2], b)),
]

PLANES = [
    rows(),
    features(),
    Dimension("length", [0.5, 2, 5], [0.01, 1000], "the length of w", of=lambda w: norm(w)),
    Dimension("spread", [1, 3], [1e-4, 1e4], "the spread of the points"),
    Flag("zero", "w holds a 0", of=lambda w: not w.all()),
    Flag("close", "a point is very near the hyperplane"),
    Flag("unbiased", "b is 0", of=lambda b: b == 0),
]


def around_a_plane(
    rng: np.random.Generator, n: int, d: int, length: float, spread: float, **flags: bool
) -> tuple[Array, Array, float]:
    X, w = spread * rng.normal(size=(n, d)), rng.normal(size=d)
    if flags["zero"] and d > 1:
        w[rng.integers(d)] = 0
    w *= length / norm(w)
    b = 0.0 if flags["unbiased"] else length * spread * rng.normal()
    if flags["close"]:
        X[0] += (spread * rng.normal() * 10 ** rng.uniform(-6, -3) - signed(X[0], w, b)) * w / length
    return X, w, b


def slope(x: Array, y: Array) -> float:
    centred = x - x.mean()
    return float(centred @ y / (centred @ centred))


def exponent(sizes: Array, seconds: Array) -> float:
    return slope(np.log(sizes), np.log(seconds))
