"""One notebook through the real grader, and whether its grade was the right one."""

import json
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from msgspec.structs import replace

from marginkit.authoring.audit.mutants import Mutant
from marginkit.authoring.audit.specimens import Specimen, insert, read_notebook
from marginkit.checking import Failure, expect
from marginkit.grading.calls import Attempt, Calls
from marginkit.grading.grader import Grader
from marginkit.grading.notebook import Notebook
from marginkit.intake.work import Work, read_work
from marginkit.model import Homework, Question, Result
from marginkit.model.source import NOT_YET
from marginkit.sandbox.process import Meter
from marginkit.sandbox.protocol import Reading

# A decoy is well formed, and wrong.
Kind = Literal["solution", "blank", "right", "wrong", "junk", "decoy", "mutant"]
# A mutant does the reference's work or loops, so there is no need to wait as long as for a student.
_MUTANT_SHARE = 1 / 4
_stored = cache(read_notebook)


@dataclass(frozen=True)
class Trial:
    kind: Kind
    answer: Specimen | Mutant | None = None
    seed: str | None = None  # None is the course's own

    @property
    def name(self) -> str:
        return self.answer.name if self.answer else ""

    def __str__(self) -> str:
        name = f"{self.kind} {self.answer.question}/{self.name}" if self.answer else f"the {self.kind}"
        return f"{name}, under seed {self.seed}," if self.seed else name


@dataclass
class Verdict:
    trial: Trial
    problems: list[str] = field(default_factory=list)
    caught: bool = False
    named: bool = False
    warned: bool = False  # by the notebook's own self-check


def run_trial(grader: Grader, trial: Trial) -> Verdict:
    homework, answer = grader.homework, trial.answer
    grader.seed = trial.seed or homework.course.seed
    grader.limits = limits = homework.course.settings.limits
    if trial.kind == "mutant":
        grader.limits = replace(limits, call_seconds=_MUTANT_SHARE * limits.call_seconds)
    work = read_work({f"{homework.name}.ipynb": json.dumps(_notebook(homework, trial)).encode()}, homework)
    chosen = {question.id for question in homework.questions}
    if answer and trial.kind in ("junk", "decoy", "mutant"):
        chosen = {answer.question}
    elif answer and (trial.seed or trial.kind == "wrong"):  # the solution's own trial covers the rest
        chosen = _affected(grader, answer.question)
    result = grader.grade_work(
        work, lambda check: check if check.question in chosen else None, pictures=False
    )
    if result.status == "grader_error":
        return Verdict(trial, [f"breaks a check. {result.error}"])
    lost = {q.id: next(c for c in q.checks if c.status == "failed") for q in result.questions if q.failures()}
    verdict = Verdict(trial, caught=bool(answer and answer.question in lost))
    if trial.kind == "blank":
        verdict.problems += [f"earns {q.score:g} on {q.id}" for q in result.questions if q.score]
    if trial.kind in ("wrong", "junk", "decoy") and not verdict.caught:
        verdict.problems.append("keeps its points")
    if trial.kind == "decoy" and answer:
        own = [question for question in homework.questions if question.id == answer.question]
        verdict.problems += ["fails the self-check, which so gives the answer away"] * bool(
            _failed_self_checks(grader, work, own)
        )
    if trial.kind == "junk":
        kept = [c.id for q in result.questions for c in q.checks if c.kept >= c.points / 2 > 0]
        verdict.problems += [f"keeps half of {check}" for check in kept]
    if trial.kind in ("solution", "right", "wrong"):
        expected = answer.question if answer and trial.kind == "wrong" else None
        unfair = {question: check for question, check in lost.items() if question != expected}
        verdict.problems += [f"loses points on {q}. {c.id}: {c.message}" for q, c in unfair.items()]
    if trial.kind in ("solution", "right"):
        verdict.problems += [f"needs review: {result.notes[0]}"] if result.status != "graded" else []
        graded = [question for question in homework.coding_questions if question.id in chosen]
        verdict.problems += [] if trial.seed else _failed_self_checks(grader, work, graded)
    if trial.kind == "wrong" and isinstance(answer, Specimen):
        _judge_diagnosis(verdict, answer, result)
        _judge_credit(verdict, answer, result)
        own = [question for question in homework.questions if question.id == answer.question]
        verdict.warned = not trial.seed and bool(_failed_self_checks(grader, work, own))
    return verdict


def _affected(grader: Grader, question: str) -> set[str]:
    """This question, those whose reference answers call its functions, and those that may call anything."""
    grader.judge.reference.begin(Meter())
    grader.judge.reference.load(Reading())
    homework, uses = grader.homework, grader.judge.reference.uses
    own = {name for q in homework.questions if q.id == question for name in q.names}
    callers = {q.id for q in homework.questions if any(own & {*uses.get(name, [])} for name in q.names)}
    plain = {id for id, checks in grader.judge.suite.checks.items() if not all(c.contract for c in checks)}
    return {question} | callers | plain


def _notebook(homework: Homework, trial: Trial) -> dict[str, Any]:
    stored = _stored(homework, "assignments" if trial.kind == "blank" else "solutions")
    notebook = {**stored, "cells": [dict(cell) for cell in stored["cells"]]}
    if isinstance(trial.answer, Mutant):
        notebook["cells"][trial.answer.cell]["source"] = trial.answer.source
    elif trial.answer:
        insert(trial.answer, notebook, homework)
    return notebook


def _judge_diagnosis(verdict: Verdict, specimen: Specimen, result: Result) -> None:
    names = {check.mistake: check.id for q in result.questions for check in q.checks if check.mistake}
    verdict.named = specimen.mistake in names
    verdict.problems += [f"is called {name} by {names[name]}" for name in names if name != specimen.mistake]
    if specimen.mistake and verdict.caught and not names:
        verdict.problems.append(f"is not recognised as {specimen.mistake}")


def _judge_credit(verdict: Verdict, specimen: Specimen, result: Result) -> None:
    for check in (check for question in result.questions for check in question.checks if check.example):
        share = check.kept / check.points if check.points else 0.5
        if (specimen.keeps == "least" and share < 0.5) or (specimen.keeps == "most" and share > 0.5):
            verdict.problems.append(
                f"keeps {share:.0%} of {check.id}, but should keep at {specimen.keeps} half"
            )


def _failed_self_checks(grader: Grader, work: Work, questions: list[Question]) -> list[str]:
    problems, checks = [], grader.judge.suite.checks
    # An imported test includes its self-check.
    questions = [q for q in questions if not any(check.is_cell for check in checks[q.id])]
    with closing(Notebook(grader.launcher, grader.homework, work, grader.limits)) as notebook:
        notebook.want(*(question.source for question in questions))
        for question in questions:
            # A later question may use the same variable, so its self-check is run where it stands.
            cell = work.reaches(question.place) if question.variables else None
            calls = Calls(notebook, grader.judge.reference, Attempt(Reading(before_cell=cell)))
            try:
                (outcome := calls.evaluate(question.source, "exec", "It")).result()
                expect(NOT_YET not in outcome.printed, outcome.printed)
            except Failure as failure:
                problems.append(f"fails the self-check of {question.id}. {failure.message}")
    return problems
