"""Diagnoses the two rules for b."""

from functools import partial
from typing import Any

import numpy as np
from marginkit.checking import MAIN_IDEA, Array, Flag, Mistake, Symptom

from checks.hw3_soft_margin import maths as m
from checks.hw3_soft_margin.maths import Form, Votes, Wrong, cleaned, kinds, near

ALL_VOTE = Mistake(
    "all-points-vote", "Every row is used, but y - w.x is b only on the margin's edge.", MAIN_IDEA
)
FIRST_ROW = Mistake("first-row-votes", "b comes from the first row, whatever its multiplier.", MAIN_IDEA)
SUMMED = Mistake("votes-summed", "The votes are added up, but not divided by their number.")
OVER_N = Mistake("votes-over-n", "The votes are divided by the number of rows, not the number of voters.")
OVERWRITTEN = Mistake(
    "vote-overwritten", "One vote is divided by the number of voters. Is a total overwritten?"
)
WRONG_LABEL = Mistake("label-of-another-row", "A vote y - w.x does not use its own point's label.")
NO_TOLERANCE = Mistake(
    "no-tolerance",
    "A multiplier a hair from a bound counts as clear of it. Each bound needs a tolerance that is wider than "
    "a solver's error, and scales with the multipliers.",
)
FIXED_CUT = Mistake(
    "fixed-cut", "A fixed threshold suits one scale only. Make it relative to the multipliers."
)
CUTS = [10.0**-k for k in range(1, 13)]
INEXACT = Flag(
    "inexact",
    "the multipliers are slightly off",
    True,
    lambda lam, C=np.inf: not near(lam, cleaned(lam, C), 0),
)
WRONG_VOTES: list[tuple[Mistake, Form]] = [
    (ALL_VOTE, lambda v: v.votes.mean()),
    (FIRST_ROW, lambda v: v.votes[0]),
    (m.NEGATED, lambda v: -v.b),
    (SUMMED, lambda v: v.votes[v.free].sum()),
    (SUMMED, lambda v: v.votes[v.loose].sum()),
    (OVERWRITTEN, lambda v: v.b / v.loose.sum()),
    (OVER_N, lambda v: v.votes[v.free].sum() / len(v.y)),
    (OVERWRITTEN, lambda v: v.b / v.free.sum()),
    (m.SIGNS, lambda v: (v.y - np.sign(v.scores)) @ v.free / v.free.sum()),
]


def as_solved(rng: np.random.Generator, lam: Array, C: float = np.inf) -> Array:
    """Just inside the bounds, where an interior-point solver stops."""
    error = rng.uniform(3e-8, 9.9e-8, len(lam)) * lam.max()
    return np.clip(lam, error, C - error)


def in_bias(test: Form) -> Symptom:
    """`test` takes the result, which is nan if the call raised, and the votes."""
    return Symptom(lambda out, *args: test(np.nan if out.error else np.ravel(out.value).item(), Votes(*args)))


def among(b: float, values: Any) -> bool:
    return bool(np.isclose(b, values, 1e-4, 1e-4).any())


def ends(tol: float) -> list[tuple[float | None, float | None]]:
    """At both bounds, or at either."""
    return [(tol, tol), (tol, None), (None, tol)]


def cuts_at(low: float | None, high: float | None) -> Symptom:
    """Such thresholds pick the wrong voters, and b is what those would give."""

    def test(b: float, v: Votes) -> bool:
        voters = kinds(v.lam, v.C, low, high) == m.FREE
        if not voters.any():
            return bool(v.free.any() or v.lam.max() <= (low or 0))
        votes = v.votes[voters]
        return bool((voters != v.free).any()) and among(b, [*votes, votes.mean(), np.median(votes)])

    return in_bias(test)


def _mislabels(b: float, v: Votes) -> bool:
    """One voter with the other label is off by 2, and all of them with the same label by less."""
    return among(b, [v.b - 2, v.b + 2, *(label - v.scores @ v.free / v.free.sum() for label in (-1, 0, 1))])


def wrong_biases(rules: list[tuple[Mistake, Form]]) -> Wrong:
    def if_any_is_free(rule: Form, *args: Any) -> float:
        """An answer may follow the rule only then."""
        return rule(v) if (v := Votes(*args)).free.any() else np.nan

    return [
        *((mistake, lambda *args, rule=rule: rule(Votes(*args))) for mistake, rule in rules),
        *((mistake, partial(if_any_is_free, rule)) for mistake, rule in rules),
        *((NO_TOLERANCE, cuts_at(*cuts)) for cuts in ends(0)),
        (WRONG_LABEL, in_bias(_mislabels)),
        *((FIXED_CUT, cuts_at(*cuts)) for t in CUTS for cuts in ends(t)),
    ]
