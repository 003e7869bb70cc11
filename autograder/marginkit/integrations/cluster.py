"""Grades on a Dask cluster. The course and each submission travel over its connection: no disk is shared."""

import tempfile
import threading
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from marginkit.grading.grader import Grader
from marginkit.intake.submissions import Submission
from marginkit.model import Course, Homework, KitError, Result
from marginkit.records.batch import Batch, Update
from marginkit.sandbox.launcher import Confine

try:
    from distributed import Client, WorkerPlugin, get_worker
except ImportError:
    raise KitError('--cluster needs Dask. In the kit\'s folder, run: pip install ".[cluster]"') from None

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
        root = Path(self.opened.enter_context(tempfile.TemporaryDirectory(dir=self.folder))).resolve()
        for name, content in self.files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
        homework = Homework(Course(root), self.homework)
        if homework.fingerprint != self.fingerprint:
            raise KitError("A worker has another version of marginkit. Install this one on every worker.")
        return self.opened.enter_context(Grader(homework, [self.folder], self.confine))


def _grade_on_worker(plugin: str, files: dict[str, bytes]) -> Result:
    course = get_worker().plugins[plugin]
    assert isinstance(course, _Course)
    with _one_at_a_time:
        course.grader = course.grader or course.open()
        return course.grader.grade(files)


def run_on_cluster(address: str, batch: Batch, submissions: Sequence[Submission]) -> Iterator[Update]:
    """Dask runs a lost worker's submissions again elsewhere."""
    course = _Course(batch.homework, batch.confine)

    def grade(files: dict[str, bytes]) -> Result:
        try:
            return client.submit(_grade_on_worker, course.name, files, pure=False).result()
        except (CancelledError, OSError) as error:
            raise KitError(f"The cluster was lost ({error}). Run this again to grade the rest.") from None

    with Client(address) as client:
        client.register_plugin(course)
        in_flight = ThreadPoolExecutor(max(8, 2 * len(client.nthreads())))
        try:
            futures = [in_flight.submit(batch.record, grade, submission) for submission in submissions]
            yield from (future.result() for future in as_completed(futures))
        finally:
            in_flight.shutdown(wait=False, cancel_futures=True)
            with suppress(OSError):
                client.unregister_worker_plugin(course.name)
