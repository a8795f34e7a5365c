"""Searching a vector or list with a test."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.values.atoms import as_value, elements
from rstyle.values.coerce import as_flag
from rstyle.values.operators import as_function, as_in_r
from rstyle.values.scalars import NA_integer_
from rstyle.values.traits import traits


def _first(f: Any, items: list[Any], right: bool) -> int | None:
    test, places = as_function(f, "f"), range(len(items))
    ordered = reversed(places) if as_flag(right, "right") else places
    return next((at for at in ordered if as_flag(test(items[at]), "the value of f")), None)


@traits(calls={"f": "anything"})
def Position(f: Any, x: Any, right: bool = False, nomatch: Any = NA_integer_) -> Any:
    """Where the first element that passes the test `f` stands, counted from 1, or with `right` the last.

    >>> print_(Position(lambda v: v > 1, c(1, 5, 7)))
    [1] 2
    """
    at = _first(f, list(elements(as_value(x))), right)
    return nomatch if at is None else np.int64(at + 1)


@traits(calls={"f": "anything"})
def Find(f: Any, x: Any, right: bool = False, nomatch: Any = None) -> Any:
    """The first element that passes the test `f`, or with `right` the last.

    >>> print_(Find(lambda v: v > 1, c(1, 5, 7)))
    [1] 5
    """
    at = _first(f, items := list(elements(as_value(x))), right)
    return nomatch if at is None else items[at]


@traits(effects=True)
def Negate(f: Any) -> Callable[..., Any]:
    """The function that gives the opposite of the test `f`.

    >>> print_(Negate(is_na)(c(1, NA)))
    [1]  TRUE FALSE
    """
    test = as_function(f, "f")
    return lambda *args, **kwargs: as_in_r("!", test(*args, **kwargs))
