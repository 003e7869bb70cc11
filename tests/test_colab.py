"""The notebooks, with Colab's versions and with the newest, and the Markdown that Colab displays."""

import os
import re
import subprocess

import nbformat
import pytest
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from marginkit.model import Course, imported_by
from nbclient import NotebookClient
from pythons import COLAB, find_python, make_environment

NEWEST = ["numpy", "matplotlib", "cvxopt", "ipykernel"]
LARGEST_SHOWN_BY_GRADESCOPE = 1_000_000
# Colab has MathJax 2 with no extensions. Add a command here once you know that it is in TeX or AMSmath.
COMMANDS = set(
    """
    alpha beta gamma delta epsilon varepsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi
    varphi chi psi omega Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega ell infty nabla partial top perp
    prime le leq ge geq ne neq ll gg approx sim equiv propto in notin subset subseteq mid forall exists to
    mapsto gets leftarrow rightarrow Rightarrow Leftrightarrow iff implies pm mp times cdot circ odot otimes
    cup cap sum prod int sqrt frac tfrac dfrac binom dots ldots cdots vdots ddots exp ln log min max arg lim
    sin cos tan tanh det operatorname text mathrm mathbf mathbb mathcal mathsf hat bar tilde overline
    underbrace left right big Big bigl bigr Bigl Bigr langle rangle vert Vert lvert rvert lVert rVert quad
    qquad displaystyle tag begin end
    """.split()
)
ENVIRONMENTS = {"aligned", "array", "bmatrix", "pmatrix", "cases"}
NOT_DISPLAYED = {
    "maths that is not between dollar signs": r"\\[(\[]|\\[A-Za-z]{2}|\$",
    "a picture that is neither inline nor on the web": r"(!\[[^\]]*\]\(|<img[^>]*src=.)(?!data:|https:)",
    "a link to a file": r"\]\((?!data:|https?:|mailto:|#)",
    "styles or scripts": r"<(style|script|iframe)|<[^>]*\sstyle=",
    "an alert or a footnote": r"\[!\w+\]|\[\^\w+\]",
}

each_homework = pytest.mark.parametrize("homework", Course.packaged().homeworks(), ids=lambda hw: hw.name)


def not_displayed(markdown):
    text = re.sub(r"```.*?```|`[^`]*`|\\\$", "", markdown, flags=re.DOTALL)
    maths = re.compile(r"\$\$(?:(?!\n\n)[^$])+\$\$|\$[^$\n]+\$")
    formulas = " ".join(maths.findall(text))
    faults = [what for what, pattern in NOT_DISPLAYED.items() if re.search(pattern, maths.sub("", text))]
    faults += set(re.findall(r"\\(?:\\|([A-Za-z]+))", formulas)) - COMMANDS - {""}
    faults += set(re.findall(r"\\begin\{(.*?)\}", formulas)) - ENVIRONMENTS
    in_tables = maths.findall("\n".join(re.findall(r"^\|.*", text, re.MULTILINE)))
    return faults + [f"a bar that splits the table at {formula}" for formula in in_tables if "|" in formula]


@pytest.mark.parametrize(
    "markdown",
    [
        r"\(x\)",
        r"\begin{align} x \end{align}",
        r"$\bm{w}$",
        r"$$\newcommand{\R}{R}$$",
        r"$$\begin{dcases} 1 \end{dcases}$$",
        "an unclosed $x",
        "![plot](attachment:plot.png)",
        '<img src="plot.png">',
        "[data](data.csv)",
        '<p style="color: red">',
        "> [!NOTE]",
        "| $|x|$ |",
    ],
)
def test_what_colab_cannot_display_is_found(markdown):
    assert not_displayed(markdown)


@each_homework
def test_markdown_is_displayed_by_colab(homework):
    cells = [cell for cell in homework.cells if cell.kind != "code"]
    assert {cell.kind for cell in cells} == {"markdown"}
    assert {cell.grade_id: faults for cell in cells if (faults := not_displayed(cell.source))} == {}


@each_homework
def test_solved_notebook_is_small_enough_for_gradescope(homework):
    assert homework.notebook("solutions").stat().st_size < LARGEST_SHOWN_BY_GRADESCOPE


@pytest.fixture(scope="module", params=[COLAB, NEWEST], ids=["colab", "newest"])
def python(request, tmp_path_factory):
    return make_environment(find_python("3.13"), tmp_path_factory.mktemp("kernel"), *request.param)


def execute(notebook, python, folder):
    """Runs it as "Run all" does, in a kernel of that Python. Returns all the outputs."""

    class Kernels(KernelSpecManager):
        def get_kernel_spec(self, name):
            return KernelSpec(argv=[str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"])

    environment = {**os.environ, "IPYTHONDIR": str(folder / ".ipython")}
    environment.pop("MPLBACKEND", None)
    kernel = AsyncKernelManager(kernel_spec_manager=Kernels())
    client = NotebookClient(notebook, km=kernel, timeout=900, startup_timeout=300)
    client.execute(cwd=folder, env=environment, cleanup_kc=True)
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def printed(outputs, stream="stdout"):
    return "".join(output.text for output in outputs if output.get("name") == stream)


def errors(outputs):
    return [f"{output.ename}: {output.evalue}" for output in outputs if output.output_type == "error"]


def tasks(homework):
    return sum(not question.written for question in homework.questions)


@pytest.mark.slow
@each_homework
def test_solution_runs(python, homework, tmp_path):
    notebook = nbformat.read(homework.notebook("solutions"), 4)
    pictures = nbformat.writes(notebook).count('"image/png":')
    outputs = execute(notebook, python, tmp_path)
    assert not errors(outputs) and not printed(outputs, "stderr")
    assert f"{tasks(homework)} of {tasks(homework)} self-checks" in printed(code_cells(notebook)[-1].outputs)
    saved = nbformat.writes(notebook)
    assert saved.count('"image/png":') == pictures > 0
    assert len(saved.encode()) < LARGEST_SHOWN_BY_GRADESCOPE


@pytest.mark.slow
@each_homework
def test_blank_notebook_runs_to_a_true_summary(python, homework, tmp_path):
    notebook = nbformat.read(homework.notebook("assignments"), 4)
    outputs = execute(notebook, python, tmp_path)
    assert not errors(outputs)
    for line in printed(outputs, "stderr").splitlines():
        assert re.fullmatch(r"Not yet: (this needs Task \d+: )?\w+ is not written\.", line)
    first, *_, last = code_cells(notebook)
    assert not first.outputs  # nothing is installed where nothing is missing
    summary = printed(last.outputs)
    assert summary.count(": not written") == tasks(homework)
    assert summary.count("□ Question") == len(homework.questions) - tasks(homework)


@pytest.mark.slow
@each_homework
def test_setup_cell_installs_cvxopt_if_it_is_needed_and_missing(python, homework, tmp_path):
    notebook = nbformat.read(homework.notebook("assignments"), 4)
    needed = "cvxopt" in imported_by(homework.reference_code)
    notebook.cells = code_cells(notebook)[:2]
    pip = [python, "-m", "pip", "--quiet"]
    frozen = subprocess.run(
        [python, "-m", "pip", "freeze"], capture_output=True, text=True, check=True
    ).stdout
    subprocess.run([*pip, "uninstall", "--yes", "cvxopt"], check=True)
    try:
        assert not errors(execute(notebook, python, tmp_path))
        assert (subprocess.run([python, "-c", "import cvxopt"]).returncode == 0) == needed
    finally:
        subprocess.run([*pip, "install", re.search("cvxopt==.*", frozen)[0]], check=True)
