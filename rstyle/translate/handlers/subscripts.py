"""Reading and assigning with `[`, `[[` and `$`."""

import ast
import re

from rstyle.language.problems import Refusal
from rstyle.language.syntax import (
    SUBSCRIPTS,
    Argument,
    Call,
    Name,
    Node,
    Text,
    children,
    is_call,
    unwrapped,
)
from rstyle.translate.analysis.facts import INTEGER, LIST
from rstyle.translate.analysis.plan import Form
from rstyle.translate.handlers.context import Context, shifted
from rstyle.translate.lowering.columns import KnownColumn
from rstyle.translate.names import is_identifier

_HELPERS = {"[": "r_index", "[[": "r_element", "$": "r_field", "[<-": "r_assign", "[[<-": "r_assign_element"}


def read(node: Call, context: Context) -> ast.expr:
    part = _part(node, context)
    return context.copied(part, node) if node in context.plan.copies else part


def _part(node: Call, context: Context) -> ast.expr:
    if isinstance(column := node.operands[-1], KnownColumn):
        owner, is_plain = context.expression(node.operands[0]), re.fullmatch(r"[a-zA-Z]\w*", column.value)
        if is_plain and is_identifier(column.value):
            return ast.Attribute(owner, column.value)
        return ast.Subscript(owner, ast.Constant(column.value))
    if not context.plan.is_plain(node):
        subscripts, drop = _as_written(node.arguments[1:], context)
        return context.call(_HELPERS[node.name], context.expression(node.operands[0]), *subscripts, **drop)
    place = _place(node, [each for each in node.arguments[1:] if not each.name], context)
    return context.call("drop", place) if context.plan.form(node) is Form.DROPPED else place


def _is_field(node: Call, context: Context) -> bool:
    is_list = node.name.startswith("$") or context.plan.of(node.operands[0]).kinds == LIST
    return is_list and isinstance(node.arguments[1].value, Text)


def _place(node: Call, subscripts: list[Argument], context: Context) -> ast.expr:
    """The part in Python's own syntax."""
    owner, field = context.expression(node.operands[0]), subscripts[0].value
    if not _is_field(node, context):
        forms = [context.plan.form((node, position)) for position in range(len(subscripts))]
        keys = [_key(value, form, context) for (_, value, _), form in zip(subscripts, forms, strict=True)]
        return ast.Subscript(owner, keys[0] if len(keys) == 1 else ast.Tuple(keys))
    assert isinstance(field, Text)
    attribute = field.value.replace(".", "_")
    if (
        node.name.startswith("$")
        and is_identifier(attribute)
        and attribute != "names"
        and attribute[0] != "_"
    ):
        return ast.Attribute(owner, attribute)
    return ast.Subscript(owner, ast.Constant(field.value))


def in_place(node: Call, context: Context) -> ast.stmt:
    """An assignment to a part, in Python's own syntax."""
    value = node.operands[-1]
    if isinstance(value, Call) and value in context.scopes.own_updates:
        return in_place(value, context)
    place, stored = _place(node, node.arguments[1:-1], context), context.expression(value)
    return ast.Assign(
        [place], context.copied(stored, node.arguments[-1]) if _is_field(node, context) else stored
    )


def _as_written(arguments: list[Argument], context: Context) -> tuple[list[ast.expr], dict[str, ast.expr]]:
    values = [
        (name, context.expression(value) if value else ast.Constant(...)) for name, value, _ in arguments
    ]
    return [value for name, value in values if not name], {name: value for name, value in values if name}


def _key(node: Node | None, form: Form, context: Context) -> ast.expr:
    if node is None:
        return ast.Slice()
    if form is Form.POSITION:  # a float would do for a Vector too, but is slower
        is_integer = context.plan.of(node).narrow and context.plan.of(node).kinds == INTEGER
        return shifted(context.expression(node) if is_integer else context.integer(node), -1)
    if form is Form.RUN:
        first, last = [context.integer(end) for end in children(unwrapped(node))[1:]]
        start = shifted(first, -1)
        return ast.Slice(None if isinstance(start, ast.Constant) and start.value == 0 else start, last)
    if form is Form.AFTER:
        dropped = unwrapped(children(unwrapped(node))[1])
        return ast.Slice(context.integer(dropped.operands[1]) if is_call(dropped, ":") else ast.Constant(1))
    if form is Form.BUT_LAST:
        return ast.Slice(None, ast.UnaryOp(ast.USub(), ast.Constant(1)))
    picks = context.expression(node)
    return shifted(picks, -1) if form is Form.POSITIONS else picks


def updated(node: Call, context: Context) -> ast.expr:
    """The whole of a value after an assignment to a part, by a helper."""
    base, subscripts, value = node.operands[0], node.arguments[1:-1], node.operands[-1]
    if is_call(base, *SUBSCRIPTS) and context.has_effects(base):
        raise Refusal(base.place, "this subscript would be evaluated twice; assign it to a variable first")
    variable, stored = context.scopes.own_updates.get(node), context.expression(value)
    may_change = any(map(context.has_effects, node.operands[1:-1])) or not variable or variable.remote
    if may_change and context.has_effects(value):  # R evaluates the value first
        kept = ast.Name(context.names.fresh("value"))
        context.hoisted.append(ast.Assign([kept], stored, lineno=node.place.line))
        stored = kept
    whole = context.expression(base)
    if not (variable and (isinstance(base, Name) or context.plan.copies.get(node) is Form.PLAIN)):
        is_own = variable and is_call(base, "$") and isinstance(base.operands[0], Name)
        if is_own and isinstance(whole, ast.Call):  # a loop over a column's cells must not copy it each time
            whole = context.call("r_own_field", *whole.args)
        else:
            whole = context.call("r_copy", whole)
    if node.name == "$<-":
        return context.call("r_assign_field", whole, context.expression(node.operands[1]), stored)
    return context.call(_HELPERS[node.name], whole, *_as_written(subscripts, context)[0], value=stored)
