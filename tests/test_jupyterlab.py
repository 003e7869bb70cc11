"""A student's first task, in JupyterLab in a real browser."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from browser import chromium
from marginkit.grading.grader import Grader
from marginkit.model.course import Course

PATIENCE = 180_000  # milliseconds


@contextmanager
def jupyterlab(folder, home):
    """The server's address and token. It has settings of its own, and looks for no news or updates."""
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = {**os.environ, **dict.fromkeys(names, str(home))}
    command = [
        sys.executable,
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


@pytest.mark.slow
def test_task_done_in_jupyterlab_passes_its_self_check_and_earns_its_points(tmp_path):
    homework = Course.packaged().homework("hw1")
    (folder := tmp_path / "work").mkdir()
    saved = folder / "hw1.ipynb"
    shutil.copyfile(homework.notebook("assignments"), saved)
    answer_at = next(i for i, cell in enumerate(homework.cells) if cell.kind == "code" and cell.solution)

    with chromium() as browser, jupyterlab(folder, tmp_path / "home") as (url, token):
        page = browser.new_page()
        page.set_default_timeout(PATIENCE)
        page.goto(f"{url}lab/tree/hw1.ipynb?token={token}")
        page.get_by_text("| Idle").wait_for()
        page.get_by_role("heading", name=homework.title).click()
        for _ in range(answer_at + 2):
            page.keyboard.press("Shift+Enter")
        self_check = page.locator(".jp-CodeCell", has_text="def check_predict()")
        self_check.locator(".jp-OutputArea").get_by_text("NotImplementedError").first.wait_for()

        answer = page.locator(".jp-CodeCell", has_text="def predict(X, w):")
        answer.locator(".cm-line", has_text="raise NotImplementedError()").click()
        for key in ("End", "Shift+Home"):
            page.keyboard.press(key)
        page.keyboard.insert_text("return np.sign(w[0] + X @ w[1:])")
        for _ in range(2):
            page.keyboard.press("Shift+Enter")
        self_check.locator(".jp-OutputArea").get_by_text("Passed:").wait_for()
        with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/hw1.ipynb" in r.url):
            page.keyboard.press("ControlOrMeta+s")

    with Grader(homework, confine="if possible") as grader:
        result = grader.grade({saved.name: saved.read_bytes()})
    assert (result.status, result.auto_score) == ("graded", homework.questions[0].points)
