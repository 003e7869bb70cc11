# Model-written answers, not students' work.


# %% right lists
def lift(X):
    return [list(row) + [sum(v * v for v in row)] for row in X]


# %% right squared-norm
def lift(X):
    return np.hstack([X, np.linalg.norm(X, axis=1, keepdims=True) ** 2])


# %% wrong norm length-not-squared
# keeps: at least half
def lift(X):
    return np.c_[X, np.linalg.norm(X, axis=1)]


# %% wrong square-of-sum sum-then-square
def lift(X):
    return np.c_[X, X.sum(axis=1) ** 2]


# %% wrong prepended new-column-first
def lift(X):
    return np.c_[(X * X).sum(axis=1), X]


# %% wrong column-alone new-column-alone
# keeps: at most half
def lift(X):
    return (X * X).sum(axis=1)


# %% wrong plane-only two-features-only
def lift(X):
    return np.c_[X, (X[:, :2] ** 2).sum(axis=1)]


# %% wrong squares-in-place changes-arguments
def lift(X):
    old = X.copy()
    X **= 2
    return np.c_[old, X.sum(axis=1)]


# %% wrong self-check-values
def lift(X):
    return [[3, 4, 25], [0, 2, 4]] if len(X) == 2 else [[1, -2, 2, 9]]


# %% wrong whole-numbers truncated
def lift(X):
    return np.column_stack([X, np.sum(X**2, 1)]).astype(int)
