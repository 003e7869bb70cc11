"""The demo's own copy of the course, and a sample class with a real class's habits."""

import json
import random
import shutil
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from nbformat.v4 import new_code_cell

from marginkit.authoring.audit.specimens import Specimen, read_notebook
from marginkit.authoring.samples import choose_answers, filled_in, weaken_written
from marginkit.authoring.scaffold import copy_course
from marginkit.model import Course, Homework, KitError

CLASS_SIZE = 24
_ABOUT = "Made by `marginkit demo`, which overwrites it. Every submission here is a model-written sample.\n"
_COLAB_CELL = "from google.colab import drive\ndrive.mount('/content/drive')\n!pip install seaborn\n"


def copy_for_demo(course: Course, out: Path) -> Course:
    """Only the sources, so that the demo builds the rest."""
    about = out / "DEMO.txt"
    if out.resolve() == course.root or (out.exists() and any(out.iterdir()) and not about.is_file()):
        raise KitError(f"{out} holds other files. Give --out a new or empty folder.")
    out.mkdir(parents=True, exist_ok=True)
    about.write_text(_ABOUT, encoding="utf-8")
    for part in ("source", "autograder", "submissions"):
        shutil.rmtree(out / part, ignore_errors=True)
    return copy_course(course, out, generated=False)


def write_sample_class(homework: Homework, folder: Path, with_loop: bool) -> dict[str, list[Specimen]]:
    """Returns the answers of each sample that can be graded."""
    folder.mkdir(parents=True)
    names = [f"sample-{number:02}" for number in range(1, CLASS_SIZE + 1)]
    *scored, blank, cut_short = names
    answers = dict(zip(scored, choose_answers(homework)))
    coding = [question for question in homework.questions if question.functions]
    slips = ["return sorted([1, 2]", "return [][0]", *(["while True:\n        pass"] if with_loop else [])]
    for number, (name, body) in enumerate(zip(reversed(scored), slips)):
        question = coding[-1 - number % len(coding)]
        code = f"def {question.functions[0]}(*args, **kwargs):\n    {body}"
        kept = [answer for answer in answers[name] if answer.question != question.id]
        answers[name] = [*kept, Specimen(question.id, "slip", False, code)]
    for number, name in enumerate(scored):
        notebook = filled_in(homework, answers[name])
        weaken_written(notebook, homework, random.Random(name))
        if number % 3 == 1:
            _as_colab_saves(notebook)
        if number % 7 == 5:
            with ZipFile(folder / f"{name}.zip", "w") as archive:
                archive.writestr(f"my work/{homework.name} (1).ipynb", json.dumps(notebook))
        else:
            (folder / f"{name}.ipynb").write_text(json.dumps(notebook, indent=1), encoding="utf-8")
    untouched = json.dumps(read_notebook(homework, "assignments"), indent=1)
    (folder / f"{blank}.ipynb").write_text(untouched, encoding="utf-8")
    (folder / f"{cut_short}.ipynb").write_text(untouched[: len(untouched) // 2], encoding="utf-8")
    return answers


def _as_colab_saves(notebook: dict[str, Any]) -> None:
    notebook["cells"].insert(1, new_code_cell(_COLAB_CELL))
    notebook["nbformat_minor"] = 0
    for cell in notebook["cells"]:
        cell["metadata"] = {"id": cell.pop("id", "")}
