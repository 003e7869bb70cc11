import numpy as np
from marginkit.checking import MAIN_IDEA, NOTHING, Contract, Dimension, Mistake, Symptom, expect, swapped

from checks import svm
from checks.domains import case, features, rows

NO_SOLVER = Mistake("no-solver", "The count comes from cvxopt. Solve the QP, and read it there.", NOTHING)
OTHER_PROGRAM = Mistake("other-program", "Give cvxopt the same program as fit_svm does.", 0.5)
OFF_BY_ONE = Mistake("off-by-one", "Return cvxopt's own count, just as it is.")
NOT_FITTED = Mistake("not-fitted", "Time fit_svm, and count with count_steps, on every shape.", MAIN_IDEA)
OWN_CLOCK = Mistake("clock-not-read", "Pass on the given clock, and read the time from no other.", MAIN_IDEA)
OTHER_DATA = Mistake("other-data", "All the data must come from make_data(n, d), for each shape.", MAIN_IDEA)
TOO_FEW = Mistake("too-few-repeats", "With fewer than three fits, one slow run spoils the median.")
TIMES_COUNTING = Mistake(
    "times-the-counting", "The clock is running while count_steps is. Time fit_svm alone."
)
SAME_STEPS = Mistake("same-steps", "One shape's count stands for them all. Count each shape's own.", 0.5)
COUNTING_SECONDS = 7


def with_a_known_count(count_steps, X, y, margin, steps):
    """cvxopt really solves the program, but it says that it took this many steps."""
    from unittest.mock import patch

    from cvxopt import coneprog, solvers

    solve, found = coneprog.coneqp, []

    def coneqp(*args, **options):
        solution = solve(*args, **options)
        found.append(np.ravel(solution["x"]))
        return solution | {"iterations": steps}

    with patch.object(coneprog, "coneqp", coneqp), patch.object(solvers, "coneqp", coneqp):
        result = count_steps(X, y)
    expect(found, "It never called cvxopt's QP solver.")
    shortest = [
        u for u in found if len(u) == X.shape[1] + 1 and abs(np.linalg.norm(u[1:]) * margin - 1) < 0.01
    ]
    is_the_svm = any(min(y * (X @ u[1:] + u[0])) > 0.99 for u in shortest)
    expect(is_the_svm, "The program that it gave cvxopt does not have the SVM as its answer.")
    return result


def draw_data(rng, n, d):
    best = svm.planted(rng, n, d, 2, margin=0.4, offset=2)
    return best.X, best.y, 0.4, int(rng.integers(3, 90))


test_count_steps = Contract(
    "count_steps",
    "The count is the one that cvxopt reports for the SVM's program.",
    through=with_a_known_count,
    right=lambda X, y, margin, steps: steps,
    accuracy="exact",
    wrong=[
        *((OFF_BY_ONE, lambda X, y, margin, steps, k=k: steps + k) for k in (1, -1)),
        (NO_SOLVER, Symptom(saying="never called")),
        (OTHER_PROGRAM, Symptom(saying="does not have the SVM")),
    ],
    examples=[case([[-4], [-1], [4]], [-1, -1, 1], 2.5, 41), case([[4.0, 3], [1, 7]], [1, -1], 2.5, 12)],
    draw=draw_data,
    dimensions=[rows([3, 6], [2, 100]), features([1, 2, 3], [10])],
    given="separable data, of integers or floats",
    layouts=False,
    cases=8,
    weight=2,
)


def in_a_pretend_lab(run_sweep, shapes, seconds, steps):
    """A fit of shapes[i] takes seconds[i], or far longer the first time. count_steps gives steps[i]."""
    now, readings, fitted, counted = [100.0], [], [], []

    def make_data(n, d):
        expect((n, d) in shapes, f"It asked for other data, make_data({n}, {d}).")
        now[0] += 0.25
        return np.full((n, d), 7.0), np.resize([1.0, -1.0], n)

    def place(X):
        expect(np.shape(X) in shapes and np.all(np.equal(X, 7)), "It used other data than make_data's.")
        return shapes.index(np.shape(X))

    def fit_svm(X, y, **your_own_options):
        now[0] += seconds[place(X)] * (1 if place(X) in fitted else 50)
        fitted.append(place(X))
        return np.ones(np.shape(X)[1]), 0.0

    def count_steps(X, y, **your_own_options):
        now[0] += COUNTING_SECONDS
        counted.append(place(X))
        return steps[place(X)]

    def clock():
        readings.append(now[0])
        return float(now[0])

    with swapped(fit_svm=fit_svm, count_steps=count_steps):
        result = run_sweep(list(shapes), make_data, clock)
    expect(fitted, "It never called fit_svm.")
    expect(counted, "It never called count_steps.")
    expect(readings, "It never read the given clock.")
    for row, shape in enumerate(shapes):
        expect(fitted.count(row) >= 3, f"It made too few fits of {shape}: {fitted.count(row)}.")
    return result


def draw_sweep(rng, count):
    sizes = rng.permutation([(n, d) for n in range(5, 9) for d in range(1, 5)])[:count].tolist()
    seconds, steps = rng.uniform(0.001, 2, count).round(4), 5 + rng.permutation(40)[:count]
    return [tuple(size) for size in sizes], seconds.tolist(), steps.tolist()


test_run_sweep = Contract(
    "run_sweep",
    "Each shape gets the median time of its fits alone, and its own number of steps.",
    through=in_a_pretend_lab,
    right=lambda shapes, seconds, steps: (np.array(seconds), np.array(steps)),
    returns=["seconds", "steps"],
    wrong=[
        (TIMES_COUNTING, lambda shapes, seconds, steps: (np.add(seconds, COUNTING_SECONDS), np.array(steps))),
        *(
            (
                SAME_STEPS,
                lambda shapes, seconds, steps, k=k: (np.array(seconds), np.full(len(steps), steps[k])),
            )
            for k in (0, -1)
        ),
        (NOT_FITTED, Symptom(saying="never called")),
        (OWN_CLOCK, Symptom(saying="never read")),
        (OTHER_DATA, Symptom(saying="other data")),
        (TOO_FEW, Symptom(saying="too few fits")),
    ],
    examples=[([(8, 2), (4, 3), (6, 1)], [0.5, 0.125, 2.0], [11, 9, 14])],
    draw=draw_sweep,
    dimensions=[
        Dimension("count", [2, 3, 4], [1, 12], "the number of shapes", of=lambda shapes: len(shapes))
    ],
    cases=12,
    weight=3,
)
