"""Homework 2's data and reference solution against independent solvers, and its timing report."""

import json

import numpy as np
import pytest
from checks import svm
from checks.hw2_hard_margin import test_build_data, test_fit_svm, test_timing_study
from cvxopt import matrix, solvers
from kit import sample_ids
from marginkit.authoring.audit.specimens import load_specimens
from marginkit.authoring.samples import filled_in
from marginkit.checking.cases import examples, hidden_cases
from marginkit.grading.grader import Grader
from marginkit.model.course import Course
from scipy.optimize import linprog
from sklearn.datasets import load_wine
from sklearn.svm import SVC

HOMEWORK = Course.packaged().homework("hw2")


@pytest.fixture(scope="module")
def hw2(reference):
    return reference("hw2", "WINE_X", "WINE_Y", "PLA_W", "PLA_B")


@pytest.fixture(scope="module")
def grader():
    with Grader(HOMEWORK, confine="if possible") as opened:
        yield opened


def svc(X, y):
    return SVC(kernel="linear", C=1e8, tol=1e-8).fit(X, y)


def solution():
    return json.loads(HOMEWORK.notebook("solutions").read_bytes())


def saved_report(notebook):
    (cell,) = (cell for cell in notebook["cells"] if cell["id"] == "report")
    return cell["outputs"][0]


def lost(grader, notebook):
    result = grader.grade({"hw2.ipynb": json.dumps(notebook).encode()})
    assert result.status == "graded"
    return {q.id: q.points - q.score for q in result.questions if not q.written and q.score < q.points}


def test_the_embedded_wines_are_the_published_ones(hw2):
    wine = load_wine()
    kept = wine.target != 1
    assert np.array_equal(hw2.WINE_X, wine.data[kept][:, [0, 6]])
    assert np.array_equal(hw2.WINE_Y, 1 - wine.target[kept])


@pytest.mark.parametrize("columns", [[0, 6], [0, 6, 9, 10, 11], list(range(12))])
def test_the_reference_matches_svc_on_the_wines(hw2, columns):
    wine = load_wine()
    X, y = wine.data[wine.target != 1][:, columns], hw2.WINE_Y
    (w, b), model = hw2.fit_svm(X, y), svc(X - X.mean(axis=0), y)  # centred, for SVC's single precision
    assert w == pytest.approx(model.coef_[0], abs=1e-3)
    assert b == pytest.approx(model.intercept_[0] - model.coef_[0] @ X.mean(axis=0), rel=1e-3)
    assert list(hw2.support_vectors(X, y, w, b)) == sorted(model.support_)
    assert hw2.margin(X, y, w, b) == pytest.approx(1 / np.linalg.norm(model.coef_), rel=1e-3)


def test_the_given_perceptron_line_is_where_pla_stops(hw2):
    rows, u, updates = hw2.WINE_Y[:, None] * np.insert(hw2.WINE_X, 0, 1, axis=1), np.zeros(3), 0
    while min(rows @ u) <= 0:
        u, updates = u + rows[np.argmin(rows @ u)], updates + 1
    assert updates == 526
    assert u == pytest.approx([hw2.PLA_B, *hw2.PLA_W])


def fit_cases(seed):
    return [*examples(test_fit_svm.test_fit_svm), *hidden_cases(test_fit_svm.test_fit_svm, seed)]


def test_the_oracle_agrees_with_independent_solvers():
    refused = 0
    for X, y in (case.args for case in fit_cases(0)):
        rows = y[:, None] * np.insert(X, 0, 1, axis=1)
        infeasible = (
            linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(y)), bounds=(None, None)).status == 2
        )
        assert infeasible == (test_fit_svm.margin(X, y) is None)
        refused += infeasible
        if not infeasible and (best := svm.optimum(X, y)).margin > 0.1:
            model = svc(X - X.mean(axis=0), y)
            assert best.error(model.coef_[0], model.intercept_[0] - model.coef_[0] @ X.mean(axis=0)) < 1e-3
    assert refused >= 7


def primal(hw2, X, y, bias_cost):
    """The error and cvxopt's status, when the bias has this cost."""
    Q, p, A, c = hw2.qp_matrices(X, y)
    Q[0, 0] = bias_cost
    found = solvers.qp(*map(matrix, (Q, p, -A, -c)), options={"show_progress": False})
    b, *w = found["x"]
    return svm.optimum(X, y).error(np.array(w), b), found["status"]


def test_right_and_wrong_fits_are_far_from_the_tolerance_under_any_seed(hw2):
    for seed in range(10):
        separable = [case.args for case in fit_cases(seed) if test_fit_svm.margin(*case.args)]
        errors, statuses = zip(*(primal(hw2, X, y, 0) for X, y in separable))
        assert max(errors) < svm.TOLERANCE / 10
        assert "unknown" in statuses
    for cost in (1e-4, 1e-2, 1):
        assert primal(hw2, *svm.far_from_the_origin(), cost)[0] > 3 * svm.TOLERANCE


def test_built_data_is_accepted_just_when_an_independent_solver_returns_its_hyperplane():
    rng, verdicts = np.random.default_rng(0), []
    for _ in range(60):
        d, k = rng.integers(2, 5), rng.integers(2, 12)
        w, b, y, X = rng.normal(size=d), rng.normal(), np.resize([1, -1], k), rng.normal(size=(k, d))
        X += np.outer(y - X @ w - b, w) / (w @ w)
        is_the_svm = np.linalg.norm(svc(X, y).coef_[0] - w) < 1e-3 * np.linalg.norm(w)
        try:
            test_build_data.expect_that_svm((X, y), w, b, k)
        except AssertionError:
            assert not is_the_svm
        else:
            assert is_the_svm
        verdicts.append(is_the_svm)
    assert 10 < sum(verdicts) < 50


def test_the_least_tolerance_allowed_finds_the_support_vectors_of_real_fits(hw2):
    rng = np.random.default_rng(0)
    for _ in range(100):
        X, y = rng.normal(size=(60, rng.integers(2, 6))), np.resize([1.0, -1.0], 60)
        X[:, 0] = y * (abs(X[:, 0]) + 0.1)
        best = svm.optimum(X, y)
        bearing = np.flatnonzero(best.lam > 1e-3 * best.lam.max())
        assert set(bearing) <= set(hw2.support_vectors(X, y, *hw2.fit_svm(X, y)))


@pytest.mark.slow
@pytest.mark.parametrize("student", sample_ids())
def test_the_written_answers_hold_for_any_id(reference, student, monkeypatch):
    helpers = "three_lines", "noisy_error", "own_wines", "sliding_point", "deletions_that_matter"
    hw2 = reference("hw2", "own_rng", "TOY_X", "TOY_Y", "PLA_W", "PLA_B", "support_counts", *helpers)
    monkeypatch.setitem(hw2.own_rng.__globals__, "STUDENT_ID", student)
    scores = [min(hw2.TOY_Y * (hw2.TOY_X @ w + b)) for w, b in hw2.three_lines()]
    margins = [hw2.margin(hw2.TOY_X, hw2.TOY_Y, *line) for line in hw2.three_lines()]
    assert min(scores) > 0 and np.argmax(scores) == 0 and np.argmax(margins) == 1

    X, y = hw2.own_wines()
    w, b = hw2.fit_svm(X, y)
    assert hw2.noisy_error(X, y, w, b) < hw2.noisy_error(X, y, hw2.PLA_W, hw2.PLA_B)
    assert set(hw2.deletions_that_matter(X, y)) == set(hw2.support_vectors(X, y, w, b))
    alpha = hw2.hull_weights(X, y, w, b)
    assert alpha.min() > -1e-4
    assert np.linalg.norm(alpha * y @ X) == pytest.approx(2 / np.linalg.norm(w), abs=1e-4)

    steps, y = hw2.sliding_point()
    widths = [1 / np.linalg.norm(hw2.fit_svm(X, y)[0]) for X in steps]
    assert widths[4] == pytest.approx(widths[0], abs=1e-4) and widths[-1] < 0.7 * widths[0]
    for d in (2, 10, 80):
        assert 0.6 * d < np.median(hw2.support_counts(d)) <= d + 2


def test_the_printed_report_is_read_back():
    notebook = solution()
    text = "".join(saved_report(notebook)["text"])
    for saved in (text, text.replace("\n", "\r\n"), f" 0: 1.0e+00 2e+01\nOptimal solution found.\n{text}"):
        n, d = test_timing_study.read_tables(["", saved])
        assert (n.varied, d.varied) == ("n", "d")
        assert list(n.sizes) == [250, 500, 1000, 2000, 4000] and list(d.sizes) == [50, 100, 200, 400]
        for table in (n, d):
            slope = np.polyfit(np.log(table.sizes), np.log(table.seconds), 1)[0]
            assert table.exponent == pytest.approx(slope, abs=0.006)
            assert table.verdict in {test_timing_study.verdict(slope + error) for error in (-0.006, 0.006)}


def test_an_edited_report_costs_only_its_own_check(grader):
    notebook = solution()
    assert lost(grader, notebook) == {}
    output = saved_report(notebook)
    output["text"] = "".join(output["text"]).replace("Exponent: ", "Exponent: 1")
    assert lost(grader, notebook) == {"timing_study": 2}


def test_a_cleared_notebook_is_judged_without_the_real_solver_or_clock(grader):
    notebook = solution()
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["outputs"], cell["execution_count"] = [], None
        if cell["id"] == "fit-svm-answer":
            cell["source"] = "".join(cell["source"]).replace("    Q, p", "    assert len(X) <= 300\n    Q, p")
            cell["source"] += "\nimport time\ntime.perf_counter = None"
            assert "assert len(X)" in cell["source"]
    assert lost(grader, notebook) == {}


def test_an_error_that_one_task_allows_costs_nothing_in_a_task_that_magnifies_it(grader):
    pair = [each for each in load_specimens(HOMEWORK) if each.name in ("tiny-ridge", "multipliers-rescaled")]
    assert {"qp_matrices", "hull_weights"} <= {each.question for each in pair}
    assert lost(grader, filled_in(HOMEWORK, pair)) == {}
