"""A course folder and its homeworks."""

import hashlib
import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from marginkit.model.errors import KitError
from marginkit.model.settings import HomeworkSettings, Policy, Settings, read_settings
from marginkit.model.source import Question, SourceCell, find_questions, read_source, without_markers
from marginkit.model.text import did_you_mean

ENGINE = Path(__file__).resolve().parents[1]
_PROSE = re.compile(r'""".*?"""|(?<!\S)# [^\n]*', re.DOTALL)
_LITTER = {"__pycache__", ".ipynb_checkpoints", ".pytest_cache"}


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def packaged(cls) -> "Course":
        installed = ENGINE / "packaged_course"
        return cls(installed if installed.is_dir() else ENGINE.parents[1])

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

    @cached_property
    def cells(self) -> tuple[SourceCell, ...]:
        return read_source(self.notebook("source"))

    @cached_property
    def title(self) -> str:
        return next((heading for cell in self.cells for heading in cell.headings), self.name)

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return find_questions(self.cells, self.notebook("source"))

    @cached_property
    def common_words(self) -> list[str]:
        """What any student's file may be called."""
        return [self.title, *self.course.names]

    @property
    def coding_questions(self) -> list[Question]:
        return [question for question in self.questions if not question.written]

    @property
    def functions(self) -> list[str]:
        return [name for question in self.questions for name in question.functions]

    @property
    def given_code(self) -> list[str]:
        """The code cells that students get complete."""
        return [cell.source for cell in self.cells if cell.kind == "code" and not cell.solution]

    @property
    def reference_code(self) -> list[str]:
        return [without_markers(cell.source) for cell in self.cells if cell.kind == "code"]

    @cached_property
    def data_files(self) -> dict[str, bytes]:
        """Files beside the source notebook. nbgrader hands them out with it."""
        folder = self.notebook("source").parent
        paths = (p.relative_to(folder) for p in folder.rglob("*") if p.is_file() and p.suffix != ".ipynb")
        visible = (path for path in paths if not any(part.startswith((".", "__")) for part in path.parts))
        return {path.as_posix(): (folder / path).read_bytes() for path in visible}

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

    def _own_files(self) -> dict[str, bytes]:
        source = self.notebook("source")
        return self._read([*self.check_files(), source, *(source.parent / name for name in self.data_files)])

    def _read(self, paths: list[Path]) -> dict[str, bytes]:
        root = self.course.root
        return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths if path.is_file()}

    def grading_files(self) -> dict[str, bytes]:
        """All that grading reads from the course, by path from its root."""
        # Every source notebook, so that another homework handed in by mistake can be named.
        sources = [homework.notebook("source") for homework in self.course.homeworks()]
        return self._own_files() | self._read([*sources, self.course.root / "course.toml"])

    @cached_property
    def version(self) -> str:
        """Changes when this homework, its checks, the seed, the limits or the packages do."""
        settings = self.course.settings
        return digest(self._own_files() | {"settings": repr([settings.limits, settings.packages]).encode()})

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the engine too."""
        return digest({self.version: b""} | engine_files())

    @property
    def policy(self) -> Policy:
        settings = self.course.settings
        own = settings.homework.get(self.name, HomeworkSettings())
        return Policy(own.due, settings.late, settings.timezone)


def engine_files() -> dict[str, bytes]:
    """The code that grading runs, by path from the engine's folder."""
    paths = (path.relative_to(ENGINE) for path in ENGINE.rglob("*.py"))
    needed = (path for path in paths if path.parts[0] not in ("packaged_course", "authoring"))
    return {path.as_posix(): (ENGINE / path).read_bytes() for path in needed}


def digest(files: dict[str, bytes]) -> str:
    parts = [(name, hashlib.sha256(content).hexdigest()) for name, content in sorted(files.items())]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
