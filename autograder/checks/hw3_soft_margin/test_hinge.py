import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Mistake

from checks.domains import both_labels, case
from checks.hw3_soft_margin import biases
from checks.hw3_soft_margin import maths as m

NOT_CLIPPED = Mistake("slack-not-clipped", "Slacks go negative. A point beyond the margin pays 0.", MAIN_IDEA)
ABSOLUTE = Mistake("slack-absolute", "Points beyond the margin are charged. They should pay 0.", MAIN_IDEA)
SQUARED = Mistake("slack-squared", "The slacks are squared. The hinge grows linearly.")
MISTAKES_ONLY = Mistake("mistakes-only", "A point inside the margin pays, even on its own side.", MAIN_IDEA)
LIMITED = Mistake("slack-limited", "The slacks are cut off from above. They have no upper limit.")
ZEROED = Mistake("small-slacks-zeroed", "Small slacks are taken for 0. No tolerance is needed here.")
COUNTED = Mistake(
    "violations-counted", "Violations are counted. Each costs as much as it is large.", MAIN_IDEA
)
ONE_NUMBER = Mistake("one-number", "That is one number for all the rows. Each row has a slack of its own.")
C_ON_WEIGHTS = Mistake("c-on-weights", "C multiplies the length term. It is the price of slack alone.")
SLACK_HALVED = Mistake("slack-halved", "The slacks are halved too. The 1/2 belongs to the length term alone.")

WRONG_HINGES = [
    (NOT_CLIPPED, lambda g: g),
    (ABSOLUTE, abs),
    (SQUARED, lambda g: np.maximum(0, g) ** 2),
    (MISTAKES_ONLY, lambda g: g * (g > 1)),
    (MISTAKES_ONLY, lambda g: g * (g >= 1)),
    (COUNTED, lambda g: 1.0 * (g > 0)),
    *((LIMITED, lambda g, top=top: np.clip(g, 0, top)) for top in (1, 2, 10, 100)),
    *((ZEROED, lambda g, cut=cut: g * (g > cut)) for cut in biases.CUTS[:6]),
]
WRONG_SLACKS = [
    *((mistake, lambda *args, f=f: np.maximum(0, f(*args))) for mistake, f in m.WRONG_SHORTFALLS),
    *((mistake, lambda *args, f=f: f(m.shortfalls(*args))) for mistake, f in WRONG_HINGES),
]
TRIO = case([[1, 0], [0, 1], [2, 2]], [-1, -1, 1], [3.0, 4.0], -1.5)
ON_THE_LINES = case([[1.0], [2], [3], [2]], [-1.0, 1, 1, -1], [1.0], -2.0)


def slacks(X, y, w, b):
    return np.maximum(0, m.shortfalls(X, y, w, b))


def with_total(total, slacks=slacks):
    return lambda X, y, w, b, C: total(w @ w / 2, slacks(X, y, w, b), C)


test_slacks = Contract(
    "slacks",
    "Each row's slack is how far y f(x) falls short of 1.",
    right=slacks,
    wrong=[
        *WRONG_SLACKS,
        *((ONE_NUMBER, lambda *args, f=f: f(slacks(*args))) for f in (np.sum, np.mean, np.max)),
    ],
    examples=[case(*m.SIX, [1.0], -3.0), TRIO],
    edges={"points are exactly on the boundary and the edges": ON_THE_LINES},
    draw=m.any_plane,
    dimensions=m.PLANES,
    promise=both_labels,
    integers=["X", "y"],
)

test_soft_objective = Contract(
    "soft_objective",
    "J is half the squared length of w, plus C times the total slack.",
    right=m.objective,
    wrong=[
        *((mistake, with_total(lambda half, xi, C: half + C * xi.sum(), f)) for mistake, f in WRONG_SLACKS),
        *(
            (mistake, lambda X, y, w, b, C, f=f: f(w, b) + C * slacks(X, y, w, b).sum())
            for mistake, f in m.WRONG_LENGTHS
        ),
        (m.MEAN_FOR_SUM, with_total(lambda half, xi, C: half + C * xi.mean())),
        (m.NOT_SUMMED, with_total(lambda half, xi, C: half + C * xi)),
        (m.C_IGNORED, with_total(lambda half, xi, C: half + xi.sum())),
        (C_ON_WEIGHTS, with_total(lambda half, xi, C: C * half + xi.sum())),
        (C_ON_WEIGHTS, with_total(lambda half, xi, C: C * (half + xi.sum()))),
        (SLACK_HALVED, with_total(lambda half, xi, C: half + C * xi.sum() / 2)),
    ],
    examples=[case(*m.SIX, [1.0], -3.0, 0.5), (*TRIO, 10.0)],
    edges={"points are exactly on the boundary and the edges": (*ON_THE_LINES, 3.0)},
    draw=lambda rng, C, **plane: (*m.any_plane(rng, **plane), C),
    dimensions=[*m.PLANES, Dimension("C", [0.05, 0.5, 2.5, 40.0], [1e-6, 1.0, 1e6], of=lambda C: C)],
    promise=both_labels,
    integers=["X", "y"],
)
