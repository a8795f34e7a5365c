"""Expressions: literals and names here, and each kind of call by its own handler."""

import ast

from rstyle.language.problems import Refusal
from rstyle.language.syntax import (
    SUBSCRIPTS,
    UPDATES,
    Assign,
    Block,
    Call,
    Constant,
    Function,
    If,
    Name,
    Node,
    Number,
    Refused,
    Text,
)
from rstyle.translate import library
from rstyle.translate.advice import missing_function, missing_object
from rstyle.translate.handlers import calls, functions, operators, subscripts, words
from rstyle.translate.handlers.context import Context, as_float
from rstyle.translate.lowering.defaults import ABSENT
from rstyle.translate.lowering.guards import RAISED

_KEYWORDS = {"TRUE": True, "FALSE": False, "NULL": None}


def expression(node: Node, context: Context) -> ast.expr:
    if isinstance(node, Number):
        return context.marked(node, _number(node, context))
    value = _untyped(node, context)
    return context.marked(node, context.call("as_integer", value) if context.plan.typed.get(node) else value)


def _number(node: Number, context: Context) -> ast.expr:
    if isinstance(node.value, float):
        return ast.Constant(node.value, node.spelling)
    may_show = node.is_integer or node.prints_otherwise or context.plan.asks_types
    if not context.plan.typed.get(node, may_show):
        return ast.Constant(node.value)
    return context.call("as_integer", ast.Constant(node.value)) if node.is_integer else as_float(node)


def _untyped(node: Node, context: Context) -> ast.expr:
    match node:
        case Name():
            return _name(node, context)
        case Text():
            return ast.Constant(node.value)
        case Constant():
            return _constant(node, context)
        case Call():
            return _call(node, context)
        case Function():
            return functions.anonymous(node, context)
        case If() if context.always_holds(node.condition):
            return context.expression(node.then)
        case If():
            otherwise = context.expression(node.otherwise) if node.otherwise else ast.Constant(None)
            return ast.IfExp(
                operators.condition(node.condition, context), context.expression(node.then), otherwise
            )
        case Assign(target=Name() as target):
            value = context.copied(context.expression(node.value), node)
            return ast.NamedExpr(context.variable(context.scopes.variable[target]), value)
        case Block(statements=[]):
            return ast.Constant(None)
        case Block(statements=[only]):
            return context.expression(only)
        case Refused():
            raise Refusal(node.place, node.message)
    raise Refusal(
        node.place, "Python has no statements within an expression; put these on lines of their own"
    )


def _constant(node: Constant, context: Context) -> ast.expr:
    if node.imaginary is not None:
        return ast.Constant(node.imaginary, repr(node.imaginary).replace("inf", "1e999"))
    if node.name == RAISED:
        return ast.Name(context.names.raised)
    if node.name in _KEYWORDS:
        return ast.Constant(_KEYWORDS[node.name])
    return ast.Constant(...) if node.name == ABSENT else context.library(node.name)


def _name(node: Name, context: Context) -> ast.expr:
    if node in context.scopes.candidates and context.meanings(node):
        return calls.callee(node, context)
    variable = context.scopes.variable.get(node)
    if variable and node.name != "...":
        planned = node in context.plan.copies or not context.plan.facts
        value = context.value_of(variable)
        return context.copied(value, node) if variable.remote and variable.mutated and planned else value
    if library.constant(node.name) is not None:
        return functions.library_constant(node.name, context)
    if library.is_function(node.name):
        return calls.library_value(node, context)
    if context.is_quoted:
        return ast.Constant(None)
    if node.name.startswith(".."):
        raise Refusal(node.place, f"{node.name[:60]} can only be passed on; take its elements from list(...)")
    describe = missing_function if node in context.scopes.candidates else missing_object
    raise Refusal(node.place, describe(library.r_name(node.name)))


def _call(node: Call, context: Context) -> ast.expr:
    if node.name in SUBSCRIPTS:
        return subscripts.read(node, context)
    if node.name in UPDATES:
        return subscripts.updated(node, context)
    if node.name in operators.HANDLERS:
        return operators.HANDLERS[node.name](node, context)
    if context.scopes.is_language(node):
        return words.word(node, context)
    return calls.call(node, context)
