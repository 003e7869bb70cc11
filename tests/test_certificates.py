"""The dual certificates and soft-margin data, against scikit-learn's independent solver."""

import numpy as np
import pytest
from checks import duality
from sklearn.metrics.pairwise import linear_kernel, polynomial_kernel, rbf_kernel
from sklearn.svm import SVC

KERNELS = [linear_kernel, rbf_kernel, lambda X: polynomial_kernel(X, degree=2)]


def svc(K, y, C):
    model = SVC(C=C, kernel="precomputed", tol=1e-9).fit(K, y)
    lam = np.zeros(len(y))
    lam[model.support_] = np.abs(model.dual_coef_[0])
    return lam, model.intercept_[0]


def overlapping(rng, n=30):
    y = np.resize([1.0, -1.0, 1.0], n)
    return rng.normal(size=(n, 2)) + 0.7 * y[:, None] + 0.5, y


def assert_clear_cut(problem):
    lam, C, margins = problem.lam, problem.C, problem.y * (problem.X @ problem.w + problem.b)
    assert np.all(np.abs(lam[problem.free] / C - 0.5) <= 0.45)
    assert margins[problem.free] == pytest.approx(1, abs=1e-4)
    assert margins[lam == C].max() <= 0.95
    assert np.all(margins[lam == 0] >= 1.1)


@pytest.mark.parametrize("gram", KERNELS)
@pytest.mark.parametrize("C", [0.01, 1, 20])
def test_certificates_accept_the_optimum_and_reject_other_problems(gram, C):
    rng = np.random.default_rng(1)
    for _ in range(5):
        X, y = overlapping(rng)
        K = gram(X)
        lam, b = svc(K, y, C)
        low, high = duality.bias_interval(K, y, lam)
        assert duality.infeasibility(y, lam, C) < 1e-9
        assert abs(duality.duality_gap(K, y, lam, C, b)) < 1e-4
        assert abs(duality.duality_gap(K, y, duality.solve_dual(K, y, C), C)) < 1e-7
        assert low - 1e-3 <= b <= high + 1e-3
        assert duality.duality_gap(K, y, lam, C, high + 1) > 0.01
        assert duality.duality_gap(K, y, svc(K, y, C / 2)[0], C) > 0.01
        assert duality.infeasibility(y, svc(K, y, 2 * C)[0], C) > 0.01


@pytest.mark.parametrize(
    ("lam", "C", "expected"),
    [([-1, -1], 2, 0.5), ([3, 3], 2, 0.5), ([1, 0], 2, 0.5), ([4, 3], np.inf, 0.25), ([0, 0], np.inf, 0)],
)
def test_each_constraint_counts(lam, C, expected):
    assert duality.infeasibility(np.array([1.0, -1.0]), np.array(lam, float), C) == expected


def test_the_bias_interval_is_where_the_objective_is_least():
    rng = np.random.default_rng(2)
    for _ in range(100):
        X, y = overlapping(rng, rng.integers(2, 12))
        K, lam = X @ X.T, rng.uniform(size=len(y))
        low, high = duality.bias_interval(K, y, lam)
        left, first, last, right = (
            duality.primal_value(K, y, lam, b, 1) for b in (low - 1e-3, low, high, high + 1e-3)
        )
        assert first == pytest.approx(last)
        assert min(left, right) > first + 1e-4


@pytest.mark.parametrize(("d", "free"), [(1, 0), (1, 2), (2, 0), (2, 2), (2, 3), (5, 4), (5, 6), (30, 3)])
@pytest.mark.parametrize("C", [0.001, 1, 300])
def test_the_planted_optimum_is_the_optimum(d, free, C):
    for seed in range(15):
        problem = duality.planted_soft(np.random.default_rng(seed), d, C, free)
        K, y = problem.K, problem.y
        lam, b = svc(K, y, C)
        low, high = duality.bias_interval(K, y, problem.lam)
        assert lam == pytest.approx(problem.lam, abs=1e-3 * C)
        assert b == pytest.approx(problem.b, abs=1e-3)
        assert abs(duality.duality_gap(K, y, problem.lam, C, problem.b)) < 1e-10
        assert problem.free.sum() == free
        assert high - low < 1e-9 if free else high - low >= 0.2
        assert abs(problem.b) >= 1.5
        assert_clear_cut(problem)
