"""How a notebook's text is read: its regions, headings and defined names."""

import ast
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec import Struct

from marginkit.model.errors import KitError

REGIONS = ("SOLUTION", "HIDDEN TESTS", "MARK SCHEME")
SOLUTION, HIDDEN_TESTS, MARK_SCHEME = (
    re.compile(rf"^.*BEGIN {name}.*\n((?s:.*?))^.*END {name}.*", re.MULTILINE) for name in REGIONS
)
BY_BUILD = "written by `marginkit build`"
NOT_YET = "Not yet:"  # how a notebook's tools say, without raising, that something is amiss
POINTS = re.compile(r" ?\((?:[^()\n]{0,60}, ?)?(\d+(?:\.\d+)?) points?(?:, [^()\n]{0,60})?\)")
TOTAL = re.compile(r"\*\*Points:\*\* (\d+(?:\.\d+)?).*")
NOT_SET, GIVEN = "This is not set this time.", "This is given this time: run it, and read it."
# All that course.toml puts into a hand-out. It may change after the notebook has gone out.
_SETTINGS = re.compile(
    rf"{POINTS.pattern}|{TOTAL.pattern}|^\*\*(?:Course|Due):\*\* .*|^(?:{NOT_SET}|{GIVEN})$", re.MULTILINE
)
_MARKER = re.compile(r"^.*(?:BEGIN|END) SOLUTION.*\n?", re.MULTILINE)
_HEADING = re.compile(r"^ *(```|~~~)(?s:.*?)^ *\1|^(#{1,6}) +(.+?) *$", re.MULTILINE)  # not in a fenced block
_IMPORT = re.compile(r"^[ \t]*(?:import|from(?= +[\w.]+ +import)) +(\w+)", re.MULTILINE)
_DEFINITION = re.compile(r"^(?:(def|class) +(\w+)|(\w+) *=(?!=)).*(?:\n(?:[ \t)#].*)?$)*", re.MULTILINE)
_MAGIC = re.compile(r"^([ \t]*)(?:%%?time |(?=[%!][%a-z]).*)", re.MULTILINE)


class CodeCell(Struct, frozen=True):
    source: str
    number: int  # its place among all the notebook's cells, from 1
    execution_count: int | None = None
    raised: bool = False  # its saved outputs hold an error


class Definition(Struct, frozen=True):
    name: str
    kind: str  # "def", "class", or "" for an assignment
    text: str
    start: int


class Heading(Struct, frozen=True):
    level: int
    text: str
    start: int


@lru_cache(maxsize=256)  # most cells are as they were handed out
def definitions(code: str) -> list[Definition]:
    """Each `def`, `class` and assignment at the left margin. The code need not parse."""
    found = _DEFINITION.finditer(code)
    return [Definition(match[2] or match[3], match[1] or "", match[0], match.start()) for match in found]


def without_magics(code: str) -> str:
    """Line for line. `%time` only wraps its statement."""
    return _MAGIC.sub(lambda line: line[1] + ("" if line[0].endswith("time ") else "pass"), code)


def statements(code: str) -> list[ast.stmt]:
    """None if it does not parse."""
    for text in (code, without_magics(code)):
        try:
            return ast.parse(text).body
        except SyntaxError:
            continue
    return []


def bound_by(node: ast.AST) -> Iterator[str]:
    """The global names that a top-level statement sets."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, ast.comprehension | ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from bound_by(child)


def imported_by(sources: list[str]) -> set[str]:
    """The top-level packages, Python's own among them."""
    return {name for code in sources for name in _IMPORT.findall(code)}


def without_markers(source: str) -> str:
    return _MARKER.sub("", source).rstrip("\n")


@lru_cache(maxsize=1024)
def wording(markdown: str) -> str:
    """Less its spaces, and all that course.toml may have changed."""
    return "".join(_SETTINGS.sub("", markdown).split())


class SourceCell(Struct, frozen=True):
    id: str
    kind: str  # "code", "markdown" or "raw"
    source: str
    grade_id: str
    solution: bool
    points: float | None  # set on the cells that are questions
    timing: bool = False  # its output is measured, so it differs at every run
    locked: bool = False

    @property
    def is_test(self) -> bool:
        return self.kind == "code" and self.points is not None and not self.solution

    @property
    def headings(self) -> list[Heading]:
        found = _HEADING.finditer(self.source) if self.kind == "markdown" and not self.solution else []
        secret = [region.span() for region in MARK_SCHEME.finditer(self.source)]
        shown = (line for line in found if line[2] and not any(a <= line.start() < b for a, b in secret))
        return [Heading(len(line[2]), line[3], line.start()) for line in shown]

    @property
    def functions(self) -> list[str]:
        """Those that it asks students to write. A class is called as a function is, so it counts too."""
        found = definitions(self.source) if self.kind == "code" and self.solution else []
        given = {each.text.strip() for each in definitions(self.given_text) if each.kind == "class"}
        asked = (each for each in found if each.kind and each.text.strip() not in given)
        return list(dict.fromkeys(each.name for each in asked if not each.name.startswith("_")))

    @property
    def variables(self) -> list[str]:
        """Those that it asks students to set."""
        found = statements(self.source) if self.kind == "code" and self.solution else []
        setting = (
            s
            for s in found
            if not isinstance(s, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)
        )
        return list(dict.fromkeys(name for s in setting for name in bound_by(s) if not name.startswith("_")))

    @property
    def given_text(self) -> str:
        """What students get of it, less nbgrader's placeholder."""
        if not self.solution:
            return self.source if self.points is None else MARK_SCHEME.sub("", self.source)
        rest, regions = SOLUTION.subn("", self.source)
        return rest if regions else ""


def read_source(path: Path) -> dict[str, Any]:
    try:
        notebook: dict[str, Any] = json.loads(path.read_bytes())
        _ = notebook["cells"]
    except (ValueError, KeyError, TypeError) as error:
        raise KitError(f"{path} is not a notebook: {error}") from None
    return notebook


def source_cell(raw: dict[str, Any]) -> SourceCell:
    metadata = raw.get("metadata", {})
    meta = metadata.get("nbgrader", {})
    return SourceCell(
        id=raw.get("id", ""),
        kind=raw["cell_type"],
        source="".join(raw["source"]),
        grade_id=meta.get("grade_id", ""),
        solution=bool(meta.get("solution")),
        points=float(meta.get("points", 0)) if meta.get("grade") or meta.get("task") else None,
        timing="timing" in metadata.get("tags", []),
        locked=bool(meta.get("locked")) and not meta.get("solution"),
    )
