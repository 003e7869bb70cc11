import os
import signal
from functools import cache
from types import SimpleNamespace

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from kit import make_starter_course
from marginkit.model import CodeCell
from marginkit.model.course import Course
from marginkit.sandbox.guest.outline import Outline
from marginkit.sandbox.guest.statements import compiled


def pytest_sessionstart():
    # A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def reference():
    """`reference("hw2", *variables)` is a namespace with that solution's functions, and those variables."""

    @cache
    def load(name, *variables):
        homework = Course.packaged().homework(name)
        cells = [CodeCell(source, number) for number, source in enumerate(homework.reference_code, 1)]
        namespace, outline = {}, Outline(cells, homework.given_code, homework.functions)
        for step in sorted(outline.plan(variables), key=lambda step: step.index):
            exec(compiled(step.statement.node, step.filename), namespace)
        return SimpleNamespace(**namespace)

    return load


@pytest.fixture(scope="session")
def built_starter(tmp_path_factory):
    return make_starter_course(tmp_path_factory.mktemp("starter"))


@pytest.fixture
def starter(built_starter, tmp_path):
    """A course of this test's own that holds one homework, `hw0`, as `marginkit new` makes it."""
    from marginkit.authoring.scaffold import copy_course

    return copy_course(built_starter, tmp_path / "course").homework("hw0")
