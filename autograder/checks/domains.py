"""What most contracts use to declare their inputs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from marginkit.checking import Array, Dimension


def rows(usual: Sequence[int] = (2, 3, 4, 5, 6, 9), corners: Sequence[int] = (1, 200)) -> Dimension:
    return Dimension("n", usual, corners, of=lambda X: len(X))


def features(usual: Sequence[int] = (1, 2, 3, 4), corners: Sequence[int] = (20,)) -> Dimension:
    return Dimension("d", usual, corners, of=lambda X: X.shape[1])


def case(*args: Any) -> tuple[Any, ...]:
    """With each list made an array."""
    return tuple(np.array(arg) if isinstance(arg, list) else arg for arg in args)


def both_labels(y: Array) -> bool:
    return set(y) == {-1, 1}


def has_repeats(X: Any) -> bool:
    return len(np.unique(X, axis=0)) < len(X)


def sign(scores: Array) -> Array:
    """Undefined at 0, where any label will do."""
    return scores / abs(scores)
