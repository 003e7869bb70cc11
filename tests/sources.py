"""Source notebooks and hand-ins, written as a few lines of text."""

import json
import re

import nbformat
from kit import empty_course
from marginkit.model import Course
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

KINDS = {
    "text": {},
    "code": {},
    "locked": {"locked": True},
    "answer": {"solution": True},
    "test": {"grade": True, "locked": True},
    "written": {"grade": True, "solution": True},
    "manual": {"grade": True, "solution": True},
    "task": {"task": True, "locked": True},
}


def notebook_of(text):
    """Each cell opens with a line `%% KIND [ID [POINTS]]`. `<<` and `>>` enclose a solution."""
    cells = []
    for header, source in zip(*[iter(re.split(r"(?m)^%% (.*)\n", text)[1:])] * 2):
        kind, id, points = [*header.split(), "", ""][:3]
        source = re.sub(r"(?m)^( *)>>$", r"\1### END SOLUTION", source.strip("\n"))
        source = re.sub(r"(?m)^( *)<<$", r"\1### BEGIN SOLUTION", source)
        cells.append((new_markdown_cell if kind in ("text", "written", "task") else new_code_cell)(source))
        if id:
            plain = {"schema_version": 3, "grade_id": id, "grade": False, "solution": False, "locked": False}
            cells[-1].metadata.nbgrader = plain | KINDS[kind] | ({"points": float(points)} if points else {})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def homework_of(folder, text, checks="", name="hw"):
    if not folder.exists():
        empty_course(folder)
    (folder / "source" / name).mkdir(exist_ok=True)
    nbformat.write(notebook_of(text), folder / "source" / name / f"{name}.ipynb")
    (own := folder / "autograder/checks" / name).mkdir(exist_ok=True)
    (own / "__init__.py").touch()
    (own / "test_all.py").write_text(checks)
    return Course(folder).homework(name)


def handed_in(homework, *changes, folder="source"):
    """The solution, with each of these pairs of texts replaced."""
    notebook = json.loads(homework.notebook(folder).read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = re.sub(r".*(BEGIN|END) SOLUTION.*\n?", "", "".join(cell["source"]))
    for old, new in zip(changes[::2], changes[1::2]):
        cell = next(cell for cell in notebook["cells"] if old in cell["source"])
        cell["source"] = cell["source"].replace(old, new)
    return {"hw.ipynb": json.dumps(notebook).encode()}


def lost(result):
    assert result.status != "grader_error", result.error
    return {question.id for question in result.questions if question.lost_points}
