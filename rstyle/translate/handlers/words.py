"""The functions of R that are syntax in Python: `is.null`, `missing`, `stop` and the like."""

import ast

from rstyle.language.problems import Refusal
from rstyle.language.syntax import Call, Name, is_dots
from rstyle.translate.handlers.arguments import forwarded
from rstyle.translate.handlers.context import Context
from rstyle.translate.lowering.forms import CASE, is_default_case


def word(node: Call, context: Context) -> ast.expr:
    if node.name == "missing":
        return _missing(node, context)
    if node.name == "stop":
        parts = [
            value for name, value, _ in node.arguments if value and name not in ("call.", "call", "domain")
        ]
        words = [forwarded(x, context)[0] if is_dots(x) else context.expression(x) for x in parts]
        flags = [context.expression(x) for name, x, _ in node.arguments if x and name in ("call.", "call")]
        return context.call("stop", *words, **({"call_": flags[0]} if flags else {}))
    values = [context.expression(operand) for operand in node.operands]
    if node.name == CASE:
        return _case(node, values, context)
    if node.name == "is.null":
        is_literal = isinstance(values[0], ast.Constant)
        return (
            ast.Constant(getattr(values[0], "value", 0) is None)
            if is_literal
            else ast.Compare(values[0], [ast.Is()], [ast.Constant(None)])
        )
    if len(values) != len(node.arguments) or len(values) > 1:
        raise Refusal(node.place, f"{node.name!r} is given more arguments than rstyle supports")
    return values[0] if values else ast.Constant(None)


def _missing(node: Call, context: Context) -> ast.expr:
    tested = node.operands[0]
    variable = context.scopes.variable.get(tested) if isinstance(tested, Name) else None
    if not variable or not variable.is_parameter or variable.scope is not context.scope:
        raise Refusal(node.place, "missing() takes the name of one of the function's own parameters")
    return ast.Compare(context.variable(variable), [ast.Is()], [ast.Constant(...)])


def _case(node: Call, values: list[ast.expr], context: Context) -> ast.expr:
    subject, position, *labels = values
    if not context.plan.is_plain(node) or is_default_case(node):
        return context.call("r_case", *values)
    if len(labels) > 1:
        return ast.Compare(subject, [ast.In()], [ast.List(labels)])
    return ast.Compare(subject, [ast.Eq()], labels or [position])
