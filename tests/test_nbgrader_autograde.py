"""Runs nbgrader's own commands in a course that has this project's nbgrader_config.py."""

import copy
import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from marginkit.grading.grader import Grader
from nbgrader.api import Gradebook
from output_samples import FUNCTION, small_course, solved

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs confinement")]
RIGHT, HALF = "return max(values) - min(values)", "return max(values)"


def nbgrader(course, *arguments):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"  # nbgrader runs `alembic`
    command = [sys.executable, "-m", "nbgrader", *arguments]
    return subprocess.run(
        command, cwd=course.root, env=os.environ | {"PATH": path}, capture_output=True, text=True
    )


def hand_in(course, student, content, name="hw.ipynb"):
    folder = course.root / "submitted" / student / "hw"
    folder.mkdir(parents=True)
    (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))


def recorded(course):
    """For each student: the automatic score, and whether a person is asked to look."""
    with Gradebook(f"sqlite:///{course.root / 'gradebook.db'}", "marginkit") as gradebook:
        grades = {s.id: gradebook.find_grade("range", "hw", "hw", s.id) for s in gradebook.students}
        return {student: (grade.auto_score, grade.needs_manual_grade) for student, grade in grades.items()}


def test_a_messy_class_gets_this_graders_scores(tmp_path):
    course = small_course(tmp_path / "course")
    assert nbgrader(course, "generate_assignment", "hw").returncode == 0
    blank = course.homework("hw").notebook("assignments").read_text()
    assert "YOUR CODE HERE" in blank and "Rubric" not in blank
    stripped, doubled, prying = solved(course, RIGHT), solved(course, HALF), solved(course, RIGHT)
    for cell in stripped["cells"]:
        cell["metadata"] = {}
    doubled["cells"].insert(2, copy.deepcopy(solved(course, RIGHT)["cells"][1]))
    trace = tmp_path / "trace"
    prying["cells"][1]["source"] = f"{FUNCTION}    open({str(trace)!r}, 'w')\n    {RIGHT}\nvalue_range([1])"
    hand_in(course, "right", solved(course, RIGHT))
    hand_in(course, "half", solved(course, HALF))
    hand_in(course, "stripped", stripped)
    hand_in(course, "doubled", doubled)
    hand_in(course, "prying", prying)
    hand_in(course, "renamed", solved(course, RIGHT), "Copy of hw (1).ipynb")
    hand_in(course, "script", f"{FUNCTION}    {RIGHT}", "hw.py")
    hand_in(course, "blank", blank)
    hand_in(course, "truncated", blank[:200])

    run = nbgrader(course, "autograde", "hw")
    assert run.returncode == 0, run.stderr
    found = recorded(course)
    assert found.pop("prying")[0] == 0 and not trace.exists()
    assert found == {
        **dict.fromkeys(("right", "stripped", "doubled", "renamed", "script"), (4, False)),
        **{"half": (2, False), "blank": (0, True), "truncated": (None, True)},
    }
    assert "truncated is unreadable" in run.stderr
    with Grader(course.homework("hw")) as grader:
        for student, (score, _) in found.items():
            files = {p.name: p.read_bytes() for p in (course.root / "submitted" / student / "hw").iterdir()}
            assert grader.grade(files).auto_score == score

    with Gradebook(f"sqlite:///{course.root / 'gradebook.db'}", "marginkit") as gradebook:
        for student in ("right", "truncated"):
            grade = gradebook.find_grade("why", "hw", "hw", student)
            grade.manual_score, grade.needs_manual_grade = 3, False
        gradebook.db.commit()
    assert nbgrader(course, "export").returncode == 0
    exported = csv.DictReader((course.root / "grades.csv").read_text().splitlines())
    assert {row["student_id"]: row["score"] for row in exported if row["score"] != ""} == {"right": "7.0"}

    run = nbgrader(course, "generate_feedback", "hw")
    assert run.returncode == 0, run.stderr
    feedback = (course.root / "feedback/half/hw/hw.html").read_text(encoding="utf-8")
    for part in ("Score: 2.0 / 7.0", "value_range", "The largest is at least the smallest."):
        assert part in feedback
    assert "Rubric" not in feedback


def test_a_broken_check_or_a_stale_gradebook_is_an_error_and_no_score(tmp_path):
    course = small_course(tmp_path / "course")
    hand_in(course, "right", solved(course, RIGHT))
    check = course.checks / "hw/test_range.py"
    sound = check.read_text()
    check.write_text(sound.replace("== expected", "== misspelt"))
    run = nbgrader(course, "autograde", "hw")
    assert run.returncode == 1 and "misspelt" in run.stderr
    assert recorded(course) == {"right": (None, True)}

    check.write_text(sound)
    assert nbgrader(course, "autograde", "hw").returncode == 0
    assert recorded(course) == {"right": (4, False)}

    source = course.homework("hw").notebook("source")
    source.write_text(
        source.read_text().replace("(4 points)", "(6 points)").replace('"points": 4', '"points": 6')
    )
    run = nbgrader(course, "autograde", "hw", "--force")
    assert run.returncode == 1 and "generate_assignment hw --force" in run.stderr
    assert nbgrader(course, "generate_assignment", "hw", "--force").returncode == 0
    assert nbgrader(course, "autograde", "hw", "--force").returncode == 0
    assert recorded(course) == {"right": (6, False)}
