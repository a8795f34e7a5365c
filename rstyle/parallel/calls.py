"""From the arguments of the apply family to a list of items and a function of one item."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from rstyle.iteration.apply_family import as_arguments, mapply
from rstyle.values.attributes import Names, names_of
from rstyle.values.coerce import as_count
from rstyle.values.operators import as_function


class Call(NamedTuple):
    """How a job calls its function for each item."""

    function: Callable[..., Any]
    args: Sequence[Any] = ()
    kwargs: Mapping[str, Any] = {}
    takes_item: bool = True

    def of_item(self) -> Callable[[Any], Any]:
        function, args, kwargs, takes_item = self
        if not takes_item:
            return lambda _: function(*args, **kwargs)
        return (lambda item: function(item, *args, **kwargs)) if args or kwargs else function


def with_arguments(FUN: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> Call:
    return Call(as_function(FUN), args, kwargs)


def in_rows(
    FUN: Any, args: Sequence[Any], kwargs: dict[str, Any], MoreArgs: Any, USE_NAMES: bool
) -> tuple[Call, list[Any], Names]:
    """For the kin of `mapply`: a function of one row of arguments, the rows, and their names."""
    function, (fixed, keywords), rows = as_function(FUN), as_arguments(MoreArgs, "MoreArgs"), []

    def collect(*row: Any, **named: Any) -> None:
        rows.append((row, named))

    names = names_of(mapply(collect, *args, SIMPLIFY=False, USE_NAMES=USE_NAMES, **kwargs))
    return Call(lambda row: function(*row[0], *fixed, **row[1], **keywords)), rows, names


def replaying(results: Sequence[Any]) -> Callable[[Any], Any]:
    """A function that gives the results in turn, so that `vapply` or `apply` can check and arrange them."""
    rest = iter(results)
    return lambda _: next(rest)


def at_least_one(value: Any, name: str) -> int:
    if (count := as_count(value, name)) < 1:
        raise ValueError(f"'{name}' must be at least 1")
    return count
