"""The cases of a contract's sweep. The seed chooses the numbers in them."""

import copy
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, Literal

import numpy as np

from marginkit.checking.code import Seeded, literal
from marginkit.checking.contract import Contract, Function, call_by_name
from marginkit.checking.nested import as_arguments, holds_floats, leaves, mapped
from marginkit.checking.plan import Corner, planned_corners, usual_settings
from marginkit.model import joined

Arguments = tuple[Any, ...]
Corners = tuple[Corner, ...]
Kind = Literal["example", "ordinary", "corner", "edge", "shrunk"]
_DRAWS = 20  # of each of as many settings, to find a case that keeps the contract's promise


@dataclass(eq=False)
class Case:
    contract: Contract
    args: Arguments
    kind: Kind
    clauses: tuple[str, ...] = ()  # of its corners, or an edge's. Each completes "It is wrong when ..."
    settings: dict[str, Any] = field(default_factory=dict)  # those that it was drawn with
    corners: Corners = ()
    _results: dict[Function, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.args = mapped(_frozen, self.args)  # one case serves every student

    @property
    def clause(self) -> str:
        return joined(list(self.clauses))

    @property
    def values(self) -> Arguments:
        """The arguments as the student's function gets them."""
        return tuple(np.random.default_rng(a.seed) if isinstance(a, Seeded) else a for a in self.args)

    @cached_property
    def named(self) -> dict[str, Any]:
        return dict(zip(self.contract.parameters, self.values))

    @cached_property
    def measures(self) -> dict[str, Any]:
        """Its value in each dimension, where that is known."""
        measurable = [(dimension.name, dimension.of) for dimension in self.contract.dimensions]
        values = self.settings | {name: call_by_name(of, self.named) for name, of in measurable if of}
        return {name: value for name, value in values.items() if value is not None}

    @cached_property
    def size(self) -> int:
        return sum(np.size(leaf) for leaf in leaves(self.args))

    def result_of(self, form: Function) -> Any:
        """What a right or wrong form returns here, or the exception that it raises."""
        if form not in self._results:
            try:
                with np.errstate(all="ignore"):
                    self._results[form] = form(*copy.deepcopy(self.values))
            except Exception as error:
                self._results[form] = error
        return self._results[form]

    def fault(self) -> str:
        """Why it lies outside the contract, if it does."""
        contract = self.contract
        with np.errstate(all="ignore"):
            if contract.promise and not call_by_name(contract.promise, self.named):
                return "breaks the promise"
            measured = (dimension for dimension in contract.dimensions if dimension.name in self.measures)
            outside = [each.name for each in measured if not each.holds(self.measures[each.name])]
        return f"is out of range in {outside[0]}: {self.measures[outside[0]]}" if outside else ""


def _frozen(leaf: Any) -> Any:
    if isinstance(leaf, np.ndarray):
        leaf = leaf.copy("F" if np.isfortran(leaf) else "C")
        leaf.flags.writeable = False
    return leaf.item() if isinstance(leaf, np.generic) else leaf


def _drawn(contract: Contract, rng: np.random.Generator, row: dict[str, Any], corners: Corners) -> Case:
    assert contract.draw
    settings = row | {name: value for corner in corners for name, value in corner.settings.items()}
    named = dict(zip(contract.parameters, as_arguments(contract.draw(rng, **settings))))
    for corner in corners:
        named |= {name: mapped(corner.change, named[name]) for name in corner.names if name in named}
    clauses = tuple(corner.clause for corner in corners)
    return Case(
        contract, tuple(named.values()), "corner" if corners else "ordinary", clauses, settings, corners
    )


def _required(
    contract: Contract, rng: np.random.Generator, rows: list[dict[str, Any]], corners: Corners
) -> Case:
    """With the first of these settings that allows a case. Rounding a short vector, say, may leave none."""
    for row, _ in product(rows, range(_DRAWS)):
        if not (fault := (case := _drawn(contract, rng, row, corners)).fault()):
            return case
    when = f" when {case.clause}" if corners else ""
    raise ValueError(f"No case can be drawn for {contract.function}{when}. The last, with {row}, {fault}.")


def _if_possible(
    contract: Contract, rng: np.random.Generator, rows: list[dict[str, Any]], corners: Corners
) -> Case:
    """Corners may rule each other out, as one point and two classes do. Then the case keeps fewer."""
    for row in rows[:4]:
        with suppress(Exception):
            if not (case := _drawn(contract, rng, row, corners)).fault():
                return case
    return _planned(contract, rng, rows, corners[:-1])


def _planned(
    contract: Contract, rng: np.random.Generator, rows: list[dict[str, Any]], corners: Corners
) -> Case:
    is_required = len(corners) < 2 and not any(corner.optional for corner in corners)
    return (_required if is_required else _if_possible)(contract, rng, rows, corners)


def _chosen(contract: Contract, args: Any, kind: Kind, clause: str = "") -> Case:
    case = Case(contract, as_arguments(args() if callable(args) else args), kind, (clause,) if clause else ())
    if fault := case.fault():
        raise ValueError(f"The {kind} {clause or literal(case.args)!r} of {contract.function} {fault}.")
    return case


@lru_cache(maxsize=128)
def examples(contract: Contract) -> list[Case]:
    return [_chosen(contract, args, "example") for args in contract.examples]


@lru_cache(maxsize=128)
def _edges(contract: Contract) -> list[Case]:
    return [_chosen(contract, args, "edge", clause) for clause, args in contract.edges.items()]


@lru_cache(maxsize=32)
def hidden_cases(contract: Contract, seed: int) -> list[Case]:
    """The ordinary ones first, so that a loop in a corner leaves them judged. Then smallest first."""
    cases = list(_edges(contract))
    if contract.draw:
        plan, rng = planned_corners(contract), np.random.default_rng(seed)
        rows = usual_settings(contract, len(plan) + _DRAWS)
        cases += [_planned(contract, rng, rows[n : n + _DRAWS], corners) for n, corners in enumerate(plan)]
    return sorted(cases, key=lambda case: (case.kind != "ordinary", case.size))


def rescaled(case: Case) -> list[Case]:
    """Much the same problem, on which a solver takes other steps."""
    first, *rest = case.args
    if not (case.kind in ("ordinary", "corner") and holds_floats(first)):
        return []
    others = (Case(case.contract, (first * factor, *rest), "shrunk") for factor in (0.7, 0.85, 1.2, 1.5))
    return [other for other in others if not other.fault()]


@lru_cache(maxsize=256)
def more_cases(contract: Contract, seed: int, corners: Corners) -> list[Case]:
    """In these corners, together and apart, with other settings. A few failures show little by themselves."""
    plan = [corners] * 6 + [(corner,) for corner in corners] * 2
    rng = np.random.default_rng([seed, len(corners)])
    rows = usual_settings(contract, len(plan) + _DRAWS)
    return [_if_possible(contract, rng, rows[n : n + _DRAWS], each) for n, each in enumerate(plan)]
