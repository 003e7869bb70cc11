# Model-written answers.


# %% right nested-lists
def qp_matrices(X, y):
    n, d = len(X), len(X[0])
    Q = [[int(i == j > 0) for j in range(d + 1)] for i in range(d + 1)]
    A = [[label] + [label * v for v in row] for row, label in zip(X, y)]
    return [Q, [0] * (d + 1), A, [1] * n]


# %% right blocks-and-columns
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.block([[0, np.zeros((1, d))], [np.zeros((d, 1)), np.identity(d)]])
    return Q, np.zeros((d + 1, 1)), np.diag(y) @ np.hstack([np.ones((n, 1)), X]), np.ones((n, 1))


# %% right cvxopt-matrices
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d)
    A = y[:, None] * np.c_[np.ones(n), X]
    return matrix(Q), matrix(0.0, (d + 1, 1)), matrix(A), matrix(1.0, (n, 1))


# %% right doubled-objective
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d)
    A = y[:, None] * np.c_[np.ones(n), X]
    return 2 * Q, np.zeros(d + 1), A, np.ones(n)


# %% right tiny-ridge
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([1e-6] + [1.0] * d)
    A = y[:, None] * np.c_[np.ones(n), X]
    return Q, np.zeros(d + 1), A, np.ones(n)


# %% right ridge-on-everything
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d) + 1e-8 * np.eye(d + 1)
    A = y[:, None] * np.c_[np.ones(n), X]
    return Q, np.zeros(d + 1), A, np.ones(n)


# %% right grouped-by-class
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d)
    A = np.vstack([np.insert(X[y == 1], 0, 1, axis=1), -np.insert(X[y == -1], 0, 1, axis=1)])
    return Q, np.zeros(d + 1), A, np.ones(n)


# %% right numpy-matrix
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d)
    A = y[:, None] * np.c_[np.ones(n), X]
    return np.matrix(Q), np.zeros(d + 1), np.matrix(A), np.ones(n)


# %% wrong identity bias-penalised
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.eye(d + 1)
    A = y[:, None] * np.c_[np.ones(n), X]
    return Q, np.zeros(d + 1), A, np.ones(n)


# %% wrong at-most-form solver-form
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d)
    A = y[:, None] * np.c_[np.ones(n), X]
    return Q, np.zeros(d + 1), -A, -np.ones(n)


# %% wrong c-as-on-the-slide c-length
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d)
    A = y[:, None] * np.c_[np.ones(n), X]
    return Q, np.zeros(d + 1), A, np.ones(d)


# %% wrong large-ridge bias-penalised
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([1e-4] + [1.0] * d)
    A = y[:, None] * np.c_[np.ones(n), X]
    return Q, np.zeros(d + 1), A, np.ones(n)


# %% wrong cost-on-the-bias linear-cost
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d)
    A = y[:, None] * np.c_[np.ones(n), X]
    return Q, np.eye(d + 1)[0], A, np.ones(n)


# %% wrong p-from-the-dual linear-cost
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d)
    A = y[:, None] * np.c_[np.ones(n), X]
    return Q, -np.ones(d + 1), A, np.ones(n)


# %% wrong bias-at-the-end bias-last
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([1.0] * d + [0.0])
    A = y[:, None] * np.c_[X, np.ones(n)]
    return Q, np.zeros(d + 1), A, np.ones(n)


# %% wrong ones-at-the-end bias-last
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d)
    A = y[:, None] * np.c_[X, np.ones(n)]
    return Q, np.zeros(d + 1), A, np.ones(n)


# %% wrong c-negated solver-form
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d)
    A = y[:, None] * np.c_[np.ones(n), X]
    return Q, np.zeros(d + 1), A, -np.ones(n)


# %% wrong c-of-zeros c-value
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d)
    A = y[:, None] * np.c_[np.ones(n), X]
    return Q, np.zeros(d + 1), A, np.zeros(n)


# %% wrong unsigned-rows labels-ignored
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d)
    A = np.c_[np.ones(n), X]
    return Q, np.zeros(d + 1), A, np.ones(n)


# %% wrong unsigned-ones bias-column
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d)
    A = np.c_[np.ones(n), y[:, None] * X]
    return Q, np.zeros(d + 1), A, np.ones(n)


# %% wrong threshold bias-negated
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d)
    A = y[:, None] * np.c_[-np.ones(n), X]
    return Q, np.zeros(d + 1), A, np.ones(n)


# %% wrong point-a-column transposed
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d)
    A = y[:, None] * np.c_[np.ones(n), X]
    return Q, np.zeros(d + 1), A.T, np.ones(n)


# %% wrong through-the-origin no-bias
def qp_matrices(X, y):
    n, d = X.shape
    return np.eye(d), np.zeros(d), y[:, None] * X, np.ones(n)


# %% wrong integer-array truncated
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d)
    A = np.array([[0] * (d + 1)] * n)
    A[:] = y[:, None] * np.c_[np.ones(n), X]
    return Q, np.zeros(d + 1), A, np.ones(n)


# %% wrong matrices-first return-order
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d)
    A = y[:, None] * np.c_[np.ones(n), X]
    return Q, A, np.zeros(d + 1), np.ones(n)


# %% wrong signs-rows-in-place changes-arguments
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0] * d)
    X[y == -1] *= -1
    A = np.c_[y, X]
    return Q, np.zeros(d + 1), A, np.ones(n)


# %% wrong three-unknowns
def qp_matrices(X, y):
    n, d = X.shape
    Q = np.diag([0.0] + [1.0, 1.0])
    A = y[:, None] * np.c_[np.ones(n), X]
    return Q, np.zeros(d + 1), A, np.ones(n)


# %% wrong p-for-two-features
def qp_matrices(X, y):
    n, d = X.shape
    return np.diag([0.0] + [1.0] * d), np.zeros(3), y[:, None] * np.c_[np.ones(n), X], np.ones(n)


# %% right unit-rows-by-class
def qp_matrices(X, y):
    rows, c = [], []
    for label in (1, -1):
        for x in X[y == label]:
            row = label * np.r_[1.0, x]
            size = np.linalg.norm(row)
            rows.append(row / size)
            c.append(1 / size)
    d = X.shape[1]
    return np.diag([0.0] + [2.0] * d), np.zeros(d + 1), np.array(rows), np.array(c)
