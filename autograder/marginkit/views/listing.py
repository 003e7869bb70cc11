"""A student's code for a page: highlighted, numbered as their cell is, with any line that raised marked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from marginkit.model import QuestionResult, printable
from marginkit.model.result import Excerpt

_FRAME = re.compile(r"^Cell (\d+), line (\d+)", re.MULTILINE)


@dataclass(frozen=True)
class Line:
    number: int
    html: Markup
    raised: bool


def listing(excerpt: Excerpt, question: QuestionResult) -> list[Line]:
    raised = set(_raising_lines(question))
    lines = highlighted(excerpt.source).split("\n")
    return [Line(n, html, (excerpt.cell, n) in raised) for n, html in enumerate(lines, excerpt.line)]


def highlighted(source: str) -> Markup:
    """Pygments escapes the text, and closes every tag at the end of each line."""
    text = printable(source.replace("\r\n", "\n"))
    return Markup(highlight(text, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)).rstrip("\n"))


def _raising_lines(question: QuestionResult) -> Iterator[tuple[int, int]]:
    """Of each traceback, the innermost line that is in this question's code."""
    shown = {(e.cell, e.line + n) for e in question.code for n in range(e.source.count("\n") + 1)}
    for check in question.checks:
        frames = [(int(cell), int(line)) for cell, line in _FRAME.findall(check.traceback)]
        yield from [frame for frame in frames if frame in shown][-1:]
