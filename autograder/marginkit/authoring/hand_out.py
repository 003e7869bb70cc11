"""What students get of a homework. nbgrader makes the notebook."""

import logging
import shutil
import tempfile
from logging.handlers import BufferingHandler
from pathlib import Path
from urllib.parse import quote

import nbformat
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from traitlets.config.loader import PyFileConfigLoader

from marginkit.authoring.adapted import for_students
from marginkit.model import Homework, KitError
from marginkit.model.faults import faults, hand_out_faults
from marginkit.model.source import source_cell


def source_faults(homework: Homework) -> list[str]:
    cells, imported = homework.cells, homework.is_imported
    return [*faults(cells, imported), *hand_out_faults(cells, imported)]


def hand_out(homework: Homework) -> dict[str, bytes]:
    """By path from the folder of hand-outs."""
    homework.refuse(source_faults(homework))
    name, notebook = homework.name, for_students(homework)[0]
    for cell in (cell for cell in notebook.cells if cell.get("attachments")):
        shown = source_cell(cell).given_text  # a picture stays in its cell when its link has gone
        linked = (
            key
            for key in cell.attachments
            if f"attachment:{key}" in shown or f"attachment:{quote(key)}" in shown
        )
        cell.attachments = {key: cell.attachments[key] for key in linked}
    files = homework.data_files | {f"{name}.ipynb": _generated(homework, notebook)}
    return {f"{name}/{path}": content for path, content in files.items()}


def _generated(homework: Homework, notebook: nbformat.NotebookNode) -> bytes:
    config = PyFileConfigLoader("nbgrader_config.py", str(homework.course.root)).load_config()
    log = logging.Logger("nbgrader", logging.ERROR)
    log.addHandler(complaints := BufferingHandler(capacity=1000))  # nbgrader raises only a summary
    with tempfile.TemporaryDirectory() as root:
        own = Path(root, "source", homework.name, f"{homework.name}.ipynb")
        own.parent.mkdir(parents=True)
        nbformat.write(notebook, own)
        for header in (homework.course.root / "source").glob("*.ipynb"):  # the config may name these
            shutil.copy(header, own.parents[1])
        config.CourseDirectory.update(root=root, assignment_id=homework.name, release_directory="release")
        config.GenerateAssignment.no_database = True
        config.SaveCells.enabled = False
        try:
            GenerateAssignment(CourseDirectory(config=config), config=config, log=log).start()
        except NbGraderException:
            causes = (record.getMessage().strip().rpartition("\n")[2] for record in complaints.buffer)
            raise KitError("\n".join([f"nbgrader cannot generate {homework.name}:", *causes])) from None
        return Path(root, "release", homework.name, own.name).read_bytes()
