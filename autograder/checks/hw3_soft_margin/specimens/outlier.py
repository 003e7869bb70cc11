# Model-written sample answers.


# %% right from-the-class-means
def reversing_outlier(X, y, C, w):
    own, other = X[y == y[0]], X[y != y[0]]
    level = X[0] + len(own) * (other.mean(axis=0) - own.mean(axis=0))
    return list(level - y[0] * 0.001 / C * w / np.sqrt(w @ w))


# %% right as-long-as-it-can-be
def reversing_outlier(X, y, C, w):
    aim, X = -w / np.linalg.norm(w), X.astype(float)
    while True:
        X[0] += y[0] * (aim / C - y @ X)
        if np.ptp(X @ aim) < 2:
            return X[:1].T
        aim = aim / 2


# %% right far-in-one-dimension
def reversing_outlier(X, y, C, w):
    if X.shape[1] == 1:
        return X[y != y[0]].mean() - 500 * y[0] * np.sign(w[0])
    rest = sum(label * row for label, row in zip(y[1:], X[1:]))
    return matrix(-(rest + w / np.linalg.norm(w) / (700 * C)) / y[0])


# %% wrong far-on-the-wrong-side only-far
# keeps: at most half
def reversing_outlier(X, y, C, w):
    return X.mean(axis=0) - 1000 * y[0] * w / np.linalg.norm(w)


# %% wrong cancels cancels-exactly
def reversing_outlier(X, y, C, w):
    return -y[0] * (y[1:] @ X[1:])


# %% wrong a-millionth aims-too-short
def reversing_outlier(X, y, C, w):
    return -y[0] * (y[1:] @ X[1:] + 1e-6 * w / C)


# %% wrong minus-w-itself aims-too-long
def reversing_outlier(X, y, C, w):
    return -y[0] * (y[1:] @ X[1:] + w / C)


# %% wrong c-left-out length-varies
def reversing_outlier(X, y, C, w):
    return -y[0] * (y[1:] @ X[1:] + 0.005 * w / np.linalg.norm(w))


# %% wrong plus-w aims-the-same-way
def reversing_outlier(X, y, C, w):
    return y[0] * (0.002 * w / np.linalg.norm(w) / C - y[1:] @ X[1:])


# %% wrong sums-every-row old-row-counted
def reversing_outlier(X, y, C, w):
    return -y[0] * (y @ X + 0.002 * w / np.linalg.norm(w) / C)


# %% wrong always-negative label-assumed
# keeps: at least half
def reversing_outlier(X, y, C, w):
    return y[1:] @ X[1:] + 0.002 * w / np.linalg.norm(w) / C


# %% wrong ignores-w reverses-the-means
def reversing_outlier(X, y, C, w):
    pull = y @ X
    return X[0] - y[0] * pull * (1 + 0.002 / C / np.linalg.norm(pull))


# %% wrong all-the-rows not-one-point
def reversing_outlier(X, y, C, w):
    return np.vstack([-y[0] * (y[1:] @ X[1:] + 0.002 * w / np.linalg.norm(w) / C), X[1:]])


# %% wrong mirrors-the-row
# keeps: at most half
def reversing_outlier(X, y, C, w):
    return 2 * X.mean(axis=0) - X[0]


# %% wrong aims-at-a-hundredth aims-too-long
def reversing_outlier(X, y, C, w):
    target = -0.01 * w / np.linalg.norm(w)
    return y[0] * (target / C - y[1:] @ X[1:])
