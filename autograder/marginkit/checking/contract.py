"""What a task promises and asks, declared once. docs/contracts.md describes each field."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache, cached_property
from numbers import Real
from typing import Any

from marginkit.checking.comparing import ATOL, RTOL
from marginkit.checking.mistakes import Mistake

Function = Callable[..., Any]


@dataclass(frozen=True)
class Dimension:
    """One way in which inputs vary. Ordinary cases take the usual values, and the rest the corners too."""

    name: str
    usual: Sequence[Any]
    corners: Sequence[Any] = ()
    label: str = ""  # what students read in place of the name
    of: Function | None = None  # measures it, from the arguments that it names

    @property
    def subject(self) -> str:
        return self.label or self.name

    @cached_property
    def range(self) -> tuple[float, float] | None:
        values = [*self.usual, *self.corners]
        is_numeric = all(isinstance(value, Real) and not isinstance(value, bool) for value in values)
        return (min(values), max(values)) if is_numeric else None

    @property
    def is_count(self) -> bool:
        return bool(self.range) and all(isinstance(n, int) and n >= 0 for n in [*self.usual, *self.corners])

    def holds(self, value: Any) -> bool:
        if not self.range:
            return True
        low, high = self.range
        return bool(low - 1e-6 * abs(low) <= value <= high + 1e-6 * abs(high))

    def clause(self, value: Any) -> str:
        """Completes "It is wrong when ..."."""
        return f"{self.subject} is {figure(value) if self.range else value}"


class Flag(Dimension):
    """Something that holds in a corner or, if `often`, in half of all cases."""

    def __init__(self, name: str, clause: str, often: bool = False, of: Function | None = None) -> None:
        super().__init__(name, [False, True] if often else [False], [] if often else [True], clause, of)

    def clause(self, value: Any) -> str:
        return self.label if value else ""


@dataclass(frozen=True)
class Symptom:
    """In place of a wrong form: something that is true of every failing case."""

    shown_by: Function | None = None  # takes the outcome, and then the arguments
    saying: str = ""  # a regular expression, found in the failure's message


@dataclass(frozen=True, eq=False)
class Contract:
    function: str
    title: str
    _: KW_ONLY
    # The domain
    examples: Sequence[Any]
    edges: Mapping[str, Any] = field(default_factory=dict)
    draw: Function | None = None
    dimensions: Sequence[Dimension] = ()
    promise: Function | None = None
    integers: Sequence[str] = ()
    layouts: bool = True
    given: str = ""
    cases: int = 200
    # The oracle
    right: Function | None = None
    judge: Function | None = None
    self_check: Function | None = None
    returns: Sequence[str] = ()
    tidy: Function | None = None
    raises: type[Exception] | None = None
    rtol: float = RTOL
    atol: float = ATOL
    accuracy: str = ""
    erratic: bool = False
    may_change: Sequence[str] = ()
    wrong: Sequence[tuple[Mistake, Function | Symptom]] = ()
    # The call
    through: Function | None = None
    plots: bool = False
    watch: Sequence[str] = ()
    forbids: Sequence[str] = ()
    weight: float = 1

    def __post_init__(self) -> None:
        if not (self.right or self.self_check):
            raise ValueError(f"The contract of {self.function} needs `right` or `self_check`.")
        if not self.examples:
            raise ValueError(f"The contract of {self.function} needs an example, for its self-check.")
        for name in ("integers", "may_change", "returns", "watch", "forbids"):
            if isinstance(getattr(self, name), str):
                raise ValueError(f"In the contract of {self.function}, `{name}` should be a list of names.")
        if unknown := {*self.integers, *self.may_change} - set(self.parameters):
            raise ValueError(f"{self.function} has no parameter {min(unknown)!r}: {self.parameters}.")

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """The names of a case's arguments."""
        if self.right and not self.through:
            return parameters_of(self.right)
        return parameters_of(self.through or self.self_check)[1:]


@cache
def parameters_of(function: Function) -> tuple[str, ...]:
    return tuple(inspect.signature(function).parameters)


def call_by_name(function: Function, values: Mapping[str, Any]) -> Any:
    """Passes only those values that the function names."""
    return function(**{name: values[name] for name in parameters_of(function) if name in values})


def figure(value: float) -> str:
    """A bound as people write it: 2,000, 0.01 or 1e-6."""
    if value and not 1e-3 <= abs(value) < 1e6:
        mantissa, exponent = f"{value:e}".split("e")
        return f"{float(mantissa):g}e{int(exponent)}"
    return f"{value:,g}"
