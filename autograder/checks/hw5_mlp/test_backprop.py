from functools import partial
from types import SimpleNamespace

import numpy as np
from marginkit.checking import MAIN_IDEA, NOTHING, Contract, Mistake, Symptom, expect

from checks.domains import rows
from checks.hw5_mlp import maths as m

NO_SLOPE = Mistake("no-slope", "G goes back through a layer without the activation's slope.", MAIN_IDEA)
AT_OUTPUT = Mistake("slope-at-output", "The slope is taken at the output H. It belongs at Z.", 0.5)
OUTPUT = Mistake("output-for-slope", "G is multiplied by the activation's output. It needs the slope.", 0.5)
NO_WEIGHTS = Mistake("not-through-weights", "G goes back without passing through the weights.", MAIN_IDEA)
FORWARDS = Mistake("not-transposed", "G goes through W in the forward direction. It must go backwards.", 0.5)
BIAS_AS_ERROR = Mistake("bias-as-error", "db is passed back, which mixes the rows. Pass back G.", MAIN_IDEA)
OTHER_LAYER = Mistake("other-layer", "A step back uses another layer's W, Z or G. Check each k.", MAIN_IDEA)
RESPONSES = Mistake("responses-for-inputs", "dW is built from Z. A layer's input is its activation, H.", 0.5)
NOT_SUMMED = Mistake("rows-not-summed", "db must add up all the rows of G, since they share one bias.")
OVER_UNITS = Mistake("summed-over-units", "db is summed along the wrong axis. Total each column of G.")
IGNORES_LOSS = Mistake("ignores-loss", "One loss is built in. Start from the G that loss returns.", 0.5)
NUDGES = Mistake("finite-differences", "The chain rule needs the loss at one set of scores only.", NOTHING)


def weighted_loss(S, Y):
    return np.sum(np.multiply(Y, np.square(S))) / (2 * len(S)), np.multiply(Y, S) / len(S)


def quartic_loss(S, Y):
    errors = np.subtract(S, Y)
    return np.sum(np.power(errors, 4)) / (4 * len(S)), np.power(errors, 3) / len(S)


def log_cosh_loss(S, Y):
    errors = np.subtract(S, Y)
    return np.sum(np.logaddexp(errors, -errors) - np.log(2)) / len(S), np.tanh(errors) / len(S)


def without_nudging(backprop, layers, X, Y, activation, loss):
    scores, most = set(), 2 * len(set(map(tuple, X.tolist())))

    def watched(S, Y):
        scores.update(map(tuple, np.atleast_2d(S).tolist()))
        expect(len(scores) <= most, "It called loss on many different scores, as finite differences do.")
        return loss(S, Y)

    return backprop(layers, X, Y, activation, watched)


def as_arrays(gradients):
    """An np.matrix keeps both its axes, even where one has length one."""
    return [(np.asarray(dW), np.asarray(db)) for dW, db in gradients]


def step_back(at):
    return at.G @ at.W.T * at.slope


def backprop(layers, X, Y, activation, loss, back=step_back, pair=lambda at: (at.H.T @ at.G, sum(at.G))):
    """`back` and `pair` get all that is known at a layer. Z and the slope are those behind its input H."""
    Hs, Zs = m.forward(layers, X, activation)
    at = SimpleNamespace(activation=activation, layers=layers, Zs=Zs, last_G=loss(Zs[-1], Y)[1])
    at.G, gradients = at.last_G, []
    for k in reversed(range(len(layers))):
        at.k, at.W, at.H, at.Z = k, layers[k][0], Hs[k], Zs[k - 1] if k else X
        at.slope = activation(at.Z)[1]
        gradients.insert(0, pair(at))
        at.G = back(at) if k else None
    return gradients


def with_activated_scores(layers, X, Y, activation, loss):
    return backprop(layers, X, Y, activation, lambda S, Y: (0, loss(S, Y)[1] * activation(S)[1]))


def draw(rng, n, scale, **shape):
    layers = m.draw_layers(rng, **shape)
    d, *_, c = m.sizes_of(layers)
    functions = rng.choice([m.sine_unit, m.softplus_unit]), rng.choice([quartic_loss, log_cosh_loss])
    return layers, m.spread(rng, (n, d), scale), rng.normal(size=(n, c)), *functions


FAINT, ONE = m.network(([[-0.018]], [0]), ([[1]], [0])), np.eye(1)
WRONG_STEPS = [
    (NO_SLOPE, lambda at: at.G @ at.W.T),
    (NO_SLOPE, lambda at: at.G @ at.W.T * (at.slope if at.k == 1 else 1)),
    (NO_SLOPE, lambda at: at.G @ at.W.T * (at.slope if at.k == len(at.Zs) - 1 else 1)),
    (AT_OUTPUT, lambda at: at.G @ at.W.T * at.activation(at.H)[1]),
    (OUTPUT, lambda at: at.G @ at.W.T * at.H),
    (NO_WEIGHTS, lambda at: at.G * at.slope),
    (FORWARDS, lambda at: at.G @ at.W * at.slope),
    (BIAS_AS_ERROR, lambda at: sum(at.G) @ at.W.T * at.slope),
    (OTHER_LAYER, lambda at: at.last_G @ at.W.T * at.slope),
    (OTHER_LAYER, lambda at: at.G * at.activation(at.Zs[at.k])[1] @ at.W.T),
    (OTHER_LAYER, lambda at: at.G @ at.W.T * at.activation(at.Zs[at.k])[1]),
    (OTHER_LAYER, lambda at: at.G @ at.layers[at.k - 1][0].T * at.slope),
    *((OTHER_LAYER, lambda at, k=k: at.G @ at.W.T * at.activation(at.Zs[k])[1]) for k in (0, -2)),
    *((OTHER_LAYER, lambda at, k=k: at.G @ at.layers[k][0].T * at.slope) for k in (1, -1)),
    *((m.IGNORES_ACTIVATION, lambda at, f=f: at.G @ at.W.T * f(at.Z)[1]) for f in m.UNITS),
    (m.IGNORES_ACTIVATION, lambda at: at.G @ at.W.T * (1 - at.H**2)),
    (m.IGNORES_ACTIVATION, lambda at: at.G @ at.W.T * at.H * (1 - at.H)),
]
WRONG_PAIRS = [
    (RESPONSES, lambda at: (at.Z.T @ at.G, sum(at.G))),
    *((NOT_SUMMED, lambda at, k=k: (at.H.T @ at.G, at.G[k])) for k in (..., 0, -1)),
    *((OVER_UNITS, lambda at, k=k: (at.H.T @ at.G, at.G.sum(axis=k))) for k in (1, None)),
    (m.AVERAGED_TWICE, lambda at: (at.H.T @ at.G, at.G.mean(axis=0))),
    (m.AVERAGED_TWICE, lambda at: (at.H.T @ at.G / len(at.G), at.G.mean(axis=0))),
    (m.AVERAGED_TWICE, lambda at: (at.H.T @ at.G / len(at.G), sum(at.G))),
    (m.NEGATED, lambda at: (-at.H.T @ at.G, -sum(at.G))),
    (m.NO_BIAS_GRADIENT, lambda at: (at.H.T @ at.G, 0 * sum(at.G))),
]

SQUARE = m.network(([[1, -0.5]], [0.5, 0]), ([[1, 2], [0, -1]], [0, 1]))

test_backprop = Contract(
    "backprop",
    "Every layer's dW and db are the derivatives of the given loss, at any depth and for any activation.",
    through=without_nudging,
    right=backprop,
    returns=["dW", "db"],
    tidy=as_arrays,
    wrong=[
        *((mistake, partial(backprop, back=back)) for mistake, back in WRONG_STEPS),
        *((mistake, partial(backprop, pair=pair)) for mistake, pair in WRONG_PAIRS),
        *(
            (IGNORES_LOSS, lambda *args, f=f: backprop(*args[:4], f))
            for f in (m.squared_loss, m.cross_entropy)
        ),
        (m.ACTIVATED_SCORES, with_activated_scores),
        (m.LAST_LAYER_FIRST, lambda *args: backprop(*args)[::-1]),
        (NUDGES, Symptom(saying="many different scores")),
    ],
    examples=[
        (m.CHAIN[:1], np.array([[2.0], [1]]), np.array([[1.0], [4]]), m.square_unit, weighted_loss),
        (m.TINY, m.TINY_X, np.array([[1.0, 0], [1, 2]]), m.square_unit, weighted_loss),
        (m.CHAIN, np.array([[2.0]]), np.array([[1.0]]), m.square_unit, weighted_loss),
        (SQUARE, np.array([[1]]), np.array([[1.0, 0]]), m.square_unit, weighted_loss),
    ],
    edges={
        "the gradients are huge": (m.TINY, 500 * m.TINY_X, np.eye(2), m.softplus_unit, quartic_loss),
        "a tiny G meets a large input": (FAINT, 1000 * ONE, ONE, m.softplus_unit, log_cosh_loss),
        "the loss is almost 0": (FAINT, 0.001 * ONE, 5e-5 * ONE, m.sine_unit, log_cosh_loss),
        "a hidden unit's output is 0": (FAINT, np.eye(2, 1), np.ones((2, 1)), m.sine_unit, log_cosh_loss),
    },
    draw=draw,
    dimensions=[rows(corners=[1, 100]), *m.networks(8, 12), m.INPUT_SCALE],
    promise=lambda layers, Y: m.is_network(layers) and Y.shape[1] == len(layers[-1][1]),
    integers=["X", "Y"],
    given="activations and losses other than yours",
    cases=80,
)
