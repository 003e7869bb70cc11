"""Homework 5's reference solution and the checks' own mathematics, against independent methods."""

import pkgutil
from importlib import import_module

import numpy as np
import pytest
from checks import hw5_mlp
from checks.hw5_mlp import maths, test_backprop, test_expose, test_gradient_check, test_sgd
from kit import sample_ids
from marginkit.authoring.audit.specimens import load_specimens
from marginkit.checking import Mistake
from marginkit.model.course import Course
from scipy import special
from sklearn.datasets import load_wine
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC, LinearSVC

UNITS = ["logistic_unit", "tanh_unit", "gaussian_unit", "relu_unit"]
LOSSES = ["squared_loss", "cross_entropy"]

# Now, since a test that grades another course puts its `checks` in place of ours.
MODULES = [import_module(f"checks.hw5_mlp.{found.name}") for found in pkgutil.iter_modules(hw5_mlp.__path__)]


HELPERS = """
    wine_data xor_clouds own_halves svm_model contest random_network xor_runs wave_staircase learned_wave
    largest_error checked_layers skipping stopping clipping shortcut_error random_errors error_on_rows
    step_unit
""".split()


@pytest.fixture(scope="module")
def hw5(reference):
    return reference("hw5", *HELPERS)


@pytest.fixture(params=sample_ids())
def own(request, hw5, monkeypatch):
    """The solution, with an id typed."""
    monkeypatch.setitem(hw5.own_rng.__globals__, "STUDENT_ID", request.param)
    return hw5


def differences(f, x, step=1e-6):
    nudges = step * np.eye(x.size).reshape(-1, *x.shape)
    return np.reshape([f(x + nudge) - f(x - nudge) for nudge in nudges], x.shape) / (2 * step)


def unflatten(theta, like):
    pieces = iter(np.split(theta, np.cumsum([part.size for layer in like for part in layer])))
    return [(next(pieces).reshape(W.shape), next(pieces)) for W, _ in like]


@pytest.mark.parametrize("name", UNITS)
def test_slopes_match_finite_differences(hw5, name):
    z = np.linspace(-5, 5, 20)
    for unit in (getattr(hw5, name), getattr(maths, name)):
        assert unit(z)[1] == pytest.approx((unit(z + 1e-6)[0] - unit(z - 1e-6)[0]) / 2e-6, abs=1e-8)


@pytest.mark.parametrize("scale", [1, 3000])
def test_softmax_and_cross_entropy_match_scipy(hw5, scale):
    rng = np.random.default_rng(0)
    S, labels = scale * rng.normal(size=(8, 4)), rng.integers(4, size=8)
    expected = -special.log_softmax(S, axis=1)[range(8), labels].mean()
    for source in (hw5, maths):
        assert source.softmax(S) == pytest.approx(special.softmax(S, axis=1))
        assert source.cross_entropy(S, hw5.one_hot(labels, 4))[0] == pytest.approx(expected)


@pytest.mark.parametrize("loss_name", LOSSES)
@pytest.mark.parametrize("unit_name", UNITS)
@pytest.mark.parametrize("sizes", [(3, 2), (2, 4, 3), (2, 4, 3, 4, 2)])
def test_every_layers_gradient_matches_finite_differences(hw5, sizes, unit_name, loss_name):
    rng, unit, loss = np.random.default_rng(0), getattr(hw5, unit_name), getattr(hw5, loss_name)
    layers, X = hw5.random_network(sizes, rng), rng.normal(size=(6, sizes[0]))
    Y = hw5.one_hot(rng.integers(sizes[-1], size=6), sizes[-1])

    def objective(nudged):
        return loss(hw5.forward(nudged, X, unit)[1][-1], Y)[0]

    slopes = differences(lambda theta: objective(unflatten(theta, layers)), maths.flatten(layers))
    for found in [
        hw5.backprop(layers, X, Y, unit, loss),
        hw5.numerical_gradients(objective, layers),
        test_gradient_check.differences(objective, layers),
        test_backprop.backprop(layers, X, Y, getattr(maths, unit_name), getattr(maths, loss_name)),
    ]:
        for (dW, db), (true_dW, true_db) in zip(found, unflatten(slopes, layers), strict=True):
            assert dW == pytest.approx(true_dW, abs=1e-7)
            assert db == pytest.approx(true_db, abs=1e-7)


@pytest.mark.parametrize("unit", [maths.square_unit, maths.sine_unit, maths.softplus_unit])
def test_the_made_up_activations_return_their_own_slopes(unit):
    z = np.linspace(-5, 5, 20)
    assert unit(z)[1] == pytest.approx(differences(lambda z: unit(z)[0].sum(), z), abs=1e-6)


@pytest.mark.parametrize("name", ["weighted_loss", "quartic_loss", "log_cosh_loss"])
def test_the_made_up_losses_return_their_own_gradients(name):
    loss, (S, Y) = getattr(test_backprop, name), np.random.default_rng(0).normal(size=(2, 4, 3))
    assert loss(S, Y)[1] == pytest.approx(differences(lambda S: loss(S, Y)[0], S), abs=1e-6)


@pytest.mark.parametrize(("n", "epochs", "batch_size"), [(1, 3, 1), (2, 100, 1), (5, 100, 2), (12, 3, 3)])
def test_a_fair_shuffle_is_never_refused(hw5, n, epochs, batch_size):
    for seed in range(20):
        case = test_sgd.run(n, maths.CHAIN[:1], 0.5, epochs, batch_size, 1, seed)
        test_sgd.follows_the_rules(test_sgd.recorded(hw5.sgd, *case), *case)


def test_training_takes_the_same_steps_as_scikit_learn(hw5):
    X, classes, _, _ = hw5.own_halves(*hw5.wine_data())
    model = MLPClassifier(
        (5, 4),
        "tanh",
        solver="sgd",
        alpha=0,
        momentum=0,
        learning_rate_init=0.2,
        batch_size=len(X),
        random_state=0,
    ).partial_fit(X, classes, classes=[0, 1, 2])

    def gradient(*batch):
        return hw5.backprop(*batch, hw5.tanh_unit, hw5.cross_entropy)

    start, Y = list(zip(model.coefs_, model.intercepts_)), hw5.one_hot(classes, 3)
    trained = hw5.sgd(start, X, Y, gradient, 0.2, 20, len(X), np.random.default_rng(0))
    for _ in range(20):
        model.partial_fit(X, classes)
    assert maths.flatten(trained) == pytest.approx(maths.flatten(list(zip(model.coefs_, model.intercepts_))))


def test_the_embedded_wines_are_the_published_ones(hw5):
    wine, (X, classes) = load_wine(), hw5.wine_data()
    assert np.array_equal(X, wine.data[:, [wine.feature_names.index(f) for f in ("alcohol", "flavanoids")]])
    assert np.array_equal(classes, wine.target)


@pytest.mark.parametrize("problem", ["wine", "xor"])
def test_the_given_svm_matches_scikit_learn(hw5, problem):
    X, classes, X_test, _ = hw5.own_halves(
        *(hw5.wine_data() if problem == "wine" else hw5.xor_clouds(160, np.random.default_rng(0)))
    )
    score, _ = hw5.svm_model(X, classes)
    values, vectors = np.linalg.eigh(rbf_kernel(X, gamma=0.5))
    features, with_bias = vectors * np.sqrt(values.clip(0)), []
    for k in np.unique(classes):
        exact = LinearSVC(loss="hinge", fit_intercept=False, tol=1e-9, max_iter=10**6, random_state=0)
        assert score(X)[:, k] == pytest.approx(
            exact.fit(features, classes == k).decision_function(features), abs=1e-4
        )
        with_bias.append(SVC(gamma=0.5).fit(X, classes == k).decision_function(X_test))
    # The notebook says that leaving out the bias matters little.
    assert np.sum(score(X_test).argmax(axis=1) != np.argmax(with_bias, axis=0)) <= 2


@pytest.mark.parametrize("off", [0, 1e-9])
def test_complex_steps_give_the_notebooks_gradients(hw5, off):
    rng = np.random.default_rng(0)
    layers, X, Y = hw5.random_network([2, 3, 4, 1], rng), rng.normal(size=(3, 2)), rng.normal(size=(3, 1))
    X[0] = hw5.expose_skipping(layers[:2])[0]
    wanted = (
        hw5.skipping(layers, X, Y) if off else hw5.backprop(layers, X, Y, hw5.tanh_unit, hw5.squared_loss)
    )
    assert hw5.shortcut_error(hw5.skipping, layers, X, Y) > 0.01
    assert test_expose.flat_gradient(layers, X, Y, off) == pytest.approx(maths.flatten(wanted))


def is_accepted(check, *arguments):
    try:
        check(*arguments)
    except AssertionError:
        return False
    return True


@pytest.mark.parametrize("name", ["skipping", "stopping", "clipping"])
def test_a_construction_is_accepted_just_when_the_notebooks_shortcut_is_clearly_wrong(hw5, name):
    rng, verdicts = np.random.default_rng(0), set()
    for _ in range(60):
        if name == "clipping":
            (given,) = test_expose.draw_sizes(rng, 6, 2, 3)
            layers, X, Y = hw5.expose_clipping(given)
        else:
            (given,) = test_expose.draw_network(rng, 2, 3)
            layers, (X, Y) = given, getattr(hw5, f"expose_{name}")(given)
        # Weaken it, by shrinking the errors or moving the rows.
        S = hw5.network_scores(layers, X, hw5.tanh_unit)
        X, Y = X + rng.choice([0, 0, 1e-3]), S + (Y - S) * rng.choice([1, 0.9, 0.7, 1e-2, 1e-4])
        result = (layers, X, Y) if name == "clipping" else (X, Y)
        verdict = is_accepted(getattr(test_expose, f"exposes_{name}"), result, given)
        assert verdict == (hw5.shortcut_error(getattr(hw5, name), layers, X, Y) >= 0.01)
        verdicts.add(verdict)
    assert verdicts == {True, False}


@pytest.mark.parametrize("sizes", [[1, 1, 3, 4, 5, 1], [3, 2, 2, 2, 2, 2, 2, 2, 1]])
def test_random_networks_of_the_largest_weights_are_not_clipped(hw5, sizes):
    rng = np.random.default_rng(0)
    for _ in range(300):
        layers = [(np.sign(W), 0 * b) for W, b in hw5.random_network(sizes, rng)]
        assert hw5.shortcut_error(hw5.clipping, layers, np.zeros((1, sizes[0])), np.ones((1, 1))) == 0


def test_training_does_not_amplify_rounding(hw5, monkeypatch):
    """Processors differ in the last digit, which must not reach the two that are printed."""

    def results():
        X, classes, X_test, _ = hw5.own_halves(*hw5.wine_data())
        networks = [run[2] for run in hw5.xor_runs()[2]] + [hw5.learned_wave(k) for k in (1, 2, 4, 8)]
        scores = hw5.network_model(X, classes, [8])[0](X_test)
        return np.concatenate([scores.ravel(), *map(maths.flatten, networks)])

    def roughly(*arguments):
        return [(dW * (1 + 1e-13), db * (1 - 1e-13)) for dW, db in hw5.backprop(*arguments)]

    exact = results()
    monkeypatch.setitem(hw5.train_network.__globals__, "backprop", roughly)
    assert 0 < np.abs(results() - exact).max() < 1e-9


@pytest.mark.slow
def test_what_the_notebook_claims_holds_for_every_id(own):
    staircases = [own.wave_staircase(pieces) for pieces in (8, 16, 32, 64)]
    errors = np.round([own.largest_error(layers, own.step_unit) for layers in staircases], 3)
    assert errors[:-1] / errors[1:] == pytest.approx(2, abs=0.2)
    assert 900 <= 64 * errors[-1] / 0.005 <= 1400

    learned = [own.learned_wave(units) for units in (1, 2, 4, 8)]
    first, last = (own.largest_error(learned[k], own.gaussian_unit) for k in (0, -1))
    assert last < min(0.5, first / 2)
    outside = np.linspace([-5, 3], [-3, 5], 50).reshape(-1, 1)
    for networks, unit in [(staircases, own.step_unit), (learned, own.gaussian_unit)]:
        for layers in networks:
            assert np.abs(own.network_scores(layers, outside, unit) - own.own_wave(outside)).max() > 0.5

    assert all(all(own.checked_layers(getattr(own, name))) for name in UNITS)
    for shortcut in (own.skipping, own.stopping, own.clipping):
        assert not own.random_errors(shortcut, 50).any()
    assert own.error_on_rows(own.skipping, own.expose_skipping) >= 0.01
    assert own.error_on_rows(own.stopping, own.expose_stopping) >= 0.01

    wrong = [run[1] for run in own.xor_runs()[2]]
    assert min(wrong) <= 4 and max(wrong) >= 16

    clouds = own.xor_clouds(160, own.own_rng("clouds"))
    linear, network, svm = (result[1] for result in own.contest(clouds)[2].values())
    assert linear >= 16 and max(network, svm) <= 4
    wines = [result[1] for result in own.contest(own.wine_data())[2].values()]
    assert max(wines) <= 16 and np.ptp(wines) <= 6


def test_every_named_mistake_has_a_specimen():
    shown = {specimen.mistake for specimen in load_specimens(Course.packaged().homework("hw5"))}
    values = [value for module in MODULES for value in vars(module).values()]
    assert {value.id for value in values if isinstance(value, Mistake)} <= shown
