# Model-written answers, for auditing the checks.


# %% right added-masks
def point_kinds(lam, C):
    tol = lam.max() / 1000
    return (lam > tol).astype(int) + (lam >= C - tol)


# %% right list
def point_kinds(lam, C):
    tol = 0.001 * max(lam)
    return [0 if v <= tol else 1 if v <= C - tol else 2 for v in lam]


# %% right floats
def point_kinds(lam, C):
    kinds = np.ones(len(lam))
    kinds[np.isclose(lam, 0, rtol=0, atol=1e-3 * lam.max())] = 0
    kinds[np.isclose(lam, C, rtol=0, atol=1e-3 * lam.max())] = 2
    return kinds


# %% wrong exact no-tolerance
def point_kinds(lam, C):
    tol = 0
    return (lam > tol).astype(int) + (lam >= C - tol)


# %% wrong absolute fixed-cut
def point_kinds(lam, C):
    tol = 1e-3
    return (lam > tol).astype(int) + (lam >= C - tol)


# %% wrong share-of-c tolerance-from-c
# keeps: at least half
def point_kinds(lam, C):
    tol = C / 1000
    return (lam > tol).astype(int) + (lam >= C - tol)


# %% wrong exact-at-c no-tolerance
def point_kinds(lam, C):
    tol = lam.max() / 1000
    return (lam > tol).astype(int) + (lam >= C)


# %% wrong exact-at-zero no-tolerance
def point_kinds(lam, C):
    tol = lam.max() / 1000
    return (lam > 0).astype(int) + (lam >= C - tol)


# %% wrong tighter other-tolerance
def point_kinds(lam, C):
    tol = lam.max() / 100_000
    return (lam > tol).astype(int) + (lam >= C - tol)


# %% wrong largest largest-taken-for-cap
def point_kinds(lam, C):
    tol = lam.max() / 1000
    return (lam > tol).astype(int) + (lam >= lam.max() - tol)


# %% wrong support-or-not capped-not-told-apart
# keeps: at most half
def point_kinds(lam, C):
    tol = lam.max() / 1000
    return (lam > tol).astype(int)


# %% wrong other-order kinds-swapped
# keeps: at least half
def point_kinds(lam, C):
    tol = lam.max() / 1000
    return 2 * (lam > tol) - (lam >= C - tol)


# %% wrong self-check-values constant
def point_kinds(lam, C):
    return [0, 1, 2, 2, 1, 0]


# %% wrong isclose-defaults other-tolerance
def point_kinds(lam, C):
    tol = 1e-3 * lam.max()
    return np.select([np.isclose(lam, 0, atol=tol), np.isclose(lam, C, rtol=tol)], [0, 2], 1)
