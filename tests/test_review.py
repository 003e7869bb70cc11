import http.client
import json
import re
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import pytest
from browser import chromium
from bs4 import BeautifulSoup
from intake_samples import write_tree
from kit import MARGINKIT, grades, marginkit
from marginkit.integrations.formgrader.cells import cell
from marginkit.integrations.formgrader.gradebook import ClassBook
from marginkit.integrations.formgrader.server import serve
from marginkit.integrations.lms_sheet import export_sheet
from marginkit.model.errors import KitError
from marginkit.model.result import QuestionResult
from marginkit.records.folder import files_of, save_result
from nbconvert.filters import markdown2html_mistune
from nbgrader.api import Gradebook
from output_samples import SCRIPT, change, load_grade, mark, picture, sample, small_course, solved

HOSTILE = [
    SCRIPT,
    f"text\n\n{SCRIPT}\n\n[link](javascript:window.ran=1) <javascript:window.ran=1>",
    f"${SCRIPT}$ $$\n\n{SCRIPT}\n\n$$ \\begin{{align}}{SCRIPT}\\end{{align}}",
    f"```{SCRIPT}\n{SCRIPT}\n\n[link](javascript:window.ran=1)\n```\n```mermaid\n{SCRIPT}\n```",
    f"# why\n\n![x](attachment:x.png) ![x](x.png) [x](a '\" onclick=\"window.ran=1')\r\r\u2028\n\n{SCRIPT}",
    ">" * 3000 + SCRIPT,
]


@pytest.fixture
def course(tmp_path):
    return small_course(tmp_path / "course")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "my class"


@contextmanager
def review(out, course):
    """Ends with a kill, which no stored mark may suffer from."""
    command = [*MARGINKIT, "review", out, "--no-browser"]
    with subprocess.Popen(command, cwd=course.root, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, re.search(r"http\S+", process.stdout.readline())[0]
        finally:
            process.kill()


def request(url, path, method="GET", body=None, token=True):
    parts = urlsplit(url)
    with closing(http.client.HTTPConnection(parts.netloc)) as connection:
        headers = {"Authorization": parts.query.replace("=", " ")} if token else {}
        connection.request(method, path, body and json.dumps(body), headers)
        response = connection.getresponse()
        return response.status, response.read()


def open_submission(page, url, student):
    page.goto(url)
    page.goto(page.locator("a.name-shown", has_text=student).evaluate("link => link.href"))
    page.wait_for_function("window.formgrader?.grades.loaded && formgrader.comments.loaded")
    assert page.evaluate("window.ran") is None


@contextmanager
def saved(page):
    with page.expect_response(lambda response: response.request.method == "PUT") as put:
        yield
    assert put.value.ok


def enter(page, id, value):
    with saved(page):
        page.fill(f"#{id}", value)
        page.locator(f"#{id}").blur()


@pytest.mark.parametrize("answer", HOSTILE, ids=range(len(HOSTILE)))
def test_an_answer_holds_nothing_active_after_formgrader_renders_it(answer):
    source = cell("answer", question=sample(answer=answer).questions[1])["source"]
    page = BeautifulSoup(markdown2html_mistune(source), "html.parser")
    assert "window.ran" in page.get_text()
    assert not page.select("script, img, [id], [onclick], [onerror], a[href^=javascript]")


def test_maths_reaches_mathjax_unchanged():
    answer = r"**So** $a_1 * b_1 < a_2 * b_2$ and $$\|w\| \\ x$$"
    source = cell("answer", question=sample(answer=answer).questions[1])["source"]
    text = BeautifulSoup(markdown2html_mistune(source), "html.parser").get_text()
    assert text.strip() == answer.replace("**", "")


def test_the_gradebook_is_rebuilt_from_results_and_marks(out, course):
    save_result(out, sample())
    mark(out, "s1", "why", score=2, comment="Good.")
    ClassBook(out, course.homework("hw"))
    result = sample(passed=(True, True), answer="Changed.")
    result.questions.append(QuestionResult("added", "Added", 1, written=True))
    save_result(out, result)
    with Gradebook(ClassBook(out, course.homework("hw")).url) as gradebook:
        (submission,) = gradebook.notebook_submissions("hw", "hw")
        found = {g.name: (g.auto_score, g.manual_score, g.needs_manual_grade) for g in submission.grades}
        assert found == {"range": (4, None, False), "why": (None, 2, True), "added": (None, None, True)}
        assert {comment.manual_comment for comment in submission.comments} == {"Good.", None}


def test_a_mark_belongs_to_the_answer_that_was_on_screen(out, course):
    save_result(out, sample())
    book = ClassBook(out, course.homework("hw"))
    save_result(out, sample(answer="Handed in while review was open."))
    with Gradebook(book.url) as gradebook:
        grade = next(g for g in gradebook.notebook_submissions("hw", "hw")[0].grades if g.name == "why")
        grade.manual_score = 3
        book.record(grade)
    assert load_grade(out, "s1").status == "needs_review"


def test_review_leaves_the_instructors_own_gradebook_folder_alone(out, course):
    save_result(out, sample())
    write_tree(out, {"gradebook/term.csv": b"mine"})
    ClassBook(out, course.homework("hw"))
    assert [path.read_bytes() for path in (out / "gradebook").iterdir()] == [b"mine"]


def test_a_folder_without_results_is_named(tmp_path, course):
    with pytest.raises(KitError, match="no graded class"):
        serve(tmp_path, course)


@pytest.mark.slow
def test_the_server_wants_its_token_runs_no_code_and_stops_cleanly(out, course):
    save_result(out, sample())
    with review(out, course) as (process, url):
        assert url.startswith("http://127.0.0.1:")
        listing = "/formgrader/api/submitted_notebooks/hw/hw"
        assert request(url, listing, token=False)[0] in (302, 403)
        (submission,) = json.loads(request(url, listing)[1])
        found = json.loads(request(url, f"/formgrader/api/grades?submission_id={submission['id']}")[1])
        grade = "/formgrader/api/grade/" + next(grade["id"] for grade in found if grade["name"] == "why")
        assert request(url, grade, "PUT", {"manual_score": 3}, token=False)[0] == 403
        assert not (out / "marks").exists()
        assert {request(url, f"/api/{part}")[0] for part in ("kernels", "terminals", "contents")} == {404}
        with pytest.raises(KitError, match="Another `marginkit review`"):
            serve(out, course)
        assert request(url, grade, "PUT", {"manual_score": "1.5"})[0] == 200
        assert request(url, f"/formgrader/api/submitted_notebook/{submission['id']}/flag", "POST")[0] == 200
        process.terminate()
        assert process.wait(60) == 0
    assert grades(out)["s1"]["total"] == "3.5"
    assert not (course.root / "gradebook.db").exists()
    with review(out, course) as (_, url):
        (submission,) = json.loads(request(url, listing)[1])
        assert (submission["score"], submission["flagged"]) == (3.5, True)


@pytest.mark.slow
def test_a_busy_port_is_named(out, course):
    save_result(out, sample())
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = marginkit("review", out, "--no-browser", "--port", port, cwd=course.root, code=1)
    assert f"Port {port} cannot be used" in said


@pytest.mark.slow
def test_marks_entered_in_formgrader_reach_the_exported_sheet(out, course, tmp_path):
    first = sample("101", answer="\n\n".join(HOSTILE[:5]), name="Sample One", file=SCRIPT)
    change(first.questions[0], figures=[picture()])
    change(first.questions[1], printed=f"5 updates {SCRIPT}")
    save_result(out, first)
    save_result(out, sample("102", "needs_review", name="Sample Two", notes=["Two notebooks."]))
    save_result(out, sample("103", "unreadable", name="Sample Three", notes=["It is a PDF."]))
    save_result(out, sample("104", name=f"Sample Four {SCRIPT}"))
    with review(out, course) as (_, url), chromium() as browser:
        page = browser.new_page()

        open_submission(page, url, "104")
        open_submission(page, url, "101")
        for part in ("Rubric: one point for each step.", "Automatic score: 2 / 4", "window.ran"):
            assert part in page.inner_text("body")
        assert "5 updates" in page.text_content("body")
        assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [900]
        enter(page, "why", "2.5")
        enter(page, "why-comment", "Nearly <there>.")
        enter(page, "range", "3")
        enter(page, "range_extra_credit", "0.25")
        open_submission(page, url, "102")
        enter(page, "why", "1")
        assert load_grade(out, "102").status == "needs_review"
        with saved(page):
            page.get_by_role("button", name="Resolve").click()
        open_submission(page, url, "103")
        enter(page, "why", "0")
        enter(page, "range", "1")
        for _ in range(600):  # the class's files are written in the background
            if grades(out)["103"]["total"]:
                break
            page.wait_for_timeout(100)
        assert grades(out)["103"]["total"] == "1"
    sheet, filled = tmp_path / "canvas.csv", tmp_path / "filled.csv"
    rows = [f"Sample {name},{101 + n},A," for n, name in enumerate(("One", "Two", "Three", "Four"))]
    sheet.write_text("\n".join(["Student,ID,Section,Sample homework (7)", *rows]))
    export_sheet(out, sheet, filled)
    assert [line.split(",")[-1] for line in filled.read_text().splitlines()[1:]] == ["5.75", "3.00", "1.00"]
    feedback = files_of(out, "101").feedback.read_text(encoding="utf-8")
    assert "Nearly &lt;there&gt;." in feedback and "Rubric" not in feedback


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs confinement")
def test_a_mark_survives_a_killed_review_a_corrected_check_and_a_reworded_notebook(out, course, tmp_path):
    notebook, handed_in = solved(course, "return max(values)"), tmp_path / "101.ipynb"
    notebook["cells"][4]["source"] = "YOUR ANSWER HERE"
    notebook["cells"].append({"cell_type": "markdown", "metadata": {}, "source": f"In a new cell. {SCRIPT}"})
    handed_in.write_text(json.dumps(notebook))

    def regrade():
        marginkit("grade", "hw", handed_in, "--out", out, cwd=course.root)
        return [grades(out)["101"][column] for column in ("status", "auto_score", "total")]

    assert regrade() == ["graded", "2", ""]
    with review(out, course) as (_, url), chromium() as browser:
        open_submission(page := browser.new_page(), url, "101")
        assert f"In a new cell. {SCRIPT}" in page.inner_text("body")
        enter(page, "why", "2.5")
        enter(page, "why-comment", "Nearly there.")
    assert regrade() == ["graded", "2", "4.5"]
    feedback = files_of(out, "101").feedback.read_text(encoding="utf-8")
    assert "Nearly there." in feedback and "That is not the range." in feedback
    assert not re.search("Rubric|assert|student.value_range|expected", feedback)

    check, source = course.checks / "hw/test_range.py", course.homework("hw").notebook("source")
    check.write_text(check.read_text().replace("[3, 10, 6]", "[0, 7, 6]"))
    source.write_text(source.read_text().replace("never negative?", "at least 0?"))
    marginkit("build", cwd=course.root)
    assert regrade() == ["graded", "4", "6.5"]
    (tmp_path / "sheet.csv").write_text("Student,ID,Section,Sample homework (7)\nSample One,101,A,\n")
    marginkit("export", out, "sheet.csv", "--out", "filled.csv", cwd=tmp_path)
    assert (tmp_path / "filled.csv").read_text().splitlines()[1] == "Sample One,101,A,6.50"

    handed_in.write_text(handed_in.read_text().replace("In a new cell.", "Another reason."))
    assert regrade() == ["needs_review", "4", "6.5"]
