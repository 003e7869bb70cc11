"""The questions that a source notebook's cells make."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from marginkit.model.rubric import Scheme, read_scheme
from marginkit.model.source import MARK_SCHEME, POINTS, Heading, SourceCell, without_markers

_NAMES_A_HOMEWORK = re.compile(
    r"(?i)\b(homework|assignment|problem set|pset|lab|exercise|project|hw|ps"
    r"|übung\w*|devoir|tarea|tp|td) ?#?\d"
)


class Question(Struct, frozen=True):
    id: str
    title: str
    points: float
    written: bool  # marked by a person
    place: int  # of the cell that has its points
    answer_cells: tuple[int, ...]  # the places of the code cells to fill in since the last coding question
    functions: tuple[str, ...]  # and classes, defined in those
    variables: tuple[str, ...]
    source: str  # the self-check cell, or the model answer and its rubric
    prompt: str  # the Markdown cell before it
    scheme: Scheme  # a written question's
    scale: float = 1  # course.toml's points over the source's
    extra_credit: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return self.functions + self.variables


class Section(Struct, frozen=True):
    """A heading, and the questions up to the next of its rank or above."""

    place: int
    heading: Heading
    questions: list[int]  # their places

    @property
    def stated_points(self) -> float | None:
        return float(stated[1]) if (stated := POINTS.search(self.heading.text)) else None

    def other_points(self, cells: Sequence[SourceCell]) -> float | None:
        """What its questions are worth, if the heading gives neither that nor the first one's points."""
        points = [cells[place].points or 0 for place in self.questions]
        return (
            None
            if not points or self.stated_points in (None, points[0], round(sum(points), 2))
            else round(sum(points), 2)
        )


def sections(cells: Sequence[SourceCell]) -> list[Section]:
    found: list[Section] = []
    enclosing: list[Section] = []
    for place, cell in enumerate(cells):
        for heading in cell.headings:
            found.append(Section(place, heading, []))
            enclosing = [*(outer for outer in enclosing if outer.heading.level < heading.level), found[-1]]
        for section in enclosing if cell.points is not None else []:
            section.questions.append(place)
    return found


def find_title(cells: Sequence[SourceCell], course_name: str) -> str:
    """A notebook may open with its course's name."""
    first_question = next((n for n, cell in enumerate(cells) if cell.solution or cell.points), len(cells))
    opening = [section for section in sections(cells) if section.place <= first_question][:3]
    texts = [section.heading.text for section in opening if section.heading.text != course_name]
    above_a_task = (text for text in texts[:2] if _NAMES_A_HOMEWORK.search(text) and not POINTS.search(text))
    is_a_course = texts and re.search(r"\b[A-Z]{2,}[ -]?\d{3}|\b20\d\d\b", texts[0])
    return next(above_a_task, texts[0]) if is_a_course else "".join(texts[:1])


def find_questions(cells: Sequence[SourceCell]) -> Iterator[Question]:
    pending: list[int] = []
    prompt, nearest = "", {place: section for section in sections(cells) for place in section.questions}
    for place, cell in enumerate(cells):
        if cell.kind == "markdown" and not cell.solution:
            prompt = cell.given_text
        if cell.points is None:
            pending += [place] if cell.kind == "code" and cell.solution else []
            continue
        own, pending = (tuple(pending), []) if cell.is_test else ((), pending)
        title = POINTS.sub("", nearest[place].heading.text) if place in nearest else ""
        if title and place != nearest[place].questions[0]:
            title = f"{title} ({cell.grade_id})"
        yield Question(
            id=cell.grade_id,
            title=title or cell.grade_id,
            points=cell.points,
            written=not cell.is_test,
            place=place,
            answer_cells=own,
            functions=tuple(dict.fromkeys(name for index in own for name in cells[index].functions)),
            variables=tuple(dict.fromkeys(name for index in own for name in cells[index].variables)),
            source=without_markers(cell.source),
            prompt=prompt,
            scheme=_scheme(cell),
        )


def _scheme(cell: SourceCell) -> Scheme:
    if not cell.solution:  # one of nbgrader's task cells
        return read_scheme("Rubric\n" + "\n".join(MARK_SCHEME.findall(cell.source)))
    if cell.kind != "code":
        return read_scheme(without_markers(cell.source).removeprefix(cell.given_text.strip()))
    scheme = read_scheme(without_markers(cell.source))
    return Scheme(f"```python\n{scheme.model_answer}\n```", scheme.criteria, scheme.guidance)
