import numpy as np
from marginkit.checking import Contract, Flag, Mistake, Symptom, array, compare

from checks.domains import case, features, rows, sign
from checks.hw1_perceptron import maths as m
from checks.hw1_perceptron.maths import lift

CUT_SCORES = Mistake("cut-scores", "Scores near 0 lose their sign. Do not round them or set a threshold.")
UNDEFINED_AT_ZERO = Mistake("undefined-at-zero", "A score of exactly 0 must still give -1, +1 or 0.")


def judge(outcome, X, w):
    labels = np.sign(lift(X) @ w)
    got = array(outcome.value, "The result", finite=False).ravel()
    if len(got) == len(X):
        labels = np.where((labels == 0) & (abs(got) == 1), got, labels)
    compare(outcome.value, labels, 0, 1e-9)


def wrong_only_at_zero(outcome, X, w):
    labels = np.sign(lift(X) @ w)
    return np.all((np.reshape(outcome.value, len(X)) == labels) | (labels == 0))


def draw(rng, near, **settings):
    X, _, w = m.planted(rng, gap=2e-4 if near else 0.1, **settings)
    return X, w


test_predict = Contract(
    "predict",
    "Each label is the sign of the bias plus the weighted features.",
    right=lambda X, w: np.sign(lift(X) @ w),
    judge=judge,
    wrong=[
        *((mistake, lambda X, w, f=f: sign(lift(X) @ f(w))) for mistake, f in m.MISREAD),
        (m.RAW_SCORES, lambda X, w: lift(X) @ w),
        (m.ZERO_ONE, lambda X, w: (sign(lift(X) @ w) + 1) / 2),
        (m.FLIPPED, lambda X, w: -sign(lift(X) @ w)),
        *((CUT_SCORES, lambda X, w, f=f: np.sign(f(lift(X) @ w))) for f in (np.trunc, np.round)),
        (UNDEFINED_AT_ZERO, Symptom(wrong_only_at_zero, saying="^Here")),
    ],
    examples=[
        case([[4.0, 2], [2, 4], [1, 1], [3, 5]], [-9.0, 2, 1]),
        case([[1], [2], [3]], [1.25, -0.5]),
        case([[1, 1, 3], [1, 1, 0]], [0.5, 1, 1, -1]),
    ],
    edges={
        "a score is as small as 1e-10": case([[1e-6], [-1e-6]], [0, 1e-4]),
        "a point is on the boundary": case([[1.0, 2], [3, 1], [0, 0]], [-3.0, 1, 1]),
        "every weight is 0": case([[1.0, 2], [3, 1]], [0.0, 0, 0]),
        "only the bias is not 0": case([[1.0, 2], [3, 1]], [-2.0, 0, 0]),
    },
    draw=draw,
    dimensions=[
        rows(corners=[1, 2000]),
        features(),
        m.SPREAD,
        m.LENGTH,
        m.UNBIASED,
        Flag("near", "a score is within 0.01 of 0", of=lambda X, w: bool(min(abs(lift(X) @ w)) < 0.01)),
    ],
    promise=lambda X, w: m.is_clear(X, w) or not (np.any(X % 1) or np.any(w % 1)),
    integers=["X", "w"],
    accuracy="exact",
    cases=90,
)
