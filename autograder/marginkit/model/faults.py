"""What in a source notebook would leak an answer or misplace points."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from marginkit.model.questions import find_questions, sections
from marginkit.model.source import BY_BUILD, REGIONS, TOTAL, SourceCell
from marginkit.model.text import counted

MARKERS = [f"{end} {region}" for region in REGIONS for end in ("BEGIN", "END")]
_LIKE_A_MARKER = re.compile(
    r"^[^\w\n]*(?:begin|start|end)[\w -]{3,24}[^\w\n]*$", re.IGNORECASE | re.MULTILINE
)


def near_markers(source: str) -> dict[str, str]:
    """The lines that nbgrader would not take for markers, each with the one that was meant."""
    found = {}
    for line in _LIKE_A_MARKER.findall(source):
        words = " ".join(re.findall(r"[A-Z]+", line.upper())).replace("START", "BEGIN").replace(" OF ", " ")
        close = difflib.get_close_matches(words, [m for m in MARKERS if m[0] == words[0]], n=1, cutoff=0.85)
        is_code = re.fullmatch(r"\s*\w+\W*", line) and "_" in line  # such as `end_solution()`
        if close and not is_code and not any(marker in line for marker in MARKERS):
            found[line] = close[0]
    return found


def faults(cells: Sequence[SourceCell], imported: bool) -> Iterator[str]:
    """These stop grading too. A notebook that was `imported` is graded cell by cell, so fewer apply."""
    ids = Counter(cell.grade_id for cell in cells if cell.grade_id)
    yield from (f"The nbgrader id {id!r} is used twice." for id, count in ids.items() if count > 1)
    for place, cell in enumerate(cells):
        yield from (_about(place, cell, fault) for fault in _in_cell(cell, imported))
    if not imported:
        names = Counter(name for question in find_questions(cells) for name in question.functions)
        yield from (f"Two tasks ask for {name}. Rename one." for name, count in names.items() if count > 1)


def hand_out_faults(cells: Sequence[SourceCell], imported: bool) -> Iterator[str]:
    """These stop only `build`, since work that is already handed in can still be graded."""
    questions = list(find_questions(cells))
    checked = {place for question in questions for place in question.answer_cells}
    total = round(sum(question.points for question in questions), 2)
    for place, cell in enumerate(cells):
        found = [f"{line.strip()!r} should be '### {m}'." for line, m in near_markers(cell.source).items()]
        if cell.points is None and place not in checked and cell.functions and not imported:
            found.append("no Autograded tests cell follows this answer, so it would never be graded.")
        if f"Self-check, {BY_BUILD}" in cell.source and not cell.is_test:
            found.append("a self-check must be an Autograded tests cell, with an id and points.")
        stated = place < min(checked, default=len(cells)) and not imported and TOTAL.search(cell.source)
        if stated and float(stated[1]) != total:
            found.append(f"it says that there are {stated[1]} points, and there are {total:g}.")
        yield from (_about(place, cell, fault) for fault in found)
    for section in sections(cells):
        if (worth := section.other_points(cells)) is not None:
            ids = ", ".join(repr(cells[place].grade_id) for place in section.questions)
            yield f"The heading {section.heading.text!r} disagrees with question {ids}, worth {worth:g}."
        if section.stated_points and not section.questions and not imported:
            yield f"The heading {section.heading.text!r} has no cell below it with points."
    for question in (question for question in questions if question.scheme.criteria and not imported):
        rubric = round(sum(max(criterion.points, 0) for criterion in question.scheme.criteria), 2)
        if rubric != question.points:
            yield f"{question.id} is worth {counted(question.points, 'point')}, and its rubric {rubric:g}."


def _about(place: int, cell: SourceCell, fault: str) -> str:
    first_line = cell.source.strip().partition("\n")[0][:50]
    return f"Cell {place + 1} ({first_line!r}): {fault}"


def _in_cell(cell: SourceCell, imported: bool) -> Iterator[str]:
    for region in REGIONS:
        ends = re.findall(rf"(BEGIN|END) {region}", cell.source)
        if ends != ["BEGIN", "END"] * (len(ends) // 2):
            yield f"each '### BEGIN {region}' line needs one '### END {region}' line after it."
    has_solution = "BEGIN SOLUTION" in cell.source
    if has_solution and not cell.solution:
        yield "it has solution markers but is not an answer cell, so students would get the solution."
    if cell.functions and not has_solution and not imported and cell.points is None:
        yield "it has no '### BEGIN SOLUTION' line, so students would not get the function's name."
    if (
        has_solution
        and not imported
        and re.search(r"(?im)^\W*(rubric|model answer)", cell.source.rpartition("END SOLUTION")[2])
    ):
        yield "students would get the rubric. Move it above '### END SOLUTION'."
    if "BEGIN HIDDEN TESTS" in cell.source:
        yield "hidden tests do not run inside the notebook. Move them to a check, as `new --from` does."
    if cell.points is not None and not re.fullmatch(r"[\w-]+", cell.grade_id, re.ASCII):
        yield "a question needs an nbgrader id made of letters, digits, '_' and '-'."
