"""The error for a misspelled keyword, which names the nearest real one."""

import functools
import inspect
from collections.abc import Iterable
from typing import Any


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
    return sorted(names)


def _suggesting_keywords(function: Any) -> Any:
    """Wrap a public function so that Python's error for an unknown keyword gains a suggestion."""
    if not inspect.isfunction(function) or function.__code__.co_flags & inspect.CO_VARKEYWORDS:
        return function
    code = function.__code__
    known = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]

    @functools.wraps(function)
    def public(*args: Any, **kwargs: Any) -> Any:
        if not kwargs:
            return function(*args)
        try:
            return function(*args, **kwargs)
        except TypeError:
            for keyword in kwargs:
                if keyword not in known:
                    raise unknown_keyword(function.__name__, keyword, known) from None
            raise

    public.__module__ = "rstyle"  # where pickle finds it
    return public
