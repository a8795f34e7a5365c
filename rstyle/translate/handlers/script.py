"""The whole script."""

import ast
from collections.abc import Callable

from rstyle.language.calls import DOTS
from rstyle.language.problems import Refusal
from rstyle.language.syntax import Block, Call, Function, walk
from rstyle.session.packages import PACKAGES, attached_by
from rstyle.translate.analysis.plan import Plan
from rstyle.translate.handlers.context import Context
from rstyle.translate.handlers.expressions import expression
from rstyle.translate.handlers.functions import definition, prologue
from rstyle.translate.handlers.labels import drop_needless_labels
from rstyle.translate.handlers.marks import mark_results
from rstyle.translate.handlers.statements import block
from rstyle.translate.handlers.uses import never_used
from rstyle.translate.handlers.visibility import Outcome, Visibility
from rstyle.translate.library import python_keyword
from rstyle.translate.lowering.packages import Attach
from rstyle.translate.names import Names
from rstyle.translate.scopes import Scopes, Variable

_MOST_TRIES = 5


def build(
    script: Block, scopes: Scopes, plan: Plan, new_names: Callable[[], Names], outcomes: dict[str, Outcome]
) -> tuple[list[ast.stmt], list[Refusal]]:
    """`outcomes` are those of the functions of earlier notebook cells. This script's are added.

    A call may show that a function, already built, must take an argument unevaluated. Then all is built anew.
    """
    lazy: set[Variable] = set()
    for tries_left in reversed(range(_MOST_TRIES)):
        context = Context(scopes, plan, new_names(), scopes.top, expression, definition)
        context.lazy, context.found_lazy = frozenset(lazy), lazy if tries_left else None
        visibility = Visibility(context, outcomes, script)
        statements = _statements(script, visibility, context)
        if lazy == context.lazy:
            break
    outcomes.update({} if context.refusals else visibility.by_name())
    return statements, context.refusals


def _statements(script: Block, visibility: Visibility, context: Context) -> list[ast.stmt]:
    for node in walk(script):
        if isinstance(node, Call) and any(name for name, _, _ in node.arguments):
            context.keywords.update(map(python_keyword, _for_dots(node, context)))
    for function in never_used(script, context.scopes):
        if function not in context.plan.escaped and context.plan.facts:
            visibility.drop_hidden_values(function)
    mark_results(script, visibility)
    statements: list[ast.stmt] = []
    places: dict[str, tuple[int, int]] = {}  # where each package is first attached or used, and on which line
    for node in script.statements:
        start = len(statements)
        statements += block(node, visibility, context)
        line = min([node.place.line, *(statement.lineno for statement in statements[start:])])
        named = [part.package for part in walk(node) if isinstance(part, Attach)]
        for package in [
            *(each for name in named for each in reversed(attached_by(name))),
            *context.names.imports,
        ]:
            places.setdefault(package, (start, line))
        context.names.imports.update({name: context.names.imports.get(name, {}) for name in named})
    for package, (start, line) in reversed(places.items()):
        if package in context.names.imports:
            statements.insert(start, _import(PACKAGES[package].module, context.names.imports[package], line))
    statements[:0] = prologue(0, context)
    context.names.fill_in()
    drop_needless_labels(statements)
    return statements


def _import(module: str, functions: dict[str, str], line: int) -> ast.stmt:
    """With no functions to name, the module is still needed for its methods and for evaluated code."""
    names = [ast.alias(name, None if name == used else used) for name, used in sorted(functions.items())]
    statement = ast.ImportFrom(module, names, 0) if names else ast.Import([ast.alias(module)])
    statement.lineno = line
    return statement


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
