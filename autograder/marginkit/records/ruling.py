"""What the marks on one question come to. The marking page's `rule` does the same, offline."""

from dataclasses import dataclass
from typing import Literal

from marginkit.model import QuestionResult, Result
from marginkit.records.marks import UNMARKED, Mark, subject
from marginkit.records.rubric import Items

Problem = Literal["", "changed", "rubric", "over", "conflict"]


@dataclass(frozen=True)
class Ruling:
    mark: Mark = UNMARKED
    score: float | None = None  # before extra credit
    problem: Problem = ""  # why a person must look again


@dataclass(frozen=True)
class Asked:
    """One student's question, as far as a ruling depends on it."""

    points: float
    automatic: float | None
    subject: list[str]
    scale: float = 1


def asked(result: Result, question: QuestionResult) -> Asked:
    return Asked(question.points, question.score, subject(result, question), question.scale)


def rule(marks: list[Mark], asked: Asked, items: Items) -> Ruling:
    """`marks` are those that stand."""
    marks = [mark.at_scale(asked.scale) for mark in marks]
    if not all(mark.agrees_with(marks[0]) for mark in marks):
        return Ruling(problem="conflict")
    rulings = (_rule(mark, asked, items) for mark in marks)
    return min(rulings, key=lambda ruling: bool(ruling.problem), default=Ruling())


def _rule(mark: Mark, asked: Asked, items: Items) -> Ruling:
    if not mark.is_scored:
        return Ruling(mark)
    score = mark.score
    if score is None:
        if items.disputed.intersection(mark.earned):
            return Ruling(mark, problem="conflict")
        earned = sum(items.current[key].points for key in mark.earned if key in items.current)
        score = round(min(max(earned, 0.0), asked.points), 2)
    if score != asked.automatic and set(mark.seen).isdisjoint(asked.subject):
        return Ruling(mark, score, "changed")
    unjudged = any(not item.added and key not in mark.ticks for key, item in items.current.items())
    if mark.score is None and (unjudged or not items.current.keys() >= set(mark.earned)):
        return Ruling(mark, score, "rubric")
    return Ruling(mark, score, "over" if score > asked.points else "")
