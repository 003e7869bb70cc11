"""The course's `.marginkit/` folder: what the kit remembers there, and whatever it has taken away."""

import json
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from marginkit.model import Course, Homework, KitError


def set_aside(course: Course, paths: list[Path]) -> Path:
    """Removes these, though never for good: one may be somebody's only copy. Returns where they are."""
    folder = course.root / ".marginkit" / "removed" / f"{datetime.now():%Y-%m-%d_%H-%M-%S.%f}"
    for path in paths:
        (target := folder / path.relative_to(course.root)).parent.mkdir(parents=True, exist_ok=True)
        path.replace(target)
        for parent in path.parents[: len(path.relative_to(course.root).parts) - 2]:
            with suppress(OSError):  # unless it holds more
                parent.rmdir()
    return folder


def note_in_use(homework: Homework) -> None:
    """Once students have a homework, `update` leaves it alone."""
    if homework.course != Course.packaged():
        with suppress(OSError):  # a course may be read-only
            (folder := homework.course.root / ".marginkit" / "in-use").mkdir(parents=True, exist_ok=True)
            (folder / homework.name).touch()


def is_in_use(homework: Homework) -> bool:
    """Handed out or graded, as far as the course shows."""
    root, name = homework.course.root, homework.name
    if homework.settings.due or (root / ".marginkit" / "in-use" / name).exists():
        return True
    results = (
        next(folder.glob("*.json"), None)
        for depth in range(4)
        for folder in root.glob("*/" * depth + "results")
    )
    is_graded = any(f'"homework": "{name}"'.encode() in path.read_bytes() for path in results if path)
    return is_graded or any(root.glob(f"submitted/*/{name}"))


def read_edition(course: Course) -> dict[str, str] | None:
    """A digest of each of the kit's files, as the course was given it."""
    try:
        return dict(json.loads((path := course.root / ".marginkit" / "edition.json").read_bytes())["files"])
    except FileNotFoundError:
        return None
    except (ValueError, KeyError, TypeError):
        raise KitError(f"{path} is damaged. Restore it, or remove it.") from None


def write_edition(course: Course, files: dict[str, str]) -> None:
    (path := course.root / ".marginkit" / "edition.json").parent.mkdir(exist_ok=True)
    path.write_text(
        json.dumps({"format": 1, "files": files}, indent=1, sort_keys=True) + "\n", encoding="utf-8"
    )
