"""An order in which similar answers come together, so that a marker judges them alike."""

import re
import zlib
from functools import lru_cache

import numpy as np

_TERM = re.compile(r"\w+|[<>=]")
_COLUMNS = 1024  # terms share these, which bounds the memory that a large class takes


@lru_cache(maxsize=50_000)
def _column(term: str) -> int:
    return zlib.crc32(term.encode()) % _COLUMNS


def terms(answer: str) -> np.ndarray:
    present = np.zeros(_COLUMNS, dtype=bool)
    present[[*map(_column, set(_TERM.findall(answer.casefold())))]] = True
    return present


def in_order(answers: dict[str, np.ndarray]) -> list[str]:
    """From the fullest answer, each is followed by the most like it of those left. Rare terms count more."""
    if not (keys := sorted(answers)):
        return []
    present = np.array([answers[key] for key in keys])
    rows = present * np.log((len(keys) + 2) / (present.sum(axis=0) + 1)).astype(np.float32)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)
    likeness = rows @ rows.T
    order = [int(present.sum(axis=1).argmax())]
    while len(order) < len(keys):
        likeness[:, order[-1]] = -1
        order.append(int(likeness[order[-1]].argmax()))
    return [keys[n] for n in order]
