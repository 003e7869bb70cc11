"""`nbgrader export`, with no score where nbgrader would give an unearned 0. `nbgrader_config.py` names it."""

import csv
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.plugins.export import ExportPlugin

from marginkit.views.class_files import as_text

_PERSON = ["assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"]
_SCORES = ["raw_score", "late_submission_penalty", "score", "max_score"]


class FinishedScores(ExportPlugin):
    def export(self, gradebook: Gradebook) -> None:
        names, ids = list(map(str, self.assignment)), list(map(str, self.student))
        assignments = [each for each in gradebook.assignments if each.name in names or not names]
        students = [each for each in gradebook.students if each.id in ids or not ids]
        with Path(self.to or "grades.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow([*_PERSON, *_SCORES])
            writer.writerows(_row(gradebook, *pair) for pair in product(assignments, students))


def _row(gradebook: Gradebook, assignment: Any, student: Any) -> list[object]:
    timestamp = None
    scores: list[float | None] = [None, None, None]
    with suppress(MissingEntry):
        submission = gradebook.find_submission(assignment.name, student.id)
        timestamp, penalty = submission.timestamp, submission.late_submission_penalty
        if submission.notebooks and not submission.needs_manual_grade:
            scores = [submission.score, penalty, max(0.0, submission.score - penalty)]
    names = (student.id, student.last_name, student.first_name, student.email)
    person = (as_text(text or "") for text in names)
    return [assignment.name, assignment.duedate, timestamp, *person, *scores, assignment.max_score]
