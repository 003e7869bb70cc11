"""Markdown and TeX, as the marking page and the feedback show them."""

import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from marginkit.model import Course
from marginkit.model.rubric import Criterion, for_student, read_scheme
from marginkit.model.text import MATHS
from marginkit.views.prose import prose, tex_of, words
from output_samples import HOSTILE, SCRIPT

HIDING = [rf"$\text{{{SCRIPT}}}$", r"$\href{javascript:window.ran}{x} \style{position:fixed}{window.ran}$"]


def parsed(html):
    return BeautifulSoup(html, "html.parser")


@pytest.mark.parametrize("render", [prose, words])
@pytest.mark.parametrize("text", [*HOSTILE[:5], *HIDING], ids=range(7))
def test_what_people_type_stays_text(render, text):
    page = parsed(render(text))
    assert "window.ran" in page.get_text()
    assert not page.select("script, img, a, [id], [onclick], [onerror], [href], [style]")


@pytest.mark.parametrize(
    "tex, element",
    [
        (r"$a_1 * b_1 < a_2 * b_2$", "msub"),
        (r"$ \frac12 \lVert w \rVert^2 $", "mfrac"),
        ("So\n$$\nx^2\n\n+ 1\n$$ holds", "math[display=block] msup"),
        (r"\begin{align} a &= b \\ &= c \end{align}", "mtr + mtr"),
        (r"$$\begin{aligned} a &= b \\ &= c \end{aligned}$$", "mtr + mtr"),
        (r"$$a = b \\ c = d$$", "mtr + mtr"),
        (r"\( a_1 \not= b \) and \[ \|w\|^2 \]", "math[display=block] msup"),
        ("| a | b |\n|--|--|\n| $|w|$ | **2** |", "td math"),
    ],
)
def test_maths_is_set(tex, element):
    page = parsed(prose(tex))
    assert page.select(element) and not page.select("em") and not re.search(r"[$\\&]", page.get_text())


@pytest.mark.parametrize(
    "typed",
    [
        r"$\frac{a$",
        r"$\frac{a}$",
        r"$x^$",
        r"$\left( a$",
        r"$\mine{x}$",
        "$5% of x$",
        r"$\def\a{\a\a}\a$",
        "$5",
        r"$y \not\le 0$",
        r"$\cancel{2y}$",
        "2*y*w + (a)**2*(b)",
    ],
)
def test_tex_that_cannot_be_parsed_shows_as_typed(typed):
    assert parsed(prose(f"So {typed} here.")).get_text().strip() == f"So {typed} here."


def test_no_cell_is_dropped_and_no_part_renumbered():
    assert "|c|" in prose("| a | b |\n|--|--|\n| 1 | |c| |")
    assert [item["value"] for item in parsed(prose("1. a\n3. b")).select("li")] == ["1", "3"]


def test_code_is_not_maths_and_a_comment_is_not_markdown():
    page = parsed(prose("`$a$` and \\$1 or \\$2\n\n```python\nx = '$b$'\n\ny = '$c$'\n```"))
    assert (
        not page.select("math") and page.get_text().split() == "$a$ and $1 or $2 x = '$b$' y = '$c$'".split()
    )
    assert parsed(words("2*3*4\n- <b> `w`")).get_text() == "2*3*4\n- <b> w"


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*"$`*_#<>[]()&\n \ue000\ue0010", "$$", "```", "&#xe000;", "\\", "Q"])))
def test_no_word_is_lost(pieces):
    text = "".join(pieces).replace("Q", " Q ")
    shown = parsed(prose(text)).get_text()
    assert shown.count("Q") >= text.count("Q") - len(
        re.findall(r"``` Q \n|``` Q $", text)
    )  # a language's name


@pytest.mark.parametrize("homework", Course.packaged().homeworks(), ids=lambda homework: homework.name)
def test_the_kits_questions_are_set_whole_and_their_rubrics_add_up(homework):
    for question in (question for question in homework.questions if question.written):
        scheme = question.scheme
        assert sum(criterion.points for criterion in scheme.criteria) == question.points
        assert not scheme.guidance and "Your answer to" not in scheme.model_answer
        for text in (question.prompt, scheme.model_answer, *(each.text for each in scheme.criteria)):
            formulas = list(filter(tex_of, MATHS.finditer(text)))
            assert len(parsed(prose(text)).select("math")) == len(formulas)
        assert not any(re.search("(?i)accept|their own", for_student(c.text)) for c in scheme.criteria)


@pytest.mark.parametrize(
    "line",
    ["- 1.5 points: says so.", "* 1.5: says\n  so.", "1. (1.5 pts) says so.", "- says so. (1.5 marks)"],
)
def test_a_rubric_is_read_as_people_write_it(line):
    scheme = read_scheme(f"Since 1 < 2.\n\n- 2: not an item\n\n### Rubric\n{line}\n\nBe kind.")
    assert scheme.criteria == [Criterion(1.5, "says so.")]
    assert (scheme.model_answer, scheme.guidance) == ("Since 1 < 2.\n\n- 2: not an item", "Be kind.")


@pytest.mark.parametrize(
    "text, shown",
    [
        ("finds $a. B$, e.g. Cauchy's way. Accept 2.", "Finds $a. B$, e.g. Cauchy's way."),
        ("w is short", "w is short"),
        ("no reason vs. none. be lenient", "No reason vs. none."),
    ],
)
def test_students_read_an_items_first_sentence(text, shown):
    assert for_student(text) == shown
