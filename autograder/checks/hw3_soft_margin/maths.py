"""The optima, data and mistakes that several tasks share. A hard margin has C = inf."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from marginkit.checking import MAIN_IDEA, Array, Dimension, Flag, Mistake, Symptom
from numpy.linalg import norm

from checks import duality, svm
from checks.domains import both_labels, case, features, has_repeats, rows

Form = Callable[..., Any]
Wrong = list[tuple[Mistake, Form | Symptom]]
IDLE, FREE, CAPPED = range(3)


def in_units(values: list[float], factor: float) -> Array:
    """Without the product's rounding error, which students would have to read."""
    return np.array([float(f"{value * factor:.12g}") for value in values])


def near(got: Any, wanted: Any, share: float = 1e-4) -> bool:
    return bool(np.abs(np.subtract(got, wanted)).max() <= share * np.abs(wanted).max())


# Formulas at any hyperplane

LABELS_LEFT_OUT = Mistake("labels-left-out", "The labels are missing from the rows' terms.", MAIN_IDEA)
BIAS_LEFT_OUT = Mistake("bias-left-out", "The scores leave out b.")
BIAS_SIGN = Mistake("bias-sign", "b has the wrong sign. The score is w.x + b.")
BIAS_OUTSIDE = Mistake("bias-outside-the-bracket", "The label multiplies w.x, but not b as well.")
AS_DISTANCE = Mistake("slack-as-distance", "Something is divided by the length of w. Use the score as it is.")
SIGNS = Mistake("signs-for-scores", "Predicted labels are used where the scores belong.", MAIN_IDEA)
NO_ONE = Mistake("perceptron-loss", "The 1 is missing: the margin is where y f(x) is 1, not 0.", MAIN_IDEA)
NO_HALF = Mistake("no-half", "The squared length of w has not been halved.")
NOT_SQUARED = Mistake("length-not-squared", "The first term needs the sum of the squares of w's entries.")
BIAS_PENALISED = Mistake("bias-penalised", "b is penalised along with w. Only w belongs in the length term.")
MEAN_FOR_SUM = Mistake("mean-for-sum", "The rows' terms are averaged. This formula adds them up.")
NOT_SUMMED = Mistake("not-summed", "There is one value for each row. Add up the rows' terms.")
NEGATED = Mistake("negated", "The sign is reversed. Check the sign of each term, and where the label goes.")
UNIT_LENGTH = Mistake("unit-length", "w is rescaled to length 1. Its length carries the margin, so leave it.")
C_IGNORED = Mistake("c-ignored", "Slack is priced at 1, whatever C is passed.", MAIN_IDEA)


def shortfalls(X: Array, y: Array, w: Array, b: float) -> Array:
    return 1 - y * (X @ w + b)


def objective(X: Array, y: Array, w: Array, b: float, C: float) -> float:
    return float(w @ w / 2 + C * np.maximum(0, shortfalls(X, y, w, b)).sum())


WRONG_SHORTFALLS: list[tuple[Mistake, Form]] = [
    (LABELS_LEFT_OUT, lambda X, y, w, b: 1 - (X @ w + b)),
    (BIAS_LEFT_OUT, lambda X, y, w, b: shortfalls(X, y, w, 0)),
    (BIAS_SIGN, lambda X, y, w, b: shortfalls(X, y, w, -b)),
    *((BIAS_OUTSIDE, lambda X, y, w, b, k=k: shortfalls(X, y, w, 0) + k * b) for k in (1, -1)),
    (AS_DISTANCE, lambda X, y, w, b: shortfalls(X, y, w / norm(w), b / norm(w))),
    (AS_DISTANCE, lambda X, y, w, b: shortfalls(X, y, w, b) / norm(w)),
    (SIGNS, lambda X, y, w, b: 1 - y * np.sign(X @ w + b)),
    (NO_ONE, lambda X, y, w, b: -y * (X @ w + b)),
]
WRONG_LENGTHS: list[tuple[Mistake, Form]] = [
    (NO_HALF, lambda w, b: w @ w),
    (NOT_SQUARED, lambda w, b: norm(w) / 2),
    (NOT_SQUARED, lambda w, b: w.sum() ** 2 / 2),
    (NOT_SQUARED, lambda w, b: norm(w, 1) ** 2 / 2),
    (BIAS_PENALISED, lambda w, b: (w @ w + b * b) / 2),
]
PLANES = [
    rows(corners=[200]),
    features(),
    Dimension("spread", [1, 3], [1e-3, 1e3], "the spread of the points"),
    Dimension("length", [0.5, 2, 5], [0, 1e-3, 1e3], "the length of w", of=lambda w: norm(w)),
    Flag("unbiased", "b is 0", of=lambda b: b == 0),
    Flag("twice", "a row is repeated", of=has_repeats),
    Flag("safe", "no point is inside the margin", of=lambda X, y, w, b: shortfalls(X, y, w, b).max() <= 0),
    Flag("close", "a point is within 0.001 of the margin's edge"),
]


def labels(rng: np.random.Generator, n: int) -> Array:
    return rng.permutation(np.append([1.0, -1.0], rng.choice([1.0, -1.0], n - 2)))


def any_plane(rng: np.random.Generator, n: int, d: int, spread: float, length: float, **flags: bool) -> Any:
    X, y, w = spread * rng.normal(size=(n, d)), labels(rng, n), rng.normal(size=d)
    w, b = w * length / norm(w), 0.0 if flags["unbiased"] else rng.normal(0, 1.5)
    if length and (flags["safe"] or flags["close"]):
        wanted = -rng.uniform(0, 2, n) if flags["safe"] else rng.normal(size=n) * 10 ** rng.uniform(-6, -3)
        X += np.outer(y * (shortfalls(X, y, w, b) - wanted), w) / length**2
    if flags["twice"]:
        X[-1] = X[0]
    return X, y, w, b


# Optima


def kinds(lam: Array, C: float, low: float | None = None, high: float | None = None) -> np.ndarray:
    low, high = (1e-3 * lam.max() if tol is None else tol for tol in (low, high))
    return np.select([lam <= low, lam >= C - high], [IDLE, CAPPED], FREE)


def cleaned(lam: Array, C: float) -> Array:
    return np.choose(kinds(lam, C, *[2e-7 * lam.max()] * 2), [0, lam, C])


class Votes:
    """What optimal multipliers say of the hyperplane. Every b from `low` to `high` is optimal."""

    def __init__(self, X: Array, y: Array, lam: Array, C: float = np.inf) -> None:
        self.X, self.y, self.lam, self.C, self.w = X, y, lam, C, (lam * y) @ X
        self.scores = X @ self.w
        self.votes = y - self.scores
        self.idle, self.free, self.capped = (kinds(lam, C) == kind for kind in range(3))
        self.loose = kinds(lam, C, low=1e-5 * lam.max()) == FREE  # with a lower cut
        self.floors = self.idle == (y > 0)
        self.low, self.high = self.bounds(np.full(len(y), True))
        self.b = (self.low + self.high) / 2

    def bounds(self, among: np.ndarray) -> tuple[float, float]:
        low = self.votes[among & (self.floors | self.free)].max(initial=-np.inf)
        return low, self.votes[among & (~self.floors | self.free)].min(initial=np.inf)


def optimum(X: Array, y: Array, C: float = np.inf) -> Votes:
    """Raises ValueError if there is none."""
    return _solved(X.astype(float).tobytes(), y.astype(float).tobytes(), C)


@lru_cache(maxsize=1024)
def _solved(points: bytes, signs: bytes, C: float) -> Votes:
    y = np.frombuffer(signs)
    X = np.frombuffer(points).reshape(len(y), -1)
    lam = svm.optimum(X, y).lam if np.isinf(C) else duality.solve_dual(X @ X.T, y, C)
    return Votes(X, y, np.where(lam > 1e-5 * lam.max(), lam, 0), C)


def is_clear_cut(X: Array, y: Array, C: float = np.inf, least: float = 1.99e-4) -> bool:
    """Whether cvxopt's defaults are accurate. They are not if J is tiny, or a point's kind is borderline."""
    try:
        v = optimum(X, y, C) if both_labels(y) else None
    except ValueError:
        return False
    least = max(least, 1e-3 * (X.size > 12))  # its error grows with the problem
    if not v or v.lam.max() < least or v.w @ v.w < 0.02 * v.lam.sum() or v.low > v.high + 1e-4:
        return False
    if np.isinf(C) and not svm.defaults_suffice(X, y):
        return False
    inside = np.minimum(v.lam, C - v.lam) > 0.02 * v.lam.max()
    return bool(np.where(v.free, inside, abs(v.votes - v.b) > (0.05 if v.free.any() else 0.009)).all())


def is_optimal(X: Array, y: Array, lam: Array, C: float = np.inf) -> bool:
    """But for errors of 1e-7 times the largest multiplier, which must hardly move the votes."""
    exact = Votes(X, y, cleaned(lam, C), C)
    is_solution = exact.low < exact.high + 1e-7 and abs(exact.lam @ y) < 1e-9 * lam.max()
    drift = abs(Votes(X, y, lam, C).votes - exact.votes).max()
    return bool(both_labels(y) and is_solution and near(lam, exact.lam, 1e-7) and drift < 2e-4)


def planted(rng: np.random.Generator, n: int, d: int, free: int, capped: int, size: float, far: bool) -> Any:
    """X, y and optimal multipliers, the largest being `size`. An odd number at C needs free points.

    Any balanced multipliers are optimal if each point's y f(x) suits its kind, and w = sum(lam y x). That
    sum fixes the length of w, and makes the points' offsets across w cancel.
    """
    odd, support = capped % 2, free + capped
    positives = min(free - 2, 1) if odd else rng.integers(1, free) if free else 0
    y = np.r_[np.resize([1, -1], capped), np.where(np.arange(free) < positives, 1, -1)]
    y = np.append(y, rng.choice([1.0, -1.0], n - support, p=[0.7, 0.3]))
    lam = np.r_[np.ones(capped), rng.uniform(1, 1.5, free), np.zeros(n - support)]
    total = rng.uniform(0.15, 0.4) * bool(positives) * (2 - odd)
    for own in np.split(np.arange(capped, support), [positives]):
        lam[own] *= (total + odd * (y[own] < 0)) / lam[own].sum()
    lam /= lam.max()

    heights = np.r_[rng.uniform(0.3, 0.9, capped), np.ones(free), rng.uniform(1.1, 3, n - support)]
    if capped:  # as far on the wrong side as the others can make up for
        heights[0] = max(rng.uniform(-2, 0), 0.5 - lam[1:] @ heights[1:])
    if not free:  # any one floor and ceiling are far tighter than the rest
        floors = (lam == 0) == (y > 0)
        tight = [rng.choice(np.flatnonzero(side)) for side in (floors, ~floors)]
        heights[tight] = np.where(lam[tight], 0.99, 1.01)
    pull, across = lam * y, rng.normal(size=(n, d - 1)) * rng.uniform(0.5, 2.5, d - 1)
    across -= np.outer(pull, pull @ across) / (pull @ pull)
    centre = rng.choice([-1, 1], d) * rng.uniform(0.5, 1, d) * (20 if far else 4) / d**0.5
    X = (np.column_stack([y * heights, across]) + centre) / np.sqrt(size * lam @ heights)
    order, rotation = rng.permutation(n), np.linalg.qr(rng.normal(size=(d, d)))[0]
    return X[order] @ rotation, y[order] * rng.choice([-1, 1]), size * lam[order]


def separable(rng: np.random.Generator, n: int, d: int, size: float, far: bool) -> Any:
    return planted(rng, n, d, int(rng.integers(2, min(n, d + 1) + 1)), 0, size, far)


def overlapping(rng: np.random.Generator, n: int, d: int, C: float, far: bool, **flags: bool) -> Any:
    if flags["uncapped"]:
        return separable(rng, n, d, C * 10 ** rng.uniform(-4, -0.3), far)
    support = int(rng.integers(min(n, 3), min(n, max(8, n // 2)) + 1))
    if flags["unfree"] or n == 2:
        return planted(rng, n, d, 0, support // 2 * 2, C, far)
    free = int(rng.integers(2, min(support - 1, d + 1) + 1))
    return planted(rng, n, d, free, support - free, C, far)


SIZES = [rows([4, 5, 6, 9], [2, 120]), features(), Flag("far", "the data is far from the origin")]
BY_DEFAULT = "nothing for which cvxopt's default settings fall short"
SIX = [[0], [2], [3.5], [3.75], [4], [7]], [-1, -1, -1, 1, 1, 1]  # the notebook's example
HARD_EDGES = {
    "four points are on the margin in a square": case([[3, 2], [3, 6], [7, 2], [7, 6]], [-1, -1, 1, 1]),
    "a support vector is repeated": case([[1.5], [4], [4], [9], [1.5], [4]], [1.0, -1, -1, -1, 1, -1]),
    "a feature is constant, and a row is 0": case([[0.0, 0], [0, 3], [0, 8], [0, -2]], [1.0, -1, -1, 1]),
}
SMALL_SHARE = case([[-50.0, 0], [50, 5], [50, -120]], [-1.0, 1, 1])  # lam is (200, 192, 8) / 1e6
FAINT_SUPPORT = case([[19, 20], [21, 20.001], [21, 18.001]], [-1, 1, 1], [0.5, 0.49975, 0.00025])
SOFT_EDGES = {
    "every multiplier is tiny beside C": case([[-9.0], [9], [14]], [-1.0, 1, 1], 100.0),
    "a point occurs with both labels": case([[0.0], [2], [2], [4], [-1]], [-1.0, -1, 1, 1, -1], 1.5),
    "a capped point is repeated": case([[1, 0], [1, 0], [2, 0], [2, 0], [9, 0]], [1, 1, -1, -1, -1], 0.25),
    "one point is far on the wrong side": case([[0.0], [2]] * 6 + [[7]], [-1.0, 1] * 6 + [-1], 2.5),
}
SOFT_SOLVER = [
    *SIZES,
    Dimension("C", [0.05, 0.3, 2.5, 7.5], [0.01, 1.0, 100.0], of=lambda C: C),
    Flag("unfree", "no point is free", often=True, of=lambda X, y, C: not optimum(X, y, C).free.any()),
    Flag("uncapped", "no multiplier reaches C", of=lambda X, y, C: not optimum(X, y, C).capped.any()),
]
