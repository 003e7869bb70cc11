"""`adjustments.csv`: one student's own deadline or points, with a reason that they see."""

import re
from collections import defaultdict
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path

from msgspec import Struct

from marginkit.intake.roster import Roster
from marginkit.intake.tables import Table, cell, heading, read_times
from marginkit.model import KitError, counted, listed

FILE = "adjustments.csv"
_COLUMNS = ["student", "due", "points", "reason"]


class Adjustment(Struct, frozen=True):
    reason: str
    due: datetime | None = None
    points: float = 0

    def __str__(self) -> str:
        parts = [f"Your deadline was {self.due:%Y-%m-%d %H:%M}"] if self.due else []
        if self.points or not parts:
            parts.append(f"{'-' if self.points < 0 else '+'}{counted(abs(self.points), 'point')}")
        return f"{', and '.join(parts)}: {self.reason}"


def read_adjustments(out: Path, everyone: Roster) -> tuple[dict[str, list[Adjustment]], list[str]]:
    """By student, and the names that fit nobody."""
    path, unknown = out / FILE, []
    found: dict[str, list[Adjustment]] = defaultdict(list)
    if not path.is_file() or not path.read_bytes().strip():
        return {}, []
    table = Table(path, _is_header, "a CSV file with the columns student, due, points and reason.")
    absent = [name for name in _COLUMNS if name not in table.headings]
    for name in table.headings:
        if name not in _COLUMNS and (meant := get_close_matches(name, absent, n=1)):
            raise KitError(f"{path} has a column {name!r}. Did you mean {meant[0]!r}?")
    for row in table.rows:
        student, due, points, reason = (cell(row, table.find(name)) for name in _COLUMNS)
        where = f"{path}, the row of {student!r}:"
        if not student or not reason or not (due or points):
            raise KitError(f"{where} it needs a student, a reason, and a due time or points.")
        adjustment = Adjustment(reason, _due(due, where), _points(points, where))
        if len(people := everyone.called(student)) > 1:
            raise KitError(f"{where} that could be {listed(list(map(str, people)))}. Give an id.")
        if not (people := people or everyone.group(student)):
            unknown.append(student)
        for person in people:
            if adjustment in found[person.id] or (due and any(other.due for other in found[person.id])):
                raise KitError(f"{where} another row repeats it, or also gives a due time.")
            found[person.id].append(adjustment)
    return dict(found), unknown


def _is_header(row: list[str], below: list[str]) -> bool:
    return {"student", "reason"} <= set(map(heading, row))


def _due(text: str, where: str) -> datetime | None:
    """A date alone is the end of that day."""
    if not text:
        return None
    has_time = re.search(r"\d:\d\d|\d\s?[ap]\.?m", text, re.IGNORECASE)
    if len(times := read_times(text if has_time else f"{text} 23:59:59")) != 1:
        cause = "could be day first or month first" if times else "is not a whole date"
        raise KitError(f"{where} {text!r} {cause}. Write it like 2026-10-16 23:59.")
    return min(times)


def _points(text: str, where: str) -> float:
    """Three decimals could be a thousands separator."""
    plain = re.sub(r"\s|^'", "", text).replace("−", "-").replace("–", "-").replace(",", ".")
    if text and not re.fullmatch(r"[+-]?(\d{1,3}(\.\d\d?)?|\.\d\d?)", plain):
        raise KitError(f"{where} {text!r} should be points to add or take off, like 2.5 or -5.")
    return float(plain or 0)
