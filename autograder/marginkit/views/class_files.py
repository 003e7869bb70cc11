"""Writes the feedback pages, `grades.csv`, `matches.csv` and `report.html`."""

import csv
import io
from codecs import BOM_UTF8
from collections.abc import Iterable
from pathlib import Path

from marginkit.model import number
from marginkit.records import disk
from marginkit.records.grade import Terms
from marginkit.records.matches import Sharing, load_sharing
from marginkit.records.roll import Roll
from marginkit.views.pages import feedback_page
from marginkit.views.report import Report

COLUMNS = "student name status auto_score auto_max manual_score manual_max total late file notes".split()
_MATCH_COLUMNS = ["student", "other", "question", "evidence"]
_UNDER_TERMS = ["days_late", "penalty", "adjustment", "changes"]  # last, and only where there are any terms


def write_class(roll: Roll) -> list[Path]:
    """Brings every page and sheet up to date. Returns the files in its way that the kit did not write."""
    out, report = roll.out, Report()
    disk.sweep(out)
    strays = set(out.glob("results/[!.]*.json"))
    for grade, files in roll.grades(refresh=True):
        report.add(grade, files.feedback.name if files else "")
        if files:
            disk.write(files.feedback, feedback_page(grade).encode())
            strays.discard(files.grade)
    sharing, matches = load_sharing(out), out / "matches.csv"  # as `grade` found it: marks do not change it
    disk.write(out / "report.html", report.page(sharing).encode())
    disk.write(out / "grades.csv", _sheet(report, roll.terms != Terms()).encode())
    if sharing and _is_anothers(matches):
        strays.add(matches)
    elif sharing:
        disk.write(matches, _matches(sharing).encode())
    return sorted(strays)


def _is_anothers(matches: Path) -> bool:
    """A folder may be older than this sheet, and have the instructor's own file of that name."""
    heading = matches.read_bytes().removeprefix(BOM_UTF8).splitlines()[:1] if matches.is_file() else []
    return matches.exists() and heading != [",".join(_MATCH_COLUMNS).encode()]


def _matches(sharing: Sharing) -> str:
    rows = (
        [student, match.other or "(the kit's solution)", evidence.question, evidence.summary]
        for match in sharing.matches
        for student in match.students
        for evidence in match.evidence
    )
    return _csv([_MATCH_COLUMNS, *(map(as_text, row) for row in rows)])


def _sheet(report: Report, with_terms: bool) -> str:
    last = _UNDER_TERMS if with_terms else []
    questions = [_cell(f"{id} (question)" if id in COLUMNS + last else id) for id in report.questions]
    lines: list[Iterable[str]] = [[*COLUMNS, *questions, *last]]
    for row in sorted(report.rows, key=lambda row: row.grade.student):
        first, rest = ([getattr(row.grade, column) for column in columns] for columns in (COLUMNS, last))
        lines.append(map(_cell, [*first, *map(row.scores.get, report.questions), *rest]))
    return _csv(lines)


def _csv(rows: Iterable[Iterable[str]]) -> str:
    csv.writer(sheet := io.StringIO()).writerows(rows)
    # Without a byte-order mark, Excel reads UTF-8 as the local code page.
    return sheet.getvalue() if sheet.getvalue().isascii() else "\ufeff" + sheet.getvalue()


def _cell(value: str | list[str] | bool | float | None) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if not isinstance(value, str | list):
        return number(value)
    return as_text(" ".join(value) if isinstance(value, list) else value)


def as_text(text: str) -> str:
    """So that no spreadsheet runs it as a formula."""
    text = "".join(character if character >= " " else " " for character in text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
