"""A source notebook as course.toml changes it. The source itself is left as it is."""

import copy
import re
from collections.abc import Iterator
from typing import Any

import nbformat

from marginkit.authoring.self_checks import self_check_name
from marginkit.authoring.source_cells import TOOLS, written_questions
from marginkit.checking.code import wrapped
from marginkit.model import Homework, Question, counted, definitions, without_markers
from marginkit.model.questions import Section, sections
from marginkit.model.source import BY_BUILD, GIVEN, NOT_SET, POINTS, TOTAL

_RUBRIC_POINTS = re.compile(r"(?m)^([-*+] +)(\d*\.?\d+)(?: points?)?:")


def reworded(homework: Homework) -> Any:
    """With its headings, total and rubrics. Every cell is still there, as the solution needs."""
    notebook = nbformat.read(homework.notebook("source"), 4)
    cells, settings = notebook.cells, homework.settings
    if settings.drop or settings.extra_credit or settings.points:
        for section in reversed(sections(homework.cells)):  # so that the earlier ones do not move
            cells[section.place].source = _with_heading(cells[section.place].source, section, homework)
        for question in (question for question in homework.questions if question.place):
            _reweigh(cells[question.place], question)
        for cell in (cell for cell in cells[:3] if cell.cell_type == "markdown"):
            cell.source = TOTAL.sub(_total(homework), cell.source)
    facts = {"Course": homework.course.settings.name, "Due": settings.due and _due(homework)}
    lines = [f"**{name}:** {fact}" for name, fact in facts.items() if fact]
    if lines and (
        title := next((s for s in sections(homework.cells) if s.heading.text == homework.title), None)
    ):
        text = cells[title.place].source
        end = (text + "\n").index("\n", title.heading.start)
        cells[title.place].source = "\n\n".join([text[:end], *lines]) + "\n" + text[end:]
    return notebook


def _due(homework: Homework) -> str:
    assert homework.settings.due
    zone = homework.settings.due.strftime("%Z") or homework.course.settings.timezone
    return f"{homework.settings.due:%A %Y-%m-%d %H:%M} {zone}".strip()


def _with_heading(text: str, section: Section, homework: Homework) -> str:
    heading, asked = section.heading, [q for q in homework.questions if q.place in section.questions]
    source = [q for q in homework.source_questions if q.place in section.questions]
    is_own = all(q.title.startswith(POINTS.sub("", heading.text)) for q in source)
    if asked == source or (section.stated_points is None and not is_own):
        return text
    usual, extra = (sum(q.points for q in asked if q.extra_credit == kind) for kind in (False, True))
    words = [counted(round(usual or extra, 2), "point")]
    words += ["written"] if "written" in "".join(found[0] for found in POINTS.finditer(heading.text)) else []
    words += [f"and {extra:g} of extra credit" if usual else "extra credit"] if extra else []
    new = POINTS.sub("", heading.text) + (f" ({', '.join(words)})" if asked else "")
    return text[: heading.start] + text[heading.start :].replace(heading.text, new, 1)


def _reweigh(cell: Any, question: Question) -> None:
    def scaled(item: re.Match[str]) -> str:
        return f"{item[1]}{counted(round(float(item[2]) * question.scale, 2), 'point')}:"

    cell.metadata.nbgrader.points = int(question.points) if question.points % 1 == 0 else question.points
    if question.scale != 1 and question.scheme.criteria and cell.cell_type == "markdown":
        cell.source = _RUBRIC_POINTS.sub(scaled, cell.source)


def _total(homework: Homework) -> str:
    def points(written: bool) -> float:
        return round(
            sum(q.points for q in homework.questions if q.written == written and not q.extra_credit), 2
        )

    code, written = points(False), points(True)
    total = (
        f"**Points:** {code + written:g}, of which {code:g} are for code and {written:g} for written answers."
    )
    extra = sum(question.points for question in homework.questions if question.extra_credit)
    return f"{total} Extra credit adds up to {extra:g}." if extra else total


def for_students(homework: Homework) -> tuple[Any, list[int]]:
    """The source that nbgrader makes the hand-out from, and each of its cells' place in the real one."""
    notebook, gone = reworded(homework), set[int]()
    cells, given = notebook.cells, given_instead(homework)
    for question in homework.dropped:
        own = [*question.answer_cells, question.place]
        kept = (own if _is_summed_up(question, homework) else own[:-1]) if question in given else []
        gone |= set(own) - set(kept)
        for place in kept:
            cells[place].source = without_markers(cells[place].source)
            cells[place].metadata.nbgrader.update(grade=False, solution=False, locked=True)
            cells[place].metadata.nbgrader.pop("points", None)
        if not _say_dropped(cells, question, homework, GIVEN if kept else NOT_SET) and not kept:
            cells[question.place] = nbformat.v4.new_markdown_cell(NOT_SET, id=f"not-set-{question.place}")
            gone.remove(question.place)
    for cell in (cell for cell in cells if cell.cell_type == "code" and TOOLS in cell.source):
        cell.source = "\n".join([cell.source, *_for_the_summary(homework, cell.source)])
    places = [place for place in range(len(cells)) if place not in gone]
    notebook.cells = [copy.copy(cells[place]) for place in places]
    return notebook, places


def given_instead(homework: Homework) -> list[Question]:
    """The dropped tasks that the rest of the notebook needs."""
    given: list[Question] = []
    while True:
        left_out = [question for question in homework.dropped if question not in given]
        absent = {place for question in left_out for place in (*question.answer_cells, question.place)}
        code = [c.source for n, c in enumerate(homework.cells) if c.kind == "code" and n not in absent]
        used = set(re.findall(r"\w+", "\n".join(text for text in code if TOOLS not in text)))
        used.update(re.findall(r"`(\w+)", "\n".join(question.prompt for question in homework.questions)))
        asked_anew = {name for question in homework.questions for name in question.variables}
        needed = [q for q in left_out if used & {*q.names} - asked_anew or _is_summed_up(q, homework)]
        if not needed:
            return given
        given += needed


def _is_summed_up(question: Question, homework: Homework) -> bool:
    """Whether a summary that `build` does not write calls its self-check."""
    names = [each.name for each in definitions(question.source) if each.kind and not question.written]
    others = (
        c.source for n, c in enumerate(homework.cells) if n > question.place and BY_BUILD not in c.source
    )
    return bool(names) and any(re.search(rf"\b{name}\b", code) for code in others for name in names)


def _say_dropped(cells: list[Any], question: Question, homework: Homework, note: str) -> bool:
    """Under its heading, which stays since the text refers to tasks by number. False if it shares one."""
    section = next((s for s in reversed(sections(homework.cells)) if question.place in s.questions), None)
    if not section or section.questions != [question.place]:
        return False
    text, title = cells[section.place].source, POINTS.sub("", section.heading.text)
    *_, heading = re.finditer(rf"(?m)^#+ +{re.escape(title)}.*", text)
    cells[section.place].source = f"{text[: heading.end()]}\n\n{note}" + (
        text[heading.end() :] if note == GIVEN else ""
    )
    return True


def _for_the_summary(homework: Homework, tools: str) -> Iterator[str]:
    """Statements after the tools, so that the grader still knows those for given code."""
    for name in map(self_check_name, homework.dropped):
        yield from [f"del TASKS[{name!r}]"] if f"{name!r}:" in tools else []
    if (written := written_questions(homework.questions)) != written_questions(homework.source_questions):
        yield f"WRITTEN_QUESTIONS[:] = {wrapped(written, 90)}"
