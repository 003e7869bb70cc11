import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake, compare, fail, number

from checks.domains import both_labels, case
from checks.hw3_soft_margin import biases
from checks.hw3_soft_margin import maths as m

CAPPED_VOTE = Mistake("capped-points-vote", "Capped points vote too. Only free points should.", MAIN_IDEA)
ONE_CAPPED = Mistake(
    "one-capped-point-votes", "b is a capped point's vote. Only free points vote.", MAIN_IDEA
)
ONLY_CAPPED = Mistake("only-capped-points-vote", "The capped points vote in place of the free.", MAIN_IDEA)
IDLE_VOTE = Mistake("idle-points-vote", "Idle points vote too. A free multiplier is also above 0.", MAIN_IDEA)
CLOSEST = Mistake("closest-points", "Midway between the classes is right only for a hard margin.", MAIN_IDEA)
PARTIAL_W = Mistake("weights-from-free-points", "Only free points vote, but capped points are in w too.")
ONE_CLASS = Mistake(
    "needs-both-classes-free", "It fails when the free points all have one label. Any gives b."
)
NO_FALLBACK = Mistake("no-free-point", "With no free point it gives no number. Use the floors and ceilings.")
EMPTY_GROUP = Mistake(
    "empty-group", "It breaks down when idle or capped points are absent, or have one label."
)
IDLE_IGNORED = Mistake("idle-bounds-ignored", "b keeps the capped points' bounds, but not the idle points'.")
CAPPED_IGNORED = Mistake(
    "capped-bounds-ignored", "b keeps the idle points' bounds, but not the capped points'."
)
BY_LABEL = Mistake(
    "bounds-by-label", "Bounds are sorted by label alone. Being capped reverses a point's bound."
)
LOOSEST = Mistake(
    "loosest-bounds", "The lowest floor and highest ceiling are used. Take the tightest bounds."
)
ARBITRARY = Mistake(
    "arbitrary-fallback", "With no free point, b must be above every floor and below every ceiling."
)
ERROR = 2e-3


def judge(outcome, X, y, lam, C):
    v, b = m.Votes(X, y, lam, C), number(outcome.value, "The result", finite=False)
    if v.high - v.low < ERROR:
        compare(b, v.b, 0, ERROR)
    elif not v.low - ERROR <= b <= v.high + ERROR:
        fail(
            f"It returned {b:.6g}. No point is free, and the optimal b run from {v.low:.6g} to {v.high:.6g}."
        )


def unfree(test):
    return biases.in_bias(lambda b, v: not v.free.any() and test(b, v))


def lacks_a_label(v, kind):
    return not both_labels(v.y[kind])


def keeps_bounds(b, v, kind):
    """An answer that looks at this kind alone may break down where it gives no floor or no ceiling."""
    low, high = v.bounds(kind)
    return low - ERROR <= b <= high + ERROR or (lacks_a_label(v, kind) and not np.isfinite(b))


def between(v, floors):
    return (v.votes[floors].max() + v.votes[~floors].min()) / 2


def draw(rng, C, inexact, outside, **settings):
    X, y, lam = m.overlapping(rng, C=C, **settings)
    errors = biases.as_solved(rng, lam, C) - lam
    return X, y, lam + errors * (-1 if outside else inexact), C


def flag(name, clause, test):
    """It is so in a fair share of any draws."""
    return Flag(name, clause, often=True, of=lambda X, y, lam, C: test(m.Votes(X, y, lam, C)))


def six(unit):
    lam = m.in_units([5e-8, 0.375, 1 - 5e-8, 1 - 5e-8, 0.375, 5e-8], unit**-2)
    return case(np.array(m.SIX[0]) * unit, m.SIX[1], lam, 1 / unit**2)


test_bias = Contract(
    "soft_bias",
    "b is optimal, whether free points pin it down or the others only bound it.",
    right=lambda X, y, lam, C: m.Votes(X, y, m.cleaned(lam, C), C).b,
    judge=judge,
    rtol=0,
    atol=ERROR,
    accuracy="within 0.002 of an optimal b",
    wrong=[
        (
            EMPTY_GROUP,
            unfree(lambda b, v: not np.isfinite(b) and any(lacks_a_label(v, k) for k in (v.idle, v.capped))),
        ),
        (NO_FALLBACK, unfree(lambda b, v: not np.isfinite(b))),
        (BY_LABEL, unfree(lambda b, v: biases.among(b, between(v, v.y > 0)))),
        (LOOSEST, unfree(lambda b, v: biases.among(b, between(v, ~v.floors)))),
        (IDLE_IGNORED, unfree(lambda b, v: keeps_bounds(b, v, v.capped))),
        (
            CAPPED_IGNORED,
            unfree(
                lambda b, v: keeps_bounds(b, v, v.idle) and (v.idle.any() or not abs(b) > 0 or np.isinf(b))
            ),
        ),
        (ARBITRARY, unfree(lambda b, v: True)),
        (
            ONE_CLASS,
            biases.in_bias(lambda b, v: v.free.any() and lacks_a_label(v, v.free) and not np.isfinite(b)),
        ),
        *biases.wrong_biases(
            [
                *biases.WRONG_VOTES,
                (CAPPED_VOTE, lambda v: v.votes[~v.idle].mean()),
                (CAPPED_VOTE, lambda v: np.average(v.votes, weights=v.lam)),
                (ONLY_CAPPED, lambda v: v.votes[v.capped].sum() / v.capped.sum()),
                (IDLE_VOTE, lambda v: v.votes[~v.capped].sum() / np.sum(~v.capped)),
                (CLOSEST, lambda v: -(v.scores[v.y > 0].min() + v.scores[v.y < 0].max()) / 2),
                (PARTIAL_W, lambda v: m.Votes(v.X[v.free], v.y[v.free], v.lam[v.free]).votes.mean()),
            ]
        ),
        (ONE_CAPPED, biases.in_bias(lambda b, v: biases.among(b, v.votes[v.capped]))),
    ],
    # In those with no free point, the highest floor is the lowest ceiling, so only one b is right.
    examples=[
        six(1),
        six(1000),
        six(0.001),
        case(*m.SIX, [0.0, 0, 32, 32, 0, 0], 1e6),
        case([[1], [4], [4]], [-1, 1, 1], [0.2, 0.1, 0.1], 0.2),
        case([[2], [3.5], [3.75], [4], [9]], [-1, -1, 1, 1, 1], [0.0, 4, 4, 0, 0], 4.0),
        case([[0], [2], [3], [3.5], [4], [7]], [-1, -1, -1, 1, 1, 1], [0, 0.4, 0.4, 0.4, 0.4, 0], 0.4),
    ],
    edges={
        f"no point is free, and b is near {-place:,}": case([[place], [place + 1]], [-1, 1], [1.0, 1.0], 1.0)
        for place in (-20_000, 20_000)
    }
    | {
        "a real multiplier is tiny": (*m.FAINT_SUPPORT, 2.0),
        "only the first point is clearly free": case(
            [[-1], [1], [1], [0], [0]], [-1, 1, 1, 1, -1], [0.5, 0.25, 0.25, 300, 300], 300.0
        ),
        "b is exactly 0": case([[-1], [1], [3], [-9]], [-1, 1, 1, -1], [0.5, 0.5, 0, 0], 2.0),
    },
    draw=draw,
    dimensions=[
        *m.SIZES,
        Dimension("C", [0.05, 0.5, 2.5, 30.0], [1e-6, 1e-4, 1.0, 1e4, 1e6], of=lambda C: C),
        flag("unfree", "no point is free", lambda v: not v.free.any()),
        flag("pinned", "some point is free", lambda v: v.free.any()),
        flag("lopsided", "the free points all have one label", lambda v: len(set(v.y[v.free])) == 1),
        flag("unidle", "the idle points lack a label", lambda v: lacks_a_label(v, v.idle)),
        Flag("uncapped", "no multiplier reaches C", of=lambda lam, C: lam.max() < 0.99 * C),
        biases.INEXACT,
        Flag("outside", "a multiplier is below 0 or above C", of=lambda lam, C: min(lam) < 0 or max(lam) > C),
    ],
    given="integers in `X` too; errors in `lam` that move no score by more than 0.0002",
    promise=m.is_optimal,
    integers=["y"],
)
