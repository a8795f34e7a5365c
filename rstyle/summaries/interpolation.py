"""Linear and stepwise interpolation."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.maths.pretty import evenly_spaced
from rstyle.summaries.moments import average
from rstyle.summaries.samples import has_missing
from rstyle.values.atoms import as_array, as_value
from rstyle.values.attributes import names_of
from rstyle.values.coerce import (
    NA,
    Floats,
    Numbers,
    Result,
    as_choice,
    as_count,
    as_flag,
    as_number,
    as_vector,
)
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame
from rstyle.values.quiet import quietly
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

Ties = Callable[[Floats], Any] | str | RList | list[Any] | tuple[Any, ...] | None


def coordinates(x: Any, y: Numbers | None) -> tuple[Floats, Floats]:
    """Two vectors, a list with `x` and `y`, a matrix's first two columns, or values against 1, 2, ..."""
    if y is None:
        value = as_array(x) if isinstance(as_value(x), DataFrame) else as_value(x)
        if isinstance(value, RList):
            if not {"x", "y"} <= set(names_of(value) or ()):
                raise ValueError("'x' is a list, but does not have components 'x' and 'y'")
            x, y = value["x"], value["y"]
        elif value.ndim == 2 and value.shape[1] > 1:
            x, y = value[:, 0], value[:, 1]
        else:
            x, y = np.arange(1, value.size + 1), value
    places, heights = as_vector(x, "x"), as_vector(y, "y")
    if places.size != heights.size:
        raise ValueError(f"'x' and 'y' lengths differ: {places.size} and {heights.size}")
    return places, heights


def by_x(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Copies of the points, from left to right. Ties keep their order, which takes a slower sort."""
    ordered = x[order := x.argsort()]
    return ordered, y[x.argsort(kind="stable") if np.count_nonzero(ordered[1:] == ordered[:-1]) else order]


def in_order(x: Floats, y: Floats, ties: Ties) -> tuple[Floats, Floats]:
    """The points sorted by x, with one y for each x."""
    if isinstance(ties, RList | list | tuple):  # R's list("ordered", f) only saves it the sorting
        ties = ties[-1]
    if not (ties is None or callable(ties)):
        as_choice(ties, "ties", ("ordered",))
        return x, y
    x, y = by_x(x, y)
    if np.count_nonzero(is_new := x[1:] != x[:-1]) >= x.size - 1:
        return x, y
    bounds = np.flatnonzero(np.concatenate([[True], is_new, [True]]))
    if ties is None:
        warn("collapsing to unique 'x' values")
    merged = [as_number((ties or average)(run), "ties") for run in np.split(y, bounds[1:-1])]
    return x[bounds[:-1]], np.array(merged)


class Interpolant:
    """The function through the points `x` and `y`."""

    def __init__(self, x: Floats, y: Floats, outside: tuple[float, float], step_weight: float | None) -> None:
        self.x, self.y, self._outside, self._step_weight = x, y, outside, step_weight

    def __call__(self, v: Numbers) -> Result:
        result = quietly(self._at, as_vector(v, "v"))
        return Vector(result) if np.ndim(v) else result[0]

    def _at(self, v: Floats) -> Floats:
        x, y, weight = self.x, self.y, self._step_weight
        after = np.minimum(x.searchsorted(v, "right"), x.size - 1)
        before = np.maximum(after - 1, 0)
        x0, x1, y0, y1 = x[before], x[after], y[before], y[after]
        if weight is None:
            between = y0 + (y1 - y0) * ((v - x0) / (x1 - x0))
        else:
            between = y0 if weight == 0 else y1 if weight == 1 else y0 * (1 - weight) + y1 * weight
        result = np.where(v == x1, y1, np.where(v == x0, y0, between))
        result[v < x[0]], result[v > x[-1]] = self._outside
        return np.where(np.isnan(v), v, result)


@traits(first="y")
def approxfun(
    x: Any,
    y: Numbers | None = None,
    method: str = "linear",
    yleft: float | None = None,
    yright: float | None = None,
    rule: Numbers = 1,
    f: float = 0,
    ties: Ties = None,
    na_rm: bool = True,
) -> Interpolant:
    """The function that joins the points by lines, or by steps if `method` is "constant".

    Outside the points it is NA by `rule` 1 and the nearest y by rule 2, unless `yleft` or `yright` is given.
    A step's height gives weight `f` to its right end. `ties` merges the y of equal x (by default to their
    mean, with a warning), or is "ordered" to take the points as they are.

    >>> print_(approxfun(c(0, 10), c(0, 1))(c(2.5, 11)))
    [1] 0.25   NA
    """
    linear = as_choice(method, "method", ("linear", "constant")) == "linear"
    places, heights = coordinates(x, y)
    if as_flag(na_rm, "na_rm"):
        complete = ~(np.isnan(places) | np.isnan(heights))
        places, heights = places[complete], heights[complete]
    elif has_missing(places):
        raise ValueError("'x' must not have missing values unless 'na_rm' is True")
    places, heights = in_order(places.copy(), heights.copy(), ties)
    if places.size < 1 + linear:
        raise ValueError(f"'x' needs at least {'two' if linear else 'one'} non-NA values to interpolate")
    rules = as_vector(rule, "rule").tolist()
    if len(rules) not in (1, 2) or not set(rules) <= {1, 2}:
        raise ValueError(f"'rule' must be 1 or 2, or one of these for each end, not {rule!r}")
    left = (NA if rules[0] == 1 else heights[0]) if yleft is None else as_number(yleft, "yleft")
    right = (NA if rules[-1] == 1 else heights[-1]) if yright is None else as_number(yright, "yright")
    if not linear and not 0 <= as_number(f, "f") <= 1:
        raise ValueError(f"'f' must be between 0 and 1, not {f}")
    return Interpolant(places, heights, (left, right), None if linear else as_number(f, "f"))


@traits("list", fields={"x y": "vector"}, first="y")
def approx(
    x: Any,
    y: Numbers | None = None,
    xout: Numbers | None = None,
    method: str = "linear",
    n: int = 50,
    yleft: float | None = None,
    yright: float | None = None,
    rule: Numbers = 1,
    f: float = 0,
    ties: Ties = None,
    na_rm: bool = True,
) -> RList:
    """The values `y` of `approxfun` at the points `x`: `xout`, or else `n` that span the data.

    >>> print_(approx(c(1, 2, 3), c(2, 4, 8), xout=c(1.5, 2.5)).y)
    [1] 3 6
    """
    through = approxfun(x, y, method, yleft, yright, rule, f, ties, na_rm)
    if xout is None:
        if as_count(n, "n") < 1:
            raise ValueError("'n' must be at least 1")
        if np.isinf(through.x).any():
            raise ValueError("'x' must be finite, unless 'xout' is given")
        xout = evenly_spaced(through.x.item(0), through.x.item(-1), as_count(n, "n") - 1)
    points = as_vector(xout, "xout").copy() if np.ndim(xout) else np.float64(as_number(xout, "xout"))
    return RList([points, through(points)], ["x", "y"])
