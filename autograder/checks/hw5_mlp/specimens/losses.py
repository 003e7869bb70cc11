# Model-written sample answers.


# %% right mean-of-row-norms
def squared_loss(S, Y):
    return np.mean(np.linalg.norm(Y - S, axis=1) ** 2), -2 / S.shape[0] * (Y - S)


# %% right plain-lists
def squared_loss(S, Y):
    errors = [[s - y for s, y in zip(*rows)] for rows in zip(S, Y)]
    n = len(errors)
    return [sum(e * e for row in errors for e in row) / n, [[2 * e / n for e in row] for row in errors]]


# %% right true-class-picked
def cross_entropy(S, Y):
    total = np.logaddexp.reduce(S, axis=1)
    true = S[np.arange(len(S)), Y.argmax(axis=1)]
    return float(np.mean(total - true)), (np.exp(S - total[:, None]) - Y) / len(S)


# %% right loss-in-an-array
def cross_entropy(S, Y):
    top = S.max(axis=1, keepdims=True)
    rows = top + np.log(np.exp(S - top).sum(axis=1, keepdims=True)) - (S * Y).sum(axis=1, keepdims=True)
    return rows.mean(axis=0), (softmax(S) - Y) / Y.sum()


# %% wrong small-number-added clipped-probability
def cross_entropy(S, Y):
    P = softmax(S)
    return -np.sum(Y * np.log(P + 1e-9)) / len(S), (P - Y) / len(S)


# %% wrong mean-of-everything averaged-over-entries
def squared_loss(S, Y):
    return np.mean((S - Y) ** 2), 2 * (S - Y) / S.size


# %% wrong gradient-summed not-averaged
def cross_entropy(S, Y):
    return np.mean(np.logaddexp.reduce(S, axis=1) - S[Y == 1]), softmax(S) - Y


# %% wrong gradient-first return-order
def squared_loss(S, Y):
    return 2 * (S - Y) / len(S), np.sum((S - Y) ** 2) / len(S)


# %% wrong summed not-averaged
def squared_loss(S, Y):
    return np.sum((S - Y) ** 2), 2 * (S - Y)


# %% wrong bare-error not-averaged
def squared_loss(S, Y):
    return np.sum((S - Y) ** 2) / len(S), S - Y


# %% wrong one-half halved
# keeps: at least half
def squared_loss(S, Y):
    return np.sum((S - Y) ** 2) / (2 * len(S)), (S - Y) / len(S)


# %% wrong gradient-of-the-halved-loss halved
def squared_loss(S, Y):
    return np.sum((S - Y) ** 2) / len(S), (S - Y) / len(S)


# %% wrong target-less-score negated
def squared_loss(S, Y):
    return np.sum((Y - S) ** 2) / len(S), 2 * (Y - S) / len(S)


# %% wrong log-likelihood negated
def cross_entropy(S, Y):
    return np.mean(S[Y == 1] - np.logaddexp.reduce(S, axis=1)), (softmax(S) - Y) / len(S)


# %% wrong log-of-the-scores scores-as-probabilities
# keeps: at most half
def cross_entropy(S, Y):
    return -np.sum(Y * np.log(S)) / len(S), (S - Y) / len(S)


# %% wrong gradient-from-the-scores scores-as-probabilities
def cross_entropy(S, Y):
    return np.mean(np.logaddexp.reduce(S, axis=1) - S[Y == 1]), (S - Y) / len(S)


# %% wrong log-of-softmax overflow
def cross_entropy(S, Y):
    P = softmax(S)
    return -np.sum(Y * np.log(P)) / len(S), (P - Y) / len(S)


# %% wrong unshifted-log-sum overflow
def cross_entropy(S, Y):
    return np.mean(np.log(np.exp(S).sum(axis=1)) - (S * Y).sum(axis=1)), (softmax(S) - Y) / len(S)


# %% wrong overall-maximum overflow
def cross_entropy(S, Y):
    shifted = S - S.max()
    log_P = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return -np.sum(Y * log_P) / len(S), (softmax(S) - Y) / len(S)


# %% wrong clipped clipped-probability
def cross_entropy(S, Y):
    P = np.clip(softmax(S), 1e-15, 1 - 1e-15)
    return -np.mean(np.log(P[Y == 1])), (P - Y) / len(S)


# %% wrong in-bits log-base
def cross_entropy(S, Y):
    return np.mean(np.logaddexp.reduce(S, axis=1) - S[Y == 1]) / np.log(2), (softmax(S) - Y) / len(S)


# %% wrong subtracts-in-place changes-arguments
def squared_loss(S, Y):
    S -= Y
    return np.sum(S**2) / len(S), 2 * S / len(S)


# %% right guarded-logarithm
def cross_entropy(S, Y):
    shifted = S - S.max(axis=1, keepdims=True)
    log_P = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True) + 1e-8)
    return -np.sum(Y * log_P) / len(S), (np.exp(log_P) - Y) / len(S)


# %% wrong divided-by-c averaged-over-columns
def squared_loss(S, Y):
    return np.sum((S - Y) ** 2) / S.shape[1], 2 * (S - Y) / S.shape[1]


# %% wrong zero-probabilities-skipped clipped-probability
def cross_entropy(S, Y):
    P = softmax(S)
    return -np.sum(Y * np.log(np.where(P > 0, P, 1))) / len(S), (P - Y) / len(S)


# %% wrong fallback-only-at-zero overflow
def cross_entropy(S, Y):
    P, total = np.asarray(softmax(S)), 0.0
    for i, j in enumerate(np.argmax(Y, axis=1)):
        total += -np.log(P[i, j]) if P[i, j] > 0 else np.logaddexp.reduce(S[i]) - S[i, j]
    return total / len(S), (P - Y) / len(S)
