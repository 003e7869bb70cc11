"""Homework 2's data and reference solution against independent solvers, and its timing report."""

import json

import numpy as np
import pytest
from checks import svm
from checks.hw2_hard_margin import test_fit_svm, test_timing_study
from cvxopt import matrix, solvers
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
    return cell["outputs"][-1]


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
    while len(wrong := np.flatnonzero(rows @ u <= 0)):
        u, updates = u + rows[wrong[0]], updates + 1
    assert updates == 17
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


def test_the_printed_report_is_read_back():
    notebook = solution()
    text = "".join(saved_report(notebook)["text"])
    for saved in (text, text.replace("\n", "\r\n"), f" 0: 1.0e+00 2e+01\nOptimal solution found.\n{text}"):
        n, d = test_timing_study.read_tables(["", saved])
        assert (n.varied, d.varied) == ("n", "d")
        assert list(n.sizes) == [250, 500, 1000, 2000, 4000] and list(d.sizes) == [100, 200, 400, 800]
        for table in (n, d):
            slope = np.polyfit(np.log(table.sizes), np.log(table.seconds), 1)[0]
            assert table.exponent == pytest.approx(slope, abs=0.006)
            assert table.verdict in {test_timing_study.verdict(slope + error) for error in (-0.006, 0.006)}


def test_an_edited_report_costs_only_its_own_check(grader):
    notebook = solution()
    assert lost(grader, notebook) == {}
    output = saved_report(notebook)
    output["text"] = "".join(output["text"]).replace("Exponent: ", "Exponent: 1")
    assert lost(grader, notebook) == {"timing_study": 3}


def test_a_cleared_notebook_is_judged_without_the_real_solver_or_clock(grader):
    notebook = solution()
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["outputs"], cell["execution_count"] = [], None
        if cell["id"] == "fit-svm-answer":
            cell["source"] = "".join(cell["source"]).replace("    Q, p", "    assert len(X) <= 300\n    Q, p")
            cell["source"] += "\ntime.perf_counter = None"
            assert "assert len(X)" in cell["source"]
    assert lost(grader, notebook) == {}
