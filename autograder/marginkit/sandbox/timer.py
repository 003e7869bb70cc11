"""Interrupts code that runs for too long, in the student's process or in the grader's."""

import ctypes
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager


class OutOfTime(BaseException):
    """Not an Exception, so that `except Exception` in an endless loop does not swallow it."""

    def __init__(self) -> None:
        super().__init__("it ran for too long")


def time_limit(seconds: float) -> AbstractContextManager[None]:
    """Raises in the line that is looping. A student's limit is also kept from outside, by a kill."""
    has_signals = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    return _by_signal(seconds) if has_signals else _by_thread(seconds)


def _interrupt(*_: object) -> None:
    raise OutOfTime


@contextmanager
def _by_signal(seconds: float) -> Iterator[None]:
    signal.signal(signal.SIGPROF, _interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


@contextmanager
def _by_thread(seconds: float) -> Iterator[None]:
    """For Windows, and for Dask, which runs tasks outside the main thread."""
    done, ours, deadline = threading.Event(), threading.get_ident(), time.process_time() + seconds

    def watch() -> None:
        while not done.wait(max(deadline - time.process_time(), 0.01)):
            if time.process_time() > deadline:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(ours), ctypes.py_object(OutOfTime))
                return

    (watcher := threading.Thread(target=watch, daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
