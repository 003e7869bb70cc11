"""The names that imported test cells see. What they did not set is fetched from the notebook."""

import ast
import builtins
import importlib
import re
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

from marginkit.grading.cell_checks import FILE_NAME, SPECIAL
from marginkit.model import Homework, imported_by
from marginkit.model.source import SOLUTION, SourceCell, bound_by, statements
from marginkit.sandbox.remote import Remote, operate

Ask = Callable[..., Any]  # takes one of the operations on names in `guest/acts.py`, and its argument

# These compare, so they are out of the student's reach. Any other library makes or inspects objects that
# stay in the student's process, and is imported there.
_TRUSTED = {*sys.stdlib_module_names, "numpy", "pandas", "scipy", "pytest", "sklearn.metrics"}
_TRUSTED -= set("builtins dataclasses doctest gc inspect marshal os pickle shelve tracemalloc types".split())
_UNTRUSTED_PARTS = {"unittest": "mock", "scipy": "sparse"}
_JUDGES = re.compile(r"(?s)\Adef (test|check|.*\bassert)|\A\w+ = TestCase\(\)")


class Names(dict[str, Any]):
    def __init__(self, homework: Homework, ask: Ask) -> None:
        self._homework, self._ask = homework, ask
        self.assigned: dict[str, Any] = {}  # what the notebook has yet to be told
        self.fetched: dict[str, Any] = {}
        self._current: set[str] = set()  # those of them that cannot have changed since
        self._reached = 0
        self._origins: dict[str, tuple[ast.stmt, SourceCell]] = {}  # what last set each, in the source
        self._stars: list[str] = []
        code = (cell.source for cell in homework.cells if cell.kind == "code" and not cell.is_test)
        self._notebooks_own = Counter(re.findall(r"\w+", "\n".join(code)))
        replaced = {"__import__": self._import, "open": self._open, "type": _Type, "dir": self._dir}
        replaced |= {"locals": self._scope, "globals": lambda: self, "vars": self._vars, SPECIAL: _special}
        replaced |= {name: self._in_notebook(name) for name in ("eval", "exec")}
        super().__init__(__name__="__main__", __builtins__=vars(builtins) | replaced)

    def reach(self, place: int) -> None:
        """The notebook runs the cells down to here, so what they set is no longer an earlier test's."""
        cells = (cell for cell in self._homework.cells[self._reached : place] if cell.kind == "code")
        for cell, statement in ((c, s) for c in cells if not c.is_test for s in statements(c.source)):
            if isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*":
                self._stars.insert(0, statement.module or "")
            for name in bound_by(statement):
                self._origins[name] = statement, cell
                self.pop(name, None)
        self._reached = max(self._reached, place)

    def end_cell(self, visible: str) -> None:
        """Hands over the values that the notebook may go on to use. Other hidden ones stay here."""
        shown = {name for statement in statements(visible) for name in bound_by(statement)}
        for name, value in list(self.items()):
            if (name in shown or name in self._notebooks_own) and _is_data(name, value):
                self.assigned[name] = self.pop(name)
        self.fetched.clear()
        self._current.clear()

    def doubt_fetched(self) -> None:
        """The student's code has run, and may have given a variable another value."""
        self._current = {name for name in self._current if callable(self.fetched[name])}

    def __setitem__(self, name: str, value: Any) -> None:
        super().__setitem__(name, value)
        if name in self._notebooks_own and (_is_data(name, value) or name in self._homework.functions):
            self.assigned[name] = value

    def __delitem__(self, name: str) -> None:
        self.assigned.pop(name, None)
        self._current.discard(name)
        if self.pop(name, self) is self or name in self._notebooks_own:
            self._ask("delete", name)

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or name in self._ask("list")

    def __missing__(self, name: str) -> Any:
        statement, cell = self._origins.get(name, (None, None))
        if statement and cell and self._is_trusted(name, statement, cell):
            exec(compile(ast.Module([statement], []), "<notebook>", "exec"), self)
            return self.get(name)
        for module in (module for module in self._stars if not statement and self._trusts(module)):
            if hasattr(found := importlib.import_module(module), name) and name[0] != "_":
                return getattr(found, name)
        if not statement and name in self["__builtins__"]:
            return self["__builtins__"][name]
        if name not in self._current:
            self.fetched[name] = self._ask("read", name)
            self._current.add(name)
        return self.fetched[name]

    def _is_trusted(self, name: str, statement: ast.stmt, cell: SourceCell) -> bool:
        """An import is done here, as is a given function that judges."""
        if isinstance(statement, ast.FunctionDef | ast.Assign):
            is_for_tests = self._notebooks_own[name] == 1 or name.startswith(("test", "check", "assert"))
            return not cell.solution and is_for_tests and bool(_JUDGES.search(ast.unparse(statement)))
        if not isinstance(statement, ast.Import | ast.ImportFrom):
            return False
        is_given = not cell.solution or (
            SOLUTION.search(cell.source) and re.search(rf"\b{name}\b", cell.given_text)
        )
        return bool(is_given or name in self._ask("list"))

    def _trusts(self, module: str) -> bool:
        """A module beside the notebook is trusted unless its objects have to be in the notebook."""
        package, beside = module.partition(".")[0], self._homework.files_beside
        own = (
            name
            for name in beside
            if name.endswith(".py") and name.partition("/")[0].removesuffix(".py") == package
        )
        if not (code := "\n".join(beside[name].decode(errors="replace") for name in own)):
            return package in _TRUSTED or module in _TRUSTED
        if not any(name.startswith(package) for name in self._homework.data_files):
            return package not in self._notebooks_own  # or else students write it
        has_class = re.search(r"(?m)^class \w+(?!\w|\(\w*(Error|Exception))", code)
        return (
            "assert" in code
            and not has_class
            and imported_by([code]) <= {*sys.stdlib_module_names, *_TRUSTED}
        )

    def _import(
        self, module: str, _globals: Any = None, _locals: Any = None, names: Any = (), level: int = 0
    ) -> Any:
        is_own_code = sys._getframe(1).f_globals is self  # C code, too, looks for `__import__` here
        if not is_own_code or module.startswith("_"):
            return __import__(module, {}, {}, names, level)
        package = module.partition(".")[0]
        part = _UNTRUSTED_PARTS.get(package)
        if not self._trusts(module) or module.startswith(f"{package}.{part}"):
            return self._import_in_notebook(module, names or ())
        found = __import__(module, {}, {}, names, level)
        if module == package and part in (names or ()):  # as in `from unittest import TestCase, mock`
            trusted = {name: getattr(found, name) for name in names}
            return SimpleNamespace(**trusted | {str(part): self._ask("import", f"{package}.{part}")})
        return found

    def _import_in_notebook(self, module: str, names: Sequence[str]) -> Any:
        found = self._ask("import", module)
        for name in names:
            if name != "*" and not hasattr(found, name):
                self._ask("import", f"{module}.{name}")
        return found if names else self._ask("import", module.partition(".")[0])

    def _open(self, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        """The student's files are in their folder. Only text comes from there: bytes could be a pickle."""
        is_here = "b" in mode or (
            mode.startswith("r") and str(file).removeprefix("./") in self._homework.files_beside
        )
        return (open if is_here else self._ask("builtin", "open"))(file, mode, *args, **kwargs)

    def _in_notebook(self, function: str) -> Callable[..., Any]:
        """The code may be the student's."""
        return lambda code, *namespaces: self._ask("builtin", function)(code)

    def _scope(self) -> Any:
        frame = sys._getframe(1)
        return (
            self
            if frame.f_code.co_filename == FILE_NAME and frame.f_code.co_name == "<module>"
            else frame.f_locals
        )

    def _dir(self, *value: Any) -> list[str]:
        return dir(*value) if value else sorted({*self.keys(), *self._ask("list")})

    def _vars(self, *value: Any) -> Any:
        return _special(value[0], "__dict__") if value else self


def _special(value: Any, name: str) -> Any:
    return operate(value, "getattr", name) if isinstance(value, Remote) else getattr(value, name)


def _is_data(name: str, value: Any) -> bool:
    is_code = isinstance(value, type(sys)) or (callable(value) and not isinstance(value, Remote))
    return not is_code and not name.startswith("__")


class _TypeOfType(type):
    def __call__(cls, value: Any, *rest: Any) -> Any:
        return operate(value, "type") if isinstance(value, Remote) else type(value, *rest)

    def __instancecheck__(cls, value: Any) -> bool:
        return (
            value._remote_type in ("type", "ABCMeta")
            if isinstance(value, Remote)
            else isinstance(value, type)
        )


class _Type(metaclass=_TypeOfType):
    """`type`, which sees through a `Remote`."""
