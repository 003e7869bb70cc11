"""Which corners and settings a sweep tries. No seed changes that, so every course gets the same verdicts."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, cycle, islice, product
from typing import Any

import numpy as np

from marginkit.checking.contract import Contract, Dimension
from marginkit.checking.nested import as_arguments, holds_floats, is_matrix, leaves

BY_COLUMNS = "an array is stored by columns, as a transposed one is"
# Shares of the cases: in no corner, in one, in two or three dimensions' at once, and in one with a change.
_ORDINARY, _SINGLE, _MIXED, _CHANGED = 0.3, 0.25, 0.33, 0.12
CHEAP = 80  # a contract with this many cases can afford more


@dataclass(frozen=True, eq=False)
class Corner:
    """A dimension's unusual value, or a change to some arguments once they are drawn."""

    clause: str
    settings: dict[str, Any] = field(default_factory=dict)
    change: Callable[[Any], Any] = lambda leaf: leaf
    names: tuple[str, ...] = ()
    optional: bool = False  # the contract did not ask for it, and its promise may rule it out


def planned_corners(contract: Contract) -> list[tuple[Corner, ...]]:
    """Those of each case."""
    design = np.random.default_rng(0)
    along = [[Corner(d.clause(value), {d.name: value}) for value in d.corners] for d in contract.dimensions]
    changes = [*_types(contract), *_layouts(contract), *_oddities(contract)]
    singles = [corner for group in [*along, changes] for corner in group]
    along = [[_uneven(d, corner) for corner in group] for d, group in zip(contract.dimensions, along)]

    def pairs(groups: Any) -> list[tuple[Corner, ...]]:
        found = [pair for first, second in groups for pair in product(first, second)]
        return [found[index] for index in design.permutation(len(found))]

    # Two extremes of size or scale make most of the faults that one corner alone does not show.
    ranges = [group for group, dimension in zip(along, contract.dimensions) if dimension.range]
    triples = [corners for groups in combinations(ranges, 3) for corners in product(*groups)]
    extremes = pairs(combinations(ranges, 2))
    mixed = [*extremes, *pairs(combinations(along, 2))]
    mixed += [triples[index] for index in design.permutation(len(triples))[:12]]
    changed = pairs((group, changes) for group in along)
    plan: list[tuple[Corner, ...]] = [(corner,) for corner in singles]
    plan += islice(cycle(plan.copy()), max(0, round(_SINGLE * contract.cases) - len(plan)))
    every_pair = min(len(extremes), contract.cases) if contract.cases >= CHEAP else 0
    plan += islice(cycle(mixed or plan.copy()), max(round(_MIXED * contract.cases), every_pair))
    plan += islice(cycle(changed or plan.copy()), round(_CHANGED * contract.cases))
    return [()] * max(contract.cases - len(plan), round(_ORDINARY * contract.cases)) + plan


def _uneven(dimension: Dimension, corner: Corner) -> Corner:
    """A large round size hides a fault in the last of several blocks, so mixed corners take one less."""
    value = corner.settings[dimension.name]
    if dimension.is_count and dimension.of and value >= 100:
        return Corner(dimension.clause(value - 1), {dimension.name: value - 1})
    return corner


def usual_settings(contract: Contract, count: int) -> list[dict[str, Any]]:
    """Each usual value comes equally often, however few the cases."""
    design, columns = np.random.default_rng(0), {}
    for dimension in contract.dimensions:
        values = list(dimension.usual)
        orders = (design.permutation(len(values)) for _ in range(count // len(values) + 1))
        columns[dimension.name] = [values[index] for order in orders for index in order]
    return [{name: column[row] for name, column in columns.items()} for row in range(count)]


def _types(contract: Contract) -> list[Corner]:
    names = tuple(contract.integers)
    found = [Corner(f"{name} holds integers", {}, _integral, (name,)) for name in names]
    if len(names) > 1:
        found.append(Corner(f"{', '.join(names)} all hold integers", {}, _integral, names))
    if names:  # the same ties and zeros, to tell them from a fault with the type
        found.append(Corner("the numbers are whole, but stored as floats", {}, _whole, names))
    return found


def _whole(leaf: Any) -> Any:
    return np.rint(leaf) + 0.0 if holds_floats(leaf) else leaf


def _integral(leaf: Any) -> Any:
    return np.rint(leaf).astype(int) if holds_floats(leaf) else leaf


def varies_layout(contract: Contract) -> bool:
    return bool(contract.layouts and contract.draw) and any(map(is_matrix, leaves(contract.examples)))


def _layouts(contract: Contract) -> list[Corner]:
    """With all the matrices stored by columns, and with only the first."""
    named = dict(zip(contract.parameters, as_arguments(contract.examples[0])))
    names = tuple(name for name in named if any(map(is_matrix, leaves(named[name])))) or contract.parameters
    choices = dict.fromkeys([names, names[:1]] if varies_layout(contract) else [])
    return [Corner(BY_COLUMNS, {}, _by_columns, chosen) for chosen in choices]


def _by_columns(leaf: Any) -> Any:
    return np.asfortranarray(leaf) if is_matrix(leaf) else leaf


# Which entries of a matrix each fills, with what, and a test for it.
ODDITIES: dict[str, tuple[Any, Callable[[np.ndarray], Any], Callable[[np.ndarray], Any]]] = {
    "the first column of {} is all 1": (np.s_[:, 0], lambda M: 1, lambda M: (M[:, 0] == 1).all()),
    "a column of {} is all 0": (np.s_[:, -1], lambda M: 0, lambda M: not M.any(axis=0).all()),
    "a row of {} is all 0": (-1, lambda M: 0, lambda M: not M.any(axis=1).all()),
    "{} has a repeated row": (-1, lambda M: M[0], lambda M: len(np.unique(M, axis=0)) < len(M)),
    "{} has no negative entry": (..., np.abs, lambda M: (M >= 0).all()),
    "{} has no positive entry": (..., lambda M: -np.abs(M), lambda M: (M <= 0).all()),
}


def has_oddities(contract: Contract) -> bool:
    """Whether the first argument is a matrix that may be altered: the promise says when that is allowed."""
    first = as_arguments(contract.examples[0])[:1]
    return (
        bool(contract.promise and contract.layouts and first) and is_matrix(first[0]) and first[0].ndim == 2
    )


def _oddities(contract: Contract) -> list[Corner]:
    name = contract.parameters[0] if has_oddities(contract) else ""
    return [
        Corner(clause.format(name), {}, partial(_filled, place, value), (name,), optional=True)
        for clause, (place, value, _) in (ODDITIES.items() if name else ())
    ]


def _filled(place: Any, value: Callable[[np.ndarray], Any], leaf: Any) -> Any:
    if is_matrix(leaf) and leaf.dtype.kind in "if":
        leaf = leaf.copy()
        leaf[place] = value(leaf)
    return leaf
