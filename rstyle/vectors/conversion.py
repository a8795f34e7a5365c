"""Changing a value's mode or shape: the `as_` functions."""

import re
from typing import Any

import numpy as np

from rstyle.printing.words import texts_of
from rstyle.values.atoms import (
    as_array,
    as_value,
    copy_of,
    elements,
    factor_numbers,
    is_scalar,
    join,
    method_for,
    mode_of,
    strings_of,
)
from rstyle.values.attributes import names_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import LONGEST_VECTOR, NA, ONE, as_choice
from rstyle.values.conditions import warn
from rstyle.values.environment import Environment
from rstyle.values.frame import DataFrame
from rstyle.values.generics import find_method, inherits, own_method
from rstyle.values.quoted import parts_of
from rstyle.values.rlist import RList
from rstyle.values.scalars import REAL_TYPES
from rstyle.values.shaping import (
    flat,
    logical_from,
    roomy,
    scalar_if,
    shaped,
    strings_from,
    with_dimnames,
)
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector

_DECIMAL = re.compile(r"[-+]?((\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|inf|infinity|nan)", re.ASCII | re.IGNORECASE)
_HEXADECIMAL = re.compile(r"[-+]?0x[\da-f]+(\.[\da-f]*)?(p[-+]?\d{1,3})?", re.ASCII | re.IGNORECASE)
TRUTHS = {"TRUE": 1.0, "true": 1.0, "True": 1.0, "T": 1.0}
TRUTHS |= {"FALSE": 0.0, "false": 0.0, "False": 0.0, "F": 0.0}


def _elements(x: Any) -> Any:
    """The value as a vector. A data frame, such as one row of another, gives its cells."""
    value = as_value(x)
    return (
        join([as_array(factor_numbers(part)) for part in value])
        if isinstance(value, DataFrame)
        else flat(value)
    )


def _parse(text: str | None) -> float | None:
    """The number that a string spells, or None if it spells none."""
    text = (text or "").strip()
    if _DECIMAL.fullmatch(text):
        return float(text)
    return float.fromhex(text) if _HEXADECIMAL.fullmatch(text) else NA if text in ("", "NA") else None


@traits("converted")
def as_numeric(x: Any, units: str | None = None) -> Any:
    """The elements as a vector of doubles. Strings are read, and a factor gives its level numbers, from 1.

    A difference of times is counted in its own units, or in `units`.

    >>> print_(as_numeric(c("1.5", "2e3")))
    [1]    1.5 2000.0
    """
    if type(x) in REAL_TYPES and units is None:
        return ONE * x
    if type(x) is Vector and x.ndim == 1 and x.dtype.kind in "bif" and not x._attributes and units is None:
        return new_vector(np.array(x, np.float64))
    if own := method_for("as.numeric", x):
        return own(x, units)
    if units is not None:
        raise TypeError("'units' is only for a difference of times")
    if isinstance(x, DataFrame) and x._rows.count > 1:
        raise TypeError("a data frame of several rows is no vector: pick a column, or use unlist()")
    value = as_array(factor_numbers(_elements(x)))
    array = np.asarray(value)
    if mode_of(value) == "character":
        parsed = [_parse(text) for text in strings_of(value)]
        if None in parsed:
            warn("NAs introduced by coercion")
        array = np.array([NA if number is None else number for number in parsed])
    elif mode_of(value) == "complex" and array.imag.any():
        warn("imaginary parts discarded in coercion")
    return scalar_if(is_scalar(x), array.real.astype(np.float64))


@traits("converted", of="integer")
def as_integer(x: Any) -> Any:
    """The elements without their fractions, as integers.

    >>> print_(as_integer(c(2.7, -2.7)))
    [1]  2 -2
    """
    if type(x) in REAL_TYPES and -LONGEST_VECTOR <= x <= LONGEST_VECTOR:
        return np.int64(x)
    numbers = np.trunc(np.atleast_1d(as_numeric(x)))
    valid = np.abs(numbers) <= LONGEST_VECTOR
    if (~valid & ~np.isnan(numbers)).any():
        warn("NAs introduced by coercion to integer range")
    whole = numbers.astype(np.int64) if valid.all() else np.where(valid, numbers + 0.0, NA)
    return scalar_if(is_scalar(x), new_vector(whole, "integer"))


@traits("converted", of="logical")
def as_logical(x: Any) -> Any:
    """The elements as a logical vector. Any number but 0 is true, as are "TRUE", "true" and "T".

    >>> print_(as_logical(c(0, 2, NA)))
    [1] FALSE  TRUE    NA
    """
    array = np.asarray(as_array(_elements(x)))
    if array.dtype.hasobject:
        array = np.array([TRUTHS.get(text, NA) for text in array.tolist()])
    return scalar_if(is_scalar(x), logical_from(array != 0, np.isnan(array)))


@traits("converted", of="character")
def as_character(x: Any) -> Any:
    """The elements as strings, with numbers to 15 significant digits.

    >>> print_(as_character(c(1, 1 / 4, 1e5)))
    [1] "1"     "0.25"  "1e+05"
    """
    return scalar_if(is_scalar(x), strings_from(texts_of(x)))


@traits("list")
def as_list(x: Any) -> RList:
    """The elements as a list, with their names.

    >>> print_(as_list(c(a=1, b=2)).b)
    [1] 2
    """
    if isinstance(x, Environment):
        return x._as_list()
    value = x if isinstance(x, list | tuple) else as_value(parts_of(x))
    if isinstance(value, Factor):
        return RList([value.recoded(np.array([code])) for code in value.codes], value.names)
    return RList(elements(value.__copy__() if isinstance(value, DataFrame) else value), names_of(value))


@traits("converted", of="same", unless="mode")
def as_vector(x: Any, mode: str = "any") -> Any:
    """The elements, column by column, without names or dimensions.

    >>> print_(as_vector(matrix(seq(1, 4), 2)))
    [1] 1 2 3 4
    """
    converters = {"numeric": as_numeric, "double": as_numeric, "integer": as_integer, "logical": as_logical}
    converters |= {"character": as_character, "list": as_list}
    if (mode := as_choice(mode, "mode", ["any", *converters])) != "any":
        return converters[mode](x)
    value = as_value(x)
    if x is None or mode_of(value) == "list":
        return as_list(copy_of(x)) if isinstance(value, DataFrame) else copy_of(x)
    return scalar_if(is_scalar(x), shaped(as_array(value), (-1,)).copy())


@traits("matrix", of="same")
def as_matrix(x: Any, *, iters: bool = False, chains: bool = False) -> Any:
    """A matrix as it is, and anything else as a single column.

    coda's chains are put one below the other, after a column of `chains` and one of `iters` if asked.

    >>> print_(dim(as_matrix(c(1, 2, 3))))
    [1] 3 1
    """
    if iters or chains:
        if not (inherits(x, "mcmc") or inherits(x, "mcmc.list")):
            raise TypeError("'iters' and 'chains' are for coda's chains")
        return find_method("as.matrix", x)(x, iters, chains)
    if own := own_method("as.matrix", x):
        return own(x)
    value = roomy(as_array(x))
    if value.ndim == 2:
        return value if isinstance(x, DataFrame) else value.copy()
    return with_dimnames(shaped(value, (-1, 1)).copy(), [names_of(value), None])
