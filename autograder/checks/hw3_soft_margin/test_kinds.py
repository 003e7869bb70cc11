import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake, Symptom

from checks.domains import case
from checks.hw3_soft_margin import biases
from checks.hw3_soft_margin import maths as m

FROM_C = Mistake("tolerance-from-c", "The tolerance follows C. It should follow the largest multiplier.")
LARGEST = Mistake("largest-taken-for-cap", "The largest multiplier counts as capped, even far below C.")
OTHER_TOLERANCE = Mistake("other-tolerance", "A threshold is not where the docstring's tol puts it.")
SWAPPED = Mistake("kinds-swapped", "The kinds are numbered differently: 0 is idle, 1 free and 2 capped.")
TWO_KINDS = Mistake(
    "capped-not-told-apart", "Support vectors are all of one kind. Those at C differ.", MAIN_IDEA
)


def point_kinds(lam, C):
    return m.kinds(lam, C)


def cut_at(low, high, both=0):
    """None is the right tolerance. A wrong one can make a multiplier `both` idle and capped."""

    def form(lam, C):
        idle, capped = m.kinds(lam, np.inf, low) == m.IDLE, m.kinds(lam, C, -np.inf, high) == m.CAPPED
        return np.select([idle & capped, idle, capped], [both, 0, 2], 1)

    return form


def has_thresholds(outcome, lam, C):
    got = np.ravel(outcome.value)
    return len(got) == len(lam) and np.all(np.diff(got[np.argsort(lam)]) >= 0) and set(got) <= {0, 1, 2}


def is_decided(lam, C):
    tol = 1e-3 * lam.max()
    return tol > 0 and lam.max() < 1.0001 * C and np.all(abs(np.minimum(lam, C - lam) - tol) > 0.02 * tol)


def draw(rng, n, C, uncapped, outside):
    """Each multiplier is at a bound, a hair from it, just either side of its threshold, or far from it."""
    largest = C * 10 ** rng.uniform(-6, -0.01) if uncapped else C
    steps = rng.choice([0, -1e-8 if outside else 1e-8, 3e-4, 0.97e-3, 1.03e-3, 5e-3, 0.05, 0.4], n) * largest
    lam = np.where(rng.random(n) < (1 if uncapped else 0.5), steps, C - steps)
    lam[rng.integers(n)] = largest * rng.choice([1, 1 - 1e-8, 0.9995, 0.998])
    return lam, C


test_kinds = Contract(
    "point_kinds",
    "Each multiplier is idle, free or capped, with a tolerance at both ends that follows the largest.",
    right=point_kinds,
    wrong=[
        *((biases.NO_TOLERANCE, cut_at(*cuts)) for cuts in biases.ends(0)),
        (biases.NO_TOLERANCE, lambda lam, C: np.select([lam == 0, lam == C], [0, 2], 1)),
        *(
            (biases.FIXED_CUT, cut_at(*cuts, k))
            for t in biases.CUTS[1:9]
            for cuts in biases.ends(t)
            for k in range(3)
        ),
        (FROM_C, lambda lam, C: cut_at(C / 1000, C / 1000)(lam, C)),
        (LARGEST, lambda lam, C: point_kinds(lam, lam.max())),
        *((TWO_KINDS, lambda lam, C, k=k: k * (point_kinds(lam, C) > 0)) for k in (1, 2)),
        *(
            (SWAPPED, lambda lam, C, codes=codes: np.choose(point_kinds(lam, C), codes))
            for codes in ([0, 2, 1], [2, 1, 0], [1, 0, 2], [1, 2, 3])
        ),
        (OTHER_TOLERANCE, Symptom(has_thresholds, saying="should be")),
    ],
    examples=[
        case([0, 0.375, 1, 1, 0.375, 0], 1.0),
        case([-1e-9, 0.0007, 0.0015, 0.9985, 0.9993, 1.0], 1.0),
        case([1e-15, 4e-7, 9.98e-7, 1e-6], 1e-6),
        case([1e-9, 0.2, 0.2], 1000.0),
    ],
    draw=draw,
    dimensions=[
        Dimension("n", [2, 3, 5, 8, 12], [1, 200], of=lambda lam: len(lam)),
        Dimension("C", [0.05, 0.5, 2.0, 30.0], [1e-6, 1.0, 1e6], of=lambda C: C),
        Flag("uncapped", "no multiplier is near C", often=True, of=lambda lam, C: lam.max() < 0.99 * C),
        Flag(
            "outside", "a multiplier is below 0 or above C", True, lambda lam, C: min(lam) < 0 or max(lam) > C
        ),
    ],
    given="multipliers that may be a hair below 0 or above C, but never within 2% of tol from a threshold",
    accuracy="exact",
    promise=is_decided,
)
