# Model-written sample answers.

# %% right typed
root_entropy = 0.971

# %% wrong natural-logarithm nats
root_entropy = entropy(plants["kind"]) * np.log(2)
