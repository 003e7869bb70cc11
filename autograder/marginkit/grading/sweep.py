"""Runs a contract on one submission."""

from functools import partial

from marginkit.checking import Contract
from marginkit.checking.cases import Case, examples, hidden_cases, more_cases, rescaled
from marginkit.checking.code import definitions, is_code, literal
from marginkit.diagnosis.findings import Finding, judged
from marginkit.diagnosis.smallest import Try
from marginkit.diagnosis.verdict import diagnosed
from marginkit.grading.calls import Calls
from marginkit.sandbox.protocol import Batch, Call, Inputs

_PUBLIC_SEED = 0
_FEW = 8  # failures, after which more such cases are tried, for the diagnosis
_FLUKES = 2


def sweep(contract: Contract, calls: Calls, seed: int, preview: bool) -> None:
    """Raises the diagnosis if any case fails.

    A preview may be shown before the deadline. It tries only the examples, and if one fails, explains that
    from ordinary cases that are no secret.
    """
    run = partial(_findings, contract, calls)
    findings = run(examples(contract))
    if preview and not any(finding.failure for finding in findings):
        return
    cases = hidden_cases(contract, _PUBLIC_SEED if preview else seed)
    ordinary = [case for case in cases if case.kind == "ordinary"]
    if findings[-1].outcome:
        findings += run(ordinary if preview else cases)
    if contract.erratic and findings[-1].outcome and sum(bool(each.failure) for each in findings) <= _FLUKES:
        findings = [each for each in findings if not (each.failure and _is_fluke(each.case, run))]
    failing = [finding.case for finding in findings if finding.failure]
    if len(failing) < _FEW and findings[-1].outcome and not preview:
        corners = list(dict.fromkeys(case.corners for case in failing if case.corners))[:3]
        findings += run([case for each in corners for case in more_cases(contract, seed, each)])
    if failing:
        failure, shown = diagnosed(contract, findings, len(ordinary), run)
        calls.printed = shown.outcome.printed if shown.outcome else calls.printed
        if contract.plots and calls.wants_picture and shown.outcome:
            run([shown.case], picture=True)
        raise failure


def _is_fluke(case: Case, run: Try) -> bool:
    """Now and then a solver stalls on a sound problem. A fault in the answer fails its neighbours too."""
    again = run(rescaled(case))
    return sum(not finding.failure for finding in again) > len(again) / 2


def _findings(contract: Contract, calls: Calls, cases: list[Case], picture: bool = False) -> list[Finding]:
    """One for each case, up to the first that loops or crashes."""
    if not cases:
        return []
    call = Call(contract.function, (), watch=list(contract.watch), draws=contract.plots, picture=picture)
    functions = dict.fromkeys(arg for case in cases for arg in case.args if callable(arg))
    batch = Batch(
        call,
        [_inputs(case) for case in cases],
        definitions="\n".join(definitions([*functions, contract.through])),
        through=contract.through.__name__ if contract.through else "",
        forbids=list(contract.forbids),
    )
    outcomes, fatal = calls.call_each(batch)
    findings = [judged(case, outcome) for case, outcome in zip(cases, outcomes)]
    return [*findings, Finding(cases[len(outcomes)], None, fatal)] if fatal else findings


def _inputs(case: Case) -> Inputs:
    code = {position: literal(arg) for position, arg in enumerate(case.args) if is_code(arg)}
    return [None if position in code else arg for position, arg in enumerate(case.args)], code
