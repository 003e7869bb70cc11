"""`build` keeps secrets out of assignments/, and names every fault in a source."""

import base64
import json

import nbformat
import pytest
from kit import marginkit
from marginkit.authoring.hand_out import hand_out, source_faults
from marginkit.authoring.leaks import find_leaks
from marginkit.model import Course
from sources import homework_of

TASK = """
%% text
# Homework 1

**Points:** 5
%% text
### Task 1. Twice (3 points)
%% answer twice_answer
def twice(x):
    <<
    doubled_value = x + x
    return doubled_value * 1
    >>
%% test twice 3
assert twice(0) == 0
%% text
### Question A. Why (2 points)
%% written why 2
![given](attachment:given.png)
<<
Because. ![proof](attachment:proof.png)

**Rubric**

- 2 points: says so.
>>
"""


def faults(tmp_path, *changes):
    text = TASK
    for old, new in zip(changes[::2], changes[1::2]):
        assert old in text
        text = text.replace(old, new)
    return "\n".join(source_faults(homework_of(tmp_path / "course", text)))


def listing(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "old, new, fault",
    [
        (
            "    >>",
            "    >>\n    ### begin solution\n    y = 1\n    ### end solution",
            "should be '### BEGIN SOL",
        ),
        ("    >>", "    >>\n    # BEGIN_SOLUTION", "should be '### BEGIN SOLUTION'"),
        ("== 0", "== 0\n### START HIDDEN TEST\nassert twice(4) == 8", "should be '### BEGIN HIDDEN TESTS'"),
        ("%% test twice 3", "%% code", "it would never be graded"),
        (
            "%% text\n### Q",
            "%% answer again\ndef twice(x):\n<<\n>>\n%% test more 0\n1\n%% text\n### Q",
            "Two tasks",
        ),
        ("**Points:** 5", "**Points:** 100", "100 points, and there are 5"),
        ("- 2 points", "- 10 points", "worth 2 points, and its rubric 10"),
    ],
)
def test_a_fault_is_named(tmp_path, old, new, fault):
    assert not faults(tmp_path) and fault in faults(tmp_path, old, new)


def test_every_fault_is_named_in_one_run_and_nothing_is_built(tmp_path):
    faults(
        tmp_path, "(3 points)", "(4 points)", "- 2 points", "- 9 points", "== 0", "== 0\n# begin hidden tests"
    )
    said = marginkit("build", cwd=tmp_path / "course", code=1)
    assert all(fault in said for fault in ("disagrees", "rubric 9", "BEGIN HIDDEN TESTS"))
    assert not (tmp_path / "course/assignments").exists()


def test_a_heading_may_cover_several_tests_and_code_is_no_heading(tmp_path):
    fenced = "(3 points)\n\n```python\n# a comment\n```"
    assert not faults(tmp_path, "%% test twice 3", "%% test twice 1\n1\n%% test more 2", "(3 points)", fenced)
    titles = [question.title for question in Course(tmp_path / "course").homework("hw").questions]
    assert titles == ["Task 1. Twice", "Task 1. Twice (more)", "Question A. Why"]


@pytest.mark.parametrize("first, settings", [("CS 480: Learning", ""), ("Learning", 'name = "Learning"')])
def test_the_courses_name_is_not_the_homeworks(tmp_path, first, settings):
    faults(tmp_path, "# Homework 1", f"# {first}\n## Homework 1")
    (tmp_path / "course/course.toml").write_text(settings)
    assert Course(tmp_path / "course").homework("hw").title == "Homework 1"


def test_a_picture_in_a_model_answer_stays_behind(tmp_path):
    homework = homework_of(tmp_path / "course", TASK)
    notebook = nbformat.read(homework.notebook("source"), 4)
    pictures = {name: base64.b64encode(name.encode()).decode() for name in ("given.png", "proof.png")}
    notebook.cells[-1].attachments = {name: {"image/png": data} for name, data in pictures.items()}
    nbformat.write(notebook, homework.notebook("source"))
    assert list(json.loads(hand_out(homework)["hw/hw.ipynb"])["cells"][-1]["attachments"]) == ["given.png"]


def test_data_travels_and_scratch_files_and_what_is_gone_do_not(tmp_path):
    homework = homework_of(tmp_path / "course", TASK + "%% code\nimport helpers")
    root, source = homework.course.root, homework.notebook("source")
    kept = {"data/points.csv": "1", "helpers.py": "import inner", "inner.py": "", "old.csv": "2"}
    drafts = (
        "scratch.ipynb try.py hw.ipynb.bak points.csv~ hw.html answers.txt .hidden __pycache__/a.pyc".split()
    )
    for name, text in (kept | dict.fromkeys(drafts, "x")).items():
        (source.parent / name).parent.mkdir(exist_ok=True)
        (source.parent / name).write_text(text)
    homework_of(root, TASK, name="later")
    assert "try.py" in marginkit("build", cwd=root)
    assert listing(root / "assignments/hw") == {"hw.ipynb", *kept}
    (source.parent / "old.csv").unlink()
    (root / "source/later/later.ipynb").unlink()
    said = marginkit("build", "--check", cwd=root, code=1)
    assert "old.csv" in said and "later" in said
    marginkit("build", cwd=root)
    assert listing(root / "assignments") == {
        f"hw/{name}" for name in ("hw.ipynb", *kept) if name != "old.csv"
    }
    assert [path.read_text() for path in root.glob(".marginkit/removed/*/assignments/hw/old.csv")] == ["2"]


def test_build_refuses_a_solution_in_a_data_file(tmp_path):
    homework = homework_of(tmp_path / "course", TASK)
    homework.notebook("source").with_name("notes.txt").write_text(
        "doubled_value = x+x\nreturn doubled_value*1"
    )
    assert "cell twice_answer, in hw/notes.txt" in marginkit("build", cwd=homework.course.root, code=1)
    assert not homework.notebook("assignments").exists()


def test_a_shared_signature_is_no_leak(tmp_path):
    methods = "    def fit(self, features, labels):\n        self.labels = labels\n        return self"
    text = f"%% code\nclass Given:\n{methods}\n"
    text += f"%% answer a\nclass Tree:\n    <<\n{methods}\n    >>\n%% test t 1\n1"
    homework = homework_of(tmp_path / "course", text)
    assert not list(find_leaks(homework.course, hand_out(homework), released=True))
