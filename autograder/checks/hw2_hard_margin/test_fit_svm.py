import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake, Symptom, close, compare, fail
from numpy.linalg import norm

from checks import svm
from checks.domains import both_labels, case, features, rows
from checks.hw2_hard_margin import maths as m
from checks.programs import NO_CVXOPT, NOT_FLOATS, REFUSED_TYPE, SOLVERS, posed, same_rows, used_cvxopt
from checks.svm import constraints

NOT_NEGATED = Mistake(
    "not-negated", "G and h were not both negated. cvxopt wants G u <= h, and our constraints are A u >= c."
)
SOFT_MARGIN = Mistake(
    "soft-margin", "The problem lets points into the margin. A hard margin has no slack.", MAIN_IDEA
)
RESCALED = Mistake(
    "rescaled-features",
    "The features are standardised before the fit. That changes distances, and so which margin is widest.",
)
NOT_CANONICAL = Mistake(
    "not-canonical", "The hyperplane is right, but its scale is not: the smallest y (w.x + b) should be 1."
)
WRONG_BIAS = Mistake(
    "wrong-bias", "w is right, but b does not put the hyperplane midway between the classes."
)
THIN_REFUSED = Mistake(
    "thin-margin-refused",
    "A thin margin is taken for none. cvxopt's status can be 'unknown' for a good answer, so keep its "
    "usual limit on steps, and test only whether every point is on its own side.",
)
ANSWER_MISREAD = Mistake(
    "answer-misread",
    "cvxopt was given the right problem, so look at any options, and at how its answer is unpacked and "
    "tested: u holds b first, and the scores reach 1 only approximately.",
    keeps=0.5,
)
NOT_REFUSED = Mistake(
    "not-refused",
    "cvxopt can return meaningless numbers without an error. Unless every point is strictly on its own side, "
    "raise ValueError.",
)
RETURNS_A_REFUSAL = Mistake(
    "returns-a-refusal", "The function returns where it should raise. Write `raise ValueError(...)` there."
)
OTHER_EXCEPTION = Mistake("other-exception", "The caller must get a ValueError, not another kind of error.")


def fit_svm(X, y):
    best = svm.optimum(X, y)
    return best.w, best.b


def expect_optimum(value, X, y):
    w, b = fit_svm(X, y)
    compare(value, (w, b), 5e-3, 2e-3 * norm(w), ["w", "b"])


def judge(outcome, X, y):
    if len(X) > 3 and not used_cvxopt(outcome, min(len(X), X.shape[1] + 1)):
        fail("It never gave its problem to a solver of cvxopt's.", NO_CVXOPT)
    expect_optimum(outcome.value, X, y)


def margin(X, y):
    """None if the data is not separable."""
    try:
        return svm.optimum(X, y).margin
    except ValueError:
        return None


def draw(rng, n, d, margin, offset, skewed):
    best = svm.planted(rng, n, d, rng.integers(2, min(n, d + 1) + 1), margin, offset)
    # Sliding the other points along the hyperplane changes nothing but how the classes look from afar.
    along = rng.normal(size=d)
    along -= best.w * (along @ best.w) * margin**2
    slides = skewed * (best.lam == 0) * (best.y + 2 + rng.normal(size=n))
    return best.X + np.outer(slides, along), best.y


def ordinary_margin(X, y):
    """Two points alone may be nearer: cvxopt is accurate on so simple a problem."""
    return margin(X, y) if len(X) > 2 or margin(X, y) is None else max(margin(X, y), 1e-3)


def with_one_bad_point():
    X, y = np.random.default_rng(0).normal(size=(300, 2)), np.resize([1.0, -1.0], 300)
    X[:, 0] = y * (abs(X[:, 0]) + 0.1)
    X[0] = X[1::2][X[1::2, 0].argmax()]  # on top of the nearest point of the other class
    return X.round(2), y


def with_remote_support():
    """No rule that looks at the bulk of the classes can guess which points matter."""
    y = np.resize([1.0, -1.0], 300)
    X = y[:, None] * np.random.default_rng(0).uniform([1, 2], [2, 4], (300, 2))
    X[150:152] = [[0.5, 15], [-0.5, 15]]
    return X.round(2), y


def in_program(test):
    """A symptom in what cvxopt was given, beside the right constraints A."""
    return Symptom(lambda outcome, X, y: test(posed(outcome), constraints(X, y)))


def mended_by(change):
    def shown_by(outcome, X, y):
        w, b = np.ravel(outcome.value[0]), np.ravel(outcome.value[1]).item()
        expect_optimum(change(w, b, svm.optimum(X, y)), X, y)
        return True

    return Symptom(shown_by)


def penalises_bias(qp, A):
    if same_rows(-qp.G, A):
        return np.diag(qp.P).min() > 1e-5 * qp.P.max()
    return close(qp.P, A @ A.T) and not qp.A.size  # the dual, with a constant feature for its equality


def is_standardised(outcome, X, y):
    return same_rows(-posed(outcome).G, constraints((X - X.mean(axis=0)) / (X.std(axis=0) + 1e-12), y))


def posed_rightly(qp, A):
    objective = close(qp.P / qp.P.max(), np.diag(np.arange(len(qp.q)) > 0), atol=1e-5) and not qp.q.any()
    return objective and same_rows(-qp.G, A) and close(qp.h, -np.ones(len(A)))


def avoids_cvxopt(outcome, X, y):
    """A solver of the student's own may give up on a hard case. Any other error may have come first."""
    is_hard = (margin(X, y) or 0) < 0.1 or norm(X.mean(axis=0)) > 10
    return (is_hard or not outcome.error) and not used_cvxopt(outcome, min(len(X), X.shape[1] + 1))


def refuses_a_thin_margin(outcome, X, y):
    return margin(X, y) < 0.1 and posed_rightly(posed(outcome), constraints(X, y))


def returns_numbers(outcome, X, y):
    return all(np.asarray(part).dtype.kind == "f" for part in outcome.value)


test_fit_svm = Contract(
    "fit_svm",
    "cvxopt finds the widest margin at the canonical scale, and only non-separable data is refused.",
    right=fit_svm,
    judge=judge,
    returns=["w", "b"],
    raises=ValueError,
    rtol=5e-3,
    atol=1e-3,
    accuracy="to within 0.5% of each number, plus 0.2% of the length of w",
    erratic=True,
    watch=SOLVERS,
    forbids=["sklearn.svm"],
    wrong=[
        (NOT_FLOATS, REFUSED_TYPE),
        (m.BIAS_NEGATED, mended_by(lambda w, b, best: (w, -b))),  # w is right, however it was posed
        (
            NOT_NEGATED,
            in_program(lambda qp, A: same_rows(qp.G, A) or (same_rows(-qp.G, A) and qp.h.min() > 0)),
        ),
        (NOT_FLOATS, in_program(lambda qp, A: same_rows(-qp.G.T, A))),
        (m.BIAS_PENALISED, in_program(penalises_bias)),
        (m.LINEAR_COST, in_program(lambda qp, A: same_rows(-qp.G, A) and qp.q.any())),
        (m.NO_BIAS, in_program(lambda qp, A: len(qp.q) == A.shape[1] - 1 and same_rows(-qp.G, A[:, 1:]))),
        (
            SOFT_MARGIN,
            in_program(lambda qp, A: len(qp.h) == 2 * len(A) and len(qp.q) in (len(A), sum(A.shape))),
        ),
        (RESCALED, Symptom(is_standardised)),
        (NO_CVXOPT, Symptom(avoids_cvxopt)),
        (
            NOT_CANONICAL,
            in_program(lambda qp, A: same_rows(-qp.G, A) and qp.h.min() == qp.h.max() not in (0, -1)),
        ),
        (m.NEGATED, mended_by(lambda w, b, best: (-w, -b))),
        (m.BIAS_LAST, mended_by(lambda w, b, best: (np.append(w[1:], b), w[0]))),
        (WRONG_BIAS, mended_by(lambda w, b, best: (w, best.b))),
        (NOT_CANONICAL, mended_by(lambda w, b, best: (w / norm(w) / best.margin, b / norm(w) / best.margin))),
        (THIN_REFUSED, Symptom(refuses_a_thin_margin, saying="^It raised ValueError")),
        (NOT_REFUSED, Symptom(returns_numbers, saying="^It returned .* should raise")),
        (RETURNS_A_REFUSAL, Symptom(saying="^It returned .* should raise")),
        (OTHER_EXCEPTION, Symptom(saying="^It raised .* should raise")),
        (ANSWER_MISREAD, in_program(posed_rightly)),
    ],
    examples=[
        case([[1, 0], [3, 4], [0, -1], [5, 5]], [-1, 1, -1, 1]),
        case([[-4.0], [-1.0], [4.0]], [-1, -1, 1]),
        case([[0.0], [0.0002]], [-1, 1]),
        case([[20.0], [20.002]], [-1, 1]),
        case([[1], [1], [2], [0]], [1, -1, 1, -1]),
        case([[0], [1], [3]], [1, -1, 1]),
    ],
    # Data that is not separable is fixed, not drawn, since what cvxopt makes of it is erratic.
    edges={
        "the classes cross": case([[0.0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1]),
        "the classes only touch": case([[2.0, 1], [2, 1], [4, 3], [0, 0], [0, 2]], [1, -1, 1, -1, -1]),
        "the only two points coincide": case([[2.0], [2]], [1, -1]),
        "the classes overlap": case(
            [[3.0, 7], [8, 7], [6, 0], [0, 5], [5, 7], [6, 8]], [1, 1, 1, -1, -1, -1]
        ),
        "one point of 300 spoils the separation": with_one_bad_point,
        "the data is far from the origin": svm.far_from_the_origin,
        "w is short, and one weight far smaller": case([[5, 0.1], [-4.8, -0.1]], [1, -1]),
        "a point is just outside the margin": case([[0.0], [2], [2.05], [2.08]], [-1, 1, 1, 1]),
        "the support vectors are far from the other points": with_remote_support,
        "the margin is thin, among many points": lambda: draw(
            np.random.default_rng(1), 30, 3, 1e-3, 1, False
        ),
        "the solver needs many steps": lambda: draw(np.random.default_rng(11), 300, 10, 1e-3, 3, True),
        "a row is repeated": case([[20], [-2], [7], [12], [20]], [-1, 1, -1, -1, -1]),
    },
    draw=draw,
    dimensions=[
        rows([3, 4, 6, 12], [2, 300]),
        features(corners=[10]),
        Dimension("margin", [0.3, 0.6, 1.5], [1e-3, 0.01, 5], "the margin", of=ordinary_margin),
        Flag("skewed", "the classes are offset along the hyperplane", often=True),
        Dimension("offset", [1, 3], [0, 20], "the points' offset"),
    ],
    promise=lambda X, y: both_labels(y) and (margin(X, y) is None or svm.is_clear_cut(X, y)),
    integers=["X", "y"],
    given="two points with a margin of 1e-4; data that is not separable; "
    "nothing for which cvxopt's default settings fall short",
    cases=50,
)
