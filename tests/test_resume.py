"""Nothing is lost, and nothing is left behind, however a run ends."""

import multiprocessing
import os
import random
import resource
import signal
import subprocess
import sys
import time
from contextlib import nullcontext, suppress

import psutil
import pytest
import toy
from intake_samples import write_tree
from kit import MARGINKIT, grades, marginkit
from marginkit.grading.workers import run_all
from marginkit.model import KitError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="grading a class needs Linux")
PAUSE = "import time\ntime.sleep(0.05)\n"


class Class:
    def __init__(self, top, size):
        self.homework = toy.make_homework(top / "course")
        self.folder, self.temporary = top / "class", write_tree(top / "temporary", {})
        bodies = [toy.RIGHT["spread"], "return np.max(values)", "import os\nos._exit(0)"]
        notebooks = [toy.handed_in(spread=PAUSE + bodies[n % 3])["hw0.ipynb"] for n in range(size)]
        write_tree(self.folder, {f"sample{n:02}.ipynb": content for n, content in enumerate(notebooks)})
        self.options = {"cwd": self.homework.course.root, "env": os.environ | {"TMPDIR": str(self.temporary)}}

    def command(self, out, jobs):
        return ["grade", "hw0", self.folder, "--out", out, "--jobs", str(jobs)]

    def grade(self, out, jobs=1, **options):
        return marginkit(*self.command(out, jobs), **self.options, **options)

    def start(self, out, jobs):
        return subprocess.Popen(
            [*MARGINKIT, *self.command(out, jobs)], start_new_session=True, **self.options
        )

    def leftovers(self):
        """Processes and temporary files, once they have had time to go."""
        for _ in range(600):
            left = list(self.temporary.iterdir())
            for process in psutil.process_iter():
                with suppress(psutil.Error):
                    left += [process] * (process.environ().get("TMPDIR") == str(self.temporary))
            if not left:
                break
            time.sleep(0.1)
        return left


def contents(out):
    return {path.relative_to(out): path.read_bytes() for path in out.rglob("*") if path.is_file()}


def wait_for_results(run, out, count):
    while run.poll() is None and len(list(out.glob("results/*.json"))) < count:
        time.sleep(0.01)


@pytest.mark.slow
def test_killed_at_twenty_random_moments(tmp_path):
    group, out, rng = Class(tmp_path, 90), tmp_path / "out", random.Random(0)
    group.grade(tmp_path / "clean", jobs=2)
    for attempt in range(20):
        run = group.start(out, jobs=1 + attempt % 2)
        if attempt % 5:  # the others die while starting
            wait_for_results(run, out, len(list(out.glob("results/*.json"))) + 1)
        time.sleep(rng.uniform(0, 0.15 if attempt % 5 else 1))
        rng.choice([os.kill, os.killpg])(run.pid, rng.choice([signal.SIGKILL, signal.SIGTERM, signal.SIGINT]))
        assert run.wait() != 0
    group.grade(out)
    assert contents(out) == contents(tmp_path / "clean")
    assert group.leftovers() == []


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_ends_during_a_loop_leaves_nothing(tmp_path, how):
    group, out = Class(tmp_path, 3), tmp_path / "out"
    write_tree(group.folder, {"loop.ipynb": toy.handed_in(total="while True:\n    pass")["hw0.ipynb"]})
    run = group.start(out, jobs=2)
    wait_for_results(run, out, 1)
    os.killpg(run.pid, how)
    assert run.wait() != 0
    assert group.leftovers() == []


def deaf_to_one_signal(grader, folder):
    """As when it arrives in a finaliser, or on another thread. The second task ends the run meanwhile."""
    if folder.name == "first":
        with suppress(KeyboardInterrupt):
            folder.mkdir()
            time.sleep(600)
        return
    while not folder.with_name("first").exists():
        time.sleep(0.01)
    raise KitError("Stop.")


def test_a_run_ends_even_if_a_worker_misses_the_signal_to_stop(tmp_path):
    tasks = [tmp_path / "first", tmp_path / "second"]
    with pytest.raises(KitError, match="Stop"):
        list(run_all(nullcontext, deaf_to_one_signal, tasks, 2, str))
    assert multiprocessing.active_children() == []


def test_a_full_disk(tmp_path):
    group, out = Class(tmp_path, 3), tmp_path / "out"
    group.grade(tmp_path / "clean")
    printed = group.grade(
        out, code=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))
    )
    assert "File too large" in printed and "Traceback" not in printed
    group.grade(out)
    assert contents(out) == contents(tmp_path / "clean")


def test_only_what_changed_is_regraded_and_moves_are_listed(tmp_path):
    group, out = Class(tmp_path, 3), tmp_path / "out"
    group.grade(out)
    write_tree(group.folder, {"sample01.ipynb": toy.handed_in()["hw0.ipynb"]})
    printed = group.grade(out)
    assert "2 unchanged" in printed and printed.count("moved") == 1 and "sample01: 6 -> 10" in printed
    checks = group.homework.checks / "test_sums.py"
    checks.write_text(
        toy.CHECKS + '\n\n@pytest.mark.question("spread", weight=2)\ndef test_free():\n    pass\n'
    )
    printed = group.grade(out)
    assert "unchanged" not in printed and printed.count("moved") == 1 and "sample02: 6 -> 8" in printed
    assert [row["auto_score"] for row in grades(out).values()] == ["10", "10", "8"]


def test_a_worker_that_dies_loses_no_submission(tmp_path):
    group, out = Class(tmp_path, 24), tmp_path / "out"
    run = group.start(out, jobs=2)
    wait_for_results(run, out, 2)
    next(p for p in psutil.Process(run.pid).children() if "spawn_main" in " ".join(p.cmdline())).kill()
    assert run.wait() == 0
    assert [row["status"] for row in grades(out).values()] == ["graded"] * 24
