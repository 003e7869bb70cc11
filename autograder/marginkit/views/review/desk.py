"""A graded class as the marking page knows it. It follows the folder, whoever else writes there."""

import secrets
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import asdict, replace

from marginkit.model import Course, Homework, KitError, Question, Result
from marginkit.records import disk, rubric
from marginkit.records.entries import sole_writer, unknown
from marginkit.records.folder import Files, all_files
from marginkit.records.marks import Mark, add_marks, holder, load_marks, marks_path
from marginkit.records.owner import require_owner
from marginkit.records.rubric import Item, follow_notebook, load_rubric, save_rubric
from marginkit.records.ruling import Asked, asked
from marginkit.views.prose import prose, words
from marginkit.views.review.similar import in_order, terms

Stamp = tuple[int, int, int]


class PaperMark(Mark, frozen=True, kw_only=True):
    paper: str


class Entries(Struct, kw_only=True, forbid_unknown_fields=True):
    """What a page sends, or saves for a merge."""

    class_id: str
    marks: list[PaperMark] = []
    items: list[Item] = []


class Paper(Struct, frozen=True):
    """One submission, less its pictures and text. A packet has no `who` and no `notes`."""

    who: str
    status: str
    notes: list[str]
    questions: dict[str, Asked]
    blank: list[str]  # the written questions with no answer, where no other file could hold one
    version: str


@dataclass(frozen=True)
class _Read:
    files: Files
    student: str
    name: str
    group: list[str]
    paper: Paper
    terms: dict[str, np.ndarray]


def _stamp(path: Path) -> Stamp | None:
    try:
        found = path.stat()
    except FileNotFoundError:
        return None
    return found.st_ino, found.st_mtime_ns, found.st_size


def _read(files: Files, stamp: Stamp | None) -> _Read | None:
    if not (result := files.read()) or not files.belong_to(result):
        return None
    written = [question for question in result.questions if question.written]
    paper = Paper(
        " · ".join(filter(None, [result.name, *(result.origin.group or [result.student])])),
        result.status,
        result.notes,
        {q.id: asked(result, q) for q in result.questions},
        [q.id for q in written if not (q.answer or q.pasted or result.other_files)],
        str(stamp),
    )
    answers = {q.id: terms(q.answer) for q in written if result.auto_score is not None}
    return _Read(files, result.student, result.name, result.origin.group, paper, answers)


class Desk:
    def __init__(self, out: Path, course: Course) -> None:
        first = next(filter(None, (files.read() for files in all_files(out))), None)
        if not first:
            raise KitError(f"{out} holds no results. Run `marginkit grade` first.")
        self.out, self.homework = out, course.homework(first.homework)
        require_owner(out, self.homework)
        follow_notebook(out, self.homework)
        self._secret = load_rubric(out).secret
        self.class_id = disk.short_digest(self._secret)
        self._results: dict[str, tuple[Stamp | None, _Read | None]] = {}  # by file
        self._stamps: dict[Path, Stamp | None] = {}  # of the marks, as this desk last saw or left them
        self.catch_up()

    def catch_up(self) -> None:
        """After a regrade or a merge there is a new `epoch`, and pages ask for everything again."""
        found = {f.stem: (f, _stamp(f.automatic) or _stamp(f.grade)) for f in all_files(self.out)}
        stamps = {path: _stamp(path) for path in (self.out / "marks").glob("[!.]*")}
        changed = [stem for stem, (_, stamp) in found.items() if self._results.get(stem, [None])[0] != stamp]
        if not changed and found.keys() == self._results.keys() and stamps == self._stamps:
            return
        self.homework = Homework(Course(self.homework.course.root), self.homework.name)
        results = self._results | {stem: (found[stem][1], _read(*found[stem])) for stem in changed}
        self._results, self._stamps = {stem: results[stem] for stem in found}, stamps
        self._papers: dict[str, tuple[str, _Read]] = {}  # by key: whose marks it has, and the work
        for read in filter(None, (read for _, read in self._results.values())):
            student = holder(self.out, read.student, read.group)
            if student == read.student or self.key(student) not in self._papers:
                self._papers[self.key(student)] = student, read
        self.epoch, self.recent = secrets.token_hex(8), list[PaperMark | Item]()
        self._orders: dict[str, list[str]] = {}

    def key(self, student: str) -> str:
        return f"p{disk.short_digest(self._secret + student)}"

    @property
    def papers(self) -> dict[str, Paper]:
        return {key: read.paper for key, (_, read) in sorted(self._papers.items())}

    def work(self, key: str) -> tuple[Result, Files]:
        if key not in self._papers or not (result := (files := self._papers[key][1].files).read()):
            raise KitError("This submission is no longer in the graded folder.")
        return result, files

    def names(self, students: list[str]) -> list[str]:
        reads = (read for _, read in self._results.values() if read)
        return [read.name for read in reads if read.student in students]

    def order(self, question: str) -> list[str]:
        if question not in self._orders:
            reads = ((key, read) for key, (_, read) in self._papers.items() if question in read.terms)
            self._orders[question] = in_order({key: read.terms[question] for key, read in reads})
        return self._orders[question]

    def marks(self, key: str) -> list[PaperMark]:
        entries = load_marks(self.out, self._papers[key][0]).entries
        return [PaperMark(paper=key, **asdict(mark)) for mark in entries]

    def state(self) -> dict[str, Any]:
        """All that a page needs but the answers themselves."""
        stored, papers = load_rubric(self.out), self.papers
        marks = [mark for key in papers for mark in self.marks(key)]
        items = [*stored.notebook, *stored.edits]
        questions = [self._question(question) for question in self.homework.questions]
        return {"papers": papers, "questions": questions, **self.news([*marks, *items])}

    def news(self, entries: list[PaperMark | Item]) -> dict[str, Any]:
        scales = {question.id: question.scale for question in self.homework.questions}
        scaled = [entry.at_scale(scales.get(entry.question, 1)) for entry in entries]
        texts = {entry.text: str(words(entry.text)) for entry in entries if isinstance(entry, Item)}
        return {"epoch": self.epoch, "count": len(self.recent), "entries": scaled, "texts": texts}

    def _question(self, question: Question) -> dict[str, Any]:
        shown = {name: getattr(question, name) for name in ("id", "title", "points", "written", "scale")}
        if not question.written:
            return shown
        scheme = question.scheme
        texts = {"prompt": question.prompt, "model": scheme.model_answer, "guidance": scheme.guidance}
        return (
            shown
            | {name: str(prose(text)) for name, text in texts.items()}
            | {"order": self.order(question.id)}
        )

    def store(self, entries: Entries) -> tuple[list[PaperMark | Item], list[PaperMark]]:
        """Returns those that were new, and those whose submission is not in the folder."""
        by_paper = defaultdict(list)
        for mark in entries.marks:
            by_paper[mark.paper].append(mark)
        with sole_writer(self.out):
            self.catch_up()
            before, stored = len(self.recent), load_rubric(self.out)
            if items := unknown(entries.items, stored.edits):  # first, since marks may have ticked them
                save_rubric(self.out, replace(stored, edits=[*stored.edits, *items]))
                self._wrote(self.out / rubric.FILE, [*items])
            renamed = {self.key(old): self.key(new) for old, new in stored.renamed.items()}
            strays = []
            for key, marks in by_paper.items():
                if (now := key if key in self._papers else renamed.get(key)) not in self._papers:
                    strays += marks
                    continue
                student = self._papers[now][0]
                new = add_marks(self.out, student, msgspec.convert(marks, list[Mark], from_attributes=True))
                self._wrote(marks_path(self.out, student), [PaperMark(paper=now, **asdict(m)) for m in new])
            return self.recent[before:], strays

    def _wrote(self, path: Path, entries: list[PaperMark | Item]) -> None:
        self._stamps[path] = _stamp(path)
        self.recent += entries
