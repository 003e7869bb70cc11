"""Values and functions as Python source, for a student to paste or for their process to run."""

import ast
import dis
import inspect
import textwrap
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from marginkit.checking.mistakes import expect
from marginkit.sandbox.frames import is_labelled


@dataclass(frozen=True)
class Seeded:
    """Stands for a generator, so that every use of a case starts at the same place in its stream."""

    seed: int


def generator(seed: int | np.integer) -> Seeded:
    """An argument that arrives as `np.random.default_rng(seed)`."""
    return Seeded(int(seed))


def swapped(**stand_ins: Callable[..., Any]) -> AbstractContextManager[None]:
    """In a driver: for one `with` block, these take the place of the notebook's functions."""
    raise RuntimeError("`swapped` works only in a driver, which runs in the student's process.")


_PROVIDED = {"np": np, "expect": expect, "swapped": swapped}


def is_code(value: Any) -> bool:
    """Whether this argument is made in the student's process, and not sent as data."""
    return callable(value) or isinstance(value, Seeded)


def literal(value: Any) -> str:
    if is_labelled(value):
        data = value.to_dict("list") if value.ndim == 2 else value.tolist()
        index = "" if [*value.index] == [*range(len(value))] else f", index={literal([*value.index])}"
        name = f", name={value.name!r}" if value.ndim == 1 and value.name is not None else ""
        return f"pd.{type(value).__name__}({literal(data)}{index}{name})"
    if isinstance(value, Seeded):
        return f"np.random.default_rng({value.seed})"
    if isinstance(value, partial):
        given = [*map(literal, value.args), "*args"]
        given += [f"{name}={literal(item)}" for name, item in value.keywords.items()]
        return f"lambda *args: {literal(value.func)}({', '.join(given)})"
    if callable(value):
        return value.__name__
    if isinstance(value, np.generic):
        return literal(value.item())
    if isinstance(value, float) and not np.isfinite(value):
        return f'float("{value}")'
    if isinstance(value, np.ndarray | list | tuple | dict):
        opening, items, closing = _pieces(value)
        return opening + ", ".join(key + literal(item) for key, item in items) + closing
    return repr(value)


def _pieces(value: Any) -> tuple[str, list[tuple[str, Any]], str]:
    """A container's opening, its items each with any key, and its closing."""
    if isinstance(value, dict):
        return "{", [(f"{literal(key)}: ", item) for key, item in value.items()], "}"
    if isinstance(value, np.ndarray) and not (value.size and value.ndim):
        return f"np.full({value.shape}, ", [("", value.sum().item())], ")"
    if isinstance(value, np.ndarray):
        maker = "np.asfortranarray" if np.isfortran(value) else "np.array"
        return (
            f"{maker}([",
            [("", item) for item in value.tolist()],
            "], dtype=object)" if value.dtype == object else "])",
        )
    items = [("", item) for item in value]
    if isinstance(value, tuple):
        return "(", items, ",)" if len(value) == 1 else ")"
    return "[", items, "]"


def wrapped(value: Any, width: int) -> str:
    """A literal, on several lines if it needs them."""
    if len(text := literal(value)) <= width or not isinstance(value, np.ndarray | list | tuple | dict):
        return text
    opening, items, closing = _pieces(value)
    lines: list[str] = []
    for key, item in items:
        piece = f"{key}{wrapped(item, width - 5 - len(key))},"
        if lines and len(lines[-1]) + len(piece) < width - 5:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return "\n".join([opening, *(textwrap.indent(line, "    ") for line in lines), closing.lstrip(",")])


def definitions(values: Iterable[Any]) -> list[str]:
    """The source of every function among these, after that of all that it uses."""
    found: dict[str, str] = {}

    def add(name: str, value: Any) -> None:
        if name in found or _PROVIDED.get(name) is value:
            return
        is_own_name = isinstance(value, FunctionType) and value.__name__ == name and name.isidentifier()
        if is_own_name and not value.__closure__:
            found[name] = ""  # it may call itself
            for used in _global_names(value.__code__):
                if used in value.__globals__:
                    add(used, value.__globals__[used])
            del found[name]
            found[name] = _without_annotations(value)
        elif getattr(value, "__name__", "") == "pandas":
            found[name] = f"import pandas as {name}"
        elif isinstance(value, int | float | str | list | tuple | dict | np.ndarray):
            found[name] = f"{name} = {wrapped(value, 90)}"
        else:
            raise TypeError(
                f"{name} cannot be sent to students. Such code is a top-level `def`, and uses only np, "
                "expect, swapped, plain constants and other such functions. Import anything else inside it."
            )

    for value in values:
        if isinstance(value, partial):
            value = value.func
        if callable(value):
            add(value.__name__, value)
    return list(found.values())


@cache
def _global_names(code: CodeType) -> list[str]:
    own = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return own + [name for each in inner for name in _global_names(each)]


@cache
def _without_annotations(function: FunctionType) -> str:
    """They may name types that a notebook does not have."""
    source = textwrap.dedent(inspect.getsource(function)).rstrip().encode()
    starts = [0, 0, *accumulate(map(len, source.splitlines(keepends=True)))]
    cuts = []
    for node in ast.walk(ast.parse(source)):
        annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
        if annotation:
            sign = b" ->" if isinstance(node, ast.FunctionDef) else b":"
            start = source.rindex(sign, 0, starts[annotation.lineno] + annotation.col_offset)
            cuts.append((start, starts[annotation.end_lineno] + annotation.end_col_offset))
    for start, end in sorted(cuts, reverse=True):
        source = source[:start] + source[end:]
    return source.decode()
