"""Grading on Dask, started with the commands in docs/speed.md."""

import errno
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest
import toy
from distributed import Client
from intake_samples import write_tree
from kit import MARGINKIT, grades, marginkit
from marginkit.intake.people import find_submissions
from marginkit.integrations import cluster
from marginkit.model import KitError
from marginkit.records.batch import Batch
from marginkit.records.grade import Terms
from marginkit.sandbox.timer import OutOfTime, time_limit

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")
PAUSE = "import time\ntime.sleep(0.1)\n"
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster(ExitStack):
    def __init__(self, top):
        super().__init__()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.top, self.address = top, f"tcp://127.0.0.1:{self.port}"
        self.homework = toy.make_homework(top / "course")

    def dask(self, *arguments, **environment):
        folder = write_tree(self.top / f"dask{len(list(self.top.glob('dask*')))}", {})
        command = [Path(sys.executable).with_name("dask"), *arguments, *LOCAL]
        process = psutil.Popen(command, cwd=folder, env=os.environ | environment, stderr=subprocess.DEVNULL)
        self.callback(end, process)
        return process

    def scheduler(self, **environment):
        return self.dask("scheduler", "--port", str(self.port), **environment)

    def worker(self, count="-1"):
        return self.dask(
            "worker", self.address, "--nworkers", count, "--nthreads", "1", "--local-directory", "."
        )

    def grade(self, files):
        folder = write_tree(self.top / "class", files)
        command = [*MARGINKIT, "grade", "hw0", folder, "--out", self.top / "out", "--cluster", self.address]
        return subprocess.Popen(command, cwd=self.homework.course.root, stderr=subprocess.PIPE, text=True)

    def wait_for_results(self, run, count):
        while run.poll() is None and len(list(self.top.glob("out/results/*"))) < count:
            time.sleep(0.02)
        assert run.poll() is None


def end(process):
    with suppress(psutil.NoSuchProcess):
        for each in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                each.kill()
    process.wait()


@pytest.fixture
def dask(tmp_path):
    with Cluster(tmp_path) as opened:
        yield opened


def class_of(*bodies, size=1):
    return {
        f"sample{n:02}.ipynb": toy.handed_in(spread=PAUSE + bodies[n % len(bodies)])["hw0.ipynb"]
        for n in range(size)
    }


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_local_grades(dask, tmp_path):
    (tmp_path / "letter.txt").write_text("private")
    prying = f"open({str(tmp_path / 'letter.txt')!r})\nreturn np.ptp(values)"
    files = class_of(toy.RIGHT["spread"], "return 1", prying, size=30) | {"empty.ipynb": b""}
    _, lost, _ = dask.scheduler(), dask.worker("1"), dask.worker()
    with Client(dask.address, timeout=120) as client:
        client.wait_for_workers(2, timeout=120)
    with dask.grade(files) as run:
        dask.wait_for_results(run, 6)
        end(lost)
        assert run.wait(300) == 0, run.stderr.read()
    marginkit("grade", "hw0", tmp_path / "class", "--out", tmp_path / "local", cwd=dask.homework.course.root)
    assert grades(tmp_path / "out") == grades(tmp_path / "local")
    assert [grades(tmp_path / "out")[f"sample0{n}"]["auto_score"] for n in range(3)] == ["10", "6", "6"]
    assert not list(tmp_path.glob("dask2/**/seed.txt"))


@pytest.mark.slow
def test_a_lost_scheduler_is_an_error_and_finished_grades_are_kept(dask, tmp_path):
    scheduler, _ = dask.scheduler(), dask.worker("1")
    with dask.grade(class_of(toy.RIGHT["spread"], size=200)) as run:
        dask.wait_for_results(run, 3)
        scheduler.terminate()
        assert "The cluster failed" in run.stderr.read() and run.wait() == 1
    finished = [path.read_text() for path in tmp_path.glob("out/results/*.json")]
    assert len(finished) >= 3 and all('"status": "graded"' in text for text in finished)


@pytest.mark.slow
def test_a_scheduler_without_the_kit_is_named(dask, tmp_path):
    write_tree(
        tmp_path / "bare", {"marginkit.py": b"raise ModuleNotFoundError(\"No module named 'marginkit'\")"}
    )
    dask.scheduler(PYTHONPATH=str(tmp_path / "bare")), dask.worker("1")
    with dask.grade(class_of("return 1")) as run:
        assert "on the scheduler" in run.stderr.read() and run.wait() == 1
    assert not list(tmp_path.glob("out/results/*"))


@pytest.mark.slow
def test_no_worker_and_a_workers_own_error_are_named(dask, tmp_path, monkeypatch):
    def grade():
        submissions = find_submissions([write_tree(tmp_path / "class", class_of("return 1"))], dask.homework)
        batch = Batch(dask.homework, tmp_path / "out", "required", Terms())
        return list(cluster.run_on_cluster(dask.address, batch, submissions))

    def full_disk(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    dask.scheduler()
    Client(dask.address, timeout=120).close()
    with monkeypatch.context() as patch, pytest.raises(KitError, match="no worker"):
        patch.setattr(cluster, "NO_WORKER_SECONDS", 0)
        grade()
    dask.worker("1")
    monkeypatch.setattr(cluster, "_grade_on_worker", full_disk)
    with pytest.raises(KitError, match="No space left"):
        grade()


def test_a_time_limit_holds_outside_the_main_thread():
    def loop():
        with pytest.raises(OutOfTime), time_limit(0.05):
            while True:
                pass
        stopped.append(True)

    stopped, thread = [], threading.Thread(target=loop, daemon=True)
    thread.start()
    thread.join(120)
    assert stopped
