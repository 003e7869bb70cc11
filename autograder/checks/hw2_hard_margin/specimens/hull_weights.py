# Model-written sample answers.


# %% right nearest-points-by-qp
def hull_weights(X, y, w, b):
    signed, n = y[:, None] * (X - X.mean(axis=0)) * np.linalg.norm(w), len(y)
    classes = np.array([y > 0, y < 0], dtype=float)
    program = signed @ signed.T, np.zeros(n), -np.eye(n), np.zeros(n), classes, np.ones(2)
    return solvers.qp(*map(matrix, program))["x"]


# %% right multipliers-rescaled
def hull_weights(X, y, w, b):
    Q, p, A, c = (np.array(part, dtype=float) for part in qp_matrices(X, y))
    multipliers = np.ravel(solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))["z"])
    return [z / multipliers[y == label].sum() for z, label in zip(multipliers, y)]


# %% right two-equations-for-the-totals
def hull_weights(X, y, w, b):
    on = np.abs(y * (X @ w + b) - 1) < 1e-3
    system = np.vstack([(y[on, None] * X[on]).T, y[on], np.ones(on.sum())])
    alpha = np.zeros(len(X))
    alpha[on] = np.linalg.pinv(system) @ np.r_[2 * w / np.sum(w**2), 0, 2]
    return np.clip(alpha, 0, None)


# %% wrong centres-of-the-support equal-weights
# keeps: at most half
def hull_weights(X, y, w, b):
    on = np.abs(y * (X @ w + b) - 1) < 1e-3
    return np.array([on[i] / np.sum(on & (y == y[i])) for i in range(len(y))])


# %% wrong closest-rows one-pair
# keeps: at most half
def hull_weights(X, y, w, b):
    gaps = np.linalg.norm(X[:, None] - X, axis=2) + 1e9 * (y[:, None] == y)
    alpha = np.zeros(len(y))
    alpha[list(np.unravel_index(gaps.argmin(), gaps.shape))] = 1
    return alpha


# %% wrong class-means off-the-margin
def hull_weights(X, y, w, b):
    return np.where(y > 0, 1 / np.sum(y > 0), 1 / np.sum(y < 0))


# %% wrong one-total-for-both wrong-total
# keeps: at least half
def hull_weights(X, y, w, b):
    on = np.abs(y * (X @ w + b) - 1) < 1e-3
    system = np.vstack([(y[on, None] * X[on]).T, y[on], np.ones(on.sum())])
    alpha = np.zeros(len(X))
    alpha[on] = np.linalg.pinv(system) @ np.r_[w / np.sum(w**2), 0, 1]
    return alpha


# %% wrong support-vectors-only rows-missing
def hull_weights(X, y, w, b):
    on = np.abs(y * (X @ w + b) - 1) < 1e-3
    system = np.vstack([(y[on, None] * X[on]).T, y[on], np.ones(on.sum())])
    return np.linalg.pinv(system) @ np.r_[2 * w / np.sum(w**2), 0, 2]


# %% wrong labels-left-in signed-weights
def hull_weights(X, y, w, b):
    on = np.abs(y * (X @ w + b) - 1) < 1e-3
    alpha = np.zeros(len(X))
    alpha[on] = np.linalg.pinv(np.vstack([X[on].T, y[on], np.ones(on.sum())])) @ np.r_[2 * w / (w @ w), 2, 0]
    return alpha


# %% wrong every-row-in-the-system negative-weight
def hull_weights(X, y, w, b):
    system = np.vstack([(y[:, None] * X).T, y, np.ones(len(y))])
    return np.linalg.pinv(system) @ np.r_[2 * w / np.sum(w**2), 0, 2]


# %% wrong drops-a-faint-equation negative-weight
def hull_weights(X, y, w, b):
    s = np.ravel(support_vectors(X, y, w, b))
    M = np.vstack([X[s].T * y[s], y[s] > 0, y[s] < 0])
    alpha = np.zeros(len(y))
    alpha[s] = np.linalg.lstsq(M, np.r_[2 * w / (w @ w), 1, 1], rcond=1e-3)[0]
    return alpha


# %% wrong small-weights-dropped one-pair
# keeps: at least half
def hull_weights(X, y, w, b):
    s = np.ravel(support_vectors(X, y, w, b))
    M = np.vstack([(y[s, None] * X[s]).T, y[s] == 1, y[s] == -1])
    a = np.zeros(len(y))
    a[s] = np.linalg.lstsq(M, np.r_[2 * w / (w @ w), 1, 1], rcond=None)[0]
    a[a < 0.01] = 0
    return a / np.where(y > 0, a[y > 0].sum(), a[y < 0].sum())
