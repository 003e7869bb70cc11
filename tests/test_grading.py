"""Stand-ins, faulty checks and the pytest entry point."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import toy
from intake_samples import cell, notebook, write_tree
from marginkit.grading.grader import Grader
from marginkit.model.course import ENGINE, Course
from marginkit.model.errors import KitError
from marginkit.model.settings import Limits
from marginkit.student import Student


def with_check(folder, body, mark='"spread"'):
    added = f"\n\n@pytest.mark.question({mark})\ndef test_added(student, rng):\n    {body}\n"
    return toy.make_homework(folder, toy.CHECKS + added)


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    with Grader(toy.make_homework(tmp_path_factory.mktemp("course"))) as opened:
        yield opened


def test_a_failed_helper_is_stood_in_for_without_its_code(grader):
    peek = "assert total.__code__.co_filename.endswith('serve.py')\nreturn total(values) / len(values)"
    result = grader.grade(toy.handed_in(total="return 0", mean=peek))
    assert toy.scores(result) == toy.without("total")
    assert result.questions[1].checks[0].stand_ins == ["total"]


def test_a_wrong_caller_still_fails_with_a_stand_in(grader):
    result = grader.grade(toy.handed_in(total="return 0", mean="return total(values)"))
    assert toy.scores(result) == toy.without("total", "mean")


def test_a_stand_ins_error_does_not_show_the_solution(grader):
    result = grader.grade(toy.handed_in(total="return 0", mean="return total(['a', None])"))
    assert "TypeError" in toy.feedback(result) and "np.sum" not in toy.feedback(result)


def test_a_given_demonstration_that_a_wrong_answer_makes_endless_raises_no_doubt(tmp_path, monkeypatch):
    homework, demonstration = toy.make_homework(tmp_path), "while spread([1, 2]) != 1:\n    pass"
    source = json.loads(homework.notebook("source").read_bytes())
    source["cells"].append(cell("code", demonstration, "demonstration"))
    homework.notebook("source").write_text(json.dumps(source))
    with Grader(Course(homework.course.root).homework("hw0")) as grader:
        monkeypatch.setattr(grader, "limits", Limits(call_seconds=1))
        result = grader.grade(toy.handed_in(demonstration, spread="np.seterr('ignore')\nreturn 0"))
    assert (result.status, toy.scores(result)) == ("graded", toy.without("spread"))


def test_equal_code_gets_an_equal_result(grader):
    luck = "import random\nreturn random.random() + np.random.rand() + np.random.default_rng().random()"
    first, second = (grader.grade(toy.handed_in(spread=luck)) for _ in range(2))
    assert first == second and first.auto_score == 6


def test_partial_credit_follows_the_checks(grader):
    result = grader.grade(toy.handed_in(spread="return abs(values[0] - values[1]) * (len(values) == 2)"))
    assert toy.scores(result)["spread"] == 2


def test_visible_only_runs_no_hidden_check(grader):
    result = grader.grade(toy.handed_in(), visible_only=True)
    assert [len(question.checks) for question in result.questions] == [3, 0, 0, 0]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("student.spread([1.0]) / None", "TypeError"),
        ("assert student.spread([1.0]) == 5", "fails the reference solution"),
        ("student.spred([1.0])", "Did you mean 'spread'?"),
        ("pytest.skip()", "Skipped"),
        ("while True: rng.random()", "ran for too long"),
    ],
)
def test_a_broken_check_is_not_the_students_fault(tmp_path, body, cause):
    with Grader(with_check(tmp_path, body), limits=Limits(submission_seconds=2)) as grader:
        result = grader.grade(toy.handed_in())
    assert (result.status, result.auto_score) == ("grader_error", None)
    assert cause in result.error and "test_added" in result.error and cause not in toy.feedback(result)


def test_a_second_question_on_one_function_gets_no_stand_in(tmp_path):
    body = "with pytest.raises(ValueError, match='zero-size'):\n        student.spread([])"
    source = with_check(tmp_path, body, '"refuses"').notebook("source")
    source.write_bytes(
        notebook([*json.loads(source.read_bytes())["cells"], cell("code", "", "refuses", points=2)])
    )
    with Grader(Course(tmp_path).homework("hw0")) as grader:
        assert toy.scores(grader.grade(toy.handed_in()))["refuses"] == 2
        for wrong in ("return 0", "raise TypeError('zero-size')"):
            assert toy.scores(grader.grade(toy.handed_in(spread=wrong)))["refuses"] == 0


@pytest.mark.parametrize("name", ["evaluate", "load", "close", "record", "limits", "draw", "attempt"])
def test_a_graded_function_may_have_any_name(tmp_path, name):
    call = f"student[{name!r}]" if name in ("draw", "attempt") else f"student.{name}"
    checks = toy.CHECKS.replace(
        'compare(student, "spread", values, np.ptp(values))', f"assert {call}([1, 4]) == 3"
    )
    source = toy.make_homework(tmp_path, checks).notebook("source")
    source.write_text(source.read_text().replace("spread(", f"{name}("))
    with Grader(Course(tmp_path).homework("hw0")) as grader:
        result = grader.grade(
            {"a.ipynb": toy.handed_in()["hw0.ipynb"].replace(b"spread(", f"{name}(".encode())}
        )
    assert (result.status, result.auto_score) == ("graded", 10)


def test_arguments_named_like_the_fixtures_options_reach_the_function(tmp_path):
    body = "assert student.spread(replace=False, watch=[1]) == 1\n"
    body += "    assert student.attempt('spread', replace=False).value == 1"
    source = with_check(tmp_path, body).notebook("source")
    old, new = "def spread(values):", "def spread(values=(0, 1), replace=True, watch=None):"
    source.write_text(source.read_text().replace(old, new))
    files = toy.handed_in(spread="assert len(values) > 2 or values[0] or not replace\nreturn np.ptp(values)")
    with Grader(Course(tmp_path).homework("hw0")) as grader:
        assert (
            grader.grade({"a.ipynb": files["hw0.ipynb"].replace(old.encode(), new.encode())}).auto_score == 10
        )


def test_the_fixture_shows_only_what_a_check_may_call():
    assert {name for name in dir(Student(None, [])) if name[0] != "_"} == {
        "attempt",
        "draw",
        "saved_output",
        "variable",
    }


@pytest.fixture
def borrowing(tmp_path):
    """A homework whose check asserts through a helper in another homework's folder."""
    homework = with_check(tmp_path, "from checks.hw9.same import same; same(student.spread([1, 4]), 3)")
    helper = b"def same(got, wanted):\n    assert got == wanted, 'They differ.'\n"
    write_tree(homework.course.checks, {"hw9/same.py": helper})
    return homework


def test_an_assert_in_a_helper_module_costs_the_student_the_check(borrowing):
    with Grader(borrowing) as grader:
        result = grader.grade(toy.handed_in(spread="return 0"))
    assert (result.status, toy.scores(result)) == ("graded", toy.without("spread"))
    assert "They differ." in toy.feedback(result)


def test_another_homeworks_helper_is_shipped_and_fingerprinted(borrowing):
    assert "autograder/checks/hw9/same.py" in borrowing.grading_files()
    before = borrowing.fingerprint
    (borrowing.course.checks / "hw9/same.py").write_text("def same(got, wanted): pass")
    assert borrowing.course.homework("hw0").fingerprint != before


@pytest.mark.parametrize("while_grading", [False, True])
def test_a_host_that_dies_is_restarted_and_costs_nobody(tmp_path, monkeypatch, while_grading):
    with Grader(toy.make_homework(tmp_path)) as grader:
        launcher, start = grader.launcher, grader.launcher.start

        def start_and_die():
            child = start() if while_grading else None
            launcher._host.kill()
            launcher._host.wait()
            return child or start()

        monkeypatch.setattr(launcher, "start", start_and_die)
        results = [grader.grade(toy.handed_in(total="return 0")) for _ in range(2)]
    assert [(result.status, result.auto_score) for result in results] == [("graded", 7)] * 2
    assert not Path(launcher._home).exists()


def test_a_librarys_options_are_put_back_between_calls(tmp_path):
    source = toy.make_homework(tmp_path).notebook("source")
    source.write_text(
        source.read_text().replace("import numpy as np", "import numpy as np; from cvxopt import solvers")
    )
    bodies = {
        "total": "solvers.options['maxiters'] = 1",
        "spread": "return np.ptp(values) + len(solvers.options)",
    }
    with Grader(Course(tmp_path).homework("hw0")) as grader:
        result = grader.grade(toy.handed_in("from cvxopt import solvers", **bodies))
    assert toy.scores(result) == toy.without("total")


def test_a_result_keeps_each_tasks_code(grader):
    again = "def spread(v):\n    return np.ptp(v)"
    code = grader.grade(toy.handed_in(again)).questions[2].code
    assert [(excerpt.cell, excerpt.line) for excerpt in code] == [(10, 1), (12, 1)] and code[
        1
    ].source == again
    (in_script,) = grader.grade({"hw0.py": ("# padding\n" * 2000 + again).encode()}).questions[2].code
    assert (in_script.line, in_script.source) == (2001, again)


def test_the_engine_names_no_library_of_the_course():
    engine = (path for path in ENGINE.rglob("*") if path.is_file() and path.suffix != ".pyc")
    assert not [path for path in engine if b"cvxopt" in path.read_bytes()]


def test_a_mistyped_question_id_is_named(tmp_path):
    with pytest.raises(KitError, match="test_added names 'sprad'.*Did you mean 'spread'"):
        Grader(with_check(tmp_path, "pass", '"sprad"'))


def test_points_without_a_check_are_refused(tmp_path):
    with pytest.raises(KitError, match="no check for: spread"):
        Grader(toy.make_homework(tmp_path, toy.CHECKS.replace('question("spread")', 'question("mean")')))


def test_checks_are_ordinary_pytest_files(tmp_path):
    homework = toy.make_homework(tmp_path / "course")
    notebook = write_tree(tmp_path / "work", toy.handed_in(total="return np.max(values)")) / "hw0.ipynb"
    command = [sys.executable, "-m", "pytest", "autograder/checks/hw0", "--submission", notebook]
    done = subprocess.run(command, cwd=homework.course.root, capture_output=True, text=True)
    assert done.returncode == 1
    assert "3 failed, 5 passed" in done.stdout and "That is the largest value." in done.stdout


def test_grading_imports_neither_nbgrader_nor_jupyter():
    code = "import sys, marginkit.records.batch, marginkit.grading.attempts; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pytest" in loaded and not [name for name in loaded if name.startswith(("nbgrader", "jupyter"))]
