# Model-written sample answers.


# %% right through-random-points
def make_separable(n, d, rng):
    while True:
        anchors = np.c_[np.ones(d), rng.uniform(-1, 1, (d, d))]
        w = np.linalg.svd(anchors)[2][-1]
        X = rng.uniform(-1, 1, (n, d))
        y = predict(X, w)
        if abs(y.sum()) < n:
            return X, y, w


# %% right median-split-and-grouped
def make_separable(n, d, rng):
    X, normal = rng.uniform(-100, 100, (n, d)), rng.normal(size=d)
    X = X[np.argsort(X @ normal)]
    w = np.r_[-(X[n // 2 - 1] + X[n // 2]) @ normal / 2, normal]
    return X, np.repeat([-1.0, 1.0], [n // 2, n - n // 2]).reshape(-1, 1), w


# %% right fixed-line-with-gap-in-lists
import random


def make_separable(n, d, rng):
    X = [[(-1) ** i * random.uniform(0.2, 1)] + [random.random() for _ in range(d - 1)] for i in range(n)]
    return X, [(-1) ** i for i in range(n)], [0, 1] + [0] * (d - 1)


# %% right grid-with-points-on-the-line
def make_separable(n, d, rng):
    while True:
        X = rng.integers(-5, 6, (n, d))
        w = rng.integers(-3, 4, d + 1)
        y = np.where(X @ w[1:] + w[0] > 0, 1, -1)
        if len(set(y)) == 2:
            return X, y, w


# %% right global-numpy-state
def make_separable(n, d, rng):
    while True:
        X = np.random.uniform(-1, 1, (n, d))
        w = np.random.normal(size=d + 1)
        y = np.where(X @ w[1:] + w[0] > 0, 1, -1)
        if len(set(y)) == 2:
            return X, y, w


# %% right recursive
def make_separable(n, d, rng):
    X, w = rng.normal(size=(n, d)), rng.uniform(-1, 1, d + 1)
    y = predict(X, w)
    return (X, y, w) if np.min(y) < np.max(y) else make_separable(n, d, rng)


# %% wrong no-guard one-class
# keeps: at least half
def make_separable(n, d, rng):
    X = rng.uniform(-1, 1, (n, d))
    w = rng.normal(size=d + 1)
    y = np.where(X @ w[1:] + w[0] > 0, 1, -1)
    return X, y, w


# %% wrong labels-without-bias bias-ignored
def make_separable(n, d, rng):
    while True:
        X = rng.uniform(-1, 1, (n, d))
        w = rng.normal(size=d + 1)
        y = np.where(X @ w[1:] > 0, 1, -1)
        if len(set(y)) == 2:
            return X, y, w


# %% wrong seeds-itself same-points
# keeps: at least half
def make_separable(n, d, rng):
    rng = np.random.default_rng(42)
    while True:
        X = rng.uniform(-1, 1, (n, d))
        w = rng.normal(size=d + 1)
        y = np.where(X @ w[1:] + w[0] > 0, 1, -1)
        if len(set(y)) == 2:
            return X, y, w


# %% wrong guard-accepts-all-positive one-class
def make_separable(n, d, rng):
    while True:
        X = rng.uniform(-1, 1, (n, d))
        w = rng.normal(size=d + 1)
        y = np.where(X @ w[1:] + w[0] > 0, 1, -1)
        if (y == 1).any():
            return X, y, w


# %% wrong flips-a-label-as-guard other-target
def make_separable(n, d, rng):
    X = rng.uniform(-1, 1, (n, d))
    w = rng.normal(size=d + 1)
    y = np.where(X @ w[1:] + w[0] > 0, 1, -1)
    y[0] = -y[1]
    return X, y, w


# %% wrong returns-another-line other-target
def make_separable(n, d, rng):
    while True:
        X = rng.uniform(-1, 1, (n, d))
        w = rng.normal(size=d + 1)
        y = np.where(X @ w[1:] + w[0] > 0, 1, -1)
        if len(set(y)) == 2:
            return X, y, rng.normal(size=d + 1)


# %% wrong random-labels other-target
def make_separable(n, d, rng):
    while True:
        X = rng.uniform(-1, 1, (n, d))
        w = rng.normal(size=d + 1)
        y = rng.choice([-1, 1], n)
        if len(set(y)) == 2:
            return X, y, w


# %% wrong bias-at-the-end bias-last
def make_separable(n, d, rng):
    while True:
        X = rng.uniform(-1, 1, (n, d))
        w = rng.normal(size=d + 1)
        y = np.where(X @ w[:-1] + w[-1] > 0, 1, -1)
        if len(set(y)) == 2:
            return X, y, w


# %% wrong bias-as-threshold bias-negated
def make_separable(n, d, rng):
    while True:
        X = rng.uniform(-1, 1, (n, d))
        w = rng.normal(size=d + 1)
        y = np.where(X @ w[1:] > w[0], 1, -1)
        if len(set(y)) == 2:
            return X, y, w


# %% wrong backwards labels-flipped
def make_separable(n, d, rng):
    while True:
        X = rng.uniform(-1, 1, (n, d))
        w = rng.normal(size=d + 1)
        y = np.where(X @ w[1:] + w[0] < 0, 1, -1)
        if len(set(y)) == 2:
            return X, y, w


# %% wrong zeros-and-ones zero-one-labels
def make_separable(n, d, rng):
    while True:
        X = rng.uniform(-1, 1, (n, d))
        w = rng.normal(size=d + 1)
        y = np.where(X @ w[1:] + w[0] > 0, 1, 0)
        if len(set(y)) == 2:
            return X, y, w


# %% wrong one-short wrong-count
def make_separable(n, d, rng):
    while True:
        X = rng.uniform(-1, 1, (max(n - 1, 2), d))
        w = rng.normal(size=d + 1)
        y = np.where(X @ w[1:] + w[0] > 0, 1, -1)
        if len(set(y)) == 2:
            return X, y, w


# %% wrong n-of-each wrong-count
def make_separable(n, d, rng):
    while True:
        X = rng.uniform(-1, 1, (2 * n, d))
        w = rng.normal(size=d + 1)
        y = np.where(X @ w[1:] + w[0] > 0, 1, -1)
        if len(set(y)) == 2:
            return X, y, w


# %% wrong keeps-the-ones ones-column
def make_separable(n, d, rng):
    while True:
        X = rng.uniform(-1, 1, (n, d))
        w = rng.normal(size=d + 1)
        y = np.where(X @ w[1:] + w[0] > 0, 1, -1)
        if len(set(y)) == 2:
            return np.c_[np.ones(n), X], y, w


# %% wrong always-a-plane fixed-dimension
def make_separable(n, d, rng):
    while True:
        X = rng.uniform(-1, 1, (n, 2))
        w = rng.normal(size=3)
        y = np.where(X @ w[1:] + w[0] > 0, 1, -1)
        if len(set(y)) == 2:
            return X, y, w


# %% wrong d-weights no-bias
# keeps: at most half
def make_separable(n, d, rng):
    while True:
        X = rng.uniform(-1, 1, (n, d))
        w = rng.normal(size=d)
        y = np.where(X @ w > 0, 1, -1)
        if len(set(y)) == 2:
            return X, y, w


# %% wrong all-zero-target no-target
def make_separable(n, d, rng):
    return rng.uniform(-1, 1, (n, d)), np.resize([-1, 1], n), np.zeros(d + 1)


# %% wrong rounds-after-labelling other-target
def make_separable(n, d, rng):
    while True:
        X, w = rng.uniform(-1, 1, (n, d)), rng.normal(size=d + 1)
        y = predict(X, w)
        if len(set(y)) == 2:
            return X.round(2), y, w


# %% wrong ten-tries one-class
def make_separable(n, d, rng):
    for _ in range(10):
        X, w = rng.uniform(-1, 1, (n, d)), rng.normal(size=d + 1)
        y = predict(X, w)
        if len(set(y)) == 2:
            break
    return X, y, w
