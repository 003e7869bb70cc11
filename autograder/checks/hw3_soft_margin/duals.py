"""Judges and diagnoses the two dual solvers."""

import re
from functools import partial

import numpy as np
from marginkit.checking import MAIN_IDEA, Array, Mistake, Symptom, array, fail, show
from marginkit.student import Outcome
from numpy.linalg import norm

from checks.hw3_soft_margin import maths as m
from checks.hw3_soft_margin.maths import Form, Votes, Wrong, near, optimum
from checks.hw3_soft_margin.solving import ALTERED, REFUSED, expect_qp, in_program, wrong_calls
from checks.programs import REFUSAL, Program, posed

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
        (m.LABELS_LEFT_OUT, in_dual(lambda p: near(p.P, p.K) and not p.has_p())),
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
