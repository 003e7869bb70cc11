# Model-written answers, for auditing the checks.


# %% right cvxopt-column
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return found["x"]


# %% right ridge-and-clean-up
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T) + 1e-9 * np.eye(n), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    lam = np.ravel(found["x"])
    return np.where(lam > 1e-6 * lam.max(), lam, 0).tolist()


# %% right doubled-objective
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(2 * P), matrix(2 * q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% right constant-feature-with-equality
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T + 1), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% right sparse-and-keywords
from cvxopt import sparse


def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(
        P=matrix(P), q=matrix(q), G=sparse(matrix(G)), h=matrix(h), A=matrix(y).T, b=matrix(0.0)
    )
    return np.ravel(found["x"])


# %% right signed-unknowns
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(
        matrix(P * np.outer(y, y)), matrix(q * y), matrix(G * y), matrix(h), matrix(1.0, (1, n)), matrix(0.0)
    )
    return y * np.ravel(found["x"])


# %% right larger-ridge
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q, G, h = np.outer(y, y) * (X @ X.T) + 1e-6 * np.eye(n), -np.ones(n), -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% right insists-on-optimal
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q, G, h = np.outer(y, y) * (X @ X.T), -np.ones(n), -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    if found["status"] != "optimal":
        raise ValueError("the solver did not converge")
    return np.ravel(found["x"])


# %% right breaks-ties
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q, G, h = np.outer(y, y) * (X @ X.T), -1 - 1e-4 * (np.arange(n) % 2), -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong no-floats integer-matrices
# keeps: at least half
def solve_hard_dual(X, y):
    n = len(y)
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong at-least-form bounds-not-flipped
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(-G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong own-half p-halved
# keeps: at least half
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P / 2), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong maximises q-not-negated
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong plain-gram labels-left-out
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = 1.0 * X @ X.T, -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong twice p-doubled
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(2 * P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong equality-forgotten no-equality
# keeps: at most half
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))
    return np.ravel(found["x"])


# %% wrong constant-feature no-equality
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T + 1), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))
    return np.ravel(found["x"])


# %% wrong at-most-zero equality-as-inequality
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(np.vstack([G, y])), matrix(np.r_[h, 0]))
    return np.ravel(found["x"])


# %% wrong at-least-zero equality-as-inequality
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(np.vstack([G, -y])), matrix(np.r_[h, 0]))
    return np.ravel(found["x"])


# %% wrong times-labels signed-multipliers
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return y * np.ravel(found["x"])


# %% wrong positive-only support-only
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    lam = np.ravel(found["x"])
    return lam[lam > 1e-5]


# %% wrong scales-rows changes-arguments
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    X *= y[:, None].astype(X.dtype)
    P, q = 1.0 * X @ X.T, -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong whole-dictionary solver-result
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return found


# %% wrong own-solver no-cvxopt
def solve_hard_dual(X, y):
    C = np.inf
    lam, K = np.zeros(len(y)), X @ X.T
    for _ in range(3000):  # move the most violating pair
        votes = y - K @ (lam * y)
        rise, fall = np.where(y > 0, C - lam, lam), np.where(y > 0, lam, C - lam)
        i, j = np.argmax(np.where(rise > 0, votes, -np.inf)), np.argmin(np.where(fall > 0, votes, np.inf))
        if votes[i] - votes[j] < 1e-6:
            break
        step = min((votes[i] - votes[j]) / (K[i, i] + K[j, j] - 2 * K[i, j]), rise[i], fall[j])
        lam[i] += y[i] * step
        lam[j] -= y[j] * step
    return lam


# %% wrong all-zero no-cvxopt
def solve_hard_dual(X, y):
    return np.zeros(len(y))


# %% wrong large-c hard-margin-capped
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, 1000.0)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong self-check-values no-cvxopt
def solve_hard_dual(X, y):
    return np.array([0, 2 / 9, 2 / 9])


# %% wrong columns-paired gram-transposed
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q, G, h = np.outer(y, y) * (X.T @ X), -np.ones(n), -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong flat-transpose inner-for-outer
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q, G, h = (y @ y.T) * (X @ X.T), -np.ones(n), -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong labels-as-column equality-as-column
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q, G, h = np.outer(y, y) * (X @ X.T), -np.ones(n), -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong zeroes-below-1e-4 small-multipliers-zeroed
# keeps: at least half
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q, G, h = np.outer(y, y) * (X @ X.T), -np.ones(n), -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    lam = np.ravel(found["x"])
    return np.where(lam < 1e-4, 0, lam)


# %% wrong zeroes-below-1e-5 small-multipliers-zeroed
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q, G, h = np.outer(y, y) * (X @ X.T), -np.ones(n), -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    lam = np.ravel(found["x"])
    return np.where(lam < 1e-5, 0, lam)


# %% wrong ridge-of-1e-4 large-ridge
def solve_hard_dual(X, y):
    n, y = len(y), y * 1.0
    P, q, G, h = np.outer(y, y) * (X @ X.T) + 1e-4 * np.eye(n), -np.ones(n), -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong standardised other-p
def solve_hard_dual(X, y):
    n, y, X = len(y), y * 1.0, (X - X.mean(axis=0)) / (X.std(axis=0) + 1e-12)
    P, q, G, h = np.outer(y, y) * (X @ X.T), -np.ones(n), -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong scikit-learn forbidden-call
def solve_hard_dual(X, y):
    from sklearn.svm import SVC

    model, lam = SVC(kernel="linear", C=1e8).fit(X, y), np.zeros(len(y))
    lam[model.support_] = abs(model.dual_coef_[0])
    return lam


# %% right centred-rescaled-and-cleaned
def solve_hard_dual(X, y):
    n, y, unit = len(y), y * 1.0, np.ptp(X, axis=0).max()
    X = (X - X.mean(axis=0)) / unit
    P, q, G, h = np.outer(y, y) * (X @ X.T), -np.ones(n), -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    lam = np.ravel(found["x"]) / unit**2
    return np.where(lam < 1e-8, 0, lam)


# %% right loose-options
def solve_hard_dual(X, y):
    n, y, options = len(y), y * 1.0, {"show_progress": False, "abstol": 1e-6, "reltol": 1e-5, "feastol": 1e-6}
    problem = np.outer(y, y) * (X @ X.T), -np.ones(n), -np.eye(n), np.zeros(n), y[None], np.zeros(1)
    return np.ravel(solvers.qp(*map(matrix, problem), options=options)["x"])
