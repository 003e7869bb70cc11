import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake

from checks.domains import case
from checks.hw2_hard_margin.maths import exponent, slope

AXES_SWAPPED = Mistake("axes-swapped", "The axes are swapped. Size is horizontal, and time vertical.")
MISSING_LOG = Mistake(
    "missing-log", "A power law is straight only with the logarithms of both size and time.", MAIN_IDEA
)
MIXED_BASES = Mistake(
    "mixed-bases", "The two logarithms have different bases. Any base works, if it is shared."
)
INTERCEPT = Mistake("intercept", "The line's intercept is returned. Return its slope, and nothing else.")
NOT_FITTED = Mistake(
    "not-least-squares", "That slope comes from pairs of points. Fit one line to them all.", MAIN_IDEA
)
NO_INTERCEPT = Mistake("no-intercept", "The line is forced through the origin. It needs an intercept, log a.")
CORRELATION = Mistake(
    "correlation", "That is the correlation: how straight the line is, not how steep.", MAIN_IDEA
)


def on_logs(formula):
    return lambda sizes, seconds: formula(np.log(sizes), np.log(seconds))


def intercept(x, y):
    return y.mean() - slope(x, y) * x.mean()


def draw(rng, count, power, fastest, shuffled, repeated):
    sizes = np.sort(rng.choice(np.geomspace(2, 1e5, 60).round(), count, replace=False))
    sizes[1] = sizes[0] if repeated and count > 2 else sizes[1]
    sizes = rng.permutation(sizes) if shuffled else sizes
    seconds = sizes**power * rng.uniform(0.6, 1.6, count)
    return sizes, fastest * seconds / seconds.min()


test_growth_exponent = Contract(
    "growth_exponent",
    "The slope is fitted to all the points, on log-log axes.",
    right=exponent,
    wrong=[
        (AXES_SWAPPED, lambda sizes, seconds: exponent(seconds, sizes)),
        (MISSING_LOG, slope),
        (MISSING_LOG, lambda sizes, seconds: slope(np.log(sizes), seconds)),
        (MISSING_LOG, lambda sizes, seconds: slope(sizes, np.log(seconds))),
        *(
            (MIXED_BASES, lambda *args, ratio=ratio**power: ratio * exponent(*args))
            for ratio in (np.log(2), np.log(10), np.log2(10))
            for power in (1, -1)
        ),
        *((INTERCEPT, on_logs(lambda x, y, k=k: intercept(x, y) / k)) for k in (1, np.log(10))),
        (INTERCEPT, on_logs(lambda x, y: [slope(x, y), intercept(x, y)])),
        *(
            (NOT_FITTED, on_logs(lambda x, y, k=k: np.diff(y[k]) / np.diff(x[k])))
            for k in ([0, -1], [0, 1], [-2, -1])
        ),
        (NOT_FITTED, on_logs(lambda x, y: np.mean(np.diff(y) / np.diff(x)))),
        (NO_INTERCEPT, on_logs(lambda x, y: x @ y / (x @ x))),
        (CORRELATION, on_logs(lambda x, y: np.corrcoef(x, y)[0, 1])),
    ],
    examples=[
        case([10, 20, 40], [1.0, 4.0, 16.0]),
        case([1, 2, 8], [1.0, 4.0, 8.0]),
    ],
    edges={"the time is constant": case([5, 50, 500], [0.25, 0.25, 0.25])},
    draw=draw,
    dimensions=[
        Dimension("count", [3, 4, 5, 7], [2, 40], "the number of sizes", of=lambda sizes: len(sizes)),
        Dimension("power", [0.5, 1, 2], [-1, 4], "the trend's exponent"),
        Dimension("fastest", [0.002, 1], [1e-6], "the shortest time", of=lambda seconds: seconds.min()),
        Flag("shuffled", "the sizes are not in order", of=lambda sizes: np.any(np.diff(sizes) < 0)),
        Flag("repeated", "a size is repeated", of=lambda sizes: len(set(sizes)) < len(sizes)),
    ],
    promise=lambda sizes, seconds: sizes.max() > 1.5 * sizes.min() and seconds.min() > 0,
    integers=["sizes"],
)
