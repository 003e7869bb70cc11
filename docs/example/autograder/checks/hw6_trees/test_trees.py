import numpy as np
import pandas as pd
import pytest
from marginkit.checking import Choice, Contract, Mistake, Value, compare, data_file

PLANTS = pd.read_csv(data_file(__file__, "plants.csv"))
NATS = Mistake("nats", "That is in nats. Bits need the logarithm to base 2.")
DEEPER = Mistake("deeper", "A deeper tree follows the noise more closely still.")


def entropy(labels, log=np.log2):
    shares = np.unique(labels, return_counts=True)[1] / len(labels)
    return -shares @ log(shares)


test_entropy = Contract(
    "entropy",
    "The entropy is in bits.",
    right=lambda labels: entropy(labels),
    wrong=[(NATS, lambda labels: entropy(labels, np.log))],
    examples=[["a", "b"], ["a", "a", "a", "b"]],
    draw=lambda rng: rng.choice(list("abc"), 9).tolist(),
    cases=30,
)
test_root = Value("root_entropy", "It is the labels' entropy.", right=0.971, atol=1e-3, wrong={NATS: 0.673})
test_cure = Choice("cure", "Pruning reduces variance.", options="ABC", right="B", wrong={"A": DEEPER})
test_means = Contract(
    "mean_by_kind",
    "Each kind has its means.",
    right=lambda table: table.groupby("kind").mean(),
    examples=[PLANTS.iloc[2:]],
    draw=lambda rng: PLANTS.sample(8, replace=True, random_state=rng, ignore_index=True),
    cases=10,
)


@pytest.mark.question("stump")
def test_stump(student):
    """The cut leaves the least entropy."""
    stump = student.Stump().fit(np.array([5, 1, 4, 2, 3, 6, 7]), np.array(list("baaaabc")))
    compare(stump.cut, 4)
    compare(stump.goes_left(np.array([3, 4, 5])), [True, True, False])
    compare(student.Stump().fit(np.arange(1, 7), np.array(list("aabaaa"))).cut, 3)


@pytest.mark.question("plot")
def test_plot(student):
    """Each plant is drawn."""
    drawing = student.draw("plot_plants", PLANTS)
    for point in PLANTS[["height", "width"]].to_numpy():
        assert drawing.markers_at(point), f"Nothing is drawn at {point}."
