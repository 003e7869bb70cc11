# Model-written sample answers.


# %% right with-a-list
class Stump(Stump):
    def goes_left(self, x):
        return [value <= self.cut for value in x]


# %% wrong returns-nothing
class Stump(Stump):
    def fit(self, x, labels):
        super().fit(x, labels)
