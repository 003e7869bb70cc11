"""Runs a notebook from the top as IPython does, and describes what goes wrong in it."""

import inspect
import linecache
import math
import re
import sys
import time
import traceback
from collections.abc import Callable
from itertools import groupby

import matplotlib.pyplot as plt
from IPython.core.error import UsageError
from IPython.core.interactiveshell import ExecutionResult
from msgspec.structs import replace

from marginkit.sandbox.guest.checkpoints import Checkpoints
from marginkit.sandbox.guest.outline import CELL, Outline, Step
from marginkit.sandbox.guest.runtime import Shell
from marginkit.sandbox.guest.statements import ANY_NAME, compiled
from marginkit.sandbox.protocol import Load, Raised
from marginkit.sandbox.timer import OutOfTime, time_limit

# These can come from a difference between the student's machine and this one.
_ENVIRONMENTAL = (ImportError, OSError, EOFError, UsageError)
_LACKING = re.compile(r"can't start new thread|File `.*` not found")  # the second is from `%run`
_PATIENCE = 1 / 4  # of a submission's time. After that, and the second time round, a slow statement gets:
_BRIEF_SECONDS = 0.25


class Program:
    def __init__(self, load: Load, announce: Callable[[int, float], None]) -> None:
        """`announce` is told of each step before it runs, and of the seconds that it may take."""
        self.load, self._announce = load, announce
        self.outline = Outline(load.cells, load.given_code, load.graded)
        self.planned = self.outline.plan(load.wanted)
        self._shell = Shell.instance()
        self.namespace = self._shell.user_ns
        self.failures: dict[Step, Raised] = {}  # also the steps that a failure kept from running
        self.unfinished: dict[Step, str] = {}  # failures that may be the grader's doing, and how
        self.commands: list[Step] = []  # those with a shell command that was not run
        self.slow = set(load.slow)
        self.interrupted = False  # whether a forgiving reading would run anything more
        self._checkpoints = Checkpoints(load.checkpoints, self.namespace)
        self._reached = 0  # steps, for `advance`
        self._started = time.process_time()
        for cell in load.cells:
            name = f"{CELL}{cell.number}"
            linecache.cache[name] = (0, None, cell.source.splitlines(keepends=True), name)

    def run(self) -> None:
        reading = self.load.reading
        steps = [
            s
            for s in self.outline.steps[: reading.until]
            if s.cell.number < (reading.before_cell or math.inf)
        ]
        self.namespace.update(self.load.replace)
        for cell, own in groupby(steps, lambda step: step.cell):
            self._checkpoints.reach(cell.number)
            self._run_cell([step for step in own if step in self.planned or (reading.whole and cell.number)])
        following = self.outline.steps[len(steps) :]
        self._checkpoints.reach(following[0].cell.number if following else None)
        misplaced = [step for step, error in self.failures.items() if error.is_a("NameError")]
        self.interrupted |= bool(misplaced)
        for step in misplaced if reading.forgiving else []:
            if step.statement.binds.isdisjoint(self.namespace):
                self._run_step(step)

    def advance(self, until: int | None) -> None:
        """Runs every cell above this one that has not run yet."""
        for cell, own in groupby(self.outline.steps[self._reached :], lambda step: step.cell):
            if until is not None and cell.number >= until:
                break
            self._reached += len(steps := list(own))
            self.planned.update(steps)
            self._run_cell(steps)

    def variable(self, question: str, name: str) -> object:
        return self._checkpoints.value(question, name)

    def _run_cell(self, steps: list[Step]) -> None:
        # IPython runs none of a cell that does not parse, and no more of one after an error.
        unparsed = [step for step in steps if step.statement.node is None]
        settled: set[str] = set()  # names whose values the student's own kernel never replaced
        for step in [*unparsed, *(step for step in steps if step.statement.node)]:
            if not settled.isdisjoint(step.statement.binds | step.statement.alters):
                continue
            error = self._run_step(step)
            self.namespace.update(self.load.replace)
            self._checkpoints.note(frozenset() if error else step.statement.binds)
            # An imported notebook may ask for a package that only its tests used.
            if error and self.load.crossing.exact and step.statement.is_import:
                continue
            if error and not self.load.reading.forgiving:
                abandoned = [s for s in steps if s is not step and (unparsed or s.index > step.index)]
                self.failures |= dict.fromkeys(abandoned, error)
                self.interrupted |= bool(abandoned)
                break
            if error and not settled and self._stopped_their_kernel(step):
                settled = set(self.namespace)
        self._shell.execution_count += 1
        self._shell.last_execution_result = ExecutionResult(None)
        plt.close("all")  # as the notebook does once it has shown them

    def _stopped_their_kernel(self, step: Step) -> bool:
        """A cell that does not parse may have been run before the slip was typed."""
        ran_for_them = step.cell.execution_count and not step.cell.raised
        return not (ran_for_them or step.statement.error or self.unfinished or self.commands)

    def _run_step(self, step: Step) -> Raised | None:
        if how := self.load.fatal.get(step.index):
            self.unfinished[step] = f"it {how}"
            self.failures[step] = Raised("RuntimeError", ["RuntimeError"], f"it {how}", _place(step))
            return self.failures[step]
        self._announce(step.index, seconds := self._allowance(step))
        self.failures.pop(step, None)
        self._shell.swallowed, self._shell.skipped = None, False
        try:
            with time_limit(seconds):
                self._execute(step)
        except MemoryError:
            raise  # what it took may never be freed, so the notebook is loaded again without it
        except BaseException as error:
            return self._note(step, error, seconds)
        finally:
            self.commands += [step] if self._shell.skipped else []
        if self._shell.swallowed:
            self._note(step, self._shell.swallowed, seconds)
        return None

    def _note(self, step: Step, error: BaseException, seconds: float) -> Raised:
        self.failures[step] = failure = self._explain(step, error)
        if isinstance(error, OutOfTime):
            self.slow.add(step.index)
            self.unfinished[step] = f"it was stopped after {seconds:g} s"
        elif failure.doubt:
            self.unfinished[step] = f"it raised {failure}"
        return failure

    def _allowance(self, step: Step) -> float:
        limits = self.load.limits
        # Once something has looped, a demonstration that nothing needs is likely to loop as well.
        hopeless = step.index in self.slow or (self.slow and step not in self.planned)
        overdue = time.process_time() - self._started > _PATIENCE * limits.submission_seconds
        if (hopeless or overdue) and not step.statement.is_import:  # cut short, a package would stay broken
            return min(_BRIEF_SECONDS, limits.call_seconds)
        return limits.call_seconds

    def _execute(self, step: Step) -> None:
        statement = step.statement
        if statement.error or not statement.node:
            raise statement.error or SyntaxError
        code = compiled(statement.node, step.filename)
        value = eval(code, self.namespace)
        if code.co_flags & inspect.CO_COROUTINE:
            value = self._shell.loop_runner(value)
        following = self.outline.steps[step.index + 1 : step.index + 2]
        is_last = not following or following[0].cell is not step.cell
        if value is not None and is_last and not step.cell.source.rstrip().endswith(";"):
            self._shell.displayhook.update_user_ns(value)  # `_` and `Out`

    def _explain(self, step: Step, error: BaseException) -> Raised:
        found = self.describe(error)
        if isinstance(error, SyntaxError) and not found.traceback:
            found = replace(found, text=str(error.msg)[:1000], traceback=_place(step, error.lineno))
            # Python 3.12 allowed more in f-strings, and Colab may be newer than the instructor's.
            if sys.version_info < (3, 12) and "f-string" in found.text and not step.cell.raised:
                version = f"Python {sys.version_info.major}.{sys.version_info.minor}"
                doubt = f"{step.filename} has an f-string that may be too new for the grader's {version}."
                return replace(found, doubt=doubt)
        return found

    def why_missing(self, name: str) -> Raised | None:
        """The error that kept this name from being defined."""
        steps = [*reversed(self.outline.writers[name]), *self.outline.writers[ANY_NAME]]
        return next((self.failures[step] for step in steps if step in self.failures), None)

    def describe(self, error: BaseException) -> Raised:
        found = _describe(error)
        if type(error) is not NameError or not error.name:
            return found
        if cause := self.why_missing(error.name):
            text = f"{found.text}, because the cell that defines it raised {cause}"[:1000]
            frames = f"{cause.traceback}\n{found.traceback}"[-2000:]
            return replace(found, text=text, traceback=frames, doubt=cause.doubt)
        cells = self.load.cells
        ran_cleanly = any(cell.execution_count for cell in cells) and not any(cell.raised for cell in cells)
        if ran_cleanly and not any(error.name in step.statement.binds for step in self.outline.steps):
            doubt = (
                f"No cell defines {error.name[:200]}, yet the saved outputs show no error. "
                "A cell may have been deleted after it ran."
            )
            return replace(found, doubt=doubt)
        return found


def _place(step: Step, line: int | None = None) -> str:
    line = line or step.statement.line
    return f"{step.filename}, line {line}\n    {_source_line(step.filename, line)}"


def _source_line(filename: str, line: int) -> str:
    return linecache.getline(filename, line).strip()[:200]


def _describe(error: BaseException) -> Raised:
    frames = []
    for frame, line in traceback.walk_tb(error.__traceback__):
        filename, function = frame.f_code.co_filename, frame.f_code.co_name
        if filename.startswith(CELL):
            inside = "" if function == "<module>" else f", in {function[:100]}"
            frames.append(f"{filename}, line {line}{inside}\n    {_source_line(filename, line or 0)}")
    try:
        text = str(error)[:1000]
    except Exception:
        text = ""
    names = [base.__name__[:200] for base in type(error).__mro__[:20]]
    doubt = ""
    if isinstance(error, ModuleNotFoundError):
        doubt = f"Graded code needs the package {error.name!s:.200}, which the grader does not have."
    elif isinstance(error, _ENVIRONMENTAL) or _LACKING.search(text):
        doubt = f"Graded code needs what the grader lacks or forbids ({names[0]}: {text[:200]})."
    return Raised(names[0], names, text, "\n".join(frames[-8:]), doubt)
