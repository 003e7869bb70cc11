"""Homework 4's solution and oracles, against scikit-learn, and what its text claims of each id's data."""

from functools import cache, partial

import numpy as np
import pytest
from checks.hw4_kernels import (
    maths,
    test_kernel_svm,
    test_mercer,
    test_quadratic_map,
    test_refute,
    test_string_kernel,
    test_validation,
)
from kit import sample_ids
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
    data = "PROMOTERS OTHERS own_rng own_rings own_xor own_dna noisy_rings settings_to_try"
    helpers = "four_kernels lowest_eigenvalue train_repaired dna_errors"
    return reference("hw4", *data.split(), *helpers.split())


@pytest.fixture(params=sample_ids())
def own(hw4, request, monkeypatch):
    """The solution, with a student's id typed in."""
    monkeypatch.setitem(hw4.own_rng.__globals__, "STUDENT_ID", request.param)
    return hw4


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


def bump(X, p, sigma):
    return np.exp(-((pairwise.euclidean_distances(X) / sigma) ** p) / 2)


def test_the_solution_refutes_the_bump_as_far_as_its_comment_says(hw4):
    v = np.array([1, -2, 1])
    for p in 2 + np.geomspace(0.01, 18, 50):
        K = bump(X := hw4.refute_bump(p, 3.0), p, 3.0)
        assert v @ K @ v <= -0.75 * (1 - 4 / 2**p) ** 2 < test_refute.LIMIT * (v @ v)
        lowest = test_refute.lowest_for(test_refute.sides_of(X), p, 3.0)
        assert lowest == pytest.approx(eigvals(K).real.min())


def test_no_one_spacing_refutes_every_bump():
    for h in np.geomspace(1e-3, 3, 300):
        lowest = [test_refute.lowest_for(np.array([h, h, 2 * h]), p, 1) for p in (2.01, 20)]
        assert max(lowest) > test_refute.LIMIT


def test_the_rbf_kernel_is_never_refuted():
    rng = np.random.default_rng(0)
    for size in np.geomspace(1e-6, 1e6, 200):
        sides = test_refute.sides_of(rng.normal(0, size, (3, rng.integers(1, 4))))
        assert test_refute.lowest_for(sides, 2, 1) > -1e-12


@pytest.mark.parametrize("C", [1.0, 1e2, 1e5])
@pytest.mark.parametrize("name", ["quadratic", "RBF"])
def test_the_taught_rule_finds_free_points_on_the_rings_at_any_c(hw4, name, C):
    (X, y), kernel = hw4.own_rings(), hw4.four_kernels()[name]
    lam, b = hw4.fit_kernel_svm(X, y, kernel, C)
    free = (lam > 1e-4 * lam.max()) & (lam < (1 - 1e-4) * C)
    assert free.any()
    assert (y - kernel(X, X) @ (lam * y))[free] == pytest.approx(b, abs=0.02)


def test_the_counts_have_the_slope_that_question_a_reads(hw4):
    counts = [hw4.quadratic_features(np.ones((1, d))).size for d in (80, 160)]
    assert counts == [3321, 13041] and np.log2(counts[1] / counts[0]) == pytest.approx(1.97, abs=0.005)


@pytest.mark.slow
def test_each_id_shows_which_kernels_fit_rings_and_xor(own):
    kernels = own.four_kernels()
    for X, y in own.own_rings(), own.own_xor():
        assert abs(X).max() < 3
        for name, fewest, most in ("linear", 0.15, 1), ("quadratic", 0, 0), ("RBF", 0, 0):
            assert own.lowest_eigenvalue(X, kernels[name]) > -1e-9
            assert fewest <= own.error_rate(own.train_svm(X, y, kernels[name], 10.0)[0](X), y) <= most
        assert own.lowest_eigenvalue(X, kernels["saturating"]) < -1
        assert own.error_rate(own.train_repaired(X, y, kernels["saturating"], 10.0)[0](X), y) >= 0.15
    X, y = (part[::4] for part in own.own_xor())
    assert np.array_equal(np.sign(X.prod(axis=1)), y)
    for K in kernels["quadratic"](X, X), kernels["RBF"](X, X):
        assert K[y[:, None] == y].mean() > 3 * K[y[:, None] != y].mean()


@pytest.mark.slow
def test_each_id_shows_overfitting_underfitting_and_a_growing_model(own):
    (X, y), (Cs, sigmas) = own.noisy_rings("training", 100), own.settings_to_try()
    on_val = own.validation_errors(X, y, *own.noisy_rings("validation", 200), Cs, sigmas)
    narrow, wide = own.validation_errors(X, y, X, y, [10.0], [sigmas[0], sigmas[-1]])[0]
    assert narrow + 0.1 < on_val[Cs.index(10), 0]
    assert min(wide, on_val[Cs.index(10), -1]) >= 0.25
    assert 0 < on_val.argmin() % len(sigmas) < len(sigmas) - 1
    X, y = own.make_rings(320, 0.42, own.own_rng("size"))
    rbf = partial(own.rbf_kernel, sigma=1.0)
    kept = [len(own.train_svm(X[:n], y[:n], rbf, 1.0)[1]) for n in (40, 80, 160, 320)]
    assert min(np.diff(kept)) > 0 and kept[-1] > 3 * kept[0]


@cache
def spectrum_table(strings, k):
    counts = piece_counts(strings, k)
    return (counts @ counts.T).toarray()


@pytest.mark.slow
def test_each_id_shows_the_leak_in_the_dna(own, monkeypatch):
    strings = tuple(own.PROMOTERS.split() + own.OTHERS.split())

    def looked_up(A, B, k):
        return spectrum_table(strings, k)[np.ix_(*([strings.index(s) for s in batch] for batch in (A, B)))]

    monkeypatch.setitem(own.own_dna.__globals__, "spectrum_kernel", looked_up)
    dna, y, is_training, is_related = own.own_dna()
    assert is_related[y < 0].sum() >= 16 and is_related[y > 0].sum() <= 8
    errors = [own.dna_errors(dna, y, is_training, k)[0] for k in (1, 2, 3, 4, 5, 6, 10, 20)]
    training, held_out = np.transpose(errors)
    assert training[0] > training[1:].max()
    assert held_out[-1] <= 0.3
