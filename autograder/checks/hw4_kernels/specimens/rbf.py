# Model-written answers, not students' work.


# %% right expanded
def rbf_kernel(A, B, sigma):
    D = (A**2).sum(1)[:, None] + (B**2).sum(1) - 2 * A @ B.T
    gamma = 0.5 / sigma**2
    return np.exp(-gamma * D)


# %% right pure-python
def rbf_kernel(A, B, sigma):
    import math

    return [[math.exp(-0.5 * (math.dist(a, b) / sigma) ** 2) for b in B] for a in A]


# %% right squeezed
def rbf_kernel(A, B, sigma):
    D = ((A[:, None] - B[None]) ** 2).sum(-1)
    return np.exp(-D / 2 / sigma**2).squeeze()


# %% wrong norm distance-not-squared
def rbf_kernel(A, B, sigma):
    return np.exp(-np.linalg.norm(A[:, None] - B, axis=2) / (2 * sigma**2))


# %% wrong no-two two-missing
# keeps: at least half
def rbf_kernel(A, B, sigma):
    D = ((A[:, None] - B[None]) ** 2).sum(-1)
    return np.exp(-D / sigma**2)


# %% wrong sigma-as-variance sigma-not-squared
def rbf_kernel(A, B, sigma):
    D = ((A[:, None] - B[None]) ** 2).sum(-1)
    return np.exp(-D / (2 * sigma))


# %% wrong whole-width-squared two-squared
def rbf_kernel(A, B, sigma):
    D = ((A[:, None] - B[None]) ** 2).sum(-1)
    return np.exp(-D / (2 * sigma) ** 2)


# %% wrong precedence denominator-unbracketed
def rbf_kernel(A, B, sigma):
    D = ((A[:, None] - B[None]) ** 2).sum(-1)
    return np.exp(-D / 2 * sigma**2)


# %% wrong gamma sigma-as-gamma
def rbf_kernel(A, B, sigma):
    D = ((A[:, None] - B[None]) ** 2).sum(-1)
    return np.exp(-sigma * D)


# %% wrong no-minus minus-missing
# keeps: at most half
def rbf_kernel(A, B, sigma):
    D = ((A[:, None] - B[None]) ** 2).sum(-1)
    return np.exp(D / (2 * sigma**2))


# %% wrong half-cross-term cross-term
def rbf_kernel(A, B, sigma):
    D = (A**2).sum(1)[:, None] + (B**2).sum(1) - A @ B.T
    return np.exp(-D / (2 * sigma**2))


# %% wrong broadcast-other-way transposed
def rbf_kernel(A, B, sigma):
    return np.exp(-((A - B[:, None]) ** 2).sum(-1) / (2 * sigma**2))


# %% wrong scales-in-place changes-arguments
def rbf_kernel(A, B, sigma):
    A /= sigma
    B /= sigma
    D = ((A[:, None] - B[None]) ** 2).sum(-1)
    return np.exp(-D / 2)


# %% wrong gram-only lengths-of-a-twice
def rbf_kernel(A, B, sigma):
    norms = (A**2).sum(1)
    return np.exp(-(norms[:, None] + norms - 2 * A @ B.T) / (2 * sigma**2))


# %% wrong square-of-sum differences-summed-first
def rbf_kernel(A, B, sigma):
    return np.exp(-((A[:, None] - B).sum(-1) ** 2) / (2 * sigma**2))


# %% wrong adds-cross-term cross-term
def rbf_kernel(A, B, sigma):
    D = (A**2).sum(1)[:, None] + (B**2).sum(1) + 2 * A @ B.T
    return np.exp(-D / (2 * sigma**2))


# %% right product-of-features
def rbf_kernel(A, B, sigma):
    K = np.ones((len(A), len(B)))
    for a, b in zip(A.T, B.T):
        K *= np.e ** (-(np.subtract.outer(a, b) ** 2) / (2 * sigma * sigma))
    return K


# %% wrong root-of-expansion nan-at-distance-zero
def rbf_kernel(A, B, sigma):
    D = np.sqrt((A**2).sum(1)[:, None] + (B**2).sum(1) - 2 * A @ B.T)
    return np.exp(-(D**2) / (2 * sigma**2))


# %% wrong mean-over-features mean-for-sum
# keeps: at least half
def rbf_kernel(A, B, sigma):
    return np.exp(-((A[:, None] - B) ** 2).mean(-1) / (2 * sigma**2))


# %% right scipy-with-a-guard
def rbf_kernel(A, B, sigma):
    from scipy.spatial.distance import cdist

    return np.exp(-cdist(A, B, "sqeuclidean") / (2 * sigma**2 + 1e-8))


# %% wrong last-block-dropped
def rbf_kernel(A, B, sigma):
    K = np.zeros((len(A), len(B)))
    blocks = max(1, len(A) // 256)
    size = len(A) // blocks
    for i in range(blocks):
        rows = slice(i * size, (i + 1) * size)
        K[rows] = np.exp(-((A[rows, None, :] - B) ** 2).sum(axis=2) / (2 * sigma**2))
    return K
