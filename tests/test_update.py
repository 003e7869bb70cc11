"""`marginkit update`."""

import json
import shutil
import sys
import tarfile
from pathlib import Path

import nbformat
import pytest
import toy
from intake_samples import write_tree
from kit import grades, marginkit
from marginkit.authoring.edition import digests
from marginkit.authoring.keeping import note_in_use, write_edition
from marginkit.authoring.scaffold import copy_course
from marginkit.authoring.update import Update
from marginkit.grading.grader import Grader
from marginkit.model import Course

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="grading needs Linux")
CHECK, SHARED, SOURCE = (
    "autograder/checks/hw0/test_sums.py",
    "autograder/checks/limit.py",
    "source/hw0/hw0.ipynb",
)


def edit(course, name, old, new):
    assert old in (text := (course.root / name).read_text())
    (course.root / name).write_text(text.replace(old, new))


def tree(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def kit(tmp_path):
    checks = toy.CHECKS.replace("import pytest", "import pytest\nfrom checks.limit import LIMIT")
    course = toy.make_homework(tmp_path / "kit", checks + "\nassert LIMIT == 1\n").course
    shutil.rmtree(course.root / "source/hw9")
    (course.root / SHARED).write_text("LIMIT = 1\n")
    return course


@pytest.fixture
def course(kit, tmp_path):
    write_edition(mine := copy_course(kit, tmp_path / "mine"), digests(kit))
    (mine.checks / "seed.txt").write_text("my own seed")
    (mine.root / "course.toml").write_text('name = "Mine"')
    return mine


def update(course, kit, *names):
    plan = Update(Course(course.root), kit, list(names))
    return "\n".join([*plan.describe(), *plan.apply()])


def test_unedited_files_are_replaced_and_edited_ones_are_kept_and_compared(course, kit):
    assert "has all" in update(course, kit)
    edit(kit, CHECK, "largest value.", "greatest value.")
    edit(kit, SOURCE, "Write total", "Write the total")
    edit(course, SOURCE, "Write mean", "Write my mean")
    before, said = tree(course.root), update(course, kit)
    assert "-### Write my mean" in said and "+### Write the total" in said
    assert {name for name in before if tree(course.root)[name] != before[name]} == {
        CHECK,
        ".marginkit/edition.json",
    }
    assert [path.read_bytes() for path in course.root.glob(f".marginkit/removed/*/{CHECK}")] == [
        before[CHECK]
    ]
    assert "has all" in update(course, kit)


def test_running_and_saving_a_notebook_is_no_edit(course, kit):
    notebook = nbformat.read(course.root / SOURCE, 4)
    notebook.cells[1].execution_count, notebook.metadata.language_info = 3, {"name": "python"}
    (course.root / SOURCE).write_text(json.dumps(notebook, indent=4))
    edit(kit, SOURCE, "Write total", "Write the total")
    update(course, kit)
    assert "Write the total" in (course.root / SOURCE).read_text()


def test_homework_in_use_is_graded_as_before_until_it_is_named(course, kit):
    note_in_use(course.homework("hw0"))
    version = course.homework("hw0").version
    edit(kit, SHARED, "1", "2")
    edit(kit, CHECK, "LIMIT == 1", "LIMIT == 2")
    shutil.copytree(kit.checks / "hw0", kit.checks / "hw1", ignore=shutil.ignore_patterns("__pycache__"))
    write_tree(kit.root, {"source/hw1/hw1.ipynb": (kit.root / SOURCE).read_bytes()})
    assert "hw0 stays as it is" in update(course, kit) and course.homework("hw0").version == version
    for name in ("hw0", "hw1"):
        with Grader(Course(course.root).homework(name)) as grader:
            assert grader.grade(toy.handed_in()).auto_score == 10
    update(course, kit, "hw0")
    assert digests(course) == digests(kit) and not course.homework("hw0").pinned.exists()


def test_a_homework_that_an_update_would_break_is_left_whole(course, kit):
    edit(course, SOURCE, "Write mean", "Write my mean")
    for name in (CHECK, SOURCE):
        edit(kit, name, "spread", "width")
    before = (course.root / CHECK).read_bytes()
    assert "would no longer work" in update(course, kit)
    assert (course.root / CHECK).read_bytes() == before


@pytest.mark.slow
def test_a_course_from_the_first_release(tmp_path):
    with tarfile.open(Path(__file__).with_name("released") / "026e0a5.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    root, kit = tmp_path / "course", Course.packaged()
    shutil.rmtree(root / "graded/hw3_soft_margin")
    before = tree(root)
    said = marginkit("update", "--check", cwd=root)
    assert "hw3_soft_margin: " in said and "hw2_hard_margin stays" in said and tree(root) == before
    marginkit("update", cwd=root)
    after = tree(root)
    changed = {name for name in before if after.get(name) != before[name]}
    assert not any(
        word in name for name in changed for word in ("hw1", "hw2", "hw6", "graded", "seed", "config")
    )
    for part in ("source", "assignments"):
        assert (
            Course(root).homework("hw3").notebook(part).read_bytes()
            == kit.homework("hw3").notebook(part).read_bytes()
        )
    scores = grades(out := root / "graded/hw2_hard_margin")
    marginkit("grade", "hw2", tmp_path / "submissions/hw2_hard_margin", "--out", out, cwd=root)
    assert grades(out) == scores
