"""What crosses between the processes for one homework. Each kind costs time, so it is only what is used."""

import re

from marginkit.model import Homework, definitions, imported_by
from marginkit.sandbox.protocol import Crossing
from marginkit.sandbox.remote import COMPARISONS, OPERATORS


def crossing_of(homework: Homework) -> Crossing:
    code = [cell.source for cell in homework.cells if cell.kind == "code"]
    classes = {each.name: each.text for cell in code for each in definitions(cell) if each.kind == "class"}
    text = "\n".join(classes.values())
    operators = {name for name in OPERATORS if re.search(rf"\b{name}\b", text)}
    if any(re.search(r"dataclass|total_ordering", cell) for cell in code):
        operators |= COMPARISONS
    operators |= {"__ne__"} if "__eq__" in operators else set()
    has_objects = bool(homework.variables) or not classes.keys().isdisjoint(homework.functions)
    labels = homework.is_imported or "pandas" in imported_by(code)
    return Crossing(labels, has_objects or homework.is_imported, sorted(operators))
