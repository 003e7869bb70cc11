"""Keeps each question's variables as they stood at its self-check."""

import copy
from collections.abc import Set
from contextlib import suppress
from typing import Any

from marginkit.sandbox.protocol import Checkpoint


class Checkpoints:
    def __init__(self, checkpoints: dict[str, Checkpoint], namespace: dict[str, Any]) -> None:
        self._all, self._namespace = checkpoints, namespace
        self._kept: dict[str, dict[str, Any]] = {}
        self._fresh: set[str] = set()  # the names set since a question last read them

    def note(self, bound: Set[str]) -> None:
        self._fresh |= bound

    def reach(self, cell: int | None) -> None:
        """Called before each cell, and with None at the end."""
        for question, point in self._all.items():
            if question not in self._kept and (cell is None or (point.cell or cell + 1) <= cell):
                stale = set(point.shared) - self._fresh  # still an earlier question's answer
                names = (name for name in point.names if name in self._namespace and name not in stale)
                self._kept[question] = {name: _copied(self._namespace[name]) for name in names}
                self._fresh -= set(point.names)

    def value(self, question: str, name: str) -> Any:
        """One that was not set by then may have been set below, unless it is another question's too."""
        if name in self._kept.get(question, {}):
            return _copied(self._kept[question][name])
        if name in self._namespace and name not in self._all[question].shared:
            return self._namespace[name]
        raise NameError(f"{name} is not set", name=name)


def _copied(value: Any) -> Any:
    with suppress(Exception):  # such as an open file
        return copy.deepcopy(value)
    return value
