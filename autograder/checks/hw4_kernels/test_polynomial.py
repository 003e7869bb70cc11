import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Mistake

from checks.domains import case
from checks.hw4_kernels.maths import PAIRS, column, is_affordable, pair, spread

NO_ONE = Mistake("one-missing", "The 1 is missing, so the kernel has no terms of lower degree.")
ONE_OUTSIDE = Mistake("one-outside-power", "The 1 is added after taking the power. It goes inside.")
FIXED = Mistake("degree-ignored", "The degree is always the same. Use the one passed in.", MAIN_IDEA)
SIGN_LOST = Mistake("sign-lost", "1 + x.z may be negative, and then so is an odd power of it. Keep its sign.")

test_polynomial = Contract(
    "polynomial_kernel",
    "Entry (i, j) is 1 + A[i] . B[j], to the power of the degree.",
    right=lambda A, B, degree: (1 + A @ B.T) ** degree,
    wrong=[
        (NO_ONE, lambda A, B, degree: (A @ B.T) ** degree),
        (ONE_OUTSIDE, lambda A, B, degree: 1 + (A @ B.T) ** degree),
        *((FIXED, lambda A, B, degree, p=p: (1 + A @ B.T) ** p) for p in (1, 2, 3)),
        (SIGN_LOST, lambda A, B, degree: abs(1 + A @ B.T) ** degree),
        (SIGN_LOST, lambda A, B, degree: np.maximum(0, 1 + A @ B.T) ** degree),
    ],
    examples=[
        case([[1.0, 0], [1, -2]], [[1.0, 1], [0, 2], [2, 0]], 3),
        (column(0.5, 2), column(1, -3), 2),
    ],
    edges={"a dot product is -1": (column(1, 2), column(-1, 3), 3)},
    draw=lambda rng, degree, **sizes: (*pair(rng, **sizes), degree),
    dimensions=[*PAIRS, spread([0.01, 100]), Dimension("degree", [1, 2, 3, 4, 5], [6, 7, 12])],
    promise=is_affordable,
    cases=120,
)
