import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake

from checks.hw4_kernels.maths import BIAS_MISSING, column, optimum, rbf

TRAINING = Mistake(
    "training-error", "Those are errors on the training set, not the validation set.", MAIN_IDEA
)
FITS_VALIDATION = Mistake("fits-validation", "The validation rows are used for fitting.", MAIN_IDEA)
ACCURACY = Mistake("accuracy", "Those are the fractions labelled rightly. Return those labelled wrongly.")
COUNTS = Mistake("not-a-fraction", "Those are counts or percentages. Return fractions of the validation set.")
TRAINING_SIZE = Mistake("over-training-size", "The count is divided by the number of training rows.")
ONE_SIGMA = Mistake("one-sigma", "Every column uses one sigma. A lambda reads its variable only when called.")
ONE_C = Mistake("one-c", "Every row uses one C. Pass each to the fit, and give each row its own storage.")
SORTED = Mistake("settings-sorted", "The settings are sorted. Keep the order in which they are given.")
WIDTH = Mistake("sigma-changed", "The kernel's width is not sigma. Pass it to rbf_kernel as it is.")
RAW_SCORES = Mistake("scores-as-labels", "Every row counts as wrong. Compare each label with a score's sign.")
MARGIN = Mistake("margin-violations", "Rows inside the margin count as wrong. Only the score's sign matters.")
ALL_PAIRS = Mistake("column-against-row", "Every prediction meets every label, as a column meets a row.")


def scores(X, y, X_new, Cs, sigmas, bias=1):
    """At the least and the greatest optimal bias: (2, Cs, sigmas, rows)."""
    found = np.empty((2, len(Cs), len(sigmas), len(X_new)))
    for i, j in np.ndindex(len(Cs), len(sigmas)):
        lam, *biases = optimum(rbf(X, X, sigmas[j]), y, Cs[i])
        found[:, i, j] = np.add.outer(bias * np.array(biases), rbf(X_new, X, sigmas[j]) @ (lam * y))
    return found


def errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    return share_below(0, y_val * scores(X_train, y_train, X_val, Cs, sigmas))


def share_below(level, margins, doubt=1e-3):
    """nan where the choice of bias or the solver's error decides, which excuses a wrong form."""
    below, above = (margins < level - doubt).all(axis=0), (margins > level + doubt).all(axis=0)
    return np.where(below | above, below, np.nan).mean(axis=-1)


def is_plain(found):
    """For each row, whether every sound fit gives it the same labels."""
    return ((found[0] > 0.03) | (found[1] < -0.03)).all(axis=(0, 1))


def promise(X_train, y_train, X_val, Cs, sigmas):
    """Of the training rows too, so that measuring on those is always recognised."""
    if set(y_train) != {-1, 1} or min(*Cs, *sigmas) <= 0:
        return False
    return is_plain(scores(X_train, y_train, np.vstack([X_train, X_val]), Cs, sigmas)).all()


def draw(rng, n, m, d, height, width, whole, twice):
    """Noisy labels, on features of unequal spread, with validation rows clear of boundaries and margins."""
    X = rng.normal(1, rng.uniform(1, 3, d) / d**0.5, (n + 400, d))
    y = np.where(np.sin(X[:, 0]) + rng.normal(0, 0.7, len(X)) > 0.3, 1, -1) * (1 if whole else 1.0)
    Cs = rng.permutation([1, 4, 50] if whole else [0.3, 1.5, 8.0, 100.0])[:height].tolist()
    sigmas = rng.permutation([1, 2, 4] if whole else [0.3, 0.7, 1.5, 3.0])[:width].tolist()
    if twice:
        Cs[-1], sigmas[-1] = Cs[0], sigmas[0]
    y[:2] = 1, -1
    found = scores(X[:n], y[:n], X[n:], Cs, sigmas)
    kept = n + np.lexsort([~is_plain(np.sort(y[n:] * found, axis=0) - 1), ~is_plain(found)])[:m]
    return X[:n], y[:n], X[kept], y[kept], Cs, sigmas


def without_bias(X, y, V, v, Cs, sigmas):
    """Far from the training rows a score is tiny, and so is the solver's error in it."""
    reach = np.array([rbf(V, X, sigma).sum(axis=1) for sigma in sigmas]).clip(1e-300)
    return share_below(0, v * scores(X, y, V, Cs, sigmas, bias=0) / reach)


def against_every_label(X, y, V, v, *grid):
    return share_below(0, np.concatenate([label * scores(X, y, V, *grid) for label in v], axis=-1))


ZIGZAG = column(0, 1, 2), np.array([1.0, -1, 1])
TRAIN = column(11, 16, 8, 1, 14, 12, 5, 15), np.array([1.0, -1, 1, 1, 1, 1, -1, -1])
HELD_OUT = column(3, 18, 4, 13, 19), np.array([1.0, -1, -1, -1, -1])

test_validation = Contract(
    "validation_errors",
    "Entry (i, j) is the fraction of validation rows mislabelled at Cs[i] and sigmas[j].",
    right=errors,
    forbids=["sklearn.svm"],
    wrong=[
        (TRAINING, lambda X, y, V, v, *grid: errors(X, y, X, y, *grid)),
        (FITS_VALIDATION, lambda X, y, V, v, *grid: errors(V, v, V, v, *grid)),
        (FITS_VALIDATION, lambda X, y, V, v, *grid: errors(np.r_[X, V], np.r_[y, v], V, v, *grid)),
        (ACCURACY, lambda *args: 1 - errors(*args)),
        (COUNTS, lambda *args: errors(*args) * len(args[2])),
        (COUNTS, lambda *args: errors(*args) * 100),
        (TRAINING_SIZE, lambda *args: errors(*args) * len(args[2]) / len(args[0])),
        *((ONE_SIGMA, lambda *args, k=k: errors(*args)[:, [k] * len(args[5])]) for k in (0, -1)),
        *((ONE_C, lambda *args, k=k: errors(*args)[[k] * len(args[4])]) for k in (0, -1)),
        (SORTED, lambda *args: errors(*args[:4], *map(sorted, args[4:]))),
        *((WIDTH, lambda *args, f=f: errors(*args[:5], f(args[5]))) for f in (np.square, np.sqrt)),
        (WIDTH, lambda *args: errors(*args[:5], 0.5 / np.square(args[5]))),
        (RAW_SCORES, lambda *args: np.ones_like(errors(*args))),
        (BIAS_MISSING, without_bias),
        (MARGIN, lambda X, y, V, v, *grid: share_below(1, v * scores(X, y, V, *grid), doubt=0.01)),
        (ALL_PAIRS, against_every_label),
    ],
    examples=[
        (*TRAIN, *HELD_OUT, [20.0, 0.5], [1.0, 6.0, 3.0]),
        (*TRAIN, *(a[:3] for a in HELD_OUT), [20], [3]),
    ],
    edges={
        "an early setting makes no error": (*ZIGZAG, *ZIGZAG, [10.0, 0.3], [0.3, 6.0]),
        "the Cs are integers, and the sigmas are not": (*ZIGZAG, *ZIGZAG, [10, 1], [0.3, 1.9]),
        "the sigmas are integers, and the Cs are not": (*ZIGZAG, *ZIGZAG, [0.3, 5.9], [1]),
    },
    draw=draw,
    dimensions=[
        Dimension("n", [7, 9], [2, 30], "training rows", of=lambda X_train: len(X_train)),
        Dimension("m", [9, 13, 17], [1, 150], "validation rows", of=lambda X_val: len(X_val)),
        Dimension("d", [1, 2, 3], of=lambda X_train: X_train.shape[1]),
        Dimension("height", [1, 2, 2, 3], label="len(Cs)", of=lambda Cs: len(Cs)),
        Dimension("width", [1, 2, 2, 3], label="len(sigmas)", of=lambda sigmas: len(sigmas)),
        Flag("whole", "the labels and settings are integers", of=lambda Cs: isinstance(Cs[0], int)),
        Flag("twice", "a setting is listed twice", of=lambda Cs: len(set(Cs)) < len(Cs)),
    ],
    promise=promise,
    given="C from 0.3 to 100; sigma from 0.3 to 6; labels and settings that are integers or floats",
    layouts=False,
    cases=20,
)
