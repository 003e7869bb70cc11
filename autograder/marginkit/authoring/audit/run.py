"""Audits one homework: chooses the trials, runs them and counts the verdicts."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any

from rich.table import Table

from marginkit.authoring.audit.mutants import load_equivalents, make_mutants
from marginkit.authoring.audit.specimens import Specimen, load_specimens
from marginkit.authoring.audit.trials import Trial, Verdict, run_trial
from marginkit.checking import Choice, Value
from marginkit.grading.cell_checks import CellCheck
from marginkit.grading.grader import Grader
from marginkit.grading.suite import collected
from marginkit.grading.workers import run_all
from marginkit.model import Homework, KitError, Question, definitions, did_you_mean

_COUNTED = ("right", "wrong", "mutant")
# Whatever a function returns, its checks must fail it rather than crash.
_JUNK = [
    "None", "'text'", "float('nan')", "[]", "[[1.0, 2.0], [3.0]]", "object()", "{'a': 1}",
    "[[[0.0] * 2] * 3] * 5", "(None, None)", "([], [], [])", "('a', 'b', 'c', 'd')", "[1e308, -1e308]",
]  # fmt: skip
_JUNK_FORMS = {
    "def": "def {name}(*args, **kwargs): return {junk}",
    "class": "class {name}:\n    def __init__(self, *args, **kwargs): pass\n"
    "    def __getattr__(self, name): return lambda *args, **kwargs: {junk}",
    "": "{name} = {junk}",
}


def plan(homework: Homework, only: Sequence[str] = (), mutants: bool = True, seeds: int = 0) -> list[Trial]:
    questions = homework.coding_questions
    ids = [question.id for question in questions]
    if unknown := next((name for name in only if name not in ids), None):
        raise KitError(f"{homework.name} has no coding question {unknown!r}. {did_you_mean(unknown, ids)}")
    specimens = load_specimens(homework)
    trials = [Trial("blank")]
    for seed in [None, *map(str, range(1, seeds + 1))]:
        trials.append(Trial("solution", None, seed))
        trials += [Trial("right" if specimen.right else "wrong", specimen, seed) for specimen in specimens]
    with collected(homework) as suite:
        for question in questions:
            trials += _junk(homework, question, [check.declared for check in suite.checks[question.id]])
    trials += [Trial("mutant", mutant) for mutant in make_mutants(homework)] if mutants else []
    return [trial for trial in trials if not trial.answer or trial.answer.question in (only or ids)]


def _junk(homework: Homework, question: Question, checks: list[Any]) -> Iterator[Trial]:
    cells = (homework.cells[place].source for place in question.answer_cells)
    forms = {each.name: _JUNK_FORMS[each.kind] for cell in cells for each in definitions(cell)}
    values = [check for check in checks if isinstance(check, Value)]
    tested = "".join(check.source for check in checks if isinstance(check, CellCheck))
    names = [name for name in question.functions if not tested or re.search(rf"\b{name}\(", tested)]
    for name, junk in product([*names, *(value.variable for value in values)], _JUNK):
        code = forms.get(name, _JUNK_FORMS[""]).format(name=name, junk=junk)
        yield Trial("junk", Specimen(question.id, f"{name} returns {junk}", False, code))
    for value in values:
        others = [f"{value.variable} * 1.3 + 0.1"] if value.form == "number" else []
        if isinstance(value, Choice):
            others = [repr(option) for option in value.options if value.right not in (option, [option])]
        for other in others:
            yield Trial("decoy", Specimen(question.id, other, False, f"{value.variable} = {other}"))


def run_trials(homework: Homework, trials: list[Trial], jobs: int) -> Iterator[Verdict]:
    open_grader = partial(Grader, homework, confine="if possible")
    on_crash = partial(Verdict, problems=["kills the grading process"])
    return run_all(open_grader, run_trial, trials, jobs, on_crash)


def problems(homework: Homework, verdicts: list[Verdict]) -> list[str]:
    pairs = sorted((str(verdict.trial), problem) for verdict in verdicts for problem in verdict.problems)
    # A broken check would give the same traceback for every trial.
    distinct = {problem if "\n" in problem else trial + problem: (trial, problem) for trial, problem in pairs}
    found = [f"{trial} {problem}" for trial, problem in distinct.values()]
    equivalents = load_equivalents(homework)
    caught = {v.trial.name: v.caught for v in verdicts if v.trial.kind == "mutant" and not v.problems}
    survivors = sorted(name for name in caught if not caught[name] and name not in equivalents)
    found += [f"surviving mutant  {json.dumps(name, ensure_ascii=False)}:" for name in survivors]
    existing = {mutant.name for mutant in make_mutants(homework)}
    for name in equivalents:
        if caught.get(name) or name not in existing:
            cause = "a check fails it" if caught.get(name) else "no longer made"
            found.append(f"listed as equivalent, but {cause}: {name}")
    return found


def table(homework: Homework, verdicts: list[Verdict]) -> Table:
    headings = ["Right:\nkept", "Wrong:\ncaught", "Wrong:\nnamed", "Wrong:\nself-check"]
    headings += ["Mutants:\ncaught", "Mutants:\nequivalent"]
    result = Table("Question", title=homework.name, title_justify="left", pad_edge=False, box=None)
    for heading in headings:
        result.add_column(heading, justify="right")
    equivalents = load_equivalents(homework)

    def row(chosen: list[Verdict]) -> list[str]:
        right, wrong, mutants = ([v for v in chosen if v.trial.kind == kind] for kind in _COUNTED)
        real = [v.caught for v in mutants if v.trial.name not in equivalents]
        columns = [[not v.problems for v in right], [v.caught for v in wrong], [v.named for v in wrong]]
        columns += [[v.warned for v in wrong], real]
        return [*(f"{sum(column)}/{len(column)}" for column in columns), str(len(mutants) - len(real))]

    own_seed = [verdict for verdict in verdicts if not verdict.trial.seed]
    for question in homework.questions:
        if chosen := [v for v in own_seed if v.trial.answer and v.trial.answer.question == question.id]:
            result.add_row(question.id, *row(chosen))
    result.add_row("all", *row(own_seed), style="bold")
    return result
