"""The kernels, data and mistakes that several tasks share. Students see the kernels, so none is an answer."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from marginkit.checking import MAIN_IDEA, Array, Dimension, Flag, Mistake, Symptom, expect

from checks.duality import bias_interval, solve_dual

BIAS_MISSING = Mistake("bias-missing", "b is left out of the score.")
BIAS_SIGN = Mistake("bias-sign", "b has the wrong sign. The score is the kernel sum plus b.")
IGNORES_KERNEL = Mistake("ignores-kernel", "Plain dot products are used, not the given kernel.", MAIN_IDEA)
NUMBERS_ONLY = Mistake(
    "numbers-only", "It works on numbers, but not on an array of strings, which has one axis and no floats."
)
SINGLE_INPUT = Mistake("kernel-on-single-input", "One call of the kernel, on two batches, gives every pair.")

ON_STRINGS = Symptom(lambda outcome, X, *rest: outcome.error and X.ndim == 1)
NOT_BATCHES = Symptom(saying="needs two batches")


def batches(A: Any, B: Any, axes: int = 2) -> tuple[np.ndarray, np.ndarray]:
    shapes = f"{np.shape(A)} and {np.shape(B)}"
    expect(np.ndim(A) == np.ndim(B) == axes, f"The kernel needs two batches of inputs, but got {shapes}.")
    return np.asarray(A), np.asarray(B)


def linear(A: Any, B: Any) -> Array:
    return np.inner(*batches(A, B))


def minimum(A: Any, B: Any) -> Array:
    A, B = batches(A, B)
    return np.minimum(A[:, None], B).sum(axis=2)


def laplacian(A: Any, B: Any) -> Array:
    A, B = batches(A, B)
    return np.prod(0.5 ** np.abs(A[:, None] - B), axis=2)


def shared_letters(A: Any, B: Any) -> Array:
    A, B = batches(A, B, axes=1)
    return np.array([[len(set(s) & set(t)) for t in B] for s in A], dtype=float)


VALID: list[Callable[[Any, Any], Array]] = [linear, minimum, laplacian, shared_letters]


def kernels(usual: list[Any]) -> Dimension:
    return Dimension("name", [k.__name__ for k in usual], [], "the kernel", of=lambda kernel: kernel.__name__)


def column(*values: float) -> Array:
    return np.array(values, float)[:, None]


def words(rng: np.random.Generator, n: int) -> np.ndarray:
    return np.array(["".join(rng.choice(list("abcdefgh"), rng.integers(1, 8))) for _ in range(n)])


def inputs(rng: np.random.Generator, name: str, n: int, d: int) -> tuple[np.ndarray, Any]:
    """A batch, and the valid kernel of that name. `minimum` is valid only on positive numbers."""
    kernel = next(kernel for kernel in VALID if kernel.__name__ == name)
    return words(rng, n) if kernel is shared_letters else rng.uniform(0, 4, (n, d)), kernel


def spread(corners: list[float]) -> Dimension:
    return Dimension("spread", [0.5, 1, 2], corners, "the spread of the points")


PAIRS = [
    Dimension("n", [2, 3, 4, 6], [1, 1200], of=lambda A: len(A)),
    Dimension("m", [2, 3, 4, 6], [1, 300], of=lambda B: len(B)),
    Dimension("d", [1, 2, 3, 4], [30], of=lambda A: A.shape[1]),
    Flag("same", "A equals B", of=lambda A, B: np.array_equal(A, B)),
    Flag("zero", "a row is all 0", of=lambda A, B: not np.vstack([A, B]).any(axis=1).all()),
]


def pair(rng: np.random.Generator, n: int, m: int, d: int, same: bool, zero: bool, spread: float) -> tuple:
    """Two batches, whose rows are about `spread` long."""
    A, B = (rng.normal(0, spread / d**0.5, (rows, d)) for rows in (n, m))
    if zero:
        A[0] = B[-1] = 0
    return A, A.copy() if same else B


def is_affordable(A: Any, B: Any) -> bool:
    """For an answer that loops over the pairs."""
    return 0 < len(A) * len(B) <= 10_000


def squared_distances(A: Array, B: Array) -> Array:
    return ((A[:, None] - B) ** 2).sum(axis=2)


def rbf(A: Array, B: Array, sigma: float) -> Array:
    return np.exp(-squared_distances(A, B) / (2 * sigma**2))


def optimum(K: Array, y: Array, C: float) -> tuple[Array, float, float]:
    """Optimal multipliers, and the least and greatest optimal bias."""
    lam = _solved(K.astype(float).tobytes(), tuple(y), C)
    return lam, *bias_interval(K, y, lam)


@lru_cache(maxsize=2048)
def _solved(K: bytes, y: tuple[float, ...], C: float) -> Array:
    return solve_dual(np.frombuffer(K).reshape(len(y), -1), np.array(y), C)
