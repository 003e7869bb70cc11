# Model-written answers, for auditing the checks.


# %% right cvxopt-column
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return found["x"]


# %% right ridge-and-clean-up
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T) + 1e-9 * np.eye(n), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    lam = np.ravel(found["x"])
    return np.where(lam > 1e-6 * lam.max(), lam, 0).tolist()


# %% right doubled-objective
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(2 * P), matrix(2 * q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% right constant-feature-with-equality
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T + 1), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% right sparse-and-keywords
from cvxopt import sparse


def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(
        P=matrix(P), q=matrix(q), G=sparse(matrix(G)), h=matrix(h), A=matrix(y).T, b=matrix(0.0)
    )
    return np.ravel(found["x"])


# %% right signed-unknowns
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(
        matrix(P * np.outer(y, y)), matrix(q * y), matrix(G * y), matrix(h), matrix(1.0, (1, n)), matrix(0.0)
    )
    return y * np.ravel(found["x"])


# %% right clipped-with-a-status-check
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    assert found["status"] == "optimal"
    return np.clip(np.ravel(found["x"]), 0, C)


# %% wrong no-floats integer-matrices
def solve_soft_dual(X, y, C):
    n = len(y)
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong still-hard no-cap
# keeps: at most half
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong constant-feature no-equality
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T + 1), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))
    return np.ravel(found["x"])


# %% wrong maximises q-not-negated
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong plain-gram labels-left-out
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = 1.0 * X @ X.T, -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong own-half p-halved
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P / 2), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong twice p-doubled
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(2 * P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong equality-forgotten no-equality
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h))
    return np.ravel(found["x"])


# %% wrong at-most-zero equality-as-inequality
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(np.vstack([G, y])), matrix(np.r_[h, 0]))
    return np.ravel(found["x"])


# %% wrong at-least-zero equality-as-inequality
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(np.vstack([G, -y])), matrix(np.r_[h, 0]))
    return np.ravel(found["x"])


# %% wrong at-least-form bounds-not-flipped
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(-G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong times-labels signed-multipliers
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return y * np.ravel(found["x"])


# %% wrong positive-only support-only
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    lam = np.ravel(found["x"])
    return lam[lam > 1e-5]


# %% wrong scales-rows changes-arguments
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    X *= y[:, None].astype(X.dtype)
    P, q = 1.0 * X @ X.T, -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong whole-dictionary solver-result
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return found


# %% wrong own-solver no-cvxopt
def solve_soft_dual(X, y, C):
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
def solve_soft_dual(X, y, C):
    return np.zeros(len(y))


# %% wrong cap-only no-lower-bound
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.eye(n), np.full(n, C)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong mean-loss c-over-n
# keeps: at least half
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C / n)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong cap-of-one c-ignored
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.ones(n)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong h-in-other-order bounds-not-flipped
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.full(n, C), np.zeros(n)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong clips-the-hard-answer no-cap
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.clip(np.ravel(found["x"]), 0, C)


# %% wrong caps-like-the-labels stored-as-integers
# keeps: at least half
def solve_soft_dual(X, y, C):
    n = len(y)
    P, q = np.outer(y, y) * (X @ X.T) * 1.0, -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full_like(y, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y * 1.0, (1, n)), matrix(0.0))
    return np.ravel(found["x"])


# %% wrong three-decimals rounded
def solve_soft_dual(X, y, C):
    n = len(y)
    P, q = np.outer(y, y) * (X @ X.T) * 1.0, -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y * 1.0, (1, n)), matrix(0.0))
    return np.ravel(found["x"]).round(3)


# %% right shares-of-c
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = C * np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.ones(n)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return C * np.ravel(found["x"])


# %% wrong snaps-to-the-cap answer-altered
def solve_soft_dual(X, y, C):
    n, y = len(y), y * 1.0
    P, q = np.outer(y, y) * (X @ X.T), -np.ones(n)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]
    found = solvers.qp(matrix(P), matrix(q), matrix(G), matrix(h), matrix(y, (1, n)), matrix(0.0))
    return np.where(np.ravel(found["x"]) > C - 1e-3, C, np.ravel(found["x"]))


# %% wrong zeroes-below-a-share-of-c small-multipliers-zeroed
def solve_soft_dual(X, y, C):
    n = len(y)
    Z = y[:, None] * X.astype(float)
    sol = solvers.qp(
        matrix(Z @ Z.T),
        matrix(-np.ones(n)),
        matrix(np.vstack([-np.eye(n), np.eye(n)])),
        matrix(np.r_[np.zeros(n), np.full(n, C)]),
        matrix(1.0 * y, (1, n)),
        matrix(0.0),
    )
    lam = np.ravel(sol["x"])
    return np.where(lam < 1e-5 * C, 0.0, lam)
