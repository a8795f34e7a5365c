"""The text of an argument in the user's call, for labels such as "Histogram of x"."""

import ast
import re
import sys
from types import CodeType, SimpleNamespace
from typing import Any

from rstyle.values.conditions import is_ours
from rstyle.values.number_text import as_text
from rstyle.values.scalars import LazyText


class ArgumentText(LazyText):
    """Where a call was made. `str()` looks up the argument, or gives the parameter's name.

    It holds the caller's code and a position in it, and so keeps no frame or data alive.
    """

    __slots__ = ("_code", "_function", "_instruction", "_keyword", "_position")

    def __init__(self, code: CodeType, instruction: int, function: str, position: int, keyword: str) -> None:
        self._code, self._instruction = code, instruction
        self._function, self._position, self._keyword = function, position, keyword

    def node(self) -> ast.expr | None:
        """The argument's syntax, or None if there is no source or the call was indirect."""
        from executing import Source

        line = next(
            (line for start, end, line in self._code.co_lines() if start <= self._instruction < end), None
        )
        place: Any = SimpleNamespace(
            f_code=self._code, f_lasti=self._instruction, f_lineno=line, f_globals={}
        )
        running = Source.executing(place)
        call: Any = running.node
        if not isinstance(call, ast.Call) or not _calls(call, self._function, running.source.tree):
            return None
        for keyword in call.keywords:
            if keyword.arg == self._keyword:
                return keyword.value
        leading = call.args[: self._position + 1]
        if len(leading) <= self._position or any(isinstance(node, ast.Starred) for node in leading):
            return None
        return leading[-1]

    def __str__(self) -> str:
        node = self.node()
        if node is None:
            return self._keyword
        return deparse(node.body if isinstance(node, ast.Lambda) else node)

    def __repr__(self) -> str:
        return repr(str(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str | ArgumentText) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


def argument_text(function_name: str, position: int, keyword: str) -> ArgumentText:
    """Note an argument of the public function that is running: its 0-based position and its keyword."""
    frame = sys._getframe(1)
    while frame.f_back and is_ours(frame):
        frame = frame.f_back
    return ArgumentText(frame.f_code, frame.f_lasti, function_name, position, keyword)


def _calls(call: ast.Call, function: str, module: Any) -> bool:
    """Whether the call names the function: as `f`, as `rstyle.f`, or by a name it was imported under."""
    called = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
    return called == function or any(
        isinstance(node, ast.alias) and (node.name, node.asname) == (function, called)
        for node in ast.walk(module)
    )


# What a translation writes for R's operators where Python's own would not do.
_OPERATORS = {
    "r_add": ast.Add, "r_subtract": ast.Sub, "r_multiply": ast.Mult, "r_divide": ast.Div, "r_power": ast.Pow,
}  # fmt: skip


class _RSpelling(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        import json

        value = node.value
        if value is None or isinstance(value, bool):
            return ast.Name({None: "NULL", True: "TRUE", False: "FALSE"}[value])
        if isinstance(value, str):
            return ast.Name(json.dumps(value, ensure_ascii=False))
        if isinstance(value, int | float) and abs(value) <= sys.float_info.max:
            return ast.Name(as_text(float(value)))
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = getattr(node.func, "id", "")
        if name in _OPERATORS and len(node.args) == 2 and not node.keywords:
            return self.visit_BinOp(ast.BinOp(node.args[0], _OPERATORS[name](), node.args[1]))
        if name == "seq" and len(node.args) == 2 and not node.keywords:
            ends = (ast.unparse(ast.UnaryOp(ast.UAdd(), self.visit(end)))[1:] for end in node.args)
            return ast.Name(":".join(ends))  # under a sign, an end gets the brackets that it needs
        if isinstance(node.func, ast.Name):  # `list_` and `lambda_` are R's `list` and `lambda`
            node.func.id = node.func.id.removesuffix("_") or "_"
        for keyword in node.keywords:
            keyword.arg = keyword.arg and keyword.arg.removesuffix("_")
        return self.generic_visit(node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        for side in (node.left, node.right):
            if isinstance(side, ast.Name) and ":" in side.id and side.id[0] != '"':
                side.id = f"({side.id})"
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        return node


_SPELLINGS = {" ** ": "^", " / ": "/", " @ ": " %*% ", " % ": "%%", " // ": "%/%", "=": " = "}
_STRING_OR_OPERATOR = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'| (?:\*\*|//?|@|%) |(?<=\w)=(?!=)"""


def deparse(node: ast.expr) -> str:
    """The expression as R would write it, where the two languages differ only in spelling."""
    own_copy = ast.parse(ast.unparse(node), mode="eval")
    text = ast.unparse(_RSpelling().visit(own_copy))
    return re.sub(_STRING_OR_OPERATOR, lambda found: _SPELLINGS.get(found[0], found[0]), text)
