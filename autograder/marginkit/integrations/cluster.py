"""Grades on a Dask cluster. The course and each submission travel over its connection: no disk is shared."""

import asyncio
import re
import tempfile
import threading
import time
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from marginkit.grading.grader import Grader
from marginkit.intake.submissions import Submission
from marginkit.model import Course, Homework, KitError, Result
from marginkit.records.batch import Batch, Update
from marginkit.sandbox.launcher import Confine

try:
    from distributed import Client, Future, WorkerPlugin, get_worker
except ImportError:
    raise KitError('--cluster needs Dask. In the kit\'s folder, run: pip install ".[cluster]"') from None

NO_WORKER_SECONDS = 60
_AGAIN = "Finished grades are kept. Run this again to grade the rest."
_one_at_a_time = threading.Lock()  # pytest is not safe in threads


class _Course(WorkerPlugin):
    """Dask gives this to every worker, even one that joins later."""

    def __init__(self, homework: Homework, confine: Confine) -> None:
        self.name = f"marginkit-{uuid.uuid4().hex}"
        self.files, self.fingerprint = homework.grading_files(), homework.fingerprint
        self.homework, self.confine = homework.name, confine

    def setup(self, worker: Any) -> None:
        self.folder, self.opened = Path(worker.local_directory), ExitStack()
        self.grader: Grader | None = None

    def teardown(self, worker: Any) -> None:
        with _one_at_a_time:
            self.opened.close()

    def open(self) -> Grader:
        root = Path(self.opened.enter_context(tempfile.TemporaryDirectory(dir=self.folder)))
        homework = Homework(Course.written_in(root, self.files), self.homework)
        if homework.fingerprint != self.fingerprint:
            raise KitError("A worker has another version of marginkit. Install this one on every worker.")
        return self.opened.enter_context(Grader(homework, [self.folder], self.confine))


def _grade_on_worker(plugin: str, files: dict[str, bytes]) -> Result:
    course = get_worker().plugins[plugin]
    assert isinstance(course, _Course)
    with _one_at_a_time:
        course.grader = course.grader or course.open()
        return course.grader.grade(files)


def _result(client: Client, future: Future) -> Result:
    """Dask would wait for ever for a worker."""
    alone_since = time.monotonic()
    while not future.done():
        with suppress(TimeoutError, asyncio.TimeoutError):
            future.exception(timeout=1)
        if client.nthreads():
            alone_since = time.monotonic()
        elif time.monotonic() - alone_since > NO_WORKER_SECONDS:
            raise KitError(f"The cluster has had no worker for {NO_WORKER_SECONDS} s. {_AGAIN}")
    return future.result()


@contextmanager
def _explained() -> Iterator[None]:
    """A fault of the cluster is no student's result."""
    try:
        yield
    except KitError:
        raise
    except (Exception, CancelledError) as error:
        causes = [
            f"{type(each).__name__}: {str(each).strip()[:300]}" for each in (error, error.__cause__) if each
        ]
        is_missing = re.search("No module named|deserializ", " ".join(causes))
        advice = "Install this marginkit on the scheduler and on every worker." if is_missing else _AGAIN
        raise KitError("\n".join(["The cluster failed.", *causes, advice])) from None


def run_on_cluster(address: str, batch: Batch, submissions: Sequence[Submission]) -> Iterator[Update]:
    """Dask runs a lost worker's submissions again elsewhere."""
    course = _Course(batch.homework, batch.confine)

    def grade(files: dict[str, bytes]) -> Result:
        with _explained():
            return _result(client, client.submit(_grade_on_worker, course.name, files, pure=False))

    with ExitStack() as opened:
        with _explained():
            client = opened.enter_context(Client(address))
            client.register_plugin(course)
            in_flight = ThreadPoolExecutor(max(8, 2 * len(client.nthreads())))
        try:
            futures = [in_flight.submit(batch.record, grade, submission) for submission in submissions]
            yield from (future.result() for future in as_completed(futures))
        finally:
            in_flight.shutdown(wait=False, cancel_futures=True)
            with suppress(Exception):  # it may be gone
                client.unregister_worker_plugin(course.name)
