"""Homework 3's oracles and reference solution against scikit-learn, its claims, and its partial credit."""

import json

import nbformat
import numpy as np
import pytest
from checks import duality
from checks.hw3_soft_margin import (
    maths,
    test_bias,
    test_hard_dual,
    test_hard_primal,
    test_hyperplane,
    test_outlier,
    test_soft_dual,
    test_soft_primal,
)
from kit import sample_ids
from marginkit.authoring.audit.specimens import Specimen, insert, load_specimens, read_notebook
from marginkit.checking.cases import examples, hidden_cases
from marginkit.grading.grader import Grader
from marginkit.model.course import Course
from nbclient import NotebookClient
from sklearn.datasets import load_iris
from sklearn.metrics import hinge_loss
from sklearn.svm import SVC


def svc(X, y, C):
    model = SVC(C=C, kernel="linear", tol=1e-9).fit(X, y)
    return model.coef_[0], model.intercept_[0]


@pytest.fixture(scope="module")
def hw3(reference):
    return reference("hw3", "X_IRIS", "Y_IRIS", "own_rng", "fit_forty", "flowers_row", "before_and_after")


def cases(contract, seeds=1):
    drawn = (case for seed in range(seeds) for case in hidden_cases(contract, seed))
    return [case.args for case in (*examples(contract), *drawn)]


def assert_matches_svc(best):
    """In units that make the largest multiplier 1, which suit scikit-learn."""
    unit = best.lam.max() ** 0.5
    w, b = svc((best.X - best.X.mean(axis=0)) * unit, best.y, min(best.C / unit**2, 1e3))
    assert np.linalg.norm(w * unit - best.w) <= 1e-3 * np.linalg.norm(best.w) + 1e-10  # w may be 0
    assert best.low - 0.01 < b - unit * w @ best.X.mean(axis=0) < best.high + 0.01


@pytest.mark.parametrize(
    "contract",
    [
        test_hard_dual.test_hard_dual,
        test_hard_primal.test_hard_primal,
        test_soft_dual.test_soft_dual,
        test_soft_primal.test_soft_primal,
    ],
    ids=lambda contract: contract.function,
)
def test_the_solvers_oracle_matches_svc(contract):
    for args in cases(contract):
        assert_matches_svc(maths.optimum(*args))


@pytest.mark.parametrize(
    "contract", [test_hyperplane.test_hard_bias, test_bias.test_bias], ids=["hard", "soft"]
)
def test_the_multipliers_given_to_the_biases_are_optimal(contract):
    for args in cases(contract):
        assert_matches_svc(maths.Votes(*args))


def test_the_optimal_biases_are_those_that_minimise_the_hinge_loss():
    for X, y, lam, C in cases(test_bias.test_bias):
        votes = maths.Votes(X, y, lam, C)
        assert (votes.low, votes.high) == pytest.approx(duality.bias_interval(X @ X.T, y, lam), abs=5e-4)


def test_each_example_has_one_optimal_bias():
    """A self-check compares with one value."""
    for case in examples(test_bias.test_bias):
        assert (votes := maths.Votes(*case.args)).high - votes.low < 1e-5
    for case in examples(test_soft_primal.test_soft_primal):
        assert maths.optimum(*case.args).free.any()


def test_the_embedded_flowers_are_the_published_ones(hw3):
    iris = load_iris()
    assert np.array_equal(hw3.X_IRIS, iris.data[50:, 2:])
    assert np.array_equal(hw3.Y_IRIS, 2 * iris.target[50:] - 3)


@pytest.mark.parametrize("C", [0.01, 0.02, 0.2, 2.0, 20.0, 100.0])
def test_soft_primal_and_dual_match_svc_on_the_flowers(hw3, C):
    X, y = hw3.X_IRIS, hw3.Y_IRIS
    w, b = svc(X, y, C)
    best = w @ w / 2 + C * len(y) * hinge_loss(y, X @ w + b)
    lam = hw3.solve_soft_dual(X, y, C)
    for found in [hw3.solve_soft_primal(X, y, C), (hw3.weights(X, y, lam), hw3.soft_bias(X, y, lam, C))]:
        assert found[0] == pytest.approx(w, rel=5e-3)
        assert hw3.soft_objective(X, y, *found, C) == pytest.approx(best, rel=1e-4)
        assert hw3.lagrangian(X, y, *found, lam) == pytest.approx(best, rel=1e-4)


def test_hard_primal_and_dual_match_svc_on_separable_flowers(hw3):
    iris = load_iris()
    X, y = iris.data[:100], 2 * iris.target[:100] - 1
    expected, lam = np.append(*svc(X, y, 1e6)), hw3.solve_hard_dual(X, y)
    assert np.append(*hw3.solve_hard_primal(X, y)) == pytest.approx(expected, abs=1e-3)
    assert np.append(hw3.weights(X, y, lam), hw3.hard_bias(X, y, lam)) == pytest.approx(expected, abs=1e-3)


def test_the_taught_bias_rule_is_optimal_on_unfiltered_data(hw3):
    rng, intervals = np.random.default_rng(1), 0
    for C in [0.01, 1.0, 100.0] * 20:
        y = np.resize([1.0, -1.0], 30)
        X = rng.normal(size=(30, 2)) + 0.6 * y[:, None] + 2
        lam = hw3.solve_soft_dual(X, y, C)
        intervals += 1 not in hw3.point_kinds(lam, C)
        assert duality.duality_gap(X @ X.T, y, lam, C, hw3.soft_bias(X, y, lam, C)) < 1e-3
    assert 0 < intervals < 60


def test_cvxopts_defaults_are_well_inside_the_tolerances(hw3):
    for contract in (test_hard_dual.test_hard_dual, test_soft_dual.test_soft_dual):
        for X, y, *C in cases(contract, seeds=5):
            w = hw3.weights(X, y, getattr(hw3, contract.function)(X, y, *C))
            assert maths.near(w, maths.optimum(X, y, *C).w, 2e-3)
    for X, y in cases(test_hard_primal.test_hard_primal, seeds=5):
        assert maths.near(hw3.solve_hard_primal(X, y)[0], maths.optimum(X, y).w, 1e-3)
    for X, y, C in cases(test_soft_primal.test_soft_primal, seeds=5):
        least = duality.dual_value(X @ X.T, y, maths.optimum(X, y, C).lam)
        assert hw3.soft_objective(X, y, *hw3.solve_soft_primal(X, y, C), C) == pytest.approx(least, rel=1e-4)


def degrees_between(a, b):
    return np.degrees(np.arccos(np.clip(a @ b / np.linalg.norm(a) / np.linalg.norm(b), -1, 1)))


def test_the_outlier_task_is_given_the_svms_weights():
    for X, y, C, w in cases(test_outlier.test_outlier):
        assert y.sum() == 0 and maths.near(w, svc(X - X.mean(axis=0), y, C)[0], 1e-3)


def test_every_outlier_case_can_be_reversed(hw3):
    """No duality gap proves it without a solver. The oracle must then find the same w."""
    for X, y, C, w in cases(test_outlier.test_outlier, seeds=5):
        X_new = test_outlier.moved(hw3.reversing_outlier(X, y, C, w), X)
        new = C * y @ X_new
        assert duality.duality_gap(X_new @ X_new.T, y, np.full(len(y), C), C) == pytest.approx(0, abs=1e-9)
        assert degrees_between(new, w) > 179.99 and np.linalg.norm(new) > 0.001
        assert maths.near(test_outlier.solved_weights(X_new, y, C), new, 5e-3)


def test_the_outliers_self_check_finds_the_oracles_weights(hw3):
    rng = np.random.default_rng(0)
    for X, y, C, w in (case.args for case in examples(test_outlier.test_outlier)):
        for miss in [0, 0.01, 1, 100, 3000]:
            X_new = test_outlier.moved(hw3.reversing_outlier(X, y, C, w) + miss * rng.normal(size=len(w)), X)
            found = test_outlier.weights_by_pairs(X_new, y, C)
            assert found == pytest.approx(test_outlier.solved_weights(X_new, y, C), rel=1e-3, abs=1e-5)


def test_the_worked_examples():
    X, y = (np.array(part, dtype=float) for part in maths.SIX)
    assert maths.optimum(X, y, 1.0).votes == pytest.approx([-1, -3, -4.5, -2.75, -3, -6], abs=1e-5)
    small = maths.optimum(X, y, 0.2)
    assert small.votes == pytest.approx([-1, -1.9, -2.575, -0.6875, -0.8, -2.15], abs=1e-5)
    assert list(small.floors) == [False, True, True, False, False, True]
    X[2] = 30
    assert svc(X, y, 1.0)[0] == pytest.approx([-0.076], abs=5e-4)


@pytest.mark.slow
@pytest.mark.parametrize("student_id", sample_ids())
def test_the_claims_hold_for_any_id(hw3, student_id, monkeypatch):
    monkeypatch.setitem(hw3.own_rng.__globals__, "STUDENT_ID", student_id)
    X, y, lam, w, b = hw3.fit_forty()
    support = lam > 1e-3 * lam.max()
    assert support.sum() in (2, 3) and y[support] * (X[support] @ w + b) == pytest.approx(1, abs=1e-3)
    assert np.append(*hw3.solve_hard_primal(X, y)) == pytest.approx(np.append(w, b), abs=5e-3)

    costs, margins, supports, _ = zip(*map(hw3.flowers_row, [0.02, 0.2, 2.0, 20.0, 100.0]))
    assert (np.ptp(costs, axis=1) < 5e-4 * np.max(costs, axis=1)).all()
    assert (np.diff(margins) < 1e-3).all() and margins[0] > 4 * margins[-1]
    assert supports[0] > supports[1] > max(supports[2:]) and supports[0] > 2 * supports[-1]

    y, (X, _, w), (X_new, lam, w_new) = hw3.before_and_after()
    assert set(y[(X == [4.8, 1.8]).all(axis=1)]) == {-1, 1}
    assert degrees_between(w, w_new) > 179 and lam[0] == pytest.approx(1, abs=1e-3) and X_new[0, 0] > 40


@pytest.mark.slow
def test_the_given_cells_run_with_answers_in_other_styles():
    homework = Course.packaged().homework("hw3")
    notebook = read_notebook(homework, "solutions")
    styles = {"cvxopt-column", "column", "list", "far-in-one-dimension"}
    for specimen in load_specimens(homework):
        if specimen.name in styles:
            insert(specimen, notebook, homework)
    executed = NotebookClient(nbformat.from_dict(notebook), timeout=None).execute()
    outputs = [output for cell in executed.cells for output in cell.get("outputs", [])]
    printed = "".join(output.get("text", "") for output in outputs)
    assert "error" not in {output.output_type for output in outputs}
    assert "Not yet" not in printed and "10 of 10 self-checks passed" in printed


@pytest.fixture(scope="module")
def grader():
    with Grader(Course.packaged().homework("hw3"), confine="if possible") as opened:
        yield opened


def shares(grader, *specimens):
    """The share of each coding question's points that the solution earns with these answers in it."""
    notebook = read_notebook(grader.homework, "solutions")
    for specimen in specimens:
        insert(specimen, notebook, grader.homework)
    result = grader.grade({"hw3_soft_margin.ipynb": json.dumps(notebook).encode()})
    return {q.id: q.score / q.points for q in result.questions if not q.written}


def test_shortcuts_earn_nothing(grader):
    shortcuts = {
        ("hard_dual", "own-solver"),
        ("hard_primal", "through-the-dual"),
        ("soft_primal", "through-the-dual"),
        ("soft_dual", "own-solver"),
        ("bias", "self-check-value"),
    }
    chosen = [s for s in load_specimens(grader.homework) if (s.question, s.name) in shortcuts]
    lost = {question: share for question, share in shares(grader, *chosen).items() if share < 1}
    assert lost == {question: 0 for question, _ in shortcuts}


FLAT_ONLY_BIAS = """
def soft_bias(X, y, lam, C):
    votes, kinds = y - X @ weights(X, y, lam), point_kinds(lam, C)
    return votes[kinds == 1].mean() if (kinds == 1).any() else votes[(kinds == 0) == (y > 0)].max()
"""


def test_a_helper_that_returns_a_column_or_a_list_does_not_cost_the_bias(grader):
    helpers = {("hyperplane", "column"), ("kinds", "list")}
    chosen = [s for s in load_specimens(grader.homework) if (s.question, s.name) in helpers]
    assert len(chosen) == 2
    assert set(shares(grader, *chosen, Specimen("bias", "flat-only", True, FLAT_ONLY_BIAS)).values()) == {1}
