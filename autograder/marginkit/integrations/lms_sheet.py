"""Fills in one column of the grade sheet downloaded from Canvas or Moodle."""

import csv
import re
from collections import Counter, defaultdict
from pathlib import Path

import msgspec

from marginkit.intake.names import HOMEWORK_WORDS, agree, tidy, words
from marginkit.intake.people import DRAFT
from marginkit.intake.roster import Person
from marginkit.intake.sheets import ASSIGNMENT, Sheet
from marginkit.intake.tables import Row, cell, read_number
from marginkit.model import KitError, Who, counted, did_you_mean, listed
from marginkit.records.grade import Grade
from marginkit.records.roll import Roll

_NUMBERED = re.compile(rf"\b(?:{HOMEWORK_WORDS}) ?0*(\d+)\b")
_AGAIN = "grade a new download with this sheet as --roster"
_IDENTITY = "student lastname firstname id sisuserid sisloginid integrationid rootaccount section".split()


def export_sheet(folder: Path, path: Path, out: Path, column: str | None = None) -> list[str]:
    """Writes `out`, and returns the lines to print."""
    (roll := Roll(folder)).require_known()
    grades = [grade.scores_only() for grade, files in roll.grades() if files]
    if not grades:
        raise KitError(f"{folder} holds no results. Give the folder that `marginkit grade --out` wrote.")
    if out.exists() and out.samefile(path):
        raise KitError(f"{out} is the sheet that you downloaded. Give --out another name.")
    export = _Export(sheet := Sheet(path), grades, roll)
    target = _named_column(sheet, column) if column else export.sure_column()
    filled = export.fill(target)
    header, rows = sheet.header, sheet.rows
    if sheet.lms == "Canvas":  # it takes every cell, even a blank, over any grade entered since the download
        kept = [n for n, name in enumerate(sheet.headings) if name in _IDENTITY] + [target]
        header, *rows = ([row[n] for n in kept] for row in (header, *filled))
    delimiter = ";" if sheet.delimiter == ";" else ","
    with out.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter=delimiter).writerows([header, *rows])
    summary = f"Filled {len(filled)} of {len(sheet.people)} rows in {sheet.header[target].strip()!r}."
    last = _how_to_upload(sheet, out, delimiter) if filled else "There is nothing to upload yet."
    return [summary, *sorted(export.scales), *sorted(export.lines), last]


def _how_to_upload(sheet: Sheet, out: Path, delimiter: str) -> str:
    if sheet.lms == "Canvas":
        return f"Import {out} under Grades. It has only those rows, and that column."
    separator = f"Upload {out} with the separator set to {'comma' if delimiter == ',' else 'semicolon'}"
    # Moodle reads the dates of earlier grades as English, and skips the rows that it misreads.
    return separator + (", and allow it to update newer records." if sheet.translated else ".")


def _titles(sheet: Sheet) -> dict[int, str]:
    if sheet.lms == "Moodle":
        return {n: name.strip() for n, name in enumerate(sheet.header)}
    return {n: match[1] for n, name in enumerate(sheet.header) if (match := ASSIGNMENT.fullmatch(name))}


def _named_column(sheet: Sheet, column: str) -> int:
    titles = _titles(sheet)
    found = [n for n, title in titles.items() if tidy(column) in (tidy(title), tidy(sheet.header[n]))]
    if len(found) != 1:
        advice = did_you_mean(column, [sheet.header[n] for n in found or titles])
        raise KitError(f"{sheet.path} has {'a second' if found else 'no'} grade column {column!r}. {advice}")
    return found[0]


class _Export:
    def __init__(self, sheet: Sheet, grades: list[Grade], roll: Roll) -> None:
        self.sheet, self.policy, self.adjustments = sheet, roll.terms.policy, roll.terms.adjustments
        self.sample = max(grades, key=lambda grade: grade.title)
        self.lines: list[str] = []
        self.scales: set[str] = set()
        self.matched: dict[Person, list[Grade]] = defaultdict(list)
        self._roster = sheet.roster()
        for grade in grades:
            for person in self._people(grade):
                self.matched[person].append(grade)
        statuses = Counter(person.status.partition(" - ")[0] for person in self.matched)
        self._usual_status = max(statuses, key=statuses.__getitem__, default="")

    def _people(self, grade: Grade) -> list[Person]:
        who = f"{grade.student} ({grade.name})" if grade.name else grade.student
        may_be_a_group = self.sheet.lms == "Moodle" and grade.origin.lms in ("Moodle", "")
        if may_be_a_group and (group := self._roster.group(grade.name)):
            return group
        identity = msgspec.convert(grade, Who, from_attributes=True)
        if len(found := self._roster.find(identity, [grade.title, grade.homework])) != 1:
            cause = f"it could be {listed(list(map(str, found)))}" if found else "no row is theirs"
            self.lines.append(f"Unmatched {who}: {cause}.")
            return []
        if grade.origin.lms in ("Canvas", "") and not agree(grade.name, found[0].name):
            self.lines.append(f"Check {who}: taken for {found[0]}'s group. Other members need --roster.")
        return found

    def sure_column(self) -> int:
        """Where there can be no doubt. A column of the same number may be another homework's."""
        sheet, titles = self.sheet, _titles(self.sheet)
        if sheet.lms == "Moodle":
            maximum = sheet.maximum_column
            column = maximum and maximum - 1 if sheet.translated else sheet.find("grade")
            if column:
                return column
        names = [words(self.sample.title), words(self.sample.homework)]
        ours = _NUMBERED.findall(" ".join(names[0] + names[1]))[:1]
        exact = [n for n in titles if words(titles[n]) in names]
        numbered = [n for n in titles if ours and _NUMBERED.findall(" ".join(words(titles[n]))) == ours]
        if len(exact) == 1:
            return exact[0]
        if len(numbered) == 1:
            rest = _NUMBERED.sub("", " ".join(words(titles[numbered[0]]))).split()
            if set(rest) <= {*names[0], *names[1]} and not self._would_change(numbered[0]):
                return numbered[0]
        choices = ", ".join(repr(sheet.header[n]) for n in titles) or "none, so create the assignment first"
        raise KitError(f"Say with --column which column is {self.sample.homework}. The sheet has: {choices}.")

    def _would_change(self, column: int) -> bool:
        """Whether it holds a grade that did not come from this folder."""
        for row, person in self.sheet.people:
            ours = [self._scaled(g, row, column) for g in self.matched[person] if g.total is not None]
            if read_number(row[column]) not in (None, *ours):
                return True
        return False

    def fill(self, column: int) -> list[Row]:
        sheet, filled = self.sheet, []
        # Moodle reads decimals in its user's language. English means a dot, whatever a spreadsheet wrote.
        dots_only = sheet.lms == "Moodle" and not sheet.translated
        cells = (text for row in sheet.rows for text in row[column:])
        commas = not dots_only and any(re.fullmatch(r"\d+,\d\d?", text) for text in cells)
        for row, person in sheet.people:
            before = row[column].strip()
            if reason := self._why_not(row, person, before):
                self.lines.append(f"Skipped {person}: {reason.rstrip('.')}.")
                row[column] = before.replace(",", ".") if dots_only and read_number(before) else row[column]
                continue
            (grade,) = self.matched[person]
            score = self._scaled(grade, row, column)
            if before and read_number(before) != score:
                self.lines.append(f"Changed {person}: from {before} to {score:g}.")
            self._remark(person, grade)
            row[column] = f"{score:.2f}".replace(".", "," if commas else ".")
            if (place := sheet.find("id")) is not None and sheet.lms == "Canvas":
                row[place] = person.id  # Canvas would not know 101.0 or 10,101
            filled.append(row)
        return filled

    def _why_not(self, row: Row, person: Person, before: str) -> str:
        if tidy(before) in ("ex", "excused", "n/a"):
            return "not assigned, or still anonymous" if tidy(before) == "n/a" else "excused"
        if tidy(cell(row, self.sheet.find("grade can be changed"))) in ("no", "false"):
            return "the grade is locked in Moodle"
        if len(grades := self.matched[person]) != 1:
            return f"{len(grades)} submissions match" if grades else "no submission"
        (grade,) = grades
        if reason := grade.why_not_final():
            return reason
        if person.draft and DRAFT not in grade.notes:
            return f"Moodle has it as a draft. To accept it, settle it in review. First, {_AGAIN}"
        if grade.origin.lms == "Moodle" and person.time and grade.origin.time not in (None, person.time):
            return f"Moodle has a later submission, so {_AGAIN}"
        days = self.policy.days_late(person.time, person.extension)
        is_stale = not grade.origin.time or grade.origin.extension != person.extension
        if self.policy.late.percent_per_day and is_stale and (days or grade.days_late):
            return f"its lateness was not known as the sheet gives it, so {_AGAIN}"
        return ""

    def _remark(self, person: Person, grade: Grade) -> None:
        kind, _, details = person.status.partition(" - ")
        is_late = re.search(r"\blate\b|\d.* zu spät|retard|retraso", details)
        if grade.penalty:
            self.lines.append(f"Late {person}: {counted(grade.penalty, 'point')} taken off.")
        elif grade.late or is_late:
            whose = ". Canvas applies its own policy" if self.sheet.lms == "Canvas" else ""
            if whose and any(each.due for each in self.adjustments.get(grade.student, [])):
                whose += ", so give them their extension there too"
            self.lines.append(f"Late {person}: no penalty was taken off{whose}.")
        elif self.sheet.translated and (kind != self._usual_status or re.search(r"\d", details)):
            self.lines.append(f"Check {person}: Moodle says {person.status!r}.")

    def _scaled(self, grade: Grade, row: Row, column: int) -> float:
        sheet, points = self.sheet, grade.auto_max + grade.manual_max
        if sheet.lms == "Canvas":
            stated = next((cell(r, column) for r in sheet.rows[:3] if "points possible" in map(tidy, r)), "")
        else:
            stated = cell(row, sheet.maximum_column)
        if stated and read_number(stated) is None:
            raise KitError(f"{sheet.path} grades this out of {stated!r}. Set it to points in the LMS.")
        if not (maximum := read_number(stated)):
            self.scales.add(f"The sheet gives no maximum, so grades are out of {points:g} points.")
        elif abs(maximum - points) > 0.005:
            self.scales.add(f"Scaled from the homework's {points:g} points to the sheet's {maximum:g}.")
        score = round((grade.total or 0) * (maximum or points) / (points or 1), 2)
        if sheet.lms == "Moodle" and maximum and score > maximum:
            self.scales.add("Moodle skips a grade above the maximum, so those were given the maximum.")
            return maximum
        return score
