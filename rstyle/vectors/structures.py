"""Telling vectors from lists and arrays, and building them from their descriptions."""

import copy
from typing import Any

import numpy as np

from rstyle.values.atoms import as_value, missing, mode_of, take
from rstyle.values.attributes import names_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA, as_flag
from rstyle.values.operators import as_in_r
from rstyle.values.rlist import RList
from rstyle.values.shaping import flat
from rstyle.values.traits import predicate, pure, traits
from rstyle.values.vector import Vector
from rstyle.vectors.combine import c
from rstyle.vectors.factors import as_factor, ordered
from rstyle.vectors.labels import dim
from rstyle.vectors.sequences import rep, seq_len


@predicate
def is_atomic(x: Any) -> bool:
    """Whether the value is a vector, matrix or factor, and no list.

    >>> is_atomic(c(1, 2)), is_atomic(list_(1, 2))
    (True, False)
    """
    if x is None or callable(x):
        return False
    return mode_of(as_value(x)) in ("logical", "numeric", "complex", "character", "factor")


@predicate
def is_array(x: Any) -> bool:
    """Whether the value has dimensions and is no data frame: a matrix, an array or a table.

    >>> is_array(diag(2)), is_array(c(1, 2))
    (True, False)
    """
    return not callable(x) and isinstance(value := as_value(x), Vector) and dim(value) is not None


@traits("number", of="logical")
def is_unsorted(x: Any, na_rm: bool = False, strictly: bool = False) -> Any:
    """Whether any element is less than the one before, or with `strictly` no greater.

    >>> print_(is_unsorted(c(1, 3, 2)))
    [1] TRUE
    """
    value = as_value(x)
    values = Vector(np.where(value.codes < 0, NA, value.codes)) if isinstance(value, Factor) else flat(value)
    known = np.flatnonzero(~missing(values))
    if len(values) > max(known.size, 1) and not as_flag(na_rm, "na_rm"):
        return c(NA)[0]
    falls = "<=" if as_flag(strictly, "strictly") else "<"
    return np.any(np.asarray(as_in_r(falls, take(values, known[1:]), take(values, known[:-1]))))


@traits("object", like="x")
def as_ordered(x: Any) -> Factor:
    """The value as an ordered factor. One that is so already keeps its unused levels.

    >>> as_ordered(c(2, 1))
    [1] 2 1
    Levels: 1 < 2
    """
    factor = as_factor(x)
    return factor if factor.ordered else ordered(factor)


@pure
def sequence(nvec: Any) -> Any:
    """The numbers from 1 to each element, end to end.

    >>> print_(sequence(c(2, 3)))
    [1] 1 2 1 2 3
    """
    return c(seq_len(0), *map(seq_len, flat(as_value(nvec, "nvec"))))


@pure
def inverse_rle(x: Any) -> Any:
    """The vector that has these runs.

    >>> print_(inverse_rle(rle(c(4, 4, 7))))
    [1] 4 4 7
    """
    if not isinstance(x, RList) or not {"values", "lengths"} <= {*(names_of(x) or ())}:
        raise TypeError("'x' must be a list of 'lengths' and 'values', as rle() gives")
    return rep(x["values"], x["lengths"])


@pure
def modifyList(x: Any, val: Any) -> Any:
    """A copy of the list with the named elements of `val` put in, at any depth. None removes one.

    >>> print_(names(modifyList(list_(a=1, b=2), list_(a=None, c=3))))
    [1] "b" "c"
    """
    if not isinstance(x, RList) or not isinstance(val, RList):
        raise TypeError("'x' and 'val' must be lists")
    result = copy.copy(x)
    for name, new in zip(names_of(val) or (), val, strict=False):
        old = result[name] if name in (names_of(result) or ()) else None
        if new is None and name in (names_of(result) or ()):
            del result[name]
        elif name and new is not None:
            result[name] = modifyList(old, new) if isinstance(old, RList) and isinstance(new, RList) else new
    return result
