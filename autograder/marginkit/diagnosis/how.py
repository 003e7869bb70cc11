"""How a function's wrong results differ from the right ones."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from marginkit.checking import Contract, show
from marginkit.checking.cases import Arguments
from marginkit.checking.comparing import Part, WrongShape
from marginkit.checking.contract import Function
from marginkit.checking.nested import holds_floats, mapped
from marginkit.diagnosis.findings import Finding
from marginkit.diagnosis.naming import excuses
from marginkit.diagnosis.smallest import with_rows
from marginkit.model import joined

_ENOUGH = 3  # failing cases, to show a rule that has a free number
_MANY = 12  # to show one that each case meets by luck half the time
_MOST = 0.75
_FACTORS = {2: "twice", 0.5: "half", -1: "the negative of"}


@dataclass(frozen=True)
class Difference:
    text: str = ""
    is_small: bool = False  # the right result is one step away
    is_partial: bool = False  # some part of the result is always right


def how(contract: Contract, findings: list[Finding]) -> Difference:
    failing = [finding for finding in findings if finding.failure]
    if all(finding.error_type for finding in failing):
        return Difference(_same_error(failing))
    if all(isinstance(finding.failure, WrongShape) for finding in failing):
        shape = Difference("Each wrong result has the wrong shape.")
        return _right_for_other_input(contract, findings) or shape
    if not all(finding.wrong_parts for finding in failing):
        return _right_for_other_input(contract, findings) or _of_most(contract, failing)
    found = _relation(failing) or _right_for_other_input(contract, findings) or _tendency(failing)
    parts = _which_parts(failing)
    return Difference(f"{parts} {found.text}".strip(), found.is_small, bool(parts))


def _of_most(contract: Contract, failing: list[Finding]) -> Difference:
    """A fault may show in another way on a few hard cases."""
    for most in ([f for f in failing if f.wrong_parts], [f for f in failing if f.error_type]):
        if len(most) >= _MOST * len(failing) and (found := how(contract, most)).text:
            scope = f"This holds for {len(most)} of the {len(failing)} failures:"
            return replace(found, text=f"{scope} {found.text[0].lower()}{found.text[1:]}")
    return Difference()


def _same_error(failing: list[Finding]) -> str:
    errors = [finding.outcome.error for finding in failing if finding.outcome and finding.outcome.error]
    if len({error.type for error in errors}) > 1:
        return "Each failure is an error that it raises."
    if errors[0].type == "NotYet":
        return ""
    places = {"".join(error.traceback.splitlines()[-2:-1]).partition(", in ")[0] for error in errors}
    place = f", from {places.pop()}" if len(places) == 1 and all(places) else ""
    return f"Each time it raises {errors[0].type}{place}."


def _which_parts(failing: list[Finding]) -> str:
    wrong = [part for finding in failing for part in finding.wrong_parts]
    every = [part for finding in failing for part in finding.parts]
    names = list(dict.fromkeys(part.name for part in wrong))
    sentences = []
    if sound := [name for name in dict.fromkeys(part.name for part in every) if name not in names]:
        sentences.append(f"The fault is in {joined(names)}, and never in {joined(sound, 'or')}.")
    for end, is_there in {"first": lambda i, n: i == 0, "last": lambda i, n: i == n - 1}.items():
        there = [bool(part.item and is_there(*part.item)) for part in wrong]
        if len(failing) >= _ENOUGH and any(part.item and part.item[1] > 1 for part in wrong):
            if all(there):
                sentences.append(f"Only the {end} item of the list is wrong.")
            elif not any(there) and all(part.item for part in wrong):
                sentences.append(f"The {end} item of the list is always right.")
    return " ".join(sentences[:2])


def _relation(failing: list[Finding]) -> Difference | None:
    """A rule that gives every wrong number from the right one."""
    if len(failing) < _ENOUGH:
        return None
    got = [np.concatenate([part.got[part.wrong] for part in f.wrong_parts]) for f in failing]
    wanted = [np.concatenate([part.wanted[part.wrong] for part in f.wrong_parts]) for f in failing]
    all_got, all_wanted = np.concatenate(got), np.concatenate(wanted)
    if not np.isfinite(all_got).any():
        return Difference("Every wrong number is nan or infinite.")
    if np.all(all_got == all_got[0]):
        return Difference(f"Every wrong number is {show(all_got[0])}.")
    rtol = max(1e-4, 2 * failing[0].case.contract.rtol)
    atol = 2 * failing[0].case.contract.atol
    # Flipped labels are all negatives of the right ones, so a rule for some entries shows little.
    everywhere = all(
        (part.wrong | (abs(part.wanted) < 1e3 * atol)).all() for f in failing for part in f.wrong_parts
    )
    is_graded = len(np.unique(np.abs(all_wanted))) >= _ENOUGH

    def is_rule(predicted: list[Any]) -> bool:
        return bool(np.allclose(all_got, np.concatenate(predicted), rtol, atol))

    if not is_graded:
        return None
    largest = np.argmax(np.abs(all_wanted))
    factor = float(all_got[largest] / all_wanted[largest])
    offset = float(np.median(all_got - all_wanted))
    if is_rule([factor * right for right in wanted]):
        words = _FACTORS.get(round(factor, 3), f"{factor:.5g} times")
        if abs(factor - 1) > 1e-3:
            return Difference(f"Every wrong number is {words} the right one.", everywhere or factor < 0)
    if np.allclose(all_got - all_wanted, offset, 1e-3, 0):
        return Difference(
            f"Every wrong number is the right one {'plus' if offset > 0 else 'minus'} {abs(offset):.4g}.",
            True,
        )
    for name, amounts in _quantities(failing).items():
        for words, operation in _OPERATIONS.items():
            predicted = [operation(right, amount) for right, amount in zip(wanted, amounts)]
            if not np.allclose(np.concatenate(predicted), all_wanted, 10 * rtol, atol) and is_rule(predicted):
                return Difference(f"Every wrong number is the right one {words.format(name)}.", True)
    return None


_OPERATIONS: dict[str, Callable[[Any, float], Any]] = {
    "times {}": lambda right, amount: right * amount,
    "divided by {}": lambda right, amount: right / np.float64(amount),
    "plus {}": lambda right, amount: right + amount,
    "minus {}": lambda right, amount: right - amount,
}


def _quantities(failing: list[Finding]) -> dict[str, list[Any]]:
    """The sizes and the single numbers among the arguments."""
    known = [finding.case.measures | finding.case.named for finding in failing]
    subjects = {dimension.name: dimension.subject for dimension in failing[0].case.contract.dimensions}
    found = {subjects.get(name, name): [values.get(name) for values in known] for name in known[0]}
    return {name: values for name, values in found.items() if all(isinstance(v, int | float) for v in values)}


def _tendency(failing: list[Finding]) -> Difference:
    wrong = [part for finding in failing for part in finding.wrong_parts]
    if all(np.allclose(part.got, part.wanted, 0, 0.01 * np.abs(part.wanted).max()) for part in wrong):
        return Difference("Its results are within 1% of the right ones, but not accurate enough.", True)
    long = [part for part in wrong if part.wanted.size > 2]
    if len(long) >= _ENOUGH:
        for text, holds in _REARRANGEMENTS.items():
            if all(map(holds, wrong)) and any(len(np.unique(part.wanted)) > 2 for part in long):
                return Difference(text)
        if place := _place(wrong):
            return Difference(f"Only {place} is wrong.")
    if len(failing) >= _MANY:
        for text, is_so in _SIDES.items():
            if all(is_so(part.got[part.wrong], part.wanted[part.wrong]).all() for part in wrong):
                return Difference(f"Every wrong number is {text}.")
    return Difference()


def _is_multiple(part: Part) -> bool:
    factor = np.vdot(part.got, part.wanted) / np.vdot(part.wanted, part.wanted)
    return bool(factor and np.allclose(part.got, factor * part.wanted, 1e-4, 1e-9))


_REARRANGEMENTS: dict[str, Callable[[Part], Any]] = {
    "The numbers are right, but in the wrong places.": lambda part: np.allclose(
        np.sort(part.got, axis=None), np.sort(part.wanted, axis=None)
    ),
    "Each wrong result is a multiple of the right one, by a factor that varies.": _is_multiple,
    "In each wrong result, every entry is off by the same amount.": lambda part: np.allclose(
        part.got - part.wanted, (part.got - part.wanted).flat[0], 1e-4, 0
    ),
}
_SIDES: dict[str, Callable[[Any, Any], Any]] = {
    "too large": np.greater,
    "too small": np.less,
    "too far from 0": lambda got, wanted: np.abs(got) > np.abs(wanted),
    "too near 0": lambda got, wanted: np.abs(got) < np.abs(wanted),
}


def _place(wrong: list[Part]) -> str:
    """The one entry, row or column, or the diagonal, that holds every wrong number."""
    if len({part.wanted.ndim for part in wrong}) > 1 or (ndim := wrong[0].wanted.ndim) not in (1, 2):
        return ""
    for axis, noun in enumerate(["entry"] if ndim == 1 else ["row", "column"]):
        found = [(int(i), p.wrong.shape[axis]) for p in wrong for i in np.nonzero(p.wrong)[axis]]
        if sum(part.wrong.shape[axis] > 1 for part in wrong) < _ENOUGH + 2:
            continue
        if all(index == length - 1 for index, length in found):
            return f"the last {noun}"
        if len(indices := {index for index, _ in found}) == 1:
            return f"{noun} {indices.pop()}"
    return "the diagonal" if ndim == 2 and all(np.equal(*np.nonzero(p.wrong)).all() for p in wrong) else ""


def _right_for_other_input(contract: Contract, findings: list[Finding]) -> Difference | None:
    if sum(bool(finding.failure) for finding in findings) < _ENOUGH:
        return None
    found = [text for text, form in _other_inputs(contract) if excuses(findings, form) is not None]
    if len(found) != 1:
        return None
    return Difference(f"On every case it gives what would be right if {found[0]}.")


@lru_cache(maxsize=128)  # cases remember each form's results
def _other_inputs(contract: Contract) -> list[tuple[str, Function]]:
    def form(change: Callable[[Arguments], Arguments], *args: Any) -> Any:
        return contract.right and contract.right(*change(args))

    return [(text, partial(form, change)) for text, change in _changes(contract)] if contract.right else []


def _changes(contract: Contract) -> Iterator[tuple[str, Callable[[Arguments], Arguments]]]:
    for position, name in enumerate(contract.parameters):
        for words, change in _CHANGES.items():
            yield words.format(name), partial(_changed, position, change)
    for end, kept in {"first": slice(1, None), "last": slice(-1)}.items():
        yield f"the {end} row were left out", partial(with_rows, kept)


_CHANGES: dict[str, Callable[[Any], Any]] = {
    "{} were 0": lambda value: 0 * value,
    "{} were 1": lambda value: 0 * value + 1,
    "{} were negated": np.negative,
    "{} had no minus signs": np.abs,
    "{} were doubled": lambda value: 2 * value,
    "{} were halved": lambda value: value / 2,
    "{} were squared": np.square,
    "{} were its square root": np.sqrt,
    "{} were larger by 1": lambda value: value + 1,
    "{} were smaller by 1": lambda value: value - 1,
    "{} had its fractions cut off": lambda value: np.trunc(value) if holds_floats(value) else value,
    "{} were sorted": np.sort,
    "{} were reversed": lambda value: value[::-1],
}


def _changed(position: int, change: Callable[[Any], Any], args: Arguments) -> Arguments:
    return (*args[:position], mapped(change, args[position]), *args[position + 1 :])
