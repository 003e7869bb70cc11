# Model-written answers.


# %% right least-that-is-allowed
def sweeps():
    n_shapes = [(n, 1) for n in (250, 251, 252, 2000)]
    d_shapes = [(2, d) for d in (25, 26, 27, 200)]
    return n_shapes, d_shapes


# %% right arrays-descending
def sweeps():
    n_shapes = np.c_[np.geomspace(16000, 1000, 9), np.full(9, 5)]
    d_shapes = zip([300] * 6, 2 ** np.arange(4, 10))
    return n_shapes, d_shapes


# %% right too-large-to-rerun
# outputs: cleared
def sweeps():
    n_shapes = [(n, 5000) for n in range(2, 50_000, 50)]
    d_shapes = [(5000, d) for d in range(1, 5000, 10)]
    return n_shapes, d_shapes


# %% right outputs-cleared
# outputs: cleared
def sweeps():
    n_shapes = [(n, 10) for n in (500, 1000, 2000, 4000)]
    d_shapes = [(500, d) for d in (50, 100, 200, 400)]
    return n_shapes, d_shapes


# %% wrong rounds-and-clips never-between
def verdict(exponent):
    return ["constant", "linear", "quadratic", "cubic"][int(np.clip(round(exponent), 0, 3))]


# %% right thresholds-capitalised
def verdict(exponent):
    words = ["Constant", "Linear", "Quadratic", "Cubic"]
    for power, word in enumerate(words):
        if power and exponent < power - 0.25:
            return f"Between {words[power - 1]} and {word}"
        if exponent <= power + 0.25:
            return word
    return "Worse than cubic"


# %% right slow-machine
# > Sweep in n
# >        n       d     seconds   steps
# >      500      10         100      12
# >     1000      10         200      12
# >     2000      10         400      12
# >     4000      10         800      12
# > Exponent: 1.00
# > Verdict: linear
# > Sweep in d
# >        n       d     seconds   steps
# >      500      50        1000      12
# >      500     100        4000      12
# >      500     200     1.6e+04      12
# >      500     400     6.4e+04      12
# > Exponent: 2.00
# > Verdict: quadratic


# %% right noisy-and-flat
# > Sweep in n
# >        n       d     seconds
# >      500      10       9e-05
# >     1000      10       3e-05
# >     2000      10       8e-05
# >     4000      10       4e-05
# > Exponent: -0.21
# > Verdict: constant
# > Sweep in d
# >        n       d     seconds
# >      500      50       0.002
# >      500     100       0.009
# >      500     200       0.003
# >      500     400       0.004
# > Exponent: 0.14
# > Verdict: constant


# %% right on-the-boundary
# > Sweep in n
# >        n       d     seconds
# >      500      10        0.01
# >     1000      10     0.02378
# >     2000      10     0.05657
# >     4000      10      0.1345
# > Exponent: 1.25
# > Verdict: linear
# > Sweep in d
# >        n       d     seconds
# >      500      50        0.01
# >      500     100     0.02378
# >      500     200     0.05657
# >      500     400      0.1345
# > Exponent: 1.25
# > Verdict: between linear and quadratic


# %% right after-solver-chatter-and-a-trial
# >  0:  1.2e-01  3.4e+00  2e+01  2e+00  5e+00
# > Terminated (singular KKT matrix).
# > Sweep in n
# >        n       d     seconds
# >        5      10        0.01
# >       10      10        0.02
# >       20      10        0.04
# >       40      10        0.08
# > Exponent: 1.00
# > Verdict: linear
# > Sweep in n
# >        n       d     seconds
# >      500      10        0.01
# >     1000      10        0.02
# >     2000      10        0.04
# >     4000      10        0.08
# > Exponent: 1.00
# > Verdict: linear
# > Sweep in d
# >        n       d     seconds
# >      500      50        0.01
# >      500     100        0.04
# >      500     200        0.16
# >      500     400        0.64
# > Exponent: 2.00
# > Verdict: quadratic


# %% right cell-was-interrupted
# > KeyboardInterrupt


# %% wrong small-n short-sweep
def sweeps():
    n_shapes = [(n, 10) for n in (20, 40, 80, 160, 320)]
    d_shapes = [(500, d) for d in (50, 100, 200, 400)]
    return n_shapes, d_shapes


# %% wrong truncates
def verdict(exponent):
    return ["constant", "linear", "quadratic", "cubic"][int(np.clip(exponent, 0, 3))]


# %% wrong narrow-d short-sweep
def sweeps():
    n_shapes = [(n, 10) for n in (500, 1000, 2000, 4000)]
    d_shapes = [(500, d) for d in (100, 200, 300, 400)]
    return n_shapes, d_shapes


# %% wrong three-sizes-twice short-sweep
def sweeps():
    n_shapes = [(n, 10) for n in (500, 500, 4000, 8000)]
    d_shapes = [(500, d) for d in (50, 100, 200, 400)]
    return n_shapes, d_shapes


# %% wrong small-with-outputs-cleared short-sweep
# outputs: cleared
def sweeps():
    n_shapes = [(n, 10) for n in (500, 1000, 2000, 4000)]
    d_shapes = [(500, d) for d in (2, 4, 8, 16)]
    return n_shapes, d_shapes


# %% wrong no-sweep-in-d short-sweep
def sweeps():
    n_shapes = [(n, 10) for n in (500, 1000, 2000, 4000)]
    d_shapes = np.empty((0, 2))
    return n_shapes, d_shapes


# %% wrong square-problems both-vary
def sweeps():
    n_shapes = [(n, 10) for n in (500, 1000, 2000, 4000)]
    d_shapes = [(2 * d, d) for d in (50, 100, 200, 400)]
    return n_shapes, d_shapes


# %% wrong d-first wrong-variable
def sweeps():
    n_shapes = [(500, d) for d in (50, 100, 200, 400)]
    d_shapes = [(n, 10) for n in (500, 1000, 2000, 4000)]
    return n_shapes, d_shapes


# %% wrong starts-from-one-point impossible-shape
def sweeps():
    n_shapes = [(n, 10) for n in (1, 1000, 2000, 4000)]
    d_shapes = [(500, d) for d in (50, 100, 200, 400)]
    return n_shapes, d_shapes


# %% wrong negative-index out-of-range
def verdict(exponent):
    words = ["constant", "linear", "quadratic", "cubic"]
    if exponent > 3.25:
        return "worse than cubic"
    if abs(exponent - round(exponent)) <= 0.25:
        return words[round(exponent)]
    return f"between {words[int(exponent)]} and {words[int(exponent) + 1]}"


# %% wrong past-the-end out-of-range
def verdict(exponent):
    words, power = ["constant", "linear", "quadratic", "cubic"], max(exponent, 0)
    if abs(power - round(power)) <= 0.25:
        return words[round(power)]
    return f"between {words[int(power)]} and {words[int(power) + 1]}"


# %% wrong always-cubic constant
def verdict(exponent):
    return ["constant", "linear", "quadratic", "cubic"][3]


# %% wrong report-of-n-alone incomplete-report
# > Sweep in n
# >        n       d     seconds
# >      500      10        0.01
# >     1000      10        0.02
# >     2000      10        0.04
# >     4000      10        0.08
# > Exponent: 1.00
# > Verdict: linear


# %% wrong report-without-verdicts incomplete-report
# > Sweep in n
# >        n       d     seconds
# >      500      10        0.01
# >     1000      10        0.02
# >     2000      10        0.04
# >     4000      10        0.08
# > Exponent: 1.00
# > Sweep in d
# >        n       d     seconds
# >      500      50        0.01
# >      500     100        0.04
# >      500     200        0.16
# >      500     400        0.64
# > Exponent: 2.00


# %% wrong report-of-small-sizes short-sweep
# > Sweep in n
# >        n       d     seconds
# >       20      10        0.01
# >       40      10        0.02
# >       80      10        0.04
# >      160      10        0.08
# > Exponent: 1.00
# > Verdict: linear
# > Sweep in d
# >        n       d     seconds
# >      500      50        0.01
# >      500     100        0.04
# >      500     200        0.16
# >      500     400        0.64
# > Exponent: 2.00
# > Verdict: quadratic


# %% wrong report-where-both-grow both-vary
# > Sweep in n
# >        n       d     seconds
# >      500       5        0.01
# >     1000      10        0.02
# >     2000      20        0.04
# >     4000      40        0.08
# > Exponent: 1.00
# > Verdict: linear
# > Sweep in d
# >        n       d     seconds
# >      500      50        0.01
# >      500     100        0.04
# >      500     200        0.16
# >      500     400        0.64
# > Exponent: 2.00
# > Verdict: quadratic


# %% wrong textbook-exponent exponent-mismatch
# > Sweep in n
# >        n       d     seconds
# >      500      10        0.01
# >     1000      10        0.02
# >     2000      10        0.04
# >     4000      10        0.08
# > Exponent: 1.00
# > Verdict: linear
# > Sweep in d
# >        n       d     seconds
# >      500      50        0.01
# >      500     100        0.04
# >      500     200        0.16
# >      500     400        0.64
# > Exponent: 3.00
# > Verdict: cubic


# %% wrong exponent-from-the-ends exponent-mismatch
# > Sweep in n
# >        n       d     seconds
# >      500      10        0.01
# >     1000      10       0.011
# >     2000      10        0.07
# >     4000      10        0.08
# > Exponent: 1.00
# > Verdict: linear
# > Sweep in d
# >        n       d     seconds
# >      500      50        0.01
# >      500     100        0.04
# >      500     200        0.16
# >      500     400        0.64
# > Exponent: 2.00
# > Verdict: quadratic


# %% wrong textbook-verdict verdict-mismatch
# > Sweep in n
# >        n       d     seconds
# >      500      10        0.01
# >     1000      10        0.02
# >     2000      10        0.04
# >     4000      10        0.08
# > Exponent: 1.00
# > Verdict: linear
# > Sweep in d
# >        n       d     seconds
# >      500      50        0.01
# >      500     100        0.04
# >      500     200        0.16
# >      500     400        0.64
# > Exponent: 2.00
# > Verdict: cubic


# %% wrong report-of-zeros impossible-times
# > Sweep in n
# >      500      10           0
# >     1000      10           0
# >     2000      10           0
# >     4000      10           0
# > Exponent: 0.00
# > Verdict: constant
# > Sweep in d
# >      500      50           0
# >      500     100           0
# >      500     200           0
# >      500     400           0
# > Exponent: 0.00
# > Verdict: constant
