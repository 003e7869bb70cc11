"""Writes into a source notebook what its contracts say: self-checks, their tools, and each task's ranges."""

import inspect
import json
import re
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib import metadata
from typing import Any

import nbformat
import numpy as np

from marginkit.authoring import notebook_tools
from marginkit.checking import Contract
from marginkit.checking.cases import Case, examples
from marginkit.checking.code import definitions, literal, wrapped
from marginkit.checking.contract import Function, figure
from marginkit.checking.nested import mapped
from marginkit.checking.plan import varies_layout
from marginkit.grading.suite import collected
from marginkit.model import Homework, KitError, Question, counted, imported_by, joined

SELF_CHECK = "# Self-check, written by `marginkit build`."
TOOLS = "# Tools for the self-checks, written by `marginkit build`. You need not read them."
_RANGES = re.compile(r"\n*^\*\*Checked on\b.*", re.MULTILINE)
_WIDTH = 108
_ALWAYS_THERE = {"IPython", "google", "matplotlib", "mpl_toolkits", "numpy", "pylab"}


def written_source(homework: Homework) -> bytes | None:
    """The source notebook with those parts up to date, or None if they are already."""
    if not any(cell.source.startswith((SELF_CHECK, TOOLS)) for cell in homework.cells):
        return None
    with collected(homework) as suite:
        contracts = {q: [c.contract for c in own if c.contract] for q, own in suite.checks.items()}
    notebook = nbformat.read(homework.notebook("source"), 4)
    places = {cell.grade_id: place for place, cell in enumerate(homework.cells)}
    for cell in notebook.cells:
        if cell.source.startswith(TOOLS):
            cell.source = _tools(homework)
    for question in homework.coding_questions:
        own = sorted(contracts[question.id], key=lambda each: question.functions.index(each.function))
        if (cell := notebook.cells[places[question.id]]).source.startswith(SELF_CHECK):
            cell.source = _self_check(homework, question, own)
        above = notebook.cells[: min(question.answer_cells, default=0)]
        if prompt := next((cell for cell in reversed(above) if cell.cell_type == "markdown"), None):
            prompt.source = "\n\n".join([_RANGES.sub("", prompt.source), *_statements(own)])
    if [cell.source for cell in notebook.cells] == [cell.source for cell in homework.cells]:
        return None
    return (nbformat.writes(notebook) + "\n").encode()


def _tools(homework: Homework) -> str:
    listed = set(homework.course.settings.packages)  # by pip's name, or by the one that is imported
    known = metadata.packages_distributions().items()
    renamed = {name for name, owners in known if listed & set(owners) and name.isidentifier()}
    theirs = imported_by([cell.source for cell in homework.cells if not cell.source.startswith(TOOLS)])
    allowed = sorted((listed | renamed | theirs | _ALWAYS_THERE) - set(sys.stdlib_module_names))
    source = inspect.getsource(notebook_tools).split('"""\n\n', 1)[1].rstrip()
    line = f"ALLOWED_PACKAGES = {wrapped(allowed, _WIDTH - 30)}  # fmt: skip"
    return f"{TOOLS}\n{re.sub(r'(?m)^ALLOWED_PACKAGES.*', line, source)}"


def _statements(contracts: list[Contract]) -> list[str]:
    """Functions with the same domain share a line."""
    alike = defaultdict(list)
    for contract in contracts:
        if statement := _statement(contract):
            alike[statement].append(f"`{contract.function}`")
    whose = {
        text: f" ({', '.join(names)})" if len(names) < len(contracts) else "" for text, names in alike.items()
    }
    return [f"**Checked on{whose[text]}:** {text}" for text in alike]


def _statement(contract: Contract) -> str:
    ranges = ((dimension.subject, dimension.range) for dimension in contract.dimensions if dimension.range)
    domain = [
        f"{subject} from {figure(low)} to {figure(high)}" for subject, (low, high) in ranges if low < high
    ]
    domain += [f"integers or floats in {_names(contract.integers)}"] if contract.integers else []
    domain += ["arrays stored by rows or by columns"] if varies_layout(contract) else []
    domain += [contract.given] if contract.given else []
    accuracy = contract.accuracy
    if not (accuracy or contract.judge or contract.self_check):
        accuracy = f"to within {figure(contract.rtol)} of each number's size, plus {figure(contract.atol)}"
    if not (domain or contract.draw or contract.forbids):
        return ""
    sentences = [f"{'; '.join(domain) or 'inputs like those in the self-check'}."]
    sentences += [f"**Accuracy:** {accuracy}."] if accuracy else []
    if contract.forbids:
        sentences.append(f"Do not call {_names(contract.forbids, 'or')}.")
    return " ".join(sentences)


def _names(names: Sequence[str], conjunction: str = "and") -> str:
    return joined([f"`{name}`" for name in names], conjunction)


def _self_check(homework: Homework, question: Question, contracts: list[Contract]) -> str:
    if not contracts:
        raise KitError(f"{homework.name}: {question.id} asks for a written self-check, but has no contract.")
    if not any(cell.source.startswith(TOOLS) for cell in homework.cells):
        raise KitError(f"{homework.name} needs a code cell, above its first task, with the one line\n{TOOLS}")
    cases = [case for contract in contracts for case in examples(contract)]
    used = [arg for case in cases for arg in case.args]
    used += [each for contract in contracts for each in (contract.through, contract.self_check)]
    used += [contract.tidy for contract in contracts if not contract.self_check]
    body = [*definitions(used), *map(_trial, contracts)]
    passed = f'print("Passed: {counted(len(cases), "example")}. The hidden checks try many more.")'
    body.append(passed if any(c.draw or c.edges for c in contracts) else 'print("Passed.")')
    name = "check_" + question.id.replace("-", "_")
    inside = textwrap.indent("\n\n".join(body), "    ")
    return f"{SELF_CHECK}\ndef {name}():\n    # fmt: off\n{inside}\n\n\n{name}()"


def _trial(contract: Contract) -> str:
    rows = "".join(f"{textwrap.indent(_example(case), '    ')},\n" for case in examples(contract))
    options: dict[str, Any] = {"through": notebook_tools.on_new_axes if contract.plots else contract.through}
    options["may_change"] = list(contract.may_change)
    lines = [f"examples = [\n{rows}]"]
    if not contract.self_check:
        options |= {"tidy": contract.tidy, "rtol": contract.rtol, "atol": contract.atol}
    arguments = [contract.function, "examples"]
    if not contract.self_check and (hints := "".join(_hints(contract))):
        lines.append(f"hints = {{\n{hints}}}")
        arguments.append("hints")
    arguments += [f"{name}={literal(value)}" for name, value in options.items() if value]
    call = textwrap.fill(f"try_examples({', '.join(arguments)})", _WIDTH - 4, subsequent_indent=" " * 13)
    return "\n".join([*lines, call])


def _example(case: Case) -> str:
    contract = case.contract
    given = dict(zip(contract.parameters, case.args))
    wanted = contract.self_check or (contract.right and case.result_of(contract.right))
    return wrapped((given, type(wanted) if isinstance(wanted, Exception) else _short(wanted)), _WIDTH - 10)


def _short(value: Any) -> Any:
    """Eight digits, so that the notebook is the same whichever machine builds it."""

    def short(leaf: Any) -> Any:
        if np.asarray(leaf).dtype.kind != "f":
            return leaf
        rounded = [float(f"{round(x, 10):.8g}") + 0.0 for x in np.ravel(leaf).tolist()]
        return np.reshape(rounded, np.shape(leaf)) if np.ndim(leaf) else rounded[0]

    is_vector = isinstance(value, list) and not any(isinstance(item, np.ndarray | tuple) for item in value)
    return mapped(short, np.array(value) if is_vector else value)


def _hints(contract: Contract) -> Iterator[str]:
    """Only for results that one mistake alone gives, on all the examples."""
    advice = defaultdict(set)
    for mistake, form in contract.wrong:
        if callable(form):
            advice[_fingerprint(contract, form)].add(mistake.advice)
    keys = defaultdict(list)
    for key, found in advice.items():
        if len(found) == 1 and key and contract.right and key != _fingerprint(contract, contract.right):
            keys[found.pop()].append(key)
    for text, own in keys.items():
        pieces = [
            json.dumps(piece, ensure_ascii=False) for piece in textwrap.wrap(text, 84, drop_whitespace=False)
        ]
        key = json.dumps(" ".join(own[:10]))
        between = " " if len(pieces) == 1 and len(key + pieces[0]) < _WIDTH - 12 else "\n        "
        yield f"    {key}:{between}{between.join(pieces)},\n"


def _fingerprint(contract: Contract, form: Function) -> str:
    results = [case.result_of(form) for case in examples(contract)]
    try:
        return notebook_tools.fingerprint(results, contract.tidy)
    except Exception:  # beyond `tidy`
        return ""
