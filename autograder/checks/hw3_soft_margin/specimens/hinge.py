# Model-written answers, for auditing the checks.


# %% right lists
def soft_objective(X, y, w, b, C):
    return sum(w**2) / 2 + C * sum(slacks(X, y, w, b))


def slacks(X, y, w, b):
    return [max(0, 1 - label * (row @ w + b)) for row, label in zip(X, y)]


# %% right column
def slacks(X, y, w, b):
    return np.clip(1 - y * (X.dot(w) + b), 0, None).reshape(-1, 1)


# %% wrong mean mean-for-sum
def soft_objective(X, y, w, b, C):
    return w @ w / 2 + C * np.mean(slacks(X, y, w, b))


# %% wrong negative slack-not-clipped
# keeps: at most half
def slacks(X, y, w, b):
    return 1 - y * (X @ w + b)


# %% wrong whole-square no-half
# keeps: at least half
def soft_objective(X, y, w, b, C):
    return w @ w + C * np.sum(slacks(X, y, w, b))


# %% wrong from-boundary perceptron-loss
# keeps: at most half
def slacks(X, y, w, b):
    return np.maximum(0, -y * (X @ w + b))


# %% wrong squared slack-squared
def slacks(X, y, w, b):
    return np.maximum(0, 1 - y * (X @ w + b)) ** 2


# %% wrong distance slack-as-distance
def slacks(X, y, w, b):
    return np.maximum(0, 1 - y * (X @ w + b) / np.linalg.norm(w))


# %% wrong signs signs-for-scores
def slacks(X, y, w, b):
    return np.maximum(0, 1 - y * np.sign(X @ w + b))


# %% wrong no-b bias-left-out
def slacks(X, y, w, b):
    return np.maximum(0, 1 - y * (X @ w))


# %% wrong no-y labels-left-out
def slacks(X, y, w, b):
    return np.maximum(0, 1 - (X @ w + b))


# %% wrong absolute slack-absolute
def slacks(X, y, w, b):
    return np.abs(1 - y * (X @ w + b))


# %% wrong plain-norm length-not-squared
def soft_objective(X, y, w, b, C):
    return np.linalg.norm(w) / 2 + C * np.sum(slacks(X, y, w, b))


# %% wrong ridge-style c-on-weights
def soft_objective(X, y, w, b, C):
    return C * w @ w / 2 + np.sum(slacks(X, y, w, b))


# %% wrong no-c c-ignored
def soft_objective(X, y, w, b, C):
    return w @ w / 2 + np.sum(slacks(X, y, w, b))


# %% wrong b-in-length bias-penalised
def soft_objective(X, y, w, b, C):
    return (w @ w + b * b) / 2 + C * np.sum(slacks(X, y, w, b))


# %% wrong each-row not-summed
def soft_objective(X, y, w, b, C):
    return w @ w / 2 + C * slacks(X, y, w, b)


# %% wrong wrong-bracket bias-outside-the-bracket
def slacks(X, y, w, b):
    return np.maximum(0, 1 - (y * (X @ w) + b))


# %% wrong mistakes-only mistakes-only
def slacks(X, y, w, b):
    margins = y * (X @ w + b)
    return np.where(margins < 0, 1 - margins, 0)


# %% wrong zeros-like-the-labels truncated
def slacks(X, y, w, b):
    losses = np.zeros_like(y)
    losses[:] = np.maximum(0, 1 - y * (X @ w + b))
    return losses


# %% wrong at-most-two slack-limited
def slacks(X, y, w, b):
    return np.clip(1 - y * (X @ w + b), 0, 2)


# %% wrong counts-violations violations-counted
def soft_objective(X, y, w, b, C):
    return w @ w / 2 + C * np.count_nonzero(slacks(X, y, w, b))
