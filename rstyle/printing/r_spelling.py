"""Python's expressions as R would have them: `x ** 2` is `x^2`, and `r_index(x, -1)` is `x[-1]`."""

import ast
import functools
import keyword
import re
import sys

from rstyle.printing.names import CONSTANTS, NAME_PATTERN
from rstyle.values.number_text import as_text

_R_NAME = re.compile(NAME_PATTERN.pattern + r"|`(\\.|[^`\\])*`")


def _unquoted(name: str) -> str:
    """A name without the backticks and escapes that it needs in code."""
    if not name.startswith("`"):
        return name
    return name[1:-1].replace("\\`", "`").encode("latin-1", "backslashreplace").decode("unicode_escape")


def label_in(node: ast.expr) -> str:
    """The text in `r_label(value, "text")`."""
    match node:
        case ast.Call(
            func=ast.Name("r_label") | ast.Attribute(attr="r_label"), args=[_, ast.Constant(str() as text)]
        ):
            return text
    return ""


# What a translation writes for R's operators where Python's own would not do.
_OPERATORS = {
    "r_add": ast.Add, "r_subtract": ast.Sub, "r_multiply": ast.Mult, "r_divide": ast.Div, "r_power": ast.Pow,
}  # fmt: skip
RELATION_NODES = {"<": ast.Lt, "<=": ast.LtE, ">": ast.Gt, ">=": ast.GtE, "==": ast.Eq, "!=": ast.NotEq}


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

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Name(node.id[:-1]) if node.id.endswith("_") and keyword.iskeyword(node.id[:-1]) else node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        is_delayed = not ast.unparse(node.args)  # R writes such code bare
        return self.visit(node.body) if is_delayed else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if label_in(node):
            return self.visit(node.args[0])  # type: ignore[no-any-return]
        name = getattr(node.func, "id", "")
        if name in _OPERATORS and len(node.args) == 2 and not node.keywords:
            return self.visit_BinOp(ast.BinOp(node.args[0], _OPERATORS[name](), node.args[1]))
        if as_r := self._helper_as_r(name, node):
            return as_r
        if name == "seq" and len(node.args) == 2 and not node.keywords:
            ends = (ast.unparse(ast.UnaryOp(ast.UAdd(), self.visit(end)))[1:] for end in node.args)
            return ast.Name(":".join(ends))  # under a sign, an end gets the brackets that it needs
        if isinstance(node.func, ast.Name):  # `list_` and `lambda_` are R's `list` and `lambda`
            node.func.id = node.func.id.removesuffix("_") or "_"
        for given in node.keywords:
            given.arg = given.arg and given.arg.removesuffix("_")
        return self.generic_visit(node)

    def _helper_as_r(self, name: str, node: ast.Call) -> ast.AST | None:
        """The comparison or subscript that an `r_` helper stands for."""
        match name, node.args, node.keywords:
            case "r_compare", [left, ast.Constant(str() as relation), right], [] if (
                relation in RELATION_NODES
            ):
                return self.visit(ast.Compare(left, [RELATION_NODES[relation]()], [right]))  # type: ignore[no-any-return]
            case "r_field", [whole, ast.Constant(str() as field)], []:
                return ast.Name(f"{self._owner(whole)}${field}")
            case "r_index" | "r_element", [whole, *subscripts], []:
                texts = (ast.unparse(self.visit(each)) for each in subscripts)
                inside = ", ".join("" if text == "..." else text for text in texts)
                inside = inside if name == "r_index" else f"[{inside}]"
                return ast.Name(f"{self._owner(whole)}[{inside}]")
        return None

    def _owner(self, node: ast.expr) -> str:
        """The text of what is subscripted, in brackets if it needs them."""
        text = ast.unparse(ast.Subscript(self.visit(node), ast.Name("")))[:-2]
        return f"({text})" if re.fullmatch(r"[^[(]*:.*", text) else text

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


@functools.lru_cache(maxsize=256)
def r_text(node: ast.expr) -> str:
    """The text that `r_label` gives an expression, or else its own in R's spelling."""
    if label := label_in(node):
        return label
    own_copy = ast.parse(ast.unparse(node), mode="eval")
    text = ast.unparse(_RSpelling().visit(own_copy))
    return re.sub(_STRING_OR_OPERATOR, lambda found: _SPELLINGS.get(found[0], found[0]), text)


def variable_name(node: ast.expr | None) -> str:
    """R's name for an expression that is a plain variable, and otherwise ""."""
    text = r_text(node) if node and (isinstance(node, ast.Name) or label_in(node)) else ""
    is_name = isinstance(node, ast.Name) or _R_NAME.fullmatch(text)
    return _unquoted(text) if is_name and text not in CONSTANTS else ""


def label_text(node: ast.expr) -> str:
    """The expression as a title shows it: on one line, and a name without its backticks."""
    text = r_text(node)
    return _unquoted(text) if _R_NAME.fullmatch(text) else text.replace("\n", " ")
