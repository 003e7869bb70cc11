import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake, Symptom, array, expect, parts

from checks.domains import both_labels, case, has_repeats, rows
from checks.duality import duality_gap, infeasibility, planted_soft
from checks.hw4_kernels import maths as m
from checks.programs import NO_CVXOPT, NOT_FLOATS, REFUSED_TYPE, SOLVERS, posed, same_rows, used_cvxopt

SHAPES = Mistake("wrong-shapes", "A matrix has the wrong shape for cvxopt. q and h are columns; A is a row.")
NOT_NEGATED = Mistake("objective-not-negated", "cvxopt minimises, so give it the negative of the whole dual.")
NO_LABELS = Mistake("labels-missing", "P is K alone. Each entry needs both labels too.", MAIN_IDEA)
DOUBLED = Mistake("quadratic-doubled", "P is doubled. cvxopt's objective has our 1/2 already.")
HALVED = Mistake("quadratic-halved", "P is halved. cvxopt supplies the 1/2 itself.")
DIAGONAL = Mistake("diagonal-changed", "The diagonal of P is changed by enough to move the optimum.")
OWN_KERNEL = Mistake("own-kernel", "P is not the given kernel's Gram matrix times both labels.", MAIN_IDEA)
GRAM_CUT = Mistake("gram-truncated", "The kernel's values lose their fractions, as in an array of integers.")
NO_EQUALITY = Mistake("no-equality", "cvxopt is not told that lam times y must sum to 0.", MAIN_IDEA)
NO_CAP = Mistake("no-upper-bound", "Nothing holds the multipliers below C. Each needs two bounds.", MAIN_IDEA)
CAP_CUT = Mistake("cap-truncated", "The cap loses its fraction, as in an array made like integer labels.")
CAP_OVER_N = Mistake("cap-over-n", "The multipliers are capped at C/n. In this course the cap is C.")
CAP_ONE = Mistake("c-ignored", "The multipliers are capped at 1, whatever C is given.", MAIN_IDEA)
BOUNDS = Mistake("wrong-bounds", "G and h do not say that each multiplier lies between 0 and C.")
SIGNED = Mistake("signed-multipliers", "Those are lam times y. Return the multipliers themselves.")
MISREAD = Mistake(
    "answer-misread",
    "cvxopt was given the right problem, so look at any options, and at what is done with its answer.",
    keeps=0.5,
)
NOT_OPTIMAL = Mistake("not-optimal", "lam does not solve the dual. Compare each matrix with it.", keeps=0.5)
NO_FREE = Mistake(
    "no-free-point",
    "b is wrong only where every multiplier is at or very near 0 or C. That case needs its own rule.",
)
SPECIAL = Mistake("special-cases", "It goes wrong only on strings, or where no multiplier is free.")
BIAS_ZERO = Mistake("bias-zero", "b is left at 0. A kernel SVM needs its bias, as a linear one does.")
ALL_POINTS = Mistake("bias-from-all-points", "b is averaged over points at 0 too. Use only the free ones.")
ALL_SUPPORT = Mistake(
    "bias-from-all-support",
    "b is averaged over points at C too, which are not on the margin. Leave them out, with a tolerance.",
)
CAPPED = Mistake("bias-from-capped", "b comes from a point at C. Only a free one must be on the margin.")
UNLABELLED = Mistake("bias-without-labels", "The sum that gives b leaves out the labels.")
LINEAR_W = Mistake("bias-from-linear-w", "b comes from a w in the input space. A kernel SVM has no such w.")
WRONG_BIAS = Mistake("wrong-bias", "b must put each free point on its margin, with a score of its label.")
TOLERANCE = 0.005
ABOUT_B = "^The multipliers are right|^It raised"


def fit(X, y, kernel, C):
    lam, low, high = m.optimum(kernel(X, X), y, C)
    return lam, (low + high) / 2


def free(X, y, kernel, C):
    return abs(fit(X, y, kernel, C)[0] / C - 0.5) < 0.497


def is_clear_cut(X, y, kernel, C):
    """Every point is plainly free or plainly off the margin, so that any sensible tolerance will do."""
    K = kernel(X, X)
    if not both_labels(y) or C <= 0 or np.linalg.eigvalsh(K)[0] < -1e-9 * K.max():
        return False
    lam, low, high = m.optimum(K, y, C)
    is_off = abs(y * (K @ (lam * y) + (low + high) / 2) - 1) > 0.18
    is_pair = len(y) == 2 and K.any()  # then even a rule that finds neither free gives the right b
    return (
        free(X, y, kernel, C) | is_off | is_pair
    ).all() and lam.sum() < 150  # a solver's zeros grow with the sum


def judge(outcome, X, y, kernel, C):
    expect(used_cvxopt(outcome, len(y)), "It never gave its problem to a solver of cvxopt's.")
    lam, b = parts(outcome.value, "It", "lam", "b")
    lam, b = array(lam, "lam", y.shape), array(b, "b", (), finite=False)
    best, low, high = m.optimum(K := kernel(X, X), y, C)
    expect(
        infeasibility(y, lam, C) * C <= TOLERANCE * best.max(),
        f"Here lam runs from {lam.min():.4g} to {lam.max():.4g}, and lam . y is {lam @ y:.3g}. "
        f"It should lie between 0 and {C:g}, with lam . y = 0.",
    )
    gap = abs(duality_gap(K, y, lam, C))
    expect(gap <= TOLERANCE, f"Here lam leaves a duality gap of {gap:.1%}, which should be 0.")
    right = f"{low:.4g}" if high - low < 1e-3 else f"between {low:.4g} and {high:.4g}"
    message = f"The multipliers are right, but b is {b:.4g}. It should be {right}."
    expect(np.isclose(b, np.clip(b, low, high), 0.01, 0.02), message)


# The examples' lam, least b and greatest b, by n. A test of optimality would show how to compute the scores.
ANSWERS = {
    7: ([1.5, 0.726, 1.016, 0.387, 0, 1.5, 0.871], -0.5, -0.5),
    4: ([0, 0.5, 0, 0.5], 3, 4),
    5: ([1, 1, 2, 1, 1], -1, -1),
    3: ([0.5, 1.5, 2], -1.5, -1.5),
}
LOPSIDED = m.column(0, 2, 3.1, 7), np.array([-1.0, 1, 1, 1])
SEVEN = np.array([[5.0, 0], [5, 1], [4, 5], [6, 5], [4, 2], [2, 5], [1, 1]])


def expect_answer(result, X, y, kernel, C):
    lam, b = np.ravel(result[0]), np.ravel(result[1]).item()
    right, low, high = ANSWERS[len(y)]
    expect(len(lam) == len(y), "Return a multiplier for every input, the zeros too.")
    advice = "Check P, the sign of q, both bounds and the equality."
    expect(np.allclose(lam, right, 0, 0.02), f"lam should be {right}, not {lam.round(3).tolist()}. {advice}")
    rule = f"be {low}, as the free points say" if low == high else f"be from {low} to {high}, as none is free"
    expect(low - 0.02 < b < high + 0.02, f"lam is right, but b is {b:.3g}. It should {rule}.")


def is_misshapen(outcome, X, y, kernel, C):
    given, n = outcome.watched[-1][1], len(y)
    shapes = {"P": (n, n), "q": (n, 1), "G": (len(given["h"]), n), "h": (len(given["G"]), 1), "A": (1, n)}
    return any(np.ndim(given[key]) == 2 and np.shape(given[key]) != shape for key, shape in shapes.items())


def same(got, wanted):
    return np.shape(got) == np.shape(wanted) and np.allclose(got, wanted, 1e-6, 2e-6)


def in_program(test, q=-1):
    """A symptom in what cvxopt was given, beside the right P. A crash on strings may have come first."""

    def shown_by(outcome, X, y, kernel, C):
        if not (qp := posed(outcome)):
            return m.ON_STRINGS.shown_by(outcome, X)
        return same(qp.q, np.full(len(y), q)) and test(qp, np.outer(y, y) * kernel(X, X), y, C)

    return Symptom(shown_by, "^(?!It raised TypeError)")


def has_box(qp, n, cap):
    wanted = np.c_[np.vstack([-np.eye(n), np.eye(n)]), np.repeat([0, cap], n)]
    return same_rows(np.c_[qp.G, qp.h], wanted) and same(qp.h.max(), cap)


def has_equality(qp, y):
    return len(qp.h) > 2 * len(y) or (qp.A.size and same(abs(qp.A @ y), [len(y)]) and not qp.b.any())


POSED_RIGHTLY = in_program(
    lambda qp, P, y, C: same(qp.P, P) and has_box(qp, len(y), C) and has_equality(qp, y)
)


def none_is_free(outcome, *args):
    """And nothing is wrong before b."""
    if free(*args).any():
        return False
    if outcome.error:
        return posed(outcome) and POSED_RIGHTLY.shown_by(outcome, *args)
    return np.allclose(np.ravel(outcome.value[0]), lam := fit(*args)[0], 0, 0.01 * lam.max())


def is_special(outcome, X, *rest):
    """A wrong rule for b may break down in any way here."""
    return X.ndim == 1 or none_is_free(outcome, X, *rest)


def bias_from(biases):
    """b is one of `biases(lam, gaps, ...)`, where each gap is the b that puts a point on its margin."""

    def shown_by(outcome, X, y, kernel, C):
        if is_special(outcome, X, y, kernel, C):
            return True
        lam, b = map(np.ravel, outcome.value)
        K, kept = kernel(X, X), free(X, y, kernel, C)
        found = biases(lam=lam, gaps=y - K @ (lam * y), free=kept, X=X, y=y, K=K, C=C)
        return np.isclose(b, found, 1e-3, 1e-3).any()

    return Symptom(shown_by, ABOUT_B)


def averages(values, *masks):
    return [f(values[mask]) for mask in masks if mask.any() for f in (np.mean, np.median, lambda v: v[0])]


def over_support(lam, gaps, C, **_):
    return averages(
        gaps, *((lam > cut) & (lam < top) for cut in (1e-4 * C, 1e-5, 1e-6) for top in (C, 2 * C))
    )


def over_all_points(lam, gaps, C, **_):
    return averages(gaps, np.isfinite(lam), lam > 0, (lam > 0) & (lam < C))


def draw(rng, n, name, C, none_free, twice):
    if none_free or n > 20:  # which random data would seldom allow
        pairs, loose = 2 + n // 8, 0 if none_free else 3
        planted = planted_soft(rng, 3, C, loose, pairs, max(0, n - loose - 2 * pairs))
        return planted.X, planted.y, m.linear, C
    X, kernel = m.inputs(rng, name, n, rng.integers(1, 4))
    X[-1] = X[0] if twice else X[-1]
    return X, rng.choice([-1.0, 1.0], n), kernel, C


test_kernel_svm = Contract(
    "fit_kernel_svm",
    "cvxopt solves the dual for the kernel passed in, and b is an optimal bias.",
    right=fit,
    judge=judge,
    self_check=expect_answer,
    returns=["lam", "b"],
    rtol=TOLERANCE,
    atol=1e-4,
    accuracy=(
        "cvxopt's default settings are enough. Each bound on `lam`, and `lam @ y = 0`, may be missed by 0.5% "
        "of the largest optimal multiplier. The dual objective at `lam` must be within 0.5% of the primal "
        "objective at the weights that `lam` gives, with their best bias. `b` may differ from an optimal "
        "bias by 1% of that bias, plus 0.02. The self-check allows 0.02 in each number"
    ),
    given="rows of numbers, or strings",
    erratic=True,
    watch=SOLVERS,
    forbids=["sklearn.svm"],
    wrong=[
        (m.NUMBERS_ONLY, m.ON_STRINGS),
        (m.SINGLE_INPUT, m.NOT_BATCHES),
        (NO_CVXOPT, Symptom(saying="^It never gave")),
        (SHAPES, Symptom(is_misshapen, "^It raised TypeError")),
        (NOT_FLOATS, REFUSED_TYPE),
        (NO_FREE, Symptom(none_is_free)),
        (SPECIAL, Symptom(is_special, ABOUT_B)),  # so that each symptom below has a case to rest on
        (BIAS_ZERO, Symptom(saying="^The multipliers are right, but b is -?0\\. ")),
        (m.BIAS_SIGN, bias_from(lambda gaps, free, **_: -gaps[free])),
        (CAPPED, bias_from(lambda lam, gaps, C, **_: gaps[lam > 0.999 * C])),
        (ALL_SUPPORT, bias_from(over_support)),
        (ALL_POINTS, bias_from(over_all_points)),
        (UNLABELLED, bias_from(lambda lam, y, K, free, **_: averages(y - K @ lam, free))),
        (LINEAR_W, bias_from(lambda lam, X, y, free, **_: averages(y - X @ X.T @ (lam * y), free))),
        (WRONG_BIAS, Symptom(saying="^The multipliers are right|^b should")),
        (NOT_NEGATED, in_program(lambda qp, P, y, C: same(abs(qp.P), abs(P)), q=1)),
        (NOT_NEGATED, in_program(lambda qp, P, y, C: same(qp.P, -P))),
        (NO_EQUALITY, in_program(lambda qp, P, y, C: not has_equality(qp, y))),
        (NO_LABELS, in_program(lambda qp, P, y, C: same(qp.P, P * np.outer(y, y)))),
        (DOUBLED, in_program(lambda qp, P, y, C: same(qp.P, 2 * P))),
        (HALVED, in_program(lambda qp, P, y, C: same(qp.P, P / 2))),
        (
            SIGNED,
            Symptom(lambda got, *args: min(np.ravel(got.value[0]) * args[1]) > -1e-6, "lam runs from -"),
        ),
        (MISREAD, POSED_RIGHTLY),
        (GRAM_CUT, in_program(lambda qp, P, y, C: same(qp.P, np.trunc(P)))),
        (OWN_KERNEL, in_program(lambda qp, P, y, C: not same(np.triu(qp.P, 1), np.triu(P, 1)))),
        (NO_CAP, in_program(lambda qp, P, y, C: same(qp.G, -np.eye(len(y))))),
        (CAP_CUT, in_program(lambda qp, P, y, C: C % 1 and has_box(qp, len(y), C // 1))),
        (CAP_OVER_N, in_program(lambda qp, P, y, C: has_box(qp, len(y), C / len(y)))),
        (CAP_ONE, in_program(lambda qp, P, y, C: has_box(qp, len(y), 1))),
        (BOUNDS, in_program(lambda qp, P, y, C: len(qp.h) <= 2 * len(y) and not has_box(qp, len(y), C))),
        (DIAGONAL, in_program(lambda qp, P, y, C: not same(qp.P, P))),
        (NOT_OPTIMAL, Symptom(saying="^Here lam")),
    ],
    examples=[
        (SEVEN, np.array([-1.0, 1, 1, 1, 1, -1, 1]), m.minimum, 1.5),
        case(m.column(1, 7, 4, 6), [1, -1, 1, 1], m.linear, 0.5),
        case([[3], [7], [8], [9], [1]], [1, 1, -1, 1, -1], m.minimum, 2),
        case(["cat", "gg", "gc"], [-1.0, -1, 1], m.shared_letters, 2.0),
    ],
    edges={
        "every multiplier is C": case(m.column(9, 2, 6, 3, 4, 1), [-1.0, -1, 1, -1, 1, 1], m.minimum, 0.5),
        "only the points at 0 keep b from the middle": (*LOPSIDED, m.linear, 0.2),
        "the multipliers are far below C": case(m.column(1, 2, 5, 9), [-1.0, -1, 1, 1], m.linear, 60.0),
        "the multipliers are tiny beside C": case(m.column(-10, 15), [-1.0, 1], m.linear, 100.0),
        "the multipliers are large": case(m.column(0.5, 1, 1.25), [-1.0, -1, 1], m.linear, 100.0),
        "the kernel's values are large": case(m.column(30, 90, 140), [1.0, 1, -1], m.linear, 0.01),
    },
    draw=draw,
    dimensions=[
        rows([5, 6, 8], [2, 60]),
        m.kernels(m.VALID),
        Dimension("C", [0.5, 1.5, 2.5], [0.01, 100], of=lambda C: C),
        Flag(
            "none_free", "no multiplier is free", of=lambda X, y, kernel, C: not free(X, y, kernel, C).any()
        ),
        Flag("twice", "an input is repeated", of=has_repeats),
    ],
    promise=is_clear_cut,
    integers=["X", "y", "C"],
    cases=40,
)
