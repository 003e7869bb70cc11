# Model-written sample answers.


# %% right one-point-faces-a-row
def build_data(w, b, k):
    w = w.astype(float)
    side = np.eye(len(w))[np.argmin(abs(w))]
    side -= w * (side @ w) / (w @ w)
    places = np.arange(k - 1) - (k - 2) / 2
    X = [(-1 - b) * w / (w @ w)] + [(1 - b) * w / (w @ w) + t * side for t in places]
    return [x.tolist() for x in X], [-1] + [1] * (k - 1)


# %% right random-rows-and-bystanders
def build_data(w, b, k):
    rng = np.random.default_rng(1)
    y = np.append([1, -1], rng.choice([-1, 1], k + 8))
    X = 30 * rng.normal(size=(k + 10, len(w)))
    X[1] = X[0]
    scores = y * np.append(np.ones(k), rng.uniform(1.1, 5, 10))
    return X + np.outer(scores - X @ w - b, w) / (w @ w), y[:, None]


# %% right tiny-steps
def build_data(w, b, k):
    basis = np.linalg.qr(np.column_stack([w, np.eye(len(w))]))[0]
    y = np.where(np.arange(k) % 2, -1.0, 1.0)
    return np.array([(y[i] - b) * w / (w @ w) + 0.01 * (i // 2) * basis[:, 1] for i in range(k)]), y


# %% wrong staggered band-can-tilt
# keeps: at most half
def build_data(w, b, k):
    y, along = np.resize([1, -1], k), np.linalg.svd([w])[2][-1]
    return np.outer(y - b, w) / (w @ w) + np.outer(np.arange(k), along), y


# %% wrong random-on-the-edges band-can-tilt
def build_data(w, b, k):
    y, X = np.resize([1, -1], k), np.random.default_rng(0).normal(size=(k, len(w)))
    return X + np.outer(y - X @ w - b, w) / (w @ w), y


# %% wrong pairs-only whole-pairs
# keeps: at least half
def build_data(w, b, k):
    y, along = np.resize([1, -1], k // 2 * 2), np.linalg.svd([w])[2][-1]
    return np.outer(y - b, w) / (w @ w) + np.outer(np.arange(len(y)) // 2, along), y


# %% wrong unit-distance unit-step
def build_data(w, b, k):
    y, along = np.resize([1, -1], k), np.linalg.svd([w])[2][-1]
    return -b * w / (w @ w) + np.outer(y, w / np.linalg.norm(w)) + np.outer(np.arange(k) // 2, along), y


# %% wrong plus-b bias-negated
def build_data(w, b, k):
    y, along = np.resize([1, -1], k), np.linalg.svd([w])[2][-1]
    return np.outer(y + b, w) / (w @ w) + np.outer(np.arange(k) // 2, along), y


# %% wrong around-the-origin bias-ignored
def build_data(w, b, k):
    y, along = np.resize([1, -1], k), np.linalg.svd([w])[2][-1]
    return np.outer(y, w) / (w @ w) + np.outer(np.arange(k) // 2, along), y


# %% wrong two-points-over-and-over repeated-rows
def build_data(w, b, k):
    y = np.resize([1, -1], k)
    return np.outer(y - b, w) / (w @ w), y


# %% wrong turns-the-first-two-weights repeated-rows
# keeps: at least half
def build_data(w, b, k):
    y, along = np.resize([1, -1], k), np.zeros(len(w))
    along[:2] = -w[1], w[0]
    return np.outer(y - b, w) / (w @ w) + np.outer(np.arange(k) // 2, along), y
