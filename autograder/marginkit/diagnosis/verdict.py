"""Puts a sweep's findings together: what the student reads, and the share of the points that they keep."""

import math
import warnings
from dataclasses import replace

from marginkit.checking import CHANGES_ARGUMENTS, MAIN_IDEA, NOTHING, Contract, Failure, Mistake
from marginkit.diagnosis.findings import Finding, gives
from marginkit.diagnosis.how import Difference, how
from marginkit.diagnosis.naming import named_mistake
from marginkit.diagnosis.smallest import Try, pasteable, smallest
from marginkit.diagnosis.where import where

CORNERS_ONLY, HALF = 0.75, 0.5
_SOME, _MOST, _NEARLY_ALL = 0.1, 0.7, 0.9  # of the ordinary cases
_PLENTY = 8  # failures
_CONSTANT = Mistake("constant", "The function returns the same result, whatever it is given.", NOTHING)


def diagnosed(
    contract: Contract, findings: list[Finding], ordinary: int, run: Try
) -> tuple[Failure, Finding]:
    """The failure, and the case that it shows. `ordinary` counts those planned: a loop cuts a sweep short."""
    hung = not findings[-1].outcome and sum(bool(finding.failure) for finding in findings) > _PLENTY
    findings = findings[:-1] if hung else findings  # those that came back say more
    changes = [finding for finding in findings if finding.mistake == CHANGES_ARGUMENTS]
    others = [finding for finding in findings if finding.failure and finding not in changes]
    # The line that writes into an array of floats raises an error on one of integers.
    only_changes = bool(changes) and all("UFunc" in finding.error_type for finding in others)
    if not only_changes:  # the results' fault is the one to explain
        findings = [replace(each, failure=None) if each in changes else each for each in findings]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # wrong forms divide by zero, and average nothing
        mistake = CHANGES_ARGUMENTS if only_changes else named_mistake(contract, findings)
        if _is_constant(findings) and not (mistake and mistake.keeps < HALF):
            mistake = _CONSTANT
        shown = smallest(_telling(findings, mistake), (lambda cases: []) if hung else run)
        evidence = findings if shown in findings else [*findings, shown]
        difference = Difference() if mistake else how(contract, evidence)
        is_void = mistake and mistake.keeps == NOTHING  # where it happens to be right says nothing
        extent, is_confined = where(contract, evidence)
        sentences = [] if is_void else [extent, difference.text]
    assert shown.failure
    failure = Failure(shown.failure.message, mistake, shown.failure.traceback)
    failure.kept = _kept(_share_right(findings, ordinary), mistake, difference, is_confined)
    if changes and not only_changes:
        sentences.append("It also changes an argument that it should leave alone.")
        failure.kept = min(failure.kept, HALF)
    if hung:
        sentences.append("The next case did not come back, so the rest were not tried.")
        failure.kept = min(failure.kept, HALF)
    failure.pattern, failure.example = " ".join(filter(None, sentences)), pasteable(shown.case)
    return failure, shown


def _is_constant(findings: list[Finding]) -> bool:
    first = findings[0].outcome
    if len(findings) < 10 or not first or first.error or findings[0].case.contract.through:
        return False
    return all(gives(finding, first.value) for finding in findings)


def _telling(findings: list[Finding], mistake: Mistake | None) -> list[Finding]:
    """The failures to choose an example from: one that never came back, or those that show the mistake."""
    failing = [finding for finding in findings if finding.failure]
    return [f for f in failing if not f.outcome or (mistake and f.mistake == mistake)] or failing


def _share_right(findings: list[Finding], ordinary: int) -> float:
    counted = [finding for finding in findings if finding.case.kind == "ordinary" or not ordinary]
    return sum(not finding.failure for finding in counted) / (ordinary or len(findings))


def _kept(share: float, mistake: Mistake | None, difference: Difference, is_confined: bool) -> float:
    if mistake and mistake.keeps < HALF:
        # An answer that is right on nearly every ordinary case has not missed the main idea altogether.
        return HALF if share >= _NEARLY_ALL and mistake.keeps > NOTHING else mistake.keeps
    if share >= _NEARLY_ALL:
        return CORNERS_ONLY
    if mistake:
        return mistake.keeps
    if difference.is_small or share >= _MOST:
        return HALF
    has_merit = difference.is_partial or (is_confined and share >= _SOME)
    return max(math.floor(5 * share) / 10, MAIN_IDEA if has_merit else NOTHING)
