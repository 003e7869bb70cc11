"""Each LMS's download, zipped and not, becomes one submission for each student."""

from datetime import datetime, timezone

import pytest
import toy
from classes import divided
from intake_samples import write_tree, zipped


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    return toy.make_homework(tmp_path_factory.mktemp("course"))


@pytest.fixture(params=["folder", "zip", "zipped folder", "zip in a folder", "folder in a folder"])
def download(request, homework, tmp_path):
    def find(files):
        path = tmp_path / "given"
        wrapped = {f"submissions/{name}": content for name, content in files.items()}
        if request.param.startswith("folder"):
            write_tree(path, files if request.param == "folder" else wrapped)
        elif request.param == "zip in a folder":
            write_tree(path, {"submissions.zip": zipped(files)})
        else:
            path = tmp_path / "submissions.zip"
            path.write_bytes(zipped(files if request.param == "zip" else wrapped | {"__MACOSX/._a": b""}))
        return {submission.student: submission for submission in divided(homework, [path])}

    return find


def contents(found):
    return {student: submission.read() for student, submission in found.items()}


def test_canvas(download):
    found = download(
        {
            "sample01_101_9001_hw1.ipynb": b"1",
            "sample01_101_9002_my_utils.py": b"u",
            "sample01_LATE_102_9003_hw_1_2 (1).ipynb": b"2",
            "样本03_103_9004_作业.ipynb": b"3",
            "team_1_104_9005_hw1.ipynb": b"4",
            "sample05_late_105_text.html": b"5",
            "LATE_anon_aB3x9_9006_hw1.ipynb": b"6",
        }
    )
    assert contents(found) == {
        "101": {"hw1.ipynb": b"1", "my_utils.py": b"u"},
        "102": {"hw_1_2 (1).ipynb": b"2"},
        "103": {"作业.ipynb": b"3"},
        "104": {"hw1.ipynb": b"4"},
        "105": {"text.html": b"5"},
        "aB3x9": {"hw1.ipynb": b"6"},
    }
    assert [s.name for s in found.values()] == ["sample01", "sample01", "样本03", "team_1", "sample05", ""]
    assert [student for student, s in found.items() if s.late] == ["102", "105", "aB3x9"]
    assert not any(s.origin.doubts for s in found.values())


def test_canvas_resubmission_replaces_the_first(download):
    found = download({"s_101_999_hw1.ipynb": b"old", "s_LATE_101_1000_hw1-1.ipynb": b"new"})
    assert contents(found) == {"101": {"hw1-1.ipynb": b"new"}}
    assert found["101"].late and "more than once" in found["101"].origin.notes[0]


def test_a_zip_handed_in_cannot_speak_for_other_students(download):
    forged = zipped({"b_102_9002_hw1.ipynb": b"", "c_103_9003_hw1.ipynb": b""})
    assert list(download({"a_101_9001_hw1.zip": forged})) == ["101"]


@pytest.mark.parametrize("pattern", ["{}_2026_10_14", "cs_229_2026_{}", "hw_1_2_{}", "hw_20261014_1200_{}"])
def test_numbers_in_plain_names_are_not_canvas_ids(homework, tmp_path, pattern):
    names = [pattern.format(letter) for letter in "abc"]
    found = divided(homework, [write_tree(tmp_path, {f"{name}.ipynb": b"" for name in names})])
    assert [submission.student for submission in found] == names


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle(download, joint):
    found = download(
        {
            f"Sample Student 01_11_assignsubmission_file{joint}hw_1.ipynb": b"1",
            f"Sample Student 01_11_assignsubmission_onlinetext{joint}onlinetext.html": b"t",
            f"Образец 02_12_assignsubmission_file{joint}hw1.ipynb": b"2",
            f"Default group_assignsubmission_file{joint}hw1.ipynb": b"3",
            "Sample Student 04_14_assignsubmission_file/": b"",
        }
    )
    assert contents(found) == {
        "11": {"hw_1.ipynb": b"1", "onlinetext.html": b"t"},
        "12": {"hw1.ipynb": b"2"},
        "14": {},
        "Default group": {"hw1.ipynb": b"3"},
    }
    assert found["12"].name == "Образец 02"


def test_blackboard(download):
    found = download(
        {
            "HW_1_s_01_attempt_2026-10-13-09-00-00_draft.ipynb": b"old",
            "HW_1_s_01_attempt_2026-10-13-09-00-00_utils.py": b"u",
            "HW_1_s_01_attempt_2026-10-14-09-00-00_hw1.ipynb": b"new",
            "HW_1_s_01_attempt_2026-10-14-09-00-00.txt": b"Name: Sample Student 01 (s_01)\r\n",
            "HW_1_t02_attempt_2026-10-13-09-00-00_hw1.ipynb": b"2",
            "HW_1_t02_attempt_2026-10-14-09-00-00_proof.pdf": b"p",
            "HW_1_u_03_attempt_2026-10-14-09-00-00.txt": b"",
        }
    )
    assert contents(found) == {
        "s_01": {"hw1.ipynb": b"new", "utils.py": b"u"},
        "t02": {"hw1.ipynb": b"2", "proof.pdf": b"p"},
        "u_03": {},
    }
    assert found["s_01"].name == "Sample Student 01" and not found["s_01"].origin.doubts
    assert "last attempt has no notebook" in found["t02"].origin.doubts[0]


@pytest.mark.parametrize("ids", ["{}-555", "555-{}"])
@pytest.mark.parametrize("joint", [" - ", "/"])
def test_brightspace(download, ids, joint):
    one, two = ids.format(71), ids.format(72)
    found = download(
        {
            f"{one} - Sample Student 01 - Oct 9, 2026 1159 PM{joint}hw1.ipynb": b"oldest",
            f"{one} - Sample Student 01 - Oct 14, 2026 1205 PM{joint}hw1.ipynb": b"old",
            f"{one} - Sample Student 01 - Oct 14, 2026 110 PM{joint}hw1 - final.ipynb": b"new",
            f"{two} - Sample Student 02 - Oct 14, 2026 900 AM{joint}hw1.ipynb": b"2",
            "index.html": b"",
        }
    )
    assert contents(found) == {"71": {"hw1 - final.ipynb": b"new"}, "72": {"hw1.ipynb": b"2"}}
    assert found["72"].name == "Sample Student 02"


@pytest.mark.parametrize(
    "shape",
    [
        "7{n}-555 - s{n} - Sample 0{n}- Oct {day}, 2026 {hour}00 - hw1.ipynb",
        "s{n}_Sample 0{n}_Oct {day}, 2026 {hour}00_hw1.ipynb",
        "7{n}-555 - s{n} - Sample 0{n} - {day} oct. 2026 {hour}00/hw1.ipynb",
    ],
)
def test_brightspaces_other_shapes_are_grouped_and_ordered(download, shape):
    attempts = [(1, 9, 23, b"oldest"), (1, 14, 9, b"old"), (1, 14, 13, b"new"), (2, 14, 9, b"2")]
    found = download({shape.format(n=n, day=day, hour=hour): content for n, day, hour, content in attempts})
    assert contents(found) == {"s1": {"hw1.ipynb": b"new"}, "s2": {"hw1.ipynb": b"2"}}
    assert (found["s1"].name, found["s1"].origin.time) == ("Sample 01", datetime(2026, 10, 14, 13))


def test_brightspace_keeps_every_attempt_when_it_cannot_order_them(download):
    found = download({f"71-555 - Sample - {day} qqq. 2026 1200 - hw1.ipynb": b"%d" % day for day in (9, 14)})
    assert sorted(found["71"].read().values()) == [b"14", b"9"]


GRADESCOPE = b"""---
submission_1:
  :submitters:
  - :name: Sample Student 01
    :sid: 0017
    :email: sample01@example.edu
  - :name: Sample Student 02
    :sid:
    :email: sample02@example.edu
  :created_at: 2026-10-14 12:00:00.000000000 Z
  :results:
    output: |+
      text

...
submission_2:
  :submitters:
  - :name: Sample Student 03
    :sid: '18'
submission_3:
  :submitters: []
submission_4:
  :submitters:
  - :sid: '19'
"""


def test_gradescope(download):
    files = {f"submission_{n}/work/hw1.ipynb": b"%d" % n for n in (1, 2, 3)}
    found = download(files | {"submission_metadata.yml": GRADESCOPE})
    assert {student: files.get("work/hw1.ipynb") for student, files in contents(found).items()} == {
        "0017": b"1",
        "18": b"2",
        "19": None,
        "sample02@example.edu": b"1",
        "submission_3": b"3",
    }
    assert found["0017"].origin.time == datetime(2026, 10, 14, 12, tzinfo=timezone.utc)
    assert found["0017"].origin.notes == ["Handed in as a group: Sample Student 01 and Sample Student 02."]
    assert [student for student, s in found.items() if s.origin.doubts] == ["submission_3"]


def test_one_student_in_two_downloads_has_one_row_with_the_later_work(homework, tmp_path):
    first = {"one_101_9001_hw1.ipynb": b"1", "two_102_9002_hw1.ipynb": b"2"}
    write_tree(tmp_path, {"1.zip": zipped(first), "2.zip": zipped({"one_LATE_101_9003_hw1-1.ipynb": b"3"})})
    found = divided(homework, [tmp_path / "1.zip", tmp_path / "2.zip"])
    assert [(s.student, *s.read().values()) for s in found] == [("101", b"3"), ("102", b"2")]
