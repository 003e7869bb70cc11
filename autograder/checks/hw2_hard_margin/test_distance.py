import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Mistake

from checks.domains import case
from checks.hw2_hard_margin.maths import PLANES, WRONG_SIGNED, around_a_plane, signed

SIGNED = Mistake("signed-distance", "The score keeps its sign, but a distance is never negative.")
ONE_DISTANCE = Mistake(
    "one-distance", "Only one number is returned. Every row has its own distance.", MAIN_IDEA
)


def distance(X, w, b):
    return abs(signed(X, w, b))


test_distance = Contract(
    "distance",
    "Each row's distance is the size of its score over the length of w.",
    right=distance,
    wrong=[
        *((mistake, lambda *args, f=f: abs(f(*args))) for mistake, f in WRONG_SIGNED),
        (SIGNED, signed),
        *((ONE_DISTANCE, lambda *args, f=f: f(distance(*args))) for f in (min, sum, np.linalg.norm)),
    ],
    examples=[
        case([[0.0, 0.0], [3.0, 4.0], [2.0, 1.0]], [3.0, 4.0], -10.0),
        case([[1, 2, 3]], [2, -1, 2], 4),
        case([[0.3, 0.1]], [0.01, 0.01], 0.0),
    ],
    draw=around_a_plane,
    dimensions=PLANES,
    promise=lambda w: w.any(),
    integers=["X", "w", "b"],
)
