# Model-written answers, not students' work.


# %% right lists
def keep_support(X, y, lam):
    rows = [i for i in range(len(y)) if lam[i] / max(lam) > 1e-5]
    return [X[i] for i in rows], [y[i] * lam[i] for i in rows]


# %% right deletes
def keep_support(X, y, lam):
    drop = np.flatnonzero(lam <= lam.max() / 100_000)
    return [np.delete(X, drop, axis=0), np.delete(y * lam, drop)[:, None]]


# %% wrong positive cut-too-low
def keep_support(X, y, lam):
    keep = lam > 0
    return X[keep], (lam * y)[keep]


# %% wrong absolute fixed-cut
# keeps: at least half
def keep_support(X, y, lam):
    keep = lam > 1e-5
    return X[keep], (lam * y)[keep]


# %% wrong one-percent cut-too-high
def keep_support(X, y, lam):
    keep = lam > 0.01 * lam.max()
    return X[keep], (lam * y)[keep]


# %% wrong free-only capped-dropped
def keep_support(X, y, lam):
    keep = (lam > 1e-5 * lam.max()) & (lam < 0.9999 * lam.max())
    return X[keep], (lam * y)[keep]


# %% wrong no-labels coef-without-labels
# keeps: at least half
def keep_support(X, y, lam):
    keep = lam > 1e-5 * lam.max()
    return X[keep], lam[keep]


# %% wrong two-axes numbers-only
def keep_support(X, y, lam):
    keep = lam > 1e-5 * lam.max()
    return X[keep, :], (lam * y)[keep]


# %% wrong signs-in-place changes-arguments
def keep_support(X, y, lam):
    keep = lam > 1e-5 * lam.max()
    lam *= y
    return X[keep], lam[keep]


# %% wrong largest-coefficient cut-uses-labels
def keep_support(X, y, lam):
    m = lam > 1e-5 * np.max(lam * y)
    return X[m], (lam * y)[m]


# %% wrong share-of-total cut-not-from-largest
def keep_support(X, y, lam):
    m = lam > 1e-5 * lam.sum()
    return X[m], (lam * y)[m]
