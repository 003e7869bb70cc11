"""Notes what the student's code calls. Tracing, unlike patching, also sees `from module import function`."""

import builtins
import copy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

from marginkit.sandbox.protocol import Reply
from marginkit.sandbox.quotas import WATCHED_CALLS
from marginkit.sandbox.wire import is_solver_matrix


@contextmanager
def watching(names: list[str], reply: Reply) -> Iterator[None]:
    """Keeps the arguments of calls to these functions."""
    short_names = {name.rpartition(".")[2] for name in names}

    def trace(frame: FrameType, event: str, arg: Any) -> None:
        code = frame.f_code
        if code.co_name in short_names and len(reply.watched) < WATCHED_CALLS:
            name = f"{frame.f_globals.get('__name__')}.{code.co_name}".removeprefix("__main__.")
            if name in names:
                with suppress(Exception):
                    variables = frame.f_locals  # made anew at each use
                    values = {key: _copied(variables[key]) for key in code.co_varnames[: code.co_argcount]}
                    reply.watched.append((name, values))

    previous = sys.gettrace()
    sys.settrace(trace if names else previous)
    try:
        yield
    finally:
        sys.settrace(previous)


def _copied(value: Any) -> Any:
    """A deep copy of a solver's matrix would visit each of its numbers."""
    return copy.copy(value) if is_solver_matrix(value) else copy.deepcopy(value)


@contextmanager
def forbidding(names: list[str], own_files: tuple[str, ...], reply: Reply) -> Iterator[None]:
    """Notes a call into one of these modules, or one that the student's own code makes to these functions.

    A library may use `sorted` for its own ends, so a function counts only when the student calls it.
    """
    loaded = [name for name in names if _package(name) in sys.modules]  # so that the rest cost nothing
    modules = tuple(f"{name}." for name in loaded)
    functions = {(_package(name), name.rpartition(".")[2]): name for name in loaded}

    def profile(frame: FrameType, event: str, arg: Any) -> None:
        if event == "c_call":
            owner = type(arg.__self__).__module__  # of a method, such as `list.sort`
            module, function, caller = arg.__module__ or owner, arg.__name__, frame
        elif event == "call":
            module, function = frame.f_globals.get("__name__") or "", frame.f_code.co_name
            caller = frame.f_back or frame
            if f"{module}.".startswith(modules) and not _is_importing(frame):
                reply.forbidden = next(name for name in loaded if f"{module}.".startswith(f"{name}."))
        else:
            return
        name = functions.get((module.partition(".")[0].lstrip("_"), function))
        if name and caller.f_code.co_filename.startswith(own_files):
            reply.forbidden = name

    previous = sys.getprofile()
    sys.setprofile(profile if loaded else previous)
    try:
        yield
    finally:
        sys.setprofile(previous)


def _package(name: str) -> str:
    first = name.partition(".")[0]
    return "builtins" if hasattr(builtins, first) else first


def _is_importing(frame: FrameType) -> bool:
    return any(each.f_code.co_name == "_find_and_load" for each, _ in traceback.walk_stack(frame))
