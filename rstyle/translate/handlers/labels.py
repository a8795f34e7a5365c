"""R's text for an argument that a title shows, where Python's would read otherwise."""

import ast

from rstyle.printing.r_spelling import r_text
from rstyle.translate.handlers.context import Context
from rstyle.translate.printer import source


class Labelled(ast.Call):
    """`r_label(value, "text")`"""


def labelled(value: ast.expr, text: str, context: Context) -> ast.expr:
    return Labelled(context.library("r_label"), [value, ast.Constant(text)], [])


def drop_needless_labels(statements: list[ast.stmt]) -> None:
    """How Python's text reads is known only once the variables have their names."""
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.Call):
            node.args = [_plainest(argument) for argument in node.args]
        elif isinstance(node, ast.keyword):
            node.value = _plainest(node.value)


def _plainest(node: ast.expr) -> ast.expr:
    if not isinstance(node, Labelled):
        return node
    value, text = node.args
    try:
        shown = ast.parse(f"({source(value.body if isinstance(value, ast.Lambda) else value)})", mode="eval")
    except (SyntaxError, RecursionError, MemoryError):  # the whole is checked, and refused, at the end
        return node
    if r_text(shown.body) != getattr(text, "value", None):
        return node
    if hasattr(node, "lineno"):
        value.lineno = node.lineno
    return value
