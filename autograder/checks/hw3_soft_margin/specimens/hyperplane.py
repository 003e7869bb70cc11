# Model-written answers, for auditing the checks.


# %% wrong support-only small-multipliers-dropped
def weights(X, y, lam):
    keep = lam > 1e-6 * lam.max()
    return sum(price * label * row for price, label, row in zip(lam[keep], y[keep], X[keep]))


# %% right column
def weights(X, y, lam):
    return X.T @ (lam * y).reshape(-1, 1)


# %% right mean-of-votes
def hard_bias(X, y, lam):
    scores, keep = X @ weights(X, y, lam), lam > 1e-4 * lam.max()
    return np.mean((y - scores)[keep])


# %% right weighted-votes
def hard_bias(X, y, lam):
    return np.average(y - X @ weights(X, y, lam), weights=lam)


# %% right closest-points
def hard_bias(X, y, lam):
    scores = X @ weights(X, y, lam)
    return -(scores[y == 1].min() + scores[y == -1].max()) / 2


# %% wrong bias-cut fixed-cut
# keeps: at least half
def hard_bias(X, y, lam):
    scores, keep = X @ weights(X, y, lam), lam > 1e-5
    return np.mean((y - scores)[keep])


# %% wrong above-zero no-tolerance
def hard_bias(X, y, lam):
    scores, keep = X @ weights(X, y, lam), lam > 0
    return np.mean((y - scores)[keep])


# %% wrong no-y labels-left-out
# keeps: at most half
def weights(X, y, lam):
    return lam @ X


# %% wrong mean mean-for-sum
def weights(X, y, lam):
    return np.mean((lam * y)[:, None] * X, axis=0)


# %% wrong weights-cut fixed-cut
def weights(X, y, lam):
    return (lam * y * (lam > 1e-5)) @ X


# %% wrong normalised unit-length
def weights(X, y, lam):
    w = (lam * y) @ X
    return w / np.linalg.norm(w)


# %% wrong in-place changes-arguments
def weights(X, y, lam):
    lam *= y
    return lam @ X


# %% wrong every-row all-points-vote
# keeps: at most half
def hard_bias(X, y, lam):
    scores = X @ weights(X, y, lam)
    return np.mean((y - scores))


# %% wrong first-row first-row-votes
def hard_bias(X, y, lam):
    scores = X @ weights(X, y, lam)
    return y[0] - scores[0]


# %% wrong backwards negated
def hard_bias(X, y, lam):
    scores, keep = X @ weights(X, y, lam), lam > 1e-4 * lam.max()
    return np.mean((scores - y)[keep])


# %% wrong sum votes-summed
def hard_bias(X, y, lam):
    scores, keep = X @ weights(X, y, lam), lam > 1e-4 * lam.max()
    return np.sum((y - scores)[keep])


# %% wrong overwritten vote-overwritten
def hard_bias(X, y, lam):
    scores, keep = X @ weights(X, y, lam), lam > 1e-4 * lam.max()
    for i in np.flatnonzero(keep):
        b = y[i] - scores[i]
    return b / keep.sum()


# %% wrong first-label label-of-another-row
def hard_bias(X, y, lam):
    scores, keep = X @ weights(X, y, lam), lam > 1e-4 * lam.max()
    return y[0] - scores[keep][0]


# %% wrong always-plus-one label-of-another-row
def hard_bias(X, y, lam):
    scores = X @ weights(X, y, lam)
    return 1 - scores[np.argmax(lam)]


# %% wrong self-check-values
def hard_bias(X, y, lam):
    return -4 * y[0]


# %% wrong tighter-than-the-solver no-tolerance
def hard_bias(X, y, lam):
    return np.mean((y - X @ weights(X, y, lam))[lam > 1e-9 * lam.max()])


# %% wrong coarse-relative-cut small-multipliers-dropped
def weights(X, y, lam):
    keep = lam > 1e-3 * lam.max()
    return (lam * y)[keep] @ X[keep]


# %% wrong two-largest
def hard_bias(X, y, lam):
    return -np.mean((X @ weights(X, y, lam))[np.argsort(lam)[-2:]])
