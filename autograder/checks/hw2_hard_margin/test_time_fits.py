import numpy as np
from marginkit.checking import MAIN_IDEA, NOTHING, Contract, Dimension, Flag, Mistake, Symptom, close, expect

OWN_CLOCK = Mistake(
    "clock-not-read", "The given clock is never read. Every time must come from clock().", MAIN_IDEA
)
NOT_CALLED = Mistake("fit-not-called", "The given fit is never called. Time that one, not fit_svm.", NOTHING)
OTHER_DATA = Mistake(
    "other-data", "The fit must get the X and y that make_data(n, d) returns, for each shape.", MAIN_IDEA
)
SHAPE_SWAPPED = Mistake("shape-swapped", "n and d are swapped. Each shape is (n, d).")
TOO_FEW = Mistake("too-few-repeats", "Each shape must be fitted and timed `repeats` times.")
MEAN = Mistake("mean-not-median", "That is the mean, which one slow run drags up. Use the median.")
ONE_RUN = Mistake("one-run", "That is the fastest, slowest, first or last run. Use the median of them all.")
TOTAL = Mistake(
    "total-time", "That is the total. Time each repeat separately, and use the median.", MAIN_IDEA
)
EVEN_MEDIAN = Mistake("even-median", "The median of an even number of runs is midway between the middle two.")
FIRST_DROPPED = Mistake("first-dropped", "The first timed run is left out. A warm-up must be an extra run.")
TIMES_DATA = Mistake("times-the-data", "The clock is running while the data is made. Time the fit alone.")
NOT_RESTARTED = Mistake("not-restarted", "The times accumulate. Read the clock afresh before each repeat.")
NOT_CLEARED = Mistake("not-cleared", "Runs of earlier shapes stay in the list. Start each with a new one.")
CLOCK_READING = Mistake(
    "clock-reading", "That is a reading of the clock. A duration is the difference of two.", MAIN_IDEA
)
BACKWARDS = Mistake("backwards", "The durations are negative. Subtract the earlier reading from the later.")
NOTHING_TIMED = Mistake(
    "nothing-timed", "The fit does not come between the two readings of the clock.", MAIN_IDEA
)
MILLISECONDS = Mistake("milliseconds", "Those are milliseconds. Return seconds, as the clock gives them.")
REORDERED = Mistake("reordered", "The times are right, but not in the order of shapes.")


def by_a_pretend_clock(time_fits, shapes, seconds):
    """The fits of shapes[i] take seconds[i] in turn, over and over. Making data takes 0.25 s."""
    now, readings, made, fitted = [100.0], [], {}, []

    def make_data(n, d):
        expect((n, d) in shapes or (d, n) not in shapes, f"It asked for make_data({n}, {d}), backwards.")
        expect((n, d) in shapes, f"It asked for other data, make_data({n}, {d}).")
        now[0] += 0.25
        y = np.resize([1.0, -1.0], n)
        made[n, d] = y[:, None] * np.arange(1.0, n * d + 1).reshape(n, d), y
        return made[n, d]

    def fit(X, y):
        shape = np.shape(X)
        same = shape in made and all(map(np.array_equal, made[shape], (X, np.ravel(y))))
        expect(same, "It gave the fit other data than make_data returned.")
        runs = seconds[shapes.index(shape)]
        now[0] += runs[fitted.count(shape) % len(runs)]
        fitted.append(shape)
        return np.ones(shape[1]), 0.0

    def clock():
        readings.append(now[0])
        return float(now[0])

    repeats = len(seconds[0])
    result = time_fits(fit, make_data, shapes, repeats, clock)
    expect(fitted, f"With repeats = {repeats}, it never called the given fit.")
    expect(readings, "It never read the given clock.")
    reused = set(fitted) != set(shapes) and len(fitted) >= repeats * len(shapes)
    expect(not reused, "It used other data, made for one shape, for another.")
    for shape in shapes:
        expect(shape in fitted, f"It never fitted the shape {shape}.")
        expect(fitted.count(shape) >= repeats, f"It made too few fits of {shape} for repeats = {repeats}.")
    return result


def median(shapes, seconds):
    return np.median(seconds, axis=1)


def elapsed(seconds):
    """The clock after each fit, if a shape's data is made once."""
    return (seconds + 0.25 * (np.arange(seconds.shape[1]) == 0)).cumsum().reshape(seconds.shape)


def drops_the_first(outcome, shapes, seconds):
    return seconds.shape[1] == 1 or close(np.ravel(outcome.value), median(shapes, seconds[:, 1:]))


def has_spikes(seconds):
    return bool(np.any(seconds.max(axis=1) > 10 * seconds.min(axis=1)))


def draw(rng, count, repeats, scale, twice, ties, spikes):
    sizes = rng.permutation([(n, d) for n in range(5, 9) for d in range(1, 5)])[:count]
    seconds = scale * rng.uniform(1, 10, (count, repeats))
    if spikes:
        seconds *= rng.choice([1, 1, 100, 0.01], seconds.shape)
    if ties:
        seconds[:, ::2] = seconds.min(axis=1, keepdims=True)
    if twice:
        sizes[-1], seconds[[0, -1]] = sizes[0], seconds[0, 0]  # equal runs, so that any order of fits will do
    return [tuple(size) for size in sizes.tolist()], seconds


WRONG_TIMES = [
    (MEAN, lambda s: s.mean(axis=1)),
    (TOTAL, lambda s: s.sum(axis=1)),
    *((ONE_RUN, lambda s, f=f, k=k: f(s)[:, k]) for f in (np.sort, np.array) for k in (0, -1)),
    *((EVEN_MEDIAN, lambda s, k=k: np.sort(s)[:, (s.shape[1] - k) // 2]) for k in (0, 1)),
    (TIMES_DATA, lambda s: np.median(s, axis=1) + 0.25),
    *((NOT_RESTARTED, lambda s, k=k: np.median(s.cumsum(axis=1), axis=1) + k) for k in (0, 0.25)),
    (NOT_RESTARTED, lambda s: np.median(elapsed(s), axis=1)),
    (NOT_CLEARED, lambda s: [np.median(s[: row + 1]) for row in range(len(s))]),
    (CLOCK_READING, lambda s: 100 + np.median(elapsed(s), axis=1)),
    *(
        (mistake, lambda s, k=k: k * np.median(s, axis=1))
        for mistake, k in [(BACKWARDS, -1), (MILLISECONDS, 1000)]
    ),
    (NOTHING_TIMED, lambda s: 0 * s[:, 0]),
]

test_time_fits = Contract(
    "time_fits",
    "Each shape gets the median duration of its fits alone, by the given clock.",
    through=by_a_pretend_clock,
    right=median,
    atol=1e-11,
    wrong=[
        *((mistake, lambda shapes, seconds, f=f: f(seconds)) for mistake, f in WRONG_TIMES),
        (SHAPE_SWAPPED, Symptom(saying="backwards")),
        (OTHER_DATA, Symptom(saying="other data")),
        (TOO_FEW, Symptom(saying="too few fits|repeats = 1, it never called")),
        (NOT_CALLED, Symptom(saying="never called")),
        (OWN_CLOCK, Symptom(saying="never read")),
        (FIRST_DROPPED, Symptom(drops_the_first, saying="^Here|^It raised")),
        (
            REORDERED,
            Symptom(
                lambda outcome, *args: close(np.sort(outcome.value), np.sort(median(*args)), 1e-7, 1e-11)
            ),
        ),
    ],
    examples=[
        ([(5, 2), (3, 4)], np.array([[5.0, 45.0, 10.0], [3.0, 27.0, 6.0]])),
        ([(7, 1)], np.array([[7.0]])),
        ([(4, 1), (4, 2), (4, 1)], np.array([[4e-6, 4e-6], [1e-6, 2e-6], [4e-6, 4e-6]])),
    ],
    draw=draw,
    dimensions=[
        Dimension("count", [2, 3], [1, 12], "the number of shapes", of=lambda shapes: len(shapes)),
        Dimension("repeats", [2, 3, 4, 5, 7], [1, 25], of=lambda seconds: seconds.shape[1]),
        Dimension("scale", [0.01, 1], [1e-6, 100], "a fit's seconds, roughly,"),
        Flag("twice", "a shape is listed twice", of=lambda shapes: len(set(shapes)) < len(shapes)),
        Flag("spikes", "one run takes over 10 times as long as another", often=True, of=has_spikes),
        Flag("ties", "runs take equal times", of=lambda seconds: len(set(seconds[0])) < len(seconds[0])),
    ],
    promise=lambda seconds: seconds.min() > 0,
    layouts=False,
    cases=100,
)
