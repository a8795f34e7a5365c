"""Calls of rstyle's functions, matched against their signatures."""

import ast
import builtins
import functools
import math

from rstyle.language.calls import DOTS
from rstyle.language.problems import Refusal
from rstyle.language.syntax import Call, Function, Name, Node, Number, Text, is_call, is_dots, walk
from rstyle.translate import library
from rstyle.translate.analysis.facts import (
    CLASSED,
    FUNCTION,
    GRID,
    LIST,
    OBJECT,
    OTHER,
    SCALAR,
    STRING,
    TEXT,
    VECTOR,
)
from rstyle.translate.handlers import laziness
from rstyle.translate.handlers.arguments import Passed, arranged, built, fits_keywords, matched_at_run_time
from rstyle.translate.handlers.context import Context, function_of, passing_on
from rstyle.translate.handlers.keywords import has_r_spelling, library_keyword
from rstyle.translate.handlers.labels import Labelled
from rstyle.translate.library import Signature
from rstyle.translate.scopes import Scopes, Variable

_SHOWING_SOURCE = ("deparse", "deparse1", "head", "tail")


def library_call(node: Call, name: str, function: Signature, context: Context, is_wanted: bool) -> ast.expr:
    try:
        passed = _matched(node, name, function, context)
    except Refusal as refusal:
        raise context.refuse(refusal.place, refusal.message, node.operands) from None
    given = {argument.parameter: argument.value for argument in passed}
    traits, skipped = (
        function.traits,
        [given[each] for each in function.traits.skips.split() if each in given],
    )
    if skipped and not node.passes_dots and _must_wait(skipped, context):
        values = [given[parameter] for parameter in function.parameters]
        parts = [
            context.delayed(value) if value in skipped else context.expression(value) for value in values
        ]
        return context.call(f"r_{function.name}", *parts)

    called = context.library("r_print" if name == "print" and is_wanted else function.name)
    clashes = any(
        each.parameter == DOTS and library.is_column_name(function, each.keyword) for each in passed
    )
    if traits.labels and (clashes or not fits_keywords(passed)):
        shows_names = DOTS in traits.shows and getattr(given.get("deparse_level"), "value", 1) != 0
        if traits.labels == "keywords" and shows_names:  # as in `table(kind = x, y)`
            passed = [_with_shown_name(each, node) for each in passed]
        return _labelled(node, called, passed, context)
    if node.passes_dots:
        positional, keywords = arranged(passed, [DOTS])
        found = built(called, node, positional, keywords, context)
        may_differ = not traits.labels and (
            _may_mismatch(function, passed, context) or has_r_spelling(context)
        )
        return matched_at_run_time(found, context) if may_differ else found
    if traits.calls and DOTS not in function.data:
        extra = [argument for argument in passed if argument.parameter == DOTS]
        laziness.check_handed_on(node, extra, _filled_by(function), context)
    order = laziness.order_in_library(traits.first, function.parameters, passed, context)
    positional, keywords = arranged(passed, function.parameters, order, function.positional_only)
    found = built(called, node, positional, keywords, context)
    if (
        hasattr(builtins, name)
        and traits.of == "same"
        and not found.keywords
        and _has_strings(passed, context)
    ):
        found.args = [context.call("c", *found.args)]  # given strings, `max` and `min` are Python's own
    if name == "round" and len(passed) == 1 and context.plan.asks_types:
        x = context.plan.of(passed[0].value)
        if x.holders & SCALAR and not x.kinds & OBJECT:  # without `digits`, a scalar becomes an int
            found.keywords.append(ast.keyword("digits", ast.Constant(0)))
    callback = next(iter(traits.calls), None)
    has_own = not all(isinstance(target, str) for target in context.callbacks(node))
    takes_list = has_own and not given.keys().isdisjoint(("args", "MoreArgs"))  # with names spelled as in R
    if (
        callback in given
        and not isinstance(given[callback], Text)
        and (takes_list or _displaces(node, function, passed, context))
    ):
        parameters = [argument.parameter for argument in positional + keywords]
        _match_callback(found, parameters.index(callback), context)
    return found


def _matched(node: Call, name: str, function: Signature, context: Context) -> list[Passed]:
    try:
        taken = library.match(function, [keyword for keyword, _, _ in node.arguments])
    except TypeError as error:
        raise Refusal(node.place, f"{name}(): {error}") from None
    passed, has_dots = [], node.passes_dots
    by_keyword = function.traits.labels == "variables" and not _may_take_apart(node, name, context)
    for parameter, argument in zip(taken, node.arguments, strict=True):
        written, value, place = argument
        parameter = DOTS if has_dots and not written else parameter
        if not value:
            if parameter == DOTS:
                raise Refusal(place, f"{name}() is given an empty argument; remove the comma")
            continue
        keyword: str | Variable | None = parameter
        if parameter == DOTS and written:
            keyword = library_keyword(argument, name, function, context.callbacks(node), context)
        elif parameter == DOTS and (function.more_positions or has_dots):
            keyword = _own_label(value, context) if by_keyword else None
            if keyword:
                node.labels.pop(place, None)
        elif parameter == DOTS:
            raise Refusal(place, f"rstyle's {name}() takes fewer arguments by position; name this one")
        passed.append(Passed(value, parameter, keyword, bool(written), place))
    given = {argument.parameter: argument.value for argument in passed}
    if not has_dots and (lacking := [parameter for parameter in function.required if parameter not in given]):
        raise Refusal(node.place, f"{name}() needs its argument {lacking[0].rstrip('_')!r}")
    _check_supported(node, name, function, given, context)
    if function.traits.labels == "variables" and getattr(given.get("deparse_level"), "value", 1) == 0:
        return [argument if argument.was_named else argument._replace(keyword=None) for argument in passed]
    return passed


def _check_supported(
    node: Call, name: str, function: Signature, given: dict[str, Node], context: Context
) -> None:
    if (
        function.traits.asks_type
        and [context.plan.of(each).kinds for each in given.values()] == [FUNCTION] * 2
    ):
        raise Refusal(node.place, "functions cannot be compared; compare what they return")
    subject = given.get(function.data[0]) if name in _SHOWING_SOURCE else None
    if subject and context.plan.of(subject).kinds == FUNCTION:
        raise Refusal(node.place, f"{name}() cannot show the source of this function; remove it")
    if name in ("head", "tail") and is_call(subject, "ftable", library.QUALIFIED + "ftable"):
        raise Refusal(node.place, f"{name}() of an ftable is not supported; use as.data.frame() first")
    constants = {parameter: _constant(value, context) for parameter, value in given.items()}
    refused = function.traits.refused
    if reason := refused if isinstance(refused, str) else refused(constants):
        raise Refusal(node.place, f"{name}(): {reason}")
    for parameter, choices in function.traits.choices.items():
        value = given.get(parameter)
        if isinstance(value, Text | Number) and not any(
            str(each).startswith(str(value.value)) for each in choices
        ):
            listed = ", ".join(map(repr, choices))
            raise Refusal(value.place, f"rstyle's {name}() does not support this value; use one of {listed}")


def _has_strings(passed: list[Passed], context: Context) -> bool:
    values = [context.plan.of(argument.value) for argument in passed]
    return any(x.holders & STRING and (x.kinds == TEXT or len(values) == 1) for x in values)


def _constant(node: Node, context: Context) -> object:
    if isinstance(node, Text | Number):
        return node.value
    if is_call(node, "-") and len(node.operands) == 1 and isinstance(node.operands[0], Number):
        return -node.operands[0].value
    return math.nan if context.plan.of(node).is_whole else ...


def _may_take_apart(node: Call, name: str, context: Context) -> bool:
    """Whether a variable may give several columns or rows, whose names would start with its keyword."""
    variables = [each for keyword, each, _ in node.arguments if not keyword and isinstance(each, Name)]
    facts = [context.plan.of(each) for each in variables if not is_dots(each)]
    if name == "data.frame":
        return any(x.holders & (GRID | OTHER) for x in facts)
    return any(x.kinds & OBJECT and x.kinds & LIST for x in facts) and _may_have_frames(context.scopes)


@functools.lru_cache(maxsize=1)
def _may_have_frames(scopes: Scopes) -> bool:
    """Whether the script makes or reads a data frame, names a data set, or follows other notebook cells."""
    makers = (getattr(library.signature(name), "function", None) for name in scopes.mentioned)
    return (
        any(
            maker and maker.__module__.startswith(("rstyle.frames", "rstyle.data_files", "rstyle.packages"))
            for maker in makers
        )
        or any(map(library.data_set_of, scopes.mentioned))
        or any(variable.is_parameter for variable in scopes.top.variables.values())
    )


def _own_label(value: Node, context: Context) -> str | None:
    """`cbind` and `rbind` label a vector with the name of its variable."""
    is_vector = (
        isinstance(value, Name)
        and not is_dots(value)
        and context.plan.of(value).holders & (SCALAR | VECTOR | CLASSED)
    )
    return library.r_name(getattr(value, "name", "")) if is_vector else None


def _must_wait(nodes: list[Node], context: Context) -> bool:
    """Whether a needless evaluation might show: by its effects, or by a subscript out of bounds."""
    subscripts = (part for node in nodes for part in walk(node) if is_call(part, "[", "[["))
    return any(map(context.has_effects, nodes)) or any(_may_stop(part, context) for part in subscripts)


def _may_stop(subscript: Call, context: Context) -> bool:
    x, indices = context.plan.of(subscript.operands[0]), [value for _, value, _ in subscript.arguments[1:]]
    if subscript.name == "[" and len(indices) == 1:
        return False
    axes = [x.length] if len(indices) == 1 else [x.rows, x.columns]
    return len(axes) != len(indices) or any(
        index and not context.plan.of(index).in_general().span.within(1, axis.span.low)
        for index, axis in zip(indices, axes, strict=True)
    )


def _with_shown_name(argument: Passed, node: Call) -> Passed:
    """The argument under its variable's name, which the function cannot read from a call of `r_labelled`."""
    if argument.keyword or argument.parameter != DOTS:
        return argument
    return argument._replace(keyword=node.labels.pop(argument.place, None))


def _labelled(node: Call, function: ast.expr, passed: list[Passed], context: Context) -> ast.expr:
    if node.passes_dots:
        raise Refusal(node.place, "named arguments before `...` are not supported here; put them after it")
    values = [argument for argument in passed if argument.parameter == DOTS]
    options = [argument for argument in passed if argument.parameter != DOTS]
    found = built(context.library("r_labelled"), node, values, options, context)
    found.args[:0] = [function, ast.List([ast.Constant(str(argument.keyword or "")) for argument in values])]
    return found


def _may_mismatch(function: Signature, passed: list[Passed], context: Context) -> bool:
    """Whether Python might not match what comes through `...` as R does."""
    written = [argument for argument in passed if argument.keyword is None and not is_dots(argument.value)]
    named = {argument.parameter for argument in passed} - {DOTS}
    if any(name in named or name in context.keywords for name in function.parameters[: len(written)]):
        return True
    shortened = {name[:end] for name in function.parameters for end in range(1, len(name))}
    return not context.keywords.isdisjoint(shortened - set(library.keywords(function)))


def _filled_by(function: Signature) -> int:
    """How many arguments of its own a library function gives to the function that it calls."""
    return len(next(iter(function.traits.calls.values())).split())


def _displaces(node: Call, caller: Signature, passed: list[Passed], context: Context) -> bool:
    """In `sapply(1:3, f, x = 2)`, R gives the elements to the first parameter of f that is not x."""
    extra = [argument.keyword for argument in passed if argument.parameter == DOTS]
    filled = _filled_by(caller) + extra.count(None)
    leading: list[object] = []
    for callback in context.callbacks(node):
        if isinstance(callback, Function):
            leading += [context.scopes.of[callback].variables[each] for each in callback.names[:filled]]
        elif callback and (function := library.signature(callback)):
            leading += function.parameters[:filled]
        else:
            return any(extra)
    return any(keyword in leading for keyword in extra)


def _match_callback(found: ast.Call, position: int, context: Context) -> None:
    def matching(function: ast.expr) -> ast.expr:
        if isinstance(function, Labelled):
            function.args[0] = matching(function.args[0])
            return function
        return function_of([], passing_on(context.library("r_call"), function), dots=True)

    if position < len(found.args):
        found.args[position] = matching(found.args[position])
    else:
        keyword = found.keywords[position - len(found.args)]
        keyword.value = matching(keyword.value)
