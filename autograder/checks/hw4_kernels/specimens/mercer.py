# Model-written answers, not students' work.


# %% right general-eig
def mercer_test(X, kernel):
    values, vectors = np.linalg.eig(kernel(X, X))
    i = np.argmin(values)
    return values[i], vectors[:, i]


# %% right pair-by-pair-column
def mercer_test(X, kernel):
    K = np.array([[kernel(X[[i]], X[[j]])[0, 0] for j in range(len(X))] for i in range(len(X))])
    v = -np.linalg.eigh(K)[1][:, :1]
    return [v.T @ K @ v, v]


# %% wrong first-row eigenvector-row
# keeps: at least half
def mercer_test(X, kernel):
    values, vectors = np.linalg.eigh(kernel(X, X))
    return values[0], vectors[0]


# %% wrong last other-eigenvalue
def mercer_test(X, kernel):
    values, vectors = np.linalg.eigh(kernel(X, X))
    return values[-1], vectors[:, -1]


# %% wrong nearest-zero other-eigenvalue
def mercer_test(X, kernel):
    values, vectors = np.linalg.eigh(kernel(X, X))
    i = np.abs(values).argmin()
    return values[i], vectors[:, i]


# %% wrong unsorted other-eigenvalue
def mercer_test(X, kernel):
    values, vectors = np.linalg.eig(kernel(X, X))
    return values[0].real, vectors[:, 0].real


# %% wrong singular-values eigenvalue-sign-lost
# keeps: at most half
def mercer_test(X, kernel):
    U, s, _ = np.linalg.svd(kernel(X, X))
    return s[-1], U[:, -1]


# %% wrong entrywise smallest-entry
def mercer_test(X, kernel):
    K = kernel(X, X)
    return K.min() + 0.0, np.linalg.eigh(K)[1][:, 0]


# %% wrong scaled not-unit-length
def mercer_test(X, kernel):
    values, vectors = np.linalg.eigh(kernel(X, X))
    return values[0], vectors[:, 0] / np.abs(vectors[:, 0]).max()


# %% wrong single-rows kernel-on-single-input
def mercer_test(X, kernel):
    values, vectors = np.linalg.eigh([[kernel(a, b) for b in X] for a in X])
    return values[0], vectors[:, 0]


# %% wrong never-positive eigenvalue-zeroed
def mercer_test(X, kernel):
    w, V = np.linalg.eigh(kernel(X, X))
    return min(w[0], 0), V[:, 0]


# %% wrong three-places rounded
# keeps: at least half
def mercer_test(X, kernel):
    values, vectors = np.linalg.eigh(kernel(X, X))
    return round(values[0], 3), vectors[:, 0]


# %% wrong other-column wrong-eigenvector
def mercer_test(X, kernel):
    values, vectors = np.linalg.eigh(kernel(X, X))
    return values[0], vectors[:, -1]


# %% right noise-to-zero
def mercer_test(X, kernel):
    values, vectors = np.linalg.eigh(kernel(X, X))
    return 0.0 if abs(values[0]) < 1e-8 else values[0], vectors[:, 0]
