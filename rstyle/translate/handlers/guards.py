"""Python's `try` and `with` statements."""

import ast
from collections.abc import Callable

from rstyle.language.syntax import Constant, Guarded, Node, walk
from rstyle.translate.handlers.context import Context
from rstyle.translate.lowering.guards import RAISED

Builder = Callable[[Node], list[ast.stmt]]


def guarded(node: Guarded, delivered: Builder, dropped: Builder, context: Context) -> list[ast.stmt]:
    """`delivered` builds a part whose value is the guard's, and `dropped` any other."""
    line = node.place.line
    manager = context.expression(node.manager) if node.manager else None
    body = delivered(node.body)
    if manager:
        body = [ast.With([ast.withitem(manager)], body, lineno=line)]
    if not node.clauses and not node.cleanup:
        return body
    handlers = []
    for clause in node.clauses:
        kind = context.call("caught", ast.Constant(clause.kind)) if manager else context.library("Exception")
        is_named = any(isinstance(part, Constant) and part.name == RAISED for part in walk(clause.body))
        name = context.names.raised if is_named else None
        handlers.append(ast.ExceptHandler(kind, name, delivered(clause.body), lineno=clause.place.line))
    cleanup = (dropped(node.cleanup) or [ast.Pass(lineno=line)]) if node.cleanup else []
    return [ast.Try(body, handlers, [], cleanup, lineno=line)]
