"""A graded class as an nbgrader gradebook. It is rebuilt at every review; the marks files are the record."""

import json
import shutil
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from nbgrader import api
from sqlalchemy import create_engine, text

from marginkit.integrations.formgrader.cells import Cell, cell, nbgrader_metadata, notebook
from marginkit.model import Homework, QuestionResult, Result
from marginkit.records import disk
from marginkit.records.folder import files_of, load_results
from marginkit.records.marks import Mark, Marks, load_marks, marks_for, save_marks, subject

DOUBTS = "needs-a-person"  # a grade worth nothing, whose Resolve button settles a needs_review result
_ADVICE = "Correct any score below, then press Resolve."
_HINT = "A comment for the student, in plain text"  # formgrader shows it in an empty box


@dataclass
class _Shown:
    """What the marker has in front of them, which a regrade meanwhile does not change."""

    student: str
    notes: list[str]
    subjects: dict[str, list[str]]


class ClassBook:
    def __init__(self, out: Path, homework: Homework) -> None:
        self.out, self.homework, self.root = out, homework, out / ".review"
        self._shown: dict[str, _Shown] = {}
        self._declared: set[str] = set()
        shutil.rmtree(self.root, ignore_errors=True)
        (self.root / "source" / homework.name).mkdir(parents=True)  # formgrader lists these folders
        self.url = f"sqlite:///{self.root / 'gradebook.db'}"
        engine = create_engine(self.url)
        # With its tables made, nbgrader does not need an `alembic` program on the PATH.
        api.Base.metadata.create_all(engine)
        engine.dispose()
        with api.Gradebook(self.url, "marginkit") as gradebook:
            self._db = gradebook.db
            self._assignment = gradebook.add_assignment(homework.name).id
            self._notebook = gradebook.add_notebook(homework.name, homework.name).id
            for result in load_results(out):
                if (marks := marks_for(out, result)).student == result.student:  # a group is marked once
                    self._add(result, marks)
            for table in ("grade", "comment"):
                self._db.execute(text(f"CREATE INDEX {table}_of ON {table} (notebook_id)"))
            self._db.commit()

    def _insert(self, model: Any, **row: Any) -> None:
        """Several times as quick as nbgrader's own objects, which tells in a large class."""
        self._db.connection().execute(model.__table__.insert(), row)

    def _declare(self, id: str, points: float, written: bool) -> None:
        if id not in self._declared:
            self._declared.add(id)
            place = {"name": id, "notebook_id": self._notebook}
            kind = "markdown" if written else "code"
            self._db.add(api.GradeCell(id=f"grade-{id}", max_score=points, cell_type=kind, **place))
            self._db.add(api.SolutionCell(id=f"comment-{id}", **place))
            self._db.flush()

    def _add(self, result: Result, marks: Marks) -> None:
        key = disk.unique_stem(result.student)
        subjects = {question.id: subject(result, question) for question in result.questions}
        self._shown[key] = _Shown(result.student, result.notes, subjects)
        # Formgrader puts names in its page unescaped.
        labels = (result.name or result.student, result.student if result.name else result.file or "no file")
        last, first = (label.translate(str.maketrans("<>", "‹›")) for label in labels)
        id = disk.short_digest(f"{result.homework}/{result.student}")  # keeps the order between reviews
        self._insert(api.Student, id=key, last_name=last, first_name=first)
        self._insert(api.SubmittedAssignment, id=id, assignment_id=self._assignment, student_id=key)
        handed_in = {"assignment_id": id, "notebook_id": self._notebook, "flagged": marks.flagged}
        self._insert(api.SubmittedNotebook, id=id, **handed_in)
        grade = partial(self._insert, api.Grade, notebook_id=id)
        comment = partial(self._insert, api.Comment, notebook_id=id, auto_comment=_HINT)
        upload = files_of(self.out, result.student).upload
        cells = [cell("top", result=result, upload=upload if upload.exists() else "")]
        if result.status == "needs_review":
            self._declare(DOUBTS, 0, written=True)
            grade(cell_id=f"grade-{DOUBTS}", manual_score=0, needs_manual_grade=not marks.settle(result))
            metadata = nbgrader_metadata(DOUBTS, grade=True, points=0)
            cells.append(cell("doubts", metadata, result=result, advice=_ADVICE))
        # Written answers first: they are what the marker came for.
        for question in sorted(result.questions, key=lambda question: not question.written):
            mark = marks.questions.get(question.id, Mark())
            stale = mark.is_stale(result, question)
            self._declare(question.id, question.points, question.written)
            comment(cell_id=f"comment-{question.id}", manual_comment=mark.comment or None)
            grade(
                cell_id=f"grade-{question.id}",
                auto_score=question.score,
                manual_score=mark.score,
                extra_credit=mark.extra,
                needs_manual_grade=stale or (mark.score is None and question.score is None),
            )
            cells += self._question_cells(question, stale, result.other_files)
        path = self.root / "autograded" / key / result.homework / f"{result.homework}.ipynb"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(notebook(cells)), encoding="ascii")

    def _question_cells(self, question: QuestionResult, stale: bool, other_files: list[str]) -> list[Cell]:
        source = next((q for q in self.homework.questions if q.id == question.id and q.written), None)
        metadata = nbgrader_metadata(question.id, grade=True, solution=True, points=question.points)
        heading = cell("heading", question=question, prompt=source and source.prompt, stale=stale)
        cells = [heading, cell("answer", metadata, question=question, other_files=other_files)]
        if source:
            given = next(c.given_text for c in self.homework.cells if c.grade_id == source.id)
            cells.append(cell("rubric", rubric=source.source.removeprefix(given.strip())))
        return cells

    def record(self, entry: api.Grade | api.Comment | api.SubmittedNotebook) -> None:
        """Stores what the marker has just changed."""
        submission = entry if isinstance(entry, api.SubmittedNotebook) else entry.notebook
        shown = self._shown[submission.student.id]
        marks = load_marks(self.out, shown.student)
        if entry is submission:
            marks.flagged = entry.flagged
        elif entry.name == DOUBTS:
            marks.resolved = None if entry.manual_score is None else shown.notes
        elif isinstance(entry, api.Comment):
            marks.questions.setdefault(entry.name, Mark()).comment = entry.manual_comment or ""
        else:
            mark = marks.questions.setdefault(entry.name, Mark())
            mark.score, mark.extra = entry.manual_score, entry.extra_credit
            mark.seen = shown.subjects[entry.name]
        save_marks(self.out, marks)
