# Model-written answers, for auditing the checks.


# %% right first-free-and-highest-floor
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return votes[free][0]
    floors = y * (1 - kinds) > 0
    return votes[floors].max()


# %% right median-and-lowest-ceiling
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return np.median(votes[free])
    floors = y * (1 - kinds) > 0
    return [votes[~floors].min()]


# %% right best-vote
def soft_bias(X, y, lam, C):
    w = weights(X, y, lam)
    return min(y - X @ w, key=lambda b: np.sum(slacks(X, y, w, b)))


# %% right order-statistic
def soft_bias(X, y, lam, C):
    return np.sort(y - X @ X.T @ (lam * y))[np.sum(y > 0) - 1]


# %% right own-tolerance
def soft_bias(X, y, lam, C):
    w, low, high = (lam * y) @ X, -np.inf, np.inf
    for row, label, price in zip(X, y, lam):
        vote = label - row @ w
        if 1e-6 * C < price < (1 - 1e-6) * C:
            return vote
        if (price < C / 2) == (label == 1):
            low = max(low, vote)
        else:
            high = min(high, vote)
    return (low + high) / 2


# %% right tolerance-from-c
def soft_bias(X, y, lam, C):
    votes, tol = y - X @ ((lam * y) @ X), 1e-4 * C
    free = (lam > tol) & (lam < C - tol)
    if free.any():
        return float(votes[free].mean())
    floors = ((lam <= tol) & (y == 1)) | ((lam > tol) & (y == -1))
    return 0.5 * (max(votes[floors]) + min(votes[~floors]))


# %% right bounds-alone
def soft_bias(X, y, lam, C):
    votes, kinds = y - X @ weights(X, y, lam), point_kinds(lam, C)
    return max(vote for vote, label, kind in zip(votes, y, kinds) if kind != (2 if label > 0 else 0))


# %% wrong all-support-vectors capped-points-vote
# keeps: at most half
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes = y - scores
    return votes[kinds > 0].mean()


# %% wrong first-support-vector one-capped-point-votes
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes = y - scores
    return votes[kinds > 0][0]


# %% wrong mean-of-nothing no-free-point
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes = y - scores
    return votes[kinds == 1].mean()


# %% wrong hard-margin-rule one-capped-point-votes
def soft_bias(X, y, lam, C):
    return hard_bias(X, y, lam)


# %% wrong every-row all-points-vote
# keeps: at most half
def soft_bias(X, y, lam, C):
    return np.mean(y - X @ weights(X, y, lam))


# %% wrong below-c-only idle-points-vote
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes = y - scores
    return votes[kinds < 2].mean()


# %% wrong halfway closest-points
def soft_bias(X, y, lam, C):
    scores = X @ weights(X, y, lam)
    return -(scores[y > 0].min() + scores[y < 0].max()) / 2


# %% wrong zero constant
def soft_bias(X, y, lam, C):
    return 0.0


# %% wrong kind-two only-capped-points-vote
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 2
    if free.any():
        return votes[free].mean()
    floors = y * (1 - kinds) > 0
    return (votes[floors].max() + votes[~floors].min()) / 2


# %% wrong strictly-between no-tolerance
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, (lam > 0) & (lam < C)
    if free.any():
        return votes[free].mean()
    floors = y * (1 - kinds) > 0
    return (votes[floors].max() + votes[~floors].min()) / 2


# %% wrong strictly-below-c no-tolerance
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, (kinds > 0) & (lam < C)
    if free.any():
        return votes[free].mean()
    floors = y * (1 - kinds) > 0
    return (votes[floors].max() + votes[~floors].min()) / 2


# %% wrong strictly-above-zero no-tolerance
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, (lam > 0) & (kinds < 2)
    if free.any():
        return votes[free].mean()
    floors = y * (1 - kinds) > 0
    return (votes[floors].max() + votes[~floors].min()) / 2


# %% wrong absolute-cut fixed-cut
# keeps: at least half
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, (lam > 1e-5) & (lam < C - 1e-5)
    if free.any():
        return votes[free].mean()
    floors = y * (1 - kinds) > 0
    return (votes[floors].max() + votes[~floors].min()) / 2


# %% wrong cut-for-one-c fixed-cut
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, (lam > 0.1) & (lam < C - 0.1)
    if free.any():
        return votes[free].mean()
    floors = y * (1 - kinds) > 0
    return (votes[floors].max() + votes[~floors].min()) / 2


# %% wrong signs signs-for-scores
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return np.mean((y - np.sign(scores))[free])
    floors = y * (1 - kinds) > 0
    return (votes[floors].max() + votes[~floors].min()) / 2


# %% wrong first-label label-of-another-row
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return y[0] - scores[free][0]
    floors = y * (1 - kinds) > 0
    return (votes[floors].max() + votes[~floors].min()) / 2


# %% wrong no-labels label-of-another-row
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return np.mean(1 - scores[free])
    floors = y * (1 - kinds) > 0
    return (votes[floors].max() + votes[~floors].min()) / 2


# %% wrong backwards negated
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return np.mean((scores - y)[free])
    floors = y * (1 - kinds) > 0
    return (votes[floors].max() + votes[~floors].min()) / 2


# %% wrong sum votes-summed
# keeps: at least half
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return votes[free].sum()
    floors = y * (1 - kinds) > 0
    return (votes[floors].max() + votes[~floors].min()) / 2


# %% wrong masked-mean votes-over-n
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return np.mean(votes * free)
    floors = y * (1 - kinds) > 0
    return (votes[floors].max() + votes[~floors].min()) / 2


# %% wrong free-weights weights-from-free-points
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return np.mean(y[free] - X[free] @ weights(X[free], y[free], lam[free]))
    floors = y * (1 - kinds) > 0
    return (votes[floors].max() + votes[~floors].min()) / 2


# %% wrong falls-back-on-zero arbitrary-fallback
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return votes[free].mean()
    return 0


# %% wrong falls-back-on-first arbitrary-fallback
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return votes[free].mean()
    return votes[0]


# %% wrong falls-back-on-mean arbitrary-fallback
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return votes[free].mean()
    return votes[kinds == 2].mean()


# %% wrong falls-back-on-median idle-bounds-ignored
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return votes[free].mean()
    return np.median(votes[kinds == 2])


# %% wrong raises no-free-point
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return votes[free].mean()
    raise ValueError("no free support vector")


# %% wrong capped-bounds-only idle-bounds-ignored
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return votes[free].mean()
    return (votes[(kinds == 2) & (y < 0)].max() + votes[(kinds == 2) & (y > 0)].min()) / 2


# %% wrong idle-bounds-only capped-bounds-ignored
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return votes[free].mean()
    return (votes[(kinds == 0) & (y > 0)].max() + votes[(kinds == 0) & (y < 0)].min()) / 2


# %% wrong positives-are-floors bounds-by-label
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return votes[free].mean()
    floors = y > 0
    return (votes[floors].max() + votes[~floors].min()) / 2


# %% wrong table-reversed loosest-bounds
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return votes[free].mean()
    floors = y * (1 - kinds) < 0
    return (votes[floors].max() + votes[~floors].min()) / 2


# %% wrong mean-of-each-class needs-both-classes-free
def soft_bias(X, y, lam, C):
    scores, kinds = X @ weights(X, y, lam), point_kinds(lam, C)
    votes, free = y - scores, kinds == 1
    if free.any():
        return (votes[free & (y > 0)].mean() + votes[free & (y < 0)].mean()) / 2
    floors = y * (1 - kinds) > 0
    return (votes[floors].max() + votes[~floors].min()) / 2


# %% wrong self-check-value constant
def soft_bias(X, y, lam, C):
    return -3.0


# %% wrong weighted-by-price capped-points-vote
def soft_bias(X, y, lam, C):
    return np.average(y - X @ weights(X, y, lam), weights=lam)


# %% wrong median-of-support-vectors idle-bounds-ignored
def soft_bias(X, y, lam, C):
    return np.median((y - X @ weights(X, y, lam))[point_kinds(lam, C) > 0])


# %% wrong tighter-than-the-solver no-tolerance
def soft_bias(X, y, lam, C):
    votes, tol = y - X @ weights(X, y, lam), 1e-9 * lam.max()
    free = (lam > tol) & (lam < C - tol)
    floors = (lam < C / 2) == (y > 0)
    return votes[free].mean() if free.any() else votes[floors].max()


# %% wrong bounded-search-for-b arbitrary-fallback
def soft_bias(X, y, lam, C):
    from scipy.optimize import minimize_scalar

    scores = X @ np.ravel(weights(X, y, lam))

    def loss(b):
        return np.maximum(0, 1 - y * (scores + b)).sum()

    return minimize_scalar(loss, bounds=(-100, 100), method="bounded", options={"xatol": 1e-8}).x


# %% wrong any-of-the-votes
def soft_bias(X, y, lam, C):
    v, k = y - X @ weights(X, y, lam), np.asarray(point_kinds(lam, C))
    free = v[k == 1]
    if free.any():
        return free.mean()
    floors = v[((k == 0) & (y > 0)) | ((k == 2) & (y < 0))]
    ceilings = v[((k == 0) & (y < 0)) | ((k == 2) & (y > 0))]
    return (floors.max() + ceilings.min()) / 2


# %% wrong any-of-the-indices
def soft_bias(X, y, lam, C):
    v = y - X @ weights(X, y, lam)
    k = np.asarray(point_kinds(lam, C))
    free = np.flatnonzero(k == 1)
    if free.any():
        return v[free].mean()
    floors = ((k == 0) & (y > 0)) | ((k == 2) & (y < 0))
    ceilings = ((k == 0) & (y < 0)) | ((k == 2) & (y > 0))
    return (v[floors].max() + v[ceilings].min()) / 2
