"""A large step tells central differences from every other estimate, and from the true gradient."""

from functools import partial

import numpy as np
from marginkit.checking import MAIN_IDEA, NOTHING, Contract, Dimension, Flag, Mistake, Symptom, expect

from checks.hw5_mlp import maths as m
from checks.hw5_mlp.maths import flatten

ONE_SIDED = Mistake("one-sided", "That is a one-sided difference. Go eps above and eps below the entry.", 0.5)
OVER_EPS = Mistake("divided-by-eps", "The result is twice too large. How far apart are the two points?")
TIMES_EPS = Mistake("times-eps", "The difference is not divided by 2 eps. Check the brackets.")
OTHER_STEP = Mistake("ignores-eps", "The step is not the eps that is passed in.")
NOT_RESTORED = Mistake("not-restored", "A nudged entry is not put back. Restore each before the next.", 0.5)
SAME_WEIGHTS = Mistake(
    "same-weights", "Every result is 0. Check which arrays are copies, and which are shared.", MAIN_IDEA
)
FLAT_COPY = Mistake(
    "flat-copy", "ravel and reshape copy an array that is stored by columns, so what you write there is lost."
)
NOT_CALLED = Mistake("objective-not-called", "The differences must come from the given objective.", NOTHING)


def sum_of_cubes(layers):
    return np.sum(flatten(layers) ** 3)


def ripples(layers):
    """Each entry's effect depends on its place, and on all the others."""
    entries = np.concatenate([np.ravel(part, order="F") for layer in layers for part in layer])
    return np.sin(entries.cumsum()).sum()


def with_layers_restored(numerical_gradients, objective, layers, eps=None):
    before, calls = flatten(layers), []

    def counted(layers):
        calls.append(None)
        return objective(layers)

    result = numerical_gradients(counted, layers, *([] if eps is None else [eps]))
    expect(calls, "It never called objective.")
    after = flatten(layers)
    is_restored = len(after) == len(before) and np.abs(after - before).max() < 1e-11
    expect(is_restored, "When it returned, layers did not hold its original values.")
    return result


def differences(objective, layers, eps=1e-5, up=1, down=-1, left=0, over=lambda eps: 2 * eps):
    """`up`, `down` and where each entry is `left` are in steps of eps."""

    def slope(A, index):
        original, values = A[index], []
        for steps in (up, down):
            A[index] = original + steps * eps
            values.append(objective(layers))
        A[index] = original + left * eps
        return (values[0] - values[1]) / over(eps)

    def slopes(A):
        return np.reshape([slope(A, index) for index in np.ndindex(A.shape)], A.shape)

    layers = [(W.copy(), b.copy()) for W, b in layers]
    return [(slopes(W), slopes(b)) for W, b in layers]


def through_flat_copies(objective, layers, *eps):
    found = differences(objective, layers, *eps)
    return [(dW * W.flags.c_contiguous, db) for (W, _), (dW, db) in zip(layers, found)]


def of_the_first_layer(layers):
    """Flat in all the others, as a loss is behind a dead unit."""
    return ripples(layers[:1])


def faint(layers):
    return 1e-3 * ripples(layers)


OBJECTIVES = {"of ordinary size": ripples, "flat in some entries": of_the_first_layer, "faint": faint}


def draw(rng, eps, scale, default, objective, **shape):
    layers = m.draw_layers(rng, **shape)
    factor = scale / (np.abs(flatten(layers)).max() or 1)
    return OBJECTIVES[objective], [(factor * W, factor * b) for W, b in layers], *([] if default else [eps])


test_numerical_gradients = Contract(
    "numerical_gradients",
    "Each entry is the central difference with the given step, and the weights are restored.",
    through=with_layers_restored,
    right=differences,
    returns=["dW", "db"],
    atol=1e-6,
    may_change=["layers"],  # undoing a nudge by arithmetic leaves a rounding error, so the driver tests this
    wrong=[
        *(
            (ONE_SIDED, partial(differences, **side, over=lambda eps, k=k: k * eps))
            for side in ({"up": 0}, {"down": 0})
            for k in (1, 2)
        ),
        (OVER_EPS, partial(differences, over=lambda eps: eps)),
        *((TIMES_EPS, partial(differences, over=f)) for f in (lambda eps: 2 / eps, lambda eps: 2)),
        (m.NEGATED, partial(differences, up=-1, down=1)),
        *((NOT_RESTORED, partial(differences, left=k)) for k in (-1, 1)),
        (OTHER_STEP, partial(differences, up=0.5, down=-0.5, over=lambda eps: eps)),
        *((OTHER_STEP, lambda f, layers, *_, k=k: differences(f, layers, k)) for k in (1e-5, 1e-3)),
        (m.NO_BIAS_GRADIENT, lambda *args: [(dW, 0 * db) for dW, db in differences(*args)]),
        (m.LAST_LAYER_FIRST, lambda *args: differences(*args)[::-1]),
        (SAME_WEIGHTS, partial(differences, down=1)),
        (FLAT_COPY, through_flat_copies),
        (NOT_CALLED, Symptom(saying="never called")),
        (NOT_RESTORED, Symptom(saying="original values")),
    ],
    examples=[
        (sum_of_cubes, m.network(([[1], [-2]], [3])), 0.5),
        (sum_of_cubes, [(np.array([[1.0, 2], [0, -1]]).T, np.array([1.0, 3]))], 0.1),
        (ripples, m.CHAIN),
    ],
    edges={"the step and the gradient are both small": (faint, m.CHAIN, 1e-6)},
    draw=draw,
    dimensions=[
        *m.networks(6, 8),
        Dimension(
            "scale", [1, 3], [1e-3, 30], "the largest entry", lambda layers: abs(flatten(layers)).max()
        ),
        Dimension("eps", [0.01, 0.1, 0.5], [1e-6, 2], of=lambda eps=1e-5: eps),
        Dimension("objective", list(OBJECTIVES)[:1], list(OBJECTIVES)[1:], "the objective"),
        Flag("default", "eps is left out", of=lambda eps=None: eps is None),
    ],
    promise=lambda layers: m.is_network(layers),
    cases=48,
)
