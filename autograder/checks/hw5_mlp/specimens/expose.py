# Model-written sample answers.


# %% right nearest-point-and-own-forward
def expose_skipping(layers):
    w, b = layers[0][0][:, -1], layers[0][1][-1]
    X = np.array([-b * w / (w @ w)])
    return X, forward(layers, X, tanh_unit)[1][-1] + 1


def expose_stopping(layers):
    X = np.vstack([np.zeros(len(layers[0][0])), np.eye(len(layers[0][0]))])
    errors = np.ones((len(X), 1))
    errors[0] = 1 - len(X)
    return X, network_scores(layers, X, tanh_unit) - 5 * errors


def expose_clipping(sizes):
    layers = [(-np.ones((a, b)), np.zeros(b)) for a, b in zip(sizes, sizes[1:])]
    layers[0] = 0 * layers[0][0], layers[0][1]
    return layers, np.ones((3, sizes[0])), -np.ones((3, 1))


# %% right plain-lists
def expose_skipping(layers):
    W, b = layers[0]
    return [-b[0] / W[:, 0].dot(W[:, 0]) * w for w in W[:, 0]], -50


def expose_stopping(layers):
    X = [[0.1 * k] * len(layers[0][0]) for k in (1, 2)]
    first, second = network_scores(layers, np.array(X), tanh_unit).ravel()
    return X, [first + 900, second - 900]


def expose_clipping(sizes):
    layers = [[[[1] * b] * a, [0] * b] for a, b in zip(sizes, sizes[1:])]
    layers[-1][1] = [1]
    return layers, [[0] * sizes[0]], [[-1]]


# %% right a-row-for-each-unit-and-biases-that-cancel
def expose_skipping(layers):
    W, b = layers[0]
    X = (-b * W / (W**2).sum(axis=0)).T
    return X, np.full((len(X), 1), 30)


def expose_stopping(layers):
    X = np.random.default_rng(0).normal(size=(10, len(layers[0][0])))
    Y = 100 * X[:, :1]
    return X, Y + np.mean(network_scores(layers, X, tanh_unit) - Y)


def expose_clipping(sizes):
    signs = [(-1.0) ** np.arange(size) for size in sizes]
    layers = [(np.outer(a, b), 0 * b) for a, b in zip(signs, signs[1:])]
    layers[0] = layers[0][0], -signs[1]
    return layers, np.eye(1, sizes[0]), np.ones((1, 1))


# %% wrong random-rows shortcut-not-taken
def expose_skipping(layers):
    X = np.random.default_rng(0).normal(size=(10, len(layers[0][0])))
    return X, np.full((10, 1), 1000)


# %% wrong bias-not-negated bias-sign
def expose_skipping(layers):
    W, b = layers[0]
    return np.eye(1, len(W)) * b[0] / W[0, 0], [[100]]


# %% wrong input-of-zeros bias-left-out
def expose_skipping(layers):
    return np.zeros((1, len(layers[0][0]))), [[100]]


# %% wrong target-of-one no-error
# keeps: at least half
def expose_skipping(layers):
    W, b = layers[0]
    return np.eye(1, len(W)) * -b[0] / W[0, 0], [[1]]


# %% wrong opposite-targets targets-cancel
def expose_stopping(layers):
    return np.outer([1, -1], np.ones(len(layers[0][0]))), [[1], [-1]]


# %% wrong perfect-fit every-row-fitted
def expose_stopping(layers):
    X = np.eye(2, len(layers[0][0]))
    return X, network_scores(layers, X, tanh_unit)


# %% wrong one-row-twice same-rows
def expose_stopping(layers):
    X = np.zeros((2, len(layers[0][0])))
    return X, network_scores(layers, X, tanh_unit) + [[1], [-1]]


# %% wrong far-away-rows faint-gradient
def expose_stopping(layers):
    X = 500 * np.eye(1, len(layers[0][0])) * [[1], [-1]]
    return X, network_scores(layers, X, tanh_unit) + [[1], [-1]]


# %% wrong ones-everywhere saturated-units
def expose_clipping(sizes):
    layers = [(np.ones((a, b)), np.ones(b)) for a, b in zip(sizes, sizes[1:])]
    return layers, np.ones((1, sizes[0])), [[-1]]


# %% wrong target-of-zero no-error
def expose_clipping(sizes):
    layers = [(np.ones((a, b)), np.zeros(b)) for a, b in zip(sizes, sizes[1:])]
    return layers, np.zeros((1, sizes[0])), [[0]]


# %% wrong weights-of-a-half small-weights
def expose_clipping(sizes):
    layers = [(np.full((a, b), 0.5), np.zeros(b)) for a, b in zip(sizes, sizes[1:])]
    return layers, np.zeros((1, sizes[0])), [[1]]


# %% wrong random-signs no-growth
def expose_clipping(sizes):
    rng = np.random.default_rng(0)
    layers = [(rng.choice([-1, 1], (a, b)), np.zeros(b)) for a, b in zip(sizes, sizes[1:])]
    return layers, np.zeros((1, sizes[0])), [[1]]


# %% wrong huge-target
def expose_clipping(sizes):
    layers = [(np.ones((a, b)), np.zeros(b)) for a, b in zip(sizes, sizes[1:])]
    return layers, np.zeros((1, sizes[0])), [[1000]]


# %% wrong huge-weights
def expose_clipping(sizes):
    layers = [(np.full((a, b), 10), np.zeros(b)) for a, b in zip(sizes, sizes[1:])]
    return layers, np.zeros((1, sizes[0])), [[1]]


# %% wrong input-not-quite-zero saturated-units
def expose_clipping(sizes):
    layers = [(np.ones((a, b)), np.zeros(b)) for a, b in zip(sizes, sizes[1:])]
    return layers, np.full((1, sizes[0]), 0.001), -np.ones((1, 1))


# %% wrong divides-by-the-sum-of-weights
def expose_skipping(layers):
    W, b = layers[0]
    return np.full((1, len(W)), -b[0] / W[:, 0].sum()), np.array([[100.0]])


# %% wrong small-residuals faint-gradient
def expose_stopping(layers):
    d = len(layers[0][0])
    X = np.vstack([np.zeros(d), np.ones(d)])
    return X, network_scores(layers, X, tanh_unit) + np.array([[0.1], [-0.1]])
