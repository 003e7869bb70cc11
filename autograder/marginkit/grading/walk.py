"""Grades imported test cells as nbgrader does: down the notebook, with each test in its own cell's place.

The tests run in this process, and the notebook's other cells in the student's.
"""

import ast
import io
import math
import random
import re
import sys
import tempfile
import traceback
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import replace
from functools import cached_property
from os import chdir
from pathlib import Path
from typing import Any

import numpy as np
import pytest

from marginkit.checking import Failure, show
from marginkit.grading.calls import Calls
from marginkit.grading.cell_checks import FILE_NAME, CellCheck
from marginkit.grading.cell_names import Names
from marginkit.grading.notebook import Notebook
from marginkit.intake.work import Work
from marginkit.model import CodeCell, Homework, write_files
from marginkit.model.source import bound_by, statements
from marginkit.sandbox.exact import error_class, sound_state
from marginkit.sandbox.heap import Heap
from marginkit.sandbox.process import Process
from marginkit.sandbox.protocol import Act, Acted, Prospects, Raised, Reading, Reply, validated
from marginkit.sandbox.quotas import PRINTED_CHARACTERS
from marginkit.sandbox.timer import OutOfTime

_START = Reading(until=0)
_DATA_FILE = re.compile(r"""["']((?:\w+/)*\w[\w -]*\.(?:[ct]sv|txt|json|dat|png|npy))["']""")


class Walk(ExitStack):
    def __init__(self, ordinary: Notebook) -> None:
        super().__init__()
        self._ordinary, self._homework = ordinary, ordinary.homework
        self._process: Process | None = None
        self._passed = 0  # tests
        self._fatal: set[int] = set()  # the tests that ended a process, by place
        self._stop: Failure | None = None  # why the present test can go no further

    @cached_property
    def _notebook(self) -> Notebook:
        ordinary, work = self._ordinary, _as_nbgrader_runs_it(self._ordinary.work, self._homework)
        notebook = Notebook(ordinary.launcher, self._homework, work, ordinary.limits, exact=True)
        notebook.meter, notebook.doubts = ordinary.meter, ordinary.doubts
        self.callback(notebook.close)
        return notebook

    @cached_property
    def _folder(self) -> str:
        """A copy of the files beside the notebook, which tests may read and import."""
        folder = self.enter_context(tempfile.TemporaryDirectory())
        write_files(Path(folder), self._homework.files_beside)
        return folder

    @cached_property
    def _shares_random(self) -> bool:
        """A test that seeds a generator expects the notebook's code to draw from it."""
        checks = [path.read_text("utf-8") for path in self._homework.checks.glob("cells/*.ipy")]
        return any(re.search(r"\bseed\(", code) for code in (*self._homework.reference_code, *checks))

    def run(self, cell: CellCheck, calls: Calls, seed: int, preview: bool) -> None:
        """Raises a `Failure` unless the cell earns all its points."""
        question = next(q for q in self._homework.source_questions if q.id == cell.question)
        self._calls, self._preview = calls, preview
        with self._in_folder(seed):
            while not self._reach(question.place):
                pass
            value = self._run(cell, question.place)
        if type(value) in (int, float) and value < question.points and not preview:
            failure = Failure(f"The tests gave {max(value, 0):g} of {question.points:g} points.")
            failure.kept = max(value, 0) / question.points
            raise failure

    @cached_property
    def _order(self) -> list[int]:
        """The tests' places in the source, in the order that the student's notebook has them."""
        tests = (place for place, cell in enumerate(self._homework.cells) if cell.is_test)
        return sorted(tests, key=lambda place: self._stop_for(place) or math.inf)

    def _reach(self, place: int) -> bool:
        """False if a process ended on the way, so that the notebook has to start again."""
        if not (self._process and self._process.running) or place not in self._order[self._passed :]:
            self._notebook.unload(_START)
            self._process, self._passed, self._heap = self._notebook.load(_START), 0, Heap(first_key=0)
            self._process.operate, self._names = self._act, Names(self._homework, self._on_names)
        process = self._process
        while process.running and place not in self._order[: self._passed]:
            here, self._passed = self._order[self._passed], self._passed + 1
            self._names.reach(here)
            with self._notebook.running_steps(process):
                reply = process.request(
                    "advance", {"cell": self._stop_for(here)}, self._notebook.limits.submission_seconds
                )
                self._notebook.require_within_limits(reply)
            earlier = self._homework.checks / "cells" / f"{self._homework.cells[here].grade_id}.ipy"
            if process.running and here != place and here not in self._fatal and earlier.is_file():
                with suppress(Failure):  # it is run only for what it leaves behind
                    self._run(CellCheck.read(earlier), here)
        return process.running

    def _stop_for(self, place: int) -> int | None:
        """Just past a test's own cell, which by now holds only definitions that the notebook's code uses."""
        work = self._notebook.work
        return work.numbers[place] + 1 if work.numbers.get(place) in work.identified else work.reaches(place)

    def _fetch_files(self, source: str) -> None:
        """Those that the test names and the notebook wrote, for a library here to read."""
        for name in set(_DATA_FILE.findall(source)) - self._homework.files_beside.keys():
            (path := Path(self._folder, name)).unlink(missing_ok=True)
            if isinstance(content := self._on_names("file", name), bytes):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)

    def _run(self, cell: CellCheck, place: int) -> Any:
        source = cell.visible if self._preview else cell.source
        self._last_call, self._stop, self._calls.printed = "", None, ""
        self._calls.doubts.clear()
        self._calls.asked.clear()
        body, last = cell.compiled(source)
        try:
            self._random: Any = () if self._shares_random else None  # empty, to fetch the notebook's
            self._on_names("sync")
            self._fetch_files(source)
            exec(body, self._names)
            value = eval(last, self._names)
        except (Exception, pytest.fail.Exception, OutOfTime) as error:
            raise self._stop or self._failure(error, source) from None
        finally:
            self._names.end_cell(cell.visible)
            with suppress(Failure):
                self._on_names("sync")
            self._fatal |= {place} if self._stop else set()
        if self._stop:  # the test caught it, as `except Exception` does
            raise self._stop
        return value

    def _failure(self, error: BaseException, source: str) -> Failure:
        frames = traceback.extract_tb(error.__traceback__)
        numbers = [frame.lineno for frame in frames if frame.filename == FILE_NAME and frame.lineno]
        line = source.split("\n")[numbers[-1] - 1].strip() if numbers else ""
        read = {
            name: self._names.fetched.get(name)
            for name in re.findall(r"\w+", line)
            if name in self._calls.asked
        }
        values = [
            f"{name} is {show(value, 80)}."
            for name, value in read.items()
            if value is not None and not callable(value)
        ]
        said = f"{type(error).__name__}: {str(error).strip()[:1000]}".removeprefix("AssertionError: ")
        parts = [f"This line failed: {line[:300]}", said.rstrip(": "), self._last_call, *values[:4]]
        return Failure("\n".join(filter(None, parts)), None, getattr(error, "in_notebook", ""))

    def _on_names(self, operation: str, name: str = "") -> Any:
        if operation == "read":
            self._calls.asked.add(name)
        return self._act(None, operation, name)

    def _act(self, handle: int | None, operation: str, /, *args: Any, **kwargs: Any) -> Any:
        if self._stop:
            raise self._stop
        heap, unused = self._heap, self._heap.unused()
        given, named, assigned = heap.pack((args, tuple(kwargs.items()), tuple(self._names.assigned.items())))
        changes = heap.changes(thorough=operation == "sync")
        heap.forget(unused)
        request = Act(handle, operation, given, named, assigned, unused, changes, self._random_state())
        self._names.assigned.clear()
        try:
            reply = self._notebook.request(_START, "Your code", "act", request)
            value = self._take(reply)
        except Failure as stop:
            self._stop = stop
            raise
        print(end=reply.printed)
        self._calls.printed = (self._calls.printed + reply.printed)[:PRINTED_CHARACTERS]
        if operation not in ("read", "getattr"):
            self._names.doubt_fetched()
        if reply.error:
            raise self._as_raised(reply.error)
        if operation == "__call__":
            shown = ", ".join(show(argument, 80) for argument in args)
            self._last_call = f"The last call of your code, on ({shown}), gave {show(value, 120)}."
        return value

    def _take(self, reply: Reply) -> Any:
        try:
            acted = validated(reply.value, Acted)
            self._heap.apply(acted.changes)
            if acted.random and self._random is not None:
                random.setstate(acted.random[0])
                np.random.set_state(sound_state(acted.random[1]))
                self._random = True
            return self._heap.unpack(acted.value)
        except Exception:
            self._notebook.unload(_START)  # the two heaps no longer agree
            cause = f"{reply.error.type}: {reply.error.text}" if reply.error else "it is malformed"
            self._calls.doubts.append(f"A value could not be passed to or from a test ({cause}).")
            raise Failure("Your code's result could not be read.") from None

    def _random_state(self) -> Any:
        return self._random and (random.getstate(), np.random.get_state())

    def _as_raised(self, error: Raised) -> Exception:
        if error.doubt:
            self._calls.doubts.append(error.doubt)
        raised = error_class(tuple(error.bases))(error.text)
        raised.in_notebook = error.traceback  # type: ignore[attr-defined]
        return raised

    @contextmanager
    def _in_folder(self, seed: int) -> Iterator[None]:
        """What the tests change of this process is put back afterwards."""
        before = Path.cwd(), random.getstate(), np.random.get_state(), list(sys.path)
        local = {
            Path(name).parts[0].removesuffix(".py")
            for name in self._homework.files_beside
            if name.endswith(".py")
        }
        hidden = {
            name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in local
        }
        chdir(self._folder)
        sys.path.insert(0, self._folder)
        random.seed(seed)
        np.random.seed(seed % 2**32)
        try:
            with redirect_stdout(sink := io.StringIO()), redirect_stderr(sink), warnings.catch_warnings():
                yield
        finally:
            chdir(before[0])
            random.setstate(before[1])
            np.random.set_state(before[2])
            sys.path[:] = before[3]
            for name in [name for name in sys.modules if name.partition(".")[0] in local]:
                del sys.modules[name]
            sys.modules.update(hidden)

    def prospects(self, names: list[str]) -> Prospects:
        """A process that has ended is not started again for this."""
        return (
            self._notebook.prospects(_START, names, "")
            if self._process and self._process.running
            else Prospects()
        )


def _as_nbgrader_runs_it(work: Work, homework: Homework) -> Work:
    """Locked cells are put back as they were. Of a test cell, only what later cells need is left."""
    places = {number: place for place, number in work.numbers.items()}
    own = (
        cell.source
        for cell in work.cells
        if not (cell.number in places and homework.cells[places[cell.number]].is_test)
    )
    used = set(re.findall(r"\w+", "\n".join(own)))

    def restored(cell: CodeCell) -> CodeCell:
        source = homework.cells[places[cell.number]] if cell.number in work.identified else None
        if not source or source.kind != "code" or not (source.locked or source.is_test):
            return cell
        kinds = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
        needed = (
            s for s in statements(source.source) if isinstance(s, kinds) and {*bound_by(s)} & {*used, "*"}
        )
        code = "\n".join(map(ast.unparse, needed)) if source.is_test else source.source
        return CodeCell(code, cell.number, cell.execution_count, cell.raised)

    return replace(work, cells=[restored(cell) for cell in work.cells])
