"""Gauss's hypergeometric function, as in R's gsl package."""

import numpy as np

from rstyle.values.coerce import Numbers, Result, as_numbers
from rstyle.values.recycle import like, recycle


def hyperg_2F1(a: Numbers, b: Numbers, c: Numbers, x: Numbers) -> Result:
    """The hypergeometric function 2F1(a, b; c; x).

    R's is defined for |x| < 1. This one goes on to every x <= 1, and is NaN where the value is complex.

    >>> print_(hyperg_2F1(1, 1, 2, 0.5))  # -log(1 - x) / x
    [1] 1.386294
    """
    from scipy.special import hyp2f1

    operands = recycle(as_numbers(a, "a"), as_numbers(b, "b"), as_numbers(c, "c"), as_numbers(x, "x"))
    values = hyp2f1(*operands)
    return like(np.where(np.isinf(values) & (operands[3] > 1), np.nan, values)[()], a, b, c, x)
