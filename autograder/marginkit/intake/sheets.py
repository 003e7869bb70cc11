"""The people in a Canvas gradebook, a Moodle grading worksheet, or a plain list."""

import re
from collections import Counter
from datetime import datetime
from functools import cached_property
from pathlib import Path
from statistics import mode

from marginkit.intake.names import id_key, tidy
from marginkit.intake.roster import Person, Roster
from marginkit.intake.tables import Row, Table, cell, heading, read_number, read_time
from marginkit.model import KitError

# The first of these that a list has gives the `student` column of grades.csv.
_IDS = (
    "canvas user id, id, student id, student number, student no, sid, id number, sis user id, user id, "
    "org defined id, matrikelnummer, login, sis login id, login id, username, netid, integration id"
).split(", ")
_EMAILS = "email, email address, mail".split(", ")
_NAMES = "name, full name, student name, student".split(", ")
_FIRST, _LAST = "first name, given name, forename".split(", "), "last name, surname, family name".split(", ")
_PARTICIPANT = re.compile(r"[^\d,;\t|]+?\s*(\d+)")
_EMAIL = re.compile(r"\S+@\S+\.\S+")
ASSIGNMENT = re.compile(r"(.*\S)\s*\(\d+\)\s*")  # a Canvas column: its title, then its id
# Moodle translates its headers and statuses. In a language that is not here, the cells say what they can.
_GROUPS = "group groupname team gruppe groupe grupo gruppo groep grupa grupp группа 小组".split()
_STATUSES = "status statut estado stato stan tila статус 状态 ステータス".split()
_DRAFT = re.compile("draft|entwurf|brouillon|borrador|bozza|concept|rascunho|robocza|utkast|черновик|草稿")
_NO_GROUP = re.compile("default group|not a member|member of more|standardgruppe|groupe par défaut")


def _is_canvas(row: Row) -> bool:
    names = set(map(heading, row))
    has_people = "id" in names and not names.isdisjoint(("student", "lastname"))
    return has_people and ("section" in names or any(map(ASSIGNMENT.fullmatch, row)))


def _is_moodle(row: Row, below: Row) -> bool:
    """In any language, its rows start like "Participant 7", and it has a status or times in brackets."""
    names, first = set(map(heading, row)), below[0].strip()
    if {"identifier", "grade"} <= names:
        return True
    is_participant = _PARTICIPANT.fullmatch(first) and not first[0].islower() and not re.match(r"\w\d", first)
    has_columns = len(row) > 6 and (names & set(_STATUSES) or re.search("[(（]", "".join(row)))
    return bool(is_participant and has_columns and heading(row[0]) not in map(heading, _NAMES))


def _is_list(row: Row) -> bool:
    return not set(map(heading, row)).isdisjoint(map(heading, (*_IDS, *_EMAILS, *_NAMES, *_LAST)))


class Sheet(Table):
    def __init__(self, path: Path, plain_too: bool = False) -> None:
        def is_header(row: Row, below: Row) -> bool:
            return _is_canvas(row) or _is_moodle(row, below) or (plain_too and _is_list(row))

        expected = "a whole Canvas gradebook or Moodle grading worksheet"
        plain = ", or a list with a header such as id, name, email" if plain_too else ""
        super().__init__(path, is_header, f"{expected}{plain}, in CSV.")
        below = self.rows[0] if self.rows else [""]
        self.lms = "Canvas" if _is_canvas(self.header) else "Moodle" if _is_moodle(self.header, below) else ""
        self.translated = self.lms == "Moodle" and self.find("identifier") is None
        self.people = [(row, person) for row in self.rows if (person := self._person(row))]
        if not self.people:
            raise KitError(f"{path} has a header, but lists nobody.")
        for key, count in Counter(id_key(person.id) for _, person in self.people).items():
            if count > 1:
                raise KitError(f"{path} has {count} rows for {key!r}. Give each person one row, and an id.")

    def roster(self) -> Roster:
        return Roster([person for _, person in self.people], self.lms)

    def _person(self, row: Row) -> Person | None:
        ids = [cell(row, self.find(name)).lstrip("#'") for name in _IDS]
        ids = [*filter(None, ids), *filter(_EMAIL.fullmatch, map(str.strip, row))]
        if rounded := next((id for id in ids if re.fullmatch(r"\d([.,]\d+)?e\+\d+", tidy(id))), None):
            raise KitError(f"{self.path}: a spreadsheet has rounded an ID to {rounded}. Download it again.")
        parts = [cell(row, self.find(*_FIRST)), cell(row, self.find(*_LAST))]
        whole = cell(row, 1 if self.translated else self.find(*_NAMES))
        name = " ".join(parts) if all(parts) else " ".join(filter(None, [whole, *parts]))
        group = cell(row, self.find(*_GROUPS))
        if self.lms == "Moodle":
            return self._participant(row, name, ids, "" if _NO_GROUP.match(tidy(group)) else group)
        if self.lms == "Canvas" and (not cell(row, self.find("id")) or tidy(name) == "student, test"):
            return None
        if not ids and not name:
            raise KitError(f"{self.path}: the row {','.join(row)!r} has no id, email or name.")
        # A spreadsheet may have turned 1001 into 1,001.00.
        ids = [id_key(id) if id_key(id).isdigit() and not id.isdigit() else id for id in ids]
        return Person(ids[0] if ids else name, name, ids[1:], group)

    def _participant(self, row: Row, name: str, ids: list[str], group: str) -> Person | None:
        if not (found := _PARTICIPANT.fullmatch(cell(row, self.find("identifier") or 0))):
            return None
        status = cell(row, self.find(*_STATUSES))
        if self.translated and re.match(r"\w*\d{4}", cell(row, 2)):  # the ID number
            ids.append(cell(row, 2))
        unnamed = self.translated and self.find(*_GROUPS) is None
        return Person(
            found[1],
            name,
            ids,
            group,
            maybe_groups=[text for text in row[2:] if text.strip()] if unnamed else [],
            status=status,
            draft=bool(_DRAFT.search(tidy(status).partition(" - ")[0])),
            time=self._time(row),
            extension=self._extension(row, status),
        )

    def _time(self, row: Row) -> datetime | None:
        bracketed = [n for n, text in enumerate(self.header) if re.search("[(（]", text)]
        translated = bracketed[0] if self.translated and bracketed[1:] else None
        text = cell(row, self.find("last modified (submission)") or translated)
        if re.search(r"\d", text) and not read_time(text):
            raise KitError(f"{self.path}: the time {text!r} is unclear. Give the sheet as it was downloaded.")
        return read_time(text)

    def _extension(self, row: Row, status: str) -> datetime | None:
        """The status gives it as "Extension granted until: ...", and an override has a column."""
        dates = [part.partition(":")[2] for part in status.split(" - ") if re.search(r"\d{4}", part)]
        if (due := cell(row, self.find("due date"))) != self._usual_due:
            dates.append(due)
        return max(filter(None, map(read_time, dates)), default=None)

    @cached_property
    def _usual_due(self) -> str:
        return mode(cell(row, self.find("due date")) for row in self.rows)

    @cached_property
    def maximum_column(self) -> int | None:
        """Moodle's. In any language it has one number all the way down, and follows the grade."""
        if not self.translated:
            return self.find("maximum grade", "scale")
        columns = range(3, len(self.header))
        values = {n: {row[n] for row, _ in self.people} for n in columns}
        steady = [n for n in columns if len(values[n]) == 1 and read_number(min(values[n]))]
        # Everyone may have the same grade too.
        return steady[-1] if steady and steady[-1] - steady[0] <= 1 else None
