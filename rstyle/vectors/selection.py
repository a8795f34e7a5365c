"""Picking elements: `which`, `head`, `tail`, `rev` and `ifelse`."""

from typing import Any

import numpy as np

from rstyle.values.atoms import as_array, as_value, factor_numbers, is_scalar, join, mode_of, take
from rstyle.values.attributes import attributes_of, dimlabels_of, dimnames_of, names_of
from rstyle.values.coerce import BOOL, FLOAT, ONE, as_flag, as_numbers, as_vector
from rstyle.values.foreign import refuse_other_labels
from rstyle.values.frame import DataFrame
from rstyle.values.generics import own_method
from rstyle.values.recycle import like
from rstyle.values.scalars import DOUBLE_TYPES, NA
from rstyle.values.shaping import flat, gaps, roomy, scalar_if, shaped, with_dimnames, with_names
from rstyle.values.traits import traits
from rstyle.values.vector import ARRAY_TYPES, Vector, new_vector
from rstyle.vectors.conversion import as_logical


@traits("vector", of="position", complete=True, unless="arr_ind")
def which(x: Any, arr_ind: bool = False, useNames: bool = True) -> Any:
    """The 0-based positions of the true elements, column by column, or with `arr_ind` their rows and columns.

    >>> x = c(5, 7, 9)
    >>> print_(x[which(x > 6)])
    [1] 7 9
    """
    if type(x) in ARRAY_TYPES and x.ndim == 1 and x.dtype is BOOL and not attributes_of(x):
        return new_vector(x.nonzero()[0])
    refuse_other_labels("which", x)
    value = as_value(x)
    if mode_of(value) != "logical":
        raise TypeError(f"'x' must be logical, not {mode_of(value)}")
    positions = np.flatnonzero(np.asarray(value).ravel(order="F") == 1)
    use_names = as_flag(useNames, "useNames")
    if value.ndim == 1 or not as_flag(arr_ind, "arr_ind"):
        names = names_of(value) if use_names else None
        return with_names(positions, names and [names[i] for i in positions.tolist()])
    indices = np.column_stack(np.unravel_index(positions, value.shape, order="F"))
    if not use_names:
        return new_vector(indices)
    rows, titles = dimnames_of(value)[0], dimlabels_of(value)
    if not any(titles or []):
        titles = ["row", "col"] if value.ndim == 2 else [f"dim{axis + 1}" for axis in range(value.ndim)]
    return with_dimnames(indices, [rows and [rows[i] for i in indices[:, 0].tolist()], titles])


def _which_extreme(function: str, x: Any, find: Any) -> Any:
    refuse_other_labels(function, x)
    value = x if type(x) is Vector and not x.dtype.hasobject else as_array(factor_numbers(as_value(x)))
    numbers = as_vector(value, "x")
    position = find(numbers) if numbers.size else None
    if position is None or numbers[position] != numbers[position]:
        known = np.flatnonzero(~np.isnan(numbers))
        if not known.size:
            return new_vector(known)
        position = known[find(numbers[known])]
    names = names_of(value)
    return Vector(position, [names[position]]) if names else int(position)


@traits("number", of="position")
def which_max(x: Any) -> Any:
    """The 0-based position of the first greatest element, with its name if it has one. NA is skipped.

    >>> which_max(c(2, 9, NA, 9))
    1
    """
    return _which_extreme("which_max", x, np.ndarray.argmax)


@traits("number", of="position")
def which_min(x: Any) -> Any:
    """The 0-based position of the first least element, with its name if it has one. NA is skipped.

    >>> which_min(c(2, 9, NA, 1))
    3
    """
    return _which_extreme("which_min", x, np.ndarray.argmin)


@traits("elements", of="same", like="x")
def rev(x: Any) -> Any:
    """The elements in reverse order.

    >>> print_(rev(c(1, 2, 3)))
    [1] 3 2 1
    """
    value = flat(as_value(x))
    if type(value) is Vector and not (x is None or value._attributes or value._type):
        return value[::-1].copy()
    if own := own_method("mirrored", x):
        return own(x)
    return None if x is None else take(value, np.arange(len(value) - 1, -1, -1))


def _end(x: Any, n: Any, from_start: bool, keep_numbers: bool) -> Any:
    value, counts = as_value(x), as_vector(n, "n")
    if own := own_method("end of", value):
        return own(value, n, from_start)
    shape = value.shape if isinstance(value, np.ndarray) else (len(value),)
    if isinstance(value, DataFrame):
        shape = value._rows.count, len(value)
    if not 0 < counts.size <= len(shape) or np.isnan(counts).all():
        raise ValueError(f"'n' must be a number, or one for each of up to {len(shape)} dimensions")
    spans = [range(size) for size in shape]
    for axis, (size, count) in enumerate(zip(shape, counts.tolist(), strict=False)):
        kept = size if count != count else int(max(size + count, 0) if count < 0 else min(count, size))
        spans[axis] = range(kept) if from_start else range(size - kept, size)
    if own := own_method("span", value):
        return own(value, spans)
    if len(shape) == 1:
        return None if x is None else take(value, np.arange(spans[0].start, spans[0].stop))
    if isinstance(value, DataFrame):
        return value[np.arange(spans[0].start, spans[0].stop), ... if counts.size == 1 else spans[1]]
    part = value[tuple(slice(span.start, span.stop) for span in spans)].copy()
    if not keep_numbers:
        return part
    dimnames = list(dimnames_of(part))
    for axis, span in enumerate(spans):
        if dimnames[axis] is None and (span.start or (axis == 0 and counts[0] == counts[0])):
            texts = [{0: "[{},]", 1: "[,{}]"}.get(axis, "{}").format(i + 1) for i in span]
            dimnames[axis] = [text.rjust(len(texts[-1])) for text in texts]
    return part if dimnames == list(dimnames_of(part)) else with_dimnames(part, dimnames)


@traits("elements", of="same")
def head(x: Any, n: Any = 6) -> Any:
    """The first `n` elements or rows, or with a negative `n` all but the last ones.

    >>> print_(head(seq(1, 9), 3))
    [1] 1 2 3
    """
    return _end(x, n, True, False)


@traits("elements", of="same")
def tail(x: Any, n: Any = 6, keepnums: bool = True) -> Any:
    """The last `n` elements or rows, or with a negative `n` all but the first ones.

    `keepnums` labels a matrix's unnamed rows with their old numbers.

    >>> print_(tail(seq(1, 9), 3))
    [1] 7 8 9
    """
    return _end(x, n, False, as_flag(keepnums, "keepnums"))


def _fits(branch: Any, test: Vector) -> bool:
    """Whether NumPy can pick from the branch as it is, and give doubles."""
    branch = as_value(branch) if type(branch) is np.ndarray else branch
    if type(branch) is Vector:
        return branch.dtype is FLOAT and not branch._type and branch.shape == test.shape
    return type(branch) in DOUBLE_TYPES


@traits("widest", of="pooled", data="yes no", like="test", skips="yes no")
def ifelse(test: Any, yes: Any, no: Any) -> Any:
    """For each element of `test`, that of `yes` if it is true, that of `no` if it is false, and otherwise NA.

    >>> print_(ifelse(c(1, 5) > 2, "big", "small"))
    [1] "small" "big"
    """
    if type(test) in (bool, np.bool_):
        if type(chosen := yes if test else no) in DOUBLE_TYPES:
            return ONE * chosen
    elif (
        type(test) in ARRAY_TYPES
        and test.dtype is BOOL
        and test.ndim
        and test.size
        and _fits(yes, test)
        and _fits(no, test)
    ):
        return like(np.where(np.asarray(test), np.asarray(yes, FLOAT), np.asarray(no, FLOAT)), test)
    value = as_array(test, "test")
    truth = as_numbers(as_logical(flat(value)), "test")
    groups = [np.flatnonzero(truth == 1), np.flatnonzero(truth == 0), np.flatnonzero(np.isnan(truth))]
    branches = zip(groups, (yes, no, NA), ("yes", "no", "test"), strict=True)
    parts = [_recycled(branch, name, positions) for positions, branch, name in branches if positions.size]
    pool = roomy(join(parts)) if parts else Vector(np.empty(0, bool))
    origins = np.empty(truth.size, np.intp)
    origins[np.concatenate(groups)] = np.arange(truth.size)
    return scalar_if(is_scalar(test), like(shaped(take(pool, origins), value.shape), value))


def _recycled(branch: Any, name: str, positions: Any) -> Any:
    value = flat(as_array(factor_numbers(as_value(branch, name)), name))
    if not value.size:
        return gaps(positions.size, value)
    return take(with_names(value, None), positions % value.size)
