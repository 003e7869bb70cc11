"""What every solver task shares. A symptom reads the problem that cvxopt was given, or the result."""

import numpy as np
from marginkit.checking import NOTHING, Mistake, Symptom, fail
from marginkit.student import Outcome

from checks.hw3_soft_margin import maths as m
from checks.hw3_soft_margin.maths import Form, Wrong, near
from checks.programs import NO_CVXOPT, REFUSAL, posed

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
        (m.C_IGNORED, shows(lambda p: p.C != 1 and near(p.price, 1))),
    ]
