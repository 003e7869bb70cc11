"""Splits a code cell into top-level statements, each with the global names that it reads and writes."""

import __future__

import ast
import dis
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from types import CodeType

from IPython.core.inputtransformer2 import TransformerManager

from marginkit.model import definitions

ANY_NAME = "*"  # what a star import, `exec` or a magic writes
# Annotations stay unevaluated, since they may name a package that is missing here.
_FLAGS = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_AUTOMAGIC = re.compile(r"(cd|env|mkdir|run|time) .*\s*")
_STATEMENT_START = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_HARMLESS_MAGICS = "pip|conda|matplotlib|config|load_ext|autoreload|pinfo"
_WRITES_ANY = re.compile(rf"import\s+\*|\bexec\(|\bglobals\(\)\[.*\] *=|_magic\('(?!{_HARMLESS_MAGICS})")
_DYNAMIC = {"exec", "eval", "globals", "locals", "vars"}
_READS = {"LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS"}
_GLOBAL_WRITES = {"STORE_GLOBAL", "DELETE_GLOBAL"}

Names = frozenset[str]


@dataclass(frozen=True, eq=False)
class Statement:
    text: str
    line: int
    node: ast.stmt | None = None  # None where the text does not parse
    error: Exception | None = None  # why it cannot be compiled
    binds: Names = frozenset()
    reads: Names = frozenset()
    reads_later: Names = frozenset()  # in the bodies of its functions
    alters: Names = frozenset()  # as a setting: `name[key] = ...`, `name.set(1)`, or through `global name`
    acts_on: Names = frozenset()  # `name.method(x)`, which can alter an object, but hardly a module

    @property
    def mentions(self) -> Names:
        return self.reads | self.reads_later

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)

    @property
    def is_dynamic(self) -> bool:
        return not _DYNAMIC.isdisjoint(self.mentions)

    @property
    def only_binds(self) -> bool:
        """A plain `def` or a constant: it calls nothing, and makes nothing that can be altered."""
        if isinstance(self.node, ast.FunctionDef):
            defaults = filter(None, [*self.node.args.defaults, *self.node.args.kw_defaults])
            return not self.node.decorator_list and all(map(_is_constant, defaults))
        if isinstance(self.node, ast.Assign):
            return bool(self.binds) and not self.reads and _is_constant(self.node.value)
        return False

    @property
    def from_placeholder(self) -> list[ast.stmt]:
        """A function's body, if that starts with `raise NotImplementedError`."""
        if not isinstance(self.node, ast.FunctionDef) or "NotImplementedError" not in self.reads_later:
            return []
        body = self.node.body[1:] if ast.get_docstring(self.node) is not None else self.node.body
        return body if isinstance(body[0], ast.Raise) else []

    @property
    def is_stub(self) -> bool:
        return len(self.from_placeholder) == 1


def _is_constant(node: ast.expr) -> bool:
    return isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)


def compiled(node: ast.stmt, filename: str) -> CodeType:
    """An expression's code returns its value."""
    if isinstance(node, ast.Expr):
        return compile(ast.Expression(node.value), filename, "eval", _FLAGS)
    return compile(ast.Module([node], []), filename, "exec", _FLAGS)


@cache
def split(source: str) -> tuple[Statement, ...]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return tuple(_statements(source, 0))
        except _UNPARSABLE:
            return tuple(_salvage(source.split("\n")))


def _statements(source: str, offset: int) -> list[Statement]:
    """`offset` is the number of lines above this source in its cell."""
    try:
        tree = ast.parse(python := "\n" * offset + source)
    except SyntaxError:  # IPython's transformer is slow, and leaves plain Python as it is
        offset += source[: len(source) - len(source.lstrip())].count("\n")
        source = f"%{source}" if _AUTOMAGIC.fullmatch(source) else source
        tree = ast.parse(python := "\n" * offset + TransformerManager().transform_cell(source))
    lines, found = re.split(r"\r\n?|\n", python), []
    for node in tree.body:
        if wrapped := _wrapped(node):
            found += wrapped
        elif isinstance(node, ast.Import) and node.names[1:]:  # one missing package must not cost the others
            imports = (ast.copy_location(ast.Import([alias]), node) for alias in node.names)
            found += [_analyse(each, ast.unparse(each)) for each in imports]
        else:
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            found.append(
                _analyse(node, "\n".join(line.rstrip() for line in lines[first - 1 : node.end_lineno]))
            )
    return found


def _wrapped(node: ast.stmt) -> list[Statement]:
    """The body of a cell magic that only wraps it. Run as it is, that keeps its place in tracebacks."""
    match node:
        case ast.Expr(ast.Call(args=[ast.Constant(name), ast.Constant(""), ast.Constant(str(body))])):
            if name in ("time", "capture", "prun") and "run_cell_magic" in ast.unparse(node):
                found = _statements(body, node.lineno)
                return [] if any(each.error or "await " in each.text for each in found) else found
    return []


def _analyse(node: ast.stmt, text: str) -> Statement:
    try:
        code = compiled(node, "<cell>")
    except _UNPARSABLE as error:
        return Statement(text, node.lineno, node, error, frozenset(d.name for d in definitions(text)))
    now = list(dis.get_instructions(code))
    later = [instruction for inner in _nested(code) for instruction in dis.get_instructions(inner)]
    binds = _operands(now, {"STORE_NAME", "DELETE_NAME", *_GLOBAL_WRITES})
    reads, reads_later = _operands(now, _READS), _operands(later, _READS)
    if _WRITES_ANY.search(text):
        binds |= {ANY_NAME}
    alters, acts_on = (names & (reads | reads_later) for names in _targets(node))
    alters |= _operands(later, _GLOBAL_WRITES)
    return Statement(text, node.lineno, node, None, binds, reads, reads_later, alters, acts_on)


def _operands(instructions: list[dis.Instruction], operations: set[str]) -> Names:
    return frozenset(instruction.argval for instruction in instructions if instruction.opname in operations)


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)


def _targets(statement: ast.stmt) -> tuple[Names, Names]:
    """The names that it alters, and those whose methods it calls for their effect."""
    altered: set[str] = set()
    acted_on: set[str] = set()
    for node in ast.walk(statement):
        match node:
            case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                altered.add(_root(node))
            case ast.Expr(ast.Call(ast.Attribute(attr=method) as function, args, keywords)):
                values = [*args, *(keyword.value for keyword in keywords)]
                is_setting = method == "update" or all(map(_is_constant, values))
                (altered if is_setting else acted_on).add(_root(function))
    return frozenset(altered), frozenset(acted_on)


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _salvage(lines: list[str]) -> Iterator[Statement]:
    """The statements of a cell that does not parse as a whole, so that a slip can cost only its own."""
    starts = [0, *(n for n, line in enumerate(lines) if n and _STATEMENT_START.match(line)), len(lines)]
    pieces = ["\n".join(lines[start:end]) for start, end in zip(starts, starts[1:])]
    first = 0
    while first < len(pieces):
        statements, used = _first_statement(pieces[first : first + 200], starts[first])
        yield from statements
        first += used


def _first_statement(pieces: list[str], offset: int) -> tuple[list[Statement], int]:
    """A decorator, string or bracket can carry a statement through several pieces."""
    errors = []
    for used, piece in enumerate(pieces, 1):
        try:
            return _statements("\n".join(pieces[:used]), offset), used
        except _UNPARSABLE as error:
            errors.append(error)
            if not (re.search("never closed|unterminated triple|EOF", str(error)) or piece.startswith("@")):
                break
    binds = frozenset(definition.name for definition in definitions(pieces[0]))
    return [Statement(pieces[0], offset + 1, error=errors[0], binds=binds)], 1
