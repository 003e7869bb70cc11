# Model-written answers, not students' work.


# %% right support-first
def kernel_scores(X_new, X_sv, coef, b, kernel):
    return (coef[:, None] * kernel(X_sv, X_new)).sum(axis=0)[:, None] + b


# %% right pair-by-pair
def kernel_scores(X_new, X_sv, coef, b, kernel):
    return [b + sum(c * kernel([s], [x])[0][0] for c, s in zip(coef, X_sv)) for x in X_new]


# %% wrong no-bias bias-missing
# keeps: at least half
def kernel_scores(X_new, X_sv, coef, b, kernel):
    return kernel(X_new, X_sv) @ coef


# %% wrong threshold bias-sign
def kernel_scores(X_new, X_sv, coef, b, kernel):
    return kernel(X_new, X_sv) @ coef - b


# %% wrong bias-per-term bias-inside-sum
def kernel_scores(X_new, X_sv, coef, b, kernel):
    return (kernel(X_new, X_sv) * coef + b).sum(axis=1)


# %% wrong signs labels-for-scores
# keeps: at most half
def kernel_scores(X_new, X_sv, coef, b, kernel):
    return np.sign(kernel(X_new, X_sv) @ coef + b)


# %% wrong averages mean-for-sum
def kernel_scores(X_new, X_sv, coef, b, kernel):
    return (kernel(X_new, X_sv) * coef).mean(axis=1) + b


# %% wrong elementwise not-summed
def kernel_scores(X_new, X_sv, coef, b, kernel):
    return kernel(X_new, X_sv) * coef + b


# %% wrong linear-weights ignores-kernel
def kernel_scores(X_new, X_sv, coef, b, kernel):
    return X_new @ (coef @ X_sv) + b


# %% wrong one-against-many kernel-on-single-input
def kernel_scores(X_new, X_sv, coef, b, kernel):
    return [kernel(x, X_sv) @ coef + b for x in X_new]


# %% wrong converts-inputs numbers-only
def kernel_scores(X_new, X_sv, coef, b, kernel):
    return kernel(np.asarray(X_new, float), X_sv) @ coef + b


# %% wrong clips scores-clipped
def kernel_scores(X_new, X_sv, coef, b, kernel):
    return np.clip(kernel(X_new, X_sv) @ coef + b, -1, 1)


# %% wrong guesses-the-axis
def kernel_scores(X_new, X_sv, coef, b, kernel):
    K = kernel(X_sv, X_new)
    if K.shape[1] != len(coef):
        K = K.T
    return K @ coef + b


# %% wrong skips-small-coefficients
def kernel_scores(X_new, X_sv, coef, b, kernel):
    return kernel(X_new, X_sv) @ np.where(np.abs(coef) > 1e-5, coef, 0) + b


# %% wrong stored-as-integers truncated
def kernel_scores(X_new, X_sv, coef, b, kernel):
    s = kernel(X_new, X_sv) @ coef
    out = np.empty_like(s)
    out[:] = s + b
    return out
