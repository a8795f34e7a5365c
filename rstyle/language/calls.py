"""R's rules for calls: which parameter takes each argument, and what is evaluated and shown."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rstyle.printing.layouts import print_
from rstyle.values.atoms import as_array, as_value
from rstyle.values.classes import call_generic, goes_to_user
from rstyle.values.coerce import ONE
from rstyle.values.generics import USERS_METHODS, classes_of
from rstyle.values.keywords import as_label
from rstyle.values.rlist import RList
from rstyle.values.scalars import DOUBLE_TYPES, INTEGER_TYPES, NA
from rstyle.values.traits import UNDECLARED, traits_of
from rstyle.values.vector import Vector
from rstyle.vectors.combine import unlist
from rstyle.vectors.selection import ifelse

DOTS = "..."
_LARGEST = 1.7e308


def formals(function: Callable[..., Any]) -> list[str]:
    """A Python function's parameters as R would list them. Those after "..." match only in full."""
    found: list[str] = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind >= parameter.VAR_POSITIONAL and DOTS not in found:
            found.append(DOTS)
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            found.append(parameter.name)
    return found


def match_arguments(parameters: Sequence[str], keywords: Sequence[str | None]) -> list[str]:
    """The parameter that takes each argument: by its full name, then by abbreviation, then by position.

    An argument that none takes gets "...", whether or not that is among the parameters.
    """
    known = set(parameters)
    taken = [keyword if keyword and keyword in known else DOTS for keyword in keywords]
    exact = set(taken)
    if len(exact - {DOTS}) + taken.count(DOTS) < len(taken):
        raise TypeError("an argument is given twice")
    leading = parameters[: parameters.index(DOTS)] if DOTS in known else parameters
    free = [parameter for parameter in leading if parameter not in exact]
    for position, keyword in enumerate(keywords):
        if keyword and taken[position] == DOTS:
            matches = [parameter for parameter in free if parameter.startswith(keyword)]
            if len(matches) > 1:
                raise TypeError(f"the argument {keyword!r} could be any of {', '.join(map(repr, matches))}")
            if matches:
                taken[position] = matches[0]
                free.remove(matches[0])
    remaining = iter(free)
    return [name if keyword else next(remaining, DOTS) for name, keyword in zip(taken, keywords, strict=True)]


def r_call(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Call a function as R would: keywords, which may be abbreviated, are matched before positions.

    >>> r_call(lambda centre, x: x - centre, 10, cen=3)
    7
    """
    parameters, traits = formals(function), traits_of(function)
    for keyword in [] if traits.labels else [word for word in kwargs if "." in word]:
        spelled = keyword.replace(".", "_")
        if traits is not UNDECLARED or any(parameter.startswith(spelled) for parameter in parameters):
            kwargs[spelled] = kwargs.pop(keyword)
    keywords = [*[None] * len(args), *kwargs]
    matched = list(
        zip(match_arguments(parameters, keywords), keywords, [*args, *kwargs.values()], strict=True)
    )
    named = {keyword if name == DOTS else name: value for name, keyword, value in matched}
    extra = [value for name, keyword, value in matched if name == DOTS and not keyword]
    leading = parameters[: parameters.index(DOTS)] if DOTS in parameters else parameters
    positional = [*(named.pop(name) for name in leading), *extra] if extra else []
    return function(*positional, **{name: value for name, value in named.items() if name})


def r_labelled(function: Callable[..., Any], labels: Sequence[str], /, *values: Any, **options: Any) -> Any:
    """Call `c`, `list_`, `cbind` or the like with labels that keywords cannot give: repeated or blank.

    >>> names(r_labelled(c, ["a", "", "a"], 1, 2, 3))
    [1] "a" ""  "a"
    """
    return function(**dict(zip(map(as_label, labels), values, strict=True)), **options)


def r_function(*candidates: Any) -> Any:
    """The first candidate that is a function: R passes over a variable `c` when it looks for `c(...)`.

    >>> print_(r_function(5, c)(1, 2))
    [1] 1 2
    """
    for candidate in candidates:
        if callable(candidate):
            return candidate
    raise TypeError("attempt to apply a non-function")


def r_ifelse(test: Any, yes: Callable[[], Any], no: Callable[[], Any]) -> Any:
    """`ifelse` that, like R's, evaluates an alternative only if some element needs it.

    >>> print_(r_ifelse(c(True, True), lambda: 1, lambda: stop("never called")))
    [1] 1 1
    """
    flags = np.asarray(as_array(test, "test"), np.float64)
    return ifelse(test, yes() if (abs(flags) > 0).any() else NA, no() if (flags == 0).any() else NA)


class _Promise:
    def __init__(self, evaluate: Callable[[], Any]) -> None:
        self.evaluate = evaluate

    @functools.cached_property
    def value(self) -> Any:
        return self.evaluate()


def r_lazy(evaluate: Callable[[], Any]) -> Any:
    """An argument that is evaluated as in R: once, when `r_force` first asks for it, or never.

    >>> x = r_lazy(lambda: r_print(2))
    >>> r_force(x) + r_force(x)
    [1] 2
    4
    """
    return _Promise(evaluate)


def r_force(x: Any) -> Any:
    """The value of an argument, whether or not `r_lazy` made it.

    >>> r_force(r_lazy(lambda: 1)), r_force(2)
    (1, 2)
    """
    return x.value if type(x) is _Promise else x


def r_operands(*arguments: Any) -> Any:
    """A function's arguments, made fit for Python's operators: each is a finite NumPy double, or a Vector.

    >>> x, flag = r_operands(0, True)
    >>> print_(flag / x)
    [1] Inf
    """
    if len(arguments) > 1:
        return map(r_operands, arguments)
    x = arguments[0]
    if type(x) in DOUBLE_TYPES:
        if -_LARGEST <= x <= _LARGEST:
            return x if type(x) is np.float64 else ONE * x
    elif type(x) is Vector or x is ... or callable(x) or classes_of(x):
        return x
    elif type(x) in INTEGER_TYPES and x:  # as a double, 0 might gain a sign
        return ONE * x
    elif type(x) is _Promise:
        return _Promise(lambda: r_operands(x.value))
    value = as_value(np.empty(0, bool) if x is None else x)
    return unlist(value) if type(value) is RList and not classes_of(value) else value


def r_print(x: Any, /, *args: Any, **options: Any) -> Any:
    """`print_` that, like R's `print`, returns its argument.

    >>> y = r_print(2)
    [1] 2
    """
    if USERS_METHODS and goes_to_user("print", (x,), {}):
        return call_generic("print", print_, (x, *args), options)
    print_(x, *args, **options)
    return x


def r_show(x: Any) -> None:
    """Print a value as R's top level does, taking None for the invisible NULL of `cat` or of a loop.

    >>> r_show(None); r_show(2)
    [1] 2
    """
    value, is_visible = _last_marked.pop() if _last_marked else (None, False)
    if is_visible if value is x else x is not None:
        r_print(x)


_last_marked: list[tuple[Any, bool]] = []


def r_visible(x: Any, is_visible: bool) -> Any:
    """A function's result, with a note to `r_show` of whether R would print it.

    >>> r_show(r_visible(2, False)); r_show(r_visible(None, True))
    NULL
    """
    _last_marked[:] = [(x, is_visible)]
    return x
