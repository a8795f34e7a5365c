"""Laying out a call's arguments so that Python matches and evaluates them as R does."""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from rstyle.language.calls import DOTS
from rstyle.language.problems import Place, Refusal
from rstyle.language.syntax import Call, Name, Node, is_dots
from rstyle.translate.handlers.context import Context
from rstyle.translate.handlers.labels import labelled
from rstyle.translate.names import is_identifier
from rstyle.translate.scopes import Variable


class Passed(NamedTuple):
    """An argument, and the parameter that takes it."""

    value: Node
    parameter: str
    keyword: str | Variable | None
    """What to call it, if it is passed by keyword; None for a positional argument of the dots."""
    was_named: bool
    place: Place
    is_lazy: bool = False


def forwarded(dots: Node, context: Context) -> tuple[ast.Starred, ast.keyword]:
    """`...` as Python's `*args` and `**kwargs`."""
    if not isinstance(dots, Name) or dots not in context.scopes.variable:
        raise Refusal(dots.place, "`...` is used outside a function that takes it")
    return ast.Starred(ast.Name(context.names.args)), ast.keyword(None, ast.Name(context.names.kwargs))


def fits_keywords(passed: list[Passed]) -> bool:
    """Whether Python keeps the order of what goes to the dots."""
    labels = [argument.keyword for argument in passed if argument.parameter == DOTS]
    named = [label for label in labels if label]
    return len(set(named)) == len(named) and labels[len(labels) - len(named) :] == named


def matched_at_run_time(call: ast.Call, context: Context) -> ast.Call:
    return ast.Call(context.library("r_call"), [call.func, *call.args], call.keywords)


def arranged(
    passed: list[Passed], parameters: list[str], order: Sequence[Node] = (), by_position: Sequence[str] = ()
) -> tuple[list[Passed], list[Passed]]:
    """The positional and the keyword arguments, such that those in `order` are evaluated in that order."""
    extra = [argument for argument in passed if argument.keyword is None]
    taken = {argument.parameter: argument for argument in passed}
    positional = []
    for parameter in parameters[: parameters.index(DOTS)] if DOTS in parameters else parameters:
        if extra and parameter not in taken:
            raise Refusal(extra[0].place, f"an argument for {parameter!r} must come before this one")
        if parameter not in taken or (
            taken[parameter].was_named and not extra and parameter not in by_position
        ):
            break
        positional.append(taken[parameter])
    positional += extra
    rank = {value: position for position, value in enumerate(order)}
    while True:
        placed = {argument.value for argument in positional}
        keywords = [argument for argument in passed if argument.value not in placed]
        ranked = iter(
            sorted((argument for argument in keywords if argument.value in rank), key=lambda a: rank[a.value])
        )
        keywords = [next(ranked) if argument.value in rank else argument for argument in keywords]
        if [argument.value for argument in positional + keywords if argument.value in rank] == list(order):
            return positional, keywords
        if extra or by_position:
            raise Refusal(
                order[0].place, "R evaluates these arguments in another order; assign them to variables first"
            )
        positional.pop()


def built(
    function: ast.expr, node: Call, positional: list[Passed], keywords: list[Passed], context: Context
) -> ast.Call:
    """The call, with a line break wherever the R call has one between its arguments."""
    call, line = ast.Call(function, [], []), node.function.place.line
    if len({argument.keyword for argument in keywords}) < len(keywords):
        raise Refusal(node.place, "an argument is given twice")
    for position, argument in enumerate(positional + keywords):
        if is_dots(argument.value):
            starred, double_starred = forwarded(argument.value, context)
            call.args.append(starred)
            call.keywords.append(double_starred)
            continue
        value = (
            context.call("r_lazy", context.delayed(argument.value))
            if argument.is_lazy
            else context.expression(argument.value)
        )
        if argument.place in node.labels:
            value = labelled(value, node.labels[argument.place], context)
        if position < len(positional):
            call.args.append(value)
        elif isinstance(argument.keyword, Variable):
            call.keywords.append(context.names.blank(ast.keyword("", value), "arg", argument.keyword))
        elif is_identifier(str(argument.keyword)):
            call.keywords.append(ast.keyword(argument.keyword, value))
        else:
            call.keywords.append(
                ast.keyword(None, value := ast.Dict([ast.Constant(argument.keyword)], [value]))
            )
        if argument.place.line > line:
            value.lineno = line = argument.place.line
    return call
