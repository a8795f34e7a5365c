"""Bessel functions, as densities on the circle need them. The values are SciPy's."""

from typing import Any

import numpy as np

from rstyle.values.coerce import Numbers, Result, as_flag, as_numbers
from rstyle.values.conditions import warn
from rstyle.values.recycle import like, recycle
from rstyle.values.scalars import REAL_TYPES
from rstyle.values.traits import pure


def _bessel(name: str, x: Any, nu: Any, at_infinity: float = 0.0) -> Any:
    from scipy import special

    function = getattr(special, name)
    if type(x) in REAL_TYPES and type(nu) in REAL_TYPES:
        value = function(float(nu), float(x))
        if x >= 0 and value == value:
            return value
    points, orders = recycle(as_numbers(x, "x"), as_numbers(nu, "nu"))
    values = np.select([points < 0, points == np.inf], [np.nan, at_infinity], function(orders, points))
    missing = np.isnan(points) | np.isnan(orders)
    if (np.isnan(values) & ~missing).any():
        warn("NaNs produced")
    return like(np.where(missing, np.where(np.isnan(points), points, orders), values)[()], x, nu)


@pure
def besselI(x: Numbers, nu: Numbers, expon_scaled: bool = False) -> Result:
    """The modified Bessel function of the first kind and order `nu`, times `exp(-x)` if `expon_scaled`.

    >>> print_(besselI(2, c(0, 1)))
    [1] 2.279585 1.590637
    """
    return _bessel("ive", x, nu) if as_flag(expon_scaled, "expon_scaled") else _bessel("iv", x, nu, np.inf)


@pure
def besselK(x: Numbers, nu: Numbers, expon_scaled: bool = False) -> Result:
    """The modified Bessel function of the second kind and order `nu`, times `exp(x)` if `expon_scaled`.

    >>> print_(besselK(2, 0))
    [1] 0.1138939
    """
    return _bessel("kve" if as_flag(expon_scaled, "expon_scaled") else "kv", x, nu)


@pure
def besselJ(x: Numbers, nu: Numbers) -> Result:
    """The Bessel function of the first kind and order `nu`.

    >>> print_(besselJ(2, 0))
    [1] 0.2238908
    """
    return _bessel("jv", x, nu)


@pure
def besselY(x: Numbers, nu: Numbers) -> Result:
    """The Bessel function of the second kind and order `nu`.

    >>> print_(besselY(2, 0))
    [1] 0.5103757
    """
    return _bessel("yv", x, nu)
