import numpy as np
from marginkit.checking import (
    MAIN_IDEA,
    Contract,
    Dimension,
    Mistake,
    Symptom,
    array,
    expect,
    fail,
    generator,
    parts,
    show,
)

from checks.hw1_perceptron import maths as m
from checks.hw1_perceptron.maths import lift

ONE_CLASS = Mistake("one-class", "Some data sets have one class only. Draw again until both appear.")
WRONG_COUNT = Mistake("wrong-count", "X has the wrong number of rows. n counts both classes together.")
ONES_COLUMN = Mistake("ones-column", "X includes the column of ones. Return only the d features.")
FIXED_DIMENSION = Mistake("fixed-dimension", "The points have two features. Use the argument d.")
SAME_POINTS = Mistake("same-points", "The points do not change. Draw them from rng, and set no seed inside.")
OTHER_TARGET = Mistake(
    "other-target", "Some labels are not those that the returned w_target gives the returned X.", 0.5
)
NO_TARGET = Mistake("no-target", "A w_target of zeros labels nothing. Draw it at random.", MAIN_IDEA)


def several_times(make_separable, n, d, rng):
    results = [make_separable(n, d, rng) for _ in range(max(2, 30 // n))]
    return None if results[0] is None else results


def expect_data_sets(results, n, d, rng):
    expect(results, "It returned None. Is a return statement missing?")
    seen = set()
    for result in results:
        expect(len(result) == 3, "Return three values: X, y, w_target.")
        for value, name, shape in zip(result, ["X", "y", "w_target"], [(n, d), (n,), (d + 1,)]):
            fits = np.squeeze(value).shape == np.empty(shape).squeeze().shape
            expect(fits, f"{name} should have shape {shape}, not {np.shape(value)}.")
        X, y, w = map(np.ravel, result)
        expect(set(y) <= {-1, 1}, f"Labels should be -1 or +1, but y is {y}.")
        expect(len(set(y)) == 2, "A set had one class only. Draw again when that happens.")
        agree = d > 1 or min(y * np.polyval(w[::-1], X)) >= -1e-9
        expect(agree and w.any(), "w_target does not give the labels y. Is its bias first, and used?")
        seen.add(X.tobytes())
    expect(len(seen) > 1, "Every call gave the same points. Do not set a seed inside.")


def read(result, n, d):
    X, y, w = (array(part, "Each value") for part in parts(result, "It", "X", "y", "w_target"))
    if X.ndim == 2 and X.shape != (n, d):
        message = f"X should have shape {(n, d)}, but it has shape {X.shape}."
        if X.shape == (n, d + 1) and (X == 1).all(axis=0).any():
            fail(message, ONES_COLUMN)
        if X.shape[1] == d and y.size == len(X):
            fail(message, WRONG_COUNT)
        fail(message, FIXED_DIMENSION if X.shape == (n, 2) else None)
    X, y = array(X, "X", (n, d)), array(y, "y", (n,))
    if w.size == d:
        fail(f"w_target should have {d + 1} entries, but it is {show(w)}.", m.NO_BIAS)
    if not set(y) <= {-1, 1}:
        fail(f"y should hold only -1 and +1, not {show(np.unique(y))}.")
    if not w.any():
        fail(f"w_target is {show(w)}.", NO_TARGET)
    return X, y, array(w, "w_target", (d + 1,))


def mislabelled(X, y, w):
    """Points may be left on the boundary, if a nudge would put them right."""
    margins = y * (lift(X) @ w)
    tied = abs(margins) <= 1e-9 * abs(lift(X)) @ abs(w)
    harmless = len(set(y[tied])) < 2 or np.linalg.matrix_rank(lift(X)[tied]) == tied.sum()
    return np.flatnonzero(np.where(tied, not harmless, margins < 0))


def judge(outcome, n, d, rng):
    sets = [read(result, n, d) for result in outcome.value or [None]]
    for X, y, w in sets:
        for row in mislabelled(X, y, w):
            score = f"its score under w_target = {show(w)} is {lift(X)[row] @ w:.4g}"
            fail(f"It labelled {show(X[row])} as {y[row]:+g}, but {score}.", OTHER_TARGET)
    for _, y, _ in sets:
        if len(set(y)) < 2:
            fail(f"All {n} labels of one set are {y[0]:+g}.", ONE_CLASS)
    if len({np.sort(X, axis=0).tobytes() for X, _, _ in sets}) == 1:
        fail(f"{len(sets)} calls in a row gave the same points.", SAME_POINTS)


def labelled_by(change):
    def shown_by(outcome, n, d, rng):
        sets = (read(result, n, d) for result in outcome.value)
        return not any(len(mislabelled(X, y, change(w))) for X, y, w in sets)

    return Symptom(shown_by, saying="^It labelled")


def has_zeros_and_ones(outcome, n, d, rng):
    return {label for _, y, _ in outcome.value for label in np.ravel(y)} <= {0, 1}


test_make_separable = Contract(
    "make_separable",
    "Each call gives fresh points of both classes, labelled by w_target.",
    through=several_times,
    judge=judge,
    self_check=expect_data_sets,
    wrong=[
        (m.ZERO_ONE, Symptom(has_zeros_and_ones, saying="^y should hold")),
        *((mistake, labelled_by(f)) for mistake, f in [(m.FLIPPED, np.negative), *m.MISREAD]),
    ],
    examples=[(20, 2, generator(1)), (21, 1, generator(2)), (2, 1, generator(3)), (3, 4, generator(4))],
    edges={"there are two points and one feature": (2, 1, generator(5))},
    draw=lambda rng, n, d: (n, d, generator(rng.integers(1000))),
    dimensions=[
        Dimension("n", [2, 3, 2, 7, 20, 101], [1000], of=lambda n: n),
        Dimension("d", [1, 2, 3, 5], [20], of=lambda d: d),
    ],
    cases=24,
)
