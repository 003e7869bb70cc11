"""Which of the source's cells each of a student's is, whatever became of their ids."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from marginkit.intake.cells import Cell
from marginkit.model import Homework
from marginkit.model.source import SourceCell, wording

_LABEL = r"[#*_ ]*(?:(?:\w+ )?[Aa]nswer (?:to|for) )?({}) *(?:[.:*_(\n-]|$)"


def _opening(text: str) -> str:
    return wording(text.lstrip().partition("\n")[0])


def _places_by_id(homework: Homework) -> dict[str, int]:
    return {key: n for n, cell in enumerate(homework.cells) for key in (cell.id, cell.grade_id) if key}


def placed(cells: list[Cell], homework: Homework) -> Iterator[tuple[Cell, int | None, int | None]]:
    """Each cell, with the index of the source cell that it is, or else of the question that it names."""
    source = homework.cells
    given = [cell.given_text for cell in source]
    uses = Counter(map(_opening, given))
    by_opening = {line: n for n, line in enumerate(map(_opening, given)) if uses[line] == 1 and len(line) > 7}
    copies = Counter(map(wording, given))
    by_text = {text: n for n, text in enumerate(map(wording, given)) if text and copies[text] == 1}
    by_id = _places_by_id(homework)
    # In a notebook of the student's own making, an answer opens with a label such as "Question A".
    written = [question for question in homework.source_questions if question.written]
    labels = {q.title.partition(".")[0]: by_id[q.id] for q in written if "." in q.title}
    label = re.compile(_LABEL.format("|".join(map(re.escape, labels))))
    seen = set()
    for cell in (piece for whole in cells for piece in _unmerged(whole, by_opening, source)):
        index = by_opening.get(_opening(cell.source), by_text.get(wording(cell.source)))
        if index is None:
            index = next((by_id[key] for key in cell.ids if key in by_id), None)
            if index is not None and index in seen and not source[index].solution:
                index = None  # a copy of a given cell, written over
        labelled = label.match(cell.source.lstrip()[:200]) if index is None and labels else None
        seen.add(index)
        yield cell, index, labels[labelled[1]] if labelled else None


def _unmerged(cell: Cell, openings: dict[str, int], source: tuple[SourceCell, ...]) -> Iterator[Cell]:
    """Exports, and some students, join neighbouring text cells into one."""
    lines = cell.source.split("\n") if cell.kind == "markdown" else [cell.source]
    found = ((n, openings.get(wording(line))) for n, line in enumerate(lines[1:], 1))
    starts = [0, *(n for n, index in found if index is not None and source[index].kind == "markdown")]
    pieces = ["\n".join(lines[start:end]) for start, end in zip(starts, [*starts[1:], None])]
    holder = next((n for n, piece in enumerate(pieces) if "attachment:" in piece), 0)
    for n, piece in enumerate(pieces):
        ids, pasted = () if n else cell.ids, cell.pasted if n == holder else []
        yield replace(cell, source=piece, ids=ids, pasted=pasted)


def cell_numbers(cells: list[Cell], homework: Homework) -> tuple[dict[int, int], set[int]]:
    """By its place in the source, the number of the student's version of each cell that was found.

    Then those numbers that are sure: the cell has the source's id, or its very text.
    """
    numbered = [replace(cell, number=number) for number, cell in enumerate(cells, 1)]
    by_id = _places_by_id(homework)
    found = []
    for cell, index, _ in placed(numbered, homework):
        is_same = index is not None and wording(homework.cells[index].given_text) == wording(cell.source)
        with_id = next((by_id[key] for key in cell.ids if key in by_id), None)
        if (place := index if with_id is None else with_id) is not None:
            found.append((is_same and place == index, with_id is not None, cell.number, place))
    best = {place: (number, is_same or has_id) for is_same, has_id, number, place in sorted(found)}
    return {place: n for place, (n, _) in best.items()}, {n for n, is_sure in best.values() if is_sure}
