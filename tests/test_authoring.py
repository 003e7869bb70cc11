"""`init`, `new`, `build` and `audit`, as an instructor uses them."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig

import pytest
from kit import marginkit
from marginkit.authoring.audit.mutants import mutate
from marginkit.authoring.hand_out import hand_out
from marginkit.model.course import Course, Homework
from marginkit.model.errors import KitError


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def audit(homework, *options, code=0, **others):
    return marginkit("audit", "--jobs", 1, *options, cwd=homework.course.root, code=code, **others)


def test_a_new_homework_passes_its_audit(starter):
    assert "no problem" in audit(starter)


def test_the_audit_needs_no_fork(starter):
    code = (
        "import os; os.environ['MARGINKIT_NO_FORK'] = '1'\n"
        "from marginkit.authoring.audit.run import plan, problems, run_trials\n"
        "from marginkit.model.course import Course\n"
        "homework = Course.find().homework('hw0')\n"
        "trials = [trial for trial in plan(homework, mutants=False) if trial.kind == 'wrong'][:1]\n"
        "verdicts = list(run_trials(homework, trials, 1))\n"
        "print(verdicts[0].named, problems(homework, verdicts))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=starter.course.root).split() == [
        b"True",
        b"[]",
    ]


def test_the_audit_reports_each_kind_of_fault(starter):
    with (starter.checks / "specimens" / "range.py").open("a") as file:
        for header, body in {
            "right not-right": "max(values)",
            "wrong not-wrong": "max(values) - min(values)",
            "wrong misnamed another-mistake": "max(values)",
            "wrong unnamed largest-only": "1234 + max(values)",
            "wrong harsh\n# keeps: at least half": "1234 * min(values)",
        }.items():
            file.write(f"\n\n# %% {header}\ndef value_range(values):\n    return {body}\n")
    edit(
        starter.notebook("source"),
        "return max(values) - min(values)",
        "return max(values) - min(values) + 0 * 5",
    )
    marginkit("build", cwd=starter.course.root)
    printed = audit(starter, code=1)
    for problem in (
        "not-right loses points on range",
        "not-right fails the self-check",
        "not-wrong keeps its points",
        "misnamed is called largest-only",
        "unnamed is not recognised as largest-only",
        "but should keep at least half",
        "surviving mutant",
    ):
        assert problem in printed
    survivors = [line.partition("mutant  ")[2] for line in printed.splitlines() if "surviving mutant" in line]
    (starter.checks / "specimens" / "equivalent.yaml").write_text("".join(f"{s} adds 0\n" for s in survivors))
    assert "surviving mutant" not in audit(starter, code=1)


def test_mutants_cover_each_kind_of_change_and_only_the_solution():
    source = (
        "def f(x, k=7):\n    ### BEGIN SOLUTION\n    y = x[0] + 2\n    return y < k\n    ### END SOLUTION\n"
    )
    changed = {name.partition(" => ")[2] for name, _ in mutate(source)}
    assert {"y = x[0] - 2", "y = x[1] + 2", "y = x[0] + 3", "return y <= k", "pass"} <= changed
    assert all("k=7" in mutant for _, mutant in mutate(source))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("### END SOLUTION", "", "needs one '### END SOLUTION'"),
        (" SOLUTION", "", "has no '### BEGIN SOLUTION'"),
        ('"solution": true', '"solution": false', "students would get the solution"),
        ('"grade_id": "range"', '"grade_id": "the range"', "needs an nbgrader id"),
        ("### END SOLUTION", "### END SOLUTION\\nRubric: 1 point.", "would get the rubric"),
        (" points)", "0 points)", "disagrees with question"),
    ],
)
def test_faults_in_the_source_are_named(starter, old, new, message):
    edit(starter.notebook("source"), old, new)
    with pytest.raises(KitError, match=message):
        hand_out(Homework(starter.course, starter.name))


def test_check_finds_stale_notebooks_and_writes_nothing(starter):
    root, before = starter.course.root, starter.notebook("assignments").read_bytes()
    marginkit("build", "--check", cwd=root)
    edit(starter.notebook("source"), "How spread out", "How scattered")
    printed = marginkit("build", "--check", cwd=root, code=1)
    assert f"assignments{os.sep}hw0" in printed and f"solutions{os.sep}hw0" in printed
    assert starter.notebook("assignments").read_bytes() == before


def test_init_gives_a_fresh_seed_and_overwrites_nothing(tmp_path):
    marginkit("init", "mine", cwd=tmp_path)
    mine, packaged = Course(tmp_path / "mine"), Course.packaged()
    assert mine.names == packaged.names and mine.seed != packaged.seed and len(mine.seed) >= 32
    assert "already has" in marginkit("init", "mine", cwd=tmp_path, code=1)


def test_git_ignores_the_students_data_that_the_manual_puts_in_a_course(tmp_path):
    marginkit("init", ".", cwd=tmp_path)
    private = "submissions.zip gradebook.csv ta1.html returned/ta1.json graded/hw1/grades.csv".split()
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    asked = ["git", "check-ignore", *private, "source/hw1_perceptron/points.csv"]
    assert subprocess.check_output(asked, cwd=tmp_path, text=True).split() == private


@pytest.mark.slow
def test_stock_nbgrader_generates_the_same_student_notebooks(tmp_path):
    marginkit("init", "mine", cwd=tmp_path)
    mine = Course(tmp_path / "mine")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])  # nbgrader runs alembic
    shutil.rmtree(mine.root / "assignments")
    for homework in mine.homeworks():
        command = [sys.executable, "-m", "nbgrader", "generate_assignment", homework.name]
        subprocess.run(command, cwd=mine.root, check=True, env=os.environ | {"PATH": path})
        committed = Course.packaged().homework(homework.name).notebook("assignments")
        assert homework.notebook("assignments").read_bytes() == committed.read_bytes()


@pytest.mark.parametrize("homework", Course.packaged().homeworks(), ids=lambda homework: homework.name)
def test_student_notebooks_hold_no_secret(homework):
    text = homework.notebook("assignments").read_text(encoding="utf-8")
    assert not [
        word for word in ("SOLUTION", "Rubric", "import marginkit", homework.course.seed) if word in text
    ]
    for folder in ("source", "assignments"):
        assert not any(
            cell.get("outputs") for cell in json.loads(homework.notebook(folder).read_bytes())["cells"]
        )


def test_help_loads_nothing_heavy():
    code = "import sys, marginkit.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "typer" in loaded and not {"numpy", "pytest", "nbgrader", "matplotlib", "jinja2"} & set(loaded)
