import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Mistake, Symptom, expect

TOO_FEW = Mistake("too-few-points", "One or two points always pass the test with this kernel.", 0.1)
TOO_MANY = Mistake("too-many-points", "Three points are enough, if they are well placed.", MAIN_IDEA)
REPEATED = Mistake("point-repeated", "Two of the points coincide, so they test no more than a pair.", 0.1)
NO_SIGMA = Mistake("sigma-ignored", "The points would do for sigma = 1. Scale them to the kernel's width.")
APART = Mistake(
    "a-width-apart",
    "Points that are sigma or more apart leave K too near the identity. Look at the flat top of the curve.",
    MAIN_IDEA,
)
TOO_FAR = Mistake("too-far-apart", "The shape is right, but where it fails the points must be closer.", 0.5)
TOO_CLOSE = Mistake(
    "too-close", "The shape is right, but the points are so close that every entry of K is nearly 1.", 0.5
)
SPACING = Mistake("wrong-spacing", "The shape is right, but its size must suit both p and sigma.", 0.5)
BENT = Mistake("not-in-line", "For which three points is the triangle inequality tightest?", MAIN_IDEA)

LIMIT = -1e-6
SHRINK = np.geomspace(1e-5, 1, 120)


def sides_of(points):
    X = np.atleast_1d(np.squeeze(np.array(points, dtype=complex)))
    expect(len(X) == 3 and X.ndim <= 2, f"It should give 3 points, but gave shape {np.shape(points)}.")
    expect(np.isfinite(X).all() and not X.imag.any(), "A coordinate is nan, infinite or complex.")
    return np.array([np.linalg.norm(X[i] - X[i - 1]) for i in range(3)])


def lowest_for(sides, p, sigma):
    a, b, c = np.exp(-(np.minimum(sides / sigma, 100) ** p) / 2)  # the cap prevents overflow
    return min(np.linalg.eigvalsh([[1, a, b], [a, 1, c], [b, c, 1]]))


def expect_refutation(points, p, sigma):
    lowest = lowest_for(sides_of(points), p, sigma)
    expect(lowest <= LIMIT, f"The lowest eigenvalue is {lowest:.3g}, but it should be -1e-6 or lower.")


def in_sides(test):
    """A symptom in the three distances, shortest first."""
    return Symptom(lambda got, p, sigma: test(np.sort(sides_of(got.value)), p, sigma), "lowest eigenvalue")


def mended_by_scaling(factors):
    return in_sides(lambda sides, *kernel: any(lowest_for(f * sides, *kernel) <= LIMIT for f in factors))


def draw(rng, p, sigma):
    """Off the round numbers, except at the ends of each range."""
    p = round(2 + (p - 2) * rng.uniform(0.8, 1.25), 3) if 2.01 < p < 20 else p
    return p, round(sigma * rng.uniform(0.8, 1.25), 2) if 0.01 < sigma < 100 else sigma


test_refute = Contract(
    "refute_bump",
    "On the three points, the bump's Gram matrix has an eigenvalue of -1e-6 or lower.",
    self_check=expect_refutation,
    wrong=[
        (TOO_FEW, Symptom(saying=r"gave shape \(2,( [12])?\)")),
        (TOO_MANY, Symptom(lambda got, *_: len(got.value) > 3, "should give 3 points")),
        (REPEATED, in_sides(lambda sides, p, sigma: sides[0] == 0)),
        (NO_SIGMA, in_sides(lambda sides, p, sigma: lowest_for(sides, p, 1) <= LIMIT)),
        (APART, in_sides(lambda sides, p, sigma: sides[0] > 0.999 * sigma)),
        (TOO_FAR, mended_by_scaling(SHRINK)),
        (TOO_CLOSE, mended_by_scaling(1 / SHRINK)),
        (SPACING, mended_by_scaling([*SHRINK, *(1 / SHRINK)])),
        (BENT, in_sides(lambda sides, p, sigma: sides[2] < 0.999 * (sides[0] + sides[1]))),
    ],
    examples=[(4, 1), (3, 50), (20, 100), (20, 0.5), (2.01, 2.0)],
    draw=draw,
    dimensions=[
        Dimension("p", [2.1, 2.4, 3, 4, 6, 10], [2.01, 20], of=lambda p: p),
        Dimension("sigma", [0.2, 1, 3, 12], [0.01, 100], of=lambda sigma: sigma),
    ],
    cases=40,
)
