# Model-written sample answers.


# %% right own-loop-of-five
def run_sweep(shapes, make_data, clock):
    table = []
    for shape in shapes:
        X, y = make_data(*shape)
        runs = []
        for _ in range(5):
            start = clock()
            fit_svm(X, y)
            runs.append(clock() - start)
        table.append((np.median(runs), count_steps(X, y)))
    return np.transpose(table)


# %% right imports-the-solver-itself
def count_steps(X, y):
    from cvxopt.solvers import qp

    rows = y[:, None] * np.c_[np.ones(len(X)), X]
    P = 2.0 * np.diag([0] + [1] * X.shape[1])
    found = qp(P=matrix(P), q=matrix(0.0, (len(P), 1)), G=matrix(-rows), h=matrix(-1.0, (len(X), 1)))
    return found["iterations"]


# %% wrong a-typical-count no-solver
def count_steps(X, y):
    return 10


# %% wrong counts-the-start off-by-one
def count_steps(X, y):
    Q, p, A, c = (np.array(part, dtype=float) for part in qp_matrices(X, y))
    return solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(-c))["iterations"] + 1


# %% wrong h-not-negated other-program
def count_steps(X, y):
    Q, p, A, c = (np.array(part, dtype=float) for part in qp_matrices(X, y))
    return solvers.qp(matrix(Q), matrix(p), matrix(-A), matrix(c))["iterations"]


# %% wrong one-fit too-few-repeats
def run_sweep(shapes, make_data, clock):
    return time_fits(fit_svm, make_data, shapes, 1, clock), [count_steps(*make_data(*s)) for s in shapes]


# %% wrong real-clock clock-not-read
def run_sweep(shapes, make_data, clock):
    import time

    seconds = time_fits(fit_svm, make_data, shapes, 3, time.perf_counter)
    return seconds, [count_steps(*make_data(*s)) for s in shapes]


# %% wrong the-given-cloud other-data
def run_sweep(shapes, make_data, clock):
    seconds = time_fits(fit_svm, make_data, shapes, 3, clock)
    return seconds, [count_steps(*random_separable(*s)) for s in shapes]


# %% wrong counts-inside-the-fit times-the-counting
def run_sweep(shapes, make_data, clock):
    steps = {}

    def fit(X, y):
        steps[X.shape] = count_steps(X, y)
        return fit_svm(X, y)

    return time_fits(fit, make_data, shapes, 3, clock), [steps[shape] for shape in shapes]


# %% wrong last-shape-only same-steps
def run_sweep(shapes, make_data, clock):
    steps = count_steps(*make_data(*shapes[-1]))
    return time_fits(fit_svm, make_data, shapes, 3, clock), [steps] * len(shapes)


# %% wrong rounded-to-nothing rounded
# > Sweep in n
# > 500 10 0 11
# > 1000 10 0 11
# > 2000 10 0 11
# > 4000 10 0 11
# > Exponent: nan
# > Verdict: constant
# > Sweep in d
# > 500 50 0 11
# > 500 100 0 11
# > 500 200 0 11
# > 500 400 0 11
# > Exponent: nan
# > Verdict: constant
def run_sweep(shapes, make_data, clock):
    seconds = np.round(time_fits(fit_svm, make_data, shapes, 3, clock), 1)
    return seconds, [count_steps(*make_data(*shape)) for shape in shapes]
