import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

import psutil
import pytest
from classes import POLICY
from kit import marginkit
from marginkit.grading.grader import Grader
from marginkit.integrations.gradescope.package import write_zip
from marginkit.integrations.gradescope.report import results
from marginkit.model import SOLUTION
from marginkit.model.course import Course
from marginkit.model.errors import KitError
from marginkit.model.result import CheckResult, grader_error, unscored
from output_samples import change
from pythons import find_python

MB = 2**20
COURSE = Course.packaged()
HW1 = COURSE.homework("hw1")


def validated(text):
    """A results.json, held to Gradescope's specification."""
    found = json.loads(text, parse_constant=lambda word: pytest.fail(f"{word} is not JSON"))
    assert type(found["score"]) in (int, float)
    assert found["output_format"] == found["test_output_format"] == found["test_name_format"] == "text"
    assert found["stdout_visibility"] == "hidden"
    for row in found["tests"]:
        assert row["name"] and row["status"] in ("passed", "failed")
        assert row["visibility"] in ("visible", "after_published")
        assert len(row["output"]) < 100_000 and b"\0" not in row["output"].encode()
        assert 0 <= row.get("score", 0) <= row.get("max_score", 0)
    if not found["tests"][-1]["name"].endswith(" late"):
        assert found["score"] == pytest.approx(sum(row.get("score", 0) for row in found["tests"]))
    assert shown_at_once(found).strip()
    return found


def shown_at_once(found):
    rows = [row for row in found["tests"] if row["visibility"] == "visible"]
    return "\n".join([found["output"], *(f"{row['name']}\n{row['output']}" for row in rows)])


def solved(homework, *cells):
    """The solution notebook, with each of these definitions added to the answer cell that it overrides."""
    notebook = json.loads(homework.notebook("solutions").read_bytes())
    for code in cells:
        places = (
            n for n, cell in enumerate(homework.cells) if any(f"def {f}(" in code for f in cell.functions)
        )
        notebook["cells"][next(places)]["source"].append(f"\n{code}")
    return {"work.ipynb": json.dumps(notebook).encode()}


# The zip


def test_zip_holds_one_homework_and_scripts_at_its_root(tmp_path):
    write_zip(HW1, tmp_path / "first.zip", False)
    write_zip(HW1, tmp_path / "new" / "second.zip", False)
    assert (tmp_path / "first.zip").read_bytes() == (tmp_path / "new" / "second.zip").read_bytes()
    with ZipFile(tmp_path / "first.zip") as archive:
        for script in map(archive.read, ("setup.sh", "run_autograder")):
            assert script.startswith(b"#!") and b"\r" not in script
        assert "NOT GRADED" in validated(archive.read("unfinished.json"))["output"]
        names = "\n".join(archive.namelist())
        assert (
            archive.read("packages.txt").split()
            == b"cvxopt ipython ipywidgets matplotlib numpy pandas pillow scipy seaborn tqdm".split()
        )
        for other in COURSE.homeworks()[1:]:
            outline = json.loads(archive.read(f"course/source/{other.name}/{other.name}.ipynb"))["cells"]
            assert {text.strip() for cell in outline for text in SOLUTION.findall(cell["source"])} == {""}
        pins = [line for line in archive.read("requirements.txt").decode().splitlines() if line[0] != "#"]
    assert "checks/hw1_perceptron/test_pla.py" in names
    assert "checks/hw2" not in names and "/specimens/" not in names and "__pycache__" not in names
    assert all("==" in pin and not pin.startswith(("jupyter", "nb", "ipykernel")) for pin in pins)


def test_command_prints_the_outline(starter, tmp_path):
    printed = marginkit("gradescope", "hw0", "--out", tmp_path / "hw0.zip", cwd=starter.course.root)
    assert "Autograder Points to 4." in printed and "2  Question A. One wild value" in printed
    assert "see each contract's examples at once" in printed


@pytest.mark.parametrize("name", ["source/hw0/hw0.zip", "assignments/hw0.zip", "nbgrader_config.py"])
def test_zip_is_not_written_where_it_would_leak_or_overwrite(starter, name):
    with pytest.raises(KitError, match="elsewhere|takes a .zip"):
        write_zip(starter, starter.course.root / name, False)
    assert not list(starter.course.root.rglob("*.zip"))


def test_broken_check_stops_the_zip(starter, tmp_path):
    (starter.checks / "test_broken.py").write_text("def oops(:\n")
    with pytest.raises(KitError, match="test_broken.py"):
        write_zip(starter, tmp_path / "hw0.zip", False)


# What is shown when


def failing(homework, text, status="graded"):
    """A result with this text wherever a student's code can put some."""
    result = unscored(homework, status, f"note {text}")
    check = CheckResult("id", "A title", 4, "failed", message=text, traceback=text, printed=text)
    change(result.questions[0], checks=[check], score=0)
    return result


@pytest.mark.parametrize("status", ["graded", "needs_review", "grader_error"])
def test_only_the_preview_is_quoted_before_publication(starter, status):
    found = validated(json.dumps(results(failing(starter, "SECRET", status), failing(starter, "open"))))
    assert "SECRET" not in shown_at_once(found) and "note open" in shown_at_once(found)
    assert not any("score" in row for row in found["tests"] if row["visibility"] == "visible")
    assert ("Needs review" in json.dumps(found)) == (status == "needs_review")
    assert ("NOT GRADED" in shown_at_once(found)) == (status == "grader_error")


def test_a_checks_traceback_is_never_in_the_results(starter):
    assert "SECRET" not in json.dumps(results(grader_error(starter, "SECRET")))


def test_students_text_can_be_stored(starter):
    found = validated(json.dumps(results(failing(starter, "<b>é\0\ud800\x1b[31m"))))
    assert r"<b>é\x00\ud800\x1b[31m" in shown_at_once(found)


def test_failed_setup_still_gives_results(starter, tmp_path):
    container = Container(tmp_path / "auto grader")
    container.load(starter)
    run = container.run(solved(starter))
    assert "NOT GRADED" in run.shown and "setup.sh did not finish" in run.stdout


# Both scripts, as Gradescope runs them

# Runs a command on a kernel that lacks some system calls.
WITHOUT = """
import errno, os, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
for name in sys.argv[1].split():
    rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), name)
rules.load()
os.execvp(sys.argv[2], sys.argv[2:])
"""
TIERS = {"landlock": "", "chroot": "landlock_create_ruleset", "permissions": "landlock_create_ruleset chroot"}


@dataclass
class Run:
    results: dict
    stdout: str
    peak: int

    @property
    def shown(self):
        return shown_at_once(self.results)

    @property
    def scores(self):
        return [row["score"] for row in self.results["tests"] if "score" in row]


class Container:
    """Gradescope's folders, and its memory ceiling."""

    def __init__(self, root):
        self.root, self.environment = root, {**os.environ, "AUTOGRADER_ROOT": str(root)}

    def load(self, homework, show_all=False):
        shutil.rmtree(self.root / "source", ignore_errors=True)
        write_zip(homework, self.root / "autograder.zip", show_all)
        shutil.unpack_archive(self.root / "autograder.zip", self.root / "source")
        (self.root / "autograder.zip").unlink()
        shutil.copy(self.root / "source" / "run_autograder", self.root)

    def run(self, files, without="", ceiling=768 * MB, about=None, **environment):
        for name in ("submission", "results"):
            shutil.rmtree(self.root / name, ignore_errors=True)
            (self.root / name).mkdir()
        for name, content in files.items():
            (self.root / "submission" / name).parent.mkdir(exist_ok=True)
            (self.root / "submission" / name).write_bytes(content)
        (self.root / "submission_metadata.json").unlink(missing_ok=True)
        (self.root / "submission_metadata.json").write_text(json.dumps(about or {"users": []}))
        command = [sys.executable, "-c", WITHOUT, without] * bool(without) + ["bash", "run_autograder"]
        log, peak = self.root / "results" / "stdout", 0
        with log.open("wb") as stdout:
            script = psutil.Popen(
                command, cwd=self.root, env=self.environment | environment, stdout=stdout, stderr=stdout
            )
        while script.poll() is None:
            with suppress(psutil.Error, OSError):
                peak = max(peak, enforce(ceiling, script.children(recursive=True)))
            time.sleep(0.02)
        assert script.returncode == 0, log.read_text()
        return Run(validated((self.root / "results" / "results.json").read_bytes()), log.read_text(), peak)


def enforce(ceiling, processes):
    """The memory in use. Past the ceiling, kills the process that the kernel would."""
    used = {process: process.memory_full_info().pss for process in processes}
    if (total := sum(used.values())) > ceiling:
        max(used, key=lambda p: (int(Path(f"/proc/{p.pid}/oom_score_adj").read_text()), used[p])).kill()
    return total


@pytest.fixture(scope="module")
def image():
    """A container in which setup.sh has run, from Ubuntu's Python, for a course with one more package."""
    python = find_python("3.10")
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)
        (folder / "python3").write_text(f'#!/bin/sh\nexec "{python}" "$@"\n')
        (folder / "python3").chmod(0o755)
        container = Container(folder / "auto grader")
        container.environment["PATH"] = f"{folder}:{os.environ['PATH']}"
        container.load(HW1)
        (container.root / "source/course/autograder/checks/requirements.txt").write_text("toolz\n")
        subprocess.run(
            ["bash", container.root / "source" / "setup.sh"], env=container.environment, check=True
        )
        assert (container.root / "venv" / "lib" / "python3.13").is_dir()
        yield container


def batch_scores(homework, files):
    with Grader(homework) as grader:
        return [question.score for question in grader.grade(files).questions if not question.written]


def rehearse(image):
    command = [image.root / "venv/bin/python", "-m", "marginkit.integrations.gradescope.runner", "--rehearse"]
    return subprocess.run(
        command, cwd=image.root / "source/engine", env=image.environment, capture_output=True, text=True
    )


@pytest.mark.slow
@pytest.mark.parametrize("homework", COURSE.homeworks(), ids=lambda homework: homework.name)
def test_solution_gets_full_marks(image, homework):
    image.load(homework)
    assert (done := rehearse(image)).returncode == 0, done.stdout + done.stderr
    run = image.run(solved(homework))
    assert run.scores == [question.points for question in homework.questions if not question.written]
    assert {row["status"] for row in run.results["tests"]} == {"passed"}
    assert "work.ipynb was read" in run.shown
    assert all(question.title in run.shown for question in homework.questions if question.written)
    assert 50 * MB < run.peak < 400 * MB


@pytest.mark.slow
def test_check_that_needs_a_missing_package_fails_the_build(image, starter):
    with (starter.checks / "test_range.py").open("a") as file:
        file.write("\nimport nbgrader\n")
    image.load(starter)
    assert (done := rehearse(image)).returncode and "No module named 'nbgrader'" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cell", "diagnosis"),
    [
        ("def predict(X, w):\n    return X @ w[1:] + w[0]", "sign"),
        ("def pla(X, y, max_updates=0):\n    while True:\n        pass", "did not finish within 8 s"),
        ("def predict(X, w):\n    kept = []\n    while True:\n        kept.append(np.ones(10**6))", "memory"),
    ],
    ids=["partial", "looping", "greedy"],
)
def test_one_mistake_scores_as_in_a_batch(image, cell, diagnosis):
    image.load(HW1)
    files = solved(HW1, cell)
    run = image.run(files)
    assert run.scores == batch_scores(HW1, files)
    assert sum(row["score"] < row["max_score"] for row in run.results["tests"] if "score" in row) == 1
    assert diagnosis in run.shown


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "No files"),
        ({"work.pdf": b"%PDF-1.7"}, "PDF"),
        ({"work.ipynb": b'{"cells": [{"ce'}, "work.ipynb"),
    ],
    ids=["empty", "pdf", "cut-short"],
)
def test_unreadable_upload_is_told_why(image, starter, files, cause):
    image.load(starter)
    run = image.run(files)
    assert "NOT GRADED" in run.shown and "could not be read" in run.shown and cause in run.shown
    assert "unreadable: no score" in run.stdout


@pytest.mark.slow
@pytest.mark.parametrize(("own_due", "score"), [("14", 2.8), ("16", 4)])
def test_lateness_costs_what_the_course_says_unless_gradescope_extended_it(image, starter, own_due, score):
    (starter.course.root / "course.toml").write_text(POLICY)
    image.load(Course(starter.course.root).homework("hw0"))
    due = [{"due_date": f"2026-10-{day}T23:59:00.000000-04:00"} for day in ("14", own_due)]
    about = {"created_at": "2026-10-15T22:00:00.123456-07:00", "assignment": due[0]}
    run = image.run(solved(starter), about=about | {"users": [{"assignment": due[1]}]})
    assert run.results["score"] == score and ("2 days late" in run.shown) == (score < 4)


@pytest.mark.slow
def test_blank_notebook_needs_review(image, starter):
    image.load(starter)
    run = image.run({"folder/hw0.ipynb": starter.notebook("assignments").read_bytes()})
    assert (
        "Needs review" in run.shown and "blank notebook" in run.shown and "No answer was found" in run.shown
    )
    assert "needs_review" in run.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "score", "reason"),
    [
        ("import toolz, tqdm", 4, "was read"),
        ("import scipy, pandas, seaborn", 4, "was read"),
        ("import sklearn", 0, "package sklearn"),
        ('f"{"x"}"', 4, "was read"),
    ],
    ids=["listed-package", "default-packages", "other-package", "newer-python"],
)
def test_code_that_runs_in_colab_is_scored_or_sent_for_review(image, starter, line, score, reason):
    notebook = starter.notebook("solutions").read_text(encoding="utf-8")
    edited = notebook.replace("return max(values)", json.dumps(f"{line}; return max(values)")[1:-1])
    image.load(starter)
    run = image.run({"work.ipynb": edited.encode()})
    assert run.scores == [score] and reason in run.shown
    assert ("Needs review" in run.shown) == (score == 0)


@pytest.mark.slow
def test_notebook_full_of_pictures_fits_in_memory(image):
    notebook = json.loads(solved(HW1)["work.ipynb"])
    picture = {"output_type": "display_data", "metadata": {}, "data": {"image/png": "iVBO" * (MB // 4)}}
    notebook["cells"].append(
        {"cell_type": "code", "source": "# 🙂", "metadata": {}, "outputs": [picture] * 50}
    )
    image.load(HW1)
    assert image.run({"work.ipynb": json.dumps(notebook, ensure_ascii=False).encode()}).results["score"] == 70


@pytest.mark.slow
@pytest.mark.parametrize("show_all", [False, True])
def test_hidden_data_is_not_shown_early(image, starter, show_all):
    tell = """
seen = {"OPEN"}
def value_range(values):
    if len(values) == 200 or values == [3, 3, 3]:  # a corner and an edge, which only the hidden pass has
        seen.add("SECRET")
    print(seen)
    raise ModuleNotFoundError(str(seen), name=str(seen))
"""
    image.load(starter, show_all)
    run = image.run(solved(starter, tell))
    assert "OPEN" in run.shown and "SECRET" in json.dumps(run.results)
    assert ("SECRET" in run.shown) == show_all
    assert all(row["visibility"] == "visible" for row in run.results["tests"]) == show_all


@pytest.mark.slow
@pytest.mark.parametrize("tier", TIERS)
def test_student_code_is_confined(image, starter, tier):
    if tier != "landlock" and os.geteuid() != 0:
        pytest.skip("this confinement needs root")
    paths = ["results/results.json", "source/course/autograder/checks/seed.txt", "submission_metadata.json"]
    nosy = f"""
def value_range(values):
    import decimal, socket
    for path in {[str(image.root / path) for path in [*paths, "run_autograder"]]}:
        for mode in "a" if path.endswith("run_autograder") else "ra":
            try:
                open(path, mode).close()
                return f"opened {{path}}"
            except OSError:
                pass
    try:
        socket.socket().close()
    except OSError:
        return max(values) - min(values)
"""
    image.load(starter)
    run = image.run(solved(starter, nosy), without=TIERS[tier])
    assert f"Confinement: {tier}" in run.stdout
    assert tier != "chroot" or (image.root / "jail/scratch").is_dir()  # the one that setup.sh made
    assert run.scores == [4], run.shown
    image.load(HW1)
    assert image.run(solved(HW1), without=TIERS[tier]).results["score"] == 70


@pytest.mark.slow
def test_nothing_runs_unconfined(image, starter):
    image.load(starter)
    run = image.run(solved(starter), without="seccomp prctl")
    assert "NOT GRADED" in run.shown and "cannot be confined" in run.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    "limit", [{"ceiling": 20 * MB}, {"AUTOGRADER_SECONDS": "0.05"}], ids=["memory", "time"]
)
def test_grader_that_is_stopped_leaves_results(image, starter, limit):
    image.load(starter)
    run = image.run(solved(starter), **limit)
    assert "NOT GRADED" in run.shown and "out of time or memory" in run.stdout


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["raise KeyError('SECRET')", "import os; os.kill(os.getpid(), 9)"])
def test_fault_in_the_hidden_pass_keeps_the_first_checks(image, starter, fault):
    with (starter.checks / "test_range.py").open("a") as file:
        file.write(f"import pytest\n@pytest.mark.question('range')\ndef test_faulty(student):\n    {fault}\n")
    image.load(starter)
    run = image.run(solved(starter))
    assert "NOT GRADED" in run.shown and "The range: first checks" in run.shown
    assert "SECRET" not in json.dumps(run.results)
    assert "SECRET" in run.stdout or "status 137" in run.stdout
