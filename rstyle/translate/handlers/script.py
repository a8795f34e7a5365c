"""The whole script."""

import ast

from rstyle.base.semantics.calls import DOTS
from rstyle.translate.analysis.plan import Plan
from rstyle.translate.handlers.context import Context
from rstyle.translate.handlers.expressions import expression
from rstyle.translate.handlers.functions import definition, prologue
from rstyle.translate.handlers.statements import block
from rstyle.translate.handlers.visibility import Visibility
from rstyle.translate.library import python_keyword
from rstyle.translate.names import Names
from rstyle.translate.problems import Refusal
from rstyle.translate.scopes import Scopes
from rstyle.translate.syntax import Block, Call, Function, walk


def build(script: Block, scopes: Scopes, plan: Plan, names: Names) -> tuple[list[ast.stmt], list[Refusal]]:
    context = Context(scopes, plan, names, scopes.top, expression, definition)
    for node in walk(script):
        if isinstance(node, Call) and any(name for name, _, _ in node.arguments):
            context.keywords.update(map(python_keyword, _for_dots(node, context)))
    visibility = Visibility(context)
    statements = [statement for node in script.statements for statement in block(node, visibility, context)]
    statements[:0] = prologue(0, context)
    names.fill_in()
    return statements, context.refusals


def _for_dots(node: Call, context: Context) -> set[str]:
    """The keywords of this call that may reach the dots of one of the script's functions."""
    keywords = {name for name, _, _ in node.arguments if name}
    targets = context.targets(node) | context.plan.callees.get(node.function, set())
    takers = [
        target
        for target in targets
        if target is None or (isinstance(target, Function) and DOTS in target.names)
    ]
    return {
        word
        for word in keywords
        for taker in takers
        if taker is None or not any(name.startswith(word) for name in taker.names[: taker.names.index(DOTS)])
    }
