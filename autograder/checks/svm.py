"""Hard-margin data built around its optimum, and the optimum of any data.

On random data, wrong solvers often land near the optimum and no threshold picks out the support vectors. Use
both a wide margin far from the origin and a narrow one: each exposes mistakes that the other hides.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from cvxopt import matrix, solvers
from marginkit.checking import Array
from numpy.typing import NDArray

TOLERANCE = 5e-3  # on `HardProblem.error`: several times any sound solver's, and far below a wrong one's


@dataclass(frozen=True)
class HardProblem:
    """Data and its unique optimum. Support vectors have y f = 1, and every other point y f >= 1.5."""

    X: Array
    y: Array
    w: Array
    b: float
    lam: Array  # exactly 0 off the support

    @property
    def support(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.lam)

    @property
    def margin(self) -> float:
        return float(1 / np.linalg.norm(self.w))

    def error(self, w: Array, b: float) -> float:
        """The larger of the relative errors in w and in b. A bias below 1 counts as 1."""
        return float(max(np.linalg.norm(w - self.w) * self.margin, abs(b - self.b) / max(1, abs(self.b))))


def planted(rng: np.random.Generator, n: int, d: int, k: int, margin: float, offset: float) -> HardProblem:
    """n shuffled rows of about unit spread, k of them support vectors, centred `offset` from the origin.

    With a unit normal u and weights alpha that sum to 1 in each class, the support vectors are
    centre + y margin u + p, where each class's alpha-weighted p cancel. Then w = u / margin and
    lam = alpha / (2 margin^2) meet the KKT conditions, and affine independence makes lam unique.
    """
    if not 2 <= k <= min(n, d + 1):
        raise ValueError("k must be from 2 to d + 1, and at most n")
    y = np.resize([1.0, -1.0], n)
    heights = np.append(np.full(k, margin), 1.5 * margin + rng.uniform(0, 1, n - k))
    across = rng.uniform(-1, 1, (n, d - 1))
    across[:k] = np.eye(k, d - 1, -2) * rng.uniform(1, 1.5, (k, 1))  # a direction each, after the first pair
    alpha = np.append(rng.uniform(1, 2, k), np.zeros(n - k))
    for label in (1, -1):
        own = (y == label) & (alpha > 0)
        alpha[own] /= alpha[own].sum()
        across[own] -= alpha[own] @ across[own]

    # The centre is at 45 degrees to u. If k <= d, no support vector resists a tilt towards it.
    centre = np.zeros(d)
    centre[[0, -1]] = rng.choice([-1, 1])
    centre *= offset / np.linalg.norm(centre)
    rotation, order = np.linalg.qr(rng.normal(size=(d, d)))[0], rng.permutation(n)
    X = (np.column_stack([y * heights, across]) + centre) @ rotation
    flip = rng.choice([-1.0, 1.0])
    w, b = flip * rotation[0] / margin, float(-flip * centre[0] / margin)
    return HardProblem(X[order], flip * y[order], w, b, alpha[order] / (2 * margin**2))


def narrow(rng: np.random.Generator, n: int = 30, d: int = 3, k: int = 3) -> HardProblem:
    """A thin margin. A class's multipliers sum to 5,000, so it exposes a soft margin posing as a hard one."""
    return planted(rng, n, d, k, margin=0.01, offset=0.1)


def far_from_the_origin() -> tuple[Array, Array]:
    """With no more support vectors than features, so that even a cost of 1e-4 on the bias tilts the plane."""
    problem = planted(np.random.default_rng(0), 8, 3, 3, margin=0.5, offset=20)
    return problem.X, problem.y


def constraints(X: Array, y: Array) -> Array:
    """Row i times [b, w] is y_i (w.x_i + b)."""
    return y[:, None] * np.column_stack([np.ones(len(X)), X])


def optimum(X: Array, y: Array) -> HardProblem:
    """Solved tightly. Raises ValueError if no hyperplane separates the data."""
    if found := _solved(X.astype(float).tobytes(), y.astype(float).tobytes()):
        return found
    raise ValueError("No hyperplane separates this data.")


@lru_cache(maxsize=512)
def _solved(points: bytes, labels: bytes) -> HardProblem | None:
    y = np.frombuffer(labels)
    X = np.frombuffer(points).reshape(len(y), -1)
    centre, spread = X.mean(axis=0), np.ptp(X, axis=0).max() or 1.0
    A, (n, d) = constraints((X - centre) / spread, y), X.shape
    options = {"show_progress": False, "abstol": 1e-10, "reltol": 1e-10}
    # The largest t with A u >= t, for u in a box. Unlike the SVM's, this program always has an answer.
    G = np.block([[-A, np.ones((n, 1))], [np.eye(d + 1, d + 2)], [-np.eye(d + 1, d + 2)]])
    program = -np.eye(d + 2)[-1], G, np.repeat([0.0, 1.0], [n, 2 * d + 2])
    if (room := solvers.lp(*map(matrix, program), options=options)["x"][d + 1]) < 1e-8:
        return None
    # Asking for A u >= room in place of 1 keeps u near 1, however thin the margin.
    P = np.diag(np.arange(d + 1) > 0) * 1.0
    found = solvers.qp(*map(matrix, (P, np.zeros(d + 1), -A / room, -np.ones(n))), options=options)
    u, lam = np.ravel(found["x"]) / room, np.ravel(found["z"]) / (room * spread) ** 2
    w = u[1:] / spread
    return HardProblem(X, y, w, float(u[0] - w @ centre), np.where(lam > 1e-6 * lam.max(), lam, 0))


def is_clear_cut(X: Array, y: Array) -> bool:
    """Whether every point surely is, or surely is not, a support vector. Solvers settle others slowly."""
    best = optimum(X, y)
    is_sure = (best.lam > 0.01 * best.lam.max()) | (y * (X @ best.w + best.b) > 1.04)
    return bool(is_sure.all()) and defaults_suffice(X, y)


def defaults_suffice(X: Array, y: Array) -> bool:
    """On a few problems cvxopt stalls short of the optimum. It may do so on w.w and not on w.w / 2."""
    return all(_converges(X, y, weight) for weight in (1.0, 2.0))


def _converges(X: Array, y: Array, weight: float) -> bool:
    n, d = X.shape
    program = np.diag(np.arange(d + 1) > 0) * weight, np.zeros(d + 1), -constraints(X, y), -np.ones(n)
    try:
        u = np.ravel(solvers.qp(*map(matrix, program), options={"show_progress": False})["x"])
    except (ValueError, ArithmeticError):
        return False
    return optimum(X, y).error(u[1:], u[0]) < TOLERANCE / 10
