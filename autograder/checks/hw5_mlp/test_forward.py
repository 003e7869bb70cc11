import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Mistake

from checks.domains import rows
from checks.hw5_mlp import maths as m

NO_ACTIVATION = Mistake("no-activation", "Each layer receives Z, not its activation.", MAIN_IDEA)
SLOPE = Mistake("slope-for-output", "The next layer receives the slope. It needs the output, which is first.")
PAIR = Mistake("output-and-slope", "The activation returns a pair, (h, slope). Pass on only h.")
NO_BIAS = Mistake("no-bias", "Biases are left out of the responses. Every layer adds its own.", 0.5)
NOT_INPUTS = Mistake("outputs-not-inputs", "Hs holds each layer's input: X first, and not the scores.")
NOT_RESPONSES = Mistake("outputs-not-responses", "Zs should hold the responses before the activation.")
NOT_CHAINED = Mistake("not-chained", "Every layer is given X. Each feeds the next.", MAIN_IDEA)
LAST_SKIPPED = Mistake(
    "last-layer-skipped", "The last layer is left out. Its response holds the scores.", 0.5
)
W_TRANSPOSED = Mistake("weights-transposed", "W is transposed. It already has a column for each unit.")


def draw(rng, n, scale, **shape):
    layers = m.draw_layers(rng, **shape)
    return layers, m.spread(rng, (n, len(layers[0][0])), scale), rng.choice([m.sine_unit, m.softplus_unit])


def relisted(change):
    """`change` also gets what the activation makes of the scores."""

    def form(layers, X, activation):
        Hs, Zs = m.forward(layers, X, activation)
        return change(Hs, Zs, activation(Zs[-1])[0])

    return form


def with_layers(change):
    return lambda layers, X, activation: m.forward(change(layers), X, activation)


def not_chained(layers, X, activation):
    Zs = [X @ W + b for W, b in layers]
    return [X, *(activation(Z)[0] for Z in Zs[:-1])], Zs


test_forward = Contract(
    "forward",
    "Hs holds each layer's input and Zs its response, and only hidden layers apply the given activation.",
    right=m.forward,
    returns=["Hs", "Zs"],
    wrong=[
        (m.ACTIVATED_SCORES, relisted(lambda Hs, Zs, out: (Hs, [*Zs[:-1], out]))),
        *((NOT_INPUTS, relisted(lambda Hs, Zs, out, k=k: ([*Hs[k:], out], Zs))) for k in (0, 1)),
        *((NOT_INPUTS, relisted(lambda Hs, Zs, out, k=k: ([*Hs[k:], Zs[-1]], Zs))) for k in (0, 1)),
        (NOT_INPUTS, relisted(lambda Hs, Zs, out: (Hs[1:], Zs))),
        (NOT_INPUTS, relisted(lambda Hs, Zs, out: ([Hs[0], *Zs[:-1]], Zs))),
        (NOT_RESPONSES, relisted(lambda Hs, Zs, out: (Hs, [*Hs[1:], Zs[-1]]))),
        (m.LAST_LAYER_FIRST, relisted(lambda Hs, Zs, out: (Hs[::-1], Zs[::-1]))),
        *((LAST_SKIPPED, relisted(lambda Hs, Zs, out, k=k: (Hs[:k], Zs[:-1]))) for k in (-1, None)),
        (NO_BIAS, with_layers(lambda layers: [(W, 0) for W, b in layers])),
        (NO_BIAS, with_layers(lambda layers: [*layers[:-1], (layers[-1][0], 0)])),
        (W_TRANSPOSED, with_layers(lambda layers: [(W.T, b) for W, b in layers])),
        (NOT_CHAINED, not_chained),
        (NO_ACTIVATION, lambda layers, X, f: m.forward(layers, X, lambda z: (z, z))),
        (SLOPE, lambda layers, X, f: m.forward(layers, X, lambda z: f(z)[::-1])),
        (PAIR, lambda layers, X, f: m.forward(layers, X, lambda z: (np.array(f(z)), z))),
        *((m.IGNORES_ACTIVATION, lambda layers, X, _, f=f: m.forward(layers, X, f)) for f in m.UNITS),
    ],
    examples=[
        (m.TINY, m.TINY_X, m.square_unit),
        (m.CHAIN, np.array([[2.0]]), m.square_unit),
        (m.CHAIN[:1], np.array([[2.0], [-1]]), m.square_unit),
    ],
    draw=draw,
    dimensions=[rows(corners=[1, 100]), *m.networks(12, 20), m.INPUT_SCALE],
    promise=lambda layers: m.is_network(layers),
    integers=["X"],
    given="activations other than yours",
    cases=100,
)
