"""What R's `for` runs over."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from rstyle.values.atoms import elements
from rstyle.values.categorical import Factor
from rstyle.values.coerce import as_number
from rstyle.values.times import holds_times
from rstyle.vectors.sequences import seq


def r_range(first: Any, last: Any) -> Iterable[Any]:
    """R's `first:last` for a loop. It includes `last`, and counts down if that is the smaller.

    >>> list(r_range(1, 0))
    [1, 0]
    """
    first, last = as_number(first, "first"), as_number(last, "last")
    if not first.is_integer() or not math.isfinite(last):
        return seq(first, last)
    step, count = 1 if first <= last else -1, int(abs(last - first) + 1 + 2.0**-23)
    return range(int(first), int(first) + step * count, step)


def r_each(x: Any) -> Iterable[Any]:
    """The elements that R's `for` visits: a matrix by column, a scalar once, None never.

    >>> r_each("one")
    ['one']
    """
    if holds_times(x):  # R's loop sees only their numbers
        return list(np.asarray(x).ravel(order="F"))
    return list(x) if isinstance(x, Factor) else elements(x)
