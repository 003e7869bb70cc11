# Model-written sample answers.


# %% right copies-then-in-place
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    layers, order = [[W.copy(), b.copy()] for W, b in layers], np.arange(len(X))
    for epoch in range(epochs):
        rng.shuffle(order)
        for rows in np.split(order, range(batch_size, len(X), batch_size)):
            for layer, (dW, db) in zip(layers, gradient(layers, X[rows], Y[rows])):
                layer[0] -= rate * dW
                layer[1] -= rate * db
    return layers


# %% right sorted-by-random-keys
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    for _ in range(epochs):
        place = rng.random(len(X)).argsort()
        for batch in range(-(-len(X) // batch_size)):
            mask = place // batch_size == batch
            steps = gradient(layers, X[mask], Y[mask])
            layers = tuple(tuple(A - rate * dA for A, dA in zip(*pair)) for pair in zip(layers, steps))
    return layers


# %% right one-shuffled-table
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    d = X.shape[1]
    for _ in range(epochs):
        table = rng.permutation(np.hstack([X, Y]))
        while len(table):
            batch, table = table[:batch_size], table[batch_size:]
            steps = gradient(layers, batch[:, :d], batch[:, d:])
            layers = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(layers, steps)]
    return layers


# %% right drawn-without-replacement
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.choice(n, n, replace=False).tolist()
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong whole-batches-only drops-last-batch
# keeps: at least half
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in range(0, n - batch_size + 1, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong shallow-copy changes-arguments
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    layers = list(layers)
    for _ in range(epochs):
        order = rng.permutation(len(X))
        for start in range(0, len(X), batch_size):
            rows = order[start : start + batch_size]
            for (W, b), (dW, db) in zip(layers, gradient(layers, X[rows], Y[rows])):
                W -= rate * dW
                b -= rate * db
    return layers


# %% wrong adds-the-gradient uphill
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W + rate * dW, b + rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong weights-only bias-not-updated
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong whole-gradient ignores-rate
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - dW, b - db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong divided-by-batch-size averaged-twice
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [
                (W - rate * dW / len(rows), b - rate * db / len(rows))
                for (W, b), (dW, db) in zip(current, steps)
            ]
    return current


# %% wrong gradient-at-the-start stale-layers
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(layers, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong returns-the-start steps-lost
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return layers


# %% wrong steps-from-the-start steps-not-accumulated
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(layers, steps)]
    return current


# %% wrong always-a-last-batch empty-batch
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in range(0, n + 1, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong all-rows-each-time full-batch
# keeps: at most half
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        for start in range(0, n, batch_size):
            steps = gradient(current, X, Y)
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong first-batch-only one-batch-an-epoch
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in [0]:
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong array-split even-batches
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.permutation(n)
        for rows in np.array_split(order, -(-n // batch_size)):
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong random-rows with-replacement
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.integers(n, size=n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong each-batch-drawn-afresh with-replacement
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        for start in range(0, n, batch_size):
            rows = rng.choice(n, min(batch_size, n - start), replace=False)
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong only-x-shuffled unpaired
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[start : start + batch_size])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong given-order not-shuffled
# keeps: at most half
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = np.arange(n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong random-starting-row not-shuffled
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = np.roll(np.arange(n), rng.integers(n))
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong one-order shuffled-once
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    order = rng.permutation(n)
    for _ in range(epochs):
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong global-generator ignores-rng
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = np.random.permutation(n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong own-seed ignores-rng
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    rng = np.random.default_rng(42)
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong returns-inside-the-loop wrong-epoch-count
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
        return current


# %% wrong one-epoch-too-many wrong-epoch-count
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs + 1):
        order = rng.permutation(n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong no-training gradient-not-called
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    return [(W * 0.75**6, b * 0.75**6) for W, b in layers]


# %% right generator-of-its-own
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    rng = np.random.default_rng(rng.integers(2**32))
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong one-permutation-repeated not-fresh
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    order, shuffle = np.arange(n), rng.permutation(n)
    for _ in range(epochs):
        order = order[shuffle]
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong last-row-stays not-fresh
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = np.append(rng.permutation(n - 1), n - 1)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong shuffles-within-batches not-shuffled
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = np.arange(n)
        for start in range(0, n, batch_size):
            rows = rng.permutation(order[start : start + batch_size])
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong rate-decays wrong-step
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
        rate *= 0.99
    return current


# %% wrong targets-first gradient-arguments
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, Y[rows], X[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong refuses-a-large-batch large-batch
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    assert batch_size <= n
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong one-row-short wrong-batches
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in range(0, n, batch_size):
            rows = order[start : start + batch_size - 1]
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current


# %% wrong last-batch-padded with-replacement
def sgd(layers, X, Y, gradient, rate, epochs, batch_size, rng):
    current, n = layers, len(X)
    for _ in range(epochs):
        order = rng.permutation(n)
        for start in range(0, n, batch_size):
            rows = np.take(order, range(start, start + min(n, batch_size)), mode="wrap")
            steps = gradient(current, X[rows], Y[rows])
            current = [(W - rate * dW, b - rate * db) for (W, b), (dW, db) in zip(current, steps)]
    return current
