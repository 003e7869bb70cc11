from marginkit.checking import Contract, Dimension, compare
from numpy.linalg import norm

from checks import svm
from checks.domains import case
from checks.hw3_soft_margin import maths as m
from checks.hw3_soft_margin import primals, solving
from checks.programs import SOLVERS


def solve_hard_primal(X, y):
    best = svm.optimum(X, y)
    return best.w, best.b


def judge(outcome, X, y):
    solving.expect_qp(outcome, X.shape[1] + 1)
    primals.expect_pair(outcome)
    w, b = solve_hard_primal(X, y)
    compare(outcome.value, (w, b), 5e-3, 2e-3 * norm(w), ["w", "b"])


def draw(rng, margin, **settings):
    X, y, lam = m.separable(rng, size=1, **settings)
    return X * margin * norm((lam * y) @ X), y


test_hard_primal = Contract(
    "solve_hard_primal",
    "cvxopt finds the w and b of the widest margin, from a QP with d + 1 unknowns.",
    right=solve_hard_primal,
    judge=judge,
    returns=["w", "b"],
    rtol=5e-3,
    atol=1e-3,
    accuracy="to within 0.5% of each number, plus 0.2% of the length of w",
    erratic=True,
    watch=SOLVERS,
    forbids=["sklearn.svm"],
    wrong=[
        *primals.wrong_primals([]),
        (solving.ALTERED, primals.in_primal(lambda p: p.is_right and len(p.qp.h) == len(p.y))),
        (m.BIAS_SIGN, lambda X, y: solve_hard_primal(-X, -y)),
        (m.NEGATED, lambda X, y: solve_hard_primal(X, -y)),
    ],
    examples=[
        case([[-9.0], [-4.0], [6.0]], [-1.0, -1.0, 1.0]),
        case([[1, 2], [2, 4], [5, 4], [0, 0]], [-1, 1, 1, -1]),
        case([[0.5, 0, 1], [1, 1, 2]], [-1, 1]),
    ],
    edges={
        **m.HARD_EDGES,
        "the bias is large beside w": svm.far_from_the_origin,
        "the bias is in the thousands": case([[35.0], [35.025]], [-1, 1]),
    },
    draw=draw,
    dimensions=[
        *m.SIZES,
        Dimension("margin", [0.3, 0.7, 2], [0.01, 5], "the margin", lambda X, y: svm.optimum(X, y).margin),
    ],
    given=f"data centred within 40 of the origin; {m.BY_DEFAULT}",
    promise=lambda X, y: primals.is_near_the_origin(X) and m.is_clear_cut(X, y),
    integers=["X", "y"],
    cases=24,
)
