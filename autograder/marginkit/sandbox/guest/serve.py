"""The student's process: loads a notebook and answers requests to call its functions."""

import builtins
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from types import FunctionType
from typing import Any, TypeGuard

import matplotlib.pyplot as plt
import numpy as np
from msgspec.structs import replace

from marginkit.sandbox.changes import remembered, same
from marginkit.sandbox.guest import acts, artists, prospects, runtime
from marginkit.sandbox.guest.outline import CELL
from marginkit.sandbox.guest.program import Program
from marginkit.sandbox.guest.tracing import forbidding, watching
from marginkit.sandbox.heap import Heap
from marginkit.sandbox.protocol import Act, Batch, Call, Crossing, Load, Loaded, Reply, validated
from marginkit.sandbox.quotas import MB
from marginkit.sandbox.timer import time_limit
from marginkit.sandbox.wire import Channel

# Each of their steps is timed, or the call that they are in.
_UNTIMED = ("cross", "load", "advance", "callback")


class Server:
    def __init__(self, connection: socket.socket, options: list[dict[str, Any]]) -> None:
        """`options` are libraries' global settings. What one call does to them must not reach the next."""
        self.channel = Channel(connection, self._proxy, 2**31, self._operate)
        self._spare = bytes(8 * MB)  # given up so that a MemoryError can be reported
        self._heap = Heap(first_key=1)
        self._lock = threading.RLock()
        self._options, self._home = options, str(Path.cwd())

    def serve(self) -> None:
        runtime.install()
        with suppress(ConnectionError):
            while True:
                self.answer(*self.channel.receive())

    def answer(self, kind: str, request: dict[str, Any]) -> None:
        if kind == "batch":
            self._batch(validated(request, Batch))
        else:
            self._reply(partial(getattr(self, f"_{kind}"), request=request), kind not in _UNTIMED)

    def _reply(self, fill_in: Callable[[Reply], None], timed: bool = True) -> None:
        """The reply is filled in, not returned, so that what was seen before an error is kept."""
        reply = Reply()
        try:
            with time_limit(self._seconds) if timed else nullcontext():
                fill_in(reply)
                data = self._encode(reply)  # which can run the student's code too, as with a generator
        except BaseException as error:
            self._spare = b"" if isinstance(error, MemoryError) else self._spare
            reply.value, reply.error = None, self.program.describe(error)
            data = self._encode(reply)
        self.channel.send_encoded(data)

    def _encode(self, reply: Reply) -> bytes:
        reply.printed = runtime.printed.text
        return self.channel.encode(["done", reply])

    def _load(self, reply: Reply, request: dict[str, Any]) -> None:
        load = validated(request, Load)
        for name, content in load.files.items():
            with suppress(OSError):
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                Path(name).write_bytes(content)
        runtime.seed(0)
        self._seconds = load.limits.call_seconds
        self.program = Program(load, lambda *step: self.channel.send(["step", list(step)]))
        self.program.run()
        self._loaded_options = [dict(options) for options in self._options]
        reply.value = Loaded(self.program.outline.uses(), sorted(self.program.slow))

    def _cross(self, reply: Reply, request: dict[str, Any]) -> None:
        """Comes first, since the stand-ins of a load may be objects."""
        self.channel.crossing = validated(request, Crossing)

    def _advance(self, reply: Reply, request: dict[str, Any]) -> None:
        self.program.advance(request["cell"])

    def _act(self, reply: Reply, request: dict[str, Any]) -> None:
        runtime.printed.text = ""
        acts.act(Act(**request), self.program, self.channel.functions, self._heap, reply)

    def _variable(self, reply: Reply, request: dict[str, Any]) -> None:
        reply.value = self.program.variable(**request)

    def _prospects(self, reply: Reply, request: dict[str, Any]) -> None:
        reply.value = prospects.assess(self.program, **request)

    def _begin(self) -> None:
        runtime.printed.text = ""
        for options, loaded in zip(self._options, self._loaded_options):
            options.clear()
            options.update(loaded)

    def _batch(self, batch: Batch) -> None:
        # Apart from the notebook's names, so that neither can disturb the other.
        names = {"np": np, "expect": _expect, "swapped": lambda **stand_ins: self._replaced(stand_ins)}
        exec(compile(batch.definitions, "<check>", "exec"), names)
        runtime.seed(batch.call.seed)

        def run(data: list[Any], code: dict[int, str], reply: Reply) -> None:
            args = tuple(eval(code[n], names) if n in code else arg for n, arg in enumerate(data))
            with forbidding(batch.forbids, (CELL, self._home), reply):
                self._run(reply, replace(batch.call, args=args), names.get(batch.through))

        for case in batch.cases:
            self._reply(partial(run, *case))
            if plt.get_fignums():  # hundreds would fill the memory
                plt.close("all")

    def _call(self, reply: Reply, request: dict[str, Any]) -> None:
        call = Call(**request)
        runtime.seed(call.seed)
        self._run(reply, call)

    def _run(self, reply: Reply, call: Call, driver: Any = None) -> None:
        self._begin()
        found = self.program.namespace.get(call.name)
        if call.handle is not None:
            served: Any = self.channel.functions[call.handle]
            found = partial(served.guarded if call.guarded else served, call.name)
        if not callable(found):
            reply.missing, reply.error = True, self.program.why_missing(call.name)
            return
        function, args, kwargs = partial(driver, found) if driver else found, call.args, call.kwargs
        before = remembered(args)
        with self._replaced(call.replace), watching(call.watch, reply):
            if call.draws:
                reply.value = artists.draw(lambda ax: function(ax, *args, **kwargs), call.picture)
            else:
                reply.value = function(*args, **kwargs)
        reply.changed = [n for n, (old, new) in enumerate(zip(before, args)) if not same(old, new)]

    def _evaluate(self, reply: Reply, request: dict[str, Any]) -> None:
        runtime.seed(0)
        self._begin()
        reply.value = eval(compile(request["source"], "<check>", request["mode"]), self.program.namespace)

    def _callback(self, reply: Reply, request: dict[str, Any]) -> None:
        reply.value = self.channel.functions[request["handle"]](*request["args"], **request["kwargs"])

    def _operate(self, handle: int, /, *args: Any, **kwargs: Any) -> Any:
        return self._proxy(handle)(*args, **kwargs)

    def _proxy(self, handle: int) -> Callable[..., Any]:
        def stand_in(*args: Any, **kwargs: Any) -> Any:
            with self._lock:
                self.channel.send(["callback", [handle, args, kwargs]])
                while (message := self.channel.receive())[0] not in ("return", "raise"):
                    self.answer(*message)
            if message[0] == "return":
                return message[1]
            bases, text = message[1]
            raise next(getattr(builtins, name) for name in bases if hasattr(builtins, name))(text)

        return stand_in

    @contextmanager
    def _replaced(self, stand_ins: dict[str, Any]) -> Iterator[None]:
        namespace = self.program.namespace
        kept = [namespace.get(name) for name in self.program.outline.graded if name not in stand_ins]
        with ExitStack() as undo:
            for name, stand_in in stand_ins.items():
                original = namespace.get(name)
                if self._is_own_function(original) and not any(original is other for other in kept):
                    undo.enter_context(_redirected(original, stand_in))
                undo.callback(namespace.__setitem__, name, original)
                namespace[name] = stand_in
            yield

    def _is_own_function(self, value: object) -> TypeGuard[FunctionType]:
        if not isinstance(value, FunctionType) or value.__closure__:
            return False
        return value.__code__.co_filename.startswith((CELL, self._home))


class NotYet(AssertionError):
    """What a driver raises, as it does in the notebook."""


def _expect(condition: object, message: str) -> None:
    if not condition:
        raise NotYet(message)


@contextmanager
def _redirected(function: FunctionType, target: Callable[..., Any]) -> Iterator[None]:
    """Reaches the copies that a new name does not: aliases, default arguments and the student's modules."""

    def forward(*args: Any, _target: Any, **kwargs: Any) -> Any:
        return _target(*args, **kwargs)

    before = function.__code__, function.__kwdefaults__
    function.__code__, function.__kwdefaults__ = forward.__code__, {"_target": target}
    try:
        yield
    finally:
        function.__code__, function.__kwdefaults__ = before
