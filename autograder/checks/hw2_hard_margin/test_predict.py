import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Mistake

from checks.domains import case, sign
from checks.hw2_hard_margin.maths import (
    BIAS_IGNORED,
    BIAS_NEGATED,
    NEGATED,
    PLANES,
    TWO_FEATURES,
    around_a_plane,
)

RAW_SCORES = Mistake("raw-scores", "Those are the scores. A label is a score's sign.", MAIN_IDEA)
ZERO_ONE = Mistake("zero-one-labels", "The labels are 0 and 1, or False and True. Use -1 and +1.")
THRESHOLD = Mistake(
    "margin-threshold", "The score is compared with 1 or -1. Only its sign matters, even inside the margin."
)


test_predict = Contract(
    "predict",
    "Each label is the sign of the score, inside the margin too.",
    right=lambda X, w, b: np.sign(X @ w + b),
    wrong=[
        (BIAS_IGNORED, lambda X, w, b: sign(X @ w)),
        (BIAS_NEGATED, lambda X, w, b: sign(X @ w - b)),
        (NEGATED, lambda X, w, b: -np.sign(X @ w + b)),
        (RAW_SCORES, lambda X, w, b: X @ w + b),
        (ZERO_ONE, lambda X, w, b: X @ w + b > 0),
        (TWO_FEATURES, lambda X, w, b: sign(X[:, :2] @ w[:2] + b)),
        (THRESHOLD, lambda X, w, b: np.where(X @ w + b >= 1, 1, -1)),
        (THRESHOLD, lambda X, w, b: np.where(X @ w + b <= -1, -1, 1)),
        (THRESHOLD, lambda X, w, b: np.sign(np.trunc(X @ w + b))),
    ],
    examples=[
        case([[3.0, 0.0], [1.0, 0.0], [0.0, 1.0], [2.0, 0.75]], [2.0, -1.0], -3.0),
        case([[1, 1, 3], [1, 1, 0]], [0.01, 0.01, -0.01], 0.0),
    ],
    edges={"a score is as small as 1e-10": case([[1e-8], [-1e-8]], [0.01], 0.0)},
    draw=around_a_plane,
    dimensions=PLANES,
    # Rounding decides the sign of a score whose terms cancel.
    promise=lambda X, w, b: np.all(abs(X @ w + b) > 1e-7 * (abs(X) @ abs(w) + abs(b))),
    integers=["X", "w", "b"],
    given="scores that are not 0, but may be as small as 1e-7 of their terms",
    accuracy="exact",
)
