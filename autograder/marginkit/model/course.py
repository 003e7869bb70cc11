"""A course folder and its homeworks."""

import hashlib
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from marginkit.model.beside import files_beside, handed_out
from marginkit.model.errors import KitError
from marginkit.model.faults import faults
from marginkit.model.questions import Question, find_questions, find_title
from marginkit.model.settings import HomeworkSettings, Policy, Settings, read_settings
from marginkit.model.source import SourceCell, definitions, read_source, source_cell, without_markers
from marginkit.model.text import did_you_mean

ENGINE = Path(__file__).resolve().parents[1]
_PROSE = re.compile(r'""".*?"""|(?<!\S)# [^\n]*', re.DOTALL)
PINNED = "pinned"
_LITTER = {"__pycache__", ".ipynb_checkpoints", ".pytest_cache"}


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def packaged(cls) -> "Course":
        installed = ENGINE / "packaged_course"
        return cls(installed if installed.is_dir() else ENGINE.parents[1])

    @classmethod
    def written_in(cls, root: Path, files: dict[str, bytes]) -> "Course":
        """From a homework's `grading_files`, on another machine."""
        write_files(root, files)
        return cls(root.resolve())

    @classmethod
    def holding(cls, path: Path) -> "Course | None":
        path = path.resolve()
        courses = (cls(folder) for folder in (path, *path.parents))
        return next((c for c in courses if (c.root / "source").is_dir() and c.checks.is_dir()), None)

    @classmethod
    def find(cls, near: Path | None = None) -> "Course":
        """The course that holds the current folder, or else `near`, or else the packaged one."""
        return cls.holding(Path()) or (near and cls.holding(near)) or cls.packaged()

    @property
    def is_fallback(self) -> bool:
        """Whether this is the packaged course, in use only because the current folder is in no other."""
        return self == Course.packaged() and self != Course.holding(Path())

    @cached_property
    def settings(self) -> Settings:
        settings = read_settings(path := self.root / "course.toml")
        # A course on Gradescope or a cluster has every homework's source too.
        if unknown := next((name for name in settings.homework if name not in self.names), None):
            raise KitError(f"{path} names no homework with {unknown!r}. {did_you_mean(unknown, self.names)}")
        return settings

    @property
    def checks(self) -> Path:
        return self.root / "autograder" / "checks"

    @property
    def seed(self) -> str:
        path = self.checks / "seed.txt"
        if not path.is_file():
            raise KitError(f"{path} is missing. It holds the course's secret seed: any line of random text.")
        return path.read_text(encoding="utf-8-sig").strip()

    @property
    def names(self) -> list[str]:
        return sorted(p.stem for p in self.root.glob("source/*/*.ipynb") if p.stem == p.parent.name)

    def homework(self, name: str) -> "Homework":
        """By its name, or by the part before an underscore, such as `hw1`."""
        name = Path(name).name
        matches = [n for n in self.names if n == name] or [n for n in self.names if n.startswith(name + "_")]
        if len(matches) != 1:
            raise KitError(f"{self.root} has no homework {name!r}. {did_you_mean(name, self.names)}")
        return Homework(self, matches[0])

    def homeworks(self, names: list[str] | None = None) -> list["Homework"]:
        return [self.homework(name) for name in names or self.names]


@dataclass(frozen=True)
class Homework:
    course: Course
    name: str

    def notebook(self, folder: str) -> Path:
        """Its notebook under "source", "assignments" or "solutions"."""
        return self.course.root / folder / self.name / f"{self.name}.ipynb"

    @property
    def checks(self) -> Path:
        return self.course.checks / self.name

    @property
    def pinned(self) -> Path:
        """Shared checks as they were, where `update` has changed them and left this homework as it was."""
        return self.course.checks / PINNED / self.name

    @cached_property
    def _stored(self) -> dict[str, Any]:
        return read_source(self.notebook("source"))

    @cached_property
    def cells(self) -> tuple[SourceCell, ...]:
        """As the source has them, whatever course.toml says."""
        return tuple(map(source_cell, self._stored["cells"]))

    @property
    def is_imported(self) -> bool:
        return bool(self._stored.get("metadata", {}).get("marginkit", {}).get("imported"))

    @cached_property
    def title(self) -> str:
        return find_title(self.cells, self.course.settings.name) or self.name

    @property
    def settings(self) -> HomeworkSettings:
        return self.course.settings.homework.get(self.name, HomeworkSettings())

    @cached_property
    def source_questions(self) -> tuple[Question, ...]:
        self.refuse(list(faults(self.cells, self.is_imported)))
        return tuple(find_questions(self.cells))

    def refuse(self, found: list[str]) -> None:
        if found:
            raise KitError("\n  ".join([f"{self.notebook('source')}:", *found]))

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        """Those that are set, with their points in course.toml."""
        dropped, extra = (
            {*map(self._id_of, names)} for names in (self.settings.drop, self.settings.extra_credit)
        )
        points = {self._id_of(name): value for name, value in self.settings.points.items()}

        def adapted(q: Question) -> Question:
            worth = points.get(q.id, q.points)
            return replace(
                q, points=worth, scale=worth / q.points if q.points else 1, extra_credit=q.id in extra
            )

        return tuple(adapted(question) for question in self.source_questions if question.id not in dropped)

    def _id_of(self, name: str) -> str:
        known = {function: q.id for q in self.source_questions for function in q.functions}
        known |= {q.title.partition(".")[0]: q.id for q in self.source_questions}
        known |= {q.id: q.id for q in self.source_questions}
        if name not in known:
            choices = did_you_mean(name, [q.id for q in self.source_questions])
            raise KitError(f"course.toml names {name!r}, which is no question of {self.name}. {choices}")
        return known[name]

    @property
    def dropped(self) -> list[Question]:
        kept = {question.id for question in self.questions}
        return [question for question in self.source_questions if question.id not in kept]

    @cached_property
    def common_words(self) -> list[str]:
        """What any student's file may be called."""
        return [self.title, *self.course.names]

    @property
    def coding_questions(self) -> list[Question]:
        return [question for question in self.questions if not question.written]

    @cached_property
    def functions(self) -> list[str]:
        """And classes. Those of dropped questions too, since others may call them."""
        return [name for question in self.source_questions for name in question.functions]

    @cached_property
    def variables(self) -> list[str]:
        """One that several questions use is here several times."""
        return [name for question in self.source_questions for name in question.variables]

    @cached_property
    def defined(self) -> dict[str, str]:
        """Each function and class of the notebook, given or not, and which of the two it is."""
        code = (cell.source for cell in self.cells if cell.kind == "code")
        return {each.name: each.kind for source in code for each in definitions(source) if each.kind}

    @property
    def given_code(self) -> list[str]:
        """The code cells that students get complete."""
        return [cell.source for cell in self.cells if cell.kind == "code" and not cell.solution]

    @property
    def reference_code(self) -> list[str]:
        return [without_markers(cell.source) for cell in self.cells if cell.kind == "code"]

    @cached_property
    def files_beside(self) -> dict[str, bytes]:
        return files_beside(self.notebook("source"))

    @cached_property
    def data_files(self) -> dict[str, bytes]:
        """Those that are handed out."""
        given = "\n".join(cell.given_text for cell in self.cells)
        return handed_out(self.files_beside, self.notebook("source"), given)

    def check_files(self) -> list[Path]:
        """Its checks and the shared files, with any other homework's checks that those name."""
        checks = self.course.checks
        folders = {path: set(path.relative_to(checks).parts) for path in checks.rglob("*") if path.is_file()}
        left_out = {"specimens", *self.course.names} - {self.name}
        while True:
            paths = [path for path, parts in folders.items() if parts.isdisjoint(left_out | _LITTER)]
            code = "".join(path.read_text("utf-8", "replace") for path in paths if path.suffix == ".py")
            if not (named := left_out.intersection(re.findall(r"\w+", _PROSE.sub("", code)))):
                return paths
            left_out -= named

    def shared_checks(self) -> list[Path]:
        """The course's shared modules that its checks use."""
        shared = {
            path.stem: path for folder in (self.course.checks, self.pinned) for path in folder.glob("*.py")
        }
        used = [
            path
            for path in self.check_files()
            if path.suffix == ".py" and path.parent not in (self.course.checks, self.pinned)
        ]
        own = len(used)
        used += [shared.pop(name) for name in ("conftest", "__init__") if name in shared]
        for path in used:
            words = set(re.findall(r"\w+", _PROSE.sub("", path.read_text("utf-8", "replace"))))
            used += [shared.pop(name) for name in sorted(words & shared.keys())]
        return used[own:]

    def _own_files(self) -> dict[str, bytes]:
        source = self.notebook("source")
        return self._read(
            [*self.check_files(), source, *(source.parent / name for name in self.files_beside)]
        )

    def _read(self, paths: list[Path]) -> dict[str, bytes]:
        root = self.course.root
        return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths if path.is_file()}

    def grading_files(self) -> dict[str, bytes]:
        """All that grading reads from the course, by path from its root."""
        others = {f"source/{hw.name}/{hw.name}.ipynb": hw._outline() for hw in self.course.homeworks()}
        return others | self._own_files() | self._read([self.course.root / "course.toml"])

    def _outline(self) -> bytes:
        """Its notebook with no solution in it, by which it can be named if it is handed in by mistake."""
        cells = []
        with suppress(KitError):  # a fault in it must not stop another homework
            for raw, cell in zip(self._stored["cells"], self.cells):
                text = cell.given_text + "\n### BEGIN SOLUTION\n### END SOLUTION" * cell.solution
                cells.append({"cell_type": cell.kind, "metadata": raw.get("metadata", {}), "source": text})
        return json.dumps({"cells": cells}).encode()

    @cached_property
    def version(self) -> str:
        """Changes when this homework, its checks, the seed, the limits, the packages or the points do."""
        settings, own = self.course.settings, self.settings
        chosen = [settings.limits, settings.packages, own.drop, own.extra_credit, own.points]
        is_shared = re.compile(rf"autograder/checks/({PINNED}/.*|[^/]+\.py)").fullmatch
        files = {name: content for name, content in self._own_files().items() if not is_shared(name)}
        files |= {path.name: path.read_bytes() for path in self.shared_checks()}
        return digest(files | {"settings": repr(chosen).encode()})

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the engine too."""
        return digest({self.version: b""} | engine_files())

    @property
    def policy(self) -> Policy:
        settings = self.course.settings
        return Policy(self.settings.due, settings.late, settings.timezone)


def write_files(root: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)


def engine_files() -> dict[str, bytes]:
    """The code that grading runs, by path from the engine's folder."""
    paths = (path.relative_to(ENGINE) for path in ENGINE.rglob("*.py"))
    needed = (path for path in paths if path.parts[0] not in ("packaged_course", "authoring"))
    return {path.as_posix(): (ENGINE / path).read_bytes() for path in needed}


def digest(files: dict[str, bytes]) -> str:
    parts = [(name, hashlib.sha256(content).hexdigest()) for name, content in sorted(files.items())]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
