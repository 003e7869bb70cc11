"""The trusted end of one student process: requests, callbacks, and the watch on its limits."""

import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psutil

from marginkit.sandbox import quotas
from marginkit.sandbox.launcher import Child
from marginkit.sandbox.protocol import BadMessage, Batch, Crossing, Reply, validated
from marginkit.sandbox.remote import Served
from marginkit.sandbox.wire import Channel

_TICK = 0.05
_DEEPEST = 20  # callbacks, one inside another


class Stopped(Exception):
    """The process ended, or had to be ended. The message completes "The function ..."."""

    def __init__(self, message: str, reply: Reply | None = None) -> None:
        super().__init__(message)
        self.reply = reply or Reply()  # its last word, which may say where it was


class OverTime(Stopped):
    def __init__(self, seconds: float, reply: Reply | None = None) -> None:
        super().__init__(f"did not finish within {seconds:g} s. Look for a loop that never ends", reply)


class Killed(Stopped):
    """By something other than the grader, which says little about the student's code."""


class RemoteError(Exception):
    """An exception from another process, on its way to a third."""

    def __init__(self, bases: list[str], text: str) -> None:
        super().__init__(text)
        self.bases = bases


class Meter:
    """The seconds spent on one submission, by its processes and by the callbacks that serve them."""

    def __init__(self) -> None:
        self.elsewhere = -time.thread_time()

    @property
    def seconds(self) -> float:
        return self.elsewhere + time.thread_time()


class Process:
    def __init__(self, child: Child, meter: Meter, call_seconds: float, crossing: Crossing) -> None:
        self.last_step: int | None = None
        self.operate: Callable[..., Any] = lambda *args: None  # set by whichever check is using its objects
        self._child, self._call_seconds = child, call_seconds
        self._stats = psutil.Process(child.pid)
        self.charge(meter)
        self._last_tick = time.monotonic()
        self._depth = 0
        self._exit_code: int | None = None
        child.connection.settimeout(_TICK)
        self._channel = Channel(child.connection, self._proxy, operate=self._operate)
        self._channel.crossing, self._channel.is_trusted = crossing, True
        self._channel.watch = self._watch

    def charge(self, meter: Meter) -> None:
        self._meter = meter
        with suppress(psutil.Error):  # it has ended
            self._cpu = sum(self._stats.cpu_times()[:2])

    @property
    def running(self) -> bool:
        return self._exit_code is None

    def stop(self) -> int:
        if self._exit_code is None:
            self._exit_code = self._child.stop()
        return self._exit_code

    def request(self, kind: str, body: object, all_steps_seconds: float = 0) -> Reply:
        """The reply, which is untrusted. While loading, each announced step gets its own allowance."""
        with self._conversation(kind, body):
            return self._reply(self._meter.seconds + all_steps_seconds if all_steps_seconds else None)

    def request_each(self, batch: Batch, take: Callable[[Reply], None]) -> None:
        """Hands over each case's reply as it comes."""
        shares = 0.0
        with self._conversation("batch", batch):
            for _ in batch.cases:
                reply = self._reply()
                if (shares := shares + self._channel.last_share) > quotas.BATCH_REPLIES:
                    raise BadMessage("its results are far too large")
                take(reply)
                self._allow(self._call_seconds)

    @contextmanager
    def _conversation(self, kind: str, body: object) -> Iterator[None]:
        data = self._channel.encode([kind, body])
        if not self._depth:
            self._allow(self._call_seconds)
        self._depth += 1
        try:
            self._channel.send_encoded(data)
            yield
        except BadMessage as error:
            self.stop()
            raise Stopped(f"gave a result that could not be read: {error}") from None
        except OSError:
            raise _how_it_ended(self.stop()) from None
        except BaseException:  # it cannot be picked up half-way
            self.stop()
            raise
        finally:
            self._depth -= 1

    def _reply(self, steps_deadline: float | None = None) -> Reply:
        while True:
            match self._channel.receive():
                case ["done", reply]:
                    return validated(reply, Reply)
                case ["callback", [int(handle), tuple(args), dict(kwargs)]] if self._depth < _DEEPEST:
                    self._channel.send(self._call_back(handle, args, kwargs))
                case ["step", [int(index), float(allowed) | int(allowed)]] if steps_deadline is not None:
                    self.last_step = index
                    if self._meter.seconds < steps_deadline:
                        self._allow(min(self._call_seconds, allowed))
                case _:
                    raise BadMessage("it is not an answer to the request")

    def _allow(self, seconds: float) -> None:
        self._allowed = seconds
        self._deadline = self._meter.seconds + seconds + quotas.GRACE_SECONDS
        self._wall_deadline = time.monotonic() + max(quotas.WALL_SECONDS, 30 * seconds)

    def _call_back(self, handle: int, args: tuple[Any, ...], kwargs: dict[Any, Any]) -> list[Any]:
        try:
            function = self._channel.functions[handle]
            return [
                "return",
                (function.guarded if isinstance(function, Served) else function)(*args, **kwargs),
            ]
        except (Stopped, AssertionError):
            raise
        except RemoteError as error:
            return ["raise", [error.bases, str(error)]]
        except Exception as error:  # as a real function would on bad arguments
            return ["raise", [[base.__name__ for base in type(error).__mro__], str(error)]]

    def forget_callbacks(self) -> None:
        """A stand-in from one call must not be usable in the next."""
        self._channel.forget()

    def _operate(self, /, *args: Any, **kwargs: Any) -> Any:
        return self.operate(*args, **kwargs)

    def _proxy(self, handle: int) -> Callable[..., Any]:
        def function(*args: Any, **kwargs: Any) -> Any:
            reply = self.request("callback", {"handle": handle, "args": args, "kwargs": kwargs})
            if reply.error:
                raise RemoteError([*reply.error.bases, "Exception"], reply.error.text)
            return reply.value

        return function

    def _watch(self, silent: bool) -> None:
        now = time.monotonic()
        if now - self._last_tick < _TICK:
            return
        self._last_tick = now
        with suppress(psutil.Error), self._stats.oneshot():
            cpu = sum(self._stats.cpu_times()[:2])
            # Waiting for a busy core is not the student's time. Sleeping is.
            asleep = silent and self._stats.status() == psutil.STATUS_SLEEPING
            self._meter.elsewhere += max(cpu - self._cpu, _TICK * asleep)
            self._cpu = cpu
            if self._stats.num_threads() > quotas.THREADS:
                raise Stopped(f"started more than {quotas.THREADS} threads")
        if self._meter.seconds > self._deadline or now > self._wall_deadline:
            raise OverTime(self._allowed)
        if _is_overfull(str(self._child.scratch)):
            raise Stopped(f"wrote over {quotas.SCRATCH_SIZE // quotas.MB} MB or {quotas.SCRATCH_FILES} files")


def _is_overfull(scratch: str) -> bool:
    size, paths = 0, [scratch]
    for path in paths:
        with suppress(FileNotFoundError, NotADirectoryError):
            try:
                size += os.lstat(path).st_size
                paths += [entry.path for entry in os.scandir(path)]
            except PermissionError:  # locked, so that it cannot be measured
                return True
        if size > quotas.SCRATCH_SIZE or len(paths) > quotas.SCRATCH_FILES:
            return True
    return False


def _how_it_ended(code: int) -> Stopped:
    if code >= 0:
        return Stopped(f"ended Python itself, with exit code {code}")
    if -code == signal.SIGKILL:
        return Killed("was killed by the system, which may have run out of memory")
    return Stopped(f"crashed Python ({signal.strsignal(-code)})")
