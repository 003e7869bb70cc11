"""A grade: the automatic result, a person's marks and the terms. Every sheet and page is a view of it."""

from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from marginkit.model import Policy, QuestionResult, Result, counted, listed, number
from marginkit.model.rubric import for_student
from marginkit.records.adjustments import Adjustment
from marginkit.records.disk import as_json
from marginkit.records.marks import Marks
from marginkit.records.rubric import Items, Rubric
from marginkit.records.ruling import Asked, Ruling, asked, rule

CONFLICT = "two markers disagree, and a person will decide."
_PROBLEMS = {
    "changed": "the work or its points changed after marking. The mark was kept.",
    "rubric": "the rubric changed after marking.",
    "over": "the mark is more than the question is worth.",
    "conflict": CONFLICT,
}


class Terms(msgspec.Struct, frozen=True):
    policy: Policy = Policy()
    adjustments: dict[str, list[Adjustment]] = {}  # by student


class RubricLine(msgspec.Struct, frozen=True):
    text: str
    points: float
    earned: bool


class QuestionGrade(QuestionResult, frozen=True):
    comment: str = ""  # the marker's
    rubric: list[RubricLine] = []
    changes: list[str] = []  # what a marker did to the score, in words for the student


def outline(q: QuestionResult, score: float | None) -> QuestionGrade:
    return QuestionGrade(q.id, q.title, q.points, q.written, score, extra_credit=q.extra_credit)


class Grade(Result, frozen=True):
    questions: list[QuestionGrade]  # type: ignore[assignment]
    comment: str = ""  # the marker's, on the submission as a whole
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
        slim = [outline(question, question.score) for question in self.questions]
        return replace(self, questions=slim, error="", remarks=[], timings={})

    def to_json(self) -> bytes:
        """As `results/<student>.json` has it. Fields may be added to that format, and never changed."""
        names = ("auto_score", "auto_max", "manual_score", "manual_max", "total")
        fields = {"format": 1, **{name: getattr(self, name) for name in names}, **asdict(self)}
        return as_json(fields)


def final_grade(result: Result, marks: Marks, rubric: Rubric, terms: Terms) -> Grade:
    grade, policy, origin = _marked(result, marks, rubric), terms.policy, result.origin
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


def _marked(result: Result, marks: Marks, rubric: Rubric) -> Grade:
    plain = msgspec.convert(result, Grade, from_attributes=True)
    if not marks.entries:
        return plain
    status, notes = result.status, list(result.notes)
    whole = rule(marks.on(""), Asked(0, None, []), rubric.of(""))
    items = {q.id: rubric.of(q.id, q.scale) for q in plain.questions}
    ruled = [(q, rule(marks.on(q.id), asked(result, q), items[q.id])) for q in plain.questions]
    if status in ("unreadable", "grader_error"):
        # Marks given to an earlier, readable submission wait until it can be read again.
        needed = [(q, ruling) for q, ruling in ruled if not q.written] or ruled
        if not needed or any(ruling.score is None or ruling.problem == "changed" for _, ruling in needed):
            questions = [replace(q, comment=ruling.mark.comment) for q, ruling in ruled]
            return replace(plain, questions=questions, comment=whole.mark.comment)
        status = "graded"
        notes.append("A person marked this submission instead.")
    elif status == "needs_review" and (settled := whole.mark.resolved) is not None and {*notes} <= {*settled}:
        status = "graded"
        notes.append("A person has reviewed this submission.")
    troubles = [*((q.title, ruling.problem) for q, ruling in ruled), ("This submission", whole.problem)]
    for problem, note in _PROBLEMS.items():
        if titles := [title for title, found in troubles if found == problem]:
            status = "needs_review"
            notes.append(f"{listed(titles, 2)}: {note}")
    questions = [_marked_question(q, ruling, items[q.id]) for q, ruling in ruled]
    marked = replace(plain, status=status, notes=notes, questions=questions, comment=whole.mark.comment)
    if marked == plain:
        return plain
    scores = {question.id: question.score for question in result.questions}
    return replace(marked, unmarked={"status": result.status, "notes": result.notes, "scores": scores})


def _marked_question(question: QuestionGrade, ruling: Ruling, items: Items) -> QuestionGrade:
    mark, changes = ruling.mark, []
    if (score := question.score if ruling.score is None else ruling.score) is None:
        return replace(question, comment=mark.comment)
    rubric = [
        RubricLine(for_student(item.text), item.points, mark.ticks[key])
        for key, item in items.current.items()
        if key in mark.ticks and (mark.ticks[key] or (item.points > 0 and not item.added))
    ]
    if question.score is not None and score != question.score:
        changes.append(
            f"A marker changed the automatic score from {number(question.score)} to {number(score)}."
        )
    elif rubric and score != (added_up := round(sum(line.points for line in rubric if line.earned), 2)):
        why = "it cannot go beyond that" if mark.score is None else "the marker set it"
        changes.append(f"The items come to {number(added_up)}. The score is {number(score)}, as {why}.")
    if mark.extra:
        score = round(score + mark.extra, 2)
        changes.append(f"A marker added {counted(mark.extra, 'point')} of extra credit.")
    return replace(question, score=score, comment=mark.comment, rubric=rubric, changes=changes)


def from_format_1(text: str) -> Result:
    """Format 1 stored the grade alone, so the automatic result is what its marks replaced."""
    fields = msgspec.to_builtins(grade := msgspec.json.decode(text, type=Grade))
    if before := grade.unmarked:
        fields.update(status=before.get("status"), notes=before.get("notes"))
        for question in fields["questions"]:
            question["score"] = before.get("scores", {}).get(question["id"])
    return msgspec.convert(fields, Result)
