"""A course's secret seed must not change a verdict. `marginkit audit --seeds N` is the thorough way."""

import pytest
from marginkit.authoring.audit.run import plan, run_trials
from marginkit.model import Course

SEEDS = 3


@pytest.mark.slow
@pytest.mark.parametrize("homework", Course.packaged().homeworks(), ids=lambda homework: homework.name)
def test_the_solution_under_each_seed_and_each_specimen_under_one(homework):
    trials = [trial for trial in plan(homework, mutants=False, seeds=SEEDS) if trial.seed]
    each = len(trials) // SEEDS
    chosen = [t for n, t in enumerate(trials) if not t.answer or n % each % SEEDS == n // each]
    verdicts = list(run_trials(homework, chosen, 1))
    assert len(verdicts) == each - 1 + SEEDS
    assert [f"{verdict.trial} {problem}" for verdict in verdicts for problem in verdict.problems] == []
