"""Which inputs a function gets wrong."""

import math
import operator
from collections.abc import Callable, Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from marginkit.checking import Contract, Dimension
from marginkit.checking.cases import Case
from marginkit.checking.contract import figure
from marginkit.checking.nested import is_matrix, leaves
from marginkit.checking.plan import BY_COLUMNS, ODDITIES, has_oddities
from marginkit.diagnosis.findings import Finding
from marginkit.model import counted, joined

# A clause, and whether it holds for a case. None where that is not known, as it may not be for an edge.
Condition = tuple[str, Callable[[Case], bool | None]]
_CHANCE = 1e-4  # that as many failures would all meet a condition by luck. Some dozens are tried
_MOST_CLAUSES = 3


def where(contract: Contract, findings: list[Finding]) -> tuple[str, bool]:
    """In words, and whether a condition confines the failures."""
    condition = _by_conditions(contract, findings) if all(finding.outcome for finding in findings) else ""
    return condition or _by_count(findings), bool(condition)


def _by_count(findings: list[Finding]) -> str:
    failing = [finding for finding in findings if finding.failure]
    if len(failing) == len(findings):
        return f"It is wrong on all {len(findings)} cases tried." if findings[1:] else ""
    if not failing[-1].outcome and len(failing) == 1:
        case = failing[0].case
        when = f" when {case.clause}" if case.clause else " on the next"
        return f"It is right on the first {counted(len(findings) - 1, 'case')}, and does not return{when}."
    found = _by_corners(findings)
    return (
        found or f"It is wrong on {len(failing)} of the {len(findings)} cases tried, simple ones among them."
    )


def _by_conditions(contract: Contract, findings: list[Finding]) -> str:
    """Narrows the cases down by clauses that hold for every failure, while luck cannot explain that."""
    failing = [finding.case for finding in findings if finding.failure]
    conditions = [
        (clause, holds)
        for clause, holds in _conditions(contract, failing, [finding.case for finding in findings])
        if all(holds(case) is not False for case in failing) and any(map(holds, failing))
    ]
    clauses: list[str] = []
    inside = known = findings
    while conditions and len(clauses) < _MOST_CLAUSES:
        luck = {clause: _luck(inside, holds) for clause, holds in conditions}
        clause, holds = min(conditions, key=lambda condition: luck[condition[0]])
        if luck[clause] > _CHANCE:
            break
        clauses.append(clause)
        known = [finding for finding in known if holds(finding.case) is not None]
        inside = [finding for finding in inside if holds(finding.case)]
    if not clauses:
        return ""
    wrong = sum(bool(finding.failure) for finding in inside)
    count = "all" if wrong == len(inside) else f"{wrong} of the"
    is_whole_story = all(f in inside for f in findings if f.failure and f.case.kind != "shrunk")
    return (
        f"{'It' if is_whole_story else 'Among the random cases, it'} is wrong only when {joined(clauses)}: "
        f"on {count} {len(inside)} such cases tried, and on none of the other {len(known) - len(inside)}."
    )


def _luck(findings: list[Finding], holds: Callable[[Case], bool | None]) -> float:
    known = [(held, finding) for finding in findings if (held := holds(finding.case)) is not None]
    failures = sum(bool(finding.failure) for _, finding in known)
    return math.comb(sum(held for held, _ in known), failures) / math.comb(len(known), failures)


def _by_corners(findings: list[Finding]) -> str:
    failing = [finding.case for finding in findings if finding.failure and finding.case.kind != "shrunk"]
    if any(case.kind == "ordinary" for case in failing):
        return ""
    alone = dict.fromkeys(case.clause for case in failing if len(case.clauses) < 2)
    rest = [case for case in failing if case.clause not in alone and alone.keys().isdisjoint(case.clauses)]
    shared = [
        clause for case in rest[:1] for clause in case.clauses if all(clause in c.clauses for c in rest)
    ]
    together = [joined(shared)] if shared else dict.fromkeys(case.clause for case in rest)
    clauses = [f"when {clause}" if clause else "on a self-check's case" for clause in [*alone, *together]]
    shown = clauses if len(clauses) <= 4 else [*clauses[:3], f"in {len(clauses) - 3} other such corners"]
    right = sum(not finding.failure for finding in findings)
    return f"It is right on {counted(right, 'case')}, and wrong only {'; or '.join(shown)}."


def _conditions(contract: Contract, failing: list[Case], every: list[Case]) -> Iterator[Condition]:
    """Of equally good ones, the first is used."""
    for name in contract.integers or contract.parameters:  # chosen cases may hold integers anyway
        yield _about(name, "holds integers", lambda value: value.dtype.kind == "i")
        yield _about(name, "holds floats", lambda value: value.dtype.kind == "f")
    yield (
        BY_COLUMNS,
        lambda case: any(isinstance(a, np.ndarray) and np.isfortran(a) for a in leaves(case.args)),
    )
    for dimension in contract.dimensions:
        yield from _along(dimension, failing)
    sizes = [dimension for dimension in contract.dimensions if dimension.is_count]
    for size in sizes:
        tests: dict[str, Callable[..., Any]] = {f"not {n}": partial(operator.ne, n) for n in size.usual}
        tests |= {"even": lambda value: value % 2 == 0, "odd": lambda value: value % 2 == 1}
        for words, test in tests.items():
            clause, holds = _of([size], f"{size.subject} is {words}", test)
            # A few sizes can fall into such a class by chance, so most of the class must fail.
            if len(failing) > 0.6 * sum(bool(holds(case)) for case in every):
                yield clause, holds
    for first, second in combinations(sizes, 2):
        for words, relation in _RELATIONS.items():
            yield _of([first, second], f"{first.subject} {words} {second.subject}", relation)
    for name, example in failing[0].named.items():
        is_single = np.isscalar(example)
        yield _about(name, "is negative" if is_single else "has a negative entry", lambda v: (v < 0).any())
        yield _about(
            name, "is positive" if is_single else "has only positive entries", lambda v: (v > 0).all()
        )
        yield _about(name, "has only negative entries", lambda value: (value < 0).all())
        yield _about(name, "is 0" if is_single else "holds a 0", lambda value: (value == 0).any())
        yield _about(name, "is not 0", lambda value: value.any())
        yield _about(name, "is not whole" if is_single else "holds a fraction", lambda v: (v % 1).any())
    for clause, (_, _, test) in ODDITIES.items() if has_oddities(contract) else ():
        yield clause.format(contract.parameters[0]), partial(_is_odd, test)
    if right := contract.right:
        yield "the right result is negative", lambda case: _is_negative(case.result_of(right))
        if contract.raises:
            raises = f"it should raise {contract.raises.__name__}"
            yield raises, lambda case: isinstance(case.result_of(right), Exception)


_RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "equals": lambda a, b: a == b,
    "differs from": lambda a, b: a != b,
    "is less than": lambda a, b: a < b,
    "is more than": lambda a, b: a > b,
    "is at most": lambda a, b: a <= b,
    "is at least": lambda a, b: a >= b,
    "is not a multiple of": lambda a, b: bool(b and a % b),
}


def _along(dimension: Dimension, failing: list[Case]) -> Iterator[Condition]:
    values = {case.measures[dimension.name] for case in failing if dimension.name in case.measures}
    if len(values) == 1:
        # A chosen case has some value in every dimension, whatever is wrong with it.
        is_planned = (only := min(values)) in [*dimension.usual, *dimension.corners]
        if (clause := dimension.clause(only)) and (is_planned or len(failing) > 2):
            yield _of([dimension], clause, lambda value: value == only)
    elif values and dimension.range:
        low, high = _outward(min(values), ROUND_FLOOR), _outward(max(values), ROUND_CEILING)
        yield _of([dimension], f"{dimension.subject} is {figure(low)} or more", lambda value: value >= low)
        yield _of([dimension], f"{dimension.subject} is {figure(high)} or less", lambda value: value <= high)


def _outward(value: float, rounding: str) -> float:
    return value if value == round(value) else float(Context(2, rounding).create_decimal(repr(float(value))))


def _of(dimensions: list[Dimension], clause: str, test: Callable[..., Any]) -> Condition:
    def holds(case: Case) -> bool | None:
        values = [case.measures.get(dimension.name) for dimension in dimensions]
        return None if any(value is None for value in values) else bool(test(*values))

    return clause, holds


def _about(name: str, predicate: str, test: Callable[[np.ndarray], Any]) -> Condition:
    def holds(case: Case) -> bool | None:
        found = [np.ravel(leaf) for leaf in leaves(case.named.get(name))]
        is_numeric = found and all(leaf.dtype.kind in "if" for leaf in found)
        return bool(is_numeric and test(np.concatenate(found)))

    return f"{name} {predicate}", holds


def _is_odd(test: Callable[[np.ndarray], Any], case: Case) -> bool:
    first = case.args[0]
    return bool(is_matrix(first) and first.dtype.kind in "if" and first.size and test(first))


def _is_negative(result: Any) -> bool:
    return isinstance(result, float | int) and bool(result < 0)
