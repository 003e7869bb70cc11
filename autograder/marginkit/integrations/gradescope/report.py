"""Turns a result into Gradescope's `results.json`, and decides what students see before publication.

No row is `hidden`: one would keep the total from students even after grades are published.
"""

from collections.abc import Iterator
from typing import Any

from marginkit.model import QuestionResult, Result, counted, printable

Json = dict[str, Any]
_NOW, _LATER = "visible", "after_published"
_NOT_A_GRADE = "The 0 that Gradescope shows is a placeholder, not your grade."
_UNREADABLE = "Download your notebook as an .ipynb file, check that your work is in it, and upload that."
_GRADER_ERROR = (
    "The grader failed, or ran out of time or memory. If your notebook is very large, clear its outputs and "
    "upload it again. Otherwise tell your instructor, who can see the cause and grade this submission again."
)
_REVIEW = (
    "The automatic score may not reflect your work, for the reason above. If you can put it right, "
    "upload again. Otherwise ask your instructor to look at this submission."
)
_PREVIEW = (
    "The first checks, below, cover the basics of each task. Passing them does not promise full marks. "
    "The other checks and your score appear when grades are published."
)


def results(result: Result, preview: Result | None = None, days: int = 0, penalty: float = 0) -> Json:
    """`preview` is a pass that met no hidden data. If there is one, only its text is shown at once."""
    scored = result.auto_score is not None
    rows = [] if scored else [_not_graded(result)]
    shown = preview or result
    if shown.auto_score is not None:
        rows.append(_receipt(shown, _NOW, _PREVIEW if preview and scored else ""))
        rows += [_checked(q, _NOW, counts=not preview) for q in shown.questions if q.checks]
        rows += [_written(q) for q in shown.questions if q.written]
    if preview and scored:
        if (result.status, result.notes) != (preview.status, preview.notes):
            rows.append(_receipt(result, _LATER, ""))
        rows += [_checked(q, _LATER, counts=True) for q in result.questions if q.checks]
    if penalty and scored:
        cost = f"That costs {counted(penalty, 'point')}."
        rows.append(_row(f"Handed in {counted(days, 'day')} late", False, _NOW, cost))
    return {
        "score": round(max((result.auto_score or 0) - penalty, 0), 2),
        "output": "" if scored else f"NOT GRADED. {_NOT_A_GRADE}",
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": rows,
    }


def _row(name: str, passed: bool, visibility: str, *paragraphs: str) -> Json:
    status = "passed" if passed else "failed"
    output = printable("\n\n".join(filter(None, paragraphs)))
    return {"name": printable(name), "status": status, "visibility": visibility, "output": output}


def _not_graded(result: Result) -> Json:
    if result.status == "unreadable":
        return _row("Not graded: your file could not be read", False, _NOW, *result.notes, _UNREADABLE)
    # Its notes and error may quote what student code made of hidden data.
    return _row("Not graded: the grader did not finish", False, _NOW, _GRADER_ERROR)


def _receipt(result: Result, visibility: str, footer: str) -> Json:
    read = f"{result.file} was read."
    if result.status == "needs_review":
        return _row("Needs review by a person", False, visibility, read, *result.notes, _REVIEW, footer)
    return _row("Your file was read", True, visibility, read, *result.notes, footer)


def _written(question: QuestionResult) -> Json:
    found = bool(question.answer or question.figures)
    name = f"{question.title} ({counted(question.points, 'point')}, marked by a person)"
    return _row(name, found, _NOW, "An answer was found." if found else "No answer was found.")


def _checked(question: QuestionResult, visibility: str, counts: bool) -> Json:
    passed = [check.title for check in question.checks if check.status == "passed"]
    stand_ins = ", ".join(dict.fromkeys(name for check in question.checks for name in check.stand_ins))
    row = _row(
        question.title if counts else f"{question.title}: first checks",
        len(passed) == len(question.checks),
        visibility,
        f"Checks passed: {len(passed)} of {len(question.checks)}.",
        stand_ins and f"Checked with a correct {stand_ins} in place of yours, so that a mistake costs once.",
        *_failures(question),
        "\n".join(f"Passed: {title}" for title in dict.fromkeys(passed)),
    )
    return (
        row | {"score": question.score, "max_score": 0 if question.extra_credit else question.points}
        if counts
        else row
    )


def _failures(question: QuestionResult) -> Iterator[str]:
    for checks in question.failures():
        first = checks[0]
        lines = [f"Not met: {title}" for title in dict.fromkeys(check.title for check in checks)]
        lines += [first.advice, first.pattern, first.example, first.message, first.traceback]
        yield "\n".join(filter(None, [*lines, first.printed and f"Your code printed:\n{first.printed}"]))
