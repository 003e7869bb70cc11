"""Each shortcut's gradient is worked out here, so any input on which it is clearly wrong is accepted."""

from itertools import pairwise

import numpy as np
from marginkit.checking import MAIN_IDEA, NOTHING, Contract, Dimension, Mistake, Symptom, expect

from checks.hw5_mlp import maths as m
from checks.hw5_mlp.maths import flatten, read_layers

NOT_TAKEN = Mistake(
    "shortcut-not-taken", "Chance will not do it. Write the shortcut's condition as an equation.", NOTHING
)
BIAS_SIGN = Mistake("bias-sign", "Your input makes w.x equal to the bias. The response is w.x plus the bias.")
BIAS_LEFT_OUT = Mistake("bias-left-out", "Your input makes w.x 0, but the unit has a bias too.", MAIN_IDEA)
ON_TARGET = Mistake(
    "no-error", "The score is at or near its target, so there is hardly any gradient to get wrong.", 0.5
)
ALL_FITTED = Mistake(
    "every-row-fitted", "Every score equals its target, so stopping is right. db is a sum.", MAIN_IDEA
)
TARGETS_CANCEL = Mistake(
    "targets-cancel", "Your targets add up to 0, but db depends on the scores too.", MAIN_IDEA
)
SAME_ROWS = Mistake("same-rows", "The rows of X are equal, so they cancel in the hidden layer too.", 0.5)
FAINT = Mistake("faint-gradient", "The shortcut is taken, but the gradient that it drops is too small.")
SATURATED = Mistake(
    "saturated-units", "Your weights will do, but the responses lie where tanh is nearly flat.", 0.5
)
SMALL_WEIGHTS = Mistake("small-weights", "The idea is right, but the weights have room to grow.", 0.5)
NO_GROWTH = Mistake(
    "no-growth", "Follow G back through one layer. What would make each of its factors largest?", NOTHING
)


def read_rows(X, Y, d, limit):
    X, Y = np.array(X, dtype=float), np.array(Y, dtype=float)
    fits = X.squeeze().shape == tuple(k for k in (Y.size, d) if k != 1) and Y.squeeze().ndim < 2
    expect(fits, f"X and Y should have shapes (n, {d}) and (n, 1), not {X.shape} and {Y.shape}.")
    expect(1 <= Y.size <= 10, f"There should be 1 to 10 rows, not {Y.size}.")
    largest = np.abs(np.append(X, Y)).max()
    expect(largest <= limit, f"X or Y has an entry of size {largest:g}, and the limit is {limit}.")
    return X.reshape(-1, d), Y.reshape(-1, 1)


def flat_gradient(layers, X, Y, off=0):
    """By complex steps, which is no task's answer. Units with outputs smaller than `off` pass nothing on."""
    values = flatten(layers)
    nudged = values + 1e-30j * np.eye(len(values))
    blocks = np.split(nudged, np.cumsum([W.size + b.size for W, b in layers]), axis=1)
    for block, (_, b) in zip(blocks, layers):
        block = block.reshape(len(values), -1, len(b))
        S = X @ block[:, :-1] + block[:, -1:]
        X = np.tanh(S)
        X = np.where(abs(X.real) < off, X.real, X)
    return 1e30 * np.mean((S - Y) ** 2, axis=(1, 2)).imag


def expect_clear(errors):
    error = np.abs(errors).max()
    expect(error > 0.01 - 1e-9, f"The shortcut is taken, but no entry is off by more than {error:.2g}.")


def exposes_skipping(result, layers):
    (W, b), (X, Y) = layers[0], result
    X, Y = read_rows(X, Y, len(W), 1000)
    nearest = np.abs(np.tanh(X @ W + b)).min()
    expect(nearest < 1e-9, f"The shortcut is not taken: the smallest hidden output has size {nearest:.2g}.")
    expect_clear(flat_gradient(layers, X, Y) - flat_gradient(layers, X, Y, off=1e-9))


def exposes_stopping(result, layers):
    (W, b), (X, Y) = layers[0], result
    true = flat_gradient(layers, *read_rows(X, Y, len(W), 1000))
    expect(abs(true[-1]) < 1e-9, f"The shortcut is not taken: the last layer's db is {true[-1]:.2g}.")
    expect_clear(true[: W.size + b.size])


def exposes_clipping(result, sizes):
    layers, X, Y = result
    layers = read_layers(layers, sizes, "The network")
    largest = np.abs(flatten(layers)).max()
    expect(largest <= 1, f"A weight or bias has size {largest:g}, and the limit is 1.")
    steepest = np.abs(flat_gradient(layers, *read_rows(X, Y, sizes[0], 1))).max()
    expect(steepest > 100, f"The shortcut is not taken: the gradient's entries reach only {steepest:.3g}.")
    expect_clear(steepest - 100)


def in_rows(test, saying):
    """`test` gets the first layer's W and b, the rows, their targets and their scores."""

    def shown_by(outcome, layers):
        X, Y = read_rows(*outcome.value, len(layers[0][0]), 1000)
        return test(*layers[0], X, Y, m.forward(layers, X, m.tanh_unit)[1][-1])

    return Symptom(shown_by, saying)


def mended_by(change):
    def shown_by(outcome, sizes):
        layers, X, Y = outcome.value
        exposes_clipping(change(read_layers(layers, sizes, ""), *read_rows(X, Y, sizes[0], 1)), sizes)
        return True

    return Symptom(shown_by, "not taken")


def at_rest(layers, X, Y):
    return [(W, 0 * b) for W, b in layers], 0 * X, np.ones_like(Y)


def at_full_size(layers, X, Y):
    return [(np.sign(W), b) for W, b in layers], X, Y


def draw_network(rng, d, width):
    def entries(*shape):
        return rng.choice([-1, 1], shape) * rng.uniform(0.3, 1, shape)

    return ([(entries(a, b), entries(b)) for a, b in pairwise([d, width, 1])],)


def draw_sizes(rng, length, d, first):
    """Only just wide enough, so that nothing but a well-built network will do."""
    widths = np.ones(length - 3, dtype=int)
    while widths.prod() < 60:
        widths[rng.choice(np.flatnonzero(widths < 8))] += 1
    return ([d, first, *widths.tolist(), 1],)


SHALLOW = {
    # The second and third defeat a fixed target of 0 or 1, and the third also saturates easily.
    "examples": [
        (m.network(([[1, -0.5], [0.5, 1]], [0.5, -1]), ([[1], [0.5]], [-0.5])),),
        (m.network(([[1, 1]], [0.5, -0.5]), ([[-1], [1]], [0.76])),),
        (m.network(([[1], [1], [1], [1]], [0.5]), ([[0.3]], [1])),),
    ],
    "edges": {
        "a unit's weights cancel": (m.network(([[0.5], [-0.5]], [1]), ([[1]], [0.5])),),
        "every weight is as small as it may be": (m.network(([[0.3]], [1]), ([[0.3]], [0.3])),),
    },
    "draw": draw_network,
    "dimensions": [
        Dimension("d", [2, 3], [1, 4], of=lambda layers: len(layers[0][0])),
        Dimension("width", [2, 3, 4], [1, 8], "the hidden layer's width", lambda layers: len(layers[1][0])),
    ],
    "layouts": False,
    "cases": 20,
}

test_skipping = Contract(
    "expose_skipping",
    "On these rows, skipping the units whose output is 0 gives a gradient that is clearly wrong.",
    self_check=exposes_skipping,
    wrong=[
        (BIAS_SIGN, in_rows(lambda W, b, X, Y, S: abs(X @ W - b).min() < 1e-9, "not taken")),
        (BIAS_LEFT_OUT, in_rows(lambda W, b, X, Y, S: abs(X @ W).min() < 1e-9, "not taken")),
        (NOT_TAKEN, Symptom(saying="not taken")),
        (ON_TARGET, in_rows(lambda W, b, X, Y, S: abs(S - Y).max() < 0.02, "is taken")),
        (FAINT, Symptom(saying="is taken")),
    ],
    **SHALLOW,
)

test_stopping = Contract(
    "expose_stopping",
    "On these rows, stopping when the last db is 0 gives a gradient that is clearly wrong.",
    self_check=exposes_stopping,
    wrong=[
        (TARGETS_CANCEL, in_rows(lambda W, b, X, Y, S: Y.any() and abs(Y.sum()) < 1e-9, "not taken")),
        (NOT_TAKEN, Symptom(saying="not taken")),
        (ALL_FITTED, in_rows(lambda W, b, X, Y, S: abs(S - Y).max() < 1e-9, "is taken")),
        (SAME_ROWS, in_rows(lambda W, b, X, Y, S: not np.ptp(X, axis=0).any(), "is taken")),
        (FAINT, Symptom(saying="is taken")),
    ],
    **SHALLOW,
)

test_clipping = Contract(
    "expose_clipping",
    "No number in the network or its data is above 1 in size, yet its gradient is clearly clipped.",
    self_check=exposes_clipping,
    wrong=[
        (ON_TARGET, mended_by(lambda layers, X, Y: (layers, X, np.ones_like(Y)))),
        (SATURATED, mended_by(at_rest)),
        (SMALL_WEIGHTS, mended_by(at_full_size)),
        (NO_GROWTH, Symptom(saying="not taken")),
    ],
    examples=[([2, 3, 8, 8, 1],), ([1, 1, 3, 4, 5, 1],), ([3, 2, 2, 2, 2, 2, 2, 2, 1],)],
    edges={"the network is as deep and wide as it may be": ([4, *[8] * 7, 1],)},
    draw=draw_sizes,
    dimensions=[
        Dimension("length", [6, 7], [5, 9], "len(sizes)", of=lambda sizes: len(sizes)),
        Dimension("d", [2, 3], [1, 4], "sizes[0]", of=lambda sizes: sizes[0]),
        Dimension("first", [2, 3, 4], [1, 8], "sizes[1]", of=lambda sizes: sizes[1]),
    ],
    cases=16,
)
