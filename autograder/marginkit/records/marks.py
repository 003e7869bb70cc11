"""What people entered about a submission, kept apart from its result so that regrading cannot touch it."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from marginkit.model import KitError, QuestionResult, Result, number
from marginkit.records import disk
from marginkit.records.entries import Entry, sole_writer, standing, unknown
from marginkit.records.rubric import load_rubric, save_rubric

Points = Annotated[float, Meta(ge=0)]


class Mark(Entry, frozen=True, kw_only=True):
    ticks: dict[str, bool] = {}  # every rubric item that the marker had before them
    score: Points | None = None  # typed, in place of the items' sum or the automatic score
    extra: Points | None = None
    comment: str = ""
    seen: list[str] = []  # the question's `subject` when the score was given
    resolved: list[str] | None = None  # the notes of a needs_review result that a person has settled
    flagged: bool = False  # a bookmark for the instructor, which changes no grade

    @property
    def earned(self) -> list[str]:
        return sorted(key for key, ticked in self.ticks.items() if ticked)

    @property
    def is_scored(self) -> bool:
        return self.score is not None or bool(self.ticks)

    def at_scale(self, scale: float) -> "Mark":
        return replace(self, scale=scale, score=self.score and round(self.score * scale / self.scale, 2))

    def agrees_with(self, other: "Mark") -> bool:
        said = ("earned", "is_scored", "score", "extra", "comment", "resolved", "flagged")
        return all(getattr(self, name) == getattr(other, name) for name in said)


UNMARKED = Mark(id="", question="")


class Marks(Struct, frozen=True, forbid_unknown_fields=True):
    student: str
    entries: list[Mark] = []
    format: Literal[2] = 2

    def on(self, question: str) -> list[Mark]:
        """Those that stand. If there are several, they agree or are a conflict."""
        marks = standing([mark for mark in self.entries if mark.question == question])
        real = [mark for mark in marks if not mark.agrees_with(UNMARKED)]
        if len(real) in (0, len(marks)):
            return marks
        # A mark that was made and taken back, on its own, disagrees with nobody.
        shared = set().union(*map(self._past, real))
        return [mark for mark in marks if mark in real or self._past(mark) & shared]

    def _past(self, mark: Mark) -> set[str]:
        replaces, ids = {entry.id: entry.replaces for entry in self.entries}, list(mark.replaces)
        for id in ids:
            ids += replaces.pop(id, [])
        return set(ids)


class _Format1(Struct, forbid_unknown_fields=True):
    student: str
    questions: dict[str, dict[str, Any]] = {}
    resolved: list[str] | None = None
    flagged: bool = False
    format: Literal[1] = 1

    def migrated(self) -> Marks:
        whole = {"resolved": self.resolved, "flagged": self.flagged}
        found = self.questions | ({"": whole} if self.flagged or self.resolved is not None else {})
        entries = [fields | {"id": f"format 1: {id}", "question": id} for id, fields in found.items()]
        return Marks(self.student, msgspec.convert(entries, list[Mark]))


def subject(result: Result, question: QuestionResult) -> list[str]:
    """Digests of what a marker judges. A mark holds while any of them is unchanged."""
    points, score = question.points / question.scale, question.score  # a reweighting changes nothing here
    if score is not None and question.scale != 1:
        score = sum(check.points - check.lost for check in question.checks) / question.scale
    judged: list[object] = [number(score) or result.submission]
    if question.written:
        # Plots differ at every run, so they count only where there is nothing else.
        judged = [[*question.answer.split(), *question.pasted] or question.figures]
        if question.answer and result.submission:
            judged.append(result.submission)  # once a prompt is reworded, its old words read as the student's
    return [disk.short_digest(json.dumps([number(points), part])) for part in judged]


def marks_path(out: Path, student: str) -> Path:
    return out / "marks" / f"{disk.unique_stem(student)}.json"


def load_marks(out: Path, student: str) -> Marks:
    path = marks_path(out, student)
    try:
        fields = msgspec.json.decode(disk.read(path), type=dict)
        if fields.get("format", 1) == 1:
            return msgspec.convert(fields, _Format1).migrated()
        return msgspec.convert(fields, Marks)
    except FileNotFoundError:
        return Marks(student)
    except ValueError as error:
        raise KitError(f"{path} holds marks, but cannot be read ({error}). Repair or remove it.") from None


def has_marks(out: Path, student: str) -> bool:
    return marks_path(out, student).exists()


def holder(out: Path, student: str, group: list[str]) -> str:
    """A group's work is marked once, under one member, unless this member has marks of their own."""
    return next((member for member in (student, *group) if has_marks(out, member)), [*group, student][0])


def marks_for(out: Path, result: Result) -> Marks:
    return load_marks(out, holder(out, result.student, result.origin.group))


def follow_group(out: Path, before: Result, now: Result) -> None:
    """Keeps a group's marks when the member who held them has left it."""
    old, new = (holder(out, result.student, result.origin.group) for result in (before, now))
    if before.submission == now.submission and not has_marks(out, new) and has_marks(out, old):
        add_marks(out, new, load_marks(out, old).entries)


def move_marks(out: Path, old: str, new: str) -> None:
    with sole_writer(out):
        if has_marks(out, old) and not has_marks(out, new):
            _save(out, replace(load_marks(out, old), student=new))
            marks_path(out, old).unlink()
        if (rubric := load_rubric(out)).secret:
            earlier = {name: new if now == old else now for name, now in rubric.renamed.items()}
            save_rubric(out, replace(rubric, renamed=earlier | {old: new}))


def add_marks(out: Path, student: str, entries: list[Mark]) -> list[Mark]:
    """Returns those that were new. They are on the disk by then."""
    with sole_writer(out):
        marks = load_marks(out, student)
        if new := unknown(entries, marks.entries):
            _save(out, replace(marks, entries=[*marks.entries, *new]))
    return new


def _save(out: Path, marks: Marks) -> None:
    disk.write(marks_path(out, marks.student), disk.as_json(marks), durable=True)
