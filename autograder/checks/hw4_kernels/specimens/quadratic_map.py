# Model-written answers, not students' work.


# %% right upper-triangle
def quadratic_features(X):
    Z = np.c_[X, np.ones(len(X))]
    i, j = np.triu_indices(Z.shape[1])
    return Z[:, i] * Z[:, j] * np.where(i == j, 1, np.sqrt(2))


# %% right row-by-row
def quadratic_features(X):
    from itertools import combinations
    from math import sqrt

    return [
        [v * v for v in x] + [sqrt(2) * u * v for u, v in combinations(x, 2)] + [sqrt(2) * v for v in x] + [1]
        for x in X.tolist()
    ]


# %% wrong plain-monomials root-two-missing
def quadratic_features(X):
    n, d = X.shape
    pairs = [X[:, i] * X[:, j] for i in range(d) for j in range(i + 1, d)]
    return np.column_stack([np.ones(n), X, X**2, *pairs])


# %% wrong plain-products root-two-missing
# keeps: at least half
def quadratic_features(X):
    n, d = X.shape
    pairs = [X[:, i] * X[:, j] for i in range(d) for j in range(i + 1, d)]
    return np.column_stack([np.ones(n), 2**0.5 * X, X**2, *pairs])


# %% wrong factor-two two-for-root-two
def quadratic_features(X):
    n, d = X.shape
    pairs = [2 * X[:, i] * X[:, j] for i in range(d) for j in range(i + 1, d)]
    return np.column_stack([np.ones(n), 2 * X, X**2, *pairs])


# %% wrong all-scaled squares-scaled
def quadratic_features(X):
    n, d = X.shape
    pairs = [2**0.5 * X[:, i] * X[:, j] for i in range(d) for j in range(i + 1, d)]
    return np.column_stack([np.ones(n), 2**0.5 * X, 2**0.5 * X**2, *pairs])


# %% wrong ordered-pairs pairs-twice
def quadratic_features(X):
    n, d = X.shape
    pairs = [2**0.5 * X[:, i] * X[:, j] for i in range(d) for j in range(d) if i != j]
    return np.column_stack([np.ones(n), 2**0.5 * X, X**2, *pairs])


# %% wrong no-ones constant-missing
def quadratic_features(X):
    n, d = X.shape
    pairs = [2**0.5 * X[:, i] * X[:, j] for i in range(d) for j in range(i + 1, d)]
    return np.column_stack([2**0.5 * X, X**2, *pairs])


# %% wrong neighbours-only pairs-missing
# keeps: at most half
def quadratic_features(X):
    n, d = X.shape
    pairs = [2**0.5 * X[:, i] * X[:, j] for i in range(d) for j in range(i + 1, d) if j == i + 1]
    return np.column_stack([np.ones(n), 2**0.5 * X, X**2, *pairs])


# %% wrong next-column-as-partner wrong-products
def quadratic_features(X):
    n, d = X.shape
    Z = [np.ones(n), *(2**0.5 * X.T), *(X.T**2)]
    for i in range(d):
        for j in range(i + 1, d):
            Z.append(2**0.5 * X[:, i] * X[:, i + 1])
    return np.array(Z).T


# %% wrong products-picked-by-being-nonzero wrong-products
def quadratic_features(X):
    n, d = X.shape
    Z = np.zeros((n, 1 + 2 * d + d * (d - 1) // 2))
    for row, x in zip(Z, X):
        upper = np.triu(np.outer(x, x), 1)
        terms = np.r_[1, 2**0.5 * x, x**2, 2**0.5 * upper[upper != 0]]
        row[: len(terms)] = terms
    return Z
