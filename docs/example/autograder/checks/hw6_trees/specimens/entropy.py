# Model-written sample answers.


# %% wrong natural-logarithm nats
def entropy(labels):
    shares = pd.Series(labels).value_counts(normalize=True)
    return -(shares * np.log(shares)).sum()
