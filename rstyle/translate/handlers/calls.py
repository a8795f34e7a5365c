"""Calls: which function a name means, and calls of the script's own functions."""

import ast
import contextlib

from rstyle.language.calls import DOTS, match_arguments
from rstyle.language.problems import Refusal
from rstyle.language.syntax import Call, Function, Name
from rstyle.translate import library
from rstyle.translate.advice import missing_function
from rstyle.translate.analysis.facts import SCALAR
from rstyle.translate.analysis.plan import Use
from rstyle.translate.handlers import laziness
from rstyle.translate.handlers.arguments import Passed, arranged, built, fits_keywords, matched_at_run_time
from rstyle.translate.handlers.context import Context, function_of, passing_on, shifted
from rstyle.translate.handlers.keywords import dots_keyword, keeps_labels
from rstyle.translate.handlers.library_calls import library_call
from rstyle.translate.lowering.forms import FORMS
from rstyle.translate.lowering.guarded_arguments import must_wait
from rstyle.translate.lowering.quoting import QUOTING

_MOST_TARGETS = 50
_UNSURE = "the order of these arguments' random draws is unsure; assign them to variables first"


def call(node: Call, context: Context, is_wanted: bool = True) -> ast.expr:
    """`is_wanted` says whether the call's value is used."""
    name = library.r_name(node.name)
    if isinstance(node.function, Name) and not any(context.meanings(node.function)):
        if not (function := library.signature(node.name if node.name.startswith(library.FORMULA) else name)):
            raise context.refuse(node.function.place, missing_function(name), node.operands)
        found = library_call(node, name, function, context, is_wanted)
        if function.traits.has_origin:
            return _with_rs_origin(found)
        if function.traits.of != "position":
            return found
        is_plain = context.plan.uses.get(node) in (Use.COMPUTED, Use.COMPARED) and not context.plan.asks_types
        return (
            shifted(found, 1)
            if is_plain or context.plan.of(node).held_as(SCALAR)
            else _from_one(found, context)
        )
    targets = context.targets(node)
    own = [target for target in targets if isinstance(target, Function)]
    if len(own) == len(targets) == 1 and not node.passes_dots:
        return _known_call(node, own[0], context)
    is_generic = node.name in library.HAS_METHODS.get()  # which evaluates its first argument at once
    if any(map(context.has_effects, node.operands[is_generic:])):
        _check_draws(node, own + (_unseen_targets(node, context) if None in targets else []), context)
    return _unknown_call(node, context)


def _from_one(positions: ast.expr, context: Context) -> ast.expr:
    """Python's positions as R's. A bare 1 would turn a Vector of integers into doubles."""
    return ast.BinOp(positions, ast.Add(), context.call("as_integer", ast.Constant(1)))


def _with_rs_origin(found: ast.expr) -> ast.expr:
    assert isinstance(found, ast.Call)
    found.keywords.append(ast.keyword("index_from", ast.Constant(1)))
    return found


def _unseen_targets(node: Call, context: Context) -> list[Function]:
    """The functions that were lost sight of, as in a list, and that could take this call's arguments."""
    if context.is_from_earlier_cell(node):
        return []
    unseen = context.plan.escaped if context.plan.facts else context.scopes.of
    if len(unseen) > _MOST_TARGETS:
        raise Refusal(node.place, _UNSURE)
    keywords, found = [name for name, _, _ in node.arguments], []
    for function in sorted(unseen, key=lambda function: function.place):
        with contextlib.suppress(TypeError):
            found += (
                [function] if set(match_arguments(function.names, keywords)) <= set(function.names) else []
            )
    return found


def _check_draws(node: Call, functions: list[Function], context: Context) -> None:
    """Refuse unless one argument draws, and each function uses it before anything else can."""
    for function in functions:
        if len(laziness.order_of_use(function, node, _matched(node, function, context), context)) > 1:
            raise Refusal(node.place, _UNSURE)


def callee(name: Name, context: Context) -> ast.expr:
    """The function that a name means."""
    meanings = context.meanings(name)
    values = [context.value_of(each) if each else library_value(name, context) for each in meanings]
    if len(values) == 1:
        return values[0]
    for variable in filter(None, meanings):
        variable.starts_empty = True
    return context.call("r_function", *values)


def library_value(node: Name, context: Context) -> ast.expr:
    """A function of R's as a value, to be passed or kept."""
    name, x, y = library.r_name(node.name), ast.Name("x"), ast.Name("y")
    if name in library.COMPARISONS:
        return function_of(["x", "y"], context.call("r_compare", x, ast.Constant(name), y))
    traits = library.traits(name)
    if (
        (isinstance(traits.refused, str) and traits.refused)
        or name in FORMS.keys() - library.OPERATOR_FUNCTIONS
        or name in QUOTING
        or "expr" in traits.lazy
    ):
        raise Refusal(node.place, f"{name}() can only be called by its own name")
    spelled = "r_print" if name == "print" else library.OPERATOR_FUNCTIONS.get(name)
    value = context.library(spelled or str(library.python_name(name)))
    if traits.has_origin:
        return function_of([], _with_rs_origin(passing_on(value)), dots=True)
    if traits.of == "position":
        return function_of([], _from_one(passing_on(value), context), dots=True)
    return value


def _unknown_call(node: Call, context: Context) -> ast.expr:
    """A call whose arguments cannot be matched beforehand."""
    passed = []
    for name, value, place in node.arguments:
        if not value:
            message = "an empty argument is not supported here; name those after it"
            raise context.refuse(place, message, node.operands)
        passed.append(Passed(value, DOTS, name and library.python_keyword(name), bool(name), place))
    found = built(context.expression(node.function), node, *arranged(passed, [DOTS]), context)
    has_keywords = any(argument.keyword for argument in passed) or (context.keywords and node.passes_dots)
    matches_itself = node.generic or node.name in library.HAS_METHODS.get()
    return matched_at_run_time(found, context) if has_keywords and not matches_itself else found


def _matched(node: Call, function: Function, context: Context) -> list[Passed]:
    variables = context.scopes.of[function].variables
    try:
        taken = match_arguments(function.names, [name for name, _, _ in node.arguments])
    except TypeError as error:
        raise context.refuse(node.place, str(error), node.operands) from None
    passed = []
    for parameter, argument in zip(taken, node.arguments, strict=True):
        name, value, place = argument
        if parameter not in variables and not node.passes_dots:
            message = "the function has no parameter for this argument; remove it"
            raise context.refuse(place, message, node.operands)
        keyword = (
            variables[parameter] if parameter != DOTS else name and dots_keyword(argument, function, context)
        )
        passed += [Passed(value, parameter, keyword, bool(name), place)] if value else []
    return passed


def _known_call(node: Call, function: Function, context: Context) -> ast.expr:
    passed = _matched(node, function, context)
    if not fits_keywords(passed) and keeps_labels(function, context):
        message = "`...` takes the unnamed arguments first, and each name once"
        raise context.refuse(node.place, message, node.operands)
    try:
        for each in passed:
            if must_wait(function, each.parameter, each.value):
                message = "R evaluates this argument where its conditions are caught; pass a function instead"
                raise Refusal(each.place, message)
        order = laziness.order_of_use(function, node, passed, context)
    except Refusal:
        if not (waiting := laziness.to_defer(function, node, passed, context)):
            raise
        order = laziness.order_of_use(
            function, node, [each for each in passed if each not in waiting], context
        )
        passed = [each._replace(is_lazy=each in waiting) for each in passed]
    return built(context.expression(node.function), node, *arranged(passed, function.names, order), context)
