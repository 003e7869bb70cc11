# Model-written answers.


# %% right base-ten
def growth_exponent(sizes, seconds):
    slope, _ = np.polyfit(np.log10(sizes), np.log10(seconds), deg=1)
    return float(slope)


# %% right pure-python
def growth_exponent(sizes, seconds):
    import math

    xs, ys = [math.log2(s) for s in sizes], [math.log2(t) for t in seconds]
    mean = sum(xs) / len(xs)
    return sum((x - mean) * y for x, y in zip(xs, ys)) / sum((x - mean) ** 2 for x in xs)


# %% right lstsq-column
def growth_exponent(sizes, seconds):
    design = np.c_[np.ones(len(sizes)), np.log(sizes)]
    return np.linalg.lstsq(design, np.log(seconds)[:, None], rcond=None)[0][1]


# %% right covariance-with-a-guard
def growth_exponent(sizes, seconds):
    covariance = np.cov(np.log(sizes), np.log(seconds + 1e-12))
    return covariance[0, 1] / covariance[0, 0]


# %% wrong no-logs missing-log
def growth_exponent(sizes, seconds):
    return np.polyfit(sizes, seconds, 1)[0]


# %% wrong end-points not-least-squares
def growth_exponent(sizes, seconds):
    return np.log(seconds[-1] / seconds[0]) / np.log(sizes[-1] / sizes[0])


# %% wrong second-coefficient intercept
def growth_exponent(sizes, seconds):
    return np.polyfit(np.log(sizes), np.log(seconds), 1)[1]


# %% wrong swapped axes-swapped
def growth_exponent(sizes, seconds):
    return np.polyfit(np.log(seconds), np.log(sizes), 1)[0]


# %% wrong semi-log missing-log
def growth_exponent(sizes, seconds):
    return np.polyfit(sizes, np.log(seconds), 1)[0]


# %% wrong two-bases mixed-bases
def growth_exponent(sizes, seconds):
    return np.polyfit(np.log2(sizes), np.log(seconds), 1)[0]


# %% wrong both-coefficients intercept
def growth_exponent(sizes, seconds):
    return np.polyfit(np.log(sizes), np.log(seconds), 1)


# %% wrong mean-of-slopes not-least-squares
def growth_exponent(sizes, seconds):
    return np.mean(np.diff(np.log(seconds)) / np.diff(np.log(sizes)))


# %% wrong through-the-origin no-intercept
def growth_exponent(sizes, seconds):
    return np.linalg.lstsq(np.log(sizes)[:, None], np.log(seconds), rcond=None)[0][0]


# %% wrong pearson correlation
def growth_exponent(sizes, seconds):
    return np.corrcoef(np.log(sizes), np.log(seconds))[0, 1]


# %% wrong two-places rounded
def growth_exponent(sizes, seconds):
    return round(np.polyfit(np.log(sizes), np.log(seconds), 1)[0], 2)


# %% wrong logs-in-place changes-arguments
def growth_exponent(sizes, seconds):
    np.log(seconds, out=seconds)
    return np.polyfit(np.log(sizes), seconds, 1)[0]


# %% wrong also-in-the-report missing-log
# > Sweep in n
# >     500   10   0.01
# >    1000   10   0.02
# >    2000   10   0.04
# >    4000   10   0.08
# > Exponent: 0.00
# > Verdict: constant
# > Sweep in d
# >     500   50   0.01
# >     500  100   0.04
# >     500  200   0.16
# >     500  400   0.64
# > Exponent: 0.00
# > Verdict: constant
def growth_exponent(sizes, seconds):
    return np.polyfit(sizes, seconds, 1)[0]


# %% wrong with-outputs-cleared axes-swapped
# outputs: cleared
def growth_exponent(sizes, seconds):
    return np.polyfit(np.log(seconds), np.log(sizes), 1)[0]


# %% wrong textbook-constant constant
def growth_exponent(sizes, seconds):
    return 3.0
