"""The roots of a polynomial."""

from typing import Any

import numpy as np

from rstyle.maths.complex_numbers import as_complexes
from rstyle.values.coerce import Array
from rstyle.values.quiet import quietly
from rstyle.values.traits import pure
from rstyle.values.vector import Vector

_FIRST_ANGLE, _TURN = np.radians(-45), np.radians(94)
_UNSHIFTED_STEPS, _SHIFTED_STEPS = 5, 10


def _inner_radius(roots: Array) -> float:
    """Cauchy's bound, inside which the polynomial with these roots has none."""
    smallest = np.abs(roots).min()
    sizes = np.abs(np.poly(smallest / roots))[
        :0:-1
    ]  # scaled so that the constant is 1, and the bound below 1
    low, high = 0.0, 1.0
    for _ in range(12):
        middle = (low + high) / 2
        low, high = (middle, high) if np.polyval(sizes, middle) * middle < 1 else (low, middle)
    return float(smallest * high)


def _as_found_in_turn(roots: Array) -> list[complex]:
    """The roots in the order in which Jenkins and Traub's (1970) search is drawn to them.

    It starts just inside the smallest root that is left, at an angle that turns after each find. Each of its
    steps favours a root in inverse proportion to its distance: at first from 0, and then from that start.
    """
    found: list[complex] = []
    while roots.size:
        start = _inner_radius(roots) * np.exp(1j * (_FIRST_ANGLE + _TURN * (len(found) + 1)))
        remoteness = _UNSHIFTED_STEPS * np.log(np.abs(roots)) + _SHIFTED_STEPS * np.log(np.abs(roots - start))
        found.append(roots[nearest := remoteness.argmin()])
        roots = np.delete(roots, nearest)
    return found


@pure
def polyroot(z: Any) -> Vector:
    """The complex roots of z[0] + z[1] x + z[2] x^2 + ..., roughly from the smallest up.

    They are the eigenvalues of the companion matrix, so a real root of a real polynomial is exactly real.

    >>> polyroot(c(6, -5, 1))
    [1] 2+0i 3+0i
    """
    coefficients = as_complexes(z).ravel(order="F")[::-1]
    if not np.isfinite(coefficients).all():
        raise ValueError("the coefficients 'z' must be finite")
    roots = np.roots(coefficients if coefficients.imag.any() else coefficients.real).astype(complex)
    return Vector(np.array([*roots[roots == 0], *quietly(_as_found_in_turn, roots[roots != 0])], complex))
