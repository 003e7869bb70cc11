"""A two-homework course and notebooks made from it, for the intake tests."""

import io
import json
import re
import zipfile

from marginkit.model.course import Course

PREDICT = (
    'def predict(X, w):\n    """Labels."""\n    ### BEGIN SOLUTION\n    return X @ w\n    ### END SOLUTION'
)
SET_UP = 'import importlib.util\n\nif importlib.util.find_spec("cvxopt") is None:\n    %pip install cvxopt'


def cell(kind, source, name="", solution=False, points=None):
    made = {"cell_type": kind, "source": source, "metadata": {}}
    if kind == "code":
        made |= {"outputs": [], "execution_count": None}
    if name:
        made["id"] = name + "-cell"
        made["metadata"]["nbgrader"] = {"grade_id": name, "solution": solution, "grade": points is not None}
        made["metadata"]["nbgrader"]["points"] = points
    return made


def notebook(cells):
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}).encode()


def written(letter, name):
    answer = (
        f"**Your answer to Question {letter}**\n\n### BEGIN SOLUTION\nThe model answer.\n### END SOLUTION"
    )
    prompt = f"### Question {letter}. On {name} (5 points, written)\n\nExplain {name} in two sentences."
    return [cell("markdown", prompt, name + "_prompt"), cell("markdown", answer, name, True, 5)]


def source_cells(title, *functions):
    cells = [cell("markdown", f"# {title}\n\nAn introduction.", "title"), cell("code", SET_UP, "set_up")]
    for number, name in enumerate(functions, 1):
        cells += [
            cell("markdown", f"### Task {number}. Write {name} (10 points)", name + "_prompt"),
            cell("code", PREDICT.replace("predict", name), name + "_answer", True),
            cell("code", f"def check_{name}():\n    assert {name}\n\n\ncheck_{name}()", name, points=10),
        ]
    cells += [cell("code", "print('a demonstration')", "demo"), *written("A", "why"), *written("B", "how")]
    return [*cells, cell("markdown", "## Handing in\n\nUpload the notebook.", "end")]


HW1 = source_cells("Homework 1: Lines", "predict", "pla", "disagreement")
HW2 = source_cells("Homework 2: Margins", "predict", "margin", "fit_svm")


def make_course(root):
    for name, cells in (("hw1_lines", HW1), ("hw2_margins", HW2)):
        (root / "source" / name).mkdir(parents=True)
        (root / "source" / name / f"{name}.ipynb").write_bytes(notebook(cells))
    return Course(root)


def filled(source=HW1, code="return X @ w", text="My own words."):
    """The cells as a student hands them in."""
    cells = json.loads(json.dumps(source))
    for each in cells:
        answer = code if each["cell_type"] == "code" else text
        region = re.search("### BEGIN SOLUTION.*### END SOLUTION", each["source"], re.DOTALL)
        each["source"] = each["source"].replace(region[0], answer) if region else each["source"]
    return cells


def blank(source=HW1):
    return filled(source, "# YOUR CODE HERE\n    raise NotImplementedError()", "YOUR ANSWER HERE")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def write_tree(root, files):
    root.mkdir(exist_ok=True)
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).mkdir() if name.endswith("/") else (root / name).write_bytes(content)
    return root
