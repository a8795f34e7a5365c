"""Named arguments that go into a function's dots, and from there to some other function."""

import difflib

from rstyle.language.calls import DOTS, match_arguments
from rstyle.language.problems import Refusal
from rstyle.language.syntax import Argument, Function
from rstyle.translate import library
from rstyle.translate.analysis.plan import Target
from rstyle.translate.handlers.context import Context
from rstyle.translate.library import Signature, python_keyword
from rstyle.translate.scopes import Variable

_MOST_LISTED = 12


def _receivers(dots: Variable | None, context: Context) -> set[Target]:
    """The functions to which these dots are passed."""
    return {target for node in (dots.passed_to if dots else []) for target in context.targets(node)}


def _become_labels(dots: Variable | None, context: Context) -> bool:
    return any(isinstance(name, str) and library.traits(name).labels for name in _receivers(dots, context))


def keeps_labels(function: Function, context: Context) -> bool:
    return _become_labels(context.scopes.of[function].variables.get(DOTS), context)


def has_r_spelling(context: Context) -> bool:
    """Whether the dots in sight may have keywords such as "na.rm", since they also label a result."""
    return _become_labels(next(iter(context.scope.named(DOTS)), None), context)


def dots_keyword(argument: Argument, function: Function, context: Context) -> str:
    """The keyword for an argument that goes into the dots of one of the script's functions."""
    receivers = _receivers(context.scopes.of[function].variables.get(DOTS), context)
    for name in sorted(target for target in receivers if isinstance(target, str)):
        if receiver := library.signature(name):
            library_keyword(argument, name, receiver, set(), context)
    return str(argument.name) if keeps_labels(function, context) else python_keyword(str(argument.name))


def library_keyword(
    argument: Argument, name: str, function: Signature, callbacks: set[Target], context: Context
) -> str | Variable:
    """The keyword for a named argument of a library function, which may hand it on to one of `callbacks`."""
    keyword, known = str(argument.name), library.keywords(function)
    try:
        if (parameter := library.match(function, [keyword])[0]) != DOTS:
            return parameter
    except TypeError as error:
        raise Refusal(argument.place, f"{name}(): {error}") from None
    if function.traits.labels:
        return keyword
    if python_keyword(keyword) in known:
        return python_keyword(keyword)
    if function.traits.graphical:
        if len(longer := [word for word in known if word.startswith(keyword.replace(".", "_"))]) == 1:
            return longer[0]
    elif function.more_keywords and function.traits.shape != "number":  # those of `max` are for Python's own
        # `predict(fit, transf=exp, digits=2)` is given a function, but does not hand its keywords on to it.
        is_handed_on = len(callbacks) == 1 and name != "predict"
        return _handed_on(argument, name, next(iter(callbacks)) if is_handed_on else None, context)
    choices = [word.rstrip("_").replace("_", ".") for word in known]
    nearest = difflib.get_close_matches(keyword[:60], choices, n=1, cutoff=0.75)
    advice = "remove it"
    if nearest:
        advice += f", or did you mean {nearest[0]!r}?"
    elif 0 < len(choices) <= _MOST_LISTED:
        advice += f", or use one of {', '.join(choices)}"
    raise Refusal(argument.place, f"rstyle's {name}() has no argument {keyword[:60]!r}; {advice}")


def _handed_on(argument: Argument, name: str, callback: Target, context: Context) -> str | Variable:
    keyword = str(argument.name)
    if isinstance(callback, str) and (function := library.signature(callback)):
        return library_keyword(argument, callback, function, set(), context)
    if not isinstance(callback, Function):
        return python_keyword(keyword)
    try:
        [parameter] = match_arguments(callback.names, [keyword])
    except TypeError as error:
        raise Refusal(argument.place, str(error)) from None
    if parameter not in callback.names:
        message = f"neither {name}() nor its function has an argument {keyword[:60]!r}; remove it"
        raise Refusal(argument.place, message)
    variables = context.scopes.of[callback].variables
    return dots_keyword(argument, callback, context) if parameter == DOTS else variables[parameter]
