"""The benchmark's classes: model-written notebooks, in a folder for each student as nbgrader wants them."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from marginkit.authoring.audit.specimens import Specimen, load_specimens
from marginkit.authoring.samples import filled_in
from marginkit.model import Homework

# With these, an experiment in the notebook can reach nbgrader's 30 s limit, which would flatter the kit.
_TOO_SLOW = {
    "hw1_perceptron": """
        predict/plain-lists predict/column make_separable/median-split-and-grouped pla/cyclic
        pla/shuffled-passes pla/pure-python-separate-bias pla/stacks-and-warns
        pla/draws-rows-until-one-is-wrong pla/columns
    """,
    "hw2_hard_margin": """
        fit_svm/other-kkt-solver fit_svm/dual fit_svm/dual-bias-from-the-solver fit_svm/outputs-cleared
        timing_study/too-large-to-rerun
    """,
}


def right_answers(homework: Homework) -> Iterator[list[Specimen]]:
    """Each student's, without end: for every question, any of its right specimens."""
    rng, pools = random.Random(0), defaultdict(list)
    left_out = _TOO_SLOW.get(homework.name, "").split()
    for specimen in load_specimens(homework):
        if specimen.right and f"{specimen.question}/{specimen.name}" not in left_out:
            pools[specimen.question].append(specimen)
    while True:
        yield [rng.choice(pool) for pool in pools.values()]


def write_class(homework: Homework, folder: Path, students: Iterator[list[Specimen]], size: int) -> Path:
    """No two have the same text in any answer cell."""
    for number, answers in enumerate(islice(students, size)):
        notebook = filled_in(homework, answers)
        for cell, source in zip(notebook["cells"], homework.cells):
            cell["source"] += f"\n# Sample {number}" * source.solution
        path = folder / f"sample{number:04}" / homework.name / f"{homework.name}.ipynb"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(notebook, indent=1), encoding="utf-8")
    return folder
