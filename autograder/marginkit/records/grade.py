"""A grade: the automatic result, a person's marks and the terms. Every sheet and page is a view of it."""

from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from marginkit.model import Policy, QuestionResult, Result, counted, number
from marginkit.records.adjustments import Adjustment
from marginkit.records.disk import as_json
from marginkit.records.marks import Mark, Marks


class Terms(msgspec.Struct, frozen=True):
    policy: Policy = Policy()
    adjustments: dict[str, list[Adjustment]] = {}  # by student


class QuestionGrade(QuestionResult, frozen=True):
    comment: str = ""  # the marker's


class Grade(Result, frozen=True):
    questions: list[QuestionGrade]  # type: ignore[assignment]
    unmarked: dict[str, Any] = {}  # the status, notes and scores that the marks replaced
    days_late: int = 0
    penalty: float = 0
    adjustment: float = 0
    changes: list[str] = []  # those three, and any new deadline, in words for the student
    outdated: bool = False  # the checks have changed since, and it could not be graded again

    @property
    def manual_max(self) -> float:
        return self.maximum(written=True)

    @property
    def manual_score(self) -> float | None:
        return self.score(written=True)

    @property
    def total(self) -> float | None:
        if self.auto_score is None or self.manual_score is None:
            return None
        earned = max(self.auto_score + self.manual_score - self.penalty, 0)
        return round(max(earned + self.adjustment, 0.0), 2)

    def why_not_final(self) -> str:
        if self.status != "graded":
            score = "" if self.total is None else f", with a total of {self.total:g}"
            return f"{self.status}{score}. {' '.join(self.notes)}".strip()
        if self.outdated:
            return "the checks may have changed since it was graded. Run `marginkit grade` again"
        return "written answers are not all marked (marginkit review)" if self.total is None else ""

    def scores_only(self) -> "Grade":
        """Small enough to keep for a whole class."""
        slim = [QuestionGrade(q.id, q.title, q.points, q.written, q.score) for q in self.questions]
        return replace(self, questions=slim, error="", remarks=[], timings={})

    def to_json(self) -> bytes:
        """As `results/<student>.json` has it. Fields may be added to that format, and never changed."""
        names = ("auto_score", "auto_max", "manual_score", "manual_max", "total")
        fields = {"format": 1, **{name: getattr(self, name) for name in names}, **asdict(self)}
        return as_json(fields)


def final_grade(result: Result, marks: Marks, terms: Terms) -> Grade:
    grade, policy, origin = _marked(result, marks), terms.policy, result.origin
    own = terms.adjustments.get(result.student, [])
    due = next((adjustment.due for adjustment in own if adjustment.due), origin.extension)
    days = policy.days_late(origin.time, due)
    penalty = policy.penalty(days, grade.auto_max + grade.manual_max)
    changes = list(map(str, own))
    if due and due is origin.extension:
        changes.insert(0, f"Your deadline was {due:%Y-%m-%d %H:%M}.")
    if penalty:
        rate = f"{number(policy.late.percent_per_day)}% a day"
        changes.append(f"Handed in {counted(days, 'day')} late, at {rate}: -{counted(penalty, 'point')}.")
    adjustment = round(sum(each.points for each in own), 2)
    grade = replace(grade, late=result.late or days > 0, days_late=days, penalty=penalty)
    return replace(grade, adjustment=adjustment, changes=changes)


def _marked(result: Result, marks: Marks) -> Grade:
    plain = msgspec.convert(result, Grade, from_attributes=True)
    status, notes = result.status, list(result.notes)
    pairs = [(question, marks.questions.get(question.id, Mark())) for question in plain.questions]
    if status in ("unreadable", "grader_error"):
        # Marks given to an earlier, readable submission wait until it can be read again.
        needed = [(q, mark) for q, mark in pairs if not q.written] or pairs
        if not needed or any(mark.score is None or mark.is_stale(result, q) for q, mark in needed):
            return plain
        status = "graded"
        notes.append("A person marked this submission instead.")
    elif status == "needs_review" and marks.settle(result):
        status = "graded"
        notes.append("A person has reviewed this submission.")
    questions = []
    for question, mark in pairs:
        score = question.score if mark.score is None else mark.score
        if score is not None and mark.extra:
            score = round(score + mark.extra, 2)
        questions.append(replace(question, score=score, comment=mark.comment))
        if mark.is_stale(result, question):
            status = "needs_review"
            what = "the answer" if question.written else "the automatic score"
            notes.append(f"{question.title}: {what} or its points changed after marking. The mark was kept.")
    if (marked := replace(plain, status=status, notes=notes, questions=questions)) == plain:
        return plain
    scores = {question.id: question.score for question in result.questions}
    return replace(marked, unmarked={"status": result.status, "notes": result.notes, "scores": scores})


def from_format_1(text: str) -> Result:
    """Format 1 stored the grade alone, so the automatic result is what its marks replaced."""
    fields = msgspec.to_builtins(grade := msgspec.json.decode(text, type=Grade))
    if before := grade.unmarked:
        fields.update(status=before.get("status"), notes=before.get("notes"))
        for question in fields["questions"]:
            question["score"] = before.get("scores", {}).get(question["id"])
    return msgspec.convert(fields, Result)
