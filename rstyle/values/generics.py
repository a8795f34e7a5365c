"""The one registry of generic functions: printing, formatting, summaries, plots, operators and subscripts.

rstyle's methods are registered beside their subject, for one or more of R's class names, or as the default.
They take and give whatever suits their callers: a "print" method returns its text, for example.

A user's methods (see `language/methods.py`) take and give what R's do. Where the two differ, a "bridge" lets
rstyle's code call a user's method as if it were one of its own.
"""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

from rstyle.loading import WAITING, load

Method = TypeVar("Method", bound=Callable[..., Any])

_METHODS: defaultdict[str, dict[str, Callable[..., Any]]] = defaultdict(dict)
USERS_METHODS: dict[tuple[str, str], Callable[..., Any]] = {}
"""By generic and class. It is usually empty, which is all that an ordinary call looks at."""
BRIDGES: dict[str, tuple[str, Callable[..., Any]]] = {}
"""For some of rstyle's generics: R's name for it, and the method that calls a user's."""
PARTLY_BUILT: set[str] = set()
"""Classes of list that have more fields in R. To read one that is absent is an error, where R gives NULL."""

GROUPS = {
    "Ops": "+ - * / ^ %% %/% & | ! == != < <= >= >",
    "Math": "abs sign sqrt floor ceiling trunc round signif exp log expm1 log1p log2 log10 cos sin tan acos"
    " asin atan cosh sinh tanh acosh asinh atanh lgamma gamma digamma trigamma cumsum cumprod cummax cummin",
    "Summary": "all any sum prod min max range",
}
GROUP_OF = {generic: group for group, members in GROUPS.items() for generic in members.split()}
_SUBSCRIPTS = {"[", "[[", "$", "[<-", "[[<-", "$<-"}
INTERNAL = {
    *GROUP_OF, *_SUBSCRIPTS, "c", "length", "dim", "names", "rep", "unlist", "is.na", "as.character",
    "as.numeric", "as.integer", "as.logical",
}  # fmt: skip
"""The generics that look only at a class attribute. Others also find methods for "numeric" or "default"."""
GENERICS = INTERNAL | {
    "print", "format", "toString", "summary", "str", "plot", "lines", "points", "hist", "barplot", "boxplot",
    "mean", "median", "quantile", "sort", "rev", "unique", "head", "tail", "t", "seq", "diff", "cut", "split",
    "merge", "subset", "transform", "levels", "all.equal", "as.list", "as.matrix", "as.data.frame", "predict",
    "residuals", "fitted", "coef", "confint", "vcov", "anova", "update", "logLik", "conditionMessage",
    "density", "duplicated", "scale", "weighted.mean", "deviance", "nobs", "weights", "df.residual",
    "formula", "terms", "extractAIC", "AIC", "BIC", "drop1", "add1", "model.matrix", "simulate", "alias",
    "hatvalues", "rstandard", "rstudent", "cooks.distance", "influence",
}  # fmt: skip
"""Those of rstyle's functions, by their names in R, that call a user's methods."""


class Dispatch(NamedTuple):
    """A call of a generic that has reached a method."""

    generic: str
    classes: tuple[str, ...]
    """Those that are still to be tried."""
    fallback: Callable[..., Any] | None
    """rstyle's function, which comes after the user's methods."""
    method: Callable[..., Any] | None
    """The user's, or None once the call has gone on to the fallback."""
    args: tuple[Any, ...]
    kwargs: dict[str, Any]


RUNNING: ContextVar[Dispatch | None] = ContextVar("running", default=None)


def method(generic: str, *classes: str) -> Callable[[Method], Method]:
    """Register a function as the generic's method for those classes, or with none as its default."""

    def register(function: Method) -> Method:
        _METHODS[generic].update(dict.fromkeys(classes or ["default"], function))
        return function

    return register


def classes_of(x: object) -> tuple[str, ...]:
    """The value's class attribute, most specific first. A plain vector or list has none."""
    classes: tuple[str, ...] = getattr(x, "_attributes", {}).get("class", ())
    return classes


def inherits(x: object, name: str) -> bool:
    """Whether the name is among the value's classes."""
    return name in classes_of(x)


def own_method(generic: str, x: object) -> Callable[..., Any] | None:
    """The generic's method for the first of the value's classes that has one."""
    if USERS_METHODS and generic in BRIDGES and has_users_method(BRIDGES[generic][0], x):
        return BRIDGES[generic][1]
    for name in classes_of(x):
        if name in _METHODS[generic] or (WAITING and _arrives(generic, name)):
            return _METHODS[generic][name]
    return None


def _arrives(generic: str, name: str) -> bool:
    """Whether a folder that is still to be loaded has the method, as for a result that was unpickled.

    A class's methods come with the one that prints it, so a class that can be printed has no more to come.
    """
    while WAITING and name not in _METHODS["print"]:
        load(WAITING[0])
    return name in _METHODS[generic]


def find_method(generic: str, *values: object) -> Callable[..., Any]:
    """The method of the first value that has its own, and otherwise the default."""
    for x in values:
        if found := own_method(generic, x):
            return found
    return _METHODS[generic]["default"]


def operate(symbol: str, *operands: object) -> Any:
    """R's operator of that symbol, on one or two values of any kind."""
    if USERS_METHODS:
        for x in operands:
            if has_users_method(symbol, x):
                return dispatch(symbol, classes_of(x), functools.partial(operate, symbol), operands, {})
    return find_method(symbol, *operands)(*operands)


def first_users_method(
    generic: str, classes: tuple[str, ...]
) -> tuple[Callable[..., Any] | None, tuple[str, ...]]:
    """The user's method for the first class that has one, unless rstyle's is earlier; and the rest."""
    for position, name in enumerate(classes, 1):
        found = USERS_METHODS.get((generic, name)) or USERS_METHODS.get((GROUP_OF.get(generic, ""), name))
        if found or name in _METHODS[generic] or (WAITING and _arrives(generic, name)):
            return found, classes[position:]
    return None, ()


def has_users_method(generic: str, x: object) -> bool:
    """Whether one applies to the value's class attribute, and has not already passed this value on."""
    return bool(USERS_METHODS and first_users_method(generic, classes_of(x))[0]) and not _passed_on(
        generic, x
    )


def awaits_dispatch(x: object) -> bool:
    """Whether a subscript of the value must first be offered to the user's methods."""
    return bool(classes_of(x)) and not _passed_on("[", x)


def _passed_on(generic: str, x: object) -> bool:
    """rstyle's subscripts call one another, so a value that is passed on to one is passed on to all."""
    call = RUNNING.get()
    if not call or call.method or not any(x is each for each in call.args):
        return False
    return call.generic == generic or (call.generic in _SUBSCRIPTS and generic in _SUBSCRIPTS)


def dispatch(
    generic: str,
    classes: tuple[str, ...],
    fallback: Callable[..., Any] | None,
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
) -> Any:
    """Call the user's first method for these classes, or else the fallback."""
    found, rest = first_users_method(generic, classes)
    return run(Dispatch(generic, rest, fallback, found, args, kwargs))


def run(call: Dispatch) -> Any:
    if not (function := call.method or call.fallback):
        raise TypeError(f"no more methods for {call.generic!r}")
    token = RUNNING.set(call)
    try:
        return function(*call.args, **call.kwargs)
    finally:
        RUNNING.reset(token)


@contextmanager
def fresh_methods() -> Iterator[None]:
    """Start the block with none of the user's methods, and forget those that it registers."""
    before = USERS_METHODS.copy()
    USERS_METHODS.clear()
    try:
        yield
    finally:
        USERS_METHODS.clear()
        USERS_METHODS.update(before)


def is_table_of_cells(x: object) -> bool:
    """Whether it is a table with dimensions, if only one. R's summaries have the class, but none."""
    return inherits(x, "table") and not inherits(x, "summaryDefault")
