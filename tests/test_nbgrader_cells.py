"""The cells that `nbgrader autograde` writes, as nbgrader's own pages render them."""

import pytest
from bs4 import BeautifulSoup
from marginkit.marking.cells import cell
from nbconvert.filters import markdown2html_mistune
from output_samples import HOSTILE, sample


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
