"""Arithmetic, comparisons and logic."""

import ast
from collections.abc import Callable

from rstyle.language.syntax import Call, Node, Number, is_call, unwrapped
from rstyle.printing.r_spelling import RELATION_NODES
from rstyle.translate import library
from rstyle.translate.analysis.facts import LOGICAL, OBJECT
from rstyle.translate.analysis.operators import is_condition
from rstyle.translate.analysis.plan import Form
from rstyle.translate.handlers.context import Context, Counting, as_float

_BINARY = {
    "+": ast.Add, "-": ast.Sub, "*": ast.Mult, "/": ast.Div, "^": ast.Pow, "%%": ast.Mod, "%/%": ast.FloorDiv,
    "%*%": ast.MatMult, "&": ast.BitAnd, "|": ast.BitOr,
}  # fmt: skip


def condition(node: Node, context: Context) -> ast.expr:
    value = context.expression(node)
    is_logical = is_call(unwrapped(node), *RELATION_NODES, "&&", "||", "!", "&", "|", "missing", "is.null")
    return (
        value
        if is_logical or is_condition(context.plan.of(node).in_general())
        else context.call("r_true", value)
    )


def _binary(node: Call, context: Context) -> ast.expr:
    operands, form = [context.expression(operand) for operand in node.operands], context.plan.form(node)
    if form in (Form.FLOAT_LEFT, Form.FLOAT_RIGHT):
        side = 0 if form is Form.FLOAT_LEFT else -1
        number = unwrapped(node.operands[side])
        operands[side] = (
            as_float(number) if isinstance(number, Number) else context.call("float", operands[side])
        )
    if len(operands) == 1:
        if form is not Form.HELPER or isinstance(node.operands[0], Number):
            return ast.UnaryOp(ast.USub() if node.name == "-" else ast.UAdd(), operands[0])
        return context.call(library.OPERATOR_FUNCTIONS[node.name], *operands)
    if form is Form.HELPER:
        return context.call(library.OPERATOR_FUNCTIONS[node.name], *operands)
    operation = Counting if context.plan.of(node.operands[0]).kinds & LOGICAL else ast.BinOp
    return operation(operands[0], _BINARY[node.name](), operands[1])


def _comparison(node: Call, context: Context) -> ast.expr:
    left, right = [context.expression(operand) for operand in node.operands]
    if context.plan.is_plain(node):
        return ast.Compare(left, [RELATION_NODES[node.name]()], [right])
    return context.call("r_compare", left, ast.Constant(node.name), right)


def _negation(node: Call, context: Context) -> ast.expr:
    operand, form = context.expression(node.operands[0]), context.plan.form(node)
    if isinstance(operand, ast.Compare) and isinstance(operand.ops[0], ast.Is):
        return ast.Compare(operand.left, [ast.IsNot()], operand.comparators)
    if form is Form.HELPER:
        return context.call("r_not", operand)
    return ast.UnaryOp(ast.Not() if form is Form.PLAIN else ast.Invert(), operand)


def _short_circuit(node: Call, context: Context) -> ast.expr:
    first, second = context.expression(node.operands[0]), node.operands[1]
    if not context.plan.is_plain(node):
        return context.call("r_both" if node.name == "&&" else "r_either", first, context.delayed(second))
    connective = ast.And() if node.name == "&&" else ast.Or()
    earlier = (
        first.values if isinstance(first, ast.BoolOp) and type(first.op) is type(connective) else [first]
    )
    return ast.BoolOp(connective, [*earlier, context.expression(second)])


def _by_name(node: Call, context: Context) -> ast.expr:
    if node.name == ":" and all(context.plan.of(operand).kinds == OBJECT for operand in node.operands):
        return context.call("r_colon", *map(context.expression, node.operands))
    return context.call(
        library.OPERATOR_FUNCTIONS[node.name], *[context.expression(x) for x in node.operands]
    )


HANDLERS: dict[str, Callable[[Call, Context], ast.expr]] = {
    **dict.fromkeys(_BINARY, _binary),
    **dict.fromkeys(RELATION_NODES, _comparison),
    **dict.fromkeys(["&&", "||"], _short_circuit),
    **dict.fromkeys([":", *library.ALIASES], _by_name),
    "!": _negation,
    "(": lambda node, context: context.expression(node.operands[0]),
}
