"""Homework 4's reference solution and the checks' oracles, against scikit-learn."""

from functools import partial

import numpy as np
import pytest
from checks.hw4_kernels import (
    maths,
    test_kernel_svm,
    test_mercer,
    test_quadratic_map,
    test_string_kernel,
    test_validation,
)
from marginkit.checking.cases import examples, hidden_cases
from scipy.linalg import eigvals
from sklearn.datasets import load_iris
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import pairwise
from sklearn.svm import SVC


def svc(C, **kernel):
    return SVC(C=C, tol=1e-9, **kernel)


def multipliers(model, n):
    lam = np.zeros(n)
    lam[model.support_] = np.abs(model.dual_coef_[0])
    return lam


def svc_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    def error(C, sigma):
        model = svc(C, gamma=0.5 / sigma**2).fit(X_train, y_train)
        return 1 - model.score(X_val, y_val)

    return np.array([[error(C, sigma) for sigma in sigmas] for C in Cs])


def cases(contract, seeds=3):
    hidden = (case for seed in range(seeds) for case in hidden_cases(contract, seed))
    return [case.values for case in [*examples(contract), *hidden]]


def piece_counts(texts, k):
    return CountVectorizer(analyzer="char", ngram_range=(k, k), lowercase=False).fit_transform(texts)


@pytest.fixture(scope="module")
def hw4(reference):
    return reference("hw4", "PROMOTERS", "OTHERS")


def test_the_kernels_match_scikit_learn(hw4):
    rng = np.random.default_rng(0)
    A, B = rng.normal(size=(7, 4)), rng.normal(size=(5, 4))
    assert hw4.polynomial_kernel(A, B, 3) == pytest.approx(pairwise.polynomial_kernel(A, B, 3, gamma=1))
    assert hw4.rbf_kernel(A, B, 2.0) == pytest.approx(pairwise.rbf_kernel(A, B, gamma=1 / 8))
    assert hw4.saturating_kernel(A, B, 0.3, -1) == pytest.approx(pairwise.sigmoid_kernel(A, B, 0.3, -1))
    explicit = hw4.quadratic_features(A) @ hw4.quadratic_features(B).T
    assert explicit == pytest.approx(pairwise.polynomial_kernel(A, B, 2, gamma=1))


def test_the_saturating_kernel_breaks_mercers_condition(hw4):
    lowest, _ = hw4.mercer_test(maths.column(1, 2), partial(hw4.saturating_kernel, a=1, c=0))
    assert lowest == pytest.approx(-0.091, abs=1e-3)


@pytest.mark.parametrize("C", [0.3, 10.0])
@pytest.mark.parametrize("name", ["rbf", "poly"])
def test_the_fit_matches_svc_on_real_flowers(hw4, name, C, monkeypatch):
    # Cubic kernel values reach 7,000 here, and magnify the default tolerance to 0.03 in a score.
    monkeypatch.setitem(hw4.solvers.options, "reltol", 1e-9)
    iris = load_iris()
    X, rows = np.unique(iris.data[50:], axis=0, return_index=True)  # twins would share a multiplier
    X, y = (X - X.mean(axis=0)) / X.std(axis=0), 2 * iris.target[50:][rows] - 3
    kernel, settings = {
        "rbf": (partial(hw4.rbf_kernel, sigma=2.0), {"gamma": 1 / 8}),
        "poly": (partial(hw4.polynomial_kernel, degree=3), {"gamma": 1, "coef0": 1, "degree": 3}),
    }[name]
    model = svc(C, kernel=name, **settings).fit(X[::2], y[::2])
    lam, b = hw4.fit_kernel_svm(X[::2], y[::2], kernel, C)
    X_sv, coef = hw4.keep_support(X[::2], y[::2], lam)
    assert lam == pytest.approx(multipliers(model, len(lam)), abs=1e-3 * C)
    assert b == pytest.approx(model.intercept_[0], abs=1e-3)
    assert np.array_equal(X_sv, X[::2][np.sort(model.support_)])
    scores = hw4.kernel_scores(X[1::2], X_sv, coef, b, kernel)
    assert scores == pytest.approx(model.decision_function(X[1::2]), rel=1e-3, abs=1e-3)


@pytest.mark.parametrize("k", [2, 5, 20])
def test_the_string_svm_matches_svc_on_the_promoters(hw4, k):
    dna, y = np.array(hw4.PROMOTERS.split() + hw4.OTHERS.split()), np.repeat([1.0, -1.0], 53)
    assert len(set(dna)) == 106 and set(map(len, dna)) == {57}
    counts = piece_counts(dna, k).toarray()
    model = svc(1.0, kernel="linear").fit(counts[::2], y[::2])
    f, _ = hw4.train_svm(dna[::2], y[::2], partial(hw4.spectrum_kernel, k=k), 1.0)
    assert f(dna[1::2]) == pytest.approx(model.decision_function(counts[1::2]), abs=5e-3)


def test_the_checks_spectrum_counts_pieces():
    texts = ["na nanana! cat", "Nanana! na", "na", "", "aaaa"]
    counts = piece_counts(texts, 3).toarray()
    assert np.array_equal(test_string_kernel.spectrum()(texts, texts, 3), counts @ counts.T)


def test_the_checks_formulas_match_scikit_learn():
    A, B = np.random.default_rng(0).normal(size=(2, 5, 4))
    assert maths.rbf(A, B, 2.0) == pytest.approx(pairwise.rbf_kernel(A, B, gamma=1 / 8))
    assert maths.laplacian(A, B) == pytest.approx(pairwise.laplacian_kernel(A, B, gamma=np.log(2)))
    explicit = test_quadratic_map.quadratic(A) @ test_quadratic_map.quadratic(B).T
    assert explicit == pytest.approx(pairwise.polynomial_kernel(A, B, 2, gamma=1))


def test_the_checks_lowest_eigenvalues_match_a_general_solver():
    for X, kernel in cases(test_mercer.test_mercer, 1):
        lowest, _ = test_mercer.lowest_pair(X, kernel)
        assert lowest == pytest.approx(eigvals(kernel(X, X)).real.min(), abs=1e-8)


def test_the_checks_fits_match_svc():
    for X, y, kernel, C in cases(test_kernel_svm.test_kernel_svm):
        K = kernel(X, X)
        assert np.linalg.eigvalsh(K)[0] >= -1e-9 * K.max()
        lam, low, high = maths.optimum(K, y, C)
        model = SVC(C=C, kernel="precomputed", tol=1e-5).fit(K, y)
        assert K @ (lam * y) + model.intercept_ == pytest.approx(model.decision_function(K), abs=5e-3)
        assert low - 5e-3 <= model.intercept_[0] <= high + 5e-3


def test_the_self_checks_answers_are_the_optima():
    for X, y, kernel, C in cases(test_kernel_svm.test_kernel_svm, 0):
        stated = np.hstack(test_kernel_svm.ANSWERS[len(y)])
        assert stated == pytest.approx(np.hstack(maths.optimum(kernel(X, X), y, C)), abs=1e-3)


def test_the_checks_tables_match_svc():
    for split in cases(test_validation.test_validation):
        assert test_validation.errors(*split) == pytest.approx(svc_errors(*split))
