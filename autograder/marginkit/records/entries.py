"""What people enter is only ever added to. Each entry names those that its author saw, and replaced.

So entries can arrive in any order, or twice, and two people who did not see each other's both stand.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from filelock import FileLock
from msgspec import Struct


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    question: str  # empty for the submission as a whole
    by: str = ""
    at: datetime | None = None
    replaces: list[str] = []
    restored_by: str = ""  # who brought it back with undo, at that time
    scale: float = 1  # the question's when this was entered, so that its points follow a reweighting


Kind = TypeVar("Kind", bound=Entry)


def standing(entries: list[Kind]) -> list[Kind]:
    replaced = {id for entry in entries for id in entry.replaces}
    return [entry for entry in entries if entry.id not in replaced]


def unknown(entries: list[Kind], known: list[Kind]) -> list[Kind]:
    return [entry for n, entry in enumerate(entries) if entry not in known and entry not in entries[:n]]


@contextmanager
def sole_writer(out: Path) -> Iterator[None]:
    """`review`, a merge and `grade` may all be at work on one folder's marks."""
    with FileLock(out / ".marks.lock", is_singleton=True):
        yield
