"""Known answers, and the notebooks made by putting them in place of the reference solution."""

import ast
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from marginkit.authoring.adapted import for_students
from marginkit.model import Homework, KitError, definitions, did_you_mean, without_markers
from marginkit.model.source import statements

_HEADER = re.compile(r"^# %%(.*)\n", re.MULTILINE)
_OUTPUT_LINE = re.compile(r"^# ?>(?: (.*))?\n?", re.MULTILINE)
_KEEPS = re.compile(r"^# keeps: at (least|most) half\n", re.MULTILINE)
_CLEARED = "# outputs: cleared\n"


@dataclass(frozen=True)
class Specimen:
    question: str
    name: str
    right: bool
    code: str
    mistake: str | None = None
    saved_output: str | None = None  # None keeps the solution's
    keeps: str = ""  # "least" or "most": it must keep at least, or at most, half of each failed contract


def load_specimens(homework: Homework) -> list[Specimen]:
    questions = [question.id for question in homework.source_questions if not question.written]
    specimens = []
    for path in sorted((homework.checks / "specimens").glob("[!_]*.py")):
        if path.stem not in questions:
            raise KitError(f"{path} is named after no coding question. {did_you_mean(path.stem, questions)}")
        if path.stem in (question.id for question in homework.dropped):
            continue
        top, *sections = _HEADER.split(path.read_text(encoding="utf-8-sig") + "\n")
        shared = re.sub(r"^#.*\n", "", top, flags=re.MULTILINE).strip()
        specimens += [_specimen(path, shared, *section) for section in zip(sections[::2], sections[1::2])]
    return specimens


def _specimen(path: Path, shared: str, header: str, body: str) -> Specimen:
    match header.split():
        case ["right" as kind, name] | ["wrong" as kind, name] | ["wrong" as kind, name, _]:
            lines, mistake = _OUTPUT_LINE.findall(body), "".join(header.split()[2:]) or None
            output = "".join(f"{line}\n" for line in lines) if lines or _CLEARED in body else None
            keeps, body = "".join(_KEEPS.findall(body)[:1]), _KEEPS.sub("", body)
            code = f"{shared}\n\n\n{_OUTPUT_LINE.sub('', body).replace(_CLEARED, '')}".strip()
            return Specimen(path.stem, name, kind == "right", code, mistake, output, keeps)
    raise KitError(f"{path}: '# %%{header}' should be '# %% right NAME' or '# %% wrong NAME MISTAKE'.")


def read_notebook(homework: Homework, folder: str) -> dict[str, Any]:
    """The student notebook or the solution, which must match the source."""
    path = homework.notebook(folder)
    notebook: dict[str, Any] = json.loads(path.read_bytes()) if path.is_file() else {"cells": []}
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    if folder == "assignments" and homework.dropped:  # so that every cell has its place in the source
        cells = dict(zip(for_students(homework)[1], notebook["cells"]))
        nothing = {"cell_type": "raw", "metadata": {}, "source": ""}
        notebook["cells"] = [cells.get(place) or dict(nothing) for place in range(len(homework.cells))]
    code = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
    is_stale = folder == "solutions" and code != homework.reference_code
    if is_stale or len(notebook["cells"]) != len(homework.cells):
        raise KitError(f"{path} is missing or stale. Run: marginkit build {homework.name}")
    return notebook


def insert(specimen: Specimen, notebook: dict[str, Any], homework: Homework) -> None:
    """Replaces what the specimen defines. `class Tree(Tree)` changes a part of the solution's."""
    defined = {
        each.name for each in definitions(specimen.code) if f"{each.name}({each.name}):" not in each.text
    }
    places = next(q.answer_cells for q in homework.questions if q.id == specimen.question)
    for index in places:
        source = without_markers(homework.cells[index].source)
        lines = source.split("\n")
        for node in reversed(statements(source)):
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in defined:
                first = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
                del lines[first - 1 : node.end_lineno]
        added = specimen.code if index == places[-1] else ""
        notebook["cells"][index]["source"] = "\n\n\n".join(["\n".join(lines).strip(), added]).strip()
    if specimen.saved_output is not None:
        cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        for cell in cells:
            cell["outputs"] = []
        if text := specimen.saved_output:
            cells[-1]["outputs"] = [{"output_type": "stream", "name": "stdout", "text": text}]
