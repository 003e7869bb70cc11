"""What a person entered, kept apart from the results so that regrading cannot touch it."""

import json
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from marginkit.model import KitError, QuestionResult, Result, number
from marginkit.records import disk

Points = Annotated[float, Meta(ge=0)]


class Mark(Struct, forbid_unknown_fields=True):
    score: Points | None = None  # for a coding question, in place of the automatic score
    extra: Points | None = None
    comment: str = ""
    seen: list[str] = []  # the question's `subject` when the score was given

    def is_stale(self, result: Result, question: QuestionResult) -> bool:
        agrees = not question.written and self.score == question.score
        return self.score is not None and not agrees and set(self.seen).isdisjoint(subject(result, question))


class Marks(Struct, forbid_unknown_fields=True):
    student: str
    questions: dict[str, Mark] = {}
    resolved: list[str] | None = None  # the notes of a needs_review result that a person has settled
    flagged: bool = False  # formgrader's bookmark
    format: Literal[1] = 1

    def settle(self, result: Result) -> bool:
        return self.resolved is not None and set(result.notes) <= set(self.resolved)


def subject(result: Result, question: QuestionResult) -> list[str]:
    """Digests of what a marker judges. A mark holds while any of them is unchanged."""
    judged: list[object] = [number(question.score) or result.submission]
    if question.written:
        # Plots differ at every run, so they count only where there is nothing else.
        judged = [[*question.answer.split(), *question.pasted] or question.figures]
        if question.answer and result.submission:
            judged.append(result.submission)  # once a prompt is reworded, its old words read as the student's
    return [disk.short_digest(json.dumps([number(question.points), part])) for part in judged]


def _path(out: Path, student: str) -> Path:
    return out / "marks" / f"{disk.unique_stem(student)}.json"


def load_marks(out: Path, student: str) -> Marks:
    path = _path(out, student)
    try:
        return msgspec.json.decode(disk.read(path), type=Marks)
    except FileNotFoundError:
        return Marks(student)
    except ValueError as error:
        raise KitError(f"{path} holds marks, but cannot be read ({error}). Repair or remove it.") from None


def has_marks(out: Path, student: str) -> bool:
    return _path(out, student).exists()


def marks_for(out: Path, result: Result) -> Marks:
    """A group's work is marked once, under its first member, unless this member has marks of their own."""
    shared = result.origin.group and not has_marks(out, result.student)
    return load_marks(out, result.origin.group[0] if shared else result.student)


def move_marks(out: Path, old: str, new: str) -> None:
    if has_marks(out, old) and not has_marks(out, new):
        save_marks(out, replace(load_marks(out, old), student=new))
        _path(out, old).unlink()


def save_marks(out: Path, marks: Marks) -> None:
    disk.write(_path(out, marks.student), disk.as_json(marks), durable=True)
