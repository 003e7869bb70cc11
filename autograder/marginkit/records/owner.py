"""A graded folder belongs to one homework of one course, and `marginkit.json` says which."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import msgspec
from filelock import FileLock, Timeout

from marginkit.model import Course, Homework, KitError, Policy, encodable
from marginkit.records import disk
from marginkit.records.folder import load_results

_LABEL = "marginkit.json"
_ANOTHER = "{} holds the results of {}. Give {} a folder of its own."
_OUR_NAMES = ("grades.csv", "matches.csv", "report.html", "results", "automatic", "feedback", "marks")


class Owner(msgspec.Struct, frozen=True):
    homework: str
    course: str  # its folder
    seed: str  # a digest, by which the course is known once it has moved
    version: str = ""  # these two are as of the last run, for when the course is out of reach
    policy: Policy = Policy()
    format: Literal[2] = 2


def _owner(homework: Homework) -> Owner:
    course = homework.course
    root, seed = encodable(str(course.root)), disk.short_digest(course.seed)
    return Owner(homework.name, root, seed, homework.version, homework.policy)


@contextmanager
def only_one(command: str, out: Path) -> Iterator[None]:
    try:
        lock = FileLock(out / f".{command}.lock").acquire(timeout=0)
    except Timeout:
        raise KitError(f"Another `marginkit {command}` is using {out}. Wait for it, or stop it.") from None
    with lock:
        yield


@contextmanager
def claimed(out: Path, homework: Homework) -> Iterator[None]:
    """For one run of `grade`."""
    taken = [name for name in _OUR_NAMES if (out / name).exists()]
    is_format_1 = "results" in taken and ((out / ".kept.json").exists() or any(load_results(out)))
    if taken and not (out / _LABEL).exists() and not is_format_1:
        raise KitError(f"{out} has its own {taken[0]}, which grading would write over. Choose another --out.")
    out.mkdir(parents=True, exist_ok=True)
    with only_one("grade", out):
        if any(out.glob("results/*.json")) or any(out.glob("marks/*.json")):
            require_owner(out, homework)
        disk.write(out / _LABEL, disk.as_json(_owner(homework)))
        (out / "results").mkdir(exist_ok=True)
        yield


def _read_label(out: Path) -> Owner | None:
    try:
        return msgspec.json.decode(disk.read(out / _LABEL), type=Owner)
    except FileNotFoundError:
        return None
    except ValueError as error:
        raise KitError(f"{out / _LABEL} is damaged, or from a later marginkit ({error}).") from None


def _is_same_course(out: Path, owner: Owner, course: Course) -> bool:
    """A course can be moved, or copied with its graded folders, or be given a new seed where it is."""
    moved = Course.holding(Path(owner.course)) != Course(Path(owner.course)) or Course.holding(out) == course
    same_seed = owner.seed == disk.short_digest(course.seed)
    return owner.course == encodable(str(course.root)) or (moved and same_seed)


def current_terms(out: Path) -> tuple[str, Policy]:
    """The version of the folder's homework, and its late policy, as they stand in the course."""
    if not (owner := _read_label(out)):
        return "", Policy()
    for course in filter(None, map(Course.holding, (out, Path(), Path(owner.course)))):
        if owner.homework in course.names and _is_same_course(out, owner, course):
            homework = Homework(course, owner.homework)
            return homework.version, homework.policy
    return owner.version, owner.policy


def require_owner(out: Path, homework: Homework) -> None:
    course, label = homework.course, out / _LABEL
    if not (owner := _read_label(out)):
        return _require_same_questions(out, homework)
    if owner.homework != homework.name:
        raise KitError(_ANOTHER.format(out, owner.homework, homework.name))
    if not _is_same_course(out, owner, course):
        raise KitError(
            f"{out} belongs to the course in {owner.course}, not the one in {course.root}. Run this in that "
            f"course's folder. If they are the same course, put its new folder in {label}."
        )


def _require_same_questions(out: Path, homework: Homework) -> None:
    """Format 1 does not name its course. The packaged one is only a fallback, so it has to fit."""
    asked = [(question.id, question.points) for question in homework.questions]
    for result in load_results(out):
        if result.homework != homework.name:
            raise KitError(_ANOTHER.format(out, result.homework, homework.name))
        if homework.course.is_fallback and [(q.id, q.points) for q in result.questions] != asked:
            raise KitError(f"{out} was not graded with the packaged course. Run this in your own.")
