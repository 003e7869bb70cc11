"""Judges one case."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from marginkit.checking import CHANGES_ARGUMENTS, NOTHING, Contract, Failure, Mistake, compare, fail, show
from marginkit.checking.cases import Case
from marginkit.checking.comparing import Mismatch, Part
from marginkit.student import Outcome

FORBIDDEN = Mistake("forbidden-call", "That call does the task for you. Write the method yourself.", NOTHING)


@dataclass(frozen=True, eq=False)
class Finding:
    case: Case
    outcome: Outcome | None  # None if the call never came back
    failure: Failure | None

    @property
    def error_type(self) -> str:
        return self.outcome.error.type if self.outcome and self.outcome.error else ""

    @property
    def mistake(self) -> Mistake | None:
        return self.failure.mistake if self.failure else None

    @property
    def parts(self) -> list[Part]:
        """Empty unless the answer has the right form and wrong numbers."""
        return self.failure.parts if isinstance(self.failure, Mismatch) else []

    @property
    def wrong_parts(self) -> list[Part]:
        return [part for part in self.parts if part.wrong.any()]


def judged(case: Case, outcome: Outcome) -> Finding:
    try:
        with np.errstate(all="ignore"):
            _judge(case.contract, case, outcome)
    except AssertionError as raised:
        failure = raised if isinstance(raised, Failure) else Failure(str(raised) or "The result is wrong.")
        return Finding(case, outcome, failure.with_traceback(None))
    return Finding(case, outcome, None)


def _judge(contract: Contract, case: Case, outcome: Outcome) -> None:
    if outcome.forbidden:
        fail(f"It calls {outcome.forbidden}.", FORBIDDEN)
    wanted = contract.right and case.result_of(contract.right)
    if isinstance(wanted, Exception):
        _expect_raised(contract, case, outcome, wanted)
        return
    if error := outcome.error:
        if error.type == "NotYet":  # a driver's `expect`
            fail(error.text)
        raise Failure(f"It raised {error}", None, error.traceback)
    _expect_value(contract, case, outcome, wanted)
    for name in (contract.parameters[position] for position in outcome.changed if position < len(case.args)):
        if name not in contract.may_change:
            fail(f"It changed its argument {name}.", CHANGES_ARGUMENTS)


def _expect_raised(contract: Contract, case: Case, outcome: Outcome, wanted: Exception) -> None:
    if not contract.raises or not isinstance(wanted, contract.raises):
        raise RuntimeError(f"`right` raises {wanted!r} on {show(case.args)}") from wanted
    if not ((error := outcome.error) and error.is_a(contract.raises.__name__)):
        did = f"raised {error}" if error else f"returned {show(outcome.value)}"
        message = f"It {did}, but should raise {contract.raises.__name__}. {wanted}".strip()
        raise Failure(message, None, error.traceback if error else "")


def _expect_value(contract: Contract, case: Case, outcome: Outcome, wanted: Any) -> None:
    """By the first that the contract has of `judge`, `right` and `self_check`."""
    if contract.judge:
        contract.judge(outcome, *case.values)
    # An example is also tested as the notebook tests it, so that failing there always costs something.
    is_example = case.kind == "example"
    if (contract.right and not contract.judge) or (is_example and not contract.self_check):
        expect_equal(contract, outcome.value, wanted)
    if contract.self_check and not contract.plots and (is_example or not (contract.judge or contract.right)):
        _run_self_check(contract, case, outcome.value)


def expect_equal(contract: Contract, got: Any, wanted: Any) -> None:
    if not contract.tidy:
        return compare(got, wanted, contract.rtol, contract.atol, contract.returns)
    try:
        tidied = contract.tidy(got)
    except Exception:  # it is written for answers of the right form, so this one's form is at fault
        compare(got, wanted, contract.rtol, contract.atol, contract.returns)
    else:
        try:
            compare(tidied, contract.tidy(wanted), contract.rtol, contract.atol, contract.returns)
        except Mismatch as mismatch:
            mismatch.message = _as_returned(contract, got, wanted, mismatch)
            raise


def _as_returned(contract: Contract, got: Any, wanted: Any, mismatch: Mismatch) -> str:
    """A student who pastes the call sees the values as they were before `tidy`."""
    wrong = {(part.name, part.item) for part in mismatch.parts if part.wrong.any()}
    try:
        compare(got, wanted, contract.rtol, contract.atol, contract.returns)
    except Mismatch as raw:
        parts = (part for part in raw.parts if part.wrong.any() and (part.name, part.item) in wrong)
        return next((f"Here {part}" for part in parts), mismatch.message)
    except Failure as failure:
        return failure.message
    return mismatch.message


def _run_self_check(contract: Contract, case: Case, value: Any) -> None:
    assert contract.self_check
    try:
        contract.self_check(value, *case.values)
    except AssertionError:
        raise
    except Exception:
        fail(f"It returned {show(value)}, which does not have the form that the docstring gives.")


def gives(finding: Finding, result: Any) -> bool:
    """Whether the student's function did what a form did: returned this value, or raised such an error."""
    if not (outcome := finding.outcome):
        return False
    if outcome.error or isinstance(result, Exception):
        return bool(outcome.error and outcome.error.is_a(type(result).__name__))
    try:
        with np.errstate(all="ignore"):
            expect_equal(finding.case.contract, outcome.value, result)
    except Exception:  # a wrong form's value may be beyond `tidy` too
        return False
    return True
