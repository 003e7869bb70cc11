# Model-written sample answers.


# %% right compares-the-labels-itself
def run_experiment(n, rng, ax=None):
    X, y, f = make_separable(n, 2, rng)
    history = pla(X, y)
    if ax:
        plot_boundaries(ax=ax, X=X, y=y, f=f, g=history[-1])
    new = np.column_stack([rng.uniform(min(column), max(column), 10_000) for column in X.T])
    return [len(history[1:]), np.mean(predict(new, f) != predict(new, history[-1]))]


# %% right a-fine-grid
def run_experiment(n, rng, ax=None):
    X, y, f = make_separable(n, 2, rng)
    *earlier, g = pla(X, y)
    if ax is not None:
        plot_boundaries(ax, X, y, f, g)
        ax.set_title(f"n = {n}")
    grid = np.meshgrid(*(np.linspace(column.min(), column.max(), 100) for column in X.T))
    return len(earlier), disagreement(np.reshape(grid, (2, -1)).T, g, f)


# %% wrong length-of-the-history counts-start
# keeps: at least half
def run_experiment(n, rng, ax=None):
    X, y, f = make_separable(n, 2, rng)
    history = pla(X, y)
    if ax is not None:
        plot_boundaries(ax, X, y, f, history[-1])
    new = rng.uniform(X.min(axis=0), X.max(axis=0), (5000, 2))
    return len(history), disagreement(new, f, history[-1])


# %% wrong on-the-training-points training-error
# keeps: at most half
def run_experiment(n, rng, ax=None):
    X, y, f = make_separable(n, 2, rng)
    history = pla(X, y)
    if ax is not None:
        plot_boundaries(ax, X, y, f, history[-1])
    new = X
    return len(history) - 1, disagreement(new, f, history[-1])


# %% wrong unit-square other-box
def run_experiment(n, rng, ax=None):
    X, y, f = make_separable(n, 2, rng)
    history = pla(X, y)
    if ax is not None:
        plot_boundaries(ax, X, y, f, history[-1])
    new = rng.uniform(-1, 1, (5000, 2))
    return len(history) - 1, disagreement(new, f, history[-1])


# %% wrong one-range-for-both other-box
def run_experiment(n, rng, ax=None):
    X, y, f = make_separable(n, 2, rng)
    history = pla(X, y)
    if ax is not None:
        plot_boundaries(ax, X, y, f, history[-1])
    new = rng.uniform(X.min(), X.max(), (5000, 2))
    return len(history) - 1, disagreement(new, f, history[-1])


# %% wrong as-many-as-it-trained-on too-few-points
def run_experiment(n, rng, ax=None):
    X, y, f = make_separable(n, 2, rng)
    history = pla(X, y)
    if ax is not None:
        plot_boundaries(ax, X, y, f, history[-1])
    new = rng.uniform(X.min(axis=0), X.max(axis=0), (n, 2))
    return len(history) - 1, disagreement(new, f, history[-1])


# %% wrong lines-swapped wrong-plot
def run_experiment(n, rng, ax=None):
    X, y, f = make_separable(n, 2, rng)
    history = pla(X, y)
    if ax is not None:
        plot_boundaries(ax, X, y, history[-1], f)
    new = rng.uniform(X.min(axis=0), X.max(axis=0), (5000, 2))
    return len(history) - 1, disagreement(new, f, history[-1])


# %% wrong a-short-limit wrong-run
def run_experiment(n, rng, ax=None):
    X, y, f = make_separable(n, 2, rng)
    history = pla(X, y, 1000)
    if ax is not None:
        plot_boundaries(ax, X, y, f, history[-1])
    new = rng.uniform(X.min(axis=0), X.max(axis=0), (5000, 2))
    return len(history) - 1, disagreement(new, f, history[-1])


# %% wrong last-but-one other-weights
def run_experiment(n, rng, ax=None):
    X, y, f = make_separable(n, 2, rng)
    history = pla(X, y)
    if ax is not None:
        plot_boundaries(ax, X, y, f, history[-1])
    new = rng.uniform(X.min(axis=0), X.max(axis=0), (5000, 2))
    return len(history) - 1, disagreement(new, f, history[-2])
