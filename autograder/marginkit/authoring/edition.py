"""The kit's files in a course, and how to tell whether the instructor has edited one."""

import hashlib
import json
import re
from contextlib import suppress
from pathlib import Path

from marginkit.authoring.keeping import read_edition
from marginkit.model import Course, KitError
from marginkit.model.course import PINNED
from marginkit.model.source import BY_BUILD, read_source, source_cell

_FIRST = Path(__file__).with_name("editions") / "026e0a5.json"  # a course that `init` made then has no record


def kit_files(course: Course) -> dict[str, Path]:
    paths = (path for folder in (course.root / "source", course.checks) for path in sorted(folder.rglob("*")))
    names = {path.relative_to(course.root).as_posix(): path for path in paths if path.is_file()}
    not_ours = re.compile(rf"/\.|/__pycache__/|^autograder/checks/(seed\.txt|{PINNED}/)")
    return {name: path for name, path in names.items() if not not_ours.search(name)}


def as_text(path: Path) -> str:
    """What a person wrote in it. Running, saving or building a notebook changes none of that."""
    with suppress(KitError, KeyError):
        if path.suffix == ".ipynb":
            return "".join(map(_cell_text, read_source(path)["cells"]))
    return path.read_bytes().decode("utf-8-sig", "backslashreplace").replace("\r\n", "\n")


def _cell_text(raw: dict) -> str:
    cell, tags = source_cell(raw), raw.get("metadata", {}).get("tags", [])
    if not cell.source.strip() and cell.points is None:  # Jupyter adds one after the last is run
        return ""
    is_written_for_them = BY_BUILD in cell.source or any(tag.startswith("shared:") for tag in tags)
    text = "" if is_written_for_them else re.sub(r"(?m)^\*\*Checked on\b.*", "", cell.source).strip()
    about = [
        cell.kind,
        cell.grade_id,
        "answer" * cell.solution,
        f"{cell.points:g} points" if cell.points else "",
        *tags,
    ]
    return f"--- {' '.join(filter(None, [*about, *raw.get('attachments', {})]))}\n{text}\n"


def digests(course: Course) -> dict[str, str]:
    return {
        name: hashlib.sha256(as_text(path).encode()).hexdigest()[:16]
        for name, path in kit_files(course).items()
    }


def edition_of(course: Course) -> dict[str, str]:
    """The digests of its files as the kit gave them."""
    if course == Course.packaged():
        return digests(course)
    return read_edition(course) or dict(json.loads(_FIRST.read_bytes()))
