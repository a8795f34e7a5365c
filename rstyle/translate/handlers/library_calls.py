"""Calls of rstyle's functions, matched against their signatures."""

import ast

from rstyle.language.calls import DOTS
from rstyle.translate import library
from rstyle.translate.analysis.plan import Role
from rstyle.translate.handlers import laziness
from rstyle.translate.handlers.arguments import Passed, arranged, built, fits_keywords, matched_at_run_time
from rstyle.translate.handlers.context import Context, function_of, passing_on
from rstyle.translate.handlers.gaps import check_values
from rstyle.translate.handlers.keywords import library_keyword
from rstyle.translate.library import Signature
from rstyle.translate.problems import Refusal
from rstyle.translate.scopes import Variable
from rstyle.translate.syntax import Call, Function, Name, Node, is_call, is_dots, walk


def library_call(node: Call, name: str, function: Signature, context: Context, is_wanted: bool) -> ast.expr:
    try:
        passed = _matched(node, name, function, context)
    except Refusal as refusal:
        raise context.refuse(refusal.place, refusal.message, node.operands) from None
    given = {argument.parameter: argument.value for argument in passed}
    if name == "ifelse" and not node.passes_dots and _must_wait([given["yes"], given["no"]], context):
        answers = [context.delayed(given[answer]) for answer in ("yes", "no")]
        return context.call("r_ifelse", context.expression(given["test"]), *answers)

    called = context.library("r_print" if name == "print" and is_wanted else function.name)
    if name in library.NAMES_AS_DATA and not fits_keywords(passed):
        return _labelled(node, called, passed, context)
    if node.passes_dots:
        positional, keywords = arranged(passed, [DOTS])
        found = built(called, node, positional, keywords, context)
        may_differ = name not in library.NAMES_AS_DATA and _may_mismatch(function, passed, context)
        return matched_at_run_time(found, context) if may_differ else found
    if library.function_parameters(name) and name not in ("mapply", "Map"):  # their dots are the data
        extra = [argument for argument in passed if argument.parameter == DOTS]
        laziness.check_handed_on(node, extra, _filled_by(name), context)
    order = laziness.order_in_library(name, function.parameters, passed, context)
    positional, keywords = arranged(passed, function.parameters, order, function.positional_only)
    found = built(called, node, positional, keywords, context)
    if name in ("min", "max") and len(passed) == 1 and context.plan.is_plain(given.get(DOTS), Role.WORD):
        found.args = [context.call("c", *found.args)]  # of a lone string, they give one of its characters
    callback = "what" if name == "do.call" else "FUN"
    has_own = not all(isinstance(target, str) for target in context.callbacks(node))
    takes_list = has_own and (name == "do.call" or "MoreArgs" in given)  # whose names are spelled as in R
    if callback in given and (takes_list or _displaces(node, name, passed, context)):
        parameters = [argument.parameter for argument in positional + keywords]
        _match_callback(found, parameters.index(callback), context)
    return found


def _matched(node: Call, name: str, function: Signature, context: Context) -> list[Passed]:
    try:
        taken = library.match(function, [keyword for keyword, _, _ in node.arguments])
    except TypeError as error:
        raise Refusal(node.place, f"{name}(): {error}") from None
    passed, has_dots = [], node.passes_dots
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
            keyword = _own_label(value, context) if name in ("cbind", "rbind") else None
        elif parameter == DOTS:
            raise Refusal(place, f"rstyle's {name}() takes fewer arguments by position; name this one")
        passed.append(Passed(value, parameter, keyword, bool(written), place))
    given = {argument.parameter: argument.value for argument in passed}
    if not has_dots and (lacking := [parameter for parameter in function.required if parameter not in given]):
        raise Refusal(node.place, f"{name}() needs its argument {lacking[0].rstrip('_')!r}")
    check_values(node, name, given)
    if name in ("cbind", "rbind") and getattr(given.get("deparse_level"), "value", 1) == 0:
        return [argument if argument.was_named else argument._replace(keyword=None) for argument in passed]
    return passed


def _own_label(value: Node, context: Context) -> str | None:
    """`cbind` and `rbind` label a vector with the name of its variable."""
    is_vector = (
        isinstance(value, Name) and not is_dots(value) and not context.plan.is_plain(value, Role.LABEL)
    )
    return library.r_name(getattr(value, "name", "")) if is_vector else None


def _must_wait(nodes: list[Node], context: Context) -> bool:
    """Whether a needless evaluation might show: by its effects, or by a subscript out of bounds."""
    subscripts = (part for node in nodes for part in walk(node) if is_call(part, "[", "[["))
    return any(map(context.has_effects, nodes)) or not all(map(context.plan.is_plain, subscripts))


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


def _filled_by(name: str) -> int:
    """How many arguments of its own a library function gives to the function that it calls."""
    return 2 if name in ("outer", "sweep") else 1


def _displaces(node: Call, name: str, passed: list[Passed], context: Context) -> bool:
    """In `sapply(1:3, f, x = 2)`, R gives the elements to the first parameter of f that is not x."""
    extra = [argument.keyword for argument in passed if argument.parameter == DOTS]
    filled = _filled_by(name) + extra.count(None)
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
        return function_of([], passing_on(context.library("r_call"), function), dots=True)

    if position < len(found.args):
        found.args[position] = matching(found.args[position])
    else:
        keyword = found.keywords[position - len(found.args)]
        keyword.value = matching(keyword.value)
