"""The planted hard-margin data, against scikit-learn's and SciPy's independent solvers."""

import numpy as np
import pytest
from checks import svm
from scipy.optimize import linprog, nnls
from sklearn.svm import SVC

SHAPES = [(2, 1, 2), (12, 1, 2), (20, 2, 2), (20, 2, 3), (30, 3, 3), (40, 5, 6), (60, 10, 5), (8, 30, 4)]


def off_centre(rng, n, d, k):
    return svm.planted(rng, n, d, k, margin=0.5, offset=3)


FAMILIES = [off_centre, svm.narrow]


def problems(family, n, d, k, count=15):
    return (family(np.random.default_rng(seed), n, d, k) for seed in range(count))


def signed_rows(X, y):
    return y[:, None] * np.column_stack([np.ones(len(y)), X])


def separable(X, y):
    found = linprog(np.zeros(X.shape[1] + 1), -signed_rows(X, y), -np.ones(len(y)), bounds=(None, None))
    assert found.status in (0, 2)  # solved, or proved infeasible
    return found.status == 0


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(("n", "d", "k"), SHAPES)
def test_the_planted_optimum_meets_the_kkt_conditions(family, n, d, k):
    for problem in problems(family, n, d, k):
        X, y, lam = problem.X, problem.y, problem.lam
        scores = y * (X @ problem.w + problem.b)
        assert X.shape == (n, d) and len(problem.support) == k
        assert (lam * y) @ X == pytest.approx(problem.w, abs=1e-9)
        assert lam @ y == pytest.approx(0, abs=1e-9)
        assert scores[problem.support] == pytest.approx(1)
        assert np.all(scores[lam == 0] >= 1.5) and lam.min() >= 0
        assert lam[problem.support].min() > 0.1 * lam.max()
        assert np.linalg.matrix_rank(signed_rows(X, y)[problem.support]) == k


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(("n", "d", "k"), SHAPES)
def test_an_independent_solver_finds_the_planted_optimum(family, n, d, k):
    for problem in problems(family, n, d, k):
        model = SVC(kernel="linear", C=1e10, tol=1e-7).fit(problem.X, problem.y)
        assert problem.error(model.coef_[0], model.intercept_[0]) < svm.TOLERANCE / 4
        assert sorted(model.support_) == list(problem.support)
        assert np.abs(model.dual_coef_[0]) == pytest.approx(problem.lam[model.support_], rel=1e-2)


@pytest.mark.parametrize(("n", "d", "k"), [(20, 2, 2), (30, 3, 3), (60, 10, 5)])
def test_off_centre_data_exposes_a_penalised_bias(n, d, k):
    for problem in problems(off_centre, n, d, k, count=100):
        # The shortest u with A u >= 1, by least-distance programming.
        system, target = np.vstack([signed_rows(problem.X, problem.y).T, np.ones(n)]), np.eye(d + 2)[-1]
        residual = system @ nnls(system, target)[0] - target
        u = -residual[:-1] / residual[-1]
        assert problem.error(u[1:], u[0]) > 4 * svm.TOLERANCE


@pytest.mark.parametrize("C", [1, 100, 1000])
def test_narrow_data_exposes_a_soft_margin(C):
    for problem in problems(svm.narrow, 30, 3, 3):
        model = SVC(kernel="linear", C=C).fit(problem.X, problem.y)
        assert problem.error(model.coef_[0], model.intercept_[0]) > 4 * svm.TOLERANCE


@pytest.mark.parametrize(("n", "d"), [(3, 1), (4, 2), (7, 2), (20, 10)])
def test_just_the_separable_data_has_an_optimum(n, d):
    for seed in range(15):
        X, y = np.random.default_rng(seed).normal(size=(n, d)), np.resize([1.0, -1.0], n)
        if separable(X, y):
            best = svm.optimum(X, y)
            assert min(y * (X @ best.w + best.b)) == pytest.approx(1, abs=1e-4)
            assert best.lam.sum() == pytest.approx(best.w @ best.w, rel=1e-4)
        else:
            with pytest.raises(ValueError, match="No hyperplane"):
                svm.optimum(X, y)
