"""Starts a course of one's own, or a new homework in it."""

import re
import secrets
import shutil
from pathlib import Path

from marginkit.authoring.edition import edition_of
from marginkit.authoring.keeping import write_edition
from marginkit.model import Course, Homework, KitError
from marginkit.model.course import PINNED

_SOURCES, _GENERATED = ["source", "autograder/checks"], ["assignments", "solutions"]
_SETTINGS = ["nbgrader_config.py", "course.toml"]
_LITTER = shutil.ignore_patterns("__pycache__", ".*")
STARTER = Path(__file__).with_name("starter")


def copy_course(course: Course, folder: Path, generated: bool = True) -> Course:
    for part in _SOURCES + (_GENERATED if generated else []):
        if (course.root / part).is_dir():
            # `copyfile`, since an installed copy may be read-only.
            shutil.copytree(course.root / part, folder / part, ignore=_LITTER, copy_function=shutil.copyfile)
    for name in _SETTINGS:
        if (course.root / name).is_file():
            shutil.copyfile(course.root / name, folder / name)
    return Course(folder.resolve())


def init_course(course: Course, folder: Path) -> Course:
    if taken := [part for part in [*_SOURCES, *_GENERATED, *_SETTINGS] if (folder / part).exists()]:
        raise KitError(f"{folder} already has {taken[0]}. Choose a new or empty folder.")
    copy = copy_course(course, folder)
    (copy.checks / "seed.txt").write_text(secrets.token_hex(16) + "\n", encoding="utf-8")
    write_edition(copy, edition_of(course))
    with (folder / ".gitignore").open("a", encoding="utf-8") as file:
        file.write((STARTER / "gitignore").read_text(encoding="utf-8"))
    return copy


def require_new(homework: Homework) -> None:
    if not re.fullmatch(r"[A-Za-z]\w*", name := homework.name, re.ASCII) or name == PINNED:
        raise KitError(f"{name!r} will name a Python package. Use letters, digits and '_', as in hw6_trees.")
    for path in (homework.notebook("source").parent, homework.checks, homework.checks.with_suffix(".py")):
        if path.exists():
            raise KitError(f"{path} already exists.")


def new_homework(course: Course, name: str) -> Homework:
    require_new(homework := Homework(course, name))
    shutil.copytree(STARTER / "checks", homework.checks, ignore=_LITTER, copy_function=shutil.copyfile)
    (homework.checks / "__init__.py").touch()
    homework.notebook("source").parent.mkdir(parents=True)
    notebook = (STARTER / "notebook.ipynb").read_text(encoding="utf-8")
    homework.notebook("source").write_text(notebook.replace("HOMEWORK_NAME", name), encoding="utf-8")
    return homework
