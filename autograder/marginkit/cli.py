"""The command line. Each command imports what it needs, so that `--help` answers at once."""

import os
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer
from typer import Argument, Option

from marginkit.model import CannotConfine, Course, Homework, KitError, counted, listed, printable
from marginkit.sandbox.launcher import ONE_THREAD, Confine

if TYPE_CHECKING:
    from marginkit.views.grading_run import Given

app = typer.Typer(
    help="Autograded homework. Commands use the course in the current folder, or else the packaged one.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
Item = TypeVar("Item")
Name = Annotated[str, Argument(metavar="HW", help="A homework, such as hw1_perceptron or just hw1.")]
Names = Annotated[list[str] | None, Argument(metavar="[HW]...", help="Default: every homework.")]
Graded = Annotated[Path, Argument(metavar="DIR", exists=True, file_okay=False, help="From `grade`.")]
Jobs = Annotated[int, Option(min=1, help="Processes to use. Default: one for each core.")]
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def say(text: str, err: bool = False) -> None:
    """Names and messages may be students' text, which must not drive the terminal."""
    typer.echo(printable(text), err=err)


def progress(items: Iterable[Item], total: int, label: str) -> list[Item]:
    from rich.console import Console
    from rich.progress import track

    console, done = Console(stderr=True), []
    for item in track(items, label, total, console=console, transient=True, disable=not console.is_terminal):
        done.append(item)
        if not console.is_terminal and len(done) % max(100, total // 10) == 0:
            say(f"{label}: {len(done)}/{total}", err=True)
    return done


@app.command()
def demo(
    names: Names = None,
    out: Annotated[Path, Option(help="Where to put everything.")] = Path("marginkit-demo"),
    jobs: Jobs = CORES,
) -> None:
    """Build the notebooks, grade a sample class, and say what to open."""
    from marginkit.authoring.demo import copy_for_demo, write_sample_class
    from marginkit.views.grading_run import Given

    _build(course := copy_for_demo(Course.find(), out), names, check=False, jobs=jobs)
    homeworks = course.homeworks(names)
    first, examples = homeworks[0].name, []
    for homework in homeworks:
        submissions = out / "submissions" / homework.name
        answers = write_sample_class(homework, submissions, with_loop=homework.name == first)
        examples.append(max(answers, key=lambda name: sum(bool(a.mistake) for a in answers[name]) == 2))
        _grade(homework, Given([submissions]), out / "graded" / homework.name, jobs, "if possible")
    graded = out / "graded" / first
    say(f"\nTo try marking: marginkit review {graded}")
    say("Open these first. Each of the other homeworks has the same files.")
    say(f"  Student notebook  {out / 'assignments' / first / first}.ipynb")
    say(f"  Solution          {out / 'solutions' / first / first}.ipynb")
    say(f"  Grades            {graded / 'grades.csv'}")
    say(f"  Feedback page     {graded / 'feedback' / examples[0]}.html")
    say(f"  Class report      {graded / 'report.html'}")


@app.command()
def init(folder: Annotated[Path, Argument(metavar="DIR")]) -> None:
    """Make your own copy of the course, with a fresh secret seed."""
    from marginkit.authoring.scaffold import init_course

    init_course(Course.find(), folder)
    say(f"Your course is in {folder}. Keep it private: it holds the solutions, checks and seed.")


@app.command()
def new(
    name: Annotated[str, Argument(metavar="HW", help="Such as hw6_trees.")],
    notebook: Annotated[
        Path | None,
        Option("--from", metavar="FILE", exists=True, dir_okay=False, help="An nbgrader source notebook."),
    ] = None,
) -> None:
    """Start a homework that already builds and grades, or bring one from nbgrader."""
    from marginkit.authoring.importing.homework import import_homework
    from marginkit.authoring.scaffold import new_homework

    homework = Homework(course := _own_course(), name)
    if notebook:
        say(f"Running {notebook.name}, and trying its tests on its own solution.")
        say("\n".join(import_homework(homework, notebook)))
    else:
        new_homework(course, name)
    _build(course, [name], check=False, jobs=1)
    say(f"Edit {homework.notebook('source')}\nand  {homework.checks}")
    say(f"Then: marginkit build {name} && marginkit audit {name}")


@app.command()
def build(
    names: Names = None,
    check: Annotated[bool, Option("--check", help="Write nothing, and fail if anything is stale.")] = False,
    jobs: Jobs = CORES,
) -> None:
    """Generate assignments/ and solutions/ from source/."""
    _build(Course.find() if check else _own_course(), names, check, jobs)


@app.command()
def update(
    names: Annotated[
        list[str] | None, Argument(metavar="[HW]...", help="Default: all that is not yet in use.")
    ] = None,
    check: Annotated[bool, Option("--check", help="Only show what would change.")] = False,
    jobs: Jobs = CORES,
) -> None:
    """Bring the kit's corrections into this course."""
    from marginkit.authoring.update import Update

    plan = Update(_own_course(), Course.packaged(), names or [])
    say("\n".join(plan.describe()))
    if check or (plan.changes and sys.stdin.isatty() and not typer.confirm("Go ahead?")):
        return
    for line in plan.apply():
        say(line)
    if plan.changes:
        _build(_own_course(), plan.homeworks, check=False, jobs=jobs)


@app.command()
def grade(
    name: Name,
    out: Annotated[Path, Option(help="The folder for grades, feedback and the report.")],
    paths: Annotated[
        list[Path] | None, Argument(metavar="[PATH]...", help="None: grade --out again.")
    ] = None,
    roster: Annotated[
        Path | None, Option(metavar="FILE", help="The LMS's sheet, or a CSV of people.")
    ] = None,
    whose: Annotated[
        list[str] | None, Option(metavar="NAME=STUDENT", help="Whose a file or folder is.")
    ] = None,
    split: Annotated[
        list[str] | None, Option(metavar="NAME", help="It holds several students' work.")
    ] = None,
    jobs: Jobs = CORES,
    unconfined: Annotated[bool, Option("--unconfined", help="Only for notebooks that you trust.")] = False,
    container: Annotated[bool, Option("--container", help="Even where this machine can confine.")] = False,
    cluster: Annotated[str | None, Option(metavar="ADDRESS", help="Grade on this Dask scheduler.")] = None,
) -> None:
    """Grade notebooks, folders or an LMS download."""
    from marginkit.authoring.keeping import note_in_use
    from marginkit.views.grading_run import Given

    if container and (unconfined or cluster):
        raise KitError("--container cannot be combined with --unconfined or --cluster.")
    course = Course.find(out)
    where = "the packaged one, as this folder is in no course" if course.is_fallback else course.root
    say(f"Course: {where}")
    for package in course.settings.missing_packages():
        say(f"Students may import {package}, but it is not installed here. Work that does will need review.")
    given = Given(paths or [], roster, whose, split)
    _grade(course.homework(name), given, out, jobs, "off" if unconfined else "required", cluster, container)
    note_in_use(course.homework(name))
    say(f"Open {out / 'report.html'}. The grades are in {out / 'grades.csv'}.")


@app.command()
def audit(
    names: Names = None,
    only: Annotated[list[str] | None, Option(metavar="QUESTION", help="Audit only this question.")] = None,
    mutants: Annotated[bool, Option(help="Also grade mutants of the reference solution.")] = True,
    seeds: Annotated[int, Option(min=0, help="Grade the specimens again under this many other seeds.")] = 0,
    jobs: Jobs = CORES,
) -> None:
    """Grade the checks themselves, against specimens and mutants."""
    from rich import print as print_table

    from marginkit.authoring.audit.run import plan, problems, run_trials, table

    count = 0
    for homework in Course.find().homeworks(names):
        trials = plan(homework, only or [], mutants, seeds)
        verdicts = progress(run_trials(homework, trials, jobs), len(trials), homework.name)
        print_table(table(homework, verdicts))
        found = problems(homework, verdicts)
        say("".join(f"- {problem}\n" for problem in found))
        count += len(found)
    if count:
        raise KitError(f"The audit found {counted(count, 'problem')}.")
    say("The audit found no problem.")


@app.command()
def gradescope(
    name: Name,
    out: Annotated[Path, Option(metavar="FILE.zip")],
    show_all: Annotated[bool, Option("--show-all", help="Show students every check at once.")] = False,
) -> None:
    """Write the Gradescope autograder."""
    from marginkit.authoring.keeping import note_in_use
    from marginkit.integrations.gradescope.package import write_zip

    say("\n".join(write_zip(homework := Course.find().homework(name), out, show_all)))
    note_in_use(homework)


@app.command()
def publish(
    out: Annotated[Path, Argument(metavar="DIR", help="Outside the course, or ignored by it.")],
    repo: Annotated[str, Option(metavar="OWNER/NAME", help="The public GitHub repository for it.")],
    names: Names = None,
    branch: str = "main",
) -> None:
    """Write a students-only folder with Open in Colab links."""
    from marginkit.authoring.publish import write_public_folder

    say("\n".join(write_public_folder(Course.find().homeworks(names), out, repo, branch)))


@app.command()
def review(
    folder: Graded,
    returned: Annotated[
        list[Path] | None, Argument(metavar="[FILE]...", exists=True, dir_okay=False, help="For --merge.")
    ] = None,
    merge: Annotated[bool, Option("--merge", help="Take in the FILEs that assistants sent back.")] = False,
    packet: Annotated[
        Path | None, Option(metavar="FILE.html", help="Write the page as an offline file, with no names.")
    ] = None,
    question: Annotated[list[str] | None, Option(metavar="ID", help="Only this in the packet.")] = None,
    share: Annotated[str | None, Option(metavar="K/N", help="Only this share of the class in it.")] = None,
    port: Annotated[int | None, Option(help="Default: the last one used, or any that is free.")] = None,
    browser: Annotated[bool, Option(help="Open a browser.")] = True,
) -> None:
    """Mark the written answers, and settle what needs a person."""
    from marginkit.views.review.desk import Desk
    from marginkit.views.review.packet import merge_returns, write_packet
    from marginkit.views.review.server import serve

    if merge != bool(returned) or (merge and packet):
        raise KitError("To take in marks, run: marginkit review DIR --merge FILE...")
    if (question or share) and not packet:
        raise KitError("--question and --share choose what goes into a packet, so give --packet too.")
    desk = Desk(folder.resolve(), Course.find(folder))
    if packet:
        say("\n".join(write_packet(desk, packet, question or [], share)))
    elif returned:
        for line in merge_returns(desk, returned):
            say(line)
    else:
        serve(desk, port, browser)


@app.command()
def export(
    folder: Graded,
    sheet: Annotated[Path, Argument(metavar="SHEET.csv", exists=True, help="From Canvas or Moodle.")],
    out: Annotated[Path, Option(metavar="FILE.csv")],
    column: Annotated[str | None, Option(help="The assignment's column.")] = None,
) -> None:
    """Fill in the grade sheet downloaded from the LMS."""
    from marginkit.integrations.lms_sheet import export_sheet

    say("\n".join(export_sheet(folder, sheet, out, column)))


@app.command()
def feedback(
    folder: Graded,
    out: Annotated[Path, Option(metavar="FILE.zip")],
    unfinished: Annotated[bool, Option("--unfinished", help="Also where the grade is not final.")] = False,
) -> None:
    """Pack the feedback, for the LMS to take back in one upload."""
    from marginkit.integrations.lms_feedback import pack_feedback

    say("\n".join(pack_feedback(folder, out, unfinished)))


def _own_course() -> Course:
    if not (course := Course.holding(Path())):
        raise KitError("There is no course in this folder. Make one with: marginkit init DIR")
    return course


def _build(course: Course, names: list[str] | None, check: bool, jobs: int) -> None:
    from marginkit.authoring.build import build_all, orphans
    from marginkit.authoring.keeping import set_aside

    stale = orphans(course)
    if stale and not check:
        gone = listed(list(dict.fromkeys(path.name for path in stale)))
        say(f"No longer in the source, so moved to {set_aside(course, stale)}: {gone}")
    for homework, paths, notes in build_all(course.homeworks(names), check, jobs):
        stale += paths
        state = "up to date" if not paths else "stale" if check else "built"
        say("\n  ".join([f"{homework.name}: {state}", *notes]))
    if check and stale:
        raise KitError("Run `marginkit build` to update:\n  " + "\n  ".join(map(str, stale)))


def _grade(
    homework: Homework,
    given: "Given",
    out: Path,
    jobs: int,
    confine: Confine,
    cluster: str | None = None,
    container: bool = False,
) -> None:
    from marginkit.grading.grader import Grader
    from marginkit.intake.submissions import Submission
    from marginkit.records.batch import Batch, Update
    from marginkit.views.grading_run import grade_class

    def run(batch: Batch, submissions: list[Submission]) -> list[Update]:
        def shown(updates: Iterable[Update]) -> list[Update]:
            return progress(updates, len(submissions), homework.name)

        if cluster:
            from marginkit.integrations.cluster import run_on_cluster

            return shown(run_on_cluster(cluster, batch, submissions))
        cause = "--container needs Docker or Podman to be running."
        if not container:
            try:
                return shown(
                    batch.run(submissions, partial(Grader, homework, [*given.paths, out], confine), jobs)
                )
            except CannotConfine as error:
                cause = str(error)
        from marginkit.integrations.container.outside import container_grader

        return shown(batch.run(submissions, container_grader(homework, cause, say), jobs))

    for line in grade_class(homework, given, out, confine, run):
        say(line)


def main() -> None:
    # More threads only slow small problems down, and can change their rounding.
    os.environ.update(ONE_THREAD)
    try:
        app(prog_name="marginkit")
    except (KitError, OSError) as error:
        say(f"marginkit: {error}", err=True)
        sys.exit(1)
