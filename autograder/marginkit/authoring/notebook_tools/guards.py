"""Keeps a loop, a flood of output or a long traceback in a student's code from spoiling the notebook."""

import _thread
import contextlib
import sys
import threading
import traceback
from signal import SIGABRT
from signal import signal as _on_signal


class NotYet(AssertionError):
    pass


class TooSlow(BaseException):
    """Not an Exception, so that `except Exception` in an endless loop does not swallow it."""


def expect(condition, message):
    if not condition:
        raise NotYet(message)


def _within(seconds, call):
    """It has a signal of its own, so that the Stop button still stops the whole notebook."""
    done = threading.Event()

    def run():
        return call()

    def stop(_, frame):
        if any(each.f_code is run.__code__ for each, _ in traceback.walk_stack(frame)):
            raise TooSlow(seconds)

    def watch():
        pause = seconds
        while not done.wait(pause):
            _thread.interrupt_main(SIGABRT)
            pause = 0.01  # again and again, in case a bare `except:` swallows it

    _on_signal(SIGABRT, stop)
    (watcher := threading.Thread(target=watch, daemon=True)).start()
    try:
        return run()
    finally:
        done.set()
        watcher.join()


class _Brief:
    """Passes on all that one cell prints itself, and only the start of what it calls prints."""

    def __init__(self, cell):
        self.stream, self.cell, self.room = sys.stdout, cell, 1500

    def write(self, text):
        if sys._getframe(1).f_code.co_filename == self.cell:
            self.stream.write(text)
        elif self.room > 0:
            self.stream.write(text if len(text) < self.room else f"{text[: self.room]}\n(and so on)\n")
            self.room -= len(text)
        return len(text)

    def __getattr__(self, name):
        return getattr(self.stream, name)


def _briefly(cell_function, call):
    with contextlib.redirect_stdout(_Brief(cell_function.__code__.co_filename)):
        call()


def _own_lines(error, cell_function):
    """Where it happened, without the frames of libraries, of these tools or of the given cell."""
    given, lines = (_own_lines.__code__.co_filename, cell_function.__code__.co_filename), []
    walked = zip(traceback.walk_tb(error.__traceback__), traceback.extract_tb(error.__traceback__))
    for (frame, _), place in walked:
        if frame.f_globals is globals() and place.filename not in given:
            lines.append(f"\n  in {place.name}, line {place.lineno} of its cell:  {place.line}")
    return "".join(list(dict.fromkeys(lines))[-4:])
