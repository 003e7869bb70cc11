import numpy as np
from marginkit.checking import (
    MAIN_IDEA,
    NOTHING,
    Contract,
    Dimension,
    Flag,
    Mistake,
    Symptom,
    expect,
    swapped,
)

COUNTS_START = Mistake("counts-start", "The count is one too many. The zero start is not an update.")
TRAINING = Mistake(
    "training-error", "The error is measured on the training points. Draw new ones.", MAIN_IDEA
)
AGREEMENT = Mistake("agreement", "That is how often f and g agree. Return how often they differ.")
PERCENT = Mistake("percent", "The error is a percentage. Return a fraction from 0 to 1.")
OTHER_BOX = Mistake("other-box", "Fill the box evenly. Each feature has its own least and greatest value.")
TOO_FEW = Mistake("too-few-points", "With so few new points, the error would be mostly luck.")
OTHER_WEIGHTS = Mistake("other-weights", "f is the target, and g the last entry of the history.", 0.5)
NO_RUN = Mistake("no-run", "Make one data set with make_separable, and run pla on it.", NOTHING)
WRONG_RUN = Mistake("wrong-run", "Make one 2-D data set of n points, and give it to pla as it is.", 0.5)
PLOT = Mistake("wrong-plot", "Call plot_boundaries(ax, X, y, f, g) if there are axes, and only then.")


def in_a_pretend_world(run_experiment, n, updates, box, error, plot):
    """The training points span the box. f and g are level, and this share of the box lies between them."""
    import matplotlib.pyplot as plt

    low, high = np.reshape(box, (2, 2)).astype(float)
    along = np.linspace(0, 1, n)
    y = np.where(along < 0.5, -1, 1)
    X = low + (high - low) * np.column_stack([along, np.where(y < 0, 0.1 * along, 0.9 + 0.1 * along)])
    f, g = (np.array([-(low + share * (high - low))[1], 0, 1]) for share in (0.15, 0.15 + error))
    rng, ax = np.random.default_rng(n), plt.subplots(figsize=(2, 2))[1] if plot else None
    made, runs, plots, tried = [], [], [], []

    def same(given, wanted):
        return all(np.array_equal(np.ravel(a), np.ravel(b)) for a, b in zip(given, wanted))

    def make_separable(n, d, rng, **your_own_options):
        made.append((n, d))
        return X.copy(), y.copy(), f.copy()

    def pla(X, y, max_updates=100_000, **your_own_options):
        runs.append((X, y, max_updates))
        return np.vstack([np.linspace([0, 0, 0], -g, updates), g])

    def plot_boundaries(ax, X, y, f, g, **your_own_options):
        plots.append((ax, X, y, f, g))
        if ax is not None:
            ax.plot([], [], label="a pretend plot")

    def disagreement(X, f, g, **your_own_options):
        tried.append((np.reshape(X, (-1, 2)), f, g))
        return 0.0 if is_training(X) else error

    def is_training(points):
        return same([points], [X])

    try:
        with swapped(
            make_separable=make_separable, pla=pla, plot_boundaries=plot_boundaries, disagreement=disagreement
        ):
            result = run_experiment(n, rng, ax) if plot else run_experiment(n, rng)
    finally:
        plt.close(ax.figure) if plot else None
    expect(made and runs, "It never ran pla on data from make_separable.")
    expect(made == [(n, 2)], f"It asked make_separable for {made[:3]}, and not once for {(n, 2)}.")
    expect(all(same(run, (X, y)) for run in runs), "It gave pla other data than it made.")
    expect(runs[0][2] == 100_000, f"It gave pla the limit {runs[0][2]}, in place of its default.")
    expect(bool(plots) == plot, f"It {'did not call' if plot else 'called'} plot_boundaries, with ax = {ax}.")
    drew_the_run = all(call[0] is ax and same(call[1:], (X, y, f, g)) for call in plots)
    expect(drew_the_run, "It did not give plot_boundaries ax, the training data, f and g, in that order.")
    compared = all(same(pair, (f, g)) or same(pair, (g, f)) for _, *pair in tried)
    expect(compared, "It gave disagreement other weights than f and g.")
    if new := [points for points, *_ in tried if not is_training(points)]:
        shares = (np.vstack(new) - low) / (high - low)
        expect(len(shares) >= 5000, f"It tried only {len(shares)} new points.")
        cells = np.histogram2d(*shares.T, bins=2, range=[[0, 1], [0, 1]])[0] / len(shares)
        ends = np.percentile(shares, [0, 10, 50, 90, 100], axis=0).T - [0, 0.1, 0.5, 0.9, 1]
        is_even = abs(cells - 0.25).max() < 0.04 and np.all(abs(ends) < [0.005, 0.03, 0.04, 0.03, 0.005])
        expect(is_even, f"Its new points are not spread evenly over the box from {low} to {high}.")
    return result


def draw(rng, n, updates, spread, offset, plot):
    low = offset + spread * rng.uniform(-3, 3, 2)
    box = np.array([low, low + spread * rng.permutation([2, 5])]).round(3).tolist()
    return n, updates, box, rng.choice([0.2, 0.3, 0.4, 0.7]), plot


WRONG_RESULTS = [
    (COUNTS_START, lambda updates, error: (updates + 1, error)),
    (TRAINING, lambda updates, error: (updates, 0)),
    (AGREEMENT, lambda updates, error: (updates, 1 - error)),
    (PERCENT, lambda updates, error: (updates, 100 * error)),
]

test_run_experiment = Contract(
    "run_experiment",
    "One data set is learned and plotted, and g is judged on new points from the training points' box.",
    through=in_a_pretend_world,
    right=lambda n, updates, box, error, plot: (updates, error),
    returns=["updates", "error"],
    rtol=0,
    atol=0.04,  # over five standard errors, for an answer that compares the labels itself
    accuracy="the count exactly, and the error as nearly as 5,000 points allow",
    wrong=[
        *((mistake, lambda n, k, box, error, plot, f=f: f(k, error)) for mistake, f in WRONG_RESULTS),
        (NO_RUN, Symptom(saying="never ran")),
        (WRONG_RUN, Symptom(saying="asked make_separable|gave pla")),
        (PLOT, Symptom(saying="plot_boundaries")),
        (OTHER_WEIGHTS, Symptom(saying="other weights")),
        (TOO_FEW, Symptom(saying="tried only")),
        (OTHER_BOX, Symptom(saying="not spread evenly")),
    ],
    examples=[(20, 7, [[2, -1], [6, 9]], 0.25, True), (100, 3, [[-1, -1], [1, 1]], 0.4, False)],
    draw=draw,
    dimensions=[
        Dimension("n", [5, 20, 100], [2, 6000], of=lambda n: n),
        Dimension("updates", [2, 9, 60], [1, 100_000], "the number of updates", of=lambda updates: updates),
        Dimension("spread", [1], [0.01, 1000], "the spread of the points"),
        Dimension("offset", [0], [1000], "their offset"),
        Flag("plot", "ax is given", often=True, of=lambda plot: plot),
    ],
    cases=20,
)
