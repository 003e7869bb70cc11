"""Does in the notebook what an imported test cell asks, as if the test ran here."""

import builtins
import importlib
import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from marginkit.sandbox.guest.program import Program
from marginkit.sandbox.heap import Heap
from marginkit.sandbox.protocol import Act, Acted, Reply


def act(
    request: Act, program: Program, objects: Sequence[Callable[..., Any]], heap: Heap, reply: Reply
) -> None:
    heap.apply(request.changes)
    heap.forget(request.unused)
    args, kwargs, assigned = heap.unpack((request.args, request.kwargs, request.assigned))
    program.namespace.update(assigned)
    if request.random:
        random.setstate(request.random[0])
        np.random.set_state(request.random[1])
    value = None
    try:
        if request.handle is None:
            value = _on_names(program.namespace, request.operation, *args)
        else:
            value = objects[request.handle](request.operation, *args, **dict(kwargs))
    except Exception as error:  # what it changed before that still counts
        reply.error = program.describe(error)
    state = None if request.random is None else (random.getstate(), np.random.get_state())
    reply.value = Acted(heap.pack(value), heap.changes(request.operation == "sync"), state)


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
