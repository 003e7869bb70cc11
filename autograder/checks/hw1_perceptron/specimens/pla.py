# Model-written sample answers.


# %% right random-mistake
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = np.random.choice(wrong)
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% right unseeded-generator
def pla(X, y, max_updates=100_000):
    rng = np.random.default_rng()
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = rng.choice(wrong)
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% right last-mistake-zero-is-positive
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(np.where(Z @ w >= 0, 1, -1) != y)
        if len(wrong) == 0:
            break
        i = wrong[-1]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% right zero-is-negative
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(np.where(Z @ w > 0, 1, -1) != y)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% right worst-mistake
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = np.argmin(y * (Z @ w))
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% right through-predict
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(predict(X, w) != y)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return np.array(history)


# %% right cyclic
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    history = [np.zeros(Z.shape[1])]
    clean = False
    while not clean:
        clean = True
        for z, label in zip(Z, y):
            if label * (history[-1] @ z) <= 0:
                history.append(history[-1] + label * z)
                clean = False
                if len(history) > max_updates:
                    return history
    return history


# %% right shuffled-passes
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    history = [np.zeros(Z.shape[1])]
    clean = False
    while not clean:
        clean = True
        for i in np.random.permutation(len(y)):
            z, label = Z[i], y[i]
            if label * (history[-1] @ z) <= 0:
                history.append(history[-1] + label * z)
                clean = False
                if len(history) > max_updates:
                    return history
    return history


# %% right in-place-with-copies
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w += y[i] * Z[i]
        history.append(w.copy())
    return history


# %% right columns
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return [w.reshape(-1, 1) for w in history]


# %% right single-precision
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return np.array(history, dtype=np.float32)


# %% right small-tolerance
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 1e-12)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% right pure-python-separate-bias
import random


def pla(X, y, max_updates=100_000):
    b, w = 0, [0] * len(X[0])
    history = [[b] + w]
    for _ in range(max_updates):
        wrong = [
            (x, t) for x, t in zip(X, y) if (1 if b + sum(p * q for p, q in zip(w, x)) >= 0 else -1) != t
        ]
        if not wrong:
            break
        x, t = random.choice(wrong)
        b, w = b + t, [p + t * q for p, q in zip(w, x)]
        history.append([b] + w)
    return history


# %% right stacks-and-warns
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = w[None]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history = np.vstack([history, w])
    if len(history) > max_updates:
        print("PLA did not converge")
    return history


# %% right draws-rows-until-one-is-wrong
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    history = [np.zeros(Z.shape[1], dtype=int)]
    while len(history) - 1 < max_updates and (np.sign(Z @ history[-1]) != y).any():
        i = np.random.randint(len(y))
        if np.sign(Z[i] @ history[-1]) != y[i]:
            history.append(history[-1] + y[i] * Z[i])
    return tuple(history)


# %% right preallocated
def pla(X, y, max_updates=100_000):
    history = np.zeros((max_updates + 1, X.shape[1] + 1))
    for t in range(max_updates):
        right = y * (history[t, 0] + X @ history[t, 1:]) > 0
        if right.all():
            return history[: t + 1]
        i = right.argmin()
        history[t + 1] = history[t] + y[i] * np.append(1, X[i])
    return history


# %% wrong one-array aliased-history
# keeps: at least half
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w += y[i] * Z[i]
        history.append(w)
    return history


# %% wrong strictly-negative never-starts
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) < 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong thousand-updates hidden-cap
# keeps: at least half
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= min(max_updates, 1000):
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong last-weights final-only
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return w


# %% wrong only-the-start-copied aliased-history
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w += y[i] * Z[i]
        history.append(w)
    return history


# %% wrong start-not-copied aliased-history
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w += y[i] * Z[i]
        history.append(w.copy())
    return history


# %% wrong no-start missing-start
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history[1:]


# %% wrong random-start nonzero-start
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.random.randn(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong final-weights-twice repeated-entries
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            history.append(w)
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong records-before-updating repeated-entries
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        history.append(w)
        i = wrong[0]
        w = w + y[i] * Z[i]
    return history


# %% wrong subtracts wrong-direction
# keeps: at most half
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w - y[i] * Z[i]
        history.append(w)
    return history


# %% wrong no-label wrong-direction
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + Z[i]
        history.append(w)
    return history


# %% wrong frozen-bias bias-not-updated
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * np.r_[0, X[i]]
        history.append(w)
    return history


# %% wrong no-ones no-bias
def pla(X, y, max_updates=100_000):
    Z = X
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong ones-at-the-end bias-last
def pla(X, y, max_updates=100_000):
    Z = np.c_[X, np.ones(len(X))]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong constant-minus-one bias-negated
def pla(X, y, max_updates=100_000):
    Z = np.c_[-np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong learning-rate scaled-step
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + 0.1 * y[i] * Z[i]
        history.append(w)
    return history


# %% wrong label-minus-prediction scaled-step
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + (y[i] - np.sign(Z[i] @ w)) * Z[i]
        history.append(w)
    return history


# %% wrong unit-steps scaled-step
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i] / np.linalg.norm(Z[i])
        history.append(w)
    return history


# %% wrong all-mistakes-at-once batch-update
# keeps: at most half
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        w = w + y[wrong] @ Z[wrong]
        history.append(w)
    return history


# %% wrong records-passes entry-per-pass
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        for i in range(len(y)):
            if y[i] * (Z[i] @ w) <= 0:
                w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong unit-weights rescaled-weights
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        w = w / np.linalg.norm(w)
        history.append(w)
    return history


# %% wrong divided-by-last-weight last-entry
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history[:-1] + [w / w[-1]]


# %% wrong integer-array integer-weights
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = (w + y[i] * Z[i]).astype(int)
        history.append(w)
    return history


# %% wrong stale-mistakes updates-right-point
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        for i in wrong[: max_updates + 1 - len(history)]:
            w = w + y[i] * Z[i]
            history.append(w)
    return history


# %% wrong position-in-the-list-as-row updates-right-point
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = np.random.randint(len(wrong))
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong demands-a-margin updates-right-point
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) < 1)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong one-pass stops-early
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    history = [np.zeros(Z.shape[1])]
    clean = False
    while not clean:
        clean = True
        for z, label in zip(Z, y):
            if label * (history[-1] @ z) <= 0:
                history.append(history[-1] + label * z)
                if len(history) > max_updates:
                    return history
    return history


# %% wrong drops-the-last stops-early
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history[:-1]


# %% wrong zero-counts-only-at-the-start both-on-boundary
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) < 0) if w.any() else [0]
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong smaller-default hidden-cap
def pla(X, y, max_updates=10_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong counts-the-start limit-off-by-one
# keeps: at least half
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) < max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong one-update-too-many limit-off-by-one
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates + 1:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong limits-passes limit-ignored
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    history = [np.zeros(Z.shape[1])]
    for _ in range(max_updates):
        clean = True
        for z, label in zip(Z, y):
            if label * (history[-1] @ z) <= 0:
                history.append(history[-1] + label * z)
                clean = False
        if clean:
            break
    return history


# %% wrong own-limit limit-ignored
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= 20_000:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong gives-up-loudly raises-at-limit
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            return history
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    raise RuntimeError("no convergence")


# %% wrong shuffles-the-data changes-arguments
def pla(X, y, max_updates=100_000):
    order = np.random.permutation(len(y))
    X[:], y[:] = X[order], y[order]
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong good-enough stops-early
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) < 0.01 * len(y):
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong three-weights
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(3)
    history = [w.copy()]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong jumps-to-an-answer final-only
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    return [np.zeros(Z.shape[1]), np.linalg.lstsq(Z, y)[0]]


# %% wrong stops-on-a-repeat stops-early
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    history, seen = [np.zeros(Z.shape[1])], set()
    while len(history) <= max_updates and tuple(history[-1]) not in seen:
        seen.add(tuple(history[-1]))
        for i in np.flatnonzero(y * (Z @ history[-1]) <= 0)[:1]:
            history.append(history[-1] + y[i] * Z[i])
    return history


# %% wrong skips-the-last-row stops-early
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    history = [np.zeros(Z.shape[1])]
    while len(history) <= max_updates:
        wrong = np.flatnonzero((y * (Z @ history[-1]))[:-1] <= 0)
        if len(wrong) == 0:
            break
        history.append(history[-1] + y[wrong[0]] * Z[wrong[0]])
    return history


# %% wrong only-the-start never-starts
def pla(X, y, max_updates=100_000):
    return [np.zeros(X.shape[1] + 1)]


# %% wrong never-gives-up limit-ignored
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    history = [np.zeros(Z.shape[1])]
    while len(wrong := np.flatnonzero(y * (Z @ history[-1]) <= 0)):
        history.append(history[-1] + y[wrong[0]] * Z[wrong[0]])
    return history


# %% wrong any-of-the-indices stops-early
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w]
    for _ in range(max_updates):
        wrong = np.where(y * (Z @ w) <= 0)[0]
        if not wrong.any():
            break
        w = w + y[wrong[0]] * Z[wrong[0]]
        history.append(w)
    return history


# %% wrong one-short-of-a-clean-round stops-early
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    history, streak, i = [np.zeros(Z.shape[1])], 0, 0
    while streak < len(y) - 1 and len(history) <= max_updates:
        streak += 1
        if y[i] * (Z[i] @ history[-1]) <= 0:
            history.append(history[-1] + y[i] * Z[i])
            streak = 0
        i = (i + 1) % len(y)
    return history


# %% wrong standardises-a-copy other-step
def pla(X, y, max_updates=100_000):
    X = X - X.mean(axis=0)
    Z = np.c_[np.ones(len(X)), X]
    history = [np.zeros(Z.shape[1])]
    while len(history) <= max_updates and len(wrong := np.flatnonzero(y * (Z @ history[-1]) <= 0)):
        history.append(history[-1] + y[wrong[0]] * Z[wrong[0]])
    return history


# %% wrong pocket-at-the-end last-entry
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history[:-1] + [min(history, key=lambda v: np.sum(y * (Z @ v) <= 0))]


# %% wrong bias-always-rises half-signed
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + np.r_[1, y[i] * X[i]]
        history.append(w)
    return history


# %% wrong four-decimals integer-weights
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = np.round(w + y[i] * Z[i], 4)
        history.append(w)
    return history


# %% wrong near-zero-is-a-mistake updates-right-point
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 1e-6)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong first-thousand-rows stops-early
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w]
    while len(history) <= max_updates:
        wrong = np.flatnonzero((y * (Z @ w))[:1000] <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong last-weights-at-the-limit final-only
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history if len(wrong) == 0 else w


# %% wrong ones-unless-present no-bias
def pla(X, y, max_updates=100_000):
    Z = X if (X[:, 0] == 1).all() else np.c_[np.ones(len(X)), X]
    w = np.zeros(Z.shape[1])
    history = [w]
    while len(history) <= max_updates:
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if len(wrong) == 0:
            break
        i = wrong[0]
        w = w + y[i] * Z[i]
        history.append(w)
    return history


# %% wrong stale-mistakes-and-limits-passes updates-right-point
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    history = [np.zeros(Z.shape[1])]
    for _ in range(max_updates):
        wrong = np.flatnonzero(y * (Z @ history[-1]) <= 0)
        if len(wrong) == 0:
            break
        for i in wrong:
            history.append(history[-1] + y[i] * Z[i])
    return history


# %% wrong stops-when-weights-settle stops-early
def pla(X, y, max_updates=100_000):
    Z = np.c_[np.ones(len(X)), X]
    history = [np.zeros(Z.shape[1])]
    for _ in range(max_updates):
        w = history[-1]
        wrong = np.flatnonzero(y * (Z @ w) <= 0)
        if not len(wrong):
            break
        history.append(w + y[wrong[0]] * Z[wrong[0]])
        if np.linalg.norm(history[-1] - w) < 1e-3 * np.linalg.norm(w):
            break
    return history
