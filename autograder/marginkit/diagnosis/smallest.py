"""The smallest failing input, in round numbers where the contract's promise allows, as a call to paste."""

import textwrap
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from marginkit.checking.cases import Arguments, Case
from marginkit.checking.code import definitions, literal, wrapped
from marginkit.checking.nested import holds_floats, mapped
from marginkit.checking.plan import CHEAP
from marginkit.diagnosis.findings import Finding

Try = Callable[[list[Case]], list[Finding]]
_ROUNDS = 12
_WIDTH = 88


def smallest(failing: list[Finding], run: Try) -> Finding:
    best = min(sorted(failing, key=lambda finding: finding.case.size)[:20], key=_length)
    if not best.case.contract.promise or not all(finding.outcome for finding in failing):
        return best  # a changed input might be out of bounds, or loop again
    starts = [best, *(finding for finding in failing[:4] if finding is not best)]
    for _ in range(_ROUNDS if best.case.contract.cases >= CHEAP else _ROUNDS // 3):
        tries = {case: start for start in starts for case in _simpler(start.case)}
        tries = {case: start for case, start in tries.items() if len(literal(case.args)) < _length(best)}
        alike = [found for found in run(list(tries)) if _fails_alike(found, tries[found.case])]
        if not alike:
            break
        starts = [best := min(alike, key=_length)]
    return best


def _length(finding: Finding) -> int:
    return len(literal(finding.case.args))


def _fails_alike(found: Finding, start: Finding) -> bool:
    kinds = [(type(each.failure), each.mistake, each.error_type) for each in (found, start)]
    return bool(found.outcome) and kinds[0] == kinds[1]


def _simpler(case: Case) -> Iterator[Case]:
    changes: list[Callable[[Arguments], Arguments]] = []
    changes += [partial(mapped, partial(_rounded, digits)) for digits in (0, 1, 2, 3, 5, 8)]
    if rows := _rows(case.args):
        for share in {max(1, rows // parts) for parts in (2, 4, 8)}:
            cuts = [np.arange(start, min(start + share, rows)) for start in range(0, rows, share)][:8]
            changes += [
                partial(with_rows, np.delete(np.arange(rows), cut)) for cut in cuts if len(cut) < rows
            ]
    for change in changes:
        simpler = Case(case.contract, change(case.args), "shrunk", case.clauses)
        if _is_sound(simpler):
            yield simpler


def _is_sound(case: Case) -> bool:
    try:
        if case.fault():
            return False
    except Exception:  # an argument lost rows that were not the data's
        return False
    result = case.contract.right and case.result_of(case.contract.right)
    return not isinstance(result, Exception) or type(result) is case.contract.raises


def _rounded(digits: int, leaf: Any) -> Any:
    """To so many significant digits, or with none to a whole number."""
    if not holds_floats(leaf):
        return leaf
    result = np.array(leaf)  # in the same memory order
    result.flat[:] = [float(f"{x:.{digits}g}") if digits else float(np.rint(x)) + 0.0 for x in result.flat]
    return result if isinstance(leaf, np.ndarray) else float(result)


def _rows(args: Arguments) -> int:
    first = args[0] if args else None
    return len(first) if isinstance(first, list) or (isinstance(first, np.ndarray) and first.ndim) else 0


def with_rows(kept: Any, args: Arguments) -> Arguments:
    """Only these rows of the first argument, and of any other that is as long."""
    rows = _rows(args)

    def cut(arg: Any) -> Any:
        if not rows or _rows((arg,)) != rows:
            return arg
        if isinstance(arg, list):
            return [arg[row] for row in np.arange(rows)[kept]]
        return np.asfortranarray(arg[kept]) if np.isfortran(arg) else arg[kept]

    return tuple(map(cut, args))


def pasteable(case: Case) -> str:
    contract = case.contract
    called = contract.through.__name__ if contract.through else contract.function
    first = [contract.function] if contract.through else ["plt.subplots()[1]"] if contract.plots else []
    call = f"{called}({', '.join([*first, *map(literal, case.args)])})"
    if len(call) > _WIDTH:
        named = zip(contract.parameters, case.args)
        lines = [f"{text}," for text in first] + [f"{wrapped(arg, _WIDTH - 12)},  # {n}" for n, arg in named]
        call = "\n".join([f"{called}(", *(textwrap.indent(line, "    ") for line in lines), ")"])
    return "\n\n".join([*definitions([*case.args, contract.through]), call])
