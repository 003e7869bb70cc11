import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake, Symptom, close, expect

from checks import svm
from checks.domains import case, features, rows

MISSING_ROWS = Mistake("rows-missing", "Every row needs a weight, even if that is 0.")
WRONG_TOTAL = Mistake("wrong-total", "The proportions are right. Now make each class's weights add up to 1.")
SIGNED = Mistake("signed-weights", "Those are the weights times the labels. Return the weights themselves.")
NEGATIVE = Mistake("negative-weight", "With a negative weight, a point can lie outside its hull.", 0.5)
OFF_THE_MARGIN = Mistake(
    "off-the-margin", "A row that is clear of the band has weight, and pulls p or q away from it.", MAIN_IDEA
)
ONE_PAIR = Mistake(
    "one-pair", "p and q are single rows. Every support vector needs its weight, however small.", MAIN_IDEA
)
EQUAL = Mistake(
    "equal-weights", "The right rows count, but all equally. p and q must face each other.", MAIN_IDEA
)
ASKEW = Mistake(
    "askew", "p and q are on the edges of the band, but not straight across from each other.", 0.5
)


def expect_nearest_pair(alpha, X, y, w, b):
    alpha = np.ravel(alpha).astype(float)
    expect(len(alpha) == len(y), f"It gave {len(alpha)} weights for {len(y)} rows.")
    expect(alpha.min() >= -1e-4, f"A weight is {alpha.min():.3g}, but none may be negative.")
    for label in (1, -1):
        total = alpha[y == label].sum()
        expect(abs(total - 1) < 1e-4, f"The weights of class {label:+} add up to {total:.6g}, not 1.")
    p, q = (np.average(X[y == label], axis=0, weights=alpha[y == label]) for label in (1, -1))
    apart, width = np.linalg.norm(p - q), 2 / np.linalg.norm(w)
    where = f"p = {p.round(4).tolist()} and q = {q.round(4).tolist()} are {apart:.5g} apart"
    expect(apart <= 1.001 * width, f"{where}, but the band is only {width:.5g} wide.")


def draw(rng, n, d, margin, offset, few):
    most = min(n, d + 1)
    best = svm.planted(rng, n, d, rng.integers(2, most + 1) if few else most, min(margin, 0.4), offset)
    stretch = margin / best.margin  # so that the support vectors stay spread along a wide band
    return stretch * best.X, best.y, best.w / stretch, best.b


def in_weights(test, saying):
    return Symptom(lambda outcome, *args: test(np.ravel(outcome.value).astype(float), *args), saying)


def mended_by(change, saying):
    return in_weights(
        lambda alpha, X, y, *line: not expect_nearest_pair(change(alpha, y), X, y, *line), saying
    )


def by_class(alpha, y):
    return alpha / np.where(y > 0, alpha[y > 0].sum(), alpha[y < 0].sum())


def on_the_margin(X, y, w, b):
    return y * (X @ w + b) < 1.01


def spills(alpha, *args):
    """Also where every row is a support vector, so that none could."""
    return alpha[~on_the_margin(*args)].sum() > 1e-4 or on_the_margin(*args).all()


test_hull_weights = Contract(
    "hull_weights",
    "The weights give a point in each class's hull, and those are no further apart than the band is wide.",
    self_check=expect_nearest_pair,
    wrong=[
        (
            MISSING_ROWS,
            in_weights(lambda alpha, X, *line: len(alpha) == on_the_margin(X, *line).sum(), "for"),
        ),
        (WRONG_TOTAL, mended_by(by_class, "add up")),
        (SIGNED, mended_by(lambda alpha, y: alpha * y, "negative")),
        (NEGATIVE, Symptom(saying="negative")),
        (ONE_PAIR, in_weights(lambda alpha, *_: np.count_nonzero(alpha) == 2, "apart")),
        (OFF_THE_MARGIN, in_weights(spills, "apart")),
        (
            EQUAL,
            in_weights(
                lambda alpha, X, y, *line: close(alpha, by_class(1.0 * on_the_margin(X, y, *line), y)),
                "apart",
            ),
        ),
        (ASKEW, in_weights(lambda alpha, *args: alpha[~on_the_margin(*args)].sum() < 1e-4, "apart")),
    ],
    examples=[
        case([[-4.0], [-1], [4]], [-1, -1, 1], [0.4], -0.6),
        case([[0, 0], [3, 5], [1, 2], [5, 0], [2, -2]], [-1, 1, 1, -1, -1], [0, 1], -1),
        case([[1, 0, 0], [-3, 0, 0], [0, 2, 1], [0, -1, 1], [4, 4, 4]], [1, 1, -1, -1, -1], [0, 0, -2], 1),
    ],
    edges={
        "one support vector faces three": case(
            [[0, 0, 4], [6, 0, 4], [0, 6, 4], [1, 2, 2], [9, 9, 0]], [1, 1, 1, -1, -1], [0, 0, 1], -3
        ),
        "a wide band is far from the origin": case(
            [[600, 500], [660, 500], [610, 520], [640, 590]], [-1, -1, 1, 1], [0, 0.1], -51
        ),
        "one support vector bears only 1% of its class's weight": case(
            [[0, 0], [100, 0], [1, 2], [7, 5]], [-1, -1, 1, 1], [0, 1], -1
        ),
    },
    draw=draw,
    dimensions=[
        rows([4, 6, 9], [2, 100]),
        features([2, 3, 4], [1, 10]),
        Dimension("margin", [0.2, 0.4, 1], [0.05, 10], "the margin", of=lambda w: 1 / np.linalg.norm(w)),
        Dimension("offset", [1, 3], [0, 20], "the points' offset, over their spread,"),
        Flag("few", "there may be fewer than d + 1 support vectors", often=True),
    ],
    given="integers or floats",
    cases=60,
)
