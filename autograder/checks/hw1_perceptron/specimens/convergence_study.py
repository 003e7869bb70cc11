# Model-written sample answers.


# %% right float-table
def convergence_study(sizes, trials, rng):
    counts = np.zeros((len(sizes), trials))
    for i, n in enumerate(sizes):
        for t in range(trials):
            X, y, _ = make_separable(n, 2, rng)
            counts[i, t] = len(pla(X, y)) - 1
    return counts


# %% right comprehension
def convergence_study(sizes, trials, rng):
    return [[len(pla(*make_separable(n, 2, rng)[:2])[1:]) for _ in range(trials)] for n in sizes]


# %% right trials-outermost-with-keywords
def convergence_study(sizes, trials, rng):
    counts = np.zeros((len(sizes), trials))
    for t in range(trials):
        for i, n in enumerate(np.array(sizes)):
            X, y, _ = make_separable(n=n, d=2, rng=rng)
            counts[i, t] = len(pla(X, y, max_updates=100_000)) - 1
    return counts


# %% right a-generator-for-each-trial
def convergence_study(sizes, trials, rng):
    counts = np.zeros((len(sizes), trials))
    for i, n in enumerate(sizes):
        for t in range(trials):
            X, y, _ = make_separable(n, 2, np.random.default_rng(rng.integers(2**32)))
            counts[i, t] = len(pla(X, y)) - 1
    return counts


# %% right spawned-generators
def convergence_study(sizes, trials, rng):
    counts = np.zeros((len(sizes), trials))
    for i, n in enumerate(sizes):
        for t, child in enumerate(rng.spawn(trials)):
            X, y, _ = make_separable(n, 2, child)
            counts[i, t] = len(pla(X, y)) - 1
    return counts


# %% right counts-changes-and-verifies
def convergence_study(sizes, trials, rng):
    def count(n):
        X, y, _ = make_separable(n, 2, rng)
        history = pla(X, y)
        assert (predict(X, history[-1]) == y).all()
        assert np.allclose(np.abs(np.diff(history, axis=0)[:, 0]), 1)
        return np.diff(history, axis=0).any(axis=1).sum()

    return np.array([count(n) for n in sizes for _ in range(trials)]).reshape(len(sizes), trials)


# %% wrong history-length counts-start
# keeps: at least half
def convergence_study(sizes, trials, rng):
    counts = np.zeros((len(sizes), trials))
    for i, n in enumerate(sizes):
        for t in range(trials):
            X, y, _ = make_separable(n, 2, rng)
            counts[i, t] = len(pla(X, y))
    return counts


# %% wrong one-set-for-each-size data-reused
def convergence_study(sizes, trials, rng):
    counts = np.zeros((len(sizes), trials))
    for i, n in enumerate(sizes):
        X, y, _ = make_separable(n, 2, rng)
        for t in range(trials):
            counts[i, t] = len(pla(X, y)) - 1
    return counts


# %% wrong thousand-updates capped-counts
def convergence_study(sizes, trials, rng):
    counts = np.zeros((len(sizes), trials))
    for i, n in enumerate(sizes):
        for t in range(trials):
            X, y, _ = make_separable(n, 2, rng)
            counts[i, t] = len(pla(X, y, 1000)) - 1
    return counts


# %% wrong a-row-for-each-trial transposed
def convergence_study(sizes, trials, rng):
    counts = np.zeros((len(sizes), trials))
    for i, n in enumerate(sizes):
        for t in range(trials):
            X, y, _ = make_separable(n, 2, rng)
            counts[i, t] = len(pla(X, y)) - 1
    return counts.T


# %% wrong averages summarised
# keeps: at most half
def convergence_study(sizes, trials, rng):
    counts = np.zeros((len(sizes), trials))
    for i, n in enumerate(sizes):
        for t in range(trials):
            X, y, _ = make_separable(n, 2, rng)
            counts[i, t] = len(pla(X, y)) - 1
    return counts.mean(axis=1)


# %% wrong made-up no-data
# keeps: at most half
def convergence_study(sizes, trials, rng):
    return [rng.integers(n // 4 + 1, n + 2, trials) for n in sizes]


# %% wrong self-check-values no-data
def convergence_study(sizes, trials, rng):
    return [[19] * 3, [1539] * 3]


# %% wrong three-features wrong-request
def convergence_study(sizes, trials, rng):
    counts = np.zeros((len(sizes), trials))
    for i, n in enumerate(sizes):
        for t in range(trials):
            X, y, _ = make_separable(n, 3, rng)
            counts[i, t] = len(pla(X, y)) - 1
    return counts


# %% wrong always-twenty wrong-request
def convergence_study(sizes, trials, rng):
    counts = np.zeros((len(sizes), trials))
    for i, n in enumerate(sizes):
        for t in range(trials):
            X, y, _ = make_separable(20, 2, rng)
            counts[i, t] = len(pla(X, y)) - 1
    return counts


# %% wrong seed-for-each-trial reseeded
def convergence_study(sizes, trials, rng):
    counts = np.zeros((len(sizes), trials))
    for i, n in enumerate(sizes):
        for t in range(trials):
            X, y, _ = make_separable(n, 2, np.random.default_rng(t))
            counts[i, t] = len(pla(X, y)) - 1
    return counts


# %% wrong own-seed reseeded
# keeps: at least half
def convergence_study(sizes, trials, rng):
    rng = np.random.default_rng(0)
    counts = np.zeros((len(sizes), trials))
    for i, n in enumerate(sizes):
        for t in range(trials):
            X, y, _ = make_separable(n, 2, rng)
            counts[i, t] = len(pla(X, y)) - 1
    return counts


# %% wrong shared-rows rows-misplaced
def convergence_study(sizes, trials, rng):
    counts = [[0] * trials] * len(sizes)
    for i, n in enumerate(sizes):
        for t in range(trials):
            X, y, _ = make_separable(n, 2, rng)
            counts[i][t] = len(pla(X, y)) - 1
    return counts


# %% wrong sorts-the-sizes rows-misplaced
def convergence_study(sizes, trials, rng):
    counts = np.zeros((len(sizes), trials))
    for i, n in enumerate(sorted(sizes)):
        for t in range(trials):
            X, y, _ = make_separable(n, 2, rng)
            counts[i, t] = len(pla(X, y)) - 1
    return counts


# %% wrong ten-thousand-updates capped-counts
def convergence_study(sizes, trials, rng):
    return [
        [len(pla(*make_separable(n, 2, rng)[:2], max_updates=10_000)) - 1 for _ in range(trials)]
        for n in sizes
    ]


# %% wrong keyed-by-size not-a-table
def convergence_study(sizes, trials, rng):
    return {n: [len(pla(*make_separable(n, 2, rng)[:2])) - 1 for _ in range(trials)] for n in sizes}


# %% wrong half-the-limit capped-counts
def convergence_study(sizes, trials, rng):
    out = np.zeros((len(sizes), trials))
    for i, n in enumerate(sizes):
        for t in range(trials):
            X, y, _ = make_separable(n, 2, rng)
            out[i, t] = len(pla(X, y, 50_000)) - 1
    return out


# %% right list-or-array
def convergence_study(sizes, trials, rng):
    def count(n):
        history = pla(*make_separable(n, 2, rng)[:2])
        return len(history) - 1 if isinstance(history, list) else history.shape[0] - 1

    return [[count(n) for _ in range(trials)] for n in sizes]


# %% wrong a-million-updates capped-counts
def convergence_study(sizes, trials, rng):
    def count(n):
        return len(pla(*make_separable(n, 2, rng)[:2], max_updates=10**6)) - 1

    return [[count(n) for _ in range(trials)] for n in sizes]


# %% wrong unseeded-generator reseeded
def convergence_study(sizes, trials, rng):
    def count(n):
        return len(pla(*make_separable(n, 2, np.random.default_rng())[:2])) - 1

    return [[count(n) for _ in range(trials)] for n in sizes]


# %% wrong redraws-at-the-limit extra-runs
def convergence_study(sizes, trials, rng):
    def count(n):
        updates = len(pla(*make_separable(n, 2, rng)[:2])) - 1
        return updates if updates < 100_000 else count(n)

    return [[count(n) for _ in range(trials)] for n in sizes]


# %% wrong sixteen-bits
def convergence_study(sizes, trials, rng):
    def count(n):
        return np.array(len(pla(*make_separable(n, 2, rng)[:2])) - 1).astype(np.int16)

    return [[count(n) for _ in range(trials)] for n in sizes]


# %% right errors-trial-by-trial
def error_study(sizes, trials, rng):
    table = np.zeros((len(sizes), trials))
    for trial in range(trials):
        for row, n in enumerate(sizes):
            _, table[row, trial] = run_experiment(n, rng, None)
    return table


# %% right counts-from-the-experiment
def convergence_study(sizes, trials, rng):
    return [[run_experiment(n, rng)[0] for _ in range(trials)] for n in sizes]


# %% wrong errors-are-counts updates-for-errors
def error_study(sizes, trials, rng):
    return [[run_experiment(n, rng)[0] for _ in range(trials)] for n in sizes]


# %% wrong one-error-repeated data-reused
def error_study(sizes, trials, rng):
    return [[run_experiment(n, rng)[1]] * trials for n in sizes]


# %% wrong errors-in-an-integer-table
def error_study(sizes, trials, rng):
    return np.array([[run_experiment(n, rng)[1] for _ in range(trials)] for n in sizes], dtype=int)
