"""Small covariance matrices with R's last bits, which decide the signs of their eigenvectors."""

import numpy as np

from rstyle.engine.kernel import kernel
from rstyle.engine.routine import Routine
from rstyle.special.extended import add, add_double, multiply_pairs, quotient
from rstyle.values.coerce import Floats

MOST_PRODUCTS = 20_000
"""A matrix that takes more is left to BLAS, which is far quicker."""


@kernel
def _fill(values: Floats, means: Floats, out: Floats) -> None:
    """`values` holds the variables end to end. Each step is rounded to 64 bits."""
    count = len(means)
    n = len(values) // count
    for i in range(count):
        for j in range(i + 1):
            high, low = 0.0, 0.0
            for case in range(n):
                a, a_low = add_double(values[i * n + case], 0.0, -means[i])
                b, b_low = add_double(values[j * n + case], 0.0, -means[j])
                product, product_low = multiply_pairs(a, a_low, b, b_low)
                high, low = add(high, low, product, product_low)
            out[i * count + j] = out[j * count + i] = quotient(high, low, n - 1.0, 0.0)[0]


_FILL = Routine(_fill)


def products_in(rows: Floats) -> int:
    return rows.size * (len(rows) + 1) // 2


def extended_covariances(rows: Floats, means: Floats) -> Floats:
    """The covariance of each row with each."""
    out = np.empty(len(rows) ** 2)
    _FILL.run(30 * products_in(rows), rows.flatten(), means, out)
    return out.reshape(len(rows), -1)
