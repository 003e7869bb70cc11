"""Times marginkit against unconfigured nbgrader and against the floor. docs/speed.md gives the method."""

import argparse
import compileall
import os
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from classes import right_answers, write_class
from marginkit.authoring.samples import choose_answers
from marginkit.cli import CORES
from marginkit.model.course import ENGINE, Course, Homework
from marginkit.sandbox.launcher import ONE_THREAD

SCRIPTS = Path(sysconfig.get_path("scripts"))
COMPARED, USUAL, LARGE = 60, 100, 1000  # submissions


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def run(command: list[str | Path], folder: Path, every: float = 0) -> Run:
    """Memory is the peak proportional set size of all processes, sampled `every` so many seconds."""
    started, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as log:
        process = psutil.Popen(command, cwd=folder, stdout=log, stderr=log)
        while every and process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_full_info().pss for p in [process, *process.children(True)]))
            with suppress(psutil.TimeoutExpired):
                process.wait(every)
        has_failed, seconds = process.wait(), time.perf_counter() - started
        log.seek(0)
        output = log.read()
    if has_failed:
        sys.exit(output)
    return Run(seconds, peak / 2**20, output)


def marginkit(homework: Homework, submissions: Path, every: float = 0) -> Run:
    with tempfile.TemporaryDirectory() as out:
        command: list[str | Path] = [SCRIPTS / "marginkit", "grade", homework.name, submissions, "--out", out]
        done = run(command, homework.course.root, every)
    if f": {len(list(submissions.iterdir()))} graded\n" not in done.output:
        sys.exit(f"Not every submission was graded:\n{done.output}")
    return done


def nbgrader(homework: Homework, submissions: Path) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        shutil.copytree(homework.notebook("source").parent, root / "source" / homework.name)
        shutil.copytree(submissions, root / "submitted")
        (root / "nbgrader_config.py").write_text('c.CourseDirectory.course_id = "benchmark"\n')
        run([SCRIPTS / "nbgrader", "generate_assignment", homework.name], root)
        return run([SCRIPTS / "nbgrader", "autograde", homework.name], root)


def floor(homework: Homework, submissions: Path) -> float:
    script = Path(__file__).with_name("floor.py")
    command: list[str | Path] = [sys.executable, script, homework.name, submissions]
    done = subprocess.run(command, capture_output=True, text=True)  # self-checks print as it loads
    if done.returncode:
        sys.exit(done.stderr)
    return float(done.stdout)


def right_class(homework: Homework, top: Path, size: int) -> Path:
    return write_class(homework, Path(tempfile.mkdtemp(dir=top)), right_answers(homework), size)


def report(homework: Homework, figures: str) -> None:
    print(f"  {homework.name:20}{figures}", flush=True)


def from_cold(homeworks: list[Homework], top: Path) -> None:
    print("One right submission from cold, for each of five students")
    for homework in homeworks:
        students = right_answers(homework)
        alone = [write_class(homework, Path(tempfile.mkdtemp(dir=top)), students, 1) for _ in range(5)]
        seconds = [marginkit(homework, one).seconds for one in alone]
        megabytes = max(marginkit(homework, one, every=0.01).megabytes for one in alone)
        usual, worst = statistics.median(seconds), max(seconds)
        report(homework, f"median {usual:.2f} s; at most {worst:.2f} s and {megabytes:.0f} MB")


def against_the_floor(homeworks: list[Homework], top: Path) -> None:
    print(f"{USUAL} right submissions, and the time for each on one core")
    classes = [right_class(homework, top, USUAL) for homework in homeworks]
    with ThreadPoolExecutor(CORES) as pool:  # every core is busy, as it is while grading
        floors = list(pool.map(floor, homeworks, classes))
    for homework, submissions, least in zip(homeworks, classes, floors):
        seconds, megabytes, _ = marginkit(homework, submissions, every=2)
        each = seconds * CORES / USUAL
        ratio = f"{each * 1000:.0f} ms, {each / least:.2f} times the floor of {least * 1000:.0f} ms"
        report(homework, f"{seconds:.1f} s, {megabytes:.0f} MB; {ratio}")


def with_mistakes(homework: Homework, top: Path) -> None:
    print(f"{COMPARED} submissions with mistakes and slow styles")
    submissions = write_class(homework, top / "mixed", choose_answers(homework), COMPARED)
    report(homework, f"{marginkit(homework, submissions).seconds:.1f} s")


def at_scale(homework: Homework, top: Path) -> None:
    print(f"{LARGE} right submissions")
    seconds, megabytes, _ = marginkit(homework, right_class(homework, top, LARGE), every=2)
    report(homework, f"{seconds:.0f} s, {megabytes:.0f} MB; {seconds * CORES / LARGE * 1000:.0f} ms each")


def against_nbgrader(homeworks: list[Homework], top: Path) -> None:
    print(f"{COMPARED} right submissions")
    classes = [right_class(homework, top, COMPARED) for homework in homeworks]
    with ThreadPoolExecutor(CORES) as pool:  # it uses one core
        rivals = list(pool.map(nbgrader, homeworks, classes))
    for homework, submissions, theirs in zip(homeworks, classes, rivals):
        seconds = marginkit(homework, submissions).seconds
        timeouts = theirs.output.count("Timeout waiting")
        ratio = f"{timeouts} time-outs, so no ratio" if timeouts else f"{theirs.seconds / seconds:.1f} times"
        report(homework, f"{seconds:.1f} s; nbgrader {theirs.seconds:.0f} s, {ratio}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="leave out nbgrader and the large class")
    is_quick = parser.parse_args().quick
    course, started = Course.find(), time.perf_counter()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.update(ONE_THREAD, PATH=f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}")
    for folder in (sysconfig.get_path("purelib"), ENGINE, course.checks):
        compileall.compile_dir(folder, quiet=2)
    print(f"{CORES} cores, Python {sys.version.split()[0]}")
    first, second = course.homeworks(["hw1", "hw2"])
    with tempfile.TemporaryDirectory() as folder:
        from_cold([first, second], top := Path(folder))
        against_the_floor(course.homeworks(), top)
        with_mistakes(first, top)
        if not is_quick:
            at_scale(second, top)  # its checks are the cheapest, so other costs show most
            against_nbgrader([first, second], top)
    print(f"All of it took {(time.perf_counter() - started) / 60:.0f} minutes.")


if __name__ == "__main__":
    main()
