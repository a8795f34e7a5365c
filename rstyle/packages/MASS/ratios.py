"""Numbers shown as fractions."""

import math
from typing import Any

import numpy as np

from rstyle.printing.layouts import default_text
from rstyle.values.atoms import as_array
from rstyle.values.attributes import labels_of
from rstyle.values.coerce import Numbers, as_count, as_number, as_numbers, as_vector
from rstyle.values.generics import method
from rstyle.values.number_text import as_text
from rstyle.values.subscripts import part_of
from rstyle.values.traits import pure
from rstyle.values.vector import Vector, new_vector

_LIMITS = "limits"


def _ratio(x: float, cycles: float, largest: float) -> str:
    """The continued fraction's convergent after so many steps, or before a term of at least `largest`."""
    if not math.isfinite(x):
        return as_text(x)
    whole = float(math.floor(x))
    top, bottom, rest = (1.0, whole), (0.0, 1.0), x - whole
    for _ in range(int(cycles)):
        if rest * largest <= 1 or rest < 2**-52:
            break
        term, rest = divmod(1 / rest, 1)
        top, bottom = (top[1], term * top[1] + top[0]), (bottom[1], term * bottom[1] + bottom[0])
    return as_text(top[1]) + f"/{as_text(bottom[1])}" * (bottom[1] != 1)


@method("strings", "fractions")
def _ratios(x: Vector) -> list[str]:
    return [_ratio(number, *x._attributes[_LIMITS]) for number in as_vector(x, "x").tolist()]


@method("print", "fractions")
def _fractions_text(x: Vector, digits: int | None = None, **options: Any) -> str:
    texts = _ratios(x)
    width = max(map(len, texts), default=0)
    padded = np.array([text.rjust(width) for text in texts], object).reshape(x.shape, order="F")
    return default_text(new_vector(padded, "character", labels_of(x)), **options | {"quote": False})


@method("[", "fractions")
@method("element", "fractions")
def _part(x: Vector, key: Any) -> Vector:
    return fractions(part_of(x, key), *x._attributes[_LIMITS])


@pure
def fractions(x: Numbers, cycles: int = 10, max_denominator: float = 2000) -> Vector:
    """The same numbers, which print as the ratios that their continued fractions give.

    A continued fraction stops after `cycles` steps, or before a term of `max_denominator` or more.

    >>> fractions(c(0.75, 1 / 3, 2))
    [1] 3/4 1/3   2
    """
    limits = Vector([as_count(cycles, "cycles"), as_number(max_denominator, "max_denominator")])
    attributes = labels_of(as_array(x)) | {"class": ("fractions", "numeric"), _LIMITS: limits}
    return new_vector(np.array(as_numbers(x, "x"), ndmin=1), None, attributes)
