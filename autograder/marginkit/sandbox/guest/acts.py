"""Does in the notebook what an imported test cell asks, as if the test ran here."""

import builtins
import importlib
import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from marginkit.sandbox.changes import remembered, same
from marginkit.sandbox.guest.program import Program
from marginkit.sandbox.protocol import Act, Acted, Reply

_DRAWN_FROM = (np.random.Generator, np.random.RandomState)


def act(request: Act, program: Program, objects: Sequence[Callable[..., Any]], reply: Reply) -> None:
    program.namespace.update(request.assigned)
    if request.random:
        random.setstate(request.random[0])
        np.random.set_state(request.random[1])
    given = [*request.args, *request.kwargs.values()]
    before = remembered(given)
    if request.handle is None:
        value = _on_names(program.namespace, request.operation, *request.args)
    else:
        value = objects[request.handle](request.operation, *request.args, **request.kwargs)
    changed = {
        n: new for n, new in enumerate(given) if isinstance(new, _DRAWN_FROM) or not same(before[n], new)
    }
    returned = next((n for n, argument in enumerate(given) if argument is value), None)
    state = None if request.random is None else (random.getstate(), np.random.get_state())
    reply.value = Acted(value if returned is None else None, changed, returned, state)


def _on_names(names: dict[str, Any], operation: str, name: str = "") -> Any:
    match operation:
        case "read":
            return eval(name, names)
        case "delete":
            exec(f"del {name}", names)
        case "list":
            return list(names)
        case "file":
            return Path(name).read_bytes() if Path(name).is_file() else None
        case "import":
            return importlib.import_module(name)
        case "builtin":
            return {"eval": lambda code: eval(code, names), "exec": lambda code: exec(code, names)}.get(
                name, getattr(builtins, name)
            )
    return None
