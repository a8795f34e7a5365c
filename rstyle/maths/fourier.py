"""The discrete Fourier transform, and convolution by it."""

from typing import Any

import numpy as np

from rstyle.maths.complex_numbers import as_complexes, is_complex
from rstyle.values.atoms import as_value
from rstyle.values.coerce import Array, as_choice, as_count, as_flag, as_vector
from rstyle.values.quiet import quietly
from rstyle.values.recycle import labelled_like
from rstyle.values.shaping import scalar_if
from rstyle.values.traits import pure
from rstyle.values.vector import Vector


def _transformed(numbers: Array, inverse: bool, axes: list[int] | None = None) -> Array:
    if not numbers.size:
        return numbers.copy()
    transform, norm = (np.fft.ifftn, "forward") if inverse else (np.fft.fftn, "backward")
    return quietly(transform, numbers, None, axes, norm)  # type: ignore[no-any-return]


@pure
def fft(z: Any, inverse: bool = False) -> Any:
    """The discrete Fourier transform of a vector or array. As in R, the `inverse` is not scaled.

    >>> fft(c(1, 2, 3, 4))
    [1] 10+0i -2+2i -2+0i -2-2i
    """
    return labelled_like(_transformed(as_complexes(z), as_flag(inverse, "inverse")), as_value(z))


@pure
def mvfft(z: Any, inverse: bool = False) -> Any:
    """`fft` of each column of a matrix.

    >>> Re(mvfft(cbind(c(1, 2), c(3, 5))))
         [,1] [,2]
    [1,]    3    8
    [2,]   -1   -2
    """
    if (numbers := as_complexes(z)).ndim != 2:
        raise ValueError("'z' must be a matrix")
    return labelled_like(_transformed(numbers, as_flag(inverse, "inverse"), [0]), as_value(z))


@pure
def convolve(x: Any, y: Any, conj: bool = True, type: str = "circular") -> Vector:
    """The sums of products of `x` and `y` at each shift: "circular", "open" (padded with zeros) or "filter".

    The usual convolution, as of two polynomials or distributions, is `convolve(x, rev(y), type="open")`.

    >>> round(convolve(c(1, 2, 3), c(1, 1), type="open"), 10)
    [1] 1 3 5 3
    """
    type = as_choice(type, "type", ["circular", "open", "filter"])
    first, second = as_complexes(x, "x"), as_complexes(y, "y")
    if not first.size or not second.size or (type == "circular" and first.shape != second.shape):
        raise ValueError("'x' and 'y' must not be empty, and for a circular convolution must be equally long")
    overhang, length = second.size - 1, first.size
    if type != "circular":
        first, second = np.pad(first.ravel("F"), (overhang, 0)), np.pad(second.ravel("F"), (0, length - 1))
    weights = _transformed(second, False)
    product = quietly(
        np.multiply, _transformed(first, False), weights.conj() if as_flag(conj, "conj") else weights
    )
    sums = _transformed(product, True)
    sums = quietly(np.divide, sums if is_complex(x) or is_complex(y) else sums.real, first.size)
    return Vector(sums[overhang:length] if type == "filter" else sums)


@pure
def nextn(n: Any, factors: Any = (2, 3, 5)) -> Any:
    """The least number from `n` up that is a product of the `factors`: a length at which `fft` is quick.

    >>> print_(nextn(1001))
    [1] 1024
    """
    primes = [as_count(factor, "factors") for factor in as_vector(factors, "factors")]
    if not primes or min(primes) < 2:
        raise ValueError("'factors' must be whole numbers from 2 up")

    def least_from(target: int) -> int:
        products = {1}
        for prime in primes:
            for product in list(products):
                while product < target:
                    products.add(product := product * prime)
        return min(product for product in products if product >= target)

    return scalar_if(
        True, np.array([least_from(as_count(each, "n")) for each in as_vector(n, "n")], np.int64)
    )
