"""The feedback as a notebook of text cells, for an LMS that would give a page the notebook's name."""

import html
import json
import re
from collections.abc import Iterator

from marginkit.model import counted, number, printable
from marginkit.model.text import MATHS
from marginkit.records.grade import Grade, QuestionGrade
from marginkit.views.pages import image_type
from marginkit.views.prose import tex_of

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&!]|^[-+=]", re.MULTILINE)
_NO_SCORE = {
    "unreadable": "Your submission could not be read. It has no score yet, which is not a zero.",
    "grader_error": "The grader failed on your submission. That is not your fault, and it is not a zero.",
}


def _text(text: str) -> str:
    """As character references, which neither Markdown, HTML nor MathJax reads as markup."""
    plain = _MARKUP.sub(lambda mark: f"&#{ord(mark[0])};", printable(text))
    return re.sub(r"\n\s*", "<br>", plain.strip().replace("$", "<span>&#36;</span>"))


def _with_maths(text: str) -> str:
    """Formulas are left for the notebook to set, less what could be a tag or a link."""
    pieces, end = [], 0
    for found in filter(tex_of, MATHS.finditer(text)):
        tex = tex_of(found)
        typed = f"${tex}$" if found["bracketed"] or found["parenthesised"] else found[0]
        formula = " ".join(printable(typed).split()).replace("<", r"\lt ").replace(">", r"\gt ")
        pieces += [_text(text[end : found.start()]), formula.replace("](", "] (")]
        end = found.end()
    return " ".join(filter(None, [*pieces, _text(text[end:])]))


def _comment(text: str) -> list[str]:
    return [f"**From the marker:** {_with_maths(text)}"] if text else []


def _block(text: str, language: str = "text") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{printable(text)}\n{fence}"


def _points(score: float | None, maximum: float) -> str:
    return "not marked yet" if score is None else f"{number(score)} / {number(maximum)}"


def _summary(grade: Grade) -> Iterator[str]:
    yield f"# Feedback: {_text(grade.title)}"
    yield _text(" · ".join(filter(None, [grade.name or grade.student, grade.file])))
    if grade.status in _NO_SCORE:
        yield _NO_SCORE[grade.status]
        yield from map(_text, grade.notes if grade.status == "unreadable" else [])
        for text in (grade.comment, *(f"{q.title}: {q.comment}" for q in grade.questions if q.comment)):
            yield from _comment(text)
        return
    yield f"**Total: {_points(grade.total, grade.auto_max + grade.manual_max)}**"
    if grade.status == "needs_review":
        yield "**A person will look at this submission, so the score may change.**"
    yield from map(_text, [*grade.changes, *grade.notes])
    yield from _comment(grade.comment)
    rows = [f"| {_text(q.title)} | {_points(q.score, q.points)} |" for q in grade.questions]
    yield "\n".join(["| Question | Points |", "|:--|--:|", *rows])


def _question(question: QuestionGrade, was_read: bool) -> Iterator[str]:
    yield f"## {_text(question.title)}: {_points(question.score, question.points)}"
    yield from map(_text, question.changes)
    for line in question.rubric:
        verdict = "Missed" if not line.earned else "Lost" if line.points < 0 else "Earned"
        yield f"- **{verdict} {counted(abs(line.points), 'point')}:** {_with_maths(line.text)}"
    yield from _comment(question.comment)
    if stand_ins := ", ".join(dict.fromkeys(name for check in question.checks for name in check.stand_ins)):
        yield f"Checked with a correct {_text(stand_ins)} in place of yours, so that a mistake costs once."
    for group in question.failures():
        first, lost = group[0], round(sum(check.lost for check in group), 2)
        yield f"**Not met ({counted(lost, 'point')}):** {_text(first.title)}"
        yield from [f"> {_text(first.advice)}"] if first.advice else []
        yield from [_text(first.pattern)] if first.pattern else []
        yield from [_block(first.example, "python")] if first.example else []
        yield _block("\n\n".join(filter(None, [first.message, first.traceback])))
    for excerpt in question.code if question.failures() else []:
        yield f"Your code, in cell {excerpt.cell}:"
        yield _block(excerpt.source, "python")
    if question.checks and not question.failures():
        yield "Every check passed."
    if question.written and (question.answer or was_read):
        yield f"> {_with_maths(question.answer)}" if question.answer else "No answer was found."
    for figure in [] if question.written else question.figures:
        yield f"![Your figure](data:{image_type(figure)};base64,{figure})"


def _cells(grade: Grade) -> list[str]:
    questions = [] if grade.status in _NO_SCORE else grade.questions
    questions = sorted(questions, key=lambda question: not question.lost_points)
    was_read = grade.unmarked.get("status") not in _NO_SCORE
    return ["\n\n".join(parts) for parts in (_summary(grade), *(_question(q, was_read) for q in questions))]


def feedback_notebook(grade: Grade) -> str:
    cells = [{"cell_type": "markdown", "metadata": {}, "source": source} for source in _cells(grade)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": kernel}, "cells": cells}
    return json.dumps(notebook)


def feedback_script(grade: Grade) -> str:
    """The same as comments, for a student who handed in a .py file."""
    text = "\n\n".join(_cells(grade)).replace("<br>", "\n")
    text = re.sub(r"!\[Your figure\]\(data:.*\)|</?span>", "", text)
    return "".join(f"# {line}".rstrip() + "\n" for line in html.unescape(text).splitlines())
