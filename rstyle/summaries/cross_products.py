"""Small covariance matrices with R's last bits, which decide the signs of their eigenvectors."""

import numpy as np

from rstyle.engine.kernel import kernel
from rstyle.engine.routine import Routine
from rstyle.special.extended import EMPTY, add_double, include, multiply_pairs, quotient, reading
from rstyle.values.coerce import Floats

MOST_PRODUCTS = 20_000
"""A matrix that takes more is left to BLAS, which is far quicker."""


@kernel
def _fill(values: Floats, means: Floats, highs: Floats, lows: Floats, out: Floats) -> None:
    """`values` has the variables end to end, and `highs` and `lows` get them centred. Steps keep 64 bits."""
    count = len(means)
    n = len(values) // count
    for i in range(count):
        for at in range(i * n, i * n + n):
            highs[at], lows[at] = add_double(values[at], 0.0, -means[i])
        for j in range(i + 1):
            tally = EMPTY
            for case in range(n):
                a, b = i * n + case, j * n + case
                high, low = multiply_pairs(highs[a], lows[a], highs[b], lows[b])
                tally = include(tally, high, low)
            high, low = reading(tally)
            out[i * count + j] = out[j * count + i] = quotient(high, low, n - 1.0, 0.0)[0]


_FILL = Routine(_fill)


def products_in(rows: Floats) -> int:
    return rows.size * (len(rows) + 1) // 2


def extended_covariances(rows: Floats, means: Floats) -> Floats:
    """The covariance of each row with each."""
    out = np.empty(len(rows) ** 2)
    _FILL.run(15 * products_in(rows), rows.flatten(), means, np.empty(rows.size), np.empty(rows.size), out)
    return out.reshape(len(rows), -1)
