# Model-written sample answers.


# %% right product-of-scores
def disagreement(X, f, g):
    Z = np.c_[np.ones(len(X)), X]
    return float(np.sum((Z @ f) * (Z @ g) < 0)) / len(X)


# %% right one-minus-agreement
def disagreement(X, f, g):
    return 1 - sum(a == b for a, b in zip(predict(X, f), predict(X, g))) / len(X)


# %% right half-the-gap
def disagreement(X, f, g):
    return np.abs(predict(X, f) - predict(X, g)).mean() / 2


# %% wrong counts count
def disagreement(X, f, g):
    return np.sum(predict(X, f) != predict(X, g))


# %% wrong out-of-100 percent
# keeps: at least half
def disagreement(X, f, g):
    return 100 * np.mean(predict(X, f) != predict(X, g))


# %% wrong equal agreement
def disagreement(X, f, g):
    return np.mean(predict(X, f) == predict(X, g))


# %% wrong gap-not-halved doubled
def disagreement(X, f, g):
    return np.abs(predict(X, f) - predict(X, g)).mean()


# %% wrong compares-scores raw-scores
# keeps: at most half
def disagreement(X, f, g):
    return np.mean(X @ f[1:] + f[0] != X @ g[1:] + g[0])


# %% wrong gap-between-scores raw-scores
def disagreement(X, f, g):
    return np.mean(np.abs(X @ (f - g)[1:] + f[0] - g[0]))


# %% wrong no-bias bias-ignored
def disagreement(X, f, g):
    return np.mean(np.sign(X @ f[1:]) != np.sign(X @ g[1:]))


# %% wrong f-only one-direction
def disagreement(X, f, g):
    return np.mean(predict(X, f) > predict(X, g))


# %% wrong differences-cancel one-direction
def disagreement(X, f, g):
    return abs(np.mean(predict(X, f) - predict(X, g))) / 2


# %% wrong two-decimals rounded
# keeps: at least half
def disagreement(X, f, g):
    return round(np.mean(predict(X, f) != predict(X, g)), 2)


# %% wrong always-zero constant
def disagreement(X, f, g):
    return 0.0


# %% wrong every-entry divided-by-size
def disagreement(X, f, g):
    return np.sum(predict(X, f) != predict(X, g)) / X.size


# %% wrong weights-in-the-type-of-x
def disagreement(X, f, g):
    both = np.column_stack([f, g]).astype(X.dtype)
    positive = X @ both[1:] + both[0] > 0
    return np.mean(positive[:, 0] != positive[:, 1])
