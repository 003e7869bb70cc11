"""Contracts through the real grader: what is caught, what the student is told, and what they keep."""

import base64
import io
import json
import re
from contextlib import nullcontext
from itertools import product

import contract_course as course
import matplotlib.pyplot as plt
import numpy as np
import pytest
from bs4 import BeautifulSoup
from marginkit.authoring.samples import filled_in
from marginkit.checking import Contract, Dimension, Failure, compare
from marginkit.checking.cases import examples, hidden_cases
from marginkit.checking.code import definitions, literal, wrapped
from marginkit.grading.grader import Grader
from marginkit.model import Course, Limits
from marginkit.records.grade import Terms, final_grade
from marginkit.records.marks import Marks
from marginkit.records.rubric import Rubric
from marginkit.views.pages import feedback_page


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    homework = course.make_homework(tmp_path_factory.mktemp("contracts"))
    with Grader(homework, confine="if possible", limits=Limits(call_seconds=1)) as opened:
        yield opened


def scores(result):
    assert result.status == "graded", result.error or result.notes
    return {question.id: question.score for question in result.questions}


def failed(grader, *added, **bodies):
    """The one check that fails."""
    result = grader.grade(course.handed_in(*added, **bodies))
    assert result.status == "graded", result.error or result.notes
    (check,) = (
        check for question in result.questions for check in question.checks if check.status != "passed"
    )
    return check


@pytest.mark.parametrize(
    "body",
    [
        "return [sum(row[j] for row in X) / len(X) for j in range(len(X[0]))]",
        "return X.mean(axis=0, keepdims=True)",
        "print(X)\nimport matplotlib.pyplot as plt\nif len(X) > 50: plt.figure()\nreturn np.mean(X, 0)",
    ],
)
def test_right_answers_in_other_styles_keep_every_point(grader, body):
    assert set(scores(grader.grade(course.handed_in(means=body))).values()) == {10}


@pytest.mark.parametrize(
    "body",
    [
        "import pandas as pd\nreturn pd.DataFrame(X).mean()",
        "from scipy import stats\nreturn stats.trim_mean(X, 0)",
        "import seaborn as sns\nsns.set_theme()\nreturn X.mean(axis=0)",
        *(
            f"from {module} import tqdm\nreturn sum(row for row in tqdm(X, disable=len(X) < 50)) / len(X)"
            for module in ("tqdm", "tqdm.auto", "tqdm.notebook")
        ),
    ],
)
def test_the_default_packages_work(grader, body, monkeypatch):
    monkeypatch.setattr(grader, "limits", Limits(call_seconds=60))  # to import them
    assert set(scores(grader.grade(course.handed_in(means=body))).values()) == {10}


@pytest.mark.parametrize(
    ("body", "mistake", "kept"),
    [
        ("return X.sum(axis=0)", "sum", 6),
        ("return X[0]", "first-row", 3),
        ("return X.mean(axis=0).round(3)", "rounded", 6),
        ("out = np.zeros_like(X[0])\nout[:] = X.mean(axis=0)\nreturn out", "truncated", 7.5),
        ("X /= len(X)\nreturn X.sum(axis=0)", "changes-arguments", 6),
        ("X.mean(axis=0)", "no-return", 0),
        ("return [2.5, 5.0]", "constant", 0),
    ],
)
def test_a_mistake_that_explains_the_sweep_is_named_and_priced(grader, body, mistake, kept):
    check = failed(grader, means=body)
    assert (check.mistake, check.kept) == (mistake, kept)


@pytest.mark.parametrize(
    ("body", "pattern", "kept"),
    [
        ("return X.mean(axis=0) + (X.dtype == int)", "wrong only when X holds integers: on all", 7.5),
        ("return X.mean(axis=0) + (X.shape[1] > 1)", "wrong only when d is 2 or more: on all", 5),
        ("return 2 * X.mean(axis=0)", "twice the right one", 5),
        ("return X.mean(axis=0) / X.shape[1]", "the right one divided by d", 5),
        ("m = X.mean(axis=0)\nm[3:4] **= 2\nreturn m", "Only entry 3 is wrong", 5),
        ("return X.mean(axis=0)[[0, -1]]", "only when d is not 2: on all", 3),
        ("return X.mean(axis=0) + (X.size > 1000)", "wrong only when n is .* and d is 12", 7.5),
        ("return X[:, X.any(axis=0)].mean(axis=0)", "wrong only when a column of X is all 0", 7.5),
        ("return abs(X).mean(axis=0)", "right if X had no minus signs", None),
        ("return X[:-1].mean(axis=0)", "right if the last row were left out", 0),
        ("return X.mean(axis=0) * (X[0, 0] != 77)", "wrong only when every entry is 77", 7.5),
        ("Y = X.copy('K') * 0.0\nY.ravel()[:] = X.ravel()\nreturn Y.mean(axis=0)", "stored by columns", 7.5),
        ("return X.mean(axis=0) + 0 * X[1]", "n is 1: .* raises IndexError, from Cell 5, line 3", 7.5),
        # These agree with a listed mistake on the example, and only there.
        ("return X.sum(axis=0) / X.shape[1] + (len(X) == 2 == X.shape[1])", "", None),
        ("return X.sum(axis=0) / 2 ** (len(X) - 1)", "wrong only when n is 3 or more", None),
    ],
)
def test_any_other_fault_gets_a_pattern_and_no_name(grader, body, pattern, kept):
    check = failed(grader, means=body)
    assert check.mistake is None and re.search(pattern, check.pattern), check.pattern
    assert check.kept == kept or (kept is None and check.kept <= 5)


def test_the_example_is_small_and_round_and_fails_when_pasted(grader):
    body = "return X[:40].mean(axis=0)"
    check = failed(grader, means=body)
    names = {"np": np, "means": lambda X: X}
    X = eval(check.example, names)
    assert 40 < len(X) <= 50 and not (X % 1).any()
    assert not np.allclose(X[:40].mean(axis=0), X.mean(axis=0))


def test_an_example_brings_the_functions_that_it_needs(grader):
    check = failed(grader, nudged="return change(W)")
    *setup, call = check.example.split("\n\n")
    names = {"np": np, "nudged": lambda W, change: change(W)}
    exec("\n".join(setup), names)
    assert eval(call, names).tolist() == [[3.5, 2.5], [2.5, 3.5]]


def test_a_loop_in_a_corner_leaves_the_ordinary_cases_judged(grader):
    check = failed(grader, means="while len(X) == 100: pass\nreturn X.mean(axis=0)")
    assert check.kept == 7.5 and "does not return when n is 100" in check.pattern
    assert "while len(X)" in check.traceback


def test_an_erratic_solver_is_excused_one_fluke_but_not_a_fault(grader):
    stalls = "calls.append(X.dtype == float)\nreturn X.mean(axis=0) + (calls[-1] and sum(calls) == 5)"
    assert scores(grader.grade(course.handed_in("calls = []", means=stalls)))["means"] == 10
    assert "every entry is 77" in failed(grader, means="return X.mean(axis=0) * (X[0, 0] != 77)").pattern


def test_results_too_large_in_all_are_refused(grader):
    check = failed(grader, means="return np.zeros(1_000_000)")
    assert "far too large" in check.message and check.kept == 0


def test_a_blank_earns_nothing_and_is_not_diagnosed(grader):
    check = failed(grader, means="raise NotImplementedError()")
    assert "not finished" in check.message and (check.kept, check.pattern, check.example) == (0, "", "")


def test_a_task_built_on_a_wrong_one_is_judged_on_its_own_fault(grader):
    result = grader.grade(course.handed_in(means="return X[0]", centred="return means(X) - X"))
    assert "negative of the right one" in result.questions[1].checks[0].pattern
    assert scores(result) == {"means": 3, "centred": 5, "ranked": 10, "nudged": 10}


@pytest.mark.parametrize(
    "body",
    [
        "return sorted(values)",
        "order = sorted\nreturn order(values)",
        "copy = list(values)\ncopy.sort()\nreturn copy",
        "from numpy import sort as arrange\nreturn arrange(values)",
        "import heapq\nreturn heapq.nsmallest(len(values), values)",
    ],
)
def test_a_forbidden_call_is_found_under_any_name(grader, body):
    check = failed(grader, ranked=body)
    assert (check.mistake, check.kept) == ("forbidden-call", 0)


def test_only_a_call_is_forbidden(grader):
    body = "import heapq, statistics\nsorted_ = statistics.median(values)  # not sorted(values)\n"
    result = grader.grade(course.handed_in("sorted([2, 1])", ranked=body + course.RIGHT["ranked"]))
    assert scores(result)["ranked"] == 10


def test_a_preview_meets_no_hidden_case(grader, monkeypatch):
    sly = "print(X)\nreturn X.mean(axis=0) * (X[0, 0] != 77)"
    assert scores(grader.grade(course.handed_in(means=sly), visible_only=True))["means"] == 10
    first = grader.grade(files := course.handed_in(means="return X.sum(axis=0)"), visible_only=True)
    monkeypatch.setattr(grader, "seed", "another")
    assert grader.grade(files, visible_only=True) == first
    assert first.questions[0].checks[0].mistake == "sum"


def test_the_page_leads_with_lost_points_and_marks_the_line_that_raised(grader):
    result = grader.grade(course.handed_in(ranked='note = "<b>bold</b>"\nreturn values[9]'))
    page = BeautifulSoup(feedback_page(final_grade(result, Marks(""), Rubric(), Terms())), "html.parser")
    first = page.select_one("section")
    assert first.h2.text.startswith("Write ranked") and "ranked([3, 1, 2])" in first.select_one(".code").text
    assert first.mark.text.strip() == "return values[9]" and first.mark["data-line"] == "4"
    assert "<b>bold</b>" in first.select_one(".listing").text and not first.select(".listing b")
    assert len(page.select(".listing")) == 1


def sample(**fields):
    sizes = Dimension("n", [2, 3], [1, 50], of=lambda values: len(values))
    defaults = {"examples": [[1.0]], "draw": lambda rng, n: rng.normal(size=n), "dimensions": [sizes]}
    return Contract("f", "A title.", right=lambda values: values, **defaults | fields)


def test_the_seed_chooses_the_numbers_and_not_the_settings():
    contract = sample(integers=["values"])
    first, second = hidden_cases(contract, 1), hidden_cases(contract, 2)
    assert len(first) == 200 and sum(case.kind == "ordinary" for case in first) == 60
    assert [(case.clause, case.settings) for case in first] == [
        (case.clause, case.settings) for case in second
    ]
    assert not np.array_equal(first[0].args, second[0].args)
    assert [case.size for case in first[60:]] == sorted(case.size for case in first[60:])


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"examples": [[0.0] * 51]}, "out of range in n: 51"),
        ({"promise": lambda values: len(values) < 50}, "No case can be drawn for f when n is 50"),
        ({"integers": ["value"]}, "no parameter 'value'"),
    ],
)
def test_a_case_outside_its_own_contract_is_the_checks_fault(fields, message):
    with pytest.raises(ValueError, match=message):
        examples(contract := sample(**fields))
        hidden_cases(contract, 0)


def test_literals_give_the_same_values_back():
    rng = np.random.default_rng(0)
    matrix = np.asfortranarray(rng.normal(size=(7, 9)))
    value = [
        (matrix, np.arange(40)),
        {"a, b": (1e-300,)},
        np.array(["x, 'y'", ""]),
        np.empty((0, 2)),
        -np.inf,
    ]
    for text in (literal(value), wrapped(value, 60)):
        again = eval(text)
        assert literal(again) == literal(value) and np.isfortran(again[0][0]) and again[3].shape == (0, 2)
    assert max(map(len, wrapped(value, 60).splitlines())) <= 60


def test_code_that_a_student_could_not_run_is_refused():
    def closure(x):
        return x + bound

    bound = 1
    for function in (closure, lambda x: x, sample):
        with pytest.raises(TypeError, match="cannot be sent to students"):
            definitions([function])


@pytest.mark.parametrize("tolerance", [0, 1e-5])
def test_compare_agrees_with_numpy_on_every_odd_pair(tolerance):
    values = [0.0, 1.0, 1 + 1e-6, 1.1, 1e308, -1e308, np.inf, -np.inf, np.nan]
    for got, wanted in product(values, repeat=2):
        with np.errstate(all="ignore"):
            agrees = np.isclose(got, wanted, tolerance, tolerance, equal_nan=True)
            with nullcontext() if agrees else pytest.raises(Failure):
                compare([2, got], np.array([2, wanted]), tolerance, tolerance)


def test_the_picture_is_of_the_case_that_fails():
    homework = Course.find().homework("hw2")

    def figures(afterwards):
        notebook = filled_in(homework)
        question = next(q for q in homework.questions if q.id == "plot_growth")
        notebook["cells"][question.answer_cells[0]]["source"] += (
            "\nright = plot_growth\ndef plot_growth(ax, sizes, values, size_name, value_name):\n"
            f"    right(ax, sizes, values, size_name, value_name)\n    {afterwards}"
        )
        result = opened.grade({"sample.ipynb": json.dumps(notebook).encode()})
        found = next(q for q in result.questions if q.id == "plot_growth").figures
        return [plt.imread(io.BytesIO(base64.b64decode(figure))) for figure in found]

    with Grader(homework, confine="if possible") as opened:
        assert figures("pass") == []
        (picture,) = figures("if value_name == 'cost': ax.set(xlabel='', facecolor='red')")
    assert np.median(picture, axis=(0, 1)).tolist() == [1, 0, 0, 1]
