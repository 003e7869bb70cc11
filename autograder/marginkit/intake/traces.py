"""What should differ between any two students' notebooks: the id that they typed, and what they timed."""

import re

from marginkit.intake import limits
from marginkit.intake.cells import Cell
from marginkit.model import Homework
from marginkit.model.source import SourceCell

_ID = re.compile(r"""^STUDENT_ID *(?:: *str *)?= *(?:("{3}|["'])(.{0,200}?)\1|(\d{1,200}))""", re.MULTILINE)


def typed_id(code: list[str]) -> str:
    """As it seeds the student's data: the last one given, without case or spaces."""
    found = [match[2] or match[3] or "" for source in code for match in _ID.finditer(source)]
    return "".join("".join(found[-1:]).lower().split())


def timings(cells: list[Cell], homework: Homework) -> dict[str, str]:
    """The saved output of the cells tagged `timing`, by the question that they lead up to."""
    code = [cell for cell in cells if cell.kind == "code"]
    found: dict[str, str] = {}
    for place, source in enumerate(homework.cells):
        if source.timing and (cell := _version_of(source, code)) and cell.output and not cell.raised:
            question = next((c.grade_id for c in homework.cells[place:] if c.points is not None), "")
            found[question] = (found.get(question, "") + cell.output)[-limits.PRINTED_CHARS :]
    return found


def _version_of(source: SourceCell, code: list[Cell]) -> Cell | None:
    """By its ids or, as Colab may drop those, by its having most of the lines that were handed out."""
    ids, given = {source.id, source.grade_id} - {""}, _lines(source.given_text)
    found = [cell for cell in code if ids.intersection(cell.ids)]
    found = found or [cell for cell in code if 2 * len(given & _lines(cell.source)) > len(given)]
    return max(found, key=lambda cell: (len(given & _lines(cell.source)), bool(cell.output)), default=None)


def _lines(code: str) -> set[str]:
    return {"".join(line.split()) for line in code.split("\n")} - {""}
