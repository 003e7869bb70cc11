# Model-written sample answers.


# %% right two-one-sided-units
def xor_network():
    return [([[1, -1], [-1, 1]], [0, 0]), ([[1], [1]], [0])]


# %% right or-and-nand
def xor_network():
    W0 = np.array([[20, -20], [20, -20]])
    return [W0, np.array([-10, 30])], [np.array([20, 20]), -30]


# %% right tiny-unequal-weights
def xor_network():
    hidden = 1e-9 * np.array([[2.0, 3.0], [5.0, 4.0]]), 1e-9 * np.array([[-1.0, -6.0]])
    return [hidden, (np.array([[1e-12], [-1e-12]]), np.zeros(1))]


# %% right negative-corners-detected
def xor_network():
    return [(np.array([[-1, 1], [-1, 1]]), np.array([1, -1])), (np.array([[-1], [-1]]), np.array([1]))]


# %% wrong a-row-for-each-unit units-in-rows
def xor_network():
    return [([[1, 1], [-1, -1]], [-0.5, 1.5]), ([[1], [1]], [-1.5])]


# %% wrong whole-number-thresholds fires-at-zero
# keeps: at least half
def xor_network():
    return [([[1, 1], [1, 1]], [-1, -2]), ([[1], [-2]], [-1])]


# %% wrong positive-thresholds threshold-as-bias
def xor_network():
    return [([[1, 1], [1, 1]], [0.5, 1.5]), ([[1], [-1]], [0.5])]


# %% wrong xnor opposite-labels
def xor_network():
    return [([[1, 1], [1, 1]], [-0.5, -1.5]), ([[-1], [1]], [0.5])]


# %% wrong both-units-add computes-or
def xor_network():
    return [([[1, 1], [1, 1]], [-0.5, -1.5]), ([[1], [1]], [-0.5])]


# %% wrong all-zeros idle-units
# keeps: at most half
def xor_network():
    return [(np.zeros((2, 2)), np.zeros(2)), (np.zeros((2, 1)), np.zeros(1))]


# %% wrong copies-the-inputs hidden-units
# keeps: at most half
def xor_network():
    return [(np.eye(2), [-0.5, -0.5]), ([[1], [-1]], [-0.5])]


# %% wrong output-never-fires output-unit
def xor_network():
    return [([[1, 1], [1, 1]], [-0.5, -1.5]), ([[1], [-1]], [-1.5])]
