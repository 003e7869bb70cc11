"""The marking page in real browsers, against a real `marginkit review`."""

import base64
import io
import json
import re
import sys

import pytest
import toy
from browser import chromium, firefox
from intake_samples import write_tree
from kit import grades, marginkit
from marginkit.model import QuestionResult
from marginkit.records.folder import files_of, save_result
from marginkit.records.marks import load_marks, marks_path
from output_samples import (
    HOSTILE,
    SCRIPT,
    change,
    load_grade,
    mark,
    sample,
    small_course,
    solved,
    write_class,
)
from PIL import Image
from reviewing import Review, marking

pytestmark = pytest.mark.slow
confined = pytest.mark.skipif(sys.platform != "linux", reason="needs confinement")


@pytest.fixture(scope="module")
def browser():
    with chromium() as context:
        yield context


@pytest.fixture
def course(tmp_path):
    return small_course(tmp_path / "course")


@pytest.fixture
def out(tmp_path):
    for n in (1, 2, 3):
        save_result(tmp_path / "my class", sample(f"s{n}", answer=f"Answer {n}: $a<b$.", name=f"Sample {n}"))
    return tmp_path / "my class"


@pytest.fixture
def review(out, course):
    with Review(out, course) as running:
        yield running


@pytest.fixture
def marker(browser, review):
    with marking(browser, review.url) as opened:
        yield opened


def score(out, student="s1"):
    return load_grade(out, student).manual_score


def scores(out):
    return [score(out, f"s{n}") for n in (1, 2, 3)]


def feedback(browser, out, student):
    write_class(out)
    return marking(browser, files_of(out, student).feedback.as_uri())


def hand_in(course, out, answer, body="return max(values)", pasted=None):
    notebook = solved(course, body)
    notebook["cells"][4]["source"] = answer
    if pasted:
        Image.new("RGB", (1500, 2000), pasted).save(stream := io.BytesIO(), "PNG")
        picture = base64.b64encode(stream.getvalue()).decode()
        notebook["cells"][4]["attachments"] = {"page.png": {"image/png": picture}}
    (path := out.parent / "s1.ipynb").write_text(json.dumps(notebook))
    return marginkit("grade", "hw", path, "--out", out, "--jobs", 1, cwd=course.root)


def test_a_class_is_marked_with_keys_and_reaches_the_sheet(marker, out, course, tmp_path):
    assert "Sample" not in marker.sees("Answer").text("body")
    marker.press("1 c").type("Say why.").press("Enter Enter a 1 c ArrowDown Enter Enter 0").saved()
    marker.sees("Every answer to this question is marked").sees("A 3/3", "#tabs")
    assert sorted(scores(out)) == [0, 1, 2]
    assert [load_grade(out, f"s{n}").questions[1].comment for n in (1, 2, 3)].count("Say why.") == 2
    marker.press("u").saved()
    assert scores(out).count(None) == 1
    marker.press("2 p")
    assert re.search(r"Marked by A \S+ 3 To do 0", marker.text("dialog"))
    marker.press("Escape m").sees("MODEL-CANARY").press("w").sees("Sample", "#who").saved()
    while not all(row["total"] for row in grades(out).values()):  # they are written in the background
        marker.page.wait_for_timeout(100)
    (tmp_path / "sheet.csv").write_text("Student,ID,Section,Sample homework (7)\nSample 1,s1,A,\n")
    marginkit("export", out, "sheet.csv", "--out", "filled.csv", cwd=tmp_path)
    assert (tmp_path / "filled.csv").read_text().splitlines()[1] == f"Sample 1,s1,A,{2 + score(out):.2f}"
    assert all(entry.by and entry.at for entry in load_marks(out, "s1").entries)


def test_a_decimal_comma_is_read_and_a_slip_is_refused(marker, out):
    marker.go_to("s1")
    for typed, kept in [("2,5", 2.5), ("0,5", 0.5), *((slip, 0.5) for slip in "77 -2 abc 1e0 1,000".split())]:
        marker.press("s").type(typed).press("Enter")
        if typed not in ("2,5", "0,5"):
            marker.sees(f"“{typed}” is not from 0 to 3").press("Escape")
        marker.saved()
        assert (score(out), marker.text("output")) == (kept, f"{kept} / 3")


def test_the_wheel_over_a_score_changes_nothing(marker, out):
    marker.go_to("s1").press("s 2 Enter s")
    marker.page.get_by_label("Score").hover()
    marker.page.mouse.wheel(0, -300)
    marker.press("ArrowUp Enter").saved()
    assert [entry.score for entry in load_marks(out, "s1").entries] == [2]


def test_marking_stays_on_its_question_and_settles_nobody_by_the_way(marker, out):
    save_result(out, sample("s2", "needs_review", notes=["Two notebooks."]))
    marker.sees("Needs you 1").press("1 Enter 1 Enter 1 Enter Enter").saved()
    assert scores(out) == [1, 1, 1] and marker.text("#title") == "Question A. Why"
    assert load_grade(out, "s2").status == "needs_review"
    assert {entry.question for entry in load_marks(out, "s2").entries} == {"why"}
    marker.press("q").sees("Two notebooks.").press("k").sees("First tell the student")
    marker.press("c").type("Both were yours.").press("Enter k").sees("Needs you 0").saved()
    grade = load_grade(out, "s2")
    assert (grade.status, grade.comment) == ("graded", "Both were yours.")


def test_two_tabs_that_disagree_make_a_conflict_for_a_person(browser, review, marker, out):
    with marking(browser, review.url) as other:
        other.go_to("s1")
        marker.go_to("s1").press("1").saved()
        other.sees("Someone else has just marked this").press("2").saved()
        for tab in (marker, other):
            tab.sees("Markers disagree").sees("Needs you 1")
    assert (load_grade(out, "s1").status, score(out)) == ("needs_review", None)
    marker.press("ArrowRight ArrowLeft a").saved()
    assert score(out) is None
    marker.press("k ArrowDown Enter").saved()
    assert (load_grade(out, "s1").status, score(out)) == ("graded", 2)
    marker.press("u").sees("Markers disagree").saved()
    assert score(out) is None


def test_undo_neither_erases_nor_takes_over_another_markers_mark(browser, review, marker, out):
    marker.go_to("s1").press("1 ArrowRight").saved()
    mark(out, "s1", "why", score=3, by="Another")
    marker.sees("A 1/3", "#tabs").press("ArrowLeft").sees("Another").press("f u u").sees(
        "Markers disagree"
    ).saved()
    assert {(entry.by, entry.score) for entry in load_marks(out, "s1").on("why")} >= {("Another", 3)}
    marker.press("o").sees("Markers disagree", "#notices")


def test_the_mouse_leaves_no_key_or_typed_score_astray(marker, out):
    marker.go_to("s1").press("a s").type("1/2").page.get_by_role("button", name="Next to do").click()
    marker.sees("is not from 0 to 3").sees("s1", "#who").type("1.5").page.reload()
    marker.saved().page.get_by_text("The question", exact=True).click()
    marker.press("Enter 1").saved()
    assert score(out) == 1.5 and {*scores(out)} == {1.5, 1, None}


def test_marks_made_while_the_server_is_down_are_kept_and_saved(review, marker, out):
    marker.sees("Answer").press("1").saved()
    marker.page.wait_for_load_state("networkidle")  # it has fetched the next answers
    review.kill()
    marker.press("Enter").sees("Answer").press("2").sees("Not saved", "#status")
    assert {*scores(out)} == {1, None}
    review.start()
    marker.saved()
    assert {*scores(out)} == {1, 2, None}


def test_a_closed_tab_saves_when_it_is_opened_again(browser, review, out):
    with marking(browser, review.url) as marker:
        marker.go_to("s1").sees("Answer 1")
        review.kill()
        marker.press("2").sees("Not saved", "#status")
    review.start()
    with marking(browser, review.url) as marker:
        marker.saved()
    assert score(out) == 2


def test_a_reload_in_the_middle_of_a_comment_keeps_it(marker, out):
    marker.go_to("s2").page.route(
        "**/*", lambda r: r.abort() if r.request.method == "POST" else r.continue_()
    )
    marker.press("c").type("Half a thou").sees("Not saved", "#status").page.reload()
    assert marker.sees("Answer 2").page.get_by_label("Comment").input_value() == "Half a thou"
    marker.page.unroute("**/*")
    marker.saved()
    assert [entry.comment for entry in load_marks(out, "s2").entries] == ["Half a thou"]


def test_maths_and_tables_need_no_web_and_text_stays_text(browser, review, marker, out):
    answer = "\n\n".join(["| a | b |\n|--|--|\n| $\\frac12$ | 2 |", *HOSTILE[:5]])
    result = sample(answer=answer, name=SCRIPT, status="needs_review", notes=[SCRIPT], remarks=[SCRIPT])
    save_result(out, change(result, other_files=[SCRIPT]))
    marker.sees("Needs you 1").go_to("s1").sees("window.ran", ".answer").press("c").type(SCRIPT)
    marker.press("Enter e Tab Tab Tab Tab 1 Tab").type(SCRIPT).press("Enter 3").saved()
    with feedback(browser, out, "s1") as student:
        for reader in (marker, student):
            style = "cell => getComputedStyle(cell).borderLeftWidth"
            assert reader.page.locator(".prose td").first.evaluate(style) == "1px"
            top, bottom = (part.bounding_box() for part in reader.page.locator("mfrac > *").all())
            assert top["y"] < bottom["y"]
            assert reader.page.evaluate("window.ran") is None
            assert all(url.startswith((review.url, "file:", "data:")) for url in reader.requests)


def test_changing_or_adding_an_item_applies_to_all_who_have_it(marker, out):
    marker.press("1 Enter a Enter 2 e Control+a").type("9").press("Enter").sees("is not from", "dialog")
    marker.press("Control+a").type("0,5").press("Tab Tab Tab Tab").type("-1").press("Tab").type("A slip.")
    marker.press("Enter 3").sees("These items come to 2.5").saved()
    assert sorted(scores(out)) == [0.5, 1, 2.5]
    marker.press("u u").saved()
    assert sorted(scores(out)) == [1, 2, 3] and marker.page.locator(".item").count() == 2


def test_blanks_are_confirmed_together_unless_the_answer_may_be_elsewhere(marker, out):
    save_result(out, sample("b1", answer=""))
    save_result(out, sample("b2", answer="", remarks=["A stray note."]))
    save_result(out, sample("pdf", answer="", other_files=["answers.pdf"]))
    save_result(out, sample("odd", "needs_review", answer="", notes=["Another homework."]))
    marker.sees("A 0/7", "#tabs").press("b").sees("A stray note.", "dialog").press("Enter").saved()
    assert [score(out, student) for student in ("b1", "b2", "pdf", "odd", "s1")] == [0, 0, None, None, None]
    marker.press("u").saved()
    assert score(out, "b1") is score(out, "b2") is None


def test_replacing_an_automatic_score_needs_a_reason_that_the_student_reads(browser, marker, out):
    marker.go_to("s1").press("o s 4 Enter").sees("First tell the student why").saved()
    assert load_grade(out, "s1").auto_score == 2
    marker.press("Shift+Tab").type("Our check was wrong.").press("Tab 4 Enter").saved()
    with feedback(browser, out, "s1") as student:
        text = student.text("#q-range")
    assert "4 / 4 A marker changed the automatic score from 2 to 4." in text and "check was wrong" in text


def test_a_link_in_the_feedback_opens_its_own_question(browser, out):
    result = sample()
    result.questions.append(QuestionResult("last", "Question E. Last", 1, written=True, answer="So."))
    save_result(out, result)
    mark(out, "s1", "last", score=1)
    with feedback(browser, out, "s1") as student:
        student.page.get_by_role("link", name="Question E").click()
        assert student.text(":target").startswith("Question E")


def test_a_stored_mark_above_the_points_is_flagged_and_not_exported(marker, out, tmp_path):
    mark(out, "s1", "why", score=2)
    (path := marks_path(out, "s1")).write_text(path.read_text().replace('"score": 2', '"score": 15'))
    marker.sees("Needs you 1").go_to("s1").sees("more than the question is worth")
    assert "more than the question is worth" in load_grade(out, "s1").why_not_final()
    marker.press("a").sees("Needs you 0").saved()
    assert load_grade(out, "s1").total == 5


@confined
def test_an_unreadable_file_is_commented_on_scored_and_then_replaced(browser, tmp_path):
    course, out = toy.make_homework(tmp_path / "course").course, tmp_path / "out"

    def grade(content):
        write_tree(tmp_path, {"in/s1.ipynb": content})
        return marginkit("grade", "hw0", tmp_path / "in", "--out", out, "--jobs", 1, cwd=course.root)

    grade(b"%PDF-1.4")
    with Review(out, course) as review, marking(browser, review.url) as marker:
        marker.press("q").sees("is a PDF").sees("s1.ipynb", "#shown").press("c").type("Send the notebook.")
        marker.press("Enter").saved()
        with feedback(browser, out, "s1") as student:
            student.sees("could not be read").sees("Send the notebook.")
        marker.press("s 1 Enter 1 Enter 1 Enter 1 Enter").sees("Needs you 0").saved()
        assert load_grade(out, "s1").total == 4
        said, row = grade(toy.handed_in()["hw0.ipynb"]), grades(out)["s1"]
        assert "1 needs_review" in said and "moved" not in said
        assert (row["status"], row["auto_score"], row["notes"].count("after marking")) == (
            "needs_review",
            "3",
            1,
        )
        marker.sees("Needs you 1").page.get_by_role("button", name="Use the new automatic scores").click()
        marker.press("o").sees("My own words.").press("k").sees("Needs you 0").saved()
    assert (load_grade(out, "s1").status, load_grade(out, "s1").total) == ("graded", 11)


@confined
def test_code_and_photos_show_and_a_regrade_needs_no_restart(browser, course, tmp_path):
    out, photo = tmp_path / "out", "![](attachment:page.png)"
    hand_in(course, out, photo, pasted="white")
    with Review(out, course) as review, marking(browser, review.url) as marker:
        assert marker.page.locator(".photos img").bounding_box()["width"] > 400
        marker.press("z + +")
        assert marker.page.locator("canvas").bounding_box()["width"] > 2000
        marker.press("Escape d").sees("return max(values)").press("a c").type("Goo")
        hand_in(course, out, photo, "return max(values) - min(values)", pasted="white")
        marker.sees("4 / 4", "#beside").type("d: 10 and up.").press("Enter").saved()
        grade = load_grade(out, "s1")
        assert (grade.status, grade.total, grade.questions[1].comment) == ("graded", 7, "Good: 10 and up.")
        hand_in(course, out, photo, "return max(values) - min(values)", pasted="ivory")
        marker.sees("changed after this was marked").press("c").type(" ").press("Enter").saved()
        assert load_grade(out, "s1").status == "needs_review"
        marker.press("k").saved()
    source = course.homework("hw").notebook("source")
    source.write_text(
        source.read_text().replace("never negative?", "at least 0?").replace("- 2 p", "- 1.5 p")
    )
    marginkit("grade", "hw", "--out", out, "--jobs", 1, cwd=course.root)
    assert [grades(out)["s1"][column] for column in ("status", "total")] == ["graded", "6.5"]


def judge(marker, count):
    """Marks each answer by what it says, so that any marker gives the same."""
    for _ in range(count):
        number = int(re.search(r"Answer (\d+)", marker.sees("Answer", ".answer").text(".answer"))[1])
        marker.press(["0", "1", "2", "a", "s 1 , 5 Enter"][number % 5])
        if number % 3 == 0:
            marker.press("c").type(f"On {number}.").press("Enter")
        marker.press("Enter")


def test_six_packets_merged_give_the_same_grades_as_one_person(browser, course, tmp_path):
    alone, shared = tmp_path / "alone", tmp_path / "shared"
    for n in range(20):
        for out in (alone, shared):
            save_result(out, sample(f"sample{n}", answer=f"Answer {n}."))
    with Review(alone, course) as review, marking(browser, review.url) as marker:
        judge(marker, 20)
        marker.saved()
    write_class(alone)
    files = []
    for k in range(1, 7):
        marginkit("review", shared, "--packet", tmp_path / f"{k}.html", "--share", f"{k}/6", cwd=course.root)
    for k in range(1, 7):
        own_browser = browser.browser.new_context(offline=True)
        with marking(own_browser, (tmp_path / f"{k}.html").as_uri()) as marker:
            marker.sees("Who is marking?").type(f"Sample assistant {k}").press("Enter")
            count = int(marker.text("#tabs").rpartition("/")[2])
            judge(marker, 1)
            marker.page.reload()
            judge(marker.sees(f"A 1/{count}", "#tabs"), count - 1)
            files.append(marker.download(tmp_path / f"{k}.json"))
            marker.sees("No unsaved changes")
        own_browser.close()
    said = marginkit("review", shared, "--merge", *reversed(files), files[0], cwd=course.root)
    assert "20 of 20 grades are final" in said
    for name in ("grades.csv", *(f"feedback/sample{n}.html" for n in range(20))):
        assert (shared / name).read_bytes() == (alone / name).read_bytes()


def test_the_main_path_in_firefox(review, out, course, tmp_path):
    from marionette_driver import By, Wait
    from marionette_driver.keys import Keys

    def press(*keys):
        sequence = driver.actions.sequence("key", "keyboard")
        sequence.send_keys("".join(keys)).perform()

    def sees(selector, text=""):
        Wait(driver, 120).until(lambda _: text in driver.find_element(By.CSS_SELECTOR, selector).text)

    with firefox(tmp_path) as driver:
        driver.navigate(review.url)
        sees(".answer math")
        press("1cSay why.", Keys.ENTER, Keys.ENTER, "s2,5", Keys.ENTER)
        sees("#status", "All saved")
        assert {*scores(out)} == {1, 2.5, None}
        marginkit("review", out, "--packet", packet := tmp_path / "packet.html", cwd=course.root)
        driver.navigate(packet.as_uri())
        sees("dialog", "Who is marking?")
        press("Sample", Keys.ENTER, "a")
        driver.refresh()
        sees("#tabs", "3/3")
        press("x")
        returned = tmp_path / "packet marks by Sample.json"
        Wait(driver, 120).until(lambda _: returned.exists() and returned.stat().st_size)
    marginkit("review", out, "--merge", returned, cwd=course.root)
    assert {*scores(out)} == {1, 2.5, 3}
