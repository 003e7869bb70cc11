"""Grades the same class with marginkit and with unconfigured nbgrader, and measures the floor.

python benchmarks/speed.py [HW...] [--size 100] [--large 1000]
"""

import argparse
import compileall
import json
import os
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import psutil
from marginkit.authoring.samples import choose_answers, filled_in
from marginkit.cli import CORES
from marginkit.model.course import ENGINE, Course, Homework
from marginkit.sandbox.launcher import ONE_THREAD

SCRIPTS = Path(sysconfig.get_path("scripts"))


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(command: list[str | Path], folder: Path, every: float = 0, check: bool = True) -> Cost:
    """Memory is the peak proportional set size of all processes, sampled `every` so many seconds."""
    started, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as log:
        process = psutil.Popen(command, cwd=folder, stdout=log, stderr=log)
        while every and process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_full_info().pss for p in [process, *process.children(True)]))
            with suppress(psutil.TimeoutExpired):
                process.wait(every)
        if process.wait() and check:
            log.seek(0)
            sys.exit(log.read().decode())
    return Cost(time.perf_counter() - started, peak / 2**20)


def write_class(homework: Homework, folder: Path, size: int) -> Path:
    """A folder for each student, as nbgrader wants. No two have the same text in any answer cell."""
    for number, answers in enumerate(islice(choose_answers(homework), size)):
        notebook = filled_in(homework, answers)
        for cell, source in zip(notebook["cells"], homework.cells):
            cell["source"] += f"\n# Sample {number}" * source.solution
        path = folder / f"sample{number:04}" / homework.name / f"{homework.name}.ipynb"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(notebook, indent=1), encoding="utf-8")
    return folder


def marginkit(homework: Homework, submissions: Path, every: float = 0) -> Cost:
    with tempfile.TemporaryDirectory() as out:
        command: list[str | Path] = [SCRIPTS / "marginkit", "grade", homework.name, submissions, "--out", out]
        return run(command, homework.course.root, every)


def nbgrader(homework: Homework, submissions: Path) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        shutil.copytree(homework.notebook("source").parent, root / "source" / homework.name)
        shutil.copytree(submissions, root / "submitted")
        (root / "nbgrader_config.py").write_text('c.CourseDirectory.course_id = "benchmark"\n')
        run([SCRIPTS / "nbgrader", "generate_assignment", homework.name], root)
        # It fails at the end if any one notebook did, so look instead at how far it got.
        cost = run([SCRIPTS / "nbgrader", "autograde", homework.name], root, check=False)
        if not (root / "autograded" / max(submissions.iterdir()).name).is_dir():
            sys.exit("nbgrader did not reach the last submission.")
        return cost


def floor(homework: Homework, submissions: Path) -> float:
    script = Path(__file__).with_name("floor.py")
    command: list[str | Path] = [sys.executable, script, homework.name, submissions]
    done = subprocess.run(command, capture_output=True, text=True)  # self-checks print as it loads
    if done.returncode:
        sys.exit(done.stderr)
    return float(done.stdout)


def with_loops(homework: Homework, submissions: Path, count: int) -> Path:
    for student in sorted(submissions.iterdir())[:count]:
        path = next(student.rglob("*.ipynb"))
        notebook = json.loads(path.read_bytes())
        loop = f"def {homework.functions[0]}(*args):\n    while True:\n        pass"
        notebook["cells"][homework.coding_questions[0].answer_cells[0]]["source"] = loop
        path.write_text(json.dumps(notebook), encoding="utf-8")
    return submissions


def measure(homework: Homework, top: Path, size: int, large: int, rival: bool) -> None:
    def report(what: str, figure: str) -> None:
        print(f"  {what:44}{figure}", flush=True)

    print(homework.name)
    one, usual = write_class(homework, top / "one", 1), write_class(homework, top / "usual", size)
    ours, megabytes = marginkit(homework, usual, every=0.5)
    least = floor(homework, usual)
    report(f"{size} submissions, marginkit", f"{ours:.1f} s")
    report("  for each submission and core", f"{ours * CORES / size * 1000:.0f} ms")
    report("  the floor", f"{least * 1000:.0f} ms ({ours * CORES / size / least:.2f} times)")
    report("  peak memory", f"{megabytes:.0f} MB")
    cold = statistics.median(marginkit(homework, one).seconds for _ in range(3))
    report(
        "One from cold, marginkit", f"{cold:.2f} s, {marginkit(homework, one, every=0.01).megabytes:.0f} MB"
    )
    if rival:
        report("One from cold, nbgrader", f"{nbgrader(homework, one).seconds:.2f} s")
        theirs = nbgrader(homework, usual).seconds
        report(f"{size} submissions, nbgrader", f"{theirs:.0f} s ({theirs / ours:.0f} times as long)")
    report(
        "The same with 3 endless loops, marginkit",
        f"{marginkit(homework, with_loops(homework, usual, 3)).seconds:.1f} s",
    )
    if large:
        many = write_class(homework, top / "large", large)
        seconds, megabytes = marginkit(homework, many, every=0.5)
        report(f"{large} submissions, marginkit", f"{seconds:.1f} s, {megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="HW", default=["hw1", "hw2"])
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--large", type=int, default=1000, help="0 leaves this run out")
    parser.add_argument("--no-nbgrader", action="store_true", help="its runs take most of the time")
    options = parser.parse_args()
    course = Course.find()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.update(ONE_THREAD, PATH=f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}")
    for folder in (sysconfig.get_path("purelib"), ENGINE, course.checks):
        compileall.compile_dir(folder, quiet=2)
    seconds = statistics.median(run([SCRIPTS / "marginkit", "--help"], course.root).seconds for _ in range(5))
    print(f"{CORES} cores, Python {sys.version.split()[0]}. marginkit --help: {seconds:.2f} s")
    for homework in course.homeworks(options.names):
        with tempfile.TemporaryDirectory() as top:
            measure(homework, Path(top), options.size, options.large, not options.no_nbgrader)


if __name__ == "__main__":
    main()
