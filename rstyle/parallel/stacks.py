"""Many like results travel as one array, since pickling each costs more than a quick element does."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from rstyle.values.vector import Vector, new_vector

_LONGEST_ROW = 1000


class _Stack:
    """Is unpickled as what the function makes of the arguments."""

    def __init__(self, function: Callable[..., list[Any]], *args: Any) -> None:
        self._recipe = function, args

    def __reduce__(self) -> tuple[Any, ...]:
        return self._recipe


def _vectors(rows: Any, type: str | None, attributes: Mapping[str, Any]) -> list[Vector]:
    return [new_vector(row.copy(), type, dict(attributes)) for row in rows]


def stacked(results: list[Any]) -> Any:
    """Something that is unpickled as these results."""
    types = set(map(type, results))
    if types in ({np.float64}, {np.int64}, {np.bool_}):
        return _Stack(list, np.array(results))
    if types != {Vector}:
        return results
    first = results[0]
    model = first.shape, first.dtype, first._type, first._attributes
    is_plain = first.ndim == 1 and first.dtype.kind in "fib" and first._attributes.keys() <= {"names"}
    if (
        is_plain
        and first.size <= _LONGEST_ROW
        and all((x.shape, x.dtype, x._type, x._attributes) == model for x in results)
    ):
        return _Stack(_vectors, np.array(results), first._type, dict(first._attributes))
    return results
