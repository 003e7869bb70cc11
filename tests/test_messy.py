import csv
import os
import re

import pytest
import toy
from intake_samples import write_tree
from kit import grades, marginkit
from marginkit.grading.grader import Grader
from marginkit.model.settings import Limits
from marginkit.records.folder import load_result
from messy import CASES


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    return toy.make_homework(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def grader(homework):
    with Grader(homework) as opened:
        yield opened


def verify(result, case):
    assert result.status == case.status, toy.feedback(result) + result.error
    if case.status == "unreadable":
        assert result.auto_score is None
    else:
        assert toy.scores(result) == toy.without(*case.lost.split()), toy.feedback(result)
    assert case.says in toy.feedback(result)


@pytest.mark.parametrize("kind", CASES)
def test_alone(grader, monkeypatch, kind):
    if CASES[kind].endless:
        monkeypatch.setattr(grader, "limits", Limits(call_seconds=1))
    verify(grader.grade(CASES[kind].files), CASES[kind])


def test_an_answer_typed_below_reaches_the_marker(grader):
    assert "Typed below." in grader.grade(CASES["answer typed below"].files).questions[-1].answer


def test_all_together_as_one_class(homework, tmp_path):
    files = {f"{kind}/{name}": data for kind, case in CASES.items() for name, data in case.files.items()}
    folder, out = write_tree(tmp_path / "class", files), tmp_path / "out"
    temporary = tmp_path / "deep/enough/to/hold/what/climbs"  # scratch folders are made in here
    temporary.mkdir(parents=True)
    options = {"cwd": homework.course.root, "env": os.environ | {"TMPDIR": str(temporary)}}
    printed = marginkit("grade", "hw0", folder, "--out", out, "--jobs", 2, **options)
    for kind, case in CASES.items():
        verify(load_result(out, kind), case)
    rows = grades(out)
    assert len(rows) == len(CASES)
    assert rows["PDF"]["auto_score"] == "" and rows["Sample, One"]["auto_score"] == "10"
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as sheet:
        assert not [value for row in csv.reader(sheet) for value in row if value.startswith("=")]
    pages = "".join(path.read_text() for path in out.rglob("*.html"))
    assert "window.injected" in pages and not re.search("<script>window.injected|<img src=x", pages)
    assert "CHECK-CANARY" not in pages and "\x1b" not in printed
    assert {name: (folder / name).read_bytes() for name in files} == files
    assert not list(temporary.iterdir()) and not list(tmp_path.rglob("escaped.py"))
