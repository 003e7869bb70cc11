"""Python's and numpy's own values with their types kept, for tests that were written to run beside them."""

import builtins
import datetime
import io
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any

import numpy as np

from marginkit.sandbox.quotas import REPLY_ITEMS

_SAMPLE = {0: 0}
_KEYS, _VALUES, _ITEMS = type(_SAMPLE.keys()), type(_SAMPLE.values()), type(_SAMPLE.items())
_TIMES = (datetime.datetime, datetime.date, datetime.time)
# For each type: how to take a value apart, and how to put the parts together.
_FORMS: dict[type, tuple[Callable[[Any], list[Any]], Callable[..., Any]]] = {
    **{kind: (lambda v: [list(v)], kind) for kind in (set, frozenset)},
    **{kind: (lambda v: [dict(v)], kind) for kind in (Counter, OrderedDict)},
    **{kind: (lambda v: [v.isoformat()], kind.fromisoformat) for kind in _TIMES},
    **{kind: (lambda v: [v.start, v.stop, v.step], kind) for kind in (range, slice)},
    _KEYS: (lambda v: [list(v)], lambda keys: dict.fromkeys(keys).keys()),
    _VALUES: (lambda v: [list(v)], lambda values: dict(enumerate(values)).values()),
    _ITEMS: (lambda v: [list(v)], lambda items: dict(items).items()),
    deque: (lambda v: [list(v), v.maxlen], deque),
    defaultdict: (lambda v: [v.default_factory, dict(v)], defaultdict),
    datetime.timedelta: (lambda v: [v.days, v.seconds, v.microseconds], datetime.timedelta),
    int: (lambda v: [hex(v)], lambda digits: int(digits, 16)),  # beyond 64 bits
    complex: (lambda v: [v.real, v.imag], complex),
    Fraction: (lambda v: [v.numerator, v.denominator], lambda top, bottom: Fraction(int(top), int(bottom))),
    Decimal: (lambda v: [str(v)], Decimal),
    type(...): (lambda v: [], lambda: ...),
}
_BY_NAME = {kind.__name__: kind for kind in _FORMS}
_TYPES: dict[str, type] = {
    f"{kind.__module__}.{kind.__name__}": kind
    for kind in (
        *_FORMS,
        *np.sctypeDict.values(),
        np.ndarray,
        bool,
        float,
        str,
        bytes,
        list,
        tuple,
        dict,
        object,
    )
}
_TYPES |= {"builtins.NoneType": type(None), "_io.StringIO": io.StringIO}


def take_apart(value: Any) -> list[Any] | None:
    """Its kind and then its parts, or None if it has to stay where it is."""
    if form := _FORMS.get(type(value)):
        return [type(value).__name__, *form[0](value)]
    match value:
        case type() if issubclass(value, Exception):
            return ["error", [base.__name__ for base in value.__mro__]]
        case type() if _TYPES.get(name := f"{value.__module__}.{value.__name__}") is value:
            return ["type", name]
        case tuple(_fields=fields) if not has_methods(value):  # type: ignore[misc]
            return ["named", type(value).__name__, list(fields), list(value)]
        case np.dtype() if not value.hasobject:
            return ["dtype", np.lib.format.dtype_to_descr(value)]
        case np.generic():
            return ["scalar", np.asarray(value)]
        case np.ndarray() if value.dtype == object:
            return ["objects", value.shape, value.ravel().tolist()]
        case np.ndarray() if value.dtype.kind not in "biufU" and not value.dtype.hasobject:
            return ["records", value.dtype, value.shape, value.tobytes()]
        case np.random.Generator() if type(value.bit_generator) is np.random.PCG64:
            return ["generator", value.bit_generator.state]
        case np.random.RandomState():
            return ["random state", value.get_state()]
        case PurePath():
            return ["path", str(value)]
    return None


def put_together(kind: str, parts: list[Any]) -> Any:
    """The parts are untrusted. Raises on any that make no such value."""
    if kind in _BY_NAME:
        made = _FORMS[_BY_NAME[kind]][1](*parts)
        if isinstance(made, range) and len(made) > 10 * REPLY_ITEMS:  # a test may list it
            raise ValueError(kind)
        return made
    match kind, parts:
        case "error", [list(names)]:
            return error_class(tuple(names[:20]))
        case "type", [name]:
            return _TYPES[name]
        case "named", [str(name), list(fields), list(values)]:
            return _named_tuple(name, tuple(fields))(*values)
        case "dtype", [description] if not (dtype := np.lib.format.descr_to_dtype(description)).hasobject:
            return dtype
        case "scalar", [np.ndarray() as array]:
            return array[()]
        case "objects", [shape, list(items)]:
            return np.fromiter(items, object, len(items)).reshape(shape)
        case "records", [np.dtype() as dtype, shape, bytes(content)]:
            return np.frombuffer(content, dtype).reshape(shape).copy()
        case "generator", [state]:
            (bits := np.random.PCG64()).state = state
            return np.random.Generator(bits)
        case "random state", [state]:
            (generator := np.random.RandomState()).set_state(sound_state(state))
            return generator
        case "path", [str(text)]:
            return Path(text)
    raise ValueError(kind)


def has_methods(named: tuple[Any, ...]) -> bool:
    """Whether a named tuple is more than its fields, and so has to stay where it is."""
    usual = {*dir(_named_tuple("Plain", ())), *getattr(named, "_fields", ())}
    return any(name not in usual and not name.startswith("__") for name in dir(named))


def sound_state(state: Any) -> Any:
    """numpy would read outside its table."""
    if not (isinstance(state, tuple) and 0 <= state[2] <= len(state[1]) == 624):
        raise ValueError("not a generator's state")
    return state


@lru_cache(maxsize=256)
def _named_tuple(name: str, fields: tuple[str, ...]) -> type:
    return namedtuple(name, fields, rename=True)


@lru_cache(maxsize=256)
def error_class(names: tuple[str, ...]) -> type[Exception]:
    """From the names of an exception's classes. Equal names give the same class, so that `except` works."""
    known = getattr(builtins, names[0], None) or getattr(np.linalg, names[0], None) if names else Exception
    if isinstance(known, type) and issubclass(known, Exception) and not issubclass(known, UnicodeError):
        return known
    return type(names[0], (error_class(names[1:]),), {})
