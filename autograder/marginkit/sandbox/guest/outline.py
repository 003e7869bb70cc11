"""Whose each of a notebook's statements is, and what may depend on what. Nothing runs here.

Names are only a guide. They choose which handed-out statements to skip, and whether a second try is worth
its time. Every statement of the student's runs, whatever they say.
"""

import ast
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from marginkit.model import CodeCell
from marginkit.sandbox.guest.statements import ANY_NAME, Statement, split

CELL = "Cell "  # how the file name of a student's code starts
_OUTSIDE_WORLD = {"open", "os", "Path", "pathlib"}  # files and the environment


@dataclass(frozen=True, eq=False)
class Step:
    index: int
    statement: Statement
    cell: CodeCell  # numbered 0 if it is a handed-out cell that was deleted
    given: bool  # part of a cell as it was handed out

    @property
    def filename(self) -> str:
        return f"{CELL}{self.cell.number}"


class Outline:
    def __init__(self, cells: list[CodeCell], given_code: list[str], graded: list[str]) -> None:
        self.graded = set(graded)
        self.steps = _steps(cells, given_code)
        self._modules = {name for s in self.steps if s.statement.is_import for name in s.statement.binds}
        self.writers: dict[str, list[Step]] = defaultdict(list)
        for step in self.steps:
            unknown = {ANY_NAME} if step.statement.is_dynamic and not step.given else set()
            for name in step.statement.binds | self._altered(step.statement) | unknown:
                self.writers[name].append(step)

    def _altered(self, statement: Statement) -> frozenset[str]:
        return statement.alters | (statement.acts_on - self._modules)

    def plan(self, wanted: Iterable[str] = ()) -> set[Step]:
        """The student's statements, and the handed-out ones that they or the `wanted` code may need."""
        planned: set[Step] = set()
        # Each name, and the step that reads it. A function may be called at any time, which is None.
        roots = (ANY_NAME, *self.graded, *read_by(wanted))
        needs: list[tuple[str, int | None]] = [(name, None) for name in roots]

        def add(step: Step) -> None:
            if step not in planned:
                planned.add(step)
                needs.extend((name, step.index) for name in step.statement.reads)
                needs.extend((name, None) for name in step.statement.reads_later)

        for step in self.steps:
            if not step.given:
                add(step)
        followed: set[tuple[str, int, bool]] = set()
        for name, place in needs:
            writers = self.writers[name]
            before = len(writers) if place is None else bisect_left(writers, place, key=attrgetter("index"))
            for n in reversed(range(before)):
                if (name, n, place is None) in followed:
                    break
                followed.add((name, n, place is None))
                add(writers[n])
                statement = writers[n].statement
                if place is not None and name in statement.binds and isinstance(statement.node, ast.Assign):
                    break
        return planned

    def basis(self, names: Iterable[str]) -> set[str]:
        """These names, and all that their values may depend on."""
        found = {ANY_NAME, *names}
        queue = list(found)
        for name in queue:
            for statement in (step.statement for step in self.writers[name]):
                if name in statement.binds or not statement.is_definition:
                    read = statement.mentions - found
                    queue += read
                    found |= read
        return found

    def uses(self) -> dict[str, list[str]]:
        """The graded functions that each may call. One from the student's own module has no entry."""
        known = (name for name in self.graded - self._modules if self.writers[name])
        return {name: sorted(self.basis([name]) & self.graded - {name}) for name in known}

    def is_exact(self, basis: set[str]) -> bool:
        """Whether no skipped statement can matter: these names are only functions, modules and constants."""
        writers = {step for name in basis for step in self.writers[name]}
        if basis & _OUTSIDE_WORLD or any(map(self._keeps_state, writers)):
            return False
        # Whether a statement runs at all depends on those above it in its cell.
        risky: set[int] = set()
        for step in self.steps:
            if step in writers and not step.given and step.cell.number in risky:
                return False
            if not (step.statement.only_binds or step.statement.is_import):
                risky.add(step.cell.number)
        return True

    def reads_outside(self, basis: set[str]) -> bool:
        """Whether the student may have taken one of these values from a file."""
        own = [step.statement for name in basis for step in self.writers[name] if not step.given]
        is_computed = any(s.binds and not (s.only_binds or s.is_import or s.is_definition) for s in own)
        return is_computed or bool(basis & _OUTSIDE_WORLD)

    def _keeps_state(self, step: Step) -> bool:
        statement = step.statement
        if ANY_NAME in statement.binds or statement.is_dynamic:
            return True
        if statement.is_definition:
            return not step.given and (bool(self._altered(statement)) or not statement.only_binds)
        return bool(statement.binds) and not (statement.only_binds or statement.is_import)

    def moments(self, names: list[str], self_check: str, planned: set[Step]) -> list[int]:
        """Where these names were self-checked, unless nothing that runs later can change their values."""
        last = [statement.text for statement in split(self_check)[-1:]]
        found = [s.index for s in self.steps if s.statement.text in last] or self._first_use(names)
        basis = self.basis(names)
        spoilers = (s for s in planned if not s.statement.only_binds or s.statement.binds & basis)
        end = max((s.index for s in spoilers), default=-1) if self.is_exact(basis) else len(self.steps)
        return [moment for moment in found if moment <= end][-3:]

    def _first_use(self, names: list[str]) -> list[int]:
        """In place of a self-check that was deleted or rewritten."""
        defined = [step.index for name in names for step in self.definitions(name)]
        for step in self.steps[max(defined) + 1 :] if defined else []:
            if (step.statement.mentions | step.statement.binds) & set(names):
                return [step.index]
        return []

    def definitions(self, name: str) -> list[Step]:
        return [s for s in self.writers[name] if s.statement.is_definition and name in s.statement.binds]

    def may_change(self, step: Step, basis: set[str]) -> bool:
        """Whether this statement, or a function that it calls, may write one of these names."""
        statement = step.statement
        written = set(statement.binds | self._altered(statement))
        for name in self.basis(statement.mentions):
            for writer in self.writers[name]:
                if name in writer.statement.binds and writer.statement.is_definition:
                    written |= self._altered(writer.statement)
                elif name in writer.statement.binds and name != ANY_NAME and self._keeps_state(writer):
                    written.add(name)  # an object that it may have passed to anything
        return not written.isdisjoint(basis)


def read_by(sources: Iterable[str]) -> set[str]:
    return {name for source in sources for s in split(source) for name in s.mentions}


def _steps(cells: list[CodeCell], given_code: list[str]) -> list[Step]:
    given = [split(source) for source in given_code]
    given_texts = defaultdict(list)  # each cell's statements, by the first of them
    for statements in filter(None, given):
        given_texts[statements[0].text].append([statement.text for statement in statements])
    found = []
    for cell in cells:
        statements = split(cell.source)
        handed_out = _places([statement.text for statement in statements], given_texts)
        found += [(statement, cell, n in handed_out) for n, statement in enumerate(statements)]
    # An untouched stub is handed out too, and must not hide an answer that was written above it.
    answered = {name for statement, _, _ in found if _is_answer(statement) for name in statement.binds}
    found = [(s, cell, is_given) for s, cell, is_given in found if not (s.is_stub and s.binds <= answered)]
    # A given cell that was deleted after it ran was still in the student's kernel.
    bound = {name for statement, _, _ in found for name in statement.binds}
    deleted = [s for statements in given for s in statements if s.binds and s.binds.isdisjoint(bound)]
    return [Step(n, *each) for n, each in enumerate([(s, CodeCell("", 0), True) for s in deleted] + found)]


def _places(texts: list[str], given: dict[str, list[list[str]]]) -> set[int]:
    """Where whole handed-out cells are among these statements. Exports, and some students, join cells."""
    starts = ((start, cell) for start, text in enumerate(texts) for cell in given[text])
    spans = (range(n, n + len(cell)) for n, cell in starts if texts[n : n + len(cell)] == cell)
    return {place for span in spans for place in span}


def _is_answer(statement: Statement) -> bool:
    """Not a stub, nor `margin = margin(...)`, nor `margin = 0.5`."""
    value = getattr(statement.node, "value", None)
    return not statement.is_stub and (value is None or isinstance(value, ast.Lambda | ast.Name))
