import numpy as np
from marginkit.checking import (
    MAIN_IDEA,
    NOTHING,
    Contract,
    Dimension,
    Flag,
    Mistake,
    Symptom,
    array,
    compare,
    expect,
    generator,
    swapped,
)

COUNTS_START = Mistake("counts-start", "Each count is one too many. The zero start is not an update.")
SUMMARISED = Mistake("summarised", "One number stands for each size. Keep every trial's own.", MAIN_IDEA)
ACCUMULATED = Mistake("accumulated", "The results add up from trial to trial. Start each from 0.")
MISPLACED = Mistake("rows-misplaced", "Real results are in the wrong places. Row i is for sizes[i] alone.")
NOT_A_TABLE = Mistake("not-a-table", "Return a row for each size, with a number for each trial.", 0.4)
NO_DATA = Mistake("no-data", "The counts must come from make_separable's data. Call it each time.", NOTHING)
NO_PLA = Mistake("no-pla", "Call pla by name on every data set, just as it was made.", MAIN_IDEA)
WRONG_REQUEST = Mistake("wrong-request", "Ask for each size in turn, in two dimensions, and with no plot.")
UPDATES = Mistake("updates-for-errors", "Those are the numbers of updates. The error is the second value.")
NO_EXPERIMENT = Mistake("no-experiment", "Call run_experiment by name, once for each trial.", NOTHING)
DATA_REUSED = Mistake("data-reused", "Every trial, for every entry of sizes, needs a data set of its own.")
EXTRA_RUNS = Mistake("extra-runs", "There are more runs than trials. Keep every result, however large.")
RESEEDED = Mistake("reseeded", "Pass rng along as it is, and make no generator with a seed of its own.")
OTHER_LIMIT = Mistake("capped-counts", "Another limit changes the counts of long runs. Keep pla's default.")


def on_known_data(convergence_study, sizes, counts, rng, kind=np.array):
    """With pretend versions of make_separable and pla. The runs for sizes[i] take counts[i] updates."""
    made, draws, runs, start = [], [], {}, rng.bit_generator.state

    def make_separable(n, d, rng, **your_own_options):
        expect(n in sizes and d == 2, f"It asked for make_separable({n}, {d}, rng).")
        expect(hasattr(rng, "random"), f"It passed {rng!r} in place of the given rng.")
        made.append(n)
        draws.append(rng.random())
        y = 2 * (np.arange(n) % 2) - 1
        return np.column_stack([2.0 * y, np.full(n, len(made))]), y, np.array([0.0, 1, 0])

    def pla(X, y, max_updates=100_000, **your_own_options):
        expect(made, "It never called make_separable.")
        expect(max_updates == 100_000, f"It ran pla with max_updates={max_updates}.")
        X, number = np.array(X), np.ravel(X)[-1]  # the second feature numbers the data sets
        same = number in range(1, len(made) + 1) and X.shape == (made[int(number) - 1], 2)
        expect(same and np.array_equal(X[:, 0], 2 * np.ravel(y)), "It ran pla on other data than it made.")
        needed, earlier = counts[np.equal(sizes, len(X))], [n for n, _ in runs.values()].count(len(X))
        steps = np.arange(runs.setdefault(number, (len(X), needed.flat[earlier % needed.size]))[1] + 1)
        return kind(np.column_stack([steps % 2, 2.0 * steps, 0 * steps]))

    def run_experiment(n, rng, ax=None, **your_own_options):
        return len(pla(*make_separable(n, 2, rng)[:2])[1:]), 0.125

    try:
        with swapped(make_separable=make_separable, pla=pla, run_experiment=run_experiment):
            result = convergence_study(list(sizes), counts.shape[1], rng)
    except (AttributeError, TypeError, ValueError) as error:
        if kind is not list:  # your pla may return a list
            try:
                return on_known_data(convergence_study, sizes, counts, rng, list)
            except (AttributeError, TypeError, ValueError):
                pass
        raise error from None
    expect(made, "It never called make_separable.")
    expect(runs, "It never ran pla.")
    expect(set(made) == set(sizes), f"It asked for the sizes {sorted(set(made))} only.")
    expect_fresh_runs([n for n, _ in runs.values()], draws, sizes, counts, rng, start)
    return result


def expect_fresh_runs(runs, draws, sizes, table, rng, start):
    for size in sizes:
        ran, wanted = runs.count(size), table[np.equal(sizes, size)].size
        expect(ran >= wanted, f"It tried too few data sets of size {size}: {ran}, not {wanted}.")
        expect(ran <= wanted, f"It tried too many data sets of size {size}: {ran}, not {wanted}.")
    used = rng.bit_generator.state != start or rng.bit_generator.seed_seq.n_children_spawned
    expect(used and len(set(draws)) == len(draws), "Not every data set got new numbers from the given rng.")


def expect_counts(result, sizes, counts, rng):
    fits = np.squeeze(result).shape == counts.squeeze().shape
    expect(fits, f"The result should have shape {counts.shape}, not {np.shape(result)}.")
    for size in sizes:  # the trials may run in any order
        got, wanted = (np.reshape(table, counts.shape)[np.equal(sizes, size)] for table in (result, counts))
        message = f"The runs of size {size} gave {wanted.tolist()}, but the result has {got.tolist()}."
        expect(abs(np.sort(got, None) - np.sort(wanted, None)).max() <= 1e-7, message)


def judge(outcome, sizes, counts, rng):
    got = array(outcome.value, "The result", finite=False)
    try:
        expect_counts(got, sizes, counts, rng)
    except AssertionError:
        compare(got, counts, 0, 0)


def holds_real_counts(outcome, sizes, counts, rng):
    got = np.reshape(outcome.value, counts.shape)
    return np.isin(got, counts).all() and len(sizes) > 1


def on_known_runs(error_study, sizes, errors, rng):
    """With a pretend run_experiment, whose runs for sizes[i] have the errors errors[i]."""
    runs, draws, start = [], [], rng.bit_generator.state

    def run_experiment(n, rng, ax=None, **your_own_options):
        expect(n in sizes and ax is None, f"It asked for run_experiment({n}, rng, {ax}).")
        expect(hasattr(rng, "random"), f"It passed {rng!r} in place of the given rng.")
        own = errors[np.equal(sizes, n)].ravel()
        runs.append(n)
        draws.append(rng.random())
        return 17, own[(runs.count(n) - 1) % len(own)].item()

    with swapped(run_experiment=run_experiment):
        result = error_study(list(sizes), errors.shape[1], rng)
    expect(runs, "It never called run_experiment.")
    expect_fresh_runs(runs, draws, sizes, errors, rng, start)
    return result


def draw(rng, count, trials, largest, repeated, rising):
    sizes = rng.integers(2, largest + 1, count) if largest < 9 else rng.permutation(largest - 1)[:count] + 2
    if repeated:
        sizes[-1] = sizes[0]
    counts = 1 + rng.permutation(max(99, count * trials))[: count * trials].reshape(count, trials)
    return (np.sort(sizes) if rising else sizes).tolist(), counts, generator(rng.integers(1000))


WRONG_TABLES = [
    (COUNTS_START, lambda counts: counts + 1),
    *((SUMMARISED, lambda counts, f=f: f(counts, axis=1)) for f in (np.mean, np.median, np.sum, np.max)),
    *((ACCUMULATED, lambda counts, k=k: counts.cumsum(k).reshape(counts.shape)) for k in (1, None)),
]

WRONG_RUNS = [
    (WRONG_REQUEST, Symptom(saying="asked for")),
    (DATA_REUSED, Symptom(saying="too few")),
    (EXTRA_RUNS, Symptom(saying="too many")),
    (RESEEDED, Symptom(saying="the given rng")),
    (NOT_A_TABLE, Symptom(saying="^The result should be|^Here.* shape")),
    (MISPLACED, Symptom(holds_real_counts, saying="^Here")),
]
STUDIES = [
    Dimension("count", [2, 3, 4], [1, 12], "the number of sizes", of=lambda sizes: len(sizes)),
    Dimension("trials", [2, 3, 4], [1, 40]),
    Dimension("largest", [20, 100], [2, 2000], "the largest size", of=lambda sizes: max(sizes)),
    Flag("repeated", "a size is listed twice", of=lambda sizes: len(set(sizes)) < len(sizes)),
    Flag("rising", "the sizes are in order", of=lambda sizes: sizes == sorted(sizes)),
]

test_convergence_study = Contract(
    "convergence_study",
    "Row i holds the numbers of updates that pla made on fresh data sets of size sizes[i].",
    through=on_known_data,
    right=lambda sizes, counts, rng: counts,
    judge=judge,
    self_check=expect_counts,
    wrong=[
        *((mistake, lambda sizes, counts, rng, f=f: f(counts)) for mistake, f in WRONG_TABLES),
        (NO_DATA, Symptom(saying="never called")),
        (NO_PLA, Symptom(saying="never ran|other data")),
        (OTHER_LIMIT, Symptom(saying="with max_updates")),
        *WRONG_RUNS,
    ],
    examples=[
        ([100, 20], np.array([[62, 18, 40], [9, 4, 31]]), generator(1)),
        ([5, 5], np.array([[3], [8]]), generator(2)),
    ],
    edges={"a run is long, or reaches pla's limit": ([9], np.array([[100_000, 1, 40_001]]), generator(3))},
    draw=draw,
    dimensions=STUDIES,
    promise=lambda counts: counts.min() > 0,
    layouts=False,
    cases=32,
    weight=4,
)


def draw_errors(rng, **settings):
    sizes, counts, seeded = draw(rng, **settings)
    return sizes, (counts - counts.min()) / 5000, seeded


test_error_study = Contract(
    "error_study",
    "Row i holds the errors of fresh experiments of size sizes[i].",
    through=on_known_runs,
    right=lambda sizes, errors, rng: errors,
    judge=judge,
    self_check=expect_counts,
    wrong=[
        (UPDATES, lambda sizes, errors, rng: np.full(errors.shape, 17)),
        *((mistake, lambda sizes, errors, rng, f=f: f(errors)) for mistake, f in WRONG_TABLES[1:]),
        (NO_EXPERIMENT, Symptom(saying="never called")),
        *WRONG_RUNS,
    ],
    examples=[
        ([100, 20], np.array([[0.02, 0, 0.0104], [0.15, 0.04, 0.08]]), generator(1)),
        ([5, 5], np.array([[0.3], [0.125]]), generator(2)),
    ],
    draw=draw_errors,
    dimensions=STUDIES,
    layouts=False,
    cases=32,
    weight=3,
)
