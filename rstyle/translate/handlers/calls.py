"""Calls of rstyle's functions and of the script's own."""

import ast

from rstyle.base.semantics.calls import DOTS, match_arguments
from rstyle.engine.keywords import unknown_keyword
from rstyle.translate import library
from rstyle.translate.advice import missing_function
from rstyle.translate.analysis.plan import Role
from rstyle.translate.handlers import laziness
from rstyle.translate.handlers.arguments import Passed, arranged, built
from rstyle.translate.handlers.context import Context, function_of, shifted
from rstyle.translate.library import Signature, python_keyword
from rstyle.translate.problems import Refusal
from rstyle.translate.scopes import Variable
from rstyle.translate.syntax import Argument, Call, Function, Name, Node, is_call, is_dots, walk


def call(node: Call, context: Context, is_wanted: bool = True) -> ast.expr:
    """`is_wanted` says whether the call's value is used."""
    name = library.r_name(node.name)
    if isinstance(node.function, Name) and not any(context.meanings(node.function)):
        if not (function := library.signature(name)):
            raise context.refuse(node.function.place, missing_function(name), node.operands)
        found = _library_call(node, name, function, context, is_wanted)
        return shifted(found, 1) if name in library.ZERO_BASED else found
    targets = context.targets(node)
    if len(targets) == 1 and isinstance(target := next(iter(targets)), Function):
        return _own_call(node, target, context)
    if any(context.has_effects(operand) for operand in node.operands):
        for target in targets:
            if (
                isinstance(target, Function)
                and laziness.order_of_use(target, node, _matched(node, target, context), context)[1:]
            ):
                raise Refusal(
                    node.place,
                    "the order of these arguments' random draws is unsure; assign them to variables first",
                )
    return _as_written(
        node, context.expression(node.function), context, any(name for name, _, _ in node.arguments)
    )


def callee(name: Name, context: Context) -> ast.expr:
    """The function that a name means."""
    meanings = context.meanings(name)
    values = [context.variable(variable) if variable else library_value(name, context) for variable in meanings]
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
    if name in ("replicate", "curve", "expression", "system.time"):
        raise Refusal(node.place, f"{name}() can only be called by its own name")
    value = context.library(
        library.OPERATOR_FUNCTIONS.get(name)
        or ("r_print" if name == "print" else str(library.python_name(name)))
    )
    return function_of([], shifted(_passing_on(value), 1), dots=True) if name in library.ZERO_BASED else value


def _passing_on(function: ast.expr, *first: ast.expr) -> ast.Call:
    return ast.Call(
        function, [*first, ast.Starred(ast.Name("_args"))], [ast.keyword(None, ast.Name("_kwargs"))]
    )


def _as_written(node: Call, function: ast.expr, context: Context, at_run_time: bool) -> ast.expr:
    """A call whose arguments cannot be matched beforehand."""
    if not all(value for _, value, _ in node.arguments):
        raise context.refuse(
            node.place, "an empty argument is not supported here; name those after it", node.operands
        )
    passed = [
        Passed(value, DOTS, name and python_keyword(name), bool(name), place)
        for name, value, place in node.arguments
        if value
    ]
    positional, keywords = arranged(passed, [DOTS], [], [])
    found = built(function, node, positional, keywords, context)
    if at_run_time or (context.keywords and any(map(is_dots, node.operands))):
        return ast.Call(context.library("r_call"), [found.func, *found.args], found.keywords)
    return found


def _matched(node: Call, function: Function, context: Context) -> list[Passed]:
    variables = context.scopes.of[function].variables
    try:
        taken = match_arguments(function.names, [name for name, _, _ in node.arguments])
    except TypeError as error:
        raise context.refuse(node.place, str(error), node.operands) from None
    passed = []
    for parameter, (name, value, place) in zip(taken, node.arguments, strict=True):
        if parameter not in variables and not is_dots(value):
            raise context.refuse(
                place, "the function has no parameter for this argument; remove it", node.operands
            )
        keyword = variables[parameter] if parameter != DOTS else name and _dots_keyword(name, function)
        passed += [Passed(value, parameter, keyword, bool(name), place)] if value else []
    return passed


def _keeps_labels(function: Function) -> bool:
    return any(
        is_call(node, *library.NAMES_AS_DATA) and any(map(is_dots, node.operands)) for node in walk(function)
    )


def _dots_keyword(name: str, function: Function) -> str:
    return name if python_keyword(name) == name or _keeps_labels(function) else python_keyword(name)


def _own_call(node: Call, function: Function, context: Context) -> ast.expr:
    if any(map(is_dots, node.operands)):
        return _as_written(
            node, context.expression(node.function), context, any(name for name, _, _ in node.arguments)
        )
    passed = _matched(node, function, context)
    if not _fits_keywords(passed) and _keeps_labels(function):
        raise context.refuse(
            node.place, "`...` takes the unnamed arguments first, and each name once", node.operands
        )
    positional, keywords = arranged(
        passed, function.names, laziness.order_of_use(function, node, passed, context), []
    )
    return built(context.expression(node.function), node, positional, keywords, context)


def _fits_keywords(passed: list[Passed]) -> bool:
    """Whether Python keeps the order of what goes to the dots."""
    labels = [argument.keyword for argument in passed if argument.parameter == DOTS]
    named = [label for label in labels if label]
    return len(set(named)) == len(named) and labels[len(labels) - len(named) :] == named


def _library_call(node: Call, name: str, function: Signature, context: Context, is_wanted: bool) -> ast.expr:
    has_dots = any(map(is_dots, node.operands))
    try:
        taken = library.match(function, [keyword for keyword, _, _ in node.arguments])
    except TypeError as error:
        raise context.refuse(node.place, f"{name}(): {error}", node.operands) from None
    passed = []
    for parameter, argument in zip(taken, node.arguments, strict=True):
        keyword = parameter if parameter != DOTS else _extra_keyword(node, name, function, argument, context)
        if has_dots and not argument.name:
            parameter, keyword = DOTS, None
        if argument.value:
            passed.append(Passed(argument.value, parameter, keyword, bool(argument.name), argument.place))
        elif parameter == DOTS or has_dots:
            raise context.refuse(
                argument.place, f"{name}() is given an empty argument; remove the comma", node.operands
            )
    given = {argument.parameter: argument.value for argument in passed}
    if not has_dots and (lacking := [parameter for parameter in function.required if parameter not in given]):
        raise context.refuse(
            node.place, f"{name}() needs its argument {lacking[0].rstrip('_')!r}", node.operands
        )
    if (
        name == "ifelse"
        and not has_dots
        and any(_must_wait(given[answer], context) for answer in ("yes", "no"))
    ):
        return context.call(
            "r_ifelse",
            context.expression(given["test"]),
            context.delayed(given["yes"]),
            context.delayed(given["no"]),
        )

    callee_ = context.library("r_print" if name == "print" and is_wanted else function.name)
    parameters = [DOTS] if has_dots else function.parameters
    if name in library.NAMES_AS_DATA and not _fits_keywords(passed):
        return _labelled(node, callee_, passed, context)
    order = [] if has_dots else laziness.order_in_library(name, parameters, passed, context)
    positional, keywords = arranged(passed, parameters, order, function.positional_only)
    found = built(callee_, node, positional, keywords, context)
    if (
        has_dots
        and name not in library.NAMES_AS_DATA
        and _needs_matching(function, positional, keywords, context)
    ):
        return ast.Call(context.library("r_call"), [found.func, *found.args], found.keywords)
    _protect_callback(node, found, positional, keywords, context)
    return found


def _must_wait(node: Node, context: Context) -> bool:
    """Whether evaluating this needlessly might show: it has effects, or a subscript that may be out of bounds."""
    risky = (is_call(part, "[", "[[") and not context.plan.is_plain(part) for part in walk(node))
    return context.has_effects(node) or any(risky)


def _needs_matching(
    function: Signature, positional: list[Passed], keywords: list[Passed], context: Context
) -> bool:
    """Whether Python might not match what comes through `...` as R does."""
    leading = function.parameters[: len(positional) - 1]
    spelled = {python_keyword(word) for word in context.keywords}
    displaced = (spelled | {argument.parameter for argument in keywords}) & set(leading) - {DOTS}
    unknown = spelled - set(function.parameters)
    return bool(displaced) or any(
        name[:end] in unknown for name in function.parameters for end in range(1, len(name))
    )


def _labelled(node: Call, function: ast.expr, passed: list[Passed], context: Context) -> ast.expr:
    if any(map(is_dots, node.operands)):
        raise Refusal(node.place, "named arguments before `...` are not supported here; put them after it")
    values = [argument for argument in passed if argument.parameter == DOTS]
    found = built(
        context.library("r_labelled"), node, values, [a for a in passed if a.parameter != DOTS], context
    )
    found.args[:0] = [function, ast.List([ast.Constant(str(argument.keyword or "")) for argument in values])]
    return found


def _extra_keyword(
    node: Call, name: str, function: Signature, argument: Argument, context: Context
) -> str | Variable | None:
    """The keyword for an argument that is none of the function's parameters, or a refusal."""
    keyword, value, place = argument
    if not keyword:
        if not (function.more_positions or is_dots(value) or any(map(is_dots, node.operands))):
            raise context.refuse(
                place, f"rstyle's {name}() takes fewer arguments by position; name this one", node.operands
            )
        is_vector = (
            isinstance(value, Name) and not is_dots(value) and not context.plan.is_plain(value, Role.LABEL)
        )
        return (
            library.r_name(getattr(value, "name", "")) if name in ("cbind", "rbind") and is_vector else None
        )
    if name in library.NAMES_AS_DATA and function.more_keywords:
        return keyword
    known = library.keywords(function)
    if python_keyword(keyword) in known:
        return python_keyword(keyword)
    if function.more_keywords and not library.is_graphic(function) and name not in ("sum", "min", "max"):
        return _callback_keyword(node, argument, context)
    if len(
        abbreviated := [word for word in known if word.startswith(keyword.replace(".", "_"))]
    ) == 1 and library.is_graphic(function):
        return abbreviated[0]
    nearest = str(unknown_keyword(name, python_keyword(keyword[:60]), known)).partition("Did you mean ")[2]
    advice = f"remove it, or did you mean {nearest.replace('_', '.')}" if nearest else "remove it"
    raise context.refuse(
        place, f"rstyle's {name}() has no argument {keyword[:60]!r}; {advice}", node.operands
    )


def _callback_keyword(node: Call, argument: Argument, context: Context) -> str | Variable:
    """The keyword for an argument that `sapply`, `integrate` or the like hands on to its function."""
    keyword, callbacks = str(argument.name), list(context.plan.callees.get(node.function, [None]))
    target = callbacks[0] if len(callbacks) == 1 else None
    try:
        if isinstance(target, Function):
            parameter = match_arguments(target.names, [keyword])[0]
            if parameter in target.names:
                return (
                    context.scopes.of[target].variables[parameter]
                    if parameter != DOTS
                    else _dots_keyword(keyword, target)
                )
        elif target and (function := library.signature(target)):
            parameter = library.match(function, [keyword])[0]
            return (
                parameter
                if parameter != DOTS
                else _extra_keyword(
                    Call(node.place, Name(node.place, target), []), target, function, argument, context
                )
                or keyword
            )
        else:
            return python_keyword(keyword)
    except TypeError as error:
        raise Refusal(argument.place, str(error)) from None
    raise Refusal(
        argument.place, f"neither {node.name}() nor its function has an argument {keyword[:60]!r}; remove it"
    )


def _protect_callback(
    node: Call, found: ast.Call, positional: list[Passed], keywords: list[Passed], context: Context
) -> None:
    """In `sapply(1:3, f, x = 2)`, R gives the elements to the first parameter of f that is not x."""
    handed_on = [argument.keyword for argument in keywords if argument.parameter == DOTS]
    callbacks = context.plan.callees.get(node.function, {None})
    if not handed_on or node.name not in (
        "sapply",
        "lapply",
        "vapply",
        "apply",
        "tapply",
        "outer",
        "mapply",
        "sweep",
    ):
        return
    filled = (
        1 + (node.name in ("outer", "sweep")) + sum(argument.parameter == DOTS for argument in positional)
    )
    leading: list[object] = []
    if len(callbacks) == 1 and isinstance(target := next(iter(callbacks)), Function):
        leading += [context.scopes.of[target].variables[name] for name in target.names[:filled]]
    elif len(callbacks) == 1 and isinstance(target, str) and (function := library.signature(target)):
        leading += function.parameters[:filled]
    if leading and not any(keyword in leading for keyword in handed_on):
        return
    for position, argument in enumerate(positional + keywords):
        if argument.parameter == "FUN":
            holder = found.keywords[position - len(positional)] if position >= len(positional) else None
            value = holder.value if holder else found.args[position]
            matching = function_of([], _passing_on(context.library("r_call"), value), dots=True)
            if holder:
                holder.value = matching
            else:
                found.args[position] = matching
