"""Function definitions, and what a function or the script must do first."""

import ast

from rstyle.language.calls import DOTS
from rstyle.language.problems import Place, Refusal
from rstyle.language.syntax import Function
from rstyle.translate import library
from rstyle.translate.handlers import laziness
from rstyle.translate.handlers.context import Context
from rstyle.translate.handlers.statements import Destination, block, is_expression
from rstyle.translate.scopes import Variable


def definition(node: Function, context: Context) -> ast.FunctionDef:
    """A `def`, still to be given its name."""
    signature, outside = _signature(node, context), context.scope
    context.scope = context.scopes.of[node]
    laziness.check_defaults(node, context)
    body = block(node.body, Destination.TAIL, context)
    body[:0] = prologue(node.place.line, context)
    context.scope = outside
    decorators: list[ast.expr] = (
        [context.call("S3method", *map(ast.Constant, node.method))] if node.method else []
    )
    return ast.FunctionDef("", signature, body, decorators, lineno=node.place.line)


def anonymous(node: Function, context: Context) -> ast.expr:
    """A lambda if the function is one expression, and otherwise the name of a `def` placed just before."""
    scope = context.scopes.of[node]
    assigns = scope.remotely_assigned or any(variable.assignments for variable in scope.variables.values())
    if is_expression(node.body) and not assigns:
        signature, outside, hoisted = _signature(node, context), context.scope, context.hoisted
        context.scope, context.hoisted = scope, []
        body = context.expression(node.body)
        first = prologue(node.place.line, context) + context.hoisted
        context.scope, context.hoisted = outside, hoisted
        if not first:
            return ast.Lambda(signature, body)
        function = ast.FunctionDef(
            "", signature, [*first, ast.Return(body, lineno=node.place.line)], [], lineno=node.place.line
        )
    else:
        function = definition(node, context)
    function.name = context.names.fresh("function" if node.parameters else "trial")
    context.hoisted.append(function)
    return ast.Name(function.name)


def _signature(node: Function, context: Context) -> ast.arguments:
    signature = ast.arguments([], [], None, [], [], None, [])
    for name, default, _ in node.parameters:
        if name == DOTS:
            signature.vararg, signature.kwarg = ast.arg(context.names.args), ast.arg(context.names.kwargs)
            continue
        parameter = context.names.blank(ast.arg(""), "arg", context.scopes.of[node].variables[str(name)])
        optional = (node, name) in context.plan.omitted or bool(signature.defaults and not signature.vararg)
        optional |= bool(node.method and signature.args)  # a generic may be called with its object alone
        value = context.expression(default) if default else ast.Constant(...) if optional else None
        if signature.vararg:
            signature.kwonlyargs.append(parameter)
            signature.kw_defaults.append(value)
        else:
            signature.args.append(parameter)
            signature.defaults += [value] if value else []
    return signature


def library_constant(name: str, context: Context) -> ast.expr:
    value = library.constant(name)
    return ast.Constant(value) if isinstance(value, bool) else context.library(str(library.python_name(name)))


def prologue(line: int, context: Context) -> list[ast.stmt]:
    """Declarations for `<<-`, and the first values of the variables that need one."""
    found: list[ast.stmt] = []
    for variable in context.scope.remotely_assigned:
        declaration = (ast.Nonlocal if variable.scope.parent else ast.Global)([], lineno=line)
        context.variable(variable)
        found.append(context.names.blank(declaration, "names", variable))
    for variable in context.scope.variables.values():
        if value := _first_value(variable, line, context):
            found.append(ast.Assign([context.variable(variable)], value, lineno=line))
    parameters = (each for each in context.scope.variables.values() if each.is_parameter)
    if operands := [each for each in parameters if each in context.plan.operands]:
        targets: list[ast.expr] = [context.variable(each) for each in operands]
        converted = context.call("r_operands", *map(context.variable, operands))
        found.append(ast.Assign([ast.Tuple(targets) if targets[1:] else targets[0]], converted, lineno=line))
    return found


def _first_value(variable: Variable, line: int, context: Context) -> ast.expr | None:
    outer = variable.inherits
    if variable.is_parameter:
        own = (
            context.variable(variable)
            if (variable.mutated or variable.captured) and variable.name != DOTS
            else None
        )
        return None if not own or (copy := context.copied(own, variable)) is own else copy
    if isinstance(outer, Variable):
        if outer.remote or variable.remote:
            message = f"{outer.name!r} is set by <<-, and may also be local to this function; rename one"
            context.refusals.append(Refusal(Place(line, 1), message))
        return context.copied(context.variable(outer), variable)
    if outer:
        return context.copied(library_constant(outer, context), variable)
    return ast.Constant(None) if variable.starts_empty else None
