"""A notebook gives the grader the values that it gives in IPython."""

import json
import os
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import generated
import nbformat
import pytest
import toy
from marginkit.authoring.audit.specimens import read_notebook
from marginkit.grading.grader import Grader
from marginkit.grading.notebook import Notebook
from marginkit.intake.work import Work
from marginkit.model import CodeCell
from marginkit.model.course import Course
from marginkit.sandbox.guest.outline import Outline
from marginkit.sandbox.protocol import Call, Reading
from nbclient import NotebookClient

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="forks")
HW2 = Course.packaged().homework("hw2")


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    with Grader(toy.make_homework(tmp_path_factory.mktemp("course"))) as opened:
        yield opened


def in_the_grader(grader, cells, given):
    """The answer at its self-check and at the end, by the shortest way that the grader takes to be exact."""
    homework = SimpleNamespace(given_code=given, functions=["answer"], data_files={})
    vars(homework).update(cells=[], source_questions=[], variables=[], is_imported=False)
    work = Work("generated", [CodeCell(source, number) for number, source in enumerate(cells, 1)], [])
    with closing(Notebook(grader.launcher, homework, work, grader.limits)) as notebook:
        prospects = notebook.prospects(Reading(), ["answer"], generated.SELF_CHECK)
        readings = [Reading(until, prospects.inexact) for until in ([*prospects.moments, None][0], None)]
        values = []
        for reading in readings:
            values.append(notebook.request(reading, "answer", "call", Call("answer", ())).value)
            notebook.close()
        return values


@pytest.mark.parametrize("seeds", [range(n, n + 100) for n in (0, 100, 200, 300)], ids=str)
def test_generated_notebooks_give_ipythons_values(grader, tmp_path, seeds):
    notebooks = [generated.generate(seed) for seed in seeds]
    printed = subprocess.check_output(
        [sys.executable, generated.__file__],
        input=json.dumps([cells for cells, _ in notebooks]),
        env=os.environ | {"IPYTHONDIR": str(tmp_path)},
        text=True,
    )
    for seed, (cells, given), line in zip(seeds, notebooks, printed.splitlines(), strict=True):
        assert in_the_grader(grader, cells, given) == json.loads(line), seed


def in_a_kernel(cells, folder):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in cells])
    client = NotebookClient(notebook, allow_errors=True, timeout=600, kernel_name="python3")
    return client.execute(cwd=folder, env=os.environ | {"IPYTHONDIR": str(folder / ".ipython")}).cells


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1000, 1020))
def test_generated_notebooks_give_a_real_kernels_values(grader, tmp_path, seed):
    cells, given = generated.generate(seed)
    report = "import json; print(json.dumps([seen, answer()]))"
    assert in_the_grader(grader, cells, given) == json.loads(
        in_a_kernel([*cells, report], tmp_path)[-1].outputs[0].text
    )


@pytest.mark.parametrize(
    "cell",
    [
        "def helper{n}(v):\n    log.append(v)",
        "log = log + [{n}]",
        "def helper{n}():\n    return helper{m}()",
        "log.append(table{m})\ntable{n} = {{}}",
        "def f():\n    global log\n    log = [{n}]\nf()",
    ],
)
@pytest.mark.parametrize("handed_out", [False, True])
def test_planning_takes_steps_in_proportion_to_the_notebook(cell, handed_out):
    def lines_run(size):
        sources = [cell.format(n=n, m=n - 1) for n in range(size)]
        last = f"def answer():\n    return log, helper{size - 1}"
        cells, count = [CodeCell(source, n) for n, source in enumerate([*sources, last], 1)], 0

        def trace(frame, event, argument):
            nonlocal count
            count += 1
            return trace if frame.f_code.co_filename.endswith("outline.py") else None

        Outline(cells, [], [])  # parsed now, and so not counted
        sys.settrace(trace)
        try:
            outline = Outline(cells, sources if handed_out else [], ["answer"])
            assert outline.plan() and outline.uses()
        finally:
            sys.settrace(None)
        return count

    assert lines_run(400) < 2.2 * lines_run(200)


SUPPORT = """def support_vectors(X, y, w, b):
    return np.flatnonzero(np.abs(y * (X @ w + b) - 1) <= {})"""
BURN = "end = time.process_time() + 1.3\nwhile time.process_time() < end:\n    pass"
USES_TOL = SUPPORT.format("TOL")
# Cells in place of the answer for support_vectors, and cells to add at the end.
HABITS = {
    "a loop reuses a setting's name": (
        ["tol = 1e-3", SUPPORT.format("tol")],
        ["for tol in (1e-3, 0.1, 1.0):\n    print(support_vectors(TOY_X, TOY_Y, *fit_svm(TOY_X, TOY_Y)))"],
    ),
    "a loop leaves a setting right": (
        ["tol = 1.0", SUPPORT.format("tol")]
        + ["for tol in (1.0, 0.1, 1e-3):\n    print(support_vectors(TOY_X, TOY_Y, *fit_svm(TOY_X, TOY_Y)))"],
        [],
    ),
    "a solver's option is put back": (
        [
            'solvers.options["maxiters"] = 1\ntry:\n    fit_svm(TOY_X, TOY_Y)\nexcept ValueError:\n    pass\n'
            'finally:\n    solvers.options["maxiters"] = 100',
            SUPPORT.format("1e-3"),
        ],
        [],
    ),
    "a function fills in its argument": (
        [
            "CFG = {}\ndef fill(c):\n    fit_svm(TOY_X, TOY_Y)\n    c['tol'] = 1e-3\nfill(CFG)",
            SUPPORT.format("CFG['tol']"),
        ],
        [],
    ),
    "slow cells come first": (
        [*[BURN] * 4, "CFG = {}\nvars()['CFG'].setdefault('t', 1e-3)", SUPPORT.format("CFG['t']")],
        [],
    ),
    "a decorator attaches a method": (
        [
            "class Rule:\n    pass\ndef attach(f):\n    setattr(Rule, f.__name__, f)",
            "@attach\ndef tolerance(self):\n    return 1e-3",
            SUPPORT.format("Rule().tolerance()"),
        ],
        [],
    ),
    "%env": (["import os\n%env TOL=0.001", SUPPORT.format("float(os.environ['TOL'])")], []),
    "await": (["async def f():\n    return 1e-3\nTOL = await f()", USES_TOL], []),
    "round is a number": (["places = 3\nround = 9", SUPPORT.format("np.round(1e-3, round)")], ["del round"]),
    "300 unused functions": (
        ["log, TOL = [], 1e-3", *(f"def note{n}(v):\n    log.append(v)" for n in range(300)), USES_TOL],
        [],
    ),
    "400 terms": ([SUPPORT.format("1e-3" + " + 0.0" * 400)], []),
}


def with_habit(kind):
    instead, after = ([nbformat.v4.new_code_cell(source) for source in cells] for cells in HABITS[kind])
    notebook = read_notebook(HW2, "solutions")
    (place,) = next(q.answer_cells for q in HW2.questions if q.id == "support_vectors")
    notebook["cells"][place : place + 1] = instead
    notebook["cells"] += after
    return notebook


@pytest.fixture(scope="module")
def hw2_grader():
    with Grader(HW2) as opened:
        yield opened


@pytest.mark.parametrize("kind", HABITS)
def test_hw2_keeps_every_point(hw2_grader, kind):
    result = hw2_grader.grade({"work.ipynb": json.dumps(with_habit(kind)).encode()})
    assert (result.status, result.auto_score, result.notes) == ("graded", 70, [])
