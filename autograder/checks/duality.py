"""Certificates for the SVM dual, and soft-margin data whose answer is known.

The certificates need no solver and see the data only through its Gram matrix K, so they serve any kernel.
"""

from dataclasses import dataclass

import numpy as np
from cvxopt import matrix, solvers
from marginkit.checking import Array


def infeasibility(y: Array, lam: Array, C: float) -> float:
    """The worst violation of 0 <= lam <= C and lam.y = 0, over C, or over max |lam| if C is infinite."""
    worst = max(-lam.min(), lam.max() - C, abs(lam @ y))
    return float(worst / (C if np.isfinite(C) else np.abs(lam).max() or 1))


def dual_value(K: Array, y: Array, lam: Array) -> float:
    return float(lam.sum() - (lam * y) @ K @ (lam * y) / 2)


def primal_value(K: Array, y: Array, lam: Array, b: float, C: float) -> float:
    """The soft-margin objective at the bias b and the weights that lam defines."""
    scores = K @ (lam * y)
    return float((lam * y) @ scores / 2 + C * np.maximum(0, 1 - y * (scores + b)).sum())


def duality_gap(K: Array, y: Array, lam: Array, C: float, b: float | None = None) -> float:
    """(primal - dual) / primal, for a finite C. If lam is feasible, it is 0 just when lam and b are optimal.

    Without b it judges lam alone, at the best bias.
    """
    if b is None:
        b = bias_interval(K, y, lam)[0]
    primal = primal_value(K, y, lam, b, C)
    return (primal - dual_value(K, y, lam)) / primal


def bias_interval(K: Array, y: Array, lam: Array) -> tuple[float, float]:
    """The least and greatest bias that minimise the hinge loss. Both classes must be present.

    The loss starts with slope -(number of positives) in b, and gains 1 wherever a point crosses its margin.
    """
    kinks, positives = np.sort(y - K @ (lam * y)), int((y > 0).sum())
    return float(kinks[positives - 1]), float(kinks[positives])


@dataclass(frozen=True)
class SoftProblem:
    """Data and its optimum, with no borderline point.

    A free multiplier is within [0.05 C, 0.95 C], a point at C has y f <= 0.95, and one at 0 has y f >= 1.1.
    """

    X: Array
    y: Array
    C: float
    K: Array
    lam: Array  # exactly 0 or C where it is not free
    b: float  # the middle of the interval, if no multiplier is free

    @property
    def w(self) -> Array:
        """For the linear kernel only."""
        return (self.lam * self.y) @ self.X

    @property
    def free(self) -> np.ndarray:
        return (self.lam > 0) & (self.lam < self.C)


def planted_soft(
    rng: np.random.Generator, d: int, C: float, free: int = 2, pairs: int = 3, outside: int = 12
) -> SoftProblem:
    """Linear data built around its optimum, in random order, with |b| >= 1.5.

    It has `free` points on the margin (0, or 2 to d + 1), `pairs` of opposite labels at C, of which one point
    is misclassified, and `outside` points at 0. With none free, the optimal biases span at least 0.2.
    """
    if free == 1 or free > d + 1 or pairs < 2:
        raise ValueError("free must be 0 or from 2 to d + 1, and pairs at least 2")
    y = np.concatenate([np.resize([1.0, -1.0], count) for count in (free, 2 * pairs, outside)])
    shares = rng.uniform(1, 2, free)
    for label in (1, -1):
        own = y[:free] == label
        shares[own] /= shares[own].sum()
    lam = C * np.concatenate([rng.uniform(0.6, 0.8) * shares, np.ones(2 * pairs), np.zeros(outside)])
    inside = np.append(rng.uniform(-0.5, -0.2), rng.uniform(0.3, 0.8, 2 * pairs - 1))
    margins = np.concatenate([np.ones(free), inside, rng.uniform(1.3, 3, outside)])

    # w = sum(lam y x) fixes the length of w, and makes the offsets across w cancel.
    length, b, pull = np.sqrt(lam @ margins), rng.choice([-1, 1]) * rng.uniform(2, 4), lam * y
    across = rng.normal(size=(len(y), d - 1))
    across[:free] = across[:free] / (4 * d) + np.eye(free, d - 1, -2)  # affinely independent: lam is unique
    capped = slice(free, free + 2 * pairs)
    across[capped] -= np.outer(pull[capped], pull @ across) / (pull[capped] @ pull[capped])
    across += rng.normal(size=d - 1)
    rotation = np.linalg.qr(rng.normal(size=(d, d)))[0]
    order = rng.permutation(len(y))
    X = (np.column_stack([y * margins - b, across]) / length @ rotation)[order]
    y, lam, K = y[order] * rng.choice([-1, 1]), lam[order], X @ X.T
    return SoftProblem(X, y, C, K, lam, sum(bias_interval(K, y, lam)) / 2)


def solve_dual(K: Array, y: Array, C: float) -> Array:
    """Optimal multipliers for a finite C, solved tightly."""
    n = len(y)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.repeat([0.0, C], n)
    problem = (np.outer(y, y) * K, -np.ones(n), G, h, y.reshape(1, n), np.zeros(1))
    options = {"show_progress": False, "abstol": 1e-10, "reltol": 1e-10}
    return np.ravel(solvers.qp(*(matrix(part.astype(float)) for part in problem), options=options)["x"])
