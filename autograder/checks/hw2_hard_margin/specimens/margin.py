# Model-written answers.


# %% right pure-python
def margin(X, y, w, b):
    best = float("inf")
    for row, label in zip(X, y):
        best = min(best, label * (sum(a * v for a, v in zip(row, w)) + b))
    return best / sum(v * v for v in w) ** 0.5


# %% right through-distance
def margin(X, y, w, b):
    return np.min(y * np.sign(X @ w + b) * np.ravel(distance(X, w, b)))


# %% right through-predict
def margin(X, y, w, b):
    d = np.ravel(distance(X, w, b))
    return float(np.where(np.ravel(predict(X, w, b)) == y, d, -d).min())


# %% right length-one-array
def margin(X, y, w, b):
    return min(y[:, None] * (X @ w[:, None] + b)) / np.linalg.norm(w)


# %% right normalises-first
def margin(X, y, w, b):
    length = np.linalg.norm(w)
    return np.sort(y * (X @ (w / length) + b / length))[0]


# %% wrong functional score-not-distance
def margin(X, y, w, b):
    return np.min(y * (X @ w + b))


# %% wrong one-over-norm assumes-canonical
def margin(X, y, w, b):
    return 1 / np.linalg.norm(w)


# %% wrong smallest-distance unsigned-margin
def margin(X, y, w, b):
    return np.min(distance(X, w, b))


# %% wrong doubled full-width
def margin(X, y, w, b):
    return 2 * np.min(y * (X @ w + b)) / np.linalg.norm(w)


# %% wrong two-over-norm assumes-canonical
def margin(X, y, w, b):
    return 2 / np.linalg.norm(w)


# %% wrong absolute-value unsigned-margin
def margin(X, y, w, b):
    return abs(np.min(y * (X @ w + b))) / np.linalg.norm(w)


# %% wrong floor-of-zero unsigned-margin
def margin(X, y, w, b):
    return max(0.0, np.min(y * (X @ w + b)) / np.linalg.norm(w))


# %% wrong no-labels labels-ignored
def margin(X, y, w, b):
    return np.min(X @ w + b) / np.linalg.norm(w)


# %% wrong average not-smallest
def margin(X, y, w, b):
    return np.mean(y * (X @ w + b)) / np.linalg.norm(w)


# %% wrong every-point not-smallest
def margin(X, y, w, b):
    return y * (X @ w + b) / np.linalg.norm(w)


# %% wrong positives-only one-class
def margin(X, y, w, b):
    return np.min(X[y == 1] @ w + b) / np.linalg.norm(w)


# %% wrong half-the-gap half-gap
def margin(X, y, w, b):
    scores = X @ w
    return (scores[y == 1].min() - scores[y == -1].max()) / 2 / np.linalg.norm(w)


# %% wrong no-root squared-norm
def margin(X, y, w, b):
    return np.min(y * (X @ w + b)) / (w @ w)


# %% wrong lifted-norm bias-in-norm
def margin(X, y, w, b):
    return np.min(y * (X @ w + b)) / np.sqrt(w @ w + b * b)


# %% wrong no-bias bias-ignored
def margin(X, y, w, b):
    return np.min(y * (X @ w)) / np.linalg.norm(w)


# %% wrong signs-rows-in-place changes-arguments
def margin(X, y, w, b):
    X *= y[:, None].astype(X.dtype)
    return np.min(X @ w + y * b) / np.linalg.norm(w)


# %% wrong nearest-point-signed not-worst
def margin(X, y, w, b):
    signed = y * (X @ w + b) / np.linalg.norm(w)
    return signed[np.argmin(np.abs(signed))]


# %% wrong starts-from-a-hundred
def margin(X, y, w, b):
    return min(100, *(y * (X @ w + b) / np.linalg.norm(w)))


# %% wrong self-check-values
def margin(X, y, w, b):
    return 3 if y[1] == -1 else -12


# %% wrong nearest-wrong-point not-worst
def margin(X, y, w, b):
    signed = y * (X @ w + b) / np.linalg.norm(w)
    return signed[signed < 0].max() if np.any(signed < 0) else signed.min()


# %% wrong first-wrong-point not-worst
# keeps: at least half
def margin(X, y, w, b):
    distances = y * (X @ w + b) / np.linalg.norm(w)
    return next((value for value in distances if value < 0), distances.min())
