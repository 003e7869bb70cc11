"""Tries a function on a self-check's examples."""

import contextlib
import sys
import zlib
from copy import deepcopy

import matplotlib.pyplot as plt
import numpy as np

from marginkit.authoring.notebook_tools.guards import NotYet, _within, expect

_CALL_SECONDS = 20  # far more than the grader allows, so that a slow computer is no cause
_KEEPS_LABELS = False  # whether the homework uses pandas


@contextlib.contextmanager
def swapped(**stand_ins):
    """For one `with` block, these take the place of the notebook's functions."""
    originals = {name: globals()[name] for name in stand_ins if name in globals()}
    globals().update(stand_ins)
    try:
        yield
    finally:
        for name in stand_ins:
            del globals()[name]
        globals().update(originals)


def _plain(value):
    """As the grader receives it: arrays, lists, tuples and single values."""
    if isinstance(value, str | dict | np.generic) or (_KEEPS_LABELS and hasattr(value, "iloc")):
        return value
    if hasattr(value, "toarray"):
        return value.toarray()
    if isinstance(getattr(value, "size", None), tuple):  # a solver's matrix
        return np.array(value + 0)
    if hasattr(value, "__array__"):
        return np.asarray(value)
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return list(map(_plain, value)) if np.iterable(value) else value


def _shown(value):
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        items = ", ".join(map(_shown, value[:16])) + (", ..." if value[16:] else "")
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    if isinstance(value, float):
        return f"{value + 0.0:.7g}"
    return "rng" if isinstance(value, np.random.Generator) else getattr(value, "__name__", repr(value))


def _agree(got, wanted, rtol, atol):
    """Axes of length one do not matter, and a list passes for an array."""
    if hasattr(wanted, "iloc"):
        labels = [[list(axis) for axis in table.axes] for table in (got, wanted)]
        cells = [
            table.astype(object).fillna("missing").to_numpy().ravel().tolist() for table in (got, wanted)
        ]
        return labels[0] == labels[1] and _agree(*cells, rtol, atol)
    if isinstance(wanted, tuple | list):
        return len(got) == len(wanted) and all(_agree(g, w, rtol, atol) for g, w in zip(got, wanted))
    got, wanted = np.squeeze(got), np.squeeze(wanted)
    if wanted.dtype.kind not in "biuf" or not wanted.size:
        return got.tolist() == wanted.tolist()
    return got.shape == wanted.shape and np.allclose(got.astype(complex), wanted, rtol, atol)


def _digits(value):
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return " ".join(map(_digits, value))
    return f"{round(value, 4) + 0.0:.3g}" if isinstance(value, int | float) else repr(value)


def fingerprint(results, tidy):
    """Equal for results that agree to three digits. It finds the hint for a known mistake."""
    with np.errstate(all="ignore"):
        tidied = [type(r).__name__ if isinstance(r, Exception) else (tidy or _plain)(r) for r in results]
    return f"{zlib.crc32(_digits(tidied).encode()):08x}"[:6]


def on_new_axes(function, *args):
    ax = plt.subplots(figsize=(4.5, 3.5))[1]
    function(ax, *args)
    return ax


def _can_change(value):
    return isinstance(value, np.ndarray | list) or hasattr(value, "iloc")


def _call(function, given, through, may_change):
    """The result, or the error that it raised."""
    name, args = function.__name__, deepcopy(given)

    def call():
        return _plain(through(function, *args.values()) if through else function(*args.values()))

    try:
        with np.errstate(over="ignore"):  # only the result counts
            result = _within(_CALL_SECONDS, call)
    except (NotImplementedError, NameError, NotYet):
        raise
    except Exception as error:
        return error
    for key in (key for key in given if key not in may_change and _can_change(given[key])):
        with np.printoptions(precision=17, threshold=sys.maxsize):
            expect(repr(args[key]) == repr(given[key]), f"{name} changed its argument {key}. Work on a copy.")
    return result


def try_examples(function, examples, hints=None, tidy=None, rtol=0, atol=0, through=None, may_change=()):
    """Each example is the arguments, and the right result, error, or a function that tests the result."""
    results = [_call(function, given, through, may_change) for given, _ in examples]
    for (given, wanted), got in zip(examples, results):
        where = ", ".join(f"{name} = {_shown(value)}" for name, value in given.items())
        opening = "For" if through in (None, on_new_axes) else "In a pretend run, set up with"
        where = f"{opening} {where}, {function.__name__}" if given else function.__name__
        if isinstance(wanted, type):
            did = f"raised {got!r}" if isinstance(got, Exception) else f"returned {_shown(got)}"
            expect(isinstance(got, wanted), f"{where} should raise {wanted.__name__}, but it {did}.")
        elif isinstance(got, Exception):
            got.__notes__ = [where]
            raise got
        elif callable(wanted):
            _try_test(wanted, got, given, where)
        else:
            _try_value(got, wanted, results, hints or {}, tidy or _plain, rtol, atol, where)


def _try_test(test, got, given, where):
    try:
        test(got, *given.values())
    except NotYet as failure:
        raise NotYet(f"{where} is not right yet. {failure}") from None
    except Exception:
        raise NotYet(f"{where} returned {_shown(got)}, which is not of the form in the docstring.") from None


def _try_value(got, wanted, results, hints, tidy, rtol, atol, where):
    expect(got is not None, f"{where} returned None. Is a return statement missing?")
    hint = ""
    with contextlib.suppress(Exception), np.errstate(all="ignore"):  # it may not even have the right form
        if _agree(tidy(got), tidy(wanted), rtol, atol):
            return
    with contextlib.suppress(Exception):
        hint = next(advice for keys, advice in hints.items() if fingerprint(results, tidy) in keys.split())
    raise NotYet(f"{where} should give {_shown(wanted)}, but it gave {_shown(got)}. {hint}".strip())
