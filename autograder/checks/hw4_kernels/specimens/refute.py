# Model-written sample answers.


# %% right searches-the-spacing
def refute_bump(p, sigma):
    def bump(A, B):
        return np.exp(-0.5 * (abs(A - B.T) / sigma) ** p)

    tries = [h * sigma * np.array([[0.0], [1], [2]]) for h in np.geomspace(0.01, 1, 20)]
    return min(tries, key=lambda X: mercer_test(X, bump)[0])


# %% right flat-list-by-rule-of-thumb
def refute_bump(p, sigma):
    h = sigma * (1 - 2 / p) ** 0.5 / 2
    return [5 + h, 5 - h, 5]


# %% right uneven-in-the-plane
def refute_bump(p, sigma):
    length = sigma * min(1, (p - 2) ** 0.5)
    return np.outer([0, 0.4, 1], [0.6, -0.8]) * length


# %% right random-search
def refute_bump(p, sigma):
    rng = np.random.default_rng(0)
    while True:
        x = rng.normal(size=3) * 10 ** rng.uniform(-1.5, 0)
        if np.linalg.eigvalsh(np.exp(-(abs(x[:, None] - x) ** p) / 2))[0] < -2e-6:
            return matrix(sigma * x)


# %% wrong a-pair too-few-points
# keeps: at most half
def refute_bump(p, sigma):
    return np.array([[0], [sigma / 2]])


# %% wrong a-fine-grid too-many-points
# keeps: at most half
def refute_bump(p, sigma):
    return np.linspace(0, 3 * sigma, 30)[:, None]


# %% wrong there-and-back point-repeated
def refute_bump(p, sigma):
    return [0, sigma / 3, 0]


# %% wrong unit-width sigma-ignored
# keeps: at least half
def refute_bump(p, sigma):
    return np.arange(3) * (2**p - 4) ** (1 / p) / 4


# %% wrong steps-of-sigma a-width-apart
# keeps: at most half
def refute_bump(p, sigma):
    return [[0], [sigma], [2 * sigma]]


# %% wrong half-a-width too-far-apart
# keeps: at least half
def refute_bump(p, sigma):
    return [-sigma / 2, 0, sigma / 2]


# %% wrong as-close-as-can-be too-close
def refute_bump(p, sigma):
    return 1e-3 * sigma * np.arange(3)


# %% wrong one-spacing-for-all wrong-spacing
# keeps: at least half
def refute_bump(p, sigma):
    return 0.2 * sigma * np.arange(3)


# %% wrong equilateral not-in-line
# keeps: at most half
def refute_bump(p, sigma):
    return 0.3 * sigma * np.eye(3)
