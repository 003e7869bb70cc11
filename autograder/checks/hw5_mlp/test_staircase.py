import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake, Symptom, close, expect

from checks.domains import case
from checks.hw5_mlp.maths import THRESHOLD_AS_BIAS, read_layers, spread

NOT_JUMPS = Mistake(
    "heights-not-jumps", "Earlier units are still on, so each should add only its own jump.", MAIN_IDEA
)
NO_FIRST = Mistake("no-first-height", "The jumps are right, but not the height that they start from.")
NEGATED = Mistake("jumps-negated", "Each jump goes the wrong way. It is the new height less the old one.")
ALL_UP = Mistake("jumps-all-up", "No jump goes down. A step down needs a negative weight.")
CUT_OFF = Mistake("jumps-truncated", "The jumps lose their fractions. Are they kept in an array of integers?")
MISPLACED = Mistake("misplaced-steps", "The hidden units do not switch at the thresholds.", 0.5)
HEIGHTS = Mistake("wrong-heights", "The units switch at the thresholds, but add the wrong amounts.", 0.5)


def climb(network, thresholds):
    """Points beside each threshold and far away, and the score at each."""
    (W0, b0), (W1, b1) = read_layers(network, [1, len(thresholds), 1], "The network")
    x = np.r_[np.sort(np.r_[thresholds - 1e-5, thresholds + 1e-5]), -1e7, 1e7]
    return x, ((x[:, None] @ W0 + b0 > 0) @ W1 + b1).ravel()


def has_the_heights(network, thresholds, heights):
    for x, score in zip(*climb(network, thresholds)):
        height = heights[np.sum(thresholds < x)]
        is_close = abs(score - height) <= 1e-6 * np.abs(heights).max()
        expect(is_close, f"At x = {x:.9g} the score is {score:.8g}, but should be {height:.8g}.")


def scores_like(jumps=np.diff, sign=1):
    """Up to the first height, which may be wrong too."""

    def shown_by(outcome, thresholds, heights):
        x, scores = climb(outcome.value, thresholds)
        offsets = scores - (x[:, None] > sign * thresholds) @ jumps(heights)
        return np.ptp(offsets) <= 1e-6 * np.abs(heights).max()

    return Symptom(shown_by)


def switches(in_place):
    def shown_by(outcome, thresholds, heights):
        (W0, b0), _ = read_layers(outcome.value, [1, len(thresholds), 1], "")
        return W0.all() and close(np.sort(-b0 / W0[0]), thresholds, 0, 1e-5) == in_place

    return Symptom(shown_by)


def draw(rng, k, gap, offset, scale, flat):
    thresholds = gap * np.cumsum([1, 1, *rng.uniform(1, 3, k)])[:k]
    heights = spread(rng, k + 1, scale)
    if flat:
        place = rng.integers(k)
        heights[place] = heights[place + 1]
    return thresholds - rng.uniform(0, thresholds[-1]) + rng.choice([-offset, offset]), heights


def narrowest(thresholds):
    return min(np.diff(thresholds), default=None)


test_staircase = Contract(
    "staircase",
    "The score has the right height on each side of every threshold, and far away.",
    self_check=has_the_heights,
    accuracy="each step within 1e-5 of its threshold, and each height within 1e-6 of the largest's size",
    wrong=[
        (NO_FIRST, scores_like()),
        (THRESHOLD_AS_BIAS, scores_like(sign=-1)),
        *((NOT_JUMPS, scores_like(f)) for f in (lambda h: h[1:], lambda h: h[:-1], lambda h: h[1:] - h[0])),
        (NEGATED, scores_like(lambda h: -np.diff(h))),
        *((ALL_UP, scores_like(lambda h, f=f: f(np.diff(h)))) for f in (abs, lambda jumps: jumps.clip(0))),
        (CUT_OFF, scores_like(lambda h: np.trunc(np.diff(h)))),
        (MISPLACED, switches(in_place=False)),
        (HEIGHTS, switches(in_place=True)),
    ],
    examples=[
        case([1.0, 3], [5.0, 7, 4]),
        case([-2], [0.5, -1.5]),
        case([-0.5, 0, 1.5, 4], [1, 3, 3, -1, 2]),
    ],
    draw=draw,
    dimensions=[
        Dimension("k", [2, 3, 4, 6], [1, 100], of=lambda thresholds: len(thresholds)),
        Dimension("gap", [0.5, 2], [0.001, 100], "the narrowest step", of=narrowest),
        Dimension("offset", [0, 3], [10_000], "the thresholds' offset"),
        Dimension(
            "scale", [2, 9], [1e-6, 1e6], "the largest |height|", of=lambda heights: abs(heights).max()
        ),
        Flag("flat", "neighbouring heights are equal", of=lambda heights: not np.diff(heights).all()),
    ],
    promise=lambda thresholds, heights: len(heights) == len(thresholds) + 1,
    integers=["thresholds", "heights"],
    cases=100,
)
