"""Recognises a notebook that was handed out from another edition of the homework."""

import re

from marginkit.intake.cells import Cell
from marginkit.model import Homework, Question
from marginkit.model.source import BY_BUILD, wording

_STAMP = re.compile(r"^# Edition ([0-9a-f]{8})\b", re.MULTILINE)
_DOCSTRING = re.compile(r'""".*?"""', re.DOTALL)


def asked_otherwise(cells: list[Cell], homework: Homework) -> list[str]:
    """The ids of the questions that this notebook's edition words differently, or lacks."""
    if not _is_another_edition(cells, homework):
        return []
    text = "".join(wording(cell.source) for cell in cells)
    return [
        question.id
        for question in homework.questions
        if not all(wording(part) in text for part in _wording(question, homework))
    ]


def _is_another_edition(cells: list[Cell], homework: Homework) -> bool:
    ours = {stamp for cell in homework.cells for stamp in _STAMP.findall(cell.source)}
    code = [cell for cell in cells if cell.kind == "code"]
    if theirs := {stamp for cell in code for stamp in _STAMP.findall(cell.source)}:
        return bool(ours) and theirs != ours
    if not ours or any(BY_BUILD in cell.source for cell in code):
        return False
    # The first edition had no stamp, and self-checks that `build` did not write.
    ids = {question.id for question in homework.coding_questions if BY_BUILD in question.source}
    return any(id in cell.ids or f"def check_{id}(" in cell.source for cell in code for id in ids)


def _wording(question: Question, homework: Homework) -> list[str]:
    stubs = (homework.cells[place].given_text for place in question.answer_cells)
    return [question.prompt, *(docstring for stub in stubs for docstring in _DOCSTRING.findall(stub))]
