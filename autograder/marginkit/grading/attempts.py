"""Every second try is decided here.

A question keeps its best score over the ways to read the notebook. Within one reading, a check keeps its
best with the student's own helpers or with correct ones.
"""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from marginkit.checking import Failure
from marginkit.grading.calls import Attempt, Calls
from marginkit.grading.notebook import Notebook
from marginkit.grading.suite import Check, Run, Suite
from marginkit.grading.walk import Walk
from marginkit.intake.work import Work, reference_work
from marginkit.model import Limits, Question
from marginkit.sandbox.launcher import Launcher
from marginkit.sandbox.process import Meter
from marginkit.sandbox.protocol import Prospects, Reading

Choice = Callable[[Check], Check | None]  # which checks to run, and in which form
RunCheck = Callable[[Check, Attempt, bool], Run]  # the last says whether a picture is still wanted


@dataclass(frozen=True)
class Verdict:
    question: Question
    runs: list[Run]
    prospects: list[Prospects]  # empty unless points were lost

    @property
    def hint(self) -> str:
        return self.prospects[0].hint if self.prospects else ""


class Judge:
    """Holds the reference solution, which stands in for failed functions and vouches for failed checks."""

    def __init__(self, launcher: Launcher, suite: Suite, limits: Limits) -> None:
        self.launcher, self.suite = launcher, suite
        self.reference = Notebook(launcher, suite.homework, reference_work(suite.homework), limits)
        self._faults: dict[tuple[str, Check], str] = {}  # by seed

    def verdicts(
        self, work: Work, chosen: Choice, seed: str, limits: Limits, pictures: bool
    ) -> tuple[list[Verdict], list[str]]:
        """Each coding question's verdict, and any setbacks that were no fault of the code."""

        def run(check: Check, attempt: Attempt, wants_picture: bool) -> Run:
            calls = Calls(notebook, self.reference, attempt, pictures and wants_picture)
            return self.suite.run(check, calls, seed, walk)

        checks = {
            question: list(filter(None, map(chosen, own))) for question, own in self.suite.checks.items()
        }
        notebook = Notebook(self.launcher, self.suite.homework, work, limits)
        with closing(notebook), closing(Walk(notebook)) as walk:
            self.reference.begin(notebook.meter)
            with suppress(Failure):  # each check will report it
                if not all(check.is_cell for own in checks.values() for check in own):
                    notebook.load(Reading())
            verdicts = list(_Tries(notebook, walk, run).verdicts(checks))
        confirmed = [replace(v, runs=[self._confirmed(run, seed) for run in v.runs]) for v in verdicts]
        return confirmed, notebook.doubts

    def _confirmed(self, run: Run, seed: str) -> Run:
        """A check that the reference solution fails too is at fault itself."""
        key = (seed, run.check)
        if run.failure and key not in self._faults:
            self.reference.begin(Meter())
            calls = Calls(self.reference, self.reference, Attempt(question=run.check.question))
            with closing(Walk(self.reference)) as walk:
                trial = self.suite.run(run.check, calls, seed, walk)
            self._faults[key] = trial.failure.message if trial.failure else trial.error
        if not (run.failure and self._faults[key]):
            return run
        error = f"{run.check.id} fails the reference solution: {self._faults[key]}"
        return replace(run, failure=None, error=error)

    def close(self) -> None:
        self.reference.close()


def readings(prospects: Prospects) -> list[Reading]:
    """Those worth trying when the notebook as it stands at its end has lost points."""
    moments = [None, *reversed(prospects.moments)]
    found = [Reading(until) for until in moments[1:]]
    if prospects.inexact:
        found += [Reading(until, whole=True) for until in moments]
    if prospects.interrupted:
        found += [Reading(until, prospects.inexact, forgiving=True) for until in moments]
    return found


class _Tries:
    """Takes one notebook through its questions."""

    def __init__(self, notebook: Notebook, walk: Walk, run_check: RunCheck) -> None:
        self._notebook, self._walk, self._run_check = notebook, walk, run_check
        dropped = {
            name for question in notebook.homework.dropped for name in self._stood_in_for(question, True)
        }
        self._judged = set(dropped)  # the functions and variables of the questions so far
        self._failed: set[str] = set()
        self._spoilt = set(dropped)  # cost nothing, and may not be right at the end of the notebook

    def _stood_in_for(self, question: Question, values_too: bool) -> list[str]:
        once = (name for name in question.variables if self._notebook.homework.variables.count(name) == 1)
        return [*question.functions, *(once if values_too else [])]

    def verdicts(self, checks: dict[str, list[Check]]) -> Iterator[Verdict]:
        for question in self._helpers_first():
            first = self._runs(question, checks[question.id], Reading())
            verdict = self._best(question, first) if _lost(first) else Verdict(question, first, [])
            # A preview is shown before the deadline, and a student's code could print a right value.
            names = self._stood_in_for(question, not any(run.check.preview for run in first))
            self._judged.update(names)
            if _lost(first):
                (self._failed if _lost(verdict.runs) else self._spoilt).update(names)
            yield verdict

    def _best(self, question: Question, first: list[Run]) -> Verdict:
        names = sorted(set(question.functions).union(*(run.calls.asked for run in first)))
        if all(run.check.is_cell for run in first):  # as under nbgrader, there is no second try
            return Verdict(question, first, [self._walk.prospects(names)])
        prospects = [self._notebook.prospects(Reading(), names, question.source)]
        tried = {Reading(): first}
        for reading in readings(prospects[0]):
            tried[reading] = runs = self._runs(question, [run.check for run in first], reading)
            if reading.until is not None:  # of no use to another question
                self._notebook.unload(reading)
            if not _lost(runs):
                return Verdict(question, runs, [])
            if reading.until is None:
                prospects.append(self._notebook.prospects(reading, names, question.source))

        def rank(reading: Reading) -> tuple[float, bool, bool]:
            """Between equal scores, the feedback is better where more of the notebook ran."""
            runs = tried[reading]
            return _lost(runs), any(run.calls.undefined for run in runs), not reading.forgiving

        return Verdict(question, tried[min(tried, key=rank)], prospects)

    def _runs(self, question: Question, checks: list[Check], reading: Reading) -> list[Run]:
        # A question with no function of its own is a further test of earlier ones.
        tested = frozenset(question.functions or self._notebook.homework.functions)
        usual = Attempt(reading, frozenset(self._failed), tested, question.id)
        runs: list[Run] = []
        for check in checks:
            wants_picture = not any(run.calls.picture for run in runs)
            best = self._run_check(check, usual, wants_picture)
            for names in self._other_stand_ins(question, best):
                retry = self._run_check(check, replace(usual, stand_ins=names), wants_picture)
                if (best := retry if _is_better(retry, best) else best).passed:
                    break
            runs.append(best)
        return runs

    def _other_stand_ins(self, question: Question, run: Run) -> list[frozenset[str]]:
        if not run.failure or run.check.is_cell:
            return []
        others: list[set[str]] = []
        looped = {name.partition(".")[0] for name, _, _ in self._notebook.fatal_calls}
        if run.calls.stood_in and run.calls.stood_in.isdisjoint(looped):
            others.append(set())  # it may be written to suit its wrong helper
        called = self._called_by(question, unknown=self._judged) & self._judged
        own = run.check.helpers & self._called_by(question, unknown=set(run.check.helpers))
        # A right helper may return a list where its caller expects an array, or an error that it magnifies.
        replaced = self._failed | own | (called & self._spoilt if run.calls.stopped else called)
        if replaced != self._failed:
            others.append(replaced)
        return [frozenset(names) for names in others]

    def _called_by(self, question: Question, unknown: set[str]) -> set[str]:
        uses = self._notebook.uses
        return {name for function in question.names for name in uses.get(function, unknown)}

    def _helpers_first(self) -> Iterator[Question]:
        """The notebook's order, except that a question follows those whose functions this student calls."""
        waiting = self._notebook.homework.coding_questions

        def is_ready(question: Question) -> bool:
            called = (
                set() if self._notebook.homework.is_imported else self._called_by(question, unknown=set())
            )
            return all(other is question or called.isdisjoint(other.functions) for other in waiting)

        while waiting:
            waiting.remove(question := next(filter(is_ready, waiting), waiting[0]))
            yield question


def _is_better(retry: Run, best: Run) -> bool:
    """Between equal scores, a crash over what a right helper returned would hide the real fault."""
    spares_a_crash = bool(
        best.failure and best.failure.traceback and retry.failure and not retry.failure.traceback
    )
    is_fair = retry.calls.stood_in > best.calls.stood_in
    return retry.share > best.share or (retry.share == best.share and spares_a_crash and is_fair)


def _lost(runs: list[Run]) -> float:
    """In weight, since a question may be worth no points and still be built on."""
    return sum(run.check.weight * (1 - run.share) for run in runs)
