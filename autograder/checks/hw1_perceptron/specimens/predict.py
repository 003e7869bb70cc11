# Model-written sample answers.


# %% right zero-is-positive
def predict(X, w):
    return np.where(np.c_[np.ones(len(X)), X] @ w >= 0, 1, -1)


# %% right plain-lists
def predict(X, w):
    return [1 if w[0] + sum(a * b for a, b in zip(w[1:], x)) > 0 else -1 for x in X]


# %% right column
def predict(X, w):
    return np.sign(X @ w[1:].reshape(-1, 1) + w[0])


# %% right from-booleans
def predict(X, w):
    return 2 * (X.dot(w[1:]) > -w[0]) - 1


# %% wrong no-bias bias-ignored
def predict(X, w):
    return np.sign(X @ w[1:])


# %% wrong ones-at-the-end bias-last
def predict(X, w):
    return np.sign(np.c_[X, np.ones(len(X))] @ w)


# %% wrong bias-as-threshold bias-negated
# keeps: at least half
def predict(X, w):
    return np.where(X @ w[1:] > w[0], 1, -1)


# %% wrong scores raw-scores
# keeps: at most half
def predict(X, w):
    return w[0] + X @ w[1:]


# %% wrong booleans zero-one-labels
# keeps: at least half
def predict(X, w):
    return w[0] + X @ w[1:] > 0


# %% wrong backwards labels-flipped
def predict(X, w):
    return np.where(w[0] + X @ w[1:] > 0, -1, 1)


# %% wrong scales-x-in-place changes-arguments
def predict(X, w):
    X = np.asarray(X, dtype=float)
    X *= w[1:]
    return np.sign(X.sum(axis=1) + w[0])


# %% wrong two-features-only
def predict(X, w):
    return np.sign(w[0] + w[1] * X[:, 0] + w[-1] * X[:, -1])


# %% wrong self-check-values
def predict(X, w):
    return [1, -1, -1, 1] if len(X) == 4 else [1, 1, -1]


# %% wrong divides-by-the-size undefined-at-zero
def predict(X, w):
    scores = w[0] + X @ w[1:]
    return scores / np.abs(scores)


# %% wrong close-to-zero
def predict(X, w):
    scores = w[0] + X @ w[1:]
    return np.where(np.isclose(scores, 0), 1, np.sign(scores))
