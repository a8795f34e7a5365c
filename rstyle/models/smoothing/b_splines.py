"""Penalised least squares on cubic B-splines (de Boor 1978; O'Sullivan 1986; Hutchinson and de Hoog 1985).

Only four B-splines are nonzero at any x, so all the matrices are symmetric bands. A band is a flat array, in
which element 4 i + k is the matrix's entry (i, i + k).
"""

from typing import Any, NamedTuple

import numpy as np

from rstyle.engine.kernel import kernel
from rstyle.engine.routine import Routine
from rstyle.values.coerce import Floats, Integers

THIRD = 0.333
"""What R takes for 1/3 in the integral of the squared second derivative. Its printed digits depend on it."""
_FOUR = np.arange(4)[:, None]


@kernel
def _fill_basis(knots: Floats, pieces: Integers, x: Floats, deriv: int, values: Floats) -> None:
    """Cox and de Boor's recurrence, four values a point. Its last `deriv` rounds differentiate."""
    for i in range(len(x)):
        values[4 * i] = 1.0
        for degree in range(1, 4):
            carried = 0.0
            for k in range(degree):
                low, high = knots[pieces[i] + 4 + k - degree], knots[pieces[i] + 4 + k]
                share = values[4 * i + k] / (high - low)
                if degree > 3 - deriv:
                    values[4 * i + k], carried = carried - degree * share, degree * share
                else:
                    values[4 * i + k], carried = carried + (high - x[i]) * share, (x[i] - low) * share
            values[4 * i + degree] = carried


@kernel
def _add_products(pieces: Integers, values: Floats, weights: Floats, band: Floats) -> None:
    """Add each point's weight times the products of its four values."""
    for i in range(len(pieces)):
        for j in range(4):
            for k in range(j, 4):
                band[4 * (pieces[i] + j) + k - j] += weights[i] * values[4 * i + j] * values[4 * i + k]


@kernel
def _solve_and_invert(band: Floats, right: Floats) -> bool:
    """Put the solution in `right`, and the inverse's band in `band`. Both end in three rows of zeros.

    The result says whether the matrix was positive definite.
    """
    count = len(right) - 3
    for i in range(count):  # factorise as L D L'
        at = 4 * i
        pivot, first, second, third = band[at], band[at + 1], band[at + 2], band[at + 3]
        if not pivot > 0:
            return False
        a, b, c = first / pivot, second / pivot, third / pivot
        band[at + 1], band[at + 2], band[at + 3] = a, b, c
        band[at + 4] -= a * first
        band[at + 5] -= a * second
        band[at + 6] -= a * third
        band[at + 8] -= b * second
        band[at + 9] -= b * third
        band[at + 12] -= c * third
        right[i + 1] -= a * right[i]
        right[i + 2] -= b * right[i]
        right[i + 3] -= c * right[i]
    for i in range(count - 1, -1, -1):  # a row of the inverse needs only the three below it
        at = 4 * i
        pivot, a, b, c = band[at], band[at + 1], band[at + 2], band[at + 3]
        right[i] = right[i] / pivot - a * right[i + 1] - b * right[i + 2] - c * right[i + 3]
        band[at + 1] = -(a * band[at + 4] + b * band[at + 5] + c * band[at + 6])
        band[at + 2] = -(a * band[at + 5] + b * band[at + 8] + c * band[at + 9])
        band[at + 3] = -(a * band[at + 6] + b * band[at + 9] + c * band[at + 12])
        band[at] = 1 / pivot - a * band[at + 1] - b * band[at + 2] - c * band[at + 3]
    return True


@kernel
def _fit(
    band: Floats, right: Floats, pieces: Integers, values: Floats, fitted: Floats, variances: Floats
) -> bool:
    """Solve, and give each point's fitted value, and its variance for a weight of 1."""
    if not _solve_and_invert(band, right):
        return False
    for i in range(len(pieces)):
        first, at = pieces[i], 4 * pieces[i]
        a, b, c, d = values[4 * i], values[4 * i + 1], values[4 * i + 2], values[4 * i + 3]
        fitted[i] = a * right[first] + b * right[first + 1] + c * right[first + 2] + d * right[first + 3]
        variances[i] = (
            a * (a * band[at] + 2 * (b * band[at + 1] + c * band[at + 2] + d * band[at + 3]))
            + b * (b * band[at + 4] + 2 * (c * band[at + 5] + d * band[at + 6]))
            + c * (c * band[at + 8] + 2 * d * band[at + 9])
            + d * d * band[at + 12]
        )
    return True


_FILL_BASIS, _ADD_PRODUCTS, _FIT = Routine(_fill_basis), Routine(_add_products), Routine(_fit)


def _basis(knots: Floats, pieces: Integers, x: Floats, deriv: int) -> Floats:
    values = np.empty(4 * x.size)
    _FILL_BASIS.run(20 * x.size, knots, pieces, x, deriv, values)
    return values


def _pieces_of(knots: Floats, x: Floats) -> Integers:
    """The interval of each x, which is also the first of its four B-splines."""
    return knots[4:-4].searchsorted(x, "right")


def spline_values(knots: Floats, coefficients: Floats, x: Floats, deriv: int) -> Any:
    """A derivative of the spline, at x from 0 to 1."""
    pieces = _pieces_of(knots, x)
    return (_basis(knots, pieces, x, deriv).reshape(-1, 4).T * coefficients[pieces + _FOUR]).sum(0)


class Smooth(NamedTuple):
    lambda_: float
    coefficients: Floats
    fitted: Floats
    leverages: Floats


class PenalisedSpline:
    """The equations for points with x from 0 to 1. The first and last knots come four times."""

    def __init__(self, knots: Floats, x: Floats, y: Floats, weights: Floats) -> None:
        self.size, self._weights = knots.size - 4, weights
        self._pieces = pieces = _pieces_of(knots, x)
        self._values = values = _basis(knots, pieces, x, 0)
        products = values.reshape(-1, 4).T * (weights * y)
        self._right: Any = np.bincount((pieces + _FOUR).ravel(), products.ravel(), self.size + 3)
        self._gram, self._penalty = np.zeros((2, 4 * (self.size + 3)))
        _ADD_PRODUCTS.run(20 * x.size, pieces, values, weights, self._gram)

        # On an interval the second derivative is a line: its square averages middle^2 + rise^2 / 12.
        pieces, starts, ends = np.arange(self.size - 3), knots[3:-4], knots[4:-3]
        left, right = _basis(knots, pieces, starts, 2), _basis(knots, pieces, ends, 2)
        for part, share in ((left + right) / 2, 1), (right - left, THIRD - 1 / 4):
            _ADD_PRODUCTS.run(20 * self.size, pieces, part, share * (ends - starts), self._penalty)
        inner = slice(8, 4 * (self.size - 3), 4)
        self.ratio = float(self._gram[inner].sum() / self._penalty[inner].sum())
        """The size of penalty that balances the data."""

    def solve(self, lambda_: float) -> Smooth | None:
        """The fit under this penalty, or None if rounding has made the equations singular."""
        band, right, count = self._gram + lambda_ * self._penalty, self._right.copy(), self._pieces.size
        fitted, variances = np.empty(count), np.empty(count)
        if not _FIT.run(20 * (count + self.size), band, right, self._pieces, self._values, fitted, variances):
            return None
        return Smooth(lambda_, right[:-3], fitted, variances * self._weights)
