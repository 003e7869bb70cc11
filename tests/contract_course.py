"""A small course whose checks are all contracts, and notebooks that answer it."""

from intake_samples import cell, notebook
from kit import empty_course
from marginkit.authoring.source_cells import SELF_CHECK, TOOLS

SIGNATURES = {"means": "X", "centred": "X", "ranked": "values", "nudged": "W, change"}
RIGHT = {
    "means": "return X.mean(axis=0)",
    "centred": "return X - means(X)",
    "ranked": "rest = list(values)\nreturn [rest.pop(rest.index(min(rest))) for _ in values]",
    "nudged": "return change(W) + 1",
}
CHECKS = """
from functools import partial

import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Mistake

SUM = Mistake("sum", "That is the sum.")
FIRST_ROW = Mistake("first-row", "That is the first row.", MAIN_IDEA)
BY_TWO = Mistake("divides-by-two", "The sum is divided by 2.")
MATRICES = {
    "examples": [np.array([[1.0, 2.0], [4.0, 8.0]])],
    "draw": lambda rng, n, d: rng.normal(2, 5, (n, d)),
    "dimensions": [
        Dimension("n", [2, 3, 4, 6], [1, 100], of=lambda X: len(X)),
        Dimension("d", [1, 2, 3, 5], [12], of=lambda X: X.shape[1]),
    ],
    "promise": lambda X: len(X) > 0,
    "integers": ["X"],
}
test_means = Contract(
    "means",
    "The mean of each column.",
    right=lambda X: X.mean(axis=0),
    wrong=[(SUM, lambda X: X.sum(axis=0)), (FIRST_ROW, lambda X: X[0]), (BY_TWO, lambda X: X.sum(0) / 2)],
    edges={"every entry is 77": np.full((3, 2), 77.0)},
    erratic=True,
    **MATRICES,
)
test_centred = Contract("centred", "Less the means.", right=lambda X: X - X.mean(axis=0), **MATRICES)
test_ranked = Contract(
    "ranked",
    "In increasing order.",
    right=lambda values: sorted(values),
    examples=[[3, 1, 2]],
    draw=lambda rng: rng.normal(size=5).tolist(),
    forbids=["sorted", "list.sort", "numpy.sort", "heapq"],
    cases=20,
)

OFFSET = 0.5


def shifted(W: np.ndarray, by: float) -> np.ndarray:
    return W + by + OFFSET


test_nudged = Contract(
    "nudged",
    "One more than the change gives.",
    right=lambda W, change: change(W) + 1,
    examples=[(np.eye(2), partial(shifted, by=2))],
    draw=lambda rng: (rng.normal(size=(2, 3)), partial(shifted, by=1)),
    cases=20,
)
"""


def cells(*added, **bodies):
    made = [cell("markdown", "# Homework 0", "title"), cell("code", "import numpy as np", "set_up")]
    made.append(cell("code", TOOLS, "tools"))
    for name, body in (RIGHT | bodies).items():
        code = f'def {name}({SIGNATURES[name]}):\n    """A task."""\n    ' + body.replace("\n", "\n    ")
        made += [
            cell("markdown", f"### Write {name}", f"{name}_prompt"),
            cell("code", code, f"{name}_answer", solution=True),
            cell("code", SELF_CHECK, name, points=10),
        ]
    return [*made, *(cell("code", source) for source in added)]


def make_homework(folder):
    course = empty_course(folder)
    marked = {name: f"### BEGIN SOLUTION\n{body}\n### END SOLUTION" for name, body in RIGHT.items()}
    source = cells(**marked)
    for each in source:  # as nbgrader's own editor fills them in
        about = each["metadata"]["nbgrader"]
        if about["points"] is None:
            del about["points"]
        about |= {"locked": not about["solution"], "task": False, "schema_version": 3}
    (folder / "source" / "hw0").mkdir()
    (folder / "source" / "hw0" / "hw0.ipynb").write_bytes(notebook(source))
    (course.checks / "hw0").mkdir()
    (course.checks / "hw0" / "__init__.py").touch()
    (course.checks / "hw0" / "test_all.py").write_text(CHECKS)
    return course.homework("hw0")


def handed_in(*added, **bodies):
    return {"hw0.ipynb": notebook(cells(*added, **bodies))}
