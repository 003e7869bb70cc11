"""A made-up gradient records each call, and the record is judged, so any way of shuffling is right."""

from types import SimpleNamespace

import numpy as np
from marginkit.checking import MAIN_IDEA, NOTHING, Contract, Dimension, Flag, Mistake, Symptom, close, expect

from checks.domains import rows
from checks.hw5_mlp import maths as m
from checks.hw5_mlp.maths import flatten, read_layers

NOT_CALLED = Mistake("gradient-not-called", "The steps must come from the given gradient.", NOTHING)
BAD_CALL = Mistake("gradient-arguments", "gradient takes the layers, rows of X, and those rows of Y.", 0.5)
UNPAIRED = Mistake("unpaired", "The rows of X and Y no longer match. Put both in one order.", MAIN_IDEA)
LARGE_BATCH = Mistake("large-batch", "With fewer rows than batch_size, they all form one smaller batch.")
DROPS_LAST = Mistake("drops-last-batch", "The last rows of each epoch are skipped. They form a batch too.")
EMPTY_BATCH = Mistake("empty-batch", "When no rows are left over, an empty batch follows. Leave it out.")
FULL_BATCH = Mistake("full-batch", "Every step uses all the rows. Cut each epoch into batches.", MAIN_IDEA)
ONE_BATCH = Mistake("one-batch-an-epoch", "Each epoch takes one step. It needs one a batch.", MAIN_IDEA)
SHARED_OUT = Mistake("even-batches", "Leftover rows join other batches. They form a smaller last one.")
EPOCHS = Mistake("wrong-epoch-count", "The number of epochs is wrong. Check the loop, and where you return.")
REPEATS = Mistake("with-replacement", "Rows repeat within an epoch. Shuffle once an epoch, then cut.", 0.5)
BATCHES = Mistake("wrong-batches", "An epoch takes every row once, batch_size rows to a call.", 0.5)
UPHILL = Mistake("uphill", "The steps go uphill. The gradient points the way in which the loss grows.", 0.5)
NO_BIAS = Mistake("bias-not-updated", "The weights move, but the biases never do.", 0.5)
NO_RATE = Mistake("ignores-rate", "A step is the whole gradient. Scale it by rate, for W and b alike.")
STALE = Mistake("stale-layers", "Every gradient is taken at the starting layers.", MAIN_IDEA)
LOST = Mistake("steps-lost", "The starting layers came back. Return the updated ones.", 0.5)
RESTARTS = Mistake("steps-not-accumulated", "Every step sets out from the starting layers.", MAIN_IDEA)
STEPS = Mistake("wrong-step", "After each batch, every W and b moves by rate times its gradient alone.", 0.5)
IN_ORDER = Mistake("not-shuffled", "Each batch is a run of neighbouring rows. Shuffle the rows.", MAIN_IDEA)
IGNORES_RNG = Mistake("ignores-rng", "The order is not drawn from rng, so the caller cannot control it.")
ONCE = Mistake("shuffled-once", "Every epoch has the same batches. Draw a fresh order for each.")
NOT_FRESH = Mistake("not-fresh", "Each epoch needs a fresh random order of all the rows.")


def recorded(sgd, X, Y, layers, rate, epochs, batch_size, size, seed):
    """Trains with made-up gradients of about this size. Twice more, to see where the order comes from."""
    sizes = [X.shape[1], *(len(b) for W, b in layers)]
    numbers = [{tuple(row): i for i, row in enumerate(table.tolist())} for table in (X, Y)]
    copies = [(read_layers(layers, sizes, ""), X.copy(), Y.copy()) for _ in range(2)]
    record = {"batches": [], "seen": [], "gradients": []}

    def gradient(current, X_batch, Y_batch):
        batches, found = record["batches"][-1], []
        expect(len(batches) < 3 * (epochs + 1) * (len(X) + 1), "It called gradient far too often.")
        for batch, number in zip((X_batch, Y_batch), numbers):
            expect(np.ndim(batch) == 2, "It gave gradient a batch that is not a 2-D array of rows.")
            found.append([number.get(tuple(row)) for row in np.asarray(batch).tolist()])
            expect(None not in found[-1], "It gave gradient a row that is not in the data.")
        expect(found[0] == found[1], f"One batch had rows {found[0][:9]} of X, and {found[1][:9]} of Y.")
        batches.append(found[0])
        made_up = [(slopes(W, k), slopes(b, -k)) for k, (W, b) in enumerate(layers, len(batches))]
        if len(record["batches"]) == 1:
            record["seen"].append(flatten(read_layers(current, sizes, "What it gave gradient as layers")))
            record["gradients"].append(flatten(made_up))
        return made_up

    def slopes(A, start):
        return size * ((3 * np.arange(start, start + A.size) % 7) - 2.5).reshape(A.shape)

    rng = np.random.default_rng(seed)
    for data, source in zip([(layers, X, Y), *copies], [rng, np.random.default_rng(seed), rng]):
        record["batches"].append([])
        if (result := sgd(*data, gradient, rate, epochs, batch_size, source)) is None:
            return None
        if len(record["batches"]) == 1:
            record["seen"].append(flatten(read_layers(result, sizes, "The result")))
    return {name: np.array(value) if name != "batches" else value for name, value in record.items()}


def sizes_in_an_epoch(n, batch_size):
    return [batch_size] * (n // batch_size) + [n % batch_size] * (n % batch_size > 0)


def by_epoch(batches, count):
    return [batches[epoch * count :][:count] for epoch in range(len(batches) // count)]


def follows_the_rules(record, X, Y, layers, rate, epochs, batch_size, size, seed):
    n, (first, again, later) = len(X), record["batches"]
    sizes, wanted = [len(batch) for batch in first], sizes_in_an_epoch(n, batch_size)
    found = f"With epochs = {epochs}, its batch sizes were {sizes[:12]}{' and so on' * (len(sizes) > 12)}"
    expect(sizes == wanted * epochs, f"{found}. Each epoch should have {wanted}.")
    for epoch in by_epoch(first, len(wanted)):
        expect(sorted(sum(epoch, [])) == list(range(n)), f"One epoch used rows {epoch}, not each once.")

    names = [f"{name}{k}" for k, pair in enumerate(layers) for name, A in zip("Wb", pair) for _ in A.flat]
    seen, slopes = record["seen"], record["gradients"]
    path = np.cumsum([flatten(layers), *(-rate * slopes)], axis=0)
    for step, i in np.argwhere(~np.isclose(seen, path, 1e-6, 1e-8))[:1]:
        place = f"call {step + 1} to gradient" if step < len(first) else "the result"
        found = f"In {place}, an entry of {names[i]} is {seen[step, i]:.8g}, not {path[step, i]:.8g}."
        last = f" It was {path[step - 1, i]:g}, with gradient {slopes[step - 1, i]:g}." if step else ""
        expect(False, found + last)

    expect(first == again, "Two equal generators gave different orders.")
    # As logarithms: the ways to fill the batches, in turn or in any order, and a bound on the chance.
    factorials = np.cumsum(np.log([1, *range(1, n + 1)]))
    ways = factorials[n] - factorials[wanted].sum()
    for kind, choices in [(tuple, ways), (frozenset, ways - factorials[n // batch_size])]:
        splits = [kind(map(frozenset, epoch)) for epoch in by_epoch(first + later, len(wanted))]
        distinct = len(set(splits))
        chance = distinct + (len(splits) - distinct) * (np.log(distinct) - choices)
        found = f"Two runs from one rng drew {len(splits)} orders, which gave only {distinct} different"
        expect(chance > np.log(1e-10), f"{found} set{'s' * (distinct > 1)} of batches.")


def batched(sizes):
    """`sizes(n, batch_size)` are an epoch's. With too few rows for one batch, anything may happen."""

    def shown_by(outcome, X, Y, layers, rate, epochs, batch_size, *_):
        if len(X) < batch_size:
            return True
        found = [len(batch) for batch in outcome.value["batches"][0]]
        return found == sizes(len(X), batch_size) * epochs != sizes_in_an_epoch(len(X), batch_size) * epochs

    return Symptom(shown_by)


def in_epochs(test, saying):
    """`test` gets n, and the first run's batches by epoch."""

    def shown_by(outcome, X, Y, layers, rate, epochs, batch_size, *_):
        first, count = outcome.value["batches"][0], len(sizes_in_an_epoch(len(X), batch_size))
        return first and len(first) % count == 0 and test(len(X), by_epoch(first, count))

    return Symptom(shown_by, saying)


def in_steps(path):
    """`path` gives the weights at each call and at the end, from the start and each right step."""

    def shown_by(outcome, X, Y, layers, rate, epochs, batch_size, *_):
        record = outcome.value
        at = SimpleNamespace(rate=rate, batch_size=batch_size)
        at.is_weight = flatten([(W * 0 + 1, b * 0) for W, b in layers])
        at.sizes = np.c_[[1, *map(len, record["batches"][0])]]
        steps = np.vstack([0 * at.is_weight, -rate * record["gradients"]])
        return close(record["seen"], flatten(layers) + path(steps, at), 1e-6, 1e-8)

    return Symptom(shown_by, "an entry of")


def evenly(n, count):
    return [len(part) for part in np.array_split(range(n), count)]


def are_whole(n, epochs):
    return all(sorted(sum(epoch, [])) == list(range(n)) for epoch in epochs)


def repeat_rows(n, epochs):
    return any(len(set(sum(epoch, []))) < len(sum(epoch, [])) for epoch in epochs)


def are_in_order(n, epochs):
    return all(sum((row + 1) % n not in batch for row in batch) <= 1 for batch in sum(epochs, []))


def are_alike(n, epochs):
    return len({frozenset(map(frozenset, epoch)) for epoch in epochs}) == 1


def ignores_rng(outcome, *args):
    first, again, later = outcome.value["batches"]
    return first != again or first == later


def run(n, layers, *settings):
    """Row i of X starts with i, and row i of Y with i + 100."""
    (d, *_, c), numbers = m.sizes_of(layers), np.arange(n)[:, None]
    return numbers + np.arange(d) / 4, numbers + np.full(c, 100.0), layers, *settings


def draw(rng, n, depth, rate, epochs, batch_size, size, leftover):
    layers = m.draw_layers(rng, depth, 3, unequal=rng.random() < 0.5, alike=False, zeros=False)
    n = min(n, 700 // epochs)
    if not leftover:
        n = n // batch_size * batch_size or n
    layers = [(W.round(1), b.round(1)) for W, b in layers]
    return run(n, layers, rate, epochs, batch_size, size, rng.integers(1000))


def is_valid(X, Y, layers):
    fits = m.is_network(layers) and (X.shape[1], Y.shape[1]) == (len(layers[0][0]), len(layers[-1][1]))
    return fits and len(set(X[:, 0])) == len(set(Y[:, 0])) == len(X)


test_sgd = Contract(
    "sgd",
    "Each epoch cuts a fresh random order into batches, and takes one step down the gradient of each.",
    through=recorded,
    self_check=follows_the_rules,
    accuracy="each weight and bias to within 1e-6 of its size, plus 1e-8",
    wrong=[
        (UNPAIRED, Symptom(saying="One batch had rows")),
        (BAD_CALL, Symptom(saying="it gave gradient|It gave gradient")),
        (LARGE_BATCH, Symptom(lambda outcome, X, *args: len(X) < args[4])),
        (NOT_CALLED, batched(lambda n, size: [])),
        (DROPS_LAST, batched(lambda n, size: [size] * (n // size))),
        (DROPS_LAST, batched(lambda n, size: [size] * ((n - 1) // size))),
        (DROPS_LAST, batched(lambda n, size: sizes_in_an_epoch(n - 1, size))),
        (EMPTY_BATCH, batched(lambda n, size: [size] * (n // size) + [n % size])),
        (FULL_BATCH, batched(lambda n, size: [n])),
        (FULL_BATCH, batched(lambda n, size: [n] * len(range(0, n, size)))),
        (ONE_BATCH, batched(lambda n, size: [size])),
        (SHARED_OUT, batched(lambda n, size: evenly(n, n // size))),
        (SHARED_OUT, batched(lambda n, size: evenly(n, len(range(0, n, size))))),
        (SHARED_OUT, batched(lambda n, size: [size] * (n // size - 1) + [size + n % size])),
        (EPOCHS, in_epochs(are_whole, "batch sizes")),
        (REPEATS, in_epochs(repeat_rows, "^One epoch|batch sizes")),
        (BATCHES, Symptom(saying="batch sizes|^One epoch|far too often")),
        (UPHILL, in_steps(lambda steps, at: -steps.cumsum(0))),
        (NO_BIAS, in_steps(lambda steps, at: steps.cumsum(0) * at.is_weight)),
        (NO_RATE, in_steps(lambda steps, at: steps.cumsum(0) / at.rate)),
        (NO_RATE, in_steps(lambda steps, at: steps.cumsum(0) / np.where(at.is_weight, 1, at.rate))),
        (m.AVERAGED_TWICE, in_steps(lambda steps, at: steps.cumsum(0) / at.batch_size)),
        (m.AVERAGED_TWICE, in_steps(lambda steps, at: (steps / at.sizes).cumsum(0))),
        (LOST, in_steps(lambda steps, at: np.vstack([steps.cumsum(0)[:-1], steps[0]]))),
        (STALE, in_steps(lambda steps, at: np.vstack([0 * steps[:-1], steps.sum(0)]))),
        (RESTARTS, in_steps(lambda steps, at: steps)),
        (RESTARTS, in_steps(lambda steps, at: np.vstack([0 * steps[:-1], steps[-1]]))),
        (STEPS, Symptom(saying="an entry of")),
        (IN_ORDER, in_epochs(are_in_order, "orders")),
        (IGNORES_RNG, Symptom(ignores_rng, "orders")),
        (ONCE, in_epochs(are_alike, "orders")),
        (NOT_FRESH, Symptom(saying="^Two runs")),
    ],
    examples=[
        run(7, m.CHAIN[:2], 0.5, 2, 3, 1, 0),
        run(12, m.CHAIN[:1], 0.25, 3, 3, 1, 1),
        run(2, m.CHAIN[:1], 0.5, 1, 4, 1, 2),
    ],
    edges={"there are many epochs": run(5, m.CHAIN, 0.5, 100, 2, 1, 3)},
    draw=draw,
    dimensions=[
        rows([18, 21, 22], [1, 3, 100]),
        Dimension("batch_size", [4, 5, 6], [1, 40, 200], of=lambda batch_size: batch_size),
        Dimension("epochs", [2, 3], [1, 100], of=lambda epochs: epochs),
        Dimension("rate", [0.1, 0.3], [1e-4, 2], of=lambda rate: rate),
        Dimension("depth", [1, 2, 3], [5], "len(layers)", of=lambda layers: len(layers)),
        Dimension("size", [1], [0, 1000], "the gradient's size", of=lambda size: size),
        Flag("leftover", "rows are left over", True, of=lambda X, batch_size: len(X) % batch_size > 0),
    ],
    promise=is_valid,
    cases=32,
)
