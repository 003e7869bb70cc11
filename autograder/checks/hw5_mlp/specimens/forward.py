# Model-written sample answers.


# %% right hidden-layers-then-last
def forward(layers, X, activation):
    Hs, Zs = [X.copy()], []
    for W, b in layers[:-1]:
        Zs.append(np.dot(Hs[-1], W) + b)
        h, _ = activation(Zs[-1])
        Hs.append(h)
    return Hs, Zs + [Hs[-1] @ layers[-1][0] + layers[-1][1]]


# %% right recursive-tuples
def forward(layers, X, activation):
    if not layers:
        return (), ()
    Z = np.c_[np.ones(len(X)), X] @ np.vstack([layers[0][1], layers[0][0]])
    Hs, Zs = forward(layers[1:], activation(Z)[0], activation)
    return (X, *Hs), (Z, *Zs)


# %% right row-by-row-lists
def forward(layers, X, activation):
    Hs, Zs = [[] for _ in layers], [[] for _ in layers]
    for h in X:
        for k, (W, b) in enumerate(layers):
            Hs[k].append(list(h))
            Zs[k].append([sum(h[i] * W[i, j] for i in range(len(h))) + b[j] for j in range(len(b))])
            h = activation(np.array(Zs[k][-1]))[0]
    return Hs, Zs


# %% wrong one-h-too-many outputs-not-inputs
def forward(layers, X, activation):
    Hs, Zs = [X], []
    for W, b in layers:
        Zs.append(Hs[-1] @ W + b)
        Hs.append(activation(Zs[-1])[0])
    return Hs, Zs


# %% wrong squashes-the-scores activated-scores
# keeps: at least half
def forward(layers, X, activation):
    Hs, Zs = [X], []
    for W, b in layers:
        Zs.append(Hs[-1] @ W + b)
        Hs.append(activation(Zs[-1])[0])
    Zs[-1] = Hs.pop()
    return Hs, Zs


# %% wrong always-tanh ignores-activation
def forward(layers, X, activation):
    Hs, Zs = [X], []
    for W, b in layers:
        Zs.append(Hs[-1] @ W + b)
        Hs.append(np.tanh(Zs[-1]))
    return Hs[:-1], Zs


# %% wrong responses-first return-order
def forward(layers, X, activation):
    Hs, Zs = [X], []
    for W, b in layers:
        Zs.append(Hs[-1] @ W + b)
        Hs.append(activation(Zs[-1])[0])
    return Zs, Hs[:-1]


# %% wrong x-left-out outputs-not-inputs
def forward(layers, X, activation):
    Hs, Zs = [], []
    for W, b in layers:
        Zs.append(X @ W + b)
        X = activation(Zs[-1])[0]
        Hs.append(X)
    return Hs, Zs


# %% wrong weights-only no-bias
def forward(layers, X, activation):
    Hs, Zs = [X], []
    for W, b in layers:
        Zs.append(Hs[-1] @ W)
        Hs.append(activation(Zs[-1])[0])
    return Hs[:-1], Zs


# %% wrong all-linear no-activation
# keeps: at most half
def forward(layers, X, activation):
    Hs = [X]
    for W, b in layers:
        Hs.append(Hs[-1] @ W + b)
    return Hs[:-1], Hs[1:]


# %% wrong passes-on-the-slope slope-for-output
def forward(layers, X, activation):
    Hs, Zs = [X], []
    for W, b in layers:
        Zs.append(Hs[-1] @ W + b)
        Hs.append(activation(Zs[-1])[1])
    return Hs[:-1], Zs


# %% wrong pops-the-last-layer changes-arguments
def forward(layers, X, activation):
    Hs, Zs = [X], []
    W_out, b_out = layers.pop()
    for W, b in layers:
        Zs.append(Hs[-1] @ W + b)
        Hs.append(activation(Zs[-1])[0])
    return Hs, Zs + [Hs[-1] @ W_out + b_out]


# %% wrong two-layers-only
# keeps: at most half
def forward(layers, X, activation):
    (W0, b0), (W1, b1) = layers
    H = activation(X @ W0 + b0)[0]
    return [X, H], [X @ W0 + b0, H @ W1 + b1]


# %% wrong pair-not-unpacked output-and-slope
def forward(layers, X, activation):
    Hs, Zs = [X], []
    for W, b in layers:
        Zs.append(Hs[-1] @ W + b)
        Hs.append(activation(Zs[-1]))
    return Hs[:-1], Zs


# %% wrong last-layer-found-by-shape
def forward(layers, X, activation):
    Hs, Zs = [X], []
    for W, b in layers:
        Zs.append(Hs[-1] @ W + b)
        if W.shape != layers[-1][0].shape:
            Hs.append(activation(Zs[-1])[0])
    return Hs, Zs


# %% wrong always-from-x not-chained
def forward(layers, X, activation):
    Hs, Zs = [X], []
    for W, b in layers:
        Zs.append(X @ W + b)
        Hs.append(activation(Zs[-1])[0])
    return Hs[:-1], Zs


# %% wrong rows-as-units weights-transposed
def forward(layers, X, activation):
    Hs, Zs = [X], []
    for W, b in layers:
        Zs.append(Hs[-1] @ W.T + b)
        Hs.append(activation(Zs[-1])[0])
    return Hs[:-1], Zs


# %% wrong hidden-layers-only last-layer-skipped
def forward(layers, X, activation):
    Hs, Zs = [X], []
    for W, b in layers[:-1]:
        Zs.append(Hs[-1] @ W + b)
        Hs.append(activation(Zs[-1])[0])
    return Hs, Zs


# %% wrong activations-in-zs outputs-not-responses
def forward(layers, X, activation):
    Hs, Zs = [X], []
    for W, b in layers:
        Zs.append(Hs[-1] @ W + b)
        Hs.append(activation(Zs[-1])[0])
    return Hs[:-1], Hs[1:-1] + Zs[-1:]


# %% wrong keeps-the-type-of-x
def forward(layers, X, activation):
    Hs, Zs = [X], []
    for W, b in layers:
        Zs.append(Hs[-1] @ W + b)
        Hs.append(activation(Zs[-1])[0].astype(X.dtype))
    return Hs[:-1], Zs
