"""With classes of one size and a short enough w, every point is capped, and w is the pull, C sum(y x).

One row can make that sum anything. So the task can be done in every dimension, and for every C.
"""

import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake, Symptom, array, expect
from numpy.linalg import norm

from checks import duality
from checks.domains import case, features, rows
from checks.hw3_soft_margin import maths as m

SHAPE = Mistake("not-one-point", "Return only the new position of row 0.", keeps=0.4)
CANCELS = Mistake("cancels-exactly", "Your point cancels the others exactly, so w is 0. Go a little further.")
TOO_SHORT = Mistake("aims-too-short", "You aim the right way, but at too short a w. Did you allow for C?")
TOO_LONG = Mistake(
    "aims-too-long", "You aim the right way, but at so long a w that some point is no longer capped."
)
LENGTH = Mistake("length-varies", "You aim the right way, at a w now too short and now too long. Look at C.")
SAME_WAY = Mistake("aims-the-same-way", "Your point shortens w, but leaves its direction. Check a sign.")
MEANS = Mistake("reverses-the-means", "That reverses the difference of the class means, which is not w.")
STILL_THERE = Mistake("old-row-counted", "Row 0 is counted twice. It is moved, so leave out where it was.")
LABEL = Mistake("label-assumed", "It works for one label of row 0. For the other, a sign changes.")
ONLY_FAR = Mistake(
    "only-far",
    "Your point only moves along w. Distance alone does not decide where the new w points: "
    "the other points pull too.",
    MAIN_IDEA,
)


def weights_by_pairs(X, y, C):
    """A slow solver for a few points, so that this check needs none of yours. It trades between pairs."""
    held, w = np.zeros(len(y)), np.zeros(X.shape[1])
    low, high = np.minimum(0, C * y), np.maximum(0, C * y)
    for _ in range(50_000):
        gain = y - X @ w
        up, down = np.where(held < high, gain, -np.inf), np.where(held > low, gain, np.inf)
        i, j = up.argmax(), down.argmin()
        if up[i] - down[j] < 1e-7:
            break
        apart = X[i] - X[j]
        step = min((up[i] - down[j]) / (apart @ apart + 1e-12), high[i] - held[i], held[j] - low[j])
        held[i], held[j], w = held[i] + step, held[j] - step, w + step * apart
    return w


def moved(x, X):
    x = np.ravel(x).astype(float)
    expect(len(x) == X.shape[1], f"It gave {len(x)} numbers, but a point has {X.shape[1]}.")
    expect(abs(x).max() <= 1e4, f"It gave {x}, but coordinates must be between -10,000 and 10,000.")
    return np.vstack([x, X[1:]])


def expect_opposite(new, w):
    length = np.sqrt(new @ new)
    expect(length > 0.00098, f"The new w has length {length:.5f}, which is less than 0.001.")
    angle = np.degrees(np.arccos(np.clip(new @ w / length / np.sqrt(w @ w), -1, 1)))
    expect(angle >= 175, f"The new w is {new.round(4)}. It has turned by {angle:.1f} degrees, not 175.")


def expect_reversal(x, X, y, C, w):
    expect_opposite(weights_by_pairs(moved(x, X), y, C), w)


def solved_weights(X, y, C):
    """From the multipliers as they are: a far point's may be tiny, and still matter."""
    X = X - np.median(X, axis=0)
    return (duality.solve_dual(X @ X.T, y, C) * y) @ X


def judge(outcome, X, y, C, w):
    expect_opposite(solved_weights(moved(array(outcome.value, "The result"), X), y, C), w)


def with_weights(X, y, C):
    return X, y, C, solved_weights(X, y, C)


def draw(rng, n, d, C, spread, apart, far, negative, whole):
    """The clouds are slanted, so that w is seldom along the difference of their means."""
    y = np.append(1.0, rng.permutation(np.resize([-1.0, 1.0], n - 1))) * (-1 if negative else 1)
    gap = 2 if apart else 0.4
    while True:
        axes, across = np.linalg.qr(rng.normal(size=(d, d)))[0], rng.normal(size=d)
        X = rng.normal(size=(n, d)) * np.geomspace(1, 0.2, d) @ axes + gap * np.outer(
            y, across / norm(across)
        )
        X = spread * X + rng.uniform(-1, 1, d) * (20 if far else 3)
        X, y = (X.round().astype(int), y.astype(int)) if whole else (X, y)
        if 0.1 < norm(y @ X) <= 15 * n / 2:  # w is 0 just when the means are equal
            return with_weights(X, y, C)


def along(a, b):
    return bool(a @ b > 0.999 * norm(a) * norm(b))


def in_pull(test):
    """`test(pull, X, y, C, w)` sees the w that the answer would give if every point were capped."""
    return Symptom(lambda out, X, y, C, w: test(C * y @ np.vstack([np.ravel(out.value), X[1:]]), X, y, C, w))


def has_the_other_sign(outcome, X, y, C, w):
    return along(y[1:] @ X[1:] - y[0] * np.ravel(outcome.value), -w)


def moves_along_w(outcome, X, y, C, w):
    starts = [0, X[0], X.mean(axis=0), X[y > 0].mean(axis=0), X[y < 0].mean(axis=0)]
    return any(along(np.ravel(outcome.value) - start, sign * w) for start in starts for sign in (1, -1))


ALTERNATE = np.resize([1.0, -1.0], 40)

test_outlier = Contract(
    "reversing_outlier",
    "Moving row 0 to the point returned turns the SVM's w right round.",
    self_check=expect_reversal,
    judge=judge,
    wrong=[
        (SHAPE, Symptom(saying="but a point has")),
        (CANCELS, in_pull(lambda pull, *_: norm(pull) < 1e-10)),
        (TOO_SHORT, in_pull(lambda pull, X, y, C, w: along(pull, -w) and norm(pull) < 1e-3)),
        (ONLY_FAR, Symptom(moves_along_w)),
        (TOO_LONG, in_pull(lambda pull, X, y, C, w: along(pull, -w) and norm(pull) > 1e-3)),
        (LENGTH, in_pull(lambda pull, X, y, C, w: along(pull, -w))),
        (SAME_WAY, in_pull(lambda pull, X, y, C, w: along(pull, w))),
        (STILL_THERE, in_pull(lambda pull, X, y, C, w: along(pull + C * y[0] * X[0], -w))),
        (LABEL, Symptom(has_the_other_sign)),
        (MEANS, in_pull(lambda pull, X, y, C, w: along(pull, -y @ X))),
    ],
    examples=[
        case([[3.5], [0], [2], [3.75], [4], [7]], m.SIX[1], 1.0, [1.0]),
        case([[2, 0], [3, 4], [0, 0], [-1, 1]], [1, 1, -1, -1], 4.0, [1.0, 0]),
        case([[0, -3], [-3, -5], [0, 5], [4, 6]], [-1, -1, 1, 1], 0.1, [0, 0.25]),
    ],
    edges={
        "one point has both labels": lambda: with_weights(
            *case([[1.0, 2], [1, 2], [4, 3], [0, 3], [5, 0], [-1, 1]], [-1, 1, 1, -1, 1, -1], 2.0)
        ),
        "the class means are 15 apart": lambda: with_weights(
            np.outer(ALTERNATE, [6, 4.5]) + np.outer(np.arange(40) // 2 % 5 - 2, [0, 2]), ALTERNATE, 1.0
        ),
        "the classes are large and far apart": lambda: draw(
            np.random.default_rng(0), 40, 3, 20.0, 3, apart=True, far=False, negative=True, whole=False
        ),
    },
    draw=draw,
    dimensions=[
        rows([4, 6, 10, 16], [2, 40]),
        features([2, 3], [1, 10]),
        Dimension("C", [0.1, 0.3, 2.5, 8.0], [0.05, 20.0], of=lambda C: C),
        Dimension("spread", [1, 2], [0.5, 3], "the spread of each class"),
        Flag("apart", "the classes are well apart", often=True),
        Flag("far", "the data is far from the origin"),
        Flag("negative", "row 0 is labelled -1", often=True, of=lambda y: y[0] < 0),
        Flag("whole", "`X` and `y` hold integers", of=lambda X: X.dtype.kind == "i"),
    ],
    given="class means up to 15 apart; integers or floats in `X` and `y`",
    layouts=False,
    cases=24,
)
