"""Reads the problem that a student's function gave cvxopt, from a contract with `watch=SOLVERS`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from marginkit.checking import NOTHING, Array, Mistake, Symptom
from marginkit.student import Outcome

# Every way into cvxopt that can minimise a length ends in one of these. `solvers.qp` ends in the first.
SOLVERS = ["cvxopt.coneprog.coneqp", "cvxopt.coneprog.conelp", "cvxopt.cvxprog.cpl"]

NO_CVXOPT = Mistake(
    "no-cvxopt", "The task is to hand the quadratic program to cvxopt and unpack its answer.", NOTHING
)
NOT_FLOATS = Mistake(
    "not-floats",
    "cvxopt takes only its own matrix type, made from numpy arrays of floats. It refuses integers, and reads "
    "nested lists as columns.",
)


@dataclass(frozen=True)
class Program:
    """Minimise u.P.u / 2 + q.u subject to G u <= h and A u = b. A part that was left out is empty."""

    P: Array
    q: Array
    G: Array
    h: Array
    A: Array
    b: Array


def posed(outcome: Outcome) -> Program | None:
    """The last quadratic program."""
    for name, given in reversed(outcome.watched):
        if name == SOLVERS[0]:
            P, q, G, h, A, b = (_matrix(given.get(key)) for key in "PqGhAb")
            return Program(P, q.ravel(), G, h.ravel(), A, b.ravel())
    return None


def _matrix(value: Any) -> Array:
    is_matrix = isinstance(value, np.ndarray) and value.ndim == 2 and value.dtype.kind in "biufc"
    return value.real.astype(float) if is_matrix else np.empty((0, 0))


def used_cvxopt(outcome: Outcome, least: int) -> bool:
    """A linear program, or one with under `least` unknowns and constraints, is not the fit."""
    for name, given in outcome.watched:
        cones = given.get("dims")
        curved = name != SOLVERS[1] or (isinstance(cones, dict) and any(np.any(cones.get(k)) for k in "qs"))
        if curved and max(_matrix(given.get(key)).size for key in "qch") >= least:
            return True
    return False


def same_rows(got: Array, wanted: Array) -> bool:
    """In any order."""
    if got.shape != wanted.shape:
        return False
    equal = np.abs(got[:, None] - wanted).max(axis=2) <= 1e-5 * np.abs(wanted).max()
    return bool(equal.any(axis=0).all() and equal.any(axis=1).all())


def _sizes_agree(outcome: Outcome, *args: Any) -> bool:
    """cvxopt words its complaints about a wrong size and a wrong type alike."""
    program = posed(outcome)
    return not program or not program.h.size or len(program.h) in program.G.shape


REFUSAL = "'d' matrix|buffer format|invalid type in list|function valued"
REFUSED_TYPE = Symptom(_sizes_agree, saying=REFUSAL)
