"""Brings an nbgrader notebook's cells to the form that the kit reads. Each step yields what it changed."""

import re
from collections.abc import Iterator
from typing import Any
from unittest import TestCase

from marginkit.model import counted
from marginkit.model.faults import near_markers
from marginkit.model.questions import sections
from marginkit.model.source import HIDDEN_TESTS, POINTS, REGIONS, source_cell

_NOSE_IMPORT = re.compile(
    r"(?m)^([ \t]*)(?:from nose\.tools import (\([^)]*\)|.*)"
    r"|(?:import nose(?:\.tools)?|from nose import tools)\b.*)"
)
_NOSE_NAMES = {"ok_": "assertTrue", "eq_": "assertEqual"}


def mend_markers(cells: list[Any]) -> Iterator[str]:
    for number, cell in enumerate(cells, 1):
        for line, marker in near_markers(cell.source).items():
            indent = line[: len(line) - len(line.lstrip())]
            cell.source = re.sub(rf"(?m)^{re.escape(line)}$", f"{indent}### {marker}", cell.source)
            yield f"Cell {number}: {line.strip()!r} was taken for '### {marker}'."
        for region in REGIONS:
            if (paired := _paired(cell.source, region)) != cell.source:
                cell.source = paired
                yield f"Cell {number}: its {region} markers were not in pairs, so all between is hidden."


def _paired(source: str, region: str) -> str:
    """Where it is unclear how far a region reaches, it takes in all that it might."""
    lines = source.split("\n")
    marked = [n for n, line in enumerate(lines) if re.search(f"(BEGIN|END) {region}", line)]
    opens = [f"BEGIN {region}" in lines[n] for n in marked]
    if opens == [True, False] * (len(opens) // 2):
        return source
    start, end = marked[0] if opens[0] else 0, len(lines) if opens[-1] else marked[-1] + 1
    inside = [lines[n] for n in range(start, end) if n not in marked]
    begin = lines[start] if opens[0] else f"### BEGIN {region}"
    return "\n".join([*lines[:start], begin, *inside, f"### END {region}", *lines[end:]])


def mend_metadata(cells: list[Any]) -> Iterator[str]:
    """Every version of nbgrader's schema, and cells whose type disagrees with their markers."""
    taken: set[str] = set()
    for number, cell in enumerate(cells, 1):
        old, is_code = cell.metadata.get("nbgrader", {}), cell.cell_type == "code"
        grade, solution, task = (bool(old.get(kind)) for kind in ("grade", "solution", "task"))
        if "BEGIN SOLUTION" in cell.source and not solution:
            if grade and is_code:
                cell.source = re.sub("(BEGIN|END) SOLUTION", r"\1 HIDDEN TESTS", cell.source)
            solution = not (grade and is_code)
            yield f"Cell {number} has a solution and was no answer cell. Students will not see that part."
        if not is_code:
            grade, task = solution, not solution and (grade or task)
        if "BEGIN HIDDEN TESTS" in cell.source and not (is_code and grade and not solution):
            cell.source = HIDDEN_TESTS.sub("", cell.source)
            yield f"Cell {number} is not a test cell, so its hidden tests were left out."
        cell.metadata.pop("nbgrader", None)
        if grade or solution or task or old.get("locked"):
            id = re.sub(r"[^A-Za-z0-9_-]", "_", str(old.get("grade_id") or f"cell-{number}"))
            taken.add((id := f"{id}-{number}" if id.lower() in taken else id).lower())  # it names a file
            kinds = {"grade": grade, "solution": solution, "task": task, "locked": not solution}
            cell.metadata.nbgrader = {"schema_version": 3, "grade_id": id, **kinds}
            if grade or task:
                cell.metadata.nbgrader["points"] = max(float(old.get("points") or 0), 0)


def replace_nose(cells: list[Any]) -> Iterator[str]:
    """It does not run on today's Python. Its assertions were unittest's, under other names."""
    code = [cell for cell in cells if cell.cell_type == "code"]
    text = "\n".join(cell.source for cell in code)
    if not _NOSE_IMPORT.search(text):
        return
    aliases = "|".join(
        [r"nose\.tools", *re.findall(r"(?:import nose\.tools as|from nose import(?: tools as)?) (\w+)", text)]
    )
    dotted = re.compile(rf"\b(?:{aliases})\.(?=assert_|ok_|eq_)")
    used = list(dict.fromkeys(re.findall(r"(?<![\w.])(assert_\w+|ok_|eq_)\(", dotted.sub("", text))))

    def unittests(line: re.Match[str]) -> str:
        listed = re.findall(r"(\w+)(?: +as +(\w+))?", re.sub("#.*", "", line[2] or "")) or [
            (n, "") for n in used
        ]
        methods = {alias or name: _method(name) for name, alias in listed}
        lines = [
            f"{name} = TestCase().{method}" for name, method in methods.items() if hasattr(TestCase, method)
        ]
        return "\n".join(line[1] + each for each in ["from unittest import TestCase", *lines])

    for cell in code:
        cell.source = dotted.sub("", _NOSE_IMPORT.sub(unittests, cell.source))
    yield "nose.tools was replaced by the same assertions from unittest."


def _method(name: str) -> str:
    camel = re.sub(r"_(\w)", lambda letter: letter[1].upper(), name)
    return _NOSE_NAMES.get(name) or camel.replace("Equals", "Equal").replace("Regexp", "Regex").removesuffix(
        "Matches"
    )


def mend_headings(cells: list[Any]) -> Iterator[str]:
    read = [source_cell(cell) for cell in cells]
    for section in sections(read):
        if (total := section.other_points(read)) is not None:
            old = section.heading.text
            new = POINTS.sub(f" ({counted(total, 'point')})", old)
            cells[section.place].source = cells[section.place].source.replace(old, new)
            yield f"The heading {old!r} now says {total:g}, which is what its cells are worth."
