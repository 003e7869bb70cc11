"""Whether a call changed its arguments."""

import copy
from collections import deque
from typing import Any

import numpy as np

from marginkit.sandbox.frames import is_labelled


def remembered(value: Any) -> Any:
    """A copy of whatever can be changed, to compare with afterwards."""
    if type(value) in (list, tuple):
        return type(value)(map(remembered, value))
    if isinstance(value, dict):
        return {key: remembered(item) for key, item in value.items()}
    return copy.copy(value) if isinstance(value, np.ndarray | set | deque) or is_labelled(value) else value


def same(old: Any, new: Any) -> bool:
    if old is new:
        return True
    if isinstance(old, np.ndarray):
        return isinstance(new, np.ndarray) and old.shape == new.shape and old.tobytes() == new.tobytes()
    if isinstance(old, dict):
        return isinstance(new, dict) and same(list(old.items()), list(new.items()))
    if isinstance(old, list | tuple | deque):
        return type(old) is type(new) and len(old) == len(new) and all(map(same, old, new))
    if is_labelled(old):
        return bool(old.equals(new))
    return type(old) is type(new) and bool(old == new)
