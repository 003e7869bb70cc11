"""An nbgrader test cell as a check: `cells/<question id>.ipy` among the homework's checks."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path
from types import CodeType

from marginkit.model import KitError
from marginkit.model.source import HIDDEN_TESTS, statements, without_magics

FILE_NAME = "<test cell>"
SPECIAL = "__special__"


@dataclass(frozen=True)
class CellCheck:
    question: str
    source: str

    @classmethod
    def read(cls, path: Path) -> "CellCheck":
        cell = cls(path.stem, path.read_text(encoding="utf-8-sig"))
        try:
            cell.compiled(cell.source)
        except SyntaxError as error:
            raise KitError(f"{path}, line {error.lineno}: {error.msg}") from None
        return cell

    @property
    def visible(self) -> str:
        return HIDDEN_TESTS.sub("", self.source)

    @property
    def title(self) -> str:
        said = ast.get_docstring(ast.Module(statements(self.visible), []))
        comment = re.match(r"\s*#+ *(.+)", self.visible)
        return " ".join((said or (comment[1] if comment else "The tests of this cell pass.")).split())[:200]

    @staticmethod
    def compiled(source: str) -> tuple[CodeType, CodeType]:
        """All but a last expression, and that. nbgrader takes a number there for the points earned."""
        tree = _Specials().visit(ast.Module(statements(source) or ast.parse(without_magics(source)).body, []))
        last: ast.expr = ast.Constant(None)
        if tree.body and isinstance(tree.body[-1], ast.Expr) and not source.rstrip().endswith(";"):
            last = tree.body.pop().value
        body, value = map(ast.fix_missing_locations, (tree, ast.Expression(last)))
        return compile(body, FILE_NAME, "exec"), compile(value, FILE_NAME, "eval")


class _Specials(ast.NodeTransformer):
    """`x.__class__` or `x.__init__` would find the `Remote`'s own, so they are read through a function."""

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if not (re.fullmatch(r"__\w+__", node.attr) and isinstance(node.ctx, ast.Load)):
            return node
        return ast.copy_location(
            ast.Call(ast.Name(SPECIAL, ast.Load()), [node.value, ast.Constant(node.attr)], []), node
        )
