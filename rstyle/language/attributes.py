"""Reading and setting attributes, the class among them. Every setter returns a changed copy."""

import copy
import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.printing.words import as_string, words_of
from rstyle.values import attributes as stored
from rstyle.values.atoms import as_value, factor_numbers, is_opaque, mode_of, strings_of
from rstyle.values.attributes import LABELS, Attributed, attributes_of, other_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import as_flag, as_vector
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.operator_methods import with_operators
from rstyle.values.rlist import RList
from rstyle.values.row_names import RowNames
from rstyle.values.shaping import roomy, scalar_if, strings_from
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector
from rstyle.vectors.labels import dim, dimnames, names, set_dim, set_dimnames, setNames

_SHORT_NAMES = {
    "class_": "class",
    ".Names": "names",
    ".Dim": "dim",
    ".Dimnames": "dimnames",
    ".Label": "levels",
}


@with_operators
class AttributedFunction(Attributed):
    """A function that has been given attributes."""

    def __init__(self, function: Callable[..., Any]) -> None:
        functools.update_wrapper(self, function, updated=())
        self._function = function

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._function(*args, **kwargs)

    def __str__(self) -> str:
        return str(self._function)


def texts(words: Any) -> Any:
    """Some strings as a character vector, or one as it is."""
    return scalar_if(True, strings_from(list(words)))


def _value(x: Any) -> Any:
    return x if isinstance(x, Attributed) or is_opaque(x) else as_value(x)


def listed_attributes(x: Any) -> dict[str, Any]:
    """The attributes under R's names, in R's order and as R's values."""
    x, found = _value(x), {}
    if isinstance(x, Vector | Factor | RList):
        shape = dim(x) if isinstance(x, Vector) else None
        found = {"names": names(x)} if shape is None else {"dim": shape}
    for name, value in attributes_of(x).items():
        if name not in LABELS:
            found[name] = texts(value) if name in ("class", "levels") else value
        elif "dim" in found:
            found["dimnames"] = dimnames(x)
    if isinstance(rows := found.get("row.names"), RowNames):
        found["row.names"] = Vector(np.array(rows))
    return {name: value for name, value in found.items() if value is not None}


@pure
def attributes(x: Any) -> RList | None:
    """All the attributes as a list, or None if there are none.

    >>> print_(names(attributes(matrix(0, 2, 2))))
    [1] "dim"
    """
    found = listed_attributes(x)
    return RList(found.values(), list(found)) if found else None


@pure
def attr(x: Any, which: str, exact: bool = False) -> Any:
    """One attribute, or None. Unless `exact`, its name may be cut short.

    >>> attr(structure(5, unit="cm"), "unit")
    'cm'
    """
    found, name = listed_attributes(x), as_string(which, "which")
    if name in found or as_flag(exact, "exact"):
        return names(x) if name == "names" and name not in found else found.get(name)
    longer = [value for known, value in found.items() if known.startswith(name)]
    return longer[0] if len(longer) == 1 else attr(x, name, exact=True)


def _own_copy(x: Any) -> Any:
    """Something that can take attributes without a change to `x`. An environment is its own copy."""
    if x is None:
        raise ValueError("attempt to set an attribute on NULL")
    if isinstance(x, Attributed):
        return copy.copy(x)
    if callable(x):
        return AttributedFunction(x)
    if is_opaque(x):
        raise TypeError(f"a {type(x).__name__} cannot take attributes: put it in a list_()")
    return copy.copy(roomy(as_value(x)))


def _changed(x: Any, name: str, value: Any) -> Any:
    """Set an attribute of a value that the caller owns."""
    if name == "names":
        return setNames(x, value)
    if name == "dim":
        return stored.set_attributes(set_dim(x, value), other_attributes(x))
    if name == "dimnames":
        labelled = set_dimnames(x, value)  # which puts them first, where R's come in the order they are set
        labelled._attributes = {**other_attributes(x), **attributes_of(labelled)}
        return labelled
    if name == "class" and value is not None:
        if mode_of(as_value(value)) != "character":
            raise TypeError("a class must be one or more strings")
        value = tuple(words_of(value)) or None
    elif name == "row.names" and value is not None:
        value = _row_names(value)
    elif name == "levels" and value is not None:
        value = words_of(value)
    elif value is not None and not is_opaque(value) and hasattr(value, "__len__") and type(value) is not str:
        value = copy.copy(as_value(value))
    return _held_as_classed(stored.set_attributes(x, {name: value}))


def _row_names(value: Any) -> RowNames:
    if mode_of(as_value(value)) == "character":
        return RowNames.of(words_of(value))
    numbers = as_vector(value, "row.names")
    if numbers.size == 2 and np.isnan(numbers[0]):  # `c(NA, -n)`, which is how `dput` writes 1 to n
        return RowNames(int(abs(numbers[1])))
    counts_up = np.array_equal(numbers, np.arange(1, numbers.size + 1))
    return RowNames(numbers.size, None if counts_up else numbers.astype(np.int64))


def _held_as_classed(x: Any) -> Any:
    """A Factor or a DataFrame if the value has the attributes of one, and otherwise not."""
    known = attributes_of(x)
    if type(x) in (RList, DataFrame):
        if "data.frame" not in known.get("class", ()):
            return stored.set_attributes(RList(x), known)
        frame = new_frame([as_value(column) for column in x], known.get("names", [""] * len(x)))
        if any(len(column) != len(known.get("row.names", frame._rows)) for column in frame):
            raise ValueError("the columns and the row names of a data frame must be equally long")
        return stored.set_attributes(frame, known)
    is_factor = "factor" in known.get("class", ()) and "levels" in known
    if isinstance(x, Factor) and not is_factor:
        return stored.set_attributes(factor_numbers(x), known)
    if isinstance(x, Vector) and is_factor:
        codes = [-1 if text is None else float(text) - 1 for text in strings_of(x)]
        if not all(-1 <= code < len(known["levels"]) for code in codes):
            raise ValueError("malformed factor: a code is not among the levels")
        return stored.set_attributes(Factor(codes, known["levels"]), known)
    return x


@pure
def set_attr(x: Any, which: str, value: Any) -> Any:
    """R's `attr(x, which) <- value`. None removes the attribute.

    >>> set_attr(seq(1, 3), "unit", "cm")
    [1] 1 2 3
    attr(,"unit")
    [1] "cm"
    """
    name = as_string(which, "which")
    return x if value is None and name not in listed_attributes(x) else _changed(_own_copy(x), name, value)


@traits(labels="keywords")
def structure(Data: Any, **attributes: Any) -> Any:
    """The data with these attributes. R's `class` is spelled `class_`.

    >>> point = structure(list_(x=1, y=2), class_="point")
    >>> class_(point)
    'point'
    """
    given = {_SHORT_NAMES.get(name, name): value for name, value in attributes.items()}
    for name in sorted(given, key=lambda name: name != "dim"):  # which clears the names and dimnames
        Data = set_attr(Data, name, given[name])
    return Data


@pure
def set_attributes(x: Any, value: Any) -> Any:
    """R's `attributes(x) <- value`: those of a named list, in place of all that `x` has.

    >>> set_attributes(c(a=1, b=2), None)
    [1] 1 2
    """
    given = RList() if value is None else as_value(value, "value")
    labels = stored.names_of(given) or []
    if not isinstance(given, RList) or len(labels) < len(given) or not all(labels):
        raise ValueError("attributes must be a named list, or None")
    for name in reversed(listed_attributes(x)):
        x = set_attr(x, name, None)
    return structure(x, **dict(zip(labels, given, strict=True)))
