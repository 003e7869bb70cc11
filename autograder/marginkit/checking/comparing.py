"""Compares an answer with the value that it should be, part by part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from marginkit.checking.mistakes import Failure, fail
from marginkit.checking.values import Array, array, parts, show
from marginkit.sandbox.frames import is_labelled

RTOL, ATOL = 1e-5, 1e-7  # room for single precision, and for a guard against dividing by zero


@dataclass(frozen=True)
class Part:
    """One array of an answer, beside the right one."""

    name: str
    item: tuple[int, int] | None  # its index in a list, and that list's length
    got: Array
    wanted: Array
    wrong: np.ndarray  # a mask

    @property
    def title(self) -> str:
        return f"{self.name} in item {self.item[0]}" if self.item else self.name

    def __str__(self) -> str:
        if self.got.size <= 12:
            return f"{self.title} is {show(self.got)}, but should be {show(self.wanted)}."
        place = tuple(np.argwhere(self.wrong)[0].tolist())
        got, wanted = show(self.got[place]), show(self.wanted[place])
        count = f"{self.wrong.sum()} of its {self.wrong.size} entries are wrong"
        return f"entry {list(place)} of {self.title} is {got}, but should be {wanted}. In all, {count}."


class Mismatch(Failure):
    """The answer has the right form, and wrong numbers."""

    def __init__(self, found: list[Part]) -> None:
        super().__init__(f"Here {next(part for part in found if part.wrong.any())}")
        self.parts = found


class WrongShape(Failure):
    pass


def compare(got: Any, wanted: Any, rtol: float = RTOL, atol: float = ATOL, names: Sequence[str] = ()) -> None:
    """Fails unless the two agree.

    In `wanted`, a tuple or a list of arrays is several values, and `names` are those of a tuple's.
    Axes of length one do not matter, and a list passes for an array. pandas's labels must match, in order.
    """
    pairs = list(_pairs(got, wanted, "the result", None, names))
    if all(_surely_close(mine, right, rtol, atol) for _, _, mine, right in pairs):
        return
    found = [
        Part(name, item, mine, right, ~np.isclose(mine, right, rtol, atol, equal_nan=True))
        for name, item, mine, right in pairs
    ]
    if any(part.wrong.any() for part in found):
        raise Mismatch(found)


@np.errstate(all="ignore")
def _surely_close(mine: Array, right: Array, rtol: float, atol: float) -> bool:
    """Several times as quick as `np.isclose`, to which it leaves nan and inf."""
    return np.count_nonzero(abs(mine - right) < atol + rtol * abs(right)) == right.size


def _pairs(
    got: Any, wanted: Any, name: str, item: tuple[int, int] | None, names: Sequence[str]
) -> Iterator[tuple[str, tuple[int, int] | None, Array, Array]]:
    title = f"{name} in item {item[0]}" if item else name
    if is_labelled(wanted):
        for label, mine, right in _columns(got, wanted, title):
            yield from _pairs(mine, right, f"{label}{name}", item, ())
    elif isinstance(wanted, tuple):
        own = names if len(names) == len(wanted) else [f"value {n + 1}" for n in range(len(wanted))]
        for part, mine, right in zip(own, parts(got, f"Item {item[0]}" if item else "It", *own), wanted):
            yield from _pairs(mine, right, part, item, ())
    elif isinstance(wanted, list) and any(isinstance(each, np.ndarray | tuple) for each in wanted):
        if not isinstance(got, list | tuple | np.ndarray) or np.isscalar(got) or _length(got) != len(wanted):
            raise WrongShape(f"Here {title} is {show(got)}, but should be a list of {len(wanted)}.")
        for index, (mine, right) in enumerate(zip(got, wanted)):
            yield from _pairs(mine, right, name, (index, len(wanted)), names)
    elif (right := np.asarray(wanted)).dtype.kind not in "biuf":
        if _as_list(got) != right.tolist():
            fail(f"Here {title} is {show(got)}, but should be {show(wanted)}.")
    else:
        mine = array(got, f"Here {title}", finite=False)
        if mine.squeeze().shape != right.squeeze().shape and (mine.size or right.size):
            raise WrongShape(f"Here {title} is {_with_shape(mine)}, but should be {_with_shape(right)}.")
        yield name, item, mine.reshape(right.shape), right.astype(float, copy=False)


def _columns(got: Any, wanted: Any, title: str) -> Iterator[tuple[str, Any, Any]]:
    if type(got) is not type(wanted):
        raise WrongShape(f"Here {title} is {show(got)}, but should be a {type(wanted).__name__}.")
    for axis, mine, right in zip(("index", "columns"), got.axes, wanted.axes):
        if mine.tolist() != right.tolist():
            raise WrongShape(
                f"Here {title} has the {axis} {show([*mine])}, but should have {show([*right])}."
            )
    pairs = zip(got.items(), wanted.items()) if wanted.ndim == 2 else [(("", got), ("", wanted))]
    for (label, mine), (_, right) in pairs:
        yield f"column {label!r} of " * (wanted.ndim == 2), _values(mine), _values(right)


def _values(column: Any) -> np.ndarray:
    if column.dtype.kind in "biuf":
        return column.to_numpy(float, na_value=np.nan)
    return column.astype(object).where(column.notna(), None).to_numpy()


def _length(value: Any) -> int:
    return 0 if isinstance(value, np.ndarray) and not value.ndim else len(value)


def _as_list(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.tolist()
    return [_as_list(item) for item in value] if isinstance(value, list | tuple) else value


def _with_shape(value: np.ndarray) -> str:
    if not value.ndim:
        return f"the one number {show(value)}"
    return f"{show(value)}, of shape {value.shape}" if value.size <= 12 else f"of shape {value.shape}"
