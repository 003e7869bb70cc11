import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Flag, Mistake
from numpy.linalg import norm

from checks.domains import case
from checks.hw2_hard_margin.maths import (
    LABELS_IGNORED,
    ONE_CLASS,
    PLANES,
    WRONG_SIGNED,
    around_a_plane,
    signed,
)

FULL_WIDTH = Mistake("full-width", "That is the full width of the band. Our margin is one side of it.")
HALF_GAP = Mistake(
    "half-gap",
    "That is half the gap between the classes, which is the margin only of a line midway.",
    MAIN_IDEA,
)
ASSUMES_CANONICAL = Mistake(
    "assumes-canonical",
    "The length of w gives the margin only when the smallest score is 1. Use the data.",
    MAIN_IDEA,
)
UNSIGNED = Mistake(
    "unsigned-margin", "A point on the wrong side has a negative signed distance, and so must the margin."
)
NOT_WORST = Mistake("not-worst", "Of the points on the wrong side, the one farthest from the plane counts.")
NOT_SMALLEST = Mistake(
    "not-smallest", "The margin is the smallest of the signed distances, and only that.", MAIN_IDEA
)


def distances(X, y, w, b):
    return y * signed(X, w, b)


def margin(X, y, w, b):
    return min(distances(X, y, w, b))


def of_class(label, X, y, w, b):
    return min(distances(X, y, w, b)[y == label])


def draw(rng, wrong_side, **plane):
    X, w, b = around_a_plane(rng, **plane)
    flips = rng.choice([-1.0, 1.0], len(X)) if wrong_side else 1.0
    if plane["close"] and wrong_side:  # then that point alone
        flips = np.where(np.arange(len(X)) == 0, -1.0, 1.0)
    return X, flips * np.sign(X @ w + b), w, b


def picking(pick):
    return lambda *args: pick(distances(*args))


test_margin = Contract(
    "margin",
    "The margin is the smallest signed distance, at any scale of (w, b).",
    right=margin,
    wrong=[
        *((mistake, lambda X, y, w, b, f=f: min(y * f(X, w, b))) for mistake, f in WRONG_SIGNED),
        (FULL_WIDTH, lambda *args: 2 * margin(*args)),
        (FULL_WIDTH, lambda *args: of_class(1, *args) + of_class(-1, *args)),
        (HALF_GAP, lambda *args: (of_class(1, *args) + of_class(-1, *args)) / 2),
        *((ASSUMES_CANONICAL, lambda X, y, w, b, k=k: k / norm(w)) for k in (1, 2)),
        *(
            (UNSIGNED, picking(f))
            for f in (lambda v: min(abs(v)), lambda v: abs(min(v)), lambda v: max(0, min(v)))
        ),
        (NOT_WORST, picking(lambda v: v[np.argmin(abs(v))])),
        *(
            (NOT_WORST, picking(lambda v, f=f: f(v[v < 0]) if min(v) < 0 else min(v)))
            for f in (max, lambda v: v[0])
        ),
        (LABELS_IGNORED, lambda X, y, w, b: min(signed(X, w, b))),
        *((NOT_SMALLEST, picking(f)) for f in (max, np.mean, np.array, np.argmin)),
        *((ONE_CLASS, lambda *args, label=label: of_class(label, *args)) for label in (1, -1)),
    ],
    examples=[
        case([[3.0, 4.0], [-6.0, -8.0]], [1, -1], [3.0, 4.0], -10.0),
        case([[3, 4], [-6, -8]], [1, 1], [3, 4], -10),
        case([[1.0], [4.0], [9.0]], [-1, -1, 1], [2.0], 0.0),
    ],
    edges={
        "the only wrong score is -5e-8": case([[-5e-6], [1e-4]], np.ones(2), [0.01], 0.0),
        "the scores are millions": case([[9e3], [-8e3]], [1, -1], [1e3], 0.0),
        "a point is on the hyperplane": case([[2.0], [1], [4]], np.ones(3), [3.0], -3.0),
    },
    draw=draw,
    dimensions=[
        *PLANES,
        Flag(
            "wrong_side",
            "a point is on the wrong side",
            often=True,
            of=lambda X, y, w, b: margin(X, y, w, b) < 0,
        ),
    ],
    promise=lambda w: w.any(),
    integers=["X", "y", "w", "b"],
)
