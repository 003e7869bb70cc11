from collections import Counter
from operator import mul

import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Dimension, Flag, Mistake

from checks.domains import case, has_repeats

LAST_MISSED = Mistake("last-piece-missed", "Each string's last piece is missed. Check where the loop stops.")
SHORT = Mistake("short-pieces", "Pieces shorter than k are counted. Check where the window stops.")
CHUNKS = Mistake("steps-of-k", "The window moves k letters at a time. It should move one.", MAIN_IDEA)
NO_OVERLAP = Mistake("overlaps-missed", "Overlapping occurrences are missed, as str.count misses them.")
PRESENCE = Mistake("repeats-ignored", "Repeats of a piece are ignored. Multiply its two counts.", MAIN_IDEA)
SMALLER = Mistake("smaller-count", "It adds the smaller of the two counts. A dot product multiplies them.")
ALIGNED = Mistake("same-position-only", "Pieces match only at the same position, not anywhere.", MAIN_IDEA)
FIXED_K = Mistake("k-ignored", "The pieces always have the same length. Use the k passed in.", MAIN_IDEA)
CASE = Mistake("case-ignored", "Capital and small letters are treated alike. Here they differ.")
STRIPPED = Mistake("spaces-stripped", "Spaces are dropped from the strings. Every character counts.")
DNA_ONLY = Mistake("dna-only", "Only the letters a, c, g and t are counted. Any character may occur.")
ALPHABETS = {
    "DNA": "aaacgtt",
    "two letters": "at",
    "mixed case": "aAtT",
    "punctuation": "a .*\n",
    "Unicode": "aéš字1",
}


def pieces(text, k):
    return [text[i : i + k] for i in range(len(text) - k + 1)]


def spectrum(cut=pieces, combine=mul):
    def kernel(A, B, k):
        left, right = ([Counter(cut(text, k)) for text in texts] for texts in (A, B))
        return np.array([[sum(combine(s[u], t[u]) for u in s) for t in right] for s in left])

    return kernel


def by_pairs(entry):
    return lambda A, B, k: np.array([[entry(s, t, k) for t in B] for s in A])


def draw(rng, n, m, k, length, alphabet, arrays, short, same, twice):
    """Stretches of one text, so that even long pieces are shared, each with one letter changed."""
    letters, size = list(ALPHABETS[alphabet]), length + k
    source, texts = rng.choice(letters, size), []
    for _ in range(n + m):
        text = np.where(np.arange(size) == rng.integers(size), rng.choice(letters), source)
        texts.append("".join(text[rng.integers(length // 3 + 1) : size - rng.integers(length // 3 + 1)]))
    texts[0] = texts[n - 1] if twice else texts[0]
    for row in rng.choice(n + m, 2) if short else ():
        texts[row] = texts[row][: rng.integers(k)]
    return *map(np.array if arrays else list, (texts[:n], texts[:n] if same else texts[n:])), k


test_string_kernel = Contract(
    "spectrum_kernel",
    "Entry (i, j) counts the pairs of equal pieces of length k, overlapping ones included.",
    right=spectrum(),
    given="shorter strings, and a run of 300 equal letters",
    wrong=[
        (LAST_MISSED, spectrum(lambda s, k: pieces(s, k)[:-1])),
        (SHORT, spectrum(lambda s, k: [s[i : i + k] for i in range(len(s))])),
        (SHORT, spectrum(lambda s, k: [s[i : i + k] for i in range(len(s) - k + 2)])),
        (SHORT, spectrum(lambda s, k: pieces(s, k) or [s])),
        (CHUNKS, spectrum(lambda s, k: pieces(s, k)[::k])),
        (PRESENCE, spectrum(lambda s, k: set(pieces(s, k)))),
        (PRESENCE, spectrum(combine=lambda first, second: second)),
        (PRESENCE, spectrum(combine=lambda first, second: first * (second > 0))),
        (SMALLER, spectrum(combine=min)),
        (CASE, spectrum(lambda s, k: pieces(s.lower(), k))),
        (STRIPPED, spectrum(lambda s, k: pieces(s.strip(), k))),
        (STRIPPED, spectrum(lambda s, k: pieces(s.replace(" ", ""), k))),
        (DNA_ONLY, spectrum(lambda s, k: [u for u in pieces(s, k) if not u.strip("acgt")])),
        *((FIXED_K, spectrum(lambda s, k, size=size: pieces(s, size))) for size in (2, 3)),
        (NO_OVERLAP, by_pairs(lambda s, t, k: sum(s.count(u) * t.count(u) for u in set(pieces(s, k))))),
        (NO_OVERLAP, by_pairs(lambda s, t, k: sum(map(t.count, pieces(s, k))))),
        (NO_OVERLAP, by_pairs(lambda s, t, k: sum(map(s.count, pieces(t, k))))),
        (ALIGNED, by_pairs(lambda s, t, k: sum(u == v for u, v in zip(pieces(s, k), pieces(t, k))))),
    ],
    examples=[
        (["taaaa"], ["ataaa"], 2),
        case(["banana", "an"], ["ananas", "Ban", "an"], 3),
        ([" " + "a" * 20], [" " + "a" * 20], 1),
    ],
    edges={
        "a piece occurs 300 times": (["a" * 300], ["a" * 300, "at"], 1),
        "short strings come first": (["a", "aca"], ["", "cac"], 2),
        "no string has a piece": (["", "ac"], ["ac", "", "g"], 3),
        "long pieces differ at one end": (["c" + "a" * 38 + "c"], ["g" + "a" * 38 + "c", "c" + "a" * 39], 40),
    },
    draw=draw,
    dimensions=[
        Dimension("n", [2, 3], [1, 30], of=lambda A: len(A)),
        Dimension("m", [2, 3], [1, 30], of=lambda B: len(B)),
        Dimension("k", [1, 2, 3, 4], [7, 20, 40], of=lambda k: k),
        Dimension("length", [5, 9, 14], [0, 100], "a string's length beyond k"),
        Flag("short", "a string is shorter than k", of=lambda A, B, k: min(map(len, [*A, *B])) < k),
        Dimension("alphabet", list(ALPHABETS)[:2], list(ALPHABETS)[2:], "the alphabet"),
        Flag("arrays", "the batches are arrays", often=True, of=lambda A: isinstance(A, np.ndarray)),
        Flag("same", "A equals B", of=lambda A, B: list(A) == list(B)),
        Flag("twice", "a string of A is repeated", of=lambda A: has_repeats(A)),
    ],
    promise=lambda A, B: len(A) and len(B) and len("".join(A)) * len("".join(B)) < 200_000,
    cases=120,
)
