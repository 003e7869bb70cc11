"""A history is replayed, so that any order of picks and any rule for a score of 0 is accepted."""

import numpy as np
from marginkit.checking import MAIN_IDEA, NOTHING, Contract, Dimension, Mistake, Symptom, array, expect, show
from numpy.linalg import norm

from checks.domains import both_labels, case, features, rows
from checks.hw1_perceptron import maths as m
from checks.hw1_perceptron.maths import lift

NEVER_STARTS = Mistake(
    "never-starts", "The weights never leave zero. There every score is 0, so some point is wrong.", NOTHING
)
FINAL_ONLY = Mistake("final-only", "The history lacks the weights on the way. Keep every update.", MAIN_IDEA)
ALIASED = Mistake(
    "aliased-history", "Earlier entries equal the last, as when `+=` changes an array that is already stored."
)
MISSING_START = Mistake("missing-start", "The history begins after the first update. Put the zeros first.")
NONZERO_START = Mistake("nonzero-start", "The history does not start at zero, as this PLA's must.", 0.4)
REPEATED = Mistake("repeated-entries", "An entry is repeated. Add one just after each update, and only then.")
RIGHT_POINT = Mistake(
    "updates-right-point", "An update uses a point that is right. Test your pick against the latest weights."
)
WRONG_DIRECTION = Mistake(
    "wrong-direction", "Some updates go the wrong way. The label says whether to add or subtract.", MAIN_IDEA
)
FROZEN_BIAS = Mistake("bias-not-updated", "The bias never moves. Each update adds the label to it.")
HALF_SIGNED = Mistake("half-signed", "The label multiplies only part of (1, x). It applies to all of it.")
SCALED_STEP = Mistake(
    "scaled-step", "The updates have the wrong length. Add y (1, x) itself, with no rate or other factor."
)
BATCH_UPDATE = Mistake("batch-update", "Each update uses all the mistakes at once. Pick one.", MAIN_IDEA)
ENTRY_PER_PASS = Mistake("entry-per-pass", "There is an entry for each pass. Add one for each update.")
RESCALED = Mistake("rescaled-weights", "The weights are rescaled. Keep them as the updates leave them.")
CUT_WEIGHTS = Mistake("integer-weights", "The weights lose digits, by rounding or in an array of integers.")
LAST_ENTRY = Mistake("last-entry", "All is right but the last entry. It must be the latest weights.")
OTHER_STEP = Mistake("other-step", "Each entry must be the one before plus y (1, x), for one mistake.", 0.4)
OFF_BY_ONE = Mistake("limit-off-by-one", "The limit is off by one. The zero start is not an update.")
LIMIT_IGNORED = Mistake("limit-ignored", "It goes past max_updates. Test the limit at every single update.")
FAILS_AT_LIMIT = Mistake("raises-at-limit", "Reaching max_updates is no error. Return the history so far.")
BOTH_TIED = Mistake("both-on-boundary", "A score of 0 is taken as right for both labels. One at most is.")
HIDDEN_CAP = Mistake("hidden-cap", "Only long runs end too soon. Nothing but max_updates may cut one short.")
STOPS_EARLY = Mistake(
    "stops-early",
    "The updates are sound, but the history ends too soon. Before max_updates, stop only when the latest "
    "weights get all n points right, and record those weights too.",
    0.5,
)
WRONG_END = Mistake("wrong-end", "Stop when no mistake is left or at max_updates, and at no other time.", 0.5)
DEFAULT, TIGHT = 100_000, 20  # only a limit up to TIGHT is meant to be reached


class Replay:
    def __init__(self, value, X, y, max_updates=DEFAULT):
        history = array(value, "The history", finite=False)
        if history.shape in [(X.shape[1] + 1,), (X.shape[1] + 1, 1)]:
            history = history.reshape(1, -1)
        history = array(history, "The history", (None, X.shape[1] + 1), finite=False)
        expect(len(history), "The history is empty, but it should hold at least the zero start.")
        self.X, self.y, self.limit, self.updates = X, y, max_updates, len(history) - 1
        self.history, self.signed = history[: max_updates + 3], y[:, None] * lift(X)
        self.steps = np.diff(self.history, axis=0)

    def but(self, history):
        return Replay(history, self.X, self.y, self.limit)

    def margins(self, weights):
        """Label times score, and 0 where single precision or a small guard could decide the sign."""
        margins = weights @ self.signed.T
        return np.where(abs(margins) <= 1e-6 * abs(weights) @ abs(self.signed).T + 2e-9, 0, margins)

    def matches(self, updates, slack=0):
        """For each step and each of these updates, whether they are equal."""
        allowed = 1e-6 * (1 + abs(self.history[:-1]) + abs(self.steps)) + slack
        equal = np.ones((len(self.steps), len(updates)), bool)
        for step, update, error in zip(self.steps.T, updates.T, allowed.T):  # by columns, to save memory
            equal &= abs(step[:, None] - update) <= error[:, None]
        return equal

    def made_of(self, updates, slack=0):
        return not self.history[0].any() and self.matches(updates, slack).any(axis=1).all()

    def step_fault(self):
        if self.history[0].any():
            return f"The history starts at {show(self.history[0])}, not at zero."
        used = self.matches(self.signed)
        for t in np.flatnonzero(~(used & (self.margins(self.history[:-1]) <= 0)).any(axis=1)):
            step = f"Update {t + 1} goes from {show(self.history[t])} to {show(self.history[t + 1])}"
            if used[t].any():
                return f"{step}, using the point {show(self.X[used[t].argmax()])}, which was already right."
            return f"{step}, which does not add y (1, x) for any point."
        return ""

    def end_fault(self):
        if self.updates >= self.limit:
            message = f"It made {self.updates} updates, but max_updates is {self.limit}."
            return message if self.updates > self.limit else ""
        w = self.history[-1]
        ending = f"It stopped at {show(w)}, after {self.updates} of the {self.limit} updates allowed"
        for row in np.flatnonzero(self.margins(w) < 0):
            return f"{ending}, with {show(self.X[row])} still misclassified."
        tied = set(self.y[self.signed @ w == 0])
        return f"{ending}, with both classes on the boundary." if len(tied) == 2 else ""


def judge(outcome, *args):
    run = Replay(outcome.value, *args)
    expect(not (fault := run.step_fault() or run.end_fault()), fault)


def expect_history(history, X, y, max_updates=100_000):
    expect(history is not None, "It returned None. Is a return statement missing?")
    expect(
        np.ndim(history) > 1, "Return the whole history: the zero start, and the weights after each update."
    )
    history = np.reshape(history, (len(history), -1))
    expect(history.shape[1] == X.shape[1] + 1, "Each entry of the history needs d + 1 weights.")
    expect(len(history) > 1, "It made no update. At the start every score is 0: is that a mistake?")
    expect(not history[0].any(), f"It starts at {history[0]}, not at zero. `+=` also changes a stored array.")
    for w, step in zip(history, np.diff(history, axis=0)):
        used = (y == step[0]) & np.isclose(X, step[0] * step[1:], atol=1e-4).all(axis=1)
        expect(used.any(), f"From {w} to {w + step} is not the update for any point.")
        expect(w @ step <= 0, f"At {w}, it updated on a point that was right. Are the mistakes current?")
    expect(len(history) <= max_updates + 1, f"It made {len(history) - 1} updates, which is too many.")
    done = (
        len(history) > max_updates or X.shape[1] > 1 or min(y * np.polyval(history[-1][::-1], X[:, 0])) >= 0
    )
    expect(done, f"It stopped at {history[-1]}, after {len(history) - 1} updates, with a mistake left.")


def expect_no_giving_up(history, X, y, max_updates):
    # An entry too few or too many has cost its points on separable data.
    expect(len(history) >= max_updates, f"No line separates this data, but it stops at entry {len(history)}.")


def replayed(test, saying=""):
    return Symptom(lambda outcome, *args: test(Replay(outcome.value, *args)), saying)


def with_sound_steps(test, saying=""):
    return replayed(lambda run: not run.step_fault() and test(run), saying)


def made_of(updates):
    return replayed(lambda run: run.made_of(updates(run.signed, lift(run.X))))


def parallel(vector, rows):
    return np.any(rows @ vector > (1 - 1e-10) * norm(rows, axis=1) * norm(vector))


def is_aliased(run):
    final = (run.history == run.history[-1]).all(axis=1)
    return run.updates and (final[0] or (run.updates > 1 and final[1:].all())) and run.history[-1].any()


def only_repeats(run):
    return not run.but(run.history[np.append(True, run.steps.any(axis=1))]).step_fault()


def is_batch(run):
    def sums(margins):
        return (
            np.array([(margins < 0) | ((margins == 0) & (run.y != zero)) for zero in (-1, 0, 1)]) @ run.signed
        )

    pairs = zip(run.steps[:5], run.history)  # later ones may cancel
    return all(not step.any() or parallel(step, sums(run.signed @ w)) for step, w in pairs)


def is_by_pass(run):
    def after_pass(w, zero):
        for update, label in zip(run.signed, run.y):
            w = w + update * (update @ w < 0 or (update @ w == 0 and label != zero))
        return w

    pairs = list(zip(run.history[:20], run.history[1:]))
    return any(all(np.allclose(after_pass(w, zero), after) for w, after in pairs) for zero in (-1, 0, 1))


def is_cut(run):
    places = next(places for places in range(6) if np.array_equal(run.history, run.history.round(places)))
    return np.any(run.X % 1) and run.made_of(run.signed, 10.0**-places)


def finishes(X, y, max_updates=DEFAULT):
    """Soon even if the limit is ignored, and well within a limit that is not tight."""
    signed, w = y[:, None] * lift(X), np.zeros(X.shape[1] + 1)
    for _ in range(400 if max_updates <= TIGHT else min(max_updates // 3, 10_100)):
        if (margins := signed @ w).min() > 0:
            return both_labels(y)
        w = w + signed[np.argmax(margins <= 0)]
    return False


def draw(rng, limit, spread, **settings):
    # At an extreme scale, only a boundary through the origin is found quickly.
    unbiased, gap = spread not in m.SPREAD.usual, 0.1 if settings["n"] < 100 else 0.4
    X, y, _ = m.planted(rng, spread=spread, gap=gap, unbiased=unbiased, **settings)
    return X, y, limit


def pair(low):
    """Two points that need the same number of updates, whichever is picked and however 0 is read."""
    return case([[low], [low + 1]], [-1, 1])


def hard_pair_among_many(place):
    y = np.resize([-1, 1], 1200)
    X = 3 + 3.0 * y[:, None]
    X[place : place + 2] = pair(2.5)[0]
    return X, y, 500


test_pla = Contract(
    "pla",
    "From zero, each step updates on one mistake, until none is left or max_updates is reached.",
    judge=judge,
    self_check=expect_history,
    # In order, since the first few would also fit some later descriptions.
    wrong=[
        (m.NO_BIAS, Symptom(lambda outcome, X, *_: np.shape(outcome.value)[1:] == X.shape[1:])),
        (NEVER_STARTS, replayed(lambda run: not run.history.any())),
        (FINAL_ONLY, replayed(lambda run: not run.updates)),
        (FAILS_AT_LIMIT, Symptom(lambda outcome, X, y, limit: outcome.value is None and limit <= TIGHT)),
        (OFF_BY_ONE, with_sound_steps(lambda run: abs(run.updates - run.limit) == 1)),
        (LIMIT_IGNORED, with_sound_steps(lambda run: run.updates > run.limit)),
        (BOTH_TIED, with_sound_steps(lambda run: run.history.any(), "both classes on")),
        (HIDDEN_CAP, with_sound_steps(lambda run: 100 <= run.updates + 1 <= run.limit)),
        (STOPS_EARLY, with_sound_steps(lambda run: run.updates < run.limit)),
        (WRONG_END, with_sound_steps(lambda run: True)),
        (ALIASED, replayed(is_aliased)),
        (MISSING_START, replayed(lambda run: not run.but([0 * run.signed[0], *run.history]).step_fault())),
        (NONZERO_START, Symptom(saying="starts at")),
        (REPEATED, replayed(only_repeats)),
        (RIGHT_POINT, made_of(lambda signed, Z: signed)),
        (WRONG_DIRECTION, made_of(lambda signed, Z: np.vstack([Z, -Z]))),
        (FROZEN_BIAS, replayed(lambda run: not run.history[:, 0].any())),
        (m.BIAS_NEGATED, made_of(lambda signed, Z: np.c_[-signed[:, 0], signed[:, 1:]])),
        (m.BIAS_LAST, made_of(lambda signed, Z: np.roll(signed, -1, axis=1))),
        (HALF_SIGNED, made_of(lambda signed, Z: np.c_[Z[:, 0], signed[:, 1:]])),
        (HALF_SIGNED, made_of(lambda signed, Z: np.c_[signed[:, 0], Z[:, 1:]])),
        (SCALED_STEP, replayed(lambda run: all(parallel(step, run.signed) for step in run.steps[:20]))),
        (BATCH_UPDATE, replayed(is_batch)),
        (ENTRY_PER_PASS, replayed(is_by_pass)),
        (FINAL_ONLY, replayed(lambda run: run.updates == 1)),
        (LAST_ENTRY, replayed(lambda run: not run.but(run.history[:-1]).step_fault())),
        (RESCALED, replayed(lambda run: np.allclose(norm(run.history[1:], axis=1), 1))),
        (CUT_WEIGHTS, replayed(is_cut)),
        (OTHER_STEP, Symptom(saying="^Update")),
    ],
    examples=[
        (*case([[0.5], [2]], [-1, 1]), 100),
        (*case([[2.5, 1], [0.5, 2], [1, -1.5], [1.5, 0.5], [2, 3]], [1, -1, -1, -1, 1]), 500),
        (*case([[3], [1], [4], [0]], [-1, 1, -1, 1]), 100),
        (*pair(2.75), 7),
    ],
    edges={
        "the run needs over 10,000 updates": pair(59.875),
        "the run needs over 500 updates": (*pair(10.25), 2000),
        "the last update allowed finishes the run": (*pair(2.625), 7),
        "the limit is one update short": (*pair(2.625), 6),
        "the first rows of 1,200 are the hard ones": lambda: hard_pair_among_many(0),
        "the last rows of 1,200 are the hard ones": lambda: hard_pair_among_many(1198),
        "the scores are as small as 2e-8": (*case([[-1e-4], [1e-4]], [-1, 1]), 50),
        "one point is thousands of times as far out": case([[3000.0], [1], [-2000]], [1, -1, -1]),
        "a point is at the origin": (*case([[0.0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1]), 100),
        "any first update leaves three scores of 0": (
            *case([[1.0, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]], [1, -1, 1, -1]),
            50,
        ),
    },
    draw=draw,
    dimensions=[
        rows([3, 4, 6, 12, 25], [2, 1200]),
        features(),
        m.SPREAD,
        Dimension(
            "limit",
            [4, 300, 400, 500],
            [1, 2000],
            "max_updates, if given,",
            lambda max_updates=None: max_updates,
        ),
    ],
    promise=finishes,
    integers=["X", "y"],
    given="separable data, and some that is not",
    accuracy="each step to within 1e-6 of the weights' size, and a score within 2e-9 of 0 may count as 0",
    cases=60,
    weight=9,
)

# Apart from the rest, since an answer that ignores the limit never returns from these.
test_no_separator = Contract(
    "pla",
    "On data that no line separates, PLA keeps updating until max_updates.",
    self_check=expect_no_giving_up,
    wrong=[(STOPS_EARLY, with_sound_steps(lambda run: run.history.any()))],
    examples=[(*case([[0.5], [1.25], [3]], [1, -1, 1]), 30)],
    edges={
        "the classes cross": (*case([[0.5, 0.25], [2, 2], [0.25, 2], [2, 0.75]], [-1, -1, 1, 1]), 90),
        "one point has both labels": (*case([[1.0, 2], [1, 2]], [1, -1]), 40),
    },
)
