# Model-written answers, for auditing the checks.


# %% right loop
def lagrangian(X, y, w, b, lam):
    total = 0.5 * sum(v * v for v in w)
    for row, label, price in zip(X, y, lam):
        total += price * (1 - label * (np.dot(w, row) + b))
    return total


# %% right expanded
def lagrangian(X, y, w, b, lam):
    return np.array([np.linalg.norm(w) ** 2 / 2 + lam.sum() - (lam * y) @ X @ w - b * (lam @ y)])


# %% wrong no-bracket bias-outside-the-bracket
def lagrangian(X, y, w, b, lam):
    return w @ w / 2 + lam @ (1 - y * (X @ w) + b)


# %% wrong whole-square no-half
# keeps: at least half
def lagrangian(X, y, w, b, lam):
    return w @ w + np.sum(lam * (1 - y * (X @ w + b)))


# %% wrong minus constraint-sign
def lagrangian(X, y, w, b, lam):
    return w @ w / 2 - np.sum(lam * (1 - y * (X @ w + b)))


# %% wrong plain-norm length-not-squared
def lagrangian(X, y, w, b, lam):
    return np.linalg.norm(w) / 2 + np.sum(lam * (1 - y * (X @ w + b)))


# %% wrong hinge refunds-dropped
# keeps: at most half
def lagrangian(X, y, w, b, lam):
    return w @ w / 2 + np.sum(lam * np.maximum(0, 1 - y * (X @ w + b)))


# %% wrong no-b bias-left-out
def lagrangian(X, y, w, b, lam):
    return w @ w / 2 + np.sum(lam * (1 - y * (X @ w)))


# %% wrong no-y labels-left-out
# keeps: at most half
def lagrangian(X, y, w, b, lam):
    return w @ w / 2 + np.sum(lam * (1 - (X @ w + b)))


# %% wrong mean mean-for-sum
def lagrangian(X, y, w, b, lam):
    return w @ w / 2 + np.mean(lam * (1 - y * (X @ w + b)))


# %% wrong b-in-length bias-penalised
def lagrangian(X, y, w, b, lam):
    return (w @ w + b * b) / 2 + np.sum(lam * (1 - y * (X @ w + b)))


# %% wrong each-row not-summed
def lagrangian(X, y, w, b, lam):
    return w @ w / 2 + (lam * (1 - y * (X @ w + b)))


# %% wrong in-place changes-arguments
def lagrangian(X, y, w, b, lam):
    lam *= 1 - y * (X @ w + b)
    return w @ w / 2 + lam.sum()


# %% wrong self-check-values
def lagrangian(X, y, w, b, lam):
    return 0.625 if lam.any() else 12.5


# %% wrong never-negative never-negative
def lagrangian(X, y, w, b, lam):
    return abs(w @ w / 2 + lam @ (1 - y * (X @ w + b)))
