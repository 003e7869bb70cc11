import numpy as np
from marginkit.checking import Contract, Flag, Mistake

from checks.domains import case, features, rows
from checks.hw1_perceptron import maths as m
from checks.hw1_perceptron.maths import lift

COUNT = Mistake("count", "That is the number of rows that differ. Divide by the number of rows.")
DIVIDED_BY_SIZE = Mistake("divided-by-size", "The count is divided by n times d. Divide by n alone.")
PERCENT = Mistake("percent", "That is a percentage. Return a fraction from 0 to 1.")
AGREEMENT = Mistake("agreement", "That is how often f and g agree, not how often they differ.")
DOUBLED = Mistake("doubled", "Each difference counts twice, as -1 and +1 are 2 apart. Count unequal labels.")
ONE_DIRECTION = Mistake("one-direction", "Count both kinds of row: where f alone says +1, and where g does.")
FOLDED = Mistake("folded", "A result above 0.5 is taken from 1. But f and -f disagree everywhere.")


def differ(X, f, g):
    """1 where f alone says +1, and -1 where g alone does. Undefined where a score is 0."""
    first, second = lift(X) @ f, lift(X) @ g
    return (first / abs(first) - second / abs(second)) / 2


def fraction(X, f, g):
    return np.mean(abs(differ(X, f, g)))


def draw(rng, near, alike, opposite, **settings):
    X, _, f = m.planted(rng, gap=2e-4 if near else 0.1, **settings)
    g = rng.normal(size=len(f)) * abs(f).mean() if len(X) < 100 else f * rng.uniform(0.5, 1.5, len(f))
    g = 3 * f if alike else -f if opposite else g
    return (X, f, g) if rng.random() < 0.5 else (X, g, f)


FROM_DIFFERENCES = [
    (COUNT, lambda v: abs(v).sum()),
    (PERCENT, lambda v: 100 * abs(v).mean()),
    (AGREEMENT, lambda v: 1 - abs(v).mean()),
    (DOUBLED, lambda v: 2 * abs(v).mean()),
    (FOLDED, lambda v: min(abs(v).mean(), 1 - abs(v).mean())),
    *((ONE_DIRECTION, lambda v, side=side: np.mean(v == side)) for side in (1, -1)),
    *((ONE_DIRECTION, f) for f in (np.mean, lambda v: abs(v.mean()))),
]

test_disagreement = Contract(
    "disagreement",
    "The disagreement is the fraction of rows with different labels, at any scale of f and g.",
    right=fraction,
    wrong=[
        *((mistake, lambda *args, h=h: h(differ(*args))) for mistake, h in FROM_DIFFERENCES),
        *((mistake, lambda X, f, g, h=h: fraction(X, h(f), h(g))) for mistake, h in m.MISREAD),
        (DIVIDED_BY_SIZE, lambda X, f, g: fraction(X, f, g) / X.shape[1]),
        (m.RAW_SCORES, lambda X, f, g: np.mean(lift(X) @ f != lift(X) @ g)),
        (m.RAW_SCORES, lambda X, f, g: np.mean(abs(lift(X) @ (f - g)))),
    ],
    examples=[
        case([[1.0], [2], [3], [4], [5], [6], [7]], [-2.5, 1], [-9.0, 2]),
        case([[1.0], [2], [3]], [-2.5, 1], [-12.5, 5]),
        case([[1, 2], [1, -2], [-1, 2], [3, -1]], [0, 1, 0], [0, 0, 1]),
    ],
    edges={
        "f and g are equal": case([[1.0], [3]], [-2.0, 1], [-2.0, 1]),
        "X holds integers, and the weights fractions": case([[1], [2], [4], [7]], [-0.9, 0.3], [-0.75, 0.5]),
    },
    draw=draw,
    dimensions=[
        rows([3, 4, 7, 12, 31], [1, 2000]),
        features(),
        m.SPREAD,
        m.LENGTH,
        Flag(
            "near", "a score is within 0.01 of 0", of=lambda X, f, g: abs(lift(X) @ np.c_[f, g]).min() < 0.01
        ),
        Flag("alike", "f and g agree on every row", of=lambda X, f, g: fraction(X, f, g) == 0),
        Flag("opposite", "f and g differ on most rows", of=lambda X, f, g: fraction(X, f, g) > 0.5),
    ],
    promise=lambda X, f, g: m.is_clear(X, f) and m.is_clear(X, g),
    integers=["X", "f", "g"],
    rtol=1e-6,
    atol=1e-9,
    cases=90,
)
