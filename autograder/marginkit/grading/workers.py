"""Spreads tasks over processes, each with one grader. A task whose worker dies gets a second try."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from marginkit.grading.grader import Grader
from marginkit.model import KitError

Task = TypeVar("Task")
Value = TypeVar("Value")


def run_all(
    open_grader: Callable[[], Grader],
    work: Callable[[Grader, Task], Value],
    tasks: Sequence[Task],
    jobs: int,
    on_crash: Callable[[Task], Value],
) -> Iterator[Value]:
    """The values, in the order that they finish."""
    if not tasks:
        return
    if jobs == 1 or len(tasks) == 1:
        with open_grader() as grader:
            yield from (work(grader, task) for task in tasks)
        return
    context = multiprocessing.get_context("spawn")
    waiting = list(reversed(range(len(tasks))))
    busy: dict[Any, int] = {}
    retried: set[int] = set()
    processes, pipes = [], []

    def hand_over(pipe: Any = None) -> None:
        if pipe is None:
            pipe, theirs = context.Pipe()
            pipes.append(pipe)
            processes.append(context.Process(target=_serve, args=(theirs, open_grader, work)))
            processes[-1].start()
            theirs.close()
        busy[pipe] = waiting.pop()
        with suppress(ConnectionError):  # found out when its reply is read
            pipe.send(tasks[busy[pipe]])

    try:
        for _ in range(min(jobs, len(tasks))):
            hand_over()
        while busy:
            ready: list[Any] = wait(list(busy))
            for pipe in ready:
                index = busy.pop(pipe)
                try:
                    value = pipe.recv()
                except (EOFError, ConnectionError):
                    if index in retried:
                        yield on_crash(tasks[index])
                    else:
                        retried.add(index)
                        waiting.append(index)
                    if waiting:
                        hand_over()
                    continue
                if isinstance(value, Exception):
                    raise value
                hand_over(pipe) if waiting else pipe.close()
                yield value
    except BaseException:
        for process in processes:
            process.terminate()
        raise
    finally:
        for pipe in pipes:  # a worker can miss the signal, and would then wait for its next task for ever
            pipe.close()
        for process in processes:
            process.join()


def _serve(pipe: Connection, open_grader: Callable[[], Grader], work: Callable[[Grader, Any], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform == "linux":  # so that a batch's replies are read together, and not each as it is sent
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        with suppress(EOFError, KeyboardInterrupt), open_grader() as grader:
            while True:
                pipe.send(work(grader, pipe.recv()))
    except Exception as error:
        is_for_the_user = isinstance(error, KitError | OSError)
        with suppress(ConnectionError, KeyboardInterrupt):
            pipe.send(error if is_for_the_user else RuntimeError(traceback.format_exc()))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
