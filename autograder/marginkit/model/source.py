"""How a notebook's text is read: solution markers, headings, defined names, and so its questions."""

import json
import re
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from marginkit.model.errors import KitError
from marginkit.model.rubric import Scheme, read_scheme

SOLUTION = re.compile(r"^.*BEGIN SOLUTION.*\n((?s:.*?))^.*END SOLUTION.*", re.MULTILINE)
BY_BUILD = "written by `marginkit build`"
NOT_YET = "Not yet:"  # how a notebook's tools say, without raising, that something is amiss
_MARKER = re.compile(r"^.*(?:BEGIN|END) SOLUTION.*\n?", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6} +(.+?) *$", re.MULTILINE)
_POINTS = re.compile(r" *\((?:[^()]*, *)?([\d.]+) points?(?:, [^()]*)?\)")
_IMPORT = re.compile(r"^[ \t]*(?:import|from(?= +[\w.]+ +import)) +(\w+)", re.MULTILINE)
_DEFINITION = re.compile(r"^(?:(def|class) +(\w+)|(\w+) *=(?!=)).*(?:\n(?:[ \t)#].*)?$)*", re.MULTILINE)


class CodeCell(Struct, frozen=True):
    source: str
    number: int  # its place among all the notebook's cells, from 1
    execution_count: int | None = None
    raised: bool = False  # its saved outputs hold an error


class Definition(Struct, frozen=True):
    name: str
    is_function: bool
    text: str
    start: int


@lru_cache(maxsize=256)  # most cells are as they were handed out
def definitions(code: str) -> list[Definition]:
    """Each `def`, `class` and assignment at the left margin. The code need not parse."""
    found = _DEFINITION.finditer(code)
    return [Definition(match[2] or match[3], match[1] == "def", match[0], match.start()) for match in found]


def imported_by(sources: list[str]) -> set[str]:
    """The top-level packages, Python's own among them."""
    return {name for code in sources for name in _IMPORT.findall(code)}


def without_markers(source: str) -> str:
    return _MARKER.sub("", source).rstrip("\n")


class SourceCell(Struct, frozen=True):
    id: str
    kind: str  # "code", "markdown" or "raw"
    source: str
    grade_id: str
    solution: bool
    points: float | None  # set on the cells that are questions
    timing: bool = False  # its output is measured, so it differs at every run

    @property
    def headings(self) -> list[str]:
        return _HEADING.findall(self.source) if self.kind == "markdown" else []

    @property
    def functions(self) -> list[str]:
        """Those that it asks students to write."""
        found = definitions(self.source) if self.kind == "code" and self.solution else []
        return [each.name for each in found if each.is_function and not each.name.startswith("_")]

    @property
    def given_text(self) -> str:
        """What students get of it, less nbgrader's placeholder."""
        if not self.solution:
            return self.source
        rest, regions = SOLUTION.subn("", self.source)
        return rest if regions else ""


class Question(Struct, frozen=True):
    id: str
    title: str
    points: float
    written: bool  # marked by a person
    answer_cells: tuple[int, ...]  # the places of the code cells to fill in since the last coding question
    functions: tuple[str, ...]  # defined in those
    source: str  # the self-check cell, or the model answer and its rubric
    prompt: str  # the Markdown cell before it
    scheme: Scheme  # a written question's
    scale: float = 1  # course.toml's points over the source's
    extra_credit: bool = False


def read_source(path: Path) -> tuple[SourceCell, ...]:
    try:
        stored = json.loads(path.read_bytes())["cells"]
    except (ValueError, KeyError) as error:
        raise KitError(f"{path} is not a notebook: {error}") from None
    cells: list[SourceCell] = []
    for number, raw in enumerate(stored, 1):
        meta = raw.get("metadata", {}).get("nbgrader", {})
        cell = SourceCell(
            id=raw.get("id", ""),
            kind=raw["cell_type"],
            source="".join(raw["source"]),
            grade_id=meta.get("grade_id", ""),
            solution=bool(meta.get("solution")),
            points=float(meta.get("points", 0)) if meta.get("grade") or meta.get("task") else None,
            timing="timing" in raw.get("metadata", {}).get("tags", []),
        )
        if fault := _fault(cell, cells):
            first_line = cell.source.strip().partition("\n")[0][:50]
            raise KitError(f"{path}, cell {number} ({first_line!r}): {fault}")
        cells.append(cell)
    return tuple(cells)


def find_questions(cells: tuple[SourceCell, ...], path: Path) -> tuple[Question, ...]:
    questions: list[Question] = []
    pending: list[int] = []
    heading = prompt = ""
    for place, cell in enumerate(cells):
        if cell.kind == "markdown" and not cell.solution:
            heading, prompt = [heading, *cell.headings][-1], cell.source
        if cell.kind == "code" and cell.solution:
            pending.append(place)
        if cell.points is None:
            continue
        if (stated := _POINTS.search(heading)) and float(stated[1]) != cell.points:
            question = f"question {cell.grade_id!r}, which is worth {cell.points:g}"
            raise KitError(f"{path}: the heading {heading!r} disagrees with {question}.")
        written = cell.solution or cell.kind != "code"
        own, pending = ((), pending) if written else (tuple(pending), [])
        functions = tuple(name for index in own for name in cells[index].functions)
        title, source = _POINTS.sub("", heading) or cell.grade_id, without_markers(cell.source)
        scheme = read_scheme(source.removeprefix(cell.given_text.strip()) if written else "")
        questions.append(
            Question(cell.grade_id, title, cell.points, written, own, functions, source, prompt, scheme)
        )
        heading = ""
    return tuple(questions)


def _fault(cell: SourceCell, earlier: list[SourceCell]) -> str:
    """Why this cell would leak an answer or misplace points, if it would."""
    markers = re.findall(r"(BEGIN|END) SOLUTION", cell.source)
    if markers != ["BEGIN", "END"] * (len(markers) // 2):
        return "each '### BEGIN SOLUTION' line needs one '### END SOLUTION' line after it."
    if markers and not cell.solution:
        return "it has solution markers but is not an answer cell, so students would get the solution."
    if cell.functions and not markers:
        return "it has no '### BEGIN SOLUTION' line, so students would not get the function's name."
    if markers and re.search(r"(?im)^\W*(rubric|model answer)", cell.source.rpartition("END SOLUTION")[2]):
        return "students would get the rubric. Move it above '### END SOLUTION'."
    if "BEGIN HIDDEN TESTS" in cell.source:
        return "hidden tests do not run inside the notebook. Move them to a check in autograder/checks/."
    if cell.points is not None and not re.fullmatch(r"[\w-]+", cell.grade_id, re.ASCII):
        return "a question needs an nbgrader id made of letters, digits, '_' and '-'."
    if cell.grade_id and any(cell.grade_id == other.grade_id for other in earlier):
        return f"the nbgrader id {cell.grade_id!r} is used twice."
    return ""
