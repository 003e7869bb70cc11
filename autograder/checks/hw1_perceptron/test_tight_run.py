import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Mistake, Symptom, expect

from checks.hw1_perceptron.maths import lift

SHAPES = Mistake("wrong-shapes", "X has a row for each update, and u one more entry than X has columns.", 0.4)
BIAS_BUILDS = Mistake(
    "bias-builds-up",
    "Your rows would do without the leading 1. But each update also adds its label to the bias, which can "
    "put a later point right before its turn.",
)
NOT_A_RUN = Mistake("not-a-run", "Each row must score 0 or worse, after the updates above it.", MAIN_IDEA)
UNFINISHED = Mistake("run-not-finished", "Later updates undo earlier ones, so PLA would go on.", MAIN_IDEA)
NOT_SEPARATOR = Mistake("not-a-separator", "The run is sound. Now u must put every point on its own side.")
POOR_SEPARATOR = Mistake("poor-separator", "Your data will do, but another u leaves it a wider margin.")
SHORT_ROWS = Mistake("rows-too-short", "The idea is right, but the leading 1 is too large a part of R.")
LOOSE = Mistake(
    "loose-bound", "The run is sound, but not tight. Which step of the proof has room?", MAIN_IDEA
)


def expect_tight_run(result, k):
    X, y, u = (np.array(part, dtype=float) for part in result)
    y, u = y.ravel(), u.ravel()
    fits = X.ndim == 2 and len(X) == len(y) == k and len(u) == X.shape[1] + 1 <= 201
    expect(fits, f"X, y and u have shapes {X.shape}, {y.shape} and {u.shape}, which do not fit.")
    expect(set(y) <= {-1, 1}, f"Labels should be -1 or +1, but y is {y.tolist()}.")
    steps = np.column_stack([y, y[:, None] * X])
    overlaps = steps @ steps.T
    rounding = 1e-9 * np.tril(abs(steps) @ abs(steps).T, -1).sum(axis=1)
    for row, (score, doubt) in enumerate(zip(np.tril(overlaps, -1).sum(axis=1), rounding)):
        expect(
            score <= doubt, f"Row {row} is no mistake when its turn comes: y times its score is {score:g}."
        )
    for row, score in enumerate(overlaps.sum(axis=1)):
        expect(score > 0, f"Row {row} is still a mistake after all {k} updates.")
    expect(min(steps @ u) > 0, f"u does not separate the data: it gets row {np.argmin(steps @ u)} wrong.")
    share = k * min(steps @ u) ** 2 / (overlaps.max() * (u @ u))
    expect(share > 0.9 - 1e-9, f"The bound is {k / share:.4g}, so k is only {share:.1%} of it.")


def mended_by(change, saying):
    def shown_by(outcome, k):
        X, y, u = (np.array(part, dtype=float) for part in outcome.value)
        expect_tight_run(change(X, y.ravel(), u.ravel()), k)
        return True

    return Symptom(shown_by, saying)


def with_final_weights(X, y, u):
    return X, y, y @ lift(X)


def with_alternate_labels(X, y, u):
    other = np.resize([1.0, -1.0], len(y))
    return with_final_weights(100 * X * (y * other)[:, None], other, u)


test_tight_run = Contract(
    "tight_run",
    "The rows are a whole run of PLA, and its length is within 10% of Novikoff's bound.",
    self_check=expect_tight_run,
    wrong=[
        (SHAPES, Symptom(saying="do not fit")),
        (BIAS_BUILDS, mended_by(with_alternate_labels, "no mistake when")),
        (NOT_A_RUN, Symptom(saying="no mistake when")),
        (NOT_SEPARATOR, mended_by(with_final_weights, "does not separate")),
        (POOR_SEPARATOR, mended_by(with_final_weights, "The bound is")),
        (SHORT_ROWS, mended_by(lambda X, y, u: with_final_weights(100 * X, y, u), "The bound is|still a")),
        (UNFINISHED, Symptom(saying="still a mistake")),
        (LOOSE, Symptom(saying="The bound is|does not separate")),
    ],
    examples=[2, 3, 8],
    edges={f"k is {k}": k for k in (16, 59)},
    draw=lambda rng, k: k,
    dimensions=[Dimension("k", [4, 5, 6, 7, 10, 13, 20, 25, 33, 40], [2, 60], of=lambda k: k)],
    cases=34,
)
