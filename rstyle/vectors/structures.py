"""Telling vectors from lists and arrays, and building them from their descriptions."""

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
