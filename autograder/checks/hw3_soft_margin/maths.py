"""The optima, data, judges and mistakes that several tasks share. A hard margin has C = inf."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from marginkit.checking import (
    MAIN_IDEA,
    NOTHING,
    Array,
    Dimension,
    Flag,
    Mistake,
    Symptom,
    array,
    fail,
    parts,
    show,
)
from marginkit.student import Outcome
from numpy.linalg import norm

from checks import duality, svm
from checks.dimensions import features, rows
from checks.programs import NO_CVXOPT, REFUSAL, Program, posed

Form = Callable[..., Any]
Wrong = list[tuple[Mistake, Form | Symptom]]
IDLE, FREE, CAPPED = range(3)


def case(*args: Any) -> tuple[Any, ...]:
    return tuple(np.array(arg) if isinstance(arg, list) else arg for arg in args)


def both_labels(y: Array) -> bool:
    return set(y) == {-1, 1}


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
    Flag("twice", "a row is repeated", of=lambda X: len(np.unique(X, axis=0)) < len(X)),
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
BY_DEFAULT = "only data on which cvxopt's defaults are this accurate"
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


# What every solver task shares. A symptom reads the problem that cvxopt was given, or the result.

OTHER_QP = Mistake("other-qp", "That is the other side's QP: primal for dual, or dual for primal.", NOTHING)
WRONG_SIZE = Mistake("wrong-unknowns", "Count the unknowns again. The docstring says how many.", keeps=0.5)
SOLVER_RESULT = Mistake("solver-result", "That is all that solvers.qp reports. Take its entry 'x'.")
INTEGERS = Mistake("integer-matrices", "It fails on integers. cvxopt needs every matrix to hold floats.")
REFUSED = Mistake(
    "matrix-refused", "cvxopt refused a matrix. Each is its own `matrix`, of floats, in the right shape.", 0.5
)
TRUNCATED = Mistake(
    "stored-as-integers", "C loses its fraction when it is put in an array of integers, as by np.full_like."
)
C_OVER_N = Mistake("c-over-n", "The price of slack is C/n. Here the slacks are summed, at C each.")
OTHER_PRICE = Mistake("other-price", "In the problem that cvxopt gets, the price of slack is not C.")
ALTERED = Mistake(
    "answer-altered",
    "cvxopt was given the right problem. Look at any options, and at what is done with its answer.",
    keeps=0.5,
)


def _unknowns(outcome: Outcome) -> list[int]:
    return [np.size(given["q"]) for _, given in outcome.watched if "q" in given]


def expect_qp(outcome: Outcome, unknowns: int) -> None:
    if not (sizes := _unknowns(outcome)):
        fail("It never called solvers.qp.", NO_CVXOPT)
    if unknowns not in sizes:
        fail(f"It solved a QP with {sizes[0]} unknowns, not {unknowns}.")
    if isinstance(outcome.value, dict):
        fail("It returned a dictionary.", SOLVER_RESULT)


def wrong_calls(other_side: Form) -> Wrong:
    """`other_side(n, d)` gives the numbers of unknowns that the dual of the task's QP may have."""
    return [
        (NO_CVXOPT, Symptom(saying="never called")),
        (OTHER_QP, Symptom(lambda out, X, *_: _unknowns(out)[0] in other_side(*X.shape), "unknowns, not")),
        (WRONG_SIZE, Symptom(saying="unknowns, not")),
        (SOLVER_RESULT, Symptom(saying="a dictionary")),
        (INTEGERS, Symptom(lambda _, X, y, *C: "i" in X.dtype.kind + y.dtype.kind, REFUSAL)),
    ]


def in_program(read: Form, test: Form) -> Symptom:
    return Symptom(lambda outcome, *args: test(read(posed(outcome), *args)))


def wrong_prices(shows: Form) -> Wrong:
    """`shows` makes a symptom from a test of a program that has `price`, `C` and `y`."""
    return [
        (TRUNCATED, shows(lambda p: p.y.dtype.kind == "i" and p.C % 1 and near(p.price, int(p.C)))),
        (C_OVER_N, shows(lambda p: near(p.price, p.C / len(p.y)))),
        (C_IGNORED, shows(lambda p: p.C != 1 and near(p.price, 1))),
    ]


# The duals

Q_SIGN = Mistake("q-not-negated", "q has the wrong sign. cvxopt minimises, so it must be given minus D.")
P_HALVED = Mistake("p-halved", "P is half of what it should be, beside q. cvxopt supplies the 1/2 itself.")
P_DOUBLED = Mistake(
    "p-doubled", "P is twice what it should be, beside q. D has the 1/2 that cvxopt supplies."
)
P_NEGATED = Mistake("p-negated", "P has the wrong sign. cvxopt minimises, so it must be given minus D.")
GRAM = Mistake("gram-transposed", "The Gram matrix pairs up the columns of X. It should pair up the rows.")
INNER = Mistake("inner-for-outer", "The labels collapse to one number. P needs y_i y_j for every pair.")
RIDGE = Mistake("large-ridge", "Something is added to P's diagonal, and it is enough to change the answer.")
OTHER_P = Mistake("other-p", "P does not hold y_i y_j x_i.x_j for the rows of X as they were given.", 0.5)
COLUMN = Mistake("equality-as-column", "A is a column. One equality is one row, of shape (1, n).")
NO_EQUALITY = Mistake("no-equality", "Nothing makes sum(lam * y) zero, so b is lost or penalised.", MAIN_IDEA)
ONE_SIDED = Mistake("equality-as-inequality", "sum(lam * y) is bounded on one side only. It must equal zero.")
NOT_FLIPPED = Mistake("bounds-not-flipped", "Bounds on lam point the wrong way. G's rows mean 'at most'.")
NO_FLOOR = Mistake("no-lower-bound", "G and h do not give every multiplier a lower bound of 0.")
SIGNED = Mistake("signed-multipliers", "These are the products lam * y. Return the multipliers themselves.")
SUPPORT_ONLY = Mistake("support-only", "Some multipliers are dropped. Return one for every row, zeros too.")
ZEROED = Mistake("small-multipliers-zeroed", "Small multipliers are set to 0, but they can be real ones.")
ROUNDED = Mistake("rounded", "The multipliers are rounded. They can be tiny, so keep every digit.")
INFEASIBLE = Mistake("infeasible", "Compare your G, h, A and c with the dual's constraints.", 0.5)
NOT_MAXIMAL = Mistake("not-maximal", "These multipliers are allowed, but do not maximise D.", 0.5)
DUAL_ACCURACY = "D and w to within 1%, and each constraint to within 1% of the largest multiplier"


def judge_dual(outcome: Outcome, X: Array, y: Array, C: float = np.inf) -> None:
    expect_qp(outcome, len(y))
    lam, best = array(outcome.value, "The result", (len(y),)), optimum(X, y, C)
    if max(-lam.min(), lam.max() - C, abs(lam @ y)) > 0.01 * best.lam.max():
        allowed = "at least 0" if np.isinf(C) else f"from 0 to {C:g}"
        found = (
            f"Its multipliers run from {lam.min():.4g} to {lam.max():.4g}, with sum(lam * y) = {lam @ y:.4g}"
        )
        fail(f"{found}. Each must be {allowed}, and that sum must be 0.", INFEASIBLE)
    w = (lam * y) @ X  # D is flat at its maximum, so this is the sharper test
    value, most = lam.sum() - w @ w / 2, best.lam.sum() - best.w @ best.w / 2
    if not (near(value, most, 0.01) and norm(w - best.w) <= 0.01 * norm(best.w)):
        found = f"It returned {show(lam)}, which gives D = {value:.6g} and w = {show(w)}"
        fail(f"{found}. At the optimum D = {most:.6g} and w = {show(best.w)}.", NOT_MAXIMAL)


class Dual:
    """A program whose unknowns are the multipliers. Any multiple of the objective is as good."""

    def __init__(self, qp: Program, X: Array, y: Array, C: float = np.inf) -> None:
        if len(qp.q) != len(y) or np.ptp(qp.q):
            raise ValueError("Its unknowns are something else.")
        self.qp, self.X, self.y, self.C, self.K, self.signs = qp, X, y, C, X @ X.T, np.outer(y, y)
        self.P, self.H = qp.P / abs(qp.q[0]), self.signs * self.K
        G = qp.G * (np.count_nonzero(qp.G, axis=1) == 1)[:, None]  # the rows that bound one unknown
        self.low = np.where(G < 0, qp.h[:, None] / G, -np.inf).max(axis=0)
        self.price = np.where(G > 0, qp.h[:, None] / G, np.inf).min(axis=0)
        self.sides = sum(any(near(row, side * y) for row in qp.G) for side in (1, -1))

    def has_p(self, factor: float = 1) -> bool:
        """Shifting the data, or adding a constant feature, changes nothing where sum(lam * y) is 0."""
        flat = np.eye(len(self.y)) - self.signs / len(self.y)
        return near(flat @ self.P @ flat, factor * flat @ self.H @ flat, 1e-5)

    def has_ridge(self) -> bool:
        extra = self.P - self.H
        matters = extra[0, 0] * optimum(self.X, self.y, self.C).lam.max() > 1e-4
        return bool(matters and near(extra, extra[0, 0] * np.eye(len(extra)), 0.01))

    def is_right(self) -> bool:
        bounded = not self.low.any() and np.allclose(self.price, self.C) and self.qp.q[0] < 0
        balanced = near(self.qp.A * self.qp.A[0, 0] * self.y[0], self.y) and not self.qp.b.any()
        return bool(self.has_p() and bounded and balanced and len(self.qp.h) % len(self.y) == 0)


def _transposes_gram(outcome: Outcome, X: Array, y: Array, *C: float) -> bool:
    n, d = X.shape
    if outcome.error and (shapes := re.findall(r"\((\d+),(\d+)\)", outcome.error.text)):
        return set(shapes) == {(str(n), str(n)), (str(d), str(d))}
    return near(posed(outcome).P, np.outer(y, y) * (X.T @ X))  # type: ignore[union-attr]


def _zeroes_small(lam: Array, best: Votes) -> bool:
    """Only where the multipliers are small, since a wrong program may give nothing but zeros too."""
    kept = abs(lam - best.lam)[lam != 0].max(initial=0) < 2e-3 * best.lam.max()
    return bool(kept and 0 < best.lam[lam == 0].max() < min(0.1, lam[lam != 0].min(initial=1)))


def _rounds(places: int, lam: Array, best: Votes) -> bool:
    return np.array_equal(lam, lam.round(places)) and abs(lam - best.lam).max() < 0.6 * 10.0**-places


def _in_result(test: Form) -> Symptom:
    return Symptom(lambda outcome, *args: test(np.ravel(outcome.value), optimum(*args)))


in_dual = partial(in_program, Dual)


def wrong_duals(caps: Wrong) -> Wrong:
    return [
        *wrong_calls(lambda n, d: (d + 1, n + d + 1)),
        (COLUMN, Symptom(lambda outcome, X, *_: np.shape(outcome.watched[-1][1]["A"]) == (len(X), 1))),
        (GRAM, Symptom(_transposes_gram)),
        (REFUSED, Symptom(saying=REFUSAL)),
        (Q_SIGN, in_dual(lambda p: p.qp.q[0] > 0 and p.has_p())),
        *((mistake, in_dual(lambda p, k=k: p.has_p(k))) for mistake, k in [(P_HALVED, 0.5), (P_DOUBLED, 2)]),
        (P_NEGATED, in_dual(lambda p: p.has_p(-1))),
        (LABELS_LEFT_OUT, in_dual(lambda p: near(p.P, p.K) and not p.has_p())),
        (INNER, in_dual(lambda p: near(p.P, len(p.y) * p.K))),
        (ONE_SIDED, in_dual(lambda p: not p.qp.A.size and p.sides == 1)),
        (NO_EQUALITY, in_dual(lambda p: not p.qp.A.size and len(p.qp.h) in (len(p.y), 2 * len(p.y)))),
        *caps,
        (NOT_FLIPPED, in_dual(lambda p: p.qp.q[0] < 0 and (p.price.max() <= 0 or p.low.min() >= p.C))),
        (NO_FLOOR, in_dual(lambda p: p.qp.q[0] < 0 and p.low.any())),
        (RIDGE, in_dual(Dual.has_ridge)),
        (SIGNED, _in_result(lambda lam, v: near(lam @ v.X, v.w, 0.01) and lam.min() < 0)),
        (SUPPORT_ONLY, _in_result(lambda lam, v: len(lam) < len(v.y) and near(lam.sum(), v.lam.sum(), 0.5))),
        (ZEROED, _in_result(_zeroes_small)),
        *((ROUNDED, _in_result(partial(_rounds, places))) for places in range(1, 7)),
        (ALTERED, in_dual(Dual.is_right)),
        (OTHER_P, in_dual(lambda p: not p.has_p() and near(p.qp.q, -1))),
    ]


# The primals

NOT_NEGATED = Mistake(
    "zero-weights", "h allows w = 0. Write each constraint as 'at most', negating both sides."
)
LINEAR_COST = Mistake("bias-has-a-cost", "q puts a cost on b or w. Only slacks have a linear cost.")
UNEVEN = Mistake("weights-unevenly-penalised", "P must penalise the square of each entry of w, all alike.")
ONE_VECTOR = Mistake("one-vector", "The unknowns are still in one array. Split it, and return w and then b.")
SWAPPED = Mistake(
    "w-and-b-swapped", "w and b have changed places. Unpack u as you built it, and return w first."
)
RESCALED = Mistake("rescaled-features", "The features are standardised, which changes the widest margin.")
WRONG_BIAS = Mistake("wrong-bias", "w is right, but b is not the one that goes with it.")


class Primal:
    """A program in b, w and any slacks, in any order. Each is known by its column in the margins' rows."""

    def __init__(self, qp: Program, X: Array, y: Array, C: float = np.inf) -> None:
        self.qp, self.y, self.C, self.slacks = qp, y, C, list(range(len(qp.q)))
        self.rows = np.flatnonzero(qp.h) if np.count_nonzero(qp.h) == len(y) else np.arange(len(y))
        G = qp.G[self.rows]
        found: list[int] = []
        for wanted in svm.constraints(X, y).T:
            alike = [j for j in self.slacks if near(G[:, j], -wanted) or near(G[:, j], wanted)]
            found.append((max if found else min)(alike, key=lambda j: qp.P[j, j]))  # b is the least penalised
            self.slacks.remove(found[-1])
        self.b, self.w = found[0], found[1:]
        self.squares = np.diag(qp.P) / np.diag(qp.P)[self.w].max()
        self.price = -qp.q[self.slacks] / G[:, self.slacks].sum(axis=0) / np.diag(qp.P)[self.w].max()
        self.is_even = near(qp.P[self.w] / qp.P[self.w].max(), np.eye(len(qp.q))[self.w])
        rows_agree = near(-G[:, found], svm.constraints(X, y)) and near(qp.h[self.rows], -1)
        self.is_right = rows_agree and not qp.A.size


def expect_pair(outcome: Outcome) -> list[Any]:
    if isinstance(outcome.value, np.ndarray):
        fail(f"It returned one array, {show(outcome.value)}.", ONE_VECTOR)
    return parts(outcome.value, "It", "w", "b")


def mended_by(change: Form) -> Symptom:
    def shown_by(outcome: Outcome, *args: Any) -> bool:
        best = optimum(*args)
        w, b = change(*map(np.ravel, outcome.value), best)
        is_bias = best.low - 0.01 * (1 + abs(best.b)) < b.item() < best.high + 0.01 * (1 + abs(best.b))
        return w.shape == best.w.shape and near(w, best.w, 0.005) and is_bias

    return Symptom(shown_by)


def _in_place_of(right: Form, wrong: Form) -> Symptom:
    """The margins' rows of G hold one column, with either sign, and lack another."""

    def count(G: Array, column: Array) -> int:
        return sum(near(own, column) or near(-own, column) for own in G[: len(column)].T)

    def is_so(qp: Program, X: Array, y: Array, *C: float) -> bool:
        due, instead = right(X[:, -1], y), wrong(X[:, -1], y)
        return count(qp.G, instead) > 0 and count(qp.G, due) < count(svm.constraints(X, y), due)

    return in_program(is_so, bool)


def is_near_the_origin(X: Array) -> bool:
    """Farther off, a customary ridge of 1e-6 on b would tilt the hyperplane."""
    return bool(norm(X.mean(axis=0)) <= 40)


in_primal = partial(in_program, Primal)


def wrong_primals(slacks: Wrong) -> Wrong:
    return [
        *wrong_calls(lambda n, d: (n,)),
        (REFUSED, Symptom(saying=REFUSAL)),
        (ONE_VECTOR, Symptom(saying="one array")),
        (LABELS_LEFT_OUT, _in_place_of(lambda x, y: y * x, lambda x, y: x)),
        (BIAS_OUTSIDE, _in_place_of(lambda x, y: y, lambda x, y: abs(y))),
        (RESCALED, _in_place_of(lambda x, y: y * x, lambda x, y: y * (x - x.mean()) / x.std())),
        (NOT_NEGATED, in_primal(lambda p: p.qp.h.min() >= 0 and p.qp.h.any())),
        (BIAS_PENALISED, in_primal(lambda p: p.squares[p.b] > 2e-6)),
        (UNEVEN, in_primal(lambda p: not p.is_even)),
        (LINEAR_COST, in_primal(lambda p: p.qp.q[[p.b, *p.w]].any())),
        *slacks,
        (NEGATED, mended_by(lambda w, b, best: (-w, -b))),
        (SWAPPED, mended_by(lambda w, b, best: (b, w))),
        (SWAPPED, mended_by(lambda w, b, best: (np.append(w[1:], b), w[0]))),
        (SWAPPED, mended_by(lambda w, b, best: (np.append(b, w[:-1]), w[-1]))),
        (BIAS_SIGN, mended_by(lambda w, b, best: (w, -b))),
        (WRONG_BIAS, mended_by(lambda w, b, best: (w, best.b))),
        (UNIT_LENGTH, mended_by(lambda w, b, best: (w * norm(best.w), best.b))),
    ]


# The biases

ALL_VOTE = Mistake(
    "all-points-vote", "Every row votes, but y - w.x is b only on the margin's edge.", MAIN_IDEA
)
FIRST_ROW = Mistake("first-row-votes", "b comes from the first row, whatever its multiplier.", MAIN_IDEA)
SUMMED = Mistake("votes-summed", "The votes are added up, but not divided by their number.")
OVER_N = Mistake("votes-over-n", "The votes are divided by the number of rows, not the number of voters.")
OVERWRITTEN = Mistake(
    "vote-overwritten", "One vote is divided by the number of voters. Is a total overwritten?"
)
WRONG_LABEL = Mistake("label-of-another-row", "A vote y - w.x does not use its own point's label.")
NO_TOLERANCE = Mistake(
    "no-tolerance",
    "A multiplier a hair from a bound counts as clear of it. Each bound needs a tolerance that is wider than "
    "a solver's error, and scales with the multipliers.",
)
FIXED_CUT = Mistake(
    "fixed-cut", "A fixed threshold suits one scale only. Make it relative to the multipliers."
)
CUTS = [10.0**-k for k in range(1, 13)]
INEXACT = Flag(
    "inexact",
    "the multipliers are slightly off",
    True,
    lambda lam, C=np.inf: not near(lam, cleaned(lam, C), 0),
)
WRONG_VOTES: list[tuple[Mistake, Form]] = [
    (ALL_VOTE, lambda v: v.votes.mean()),
    (FIRST_ROW, lambda v: v.votes[0]),
    (NEGATED, lambda v: -v.b),
    (SUMMED, lambda v: v.votes[v.free].sum()),
    (SUMMED, lambda v: v.votes[v.loose].sum()),
    (OVERWRITTEN, lambda v: v.b / v.loose.sum()),
    (OVER_N, lambda v: v.votes[v.free].sum() / len(v.y)),
    (OVERWRITTEN, lambda v: v.b / v.free.sum()),
    (SIGNS, lambda v: (v.y - np.sign(v.scores)) @ v.free / v.free.sum()),
]


def as_solved(rng: np.random.Generator, lam: Array, C: float = np.inf) -> Array:
    """Just inside the bounds, where an interior-point solver stops."""
    error = rng.uniform(3e-8, 9.9e-8, len(lam)) * lam.max()
    return np.clip(lam, error, C - error)


def in_bias(test: Form) -> Symptom:
    """`test` takes the result, which is nan if the call raised, and the votes."""
    return Symptom(lambda out, *args: test(np.nan if out.error else np.ravel(out.value).item(), Votes(*args)))


def among(b: float, values: Any) -> bool:
    return bool(np.isclose(b, values, 1e-4, 1e-4).any())


def ends(tol: float) -> list[tuple[float | None, float | None]]:
    """At both bounds, or at either."""
    return [(tol, tol), (tol, None), (None, tol)]


def cuts_at(low: float | None, high: float | None) -> Symptom:
    """Such thresholds pick the wrong voters, and b is what those would give."""

    def test(b: float, v: Votes) -> bool:
        voters = kinds(v.lam, v.C, low, high) == FREE
        if not voters.any():
            return bool(v.free.any() or v.lam.max() <= (low or 0))
        votes = v.votes[voters]
        return bool((voters != v.free).any()) and among(b, [*votes, votes.mean(), np.median(votes)])

    return in_bias(test)


def _mislabels(b: float, v: Votes) -> bool:
    """One voter with the other label is off by 2, and all of them with the same label by less."""
    return among(b, [v.b - 2, v.b + 2, *(label - v.scores @ v.free / v.free.sum() for label in (-1, 0, 1))])


def wrong_biases(rules: list[tuple[Mistake, Form]]) -> Wrong:
    def if_any_is_free(rule: Form, *args: Any) -> float:
        """An answer may follow the rule only then."""
        return rule(v) if (v := Votes(*args)).free.any() else np.nan

    return [
        *((mistake, lambda *args, rule=rule: rule(Votes(*args))) for mistake, rule in rules),
        *((mistake, partial(if_any_is_free, rule)) for mistake, rule in rules),
        *((NO_TOLERANCE, cuts_at(*cuts)) for cuts in ends(0)),
        (WRONG_LABEL, in_bias(_mislabels)),
        *((FIXED_CUT, cuts_at(*cuts)) for t in CUTS for cuts in ends(t)),
    ]
