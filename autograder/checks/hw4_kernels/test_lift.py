import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Flag, Mistake

from checks.domains import features, rows
from checks.hw4_kernels.maths import spread

LENGTH = Mistake("length-not-squared", "The new column is the length of each row. It should be its square.")
SUM_SQUARED = Mistake("sum-then-square", "The entries are added and then squared. Square them first.")
AVERAGED = Mistake("mean-for-sum", "The squares are averaged. Add them up.")
FIRST = Mistake("new-column-first", "The new column comes first. It should come last.")
ALONE = Mistake("new-column-alone", "That is the new feature alone. Keep the old columns too.", MAIN_IDEA)
TWO_FEATURES = Mistake("two-features-only", "Only the first two features are squared. X may have any number.")


def draw(rng, n, d, spread, zero):
    X = rng.normal(0, spread, (n, d))
    X[0] *= not zero
    return X


test_lift = Contract(
    "lift",
    "lift appends each row's squared length.",
    right=lambda X: np.c_[X, (X**2).sum(axis=1)],
    wrong=[
        (LENGTH, lambda X: np.c_[X, np.linalg.norm(X, axis=1)]),
        (SUM_SQUARED, lambda X: np.c_[X, X.sum(axis=1) ** 2]),
        (AVERAGED, lambda X: np.c_[X, (X**2).mean(axis=1)]),
        (FIRST, lambda X: np.c_[(X**2).sum(axis=1), X]),
        (ALONE, lambda X: (X**2).sum(axis=1)),
        (TWO_FEATURES, lambda X: np.c_[X, (X[:, :2] ** 2).sum(axis=1)]),
    ],
    examples=[np.array([[3.0, 4], [0, 2]]), np.array([[1, -2, 2, 0.5]])],
    edges={"a row is repeated": np.array([[2.0, 1], [-1, 3], [2, 1]])},
    draw=draw,
    dimensions=[
        rows(),
        features(),
        spread([0.001, 10_000]),
        Flag("zero", "a row is all 0", of=lambda X: not X.any(axis=1).all()),
    ],
    promise=lambda X: X.size > 0,
    cases=120,
)
