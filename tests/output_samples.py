"""Results and a small course, for the tests of what grading writes."""

import base64
import io
import json
import uuid
from functools import cache

import nbformat
from marginkit.model.course import Course
from marginkit.model.result import CheckResult, QuestionResult, Result
from marginkit.records.folder import load_result
from marginkit.records.grade import Terms, final_grade
from marginkit.records.marks import Mark, Marks, add_marks, load_marks, subject
from marginkit.records.roll import Roll
from marginkit.records.rubric import Rubric
from marginkit.views import class_files
from msgspec.structs import force_setattr
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

SCRIPT = "</pre><script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
HOSTILE = [
    SCRIPT,
    f"text\n\n{SCRIPT}\n\n[link](javascript:window.ran=1) <javascript:window.ran=1>",
    f"${SCRIPT}$ $$\n\n{SCRIPT}\n\n$$ \\begin{{align}}{SCRIPT}\\end{{align}}",
    f"```{SCRIPT}\n{SCRIPT}\n\n[link](javascript:window.ran=1)\n```\n```mermaid\n{SCRIPT}\n```",
    f"# why\n\n![x](attachment:x.png) ![x](x.png) [x](a '\" onclick=\"window.ran=1')\r\r\u2028\n\n{SCRIPT}",
    ">" * 3000 + SCRIPT,
]


@cache
def picture(kind="PNG"):
    stream = io.BytesIO()
    Image.new("RGB", (900, 60), "steelblue").save(stream, kind)
    return base64.b64encode(stream.getvalue()).decode()


def change(part, **fields):
    """Results are frozen, but a sample is easier to make step by step."""
    for name, value in fields.items():
        force_setattr(part, name, value)
    return part


def load_grade(out, student):
    return next(grade for grade, _ in Roll(out).grades() if grade.student == student)


def write_class(out):
    class_files.write_class(Roll(out))


def unmarked(result):
    return final_grade(result, Marks(result.student), Rubric(), Terms())


def sample(student="s1", status="graded", passed=(True, False), answer="Because $a<b$.", **fields):
    """Two coding points in each check, and a written question worth three."""
    checks = [
        CheckResult(f"test_{n}", f"Law {n} holds.", 2.0, "passed")
        if ok
        else CheckResult(f"test_{n}", f"Law {n} holds.", 2.0, "failed", message=f"Case {n} gave 6, not 3.")
        for n, ok in enumerate(passed)
    ]
    code = QuestionResult("range", "Task 1. The range", 2.0 * len(passed))
    written = QuestionResult("why", "Question A. Why", 3.0, written=True)
    if status in ("graded", "needs_review"):
        change(code, score=2.0 * sum(passed), checks=checks)
        change(written, answer=answer)
    return Result("hw", "Sample homework", status, [code, written], student=student, **fields)


def mark(out, student, question, **values):
    """Stores a mark as review does, for the result that is stored now."""
    result = load_result(out, student)
    seen = next((subject(result, q) for q in result.questions if q.id == question), [])
    values.setdefault("replaces", [old.id for old in load_marks(out, student).on(question)])
    add_marks(out, student, [Mark(id=uuid.uuid4().hex, question=question, seen=seen, **values)])


def _graded(cell, id, **kind):
    cell.metadata.nbgrader = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
    cell.metadata.nbgrader.update(grade_id=id, **kind)
    return cell


SCHEME = """MODEL-CANARY: since $\\max \\ge \\min$.

**Rubric**

- 1 point: names the largest value.
- 2 points: compares it with $\\min$. Accept MARKER-CANARY too."""
FUNCTION = 'def value_range(values):\n    """The largest less the smallest."""\n'
CHECKS = '''
import pytest


@pytest.mark.question("range")
@pytest.mark.parametrize("values, expected", [([0, 7], 7), ([3, 10, 6], 7)])
def test_range(student, values, expected):
    """The range is the largest value less the smallest."""
    assert student.value_range(values) == expected, "That is not the range."
'''


def small_course(root):
    """The course that `sample` results belong to."""
    solution = "    ### BEGIN SOLUTION\n    return max(values) - min(values)\n    ### END SOLUTION"
    rubric = f"### BEGIN SOLUTION\n{SCHEME}\n### END SOLUTION"
    cells = [
        new_markdown_cell("# Sample homework\n\n### Task 1. The range (4 points)"),
        _graded(new_code_cell(FUNCTION + solution), "range-answer", solution=True),
        _graded(new_code_cell("assert value_range([0, 1]) == 1"), "range", grade=True, locked=True, points=4),
        new_markdown_cell("### Question A. Why (3 points)\n\nWhy is the range never negative?"),
        _graded(new_markdown_cell(rubric), "why", grade=True, solution=True, points=3),
    ]
    (root / "source/hw").mkdir(parents=True)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), root / "source/hw/hw.ipynb")
    (root / "autograder/checks/hw").mkdir(parents=True)
    (root / "autograder/checks/hw/test_range.py").write_text(CHECKS)
    (root / "autograder/checks/seed.txt").write_text("sample")
    for name in ("nbgrader_config.py", "autograder/checks/conftest.py", "autograder/checks/__init__.py"):
        (root / name).write_bytes((Course.packaged().root / name).read_bytes())
    return Course(root)


def solved(course, body):
    notebook = json.loads(course.homework("hw").notebook("source").read_text())
    notebook["cells"][1]["source"] = f"{FUNCTION}    {body}"
    notebook["cells"][4]["source"] = "The largest is at least the smallest."
    return notebook
