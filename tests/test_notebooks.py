"""What every homework's notebook keeps to, and how a notebook from another edition is graded."""

import json
import re
import tarfile
from pathlib import Path

import nbformat
import pytest
from marginkit.authoring.samples import filled_in
from marginkit.grading.grader import Grader
from marginkit.model.course import Course

each_homework = pytest.mark.parametrize("homework", Course.packaged().homeworks(), ids=lambda hw: hw.name)
OTHER_EDITION = "another edition"


@each_homework
def test_at_most_100_given_lines_are_in_view(homework):
    in_view = 0
    for cell, source in zip(nbformat.read(homework.notebook("assignments"), 4).cells, homework.cells):
        if cell.source.startswith("#@title"):
            assert cell.metadata.jupyter.source_hidden and cell.metadata.cellView == "form"
        elif cell.cell_type == "code" and not source.solution:
            in_view += len(cell.source.splitlines())
    assert 0 < in_view <= 100


@each_homework
def test_points_add_up_and_each_rubric_item_is_one_point(homework):
    written = [question for question in homework.questions if question.written]
    assert sum(q.points for q in written) == 30 and sum(q.points for q in homework.coding_questions) == 70
    for question in written:
        assert question.source.startswith("> **✎ Your answer to Question")
        items = question.source.partition("**Rubric**")[2].strip().splitlines()
        assert len(items) == question.points and all(item.startswith("- 1 point: ") for item in items)


@each_homework
def test_only_the_solution_says_that_it_is_one_and_its_figures_have_alt_text(homework):
    solved, given = (nbformat.read(homework.notebook(folder), 4) for folder in ("solutions", "assignments"))
    assert "This is the solution" in solved.cells[0].source and "solution" not in given.cells[0].source
    bundles = [output.get("data", {}) for cell in solved.cells for output in cell.get("outputs", [])]
    pictures = [
        bundle for bundle in bundles if "image/png" in bundle or "<img" in bundle.get("text/html", "")
    ]
    assert len(pictures) > 5
    assert all(re.match(r'<img alt="[^"]{30,}"', bundle["text/html"]) for bundle in pictures)


@pytest.fixture(scope="module")
def grade():
    with Grader(Course.packaged().homework("hw2"), confine="if possible") as grader:
        yield lambda notebook: grader.grade({"hw2.ipynb": json.dumps(notebook).encode()})


def test_a_right_notebook_from_the_first_edition_is_flagged_for_what_it_was_not_asked(grade):
    with tarfile.open(Path(__file__).with_name("released") / "026e0a5.tar.xz") as archive:
        result = grade(json.load(archive.extractfile("submissions/hw2_hard_margin/101.ipynb")))
    assert result.status == "needs_review"
    (note,) = (note for note in result.notes if OTHER_EDITION in note)
    for question in result.questions:
        assert not question.lost_points or question.title.partition(". ")[2] in note
    assert "The two nearest points" in note and "The four matrices" not in note


@pytest.mark.parametrize(
    ("stamp", "reworded", "right", "flagged"),
    [
        ("0" * 8, True, False, True),
        ("0" * 8, True, True, False),
        ("0" * 8, False, False, False),
        ("", True, False, False),
    ],
)
def test_a_later_edition_is_flagged_only_where_other_wording_may_have_cost_points(
    grade, stamp, reworded, right, flagged
):
    notebook = filled_in(Course.packaged().homework("hw2"))
    changes = {r"(?<=# Edition )\w+": stamp} if stamp else {}
    changes |= {"and none is negative": "with their signs"} if reworded else {}
    changes |= {} if right else {r"np\.abs(?=\(X @ w \+ b\) /)": ""}
    for pattern, new in changes.items():
        assert any(re.search(pattern, cell["source"]) for cell in notebook["cells"])
        for cell in notebook["cells"]:
            cell["source"] = re.sub(pattern, new, cell["source"])
    result = grade(notebook)
    assert result.status == ("needs_review" if flagged else "graded")
    assert any(OTHER_EDITION in note and "Distance" in note for note in result.notes) == flagged
    assert (result.auto_score == 70) == right
