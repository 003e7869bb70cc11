import numpy as np
from marginkit.checking import MAIN_IDEA, NOTHING, Contract, Mistake, Symptom, expect

from checks.hw5_mlp.maths import THRESHOLD_AS_BIAS, read_layers

UNITS_IN_ROWS = Mistake("units-in-rows", "W0 would work transposed. Each unit's weights belong in a column.")
FIRES_AT_ZERO = Mistake("fires-at-zero", "This would work if a response of exactly 0 fired, but it does not.")
OPPOSITE = Mistake("opposite-labels", "Every label is the opposite of XOR's. Look at the output unit.")
IDLE = Mistake("idle-units", "The hidden outputs are the same at all four corners.", NOTHING)
HIDDEN = Mistake(
    "hidden-units", "No output unit can get XOR from these hidden outputs. Draw their lines.", MAIN_IDEA
)
COMPUTES_OR = Mistake("computes-or", "This computes OR. Something must pull the score down at (1, 1).", 0.5)
OUTPUT = Mistake("output-unit", "The hidden units will do. Work out the score at each corner again.", 0.5)

CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1)]
XOR = [False, True, True, False]


def computes_xor(network):
    (W0, b0), (W1, b1) = read_layers(network, [2, 2, 1], "The network")
    for x, is_positive in zip(CORNERS, XOR):
        hidden = (x @ W0 + b0 > 0).astype(int)
        score = (hidden @ W1 + b1).item()
        found = f"At x = {x} the hidden outputs are {hidden.tolist()} and the score is {score:g}"
        expect(
            (score > 0) == is_positive, f"{found}, which should {'' if is_positive else 'not '}be above 0."
        )


def labels(W0, b0, W1, b1, fires=np.greater, output_fires=np.greater):
    return output_fires(fires(CORNERS @ W0 + b0, 0) @ W1 + b1, 0).ravel().tolist()


def hidden_outputs(W0, b0, W1, b1):
    return [tuple(row) for row in CORNERS @ W0 + b0 > 0]


def is_inseparable(*weights):
    """One line splits any three corners of a square. Four distinct outputs pose XOR again."""
    low, left, right, high = outputs = hidden_outputs(*weights)
    return len(set(outputs)) == 4 or bool({low, high} & {left, right})


def needs_zero_to_fire(*weights):
    return any(labels(*weights, np.greater_equal, last) == XOR for last in (np.greater, np.greater_equal))


def in_weights(test):
    return Symptom(lambda outcome: test(*sum(read_layers(outcome.value, [2, 2, 1], ""), ())))


test_xor = Contract(
    "xor_network",
    "The network computes XOR at all four corners.",
    self_check=computes_xor,
    wrong=[
        (OPPOSITE, in_weights(lambda *weights: labels(*weights) == [True, False, False, True])),
        (UNITS_IN_ROWS, in_weights(lambda W0, b0, W1, b1: labels(W0.T, b0, W1, b1) == XOR)),
        (FIRES_AT_ZERO, in_weights(needs_zero_to_fire)),
        (THRESHOLD_AS_BIAS, in_weights(lambda W0, b0, W1, b1: labels(W0, -b0, W1, -b1) == XOR)),
        (THRESHOLD_AS_BIAS, in_weights(lambda W0, b0, W1, b1: labels(W0, -b0, W1, b1) == XOR)),
        (IDLE, in_weights(lambda *weights: len(set(hidden_outputs(*weights))) == 1)),
        (HIDDEN, in_weights(is_inseparable)),
        (COMPUTES_OR, in_weights(lambda *weights: labels(*weights) == [False, True, True, True])),
        (OUTPUT, in_weights(lambda *weights: True)),
    ],
    examples=[()],
)
