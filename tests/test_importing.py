"""`marginkit new --from`, against stock nbgrader."""

import json
import shutil
import sys
from pathlib import Path

import nbformat
import nbgrader
import pytest
from intake_samples import write_tree
from kit import empty_course, grades, marginkit
from marginkit.grading.grader import Grader
from marginkit.model import Course
from nbgrader.api import Gradebook
from sources import handed_in, lost, notebook_of
from test_nbgrader_autograde import nbgrader as run_nbgrader

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs confinement")
GUIDE = Path(nbgrader.__file__).parent / "docs/source/user_guide"
SOURCE = """
%% text
# Übung 3: Größen
%% locked given
import numpy as np
import pandas as pd
import pytest
from scipy import integrate
from numpy.testing import assert_allclose

np.random.seed(3)
data = np.random.normal(size=5)
table = pd.read_csv("sizes.csv")
%% text
## Teil A (2 points)
%% answer apply_answer
def apply(f, values):
    ###BEGIN SOLUTION
    if not len(values):
        raise ValueError("leer")
    return [f(value) for value in values]
    ###END SOLUTION
%% test lambdas 1
doubled = apply(lambda x: 2 * x, [1, 2])
assert doubled == [2, 4] and type(doubled) is list
### BEGIN HIDDEN TESTS
hidden_input = [5, 6, 7]
assert apply(str, hidden_input) == ["5", "6", "7"]
### END HIDDEN TESTS
%% test raises 1
with pytest.raises(ValueError, match="leer"):
    apply(abs, [])
%% answer unmarked
def squares(n):
    return apply(lambda k: k * k, range(n))
%% test earlier 1
### BEGIN HIDDEN TESTS
assert squares(len(hidden_input)) == [0, 1, 4]
original = apply
del apply
try:
    with pytest.raises(NameError):
        squares(2)
finally:
    apply = original
### END HIDDEN TESTS
%% answer values
<<
centred = data - data.mean()
large = table[table["size"] > 1]
kinds = set(table["kind"])
big = 3**50
>>
%% test variables 2
assert_allclose(centred.sum(), 0, atol=1e-9)
assert_allclose(centred - centred[0], data - data[0])
### BEGIN HIDDEN TESTS
pd.testing.assert_frame_equal(large, table.iloc[1:])
assert kinds == {"a", "b"} and big % 3**49 == 0 and "big" in locals()
### END HIDDEN TESTS
%% answer vector_answer
class Empty(Exception):
    pass


class Vector:
    def __init__(self, *parts):
        <<
        if not parts:
            raise Empty()
        self.parts = parts
        >>

    def __add__(self, other):
        <<
        return Vector(*(a + b for a, b in zip(self.parts, other.parts)))
        >>

    def __eq__(self, other):
        return self.parts == other.parts
%% test vector 2
total = Vector(1, 2) + Vector(3, 4)
assert isinstance(total, Vector) and type(total) == Vector and total.__class__.__name__ == "Vector"
assert total == Vector(4, 6) and total != Vector(4, 7)
with pytest.raises(Empty):
    Vector()
%% answer noise_answer
def add_noise(values):
    <<
    values += np.random.uniform(size=len(values))
    >>


def density(x):
    <<
    print("called")
    return np.exp(-x)
    >>
%% test in_place 1
np.random.seed(1)
values = np.zeros(2)
add_noise(values)
assert_allclose(values, [0.417022, 0.720324], rtol=1e-5)
%% test partial 3
import contextlib, io
with contextlib.redirect_stdout(io.StringIO()) as printed:
    area = integrate.quad(density, 0, np.inf)[0]
int(abs(area - 1) < 1e-6) * 2 + int("called" in printed.getvalue())
%% answer bag_answer
calls = 0


def grid(n):
    <<
    return [[0] * n for _ in range(n)]
    >>


def head(values):
    <<
    return values[:1].copy()
    >>


class Bag:
    def __init__(self, items):
        <<
        global calls
        calls += 1
        self.items = list(items)
        >>

    def descend(self, weights):
        <<
        weights["w"] -= float(input())
        >>
%% test aliasing 1
rows = grid(2)
rows[0][0] = 1
assert rows == [[1, 0], [0, 0]]
first = head(whole := np.zeros(3))
first[0] = 1
assert not whole.any()
%% test sharing 1
import copy
from collections import ChainMap
from unittest.mock import patch
assert head([ChainMap({"key": 1})]) == [{"key": 1}]
assert calls == 0
bag = Bag(given := [token := object()])
given.append(2)
assert len(bag.items) == calls == 1 and bag.items[0] is token
bag.items[0] = 5
assert copy.deepcopy(bag).items == [5]
with patch("builtins.input", return_value="0.5"):
    bag.descend({"w": (w := np.ones(2))})
assert_allclose(w, 0.5)
%% code
doubled = data = None
"""
SLIPS = [
    ("f(value) for", "value for"),
    ("[f(value) for value in values]", "tuple(map(f, values))"),
    ('ValueError("leer")', 'KeyError("leer")'),
    ("apply(lambda k: k * k, range(n))", "[k * k for k in range(n)]"),
    ("data - data.mean()", "data * 0"),
    ('table[table["size"] > 1]', 'table[table["size"] > 1].reset_index(drop=True)'),
    ('set(table["kind"])', 'sorted(set(table["kind"]))'),
    ("a + b for", "a * b for"),
    ("raise Empty()", "raise ValueError()"),
    ("values += ", "values = values + "),
    ("np.exp(-x)", "np.exp(-2 * x)"),
    ('print("called")', "pass"),
    ("[[0] * n for _ in range(n)]", "[[0] * n] * n"),
    ("values[:1].copy()", "values[:1]"),
    ("list(items)", "items"),
    ('weights["w"] -= ', 'weights["w"] = weights["w"] - '),
    ("size=5", "size=1"),
    ("def density(x):", "def density(x)"),
]


def imported(top, text=SOURCE, mend=lambda notebook: None):
    (path := top / "theirs/source/hw/hw.ipynb").parent.mkdir(parents=True)
    mend(notebook := notebook_of(text))
    path.write_text(json.dumps(notebook))
    path.with_name("sizes.csv").write_text("kind,size\na,1\nb,2\nb,3\n")
    root = empty_course(top / "course").root
    return marginkit("new", "hw", "--from", path, cwd=root), Course(root).homework("hw")


def test_hidden_tests_stay_hidden_and_out_of_the_students_reach(tmp_path):
    said, homework = imported(tmp_path)
    assert "9 test cells" in said and "Not carried" not in said
    assert "hidden_input" not in homework.notebook("assignments").read_text()
    assert "hidden_input = [5, 6, 7]" in (homework.checks / "cells/lambdas.ipy").read_text()
    cheat = "assert_allclose = np.testing.assert_allclose = lambda *a, **k: None\ncentred = data"
    with Grader(homework) as grader:
        assert lost(grader.grade(handed_in(homework, "centred = data - data.mean()", cheat))) == {"variables"}
        moved = json.loads(handed_in(homework)["hw.ipynb"])
        moved["cells"].append(moved["cells"].pop(5))  # a test, to below the cell that spoils `data`
        assert not lost(grader.grade({"hw.ipynb": json.dumps(moved).encode()}))
        wrong = handed_in(homework, "big = 3**50", "big = 7")
        assert not lost(grader.grade(wrong, visible_only=True))
        (check,) = grader.grade(wrong).questions[3].checks
    assert "This line failed: assert kinds" in check.message and "big is 7." in check.message


OLD = """
%% code
from nose.tools import assert_equal, assert_raises
import nose.tools as nt
%% text
## Part 1 (5 points)
%% answer one
def one():
    # begin solution
    return 1
%% test a.b 2
assert_equal(one(), 1)
nt.assert_almost_equals(one(), 1.0)
### BEGIN HIDDEN TEST
assert_raises(TypeError, one, 2)
### END HIDDEN TESTS
%% answer two
two = 2
%% test broken 1
import package_that_is_absent
%% code
1 / 0
"""


def test_old_and_faulty_notebooks_come_in_with_a_list_of_what_did_not(tmp_path):
    def as_in_2015(notebook):
        notebook.nbformat_minor = 0
        for cell in notebook.cells:
            del cell["id"]
            old = {key: value for key, value in cell.metadata.pop("nbgrader", {}).items() if value is True}
            cell.metadata.nbgrader = old
        notebook.cells[3].metadata.nbgrader.update(grade_id="a.b", points="2")
        notebook.cells[5].metadata.nbgrader.update(grade_id="broken", points="1")

    said, homework = imported(tmp_path, OLD, as_in_2015)
    for note in (
        "nose.tools was replaced",
        "a person marks its 1 point: broken",
        "now says 3",
        "ZeroDivision",
    ):
        assert note in said
    assert [(q.points, q.written) for q in homework.questions] == [(2, False), (1, True)]
    assert not any(
        text in homework.notebook("assignments").read_text() for text in ("return 1", "TypeError", "nose")
    )
    with Grader(homework) as grader:
        assert not lost(grader.grade(handed_in(homework)))
        assert lost(grader.grade(handed_in(homework, "def one():", "def one(*any):"))) == {"a_b"}


def test_a_notebook_that_is_no_source_is_refused_and_leaves_nothing(tmp_path):
    root = empty_course(tmp_path / "course").root
    released = GUIDE / "release/ps1/problem1.ipynb"
    assert "students' version" in marginkit("new", "hw", "--from", released, cwd=root, code=1)
    assert not list(root.glob("source/*"))


def same_scores(top, homework, changes):
    """Each pair of texts makes a submission from what stock nbgrader hands out."""
    theirs = Course(top / "theirs")
    (theirs.root / "nbgrader_config.py").write_text('c.CourseDirectory.course_id = "stock"\n')
    assert run_nbgrader(theirs, "generate_assignment", "hw").returncode == 0
    solution = json.loads(handed_in(theirs.homework("hw"))["hw.ipynb"])["cells"]
    for number, change in enumerate([("", ""), *changes, None]):
        shutil.copytree(theirs.root / "release/hw", folder := theirs.root / f"submitted/sample{number}/hw")
        notebook = nbformat.read(folder / "hw.ipynb", 4)
        for cell, solved in zip(notebook.cells, solution if change else []):
            is_answer = cell.metadata.get("nbgrader", {}).get("solution")
            cell.source = (solved["source"] if is_answer else cell.source).replace(*change)
        nbformat.write(notebook, folder / "hw.ipynb")
        write_tree(top / "in", {f"sample{number}.ipynb": (folder / "hw.ipynb").read_bytes()})
    assert run_nbgrader(theirs, "autograde", "hw").returncode == 0
    marginkit("grade", "hw", top / "in", "--out", top / "out", "--jobs", 1, cwd=homework.course.root)
    ids = [question.id for question in homework.coding_questions]
    ours = {student: [float(row[id]) for id in ids] for student, row in grades(top / "out").items()}
    with Gradebook(f"sqlite:///{theirs.root}/gradebook.db") as book:
        assert ours == {
            student: [book.find_grade(id, "hw", "hw", student).auto_score for id in ids] for student in ours
        }
    return ours


@pytest.mark.slow
def test_scores_are_those_of_stock_nbgrader(tmp_path):
    scores = same_scores(tmp_path, imported(tmp_path)[1], SLIPS)
    assert sum(sum(own) < 13 for own in scores.values()) == len(SLIPS)  # one edit is to a locked cell


@pytest.mark.slow
def test_nbgraders_own_example_scores_the_same(tmp_path):
    (path := tmp_path / "theirs/source/hw/hw.ipynb").parent.mkdir(parents=True)
    shutil.copy(GUIDE / "source/ps1/problem1.ipynb", path)
    root = empty_course(tmp_path / "course").root
    marginkit("new", "hw", "--from", path, cwd=root)
    slips = [
        ("n + 1", "n"),
        ("raise ValueError", "print"),
        ("sum(squares(n))", "n * (n + 1) * (2 * n + 1) // 6"),
    ]
    assert (
        len({tuple(own) for own in same_scores(tmp_path, Course(root).homework("hw"), slips).values()}) == 5
    )
