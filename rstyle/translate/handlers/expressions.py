"""Expressions: literals and names here, and each kind of call by its own handler."""

import ast

from rstyle.translate import library
from rstyle.translate.advice import missing_function, missing_object
from rstyle.translate.analysis.plan import Role
from rstyle.translate.handlers import calls, functions, operators, subscripts, words
from rstyle.translate.handlers.context import Context
from rstyle.translate.lowering.defaults import ABSENT
from rstyle.translate.problems import Refusal
from rstyle.translate.syntax import (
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

_KEYWORDS = {"TRUE": True, "FALSE": False, "NULL": None}
_NOT_KEPT = {
    Role.BARE_NA: "the type of a bare NA matters here, and is not kept; write NA_integer_, or use is.na()",
    Role.WHOLE: "identical() tells integers from doubles, and rstyle does not; use all(x == y)",
    Role.SOURCE: "functions cannot be compared; compare what they return",
}


def expression(node: Node, context: Context) -> ast.expr:
    match node:
        case Name():
            return _name(node, context)
        case Number():
            return ast.Constant(node.value, node.spelling if isinstance(node.value, float) else None)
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
    if node.name in _KEYWORDS:
        return ast.Constant(_KEYWORDS[node.name])
    if node.name == "NA_character_":
        return context.call("as_character", context.library("NA"))
    return context.absent if node.name == ABSENT else context.library(node.name.partition("_")[0])


def _name(node: Name, context: Context) -> ast.expr:
    if node in context.scopes.candidates and context.meanings(node):
        return calls.callee(node, context)
    variable = context.scopes.variable.get(node)
    if variable and node.name != "...":
        planned = (node, Role.COPY) in context.plan.forms or not context.plan.forms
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
    for role, message in _NOT_KEPT.items():
        if context.plan.is_plain(node, role):
            raise context.refuse(node.place, message, node.operands)
    if node.name in SUBSCRIPTS:
        return subscripts.read(node, context)
    if node.name in UPDATES:
        return subscripts.updated(node, context)
    if node.name in operators.HANDLERS:
        return operators.HANDLERS[node.name](node, context)
    if context.scopes.is_language(node):
        return words.word(node, context)
    return calls.call(node, context)
