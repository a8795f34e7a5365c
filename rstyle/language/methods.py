"""A user's own generics and methods: R's S3 system."""

import contextlib
import copy
import functools
import inspect
import io
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.language.calls import r_call
from rstyle.language.classes import unclass
from rstyle.language.spelling import public_name
from rstyle.language.subscripts import r_index
from rstyle.printing.encodings import write_out
from rstyle.printing.layouts import default_text, print_
from rstyle.printing.words import as_string
from rstyle.strings.formatting import format_
from rstyle.values.atoms import strings_of
from rstyle.values.attributes import classed, dimnames_of, names_of
from rstyle.values.classes import call_generic, classes_to_try, implicit_classes, subject_of
from rstyle.values.conditions import warn
from rstyle.values.generics import (
    BRIDGES,
    RUNNING,
    USERS_METHODS,
    Dispatch,
    dispatch,
    first_users_method,
    run,
)
from rstyle.values.keywords import PUBLISHED
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector
from rstyle.values.visibility import invisible
from rstyle.vectors.conversion import as_character

_UNSET: Any = object()
_FITS = {"lm": ("lm",), "glm": ("glm", "lm"), "aov": ("aov", "lm")}
REACHABLE_CLASSES = ("default", "data.frame", "factor", "table", *_FITS)
"""Those for which `getS3method` gives rstyle's own function."""


@pure
def S3method(generic: str, class_: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """A decorator that makes a function the generic's method for a class, as R does for `print.coin`.

    The generic goes by its name in R: one made by `UseMethod`, a function such as "print" or "as.character",
    an operator such as "+" or "[", or one of the groups "Ops", "Math" and "Summary".

    >>> @S3method("print", "coin")
    ... def print_coin(x):
    ...     cat("a coin showing", x.side, "\\n")
    >>> structure(list_(side="heads"), class_="coin")
    a coin showing heads
    """
    key = as_string(generic, "generic"), as_string(class_, "class_")

    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def matched(*args: Any, **kwargs: Any) -> Any:
            return r_call(function, *args, **kwargs) if kwargs else function(*args)

        @functools.wraps(function)
        def called_by_name(*args: Any, **kwargs: Any) -> Any:
            classes = classes_to_try(generic, subject_of(generic, args, kwargs))
            later = classes[classes.index(class_) + 1 :] if class_ in classes else classes
            return run(Dispatch(generic, later, library_function(generic), matched, args, kwargs))

        USERS_METHODS[key] = matched
        return called_by_name

    return register


def library_function(name: str) -> Callable[..., Any] | None:
    """rstyle's function for a name in R, as it is before any user's method."""
    found = PUBLISHED.get(public_name(name) or "")
    return inspect.unwrap(found) if inspect.isfunction(found) else None


@pure
def UseMethod(generic: str, object: Any = _UNSET) -> Callable[..., Any]:
    """A function that passes its arguments to the method for the class of the first, or of `object`.

    >>> area = UseMethod("area")
    >>> @S3method("area", "square")
    ... def area_square(shape):
    ...     return shape.side**2
    >>> area(structure(list_(side=3), class_="square"))
    9
    """
    name = as_string(generic, "generic")

    def call(*args: Any, **kwargs: Any) -> Any:
        classes = implicit_classes(subject := subject_of(name, args, kwargs) if object is _UNSET else object)
        if not any((name, each) in USERS_METHODS for each in (*classes, "default")):
            classes = implicit_classes(float(subject)) if type(subject) is int else classes  # as R reads a 5
            shown = f"c({', '.join(map(repr, classes))})" if classes[1:] else classes[0]
            raise TypeError(f'no applicable method for {name!r} applied to an object of class "{shown}"')
        found, later = first_users_method(name, (*classes, "default"))
        return run(Dispatch(name, later, library_function(name), found, args, kwargs))

    call.__name__ = call.__qualname__ = vars(call)["generic"] = name
    return call


def _running(function: str) -> Dispatch:
    if not (call := RUNNING.get()) or not call.method:
        raise ValueError(f"{function}() is called from outside a method")
    return call


@traits(effects=True)
def NextMethod(generic: str | None = None, object: Any = None, *args: Any, **kwargs: Any) -> Any:
    """Within a method, call that of the next class with the same arguments as they now stand, and any given.

    As in R, the call that is under way decides the generic and the object, whatever is given for them.

    >>> @S3method("toString", "metres")
    ... def toString_metres(x):
    ...     return paste(NextMethod(), "m")
    >>> toString(structure(c(1, 2), class_="metres"))
    '1, 2 m'
    """
    call = _running("NextMethod")
    given, named = _current_arguments(call)
    if call.fallback and not first_users_method(call.generic, call.classes)[0]:
        named = _for_default(named, call)
    return dispatch(call.generic, call.classes, call.fallback, (*given, *args), named | kwargs)


def _for_default(named: dict[str, Any], call: Dispatch) -> dict[str, Any]:
    """R's default methods have `...`, which swallows what was meant for an earlier method."""
    default, own = (inspect.signature(each).parameters for each in (call.fallback, call.method))  # type: ignore[arg-type]
    if any(each.kind is each.VAR_KEYWORD for each in default.values()):
        return named
    if extra := [name for name in named if name not in default and name not in own]:
        warn(f"extra arguments {', '.join(map(repr, extra))} will be disregarded")
    return {name: value for name, value in named.items() if name in default}


def _current_arguments(call: Dispatch) -> tuple[list[Any], dict[str, Any]]:
    """The arguments of the call, with whatever the method has since assigned to its parameters."""
    code = getattr(inspect.unwrap(call.method), "__code__", None)  # type: ignore[arg-type]
    frame: Any = sys._getframe()
    while frame and frame.f_code is not code:
        frame = frame.f_back
    if not frame or not code:
        return list(call.args), call.kwargs
    parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    now = {name: frame.f_locals[name] for name in parameters if name in frame.f_locals}
    leading = [name for name in parameters[: code.co_argcount] if name not in call.kwargs]
    given = [now.get(name, value) for name, value in zip(leading, call.args, strict=False)]
    return [*given, *call.args[len(given) :]], {name: now.get(name, x) for name, x in call.kwargs.items()}


@pure
def current_generic() -> str:
    """R's `.Generic`: within a method, the name of the function or operator that was called.

    >>> @S3method("Ops", "shy")
    ... def Ops_shy(e1, e2):
    ...     return paste("no", current_generic())
    >>> structure(1, class_="shy") < 2
    'no <'
    """
    return _running("current_generic").generic


@pure
def getS3method(f: str, class_: str, optional: bool = False) -> Callable[..., Any] | None:
    """The generic's method for a class. So R's `print.default` is `getS3method("print", "default")`.

    >>> getS3method("print", "default")(pi, digits=3)
    [1] 3.14
    """
    found, fallback = USERS_METHODS.get((f, class_)), library_function(f)
    if (f, class_) == ("print", "default") and not found:
        return _print_plainly
    if fallback and class_ in _FITS and not found:  # `summary.lm` of an aov takes it for an lm
        return lambda fit, *args, **kwargs: fallback(classed(copy.copy(fit), *_FITS[class_]), *args, **kwargs)
    if found or (fallback and class_ in REACHABLE_CLASSES):
        later = () if class_ == "default" else ("default",)
        return lambda *args, **kwargs: run(Dispatch(f, later, fallback, found, args, kwargs))
    if not optional:
        raise ValueError(f"S3 method '{f}.{class_}' not found")
    return None


def _print_plainly(x: Any, digits: int | None = None, **options: Any) -> Any:
    write_out(default_text(x, digits, **options) + "\n")
    return invisible(x)


# The bridges, by which rstyle's own code reaches a user's methods.


def _printed(x: Any, digits: int | None = None, **_: Any) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as console:
        call_generic("print", print_, (x,), {} if digits is None else {"digits": digits})
    return console.getvalue().removesuffix("\n")


def _subscripted(x: Any, key: Any) -> Any:
    """Python's `x[key]` as R's, whose subscripts count from 1."""
    keys = key if type(key) is tuple else (key,)
    is_grid = isinstance(x, Vector) and x.ndim > 1
    if is_grid and np.ndim(key) > 1:
        return r_index(x, key)
    axes = list(zip(x.shape, dimnames_of(x), strict=True)) if is_grid else [(len(x), names_of(x))]
    picked = [Vector(np.arange(1, n + 1), names)[part] for (n, names), part in zip(axes, keys, strict=False)]
    return r_index(x, *(np.asarray(part) for part in picked), *[...] * (len(axes) - len(picked)))


def _strings(x: Any) -> list[str | None]:
    return strings_of(unclass(call_generic("as.character", as_character, (x,), {})))


def _formatted(x: Any, **options: Any) -> Any:
    return call_generic("format", format_, (x,), options)


BRIDGES.update({"print": ("print", _printed), "[": ("[", _subscripted)})
BRIDGES.update(strings=("as.character", _strings), format=("format", _formatted))
