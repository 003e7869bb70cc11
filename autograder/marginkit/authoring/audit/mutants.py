"""Small automatic changes to the reference solution. A check should notice each change in behaviour."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated

import msgspec
import yaml

from marginkit.model import SOLUTION, Homework, KitError
from marginkit.model.source import statements

_OPERATORS = {
    "+": ["-"], "-": ["+"], "*": ["/"], "/": ["*"], "//": ["*"], "%": ["//"], "**": ["*"], "@": ["*"],
    "&": ["|"], "|": ["&"], "+=": ["-=", "="], "-=": ["+=", "="], "*=": ["/="], "/=": ["*="],
    "<": ["<=", ">"], "<=": ["<", ">="], ">": [">=", "<"], ">=": [">", "<="], "==": ["!="], "!=": ["=="],
    "and": ["or"], "or": ["and"], "in": ["not in"], "not in": ["in"], "is": ["is not"], "is not": ["is"],
}  # fmt: skip
_OPERATOR = re.compile(rb"[^\s()](?:[^()\n#]*[^\s()])?")
_PAIRS = [("min", "max"), ("argmin", "argmax"), ("minimum", "maximum"), ("any", "all"), ("zeros", "ones")]
_CALLS = dict(_PAIRS) | {b: a for a, b in _PAIRS} | {"mean": "sum", "median": "mean"}
_DROPPED = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Raise, ast.Break, ast.Continue)


@dataclass(frozen=True)
class Mutant:
    question: str
    name: str  # made of the line before and after, so that it survives edits elsewhere
    cell: int
    source: str


def load_equivalents(homework: Homework) -> dict[str, str]:
    path = homework.checks / "specimens" / "equivalent.yaml"
    try:
        listed = yaml.safe_load(path.read_bytes()) if path.is_file() else None
        return msgspec.convert(listed or {}, dict[str, Annotated[str, msgspec.Meta(pattern=r"\S")]])
    except yaml.YAMLError as error:
        raise KitError(f"{path} is not valid YAML: {error}") from None
    except ValueError:
        raise KitError(f'Each line of {path} should be "mutant": why it changes nothing.') from None


def make_mutants(homework: Homework) -> list[Mutant]:
    mutants = []
    seen: Counter[str] = Counter()
    for question in homework.source_questions:
        for index in question.answer_cells:
            for name, source in mutate(homework.cells[index].source):
                seen[name] += 1
                numbered = f"{name} ({seen[name]})" if seen[name] > 1 else name
                mutants.append(Mutant(question.id, numbered, index, source))
    return mutants


def mutate(source: str) -> Iterator[tuple[str, str]]:
    """Each mutant of a cell's solution regions: its name and the whole new cell."""
    text = _Text(source)
    regions = [[len(source[:end].encode()) for end in found.span()] for found in SOLUTION.finditer(source)]
    regions = regions or [[-1, len(text.data)]]  # with no markers, the whole cell is the answer
    for top in statements(source):
        for start, end, new in sorted(set(_edits(top, text))):
            if any(low < start < high for low, high in regions):
                line_start, line_end = (
                    text.data.rfind(b"\n", 0, start) + 1,
                    (text.data + b"\n").find(b"\n", end),
                )
                before, after = text.data[line_start:start], text.data[end:line_end]
                old_line = _code(text.data[line_start:line_end])
                new_line = _code(before + new.encode() + after)
                mutated = text.data[:start] + new.encode() + text.data[end:]
                yield f"{getattr(top, 'name', 'cell')}: {old_line} => {new_line}", mutated.decode()


def _code(lines: bytes) -> str:
    return " ".join(re.sub(r"  # .*", "", lines.decode()).split())


class _Text:
    """A cell's bytes, which is what syntax nodes count their columns in."""

    def __init__(self, source: str) -> None:
        self.data = source.encode()
        self._lines = [0, 0, *accumulate(map(len, self.data.splitlines(keepends=True)))]

    def start(self, node: ast.expr | ast.stmt) -> int:
        return self._lines[node.lineno] + node.col_offset

    def end(self, node: ast.expr | ast.stmt) -> int:
        return self._lines[node.end_lineno or 0] + (node.end_col_offset or 0)


def _edits(node: ast.AST, text: _Text) -> Iterator[tuple[int, int, str]]:
    operands: list[ast.expr] = []
    match node:
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
            operands = [left, right]
        case ast.Compare(left, _, others):
            operands = [left, *others]
        case ast.BoolOp(_, values):
            operands = values
        case ast.UnaryOp(operator) if not isinstance(operator, ast.UAdd):
            yield text.start(node), text.start(node) + (4 if isinstance(operator, ast.Not) else 1), ""
        case ast.Constant(bool(value)):
            yield text.start(node), text.end(node), str(not value)
        case ast.Constant(int(value) | float(value)):
            for changed in {value + 1, 0 if value == 1 else value + 1}:
                yield text.start(node), text.end(node), repr(changed)
        case ast.Assign(value=ast.Constant(str(letter)) as choice) if (
            len(letter) == 1 and not node.col_offset
        ):
            yield text.start(choice), text.end(choice), repr("B" if letter.upper() == "A" else "A")
        case ast.Attribute(attr="T"):
            yield text.end(node) - len(".T"), text.end(node), ""
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name) as function) if name in _CALLS:
            yield text.end(function) - len(name), text.end(function), _CALLS[name]
    for left, right in zip(operands, operands[1:]):
        if gap := _OPERATOR.search(text.data, text.end(left), text.start(right)):
            yield from ((gap.start(), gap.end(), new) for new in _OPERATORS.get(gap[0].decode(), []))
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if isinstance(node, _DROPPED) and not is_docstring:
        yield text.start(node), text.end(node), "pass"
    if not isinstance(node, ast.JoinedStr | ast.Raise):  # wording is not behaviour
        for child in ast.iter_child_nodes(node):
            yield from _edits(child, text)
