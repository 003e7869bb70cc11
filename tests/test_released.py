"""A course and its graded folders, as a released version left them, give the same grades today."""

import csv
import json
import sys
import tarfile
from pathlib import Path

import pytest
from kit import grades, marginkit

HOMEWORKS = ["hw1_perceptron", "hw2_hard_margin", "hw3_soft_margin", "hw6_range"]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="grading a class needs Linux")


@pytest.fixture
def top(tmp_path):
    with tarfile.open(Path(__file__).with_name("released") / "026e0a5.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def documented(out):
    """The fields of results/<student>.json that the docs promise."""

    def question(found):
        checks = [[check[key] for key in ("id", "status", "mistake")] for check in found["checks"]]
        return [found[key] for key in ("id", "points", "score", "comment", "answer")], checks

    keys = "format student name status auto_score auto_max manual_score manual_max total late file notes"
    results = (json.loads(path.read_bytes()) for path in sorted(out.glob("results/*.json")))
    return [
        ([result[key] for key in keys.split()], result["unmarked"], [*map(question, result["questions"])])
        for result in results
    ]


def marks(out):
    return {path.name: path.read_bytes() for path in out.glob("marks/*")}


def exported(top, name):
    sheet, out = top / "submissions" / f"{name}.csv", top / "upload.csv"
    marginkit("export", f"graded/{name}", sheet, "--out", out, "--column", "Homework", cwd=top / "course")
    return filled(out)


def filled(sheet):
    with sheet.open() as file:
        return {
            row["ID"]: row["Homework (7)"]
            for row in csv.DictReader(file)
            if row["ID"] and row["Homework (7)"]
        }


@pytest.mark.parametrize("name", HOMEWORKS)
def test_export_and_a_regrade_give_the_same_scores_and_comments(top, name):
    out, expected = top / "course/graded" / name, filled(top / "expected" / f"{name}.csv")
    before = grades(out), documented(out), marks(out)
    assert exported(top, name) == expected
    printed = marginkit("grade", name, top / "submissions" / name, "--out", out, cwd=top / "course")
    assert "moved" not in printed and "unchanged" not in printed
    assert (grades(out), documented(out), marks(out)) == before
    assert "comment for 102: très bien." in (out / "feedback/102.html").read_text(encoding="utf-8")
    assert exported(top, name) == expected


def test_students_who_are_not_regraded_keep_everything(top):
    out = top / "course/graded/hw2_hard_margin"
    before = grades(out), documented(out), marks(out)
    one = top / "submissions/hw2_hard_margin/101.ipynb"
    assert "6 more kept" in marginkit("grade", "hw2", one, "--out", out, cwd=top / "course")
    assert (grades(out), documented(out), marks(out)) == before
    # Format 1 does not say which checks graded the others. A person scored 106.
    assert list(exported(top, "hw2_hard_margin")) == ["101", "106"]
    assert "Not regraded" in (out / "report.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_it_builds_the_same_notebooks_and_passes_its_audit(top):
    course = top / "course"
    marginkit("build", cwd=course)
    for expected in (top / "expected/assignments").glob("*/*"):
        assert (course / expected.relative_to(top / "expected")).read_bytes() == expected.read_bytes()
    marginkit("audit", "hw6", cwd=course)
    for name, question in (("hw1", "disagreement"), ("hw2", "time_fits"), ("hw3", "hyperplane")):
        marginkit("audit", name, "--only", question, "--no-mutants", cwd=course)
