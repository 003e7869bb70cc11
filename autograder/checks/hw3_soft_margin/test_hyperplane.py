import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake
from numpy.linalg import norm

from checks.domains import both_labels, case, features, rows
from checks.hw3_soft_margin import biases
from checks.hw3_soft_margin import maths as m

SMALL_DROPPED = Mistake(
    "small-multipliers-dropped", "Rows with small multipliers are left out. Every row counts."
)
ABSOLUTE_CUT = Mistake("fixed-cut", "Multipliers below a fixed cut are left out. Every row counts.")
PRICES_IGNORED = Mistake("prices-ignored", "Each row must be multiplied by its own multiplier.", MAIN_IDEA)
NOT_SUPPORT = Mistake("idle-point-votes", "b is the vote of a point that is not a support vector.", MAIN_IDEA)
TIMES_LABEL = Mistake("vote-times-label", "b has the wrong sign for one label. Solve y (w.x + b) = 1 for b.")


def weights(X, y, lam):
    return (lam * y) @ X


def any_multipliers(rng, n, d, size, uneven, idle):
    """A row with a small multiplier is as much farther away, so that it matters."""
    shares = rng.uniform(0.1, 1, n) * 10 ** (-rng.uniform(0, 10, n) * uneven) * (rng.random(n) > 0.4 * idle)
    shares[rng.integers(n)] = 1
    X = 3 * rng.normal(size=(n, d)) / np.where(shares, shares, 1)[:, None] ** uneven
    return X / size**0.5, m.labels(rng, n), size * shares


def from_a_solver(rng, inexact, **settings):
    X, y, lam = m.separable(rng, **settings)
    return X, y, biases.as_solved(rng, lam) if inexact else lam


def three(unit, y):
    return case(np.array([[5, 4], [1, 2], [2, 3]]) * unit, y, m.in_units([5e-8, 1, 1], unit**-2))


SIZE = Dimension(
    "size", [0.05, 0.5, 5], [1e-9, 1e-5, 1e4, 1e9], "the largest multiplier", lambda lam: max(lam)
)

test_weights = Contract(
    "weights",
    "w adds up every row, each times its multiplier and its label.",
    right=weights,
    atol=1e-10,
    wrong=[
        (m.LABELS_LEFT_OUT, lambda X, y, lam: lam @ X),
        *((PRICES_IGNORED, lambda X, y, lam, k=k: (y * (lam > k)) @ X) for k in (-1, 0)),
        (m.MEAN_FOR_SUM, lambda X, y, lam: weights(X, y, lam) / len(y)),
        (m.MEAN_FOR_SUM, lambda X, y, lam: weights(X, y, lam) / lam.sum()),
        (m.NOT_SUMMED, lambda X, y, lam: (lam * y)[:, None] * X),
        (m.NEGATED, lambda X, y, lam: -weights(X, y, lam)),
        (m.UNIT_LENGTH, lambda *args: weights(*args) / norm(weights(*args))),
        *((ABSOLUTE_CUT, lambda X, y, lam, t=t: weights(X, y, lam * (lam > t))) for t in biases.CUTS),
        *(
            (SMALL_DROPPED, lambda X, y, lam, t=t: weights(X, y, lam * (lam > t * max(lam))))
            for t in biases.CUTS
        ),
    ],
    examples=[
        case([[5, 4], [1, 2], [2, 3]], [1, -1, 1], [0, 0.5, 0.5]),
        case([[0, 0], [1000, 0], [0, 2000]], [-1, 1, 1], [2, 1e-3, 1e-6]),
    ],
    draw=any_multipliers,
    dimensions=[
        rows(corners=[200]),
        features(),
        SIZE,
        Flag("uneven", "some multipliers are tiny beside the largest"),
        Flag("idle", "a multiplier is 0", often=True, of=lambda lam: not lam.all()),
    ],
    given="multipliers that need not be optimal, and whose `sum(lam * y)` need not be 0",
    promise=both_labels,
    integers=["X", "y"],
)

test_hard_bias = Contract(
    "hard_bias",
    "b puts the support vectors on the margin's edge, in any units, though the zeros are slightly off.",
    right=lambda X, y, lam: m.Votes(X, y, m.cleaned(lam, np.inf)).b,
    rtol=1e-4,
    atol=1e-3,
    wrong=[
        *biases.wrong_biases(biases.WRONG_VOTES),
        (TIMES_LABEL, biases.in_bias(lambda b, v: biases.among(b, v.b * v.y[v.free].mean()))),
        (NOT_SUPPORT, biases.in_bias(lambda b, v: biases.among(b, v.votes[v.idle]))),
    ],
    examples=[three(1, [1, -1, 1]), three(10_000, [-1, 1, -1]), three(0.001, [1, -1, 1])],
    edges={
        "X holds integers": case([[9], [1], [5]], [1, -1, 1], [0, 0.125, 0.125]),
        "a real multiplier is tiny": m.FAINT_SUPPORT,
        "b is 0": case([[-7.0], [-2], [2]], [1.0, 1, -1], [0, 0.125, 0.125]),
        "the two largest multipliers have the same label": case(
            [[3.0, 1], [3, 5], [1, 1], [1, 3], [1, 5]], [1.0, 1, -1, -1, -1], [0.25, 0.25, 0.2, 0.1, 0.2]
        ),
    },
    draw=from_a_solver,
    dimensions=[*m.SIZES, SIZE, biases.INEXACT],
    given="integers in `X` too; errors in `lam` that move no score by more than 0.0002",
    promise=m.is_optimal,
    integers=["y"],
    cases=120,
)
