"""pandas values as plain data, with their labels. pandas is imported only for a homework that uses it."""

import re
from functools import cache
from typing import Any

import numpy as np

_DTYPE = re.compile(
    r"bool|boolean|object|str|string|U?Int\d\d?|u?int\d\d?|[Ff]loat\d\d|complex128"
    r"|(?:datetime64|timedelta64|period|interval)\[[\w ,/+:\[\]-]{1,60}\]"
)


def is_labelled(value: Any) -> bool:
    """A DataFrame or a Series."""
    kind: type = type(value)
    return _is_labelled(kind)


@cache
def _is_labelled(kind: type) -> bool:
    return any(base.__name__ == "NDFrame" and _is_pandas(base) for base in kind.__mro__)


def _is_pandas(kind: type) -> bool:
    return str(kind.__module__).partition(".")[0] == "pandas"


def take_apart(value: Any) -> list[Any] | None:
    """Its kind and then its parts, or None if it is not one of pandas's values."""
    if not any(map(_is_pandas, type(value).__mro__)):
        return None
    import pandas as pd

    match value:
        case pd.DataFrame():
            return ["frame", [_column(column) for _, column in value.items()], value.columns, value.index]
        case pd.Series():
            return ["series", _column(value), value.index, value.name]
        case pd.MultiIndex():
            return ["levels", [value.get_level_values(n) for n in range(value.nlevels)]]
        case pd.Index():
            return ["index", _column(value), value.name, getattr(value, "freqstr", None)]
        case pd.api.extensions.ExtensionArray():
            return ["column", _column(value)]
        case pd.Timestamp():
            return ["timestamp", value.isoformat(), str(value.tz or "")]
        case pd.Timedelta():
            return ["duration", value.value]
        case pd.Period():
            return ["period", str(value), value.freqstr]
        case pd.Interval():
            return ["interval", value.left, value.right, value.closed]
    return ["missing", value is pd.NA] if value is pd.NA or value is pd.NaT else None


def _column(values: Any) -> list[Any]:
    if (dtype := str(values.dtype)) == "category":
        inner = getattr(values, "array", values)
        return [dtype, inner.codes, inner.categories, bool(inner.ordered)]
    is_numeric = isinstance(values.dtype, np.dtype) and values.dtype.kind in "biufc"
    return [
        dtype if _DTYPE.fullmatch(dtype) else "object",
        np.asarray(values) if is_numeric else list(values),
    ]


def put_together(kind: str, parts: list[Any]) -> Any:
    """The parts are untrusted. Raises on any that make no such value."""
    import pandas as pd

    def column(dtype: str, values: Any, categories: Any = None, ordered: bool = False) -> Any:
        if dtype == "category":
            return pd.Series(pd.Categorical.from_codes(values, categories, ordered))
        if not _DTYPE.fullmatch(dtype):
            raise ValueError(dtype)
        return pd.Series(values, dtype=dtype)

    match kind, parts:
        case "frame", [columns, names, index]:
            made = {n: column(*each) for n, each in enumerate(columns)}
            return pd.DataFrame(made, index=None if made else index).set_axis(names, axis=1).set_axis(index)
        case "series", [values, index, name]:
            return column(*values).set_axis(index).rename(name if not callable(name) else None)
        case "levels", [levels]:
            return pd.MultiIndex.from_arrays(levels)
        case "index", [values, name, frequency]:
            index = pd.Index(made := column(*values), dtype=made.dtype, name=name, tupleize_cols=False)
            return pd.DatetimeIndex(index, frequency) if isinstance(index, pd.DatetimeIndex) else index
        case "column", [values]:
            return column(*values).array
        case "timestamp", [str(text), str(zone)] if not re.search(r"^/|\.\.|dateutil", zone):
            return pd.Timestamp(text).tz_convert(zone) if "/" in zone else pd.Timestamp(text)
        case "duration", [int(nanoseconds)]:
            return pd.Timedelta(nanoseconds)
        case "period", [str(text), str(frequency)]:
            return pd.Period(text, frequency)
        case "interval", [left, right, closed]:
            return pd.Interval(left, right, closed)
        case "missing", [is_na]:
            return pd.NA if is_na else pd.NaT
    raise ValueError(kind)
