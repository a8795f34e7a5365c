"""The class "AsIs", which marks a value that goes into a data frame unchanged."""

from typing import Any

import numpy as np

from rstyle.printing.layouts import console_text
from rstyle.values.atoms import as_value, is_scalar
from rstyle.values.attributes import classed
from rstyle.values.generics import classes_of, inherits, method
from rstyle.values.shaping import roomy
from rstyle.values.traits import pure
from rstyle.values.vector import Vector, new_vector


@pure
def I(x: Any) -> Any:  # noqa: E743
    """The value, marked to go into a data frame as it is: a list or a matrix then makes one column.

    >>> data_frame(draws=I(list_(c(1, 2), 3)))
      draws
    1  1, 2
    2     3
    """
    value = roomy(as_value(x)).__copy__()
    return value if inherits(value, "AsIs") else classed(value, "AsIs", *classes_of(value))


@method("[", "AsIs")
def _part_as_it_is(x: Any, key: Any) -> Any:
    inner = tuple(name for name in classes_of(x) if name != "AsIs")
    unmarked = new_vector(np.asarray(x), x._type, x._attributes) if isinstance(x, Vector) else x.__copy__()
    part = classed(unmarked, *inner)[key]
    return classed(part, "AsIs", *classes_of(part)) if type(part) is type(x) and not is_scalar(key) else part


@method("print", "AsIs")
def _text_as_it_is(x: Any, digits: int | None = None, **options: Any) -> str:
    inner = (name for name in classes_of(x) if name != "AsIs")
    return console_text(classed(x.__copy__(), *inner), digits, **options)
