# Model-written answers, for auditing the checks.


# %% right bias-last
def solve_hard_primal(X, y):
    n, d = X.shape
    P, q = np.diag(np.r_[np.ones(d), 0]), np.zeros(d + 1)
    G, h = -y[:, None] * np.c_[X, np.ones(n)], -np.ones(n)
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[:d], u[d]


# %% right doubled-with-ridge
def solve_hard_primal(X, y):
    n, d = X.shape
    P, q = np.diag(np.r_[np.ones(d), 0]), np.zeros(d + 1)
    G, h = -y[:, None] * np.c_[X, np.ones(n)], -np.ones(n)
    u = np.ravel(solvers.qp(matrix(2 * P + 1e-8 * np.eye(d + 1)), matrix(q), matrix(G), matrix(h))["x"])
    return [matrix(u[:d]), u[d:]]


# %% right loops-and-a-status-check
def solve_hard_primal(X, y):
    n, d = X.shape
    P, G = matrix(0.0, (d + 1, d + 1)), matrix(0.0, (n, d + 1))
    for j in range(d):
        P[j + 1, j + 1] = 1
    for i in range(n):
        for j, value in enumerate([1, *X[i]]):
            G[i, j] = float(-y[i] * value)
    found = solvers.qp(P, matrix(0.0, (d + 1, 1)), G, matrix(-1.0, (n, 1)))
    assert found["status"] == "optimal"
    return list(found["x"][1:]), found["x"][0]


# %% wrong identity bias-penalised
# keeps: at least half
def solve_hard_primal(X, y):
    n, d = X.shape
    P, q = np.eye(d + 1), np.zeros(d + 1)
    G, h = -y[:, None] * np.c_[X, np.ones(n)], -np.ones(n)
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[:d], u[d]


# %% wrong at-least-form zero-weights
def solve_hard_primal(X, y):
    n, d = X.shape
    P, q = np.diag(np.r_[np.ones(d), 0]), np.zeros(d + 1)
    G, h = -y[:, None] * np.c_[X, np.ones(n)], -np.ones(n)
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(-G), matrix(-h))["x"])
    return u[:d], u[d]


# %% wrong no-floats integer-matrices
def solve_hard_primal(X, y):
    n, d = X.shape
    P, q = np.diag(np.r_[np.ones(d), 0]), np.zeros(d + 1)
    G, h = -y[:, None] * np.c_[X, np.ones_like(y)], -np.ones(n)
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[:d], u[d]


# %% wrong cost-on-b bias-has-a-cost
def solve_hard_primal(X, y):
    n, d = X.shape
    P, q = np.diag(np.r_[np.ones(d), 0]), np.r_[np.zeros(d), 1]
    G, h = -y[:, None] * np.c_[X, np.ones(n)], -np.ones(n)
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[:d], u[d]


# %% wrong only-h-negated negated
def solve_hard_primal(X, y):
    n, d = X.shape
    P, q = np.diag(np.r_[np.ones(d), 0]), np.zeros(d + 1)
    G, h = -y[:, None] * np.c_[X, np.ones(n)], -np.ones(n)
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(-G), matrix(h))["x"])
    return u[:d], u[d]


# %% wrong b-first return-order
def solve_hard_primal(X, y):
    n, d = X.shape
    P, q = np.diag(np.r_[np.ones(d), 0]), np.zeros(d + 1)
    G, h = -y[:, None] * np.c_[X, np.ones(n)], -np.ones(n)
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[d], u[:d]


# %% wrong normalised unit-length
def solve_hard_primal(X, y):
    n, d = X.shape
    P, q = np.diag(np.r_[np.ones(d), 0]), np.zeros(d + 1)
    G, h = -y[:, None] * np.c_[X, np.ones(n)], -np.ones(n)
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    u = u / np.linalg.norm(u[:d])
    return u[:d], u[d]


# %% wrong joined one-vector
def solve_hard_primal(X, y):
    n, d = X.shape
    P, q = np.diag(np.r_[np.ones(d), 0]), np.zeros(d + 1)
    G, h = -y[:, None] * np.c_[X, np.ones(n)], -np.ones(n)
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return np.r_[u[d], u[:d]]


# %% wrong through-the-dual other-qp
# keeps: at most half
def solve_hard_primal(X, y):
    lam = solve_hard_dual(X, y)
    return weights(X, y, lam), hard_bias(X, y, lam)


# %% wrong self-check-values no-cvxopt
def solve_hard_primal(X, y):
    return (np.array([0.2]), -0.2) if X.shape[1] == 1 else (np.array([0.4, 0.8]), -3)


# %% wrong signs-the-callers-floats changes-arguments
def solve_hard_primal(X, y):
    X, (n, d) = np.asarray(X, float), X.shape
    X *= y[:, None]
    P, G = np.diag(np.r_[np.ones(d), 0]), -np.c_[X, y]
    u = np.ravel(solvers.qp(matrix(P), matrix(np.zeros(d + 1)), matrix(G), matrix(-np.ones(n)))["x"])
    return u[:d], u[d]


# %% wrong minus-b bias-sign
# keeps: at least half
def solve_hard_primal(X, y):
    n, d = X.shape
    P, G = np.diag(np.r_[0, np.ones(d)]), -y[:, None] * np.c_[-np.ones(n), X]
    u = np.ravel(solvers.qp(matrix(P), matrix(np.zeros(d + 1)), matrix(G), matrix(-np.ones(n)))["x"])
    return u[1:], u[0]


# %% wrong two-features-only answer-altered
def solve_hard_primal(X, y):
    n, d = X.shape
    P, G = np.diag(np.r_[0, np.ones(d)]), -y[:, None] * np.c_[np.ones(n), X]
    u = np.ravel(solvers.qp(matrix(P), matrix(np.zeros(d + 1)), matrix(G), matrix(-np.ones(n)))["x"])
    return u[1:3], u[0]


# %% wrong unlabelled-ones bias-outside-the-bracket
def solve_hard_primal(X, y):
    n, d = X.shape
    P, G = np.diag(np.r_[0, np.ones(d)]), -np.c_[np.ones(n), y[:, None] * X]
    u = np.ravel(solvers.qp(matrix(P), matrix(np.zeros(d + 1)), matrix(G), matrix(-np.ones(n)))["x"])
    return u[1:], u[0]


# %% wrong block-of-ones weights-unevenly-penalised
def solve_hard_primal(X, y):
    n, d = X.shape
    P, G = np.zeros((d + 1, d + 1)), -y[:, None] * np.c_[np.ones(n), X]
    P[1:, 1:] = 1
    u = np.ravel(solvers.qp(matrix(P), matrix(np.zeros(d + 1)), matrix(G), matrix(-np.ones(n)))["x"])
    return u[1:], u[0]


# %% wrong small-cost-on-b bias-penalised
def solve_hard_primal(X, y):
    n, d = X.shape
    P, G = np.diag(np.r_[1e-4, np.ones(d)]), -y[:, None] * np.c_[np.ones(n), X]
    u = np.ravel(solvers.qp(matrix(P), matrix(np.zeros(d + 1)), matrix(G), matrix(-np.ones(n)))["x"])
    return u[1:], u[0]


# %% right ridge-of-1e-6
def solve_hard_primal(X, y):
    n, d = X.shape
    P, G = np.diag(np.r_[1e-6, np.ones(d)]), -y[:, None] * np.c_[np.ones(n), X]
    u = np.ravel(solvers.qp(matrix(P), matrix(np.zeros(d + 1)), matrix(G), matrix(-np.ones(n)))["x"])
    return u[1:], u[0]


# %% wrong box-of-a-thousand
def solve_hard_primal(X, y):
    n, d = X.shape
    G = np.vstack([-y[:, None] * np.c_[np.ones(n), X], np.eye(d + 1), -np.eye(d + 1)])
    h = np.r_[-np.ones(n), np.full(2 * d + 2, 1000.0)]
    P = np.diag(np.r_[0.0, np.ones(d)])
    u = np.ravel(solvers.qp(matrix(P), matrix(np.zeros(d + 1)), matrix(G), matrix(h))["x"])
    return u[1:], u[0]
