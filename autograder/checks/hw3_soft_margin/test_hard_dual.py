import numpy as np
from marginkit.checking import Contract, Dimension, Mistake

from checks import svm
from checks.domains import case
from checks.hw3_soft_margin import duals
from checks.hw3_soft_margin import maths as m
from checks.programs import SOLVERS

CAPPED = Mistake("hard-margin-capped", "lam has an upper bound. A hard margin has none.")


def solve_hard_dual(X, y):
    return m.optimum(X, y).lam


def narrow():
    problem = svm.narrow(np.random.default_rng(0), n=12)
    return problem.X, problem.y


test_hard_dual = Contract(
    "solve_hard_dual",
    "cvxopt finds multipliers that are allowed and maximise D, whether they are tiny or huge.",
    right=solve_hard_dual,
    judge=duals.judge_dual,
    rtol=0.01,
    atol=1e-3,
    accuracy=duals.DUAL_ACCURACY,
    erratic=True,
    watch=SOLVERS,
    forbids=["sklearn.svm"],
    wrong=[
        *duals.wrong_duals(
            [(CAPPED, duals.in_dual(lambda p: 0 < p.price.min() < solve_hard_dual(p.X, p.y).max()))]
        ),
        (duals.P_HALVED, lambda X, y: 2 * solve_hard_dual(X, y)),
        (duals.P_DOUBLED, lambda X, y: solve_hard_dual(X, y) / 2),
        (duals.SIGNED, lambda X, y: y * solve_hard_dual(X, y)),
    ],
    examples=[
        case([[-3.0], [-1.0], [2.0]], [-1.0, -1.0, 1.0]),
        case([[1, 2], [2, 3], [5, 4]], [-1, 1, 1]),
        case([[1, 2], [2, 3], [5, 4]], [1, -1, -1]),
        case([[0.0], [0.02]], [-1.0, 1.0]),
    ],
    edges={
        **m.HARD_EDGES,
        "the margin is narrow beside the data's spread": narrow,
        "a support vector's multiplier is tiny": m.SMALL_SHARE,
    },
    draw=lambda rng, **settings: m.separable(rng, **settings)[:2],
    dimensions=[
        *m.SIZES,
        Dimension(
            "size",
            [0.05, 0.5, 5],
            [2e-4, 5000],
            "the largest multiplier",
            lambda X, y: max(solve_hard_dual(X, y)),
        ),
    ],
    given=m.BY_DEFAULT,
    promise=m.is_clear_cut,
    integers=["X", "y"],
    cases=24,
)
