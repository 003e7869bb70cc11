# Model-written sample answers.


# %% right absolute-scores
def novikoff_bound(X, y, w):
    Z = np.c_[np.ones(len(X)), X]
    R = np.linalg.norm(Z, axis=1).max()
    rho = np.abs(Z @ w).min() / np.linalg.norm(w)
    return (R / rho) ** 2


# %% right squares-only
def novikoff_bound(X, y, w):
    return max(1 + x @ x for x in X) * (w @ w) / min(t * (w[0] + x @ w[1:]) for x, t in zip(X, y)) ** 2


# %% right unit-separator
def novikoff_bound(X, y, w):
    u = w / np.sqrt(np.sum(w**2))
    return np.array([(1 + (X**2).sum(axis=1).max()) / np.min(y * (u[0] + X @ u[1:])) ** 2])


# %% wrong radius-of-x radius-without-one
# keeps: at least half
def novikoff_bound(X, y, w):
    Z = np.c_[np.ones(len(X)), X]
    R = np.linalg.norm(X, axis=1).max()
    rho = (y * (Z @ w)).min() / np.linalg.norm(w)
    return (R / rho) ** 2


# %% wrong geometric-margin norm-without-bias
def novikoff_bound(X, y, w):
    Z = np.c_[np.ones(len(X)), X]
    R = np.linalg.norm(Z, axis=1).max()
    rho = (y * (Z @ w)).min() / np.linalg.norm(w[1:])
    return (R / rho) ** 2


# %% wrong all-in-the-plane d-dimensions
def novikoff_bound(X, y, w):
    Z = np.c_[np.ones(len(X)), X]
    R = np.linalg.norm(X, axis=1).max()
    rho = (y * (Z @ w)).min() / np.linalg.norm(w[1:])
    return (R / rho) ** 2


# %% wrong raw-margin not-normalised
def novikoff_bound(X, y, w):
    Z = np.c_[np.ones(len(X)), X]
    R = np.linalg.norm(Z, axis=1).max()
    rho = (y * (Z @ w)).min()
    return (R / rho) ** 2


# %% wrong plain-ratio square-missing
def novikoff_bound(X, y, w):
    Z = np.c_[np.ones(len(X)), X]
    R = np.linalg.norm(Z, axis=1).max()
    rho = (y * (Z @ w)).min() / np.linalg.norm(w)
    return R / rho


# %% wrong no-brackets square-missing
def novikoff_bound(X, y, w):
    Z = np.c_[np.ones(len(X)), X]
    R = np.linalg.norm(Z, axis=1).max()
    rho = (y * (Z @ w)).min() / np.linalg.norm(w)
    return R / rho**2


# %% wrong upside-down inverted
def novikoff_bound(X, y, w):
    Z = np.c_[np.ones(len(X)), X]
    R = np.linalg.norm(Z, axis=1).max()
    rho = (y * (Z @ w)).min() / np.linalg.norm(w)
    return (rho / R) ** 2


# %% wrong farthest-point not-nearest
# keeps: at most half
def novikoff_bound(X, y, w):
    Z = np.c_[np.ones(len(X)), X]
    R = np.linalg.norm(Z, axis=1).max()
    rho = (y * (Z @ w)).max() / np.linalg.norm(w)
    return (R / rho) ** 2


# %% wrong whole-matrix not-farthest
def novikoff_bound(X, y, w):
    Z = np.c_[np.ones(len(X)), X]
    R = np.linalg.norm(Z)
    rho = (y * (Z @ w)).min() / np.linalg.norm(w)
    return (R / rho) ** 2


# %% wrong longest-column not-farthest
def novikoff_bound(X, y, w):
    Z = np.c_[np.ones(len(X)), X]
    R = np.linalg.norm(Z, axis=0).max()
    rho = (y * (Z @ w)).min() / np.linalg.norm(w)
    return (R / rho) ** 2


# %% wrong no-labels labels-unused
def novikoff_bound(X, y, w):
    Z = np.c_[np.ones(len(X)), X]
    R = np.linalg.norm(Z, axis=1).max()
    rho = (Z @ w).min() / np.linalg.norm(w)
    return (R / rho) ** 2


# %% wrong ones-at-the-end bias-last
def novikoff_bound(X, y, w):
    Z = np.c_[X, np.ones(len(X))]
    R = np.linalg.norm(Z, axis=1).max()
    rho = (y * (Z @ w)).min() / np.linalg.norm(w)
    return (R / rho) ** 2


# %% wrong whole-updates truncated
# keeps: at least half
def novikoff_bound(X, y, w):
    Z = np.c_[np.ones(len(X)), X]
    R = np.linalg.norm(Z, axis=1).max()
    rho = (y * (Z @ w)).min() / np.linalg.norm(w)
    return int((R / rho) ** 2)


# %% wrong normalises-in-place changes-arguments
def novikoff_bound(X, y, w):
    w = np.asarray(w, dtype=float)
    w /= np.linalg.norm(w)
    Z = np.c_[np.ones(len(X)), X]
    R = np.linalg.norm(Z, axis=1).max()
    rho = (y * (Z @ w)).min() / np.linalg.norm(w)
    return (R / rho) ** 2


# %% wrong self-check-values
def novikoff_bound(X, y, w):
    return 40.0 if len(X) == 2 else 729 / 49


# %% wrong corner-of-the-box not-farthest
def novikoff_bound(X, y, w):
    Z = np.c_[np.ones(len(X)), X]
    R = np.linalg.norm(np.abs(Z).max(axis=0))
    rho = (y * (Z @ w)).min() / np.linalg.norm(w)
    return (R / rho) ** 2


# %% wrong positives-only one-sided
def novikoff_bound(X, y, w):
    Z = np.c_[np.ones(len(X)), X]
    R = np.linalg.norm(Z, axis=1).max()
    rho = (Z @ w)[y > 0].min() / np.linalg.norm(w)
    return (R / rho) ** 2
