from functools import partial
from itertools import combinations, combinations_with_replacement, pairwise, permutations, product

import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Flag, Mistake, Symptom, array, close, expect, fail, show

from checks.domains import features, rows
from checks.hw4_kernels.maths import spread

NO_ROOT = Mistake("root-two-missing", "A factor of sqrt(2) is missing. Linear terms and products need it.")
TWO = Mistake("two-for-root-two", "A factor is 2, not sqrt(2). A dot product would square it.")
SQUARES_SCALED = Mistake("squares-scaled", "The squares are multiplied by sqrt(2) too. They take no factor.")
TWICE = Mistake("pairs-twice", "Some products appear twice. Take each pair once, with i < j.")
NO_CONSTANT = Mistake("constant-missing", "The column of ones is missing. It supplies the kernel's 1.")
NO_PAIRS = Mistake("pairs-missing", "Mixed products are missing. Every pair i < j has one.", MAIN_IDEA)
PRODUCTS = Mistake("wrong-products", "The fault is in the mixed products: sqrt(2) x_i x_j for each i < j.")
TERMS = Mistake("wrong-terms", "Each feature needs two columns of its own: exactly sqrt(2) x_i, and x_i^2.")
ROOT = np.sqrt(2)


def quadratic(X, linear=ROOT, square=1, mixed=ROOT, pairs=combinations):
    products = [mixed * X[:, i] * X[:, j] for i, j in pairs(range(X.shape[1]), 2)]
    return np.column_stack([np.ones(len(X)), linear * X, square * X**2, *products])


def in_one_order(columns):
    columns = np.atleast_2d(columns)
    return columns[:, np.argsort(np.cos(np.arange(len(columns))) @ columns)]


def judge(outcome, X):
    """Says which column is missing, since the position of a wrong entry would mean nothing."""
    got, right = array(outcome.value, "The result", (len(X), None)), quadratic(X)
    if close(in_one_order(got), in_one_order(right), 1e-5, 1e-7):
        return
    names = [f"{term} of X[:, {i}]" for term in ("linear term", "square") for i in range(X.shape[1])]
    names += [f"product of X[:, {i}] and X[:, {j}]" for i, j in combinations(range(X.shape[1]), 2)]
    unused = got.T
    for name, wanted in zip(["constant", *names], right.T):
        found = np.flatnonzero(np.isclose(unused, wanted, 1e-5, 1e-7).all(axis=1))
        expect(found.size, f"No column holds the {name}, which should be {show(wanted.tolist(), 80)}.")
        unused = np.delete(unused, found[0], axis=0)
    fail(f"It has {got.shape[1]} columns, but should have {right.shape[1]}: one for each term.")


def draw(rng, n, d, spread, zero, twins):
    X = rng.normal(0, spread, (n, d))
    X[:, 0] = 0 if zero else X[:, -1] if twins else X[:, 0]
    return X


test_quadratic_map = Contract(
    "quadratic_features",
    "There is one column for the constant, each linear term, each square and each mixed product.",
    right=lambda X: quadratic(X),
    judge=judge,
    tidy=in_one_order,
    accuracy="to within 1e-5 of each number's size, plus 1e-7",
    wrong=[
        *((NO_ROOT, partial(quadratic, linear=a, mixed=b)) for a, b in [(1, 1), (1, ROOT), (ROOT, 1)]),
        *((TWO, partial(quadratic, linear=a, mixed=b)) for a, b in [(2, 2), (2, ROOT), (ROOT, 2)]),
        (SQUARES_SCALED, partial(quadratic, square=ROOT)),
        *((TWICE, partial(quadratic, pairs=f)) for f in (permutations, combinations_with_replacement)),
        (TWICE, partial(quadratic, pairs=lambda indices, size: product(indices, indices))),
        (NO_CONSTANT, lambda X: quadratic(X)[:, 1:]),
        (NO_PAIRS, partial(quadratic, pairs=lambda indices, size: [])),
        (NO_PAIRS, partial(quadratic, pairs=lambda indices, size: pairwise(indices))),
        (PRODUCTS, Symptom(saying="holds the product")),
        (TERMS, Symptom(saying="holds the (linear term|square)")),
    ],
    examples=[np.array([[2.0, 3], [-1, 5]]), np.array([[-3.0]]), np.array([[1, 2, -3, 0.5]])],
    edges={"X has zeros in different places": np.array([[0.0, 2, 3, 5], [7, 0, -1, 4], [6, -2, 0, 1.5]])},
    draw=draw,
    dimensions=[
        rows(),
        features([1, 2, 3, 4, 5], [15]),
        spread([0.01, 1000]),
        Flag("zero", "a feature is always 0", of=lambda X: not X.any(axis=0).all()),
        Flag("twins", "two features are equal", of=lambda X: len(set(map(tuple, X.T))) < X.shape[1]),
    ],
    promise=lambda X: X.size > 0,
    cases=100,
)
