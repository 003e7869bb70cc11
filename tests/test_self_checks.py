"""The self-checks that `build` writes, in a real kernel."""

import contract_course as course
import nbformat
import pytest
from kit import marginkit
from marginkit.model import Homework
from nbclient import NotebookClient


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    homework = course.make_homework(tmp_path_factory.mktemp("built"))
    marginkit("build", cwd=homework.course.root)
    return Homework(homework.course, homework.name)


def test_the_prompt_states_the_ranges_and_a_second_build_changes_nothing(built):
    assert built.questions[0].prompt == (
        "### Write means\n\n**Checked on:** n from 1 to 100; d from 1 to 12; integers or floats in `X`; "
        "arrays stored by rows or by columns. **Accuracy:** to within 1e-5 of each number's size, plus 1e-7."
    )
    assert "Do not call `sorted`, `list.sort`, `numpy.sort` or `heapq`." in built.questions[2].prompt
    assert "77" not in built.questions[0].source.partition("hints")[0]
    assert "up to date" in marginkit("build", "--check", cwd=built.course.root)


def test_a_changed_contract_makes_the_source_stale(starter):
    path, before = starter.checks / "test_range.py", starter.notebook("source").read_bytes()
    path.write_text(path.read_text().replace("[1, 5, 2]", "[1, 50, 2]"))
    assert str(starter.notebook("source")) in marginkit("build", "--check", cwd=starter.course.root, code=1)
    assert starter.notebook("source").read_bytes() == before
    marginkit("build", cwd=starter.course.root)
    assert "[1, 50, 2]" in starter.notebook("assignments").read_text()


def run_all(homework, *sources):
    """What each added cell prints. Like "Run all", this stops at a cell that the kernel says has failed."""
    notebook = nbformat.read(homework.notebook("solutions"), 4)
    notebook.cells += map(nbformat.v4.new_code_cell, sources)
    NotebookClient(notebook, kernel_name="python3").execute()
    added = notebook.cells[-len(sources) :]
    return ["".join(output.get("text", output.get("ename")) for output in cell.outputs) for cell in added]


def means(body):
    return f"def means(X):\n    {body}\nself_check(check_means)"


def test_each_kind_of_wrong_answer_is_told_what_is_wrong(built):
    said = {
        "return X.mean(axis=0, keepdims=True).T": "Passed: 1 example.",
        "return X.sum(axis=0)": "8]], means should give [2.5, 5], but it gave [5, 10]. That is the sum.",
        "return 'a', 'b'": "but it gave ('a', 'b').",
        "X.mean(axis=0)": "Is a return statement missing?",
        "X /= 2; return X.sum(axis=0)": "means changed its argument X.",
        "raise NotImplementedError()": "Not yet: means is not written.",
        "return np.sign(X @ [1, 2, 3])": "in means, line 2 of its cell:  return np.sign(X @ [1, 2, 3])",
        "[print(k) for k in range(100_000)]; return X.mean(axis=0)": "(and so on)\nPassed: 1 example.",
    }
    imports = "import os, pandas as pd, no_such_package"
    *printed, error, summary = run_all(built, *map(means, said), imports, "show_summary()")
    for text, words in zip(printed, said.values()):
        assert words in text and "Traceback" not in text and len(text) < 2000
    assert error == "ModuleNotFoundError"
    assert summary.count("Warning") == 1 and "imports no_such_package" in summary


def test_no_endless_loop_hangs_a_self_check_or_what_follows_it(built):
    loops = [
        "while True: pass",
        "while True:\n        for x in X:\n            x @ x",
        "while True:\n        try:\n            X.sum()\n        except Exception:\n            pass",
        "while True: print(X)",
    ]
    later = "@run_now\ndef experiment():\n    means(np.eye(2))"
    _, *printed, waiting, summary = run_all(
        built, "_CALL_SECONDS = 0.2", *map(means, loops), later, "show_summary()"
    )
    assert all("stopped after 0.2 s" in text and "in means, line" in text for text in printed)
    assert "whose self-check did not finish" in waiting and "✗ Write means: too slow" in summary


def test_the_summary_judges_the_code_as_it_is_now(built):
    _, wrong, _, mended = run_all(
        built, "def means(X): return X", "show_summary()", "def means(X): return X.mean(0)", "show_summary()"
    )
    assert "✗ Write means: not right yet" in wrong and "✓ Write means: passed" in mended
