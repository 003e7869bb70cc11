import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake

from checks.hw5_mlp import maths as m

SLOPE_AT_OUTPUT = Mistake("slope-at-output", "The slope is taken at the output h. It belongs at z.")
RESPONSE = Mistake("response-for-output", "The slope's formula has z where it needs the output.")
SLOPE_SIGN = Mistake("slope-sign", "The slope has the wrong sign. Where does this activation rise?")
SLOPE_FORMULA = Mistake("slope-formula", "The output is right, but the slope is not the table's.", 0.5)
MIRRORED = Mistake("mirrored-logistic", "This logistic falls as z grows. Check the sign in the exponent.")
WIDTH = Mistake("gaussian-width", "This Gaussian has the wrong width. Its exponent has a factor of one half.")
DENSITY = Mistake("gaussian-density", "That is the normal density. This Gaussian is 1 at z = 0.")
KINK_SLOPE = Mistake("kink-slope", "ReLU's slope at exactly 0 should be 0.")
LARGEST = Mistake("largest-entry", "np.max runs along an axis. np.maximum goes entry by entry.")
CLIPPED = Mistake("clipped-response", "z is clipped, which changes the result beyond the limit.")
NO_SLOPE = Mistake("output-alone", "Only the output is returned. Return the slope too.", MAIN_IDEA)


def draw(rng, axes, length, scale, zeros):
    z = m.spread(rng, (length, *rng.integers(1, 4, axes - 1)), scale)
    return np.where(zeros & (rng.random(z.shape) < 0.5), 0, z)


def contract(unit, name, slopes, others=()):
    """Each of the wrong `slopes` takes z and the right output."""
    slopes = [*slopes, (SLOPE_SIGN, lambda z, h: -unit(z)[1])]
    slopes += [] if unit is m.relu_unit else [(SLOPE_AT_OUTPUT, lambda z, h: unit(h)[1])]
    return Contract(
        unit.__name__,
        f"{name} and its slope are right at every entry, for z up to 1000 of either sign.",
        right=unit,
        returns=["h", "slope"],
        wrong=[
            *((mistake, lambda z, f=f: (unit(z)[0], f(z, unit(z)[0]))) for mistake, f in slopes),
            *((CLIPPED, lambda z, k=k: unit(z.clip(-k, k))) for k in (5, 6, 10, 15, 50, 100, 500, 700)),
            *others,
            (NO_SLOPE, lambda z: unit(z)[0]),
            m.OVERFLOWS,
        ],
        examples=[np.array([-2.0, 0, 0.5]), np.array([[-1000.0, 2], [-1, 1000]])],
        draw=draw,
        dimensions=[
            Dimension("axes", [1, 2], [3, 4], "z.ndim", of=lambda z: z.ndim),
            Dimension("length", [2, 3, 5], [1, 100], "len(z)", of=lambda z: len(z)),
            Dimension("scale", [1, 3, 8], [1e-9, 30, 400, 1000], "the largest |z|", lambda z: abs(z).max()),
            Flag("zeros", "z holds a 0", of=lambda z: not z.all()),
        ],
        promise=lambda z: z.size > 0,
        cases=100,
    )


test_logistic = contract(
    m.logistic_unit,
    "The logistic",
    [(RESPONSE, lambda z, h: z * (1 - z)), (SLOPE_FORMULA, lambda z, h: 1 - h**2)],
    [(MIRRORED, lambda z: m.logistic_unit(-z))],
)
test_tanh = contract(
    m.tanh_unit,
    "tanh",
    [(RESPONSE, lambda z, h: 1 - z**2)]
    + [(SLOPE_FORMULA, lambda z, h, f=f: (1 - h) * f(h)) for f in (np.ones_like, np.array, lambda h: 1 - h)],
)
test_gaussian = contract(
    m.gaussian_unit,
    "The Gaussian",
    [(SLOPE_FORMULA, f) for f in (lambda z, h: -h, lambda z, h: -2 * z * h, lambda z, h: -abs(z) * h)],
    [(DENSITY, lambda z: tuple(part / np.sqrt(2 * np.pi) for part in m.gaussian_unit(z)))]
    + [
        (WIDTH, lambda z, a=a, k=k: (np.exp(-a * z**2), -k * z * np.exp(-a * z**2)))
        for a, k in [(1, 1), (1, 2), (0.25, 1), (0.25, 0.5)]
    ],
)
test_relu = contract(
    m.relu_unit,
    "ReLU",
    [(KINK_SLOPE, lambda z, h, k=k: np.heaviside(z, k)) for k in (0.5, 1, np.nan)]
    + [(SLOPE_FORMULA, f) for f in (lambda z, h: np.sign(z), lambda z, h: h, lambda z, h: h >= 0)],
    [(LARGEST, lambda z: (z.max(axis=0), z > 0))],
)
