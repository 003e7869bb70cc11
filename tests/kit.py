"""Helpers for tests that use the kit as an instructor does."""

import csv
import os
import shutil
import subprocess
import sys

from marginkit.model.course import Course

MARGINKIT = [sys.executable, "-m", "marginkit"]


def marginkit(*arguments, cwd, code=0, **options):
    """Runs the command line, and returns all that it printed."""
    done = subprocess.run(
        [*MARGINKIT, *map(str, arguments)], cwd=cwd, capture_output=True, text=True, **options
    )
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout + done.stderr


def empty_course(folder):
    packaged = Course.packaged()
    (folder / "source").mkdir(parents=True)
    (folder / "autograder" / "checks").mkdir(parents=True)
    shutil.copy(packaged.root / "nbgrader_config.py", folder)
    for name in ("__init__.py", "conftest.py", "seed.txt"):
        shutil.copy(packaged.checks / name, folder / "autograder" / "checks")
    return Course(folder)


def make_starter_course(folder):
    course = empty_course(folder)
    marginkit("new", "hw0", cwd=folder)
    return course


def grades(out):
    """The rows of grades.csv, by student."""
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def sample_ids():
    """No id, and then as many made-up ones as MARGINKIT_IDS says."""
    return ["", *(f"sample{number}" for number in range(int(os.environ.get("MARGINKIT_IDS", "10"))))]
