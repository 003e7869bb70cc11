import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake, Symptom, close, expect
from numpy.linalg import norm

from checks.domains import case

SHAPES = Mistake("wrong-shapes", "X needs a column for each entry of w, and y a label for each row.", 0.4)
ONE_CLASS = Mistake("one-class", "Support vectors hold the band from both sides. Use both labels.", MAIN_IDEA)
UNIT_STEP = Mistake("unit-step", "The rows are 1 away from the hyperplane. It is the score that must be 1.")
OFF_THE_EDGE = Mistake("off-the-edge", "Rows on the margin must have y (w.x + b) = 1 exactly.", 0.4)
BIAS_NEGATED = Mistake("bias-negated", "The rows fit w.x - b. The score is w.x + b.")
BIAS_IGNORED = Mistake("bias-ignored", "The rows fit a hyperplane through the origin. Move them by way of b.")
FLIPPED = Mistake("labels-flipped", "Every label is the wrong way round. A positive score means +1.")
PAIRS = Mistake(
    "whole-pairs", "The rows come in pairs, one of each class. But k counts both, and may be odd."
)
REPEATED = Mistake("repeated-rows", "A row occurs twice. Spread the rows out along the band.", 0.5)
TILTS = Mistake(
    "band-can-tilt",
    "The rows touch the band, but do not hold it still. Task 7 says what must be true of the two hulls.",
    MAIN_IDEA,
)


def expect_that_svm(result, w, b, k):
    X, y = np.array(result[0], dtype=float), np.ravel(result[1]).astype(float)
    expect(X.shape == (len(y), len(w)), f"X and y have shapes {X.shape} and {y.shape}, which do not fit.")
    expect(set(y) == {-1, 1}, f"The labels should be -1 and +1, both present, but y is {y.tolist()}.")
    values = y * (X @ w + b)
    touches = abs(values - 1) < 1e-6
    for row in np.flatnonzero(~touches & ~(values > 1.0999)):
        expect(False, f"Row {row} has y (w.x + b) = {values[row]:.7g}, which is not 1, nor 1.1 or more.")
    expect(touches.sum() == k, f"{touches.sum()} rows have y (w.x + b) = 1, not {k}.")
    support, labels = (X[touches] - X[touches].mean(axis=0)) * np.linalg.norm(w), y[touches]
    apart = np.linalg.norm(support[:, None] - support, axis=2) + np.eye(k)
    expect(apart.min() > 1e-6, "Two of the support vectors are the same point.")
    expect(not can_widen(support, labels, w), "Another hyperplane has a wider margin on this data.")


def can_widen(support, labels, w):
    """Whether some small change shortens w, and lowers no support vector's y (w.x + b)."""
    from cvxopt import matrix, solvers

    gains = labels[:, None] * np.column_stack([np.ones(len(labels)), support])
    box = np.eye(len(w) + 1)
    G, h = np.vstack([-gains, box, -box]), np.append(0 * labels, np.ones(2 * len(box)))
    lengthening = np.append(0, w) / np.linalg.norm(w)
    best = solvers.lp(matrix(lengthening), matrix(G), matrix(h), options={"show_progress": False})
    return best["primal objective"] < -1e-4


def draw(rng, d, k, length, distance, zeros):
    w = rng.normal(size=d)
    if zeros:
        w[rng.permutation(d)[: rng.choice([1, d - 1])]] = 0
    return length * w / norm(w), float(rng.choice([-1, 1]) * length * distance), k


def in_values(test, saying):
    """Of each row's y (w.x + b). The b that it takes away is multiplied by y."""

    def shown_by(outcome, w, b, k):
        X, y = np.array(outcome.value[0], dtype=float), np.ravel(outcome.value[1])
        return test(y * (X @ w + b), y * b, w, k)

    return Symptom(shown_by, saying)


def touching(values):
    return np.sum(abs(values - 1) < 1e-6)


MISPLACED = "^Row|rows have"
test_build_data = Contract(
    "build_data",
    "The SVM of the data is the given hyperplane, and it has exactly k different support vectors.",
    self_check=expect_that_svm,
    wrong=[
        (SHAPES, Symptom(saying="do not fit")),
        (ONE_CLASS, Symptom(lambda outcome, *_: len(set(np.ravel(outcome.value[1]))) == 1, "both present")),
        (FLIPPED, in_values(lambda values, yb, w, k: touching(-values) == k, MISPLACED)),
        (BIAS_NEGATED, in_values(lambda values, yb, w, k: touching(values - 2 * yb) == k, MISPLACED)),
        (BIAS_IGNORED, in_values(lambda values, yb, w, k: touching(values - yb) == k, MISPLACED)),
        (UNIT_STEP, in_values(lambda values, yb, w, k: close(values.min(), norm(w)), MISPLACED)),
        (PAIRS, in_values(lambda values, yb, w, k: touching(values) in (k - 1, k + 1, 2 * k), "rows have")),
        (OFF_THE_EDGE, in_values(lambda values, yb, w, k: not close(values.min(), 1), MISPLACED)),
        (REPEATED, Symptom(saying="same point")),
        (TILTS, Symptom(saying="wider margin")),
    ],
    examples=[case([0.0, 2], -6.0, 2), case([3.0, 4], -10.0, 3), case([1.0, -2, 0.5], 1.5, 6)],
    edges={
        f"w lies along axis {axis} of 4": (np.eye(4)[axis] * (-2) ** axis, 1.5, 5 + axis) for axis in (0, 3)
    }
    | {"all the weights are equal": case([1.0, 1, 1], 2.0, 4)},
    draw=draw,
    dimensions=[
        Dimension("d", [2, 3, 4], [10], of=lambda w: len(w)),
        Dimension("k", [2, 3, 4, 5, 6, 7], [15], of=lambda k: k),
        Dimension("length", [0.5, 2, 4], [0.05, 20], "the length of w", of=lambda w: norm(w)),
        Dimension("distance", [0.5, 3], [0, 50], "the hyperplane's distance from the origin"),
        Flag("zeros", "w holds a 0", of=lambda w: not w.all()),
    ],
    promise=lambda w: len(w) > 1,
    integers=["w"],
    cases=36,
)
