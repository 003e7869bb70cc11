"""Names a mistake only if it explains the whole sweep."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from marginkit.checking import NOTHING, Contract, Mistake, Symptom
from marginkit.checking.contract import Function
from marginkit.checking.nested import holds_floats, leaves, mapped
from marginkit.diagnosis.findings import FORBIDDEN, Finding, gives

NO_RETURN = Mistake("no-return", "The function returns None. Is a return statement missing?", NOTHING)
ROUNDED = Mistake("rounded", "The result is rounded. Return it in full.")
TRUNCATED = Mistake(
    "truncated",
    "Fractions are cut off. Look for //, int(...), or an array of integers, such as np.zeros_like makes "
    "from integers.",
)
RETURN_ORDER = Mistake(
    "return-order", "The values are right, but returned in another order. See the docstring."
)
TRANSPOSED = Mistake("transposed", "The result is transposed: its rows should be its columns.")
_CUTS: list[tuple[Mistake, Function]] = [
    (ROUNDED, partial(np.round, decimals=places)) for places in range(13)
]
_CUTS += [(TRUNCATED, np.trunc), (TRUNCATED, np.floor)]


def named_mistake(contract: Contract, findings: list[Finding]) -> Mistake | None:
    failing = [finding for finding in findings if finding.failure]
    judged = {finding.mistake for finding in failing}
    if FORBIDDEN in judged:
        return FORBIDDEN
    if not contract.plots and all(_returned_none(finding) for finding in findings):
        return NO_RETURN
    fits = [(excuses(findings, form), mistake) for mistake, form in contract.wrong if callable(form)]
    fewest = min((count for count, _ in fits if count is not None), default=0)
    forms = {mistake for count, mistake in fits if count == fewest}
    if len(forms) == 1:
        return forms.pop()
    general = _general(contract, findings)
    symptoms = ((mistake, form) for mistake, form in contract.wrong if isinstance(form, Symptom))
    shown = (mistake for mistake, symptom in symptoms if all(_shows(each, symptom) for each in failing))
    unanimous = judged.pop() if len(judged) == 1 else None
    return next(general, None) or next(shown, None) or unanimous


def excuses(findings: list[Finding], form: Function) -> int | None:
    """None unless the student's function is this form, on the cases that it gets right too.

    Where the form breaks down, theirs may do anything. This counts the cases excused in that way.
    """
    evidence = breakdowns = excused = 0
    for finding in sorted(findings, key=lambda finding: not finding.failure):
        result = finding.case.result_of(form)
        if gives(finding, result):
            evidence += _differs_in_value(finding)
        elif _is_undefined(result):
            breakdowns, excused = breakdowns + bool(finding.failure), excused + 1
        else:
            return None
    return excused if evidence > breakdowns else None


def _is_undefined(result: Any) -> bool:
    floats = (leaf for leaf in leaves(result) if holds_floats(leaf))
    return isinstance(result, Exception) or not all(np.isfinite(leaf).all() for leaf in floats)


def _differs_in_value(finding: Finding) -> bool:
    right = finding.case.contract.right
    is_right = right is not None and gives(finding, finding.case.result_of(right))
    return bool(finding.failure and not finding.error_type and not is_right)


def _returned_none(finding: Finding) -> bool:
    return bool(finding.outcome and not finding.outcome.error and finding.outcome.value is None)


def _shows(finding: Finding, symptom: Symptom) -> bool:
    if not (finding.outcome and finding.failure and re.search(symptom.saying, finding.failure.message)):
        return False
    try:
        return not symptom.shown_by or bool(symptom.shown_by(finding.outcome, *finding.case.values))
    except Exception:  # the answer does not even have the form that the symptom is about
        return False


def _general(contract: Contract, findings: list[Finding]) -> Iterator[Mistake]:
    """Those of the mistakes that any function can make which explain the sweep."""
    failing = [finding for finding in findings if finding.failure]
    # Zeros are no evidence, since any small number rounds to one, and nor is a right value that is whole.
    wrong = [(part.got[part.wrong], part.wanted[part.wrong]) for f in failing for part in f.wrong_parts]
    if any(np.any((got != 0) & (np.abs(wanted - wanted.round()) > 1e-6)) for got, wanted in wrong):
        for mistake, cut in _CUTS:
            is_habit = mistake != ROUNDED or all(_is_cut(cut, each) for each in findings if not each.failure)
            if is_habit and all(_loses_digits(cut, each) for each in failing):
                yield mistake
    changes: list[tuple[Mistake, Function]] = [(TRANSPOSED, partial(mapped, _transposed))]
    changes += [
        (RETURN_ORDER, partial(_exchanged, *two)) for two in combinations(range(len(contract.returns)), 2)
    ]
    if (right := contract.right) and any(map(_differs_in_value, failing)):
        for mistake, change in changes:
            if all(gives(finding, change(finding.case.result_of(right))) for finding in findings):
                yield mistake


def _loses_digits(cut: Function, finding: Finding) -> bool:
    """Exactly, since an answer that is merely close is within the tolerance of some rounding."""
    for part in finding.wrong_parts:
        slack = 1e-9 * np.abs(part.wanted)  # the student's own value may lie on the other side of a cut
        nearby = [cut(part.wanted - slack), cut(part.wanted), cut(part.wanted + slack)]
        if not np.isclose(part.got, nearby, 1e-13, 0).any(axis=0).all():
            return False
    return bool(finding.wrong_parts)


def _is_cut(cut: Function, finding: Finding) -> bool:
    """Whoever rounds a result does so where it passes, too."""
    floats = [leaf for leaf in leaves(finding.outcome and finding.outcome.value) if holds_floats(leaf)]
    return not floats or any(np.allclose(cut(leaf), leaf, 1e-13, 0) for leaf in floats)


def _transposed(leaf: Any) -> Any:
    return leaf.T if isinstance(leaf, np.ndarray) else leaf


def _exchanged(first: int, second: int, value: Any) -> Any:
    if isinstance(value, list):
        return [_exchanged(first, second, item) for item in value]
    if not isinstance(value, tuple):
        return value
    items = list(value)
    items[first], items[second] = items[second], items[first]
    return tuple(items)
