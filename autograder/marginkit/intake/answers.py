"""Finds the written answers, whatever became of the cells that were meant to hold them."""

import base64
import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass, field

from marginkit.intake import limits
from marginkit.intake.cells import Cell
from marginkit.intake.places import placed
from marginkit.model import Homework
from marginkit.model.source import SourceCell, wording

_PLACEHOLDER = re.compile(r"YOUR ANSWER HERE *|# YOUR CODE HERE|raise NotImplementedError\(\)")
_NOT_SHOWN = "\n\n(A pasted picture is too large to show here, or not a PNG or JPEG. Open the notebook.)"
_PLOT_NOT_SHOWN = "\n\n(Not every saved plot could be shown here. Open the notebook.)"
_PICTURE_LINK = re.compile(r"!\[[^\[\]\n]*\]\((?:attachment:[^()\n]*)\)")


@dataclass
class Answer:
    text: str
    figures: list[str] = field(default_factory=list)  # base64: plots above it, then pasted pictures
    pasted: list[str] = field(default_factory=list)  # a digest of each pasted picture, shown or not
    printed: str = ""  # the end of the text saved above it


def _plain(text: str) -> str:
    return "".join(text.split())


def _gathered(cells: list[Cell], homework: Homework) -> dict[int, list[Cell]]:
    """For each source cell, the student's version of it and the new cells below that."""
    gathered: dict[int, list[Cell]] = defaultdict(list)
    below, named = -1, None
    for cell, index, label in placed(cells, homework):
        if index is not None:
            below, named = index, None
        elif label is not None:
            named = label
        places = {below if named is None else named}
        # Under one question, a cell that opens with the name of another may be meant for either.
        if below >= 0 and any(c.solution and c.points is not None for c in homework.cells[below : below + 2]):
            places.add(below)
        for place in places:
            gathered[place].append(cell)
    return gathered


def find_answers(cells: list[Cell], homework: Homework) -> tuple[dict[str, Answer], list[str]]:
    """The answers by question, and the text that was typed anywhere else."""
    source, gathered = homework.cells, _gathered(cells, homework)
    answers, previous, elsewhere = {}, -1, set(gathered)
    written = {question.id for question in homework.source_questions if question.written}
    for n, question in enumerate(source):
        if question.points is None:
            continue
        if question.grade_id in written:
            first = n - 1 if n - 1 > previous and source[n - 1].kind == "markdown" else n
            end = n + 1 if question.solution else _end_of_task(source, n)
            own = list({id(cell): cell for i in range(first, end) for cell in gathered[i]}.values())
            given = [cell.given_text.strip() for cell in source[first:end]]
            elsewhere -= {*range(first, end)}
            # New cells after a written answer belong to it; after a self-check, they lead up to this one.
            start = previous + 1 if source[previous].grade_id in written else previous
            above = [cell for i in range(start, end) for cell in gathered[i]]
            plots = [plot for cell in above for plot in cell.plots]
            printed = "\n".join(cell.output.strip("\n") for cell in above if cell.output)
            texts, pasted = [_added(cell, given) for cell in own], [p for cell in own for p in cell.pasted]
            answers[question.grade_id] = _answer(texts, pasted, plots, printed[-limits.PRINTED_CHARS :])
        previous = n
    return answers, _remarks({place: gathered[place] for place in sorted(elsewhere)}, source)


def _end_of_task(source: tuple[SourceCell, ...], task: int) -> int:
    """One of nbgrader's task cells is answered in the cells below it."""
    below = range(task + 1, len(source))
    return next((n for n in below if source[n].points is not None or source[n].headings), len(source))


def _remarks(gathered: dict[int, list[Cell]], source: tuple[SourceCell, ...]) -> list[str]:
    remarks, room = [], limits.ANSWER_CHARS
    for place, cells in gathered.items():
        given = [source[place].given_text.strip()] if place >= 0 else []
        text = "\n\n".join(filter(None, (_added(cell, given) for cell in cells if cell.kind == "markdown")))
        if text and room > 0:
            heading = next(
                (h.text for cell in reversed(source[: place + 1]) for h in reversed(cell.headings)), ""
            )
            remarks.append(f"*Under “{heading}”:*\n\n{text[:room]}" if heading else text[:room])
            room -= len(text)
    return remarks


def _added(cell: Cell, given: list[str]) -> str:
    """What the student typed in a cell, as Markdown."""
    known = {"", *(wording(line) for text in given for line in text.split("\n"))}
    typed = _PLACEHOLDER.sub("", cell.source)
    for text in given:
        if text and typed.startswith(text):
            typed = typed.removeprefix(text).lstrip(" ")
    lines = [line for line in typed.split("\n") if not line.strip() or wording(line) not in known]
    text = "\n".join(lines).strip("\n").rstrip()
    if cell.kind == "markdown" or not text:
        return _PICTURE_LINK.sub("(pasted picture)", text)
    if all(line.lstrip().startswith("#") for line in lines if line.strip()):
        return re.sub(r"(?m)^ *#+ ?", "", text)
    text = cell.source.strip("\n")  # with the given lines, since code makes no sense without them
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}python\n{text}\n{fence}"


def _answer(texts: list[str], pasted: list[str], plots: list[str], printed: str) -> Answer:
    text = "\n\n".join(dict.fromkeys(filter(None, texts)))
    if len(text) > limits.ANSWER_CHARS:
        text = text[: limits.ANSWER_CHARS] + "\n\n(Cut here. The rest is in the submitted notebook.)"
    room = limits.ANSWER_FIGURE_BYTES
    kept: list[str] = []
    for n, picture in enumerate([*pasted, *reversed(plots)]):  # the student's own first, then the nearest
        most = room if n < len(pasted) else min(room, limits.SAVED_FIGURE_BYTES)
        if len(kept) < limits.ANSWER_FIGURES and (valid := as_picture(picture, most)):
            kept.insert(len(kept) if n < len(pasted) else 0, valid)
            room -= len(valid) * 3 // 4
        elif n < len(pasted) and _NOT_SHOWN not in text:
            text += _NOT_SHOWN
        elif n >= len(pasted) and _PLOT_NOT_SHOWN not in printed:  # not in the text, which may be blank
            printed += _PLOT_NOT_SHOWN
    digests = [hashlib.sha256(_plain(picture).encode()).hexdigest()[:16] for picture in pasted]
    return Answer(text.strip("\n"), kept, digests, printed.lstrip("\n"))


def as_picture(encoded: str, most_bytes: int) -> str:
    """The picture in canonical base64, or nothing."""
    if len(encoded) * 3 // 4 > most_bytes:
        return ""
    try:
        content = base64.b64decode(_plain(encoded), validate=True)
    except ValueError:
        return ""
    is_picture = content.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"))
    return base64.b64encode(content).decode() if is_picture else ""
