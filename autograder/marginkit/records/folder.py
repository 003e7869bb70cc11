"""Each student's files in a graded folder.

`automatic/` has the results as the grader gave them, and the files that were handed in. `results/` has
the grades, for other programs to read, and says who is in the class. Format 1 had `results/` alone.
"""

import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import msgspec

from marginkit.model import KitError, Result, Who
from marginkit.records import disk
from marginkit.records.grade import Grade, Terms, final_grade, from_format_1
from marginkit.records.marks import marks_for, move_marks
from marginkit.records.rubric import load_rubric

_ORDINARY = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[\w(\[][\w .,()\[\]@+'&#-]*(?<![. ])", re.I)


class Files:
    def __init__(self, out: Path, stem: str) -> None:
        self.stem = stem
        self.automatic = out / "automatic" / f"{stem}.json"
        self.upload = out / "automatic" / f"{stem}.zip"
        self.grade = out / "results" / f"{stem}.json"
        self.feedback = out / "feedback" / f"{stem}.html"

    def read(self) -> Result | None:
        """None if it is missing or damaged."""
        with suppress(FileNotFoundError, ValueError):
            if self.automatic.exists():
                return msgspec.json.decode(disk.read(self.automatic), type=Result)
            return from_format_1(disk.read(self.grade))
        return None

    def belong_to(self, result: Result) -> bool:
        """False for a copy that someone made under another name."""
        return _normal(self.stem) in (_normal(result.student), _normal(disk.unique_stem(result.student)))

    def write(self, grade: Grade, result: Result | None) -> None:
        if result:
            disk.write(self.automatic, disk.as_json(result))
        disk.write(self.grade, grade.to_json())  # last: a rerun takes it to mean that this student is done


def files_of(out: Path, student: str, claim: bool = False) -> Files:
    """Named by the id itself, unless that is unsafe, or is taken on a disk that ignores case."""
    plain, unique = Files(out, student), Files(out, disk.unique_stem(student))
    if not _ORDINARY.fullmatch(student) or len(student.encode()) > 200 or unique.grade.exists():
        return unique
    claims = out / ".names" / disk.short_digest(_normal(student).casefold())
    mine = disk.short_digest(student)
    if claim and not (claims.is_file() and claims.stat().st_size):
        if not plain.automatic.exists() and plain.grade.exists() != plain.feedback.exists():
            return unique  # someone else put a file of that name here
        claims.parent.mkdir(parents=True, exist_ok=True)
        with claims.open("a", encoding="ascii") as file:  # appending settles a race between workers
            file.write(mine)
    owner = claims.read_text(encoding="ascii")[: len(mine)] if claims.is_file() else ""
    return plain if owner in ("", mine) else unique


def _normal(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def grade_of(out: Path, result: Result, terms: Terms) -> Grade:
    return final_grade(result, marks_for(out, result), load_rubric(out), terms)


def save_result(out: Path, result: Result, terms: Terms | None = None) -> Grade:
    grade = grade_of(out, result, terms or Terms())
    files_of(out, result.student, claim=True).write(grade, result)
    return grade


def keep_files(out: Path, student: str, files: dict[str, bytes]) -> None:
    """So that a corrected check reaches everyone, and a marker can open what was handed in."""
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content)
    disk.write(files_of(out, student, claim=True).upload, buffer.getvalue())


def rename_row(out: Path, old: str, new: str) -> None:
    """For work that is now known to be another id's. Its marks go with it."""
    move_marks(out, old, new)
    files = files_of(out, old)
    for path in (files.grade, files.feedback, files.automatic, files.upload):
        path.unlink(missing_ok=True)


def load_result(out: Path, student: str) -> Result | None:
    """None if the student has no result that can be read, and so needs grading."""
    files = files_of(out, student)
    result = files.read() if files.grade.exists() else None
    return result if result and result.student == student else None


def all_files(out: Path) -> list[Files]:
    if not (out / "results").is_dir():
        raise KitError(f"{out} holds no graded class. Name the folder given to `marginkit grade --out`.")
    return [Files(out, path.stem) for path in out.glob("results/*.json")]


def stored(out: Path) -> Iterator[tuple[Files, Result | None]]:
    """One at a time, in order of id. A copy, or anything else that the kit did not write, is passed over."""

    def id_of(files: Files) -> str:
        return result.student if "~" in files.stem and (result := files.read()) else files.stem

    for files in sorted(all_files(out), key=id_of):
        if result := files.read():
            if files.belong_to(result):
                yield files, result
        elif files.automatic.exists() or files.feedback.exists():
            yield files, None


def load_results(out: Path) -> Iterator[Result]:
    return (result for _, result in stored(out) if result)


def load_identities(out: Path) -> list[Who]:
    results = load_results(out) if (out / "results").is_dir() else []
    return [msgspec.convert(result, Who, from_attributes=True) for result in results]
