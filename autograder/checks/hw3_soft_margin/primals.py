"""Diagnoses the two primal solvers."""

from functools import partial
from typing import Any

import numpy as np
from marginkit.checking import Array, Mistake, Symptom, fail, parts, show
from marginkit.student import Outcome
from numpy.linalg import norm

from checks import svm
from checks.hw3_soft_margin import maths as m
from checks.hw3_soft_margin.maths import Form, Wrong, near, optimum
from checks.hw3_soft_margin.solving import REFUSED, in_program, wrong_calls
from checks.programs import REFUSAL, Program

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
        (m.LABELS_LEFT_OUT, _in_place_of(lambda x, y: y * x, lambda x, y: x)),
        (m.BIAS_OUTSIDE, _in_place_of(lambda x, y: y, lambda x, y: abs(y))),
        (RESCALED, _in_place_of(lambda x, y: y * x, lambda x, y: y * (x - x.mean()) / x.std())),
        (NOT_NEGATED, in_primal(lambda p: p.qp.h.min() >= 0 and p.qp.h.any())),
        (m.BIAS_PENALISED, in_primal(lambda p: p.squares[p.b] > 2e-6)),
        (UNEVEN, in_primal(lambda p: not p.is_even)),
        (LINEAR_COST, in_primal(lambda p: p.qp.q[[p.b, *p.w]].any())),
        *slacks,
        (m.NEGATED, mended_by(lambda w, b, best: (-w, -b))),
        (SWAPPED, mended_by(lambda w, b, best: (b, w))),
        (SWAPPED, mended_by(lambda w, b, best: (np.append(w[1:], b), w[0]))),
        (SWAPPED, mended_by(lambda w, b, best: (np.append(b, w[:-1]), w[-1]))),
        (m.BIAS_SIGN, mended_by(lambda w, b, best: (w, -b))),
        (WRONG_BIAS, mended_by(lambda w, b, best: (w, best.b))),
        (m.UNIT_LENGTH, mended_by(lambda w, b, best: (w * norm(best.w), best.b))),
    ]
