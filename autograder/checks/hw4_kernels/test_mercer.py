import numpy as np
from marginkit.checking import (
    MAIN_IDEA,
    Contract,
    Flag,
    Mistake,
    Symptom,
    array,
    compare,
    expect,
    parts,
    show,
)
from numpy.linalg import eigh, norm

from checks.domains import case, features, has_repeats, rows
from checks.hw4_kernels import maths as m
from checks.hw4_kernels.maths import batches

OTHER = Mistake("other-eigenvalue", "That is an eigenvalue, but not the lowest with its sign.", MAIN_IDEA)
SIGN_LOST = Mistake("eigenvalue-sign-lost", "The sign is lost, as in a singular value.", MAIN_IDEA)
ENTRY = Mistake("smallest-entry", "That is the smallest entry of K, not an eigenvalue.", MAIN_IDEA)
ZEROED = Mistake("eigenvalue-zeroed", "lowest comes out as 0. Return it as it is, whatever its size or sign.")
ROUNDED = Mistake("rounded", "The result is rounded. Return it in full.")
ROW = Mistake("eigenvector-row", "That is a row of the matrix of eigenvectors. They are its columns.")
NOT_UNIT = Mistake("not-unit-length", "The direction is right, but v should have length 1.")
WRONG_VECTOR = Mistake("wrong-eigenvector", "lowest is right. v must be the eigenvector that goes with it.")


def manhattan(A, B):
    A, B = batches(A, B)
    return np.abs(A[:, None] - B).sum(axis=2)


def sine(A, B):
    return np.sin(np.inner(*batches(A, B)))


KERNELS = {kernel.__name__: kernel for kernel in (manhattan, sine, m.laplacian, m.linear)}


def lowest_pair(X, kernel):
    values, vectors = eigh(kernel(X, X))
    return values[0], vectors[:, 0] * np.sign(vectors[abs(vectors[:, 0]).argmax(), 0])


def without_signs(result):
    lowest, v = result
    return lowest, np.abs(v)


def judge(outcome, X, kernel):
    lowest, v = parts(outcome.value, "It", "lowest", "v")
    K, right = kernel(X, X), lowest_pair(X, kernel)[0]
    size = max(1, norm(K, 2))
    compare((lowest,), (right,), 1e-5, 1e-7 * size, ["lowest"])
    v = array(v, "v", (len(X),))
    is_eigenvector = norm(K @ v - right * v) < 1e-5 * size * norm(v)
    expect(is_eigenvector, f"Here v is {show(v)}, which is not an eigenvector for {right:.6g}.")
    expect(abs(norm(v) - 1) < 1e-5, f"Here v has length {norm(v):.6g}.")


def beside_eigh(test, saying=""):
    """A symptom in lowest and v, beside all the eigenvalues and eigenvectors."""
    return Symptom(lambda got, X, kernel: test(*map(np.ravel, got.value), *eigh(kernel(X, X))), saying)


def is_rounded(lowest, v, values, vectors):
    pairs = [(lowest, values[0]), (abs(v), abs(vectors[:, 0]))]
    pairs = [(got, right) for got, right in pairs if not np.allclose(got, right, 1e-9, 1e-12)]
    return any((got == right.round(places)).all() for got, right in pairs for places in range(1, 7))


def is_a_row(lowest, v, values, vectors):
    return np.isclose(np.sort(abs(vectors)), np.sort(abs(v)), atol=1e-3).all(axis=1).any()


def is_clear(X, kernel):
    """Where the lowest eigenvalue is repeated, `np.linalg.eig` may give complex vectors."""
    values = eigh(K := kernel(X, X))[0]
    return not np.triu(K, 1).any() or values[1] - values[0] > 1e-4 * abs(values).max()


def draw(rng, n, d, name, spread, twice):
    X = rng.normal(0, spread, (n, d))
    X[-1] = X[0] if twice else X[-1]
    return X, KERNELS[name]


test_mercer = Contract(
    "mercer_test",
    "It returns the Gram matrix's lowest eigenvalue, and a unit eigenvector for it.",
    right=lowest_pair,
    judge=judge,
    tidy=without_signs,
    returns=["lowest", "v"],
    atol=1e-6,
    accuracy=(
        "let s be the largest absolute eigenvalue of K, or 1 if that is more. `lowest` may be off by 1e-5 of "
        "its own size, plus 1e-7 s. The length of `v` must be within 1e-5 of 1, and `K @ v` within a "
        "distance 1e-5 s of the true eigenvalue times `v`"
    ),
    wrong=[
        (m.SINGLE_INPUT, m.NOT_BATCHES),
        (m.IGNORES_KERNEL, lambda X, kernel: lowest_pair(X, m.linear)),
        (ROW, lambda X, kernel: tuple(each[0] for each in eigh(kernel(X, X)))),
        (OTHER, lambda X, kernel: tuple(each.T[-1] for each in eigh(kernel(X, X)))),
        (ZEROED, beside_eigh(lambda lowest, *rest: lowest == 0, "^Here lowest")),
        (ROUNDED, beside_eigh(is_rounded)),
        (OTHER, beside_eigh(lambda got, v, values, _: np.isclose(got, values).any(), "^Here lowest")),
        (
            SIGN_LOST,
            beside_eigh(lambda got, v, values, _: np.isclose(got, abs(values)).any(), "^Here lowest"),
        ),
        (ENTRY, Symptom(lambda got, X, kernel: got.value[0] == kernel(X, X).min(), "^Here lowest")),
        (ROW, beside_eigh(is_a_row, "not an eigenvector")),
        (NOT_UNIT, Symptom(saying="has length")),
        (WRONG_VECTOR, Symptom(saying="^Here v|^v should")),
    ],
    examples=[case([[1.0, 0], [2, 0], [4, 1]], manhattan), case([[3.0, 0], [0, 2]], m.linear)],
    edges={
        "the lowest eigenvalue is repeated": (np.diag([2.0, 1, 1]), m.linear),
        "K is all 0": (m.column(3, 3), manhattan),
        "K is only just indefinite": (m.column(0.1, 0.2), sine),
    },
    draw=draw,
    dimensions=[
        rows([2, 3, 4, 6], [1, 60]),
        features([1, 2, 3, 5], [10]),
        m.kernels(list(KERNELS.values())),
        m.spread([1e-4, 100]),
        Flag("twice", "a row is repeated", of=has_repeats),
    ],
    promise=is_clear,
    given="a lowest eigenvalue that is repeated only if K is diagonal",
    cases=80,
)
