# Model-written answers, not students' work.


# %% right all-pairs
def spectrum_kernel(A, B, k):
    def cut(s):
        return [s[i : i + k] for i in range(len(s) - k + 1)]

    return [[sum(u == v for u in cut(s) for v in cut(t)) for t in B] for s in A]


# %% right count-vectors
def spectrum_kernel(A, B, k):
    cuts = [[s[i - k : i] for i in range(k, len(s) + 1)] for s in [*A, *B]]
    seen = sorted(set().union(*cuts))
    counts = np.array([[cut.count(u) for u in seen] for cut in cuts], float)
    return counts[: len(A)] @ counts[len(A) :].T


# %% wrong stops-early last-piece-missed
# keeps: at least half
def spectrum_kernel(A, B, k):
    def cut(s):
        return [s[i : i + k] for i in range(len(s) - k)]

    return [[sum(u == v for u in cut(s) for v in cut(t)) for t in B] for s in A]


# %% wrong runs-off-the-end short-pieces
def spectrum_kernel(A, B, k):
    def cut(s):
        return [s[i : i + k] for i in range(len(s))]

    return [[sum(u == v for u in cut(s) for v in cut(t)) for t in B] for s in A]


# %% wrong codons steps-of-k
def spectrum_kernel(A, B, k):
    def cut(s):
        return [s[i : i + k] for i in range(0, len(s) - k + 1, k)]

    return [[sum(u == v for u in cut(s) for v in cut(t)) for t in B] for s in A]


# %% wrong str-count overlaps-missed
def spectrum_kernel(A, B, k):
    def cut(s):
        return [s[i : i + k] for i in range(len(s) - k + 1)]

    return [[sum(s.count(u) * t.count(u) for u in set(cut(s))) for t in B] for s in A]


# %% wrong sets repeats-ignored
# keeps: at most half
def spectrum_kernel(A, B, k):
    def cut(s):
        return [s[i : i + k] for i in range(len(s) - k + 1)]

    return [[len(set(cut(s)) & set(cut(t))) for t in B] for s in A]


# %% wrong intersection smaller-count
def spectrum_kernel(A, B, k):
    def cut(s):
        return [s[i : i + k] for i in range(len(s) - k + 1)]

    return [[sum(min(cut(s).count(u), cut(t).count(u)) for u in set(cut(s))) for t in B] for s in A]


# %% wrong zipped same-position-only
def spectrum_kernel(A, B, k):
    def cut(s):
        return [s[i : i + k] for i in range(len(s) - k + 1)]

    return [[sum(u == v for u, v in zip(cut(s), cut(t))) for t in B] for s in A]


# %% wrong always-pairs k-ignored
def spectrum_kernel(A, B, k):
    def cut(s):
        return [s[i : i + 2] for i in range(len(s) - 1)]

    return [[sum(u == v for u in cut(s) for v in cut(t)) for t in B] for s in A]


# %% wrong four-letters dna-only
def spectrum_kernel(A, B, k):
    def cut(s):
        return [s[i : i + k] for i in range(len(s) - k + 1)]

    return [[sum(u == v for u in cut(s) for v in cut(t) if not u.strip("acgt")) for t in B] for s in A]


# %% wrong lower-case case-ignored
def spectrum_kernel(A, B, k):
    def cut(s):
        return [s.lower()[i : i + k] for i in range(len(s) - k + 1)]

    return [[sum(u == v for u in cut(s) for v in cut(t)) for t in B] for s in A]


# %% right lookahead-pattern
def spectrum_kernel(A, B, k):
    import re
    from collections import Counter

    left, right = ([Counter(re.findall(f"(?s)(?=(.{{{k}}}))", s)) for s in texts] for texts in (A, B))
    return [[sum(s[u] * t[u] for u in s.keys() & t.keys()) for t in right] for s in left]


# %% wrong b-by-a transposed
def spectrum_kernel(A, B, k):
    def cut(s):
        return [s[i : i + k] for i in range(len(s) - k + 1)]

    return [[sum(u == v for u in cut(s) for v in cut(t)) for s in A] for t in B]


# %% wrong strips-spaces spaces-stripped
def spectrum_kernel(A, B, k):
    def cut(s):
        s = s.strip()
        return [s[i : i + k] for i in range(len(s) - k + 1)]

    return [[sum(u == v for u in cut(s) for v in cut(t)) for t in B] for s in A]


# %% wrong counts-in-bytes
def spectrum_kernel(A, B, k):
    def cut(s):
        return [s[i : i + k] for i in range(len(s) - k + 1)]

    return np.array([[sum(u == v for u in cut(s) for v in cut(t)) for t in B] for s in A]).astype(np.uint8)
