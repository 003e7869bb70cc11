# Model-written sample answers.


# %% right plain-lists
def staircase(thresholds, heights):
    k = len(thresholds)
    jumps = [[heights[i + 1] - heights[i]] for i in range(k)]
    return [([[1] * k], [-t for t in thresholds]), (jumps, [heights[0]])]


# %% right units-switch-off
def staircase(thresholds, heights):
    return (-np.ones(len(thresholds)), thresholds), (heights[:-1] - heights[1:], heights[-1])


# %% right steep-and-reversed
def staircase(thresholds, heights):
    W0 = np.full((1, len(thresholds)), 1000.0)
    return [[W0, -1000 * thresholds[::-1]], [np.diff(heights)[::-1].reshape(-1, 1), heights[:1]]]


# %% wrong whole-heights heights-not-jumps
# keeps: at most half
def staircase(thresholds, heights):
    return [(np.ones((1, len(thresholds))), -thresholds), (heights[1:, None], heights[:1])]


# %% wrong thresholds-not-negated threshold-as-bias
def staircase(thresholds, heights):
    return [(np.ones((1, len(thresholds))), thresholds), (np.diff(heights)[:, None], heights[:1])]


# %% wrong zero-output-bias no-first-height
# keeps: at least half
def staircase(thresholds, heights):
    return [(np.ones((1, len(thresholds))), -thresholds), (np.diff(heights)[:, None], np.zeros(1))]


# %% wrong above-the-first-height heights-not-jumps
def staircase(thresholds, heights):
    return [(np.ones((1, len(thresholds))), -thresholds), (heights[1:, None] - heights[0], heights[:1])]


# %% wrong old-less-new jumps-negated
def staircase(thresholds, heights):
    return [(np.ones((1, len(thresholds))), -thresholds), (heights[:-1] - heights[1:], heights[:1])]


# %% wrong negates-in-place changes-arguments
def staircase(thresholds, heights):
    thresholds *= -1
    return [(np.ones((1, len(thresholds))), thresholds), (np.diff(heights)[:, None], heights[:1])]


# %% wrong the-self-checks-networks
def staircase(thresholds, heights):
    if len(thresholds) == 1:
        return [([[1]], [2]), ([[-2]], [0.5])]
    return [([[1, 1]], [-1, -3]), ([[2], [-3]], [5])]


# %% wrong sizes-of-the-jumps jumps-all-up
def staircase(thresholds, heights):
    return [(np.ones((1, len(thresholds))), -thresholds), (np.abs(np.diff(heights))[:, None], heights[:1])]


# %% wrong jumps-one-place-early wrong-heights
def staircase(thresholds, heights):
    jumps = [[heights[i] - heights[i - 1]] for i in range(len(thresholds))]
    return [(np.ones((1, len(thresholds))), -thresholds), (jumps, heights[:1])]


# %% wrong switches-on-late misplaced-steps
def staircase(thresholds, heights):
    return [(np.ones((1, len(thresholds))), -thresholds - 0.0005), (np.diff(heights)[:, None], heights[:1])]


# %% right fires-at-the-threshold
def staircase(thresholds, heights):
    return [(np.ones((1, len(thresholds))), 1e-6 - thresholds), (np.diff(heights)[:, None], heights[:1])]


# %% wrong jumps-like-thresholds jumps-truncated
def staircase(thresholds, heights):
    jumps = np.zeros_like(thresholds)
    jumps[:] = np.diff(heights)
    return [(np.ones((1, len(thresholds))), -thresholds), (jumps[:, None], heights[:1])]


# %% wrong only-the-shapes
# keeps: at most half
def staircase(thresholds, heights):
    k = len(thresholds)
    return [(np.zeros((1, k)), np.zeros(k)), (np.zeros((k, 1)), np.zeros(1))]
