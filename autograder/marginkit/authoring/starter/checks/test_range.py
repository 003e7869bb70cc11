from marginkit.checking import MAIN_IDEA, Contract, Dimension, Mistake

LARGEST = Mistake(
    "largest-only", "That is the largest value. The range depends on the smallest too.", MAIN_IDEA
)

test_range = Contract(
    "value_range",
    "The range is the largest value less the smallest.",
    right=lambda values: max(values) - min(values),
    wrong=[(LARGEST, lambda values: max(values))],
    # The self-check tries the examples. Grading adds the edges, and 200 cases from `draw`.
    examples=[[1, 5, 2], [-2.5, -4.0]],
    edges={"all the values are equal": [3.0, 3.0, 3.0]},
    draw=lambda rng, n, centre: rng.normal(centre, 5, n).tolist(),
    dimensions=[
        Dimension(
            "n",
            usual=[2, 3, 5, 8],
            corners=[1, 200],
            label="the number of values",
            of=lambda values: len(values),
        ),
        Dimension("centre", usual=[0], corners=[-1000, 1000], label="their centre"),
    ],
    promise=lambda values: len(values) > 0,
    integers=["values"],
)
