# Model-written sample answers.


# %% right deep-copies
def numerical_gradients(objective, layers, eps=1e-5):
    import copy

    result = [[np.zeros(A.shape) for A in layer] for layer in layers]
    for k in range(len(layers)):
        for part in (0, 1):
            for index in np.ndindex(layers[k][part].shape):
                up, down = copy.deepcopy(layers), copy.deepcopy(layers)
                up[k][part][index] += eps
                down[k][part][index] -= eps
                result[k][part][index] = (objective(up) - objective(down)) / 2 / eps
    return result


# %% right undone-by-arithmetic
def numerical_gradients(objective, layers, eps=1e-5):
    def slope(A, i):
        A.flat[i] += eps
        above = objective(layers)
        A.flat[i] -= 2 * eps
        below = objective(layers)
        A.flat[i] += eps
        return (above - below) / (2 * eps)

    return [tuple(np.reshape([slope(A, i) for i in range(A.size)], A.shape) for A in pair) for pair in layers]


# %% right one-long-vector
def numerical_gradients(objective, layers, eps=1e-5):
    def rebuild(vector):
        entries = iter(vector)
        return [tuple(np.fromiter(entries, float, A.size).reshape(A.shape) for A in pair) for pair in layers]

    theta = flatten(layers)
    nudges = eps * np.eye(len(theta))
    return rebuild(
        [(objective(rebuild(theta + e)) - objective(rebuild(theta - e))) / (2 * eps) for e in nudges]
    )


# %% wrong forward-difference one-sided
def numerical_gradients(objective, layers, eps=1e-5):
    def f(A, i, step):
        old = A[i]
        A[i] = old + step
        value, A[i] = objective(layers), old
        return value

    def slope(A, i):
        return (f(A, i, eps) - f(A, i, 0)) / eps

    return [
        [np.reshape([slope(A, i) for i in np.ndindex(A.shape)], A.shape) for A in pair] for pair in layers
    ]


# %% wrong left-nudged not-restored
def numerical_gradients(objective, layers, eps=1e-5):
    result = [(np.zeros_like(W), np.zeros_like(b)) for W, b in layers]
    for layer, gradients in zip(layers, result):
        for A, dA in zip(layer, gradients):
            for i in np.ndindex(A.shape):
                A[i] += eps
                above = objective(layers)
                A[i] -= 2 * eps
                dA[i] = (above - objective(layers)) / (2 * eps)
    return result


# %% wrong over-eps divided-by-eps
# keeps: at least half
def numerical_gradients(objective, layers, eps=1e-5):
    def f(A, i, step):
        old = A[i]
        A[i] = old + step
        value, A[i] = objective(layers), old
        return value

    def slope(A, i):
        return (f(A, i, eps) - f(A, i, -eps)) / eps

    return [
        [np.reshape([slope(A, i) for i in np.ndindex(A.shape)], A.shape) for A in pair] for pair in layers
    ]


# %% wrong one-sided-over-two-eps one-sided
def numerical_gradients(objective, layers, eps=1e-5):
    def f(A, i, step):
        old = A[i]
        A[i] = old + step
        value, A[i] = objective(layers), old
        return value

    def slope(A, i):
        return (f(A, i, eps) - f(A, i, 0)) / (2 * eps)

    return [
        [np.reshape([slope(A, i) for i in np.ndindex(A.shape)], A.shape) for A in pair] for pair in layers
    ]


# %% wrong no-brackets times-eps
def numerical_gradients(objective, layers, eps=1e-5):
    def f(A, i, step):
        old = A[i]
        A[i] = old + step
        value, A[i] = objective(layers), old
        return value

    def slope(A, i):
        return (f(A, i, eps) - f(A, i, -eps)) / 2 * eps

    return [
        [np.reshape([slope(A, i) for i in np.ndindex(A.shape)], A.shape) for A in pair] for pair in layers
    ]


# %% wrong below-less-above negated
def numerical_gradients(objective, layers, eps=1e-5):
    def f(A, i, step):
        old = A[i]
        A[i] = old + step
        value, A[i] = objective(layers), old
        return value

    def slope(A, i):
        return (f(A, i, -eps) - f(A, i, eps)) / (2 * eps)

    return [
        [np.reshape([slope(A, i) for i in np.ndindex(A.shape)], A.shape) for A in pair] for pair in layers
    ]


# %% wrong fixed-step ignores-eps
def numerical_gradients(objective, layers, eps=1e-5):
    def f(A, i, step):
        old = A[i]
        A[i] = old + step
        value, A[i] = objective(layers), old
        return value

    def slope(A, i):
        return (f(A, i, 1e-6) - f(A, i, -1e-6)) / 2e-6

    return [
        [np.reshape([slope(A, i) for i in np.ndindex(A.shape)], A.shape) for A in pair] for pair in layers
    ]


# %% wrong weights-only no-bias-gradient
def numerical_gradients(objective, layers, eps=1e-5):
    def f(A, i, step):
        old = A[i]
        A[i] = old + step
        value, A[i] = objective(layers), old
        return value

    def slope(A, i):
        return (f(A, i, eps) - f(A, i, -eps)) / (2 * eps) if A.ndim == 2 else 0

    return [
        [np.reshape([slope(A, i) for i in np.ndindex(A.shape)], A.shape) for A in pair] for pair in layers
    ]


# %% wrong nudges-a-copy same-weights
# keeps: at most half
def numerical_gradients(objective, layers, eps=1e-5):
    def differences(A):
        flat, slopes = A.flatten(), []
        for i in range(A.size):
            flat[i] += eps
            above = objective(layers)
            flat[i] -= 2 * eps
            slopes.append((above - objective(layers)) / (2 * eps))
        return np.reshape(slopes, A.shape)

    return [(differences(W), differences(b)) for W, b in layers]


# %% wrong the-self-checks-formula objective-not-called
def numerical_gradients(objective, layers, eps=1e-5):
    return [(3 * W**2 + eps**2, 3 * b**2 + eps**2) for W, b in layers]


# %% wrong through-ravel flat-copy
# keeps: at least half
def numerical_gradients(objective, layers, eps=1e-5):
    def differences(A):
        flat, slopes = A.ravel(), []
        for i, old in enumerate(flat.copy()):
            flat[i] = old + eps
            above = objective(layers)
            flat[i] = old - eps
            slopes.append((above - objective(layers)) / (2 * eps))
            flat[i] = old
        return np.reshape(slopes, A.shape)

    return [(differences(W), differences(b)) for W, b in layers]
