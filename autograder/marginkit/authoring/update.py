"""Brings the kit's corrections into a course, around what the instructor has changed or already used."""

import difflib
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from marginkit.authoring.edition import as_text, digests, edition_of
from marginkit.authoring.keeping import is_in_use, set_aside, write_edition
from marginkit.authoring.scaffold import copy_course
from marginkit.grading.grader import Grader
from marginkit.intake.work import reference_work
from marginkit.model import Course, Homework, KitError, counted, listed

_SHOWN_LINES = 40  # of each difference. The rest is in a file


def _owner(name: str) -> str:
    """The homework that a file belongs to, or nothing for a shared one."""
    found = re.match(r"(?:source|autograder/checks)/([^/]+)/", name)
    return found[1] if found else ""


class Update:
    def __init__(self, course: Course, kit: Course, names: list[str]) -> None:
        if course == kit:
            raise KitError("This is the kit's own course. Run `update` in one that `marginkit init` made.")
        self._course, self._kit = course, kit
        self._base, self._theirs = edition_of(course), digests(kit)
        named = [homework.name for homework in kit.homeworks(names)] if names else []
        self._edited, self._unedited = self._differing(named)
        self._behind = [name for name in kit.names if self._is_behind(name)]
        self._held = {name: why for name in self._behind if (why := self._why_held(name, named))}
        self._held |= self._broken()

    def _differing(self, named: list[str]) -> tuple[list[str], list[str]]:
        """The files that the kit has changed: those that the instructor changed too, and the rest."""
        edited: list[str] = []
        unedited: list[str] = []
        mine = digests(self._course)
        deleted = {_owner(name) for name in self._base} - {"", *self._course.names}
        for name in sorted({*self._base, *self._theirs}):
            if _owner(name) in deleted:  # it comes back whole, and only if it is named
                unedited += [name] if _owner(name) in named and name in (self._theirs | mine) else []
            elif self._theirs.get(name) not in (self._base.get(name), mine.get(name)):
                (unedited if mine.get(name) == self._base.get(name) else edited).append(name)
        return edited, unedited

    def _is_behind(self, name: str) -> bool:
        owners = {_owner(path) for path in [*self._edited, *self._unedited]}
        has_old_shared_files = "" in owners or Homework(self._course, name).pinned.is_dir()
        return name in owners or (name in self._course.names and has_old_shared_files)

    def _why_held(self, name: str, named: list[str]) -> str:
        if named:
            return "" if name in named else "It was not named."
        if name in self._course.names and is_in_use(Homework(self._course, name)):
            return f"It has been handed out or graded. To change it all the same: marginkit update {name}"
        return ""

    @property
    def homeworks(self) -> list[str]:
        """Those that will be updated."""
        return [name for name in self._behind if name not in self._held]

    @property
    def changes(self) -> list[str]:
        """Shared files go with the homework that needs them."""
        owners = {"", *self.homeworks} if self.homeworks else set()
        return [name for name in self._unedited if _owner(name) in owners]

    def _broken(self) -> dict[str, str]:
        """A notebook and its checks belong together, so each homework is tried first, in a copy."""
        with tempfile.TemporaryDirectory() as folder:
            self._write(trial := copy_course(self._course, Path(folder), generated=False))
            faults = {name: _fault(trial, name) for name in self.homeworks}
            why = "With your own files or settings it would no longer work: {}"
            return {
                name: why.format(fault.replace(str(trial.root), "."))
                for name, fault in faults.items()
                if fault
            }

    def describe(self) -> Iterator[str]:
        for owner in dict.fromkeys(map(_owner, self.changes)):
            own = [name for name in self.changes if _owner(name) == owner]
            yield f"{owner or 'Shared files'}: {counted(len(own), 'file')} to update"
            for verb in ("replace", "add", "remove"):
                if chosen := [name.rpartition(f"{owner}/")[2] for name in own if self._verb(name) == verb]:
                    yield f"  {verb}: {listed(chosen, 8)}"
        yield from (f"{name} stays as it is. {why}" for name, why in self._held.items())
        for homework in self._course.homeworks():
            if paths := self._to_pin(homework):
                names = listed([path.name for path in paths])
                yield f"{homework.name} keeps today's {names}, in {homework.pinned}."
        for name in self._edited:
            lines = self._difference(name)
            yield f"Yours stays, since you changed it too: {name}"
            yield from (f"  {line[:160]}" for line in lines[:_SHOWN_LINES])
            yield from [f"  ... and {len(lines) - _SHOWN_LINES} more lines"] if lines[_SHOWN_LINES:] else []
        if not (self.changes or self._held or self._edited):
            yield "The course has all of the kit's corrections."

    def _verb(self, name: str) -> str:
        if name not in self._theirs:
            return "remove"
        return "replace" if (self._course.root / name).exists() else "add"

    def _difference(self, name: str) -> list[str]:
        paths = (course.root / name for course in (self._course, self._kit))
        yours, kits = (as_text(path).splitlines() if path.is_file() else [] for path in paths)
        return list(difflib.unified_diff(yours, kits, "yours", "the kit's", n=1, lineterm=""))

    def apply(self) -> Iterator[str]:
        changes, root = self.changes, self._course.root
        for name in self._edited:
            (path := root / ".marginkit" / "differences" / f"{name}.diff").parent.mkdir(
                parents=True, exist_ok=True
            )
            path.write_text("\n".join(self._difference(name)) + "\n", encoding="utf-8")
        if self._edited:
            yield f"The differences are whole in {root / '.marginkit' / 'differences'}."
        if changes:
            yield f"Updated {counted(len(changes), 'file')}. The old ones are in {self._write(self._course)}."
            taken = {"", *self.homeworks}
            behind = {name: digest for name, digest in self._base.items() if _owner(name) not in taken}
            write_edition(
                self._course, behind | {n: d for n, d in self._theirs.items() if _owner(n) in taken}
            )

    def _to_pin(self, homework: Homework) -> list[Path]:
        """The shared checks that are about to change under a homework that must be graded as before."""
        if homework.name in self.homeworks:
            return []
        changing = {homework.course.root / name for name in self.changes}
        return [path for path in homework.shared_checks() if path in changing]

    def _write(self, course: Course) -> Path:
        """Returns where the old files are."""
        changes, moving = self.changes, self.homeworks
        old = [course.root / name for name in changes if (course.root / name).exists()]
        for homework in course.homeworks():
            if homework.name in moving:
                old += homework.pinned.glob("*.py")
            else:
                for path in self._to_pin(homework):
                    homework.pinned.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(path, homework.pinned / path.name)
        place = set_aside(course, old)
        for name in moving:
            shutil.rmtree(Homework(course, name).pinned, ignore_errors=True)
        for name in (name for name in changes if name in self._theirs):
            (course.root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self._kit.root / name, course.root / name)
        return place


def _fault(course: Course, name: str) -> str:
    try:
        with Grader(homework := course.homework(name), confine="if possible") as grader:
            result = grader.grade_work(reference_work(homework), pictures=False)
    except KitError as error:
        return " ".join(str(error).split())[-300:]
    return result.error.strip().rpartition("\n")[2][:300]
