"""A student's first task, and "Run all", in JupyterLab in a real browser."""

import json
import os
import re
import subprocess
import time
from contextlib import contextmanager

import nbformat
import pytest
from browser import chromium
from marginkit.authoring.audit.specimens import read_notebook
from marginkit.grading.grader import Grader
from marginkit.model.course import Course
from nbformat.v4 import new_code_cell
from pythons import COLAB, find_python, make_environment

pytestmark = pytest.mark.slow
IDLE = re.compile(r"\| Idle$")  # in the status bar
PATIENCE = 180_000  # milliseconds


@contextmanager
def jupyterlab(python, folder, home):
    """The server's address and token. It has settings of its own, and looks for no news or updates."""
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = {**os.environ, **dict.fromkeys(names, str(home))}
    command = [
        python,
        "-m",
        "jupyterlab",
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
    ]
    command += [
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    with subprocess.Popen(command, cwd=folder, env=environment) as server:
        try:
            about = home / f"jpserver-{server.pid}.json"
            while not (about.is_file() and about.read_text().rstrip().endswith("}")):
                assert server.poll() is None, "JupyterLab did not start"
                time.sleep(0.1)
            found = json.loads(about.read_text())
            yield found["url"], found["token"]
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """Opens a notebook in a JupyterLab with Colab's versions and no nbgrader. Gives the page and file."""
    top = tmp_path_factory.mktemp("lab")
    python = make_environment(find_python("3.13"), top / "python", *COLAB, "jupyterlab")
    (folder := top / "work").mkdir()
    with chromium() as browser, jupyterlab(python, folder, top / "home") as (url, token):

        @contextmanager
        def opened(notebook):
            path = folder / f"notebook{len(list(folder.iterdir()))}.ipynb"
            path.write_text(json.dumps(notebook))
            page = browser.new_page()
            page.set_default_timeout(PATIENCE)
            page.goto(f"{url}lab/workspaces/{path.stem}/tree/{path.name}?token={token}")
            page.get_by_text(IDLE).wait_for()
            yield page, path
            for session in page.request.get(f"{url}api/sessions?token={token}").json():
                page.request.delete(f"{url}api/sessions/{session['id']}?token={token}")
            page.close()

        yield opened


def save(page):
    with page.expect_response(lambda reply: reply.request.method == "PUT" and "/contents/" in reply.url):
        page.keyboard.press("ControlOrMeta+s")


def test_a_task_typed_in_passes_its_self_check_and_earns_its_points(lab):
    homework = Course.packaged().homework("hw1")
    with lab(read_notebook(homework, "assignments")) as (page, saved):
        page.get_by_role("heading", name=homework.title).click()
        for _ in range(homework.questions[0].answer_cells[0] + 2):
            page.keyboard.press("Shift+Enter")
        self_check = page.locator(".jp-CodeCell", has_text="Self-check for Task 1").first
        self_check.get_by_text("Not yet: predict is not written.").wait_for()
        assert not self_check.locator(".cm-line").first.is_visible()

        answer = page.locator(".jp-CodeCell", has_text="def predict(X, w):")
        answer.locator(".cm-line", has_text="raise NotImplementedError()").click()
        for key in ("End", "Shift+Home"):
            page.keyboard.press(key)
        page.keyboard.insert_text("return np.sign(w[0] + X @ w[1:])")
        for _ in range(2):
            page.keyboard.press("Shift+Enter")
        self_check.locator(".jp-OutputArea").get_by_text("Passed:").wait_for()
        save(page)

    with Grader(homework, confine="if possible") as grader:
        result = grader.grade({saved.name: saved.read_bytes()})
    assert (result.status, result.auto_score) == ("graded", homework.questions[0].points)


def unfinished_notebooks():
    """One in CI. With MARGINKIT_EVERY_TASK, each homework with no task left out, with each, and with all."""
    if not os.environ.get("MARGINKIT_EVERY_TASK"):
        return [pytest.param(Course.packaged().homework("hw2"), ["qp_matrices"], id="hw2-qp_matrices")]
    return [
        pytest.param(homework, ids, id=f"{homework.name}-{ids[0] if len(ids) == 1 else len(ids)}")
        for homework in Course.packaged().homeworks()
        for every in [[question.id for question in homework.coding_questions]]
        for ids in [[], *([id] for id in every), every]
    ]


def without(homework, left_out):
    notebook, solution = (read_notebook(homework, folder) for folder in ("assignments", "solutions"))
    for place in (p for q in homework.coding_questions if q.id not in left_out for p in q.answer_cells):
        notebook["cells"][place]["source"] = solution["cells"][place]["source"]
    notebook["cells"].append(new_code_cell("print('The', 'end')"))
    return notebook


@pytest.mark.parametrize(("homework", "left_out"), unfinished_notebooks())
def test_run_all_reaches_a_true_summary(lab, homework, left_out):
    with lab(without(homework, left_out)) as (page, saved):
        page.locator(".lm-MenuBar").get_by_text("Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        page.get_by_text("The end", exact=True).wait_for(state="attached")
        page.get_by_text(IDLE).wait_for()
        save(page)
    *cells, summary, _ = (cell for cell in nbformat.read(saved, 4).cells if cell.cell_type == "code")
    outputs = [output for cell in cells for output in cell.outputs]
    assert "error" not in {output.output_type for output in outputs}
    complaints = "".join(output.text for output in outputs if output.get("name") == "stderr").splitlines()
    assert all(line.startswith("Not yet:") and line.endswith("is not written.") for line in complaints)

    numbers = [q.title.partition(".")[0] for q in homework.coding_questions if q.id in left_out]
    text = "".join(output.text for output in summary.outputs)
    for question in homework.coding_questions:
        state = re.search(rf"{re.escape(question.title)}: (.*)", text)[1]
        others = ["passed", *(f"waiting for {number}" for number in numbers)]
        assert state == "not written" if question.id in left_out else state in others
    assert all(f"□ {question.title}" in text for question in homework.questions if question.written)
