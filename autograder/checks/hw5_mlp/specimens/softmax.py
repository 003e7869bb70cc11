# Model-written sample answers.


# %% right comparisons
def one_hot(labels, c):
    return labels[:, None] == np.arange(c)


# %% right plain-lists
def one_hot(labels, c):
    return [[int(label == j) for j in range(c)] for label in labels]


def softmax(S):
    import math

    powers = [[math.exp(s - max(row)) for s in row] for row in S]
    return [[p / sum(row) for p in row] for row in powers]


# %% right through-logarithms
def softmax(S):
    return np.exp(S - np.logaddexp.reduce(S, axis=1)[:, None])


# %% right from-differences
def softmax(S):
    return 1 / np.exp(S[:, None, :] - S[:, :, None]).sum(axis=2)


# %% right guarded-division
def softmax(S):
    powers = np.exp(S.T - S.max(axis=1))
    return (powers / (powers.sum(axis=0) + 1e-9)).T


# %% wrong no-shift overflow
def softmax(S):
    return np.exp(S) / np.exp(S).sum(axis=1, keepdims=True)


# %% wrong overall-maximum one-shift
# keeps: at least half
def softmax(S):
    powers = np.exp(S - S.max())
    return powers / powers.sum(axis=1, keepdims=True)


# %% wrong largest-label width-from-labels
def one_hot(labels, c):
    return np.eye(labels.max() + 1)[labels]


# %% wrong classes-present width-from-labels
def one_hot(labels, c):
    return labels[:, None] == np.unique(labels)


# %% wrong label-less-one counts-from-one
def one_hot(labels, c):
    return np.eye(c)[labels - 1]


# %% wrong minus-ones signed-one-hot
def one_hot(labels, c):
    return np.where(labels[:, None] == np.arange(c), 1, -1)


# %% wrong whole-columns whole-columns
# keeps: at most half
def one_hot(labels, c):
    Y = np.zeros((len(labels), c))
    Y[:, labels] = 1
    return Y


# %% wrong shifted-by-the-mean shift-too-small
def softmax(S):
    powers = np.exp(S - S.mean(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


# %% wrong scores-clipped clipped-scores
def softmax(S):
    powers = np.exp(np.clip(S, -500, 500))
    return powers / powers.sum(axis=1, keepdims=True)


# %% wrong down-the-columns wrong-axis
def softmax(S):
    powers = np.exp(S - S.max(axis=0))
    return powers / powers.sum(axis=0)


# %% wrong one-total wrong-axis
def softmax(S):
    powers = np.exp(S - np.max(S))
    return powers / np.sum(powers)


# %% wrong shifts-in-place changes-arguments
def softmax(S):
    S -= S.max(axis=1, keepdims=True)
    return np.exp(S) / np.exp(S).sum(axis=1, keepdims=True)


# %% wrong no-keepdims lost-axis
def softmax(S):
    powers = np.exp(S - S.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1)


# %% wrong centred-then-clipped clipped-scores
def softmax(S):
    powers = np.exp(np.clip(S - S.mean(axis=1, keepdims=True), -700, 700))
    return powers / powers.sum(axis=1, keepdims=True)


# %% right from-scipy
def softmax(S):
    from scipy import special

    return special.softmax(S, axis=1)


# %% wrong powers-alone not-normalised
def softmax(S):
    return np.exp(S - S.max(axis=1, keepdims=True))


# %% wrong maximum-starts-at-zero shift-too-small
def softmax(S):
    powers = np.exp(S - S.max(axis=1, keepdims=True, initial=0))
    return powers / powers.sum(axis=1, keepdims=True)
