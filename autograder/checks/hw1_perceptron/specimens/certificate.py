# Model-written sample answers.


# %% right counts-its-own-picks
def certificate(X, y, eps):
    pulls = y[:, None] * np.c_[np.ones(len(X)), X]
    counts, w = np.zeros(len(y)), np.zeros(pulls.shape[1])
    while not counts.any() or np.linalg.norm(w) > eps * counts.sum():
        worst = np.argmin(pulls @ w)
        counts[worst] += 1
        w += pulls[worst]
    return list(counts / counts.sum())


# %% right linear-program
def certificate(X, y, eps):
    from scipy.optimize import linprog

    equations = np.vstack([y, y * X.T, np.ones(len(y))])
    return linprog(np.zeros(len(y)), A_eq=equations, b_eq=np.eye(len(equations))[-1]).x


# %% right plain-python
def certificate(X, y, eps):
    pulls = [[label, *(label * value for value in row)] for row, label in zip(X.tolist(), y.tolist())]
    counts, w = [0] * len(pulls), [0] * len(pulls[0])
    for _ in range(1601):
        row = next(i for i, pull in enumerate(pulls) if sum(a * b for a, b in zip(pull, w)) <= 1e-9)
        counts[row] += 1
        w = [a + b for a, b in zip(w, pulls[row])]
    return np.array([counts]).T / 1601


# %% wrong raw-counts not-normalised
# keeps: at least half
def certificate(X, y, eps):
    pulls = y[:, None] * np.c_[np.ones(len(X)), X]
    picks, w = [], 0.0 * pulls[0]
    for _ in range(1601):
        picks.append(np.argmin(pulls @ w))
        w += pulls[picks[-1]]
    counts = np.bincount(picks, minlength=len(y))
    return counts


# %% wrong bincount-stops-short rows-missing
def certificate(X, y, eps):
    pulls = y[:, None] * np.c_[np.ones(len(X)), X]
    picks, w = [], 0.0 * pulls[0]
    for _ in range(1601):
        picks.append(np.argmin(pulls @ w))
        w += pulls[picks[-1]]
    counts = np.bincount(picks)
    return counts / counts.sum()


# %% wrong with-the-labels signed-shares
def certificate(X, y, eps):
    pulls = y[:, None] * np.c_[np.ones(len(X)), X]
    picks, w = [], 0.0 * pulls[0]
    for _ in range(1601):
        picks.append(np.argmin(pulls @ w))
        w += pulls[picks[-1]]
    counts = np.bincount(picks, minlength=len(y))
    return y * counts / counts.sum()


# %% wrong every-picked-row-alike equal-shares
# keeps: at most half
def certificate(X, y, eps):
    pulls = y[:, None] * np.c_[np.ones(len(X)), X]
    picks, w = [], 0.0 * pulls[0]
    for _ in range(1601):
        picks.append(np.argmin(pulls @ w))
        w += pulls[picks[-1]]
    counts = np.bincount(picks, minlength=len(y))
    return (counts > 0) / np.count_nonzero(counts)


# %% wrong without-the-leading-one no-leading-one
def certificate(X, y, eps):
    pulls = y[:, None] * X
    picks, w = [], 0.0 * pulls[0]
    for _ in range(1601):
        picks.append(np.argmin(pulls @ w))
        w += pulls[picks[-1]]
    counts = np.bincount(picks, minlength=len(y))
    return counts / counts.sum()


# %% wrong twenty-updates not-close-enough
def certificate(X, y, eps):
    pulls = y[:, None] * np.c_[np.ones(len(X)), X]
    picks, w = [], 0.0 * pulls[0]
    for _ in range(20):
        picks.append(np.argmin(pulls @ w))
        w += pulls[picks[-1]]
    counts = np.bincount(picks, minlength=len(y))
    return counts / counts.sum()


# %% wrong least-squares negative-share
def certificate(X, y, eps):
    equations = np.vstack([y, y * X.T, np.ones(len(y))])
    return np.linalg.pinv(equations)[:, -1]
