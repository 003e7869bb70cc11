import io
import json
import subprocess
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from kit import marginkit
from marginkit.authoring.publish import write_public_folder
from marginkit.authoring.scaffold import new_homework
from marginkit.model.course import Course
from marginkit.model.errors import KitError

LINK = "https://colab.research.google.com/github/sample/public/blob/{0}/{1}/{1}.ipynb"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "public"


def publish(homework, out, repo="sample/public", branch="main"):
    return "\n".join(write_public_folder([homework], out, repo, branch))


def listing(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def zipped(content):
    with ZipFile(buffer := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("inner.txt", content)
    return buffer.getvalue()


def git(folder, *arguments):
    identity = ["-c", "user.name=Sample", "-c", "user.email=sample@example.org", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


def test_the_course_is_published_with_nothing_but_student_notebooks(out):
    course = Course.packaged()
    printed = marginkit("publish", out, "--repo", "sample/public", cwd=course.root)
    assert "must stay private" in printed
    assert listing(out) == {"README.md", *(f"{name}/{name}.ipynb" for name in course.names)}
    for name in course.names:
        assert LINK.format("main", name) in (out / "README.md").read_text(encoding="utf-8")
        cells = json.loads((out / name / f"{name}.ipynb").read_bytes())["cells"]
        assert not any(cell.get("outputs") for cell in cells)


def test_work_done_in_assignments_stays_behind(starter, out):
    blank = starter.notebook("assignments").read_bytes()
    starter.notebook("assignments").write_bytes(starter.notebook("solutions").read_bytes())
    publish(starter, out)
    assert (out / "hw0" / "hw0.ipynb").read_bytes() == blank


def test_later_homework_is_added_and_the_instructors_text_kept(starter, out):
    later = new_homework(starter.course, "hw1")
    publish(starter, out)
    readme = out / "README.md"
    assert "hw1" not in readme.read_text(encoding="utf-8")
    readme.write_bytes(b"Welcome\n" + readme.read_bytes() + b"Office hours\n")
    publish(later, out, "https://github.com/sample/public.git", "term#2")
    text = readme.read_text(encoding="utf-8")
    assert text.startswith("Welcome\n") and text.endswith("Office hours\n") and "/main/" not in text
    assert [text.count(LINK.format("term%232", name)) for name in ("hw0", "hw1")] == [1, 1]


def test_data_files_go_along(starter, out):
    starter.notebook("source").with_name("heights.csv").write_text("1,2\n")
    assert "must upload heights.csv" in publish(starter, out)
    assert (out / "hw0" / "heights.csv").read_text() == "1,2\n"


SECRETS = {
    "seed": (lambda hw: f"remember {hw.course.seed}".encode(), "seed"),
    "zipped-seed": (lambda hw: zipped(hw.course.seed), "seed"),
    "utf-16-seed": (lambda hw: hw.course.seed.encode("utf-16"), "seed"),
    "source": (lambda hw: hw.notebook("source").read_bytes(), "solution"),
    "solved": (lambda hw: hw.notebook("solutions").read_bytes(), "the solution of hw0, cell outlier"),
    "script": (lambda hw: b"def f(values):\r\n\treturn max(values)-min(values)\r\n", "cell range_answer"),
    "check": (lambda hw: (hw.checks / "test_range.py").read_bytes(), "the check file hw0/test_range.py"),
    "specimen": (lambda hw: (hw.checks / "specimens" / "range.py").read_bytes(), "specimen"),
    "damaged-zip": (lambda hw: zipped(hw.course.seed)[:-30], "cannot be searched"),
}


@pytest.mark.parametrize("kind", SECRETS)
def test_secret_beside_the_source_notebook_is_refused(starter, out, kind):
    content, named = SECRETS[kind]
    starter.notebook("source").with_name("notes.dat").write_bytes(content(starter))
    with pytest.raises(KitError, match=f"{named}.*hw0/notes.dat|hw0/notes.dat.*{named}"):
        publish(starter, out)
    assert not out.exists()


def test_secret_already_in_the_folder_is_refused(starter, out):
    (out / ".ipynb_checkpoints").mkdir(parents=True)
    (out / ".ipynb_checkpoints" / "old.ipynb").write_bytes(starter.notebook("solutions").read_bytes())
    with pytest.raises(KitError, match="solution of hw0.*old.ipynb"):
        publish(starter, out)
    assert listing(out) == {".ipynb_checkpoints/old.ipynb"}


def test_solution_pasted_into_an_ordinary_cell_is_refused(starter, out):
    notebook = json.loads(starter.notebook("source").read_bytes())
    pasted = "def trial(values):\n    return max(values) - min(values)"
    cell = {"cell_type": "code", "id": "trial", "metadata": {}, "outputs": [], "execution_count": None}
    notebook["cells"].append({**cell, "source": pasted})
    starter.notebook("source").write_text(json.dumps(notebook))
    with pytest.raises(KitError, match="cell range_answer, in hw0/hw0.ipynb"):
        publish(starter, out)


def test_link_in_the_folder_is_refused(starter, out):
    out.mkdir()
    (out / "hw0").symlink_to(starter.notebook("source").parent)
    with pytest.raises(KitError, match="is a link"):
        publish(starter, out)


@pytest.mark.parametrize("place", [".", "..", "source", "solutions/public", "assignments"])
def test_folder_must_be_apart_from_the_course(starter, place):
    with pytest.raises(KitError, match="a folder of its own"):
        publish(starter, starter.course.root / place)


def test_the_courses_own_repository_is_refused(starter, out):
    git(starter.course.root, "init")
    git(starter.course.root, "remote", "add", "origin", "git@github.com:Sample/Course.git")
    with pytest.raises(KitError, match="must stay private"):
        publish(starter, out, "sample/course")


def test_history_that_holds_solutions_is_refused(starter, out):
    (out / "solutions").mkdir(parents=True)
    (out / "solutions" / "hw0.ipynb").write_bytes(starter.notebook("solutions").read_bytes())
    for command in ("init", "add .", "commit -m add", "rm -r solutions", "commit -m remove"):
        git(out, *command.split())
    with pytest.raises(KitError, match="Git history"):
        publish(starter, out)


@pytest.mark.parametrize("repo", ["public", "a/b/c", "a/b) [x](y", ""])
def test_repository_must_be_owner_and_name(starter, out, repo):
    with pytest.raises(KitError, match="OWNER/NAME"):
        publish(starter, out, repo)
