"""Statements. Everything in R has a value, so each is built for the place that its value goes to."""

import ast
from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from rstyle.language.problems import Refusal
from rstyle.language.syntax import (
    UPDATES,
    Assign,
    Block,
    Call,
    For,
    Function,
    Guarded,
    If,
    Jump,
    Name,
    Node,
    Return,
    While,
    is_call,
    unwrapped,
    walk,
)
from rstyle.session.packages import PACKAGES
from rstyle.translate import library
from rstyle.translate.analysis.plan import Form
from rstyle.translate.handlers import calls, operators, subscripts
from rstyle.translate.handlers.context import Context, shifted
from rstyle.translate.handlers.guards import guarded
from rstyle.translate.handlers.uses import ends
from rstyle.translate.handlers.visibility import HIDDEN, SHOWN, Outcome, Visibility, of_library
from rstyle.translate.lowering.data_sets import IMPORT, imported


class Destination(Enum):
    NOWHERE = auto()
    RETURN = auto()
    TAIL = auto()
    """The end of a function, where None needs no `return`."""


Where = Destination | Visibility | Callable[[ast.expr], ast.stmt]
"""A destination, or the top level, which prints what is visible, or a maker of an assignment."""


def is_expression(node: Node | None) -> bool:
    """Whether Python can say this without statements."""
    if isinstance(node, Block):
        return len(node.statements) == 1 and is_expression(node.statements[0])
    if isinstance(node, If):
        return is_expression(node.then) and is_expression(node.otherwise)
    if is_call(node, "(", "invisible"):
        return all(map(is_expression, node.operands))
    return not isinstance(node, For | While | Jump | Return | Assign | Guarded)


def block(node: Node | None, where: Where, context: Context) -> list[ast.stmt]:
    """The statements that evaluate the node and deliver its value, after any definitions that they need."""
    if node is None:
        return _deliver(None, where)
    outside, context.hoisted = context.hoisted, []
    found = _statements(node, where, context)
    for statement in found:
        statement.lineno = getattr(statement, "lineno", node.place.line)
    found, context.hoisted = context.hoisted + found, outside
    return found


def _statements(node: Node, where: Where, context: Context) -> list[ast.stmt]:
    console = where if isinstance(where, Visibility) else None
    is_wanted = where is not Destination.NOWHERE and not console
    match node:
        case _ if is_wanted and node in context.unwanted:
            return _statements(node, Destination.NOWHERE, context) + _deliver(None, where)
        case Block():
            earlier = [
                part for line in node.statements[:-1] for part in block(line, Destination.NOWHERE, context)
            ]
            return earlier + block(node.statements[-1] if node.statements else None, where, context)
        case Assign():
            value = (
                context.variable(context.scopes.variable[node.target])
                if is_wanted and isinstance(node.target, Name)
                else None
            )
            return _assignment(node, context) + (
                _deliver(context.marked(node, value), where) if value else []
            )
        case Guarded() if console and node.cleanup and (outcome := console.outcome(node)) & SHOWN:
            kept = ast.Name(context.names.fresh("value"))  # R prints it only after the `finally`
            shown = ast.Expr(context.call("r_show" if outcome & HIDDEN else "print_", kept))
            shown.lineno = max(part.place.line for part in walk(node))
            return [*block(node, lambda value: ast.Assign([kept], value), context), shown]
        case Guarded():
            build = partial(block, context=context)
            return guarded(
                node, partial(build, where=where), partial(build, where=Destination.NOWHERE), context
            )
        case If() if context.always_holds(node.condition):
            return block(node.then, where, context)
        case If() if not (is_wanted and _fits_one_expression(node, context)):
            return _conditional(node, where, context)
        case For() | While():
            return [*_loop(node, context), *_deliver(None, where)]
        case Jump():
            return [ast.Break() if node.keyword == "break" else ast.Continue()]
        case Return():
            return block(node.value, Destination.RETURN, context)
        case Call(name="(") if isinstance(inner := unwrapped(node), Assign) and isinstance(
            inner.target, Name
        ):
            value = context.variable(context.scopes.variable[inner.target])
            return _assignment(inner, context) + _deliver(
                context.call("print_", value) if console else value, where
            )
        case Call(name="(") if not console:
            return block(node.operands[0], where, context)
        case Call(name="invisible", arguments=[] | [_]) if context.scopes.is_language(node):
            return block(
                next(iter(node.operands), None), where if is_wanted else Destination.NOWHERE, context
            )
        case Call(name="stop") if context.scopes.is_language(node):
            return [ast.Expr(context.expression(node))]
        case Call() if context.targets(node) == {library.r_name(node.name)} and _is_procedure(
            node, is_wanted
        ):
            return [
                ast.Expr(context.guarded(partial(calls.call, is_wanted=False), node)),
                *_deliver(None, where),
            ]
    return _deliver(
        context.guarded(partial(_shown, console), node) if console else context.expression(node), where
    )


def _fits_one_expression(node: If, context: Context) -> bool:
    return (
        node.else_line == node.place.line and is_expression(node) and context.unwanted.isdisjoint(ends(node))
    )


def _is_procedure(node: Call, is_wanted: bool) -> bool:
    """Whether a library call is made only for what it does."""
    name = library.r_name(node.name)
    return (name == "print" and not is_wanted) or of_library(name, node) is Outcome.HIDDEN_NULL


def _deliver(value: ast.expr | None, where: Where) -> list[ast.stmt]:
    if callable(where):
        return [where(value or ast.Constant(None))]
    if where is Destination.RETURN or (where is Destination.TAIL and value):
        return [ast.Return(value)]
    return [ast.Expr(value)] if value and not isinstance(value, ast.Name | ast.Constant) else []


def _shown(visibility: Visibility, node: Node, context: Context) -> ast.expr:
    outcome, value = visibility.outcome(node), context.expression(node)
    if _is_function(node, context):
        raise Refusal(node.place, "a function's source cannot be printed; remove this line")
    if not (outcome & SHOWN and outcome & HIDDEN):
        return context.call("print_", value) if outcome & SHOWN else value
    if isinstance(node, Call) and any(
        isinstance(name, str) and Outcome.SHOWN | Outcome.HIDDEN in of_library(name, node)
        for name in context.targets(node)
    ):
        raise Refusal(node.place, "R may or may not print this value; wrap it in print() or invisible()")
    return context.call("r_show", value)


def _is_function(node: Node, context: Context) -> bool:
    if not isinstance(node, Name):
        return isinstance(node, Function)
    variable = context.scopes.variable.get(node)
    return None not in variable.functions if variable else library.is_function(node.name)


def _assignment(node: Assign, context: Context) -> list[ast.stmt]:
    assert isinstance(node.target, Name)
    variable, value = context.scopes.variable[node.target], node.value
    if isinstance(value, Function):
        context.variable(variable)
        return [context.names.blank(context.define(value, context), "name", variable)]
    if is_call(value, IMPORT):
        name, package = imported(value)
        context.variable(variable)
        alias = context.names.blank(ast.alias(name), "asname", variable)
        return [ast.ImportFrom(PACKAGES[package].module or "rstyle.datasets", [alias], 0)]
    if is_call(value, *UPDATES) and context.plan.is_plain(value):
        return [subscripts.in_place(value, context)]

    def assign(expression: ast.expr) -> ast.stmt:
        kept = expression if value in context.scopes.own_updates else context.copied(expression, node)
        if variable in context.plan.operands and not variable.is_parameter:
            kept = context.call("r_operands", kept)
        return ast.Assign([context.variable(variable)], kept)

    found = block(value, assign, context)
    match found:
        case [*_, ast.Assign(targets=[ast.Name(), *_]) as inner, ast.Assign(value=ast.Name())] if isinstance(
            value, Assign
        ):
            inner.targets[:0] = found.pop().targets  # type: ignore[attr-defined]
        case [*_, ast.Assign() as last] if not isinstance(value, Block):
            last.lineno = node.place.line
    return found


def _conditional(node: If, where: Where, context: Context) -> list[ast.stmt]:
    test = operators.condition(node.condition, context)
    then = block(node.then, where, context)
    otherwise = block(node.otherwise, where, context)
    for statement in otherwise:
        statement.lineno = getattr(statement, "lineno", node.else_line or node.place.line)
    return [ast.If(test, then, otherwise, end_lineno=node.else_line)]


def _loop(node: For | While, context: Context) -> list[ast.stmt]:
    if isinstance(node, While):
        test = operators.condition(node.condition, context)
        return [ast.While(test, block(node.body, Destination.NOWHERE, context), [])]
    counter, sequence = context.scopes.variable[node.variable], _sequence(node, context)
    before: list[ast.stmt] = []
    may_be_empty = context.plan.of(node.sequence).length.span.low == 0 and not is_call(node.sequence, ":")
    if counter.outlasts_loop and may_be_empty:  # a loop over nothing sets its variable to NULL
        if any(isinstance(part, Name | Call) and part.name == counter.name for part in walk(node.sequence)):
            before.append(ast.Assign([kept := ast.Name(context.names.fresh("sequence"))], sequence))
            sequence = kept
        before.append(ast.Assign([context.variable(counter)], ast.Constant(None)))
    body, twin = block(node.body, Destination.NOWHERE, context), context.variable(counter)
    if counter.mutated and (copy := context.copied(twin, node)) is not twin:
        body.insert(0, ast.Assign([context.variable(counter)], copy, lineno=node.place.line))
    return [*before, ast.For(context.variable(counter), sequence, body, [])]


def _sequence(node: For, context: Context) -> ast.expr:
    source, form = unwrapped(node.sequence), context.plan.form(node)
    if form is Form.RANGE and isinstance(source, Call):
        first = context.integer(source.operands[0]) if source.name == ":" else ast.Constant(1)
        if source.name == "seq_along":
            return context.call(
                "range", first, shifted(context.call("length", context.expression(source.operands[0])), 1)
            )
        return context.call("range", first, shifted(context.integer(source.operands[-1]), 1))
    if is_call(source, ":") and not context.plan.asks_types:
        return context.call("r_range", *[context.expression(end) for end in source.operands])
    return (
        context.expression(source)
        if form is Form.PLAIN
        else context.call("r_each", context.copied(context.expression(source), (node, "sequence")))
    )
