"""Keeps the lists, arrays and tables that an imported test shares with the notebook one and the same.

Each end has a copy, known to both by a key. Every message carries what has changed since the last, so a test
of aliasing, or of a change in place, sees what it would beside the code.
"""

import copy
import math
import operator
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from itertools import chain, count
from typing import Any

import numpy as np

from marginkit.sandbox.changes import same
from marginkit.sandbox.frames import is_labelled

_CONTAINERS = (list, deque, set, dict, Counter, OrderedDict, defaultdict)
_GENERATORS = (np.random.Generator, np.random.RandomState)
_KEY = "\0key"
_LARGE = 100_000  # entries. Such an array is compared only when a message names it, and at a cell's end
Update = tuple[int, Any, Any]  # a key; the value, or an empty container; a container's contents, or a view


class Heap:
    def __init__(self, first_key: int) -> None:
        self._objects: dict[int, Any] = {}
        self._keys: dict[int, int] = {}  # by id
        self._seen: dict[int, Any] = {}  # each one's state when it last crossed
        self._named: set[int] = set()
        self._new_keys = count(first_key, 2)  # the other end has the rest

    def pack(self, value: Any) -> Any:
        """Whatever can change becomes `{_KEY: n}`."""
        if type(value) is tuple:
            return tuple(map(self.pack, value))
        if not (
            type(value) in _CONTAINERS or isinstance(value, (np.ndarray, *_GENERATORS)) or is_labelled(value)
        ):
            return value
        if id(value) not in self._keys:
            self._keep(next(self._new_keys), value)
        self._named.add(key := self._keys[id(value)])
        return {_KEY: key}

    def unpack(self, value: Any) -> Any:
        if type(value) is dict and _KEY in value:  # other kinds of mapping arrive as dictionaries too
            self._named.add(value[_KEY])
            return self._objects[value[_KEY]]
        return tuple(map(self.unpack, value)) if type(value) is tuple else value

    def _keep(self, key: int, value: Any) -> None:
        self._objects[key], self._keys[id(value)] = value, key

    def changes(self, thorough: bool = False) -> list[Update]:
        updates, done = [], set[int]()
        while keys := [key for key in self._objects if key not in done]:  # packing one may add others
            done.update(keys)
            updates += [self._update(key) for key in keys if self._has_changed(key, thorough)]
        self._named.clear()
        return updates

    def _has_changed(self, key: int, thorough: bool) -> bool:
        if key not in self._seen:
            return True
        value, seen = self._objects[key], self._seen[key]
        if type(value) in _CONTAINERS:
            return len(now := _contents(value)) != len(seen) or not all(map(operator.is_, now, seen))
        if isinstance(value, _GENERATORS):
            return True
        return (thorough or key in self._named or value.size < _LARGE) and not same(seen, value)

    def _update(self, key: int) -> Update:
        value, is_new = self._objects[key], key not in self._seen
        self._note(key)
        if type(value) in _CONTAINERS:
            (empty := copy.copy(value)).clear()
            return key, empty, [self.pack(item) for item in self._seen[key]]
        base: Any = value.base if is_new and isinstance(value, np.ndarray) else None
        if self._keys.get(id(base)) in self._seen and base.dtype == value.dtype != object and base.flags.forc:
            offset = value.ctypes.data - base.ctypes.data
            return key, None, [self._keys[id(base)], value.shape, offset, value.strides]
        return key, value, None

    def _note(self, key: int) -> None:
        value = self._objects[key]
        self._seen[key] = _contents(value) if type(value) in _CONTAINERS else copy.copy(value)

    def apply(self, updates: list[Update]) -> None:
        """They may be untrusted. Raises on any that make no sense."""
        for key, value, more in updates:
            if value is None:
                self._keep(key, _view(self._objects[more[0]], *more[1:]))
            elif key not in self._objects:
                self._keep(key, value)
            elif more is None:
                _overwrite(self._objects[key], value)
        for key, value, more in updates:
            if type(value) in _CONTAINERS:
                _refill(self._objects[key], [self.unpack(item) for item in more])
            self._note(key)
        self._named.clear()

    def unused(self) -> list[int]:
        """Those that nothing else holds. Forget them after their last changes, or a long test slows."""
        probe: dict[int, Any] = {0: []}
        alone = sys.getrefcount(probe[0])
        found = [key for key in self._objects if sys.getrefcount(self._objects[key]) <= alone]
        self._named.update(found)
        return found

    def forget(self, keys: list[int]) -> None:
        for key in keys:
            self._keys.pop(id(self._objects.pop(key, None)), None)
            self._seen.pop(key, None)


def _view(base: np.ndarray, shape: tuple[int, ...], offset: int, strides: tuple[int, ...]) -> np.ndarray:
    if base.dtype.hasobject or math.prod(shape) > base.size:
        raise ValueError("not a view")
    return np.ndarray(shape, base.dtype, base.ravel("K"), offset, strides)


def _contents(container: Any) -> list[Any]:
    return list(chain.from_iterable(container.items()) if isinstance(container, dict) else container)


def _refill(container: Any, items: list[Any]) -> None:
    container.clear()
    if isinstance(container, dict):
        for key, value in zip(items[::2], items[1::2]):
            container[key] = value
    else:
        (container.update if isinstance(container, set) else container.extend)(items)


def _overwrite(old: Any, new: Any) -> None:
    if isinstance(old, np.ndarray):
        if old.shape == np.shape(new) and old.flags.writeable:
            old[...] = new
    elif isinstance(old, np.random.Generator):
        old.bit_generator.state = new.bit_generator.state
    elif isinstance(old, np.random.RandomState):
        old.set_state(new.get_state())
    elif type(old) is type(new) and is_labelled(old):
        type(old).__init__(old, new)
