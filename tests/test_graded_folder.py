"""A graded folder has one owner, survives damage, and leaves other people's files alone."""

import base64
import json
import shutil
import sys

import pytest
import toy
from intake_samples import notebook, write_tree
from kit import grades, marginkit
from marginkit.model.course import Course
from marginkit.model.errors import KitError
from marginkit.records.folder import load_result
from marginkit.records.owner import claimed, require_owner
from output_samples import load_grade, mark, picture

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="grading a class needs Linux")
RIGHT, WRONG = (toy.handed_in(**bodies)["hw0.ipynb"] for bodies in ({}, {"spread": "return 0"}))


def grade(top, *paths, out="out", cwd="course", **options):
    paths = [top / path for path in paths or ["class"]]
    return marginkit("grade", "hw0", *paths, "--out", top / out, "--jobs", 1, cwd=top / cwd, **options)


def scores(top):
    return {student: row["auto_score"] for student, row in grades(top / "out").items()}


@pytest.fixture
def top(tmp_path):
    toy.make_homework(tmp_path / "course")
    write_tree(tmp_path / "class", {"sample1.ipynb": RIGHT, "sample2.ipynb": WRONG})
    assert f"Course: {tmp_path / 'course'}\n" in grade(tmp_path)
    return tmp_path


def as_format_1(out):
    shutil.rmtree(out / "automatic")
    (out / "marginkit.json").unlink()


def test_a_result_says_which_upload_it_is_from(top):
    origin = load_result(top / "out", "sample1").origin
    assert (origin.path, origin.entry) == (str(top / "class"), "sample1.ipynb")


@pytest.mark.parametrize("damage", [lambda text: text[:99], lambda text: text.replace(": 3.0", ': "5"')])
@pytest.mark.parametrize("folder", ["automatic", "results"])
def test_a_damaged_result_is_named_and_then_made_again(top, folder, damage):
    if folder == "results":
        as_format_1(top / "out")
    path = top / "out" / folder / "sample1.json"
    path.write_text(damage(path.read_text()))
    grade(top, "class/sample2.ipynb")
    assert scores(top) == {"sample1": "", "sample2": "6"}
    assert "damaged" in grades(top / "out")["sample1"]["notes"]
    grade(top)
    assert scores(top) == {"sample1": "10", "sample2": "6"}


@pytest.mark.parametrize("old", [False, True])
def test_files_that_the_kit_did_not_write_are_left_alone(top, old):
    out = top / "out"
    if old:
        as_format_1(out)
    copy = (out / "results/sample2.json").read_bytes()
    theirs = {"results/sample2 (conflicted copy).json": copy, "results/notes.json": b"[]"}
    theirs |= {"feedback/sample3.html": b"Written by hand.", "gradebook/term.csv": b"1"}
    write_tree(out, theirs)
    write_tree(top / "class", {"sample3.ipynb": RIGHT})
    assert "did not write it: " + str(out / "results/sample2 (conflicted copy).json") in grade(top)
    grade(top)
    assert (out / "grades.csv").read_text().count("\nsample") == len(scores(top)) == 3
    assert {name: (out / name).read_bytes() for name in theirs} == theirs


@pytest.mark.parametrize("name", ["grades.csv", "report.html", "results/mine.json", "feedback/sample1.html"])
def test_a_folder_with_files_of_those_names_is_refused(top, name):
    mine = write_tree(top / "mine", {name: b"mine"})
    assert "would write over" in grade(top, out="mine", code=1)
    assert [path.read_bytes() for path in mine.rglob("*") if path.is_file()] == [b"mine"]


def test_deleting_a_students_result_drops_them(top):
    (top / "out/results/sample1.json").unlink()
    grade(top, "class/sample2.ipynb")
    assert scores(top) == {"sample2": "6"}


def test_two_homeworks_cannot_share_a_folder_even_at_once(top):
    other = Course(top / "course").homework("hw9")
    with claimed(top / "new", other):
        assert "Another `marginkit grade`" in grade(top, out="new", code=1)
    with pytest.raises(KitError, match="holds the results of hw0"), claimed(top / "out", other):
        pass


def test_a_folder_knows_its_course_through_a_move_or_a_new_seed(top):
    shutil.copytree(top / "course", top / "copy")
    assert f"belongs to the course in {top / 'course'}" in grade(top, cwd="copy", code=1)
    (top / "course/autograder/checks/seed.txt").write_text("another seed")
    grade(top)
    (top / "course").rename(top / "moved")
    assert "belongs to the course" in grade(top, cwd="copy", code=1)
    assert "2 unchanged" in grade(top, cwd="moved")


def test_a_course_copied_with_its_graded_folders_keeps_them(top):
    grade(top, out="course/graded")
    shutil.copytree(top / "course", top / "copy")
    require_owner(top / "copy/graded", Course(top / "copy").homework("hw0"))
    assert f"Course: {top / 'copy'}\n" in grade(top, out="copy/graded", cwd=".")


@pytest.mark.parametrize("old", [False, True])
def test_the_packaged_course_is_named_and_cannot_take_over_an_adapted_ones_folder(top, old):
    for name in ("source/hw0/hw0.ipynb", "source/hw0", "autograder/checks/hw0"):
        path = top / "course" / name
        path.rename(path.with_name(path.name.replace("hw0", "hw1_perceptron")))
    command = ["grade", "hw1", top / "class", "--out", top / "adapted"]
    marginkit(*command, cwd=top / "course")
    if old:
        as_format_1(top / "adapted")
    printed = marginkit(*command, cwd=top, code=1)
    assert "Course: the packaged one" in printed and "Run this in" in printed
    assert grades(top / "adapted")["sample1"]["auto_max"] == "10"


def test_a_replaced_photo_flags_its_mark_and_the_same_one_does_not(top):
    def hand_in(photo, *added):
        cells = toy.cells(*added)
        cells[-1].update(source="![](attachment:a)", attachments={"a": {"image/png": photo}})
        write_tree(top / "class", {"sample1.ipynb": notebook(cells)})
        grade(top)
        return load_grade(top / "out", "sample1").status

    hand_in(picture())
    mark(top / "out", "sample1", "why", score=5)
    assert hand_in(picture(), "# another cell") == "graded"
    assert hand_in(base64.b64encode(base64.b64decode(picture()) + b"other").decode()) == "needs_review"


def test_course_toml_sets_the_limits_and_regrades(top):
    write_tree(
        top / "class",
        {"sample3.ipynb": toy.handed_in(spread="bytearray(2**28)\nreturn np.ptp(values)")["hw0.ipynb"]},
    )
    grade(top)
    assert scores(top)["sample3"] == "10"
    (top / "course/course.toml").write_text('\ufeffpackages = ["absent"]\r\n[limits]\r\nmemory_mb = 64\r\n')
    printed = grade(top)
    assert "sample3: 10 -> 6" in printed and "may import absent, but it is not installed" in printed
    assert "more than 64 MB" in json.dumps(json.loads((top / "out/results/sample3.json").read_bytes()))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"[limits]\ncall_second = 3", "unknown field `call_second`"),
        (b"[limits]\ntimezone = 'UTC'", "belongs at the top"),
        (b"package = []", "unknown field `package`"),
        (b"[limits]\ncall_seconds = '3'", "limits.call_seconds"),
        (b"[limits]\ncall_seconds = 0", "limits.call_seconds"),
        (b"[limits]\ncall_seconds = 2,5", "line 2"),
        (b"packages = ['--index-url=x']", "packages"),
        ("[limits]".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_slip_in_course_toml_is_named(tmp_path, text, cause):
    (tmp_path / "course.toml").write_bytes(text)
    with pytest.raises(KitError, match=f"course.toml.*{cause}"):
        _ = Course(tmp_path).settings
