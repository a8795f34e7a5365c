"""The base functions' use of R's uniform stream."""

from typing import Any

import numpy as np

from rstyle.base.atoms import as_array, is_scalar, scalar_if
from rstyle.base.rounding import round
from rstyle.engine.coerce import Floats, Numbers, as_number, as_numbers
from rstyle.engine.recycle import like
from rstyle.rng.sampler import Sampler
from rstyle.rng.stream import uniform

_uniforms = Sampler(uniform)


def uniforms(count: int) -> Floats:
    """The stream's next uniforms."""
    return np.atleast_1d(_uniforms.run(count))


def jitter(x: Numbers, factor: float = 1, amount: float | None = None) -> Any:
    """Add uniform noise of up to `amount`, by default `factor` fifths of the least gap between values.

    `amount=0` stands for `factor` fiftieths of the range.

    >>> set_seed(1)
    >>> print_(jitter(c(1, 1, 2)))
    [1] 0.9062035 0.9488496 2.0291413
    """
    numbers, factor = as_numbers(as_array(x), "x"), as_number(factor, "factor")
    finite = numbers[np.isfinite(numbers)]
    if not finite.size:
        return like(numbers.copy(), x)
    span = np.ptp(finite) or abs(finite[0]) or 1.0
    if amount is None:
        distinct = np.unique(round(finite, 3 - np.floor(np.log10(span))))
        gap = np.diff(distinct).min() if distinct.size > 1 else (distinct[0] or span) / 10
        reach = factor / 5 * abs(gap)
    else:
        reach = as_number(amount, "amount") or factor * (span / 50)
    if not 0 <= reach < np.inf:
        raise ValueError("'factor' and 'amount' must be finite and not negative")
    noise = -reach + 2 * reach * uniforms(numbers.size).reshape(numbers.shape, order="F") if reach else 0.0
    return scalar_if(is_scalar(x), like(numbers + noise, x))
