"""`name`, `due`, `drop`, `extra_credit` and `points` in course.toml."""

import json
import sys

import pytest
import toy
from intake_samples import write_tree
from kit import grades, marginkit
from marginkit.authoring.hand_out import hand_out
from marginkit.grading.grader import Grader
from marginkit.integrations.gradescope.package import write_zip
from marginkit.integrations.gradescope.report import results
from marginkit.model import Course, KitError
from marginkit.records.marks import load_marks
from marginkit.records.rubric import load_rubric
from marginkit.views.review.desk import Desk
from nbclient import NotebookClient
from nbformat import read
from output_samples import mark, small_course, solved
from sources import homework_of

confined = pytest.mark.skipif(sys.platform != "linux", reason="grading a class needs Linux")
ADAPTED = """
name = "CS 480, Fall 2026"
timezone = "America/New_York"

[homework.hw1_perceptron]
due = 2026-10-14T23:59:00
drop = ["novikoff_bound", "certificate", "Question B"]
extra_credit = ["disagreement", "closeness"]
points = { pla = 25, threshold = 6 }
"""


def adapted(homework, settings):
    (homework.course.root / "course.toml").write_text(f"[homework.{homework.name}]\n{settings}")
    return Course(homework.course.root).homework(homework.name)


def text_of(content):
    return "\n".join("".join(cell["source"]) for cell in json.loads(content)["cells"])


@pytest.mark.slow
@confined
def test_one_file_adapts_a_homework_and_everything_follows(tmp_path):
    marginkit("init", root := tmp_path / "course", cwd=tmp_path)
    homework = Course(root).homework("hw1")
    source, before = (homework.notebook(folder).read_bytes() for folder in ("source", "solutions"))
    (root / "course.toml").write_text(ADAPTED)
    marginkit("build", "hw1", cwd=root)
    assert homework.notebook("source").read_bytes() == source
    given, solution = (text_of(homework.notebook(part).read_bytes()) for part in ("assignments", "solutions"))
    for part in (
        "**Course:** CS 480, Fall 2026\n\n**Due:** Wednesday 2026-10-14 23:59 America/New_York",
        "**Points:** 91, of which 64 are for code and 27 for written answers. Extra credit adds up to 7.",
        "algorithm (25 points)",
        "Measure the difference (4 points, extra credit)",
        "Reading the weights (6 points, written)",
        "### Task 8. Compute the bound\n\nThis is given",
        "### Question B. Why the update helps\n\nThis is not set",
    ):
        assert part in given
    assert given.count("raise NotImplementedError()") == 9 and "Your answer to Question B" not in given
    assert "- 2 points: gives the vector" in solution
    blank = read(homework.notebook("assignments"), 4)
    NotebookClient(blank, allow_errors=True).execute(cwd=tmp_path)
    summary = next(
        out.text for cell in blank.cells for out in cell.get("outputs", []) if "0 of" in out.get("text", "")
    )
    assert "0 of 8 self-checks" in summary and "Question B" not in summary and "(6 points)" in summary
    write_tree(
        tmp_path, {"in/before.ipynb": before, "in/after.ipynb": homework.notebook("solutions").read_bytes()}
    )
    marginkit("grade", "hw1", tmp_path / "in", "--out", tmp_path / "out", cwd=root)
    rows = grades(tmp_path / "out").values()
    assert {(row["status"], row["auto_score"], row["auto_max"], row["manual_max"]) for row in rows} == {
        ("graded", "68", "64", "27")
    }
    marginkit("audit", "hw1", "--only", "disagreement", "--no-mutants", cwd=root)


@pytest.mark.parametrize("homework", Course.packaged().homeworks(), ids=lambda homework: homework.name)
def test_any_task_can_be_dropped_and_the_rest_has_what_it_needs(homework, monkeypatch):
    from marginkit.authoring.adapted import for_students
    from marginkit.model.settings import HomeworkSettings

    for question in homework.coding_questions:
        monkeypatch.setattr(type(homework), "settings", HomeworkSettings(drop=[question.id]))
        cells = for_students(Course.packaged().homework(homework.name))[0].cells
        code = "\n".join(
            c.source for c in cells if c.cell_type == "code" and "# Tools, written" not in c.source
        )
        assert all(f"def {name}(" in code or f"{name}(" not in code for name in question.functions)
        assert (
            sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in cells) == 100 - question.points
        )


def test_a_dropped_task_is_given_only_if_others_need_it(tmp_path):
    bodies = {"first": "x + 1", "second": "first(x)", "third": "second(x)", "spare": "x"}
    tasks = (
        f"%% answer {n}_\ndef {n}(x):\n <<\n return {b}\n >>\n%% test {n} 1\n{n}(0)\n"
        for n, b in bodies.items()
    )
    homework = adapted(
        homework_of(tmp_path / "course", "".join(tasks)), 'drop = ["first", "second", "spare"]'
    )
    text = text_of(hand_out(homework)["hw/hw.ipynb"])
    assert "x + 1" in text and "return first(x)" in text and "spare" not in text and "first(0)" not in text


def test_a_dropped_part_says_so_under_any_heading(tmp_path):
    text = (
        "%% text\n###  Why (2 points)\n(a)\n%% written a 1\nSo.\n%% text\n(b)\n%% written b 1\nSo.\n"
        "%% text\n###  C\n%% written c 1\nSo."
    )
    given = text_of(
        hand_out(adapted(homework_of(tmp_path / "course", text), 'drop = ["a", "c"]'))["hw/hw.ipynb"]
    )
    assert (
        given.count("This is not set") == 2 and "Why (1 point)" in given and given.count("YOUR ANSWER") == 1
    )


def test_a_mistyped_question_is_an_error(tmp_path):
    with pytest.raises(KitError, match="Did you mean 'spread'"):
        _ = adapted(toy.make_homework(tmp_path / "course"), 'drop = ["sprad"]').questions


@confined
@pytest.mark.parametrize("body", ["return 0", "raise NotImplementedError()", "while True: pass"])
def test_a_task_dropped_after_the_deadline_costs_nothing(tmp_path, body):
    homework = adapted(toy.make_homework(tmp_path / "course"), 'drop = ["total"]\n[limits]\ncall_seconds = 1')
    with Grader(homework) as grader:
        result = grader.grade(toy.handed_in(total=body))
    assert (toy.scores(result), result.auto_max) == ({"mean": 3, "spread": 4}, 7)


@confined
def test_gradescope_follows(tmp_path):
    homework = adapted(
        toy.make_homework(tmp_path / "course"), 'extra_credit = ["spread"]\npoints = {mean = 6}'
    )
    assert "Set Autograder Points to 9." in write_zip(homework, tmp_path / "hw0.zip", show_all=True)
    with Grader(homework) as grader:
        report = results(grader.grade(toy.handed_in()))
    assert report["score"] == 13 and sum(row.get("max_score", 0) for row in report["tests"]) == 9


@confined
def test_reweighting_and_dropping_are_a_regrade_that_keeps_the_marks(tmp_path):
    course, out = small_course(tmp_path / "course"), tmp_path / "out"
    write_tree(
        tmp_path,
        {f"in/{s}.ipynb": json.dumps(solved(course, "return max(values)")).encode() for s in ("s1", "s2")},
    )

    def totals(settings):
        (course.root / "course.toml").write_text(f"[homework.hw]\n{settings}")
        marginkit("grade", "hw", tmp_path / "in", "--out", out, "--jobs", 1, cwd=course.root)
        assert {row["status"] for row in grades(out).values()} == {"graded"}
        return [row["total"] for row in grades(out).values()]

    totals("")
    Desk(out, course)
    first, second = load_rubric(out).of("why").current
    mark(out, "s1", "why", ticks={first: True, second: False})
    mark(out, "s2", "why", score=1.5)
    mark(out, "s2", "range", score=3)
    before = load_marks(out, "s2")
    assert totals("points = {why = 10, range = 6}") == ["6.33", "9.5"]
    assert totals('drop = ["why"]') == ["2", "3"]
    assert totals("") == ["3", "4.5"] and load_marks(out, "s2") == before
