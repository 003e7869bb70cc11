"""Grades a class into a folder, and regrades only what has changed since the last run."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from marginkit.grading.grader import GradeFiles, Grader, result_of
from marginkit.grading.workers import run_all
from marginkit.intake.files import DAMAGE, Item, list_zip
from marginkit.intake.submissions import Submission
from marginkit.model import Homework, Origin, Result, Unreadable, Who, digest, grader_error
from marginkit.records.folder import files_of, grade_of, keep_files, load_result, save_result
from marginkit.records.grade import Terms
from marginkit.records.marks import follow_group
from marginkit.sandbox.launcher import Confine


@dataclass(frozen=True)
class Update:
    """What a run did for one student."""

    student: str
    status: str
    score: float | None
    previous: float | None  # the same, for a student who had no result
    unchanged: bool
    error: str


@dataclass(frozen=True)
class Batch:
    homework: Homework
    out: Path
    confine: Confine
    terms: Terms

    def run(
        self, submissions: list[Submission], open_grader: Callable[[], Any], jobs: int
    ) -> Iterator[Update]:
        """With an update as each submission is saved."""
        _ = self.homework.fingerprint  # worked out once, and not in every worker
        crashed = partial(self.record, lambda files: grader_error(self.homework, "The grading process died."))
        return run_all(open_grader, self._record_with, submissions, jobs, crashed)

    def is_current(self, who: Who) -> bool:
        return who.fingerprint == self._fingerprint(who.submission)

    def from_kept_files(self, who: Who) -> Submission | None:
        """None if they were never kept, or are no longer as they were handed in."""
        path = files_of(self.out, who.student).upload
        with suppress(Unreadable, *DAMAGE):
            items = [Item(name, path, member) for name, member in list_zip(path)]
            kept = Submission(**msgspec.structs.asdict(who), items=items)
            return kept if digest(kept.read()) == who.submission else None
        return None

    def _fingerprint(self, content: str) -> str:
        return digest({self.homework.fingerprint: f"{self.confine} {content}".encode()})

    def _record_with(self, grader: Grader, submission: Submission) -> Update:
        return self.record(grader.grade, submission)

    def record(self, grade: GradeFiles, submission: Submission) -> Update:
        previous = load_result(self.out, submission.student)
        files: dict[str, bytes] = {}

        def graded() -> Result:
            files.update(submission.read())
            if previous and self._still_holds(previous, submission, digest(files)):
                return previous
            return replace(grade(files), submission=digest(files))

        result = result_of(self.homework, graded)
        if not (unchanged := result is previous):
            result = _with_notes(result, submission.origin)
        version, fingerprint = self.homework.version, self._fingerprint(result.submission)
        result = replace(result, version=version, fingerprint=fingerprint, origin=submission.origin)
        result = replace(result, student=submission.student, name=submission.name, late=submission.late)
        keep_files(self.out, submission.student, files)
        if previous:
            follow_group(self.out, previous, result)
        now = save_result(self.out, result, self.terms)
        before = grade_of(self.out, previous, self.terms) if previous else now
        return Update(now.student, now.status, now.auto_score, before.auto_score, unchanged, now.error)

    def _still_holds(self, previous: Result, submission: Submission, content: str) -> bool:
        # Any other status may come from this machine, such as a package that has been installed since.
        if previous.status != "graded" or previous.fingerprint != self._fingerprint(content):
            return False
        return previous.origin.notes == submission.origin.notes and not submission.origin.doubts


def _with_notes(result: Result, origin: Origin) -> Result:
    status = "needs_review" if origin.doubts and result.status == "graded" else result.status
    notes = [*origin.doubts, *result.notes, *origin.notes]
    return replace(result, status=status, notes=notes, file=result.file or origin.entry)
