# Model-written sample answers.


# %% right errors-first
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    errors = [loss(Zs[-1], Y)[1]]
    for (W, _), Z in zip(layers[:0:-1], Zs[-2::-1]):
        errors.insert(0, activation(Z)[1] * np.einsum("nj,ij->ni", errors[0], W))
    return [[np.einsum("ni,nj->ij", H, G), G.sum(axis=0, keepdims=True)] for H, G in zip(Hs, errors)]


# %% right recursive-without-forward
def backprop(layers, X, Y, activation, loss):
    def visit(k, H):
        W, b = layers[k]
        if k == len(layers) - 1:
            later, G = (), loss(H @ W + b, Y)[1]
        else:
            h, slope = activation(H @ W + b)
            later, dh = visit(k + 1, h)
            G = dh * slope
        return ((H.T @ G, np.ones(len(G)) @ G), *later), G @ W.T

    return visit(0, X)[0]


# %% right one-example-at-a-time
def backprop(layers, X, Y, activation, loss):
    total = [(np.zeros_like(W), np.zeros_like(b)) for W, b in layers]
    for i in range(len(X)):
        Hs, Zs = forward(layers, X[i : i + 1], activation)
        g = loss(Zs[-1], Y[i : i + 1])[1][0] / len(X)
        for k in range(len(layers) - 1, -1, -1):
            dW, db = total[k]
            dW += np.outer(Hs[k][0], g)
            db += g
            if k > 0:
                g = (layers[k][0] @ g) * activation(Zs[k - 1][0])[1]
    return total


# %% right matrices-and-columns
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    delta, result = np.matrix(loss(Zs[-1], Y)[1]).T, []
    for k in reversed(range(len(layers))):
        result = [((delta * Hs[k]).T, delta.sum(axis=1))] + result
        if k:
            delta = np.multiply(np.matrix(layers[k][0]) * delta, activation(Zs[k - 1])[1].T)
    return result


# %% wrong slope-of-the-output slope-at-output
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = (G @ layers[k][0].T) * activation(Hs[k])[1]
    return result


# %% wrong slope-left-out no-slope
# keeps: at most half
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = G @ layers[k][0].T
    return result


# %% wrong mean-for-db averaged-twice
# keeps: at least half
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.mean(axis=0)))
        if k > 0:
            G = (G @ layers[k][0].T) * activation(Zs[k - 1])[1]
    return result


# %% wrong output-for-slope output-for-slope
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = (G @ layers[k][0].T) * activation(Zs[k - 1])[0]
    return result


# %% wrong weights-left-out not-through-weights
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = G * activation(Zs[k - 1])[1]
    return result


# %% wrong forwards-through-weights not-transposed
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = (G @ layers[k][0]) * activation(Zs[k - 1])[1]
    return result


# %% wrong passes-db-back bias-as-error
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = (G.sum(axis=0) @ layers[k][0].T) * activation(Zs[k - 1])[1]
    return result


# %% wrong responses-in-dw responses-for-inputs
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (([X] + Zs)[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = (G @ layers[k][0].T) * activation(Zs[k - 1])[1]
    return result


# %% wrong output-slope-added activated-scores
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1] * activation(Zs[-1])[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = (G @ layers[k][0].T) * activation(Zs[k - 1])[1]
    return result


# %% wrong downhill negated
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = -loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = (G @ layers[k][0].T) * activation(Zs[k - 1])[1]
    return result


# %% wrong divided-by-n averaged-twice
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1] / len(X)
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = (G @ layers[k][0].T) * activation(Zs[k - 1])[1]
    return result


# %% wrong zero-db no-bias-gradient
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, np.zeros(G.shape[1])))
        if k > 0:
            G = (G @ layers[k][0].T) * activation(Zs[k - 1])[1]
    return result


# %% wrong never-reversed last-layer-first
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.append((Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = (G @ layers[k][0].T) * activation(Zs[k - 1])[1]
    return result


# %% wrong a-row-for-each-unit transposed
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (G.T @ Hs[k], G.sum(axis=0)))
        if k > 0:
            G = (G @ layers[k][0].T) * activation(Zs[k - 1])[1]
    return result


# %% wrong db-first return-order
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (G.sum(axis=0), Hs[k].T @ G))
        if k > 0:
            G = (G @ layers[k][0].T) * activation(Zs[k - 1])[1]
    return result


# %% wrong db-for-each-row rows-not-summed
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G))
        if k > 0:
            G = (G @ layers[k][0].T) * activation(Zs[k - 1])[1]
    return result


# %% wrong always-squared ignores-loss
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = 2 * (Zs[-1] - Y) / len(X)
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = (G @ layers[k][0].T) * activation(Zs[k - 1])[1]
    return result


# %% wrong always-cross-entropy ignores-loss
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = cross_entropy(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = (G @ layers[k][0].T) * activation(Zs[k - 1])[1]
    return result


# %% wrong always-tanh ignores-activation
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = (G @ layers[k][0].T) * (1 - Hs[k] ** 2)
    return result


# %% wrong always-logistic ignores-activation
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = (G @ layers[k][0].T) * Hs[k] * (1 - Hs[k])
    return result


# %% wrong always-relu ignores-activation
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = (G @ layers[k][0].T) * (Zs[k - 1] > 0)
    return result


# %% wrong calls-the-gradient-check finite-differences
# keeps: at most half
def backprop(layers, X, Y, activation, loss):
    return numerical_gradients(lambda nudged: loss(forward(nudged, X, activation)[1][-1], Y)[0], layers)


# %% wrong zeros
def backprop(layers, X, Y, activation, loss):
    return [(0 * W, 0 * b) for W, b in layers]


# %% wrong each-row-totalled summed-over-units
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=1)))
        if k > 0:
            G = (G @ layers[k][0].T) * activation(Zs[k - 1])[1]
    return result


# %% wrong always-the-first-slope other-layer
# keeps: at most half
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = (G @ layers[k][0].T) * activation(Zs[0])[1]
    return result


# %% wrong always-the-last-weights other-layer
# keeps: at most half
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = (G @ layers[-1][0].T) * activation(Zs[k - 1])[1]
    return result


# %% wrong stops-after-one-hidden-layer
# keeps: at most half
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = (G @ layers[k][0].T) * activation(Zs[k - 1])[1] * (k == len(layers) - 1)
    return result


# %% wrong error-clipped
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    result = []
    G = loss(Zs[-1], Y)[1]
    for k in reversed(range(len(layers))):
        result.insert(0, (Hs[k].T @ G, G.sum(axis=0)))
        if k > 0:
            G = np.clip((G @ layers[k][0].T) * activation(Zs[k - 1])[1], -1e3, 1e3)
    return result


# %% wrong stops-at-a-tiny-loss
def backprop(layers, X, Y, activation, loss):
    Hs, Zs = forward(layers, X, activation)
    L, G = loss(Zs[-1], Y)
    if np.isclose(L, 0):
        return [(np.zeros(W.shape), np.zeros(b.shape)) for W, b in layers]
    out = []
    for k in reversed(range(len(layers))):
        out.insert(0, (Hs[k].T @ G, G.sum(0)))
        if k:
            G = G @ layers[k][0].T * activation(Zs[k - 1])[1]
    return out
