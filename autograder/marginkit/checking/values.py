"""Reads a student's value, compares it, and shows it in a message."""

import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from marginkit.checking.mistakes import Mistake, fail
from marginkit.sandbox.frames import is_labelled
from marginkit.sandbox.remote import Remote, described
from marginkit.sandbox.wire import Opaque

Array = NDArray[np.float64]


def show(value: Any, limit: int = 200) -> str:
    """A value on one short line, for a message."""
    if isinstance(value, Remote):
        return described(value)
    if is_labelled(value):
        table = show(value.to_dict("list") if value.ndim == 2 else value.to_dict(), limit)
        return f"<{type(value).__name__} {table}>"
    if isinstance(value, np.ndarray) and value.size > 24:
        return f"<array of shape {value.shape}>"
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return f"{value + 0.0:.6g}"
    if isinstance(value, list | tuple):
        items = ", ".join(_shown_items(value, limit - 2))
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    if isinstance(value, np.random.Generator):
        text = "rng"
    elif isinstance(value, str):
        text = repr(value[:limit])
    elif callable(value):
        text = f"<function {getattr(value, '__name__', '')}>"
    else:
        text = (repr if isinstance(value, Opaque) else reprlib.repr)(value)
    return text if len(text) <= limit else text[:limit] + "..."


def _shown_items(values: Sequence[Any], room: int) -> Iterator[str]:
    """As many as fit, so that no number is cut and every bracket is closed."""
    for value in values:
        if room < 12:
            yield "..."
            return
        yield (text := show(value, room))
        room -= len(text) + 2


def array(value: Any, what: str, shape: tuple[int | None, ...] | None = None, finite: bool = True) -> Array:
    """`value` as floats of the given shape, where None is any length; or a failure that says why not.

    Axes of length one do not matter: a column passes for a vector, and `[3.0]` for a number.
    """
    try:
        raw = np.asarray(Opaque("") if isinstance(value, Remote) else value)
    except ValueError:
        fail(f"{what} should be an array of numbers, but its parts differ in length: {show(value)}.")
    if raw.dtype.kind == "c" and np.allclose(raw, raw.real):  # as `np.linalg.eig` may return
        raw = raw.real
    if raw.dtype.kind not in "biuf":
        hint = " Is a return statement missing?" if value is None else ""
        fail(f"{what} should be {'a number' if shape == () else 'numbers'}, but it is {show(value)}.{hint}")
    result = raw.astype(float)
    if shape is not None:
        result = _reshaped(result, shape, what)
    if finite and not np.isfinite(result).all():
        fail(f"{what} should be finite, but it holds nan or inf: {show(result)}.")
    return result


def _reshaped(value: Array, shape: tuple[int | None, ...], what: str) -> Array:

    def fits(got: tuple[int, ...], wanted: tuple[int | None, ...]) -> bool:
        return len(got) == len(wanted) and all(w in (None, g) for g, w in zip(got, wanted))

    if fits(value.shape, shape):
        return value
    squeezed, wanted = value.squeeze(), tuple(length for length in shape if length != 1)
    fits_squeezed = fits(squeezed.shape, wanted) or fits((1, *squeezed.shape), wanted)
    if fits_squeezed and value.size and shape.count(None) <= 1:
        return squeezed.reshape([-1 if length is None else length for length in shape])
    if value.ndim > len(shape):  # such as a list of column vectors
        leading, extra = value.shape[: len(shape)], value.shape[len(shape) :]
        if fits((trimmed := value.reshape(leading) if set(extra) == {1} else squeezed).shape, shape):
            return trimmed
    expected = "be one number" if shape == () else f"have shape {shape}".replace("None", "any")
    fail(f"{what} should {expected}, but it has shape {value.shape}.")


def number(value: Any, what: str, finite: bool = True) -> float:
    return float(array(value, what, (), finite))


def parts(value: Any, what: str, *names: str) -> list[Any]:
    """The values of a function that returns several, such as `w, b`."""
    sequence = isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)
    if not sequence or len(value) != len(names):
        fail(f"{what} should return {len(names)} values ({', '.join(names)}), but it returned {show(value)}.")
    return list(value)


def close(got: ArrayLike, expected: ArrayLike, rtol: float = 1e-6, atol: float = 1e-9) -> bool:
    """Equal in shape, and in value up to rounding."""
    return np.shape(got) == np.shape(expected) and np.allclose(got, expected, rtol, atol, equal_nan=True)


def recognise(
    got: Any,
    known: Mapping[Mistake, Any] | Iterable[tuple[Mistake, Any]],
    rtol: float = 1e-6,
    atol: float = 1e-9,
    same: Callable[[Any, Any], bool] | None = None,
) -> Mistake | None:
    """The mistake that gives this value, if exactly one does.

    Given as pairs, a mistake may have several forms. `same(got, form)` takes the place of `close`.
    """
    same = same or partial(close, rtol=rtol, atol=atol)
    forms = known.items() if isinstance(known, Mapping) else known
    with np.errstate(all="ignore"):  # a wrong form may overflow
        matches = {mistake for mistake, form in forms if same(got, form)}
    return matches.pop() if len(matches) == 1 else None
