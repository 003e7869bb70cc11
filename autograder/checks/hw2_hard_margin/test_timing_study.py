import re
from dataclasses import dataclass

import numpy as np
import pytest
from marginkit.checking import (
    Contract,
    Dimension,
    Failure,
    Mistake,
    Symptom,
    close,
    expect,
    fail,
    number,
    parts,
    show,
)

from checks.hw2_hard_margin.maths import exponent

SHORT_SWEEP = Mistake(
    "short-sweep", "On few sizes or small ones, the solver's fixed overhead and noise hide the growth."
)
BOTH_VARY = Mistake("both-vary", "If n and d change together, the time cannot be put down to either.")
WRONG_VARIABLE = Mistake(
    "wrong-variable", "The wrong size varies. The sweep in n is first, and a pair is (n, d)."
)
IMPOSSIBLE_SHAPE = Mistake("impossible-shape", "A fit needs a point of each class, and at least one feature.")
NEVER_BETWEEN = Mistake(
    "never-between", "Every exponent gets the nearest word. One that is over 0.25 from it is between two."
)
OUT_OF_RANGE = Mistake("out-of-range", "It is wrong only beyond the ends, below 0 or above 3.")
INCOMPLETE = Mistake("incomplete-report", "Run the study's cell again, unchanged, and save the notebook.")
IMPOSSIBLE_TIMES = Mistake("impossible-times", "Every fit takes some time. Run the study's cell again.")
EXPONENT_MISMATCH = Mistake(
    "exponent-mismatch", "The exponent does not come from the table above it. Run the study's cell again."
)
VERDICT_MISMATCH = Mistake(
    "verdict-mismatch",
    "Report what you measured, even if theory predicts otherwise. Run the study's cell again.",
)
IN_RANGE = {
    "at least": SHORT_SWEEP,
    "both": BOTH_VARY,
    "never changes": WRONG_VARIABLE,
    ">=": IMPOSSIBLE_SHAPE,
}

WORDS = ["constant", "linear", "quadratic", "cubic"]
NEAR_A_LIMIT = [round(0.25 + 0.5 * k + step, 3) for k in range(7) for step in (-0.001, 0.001)]
ROUNDING = 0.02  # the most that an exponent moves when its table is printed to as few as two digits
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|nan|-?inf"


def expect_range(shapes, varied):
    shapes, reach = np.array([*shapes], dtype=int).reshape(len(shapes), 2), {"n": 2000, "d": 200}[varied]
    sizes, fixed = shapes.T if varied == "n" else shapes.T[::-1]
    sweep = f"The sweep in {varied}, {shapes[:12].tolist()},"
    expect(np.all(shapes >= [2, 1]), f"{sweep} needs n >= 2 and d >= 1 in every pair.")
    expect(len(set(fixed)) < 2 or len(set(sizes)) > 1, f"{sweep} never changes {varied}. A pair is (n, d).")
    expect(len(set(fixed)) < 2, f"{sweep} changes both sizes.")
    expect(len(set(sizes)) >= 4, f"{sweep} needs at least 4 different values of {varied}.")
    expect(max(sizes) >= 8 * min(sizes), f"{sweep} needs a largest {varied} at least 8 times its smallest.")
    expect(max(sizes) >= reach, f"{sweep} must reach at least {reach}, to get past the solver's overhead.")


def expect_sweeps(result):
    n_shapes, d_shapes = result
    expect_range(n_shapes, "n")
    expect_range(d_shapes, "d")


test_sweeps = Contract(
    "sweeps",
    "Each sweep varies one size, over a range wide enough to show its growth.",
    self_check=expect_sweeps,
    wrong=[(mistake, Symptom(saying=words)) for words, mistake in IN_RANGE.items()],
    examples=[()],
    weight=1.5,
)


def verdict(exponent, reach=0.25):
    if exponent > 3.25:
        return "worse than cubic"
    power = max(exponent, 0)
    if abs(power - round(power)) <= reach:
        return WORDS[round(power)]
    return f"between {WORDS[int(power)]} and {WORDS[int(power) + 1]}"


def in_lower_case(word):
    return word.strip().lower()


test_verdict = Contract(
    "verdict",
    "The verdict names a whole exponent only if it is within 0.25, and otherwise the two on either side.",
    right=lambda exponent: verdict(exponent),
    tidy=in_lower_case,
    wrong=[
        (NEVER_BETWEEN, lambda exponent: verdict(exponent, reach=0.5)),
        (NEVER_BETWEEN, lambda exponent: verdict(min(exponent, 3), reach=0.5)),
        (OUT_OF_RANGE, Symptom(lambda outcome, exponent: not 0 <= exponent <= 3)),
    ],
    examples=[-0.8, 0.2, 0.7, 1.1, 1.49, 1.54, 1.8, 2.3, 3.2, 4.2],
    edges={f"the exponent is {k}": k for k in (0, 1, 2, 3, -0.5, *NEAR_A_LIMIT)},
    draw=lambda rng, near: near + rng.uniform(-0.5, 0.5),
    dimensions=[Dimension("near", [0, 1, 2, 3], [-20, -3, -2, -1, 4, 5, 20], "the exponent, roughly,")],
    promise=lambda exponent: abs(exponent % 0.5 - 0.25) > 1e-4,
    accuracy="exact",
    cases=60,
    weight=1.5,
)


@dataclass(frozen=True)
class Table:
    """One sweep of a printed report. `varied` is "n" or "d"."""

    varied: str
    shapes: np.ndarray
    seconds: np.ndarray
    exponent: float | None
    verdict: str | None

    @property
    def sizes(self):
        return self.shapes[:, "nd".index(self.varied)]


def read_tables(outputs):
    for output in outputs:
        pieces = re.split(r"(?m)^[ \t]*sweep in ([nd])\b", output.lower().replace("\r\n", "\n"))
        for varied, text in zip(pieces[1::2], pieces[2::2]):
            power, word = (
                re.search(rf"exponent[ \t:=]*({NUMBER})", text),
                re.search(r"verdict[ \t:=]*([a-z]+(?: [a-z]+)*)", text),
            )
            row = rf"(?m)^[ \t]*(\d{{1,9}})[ \t]+(\d{{1,9}})[ \t]+({NUMBER})(?:[ \t]+\S+)?[ \t]*$"
            if len(rows := np.array(re.findall(row, text[: power and power.start()]), float)):
                yield Table(varied, rows[:, :2], rows[:, 2], power and float(power[1]), word and word[1])


def harness_gives_a_time(student):
    clock = (1e-4 * tick for tick in range(1, 1000)).__next__
    make_data, fit = lambda n, d: (np.eye(2, 1), np.array([1, -1])), lambda X, y: (np.ones(1), 0.0)
    try:
        alone = student.time_fits(fit, make_data, [(2, 1)], 3, clock)
        swept, _ = parts(student.run_sweep([(2, 1)], make_data, clock), "run_sweep", "seconds", "steps")
        return number(alone, "It") > 0 and number(swept, "It") > 0
    except Failure:
        return False


def expect_consistent(student, table):
    what = f"In your saved report, the sweep in {table.varied}"
    try:
        expect_range(table.shapes, table.varied)
    except Failure as failure:
        mistake = next(mistake for words, mistake in IN_RANGE.items() if words in failure.message)
        fail(f"This is about your saved report. {failure.message}", mistake)
    if table.exponent is None or table.verdict is None:
        fail(f"{what} lacks its exponent or its verdict.", INCOMPLETE)
    if not np.all((table.seconds > 0) & np.isfinite(table.seconds)):
        if harness_gives_a_time(student):  # otherwise the fault has already cost its own task
            fail(f"{what} has the times {show(table.seconds)}.", IMPOSSIBLE_TIMES)
        return
    fitted = exponent(table.sizes, table.seconds)
    if not close(table.exponent, fitted, 0, ROUNDING):
        # A fault in growth_exponent has already cost its own task.
        own = number(student.growth_exponent(table.sizes.astype(int), table.seconds), "The exponent", False)
        if not close(table.exponent, own, ROUNDING if abs(own - fitted) > ROUNDING else 0, ROUNDING):
            times = f"its times {show(table.seconds)} at the sizes {show(table.sizes)}"
            fail(
                f"{what} gives the exponent {table.exponent:g}, but {times} give {fitted:.2f}.",
                EXPONENT_MISMATCH,
            )
    near = {verdict(table.exponent + error) for error in (-ROUNDING, ROUNDING) if np.isfinite(table.exponent)}
    if near and table.verdict not in near:
        fail(f"{what} calls {table.exponent:g} {table.verdict!r}, but it is {min(near)!r}.", VERDICT_MISMATCH)


def expect_report(student, tables, varied):
    """One sound table is enough: others may be the student's own experiments."""
    failures = []
    for table in (table for table in tables if table.varied == varied):
        try:
            return expect_consistent(student, table)
        except Failure as failure:
            failures.append(failure)
    raise failures[0] if failures else Failure(f"Your saved report has no sweep in {varied}.", INCOMPLETE)


@pytest.mark.question("timing_study", weight=2, visible=True)
def test_report(student):
    """The report has both sweeps, with enough range, and its exponents and verdicts follow from its times."""
    if tables := list(read_tables(student.saved_output)):
        for varied in "nd":
            expect_report(student, tables, varied)
        return
    # With the outputs cleared, the report is judged by what would have gone into it.
    try:
        expect_sweeps(student.sweeps())
    except (TypeError, ValueError, OverflowError):
        fail("sweeps should return two lists of (n, d) pairs.")
    for power in (1.1, 2.1):
        said = student.verdict(power)
        expect(str(said).strip().lower() == verdict(power), f"The report would call {power} {show(said)}.")
