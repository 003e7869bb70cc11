"""Reads one student's files as their work on one homework."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from marginkit.intake import limits
from marginkit.intake.answers import Answer, find_answers
from marginkit.intake.attachments import attach
from marginkit.intake.cells import Cell, read_cells
from marginkit.intake.editions import asked_otherwise
from marginkit.intake.files import RENAMED, unpack
from marginkit.intake.places import cell_numbers
from marginkit.intake.traces import timings, typed_id
from marginkit.model import CodeCell, Homework, KitError, Unreadable, definitions, listed

_DATA = tuple(".py .csv .tsv .txt .json .npy .npz .dat .data .mat .xlsx .gz .pkl".split())
_COPY_MARK = re.compile(RENAMED.pattern + r"| ?\(\d+\)(?=\.\w+$)")
_IMPORT = re.compile(r"^from +([\w.]+) +import +(\([\w\s,]*\)|.*)", re.MULTILINE)
_NOT_CODE = re.compile(r'""".*?"""|#[^\n]*|raise NotImplementedError(?:\(\))?|\s+', re.DOTALL)


@dataclass
class Work:
    file: str
    cells: list[CodeCell]
    outputs: list[str]  # the text that each printed or displayed, as saved
    answers: dict[str, Answer] = field(default_factory=dict)  # by question id
    extra_files: dict[str, bytes] = field(default_factory=dict)  # by path from the notebook's folder
    other_files: list[str] = field(default_factory=list)  # documents and pictures, for the marker
    remarks: list[str] = field(default_factory=list)  # text typed outside the written answers
    asked_otherwise: list[str] = field(default_factory=list)  # questions that its edition words differently
    numbers: dict[int, int] = field(default_factory=dict)  # of its cells, by their places in the source
    identified: set[int] = field(default_factory=set)  # those of them that are sure
    typed_id: str = ""
    timings: dict[str, str] = field(default_factory=dict)  # by question id
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # reasons for a person to look

    def reaches(self, place: int) -> int | None:
        """The number of the cell at which it reaches this place in the source. None is its end."""
        later = (number for index, number in self.numbers.items() if index > place)
        return self.numbers.get(place) or min(later, default=None)


class _Candidate:
    """A notebook or script, and how far it looks like work on this homework."""

    def __init__(self, name: str, content: bytes, homework: Homework, modules: set[str]) -> None:
        self.name = name
        self.cells, self.is_notebook = read_cells(name, content)
        code = [cell.source for cell in self.cells if cell.kind == "code"]
        functions = homework.functions
        defined = _definitions(code)
        for module, names in _IMPORT.findall("\n".join(code)):
            if module in modules:  # the student's own file
                imported = functions if "*" in names else re.findall(r"\w+", names)
                defined |= {(name, module) for name in imported}
        blank = _definitions([cell.given_text for cell in homework.cells if cell.kind == "code"])
        self.names = {name for name, _ in defined}
        self.attempts = {(name, body) for name, body in defined - blank if name in _asked(homework)}
        self.attempted = {name for name, _ in self.attempts}
        self.answers, self.remarks = find_answers(self.cells, homework)
        self.written = sum(len(answer.text) for answer in self.answers.values())
        self.fit = self._fit(homework)
        self.other: Homework | None = None  # the homework that it is, if not this one

    def titled(self, homework: Homework) -> bool:
        return any(homework.title in cell.source for cell in self.cells if cell.kind == "markdown")

    def _fit(self, homework: Homework) -> float:
        """The share found here of a homework's functions and its title."""
        functions = set(homework.functions)
        return (len(self.names & functions) + self.titled(homework)) / (len(functions) + 1)

    def compare(self, homeworks: list[Homework]) -> None:
        best = max(self.fit, 1 / 3)  # homeworks share a name or two, so a few prove nothing
        for other in homeworks:
            with suppress(KitError):  # a fault in another homework must not stop this one
                if (fit := self._fit(other)) > best:
                    self.other, best = other, fit

    @property
    def rank(self) -> tuple[bool, ...]:
        ours = self.fit > 0 and not self.other
        return ours, bool(self.attempted), "-checkpoint." not in self.name, self.fit >= 0.5, self.is_notebook

    def covers(self, other: "_Candidate") -> bool:
        """Whether nothing is lost by ignoring the other."""
        same_answers = all(answer.text in self.answers[key].text for key, answer in other.answers.items())
        return other.attempts <= self.attempts and same_answers


def _asked(homework: Homework) -> list[str]:
    return [name for question in homework.questions for name in question.names]


def _definitions(code: list[str]) -> set[tuple[str, str]]:
    """Each name defined, with its code less spaces, comments and docstrings."""
    return set().union(*map(_defined_in, code))


@lru_cache(maxsize=256)  # most cells are as they were handed out
def _defined_in(source: str) -> set[tuple[str, str]]:
    found = {(each.name, _NOT_CODE.sub("", each.text)) for each in definitions(source)}
    return found | {(name, "") for name in re.findall(r"(?m)^[ \t]+def +(\w+)", source)}


def reference_work(homework: Homework) -> Work:
    numbers = {place: place + 1 for place, cell in enumerate(homework.cells) if cell.kind == "code"}
    cells = [CodeCell(code, number) for number, code in zip(numbers.values(), homework.reference_code)]
    work = Work("reference", cells, [""] * len(cells), extra_files=homework.files_beside)
    work.numbers, work.identified = numbers, set(numbers.values())
    return work


def survey(files: dict[str, bytes], homework: Homework) -> dict[str, bool]:
    """The files that are a homework, or too damaged to tell, and whether each is an attempt at this one."""
    unpacked, _ = unpack(files)
    found = dict.fromkeys((name for name in files if name.lower().endswith(".zip")), False)
    code = b"".join(content for name, content in unpacked.items() if name.endswith((".py", ".ipynb")))
    for name, content in unpacked.items():
        found.pop(name.partition(".zip/")[0] + ".zip", None)
        module = re.escape(name.rpartition("/")[2].removesuffix(".py"))
        if not re.search(r"\.(ipynb|py)", name) or re.search(rf"(import|from) {module}\b".encode(), code):
            continue
        try:
            candidate = _Candidate(name, content, homework, set())
        except Unreadable:
            found |= {} if name.endswith(".py") else {name: False}
            continue
        candidate.compare(homework.course.homeworks())
        if candidate.other or candidate.fit >= 1 / 2:
            found[name] = bool(candidate.attempted) and not candidate.other
    return found


def read_work(files: dict[str, bytes], homework: Homework) -> Work:
    files, faults = unpack(files)
    modules = {_COPY_MARK.sub("", name).rpartition("/")[2][:-3] for name in files if name.endswith(".py")}
    candidates: list[_Candidate] = []
    strays: list[str] = []
    for name in sorted(files):
        try:
            candidates.append(_Candidate(name, files[name], homework, modules))
        except Unreadable as error:
            may_be_the_work = name.lower().endswith((".ipynb", ".zip", ".rar", ".7z"))
            (faults if may_be_the_work else strays).append(str(error))
    # A helper module beside a PDF or a broken notebook is not the work.
    if (faults or strays) and not any(c.is_notebook or c.attempted for c in candidates):
        candidates = []
    if not candidates:
        causes = (faults + strays)[:3] or ["No files were handed in: the folder or zip is empty."]
        raise Unreadable(" ".join(causes))
    if unsure := [c for c in candidates if c.fit <= 0.5 or not c.titled(homework)]:
        homeworks = homework.course.homeworks()
        for candidate in unsure:
            candidate.compare(homeworks)
    best, *others = sorted(candidates, key=lambda c: (c.rank, len(c.attempted), c.written), reverse=True)
    code = {number: cell for number, cell in enumerate(best.cells, 1) if cell.kind == "code"}
    cells = [CodeCell(cell.source, n, cell.execution_count, cell.raised) for n, cell in code.items()]
    work = Work(best.name, cells, [cell.output for cell in code.values()], best.answers)
    work.asked_otherwise = [] if best.other else asked_otherwise(best.cells, homework)
    if homework.variables or homework.is_imported:
        work.numbers, work.identified = cell_numbers(best.cells, homework)
    work.typed_id, work.timings = typed_id([cell.source for cell in cells]), timings(best.cells, homework)
    work.doubts = _doubts(best, others, homework)
    work.doubts += [f"{fault} {best.name} was graded." for fault in faults[:3]]
    if not best.is_notebook:
        work.notes.append(
            f"{best.name} is a .py export, so it has no saved outputs or figures, and written answers "
            "may be missing. Its code was graded. Next time, hand in the .ipynb file."
        )
    if any(other.is_notebook for other in others) and not work.doubts:
        work.notes.append(f"There were several notebooks. {best.name} was graded.")
    _add_extra_files(work, files)
    work.other_files, work.remarks = attach(work.answers, files, best.name), best.remarks
    return work


def _placeholders(cells: list[Cell]) -> int:
    return sum("raise NotImplementedError()" in cell.source for cell in cells)


def _doubts(best: _Candidate, others: list[_Candidate], homework: Homework) -> list[str]:
    asked = _asked(homework)
    if other := best.other:
        return [f"{best.name} is the notebook of {other.name} ({other.title}), not {homework.name}."]
    # An imported notebook's answers need not define any name.
    answer_cells = sum(cell.solution and cell.kind == "code" for cell in homework.cells)
    if homework.is_imported and best.fit and _placeholders(best.cells) < answer_cells:
        asked = []
    if asked and best.names.isdisjoint(asked):
        return [f"{best.name} defines none of the functions that {homework.name} asks for."]
    if asked and not best.attempted:
        if best.written:
            return [f"{best.name} has written answers, but its functions are as in the blank notebook."]
        return [f"{best.name} is the untouched blank notebook: none of its functions has been written."]
    prose = "\n".join(cell.source for cell in best.cells if cell.kind != "code")
    for name in asked:
        if name not in best.attempted and re.search(rf"(?m)^def {name}\(", prose):
            return [f"{name} is written in a cell that is not a code cell, so it could not be run."]
    differing = (c for c in others if not c.other and not best.covers(c))
    rivals = [c.name for c in differing if c.rank == best.rank or c.attempted - best.attempted]
    if not rivals:
        return []
    choice = f"{best.name} was graded, not {listed(rivals, 5)}."
    return [f"Several files hold different work on this homework. {choice}"]


def _add_extra_files(work: Work, files: dict[str, bytes]) -> None:
    folder, room = work.file[: work.file.rfind("/") + 1], limits.EXTRA_BYTES
    others = (name for name in files if name.startswith(folder) and name != work.file)
    beside = [name for name in others if name.lower().endswith(_DATA)]
    for name in sorted(beside, key=lambda name: (not name.endswith(".py"), len(files[name]), name)):
        path = name[len(folder) :]
        # Canvas and browsers rename a second utils.py, but the notebook still imports it by that name.
        original = _COPY_MARK.sub("", path)
        for alias in {path, path if folder + original in files else original}:
            if len(files[name]) <= room and _can_be_written(alias, work.extra_files):
                work.extra_files[alias] = files[name]
                room -= len(files[name])
        if path not in work.extra_files and len(work.notes) < 5:
            work.notes.append(f"{path} was left out: it is too large, or its name cannot be used for a file.")


def _can_be_written(path: str, beside: dict[str, bytes]) -> bool:
    clashes = any(f"{kept}/".startswith(f"{path}/") or path.startswith(f"{kept}/") for kept in beside)
    return not clashes and len(path.encode()) < 200 and not re.search(r"[\0-\x1f:]", path)
