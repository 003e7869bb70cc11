"""Writes the homework, and tries each of its test cells on the notebook's own solution."""

import copy
import logging
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.preprocessors import InstantiateTests

from marginkit.authoring.build import run_notebook
from marginkit.authoring.hand_out import source_faults
from marginkit.authoring.importing.mending import mend_headings, mend_markers, mend_metadata, replace_nose
from marginkit.authoring.scaffold import require_new
from marginkit.grading.cell_checks import CellCheck
from marginkit.grading.grader import Grader
from marginkit.intake.work import reference_work
from marginkit.model import Homework, KitError, counted, listed
from marginkit.model.beside import files_beside, is_named
from marginkit.model.source import HIDDEN_TESTS, source_cell

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_RUNS_TEXT = re.compile(r"\b(sympify|parse_expr|read_pickle|allow_pickle|joblib|literal_eval|subprocess)\b")


def import_homework(homework: Homework, path: Path) -> list[str]:
    """Returns the lines to print. If it fails, nothing is left behind."""
    require_new(homework)
    try:
        notes = list(_import(homework, path))
    except BaseException:
        for folder in (homework.notebook("source").parent, homework.checks):
            shutil.rmtree(folder, ignore_errors=True)
        raise
    questions = Homework(homework.course, homework.name).questions
    tests, marked = (
        counted(sum(q.written == kind for q in questions), noun)
        for kind, noun in ((False, "test cell"), (True, "question"))
    )
    return [
        f"Brought in {tests} as checks, and {marked} for a person to mark.",
        *(f"- {note}" for note in notes),
    ]


def _import(homework: Homework, path: Path) -> Iterator[str]:
    notebook = _read(path)
    cells, folder = notebook.cells, homework.notebook("source").parent
    yield from (*mend_markers(cells), *mend_metadata(cells), *replace_nose(cells))
    if not any(source_cell(cell).points is not None for cell in cells):
        raise KitError(f"{path} has no nbgrader cell with points. Give the notebook from your source folder.")
    if any(
        "raise NotImplementedError" in c.source and "YOUR CODE HERE" in c.source for c in cells
    ) and not any("BEGIN SOLUTION" in c.source for c in cells):
        raise KitError(
            f"{path} is the students' version, with no solutions. Give the one from your source folder."
        )
    folder.mkdir(parents=True)
    _copy_files(path, folder, "\n".join(cell.source for cell in cells))
    yield from _write_autotests(notebook, path, folder)
    (homework.checks / "cells").mkdir(parents=True)
    (homework.checks / "__init__.py").touch()
    for cell in [cell for cell in cells if source_cell(cell).is_test]:
        yield from _move_test(cell, cells, homework)
    yield from _tag_errors(notebook, folder)
    while True:
        yield from mend_headings(cells)
        nbformat.write(notebook, homework.notebook("source"))
        homework = Homework(homework.course, homework.name)
        homework.refuse(source_faults(homework))
        if not (failed := _failed_on_solution(homework)):
            return
        for cell in [cell for cell in cells if source_cell(cell).grade_id in failed]:
            yield _leave_to_a_person(cell, cells, homework, failed[source_cell(cell).grade_id])


def _read(path: Path) -> Any:
    try:
        old = nbformat.reads(path.read_text(encoding="utf-8-sig"), 4, capture_validation_error={})
    except (ValueError, nbformat.ValidationError) as error:
        raise KitError(f"{path} is not a notebook: {error}") from None
    if "python" not in (language := old.metadata.get("kernelspec", {}).get("language", "python").lower()):
        raise KitError(f"{path} is in {language}, and only Python can be graded.")
    makers = {"code": nbformat.v4.new_code_cell, "markdown": nbformat.v4.new_markdown_cell}
    cells = []
    for cell in old.cells:
        cells.append(makers.get(cell.cell_type, nbformat.v4.new_raw_cell)(cell.source.replace("\r\n", "\n")))
        cells[-1].metadata = {
            key: value for key, value in cell.metadata.items() if key in ("nbgrader", "tags")
        }
        cells[-1].update({key: cell[key] for key in ("id", "attachments") if cell.get(key)})
    return nbformat.v4.new_notebook(
        cells=cells, metadata={"kernelspec": _KERNEL, "marginkit": {"imported": True}}
    )


def _copy_files(notebook: Path, folder: Path, text: str) -> None:
    """All of an assignment's folder. Of any other, such as Downloads, only what the notebook names."""
    is_own_folder = "source" in notebook.resolve().parents[1].name
    for top in notebook.parent.iterdir():
        if is_own_folder or is_named(top.name, text) or (top.is_dir() and is_named(f"{top.name}.py", text)):
            files = files_beside(top / "_") if top.is_dir() else {"": top.read_bytes()}
            for name, content in (
                files.items()
                if not top.name.endswith((".ipynb", "autotests.yml")) and top.name[0] not in "._"
                else []
            ):
                (folder / top.name / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / top.name / name).write_bytes(content)


def _write_autotests(notebook: Any, path: Path, folder: Path) -> Iterator[str]:
    if not any(re.search(r"(?m)^\s*#.*AUTOTEST", cell.source) for cell in notebook.cells):
        return
    templates = (place / "autotests.yml" for place in path.resolve().parents[:3])
    if not (template := next(filter(Path.is_file, templates), None)):
        raise KitError(f"{path} has AUTOTEST lines. Put its autotests.yml beside it.")
    writer = InstantiateTests(
        autotest_filename=str(template), log=logging.Logger("nbgrader", logging.CRITICAL)
    )
    writer.preprocess(notebook, {"metadata": {"path": str(folder)}})
    yield "The AUTOTEST lines were written out as tests."


def _check_path(homework: Homework, cell: Any) -> Path:
    return homework.checks / "cells" / f"{cell.metadata.nbgrader.grade_id}.ipy"


def _move_test(cell: Any, cells: list[Any], homework: Homework) -> Iterator[str]:
    (path := _check_path(homework, cell)).write_text(cell.source.rstrip() + "\n", encoding="utf-8")
    if risky := _RUNS_TEXT.search(cell.source):
        yield f"{path.name} uses {risky[1]}. Tests run unconfined, so give it nothing of a student's."
    cell.source = (
        HIDDEN_TESTS.sub("", cell.source).strip("\n").rstrip() or "# Hidden tests check this answer."
    )
    if re.search(r"\bunittest\.main\(", path.read_text(encoding="utf-8")):
        yield _leave_to_a_person(
            cell, cells, homework, "unittest.main would find no test, and so pass anything."
        )
        return
    try:
        CellCheck.read(path)
    except KitError as error:
        yield _leave_to_a_person(cell, cells, homework, str(error))


def _tag_errors(notebook: Any, folder: Path) -> Iterator[str]:
    """So that `build` goes past them, as nbgrader does."""
    run_notebook(run := copy.deepcopy(notebook), folder, allow_errors=True)
    raising = []
    for number, (cell, result) in enumerate(zip(notebook.cells, run.cells), 1):
        if error := next((out for out in result.get("outputs", []) if out.output_type == "error"), None):
            cell.metadata["tags"] = list({*cell.metadata.get("tags", []), "raises-exception"})
            raising.append(f"{number} ({error.ename}: {' '.join(error.evalue.split())[:60]})")
    if raising:
        yield f"In the solution, these cells raise an error here: {listed(raising, 3)}."


def _failed_on_solution(homework: Homework) -> dict[str, str]:
    with Grader(homework, confine="if possible") as grader:
        verdicts, _ = grader.judge.verdicts(
            reference_work(homework), lambda check: check, grader.seed, grader.limits, False
        )
    runs = (run for verdict in verdicts for run in verdict.runs if not run.passed)
    return {
        run.check.question: run.failure.message if run.failure else run.error.partition(": ")[2]
        for run in runs
    }


def _leave_to_a_person(test: Any, cells: list[Any], homework: Homework, why: str) -> str:
    """Its points go to the answer cell above it, which a marker then sees."""
    path, place = _check_path(homework, test), next(n for n, cell in enumerate(cells) if cell is test)
    (kept := homework.checks / "not_carried_over" / path.name).parent.mkdir(exist_ok=True)
    path.replace(kept)
    points = test.metadata.nbgrader.pop("points")
    test.metadata.nbgrader.grade = False
    answers = [cell for cell in cells[:place] if cell.cell_type == "code" and source_cell(cell).solution]
    if not answers:
        task = {**test.metadata.nbgrader, "grade_id": f"{path.stem}-marked", "task": True, "points": 0}
        cells.insert(
            place + 1, nbformat.v4.new_markdown_cell("A person marks this part.", metadata={"nbgrader": task})
        )
    if points or not answers:
        marked = (answers[-1] if answers else cells[place + 1]).metadata.nbgrader
        marked.update(grade=bool(answers), points=marked.get("points", 0) + points)
    cause = f"On the solution: {' '.join(why.split())[:250]}"
    return f"Not carried over, so a person marks its {counted(points, 'point')}: {path.stem}. {cause}"
