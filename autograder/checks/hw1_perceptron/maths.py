"""The data that several tasks share, and the mistakes that recur among them."""

from collections.abc import Callable

import numpy as np
from marginkit.checking import MAIN_IDEA, Array, Dimension, Flag, Mistake
from numpy.linalg import norm

BIAS_IGNORED = Mistake("bias-ignored", "The bias is left out. The first weight belongs in every score.")
BIAS_LAST = Mistake("bias-last", "The bias is treated as the last weight. In this homework it is the first.")
BIAS_NEGATED = Mistake("bias-negated", "The bias has the wrong sign. It weighs a feature that is always +1.")
NO_BIAS = Mistake("no-bias", "There are d weights, so no bias. They need d + 1, bias first.", 0.5)
ZERO_ONE = Mistake("zero-one-labels", "The labels are 0 and 1, or False and True. Use -1 and +1.")
FLIPPED = Mistake("labels-flipped", "Every label is the wrong way round. A positive score means +1.")
RAW_SCORES = Mistake("raw-scores", "Scores are used where labels are needed. Take their signs.", MAIN_IDEA)
TWO_FEATURES = Mistake("two-features", "Only the first two features are used. X may have any number.")

# The weights that each mistake in effect uses.
MISREAD: list[tuple[Mistake, Callable[[Array], Array]]] = [
    (BIAS_IGNORED, lambda w: np.append(0, w[1:])),
    (BIAS_NEGATED, lambda w: np.append(-w[0], w[1:])),
    (BIAS_LAST, lambda w: np.roll(w, 1)),
    (TWO_FEATURES, lambda w: w * (np.arange(len(w)) < 3)),
]

SPREAD = Dimension("spread", [1, 2], [1e-4, 1e4], "the spread of the points")
LENGTH = Dimension("length", [0.5, 3], [1e-4, 1e4], "the size of the weights")
UNBIASED = Flag("unbiased", "the bias is 0", of=lambda w: bool(w[0] == 0))


def lift(X: Array) -> Array:
    return np.column_stack([np.ones(len(X)), X])


def radius(X: Array) -> np.float64:
    return np.float64(norm(lift(X), axis=1).max())


def is_clear(X: Array, w: Array) -> bool:
    """Whether no score is so near 0 that rounding, or a guard, could decide its sign."""
    return bool(np.all(abs(lift(X) @ w) > 1e-5 * abs(lift(X)) @ abs(w) + 1e-11))


def planted(
    rng: np.random.Generator,
    n: int,
    d: int,
    spread: float = 1,
    length: float = 1,
    gap: float = 0.1,
    unbiased: bool = False,
) -> tuple[Array, Array, Array]:
    """X, y and a separator w, which passes `gap` times `spread` from the nearest point."""
    y = rng.choice([-1.0, 1.0]) * np.where(rng.permutation(n) < rng.integers(1, max(n, 2)), 1, -1)
    normal, X, heights = rng.normal(size=d), rng.uniform(-1, 1, (n, d)), rng.uniform(gap, 1, n)
    normal, heights[rng.integers(n)] = normal / norm(normal), gap
    offset = 0.0 if unbiased else rng.choice([-1, 1]) * rng.uniform(0.3, 0.8)
    X += np.outer(offset + y * heights - X @ normal, normal)
    return spread * X, y, length * np.append(-offset * spread, normal)
