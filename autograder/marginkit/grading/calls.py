"""The calls that one check makes under one attempt, and what they leave behind besides a verdict."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from marginkit.checking import Failure, show
from marginkit.drawing import Drawing
from marginkit.grading.notebook import Fatal, Notebook
from marginkit.model import did_you_mean
from marginkit.sandbox.process import Process, RemoteError, Stopped
from marginkit.sandbox.protocol import Batch, Call, Reading, Reply
from marginkit.sandbox.quotas import PRINTED_CHARACTERS
from marginkit.student import Outcome

_COPIED = "A correct class stood in for a wrong one, but changes to its `{}` could not reach it."


@dataclass(frozen=True)
class Attempt:
    """The conditions under which a check meets a submission."""

    reading: Reading = Reading()
    stand_ins: frozenset[str] = frozenset()  # functions that the reference solution does instead
    tested: frozenset[str] = frozenset()  # a check's own calls of these reach the student's all the same
    question: str = ""


class Calls:
    def __init__(
        self, notebook: Notebook, reference: Notebook, attempt: Attempt, wants_picture: bool = False
    ) -> None:
        self.notebook, self._reference, self._attempt = notebook, reference, attempt
        self.wants_picture = wants_picture
        self.seed = 0
        self.asked: set[str] = set()  # the functions and variables that the check used
        self.stood_in: set[str] = set()
        self.stopped = False  # by a loop or a crash
        self.undefined = False  # a name was missing
        self.doubts: list[str] = []
        self.printed = ""
        self.picture = b""
        self.used_objects = False
        self._helpers: dict[str, Any] = {}  # the stand-ins so far, which objects' methods get too
        self._class, self._method = "", "the object"  # those last asked for
        notebook.begin_check()

    def variable(self, name: str) -> Outcome:
        """One of the question's own is read as it stood at the self-check."""
        what, question = f"Reading {name}", self._attempt.question
        if not (point := self.notebook.checkpoints.get(question)) or name not in point.names:
            return self.evaluate(name, "eval", what)
        self.asked.add(name)
        if name in point.shared and not self.notebook.work.numbers:
            self.doubts.append(f"Several questions use {name}, and their cells could not be told apart.")
        self.notebook.stand_ins = stand_ins = self._stand_ins_of(name)
        self.stood_in.update(stand_ins)
        self._helpers |= stand_ins
        reading = replace(self._attempt.reading, stand_ins=tuple(sorted(stand_ins)))
        return self._outcome(
            what, self._request(what, "variable", {"question": question, "name": name}, reading)
        )

    def evaluate(self, source: str, mode: str, what: str) -> Outcome:
        self.asked.add(source)
        self.notebook.want(source)
        return self._outcome(what, self._request(what, "evaluate", {"source": source, "mode": mode}))

    def call(self, call: Call) -> Outcome:
        name, functions = call.name, self.notebook.homework.functions
        if name not in functions and name not in self.notebook.homework.defined:
            raise NameError(f"No answer cell defines {name!r}. {did_you_mean(name, functions)}")
        typed = _as_typed(call)
        call = replace(call, picture=self.wants_picture and not self.picture)
        if name in self._attempt.stand_ins - self._attempt.tested:
            reply = self._ask_reference(call)
        else:
            with self._of_student(call) as prepared:
                reply = self._request(typed, "call", prepared)
        outcome = self._outcome(typed, reply)
        _require_written(name, reply)
        if call.draws and not reply.error:
            outcome.value = self._drawing(name, reply.value)
        return outcome

    def call_each(self, batch: Batch) -> tuple[list[Outcome], Failure | None]:
        """An outcome for each case, up to any that loops or crashes, and then that one's failure."""
        name, fatal, is_first = batch.call.name, None, batch.call.name not in self.asked
        replies: list[Reply] = []
        try:
            with self._of_student(batch.call) as prepared:
                self.notebook.request_each(self._attempt.reading, replace(batch, call=prepared), replies)
        except Fatal as failure:
            fatal = failure
        outcomes = [self._outcome(name, reply) for reply in replies]
        if is_first and replies and all(reply.missing or reply.error for reply in replies):
            _require_written(name, replies[0])
        for outcome in (outcome for outcome in outcomes if batch.call.draws and not outcome.error):
            outcome.value = self._drawing(name, outcome.value)
        return outcomes, fatal

    @contextmanager
    def _of_student(self, call: Call) -> Iterator[Call]:
        """Gives the call its stand-ins and seed."""
        self.asked.add(call.name)
        self._class = call.name
        if call.name not in self.notebook.homework.functions:
            self.notebook.want(call.name)
        with self._unless_fatal(call.name, bool(self._helpers_of(call.name))):
            self._helpers |= (stand_ins := self._stand_ins_of(call.name))
            self._serve_objects(self.notebook, self._attempt.reading)
            yield replace(call, replace=stand_ins | call.replace, seed=self._next_seed())

    @contextmanager
    def _unless_fatal(self, name: str, has_stand_ins: bool) -> Iterator[None]:
        """A function or method that looped or crashed is not called again."""
        key = (name, self._attempt.reading, has_stand_ins)
        if key not in self.notebook.fatal_calls:
            try:
                yield
                return
            except Fatal as failure:
                self.notebook.fatal_calls[key] = failure, self.stood_in
        fatal, stood_in = self.notebook.fatal_calls[key]
        self.stood_in |= stood_in
        self.stopped, self.printed = True, self.printed or fatal.printed
        raise fatal.with_traceback(None)

    def _helpers_of(self, name: str) -> frozenset[str]:
        replaced = self._attempt.stand_ins - {name}
        return replaced.intersection(self.notebook.uses.get(name, replaced))

    def _stand_ins_of(self, name: str) -> dict[str, Any]:
        """A function calls the reference's. A class or a variable is fetched from there."""
        found: dict[str, Any] = {}
        for helper in self._helpers_of(name):
            owner = next(
                (id for id, point in self._reference.checkpoints.items() if helper in point.names), ""
            )
            if not owner and self.notebook.homework.defined.get(helper) != "class":
                found[helper] = partial(self._stand_in, helper)
                continue
            self.stood_in.add(helper)
            self._serve_objects(self._reference, Reading())
            asked = {"question": owner, "name": helper} if owner else {"source": helper, "mode": "eval"}
            found[helper] = self._reference.request(
                Reading(), "", "variable" if owner else "evaluate", asked
            ).value
        return found

    def _serve_objects(self, notebook: Notebook, reading: Reading) -> None:
        if notebook.crossing.objects:
            process = notebook.load(reading)
            process.operate = partial(self._operate, notebook, reading, process)

    def _operate(
        self,
        notebook: Notebook,
        reading: Reading,
        process: Process,
        handle: int,
        name: str,
        /,
        *args: Any,
        **kwargs: Any,
    ) -> Any:
        """Does something to an object, for the check or for code in the other process."""
        if not notebook.is_loaded(reading, process):
            raise RuntimeError("This object's process has ended. Read any given variables before making it.")
        self.used_objects, is_nested = True, self.notebook.is_calling or self._reference.is_calling
        call = Call(name, args, kwargs, seed=self._next_seed(), handle=handle)
        if name == "getattr":
            self._method = str(args[0])
        typed = _as_typed(replace(call, name=self._method)) if name == "__call__" else f"Using {self._method}"
        if notebook is self.notebook:
            with self._unless_fatal(f"{self._class}.{self._method}", bool(self._helpers)):
                reply = self._request(typed, "call", replace(call, replace=self._helpers), reading)
        else:
            reply = notebook.request(reading, typed, "call", replace(call, guarded=True))
            reply.error = reply.error and replace(reply.error, traceback="")
            if is_nested and name == "getattr" and isinstance(reply.value, list | dict):
                self.doubts.append(_COPIED.format(args[0]))
        if reply.error and (is_nested or reply.error.is_a("StopIteration")):
            raise RemoteError(reply.error.bases, reply.error.text) if is_nested else StopIteration
        return self._outcome(typed, reply).result()

    def _request(self, what: str, kind: str, body: object, reading: Reading | None = None) -> Reply:
        self._serve_objects(self.notebook, reading := reading or self._attempt.reading)
        reply = self.notebook.request(reading, what, kind, body)
        self.printed = (self.printed + reply.printed)[:PRINTED_CHARACTERS]
        return reply

    def _ask_reference(self, call: Call) -> Reply:
        self.stood_in.add(call.name)
        self._serve_objects(self._reference, Reading())
        try:
            reply = self._reference.request(Reading(), "", "call", replace(call, seed=self._next_seed()))
        except Fatal:
            raise Failure(f"A correct {call.name} cannot finish on what it was given.") from None
        reply.error = reply.error and replace(reply.error, traceback="")  # it would show the solution
        return reply

    def _stand_in(self, name: str, /, *args: Any, **kwargs: Any) -> Any:
        try:
            reply = self._ask_reference(Call(name, args, kwargs))
        except Failure:
            raise Stopped(f"passed arguments to {name} on which it cannot finish") from None
        if reply.error:
            raise RemoteError(reply.error.bases, reply.error.text)
        return reply.value

    def _next_seed(self) -> int:
        self.seed += 1
        return self.seed

    def _outcome(self, typed: str, reply: Reply) -> Outcome:
        self.undefined |= reply.missing or bool(reply.error and reply.error.is_a("NameError"))
        if reply.error and reply.error.doubt:
            self.doubts.append(reply.error.doubt)
        seen = reply.changed, reply.watched, reply.printed, reply.forbidden
        return Outcome(typed, reply.value, reply.error, *seen)

    def _drawing(self, name: str, plain: Any) -> Drawing:
        try:
            drawing = Drawing.from_plain(plain)
        except ValueError as error:
            raise Failure(f"The figure that {name} drew could not be read: {error}") from None
        self.picture = self.picture or drawing.png
        return drawing


def _require_written(name: str, reply: Reply) -> None:
    if reply.missing and not reply.error:
        raise Failure(f"{name} is not defined: keep the given name.")
    if (error := reply.error) and reply.missing:
        raise Failure(f"{name} is not defined: its cell raised {error}.", None, error.traceback)
    if error and error.is_a("NotImplementedError"):
        raise Failure(f"{name} is not finished: it raises NotImplementedError.", None, error.traceback)


def _as_typed(call: Call) -> str:
    shown = [*(["ax"] if call.draws else []), *(show(arg, 160) for arg in call.args)]
    shown += [f"{key}={show(value, 60)}" for key, value in call.kwargs.items()]
    return f"{call.name}({', '.join(shown)})"
