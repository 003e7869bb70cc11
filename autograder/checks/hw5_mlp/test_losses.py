import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake, Symptom

from checks.domains import case
from checks.hw5_mlp import maths as m

NOT_AVERAGED = Mistake("not-averaged", "The loss or its gradient is not divided by n. Both should be.")
OVER_ENTRIES = Mistake("averaged-over-entries", "The mean is over all n times c entries. Divide by n only.")
OVER_COLUMNS = Mistake("averaged-over-columns", "That divides by c. Divide by n, the number of rows.")
HALVED = Mistake("halved", "A factor of 2 is missing. This squared loss has no one half in front.")
PROBABILITIES = Mistake("scores-as-probabilities", "S holds scores, which need a softmax first.", MAIN_IDEA)
LOG_BASE = Mistake("log-base", "The logarithm has the wrong base. Use the natural one.")
WRONG_AXIS = Mistake("wrong-axis", "A softmax runs down the columns. Each row stands alone.", 0.5)
CAPPED = Mistake(
    "clipped-probability",
    "A confident mistake costs too little, as when the probability has a floor. Get ln P from the scores.",
)
FACTORS = [
    (NOT_AVERAGED, lambda n, c: n),
    (OVER_ENTRIES, lambda n, c: 1 / c),
    (OVER_COLUMNS, lambda n, c: n / c),
    (m.AVERAGED_TWICE, lambda n, c: 1 / n),
    (m.NEGATED, lambda n, c: -1),
]


def scaled(loss, factors):
    """Each factor on L, on G, and on both."""

    def form(factor, on_L, on_G):
        return lambda S, Y: (
            loss(S, Y)[0] * factor(*S.shape) ** on_L,
            loss(S, Y)[1] * factor(*S.shape) ** on_G,
        )

    return [(mistake, form(f, *where)) for mistake, f in factors for where in [(1, 0), (0, 1), (1, 1)]]


def draw_targets(rng, n, c, scale, offset, exact):
    Y = m.spread(rng, (n, c), 3) + offset
    return Y + m.spread(rng, (n, c), scale) * (rng.random((n, 1)) < (0.5 if exact else 1)), Y


test_squared_loss = Contract(
    "squared_loss",
    "The squared loss and its gradient are summed along each row and averaged over the rows.",
    right=m.squared_loss,
    returns=["L", "G"],
    wrong=[
        *scaled(m.squared_loss, [*FACTORS, (HALVED, lambda n, c: 0.5)]),
        (NOT_AVERAGED, lambda S, Y: (m.squared_loss(S, Y)[0], S - Y)),
        *((NOT_AVERAGED, lambda S, Y, k=k: (np.sum((S - Y) ** 2) / k, S - Y)) for k in (1, 2)),
    ],
    examples=[
        case([[2.0, 0, -1], [0, 3, 1]], [[1.0, 0, 0], [0, 0, -1]]),
        case([[1.0], [2], [3], [0.5]], [[1.0], [4], [0], [0]]),
    ],
    edges={"S equals Y": (np.eye(2), np.eye(2))},
    draw=draw_targets,
    dimensions=[
        *m.SCORE_SHAPES,
        Dimension("scale", [1, 5], [1e-4, 5000], "the largest error", lambda S, Y: abs(S - Y).max() or None),
        Dimension("offset", [0], [1000], "the targets' offset"),
        Flag("exact", "a score equals its target", of=lambda S, Y: (S == Y).any()),
    ],
    promise=lambda S: S.size > 0,
    cases=100,
)


def draw_classes(rng, all_right, **scores):
    S = m.draw_scores(rng, **scores)
    n, c = S.shape
    return S, np.eye(c)[S.argmax(axis=1) if all_right else rng.integers(c, size=n)]


def from_logs(log_P):
    """The right gradient, and the loss from these logarithms: masked by Y, or picked out."""
    totals = [lambda S, Y: np.sum(Y * log_P(S)), lambda S, Y: np.sum(log_P(S)[Y == 1])]
    return [lambda S, Y, f=f: (-f(S, Y) / len(S), m.cross_entropy(S, Y)[1]) for f in totals]


def unshifted(S):
    return S - np.log(np.exp(S).sum(axis=1, keepdims=True))


def is_capped(outcome, S, Y):
    is_confident = m.softmax(S)[Y == 1].min() < 0.01
    return is_confident and 0 <= np.ravel(outcome.value[0]).item() < (1 - 1e-6) * m.cross_entropy(S, Y)[0]


WRONG_LOGS = [
    (m.OVERFLOW, lambda S: np.log(m.softmax(S))),
    (m.OVERFLOW, unshifted),
    (m.OVERFLOW, lambda S: unshifted(S - S.max())),
    (CAPPED, lambda S: np.log(m.softmax(S) + 1e-12)),
    *((LOG_BASE, lambda S, base=base: m.log_softmax(S) / np.log(base)) for base in (2, 10)),
    (WRONG_AXIS, lambda S: m.log_softmax(S.T).T),
    (PROBABILITIES, np.log),
]

test_cross_entropy = Contract(
    "cross_entropy",
    "Cross-entropy and its gradient are right, even where the true class's probability rounds to 0.",
    right=m.cross_entropy,
    returns=["L", "G"],
    atol=2e-6,
    wrong=[
        *scaled(m.cross_entropy, FACTORS),
        *((mistake, form) for mistake, log_P in WRONG_LOGS for form in from_logs(log_P)),
        (PROBABILITIES, lambda S, Y: (-np.sum(Y * np.log(S)) / len(S), (S - Y) / len(S))),
        (PROBABILITIES, lambda S, Y: (m.cross_entropy(S, Y)[0], (S - Y) / len(S))),
        (WRONG_AXIS, lambda S, Y: tuple(part.T * S.shape[1] / len(S) for part in m.cross_entropy(S.T, Y.T))),
        m.OVERFLOWS,
        (CAPPED, Symptom(is_capped)),
    ],
    examples=[
        case([[1.0, 1, 2], [3, 1, 2]], [[1.0, 0, 0], [0, 0, 1]]),
        case([[0.0, 2000], [-3000, -3000]], [[1, 0], [0, 1]]),
    ],
    edges={"a probability is almost too small for a float": case([[0.0, 744], [745, 0]], np.eye(2))},
    draw=draw_classes,
    dimensions=[
        *m.SCORES,
        Flag("all_right", "every true class leads", of=lambda S, Y: (S[Y == 1] == S.max(axis=1)).all()),
    ],
    promise=lambda Y: (Y.sum(axis=1) == 1).all(),
    integers=["Y"],
    cases=120,
)
