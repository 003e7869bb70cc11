"""Does once, before any fork, the work that every submission would otherwise repeat."""

import ast
import importlib
import sys
from contextlib import suppress
from typing import Any

import matplotlib
import numpy as np

from marginkit.model import CodeCell
from marginkit.sandbox.guest import artists, runtime
from marginkit.sandbox.guest.outline import Outline
from marginkit.sandbox.guest.statements import compiled

_OFTEN_IMPORTED = ["numpy.polynomial", "statistics", "timeit"]


def warm_up(given_code: list[str], course_code: str) -> list[dict[str, Any]]:
    """Returns the `options` dictionaries in which the libraries keep their global settings."""
    matplotlib.rcdefaults()  # not the instructor's own settings
    matplotlib.use("agg")
    runtime.start_shell()
    for name in _OFTEN_IMPORTED:
        importlib.import_module(name)
    cells = [CodeCell(source, number) for number, source in enumerate(given_code, 1)]
    for statement in (step.statement for step in Outline(cells, given_code, []).steps):
        if isinstance(statement.node, ast.Import | ast.ImportFrom):
            with suppress(Exception):  # such as a module beside the notebook. The notebook will say
                exec(compiled(statement.node, "<given>"), {})
    for _ in range(10):  # Python specialises code once it has run a few times
        Outline(cells, given_code, []).plan(given_code[:1])
        exec(course_code, {})
    np.random.default_rng(0).normal(size=2)
    np.linalg.lstsq(np.eye(2) @ np.eye(2), np.median(np.unique([1.0, 2.0])) * np.ones(2))
    artists.draw(lambda ax: (ax.plot([0, 1], label="$x_1$"), ax.scatter([0], [0]), ax.legend()), picture=True)
    found = (getattr(module, "__dict__", {}).get("options") for module in list(sys.modules.values()))
    return [options for options in found if type(options) is dict]
