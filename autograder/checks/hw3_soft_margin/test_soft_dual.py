import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Mistake

from checks.domains import case
from checks.hw3_soft_margin import duals, solving
from checks.hw3_soft_margin import maths as m
from checks.programs import SOLVERS

NO_CAP = Mistake("no-cap", "G and h do not cap every multiplier at C, as the soft margin needs.", MAIN_IDEA)


def solve_soft_dual(X, y, C):
    return m.optimum(X, y, C).lam


def with_right_objective(test):
    """Otherwise the unknowns may be in other units, and the cap with them."""
    return duals.in_dual(lambda p: p.has_p() and not p.low.any() and test(p))


test_soft_dual = Contract(
    "solve_soft_dual",
    "cvxopt finds multipliers that are allowed and maximise D, for small and large C.",
    right=solve_soft_dual,
    judge=duals.judge_dual,
    rtol=0.01,
    atol=1e-3,
    accuracy=duals.DUAL_ACCURACY,
    erratic=True,
    watch=SOLVERS,
    forbids=["sklearn.svm"],
    wrong=[
        *duals.wrong_duals(
            [
                (NO_CAP, with_right_objective(lambda p: np.isinf(p.price).any())),
                *solving.wrong_prices(with_right_objective),
                (
                    solving.OTHER_PRICE,
                    with_right_objective(lambda p: p.price.min() and not m.near(p.price, p.C)),
                ),
            ]
        ),
        (solving.C_OVER_N, lambda X, y, C: solve_soft_dual(X, y, C / len(y))),
        (duals.SIGNED, lambda X, y, C: y * solve_soft_dual(X, y, C)),
    ],
    examples=[
        case(*m.SIX, 1.0),
        case([[1, 2], [2, 4], [0, 0]], [-1, 1, -1], 0.1),
        case([[1, 2], [2, 4], [0, 0]], [1, -1, 1], 0.1),
    ],
    edges={
        **m.SOFT_EDGES,
        "a support vector's multiplier is tiny": (*m.SMALL_SHARE, 0.01),
        "the classes are far apart, and C is large": case([[-45.0], [45], [48]], [-1.0, 1, 1], 100.0),
        "a free multiplier is close to C": case([[3.0], [15.9]], [1.0, -1], 0.0125),
    },
    draw=lambda rng, C, **settings: (*m.overlapping(rng, C=C, **settings)[:2], C),
    dimensions=m.SOFT_SOLVER,
    given=f"a largest multiplier of 0.0002 or more; {m.BY_DEFAULT}",
    promise=m.is_clear_cut,
    integers=["X", "y"],
    cases=24,
)
