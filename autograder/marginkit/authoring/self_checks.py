"""What contracts say in a notebook: a task's self-check, and the line that states its ranges."""

import json
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from marginkit.authoring.notebook_tools.examples import fingerprint, on_new_axes
from marginkit.checking import Contract, Value
from marginkit.checking.cases import Case, examples
from marginkit.checking.code import definitions, literal, wrapped
from marginkit.checking.contract import Function, figure
from marginkit.checking.nested import mapped
from marginkit.checking.plan import varies_layout
from marginkit.model import Question, counted, joined
from marginkit.sandbox.frames import is_labelled

_RANGES = re.compile(r"\n*^\*\*Checked on\b.*", re.MULTILINE)
_WIDTH = 108


def with_ranges(prompt: str, contracts: list[Contract], values: list[Value]) -> str:
    inexact = (value for value in values if value.form in ("number", "numbers"))
    accuracies = [f"**Checked on (`{value.variable}`):** its value, {_accuracy(value)}." for value in inexact]
    return "\n\n".join([_RANGES.sub("", prompt), *_statements(contracts), *accuracies])


def _accuracy(check: Contract | Value) -> str:
    if isinstance(check, Value) and check.atol >= 10 * check.rtol:
        return f"to within {figure(check.atol)}"
    return f"to within {figure(check.rtol)} of each number's size, plus {figure(check.atol)}"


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
    if contract.right and not (accuracy or contract.judge):
        accuracy = _accuracy(contract)
    if not (domain or contract.draw or contract.forbids):
        return ""
    sentences = [f"{'; '.join(domain) or 'inputs like those in the self-check'}."]
    sentences += [f"**Accuracy:** {accuracy}."] if accuracy else []
    if contract.forbids:
        sentences.append(f"Do not call {_names(contract.forbids, 'or')}.")
    return " ".join(sentences)


def _names(names: Sequence[str], conjunction: str = "and") -> str:
    return joined([f"`{name}`" for name in names], conjunction)


def self_check_name(question: Question) -> str:
    return "check_" + question.id.replace("-", "_")


def self_check_cell(question: Question, contracts: list[Contract], values: list[Value]) -> str:
    cases = [case for contract in contracts for case in examples(contract)]
    used = [arg for case in cases for arg in case.args]
    used += [each for contract in contracts for each in (contract.through, contract.self_check)]
    used += [contract.tidy for contract in contracts if not contract.self_check]
    body = [*definitions(used), *map(_trial, contracts)]
    body += [f"check_form({value.variable!r}, {value.form!r})" for value in values]
    passed = f'print("Passed: {counted(len(cases), "example")}. The hidden checks try many more.")'
    body.append(passed if any(c.draw or c.edges for c in contracts) else 'print("Passed.")')
    if values:
        body[-1] = 'print("It can be graded. This check does not say whether a value or a choice is right.")'
    if any("pd." in part for part in body):
        body.insert(0, "import pandas as pd")
    name = self_check_name(question)
    inside = textwrap.indent("\n\n".join(body), "    ")
    return f"def {name}():\n{inside}\n\n\nself_check({name})"


def _trial(contract: Contract) -> str:
    rows = "".join(f"{textwrap.indent(_example(case), '    ')},\n" for case in examples(contract))
    options: dict[str, Any] = {"through": on_new_axes if contract.plots else contract.through}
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
        if is_labelled(leaf):
            return leaf.map(lambda x: short(x) if isinstance(x, float) else x)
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
        return fingerprint(results, contract.tidy)
    except Exception:  # beyond `tidy`
        return ""
