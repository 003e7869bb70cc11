"""The cells of a source notebook that `build` writes, or keeps up to date."""

import inspect
import re
import sys
from collections.abc import Sequence
from importlib import metadata
from typing import Any

import nbformat

from marginkit.authoring.notebook_tools import examples, figures, forms, guards, progress
from marginkit.authoring.self_checks import self_check_cell, self_check_name, with_ranges
from marginkit.checking import Contract, Value
from marginkit.checking.code import wrapped
from marginkit.grading.crossing import crossing_of
from marginkit.grading.suite import collected
from marginkit.model import Homework, KitError, Question, counted, digest, imported_by
from marginkit.model.source import BY_BUILD

SELF_CHECK, TOOLS, SUMMARY = (f"# {what}, {BY_BUILD}." for what in ("Self-check", "Tools", "Summary"))
_TITLE = re.compile(r"# ?@title\b")
_IMPORT = re.compile(r"^(?:import|from) .*\n", re.MULTILINE)
_ALWAYS_THERE = {"IPython", "PIL", "google", "matplotlib", "mpl_toolkits", "numpy", "pylab"}


def written_source(homework: Homework) -> bytes | None:
    """The source notebook with those cells up to date, or None if they are already."""
    notebook, before = (nbformat.read(homework.notebook("source"), 4) for _ in range(2))
    for cell in notebook.cells:
        _put_shared_text(homework, cell)
    if any(_asks_for(line, cell) for cell in notebook.cells for line in (SELF_CHECK, TOOLS, SUMMARY)):
        _write_from_contracts(homework, notebook.cells)
    for cell in notebook.cells:
        if cell.cell_type == "code" and _TITLE.match(cell.source):
            cell.metadata.setdefault("jupyter", {})["source_hidden"] = True
            cell.metadata["cellView"] = "form"
    return None if notebook == before else (nbformat.writes(notebook) + "\n").encode()


def _asks_for(line: str, cell: Any) -> bool:
    return cell.cell_type == "code" and line in cell.source.splitlines()[:2]


def _put_shared_text(homework: Homework, cell: Any) -> None:
    for tag in (tag for tag in cell.metadata.get("tags", []) if tag.startswith("shared:")):
        path = homework.course.root / "source" / tag.removeprefix("shared:")
        if not path.is_file():
            raise KitError(f"{homework.name} has a cell tagged {tag}, but there is no {path}.")
        cell.source = path.read_text(encoding="utf-8-sig").rstrip()


def _write_from_contracts(homework: Homework, cells: list[Any]) -> None:
    if not any(_asks_for(TOOLS, cell) for cell in cells):
        raise KitError(f"{homework.name} needs a code cell, above its first task, with the one line\n{TOOLS}")
    with collected(homework) as suite:
        declared = {q: [check.declared for check in own] for q, own in suite.of_source.items()}
    by_id = {known.grade_id: cell for known, cell in zip(homework.cells, cells)}
    asked = {q.id: q.prompt for q in homework.source_questions}
    tasks = {}
    for question in (question for question in homework.source_questions if not question.written):
        contracts = (each for each in declared[question.id] if isinstance(each, Contract))
        own = sorted(contracts, key=lambda each: question.functions.index(each.function))
        values = [each for each in declared[question.id] if isinstance(each, Value)]
        if _asks_for(SELF_CHECK, cell := by_id[question.id]):
            if not own and not values:
                raise KitError(f"{homework.name}: {question.id} has no contract to write a self-check from.")
            title = f"#@title Self-check for {question.title.partition('.')[0]}"
            cell.source = f"{title}\n{SELF_CHECK}\n{self_check_cell(question, own, values)}"
            tasks[self_check_name(question)] = question.title, list(question.names)
        above = cells[: min(question.answer_cells, default=0)]
        if prompt := next((cell for cell in reversed(above) if cell.cell_type == "markdown"), None):
            prompt.source = with_ranges(prompt.source, own, values)
            stubs = (homework.cells[place].given_text for place in question.answer_cells)
            asked[question.id] = "\n".join([prompt.source, *stubs])
    edition = f"# Edition {digest({id: text.encode() for id, text in asked.items()})[:8]}"
    for cell in cells:
        if _asks_for(SUMMARY, cell):
            cell.source = f"#@title Summary: where you stand\n{SUMMARY}\n{edition}\nshow_summary()"
        if _asks_for(TOOLS, cell):
            theirs = [other.source for other in cells if other.cell_type == "code" and other is not cell]
            title = "#@title Set-up: tools for the self-checks"
            cell.source = f"{title}\n{TOOLS}\n{edition}\n{_tools(homework, tasks, theirs)}"


def _tools(homework: Homework, tasks: dict[str, Any], other_code: list[str]) -> str:
    wanted = [guards, figures, examples, *([forms] if homework.variables else []), progress]
    modules = [inspect.getsource(module).partition("\n")[2] for module in wanted]
    imports = {line for text in modules for line in _IMPORT.findall(text) if " marginkit" not in line}
    bodies = (_IMPORT.sub("", text).strip() for text in modules)
    source = "\n\n\n".join(["".join(sorted(imports, key=_import_order)).strip(), *bodies])
    settings = homework.course.settings
    constants = {
        "TASKS": tasks,
        "WRITTEN_QUESTIONS": written_questions(homework.source_questions),
        "_KEEPS_LABELS": crossing_of(homework).labels,
        "ALLOWED_PACKAGES": _allowed(set(settings.packages), imported_by(other_code)),
        "_CALL_SECONDS": max(examples._CALL_SECONDS, 2 * settings.limits.call_seconds),
    }
    pattern = re.compile(rf"^({'|'.join(constants)})\b.*", re.MULTILINE)
    return pattern.sub(lambda line: f"{line[1]} = {wrapped(constants[line[1]], 90)}", source)


def written_questions(questions: Sequence[Question]) -> list[str]:
    extra = {True: ", extra credit", False: ""}
    return [
        f"{q.title} ({counted(q.points, 'point')}{extra[q.extra_credit]})" for q in questions if q.written
    ]


def _import_order(line: str) -> tuple[bool, str]:
    return line.startswith("from"), line


def _allowed(listed: set[str], given: set[str]) -> list[str]:
    """A package may be listed by pip's name, or by the one that is imported."""
    known = metadata.packages_distributions().items()
    renamed = {name for name, owners in known if listed & set(owners) and name.isidentifier()}
    return sorted((listed | renamed | given | _ALWAYS_THERE) - set(sys.stdlib_module_names))
