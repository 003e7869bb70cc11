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
from marginkit.sandbox.process import RemoteError, Stopped
from marginkit.sandbox.protocol import Batch, Call, Reading, Reply
from marginkit.sandbox.quotas import PRINTED_CHARACTERS
from marginkit.student import Outcome


@dataclass(frozen=True)
class Attempt:
    """The conditions under which a check meets a submission."""

    reading: Reading = Reading()
    stand_ins: frozenset[str] = frozenset()  # functions that the reference solution does instead
    tested: frozenset[str] = frozenset()  # a check's own calls of these reach the student's all the same


class Calls:
    def __init__(
        self, notebook: Notebook, reference: Notebook, attempt: Attempt, wants_picture: bool = False
    ) -> None:
        self.notebook, self._reference, self._attempt = notebook, reference, attempt
        self._wants_picture = wants_picture
        self.seed = 0
        self.asked: set[str] = set()  # the functions and variables that the check used
        self.stood_in: set[str] = set()
        self.stopped = False  # by a loop or a crash
        self.undefined = False  # a name was missing
        self.doubts: list[str] = []
        self.printed = ""
        self.picture = b""

    def evaluate(self, source: str, mode: str, what: str) -> Outcome:
        self.asked.add(source)
        self.notebook.want(source)
        return self._outcome(what, self._request(what, "evaluate", {"source": source, "mode": mode}))

    def call(self, call: Call) -> Outcome:
        name, functions = call.name, self.notebook.homework.functions
        if name not in functions:
            raise NameError(f"No answer cell defines {name!r}. {did_you_mean(name, functions)}")
        typed = _as_typed(call)
        call = replace(call, picture=self._wants_picture and not self.picture)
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
        call = replace(batch.call, picture=self._wants_picture and not self.picture)
        replies: list[Reply] = []
        try:
            with self._of_student(call, len(batch.cases)) as prepared:
                self.notebook.request_each(self._attempt.reading, replace(batch, call=prepared), replies)
        except Fatal as failure:
            fatal = failure
        outcomes = [self._outcome(name, reply) for reply in replies]
        if is_first and replies and all(reply.missing or reply.error for reply in replies):
            _require_written(name, replies[0])
        for outcome in (outcome for outcome in outcomes if call.draws and not outcome.error):
            outcome.value = self._drawing(name, outcome.value)
        return outcomes, fatal

    @contextmanager
    def _of_student(self, call: Call, cases: int = 1) -> Iterator[Call]:
        """Gives the call its stand-ins and seed. A function that looped or crashed is not called again."""
        self.asked.add(call.name)
        replaced = self._attempt.stand_ins - {call.name}
        helpers = replaced.intersection(self.notebook.uses.get(call.name, replaced))
        key = (call.name, self._attempt.reading, bool(helpers))
        if key not in self.notebook.fatal_calls:
            stand_ins = {helper: partial(self._stand_in, helper) for helper in helpers}
            try:
                yield replace(call, replace=stand_ins | call.replace, seed=self._next_seed(cases))
                return
            except Fatal as failure:
                self.notebook.fatal_calls[key] = failure, self.stood_in
        fatal, stood_in = self.notebook.fatal_calls[key]
        self.stood_in |= stood_in
        self.stopped, self.printed = True, self.printed or fatal.printed
        raise fatal.with_traceback(None)

    def _request(self, what: str, kind: str, body: object) -> Reply:
        reply = self.notebook.request(self._attempt.reading, what, kind, body)
        self.printed = (self.printed + reply.printed)[:PRINTED_CHARACTERS]
        return reply

    def _ask_reference(self, call: Call) -> Reply:
        self.stood_in.add(call.name)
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

    def _next_seed(self, cases: int = 1) -> int:
        """The first of one for each case."""
        self.seed += cases
        return self.seed - cases + 1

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
