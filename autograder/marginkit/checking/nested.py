"""Arguments and results are lists and tuples, one inside another, with arrays and numbers as their leaves."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np


def as_arguments(case: Any) -> tuple[Any, ...]:
    """A function of one argument needs no tuple around it."""
    return case if isinstance(case, tuple) else (case,)


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def mapped(change: Callable[[Any], Any], value: Any) -> Any:
    """The same lists and tuples, with each leaf changed."""
    if isinstance(value, list | tuple):
        items = [mapped(change, item) for item in value]
        return items if isinstance(value, list) else tuple(items)
    return change(value)


def holds_floats(leaf: Any) -> bool:
    return isinstance(leaf, float) or (isinstance(leaf, np.ndarray) and leaf.dtype.kind == "f")


def is_matrix(leaf: Any) -> bool:
    return isinstance(leaf, np.ndarray) and leaf.ndim > 1
