"""CSV files as people and spreadsheets save them, and the numbers and times in them."""

import csv
import io
import re
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from marginkit.intake.names import words
from marginkit.model import KitError

Row = list[str]


@lru_cache(maxsize=256)
def heading(text: str) -> str:
    """So that "E-mail", "email" and " Email " are one."""
    return "".join(words(text))


class Table:
    def __init__(self, path: Path, is_header: Callable[[Row, Row], bool], expected: str) -> None:
        """`is_header` is given a row and the one below it. What is above the header is dropped."""
        from bs4 import UnicodeDammit  # grading on Gradescope reads no table

        self.path, content = path, path.read_bytes()
        if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise KitError(f"{path} is a workbook. Give the CSV file as downloaded, or save it as CSV UTF-8.")
        text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
        readings = [found for delimiter in ",;\t|" if (found := _read(text, delimiter, is_header))]
        if not readings:
            raise KitError(f"{path} is not {expected}")
        self.delimiter, (self.header, *rows) = max(readings, key=lambda found: len(found[1][0]))
        self.headings = [heading(name) for name in self.header]
        width = max(n for n, name in enumerate(self.header, 1) if name.strip())
        if long := next((row for row in rows if "".join(row[width:]).strip()), None):
            raise KitError(f"{path}: the row of {long[0]!r} has more cells than the header.")
        del self.header[width:]
        self.rows = [(row + [""] * width)[:width] for row in rows if row[:width] != self.header]

    def find(self, *headings: str) -> int | None:
        """The column under the first of these that the table has."""
        found = next((name for name in map(heading, headings) if name in self.headings), None)
        if found and self.headings.count(found) > 1:
            raise KitError(f"{self.path} has two columns named {self.header[self.headings.index(found)]!r}.")
        return None if found is None else self.headings.index(found)


def cell(row: Row, column: int | None) -> str:
    return "" if column is None else " ".join(row[column].split())


def _read(text: str, delimiter: str, is_header: Callable[[Row, Row], bool]) -> tuple[str, list[Row]] | None:
    try:
        lines = io.StringIO(text, newline="")
        read = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        rows = [row for row in read if any(map(str.isalnum, "".join(row)))]
    except csv.Error:
        return None
    starts = (n for n, (row, below) in enumerate(zip(rows, [*rows[1:], [""]])) if is_header(row, below))
    start = next(starts, None)
    return None if start is None else (delimiter, rows[start:])


def read_number(text: str) -> float | None:
    """As in Canvas, the last dot or comma is the decimal mark."""
    text = re.sub(r"\s|[.,](?=.*[.,])", "", text).replace(",", ".")
    return float(text) if re.fullmatch(r"\d+(\.\d+)?([eE][+-]\d\d?)?", text) else None


@lru_cache(maxsize=4096)
def read_times(text: str) -> set[datetime]:
    """Each time that this may mean, in any language: none, one, or two for the like of 10/11/2026."""
    import dateparser

    if not re.search(r"\d\D+\d", text):
        return set()
    settings: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    orders = ["DMY"] if re.match(r"\d\d?\.\d\d?\.", text) else ["MDY", "DMY"]
    found = (dateparser.parse(text, settings=settings | {"DATE_ORDER": order}) for order in orders)
    # Through text, since dateparser's own time zones cannot be stored.
    return {datetime.fromisoformat(time.isoformat()) for time in found if time}


def read_time(text: str) -> datetime | None:
    """None unless there is just one reading."""
    times = read_times(text)
    return min(times) if len(times) == 1 else None
