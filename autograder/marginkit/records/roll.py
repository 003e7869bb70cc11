"""The whole class of a graded folder: everyone's grade, absentees included, under today's terms."""

import re
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

import msgspec
from msgspec.structs import replace

from marginkit.intake.roster import Person, Roster
from marginkit.model import KitError, Result, Who
from marginkit.model.result import Status
from marginkit.records import adjustments, disk
from marginkit.records.folder import Files, load_identities, stored
from marginkit.records.grade import Grade, Terms, final_grade, outline
from marginkit.records.marks import marks_for
from marginkit.records.owner import current_terms
from marginkit.records.rubric import load_rubric

_ROSTER, _KEPT = "automatic/roster", ".kept.json"  # no student's file lacks an extension
UNADJUSTED = f"With no submission, the points in {adjustments.FILE} give no grade. Enter it in the LMS."
_DAMAGED = "The stored result is damaged. Grade this student's files again."


def load_roster(out: Path) -> Roster:
    try:
        return msgspec.json.decode(disk.read(out / _ROSTER), type=Roster)
    except FileNotFoundError:
        return Roster()
    except ValueError:
        raise KitError(f"The roster kept in {out} is damaged. Give --roster again.") from None


def save_roster(out: Path, roster: Roster) -> None:
    disk.write(out / _ROSTER, disk.as_json(roster))


class Roll:
    def __init__(
        self, out: Path, coming: Iterable[Who] = (), roster: Roster | None = None, going: Container[str] = ()
    ) -> None:
        """`coming` are submissions that are about to be graded, and `going` the rows that they replace."""
        self.out, roster = out, roster or load_roster(out)
        staying = (who for who in load_identities(out) if who.student not in going)
        rows = {who.student: who for who in (*staying, *coming)}
        matches = {student: roster.find(who, []) for student, who in rows.items()}
        present = {found[0] for found in matches.values() if len(found) == 1}
        self.absent = [person for person in roster.people if person not in present and person.id not in rows]
        people = [_person(who, matches[student]) for student, who in rows.items()]
        self.teams = _teams(list(rows.values()), people)
        by_student, self.unknown = adjustments.read_adjustments(out, Roster(people + self.absent))
        self.unadjusted = [p for p in self.absent if any(a.points for a in by_student.get(p.id, []))]
        self.version, policy = current_terms(out)
        self.terms = Terms(policy, by_student)
        self._kept = set(msgspec.json.decode(disk.read(out / _KEPT))) if (out / _KEPT).is_file() else set()

    def keep(self, students: Iterable[str]) -> None:
        """Notes those whom a run could not reach. Format 1 does not say which checks graded them."""
        self._kept = set(students)
        disk.write(self.out / _KEPT, disk.as_json(sorted(self._kept)))

    def grades(self, refresh: bool = False) -> Iterator[tuple[Grade, Files | None]]:
        """One at a time. With `refresh`, also brings `results/` up to date."""
        last, rubric = Result("", "", "missing", []), load_rubric(self.out)
        for files, result in stored(self.out):
            if not result:
                yield _unscored(last, "grader_error", Person(files.stem), [_DAMAGED]), files
                continue
            grade = final_grade(result, marks_for(self.out, result), rubric, self.terms)
            stale = result.version != self.version if result.version else result.student in self._kept
            grade, last = replace(grade, outdated=stale and result.auto_score is not None), result
            if refresh:
                files.write(grade, None if files.automatic.exists() else result)
            yield grade, files
        for person in self.absent:
            yield _unscored(last, "missing", person, [UNADJUSTED] if person in self.unadjusted else []), None

    def require_known(self) -> None:
        if self.unknown:
            raise KitError(
                f"{self.out / adjustments.FILE} names {self.unknown[0]!r}, who is not in grades.csv. "
                "Use the id from there, or grade with --roster, or delete that row."
            )


def _unscored(like: Result, status: Status, person: Person, notes: list[str]) -> Grade:
    questions = [outline(question, None) for question in like.questions]
    return Grade(like.homework, like.title, status, questions, notes, student=person.id, name=person.name)


def _teams(rows: list[Who], people: list[Person]) -> dict[str, str]:
    """By student, a name that a group's members have in common, as do the rows of one who handed in twice."""
    groups = {member: who.origin.group[0] for who in rows for member in who.origin.group}
    groups |= {person.id: f"group {person.group}" for person in people if person.group}
    teams = {}
    for who in rows:
        origin, own = who.origin, who.student
        if origin.sure and not origin.section:  # otherwise the same name may be two people's
            own = re.sub(r" ?\(\d\)$", "", origin.label if own.startswith(f"{origin.label} (") else own)
        teams[who.student] = groups.get(who.student) or groups.get(own, own)
    return teams


def _person(who: Who, found: list[Person]) -> Person:
    on_roster = found[0] if len(found) == 1 else Person("")
    aliases = [id for id in (*who.origin.aliases, on_roster.id, *on_roster.aliases) if id]
    return Person(who.student, on_roster.name or who.name, aliases, on_roster.group)
