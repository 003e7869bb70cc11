"""Grades the one submission in Gradescope's container. `run_autograder` keeps the time limit."""

import json
import os
import sys
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from marginkit.grading.grader import Grader, result_of
from marginkit.intake.submissions import folder_submission
from marginkit.intake.work import reference_work
from marginkit.integrations.gradescope.report import results
from marginkit.model import Course, Homework, Result, printable, unscored
from marginkit.records import disk
from marginkit.sandbox.launcher import ONE_THREAD

ROOT = Path(os.environ["AUTOGRADER_ROOT"])  # both scripts set it
SOURCE = ROOT / "source"


class _Dates(msgspec.Struct, frozen=True):
    due_date: datetime | None = None


class _User(msgspec.Struct):
    assignment: _Dates = _Dates()


class _Metadata(msgspec.Struct):
    assignment: _Dates = _Dates()
    created_at: datetime | None = None
    users: list[_User] = []


def _close_secrets() -> list[Path]:
    """Without Landlock or chroot, permissions are the only guard. Gradescope resets them for each run."""
    names = ("source", "results", "submission", "submission_metadata.json")
    secrets = [ROOT / name for name in names if (ROOT / name).exists()]
    for path in secrets:
        path.chmod(0o700 if path.is_dir() else 0o600)
    return secrets


def _save(result: Result, preview: Result | None, lateness: tuple[int, float] = (0, 0)) -> None:
    disk.write(ROOT / "results" / "results.json", disk.as_json(results(result, preview, *lateness)))


def _lateness(homework: Homework) -> tuple[int, float]:
    """The days late and their cost. An extension given in Gradescope moves the deadline."""
    policy = homework.policy
    if not policy.due:
        return 0, 0
    about = msgspec.json.decode((ROOT / "submission_metadata.json").read_bytes(), type=_Metadata)
    own = {user.assignment.due_date for user in about.users} - {about.assignment.due_date}
    days = policy.days_late(about.created_at, max(filter(None, own), default=None))
    return days, policy.penalty(days, sum(q.points for q in homework.questions if not q.extra_credit))


def grade(homework: Homework, show_all: bool) -> None:
    preview, limits = None, homework.course.settings.limits

    def both_passes() -> Result:
        nonlocal preview
        secrets = _close_secrets()
        files = folder_submission(ROOT / "submission").read()
        with Grader(homework, secrets) as grader:
            print(f"Confinement: {grader.confinement}")
            if not show_all:
                # First, so that the student's code has met nothing hidden that it could pass on. With
                # half the usual time, both passes fit in eight minutes at half a CPU.
                grader.limits = replace(limits, submission_seconds=limits.submission_seconds / 2)
                preview = grader.grade(files, visible_only=True)
                _save(unscored(homework, "grader_error"), preview)
                print("The first checks are done.")
            grader.limits = limits
            return grader.grade(files)

    result = result_of(homework, both_passes)
    _save(result, preview, _lateness(homework))
    _tell_staff(result)


def rehearse(homework: Homework) -> None:
    """Fails the image's build, before any student meets it, unless the reference solution gets full marks."""
    with Grader(homework, confine="if possible") as grader:
        result = grader.grade_work(reference_work(homework))
    _tell_staff(result)
    if result.auto_score is None or any(question.lost_points for question in result.questions):
        sys.exit("The reference solution does not get full marks in this image.")


def _tell_staff(result: Result) -> None:
    """Gradescope shows what is printed to staff alone."""
    score = "no score" if result.auto_score is None else f"{result.auto_score:g} of {result.auto_max:g}"
    print(printable("\n".join([f"{result.status}: {score}", *result.notes, result.error])))


def main() -> None:
    os.environ.update(ONE_THREAD)
    settings = json.loads((SOURCE / "settings.json").read_bytes())
    homework = Homework(Course(SOURCE / "course"), settings["homework"])
    if sys.argv[1:] == ["--rehearse"]:
        rehearse(homework)
    else:
        grade(homework, settings["show_all"])


if __name__ == "__main__":
    main()
