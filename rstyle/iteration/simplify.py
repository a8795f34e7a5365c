"""R's way of turning a list of results into a vector, a matrix or an array."""

from typing import Any

import numpy as np

from rstyle.values.atoms import as_array, as_value, elements, join
from rstyle.values.attributes import Names, dimnames_of, names_of
from rstyle.values.coerce import as_choice, as_flag
from rstyle.values.rlist import RList
from rstyle.values.scalars import REAL_TYPES
from rstyle.values.shaping import cells_from, shaped, with_dimnames, with_names
from rstyle.values.traits import pure
from rstyle.values.vector import Vector, new_vector
from rstyle.vectors.combine import combine
from rstyle.vectors.sequences import length

_FLOATS = {float, np.float64}
_BARE = REAL_TYPES | {bool, np.bool_, str}


def pooled(results: list[Any]) -> Vector:
    """The elements of all results in one unnamed vector. Those of lists stay cells."""
    kinds = set(map(type, results))
    if kinds <= _FLOATS:
        return new_vector(np.array(results, np.float64))
    if kinds <= {bool, np.bool_}:
        return new_vector(np.array(results, bool))
    if kinds <= REAL_TYPES or kinds == {str}:
        return as_array(results)
    if kinds == {Vector} and all(result._type != "list" for result in results):
        return join(results)
    pool = combine(results, [""] * len(results), use_names=False)
    return cells_from(pool) if isinstance(pool, RList) else as_array(pool)


def common_length(results: list[Any]) -> int | None:
    """The length that all results have, or None if they differ."""
    lengths = {1} if set(map(type, results)) <= REAL_TYPES else set(map(length, results))
    return lengths.pop() if len(lengths) == 1 else None


def simplified(results: list[Any], names: Names, simplify: Any = True) -> Any:
    """A vector if each result has one element, a column for each if they have more, and otherwise a list.

    With `simplify="array"`, results of one shape are stacked along a new last dimension.
    """
    higher = isinstance(simplify, str) and as_choice(simplify, "simplify", ["array"])
    if not results or not (higher or as_flag(simplify, "simplify")):
        return RList(results, names)
    if set(map(type, results)) <= _BARE:
        return with_names(pooled(results), names)
    size = common_length(results)
    if size == 1:
        return combine(results, names or [""] * len(results))
    if not size:
        return RList(results, names)
    first = as_value(results[0])
    if (
        higher
        and isinstance(first, np.ndarray)
        and first.ndim > 1
        and len({np.shape(result) for result in results}) == 1
    ):
        shape, labels = first.shape, dimnames_of(first)
    else:
        shape, labels = (size,), (names_of(first),)
    return with_dimnames(shaped(pooled(results), (*shape, len(results))), [*labels, names])


@pure
def simplify2array(x: Any, higher: bool = True) -> Any:
    """A list's elements as a vector or as columns, as in `sapply`. With `higher`, matrices are stacked.

    >>> print_(dim(simplify2array(list_(diag(2), diag(2), diag(2)))))
    [1] 2 2 3
    """
    value = as_value(x)
    return simplified(list(elements(value)), names_of(value), "array" if as_flag(higher, "higher") else True)
