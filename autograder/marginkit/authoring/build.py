"""Generates the student notebook with nbgrader, and the solution by running the source."""

import logging
import os
import shutil
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from traitlets.config.loader import PyFileConfigLoader

from marginkit.authoring.source_cells import written_source
from marginkit.model import Homework, KitError, without_markers
from marginkit.model.source import NOT_YET

_BANNER = "> **This is the solution.** It holds the model answers and the rubrics, so keep it from students."


def build_all(homeworks: list[Homework], check: bool, jobs: int) -> Iterator[tuple[Homework, list[Path]]]:
    """Each homework with the files that were stale. Unless `check`, they are brought up to date."""
    for homework in homeworks:
        _ = homework.questions  # raises on a fault in the source
    sources = [_update_source(homework, check) for homework in homeworks]
    homeworks = [Homework(homework.course, homework.name) for homework in homeworks]  # to read them again
    with ThreadPoolExecutor(jobs) as kernels:
        for homework, source, solved in zip(homeworks, sources, kernels.map(_solve, homeworks)):
            yield homework, source + _update(homework, solved, check)


def _update_source(homework: Homework, check: bool) -> list[Path]:
    if (content := written_source(homework)) and not check:
        homework.notebook("source").write_bytes(content)
    return [homework.notebook("source")] if content else []


def _update(homework: Homework, solved: Any, check: bool) -> list[Path]:
    folder = homework.notebook("assignments").parent
    fresh = {folder / name: content for name, content in assignment(homework).items()}
    stale = {path: content for path, content in fresh.items() if not _holds(path, content)}
    path = homework.notebook("solutions")
    if not path.is_file() or _repeatable_part(nbformat.read(path, 4)) != _repeatable_part(solved):
        stale[path] = (nbformat.writes(solved) + "\n").encode()
    if not check:
        for path, content in stale.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    return list(stale)


def _holds(path: Path, content: bytes) -> bool:
    """Git and nbgrader both write CRLF on Windows."""
    return path.is_file() and path.read_bytes().splitlines() == content.splitlines()


def assignment(homework: Homework) -> dict[str, bytes]:
    """What students get, by file name."""
    config = PyFileConfigLoader("nbgrader_config.py", str(homework.course.root)).load_config()
    log = logging.Logger("nbgrader", logging.ERROR)
    log.addHandler(complaints := BufferingHandler(capacity=1000))  # nbgrader raises only a summary
    with tempfile.TemporaryDirectory() as root:
        shutil.copytree(homework.course.root / "source", Path(root, "source"))
        config.CourseDirectory.update(root=root, assignment_id=homework.name, release_directory="release")
        config.GenerateAssignment.no_database = True
        config.SaveCells.enabled = False
        try:
            GenerateAssignment(CourseDirectory(config=config), config=config, log=log).start()
        except NbGraderException:
            causes = (record.getMessage().strip().rpartition("\n")[2] for record in complaints.buffer)
            raise KitError("\n".join([f"nbgrader cannot generate {homework.name}:", *causes])) from None
        release = Path(root, "release", homework.name)
        return {p.relative_to(release).as_posix(): p.read_bytes() for p in release.rglob("*") if p.is_file()}


def _solve(homework: Homework) -> Any:
    notebook = nbformat.read(homework.notebook("source"), 4)
    for cell in notebook.cells:
        cell.source = without_markers(cell.source)
    # With no kernel folders, "python3" is this Python, whatever kernels the instructor has installed.
    kernel = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(homework.notebook("source").parent, folder, dirs_exist_ok=True)
        environment = {**os.environ, "IPYTHONDIR": str(Path(folder, ".ipython"))}
        environment.pop("MPLBACKEND", None)
        client = NotebookClient(notebook, km=kernel, timeout=600, record_timing=False, coalesce_streams=True)
        client.extra_arguments = ["--log-level=ERROR"]
        try:
            client.execute(cwd=folder, env=environment, cleanup_kc=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise KitError(f"The solution of {homework.name} does not run.\n{error}") from None
    if fault := next(_faults(notebook), None):
        raise KitError(f"The solution of {homework.name} does not run.\n{fault}")
    if first := next((cell for cell in notebook.cells if cell.cell_type == "markdown"), None):
        title, _, rest = first.source.partition("\n")
        first.source = f"{title}\n\n{_BANNER}\n{rest}"
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        if cell.cell_type == "code":  # warnings name paths on this machine
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    return notebook


def _faults(notebook: Any) -> Iterator[str]:
    """The notebook's tools keep these from stopping it."""
    for number, cell in enumerate(notebook.cells, 1):
        for output in [] if "raises-exception" in cell.metadata.get("tags", []) else cell.get("outputs", []):
            if output.output_type == "error":
                yield f"Cell {number} raised {output.ename}: {output.evalue}"
            elif output.get("name") == "stderr" and NOT_YET in output.text:
                yield f"Cell {number}: {output.text}"


def _repeatable_part(notebook: Any) -> list[Any]:
    """All but image bytes, and the output of cells tagged `timing`."""

    def outputs(cell: Any) -> list[str]:
        kept = [] if "timing" in cell.metadata.get("tags", []) else cell.get("outputs", [])
        bundles = (output.get("data", {"text/plain": output.get("text", "")}) for output in kept)
        return ["image" if "image/png" in bundle else bundle.get("text/plain", "") for bundle in bundles]

    return [(cell.cell_type, cell.source, cell.metadata, outputs(cell)) for cell in notebook.cells]
