import pytest
from browser import chromium
from bs4 import BeautifulSoup
from marginkit.model.result import QuestionResult
from marginkit.records.folder import files_of, save_result
from marginkit.views import pages
from output_samples import SCRIPT, change, mark, picture, sample, unmarked, write_class


def feedback_page(result):
    return pages.feedback_page(unmarked(result))


def words(html, selector="body"):
    return " ".join(BeautifulSoup(html, "html.parser").select_one(selector).get_text().split())


def report(out, results):
    (out / "results").mkdir(exist_ok=True)
    for result in results:
        save_result(out, result)
    write_class(out)
    return (out / "report.html").read_text(encoding="utf-8")


def named(result, mistake="full-width"):
    for check in result.questions[0].checks:
        if check.status == "failed":
            change(check, mistake=mistake, advice=f"That is {mistake}.")
    return result


def filled_with(text, student="s1", status="needs_review"):
    result = named(sample(student, answer=text, name=text, file=text, notes=[text], error=text))
    change(result, status=status)
    code, written = result.questions
    check = code.checks[1]
    change(check, message=text, traceback=text, printed=text, advice=text)
    change(code, figures=[picture()])
    change(written, figures=[picture("JPEG")])
    return result


def test_feedback_gives_the_evidence():
    result = named(sample())
    check = result.questions[0].checks[1]
    change(check, traceback="Cell 4, line 2", printed="debugging", stand_ins=["predict"])
    text = words(feedback_page(result))
    for part in ("2 / 4", "That is full-width.", "Case 1 gave 6, not 3.", "Cell 4, line 2", "debugging"):
        assert part in text
    for part in ("correct version of predict", "1 of 2 checks passed", "Because a<b.", "not marked yet"):
        assert part in text


def test_one_cause_is_shown_once():
    result = sample(passed=[False] * 5)
    for check in result.questions[0].checks[:4]:
        change(check, message="It raised NameError.", traceback="Cell 4, line 2")
    text = words(feedback_page(result))
    assert text.count("It raised NameError.") == text.count("Cell 4, line 2") == 1
    assert "3 more checks failed in the same way" in text and "Case 4 gave 6" in text


@pytest.mark.parametrize(
    "status, says", [("unreadable", "It is a PDF."), ("grader_error", "not in your work")]
)
def test_a_page_with_no_score_shows_the_cause_and_no_secret(status, says):
    result = sample(notes=["It is a PDF."], error="SECRET")
    change(result, status=status)
    change(result.questions[0].checks[1], message="SECRET")
    page = feedback_page(result)
    assert says in words(page) and "not a zero" in words(page)
    assert "SECRET" not in page and "/ 4" not in words(page)


def test_text_stays_text(tmp_path):
    results = [filled_with(SCRIPT, f"{SCRIPT}{n}", s) for n, s in enumerate(("needs_review", "unreadable"))]
    report(tmp_path, results)
    mark(tmp_path, results[0].student, "why", comment=SCRIPT)
    written = [files_of(tmp_path, result.student).feedback for result in results]
    for page in (report(tmp_path, []), *(path.read_text(encoding="utf-8") for path in written)):
        assert SCRIPT in words(page)
        assert "<script>window" not in page and "<img src=x" not in page


def test_the_report_says_who_needs_a_person_and_what_to_reteach(tmp_path):
    results = [named(sample(f"m{n}", passed=(False, False))) for n in range(3)]
    results += [named(sample("r"), "rare"), sample("u"), sample("pdf", "unreadable", notes=["It is a PDF."])]
    page = report(tmp_path, [*results, sample("e", "grader_error", error="KeyError: 'w'")])
    assert BeautifulSoup(page, "html.parser").select_one("section")["id"] == "attention"
    for part in ("It is a PDF. pdf", "KeyError: 'w'", "5 submissions have written answers to mark"):
        assert part in words(page, "#attention")
    assert words(page, "#mistakes .finding").startswith(
        "3 of 5 Task 1. The range That is full-width. m0, m1, m2"
    )
    assert words(page, "#unrecognised .finding").startswith(
        "1 of 5 Task 1. The range Law 1 holds. uAn example"
    )
    assert "from the lowest: 3, 0, 0, 0, 0, 2, 0, 0, 0, 0" in page
    assert "0.8 / 4 0%" in words(page, "#questions")


def test_the_report_lists_one_cause_once_and_counts_blanks_apart(tmp_path):
    results = [sample(s, "unreadable", file=f"{s}.pdf", notes=[f"{s}.pdf is a PDF."]) for s in "ab"]
    blank = sample("blank", passed=[False] * 3)
    for check in blank.questions[0].checks:
        change(check, traceback="raise NotImplementedError()")
    page = report(tmp_path, [*results, blank, sample("u", passed=[False] * 3)])
    assert "The file is a PDF. a, b" in words(page, "#attention")
    assert "Law 0 holds. And 2 more checks. uAn example" in words(page, "#unrecognised")
    assert words(page, "#unrecognised").count("Task 1") == 1
    assert words(page, "#questions").endswith("0 / 6 0% 1")


def test_a_named_mistake_is_not_buried_under_the_failures_that_it_causes():
    result = sample(passed=[False] * 4)
    change(result.questions[0].checks[2], mistake="full-width")
    page = BeautifulSoup(feedback_page(result), "html.parser")
    assert [title.text for title in page.select("section > .failure h3")] == ["Law 2 holds."]
    assert len(page.select("details > .failure")) == 3


def test_the_report_turns_to_totals_once_all_is_marked(tmp_path):
    assert "Automatic scores" in report(tmp_path, [sample()])
    mark(tmp_path, "s1", "why", score=3, extra=4)
    assert "Total scores Median9 / 7" in words(report(tmp_path, []), "#distribution")


@pytest.mark.parametrize("failing, suspect", [(range(2), True), (range(4, 16), False)])
def test_a_check_is_suspect_only_if_the_strongest_fail_it(tmp_path, failing, suspect):
    results = [sample(f"s{n}", passed=(True, n not in failing)) for n in range(16)]
    for n, result in enumerate(results):
        result.questions.append(QuestionResult("other", "Other", 2, score=2 if n < 4 else 1))
    assert ("Law 1 holds." in words(report(tmp_path, results), "#suspects")) == suspect


def test_a_class_with_no_score_has_a_report(tmp_path):
    assert "0 students" in report(tmp_path, [])
    assert "0 scored" in report(tmp_path, [sample(status="unreadable")])


@pytest.mark.slow
def test_pages_fit_a_phone_and_the_table_sorts_and_links(tmp_path):
    awkward = "a #1 & b?"
    results = [sample(f"s{n}", passed=[k < n % 7 for k in range(6)]) for n in range(1000)]
    report(tmp_path, [*results, filled_with(SCRIPT + "w" * 300, awkward), sample("pdf", "unreadable")])
    with chromium() as browser:
        page, fetched = browser.new_page(), []
        page.on("request", lambda request: fetched.append(request.url))
        for width in (360, 1200):
            page.set_viewport_size({"width": width, "height": 800})
            for path in (files_of(tmp_path, awkward).feedback, tmp_path / "report.html"):
                page.goto(path.as_uri())
                page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
                assert page.evaluate("document.documentElement.scrollWidth") <= width
                assert page.evaluate("window.ran") is None
        assert all(url.endswith(".html") for url in fetched)
        for descending in (False, True):
            page.get_by_role("button", name="Code").click()
            *scores, last = page.locator("#students tbody td:nth-child(4)").all_text_contents()
            assert last == "–" and len(scores) == 1001
            assert scores == sorted(scores, key=float, reverse=descending)
        page.locator("#students a", has_text="window.ran").click()
        page.wait_for_url(files_of(tmp_path, awkward).feedback.as_uri())
        assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [900, 900]
