"""Searches files that students will get for solutions, checks and the seed."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from marginkit.authoring.adapted import given_instead
from marginkit.authoring.source_cells import SELF_CHECK
from marginkit.intake.files import unpack
from marginkit.model import SOLUTION, Course, Homework, Unreadable
from marginkit.model.source import HIDDEN_TESTS

Secret = tuple[str, set[str]]  # what it is, and its lines

_TELLTALES = {
    r"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)": "a solution or hidden-test region",
    r"pytest\.mark\.question": "a hidden check",
    r"# %% (right|wrong) ": "specimen answers",
}
# In characters, without spaces. Anything shorter can recur by chance.
_SHORTEST_LINE, _SHORTEST_SECRET = 12, 24
# Any two classes with one interface share these.
_NO_SECRET = re.compile(
    r"\s*(import |from |(async )?def |class |@|self\.(\w+) = \w+$|return self$|super\(\))"
)
_ARCHIVE = re.compile(r"\.(zip|tar|tgz|tar\.gz)$", re.IGNORECASE)


def find_leaks(course: Course, files: dict[str, bytes], released: bool) -> Iterator[str]:
    """`files` are by path from the folder of hand-outs.

    A notebook may give what another homework asks for, unless all are `released` together.
    """
    secrets = {homework.name: list(_secrets(homework)) for homework in course.homeworks()}
    shared = list(_of_checks(course, course.checks.glob("*.py"), _in_self_checks(course)))
    for name, content in files.items():
        owner = name.partition("/")[0]
        sought = [secret for own in (*secrets.values(), shared) for secret in own]
        if owner in secrets and name == f"{owner}/{owner}.ipynb":
            # The students of an imported notebook always had its text, whatever that shares with the answers.
            sought = [] if course.homework(owner).is_imported else sought if released else secrets[owner]
        yield from _in_file(name, content, course.seed, sought)


def _in_file(name: str, content: bytes, seed: str, secrets: list[Secret]) -> Iterator[str]:
    try:
        # Under a name of our own, since `unpack` passes over hidden files.
        unpacked, faults = unpack({"file": content})
    except Unreadable as cause:
        unpacked, faults = {}, [str(cause)] if _ARCHIVE.search(name) else []
    if faults:
        yield f"{name}, an archive that cannot be searched"
    text = "\n".join(map(_text, unpacked.values() or [content]))
    found = [what for pattern, what in _TELLTALES.items() if re.search(pattern, text)]
    if text.strip() == seed or (len(seed) >= _SHORTEST_LINE and seed in text):
        found.append("the course's seed")
    squeezed = "".join(text.split())
    for what, lines in secrets:
        size = sum(len(line) for line in lines if line in squeezed)
        if size >= _SHORTEST_SECRET and 2 * size > sum(map(len, lines)):
            found.append(what)
    yield from (f"{what}, in {name}" for what in dict.fromkeys(found))


def _secrets(homework: Homework) -> Iterator[Secret]:
    given = {place for question in given_instead(homework) for place in question.answer_cells}
    public = _long_lines(
        "\n".join(
            c.source if n in given else c.given_text for n, c in enumerate(homework.cells) if c.solution
        )
    )
    for cell in (cell for cell in homework.cells if cell.solution):
        text = "\n".join(SOLUTION.findall(cell.source)) or cell.source
        yield f"the solution of {homework.name}, cell {cell.grade_id}", _long_lines(text) - public
    for path in homework.checks.glob("cells/*.ipy"):
        hidden = "\n".join(HIDDEN_TESTS.findall(_text(path.read_bytes())))
        yield f"the hidden tests of {homework.name}, cell {path.stem}", _long_lines(hidden)
    yield from _of_checks(
        homework.course, homework.checks.rglob("*.py"), public | _in_self_checks(homework.course)
    )


def _in_self_checks(course: Course) -> set[str]:
    """The parts of the checks that `build` puts there."""
    cells = (cell for homework in course.homeworks() for cell in homework.cells)
    return _long_lines("\n".join(cell.source for cell in cells if SELF_CHECK in cell.source))


def _of_checks(course: Course, paths: Iterable[Path], public: set[str]) -> Iterator[Secret]:
    for path in paths:
        lines = _long_lines(_text(path.read_bytes())) - public
        yield f"the check file {path.relative_to(course.checks).as_posix()}", lines


def _text(content: bytes) -> str:
    """For a notebook or other JSON, its strings without their escapes."""
    with suppress(ValueError, RecursionError):
        return "\n".join(_strings(json.loads(content)))
    return content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8", "replace")


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)
    else:
        yield str(value)


def _long_lines(text: str) -> set[str]:
    code = (line.partition("  #")[0].rstrip() for line in text.splitlines())
    lines = ("".join(line.split()) for line in code if not _NO_SECRET.match(line))
    return {line for line in lines if len(line) >= _SHORTEST_LINE}
