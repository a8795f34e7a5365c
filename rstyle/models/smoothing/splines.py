"""Cubic splines through given points.

The methods are those of Forsythe, Malcolm and Moler (1977), Fritsch and Carlson (1980) and Hyman (1983).
Each comes down to choosing the slope at every point, which fixes the cubic between each two.
"""

from typing import Any

import numpy as np

from rstyle.engine.kernel import kernel
from rstyle.engine.routine import Routine
from rstyle.engine.scalar import sqrt
from rstyle.maths.pretty import evenly_spaced
from rstyle.models.smoothing.points import points_of, require_finite
from rstyle.summaries.interpolation import Ties, in_order
from rstyle.values.coerce import Floats, Integers, Numbers, Result, as_choice, as_count, as_number, as_vector
from rstyle.values.conditions import warn
from rstyle.values.quiet import quietly
from rstyle.values.rlist import RList
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector


@kernel
def _evaluate(knots: Floats, powers: Floats, pieces: Integers, x: Floats, order: int, values: Floats) -> None:
    row = len(knots) + 1
    for i in range(len(x)):
        at = pieces[i]
        t = x[i] - knots[max(at - 1, 0)]
        b = powers[at + row]
        c = powers[at + 2 * row]
        d = powers[at + 3 * row]
        if t != t:
            values[i] = t
        elif order == 0:
            values[i] = powers[at] + t * (b + t * (c + t * d))
        elif order == 1:
            values[i] = b + t * (2 * c + t * 3 * d)
        else:
            values[i] = 2 * c + t * 6 * d if order == 2 else 6 * d


_EVALUATE = Routine(_evaluate)


class PiecewiseCubic:
    """A function with derivatives. Row k of `powers` has the coefficient of (x - start)^k in each piece.

    The first piece is for all x below the first knot, and the last is from the last knot on.
    """

    def __init__(self, knots: Floats, powers: Floats, is_periodic: bool = False) -> None:
        self.knots, self._powers, self._is_periodic = knots, powers, is_periodic

    def __call__(self, x: Numbers, deriv: int = 0) -> Result:
        if (order := as_count(deriv, "deriv")) > 3:
            raise ValueError("'deriv' must be between 0 and 3")
        result = quietly(self._at, as_vector(x, "x"), order)
        return Vector(result) if np.ndim(x) else result[0]

    def _at(self, x: Floats, order: int) -> Floats:
        knots = self.knots
        if self._is_periodic and knots.size > 1:
            x = (x - knots[0]) % (knots[-1] - knots[0]) + knots[0]
        pieces = knots.searchsorted(x, "right")
        values = np.empty(x.size)
        _EVALUATE.run(8 * x.size, knots, self._powers.ravel(), pieces, x, order, values)
        return values


@kernel
def _solve_tridiagonal(diagonal: Floats, beside: Floats, right: Floats) -> None:
    """Solve a symmetric system by elimination. The solution replaces `right`, and `diagonal` is spoiled."""
    for i in range(1, len(right)):
        factor = beside[i - 1] / diagonal[i - 1]
        diagonal[i] -= factor * beside[i - 1]
        right[i] -= factor * right[i - 1]
    right[len(right) - 1] /= diagonal[len(right) - 1]
    for i in range(len(right) - 2, -1, -1):
        right[i] = (right[i] - beside[i] * right[i + 1]) / diagonal[i]


@kernel
def _limit_slopes(chords: Floats, slopes: Floats) -> None:
    """Shrink the two slopes of each piece that is outside Fritsch and Carlson's region of monotone cubics."""
    for i in range(len(chords)):
        if chords[i] == 0:
            slopes[i] = slopes[i + 1] = 0.0
            continue
        alpha, beta = slopes[i] / chords[i], slopes[i + 1] / chords[i]
        left, right = 2 * alpha + beta - 3, alpha + 2 * beta - 3
        if left > 0 and right > 0 and alpha * (left + right) < left * left:
            shrunk = 3 * chords[i] / sqrt(alpha * alpha + beta * beta)
            slopes[i], slopes[i + 1] = shrunk * alpha, shrunk * beta


_SOLVE_TRIDIAGONAL, _LIMIT_SLOPES = Routine(_solve_tridiagonal), Routine(_limit_slopes)


def _solved(diagonal: Floats, beside: Floats, right: Floats) -> Floats:
    solution = right.copy()
    if right.size:
        _SOLVE_TRIDIAGONAL.run(4 * right.size, diagonal.copy(), beside, solution)
    return solution


def _third_difference(x: Floats, chords: Floats) -> Any:
    """The leading coefficient of the cubic through four points."""
    (x0, x1, x2, x3), (first, second, third) = x.tolist(), chords.tolist()
    return ((third - second) / (x3 - x1) - (second - first) / (x2 - x0)) / (x3 - x0)


def _bends(x: Floats, widths: Floats, chords: Floats, method: str) -> Floats:
    """Half the second derivative at each point, such that the first is continuous."""
    diagonal, right, bends = 2 * (widths[:-1] + widths[1:]), 3 * (chords[1:] - chords[:-1]), np.zeros(x.size)
    if x.size == 2:
        return bends
    if method in ("fmm", "hyman"):  # each end has the third derivative of the cubic through its four points
        first = last = 0.0
        if x.size > 3:
            first = 3 * widths[0] ** 2 * _third_difference(x[:4], chords[:3])
            last = -3 * widths[-1] ** 2 * _third_difference(x[-4:], chords[-3:])
        diagonal = np.concatenate([-widths[:1], diagonal, -widths[-1:]])
        return _solved(diagonal, widths, np.concatenate([[first], right, [last]]))
    bends[1:-1] = _solved(diagonal, widths[1:-1], right)
    if method == "periodic":  # add as much of a bend at both ends as makes their slopes agree
        pull, unit = np.zeros(x.size - 2), np.ones(x.size)
        pull[0] -= widths[0]
        pull[-1] -= widths[-1]
        unit[1:-1] = _solved(diagonal, widths[1:-1], pull)
        gap = 3 * (chords[0] - chords[-1]) - widths[0] * bends[1] - widths[-1] * bends[-2]
        bends += unit * gap / (widths[0] * (2 + unit[1]) + widths[-1] * (2 + unit[-2]))
    return bends


def _powers(x: Floats, y: Floats, method: str) -> Floats:
    """The coefficients of the spline's pieces."""
    powers = np.zeros((4, x.size + 1))
    heights, slopes, bends, cubes = powers[:, 1:]
    heights[:] = y
    if x.size > 1:
        widths = x[1:] - x[:-1]
        chords = (y[1:] - y[:-1]) / widths
        if method == "monoH.FC":
            slopes[:] = (np.append(chords[0], chords) + np.append(chords, chords[-1])) / 2
            _LIMIT_SLOPES.run(5 * x.size, chords, slopes)
        else:
            bends[:] = _bends(x, widths, chords, method)
            slopes[:-1] = chords - widths * (bends[1:] + 2 * bends[:-1]) / 3
            slopes[-1] = chords[-1] + widths[-1] * (bends[-2] + 2 * bends[-1]) / 3
        if method == "hyman":
            before, after = np.append(chords[0], chords), np.append(chords, chords[-1])
            signs = np.where(np.where(before * after > 0, after, slopes) >= 0, 1, -1)
            slopes[:] = signs * (signs * slopes).clip(0, 3 * np.minimum(abs(before), abs(after)))
        if method in ("monoH.FC", "hyman"):
            bends[:-1] = (3 * chords - 2 * slopes[:-1] - slopes[1:]) / widths
            bends[-1] = (slopes[-2] + 2 * slopes[-1] - 3 * chords[-1]) / widths[-1]
            cubes[:-1] = (slopes[:-1] + slopes[1:] - 2 * chords) / widths**2
        else:
            cubes[:-1] = (bends[1:] - bends[:-1]) / (3 * widths)
        cubes[-1] = cubes[-2]
    powers[:, 0] = powers[:, 1]
    if method in ("natural", "monoH.FC"):  # these go on as straight lines
        powers[2:, 0] = powers[2:, -1] = 0
    return powers


@pure
def splinefun(x: Any, y: Numbers | None = None, method: str = "fmm", ties: Ties = None) -> PiecewiseCubic:
    """The cubic spline through the points, as a function of `x` and `deriv`. Incomplete points are dropped.

    `method` "fmm" ends as the cubics through the outer four points do, "natural" ends in straight lines, and
    "periodic" repeats. "monoH.FC" and "hyman" keep monotone data monotone. `ties` is as for `approxfun`.

    >>> cube = splinefun(seq(0, 4), seq(0, 4) ** 3)
    >>> print_(c(cube(1.5), cube(1.5, deriv=1)))
    [1] 3.375 6.750
    """
    method = as_choice(method, "method", ("fmm", "periodic", "natural", "monoH.FC", "hyman"))
    across, up = points_of(x, y)
    complete = ~(np.isnan(across) | np.isnan(up))
    across, up = in_order(across[complete], up[complete], ties)
    require_finite(x=across)
    if not across.size:
        raise ValueError("zero non-NA points")
    if not (across[1:] > across[:-1]).all():
        raise ValueError("'x' must be strictly increasing when 'ties' is \"ordered\"")
    if method == "periodic" and up[0] != up[-1]:
        warn("spline: first and last y values differ - using y[1] for both")
        up[-1] = up[0]
    if method == "hyman" and (up[1:] > up[:-1]).any() and (up[1:] < up[:-1]).any():
        raise ValueError("'y' must be increasing or decreasing")
    return PiecewiseCubic(across, quietly(_powers, across, up, method), method == "periodic")


@traits("list")
def spline(
    x: Any,
    y: Numbers | None = None,
    n: int | None = None,
    method: str = "fmm",
    xmin: float | None = None,
    xmax: float | None = None,
    xout: Numbers | None = None,
    ties: Ties = None,
) -> RList:
    """The values `y` of `splinefun` at the points `x`: `xout`, or else `n` from `xmin` to `xmax`.

    By default these span the data, and are three times as many.

    >>> print_(spline(seq(1, 4), c(1, 4, 9, 16), n=7).y)
    [1]  1.00  2.25  4.00  6.25  9.00 12.25 16.00
    """
    through = splinefun(x, y, method, ties)
    if xout is None:
        if (count := 3 * through.knots.size if n is None else as_count(n, "n")) < 1:
            raise ValueError("'n' must be at least 1")
        low = through.knots.item(0) if xmin is None else as_number(xmin, "xmin")
        high = through.knots.item(-1) if xmax is None else as_number(xmax, "xmax")
        xout = evenly_spaced(low, high, count - 1)
    points = as_vector(xout, "xout").copy()
    return RList([points, through(points)], ["x", "y"])
