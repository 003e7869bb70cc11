"""Homework 1's data, replay and reference solution, against independent solvers."""

import contextlib
import itertools

import numpy as np
import pytest
from checks.hw1_perceptron import test_certificate as certificate
from checks.hw1_perceptron import test_convergence_study as study
from checks.hw1_perceptron import test_disagreement as disagreement
from checks.hw1_perceptron import test_novikoff_bound as novikoff
from checks.hw1_perceptron import test_pla as pla
from checks.hw1_perceptron.maths import lift, planted
from kit import sample_ids
from marginkit.checking.cases import examples, hidden_cases
from scipy.optimize import linprog
from sklearn.linear_model import Perceptron
from sklearn.metrics import zero_one_loss

PICKS = [min, max, np.random.default_rng(0).choice]
ZERO_READS = [-1, 0, 1]


def learn(X, y, pick=min, zero_reads=0):
    Z, history = lift(X), [np.zeros(X.shape[1] + 1)]
    while True:
        labels = np.sign(Z @ history[-1])
        wrong = np.flatnonzero(np.where(labels == 0, zero_reads, labels) != y)
        if not len(wrong):
            return np.array(history)
        row = pick(wrong)
        history.append(history[-1] + y[row] * Z[row])


def separable(Z, y):
    return linprog(np.zeros(Z.shape[1]), -y[:, None] * Z, -np.ones(len(y)), bounds=(None, None)).success


def planted_sets(count):
    rng = np.random.default_rng(0)
    return [planted(rng, rng.integers(4, 60), rng.integers(1, 7)) for _ in range(count)]


@pytest.fixture(scope="module")
def hw1(reference):
    return reference("hw1")


def fault(X, y, history):
    run = pla.Replay(history, X, y)
    return run.step_fault() or run.end_fault()


@pytest.mark.parametrize(("low", "updates"), [(2.625, 7), (2.75, 65), (10.25, 564), (59.875, 10_025)])
def test_a_pair_needs_the_same_updates_under_every_rule(low, updates):
    counts = {len(learn(*pla.pair(low), *rule)) - 1 for rule in itertools.product(PICKS, ZERO_READS)}
    assert counts == {updates}


def test_planted_data_has_its_gap_and_both_classes():
    for X, y, w in planted_sets(100):
        assert separable(lift(X), y)
        assert np.min(y * (w[0] + X @ w[1:])) / np.linalg.norm(w[1:]) == pytest.approx(0.1)
        assert set(y) == {-1, 1}


def test_every_legal_history_replays_and_keeps_within_the_bound():
    for X, y, w in planted_sets(30):
        for rule in itertools.product(PICKS, ZERO_READS):
            history = learn(X, y, *rule)
            assert fault(X, y, history) == ""
            assert len(history) - 1 <= novikoff.bound(X, y, w)


@pytest.mark.parametrize(
    "corrupt",
    [
        lambda history: history / 2,
        lambda history: history[:-1],
        lambda history: history[1:],
        lambda history: np.delete(history, 1, axis=0),
        lambda history: np.vstack([history, history[-1]]),
        lambda history: np.vstack([history, history[-1] + history[1]]),
        lambda history: np.tile(history[-1], (len(history), 1)),
    ],
)
def test_no_corrupted_history_replays(corrupt):
    for X, y, _ in planted_sets(50):
        if len(history := learn(X, y)) > 2:
            assert fault(X, y, corrupt(history))


@pytest.mark.parametrize(("contract", "wanted"), [(pla.test_pla, True), (pla.test_no_separator, False)])
def test_only_the_second_contract_has_data_that_no_line_separates(contract, wanted):
    for case in examples(contract) + hidden_cases(contract, 0):
        X, y = case.args[:2]
        assert separable(lift(X / abs(X).max()), y) == wanted


def test_the_disagreement_is_scikit_learns_loss():
    for X, f, g in (case.args for case in hidden_cases(disagreement.test_disagreement, 0)):
        loss = zero_one_loss(X @ f[1:] > -f[0], X @ g[1:] > -g[0])
        assert disagreement.fraction(X, f, g) == pytest.approx(loss)


def test_a_study_may_count_on_a_history_that_is_a_list(monkeypatch):
    notebook = {}

    def convergence_study(sizes, trials, rng):
        histories = (notebook["pla"](*notebook["make_separable"](n, 2, rng)[:2]) for n in sizes)
        return [len(history) - 1 if history else 0 for history in histories]

    monkeypatch.setattr(study, "swapped", lambda **pretend: contextlib.nullcontext(notebook.update(pretend)))
    counts = np.array([[5], [8]])
    assert study.on_known_data(convergence_study, [3, 4], counts, np.random.default_rng(0)) == [5, 8]


def test_the_solution_learns_scikit_learns_weights_from_the_same_picks(hw1):
    for X, y, _ in planted_sets(5):
        model, history = Perceptron(shuffle=False), hw1.pla(X, y)
        for w, after in itertools.pairwise(history):
            row = np.argmax(y * (lift(X) @ w) <= 0)
            model.partial_fit(X[[row]], y[[row]], classes=[-1, 1])
            assert np.append(model.intercept_, model.coef_) == pytest.approx(after)
        assert list(hw1.predict(X, history[-1])) == list(model.predict(X)) == list(y)


def test_the_solution_makes_separable_data_and_bounds_its_updates(hw1):
    rng = np.random.default_rng(0)
    for n, d in itertools.product([2, 3, 20], [1, 2, 5]):
        X, y, w = hw1.make_separable(n, d, rng)
        assert set(y) == {-1, 1} and separable(lift(X), y)
        assert len(hw1.pla(X, y)) - 1 <= hw1.novikoff_bound(X, y, w) == pytest.approx(novikoff.bound(X, y, w))


def test_the_worked_example(hw1):
    X, y = np.array([[0.5], [2]]), np.array([-1, 1])
    assert hw1.pla(X, y).tolist() == [[0, 0], [-1, -0.5], [0, 1.5], [-1, 1]]
    assert hw1.novikoff_bound(X, y, np.array([-1, 1])) == pytest.approx(40)


def test_the_tight_run_is_what_pla_does_and_its_bound_is_close(hw1):
    for k in (2, 3, 20):
        X, y, u = hw1.tight_run(k)
        assert len(learn(X, y)) - 1 == k >= 0.9 * novikoff.bound(X, y, u)


def test_only_data_that_no_line_separates_is_given_to_certify():
    for X, y, _ in (case.args for case in hidden_cases(certificate.test_certificate, 0)):
        assert not separable(lift(X / abs(X).max()), y)


@pytest.mark.slow
@pytest.mark.parametrize("student", sample_ids())
def test_the_written_answers_hold_for_any_id(reference, student, monkeypatch):
    hw1 = reference("hw1", "own_rng", "short_run", "balanced_rng")
    monkeypatch.setitem(hw1.own_rng.__globals__, "STUDENT_ID", student)
    X, y, history = hw1.short_run()
    assert 8 <= len(history) <= 14 and fault(X, y, history) == ""
    updates, error = hw1.run_experiment(20, hw1.balanced_rng("first run", 20))
    assert 0 < updates < 100_000 and error > 0

    sizes = [20, 100, 1000]
    counts = hw1.convergence_study(sizes, 30, hw1.own_rng("counts"))
    errors = hw1.error_study(sizes, 30, hw1.own_rng("errors"))
    assert np.all(np.diff(np.median(counts, axis=1)) > 0) and np.all(np.diff(np.median(errors, axis=1)) < 0)
    assert counts[0].max() > counts[1].min()

    rng, medians = hw1.own_rng("bound"), []
    for n in sizes:
        sets = [hw1.make_separable(n, 2, rng) for _ in range(15)]
        bounds = np.array([hw1.novikoff_bound(*data) for data in sets])
        ratios = bounds / [len(hw1.pla(X, y)) - 1 for X, y, _ in sets]
        assert ratios.min() >= 1 and np.median(ratios) > 5
        medians.append(np.median(bounds))
    assert medians[0] < medians[-1]
