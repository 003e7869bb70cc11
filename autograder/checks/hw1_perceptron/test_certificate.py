import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake, Symptom, expect
from numpy.linalg import norm

from checks import svm
from checks.domains import both_labels, case, features, has_repeats, rows
from checks.hw1_perceptron.maths import lift, radius

MISSING_ROWS = Mistake("rows-missing", "Every row needs a share, even one that PLA never picked.")
COUNTS = Mistake("not-normalised", "The proportions are right. Now make the shares add up to 1.")
SIGNED = Mistake("signed-shares", "Those are the shares times the labels. Return the shares themselves.")
NEGATIVE = Mistake("negative-share", "Shares that may be negative prove nothing.", MAIN_IDEA)
EQUAL = Mistake("equal-shares", "The rows that count all get one share. Some pull more often.", MAIN_IDEA)
NO_BIAS = Mistake("no-leading-one", "The features cancel, but not the leading 1. It is part of z.")
TOO_SHORT = Mistake("not-close-enough", "It is close. After t updates, how long can the average update be?")


def expect_certificate(alpha, X, y, eps):
    alpha = np.ravel(alpha).astype(float)
    expect(len(alpha) == len(y), f"It gave {len(alpha)} shares for {len(y)} rows.")
    expect(alpha.min() >= -1e-7, f"A share is {alpha.min():.3g}, but none may be negative.")
    expect(abs(alpha.sum() - 1) < 1e-5, f"The shares add up to {alpha.sum():.6g}, not 1.")
    left = np.append(alpha @ y, (alpha * y) @ X)
    length = np.sqrt(left @ left)
    expect(length <= 1.0001 * eps, f"The updates add up to {left.round(4).tolist()}, of length {length:.3g}.")


def is_within_the_task(X, y, eps):
    if not both_labels(y) or has_repeats(np.c_[X, y]) or radius(X) / eps > 40:
        return False
    try:
        svm.optimum(X, y)
    except ValueError:
        return True
    return False


def draw(rng, n, d, spread, ratio, barely):
    """One point is amid others with the opposite label. Unless `barely`, the rest are labelled at random."""
    X = spread * (rng.normal(size=(n, d)) + rng.uniform(-1, 1, d))
    y = np.where(X[:, 0] > np.median(X[:, 0]), 1.0, -1.0) if barely else rng.choice([-1.0, 1.0], n)
    around = np.argsort(-X[:, 0])[: max(2, min(d + 1, n // 2 - 1))]
    inside = X[:, 0].argmin()
    y[around], y[inside], X[inside] = 1, -1, rng.dirichlet(np.full(len(around), 3)) @ X[around]
    return X, y * rng.choice([-1, 1]), float(f"{1.01 * radius(X) / ratio:.3g}")


def in_shares(test, saying):
    return Symptom(lambda outcome, *args: test(np.ravel(outcome.value).astype(float), *args), saying)


def mended_by(change, saying):
    return in_shares(lambda alpha, X, y, eps: not expect_certificate(change(alpha, y), X, y, eps), saying)


test_certificate = Contract(
    "certificate",
    "The shares are at least 0 and add up to 1, and their updates cancel to within eps.",
    self_check=expect_certificate,
    wrong=[
        (MISSING_ROWS, in_shares(lambda alpha, X, y, eps: 1 < len(alpha) < len(y), "shares for")),
        (COUNTS, mended_by(lambda alpha, y: alpha / alpha.sum(), "shares add up")),
        (SIGNED, mended_by(lambda alpha, y: alpha * y, "negative")),
        (NEGATIVE, Symptom(saying="negative")),
        (EQUAL, in_shares(lambda alpha, *_: np.ptp(alpha[alpha > 0]) < 1e-12, "of length")),
        (
            NO_BIAS,
            in_shares(
                lambda alpha, X, y, eps: norm(alpha * y @ X) < min(eps, abs(alpha @ y) / 4), "of length"
            ),
        ),
        (
            TOO_SHORT,
            in_shares(lambda alpha, X, y, eps: norm(alpha * y @ lift(X)) < radius(X) / 8, "of length"),
        ),
    ],
    examples=[
        case([[0.0], [1], [4]], [1, -1, 1], 0.125),
        case([[0, 0], [3, 3], [0, 1], [2, 0], [1, 5]], [1, 1, -1, -1, -1], 0.2),
    ],
    edges={
        "one point has both labels": case([[1.0, 2], [3, 0], [1, 2], [-2, 1]], [1, 1, -1, -1], 0.1),
        "the features are large, and eps is too": case([[300.0], [-200], [100]], [1, 1, -1], 50.0),
        "the last rows never matter": case([[0.0], [2], [1], [0.5], [0.75]], [1, 1, -1, 1, 1], 0.06),
        "no line through the origin fits, but the features alone cancel": case(
            [[0.0], [0.1], [0.3], [-0.2]], [1, -1, 1, 1], 0.03
        ),
    },
    draw=draw,
    dimensions=[
        rows([4, 6, 9, 14], [3, 40]),
        features([1, 2, 3], [15]),
        Dimension("spread", [0.5, 1, 2], [0.1, 100], "the spread of the points"),
        Dimension("ratio", [15, 25, 35], [5, 40], "R / eps, roughly,"),
        Flag("barely", "a single point spoils the separation", often=True),
    ],
    promise=is_within_the_task,
    integers=["X", "y"],
    cases=24,
)
