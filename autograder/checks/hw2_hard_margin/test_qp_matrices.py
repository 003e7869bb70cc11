import numpy as np
from marginkit.checking import Contract, Dimension, Mistake, Symptom, expect

from checks.domains import both_labels, case, features, rows
from checks.hw2_hard_margin import maths as m
from checks.svm import constraints

SOLVER_FORM = Mistake(
    "solver-form", "A or c is negated, as for cvxopt's G u <= h. This task keeps the form A u >= c."
)
BIAS_COLUMN = Mistake(
    "bias-column", "The label multiplies the whole score, so the bias's column of A holds the labels too."
)
C_LENGTH = Mistake("c-length", "c needs one entry for each constraint, and there is one for each point.")
C_VALUE = Mistake("c-value", "c is what each y (w.x + b) must reach. At the canonical scale that is 1.")
TRUNCATED = Mistake("truncated", "A holds integers, so the features have lost their fractional parts.")


def qp_matrices(X, y):
    n, d = X.shape
    return np.diag(np.arange(d + 1) > 0) * 1.0, np.zeros(d + 1), constraints(X, y), np.ones(n)


def standardised(result):
    """The scale of Q, and the order and scale of the constraints, do not change the solution."""
    Q, p, A, c = (np.array(part, dtype=float).squeeze() for part in result)
    if np.allclose(abs(A[:, 0]), c):
        A, c = A / c[:, None], c / c
    order = np.lexsort(A.T.astype(np.float32))  # so that rounding does not break a tie
    return Q / abs(Q).max(), p, A[order], c[order]


def expect_the_svm(result, X, y):
    Q, p, A, c = (np.array(part, dtype=float).squeeze() for part in result)
    fit = Q.shape == 2 * p.shape and A.shape == c.shape + p.shape
    expect(fit, f"The shapes {Q.shape}, {p.shape}, {A.shape} and {c.shape} do not fit together.")
    expect(len(p) == X.shape[1] + 1, f"It has {len(p)} unknowns, but u holds b and then w.")
    expect(c.min() > 0, f"c is {c}. Keep the form A u >= c: which way round does each constraint go?")
    for u in np.array([[0, 1, 2], [3, 1, 2], [-2, 3, -1]])[:, : len(p)]:
        b, w, trial = u[0], u[1:], f"Try u = {u.tolist()}."
        cost = (u @ Q @ u / 2 + p @ u) / (abs(Q).max() or 1)
        expect(
            abs(cost - w @ w / 2) < 1e-3, f"{trial} The objective is {cost:g}, but w.w / 2 is {w @ w / 2}."
        )
        got, wanted = A @ u / c, y * (X @ w + b)
        same = len(got) == len(wanted) and np.allclose(sorted(got), sorted(wanted), 1e-3, 1e-3)
        expect(same, f"{trial} The constraints ask that {got} >= 1, but y (w.x + b) is {wanted}.")


def but(**changes):
    """The right matrices, with some of them changed."""

    def form(X, y):
        return tuple(changes.get(name, np.asarray)(part) for name, part in zip("QpAc", qp_matrices(X, y)))

    return form


def with_rows(rows):
    return lambda X, y: but(A=lambda A: rows(X, y))(X, y)


def penalises_bias(outcome, X, y):
    Q = np.array(outcome.value[0])
    return Q.shape == (X.shape[1] + 1,) * 2 and Q[0, 0] > 1e-5 * Q.max() and Q[-1, -1] > 0


def draw(rng, n, d, size):
    y = np.append([1.0, -1.0], rng.choice([-1.0, 1.0], n - 2))
    return size * rng.uniform(-1, 1, (n, d)), rng.permutation(y)


test_qp_matrices = Contract(
    "qp_matrices",
    "The objective is w.w / 2, and A u >= c says that y (w.x + b) >= 1 for every point.",
    right=qp_matrices,
    returns=["Q", "p", "A", "c"],
    tidy=standardised,
    self_check=expect_the_svm,  # the matrices themselves would answer Question C
    accuracy="to within 1e-5; the scale of Q, and the order and scale of the constraints, are free",
    atol=1e-5,  # room for a ridge that guards against a singular Q
    wrong=[
        (m.BIAS_PENALISED, but(Q=lambda Q: np.eye(len(Q)))),
        (m.BIAS_PENALISED, Symptom(penalises_bias)),
        (m.LINEAR_COST, Symptom(lambda outcome, X, y: np.any(outcome.value[1]), saying="Here .*\\bp is")),
        (m.BIAS_LAST, but(Q=np.flip)),
        (m.BIAS_LAST, but(A=lambda A: np.roll(A, -1, axis=1))),
        (m.BIAS_LAST, but(Q=np.flip, A=lambda A: np.roll(A, -1, axis=1))),
        (m.NO_BIAS, but(Q=lambda Q: Q[1:, 1:], p=lambda p: p[1:], A=lambda A: A[:, 1:])),
        *((SOLVER_FORM, but(**dict.fromkeys(names, np.negative))) for names in ("A", "c", "Ac")),
        *((C_VALUE, but(c=lambda c, k=k: k * c)) for k in (0, 2)),
        *((C_LENGTH, lambda X, y, k=k: (*qp_matrices(X, y)[:3], np.ones(X.shape[1] + k))) for k in (0, 1)),
        (TRUNCATED, but(A=np.trunc)),
        (m.LABELS_IGNORED, with_rows(lambda X, y: constraints(X, abs(y)))),
        (BIAS_COLUMN, with_rows(lambda X, y: constraints(y[:, None] * X, abs(y)))),
        (m.BIAS_NEGATED, with_rows(lambda X, y: -constraints(-X, y))),
    ],
    examples=[
        case([[2.5, 3], [4, 5], [6, 7], [8, 9]], [1, -1, -1, 1]),
        case([[1], [4], [9]], [1, -1, -1]),
    ],
    draw=draw,
    dimensions=[
        rows(corners=[200]),
        features(),
        Dimension("size", [3, 10], [0.01, 1e4], "the size of the features"),
    ],
    promise=both_labels,
    integers=["X", "y"],
)
