"""An object that stays in another process, and what may be asked of it."""

import copy
import operator
from collections.abc import Callable, Collection
from functools import lru_cache
from types import FunctionType, MethodType
from typing import Any

import numpy as np

Operate = Callable[..., Any]  # takes an operation's name, and then its arguments

_ARITHMETIC = "add sub mul matmul truediv floordiv mod pow and or xor lshift rshift".split()
COMPARISONS = {f"__{name}__" for name in "eq ne lt le gt ge".split()}
# With these an object could settle a test for itself, as in `abs(x - 3) < 0.1`. So they work only where the
# homework's own classes have them.
OPERATORS = {f"__{side}{name}__" for name in _ARITHMETIC for side in ("", "r")} | COMPARISONS
OPERATORS |= {f"__{name}__" for name in "neg pos abs invert round contains hash".split()}
_READERS = "call len iter next reversed getitem setitem delitem enter exit"
_READERS += " str repr format bool int float index array"
SPECIAL = OPERATORS | {f"__{name}__" for name in _READERS.split()}
_NAMED: dict[str, Callable[..., Any]] = {
    "getattr": getattr,
    "setattr": setattr,
    "delattr": delattr,
    "dir": dir,
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "type": type,
    "isinstance": lambda kind, value: isinstance(value, kind),
    "issubclass": lambda kind, value: issubclass(value, kind),
    "__call__": lambda function, /, *args, **kwargs: function(*args, **kwargs),
    "__array__": np.asarray,
    "__ne__": operator.ne,
}


class Remote:
    """It equals only itself, unless the homework's classes define `==` and both sides are such objects."""

    def __init__(self, type_name: str, handle: int, operate: Operate) -> None:
        self.__dict__.update(_remote_type=type_name, _remote_handle=handle, _remote_operate=operate)

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("__array", "__setstate__", "_remote_")):  # numpy takes a pointer so
            raise AttributeError(name)
        return operate(self, "getattr", name)

    def __setattr__(self, name: str, value: Any) -> None:
        operate(self, "setattr", name, value)

    def __delattr__(self, name: str) -> None:
        operate(self, "delattr", name)

    def __dir__(self) -> list[str]:
        return operate(self, "dir")

    def __instancecheck__(self, value: Any) -> bool:
        if isinstance(value, tuple) and hasattr(value, "_fields"):  # it crossed as a copy
            return bool(type(value).__name__ == self.__name__)
        return isinstance(value, Remote) and operate(self, "isinstance", value) is True

    def __copy__(self) -> Any:
        return operate(self, "copy")

    def __deepcopy__(self, memo: Any) -> Any:
        return operate(self, "deepcopy")

    def __subclasscheck__(self, value: Any) -> bool:
        return isinstance(value, Remote) and operate(self, "issubclass", value) is True

    def __repr__(self) -> str:
        return described(self)


def operate(remote: Remote, name: str, /, *args: Any, **kwargs: Any) -> Any:
    return remote._remote_operate(name, *args, **kwargs)


def handle_of(remote: Remote) -> int:
    return remote._remote_handle


def described(remote: Remote) -> str:
    """Without asking it."""
    return f"<{remote._remote_type} object>"


def _forwarding(name: str) -> Callable[..., Any]:
    def method(self: Remote, /, *args: Any, **kwargs: Any) -> Any:
        if name in COMPARISONS and not isinstance(args[0], Remote):
            return NotImplemented
        if name == "__array__":
            return np.asarray(operate(self, name), *args[:1])
        value = operate(self, name, *([None] * 3 if name == "__exit__" else args), **kwargs)
        return (
            iter(value) if name in ("__iter__", "__reversed__") and not isinstance(value, Remote) else value
        )

    return method


@lru_cache(maxsize=256)
def remote_class(special: frozenset[str]) -> type[Remote]:
    """Python looks for these methods on the class, so each kind of object needs its own."""
    methods: dict[str, Any] = {"__hash__": object.__hash__, "__doc__": property(_docstring)}
    return type("Remote", (Remote,), methods | {name: _forwarding(name) for name in special})


def _docstring(remote: Remote) -> Any:
    return operate(remote, "getattr", "__doc__")


def special_methods(value: object) -> list[str]:
    kind = type(value)
    return [name for name in SPECIAL if getattr(kind, name, None) not in (None, getattr(object, name, None))]


def is_notebooks(value: object) -> bool:
    """An object of a class that a notebook defines, or that class."""
    return (value if isinstance(value, type) else type(value)).__module__ == "__main__"


class Served:
    """An object of this process, for the other's `Remote`."""

    def __init__(self, target: Any) -> None:
        self.target = target

    def __call__(self, name: str, /, *args: Any, **kwargs: Any) -> Any:
        if isinstance(self.target, Remote):
            return operate(self.target, name, *args, **kwargs)
        if name in _NAMED:
            return _NAMED[name](self.target, *args, **kwargs)
        result = getattr(type(self.target), name)(self.target, *args)
        if result is NotImplemented:
            raise TypeError(f"{name} does not take these")
        return result

    def guarded(self, name: str, /, *args: Any, **kwargs: Any) -> Any:
        """For a student's code, which may use this object and may not climb from it to anything else."""
        target, attribute = self.target, args[0] if name.endswith("attr") and args else ""
        is_function = isinstance(target, FunctionType | MethodType) and name == "__call__"
        alters_class = isinstance(target, type) and name in ("setattr", "delattr")
        is_open = is_notebooks(target) and name in {*_NAMED, *SPECIAL} and not alters_class
        if not (is_function or is_open or isinstance(target, Remote)) or str(attribute).startswith("__"):
            raise AttributeError(attribute or name)
        return self(name, *args, **kwargs)


def allowed(claimed: Collection[Any], operators: Collection[str]) -> frozenset[str]:
    return frozenset(name for name in (SPECIAL - OPERATORS).union(operators) if name in claimed)
