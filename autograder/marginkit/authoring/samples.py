"""Model-written sample submissions: the real student notebook, filled in with specimens."""

import random
import re
from collections.abc import Iterable, Iterator
from typing import Any

from marginkit.authoring.audit.specimens import Specimen, insert, load_specimens, read_notebook
from marginkit.model import Homework

Notebook = dict[str, Any]
_POPULAR_MISTAKES = 3  # for each question, so that mistakes recur as they do in a class


def filled_in(homework: Homework, specimens: Iterable[Specimen] = ()) -> Notebook:
    """Where no specimen is given, the answer is the reference's. So are the saved outputs."""
    notebook, solution = (read_notebook(homework, folder) for folder in ("assignments", "solutions"))
    for cell, solved, source in zip(notebook["cells"], solution["cells"], homework.cells):
        if cell["cell_type"] != source.kind:
            continue
        if cell["cell_type"] == "code":
            cell.update(outputs=solved["outputs"], execution_count=solved["execution_count"])
        if source.solution:
            cell["source"] = re.split(r"\n\W*Rubric", solved["source"])[0].strip()
    for specimen in specimens:
        insert(specimen, notebook, homework)
    return notebook


def weaken_written(notebook: Notebook, homework: Homework, rng: random.Random) -> None:
    """Cuts some of the model answers short, and leaves a few blank, so that there is something to mark."""
    for cell, source in zip(notebook["cells"], homework.cells):
        if source.solution and source.kind == "markdown":
            given = source.given_text.strip()
            sentences = re.split(r"(?<=\.)(?=\s+[A-Z*])", cell["source"].removeprefix(given))
            kept = round(len(sentences) * rng.choices([1, 0.75, 0.5, 0.3, 0], [8, 4, 3, 2, 2])[0])
            cell["source"] = given + "".join(sentences[:kept])


def choose_answers(homework: Homework, seed: int = 0) -> Iterator[list[Specimen]]:
    """Each student's answers, without end. Students differ in style, and in how often they slip."""
    rng = random.Random(seed)
    pools: dict[str, tuple[list[Specimen], list[Specimen]]] = {}
    for specimen in load_specimens(homework):
        right, wrong = pools.setdefault(specimen.question, ([], []))
        if specimen.right:
            right.append(specimen)
        elif specimen.mistake and len(wrong) < _POPULAR_MISTAKES:
            wrong.append(specimen)
    difficulty = {question: rng.uniform(0.3, 1) for question in pools}
    while True:
        carelessness, answers = 0.8 * rng.random() ** 2, []
        for question, (right, wrong) in pools.items():
            if wrong and rng.random() < carelessness * difficulty[question]:
                answers += rng.choices(wrong, [1 / rank**2 for rank in range(1, len(wrong) + 1)])
            elif right:
                answers.append(rng.choice(right))
        yield answers
