"""The `student` fixture: all that a check may ask of a submission. Mishaps become failures."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from marginkit.checking import CHANGES_ARGUMENTS, Failure, Mistake, fail
from marginkit.drawing import Drawing
from marginkit.sandbox.protocol import Call, Raised

# So that `pytest.raises(ValueError)` works on a student's function.
_RAISED: dict[str, type[Failure]] = {
    kind.__name__: type("Failure", (Failure, kind), {"__str__": Exception.__str__})
    for kind in (ValueError, TypeError, KeyError, IndexError, ZeroDivisionError, RuntimeError, AttributeError)
}


@dataclass
class Outcome:
    call: str
    value: Any
    error: Raised | None
    changed: list[int]
    watched: list[tuple[str, dict[str, Any]]]
    printed: str = ""
    forbidden: str = ""  # a function that it called, and its contract forbids

    def result(self, mistake: Mistake | None = None) -> Any:
        if self.error:
            kind = next((_RAISED[name] for name in self.error.bases if name in _RAISED), Failure)
            raise kind(f"{self.call} raised {self.error}", mistake, self.error.traceback)
        return self.value

    def expect_unchanged(self) -> None:
        if self.changed:
            fail(f"{self.call} changed its argument number {self.changed[0] + 1}.", CHANGES_ARGUMENTS)


class Submitted(Protocol):
    """What the fixture needs from the grader."""

    def call(self, call: Call) -> Outcome: ...

    def variable(self, name: str) -> Outcome: ...


class Student:
    def __init__(self, submitted: Submitted, saved_output: list[str]) -> None:
        self._submitted, self.saved_output = submitted, saved_output

    def __getitem__(self, name: str) -> Callable[..., Any]:
        """The graded function of any name, even `draw`. `student.f` is short for `student["f"]`."""
        return lambda *args, **kwargs: self._submitted.call(Call(name, args, kwargs)).result()

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]

    def attempt(self, name: str, /, *args: Any, **kwargs: Any) -> Outcome:
        """Takes `watch=[...]` and `replace={...}`. Other values under those names go to the function."""
        watch = kwargs.pop("watch") if isinstance(kwargs.get("watch"), Sequence) else []
        replace = kwargs.pop("replace") if isinstance(kwargs.get("replace"), Mapping) else {}
        return self._submitted.call(Call(_named(name, "attempt"), args, kwargs, list(watch), dict(replace)))

    def draw(self, name: str, /, *args: Any, **kwargs: Any) -> Drawing:
        return self._submitted.call(Call(_named(name, "draw"), args, kwargs, draws=True)).result()

    def variable(self, name: str) -> Any:
        return self._submitted.variable(_named(name, "variable")).result()


def _named(name: object, method: str) -> str:
    if not isinstance(name, str):
        raise TypeError(f'student.{method} takes a name. A graded {method} is student["{method}"](...).')
    return name
