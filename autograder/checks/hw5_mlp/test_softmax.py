import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake

from checks.domains import case
from checks.hw5_mlp import maths as m

WIDTH = Mistake("width-from-labels", "The columns come from the labels that occur. Every class needs one.")
FROM_ONE = Mistake("counts-from-one", "Each 1 is a column too far left. Classes are numbered from 0.")
SIGNED = Mistake("signed-one-hot", "The other classes are marked -1. In a one-hot row they are 0.")
COLUMNS = Mistake("whole-columns", "Each row marks every class that occurs, not just its own.", MAIN_IDEA)
LOST_AXIS = Mistake("lost-axis", "A number for each row is lined up with the columns. Give it shape (n, 1).")
WRONG_AXIS = Mistake("wrong-axis", "Rows are mixed. Each is one example, and stands alone.", 0.5)
ONE_SHIFT = Mistake("one-shift", "All rows get the same shift, so a low row rounds to 0. Give each its own.")
BAD_SHIFT = Mistake("shift-too-small", "The shift does not make each row's largest exponential exactly 1.")
CLIPPED = Mistake("clipped-scores", "Clipping erases the differences between large scores. Shift instead.")
NOT_DIVIDED = Mistake("not-normalised", "Each row should be divided by its total.", MAIN_IDEA)


def one_hot(labels, c):
    return np.eye(c)[labels]


def ranks(labels):
    return np.unique(labels, return_inverse=True)[1]


def draw_labels(rng, n, c, absent, last):
    labels = rng.integers(c, size=n) if absent else rng.permutation(np.resize(rng.permutation(c), n))
    return labels % max(c - 1, 1) if last else labels, c


test_one_hot = Contract(
    "one_hot",
    "Each row marks its own label among c columns, even when some classes do not occur.",
    right=one_hot,
    wrong=[
        (WIDTH, lambda labels, c: one_hot(labels, labels.max() + 1)),
        *((WIDTH, lambda labels, c, k=k: one_hot(labels, len(set(labels)) + k)) for k in (0, 1)),
        (WIDTH, lambda labels, c: one_hot(labels, c)[:, np.unique(labels)]),
        (WIDTH, lambda labels, c: one_hot(ranks(labels), c)),
        (WIDTH, lambda labels, c: one_hot(labels - labels.min(), c)),
        (FROM_ONE, lambda labels, c: one_hot(labels - 1, c)),
        (FROM_ONE, lambda labels, c: labels[:, None] == np.arange(1, c + 1)),
        (SIGNED, lambda labels, c: 2 * one_hot(labels, c) - 1),
        (COLUMNS, lambda labels, c: np.tile(one_hot(labels, c).max(axis=0), (len(labels), 1))),
    ],
    examples=[case([2, 0, 2], 4), case([1, 0], 2), case([1], 3)],
    draw=draw_labels,
    dimensions=[
        Dimension("n", [2, 3, 5, 8], [1, 300], of=lambda labels: len(labels)),
        Dimension("c", [2, 3, 4, 5], [1, 12, 300], of=lambda c: c),
        Flag("absent", "a class does not occur", True, of=lambda labels, c: len(set(labels)) < c),
        Flag("last", "the last class does not occur", of=lambda labels, c: labels.max() < c - 1),
    ],
    promise=lambda labels, c: labels.max() < c,
    cases=80,
)


def row_total(powers):
    return powers.sum(axis=1, keepdims=True)


def row_top(S):
    return S.max(axis=1, keepdims=True)


def row_mean(S):
    return S.mean(axis=1, keepdims=True)


def by_formula(shift, total=row_total):
    return lambda S: np.exp(S - shift(S)) / total(np.exp(S - shift(S)))


test_softmax = Contract(
    "softmax",
    "Each row is proportional to the exponentials of its scores and sums to 1, however large they are.",
    right=m.softmax,
    wrong=[
        (m.OVERFLOW, by_formula(np.zeros_like)),
        (ONE_SHIFT, by_formula(np.max)),
        *((BAD_SHIFT, by_formula(f)) for f in (row_mean, lambda S: -row_top(-S), lambda S: S[:, :1])),
        *((BAD_SHIFT, by_formula(f)) for f in (lambda S: row_top(abs(S)), lambda S: row_top(S).clip(0))),
        *(
            (CLIPPED, lambda S, k=k, f=f: m.softmax((S - f(S)).clip(-k, k)))
            for k in (10, 20, 30, 50, 100, 250, 500, 700)
            for f in (np.zeros_like, row_mean)
        ),
        (WRONG_AXIS, by_formula(lambda S: S.max(axis=0))),
        (WRONG_AXIS, lambda S: m.softmax(S.T).T),
        *((WRONG_AXIS, by_formula(f, g)) for f in (np.max, row_top) for g in (np.sum, sum)),
        *((LOST_AXIS, by_formula(f, lambda P: P.sum(axis=1))) for f in (row_top, lambda S: S.max(axis=1))),
        (LOST_AXIS, by_formula(lambda S: S.max(axis=1))),
        (NOT_DIVIDED, by_formula(row_top, np.ones_like)),
        m.OVERFLOWS,
    ],
    examples=[
        np.array([[0.0, 1], [2, 2], [3, 0]]),
        np.array([[3000.0, 3001], [-3000, -3002]]),
        np.array([[-2000.0, 2000, 2001]]),
    ],
    draw=m.draw_scores,
    dimensions=m.SCORES,
    promise=lambda S: S.size > 0,
    cases=120,
    weight=1.5,
)
