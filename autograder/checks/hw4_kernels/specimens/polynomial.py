# Model-written answers, not students' work.


# %% right pair-by-pair
def polynomial_kernel(A, B, degree):
    return [[(1 + float(np.dot(a, b))) ** degree for b in B] for a in A]


# %% right offset-as-option
def polynomial_kernel(A, B, degree=2, offset=1):
    return np.power(np.inner(A, B) + offset, degree)


# %% wrong homogeneous one-missing
def polynomial_kernel(A, B, degree):
    return (A @ B.T) ** degree


# %% wrong brackets one-outside-power
# keeps: at least half
def polynomial_kernel(A, B, degree):
    return 1 + (A @ B.T) ** degree


# %% wrong always-quadratic degree-ignored
# keeps: at most half
def polynomial_kernel(A, B, degree):
    return (1 + A @ B.T) ** 2


# %% wrong b-by-a transposed
def polynomial_kernel(A, B, degree):
    return (1 + B @ A.T) ** degree


# %% wrong always-cubic degree-ignored
def polynomial_kernel(A, B, degree):
    return (1 + A @ B.T) ** 3
