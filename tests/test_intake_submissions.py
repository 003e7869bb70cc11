"""Plain files, folders and zips become submissions, and nobody vanishes."""

import os
import pickle
import zipfile

import pytest
from classes import divided
from intake_samples import write_tree, zipped
from marginkit.intake import limits
from marginkit.intake.submissions import folder_submission
from marginkit.model import Course
from marginkit.model.errors import KitError, Unreadable

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


def find_submissions(paths, exclude=None):
    return divided(Course.packaged().homework("hw1"), paths, exclude)


def students(*paths, exclude=None):
    return [submission.student for submission in find_submissions(paths, exclude)]


def test_everyone_has_a_row_and_litter_has_none(tmp_path):
    people = ["=1+1.ipynb", "a, b.py", "c.d.ipynb.txt", "e.pdf", "f.zip", "g.h/", "i/.DS_Store", "j.tar.gz"]
    litter = [
        ".DS_Store",
        "._e.pdf",
        "Thumbs.db",
        "__MACOSX/x",
        ".ipynb_checkpoints/a.ipynb",
        "out/grades.csv",
    ]
    write_tree(tmp_path, dict.fromkeys(people + litter, b"x"))
    assert students(tmp_path, exclude=tmp_path / "out") == ["=1+1", "a, b", "c.d", "e", "f", "g.h", "i", "j"]


def test_a_folder_is_read_by_its_own_names_after_pickling(tmp_path):
    write_tree(tmp_path, {"a/hw/x.ipynb": b"1", "a/u.py": b"2", "a/.git/config": b"", "a/venv/x.py": b""})
    (found,) = pickle.loads(pickle.dumps(find_submissions([tmp_path])))
    assert found.read() == folder_submission(tmp_path / "a").read() == {"hw/x.ipynb": b"1", "u.py": b"2"}


def test_shared_ids_are_told_apart(tmp_path):
    write_tree(tmp_path, {"one/a.ipynb": b"1", "one/a.py": b"2", "one/a/x.ipynb": b"3", "two/a.ipynb": b"4"})
    found = find_submissions([tmp_path / "one", tmp_path / "two"])
    assert sorted(content for s in found for content in s.read().values()) == [b"1", b"2", b"3", b"4"]
    assert len({s.student.casefold() for s in found}) == 4 and all(s.origin.doubts for s in found)


def test_a_page_with_the_notebooks_name_goes_with_it(tmp_path):
    (found,) = find_submissions([write_tree(tmp_path / "class", {"a.html": b"", "a.ipynb": b""})])
    assert (found.student, sorted(found.read()), found.origin.doubts) == ("a", ["a.html", "a.ipynb"], [])


def test_a_file_given_twice_is_one_submission(tmp_path):
    write_tree(tmp_path, {"a.ipynb": b""})
    assert students(tmp_path, tmp_path / "a.ipynb", tmp_path) == ["a"]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["hw1.ipynb", "utils.py", "data/x.csv", "__MACOSX/._hw1.ipynb"], ["given"]),
        (["w/hw1.ipynb", "w/hw1 (1).ipynb", "w/Copy of hw1.ipynb", "w/Untitled2.ipynb"], ["given"]),
        (["hw1_perceptron.ipynb", "hw2_hard_margin.ipynb"], ["given"]),
        (["hw1_a.ipynb", "hw1_b.ipynb"], ["hw1_a", "hw1_b"]),
        (["a.ipynb", "b.ipynb", "c.pdf"], ["a", "b", "c"]),
        (["a.py", "b.ipynb", "c.ipynb"], ["a", "b", "c"]),
        (["arnold.ipynb", "arn.ipynb"], ["arn", "arnold"]),
        (["class/a/hw1.ipynb", "class/b/hw1.ipynb", "class/c/"], ["a", "b", "c"]),
        (["class\\a.zip", "class\\b.zip"], ["a", "b"]),
        ([], ["given"]),
    ],
)
def test_a_zip_is_one_student_or_a_class(tmp_path, names, expected):
    write_tree(tmp_path, {"given.zip": zipped(dict.fromkeys(names, b""))})
    assert students(tmp_path / "given.zip") == expected


def test_utf8_names_in_a_zip_that_does_not_declare_them(tmp_path):
    content = zipped({"XXXXXX.ipynb": b"", "b.ipynb": b""}).replace(b"XXXXXX", "样本".encode())
    assert students(write_tree(tmp_path, {"c.zip": content}) / "c.zip") == ["b", "样本"]


def test_a_class_zips_directory_is_read_once(tmp_path, monkeypatch):
    write_tree(tmp_path, {"c.zip": zipped({f"s{n}_{n}_{n}0_hw.ipynb": b"%d" % n for n in range(1000, 2000)})})
    found = find_submissions([tmp_path / "c.zip"])
    monkeypatch.delattr(zipfile.ZipFile, "__init__")
    assert [s.read()["hw.ipynb"] for s in found] == [b"%d" % n for n in range(1000, 2000)]
    assert len(pickle.dumps(found[0])) < 2000


def test_one_damaged_member_costs_one_student(tmp_path):
    content = zipped({"a.ipynb": b"first", "b.ipynb": b"second"}, zipfile.ZIP_STORED).replace(
        b"first", b"worst"
    )
    a, b = find_submissions([write_tree(tmp_path, {"c.zip": content}) / "c.zip"])
    assert b.read() == {"b.ipynb": b"second"}
    with pytest.raises(Unreadable, match="damaged"):
        a.read()


@posix
def test_links_and_pipes_are_never_opened(tmp_path):
    write_tree(tmp_path, {"private/solution.ipynb": b"secret", "class/a/own.py": b"own"})
    folder = tmp_path / "class"
    (folder / "a/hw.ipynb").symlink_to(tmp_path / "private/solution.ipynb")
    (folder / "a/more").symlink_to(tmp_path / "private")
    (folder / "b").symlink_to(tmp_path / "private")
    os.mkfifo(folder / "a/pipe.ipynb")
    os.mkfifo(folder / "c.zip")
    a, b, c = find_submissions([folder])
    assert a.read() == {"own.py": b"own"}
    for submission in (b, c):
        with pytest.raises(Unreadable, match="link or a special file"):
            submission.read()


def test_limits_and_vanished_files_name_the_cause(tmp_path, monkeypatch):
    write_tree(tmp_path, {"big.ipynb": b"", "gone.ipynb": b"", **{f"many/{n}": b"" for n in range(4)}})
    os.truncate(tmp_path / "big.ipynb", limits.FILE_BYTES + 1)
    monkeypatch.setattr(limits, "FILES", 3)
    found = find_submissions([tmp_path])
    (tmp_path / "gone.ipynb").unlink()
    for submission, cause in zip(found, ["too large", "could not be read", "too many files"], strict=True):
        with pytest.raises(Unreadable, match=cause):
            submission.read()


def test_the_instructors_mistakes_are_kit_errors(tmp_path):
    with pytest.raises(KitError, match="does not exist"):
        students(tmp_path / "typo")
    with pytest.raises(KitError, match="--out"):
        students(tmp_path, exclude=tmp_path)
