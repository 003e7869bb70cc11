"""Makes `nbgrader autograde` use this grader. `nbgrader_config.py` names the exporter here."""

import atexit
from contextlib import ExitStack
from fnmatch import fnmatchcase
from glob import glob
from pathlib import Path
from typing import Any

import nbformat
from msgspec.structs import replace
from nbconvert.exporters import NotebookExporter
from nbgrader.api import Gradebook
from nbgrader.converters.base import NbGraderException
from nbgrader.preprocessors import SaveCells

from marginkit.authoring.adapted import for_students
from marginkit.grading.grader import Grader, result_of
from marginkit.intake.submissions import folder_submission
from marginkit.marking.cells import Cell, cell, nbgrader_metadata, notebook
from marginkit.model import CannotConfine, Course, Homework, KitError, Result, definitions
from marginkit.model.source import source_cell

_running = ExitStack()  # nbgrader has no hook for the end of a run
atexit.register(_running.close)


class GradingExporter(NotebookExporter):
    """An exporter, since a preprocessor never sees a file that nbformat cannot read."""

    parent: Any  # nbgrader's Autograde converter

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._folders = self.parent.coursedir
        self._grader: Grader | None = None
        self._homework_of: dict[str, Homework] = {}
        course = Course.holding(Path(self._folders.root)) or Course.packaged()
        try:
            names = [name for name in course.names if fnmatchcase(name, self._folders.assignment_id)]
            for homework in map(course.homework, names or [self._folders.assignment_id]):
                self._prepare(homework)
        except KitError as error:
            advice = (
                "\nUse `marginkit grade`, which can grade in a container."
                if isinstance(error, CannotConfine)
                else ""
            )
            self.log.error("%s%s", error, advice)
            raise NbGraderException(str(error)) from None

    def _prepare(self, homework: Homework) -> None:
        self._grader_for(homework)  # a machine that cannot confine stops here, with nothing recorded
        with Gradebook(self._folders.db_url, self._folders.course_id) as gradebook:
            _declare(gradebook, self._folders.db_url, homework)
        # nbgrader would skip a notebook under any other name, so each folder gets the one that it expects.
        folders = self._folders
        pattern = folders.format_path(folders.submitted_directory, folders.student_id, homework.name)
        for folder in glob(pattern):  # noqa: PTH207
            path = str(Path(folder, f"{homework.name}.ipynb"))
            self.parent.assignments[folder], self._homework_of[path] = [path], homework

    def _grader_for(self, homework: Homework) -> Grader:
        if self._grader is None or self._grader.homework != homework:
            _running.close()
            steps = (self._folders.submitted_directory, self._folders.autograded_directory)
            secrets = filter(Path.exists, (Path(self._folders.root, step) for step in (".", *steps)))
            self._grader = _running.enter_context(Grader(homework, list(secrets)))
        return self._grader

    def from_filename(self, filename: str, resources: Any = None, **kwargs: Any) -> Any:
        if (homework := self._homework_of.get(filename)) is None:
            if not self.parent._sanitizing:  # the second pass, over what the first wrote, for late penalties
                return super().from_filename(filename, resources, **kwargs)
            raise KitError(f"{filename} is not in the folder of one of this course's homeworks.")
        grader = self._grader_for(homework)

        def grade() -> Result:
            files = folder_submission(Path(filename).parent).read()
            return grader.grade({name: content for name, content in files.items() if name != "timestamp.txt"})

        result = replace(result_of(homework, grade), student=resources["nbgrader"]["student"])
        with Gradebook(self._folders.db_url, self._folders.course_id) as gradebook:
            _save_scores(gradebook, result)
        if result.status == "grader_error":  # nbgrader then exits with an error, and tries it again next time
            raise KitError(f"{' '.join(result.notes)}\n{result.error}")
        if result.status != "graded":
            self.log.warning(f"{result.student} is {result.status}, and flagged: {' '.join(result.notes)}")
        cells = _cells(homework, result)
        return self.from_notebook_node(nbformat.from_dict(notebook(cells)), resources, **kwargs)


def _declare(gradebook: Gradebook, url: str, homework: Homework) -> None:
    """Enters the homework as `generate_assignment` would, unless it is there already."""
    name = homework.name
    if name not in (entry.name for entry in gradebook.update_or_create_assignment(name).notebooks):
        names = {"notebook": name, "assignment": name, "db_url": url}
        SaveCells().preprocess(for_students(homework)[0], {"nbgrader": names})
    entered = gradebook.find_notebook(name, name)
    points = {entry.name: entry.max_score for entry in entered.grade_cells + entered.task_cells}
    if points != {question.id: question.points for question in homework.questions}:
        raise KitError(
            f"The gradebook has other questions or points than source/{name}. "
            f"Run `nbgrader generate_assignment {name} --force` first."
        )


def _save_scores(gradebook: Gradebook, result: Result) -> None:
    submission = gradebook.find_submission_notebook(result.homework, result.homework, result.student)
    scores = {question.id: question.score for question in result.questions}
    submission.flagged = submission.flagged or result.status != "graded"
    for grade in submission.grades:
        grade.auto_score = scores[grade.name]
        # As in nbgrader, a mark given before this run is to be looked at again.
        doubtful = grade.manual_score is not None or result.status != "graded"
        grade.needs_manual_grade = doubtful or grade.auto_score is None
    gradebook.db.commit()


def _cells(homework: Homework, result: Result) -> list[Cell]:
    """No rubric here: `nbgrader generate_feedback` gives this notebook to the student."""
    cells = [cell("top", result=result)]
    questions = {question.id: question for question in result.questions}
    answers: list[Cell] = []
    code = [excerpt.source for question in result.questions for excerpt in question.code]
    for source in map(source_cell, for_students(homework)[0].cells):
        if question := questions.get(source.grade_id):
            is_task = question.written and not source.solution
            kind = {"grade": not is_task, "task": is_task, "solution": source.solution}
            metadata = nbgrader_metadata(question.id, points=question.points, **kind)
            heading = cell("heading", question=question)
            cells += [heading, *answers, cell("answer", metadata, question=question)]
            answers = []
        elif source.solution:
            names = {definition.name for definition in definitions(source.source)}
            own = [text for text in dict.fromkeys(code) if any(d.name in names for d in definitions(text))]
            metadata = nbgrader_metadata(source.grade_id, solution=True)
            unrun: Cell = {"cell_type": "code", "outputs": [], "execution_count": None}
            answers.append(unrun | {"metadata": metadata, "source": "\n\n".join(own)})
    return cells + answers
