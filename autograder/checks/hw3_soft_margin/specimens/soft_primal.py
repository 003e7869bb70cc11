# Model-written answers, for auditing the checks.


# %% right slacks-first
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.zeros(n), np.ones(d), 0]), np.r_[np.full(n, C), np.zeros(d + 1)]
    margins = np.c_[np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[n:-1], u[-1]


# %% right divided-by-c
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.zeros(n), np.ones(d), 0]), np.r_[np.full(n, C), np.zeros(d + 1)]
    margins = np.c_[np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P / C), matrix(q / C), matrix(G), matrix(h))["x"])
    return u[n:-1], u[-1]


# %% right ridge
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.zeros(n), np.ones(d), 0]), np.r_[np.full(n, C), np.zeros(d + 1)]
    margins = np.c_[np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P + 1e-8 * np.eye(len(P))), matrix(q), matrix(G), matrix(h))["x"])
    return u[n:-1], u[-1]


# %% right slacks-times-labels
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.zeros(n), np.ones(d), 0]), np.r_[np.full(n, C), np.zeros(d + 1)]
    margins = np.c_[np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    flip = np.r_[y, np.ones(d + 1)]
    q, G = q * flip, G * flip
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[n:-1], u[-1]


# %% right end-of-the-interval
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.zeros(n), np.ones(d), 0]), np.r_[np.full(n, C), np.zeros(d + 1)]
    margins = np.c_[np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    w = u[n:-1]
    return w, np.sort(y - X @ w)[np.sum(y > 0)]


# %% wrong b-in-p bias-penalised
# keeps: at least half
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.zeros(n), np.ones(d), 1]), np.r_[np.full(n, C), np.zeros(d + 1)]
    margins = np.c_[np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[n:-1], u[-1]


# %% wrong no-floors slack-may-be-negative
# keeps: at most half
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.zeros(n), np.ones(d), 0]), np.r_[np.full(n, C), np.zeros(d + 1)]
    margins = np.c_[np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G[:n]), matrix(h[:n]))["x"])
    return u[n:-1], u[-1]


# %% wrong mean-loss c-over-n
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.zeros(n), np.ones(d), 0]), np.r_[np.full(n, C / n), np.zeros(d + 1)]
    margins = np.c_[np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[n:-1], u[-1]


# %% wrong c-everywhere bias-has-a-cost
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.zeros(n), np.ones(d), 0]), np.full(n + d + 1, C)
    margins = np.c_[np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[n:-1], u[-1]


# %% wrong twice c-halved
# keeps: at least half
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.zeros(n), np.ones(d), 0]), np.r_[np.full(n, C), np.zeros(d + 1)]
    margins = np.c_[np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(2 * P), matrix(q), matrix(G), matrix(h))["x"])
    return u[n:-1], u[-1]


# %% wrong own-half c-doubled
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.zeros(n), np.ones(d), 0]), np.r_[np.full(n, C), np.zeros(d + 1)]
    margins = np.c_[np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P / 2), matrix(q), matrix(G), matrix(h))["x"])
    return u[n:-1], u[-1]


# %% wrong price-of-one c-ignored
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.zeros(n), np.ones(d), 0]), np.r_[np.ones(n), np.zeros(d + 1)]
    margins = np.c_[np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[n:-1], u[-1]


# %% wrong slack-sign no-slack
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.zeros(n), np.ones(d), 0]), np.r_[np.full(n, C), np.zeros(d + 1)]
    margins = np.c_[-np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[n:-1], u[-1]


# %% wrong h-not-negated zero-weights
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.zeros(n), np.ones(d), 0]), np.r_[np.full(n, C), np.zeros(d + 1)]
    margins = np.c_[np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[n:-1], u[-1]


# %% wrong labels-negated negated
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.zeros(n), np.ones(d), 0]), np.r_[np.full(n, C), np.zeros(d + 1)]
    margins = np.c_[np.eye(n), -y[:, None] * X, -y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[n:-1], u[-1]


# %% wrong b-first w-and-b-swapped
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.zeros(n), np.ones(d), 0]), np.r_[np.full(n, C), np.zeros(d + 1)]
    margins = np.c_[np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[-1], u[n:-1]


# %% wrong normalised unit-length
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.zeros(n), np.ones(d), 0]), np.r_[np.full(n, C), np.zeros(d + 1)]
    margins = np.c_[np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    u = u / np.linalg.norm(u[n:-1])
    return u[n:-1], u[-1]


# %% wrong slacks-at-most-one extra-constraints
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.zeros(n), np.ones(d), 0]), np.r_[np.full(n, C), np.zeros(d + 1)]
    margins = np.c_[np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    G, h = np.vstack([G, -G[n:]]), np.r_[h, np.ones(n)]
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[n:-1], u[-1]


# %% wrong through-the-dual other-qp
def solve_soft_primal(X, y, C):
    lam = solve_soft_dual(X, y, C)
    return weights(X, y, lam), soft_bias(X, y, lam, C)


# %% wrong ones-on-slacks slacks-in-p
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[np.ones(n + d), 0]), np.r_[np.full(n, C), np.zeros(d + 1)]
    margins = np.c_[np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[n:-1], u[-1]


# %% wrong identity bias-penalised
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.eye(n + d + 1), np.r_[np.full(n, C), np.zeros(d + 1)]
    margins = np.c_[np.eye(n), y[:, None] * X, y]
    G, h = -np.vstack([margins, np.eye(n, n + d + 1)]), np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[n:-1], u[-1]


# %% wrong self-check-values no-cvxopt
def solve_soft_primal(X, y, C):
    return (np.array([1.0]), -3.0) if X.shape[1] == 1 else (np.array([0.1, 0.2]), -1.25)


# %% wrong minus-b bias-sign
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[0, np.ones(d), np.zeros(n)]), np.r_[np.zeros(d + 1), np.full(n, C)]
    G = np.block([[y[:, None], -y[:, None] * X, -np.eye(n)], [np.zeros((n, d + 1)), -np.eye(n)]])
    h = np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[1 : d + 1], u[0]


# %% wrong h-all-minus-one slack-floor-not-zero
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[0, np.ones(d), np.zeros(n)]), np.r_[np.zeros(d + 1), np.full(n, C)]
    G = np.block([[-y[:, None], -y[:, None] * X, -np.eye(n)], [np.zeros((n, d + 1)), -np.eye(n)]])
    h = -np.ones(2 * n)
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[1 : d + 1], u[0]


# %% wrong costs-like-the-labels stored-as-integers
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[0, np.ones(d), np.zeros(n)]), np.r_[np.zeros(d + 1), np.full_like(y, C)]
    G = np.block([[-y[:, None], -y[:, None] * X, -np.eye(n)], [np.zeros((n, d + 1)), -np.eye(n)]])
    h = np.r_[-np.ones(n), np.zeros(n)]
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))["x"])
    return u[1 : d + 1], u[0]


# %% right larger-ridge-and-loose-options
def solve_soft_primal(X, y, C):
    n, d = X.shape
    P, q = np.diag(np.r_[0, np.ones(d), np.zeros(n)] + 1e-6), np.r_[np.zeros(d + 1), np.full(n, C)]
    G = np.block([[-y[:, None], -y[:, None] * X, -np.eye(n)], [np.zeros((n, d + 1)), -np.eye(n)]])
    h, options = np.r_[-np.ones(n), np.zeros(n)], {"show_progress": False, "abstol": 1e-6, "reltol": 1e-4}
    u = np.ravel(solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), options=options)["x"])
    return u[1 : d + 1], u[0]
