import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Mistake, array, fail, number, show

from checks.domains import case
from checks.hw3_soft_margin import maths as m
from checks.hw3_soft_margin import primals, solving
from checks.programs import SOLVERS

SLACKS_IN_P = Mistake("slacks-in-p", "P charges for the slacks' squares. Their cost belongs in q alone.")
NEGATIVE = Mistake("slack-may-be-negative", "Slacks can earn refunds. Each needs a floor at 0.", MAIN_IDEA)
FLOOR = Mistake("slack-floor-not-zero", "No entry of h is 0, but each slack needs a floor at 0.")
NO_SLACK = Mistake(
    "no-slack", "Slack must relax a constraint, and cost something. Check its signs in G and q."
)
C_HALVED = Mistake("c-halved", "This is the problem for C/2. Is P doubled? cvxopt supplies the 1/2 itself.")
C_DOUBLED = Mistake("c-doubled", "This is the problem for 2C. Is P halved? cvxopt supplies the 1/2 itself.")
EXTRA = Mistake("extra-constraints", "G has more than 2n rows. Nothing else limits w, b or the slacks.")
NOT_MINIMAL = Mistake("not-minimal", "Compare P, q, G and h with the problem, block by block.", 0.5)


def solve_soft_primal(X, y, C):
    best = m.optimum(X, y, C)
    return best.w, best.b


def judge(outcome, X, y, C):
    solving.expect_qp(outcome, 1 + sum(X.shape))
    w, b = primals.expect_pair(outcome)
    w, b, best = array(w, "w", (X.shape[1],)), number(b, "b"), m.optimum(X, y, C)
    value, least = m.objective(X, y, w, b, C), best.lam.sum() - best.w @ best.w / 2
    if not value <= 1.001 * least:
        found = f"It returned w = {show(w)} and b = {show(b)}, where J = {value:.6g}"
        fail(
            f"{found}. The minimum is {least:.6g}, as at w = {show(best.w)} and b = {best.b:.6g}.",
            NOT_MINIMAL,
        )


def has_floors(p):
    """Whether the other rows are one for each slack, and stop it from tightening its point's constraint."""
    G, h = np.delete(p.qp.G, p.rows, axis=0)[:, p.slacks], np.delete(p.qp.h, p.rows)
    return not h.any() and m.near(G.sum(axis=0), p.qp.G[p.rows][:, p.slacks].sum(axis=0))


test_soft_primal = Contract(
    "solve_soft_primal",
    "cvxopt finds a w and b that minimise J, from a QP with 1 + d + n unknowns.",
    right=solve_soft_primal,
    judge=judge,
    returns=["w", "b"],
    rtol=5e-3,
    atol=1e-3,
    accuracy="J within 0.1% of its minimum",
    erratic=True,
    watch=SOLVERS,
    forbids=["sklearn.svm"],
    wrong=[
        *primals.wrong_primals(
            [
                (SLACKS_IN_P, primals.in_primal(lambda p: p.squares[p.slacks].max() > 2e-6)),
                (NEGATIVE, primals.in_primal(lambda p: len(p.qp.h) == len(p.y))),
                *solving.wrong_prices(primals.in_primal),
                (NO_SLACK, primals.in_primal(lambda p: not p.price.min() > 0 or np.isinf(p.price).any())),
                (C_HALVED, primals.in_primal(lambda p: m.near(p.price, p.C / 2))),
                (C_DOUBLED, primals.in_primal(lambda p: m.near(p.price, 2 * p.C))),
                (solving.OTHER_PRICE, primals.in_primal(lambda p: not m.near(p.price, p.C))),
                (FLOOR, primals.in_primal(lambda p: len(p.qp.h) == 2 * len(p.y) and p.qp.h.all())),
            ]
        ),
        (EXTRA, primals.in_primal(lambda p: len(p.qp.h) > 2 * len(p.y))),
        (solving.ALTERED, primals.in_primal(lambda p: p.is_right and has_floors(p))),
        (solving.C_OVER_N, lambda X, y, C: solve_soft_primal(X, y, C / len(y))),
        (m.BIAS_SIGN, lambda X, y, C: solve_soft_primal(-X, -y, C)),
    ],
    examples=[case(*m.SIX, 1.0), case([[1, 2], [2, 4], [0, 0], [3, 2]], [-1, 1, -1, -1], 0.25)],
    edges={**m.SOFT_EDGES, "the bias is large beside w": case([[38.0, 1], [39, 2]], [-1, 1], 2.5)},
    draw=lambda rng, C, **settings: (*m.overlapping(rng, C=C, **settings)[:2], C),
    dimensions=m.SOFT_SOLVER,
    given=f"data centred within 40 of the origin; a minimum J of 0.005 or more; {m.BY_DEFAULT}",
    promise=lambda X, y, C: primals.is_near_the_origin(X) and m.is_clear_cut(X, y, C, least=0.005),
    integers=["X", "y"],
    cases=24,
)
