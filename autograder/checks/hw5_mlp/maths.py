"""The mathematics, data and mistakes that several questions share."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from marginkit.checking import Array, Dimension, Flag, Mistake, Symptom, expect
from marginkit.student import Outcome
from numpy.random import Generator

Pair = tuple[Array, Array]
Layers = list[Pair]
Activation = Callable[[Array], Pair]

NEGATED = Mistake("negated", "The sign is reversed. Check each minus, and the order of each subtraction.")
OVERFLOW = Mistake("overflow", "An exponential overflows or rounds to 0. Rearrange it so that it cannot.")
IGNORES_ACTIVATION = Mistake("ignores-activation", "One activation is built in. Use the given one.", 0.5)
ACTIVATED_SCORES = Mistake("activated-scores", "The last layer has no activation: its scores are linear.")
NO_BIAS_GRADIENT = Mistake("no-bias-gradient", "Every db is 0. The biases have gradients too.", 0.5)
LAST_LAYER_FIRST = Mistake("last-layer-first", "The list is backwards. Match the order of layers.")
AVERAGED_TWICE = Mistake("averaged-twice", "A gradient is averaged over the rows again. It already is.")
THRESHOLD_AS_BIAS = Mistake(
    "threshold-as-bias", "The biases have the wrong sign. A unit fires when w.x plus b is above 0."
)


def logistic_unit(z: Array) -> Pair:
    h = (1 + np.tanh(z / 2)) / 2
    return h, h * (1 - h)


def tanh_unit(z: Array) -> Pair:
    return np.tanh(z), 1 - np.tanh(z) ** 2


def gaussian_unit(z: Array) -> Pair:
    h = np.exp(-z * z / 2)
    return h, -z * h


def relu_unit(z: Array) -> Pair:
    return np.maximum(z, 0.0), np.heaviside(z, 0.0)


UNITS: list[Activation] = [logistic_unit, tanh_unit, gaussian_unit, relu_unit]


def log_softmax(S: Array) -> Array:
    return S - np.logaddexp.reduce(S, axis=1, keepdims=True)


def softmax(S: Array) -> Array:
    return np.exp(log_softmax(S))


def squared_loss(S: Array, Y: Array) -> tuple[float, Array]:
    return np.sum((S - Y) ** 2) / len(S), 2 * (S - Y) / len(S)


def cross_entropy(S: Array, Y: Array) -> tuple[float, Array]:
    return -np.sum(Y * log_softmax(S)) / len(S), (softmax(S) - Y) / len(S)


def forward(layers: Layers, X: Array, activation: Activation) -> tuple[list[Array], list[Array]]:
    Hs, Zs = [X], []
    for W, b in layers:
        Zs.append(Hs[-1] @ W + b)
        Hs.append(activation(Zs[-1])[0])
    return Hs[:-1], Zs


# These five are sent to students, so none is a task's answer.
def square_unit(z: Array) -> Pair:
    return np.square(z), np.multiply(2, z)


def sine_unit(z: Array) -> Pair:
    return np.sin(z), np.cos(z)


def softplus_unit(z: Array) -> Pair:
    h = np.logaddexp(0, z)
    return h, -np.expm1(-h)


def flatten(layers: Layers) -> Array:
    return np.concatenate([np.ravel(part) for layer in layers for part in layer])


def read_layers(value: Any, sizes: Sequence[int], what: str) -> Layers:
    """A copy of value, as the (W, b) arrays of a network with these layer sizes."""
    try:
        pairs = [(np.array(W, dtype=float), np.array(b, dtype=float)) for W, b in value]
    except (TypeError, ValueError):
        pairs = []
    expect(len(pairs) == len(sizes) - 1, f"{what} should be a list of {len(sizes) - 1} (W, b) pairs.")
    for k, (W, b) in enumerate(pairs):
        for name, part, shape in [("W", W, (sizes[k], sizes[k + 1])), ("b", b, (sizes[k + 1],))]:
            if part.squeeze().shape != tuple(length for length in shape if length != 1):
                expect(False, f"{what} should have a {name}{k} of shape {shape}, not {part.shape}.")
        pairs[k] = W.reshape(sizes[k], -1), b.ravel()
    return pairs


def network(*layers: tuple[Any, Any]) -> Layers:
    return [(np.array(W, dtype=float), np.array(b, dtype=float)) for W, b in layers]


# The first is the network that the notebook draws.
TINY = network(([[1, 0, -1], [1, -1, 1]], [-1, 1, 2]), ([[1, 0], [2, 1], [-1, -1]], [1, 2]))
TINY_X = np.array([[1.0, 2], [0, -1]])
CHAIN = network(([[2]], [-1]), ([[0.5]], [-2.5]), ([[3]], [1]))


def sizes_of(layers: Layers) -> list[int]:
    return [len(layers[0][0]), *(len(b) for _, b in layers)]


def is_network(layers: Layers) -> bool:
    return [W.shape for W, _ in layers] == list(pairwise(sizes_of(layers)))


def spread(rng: Generator, shape: Any, scale: float) -> Array:
    """Numbers of either sign, the largest of which has this size."""
    values = rng.uniform(-1, 1, shape)
    return values / np.abs(values).max() * scale


def draw_layers(rng: Generator, depth: int, width: int, unequal: bool, alike: bool, zeros: bool) -> Layers:
    sizes = rng.integers(1, width + 1, depth + 1) if unequal and not alike else np.full(depth + 1, width)
    sizes[rng.integers(depth + 1)] = width

    def entries(*shape: int) -> Array:
        return np.where(zeros & (rng.random(shape) < 0.4), 0, rng.normal(size=shape))

    layers = [(entries(d, units) / np.sqrt(d), entries(units)) for d, units in pairwise(sizes)]
    return layers[:1] * depth if alike else layers


def networks(deepest: int, widest: int) -> list[Dimension]:
    """Most have two hidden layers or more. Square weights let a mix-up give numbers, and not an error."""
    return [
        Dimension("depth", [2, 3, 3, 4], [1, deepest], "len(layers)", of=lambda layers: len(layers)),
        Dimension("width", [2, 3, 4], [1, widest], "the largest width", lambda layers: max(sizes_of(layers))),
        Flag("unequal", "a W is not square", True, of=lambda layers: len(set(sizes_of(layers))) > 1),
        Flag("alike", "two layers have the same shape", of=_repeats_a_shape),
        Flag("zeros", "a weight or bias is 0", of=lambda layers: not flatten(layers).all()),
    ]


def _repeats_a_shape(layers: Layers) -> bool:
    return len({W.shape for W, _ in layers}) < len(layers)


INPUT_SCALE = Dimension("scale", [1, 3], [0.001, 1000], "the largest |X|", of=lambda X: np.abs(X).max())
SCORE_SHAPES = [
    Dimension("n", [2, 3, 4, 5], [1, 100], of=lambda S: len(S)),
    Dimension("c", [2, 3, 4], [1, 30], of=lambda S: S.shape[1]),
]
SCORES = [
    *SCORE_SHAPES,
    Dimension("size", [0, 1000, 3000], [8, 20, 200, 9000], "the largest |S|", of=lambda S: np.abs(S).max()),
    Flag("apart", "rows lie far apart", True, of=lambda S: np.ptp(S.max(axis=1)) > 15),
    Flag("wide", "a row's scores lie far apart", True, of=lambda S: np.ptp(S, axis=1).max() > 15),
    Flag("ties", "a row's top scores tie", of=lambda S: (S.max(axis=1)[:, None] == S).sum() > len(S)),
]


def draw_scores(rng: Generator, n: int, c: int, size: float, apart: bool, wide: bool, ties: bool) -> Array:
    """In clusters, so that even among huge scores several classes share the probability."""
    levels = rng.choice([-1, -0.5, 0, 1], (n if apart else 1, c if wide else 1))
    S = max(size - 3, 0) * levels + rng.uniform(-3, 3, (n, c))
    if ties:
        S[:, 0] = S[:, -1] = S.max(axis=1)
    return S


def _overflows(outcome: Outcome, values: Array, *others: Array) -> bool:
    if outcome.error:
        is_broken = outcome.error.is_a("OverflowError") or "math domain" in outcome.error.text
    else:
        is_broken = not all(np.isfinite(part).all() for part in outcome.value)
    return is_broken and np.abs(values).max() > 40


OVERFLOWS = (OVERFLOW, Symptom(_overflows))
