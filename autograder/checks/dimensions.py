"""The sizes that most contracts share."""

from collections.abc import Sequence

from marginkit.checking import Dimension


def rows(usual: Sequence[int] = (2, 3, 4, 5, 6, 9), corners: Sequence[int] = (1, 200)) -> Dimension:
    return Dimension("n", usual, corners, of=lambda X: len(X))


def features(usual: Sequence[int] = (1, 2, 3, 4), corners: Sequence[int] = (20,)) -> Dimension:
    return Dimension("d", usual, corners, of=lambda X: X.shape[1])
