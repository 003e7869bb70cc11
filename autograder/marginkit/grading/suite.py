"""Hosts pytest: collects a homework's checks once, and runs any of them, on anyone, any number of times.

All use of pytest's private parts is here.
"""

import hashlib
import inspect
import os
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from _pytest.runner import runtestprotocol

from marginkit.checking import Contract, Failure, Value, show
from marginkit.grading.calls import Calls
from marginkit.grading.cell_checks import CellCheck
from marginkit.grading.sweep import sweep
from marginkit.grading.walk import Walk
from marginkit.model import Homework, KitError, Question, did_you_mean
from marginkit.sandbox.timer import time_limit
from marginkit.student import Student

STUDENT = pytest.StashKey[Student]()
SEEDS = pytest.StashKey[tuple[int, int]]()  # the course's and the check's
# The last two are the seed, and whether it is a preview.
TRIAL = pytest.StashKey[tuple[Calls, Walk, int, bool]]()
RAISED = pytest.StashKey[BaseException | None]()
_UNUSED_PLUGINS = (
    "cacheprovider stepwise capture logging warnings faulthandler junitxml pastebin doctest unittest "
    "legacypath unraisableexception threadexception setuponly setupplan subtests"
).split()


class DeclaredItem(pytest.Item):
    """A contract, a value or an imported test cell. Each is one check, so one fault gets one diagnosis."""

    declared: Contract | Value | CellCheck

    def runtest(self) -> None:
        calls, walk, seed, preview = self.stash[TRIAL]
        match self.declared:
            case Contract() as contract:
                sweep(contract, calls, seed, preview)
            case Value() as value:
                value.judge(calls.variable(value.variable).result(), form_only=preview)
            case cell:
                walk.run(cell, calls, seed, preview)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class CellFile(pytest.File):
    def collect(self) -> Iterator[DeclaredItem]:
        item = DeclaredItem.from_parent(self, name=self.path.stem)
        item.declared = CellCheck.read(self.path)
        yield item


@dataclass(frozen=True)
class Check:
    item: pytest.Item
    id: str
    question: str
    title: str
    weight: float
    visible: bool
    helpers: frozenset[str]  # functions of its own question that may be stood in for
    points: float = 0
    preview: bool = False  # its result will be shown before grades are published

    @property
    def contract(self) -> Contract | None:
        return self.declared if isinstance(self.declared, Contract) else None

    @property
    def declared(self) -> Contract | Value | CellCheck | None:
        return self.item.declared if isinstance(self.item, DeclaredItem) else None

    @property
    def is_cell(self) -> bool:
        return isinstance(self.declared, CellCheck)


@dataclass(frozen=True)
class Run:
    """One check, run once."""

    check: Check
    calls: Calls
    reports: list[pytest.TestReport]
    failure: Failure | None = None
    error: str = ""  # the check itself is at fault

    @property
    def passed(self) -> bool:
        return not self.failure and not self.error

    @property
    def share(self) -> float:
        """Of the check's points."""
        return self.failure.kept if self.failure else float(self.passed)


class Suite:
    def __init__(self, homework: Homework, items: list[pytest.Item]) -> None:
        self.homework = homework
        nodes = (node for item in items for node in item.listchain() if node.path == homework.checks)
        self._package = next(nodes, None)
        found = [_check(item, homework) for item in items]
        self.of_source = {q.id: [c for c in found if c.question == q.id] for q in _coding(homework)}
        self.checks: dict[str, list[Check]] = {}
        for question in homework.coding_questions:
            own = self.of_source[question.id]
            total = sum(check.weight for check in own)
            self.checks[question.id] = [replace(c, points=question.points * c.weight / total) for c in own]

    def run(self, check: Check, calls: Calls, seed: str, walk: Walk) -> Run:
        item, notebook = check.item, calls.notebook
        check_seed = _hashed(seed, self.homework.name, check.id)
        calls.seed = _hashed(str(check_seed))
        item.stash[STUDENT] = Student(calls, notebook.work.outputs)
        item.stash[TRIAL] = calls, walk, check_seed, check.preview
        item.stash[SEEDS], item.stash[RAISED] = (_hashed(seed), check_seed), None
        # With its package as the next item, checks can run in any order and any number of times.
        with time_limit(notebook.limits.submission_seconds):  # a check can loop too
            reports = runtestprotocol(item, log=False, nextitem=self._package)  # type: ignore[arg-type]
        raised, item.stash[RAISED] = item.stash[RAISED], None
        if raised is None or isinstance(raised, Failure):
            return Run(check, calls, reports, raised)
        if isinstance(raised, AttributeError) and calls.used_objects:  # as when `fit` returns nothing
            gave = f"The answer gave {show(raised.obj)} where an object with `{raised.name}` was needed."
            return Run(check, calls, reports, Failure(gave))
        if isinstance(raised, AssertionError | pytest.fail.Exception):
            message = str(raised).strip()[:2000] or "This did not hold for your answer."
            return Run(check, calls, reports, Failure(message))
        return Run(check, calls, reports, error=f"{check.id} crashed:\n{_without_pytest(raised)}")

    def tear_down(self) -> None:
        """`run` leaves the homework's package set up."""
        if self._package:
            self._package.session._setupstate.teardown_exact(None)


def _check(item: pytest.Item, homework: Homework) -> Check:
    name = f"{item.path.relative_to(homework.checks).as_posix()}::{item.nodeid.partition('::')[2]}"
    if isinstance(item, DeclaredItem):
        return _declared_check(item, name, homework)
    mark = item.get_closest_marker("question")
    if not mark or len(mark.args) != 1 or not set(mark.kwargs) <= {"weight", "visible", "helpers"}:
        raise KitError(f'{name} needs a mark such as @pytest.mark.question("id", weight=2, visible=True).')
    if (question := mark.args[0]) not in (ids := [q.id for q in _coding(homework)]):
        choices = did_you_mean(str(question), ids)
        raise KitError(f"{name} names {question!r}, but there is no such coding question. {choices}")
    if not (weight := mark.kwargs.get("weight", 1)) > 0:
        raise KitError(f"{name} needs a weight above 0.")
    if not (helpers := frozenset(mark.kwargs.get("helpers", ()))) <= set(homework.functions):
        raise KitError(f"{name} needs a list of graded functions as its helpers.")
    unnamed = item.name.removeprefix("test_").replace("_", " ")
    title = (inspect.getdoc(getattr(item, "function", None)) or unnamed).partition("\n\n")[0]
    visible = bool(mark.kwargs.get("visible"))
    return Check(item, name, question, " ".join(title.split()), weight, visible, helpers)


def _coding(homework: Homework) -> list[Question]:
    return [question for question in homework.source_questions if not question.written]


def _declared_check(item: DeclaredItem, name: str, homework: Homework) -> Check:
    declared, questions = item.declared, _coding(homework)
    if isinstance(declared, CellCheck):
        if declared.question not in (ids := [question.id for question in questions]):
            raise KitError(f"{name} is named after no test cell. {did_you_mean(declared.question, ids)}")
        return Check(item, name, declared.question, declared.title, 1, True, frozenset())
    subject, id = (
        (declared.variable, declared.question) if isinstance(declared, Value) else (declared.function, "")
    )
    owners = [question for question in questions if subject in question.names and id in ("", question.id)]
    if not owners:
        choices = did_you_mean(subject, homework.functions + homework.variables)
        raise KitError(f"{name} is for {subject!r}, which no answer cell defines. {choices}")
    if owners[1:] and isinstance(declared, Value):
        raise KitError(
            f"Several questions set {subject}. Say which {name} is for, as question={owners[0].id!r}."
        )
    if not declared.weight > 0:
        raise KitError(f"{name} needs a weight above 0.")
    # Only earlier ones, or two functions could each pass by calling the other.
    helpers = frozenset(owners[0].functions[: owners[0].names.index(subject)])
    return Check(item, name, owners[0].id, declared.title, declared.weight, True, helpers)


def _hashed(*parts: str) -> int:
    return int.from_bytes(hashlib.sha256("\0".join(parts).encode()).digest()[:7], "big")


def _without_pytest(raised: BaseException) -> str:
    frames = traceback.extract_tb(raised.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).parent.name not in ("_pytest", "pluggy")]
    return f"{''.join(traceback.format_list(own))}{type(raised).__name__}: {raised}"


class _Errors:
    def __init__(self) -> None:
        self.messages: list[str] = []

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            cause = re.split(r"<frozen importlib.*\n.*\n", report.longreprtext)[-1]
            self.messages.append(f"{report.nodeid} cannot be loaded:\n{cause}")


@contextmanager
def collected(homework: Homework) -> Iterator[Suite]:
    if not homework.checks.is_dir():
        raise KitError(f"{homework.name} has no checks: {homework.checks} is missing.")
    _forget_other_courses(homework)
    root = str(homework.course.checks)
    arguments = [str(homework.checks), "-c", os.devnull, "--rootdir", root, "--confcutdir", root]
    arguments += ["--assert=plain", "--tb=short", "--disable-plugin-autoload", "-p", "marginkit.plugin"]
    arguments += [f"-pno:{name}" for name in _UNUSED_PLUGINS]
    os.environ.pop("PYTEST_ADDOPTS", None)  # `-k` there would drop checks
    config = pytest.Config.fromdictargs({}, arguments)
    try:
        config.pluginmanager.register(errors := _Errors())
        config.hook.pytest_configure.call_historic(kwargs={"config": config})
        config.pluginmanager.unregister(name="terminalreporter")
        session = pytest.Session.from_config(config)
        config.hook.pytest_sessionstart(session=session)
        items = session.perform_collect()
        if errors.messages:
            raise KitError("\n".join(errors.messages))
        suite = Suite(homework, [item for item in items if isinstance(item, pytest.Item)])
        if unchecked := [q.id for q in homework.coding_questions if q.points and not suite.checks[q.id]]:
            raise KitError(
                f"{homework.name} has points but no check for: {', '.join(unchecked)}. "
                f'Add a test marked @pytest.mark.question("{unchecked[0]}") in {homework.checks}.'
            )
        yield suite
    finally:
        config._ensure_unconfigure()


def _forget_other_courses(homework: Homework) -> None:
    """Every course calls its package `checks`, and a long-lived process may meet several."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "checks"]:
        del sys.modules[name]
    folder = str(homework.course.checks.parent)
    sys.path[:] = [folder, *(entry for entry in sys.path if entry != folder)]
