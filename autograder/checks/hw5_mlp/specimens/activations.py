# Model-written sample answers.


# %% right stable-logistic
def logistic_unit(z):
    e = np.exp(-np.abs(z))
    return np.where(z >= 0, 1, e) / (1 + e), e / (1 + e) ** 2


# %% right clipped-logistic
def logistic_unit(z):
    e = np.exp(-np.clip(z, -30, 30))
    return [1 / (1 + e), e / (1 + e) ** 2]


# %% right tanh-from-logistic
def tanh_unit(z):
    h, slope = logistic_unit(2 * z)
    return 2 * h - 1, 4 * slope


# %% right slope-from-cosh
def tanh_unit(z):
    return np.tanh(z), 1 / np.cosh(z) ** 2


# %% right entry-by-entry
def gaussian_unit(z):
    import math

    h, slope = np.empty(z.shape, np.float32), np.empty(z.shape, np.float32)
    for index, value in np.ndenumerate(z):
        h[index] = math.exp(-0.5 * value * value)
        slope[index] = -value * math.exp(-0.5 * value * value)
    return h, slope


# %% right boolean-slope
def relu_unit(z):
    return z * (z > 0), z > 0


# %% right stacked
def relu_unit(z):
    return np.stack([z.clip(min=0), np.heaviside(z, 0)])


# %% wrong logistic-twice slope-at-output
def logistic_unit(z):
    def sigma(t):
        return 1 / (1 + np.exp(-t))

    h = sigma(z)
    return h, sigma(h) * (1 - sigma(h))


# %% wrong tanh-as-on-the-slide overflow
# keeps: at least half
def tanh_unit(z):
    h = (1 - np.exp(-2 * z)) / (1 + np.exp(-2 * z))
    return h, 1 - h**2


# %% wrong gaussian-slope-without-minus slope-sign
def gaussian_unit(z):
    h = np.exp(-0.5 * z**2)
    return h, z * h


# %% wrong slope-first return-order
def tanh_unit(z):
    return 1 - np.tanh(z) ** 2, np.tanh(z)


# %% wrong logistic-slope-of-z response-for-output
def logistic_unit(z):
    return 1 / (1 + np.exp(-z)), z * (1 - z)


# %% wrong tanh-slope-of-z response-for-output
def tanh_unit(z):
    return np.tanh(z), 1 - z**2


# %% wrong exponent-without-minus mirrored-logistic
def logistic_unit(z):
    h = 1 / (1 + np.exp(z))
    return h, h * (1 - h)


# %% wrong no-half gaussian-width
def gaussian_unit(z):
    h = np.exp(-(z**2))
    return h, -2 * z * h


# %% wrong slope-one-at-zero kink-slope
# keeps: at least half
def relu_unit(z):
    return np.maximum(0, z), np.where(z < 0, 0.0, 1.0)


# %% wrong sinh-over-cosh overflow
def tanh_unit(z):
    h = np.sinh(z) / np.cosh(z)
    return h, 1 - h**2


# %% wrong logistic-as-odds overflow
def logistic_unit(z):
    h = np.exp(z) / (1 + np.exp(z))
    return h, h * (1 - h)


# %% wrong slope-by-quotient-rule overflow
def logistic_unit(z):
    return 1 / (1 + np.exp(-z)), np.exp(-z) / (1 + np.exp(-z)) ** 2


# %% wrong relu-in-place changes-arguments
def relu_unit(z):
    z[z < 0] = 0
    return z, (z > 0) * 1.0


# %% wrong vectors-and-matrices-only
def relu_unit(z):
    rows = np.atleast_2d(z)
    h = np.array([[max(0.0, value) for value in row] for row in rows]).reshape(z.shape)
    return h, h > 0


# %% wrong max-for-maximum largest-entry
def relu_unit(z):
    return np.max(z, 0), (z > 0) * 1.0


# %% right from-scipy
def logistic_unit(z):
    from scipy.special import expit

    return expit(z), expit(z) * expit(-z)


# %% wrong square-left-out slope-formula
def tanh_unit(z):
    return np.tanh(z), 1 - np.tanh(z)


# %% wrong normal-density gaussian-density
def gaussian_unit(z):
    h = np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
    return h, -z * h


# %% wrong clipped-at-ten clipped-response
def logistic_unit(z):
    h = 1 / (1 + np.exp(-np.clip(z, -10, 10)))
    return h, h * (1 - h)


# %% wrong no-slope-returned output-alone
# keeps: at most half
def tanh_unit(z):
    return np.tanh(z)


# %% wrong slope-by-guarded-division
def relu_unit(z):
    h = np.maximum(z, 0)
    return h, h / (h + 1e-12)
