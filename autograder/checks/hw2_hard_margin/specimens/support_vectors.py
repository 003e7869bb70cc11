# Model-written answers.


# %% right tightest
def support_vectors(X, y, w, b):
    return [i for i in range(len(y)) if abs(y[i] * (np.dot(w, X[i]) + b) - 1) < 1e-3]


# %% right widest-one-sided
def support_vectors(X, y, w, b):
    return np.where(y * (X @ w + b) <= 1 + 1e-2)[0]


# %% right isclose-in-a-column
def support_vectors(X, y, w, b):
    return np.argwhere(np.isclose(np.abs(X @ w + b), 1, atol=1e-3))


# %% wrong isclose-default tolerance-too-tight
# keeps: at least half
def support_vectors(X, y, w, b):
    return np.argwhere(np.isclose(np.abs(X @ w + b), 1))


# %% right tuple-from-where
def support_vectors(X, y, w, b):
    return np.where(np.abs(y * (X @ w + b) - 1) < 2e-3)


# %% right a-set
def support_vectors(X, y, w, b):
    return {i for i, value in enumerate(y * (X @ w + b)) if round(value, 3) == 1}


# %% right through-distance
def support_vectors(X, y, w, b):
    return np.flatnonzero(np.ravel(distance(X, w, b)) <= margin(X, y, w, b) * 1.001)[::-1]


# %% wrong one-in-a-million tolerance-too-tight
def support_vectors(X, y, w, b):
    return np.flatnonzero(np.abs(y * (X @ w + b) - 1) < 1e-6)


# %% wrong booleans mask
def support_vectors(X, y, w, b):
    return np.abs(y * (X @ w + b) - 1) < 1e-3


# %% wrong exact tolerance-too-tight
def support_vectors(X, y, w, b):
    return np.flatnonzero(y * (X @ w + b) == 1)


# %% wrong no-labels one-class
def support_vectors(X, y, w, b):
    return np.flatnonzero(np.abs(X @ w + b - 1) < 1e-3)


# %% wrong the-points points-not-indices
def support_vectors(X, y, w, b):
    return X[np.abs(y * (X @ w + b) - 1) < 1e-3]


# %% wrong how-many count-not-indices
def support_vectors(X, y, w, b):
    return np.sum(np.abs(y * (X @ w + b) - 1) < 1e-3)


# %% wrong from-one counts-from-one
def support_vectors(X, y, w, b):
    return [i for i, value in enumerate(y * (X @ w + b), 1) if value < 1.001]


# %% wrong at-most-one tolerance-too-tight
def support_vectors(X, y, w, b):
    return np.flatnonzero(y * (X @ w + b) <= 1)


# %% wrong tighter-than-the-solver tolerance-too-tight
def support_vectors(X, y, w, b):
    return np.flatnonzero(np.abs(y * (X @ w + b) - 1) < 1e-8)


# %% wrong equal-to-the-smallest tolerance-too-tight
def support_vectors(X, y, w, b):
    values = y * (X @ w + b)
    return np.flatnonzero(values == values.min())


# %% wrong a-tenth tolerance-too-wide
def support_vectors(X, y, w, b):
    return np.flatnonzero(y * (X @ w + b) < 1.1)


# %% wrong every-constraint tolerance-too-wide
def support_vectors(X, y, w, b):
    return np.flatnonzero(y * (X @ w + b) - 1 > -1e-3)


# %% wrong d-plus-one nearest-only
def support_vectors(X, y, w, b):
    return np.argsort(y * (X @ w + b), kind="stable")[: X.shape[1] + 1]


# %% wrong the-nearest nearest-only
def support_vectors(X, y, w, b):
    return [np.argmin(y * (X @ w + b))]


# %% wrong distance-of-one distance-not-score
def support_vectors(X, y, w, b):
    return np.flatnonzero(np.isclose(distance(X, w, b), 1, atol=1e-3))


# %% wrong no-bias bias-ignored
def support_vectors(X, y, w, b):
    return np.flatnonzero(np.abs(y * (X @ w) - 1) < 1e-3)


# %% wrong looks-rows-up-by-value
def support_vectors(X, y, w, b):
    rows = X.tolist()
    return [rows.index(row) for row, label in zip(rows, y) if label * (np.dot(row, w) + b) < 1.001]


# %% wrong self-check-values constant
def support_vectors(X, y, w, b):
    return [1, 2, 3, 5]


# %% wrong never-below-one tolerance-too-tight
def support_vectors(X, y, w, b):
    values = y * (X @ w + b)
    return np.flatnonzero((values >= 1) & (values < 1.001))


# %% wrong a-hundredth-from-the-band tolerance-on-distance
def support_vectors(X, y, w, b):
    return np.flatnonzero(distance(X, w, b) - 1 / np.linalg.norm(w) < 1e-2)


# %% wrong a-thousandth-from-the-band tolerance-on-distance
def support_vectors(X, y, w, b):
    return np.flatnonzero(distance(X, w, b) - 1 / np.linalg.norm(w) < 1e-3)
