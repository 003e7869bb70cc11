# Model-written answers that `marginkit audit` grades.


# %% right sorted-ends
def value_range(values):
    ordered = sorted(values)
    return ordered[-1] - ordered[0]


# %% wrong forgets-the-minimum largest-only
def value_range(values):
    return max(values)
