"""One submission's code, loaded in a process for each way that it is read, and again when a process ends."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from marginkit.checking import Failure
from marginkit.grading.crossing import crossing_of
from marginkit.intake.work import Work
from marginkit.model import Homework, Limits
from marginkit.sandbox.launcher import Launcher
from marginkit.sandbox.process import Killed, Meter, OverTime, Process, Stopped
from marginkit.sandbox.protocol import (
    BadMessage,
    Batch,
    Checkpoint,
    Crossing,
    Load,
    Loaded,
    Prospects,
    Reading,
    Reply,
    validated,
)

_MOST_FATAL_STEPS = 20


class Fatal(Failure):
    """A loop or a crash. The function is not called again."""

    def __init__(self, message: str, reply: Reply) -> None:
        super().__init__(message, None, reply.error.traceback if reply.error else "")
        self.printed = reply.printed


class Notebook:
    def __init__(
        self, launcher: Launcher, homework: Homework, work: Work, limits: Limits, exact: bool = False
    ) -> None:
        """`exact` is for imported test cells, which take the place of the notebook's own."""
        self.homework, self.work, self.limits = homework, work, limits
        self.crossing = replace(crossing_of(homework), exact=exact)
        self.stand_ins: dict[str, Any] = {}  # for a reading that has some
        tests = {cell.source for cell in homework.cells if exact and cell.is_test}
        self._given_code = [code for code in homework.given_code if code not in tests]
        self.uses: dict[str, list[str]] = {}  # the graded functions that each may call
        self.launcher = launcher
        self._processes: dict[Reading, Process] = {}
        self._wanted: list[str] = []
        self._slow: list[int] = []
        self._fatal_steps: dict[int, str] = {}
        self.is_calling = False
        self.begin(Meter())

    def begin(self, meter: Meter) -> None:
        """Starts afresh on this meter. The reference solution's processes serve one student after another."""
        self.meter = meter
        self.doubts: list[str] = []  # setbacks that are no fault of the code
        self.fatal_calls: dict[tuple[str, Reading, bool], tuple[Fatal, set[str]]] = {}
        if self.crossing.objects:  # one student's use of them must not reach the next
            self.close()
        for process in self._processes.values():
            process.charge(meter)

    def want(self, *sources: str) -> None:
        """Has the names that this code reads defined, even if only handed-out statements define them."""
        if new := [source for source in sources if source not in self._wanted]:
            self._wanted += new
            self.close()

    def load(self, reading: Reading) -> Process:
        """A statement that ends the process is left out of the next try."""
        while True:
            self._require_time()
            if (process := self._processes.get(reading)) and process.running:
                return process
            process = Process(self.launcher.start(), self.meter, self.limits.call_seconds, self.crossing)
            self._processes[reading] = process
            with self.running_steps(process):
                if self.crossing != Crossing():
                    process.request("cross", self.crossing)
                reply = process.request("load", self._load_request(reading), self.limits.submission_seconds)
                self.require_within_limits(reply)
                loaded = validated(reply.value, Loaded)
                self.uses, self._slow = loaded.uses, loaded.slow

    @contextmanager
    def running_steps(self, process: Process) -> Iterator[None]:
        outermost, self.is_calling = not self.is_calling, True
        try:
            yield
        except (Stopped, BadMessage) as stop:
            process.stop()
            step, known = process.last_step, self._fatal_steps
            if step is None or step in known or len(known) > _MOST_FATAL_STEPS:
                self.meter.elsewhere += self.limits.submission_seconds  # no more tries
            else:
                known[step] = str(stop)
        finally:
            self.is_calling = not outermost

    def _load_request(self, reading: Reading) -> Load:
        homework = self.homework
        return Load(
            cells=self.work.cells,
            given_code=self._given_code,
            graded=homework.functions + homework.variables,
            files=self.work.extra_files | homework.data_files,
            limits=self.limits,
            reading=reading,
            wanted=self._wanted,
            slow=self._slow,
            fatal=self._fatal_steps,
            crossing=self.crossing,
            checkpoints={} if self.crossing.exact else self.checkpoints,
            replace={name: self.stand_ins[name] for name in reading.stand_ins},
        )

    @cached_property
    def checkpoints(self) -> dict[str, Checkpoint]:
        uses = Counter(self.homework.variables)
        return {
            q.id: Checkpoint(
                self.work.reaches(q.place), list(q.variables), [n for n in q.variables if uses[n] > 1]
            )
            for q in self.homework.source_questions
            if q.variables
        }

    def begin_check(self) -> None:
        """Objects outlive a call, and so the stand-ins that they hold last until the next check."""
        for reading, process in list(self._processes.items()):
            process.forget_callbacks()
            if reading.stand_ins:
                self.unload(reading)

    def request(self, reading: Reading, what: str, kind: str, body: object) -> Reply:
        """`what` is the subject of any message, such as the call as it would be typed."""
        with self._calling_into(reading, what) as process:
            self.require_within_limits(reply := process.request(kind, body))
            return reply

    def request_each(self, reading: Reading, batch: Batch, replies: list[Reply]) -> None:
        """Adds to `replies`, which keeps those that came before any loop or crash."""

        def take(reply: Reply) -> None:
            self.require_within_limits(reply)
            self._require_time()
            replies.append(reply)

        with self._calling_into(reading, batch.call.name) as process:
            process.request_each(batch, take)

    @contextmanager
    def _calling_into(self, reading: Reading, what: str) -> Iterator[Process]:
        process = self.load(reading)
        outermost, self.is_calling = not self.is_calling, True
        try:
            yield process
        except Stopped as stop:
            process.stop()
            if isinstance(stop, Killed):
                self.doubts.append(f"{what.partition('(')[0]} {stop}.")
            raise Fatal(f"{what} {stop}.", stop.reply) from None
        finally:
            if outermost:
                self.is_calling = False
            if outermost and not self.crossing.objects:
                process.forget_callbacks()

    def require_within_limits(self, reply: Reply) -> None:
        if reply.error and reply.error.is_a("OutOfTime"):
            raise OverTime(self.limits.call_seconds, reply)
        if reply.error and reply.error.is_a("MemoryError"):
            raise Stopped(f"needed more than {self.limits.memory_mb} MB of memory", reply)

    def prospects(self, reading: Reading, asked: list[str], self_check: str) -> Prospects:
        question = {"asked": asked, "self_check": self_check}
        try:
            return validated(self.request(reading, "The notebook", "prospects", question).value, Prospects)
        except (Failure, BadMessage):
            self.doubts.append("The grader could not tell whether another cell spoilt an answer.")
            return Prospects()

    def _require_time(self) -> None:
        if self.meter.seconds > (seconds := self.limits.submission_seconds):
            self.doubts.append(cause := f"The notebook could not be loaded and graded within {seconds:g} s.")
            raise Failure(cause)

    def is_loaded(self, reading: Reading, process: Process) -> bool:
        return process.running and self._processes.get(reading) is process

    def unload(self, reading: Reading) -> None:
        if process := self._processes.pop(reading, None):
            process.stop()

    def close(self) -> None:
        for reading in list(self._processes):
            self.unload(reading)
