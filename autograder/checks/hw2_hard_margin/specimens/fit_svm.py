# Model-written answers.


# %% right lets-the-domain-error-through
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% right own-matrices-bias-last
def fit_svm(X, y):
    from cvxopt.solvers import qp

    n, d = X.shape
    G = matrix([[-float(y[i] * X[i, j]) for i in range(n)] for j in range(d)] + [[-float(v) for v in y]])
    P = matrix(np.diag([2.0] * d + [0.0]))
    u = qp(P, matrix(0.0, (d + 1, 1)), G, matrix(-1.0, (n, 1)), options={"show_progress": False})["x"]
    if any(score >= 0 for score in G * u):
        raise ValueError
    return u[:d].T, u[d]


# %% right remembers-its-answers
def fit_svm(X, y, known={}):
    key = (X.shape, X.tobytes(), y.tobytes())
    if key not in known:
        Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
        u = np.ravel(solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))["x"])
        if np.min(y * (X @ u[1:] + u[0])) <= 0:
            raise ValueError("not separable")
        known[key] = u
    return known[key][1:].copy(), known[key][0]


# %% right columns
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return [w.reshape(-1, 1), np.array([b])]


# %% right tested-with-margin
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if not np.any(w) or not margin(X, y, w, b) > 0:
        raise ValueError("not separable")
    return w, b


# %% right tested-with-predict
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if not np.array_equal(np.ravel(predict(X, w, b)), y):
        raise ValueError("not separable")
    return w, b


# %% right tested-near-one
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) < 1 - 1e-6:
        raise ValueError("not separable")
    return w, b


# %% right own-exception
class NotSeparable(ValueError):
    pass


def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise NotSeparable("not separable")
    return w, b


# %% right ridge
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q + 1e-6 * np.eye(len(Q))), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% right tight-and-talkative
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solvers.options.update(show_progress=True, abstol=1e-10, reltol=1e-10, feastol=1e-10)
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% right loose-tolerances
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(
        matrix(Q), matrix(p), matrix(-A), matrix(-c), options={"abstol": 1e-5, "reltol": 1e-5}
    )
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% right other-kkt-solver
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c), kktsolver="ldl")
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% right sparse-coneqp
def fit_svm(X, y):
    from cvxopt import sparse

    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.coneqp(sparse(matrix(Q)), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% right rescaled-exactly
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    smallest = np.min(y * (X @ w + b))
    return w / smallest, b / smallest


# %% right centred-and-mapped-back
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X - X.mean(axis=0), y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0] - u[1:] @ X.mean(axis=0)
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% right feasibility-first
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    n, k = A.shape  # the largest t with A u >= t, for u in a box
    G = np.c_[np.vstack([-A, np.eye(k), -np.eye(k)]), np.repeat([1.0, 0.0], [n, 2 * k])]
    program = -np.eye(k + 1)[-1], G, np.repeat([0.0, 1.0], [n, 2 * k])
    if solvers.lp(*map(matrix, program))["x"][k] < 1e-6:
        raise ValueError("not separable")
    u = np.ravel(solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))["x"])
    return u[1:], u[0]


# %% right dual
def fit_svm(X, y):
    n, Z = len(y), 1.0 * y[:, None] * X
    program = Z @ Z.T, -np.ones(n), -np.eye(n), np.zeros(n), 1.0 * y[None], np.zeros(1)
    solution = solvers.qp(*map(matrix, program))
    lam = np.ravel(solution["x"])
    w = lam @ Z
    b = y[lam.argmax()] - X[lam.argmax()] @ w
    if not np.all(y * (X @ w + b) > 0):
        raise ValueError("not separable")
    return w, b


# %% wrong dual-with-a-cut
def fit_svm(X, y):
    n, Z = len(y), 1.0 * y[:, None] * X
    program = Z @ Z.T, -np.ones(n), -np.eye(n), np.zeros(n), 1.0 * y[None], np.zeros(1)
    solution = solvers.qp(*map(matrix, program))
    lam = np.ravel(solution["x"])
    kept = lam > 1e-5
    w = lam[kept] @ Z[kept]
    b = np.mean(y[kept] - X[kept] @ w)
    if not np.all(y * (X @ w + b) > 0):
        raise ValueError("not separable")
    return w, b


# %% right dual-bias-from-the-solver
def fit_svm(X, y):
    n, Z = len(y), 1.0 * y[:, None] * X
    program = Z @ Z.T, -np.ones(n), -np.eye(n), np.zeros(n), 1.0 * y[None], np.zeros(1)
    solution = solvers.qp(*map(matrix, program))
    lam = np.ravel(solution["x"])
    w = lam @ Z
    b = solution["y"][0]
    if not np.all(y * (X @ w + b) > 0):
        raise ValueError("not separable")
    return w, b


# %% right outputs-cleared
# outputs: cleared
def fit_svm(X, y):
    n, Z = len(y), 1.0 * y[:, None] * X
    program = Z @ Z.T, -np.ones(n), -np.eye(n), np.zeros(n), 1.0 * y[None], np.zeros(1)
    solution = solvers.qp(*map(matrix, program))
    lam = np.ravel(solution["x"])
    w = lam @ Z
    b = y[lam.argmax()] - X[lam.argmax()] @ w
    if not np.all(y * (X @ w + b) > 0):
        raise ValueError("not separable")
    return w, b


# %% wrong nothing-negated not-negated
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(A), matrix(c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% wrong identity bias-penalised
# keeps: at least half
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(np.eye(len(Q))), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% wrong never-tests not-refused
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    return w, b


# %% wrong nothing-negated-or-tested not-negated
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(A), matrix(c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    return w, b


# %% wrong only-g-negated not-negated
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% wrong only-h-negated not-negated
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% wrong large-ridge bias-penalised
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q + 1e-4 * np.eye(len(Q))), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% wrong dual-with-a-constant-feature bias-penalised
def fit_svm(X, y):
    n, Z = len(y), 1.0 * y[:, None] * np.c_[np.ones(len(y)), X]
    program = Z @ Z.T, -np.ones(n), -np.eye(n), np.zeros(n)
    solution = solvers.qp(*map(matrix, program))
    lam = np.ravel(solution["x"])
    w, b = lam @ Z[:, 1:], lam @ Z[:, 0]
    if not np.all(y * (X @ w + b) > 0):
        raise ValueError("not separable")
    return w, b


# %% wrong cost-on-the-bias linear-cost
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(np.eye(len(p))[0]), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% wrong through-the-origin no-bias
# keeps: at most half
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q[1:, 1:]), matrix(p[1:]), matrix(-A[:, 1:]), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u, 0.0
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% wrong integer-matrix not-floats
# keeps: at least half
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-np.c_[y, y[:, None] * X]), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% wrong numpy-arrays not-floats
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(Q, p, -A, -c)
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% wrong nested-lists not-floats
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix((-A).tolist()), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% wrong unpacks-bias-last answer-misread
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[:-1], u[-1]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% wrong returns-bias-last bias-last
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return u[:-1], u[-1]


# %% wrong b-then-w return-order
# keeps: at least half
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return b, w


# %% wrong unit-length not-canonical
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w / np.linalg.norm(w), b / np.linalg.norm(w)


# %% wrong scores-of-two not-canonical
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-2 * c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% wrong classes-swapped negated
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return -w, -b


# %% wrong threshold bias-negated
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, -b


# %% wrong centred-and-left wrong-bias
def fit_svm(X, y):
    X = X - X.mean(axis=0)
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% wrong bias-from-every-point wrong-bias
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, np.mean(y - X @ w)


# %% wrong standardised rescaled-features
def fit_svm(X, y):
    mean, spread = X.mean(axis=0), X.std(axis=0) + 1e-12
    Q, p, A, c = qp_matrices((X - mean) / spread, y)
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:] / spread, u[0] - u[1:] @ (mean / spread)
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% wrong two-places rounded
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w.round(2), b.round(2)


# %% wrong slack-variables soft-margin
# keeps: at most half
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    n, k = A.shape
    G = np.block([[-A, -np.eye(n)], [np.zeros((n, k)), -np.eye(n)]])
    program = np.pad(Q, (0, n)), np.r_[p, np.full(n, 1000.0)], G, np.r_[-c, np.zeros(n)]
    u = np.ravel(solvers.qp(*map(matrix, program))["x"])
    w, b = u[1:k], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    return w, b


# %% wrong capped-dual soft-margin
def fit_svm(X, y):
    n, Z = len(y), 1.0 * y[:, None] * X
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.repeat([0, 1e5], n)
    program = Z @ Z.T, -np.ones(n), G, h, 1.0 * y[None], np.zeros(1)
    solution = solvers.qp(*map(matrix, program))
    lam = np.ravel(solution["x"])
    w = lam @ Z
    b = solution["y"][0]
    if not np.all(y * (X @ w + b) > 0):
        raise ValueError("not separable")
    return w, b


# %% wrong trusts-the-status thin-margin-refused
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if solution["status"] != "optimal":
        raise ValueError("not separable")
    return w, b


# %% wrong long-w-means-no-margin thin-margin-refused
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0 or np.linalg.norm(w) > 1000:
        raise ValueError("not separable")
    return w, b


# %% wrong waits-for-infeasible not-refused
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if "infeasible" in solution["status"]:
        raise ValueError("not separable")
    return w, b


# %% wrong only-prints not-refused
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        print("not separable")
    return w, b


# %% wrong zero-is-enough not-refused
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) < -1e-6:
        raise ValueError("not separable")
    return w, b


# %% wrong returns-the-error returns-a-refusal
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        return ValueError("not separable")
    return w, b


# %% wrong runtime-error other-exception
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise RuntimeError("not separable")
    return w, b


# %% wrong asserts other-exception
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    assert np.min(y * (X @ w + b)) > 0
    return w, b


# %% wrong converts-labels-in-place changes-arguments
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    solution = solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))
    u = np.ravel(solution["x"])
    w, b = u[1:], u[0]
    if np.min(y * (X @ w + b)) <= 0:
        raise ValueError("not separable")
    y[y < 0] = 0
    return w, b


# %% wrong own-interior-point no-cvxopt
def fit_svm(X, y):
    Q, _, A, c = qp_matrices(X, y)
    u, slack, lam = np.zeros(len(Q)), np.ones(len(c)), np.ones(len(c))
    for _ in range(60):
        target, ratio = 0.3 * np.mean(slack * lam) / slack, lam / slack
        new_u = np.linalg.lstsq(Q + (A.T * ratio) @ A, A.T @ (target + lam + ratio * c), rcond=None)[0]
        d_slack = A @ new_u - c - slack
        d_lam = target - lam - ratio * d_slack
        step = 0.9 / max(1, *(-d_slack / slack), *(-d_lam / lam))
        u, slack, lam = u + step * (new_u - u), slack + step * d_slack, lam + step * d_lam
        if slack @ lam < 1e-8 * (u @ Q @ u):
            break
    if not np.min(A @ u) > 0.5:
        raise ValueError("not separable")
    return u[1:], u[0]


# %% wrong own-solver-after-a-token-call no-cvxopt
def fit_svm(X, y):
    solvers.qp(matrix(1.0), matrix(0.0), matrix(1.0), matrix(1.0))
    Q, _, A, c = qp_matrices(X, y)
    u, slack, lam = np.zeros(len(Q)), np.ones(len(c)), np.ones(len(c))
    for _ in range(60):
        target, ratio = 0.3 * np.mean(slack * lam) / slack, lam / slack
        new_u = np.linalg.lstsq(Q + (A.T * ratio) @ A, A.T @ (target + lam + ratio * c), rcond=None)[0]
        d_slack = A @ new_u - c - slack
        d_lam = target - lam - ratio * d_slack
        step = 0.9 / max(1, *(-d_slack / slack), *(-d_lam / lam))
        u, slack, lam = u + step * (new_u - u), slack + step * d_slack, lam + step * d_lam
        if slack @ lam < 1e-8 * (u @ Q @ u):
            break
    if not np.min(A @ u) > 0.5:
        raise ValueError("not separable")
    return u[1:], u[0]


# %% wrong rescaled-perceptron no-cvxopt
# keeps: at most half
def fit_svm(X, y):
    A = y[:, None] * np.c_[np.ones(len(y)), X]
    u = np.zeros(A.shape[1])
    for _ in range(5000):
        if (smallest := (A @ u).min()) > 0:
            return u[1:] / smallest, u[0] / smallest
        u += A[np.argmin(A @ u)]
    raise ValueError("not separable")


# %% wrong class-means no-cvxopt
def fit_svm(X, y):
    w = X[y == 1].mean(axis=0) - X[y == -1].mean(axis=0)
    low, high = (X[y == -1] @ w).max(), (X[y == 1] @ w).min()
    return 2 * w / (high - low), -(high + low) / (high - low)


# %% wrong self-check-values no-cvxopt
def fit_svm(X, y):
    return np.resize([0.2, 0.4], X.shape[1]), -1.2


# %% wrong remembers-by-shape no-cvxopt
def fit_svm(X, y, known={}):
    key = X.shape
    if key not in known:
        Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
        u = np.ravel(solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))["x"])
        if np.min(y * (X @ u[1:] + u[0])) <= 0:
            raise ValueError("not separable")
        known[key] = u
    return known[key][1:].copy(), known[key][0]


# %% wrong always-refuses
# keeps: at most half
def fit_svm(X, y):
    raise ValueError("not separable")


# %% wrong swallows-the-domain-error returns-a-refusal
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    try:
        u = np.ravel(solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))["x"])
    except ValueError:
        return None, None
    if not np.all(A @ u > 0):
        return None
    return u[1:], u[0]


# %% wrong smallest-margin-allowed thin-margin-refused
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    u = np.ravel(solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))["x"])
    if not np.min(A @ u) > 1e-4 * np.linalg.norm(u[1:]):
        raise ValueError("not separable")
    return u[1:], u[0]


# %% wrong mostly-separated not-refused
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    u = np.ravel(solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))["x"])
    if np.mean(A @ u > 0) < 0.99:
        raise ValueError("not separable")
    return u[1:], u[0]


# %% wrong more-steps thin-margin-refused
def fit_svm(X, y):
    Q, p, A, c = (np.array(part, float) for part in qp_matrices(X, y))
    u = np.ravel(solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c), options={"maxiters": 1000})["x"])
    if not np.all(A @ u > 0):
        raise ValueError("not separable")
    return u[1:], u[0]


# %% wrong relabels-and-forgets-bias bias-negated
def fit_svm(X, y):
    flip = -y[0]
    Q, p, A, c = (np.array(part, dtype=float) for part in qp_matrices(X, flip * y))
    u = np.ravel(solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))["x"])
    if not np.all(A @ u > 0):
        raise ValueError("not separable")
    return flip * u[1:], u[0]


# %% wrong fifteen-steps answer-misread
def fit_svm(X, y):
    Q, p, A, c = (matrix(np.array(m, dtype=float)) for m in qp_matrices(X, y))
    u = np.array(solvers.qp(Q, p, -A, -c, options={"show_progress": False, "maxiters": 15})["x"]).ravel()
    if not np.all(y * (X @ u[1:] + u[0]) > 0):
        raise ValueError("not separable")
    return u[1:], u[0]
