"""Prints the seconds that a submission's checks take when its functions share their warm process.

Nothing else is counted: no start-up, reading, loading, confinement, encoding, picture or feedback.
"""

import copy
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any
from unittest.mock import Mock, patch

import msgspec
from marginkit.grading.attempts import Judge
from marginkit.grading.grader import Grader, every_check
from marginkit.intake.work import read_work
from marginkit.model.course import Course
from marginkit.sandbox.guest import runtime
from marginkit.sandbox.guest.serve import Server
from marginkit.sandbox.guest.warm import warm_up
from marginkit.sandbox.protocol import Batch, Call, Reply
from marginkit.sandbox.wire import Channel
from msgspec.structs import replace
from numpy import ndarray

_PLAIN = Channel(Mock())
_uncounted: list[float] = []


@contextmanager
def uncounted() -> Iterator[None]:
    started = time.perf_counter()
    yield
    _uncounted.append(time.perf_counter() - started)


class InProcess(Server):
    """Takes the place of a student's process and of the channel to it."""

    running = True

    def __init__(self, options: list[dict[str, Any]]) -> None:
        super().__init__(Mock(), options)
        self.channel = self  # type: ignore[assignment]
        self.replies: list[Reply] = []

    def request(self, kind: str, body: Any, *seconds: float) -> Reply:
        with uncounted():
            if isinstance(body, Call):
                args = [copy.deepcopy(a) if isinstance(a, ndarray | list) else a for a in body.args]
                body = msgspec.structs.asdict(body) | {"args": args}
            else:
                body = _PLAIN.decode(_PLAIN.encode(body))
            if kind == "load":  # each notebook has a namespace of its own, as it would in its own process
                runtime.Shell.instance().user_ns = {"__name__": "__main__", "_oh": {}}
                for options in self._options:
                    options.clear()
        with nullcontext() if kind == "call" else uncounted():
            self.answer(kind, body)
        return self._plain(self.replies.pop())

    def request_each(self, batch: Batch, take: Callable[[Reply], None]) -> None:
        with uncounted():
            batch = replace(batch, cases=copy.deepcopy(batch.cases))
        self.replies = []
        self._batch(batch)
        for reply in self.replies:
            take(self._plain(reply))

    def _plain(self, reply: Reply) -> Reply:
        with uncounted():  # checks expect plain data, not cvxopt's matrices
            return msgspec.convert(_PLAIN.decode(_PLAIN.encode(reply)), Reply)

    def encode(self, message: Any) -> Any:
        return message

    def send(self, message: Any) -> None:
        self.replies.append(message[1])

    send_encoded = send

    def stop(self) -> None:
        self.running = False

    def charge(self, meter: object) -> None:
        pass

    def forget_callbacks(self) -> None:
        pass


def main() -> None:
    homework, output = Course.find().homework(sys.argv[1]), sys.stdout
    paths = sorted(Path(sys.argv[2]).rglob("*.ipynb"))
    works = [read_work({path.name: path.read_bytes()}, homework) for path in paths]
    with Grader(homework, confine="if possible") as grader:
        options = warm_up(homework.given_code, "")
        runtime.install()
        sys.stderr = sys.__stderr__
        judge = Judge(Mock(), grader.judge.suite, grader.limits)
        with patch("marginkit.grading.notebook.Process", lambda *ignored: InProcess(options)):
            for chosen in (works[:5], works):  # the first pass warms up
                _uncounted.clear()
                started = time.perf_counter()
                for work in chosen:
                    verdicts, _ = judge.verdicts(work, every_check, grader.seed, grader.limits, False)
                    lost = {v.question.id for v in verdicts if not all(run.passed for run in v.runs)}
                    assert not lost, f"a right answer fails here, so this is not the grader's work: {lost}"
    print((time.perf_counter() - started - sum(_uncounted)) / len(works), file=output)


if __name__ == "__main__":
    main()
