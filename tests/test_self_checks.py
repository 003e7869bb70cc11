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


def test_each_kind_of_wrong_answer_is_told_what_is_wrong(built):
    said = {
        "return X.mean(axis=0, keepdims=True).T": "Passed: 1 example.",
        "return X.sum(axis=0)": "8]], means should give [2.5, 5], but it gave [5, 10]. That is the sum.",
        "return 'a', 'b'": "but it gave ('a', 'b').",
        "X.mean(axis=0)": "Is a return statement missing?",
        "X /= 2; return X.sum(axis=0)": "means changed its argument X.",
        "return X[5]": "IndexError",
        "while True: pass": "means is still running after 0.2 s.",
    }
    notebook = nbformat.read(built.notebook("solutions"), 4)
    first = len(notebook.cells)
    sources = [f"def means(X):\n    {body}\ncheck_means()" for body in said]
    sources[-1] = f"_call.__defaults__ = (0.2,)\n{sources[-1]}"
    sources.append("import os, pandas as pd, sklearn.svm\nfrom scipy import stats\nwarn_about_imports()")
    notebook.cells += map(nbformat.v4.new_code_cell, sources)
    NotebookClient(notebook, kernel_name="python3", allow_errors=True).execute()
    *outputs, warning = (cell.outputs[-1] for cell in notebook.cells[first:])
    for output, words in zip(outputs, said.values()):
        assert words in output.get("text", "") + f"{output.get('ename')} {output.get('evalue')}"
    assert warning.text.count("Warning") == 1 and "imports sklearn" in warning.text
