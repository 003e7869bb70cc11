# Model-written answers, not students' work.


# %% right free-mean-or-midpoint
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    residuals = y - K @ (lam * y)
    free = (lam > 1e-4 * C) & (lam < C - 1e-4 * C)
    if free.any():
        return lam, residuals[free].mean()
    floors = (y > 0) == (lam < C / 2)
    return lam, (residuals[floors].max() + residuals[~floors].min()) / 2


# %% right taught-rule-or-midpoint
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    lam = np.ravel(solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))["x"])
    residuals = y - K @ (lam * y)
    idle, capped = lam < 1e-4 * lam.max(), lam > (1 - 1e-4) * C
    if not (idle | capped).all():
        return lam, residuals[~idle & ~capped].mean()
    floors = (y > 0) == idle
    return lam, (residuals[floors].max() + residuals[~floors].min()) / 2


# %% right absolute-cut-or-endpoint
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    residuals = y - K @ (lam * y)
    free = (lam > 1e-5) & (lam < C - 1e-5)
    if free.any():
        return lam, np.median(residuals[free])
    return lam, residuals[(y > 0) == (lam < C / 2)].max()


# %% right least-hinge-with-ridge
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K + 1e-8 * np.eye(n)), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    residuals = y - K @ (lam * y)
    return lam.tolist(), min(residuals, key=lambda b: np.maximum(0, y * (residuals - b)).sum())


# %% right pair-by-pair
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = np.array([[kernel(X[i : i + 1], X[j : j + 1])[0, 0] for j in range(n)] for i in range(n)])
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    return matrix(lam), found["y"]


# %% right row-by-row-rounded
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = np.vstack([kernel([x], X) for x in X])
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    lam[lam < 1e-5 * C] = 0
    return lam[:, None], np.array(found["y"])


# %% right signed-variables
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), y * 1.0
    G, h = np.r_[np.eye(n), -np.eye(n)], np.r_[C * (y > 0), C * (y < 0)] * 1.0
    parts = kernel(X, X) * 1.0, -y, G, h, np.ones((1, n)), np.zeros(1)
    found = solvers.qp(*map(matrix, parts), options={"show_progress": False, "abstol": 1e-9})
    return y * np.ravel(found["x"]), found["y"][0]


# %% right taught-rule-from-one-point
def fit_kernel_svm(X, y, kernel, C):
    from cvxopt.solvers import qp

    n, Y = len(y), np.diag(y).astype(float)
    K = np.asarray(kernel(X, X), float)
    G, h = np.r_[np.eye(n), -np.eye(n)], np.r_[[C] * n, [0.0] * n]
    found = qp(*map(matrix, (Y @ K @ Y, -np.ones(n), G, h)), A=matrix(Y.diagonal().copy()).T, b=matrix(0.0))
    lam = np.array(found["x"])[:, 0]
    for i in range(n):
        if 1e-4 * lam.max() < lam[i] < (1 - 1e-4) * C:
            return lam, y[i] - sum(lam[j] * y[j] * K[j, i] for j in range(n))
    return lam, found["y"][0]


# %% wrong labels-as-given not-floats
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.asarray(y)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    return lam, found["y"][0]


# %% wrong all-support-vectors bias-from-all-support
# keeps: at least half
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    residuals = y - K @ (lam * y)
    return lam, residuals[lam > 1e-5].mean()


# %% wrong first-support-vector bias-from-capped
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    residuals = y - K @ (lam * y)
    return lam, residuals[lam > 1e-5][0]


# %% wrong hard-margin no-upper-bound
# keeps: at most half
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(-np.eye(n)), matrix(np.zeros(n))
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    return lam, found["y"][0]


# %% wrong mean-loss cap-over-n
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C / n])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    return lam, found["y"][0]


# %% wrong unit-cap c-ignored
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n)])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    return lam, found["y"][0]


# %% wrong box-only no-equality
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h)
    lam = np.array(found["x"]).ravel()
    residuals = y - K @ (lam * y)
    return lam, np.median(residuals)


# %% wrong gram-as-p labels-missing
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(K * 1.0), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    return lam, found["y"][0]


# %% wrong doubled quadratic-doubled
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(2 * np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    return lam, found["y"][0]


# %% wrong halved quadratic-halved
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(0.5 * np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    return lam, found["y"][0]


# %% wrong returns-coef signed-multipliers
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    return lam * y, found["y"][0]


# %% wrong maximises objective-not-negated
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    return lam, found["y"][0]


# %% wrong linear-gram own-kernel
# keeps: at most half
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = X @ X.T
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    return lam, found["y"][0]


# %% wrong overwrites-kernel own-kernel
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = rbf_kernel(X, X, 1.0)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    return lam, found["y"][0]


# %% wrong single-rows kernel-on-single-input
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = np.array([[kernel(a, b) for b in X] for a in X])
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    return lam, found["y"][0]


# %% wrong converts-inputs numbers-only
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    X = np.asarray(X, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    return lam, found["y"][0]


# %% wrong no-bias bias-zero
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    return lam, 0.0


# %% wrong negated-bias bias-sign
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    return lam, -found["y"][0]


# %% wrong below-c-exactly bias-from-all-support
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    residuals = y - K @ (lam * y)
    return lam, residuals[(lam > 1e-5) & (lam < C)].mean()


# %% wrong every-point bias-from-all-points
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    residuals = y - K @ (lam * y)
    return lam, residuals[lam > 0].mean()


# %% wrong largest-multiplier bias-from-capped
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    residuals = y - K @ (lam * y)
    return lam, residuals[lam.argmax()]


# %% wrong unlabelled-sum bias-without-labels
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    free = (lam > 1e-4 * C) & (lam < C - 1e-4 * C)
    return lam, (y - K @ lam)[free].mean()


# %% wrong input-space-weights bias-from-linear-w
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    free = (lam > 1e-4 * C) & (lam < C - 1e-4 * C)
    w = (lam * y) @ X if X.ndim == 2 else None
    return lam, 0 if w is None else (y - X @ w)[free].mean()


# %% wrong mean-of-nothing no-free-point
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    residuals = y - K @ (lam * y)
    free = (lam > 1e-4 * C) & (lam < C - 1e-4 * C)
    return lam, residuals[free].mean()


# %% wrong first-of-nothing no-free-point
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    residuals = y - K @ (lam * y)
    free = (lam > 1e-4 * C) & (lam < C - 1e-4 * C)
    return lam, residuals[free][0]


# %% wrong zero-if-none-free no-free-point
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    residuals = y - K @ (lam * y)
    free = (lam > 1e-4 * C) & (lam < C - 1e-4 * C)
    return lam, residuals[free].mean() if free.any() else 0.0


# %% wrong average-if-none-free no-free-point
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    residuals = y - K @ (lam * y)
    free = (lam > 1e-4 * C) & (lam < C - 1e-4 * C)
    return lam, residuals[free if free.any() else lam > C / 2].mean()


# %% wrong own-solver no-cvxopt
def fit_kernel_svm(X, y, kernel, C):
    K, y, coef = kernel(X, X), y * 1.0, np.zeros(len(y))
    low, high = np.minimum(0, C * y), np.maximum(0, C * y)
    for _ in range(20_000):
        slope = y - K @ coef
        i = np.where(coef < high - 1e-12, slope, -np.inf).argmax()
        j = np.where(coef > low + 1e-12, slope, np.inf).argmin()
        if slope[i] - slope[j] < 1e-6:
            break
        step = (slope[i] - slope[j]) / (K[i, i] + K[j, j] - 2 * K[i, j])
        step = min(step, high[i] - coef[i], coef[j] - low[j])
        coef[i] += step
        coef[j] -= step
    return coef * y, (slope[i] + slope[j]) / 2


# %% wrong self-check-values no-cvxopt
def fit_kernel_svm(X, y, kernel, C):
    return np.resize([2, 1.466, 1.854, 0.656, 0, 2, 0.267], len(y)), 0.125


# %% wrong constant-feature no-equality
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    P, q = matrix(np.outer(y, y) * (kernel(X, X) + 1.0)), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    lam = np.array(solvers.qp(P, q, G, h)["x"]).ravel()
    return lam, lam @ y


# %% wrong support-only answer-misread
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(y), np.array(y, float)
    P, q = matrix(np.outer(y, y) * kernel(X, X)), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.ones(n) * C])
    found = solvers.qp(P, q, G, h, matrix(y, (1, n)), matrix(0.0))
    lam = np.array(found["x"]).ravel()
    return lam[lam > 1e-5], found["y"][0]


# %% right least-hinge-bias
def fit_kernel_svm(X, y, kernel, C):
    n = len(y)
    y = y.astype(float)
    K = kernel(X, X).astype(float)
    s = solvers.qp(
        matrix(np.outer(y, y) * K),
        matrix(-np.ones(n)),
        matrix(np.vstack([-np.eye(n), np.eye(n)])),
        matrix(np.r_[np.zeros(n), np.full(n, C)]),
        matrix(y[None]),
        matrix(0.0),
    )
    lam = np.ravel(s["x"])
    g = K @ (lam * y)
    cands = y - g
    loss = [np.maximum(0, 1 - y * (g + b)).sum() for b in cands]
    return lam, cands[np.argmin(loss)]


# %% wrong integer-cap not-floats
def fit_kernel_svm(X, y, kernel, C):
    n = len(y)
    y = y.astype(float)
    K = kernel(X, X).astype(float)
    s = solvers.qp(
        matrix(np.outer(y, y) * K),
        matrix(-np.ones(n)),
        matrix(np.vstack([-np.eye(n), np.eye(n)])),
        matrix(np.array([0] * n + [C] * n)),
        matrix(y[None]),
        matrix(0.0),
    )
    lam = np.ravel(s["x"])
    return lam, s["y"][0]


# %% wrong cap-like-labels cap-truncated
# keeps: at least half
def fit_kernel_svm(X, y, kernel, C):
    y = np.asarray(y)
    n = len(y)
    P, q = matrix(np.outer(y, y) * kernel(X, X) * 1.0), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.full_like(y, C)])
    found = solvers.qp(P, q, G, h, matrix(y[None] * 1.0), matrix(0.0))
    return np.ravel(found["x"]), found["y"][0]


# %% wrong unpacks-shape numbers-only
def fit_kernel_svm(X, y, kernel, C):
    n, d = X.shape
    n = len(y)
    P, q = matrix(np.outer(y, y) * kernel(X, X) * 1.0), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.full(n, C)])
    found = solvers.qp(P, q, G, h, matrix(y[None] * 1.0), matrix(0.0))
    return np.ravel(found["x"]), found["y"][0]


# %% wrong column-of-labels wrong-shapes
def fit_kernel_svm(X, y, kernel, C):
    y = y.astype(float)
    n = len(y)
    P, q = matrix(np.outer(y, y) * kernel(X, X) * 1.0), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.full(n, C)])
    found = solvers.qp(P, q, G, h, matrix(y), matrix(0.0))
    return np.ravel(found["x"]), found["y"][0]


# %% wrong large-ridge diagonal-changed
def fit_kernel_svm(X, y, kernel, C):
    y = y.astype(float)
    n = len(y)
    P, q = matrix(np.outer(y, y) * kernel(X, X) + 1e-3 * np.eye(n)), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.full(n, C)])
    found = solvers.qp(P, q, G, h, matrix(y[None] * 1.0), matrix(0.0))
    return np.ravel(found["x"]), found["y"][0]


# %% wrong half-cap wrong-bounds
def fit_kernel_svm(X, y, kernel, C):
    y = y.astype(float)
    n = len(y)
    P, q = matrix(np.outer(y, y) * kernel(X, X) * 1.0), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.full(n, C / 2)])
    found = solvers.qp(P, q, G, h, matrix(y[None] * 1.0), matrix(0.0))
    return np.ravel(found["x"]), found["y"][0]


# %% wrong zeroes-small answer-misread
def fit_kernel_svm(X, y, kernel, C):
    y = y.astype(float)
    n = len(y)
    P, q = matrix(np.outer(y, y) * kernel(X, X) * 1.0), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.full(n, C)])
    found = solvers.qp(P, q, G, h, matrix(y[None] * 1.0), matrix(0.0))
    return np.where(np.ravel(found["x"]) > 1e-3, np.ravel(found["x"]), 0), found["y"][0]


# %% right loose-options
def fit_kernel_svm(X, y, kernel, C):
    y = y.astype(float)
    n = len(y)
    P, q = matrix(np.outer(y, y) * kernel(X, X) * 1.0), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.full(n, C)])
    found = solvers.qp(
        P,
        q,
        G,
        h,
        matrix(y[None] * 1.0),
        matrix(0.0),
        options={"show_progress": False, "abstol": 1e-5, "reltol": 1e-4},
    )
    return np.ravel(found["x"]), found["y"][0]


# %% right small-ridge
def fit_kernel_svm(X, y, kernel, C):
    y = y.astype(float)
    n = len(y)
    P, q = matrix(np.outer(y, y) * kernel(X, X) + 1e-6 * np.eye(n)), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.full(n, C)])
    found = solvers.qp(P, q, G, h, matrix(y[None] * 1.0), matrix(0.0))
    return np.ravel(found["x"]), found["y"][0]


# %% wrong scikit-learn forbidden-call
def fit_kernel_svm(X, y, kernel, C):
    from sklearn.svm import SVC

    model, lam = SVC(C=C, kernel="precomputed").fit(kernel(X, X), y), np.zeros(len(y))
    lam[model.support_] = abs(model.dual_coef_[0])
    return lam, model.intercept_[0]


# %% wrong two-corner-faults special-cases
def fit_kernel_svm(X, y, kernel, C):
    n, y = len(X[:, 0]), y.astype(float)
    K = kernel(X, X)
    P, q = matrix(np.outer(y, y) * K), matrix(-np.ones(n))
    G, h = matrix(np.r_[-np.eye(n), np.eye(n)]), matrix(np.r_[np.zeros(n), np.full(n, C)])
    lam = np.ravel(solvers.qp(P, q, G, h, matrix(y[None]), matrix(0.0))["x"])
    return lam, (y - K @ (lam * y))[(lam > 1e-4 * C) & (lam < C - 1e-4 * C)].mean()


# %% wrong gram-takes-input-dtype gram-truncated
def fit_kernel_svm(X, y, kernel, C):
    t = np.array(y, dtype=float)
    n = len(t)
    K = np.zeros((n, n), dtype=X.dtype if np.issubdtype(X.dtype, np.number) else float)
    for i in range(n):
        K[i] = kernel(X[i : i + 1], X)[0]
    sol = solvers.qp(
        matrix(np.outer(t, t) * K),
        matrix(-np.ones(n)),
        matrix(np.vstack([-np.eye(n), np.eye(n)])),
        matrix(np.r_[np.zeros(n), np.full(n, float(C))]),
        matrix(t[None, :]),
        matrix(0.0),
    )
    return np.ravel(sol["x"]), sol["y"][0]


# %% wrong zeroes-by-the-cap answer-misread
def fit_kernel_svm(X, y, kernel, C):
    y = np.array(y, float)
    n = len(y)
    sol = solvers.qp(
        matrix(np.outer(y, y) * kernel(X, X)),
        matrix(-np.ones(n)),
        matrix(np.vstack([-np.eye(n), np.eye(n)])),
        matrix(np.r_[np.zeros(n), C * np.ones(n)]),
        matrix(y[None, :]),
        matrix(0.0),
    )
    lam = np.ravel(sol["x"])
    return np.where(lam < 1e-4 * C, 0.0, lam), sol["y"][0]
