import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake

from checks.domains import both_labels, case
from checks.hw3_soft_margin import maths as m

CONSTRAINT_SIGN = Mistake("constraint-sign", "The fines have the wrong sign. Breaking a rule should raise L.")
REFUNDS_DROPPED = Mistake(
    "refunds-dropped",
    "Negative terms do not count as such. A rule with room to spare is a refund.",
    MAIN_IDEA,
)
NEVER_NEGATIVE = Mistake("never-negative", "L is kept from being negative, but refunds can make it so.")
PRICES_IGNORED = Mistake("prices-ignored", "Each row's term must be multiplied by its own price.", MAIN_IDEA)


def lagrangian(X, y, w, b, lam):
    return w @ w / 2 + lam @ m.shortfalls(X, y, w, b)


def with_fines(fines, shortfalls=m.shortfalls):
    return lambda X, y, w, b, lam: w @ w / 2 + fines(lam, shortfalls(X, y, w, b))


def draw(rng, size, idle, **plane):
    X, y, w, b = m.any_plane(rng, **plane)
    return X, y, w, b, size * rng.uniform(0.1, 1, len(y)) * (rng.random(len(y)) > 0.4 * idle)


test_lagrangian = Contract(
    "lagrangian",
    "L is half the squared length of w plus the fines, at any w, b and multipliers.",
    right=lagrangian,
    wrong=[
        *((mistake, with_fines(np.dot, form)) for mistake, form in m.WRONG_SHORTFALLS),
        *(
            (mistake, lambda X, y, w, b, lam, f=f: f(w, b) + lam @ m.shortfalls(X, y, w, b))
            for mistake, f in m.WRONG_LENGTHS
        ),
        (CONSTRAINT_SIGN, with_fines(lambda lam, g: -lam @ g)),
        (REFUNDS_DROPPED, with_fines(lambda lam, g: lam @ np.maximum(g, 0))),
        (REFUNDS_DROPPED, with_fines(lambda lam, g: lam @ abs(g))),
        (PRICES_IGNORED, with_fines(lambda lam, g: g.sum())),
        (PRICES_IGNORED, with_fines(lambda lam, g: lam.sum() * g.sum())),
        (m.MEAN_FOR_SUM, with_fines(lambda lam, g: np.mean(lam * g))),
        (m.NOT_SUMMED, with_fines(np.multiply)),
        *((NEVER_NEGATIVE, lambda *args, f=f: f(lagrangian(*args))) for f in (abs, lambda L: max(L, 0))),
    ],
    examples=[
        case([[-3], [-1], [2]], [-1, -1, 1], [0.5], 0.25, [1.0, 2.0, 3.0]),
        case([[1, 0], [0, 1], [2, 2]], [-1, -1, 1], [3.0, 4.0], 2.0, [0.0, 0.0, 0.0]),
        case([[1, 0], [0, 1], [2, 2]], [-1, -1, 1], [3.0, 4.0], 2.0, [1.0, 2.0, 2.5]),
    ],
    edges={"tiny multipliers meet large scores": case([[1e3], [2e3]], [1, -1], [1e-3], 1e6, [1e-9, 3e-9])},
    draw=draw,
    dimensions=[
        *m.PLANES,
        Dimension("size", [0.5, 3], [1e-9, 1e-6, 1e-4, 1e6], "the multipliers' scale"),
        Flag("idle", "a multiplier is 0", often=True, of=lambda lam: not lam.all()),
    ],
    promise=both_labels,
    integers=["X", "y"],
)
