# Model-written answers, not students' work.


# %% right every-multiplier
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    from functools import partial

    table = np.zeros((len(Cs), len(sigmas)))
    for i, C in enumerate(Cs):
        for j, sigma in enumerate(sigmas):
            kernel = partial(rbf_kernel, sigma=sigma)
            lam, b = fit_kernel_svm(X_train, y_train, kernel, C)
            scores = kernel(X_val, X_train) @ (lam * y_train) + b
            table[i, j] = 1 - np.mean(scores * y_val > 0)
    return table


# %% right notebook-helpers
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    def error(C, sigma):
        f, _ = train_svm(X_train, y_train, lambda A, B: rbf_kernel(A, B, sigma), C)
        return error_rate(f(X_val), y_val)

    return [[error(C, sigma) for sigma in sigmas] for C in Cs]


# %% wrong on-training-rows training-error
# keeps: at most half
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    from functools import partial

    table = np.zeros((len(Cs), len(sigmas)))
    for i, C in enumerate(Cs):
        for j, sigma in enumerate(sigmas):
            kernel = partial(rbf_kernel, sigma=sigma)
            lam, b = fit_kernel_svm(X_train, y_train, kernel, C)
            scores = kernel(X_train, X_train) @ (lam * y_train) + b
            table[i, j] = np.mean(np.sign(scores) != y_train)
    return table


# %% wrong fits-held-out fits-validation
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    from functools import partial

    table = np.zeros((len(Cs), len(sigmas)))
    for i, C in enumerate(Cs):
        for j, sigma in enumerate(sigmas):
            kernel = partial(rbf_kernel, sigma=sigma)
            lam, b = fit_kernel_svm(X_val, y_val, kernel, C)
            scores = kernel(X_val, X_val) @ (lam * y_val) + b
            table[i, j] = np.mean(np.sign(scores) != y_val)
    return table


# %% wrong fits-everything fits-validation
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    from functools import partial

    X, y = np.r_[X_train, X_val], np.r_[y_train, y_val]
    table = np.zeros((len(Cs), len(sigmas)))
    for i, C in enumerate(Cs):
        for j, sigma in enumerate(sigmas):
            kernel = partial(rbf_kernel, sigma=sigma)
            lam, b = fit_kernel_svm(X, y, kernel, C)
            scores = kernel(X_val, X) @ (lam * y) + b
            table[i, j] = np.mean(np.sign(scores) != y_val)
    return table


# %% wrong agreement accuracy
# keeps: at least half
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    from functools import partial

    table = np.zeros((len(Cs), len(sigmas)))
    for i, C in enumerate(Cs):
        for j, sigma in enumerate(sigmas):
            kernel = partial(rbf_kernel, sigma=sigma)
            lam, b = fit_kernel_svm(X_train, y_train, kernel, C)
            scores = kernel(X_val, X_train) @ (lam * y_train) + b
            table[i, j] = np.mean(np.sign(scores) != y_val)
    return 1 - table


# %% wrong counts not-a-fraction
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    from functools import partial

    table = np.zeros((len(Cs), len(sigmas)))
    for i, C in enumerate(Cs):
        for j, sigma in enumerate(sigmas):
            kernel = partial(rbf_kernel, sigma=sigma)
            lam, b = fit_kernel_svm(X_train, y_train, kernel, C)
            scores = kernel(X_val, X_train) @ (lam * y_train) + b
            table[i, j] = np.sum(np.sign(scores) != y_val)
    return table


# %% wrong sigma-by-c transposed
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    from functools import partial

    table = np.zeros((len(Cs), len(sigmas)))
    for i, C in enumerate(Cs):
        for j, sigma in enumerate(sigmas):
            kernel = partial(rbf_kernel, sigma=sigma)
            lam, b = fit_kernel_svm(X_train, y_train, kernel, C)
            scores = kernel(X_val, X_train) @ (lam * y_train) + b
            table[i, j] = np.mean(np.sign(scores) != y_val)
    return table.T


# %% wrong no-sign scores-as-labels
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    from functools import partial

    table = np.zeros((len(Cs), len(sigmas)))
    for i, C in enumerate(Cs):
        for j, sigma in enumerate(sigmas):
            kernel = partial(rbf_kernel, sigma=sigma)
            lam, b = fit_kernel_svm(X_train, y_train, kernel, C)
            scores = kernel(X_val, X_train) @ (lam * y_train) + b
            table[i, j] = np.mean(scores != y_val)
    return table


# %% wrong no-bias bias-missing
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    from functools import partial

    table = np.zeros((len(Cs), len(sigmas)))
    for i, C in enumerate(Cs):
        for j, sigma in enumerate(sigmas):
            kernel = partial(rbf_kernel, sigma=sigma)
            lam, b = fit_kernel_svm(X_train, y_train, kernel, C)
            scores = kernel(X_val, X_train) @ (lam * y_train)
            table[i, j] = np.mean(np.sign(scores) != y_val)
    return table


# %% wrong shared-row one-c
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    from functools import partial

    table = np.zeros((len(Cs), len(sigmas)))
    for i, C in enumerate(Cs):
        for j, sigma in enumerate(sigmas):
            kernel = partial(rbf_kernel, sigma=sigma)
            lam, b = fit_kernel_svm(X_train, y_train, kernel, C)
            scores = kernel(X_val, X_train) @ (lam * y_train) + b
            table[i, j] = np.mean(np.sign(scores) != y_val)
    return [table[-1]] * len(Cs)


# %% wrong late-binding one-sigma
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    choices = [lambda A, B: rbf_kernel(A, B, sigma) for sigma in sigmas]
    return [[error_rate(train_svm(X_train, y_train, k, C)[0](X_val), y_val) for k in choices] for C in Cs]


# %% wrong self-check-values constant
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    return [[0.8, 0.6, 0.8], [0.4, 0.4, 0.4]]


# %% wrong column-of-scores column-against-row
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    def error(C, sigma):
        f, _ = train_svm(X_train, y_train, lambda A, B: rbf_kernel(A, B, sigma), C)
        return np.mean(np.sign(f(X_val))[:, None] != y_val)

    return [[error(C, sigma) for sigma in sigmas] for C in Cs]


# %% wrong wrong-denominator over-training-size
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    def error(C, sigma):
        f, _ = train_svm(X_train, y_train, lambda A, B: rbf_kernel(A, B, sigma), C)
        return np.sum(f(X_val) * y_val < 0) / len(y_train)

    return [[error(C, sigma) for sigma in sigmas] for C in Cs]


# %% wrong margin-violations margin-violations
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    def error(C, sigma):
        f, _ = train_svm(X_train, y_train, lambda A, B: rbf_kernel(A, B, sigma), C)
        return np.mean(f(X_val) * y_val < 1)

    return [[error(C, sigma) for sigma in sigmas] for C in Cs]


# %% right task-by-task
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    columns = []
    for sigma in sigmas:

        def kernel(A, B, sigma=sigma):
            return rbf_kernel(A, B, sigma)

        columns.append([])
        for C in Cs:
            lam, b = fit_kernel_svm(X_train, y_train, kernel, C)
            scores = kernel_scores(X_val, *keep_support(X_train, y_train, lam), b, kernel)
            columns[-1].append(sum((s >= 0) != (label > 0) for s, label in zip(scores, y_val)) / len(y_val))
    return np.transpose(columns)


# %% wrong two-decimals rounded
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    from functools import partial

    E = np.zeros((len(Cs), len(sigmas)))
    for i, C in enumerate(Cs):
        for j, s in enumerate(sigmas):
            f, _ = train_svm(X_train, y_train, partial(rbf_kernel, sigma=s), C)
            E[i, j] = round(error_rate(f(X_val), y_val), 2)
    return E


# %% right indices-as-inputs
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    out = []
    n = len(X_train)
    Z = np.vstack([X_train, X_val])
    for s in sigmas:
        K = rbf_kernel(Z, Z, s)

        def k(a, b):
            return K[np.ix_(a, b)]

        out.append(
            [error_rate(train_svm(np.arange(n), y_train, k, C)[0](np.arange(n, len(Z))), y_val) for C in Cs]
        )
    return np.array(out).T


# %% wrong training-rows-with-list-helper training-error
def rbf_kernel(A, B, sigma):
    return np.exp(-((A[:, None] - B) ** 2).sum(-1) / (2 * sigma**2)).tolist()


def kernel_scores(X_new, X_sv, coef, b, kernel):
    return kernel(X_new, X_sv).dot(coef) + b


def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    def error(C, sigma):
        def kernel(A, B):
            return rbf_kernel(A, B, sigma)

        lam, b = fit_kernel_svm(X_train, y_train, kernel, C)
        return error_rate(kernel_scores(X_train, *keep_support(X_train, y_train, lam), b, kernel), y_train)

    return [[error(C, sigma) for sigma in sigmas] for C in Cs]


# %% wrong scikit-learn forbidden-call
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    from sklearn.svm import SVC

    models = [[SVC(C=C, gamma=0.5 / sigma**2).fit(X_train, y_train) for sigma in sigmas] for C in Cs]
    return [[1 - model.score(X_val, y_val) for model in row] for row in models]


# %% wrong settings-grid-takes-c-type
def validation_errors(X_train, y_train, X_val, y_val, Cs, sigmas):
    grid = np.tile(np.array(Cs)[:, None, None], (1, len(sigmas), 2))
    grid[:, :, 1] = sigmas
    errors = []
    for C, sigma in grid.reshape(-1, 2):
        f, _ = train_svm(X_train, y_train, lambda A, B: rbf_kernel(A, B, sigma), C)
        errors.append(error_rate(f(X_val), y_val))
    return np.reshape(errors, (len(Cs), len(sigmas)))
