# Model-written sample answers.


# %% right one-class-and-a-simplex
def tight_run(k):
    # With one label, the rows must lean apart to make up for the leading 1.
    X = 100 * (np.eye(k) - 0.01 / k)
    return X.tolist(), [1] * k, [0, *np.ones(k)]


# %% right rotated-axes
def tight_run(k):
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(2 * k, k)))[0].T
    y = (-1.0) ** np.arange(1, k + 1)
    return 10 * turn, y, np.append(y.sum(), 10 * y @ turn)


# %% right long-rows-and-a-spare-feature
def tight_run(k):
    y = np.where(np.arange(k) % 2, -1, 1)
    X = np.column_stack([1000 * np.eye(k), np.zeros(k)])
    return X, y[:, None], np.r_[0, y, 0]


# %% wrong all-one-label bias-builds-up
# keeps: at least half
def tight_run(k):
    return 10 * np.eye(k), np.ones(k), np.append(0, np.ones(k))


# %% wrong unit-vectors rows-too-short
# keeps: at least half
def tight_run(k):
    y = np.resize([1, -1], k)
    return np.eye(k), y, np.append(0, y)


# %% wrong separator-without-labels not-a-separator
def tight_run(k):
    return 10 * np.eye(k), np.resize([1, -1], k), np.append(0, np.ones(k))


# %% wrong separator-without-bias wrong-shapes
def tight_run(k):
    y = np.resize([1, -1], k)
    return 10 * np.eye(k), y, y


# %% wrong growing-rows loose-bound
# keeps: at most half
def tight_run(k):
    y = np.resize([1, -1], k)
    return 10 * np.diag(np.arange(1.0, k + 1)), y, np.append(0, y)


# %% wrong one-direction not-a-run
def tight_run(k):
    y = np.resize([1, -1], k)
    return 10.0 * y[:, None], y, np.array([0, 1])
