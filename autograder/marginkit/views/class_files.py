"""Writes the feedback pages, `grades.csv` and `report.html`."""

import csv
import io
from pathlib import Path

from marginkit.model import number
from marginkit.records import disk
from marginkit.records.grade import Terms
from marginkit.records.roll import Roll
from marginkit.views.pages import feedback_page
from marginkit.views.report import Report

COLUMNS = "student name status auto_score auto_max manual_score manual_max total late file notes".split()
_UNDER_TERMS = ["days_late", "penalty", "adjustment", "changes"]  # last, and only where there are any terms


def write_class(roll: Roll) -> list[Path]:
    """Brings every page and sheet up to date. Returns the files in `results/` that are nobody's."""
    out, report = roll.out, Report()
    disk.sweep(out)
    strays = set(out.glob("results/[!.]*.json"))
    for grade, files in roll.grades(refresh=True):
        report.add(grade, files.feedback.name if files else "")
        if files:
            disk.write(files.feedback, feedback_page(grade).encode())
            strays.discard(files.grade)
    disk.write(out / "report.html", report.page().encode())
    disk.write(out / "grades.csv", _sheet(report, roll.terms != Terms()).encode())
    return sorted(strays)


def _sheet(report: Report, with_terms: bool) -> str:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    last = _UNDER_TERMS if with_terms else []
    questions = [_cell(f"{id} (question)" if id in COLUMNS + last else id) for id in report.questions]
    writer.writerow([*COLUMNS, *questions, *last])
    for row in sorted(report.rows, key=lambda row: row.grade.student):
        first, rest = ([getattr(row.grade, column) for column in columns] for columns in (COLUMNS, last))
        writer.writerow(map(_cell, [*first, *map(row.scores.get, report.questions), *rest]))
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
