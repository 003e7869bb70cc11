"""The pytest plugin: the `student`, `rng` and `seed` fixtures, and `pytest --submission FILE`."""

import importlib
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest

from marginkit.checking import Contract, Value
from marginkit.grading.grader import Grader, every_check
from marginkit.grading.scoring import check_result
from marginkit.grading.suite import RAISED, SEEDS, STUDENT, CellFile, DeclaredItem, Run, Suite
from marginkit.intake.people import find_submissions
from marginkit.intake.work import read_work, reference_work
from marginkit.model import Course, Homework, KitError, Unreadable, printable
from marginkit.sandbox.launcher import Confine
from marginkit.student import Student


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("marginkit")
    group.addoption("--submission", type=Path, help="The notebook to check. Default: the reference solution.")
    group.addoption("--unconfined", action="store_true", help="Only for a notebook that you trust.")


def pytest_configure(config: pytest.Config) -> None:
    mark = "question(id, weight=1, visible=False, helpers=()): the question that a check counts toward"
    config.addinivalue_line("markers", mark)


def pytest_report_header(config: pytest.Config) -> str:
    return f"submission: {config.getoption('submission') or 'none given, so the reference solution'}"


def pytest_pycollect_makeitem(collector: pytest.Collector, name: str, obj: object) -> DeclaredItem | None:
    if not (isinstance(obj, Contract | Value) and name.startswith("test")):
        return None
    item = DeclaredItem.from_parent(collector, name=name)
    item.declared = obj
    return item


def pytest_collectstart(collector: pytest.Collector) -> None:
    course = collector.path.parent.name == "checks" and Course.holding(collector.path)
    if course and (pinned := Homework(course, collector.path.name).pinned).is_dir():
        importlib.import_module("checks").__path__.insert(0, str(pinned))


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> CellFile | None:
    return CellFile.from_parent(parent, path=file_path) if file_path.match("checks/*/cells/*.ipy") else None


@pytest.fixture
def student(request: pytest.FixtureRequest) -> Student:
    return request.node.stash[STUDENT]


@pytest.fixture
def seed(request: pytest.FixtureRequest) -> int:
    return request.node.stash[SEEDS][0]


@pytest.fixture
def rng(request: pytest.FixtureRequest) -> np.random.Generator:
    return np.random.default_rng(request.node.stash[SEEDS][1])


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> pytest.TestReport | None:
    if STUDENT not in item.stash or call.excinfo is None or call.when == "collect":
        return None
    item.stash[RAISED] = item.stash[RAISED] or call.excinfo.value
    # pytest's own report would spend milliseconds on the check's source, which nobody is shown.
    return pytest.TestReport(item.nodeid, item.location, {}, "failed", "", call.when, duration=call.duration)


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session: pytest.Session) -> bool | None:
    if session.config.option.collectonly or session.testsfailed or not any(map(_homework, session.items)):
        return None
    for homework, items in groupby(session.items, _homework):
        try:
            if homework:
                _run(session, homework, list(items))
            else:
                for item in items:
                    item.ihook.pytest_runtest_protocol(item=item, nextitem=session)
        except (KitError, Unreadable) as error:
            pytest.exit(str(error), pytest.ExitCode.USAGE_ERROR)
    return True


def _homework(item: pytest.Item) -> Homework | None:
    course = Course.holding(item.path)
    if not course or course.checks not in item.path.parents[1:]:
        return None
    return Homework(course, item.path.relative_to(course.checks).parts[0])


def _run(session: pytest.Session, homework: Homework, items: list[pytest.Item]) -> None:
    secrets, work = [], reference_work(homework)
    confine: Confine = "if possible"
    if path := session.config.getoption("submission"):
        if len(submissions := find_submissions([path], homework)) != 1:
            raise KitError(f"{path} holds {len(submissions)} submissions. Give one.")
        secrets, work, confine = [path], read_work(submissions[0].read(), homework), "required"
    if session.config.getoption("unconfined"):
        confine = "off"
    suite = Suite(homework, items)
    with Grader(homework, secrets, confine, suite=suite) as grader:
        verdicts, _ = grader.judge.verdicts(work, every_check, grader.seed, grader.limits, False)
    suite.tear_down()
    for verdict in verdicts:
        for run in verdict.runs:
            _report(run, verdict.hint)
            if session.shouldfail:
                raise session.Failed(session.shouldfail)


def _report(run: Run, hint: str) -> None:
    item, result = run.check.item, check_result(run, hint)
    parts = [result.title, run.error, result.advice, result.pattern, result.example, result.message]
    parts.append(result.traceback)
    item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
    for report in run.reports:
        report.longrepr = printable("\n".join(filter(None, parts))) if report.failed else None
        item.ihook.pytest_runtest_logreport(report=report)
    item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)
