"""What every public function does first: look for a user's method, and catch a misspelled keyword."""

import functools
import inspect
from collections.abc import Iterable
from typing import Any

from rstyle.values.classes import call_generic, goes_to_user
from rstyle.values.generics import GENERICS, USERS_METHODS

_GENERICS = {name.replace(".", "_"): name for name in GENERICS - {"c", "sum", "min", "max"}}
"""Those four are called too often to be wrapped for this alone, and look for a user's method themselves."""
PUBLISHED: dict[str, Any] = {}
"""All that `from rstyle import *` brings, for R code that is evaluated."""


class Label(str):
    """A keyword that is equal to no other, so that a call may have it twice."""

    __eq__, __hash__ = object.__eq__, object.__hash__


def unknown_keyword(function: str, keyword: str, known: Iterable[str]) -> TypeError:
    """The error to raise when `function` is given a keyword that is not among `known`."""
    import difflib

    def likeness(name: str) -> tuple[bool, float]:
        # R lets a name be cut short, so an abbreviation is the likeliest slip.
        return name.startswith(keyword), difflib.SequenceMatcher(None, keyword, name).ratio()

    nearest = max(known, key=likeness, default=None)
    advice = f" Did you mean {nearest!r}?" if nearest else ""
    return TypeError(f"{function}() got an unexpected keyword argument {keyword!r}.{advice}")


def publish(namespace: dict[str, Any]) -> list[str]:
    """Make the package's public functions suggest keywords, and list its public names."""
    names = [name for name, value in namespace.items() if name[0] != "_" and not inspect.ismodule(value)]
    # The translator's helpers are called by position, from inner loops.
    namespace.update({name: _suggesting_keywords(namespace[name]) for name in names if name[:2] != "r_"})
    PUBLISHED.update({name: namespace[name] for name in names})
    return sorted(names)


def _suggesting_keywords(function: Any) -> Any:
    """Wrap a public function so that it is generic if R's is, and an unknown keyword gets a suggestion."""
    if not inspect.isfunction(function):
        return function
    code, generic = function.__code__, _GENERICS.get(function.__name__.rstrip("_"))
    takes_any = code.co_flags & inspect.CO_VARKEYWORDS
    if takes_any and not generic:
        return function
    known = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]

    @functools.wraps(function)
    def public(*args: Any, **kwargs: Any) -> Any:
        if USERS_METHODS and generic and goes_to_user(generic, args, kwargs):
            return call_generic(generic, function, args, kwargs)
        if not kwargs:
            return function(*args)
        try:
            return function(*args, **kwargs)
        except TypeError:
            for keyword in kwargs:
                if keyword not in known and not takes_any:
                    raise unknown_keyword(function.__name__, keyword, known) from None
            raise

    public.__module__ = "rstyle"  # where pickle finds it
    return public
