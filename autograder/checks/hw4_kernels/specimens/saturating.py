# Model-written answers, not students' work.


# %% right through-linear-kernel
def saturating_kernel(A, B, a, c):
    return np.tanh(c + a * linear_kernel(A, B))


# %% right cvxopt-matrix
def saturating_kernel(A, B, a, c):
    return matrix(np.tanh(a * np.einsum("id,jd->ij", A, B) + c))


# %% wrong scales-both offset-scaled
def saturating_kernel(A, B, a, c):
    return np.tanh(a * (A @ B.T + c))


# %% wrong adds-after offset-outside
def saturating_kernel(A, B, a, c):
    return np.tanh(a * A @ B.T) + c


# %% wrong threshold offset-subtracted
def saturating_kernel(A, B, a, c):
    return np.tanh(a * A @ B.T - c)


# %% wrong no-offset offset-missing
def saturating_kernel(A, B, a, c):
    return np.tanh(a * A @ B.T)


# %% wrong no-slope slope-missing
def saturating_kernel(A, B, a, c):
    return np.tanh(A @ B.T + c)


# %% wrong by-exponentials overflow
# keeps: at least half
def saturating_kernel(A, B, a, c):
    z = a * A @ B.T + c
    return (np.exp(z) - np.exp(-z)) / (np.exp(z) + np.exp(-z))


# %% right by-safe-exponentials
def saturating_kernel(A, B, a, c):
    return 1 - 2 / (np.exp(2 * (a * A @ B.T + c)) + 1)


# %% wrong logistic no-tanh
# keeps: at most half
def saturating_kernel(A, B, a, c):
    return 1 / (1 + np.exp(-(a * A @ B.T + c)))
