"""Brings `assignments/` and `solutions/` up to date. The solution is made by running the source."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from marginkit.authoring.adapted import reworded
from marginkit.authoring.hand_out import hand_out, source_faults
from marginkit.authoring.keeping import set_aside
from marginkit.authoring.leaks import find_leaks
from marginkit.authoring.source_cells import written_source
from marginkit.model import Course, Homework, KitError, listed, without_markers
from marginkit.model.source import NOT_YET

_BANNER = "> **This is the solution.** It holds the model answers and the rubrics, so keep it from students."


class Built(NamedTuple):
    homework: Homework
    stale: list[Path]  # unless only checking, these are now up to date
    notes: list[str]


def build_all(homeworks: list[Homework], check: bool, jobs: int) -> Iterator[Built]:
    if found := [f"{hw.notebook('source')}: {fault}" for hw in homeworks for fault in source_faults(hw)]:
        raise KitError("\n".join(found))
    sources = [_update_source(homework, check) for homework in homeworks]
    homeworks = [Homework(homework.course, homework.name) for homework in homeworks]  # to read them again
    files = {name: content for homework in homeworks for name, content in hand_out(homework).items()}
    if homeworks and (leaks := list(find_leaks(homeworks[0].course, files, released=False))):
        raise KitError("Nothing was handed out, because students would get:\n  " + "\n  ".join(leaks[:20]))
    with ThreadPoolExecutor(jobs) as kernels:
        for homework, source, solved in zip(homeworks, sources, kernels.map(_solve, homeworks)):
            yield _update(homework, files, solved, source, check)


def orphans(course: Course) -> list[Path]:
    """What was built for homework that is no longer in the source."""
    built = (path for part in ("assignments", "solutions") for path in course.root.glob(f"{part}/*/*.ipynb"))
    return [path.parent for path in built if path.stem == path.parent.name and path.stem not in course.names]


def _update_source(homework: Homework, check: bool) -> list[Path]:
    if (content := written_source(homework)) and not check:
        homework.notebook("source").write_bytes(content)
    return [homework.notebook("source")] if content else []


def _update(
    homework: Homework, files: dict[str, bytes], solved: Any, source: list[Path], check: bool
) -> Built:
    folder = homework.notebook("assignments").parent
    fresh = {
        folder.parent / name: content for name, content in files.items() if name.startswith(f"{folder.name}/")
    }
    stale = {path: content for path, content in fresh.items() if not _holds(path, content)}
    path = homework.notebook("solutions")
    if not path.is_file() or _repeatable_part(nbformat.read(path, 4)) != _repeatable_part(solved):
        stale[path] = (nbformat.writes(solved) + "\n").encode()
    strays = [
        p for p in sorted(folder.rglob("*")) if p.is_file() and p not in fresh and p.name != ".DS_Store"
    ]
    beside = (path for path in homework.notebook("source").parent.iterdir() if path.name[0] not in "._")
    held = [p.name for p in beside if not any(name.startswith(f"{folder.name}/{p.name}") for name in files)]
    notes = (
        [f"Not handed out, as a draft or a backup that the notebook does not name: {listed(held)}"]
        if held
        else []
    )
    notes += [f"Handed out with it: {listed(list(homework.data_files))}"] if homework.data_files else []
    if not check:
        for path, content in stale.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        if strays:
            place = set_aside(homework.course, strays)
            notes.append(f"Not in the source, so moved to {place}: {listed([path.name for path in strays])}")
    return Built(homework, [*source, *stale, *strays], notes)


def _holds(path: Path, content: bytes) -> bool:
    """Git and nbgrader both write CRLF on Windows."""
    return path.is_file() and path.read_bytes().splitlines() == content.splitlines()


def run_notebook(notebook: Any, beside: Path, allow_errors: bool = False) -> None:
    """In a kernel, with a copy of the files `beside` it."""
    for cell in notebook.cells:
        cell.source = without_markers(cell.source)
    # With no kernel folders, "python3" is this Python, whatever kernels the instructor has installed.
    kernel = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(beside, folder, dirs_exist_ok=True)
        environment = {**os.environ, "IPYTHONDIR": str(Path(folder, ".ipython"))}
        environment.pop("MPLBACKEND", None)
        if os.name == "posix":  # two kernels that start together can choose the same port
            kernel.transport, kernel.ip = "ipc", str(Path(folder, ".kernel"))
        client = NotebookClient(notebook, km=kernel, timeout=600, record_timing=False, coalesce_streams=True)
        client.extra_arguments, client.allow_errors = ["--log-level=ERROR"], allow_errors
        try:
            client.execute(cwd=folder, env=environment, cleanup_kc=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise KitError(f"The solution of {beside.name} does not run.\n{error}") from None


def _solve(homework: Homework) -> Any:
    run_notebook(notebook := reworded(homework), homework.notebook("source").parent)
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
