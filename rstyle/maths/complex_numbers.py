"""Complex numbers: making them, and taking them apart."""

import re
from typing import Any

import numpy as np

from rstyle.values.atoms import as_array, as_value, factor_numbers, is_scalar, mode_of, strings_of
from rstyle.values.coerce import NA, Array, as_count, as_vector
from rstyle.values.conditions import warn
from rstyle.values.quiet import quietly
from rstyle.values.recycle import like
from rstyle.values.shaping import flat, scalar_if
from rstyle.values.storage import is_true_na
from rstyle.values.traits import predicate, pure

NA_complex_ = np.complex128(complex(NA, NA))


def as_complexes(x: Any, name: str = "z") -> Array:
    """Real or complex numbers as a plain complex array. Never write to it."""
    array = np.asarray(as_array(x, name))
    if array.dtype.hasobject:
        raise TypeError(f"'{name}' must be numeric or complex")
    return array.astype(complex, copy=False)


def from_parts(real: Any, imaginary: Any) -> Array:
    """Unlike `real + 1j * imaginary`, this keeps an infinity or NA in its own part."""
    numbers = np.empty(np.shape(real), complex)
    numbers.real, numbers.imag = real, imaginary
    return numbers


@pure
def complex_(
    length_out: int = 0, real: Any = None, imaginary: Any = None, modulus: Any = None, argument: Any = None
) -> Any:
    """R's `complex`: numbers from their two parts, or from their `modulus` and `argument`.

    >>> complex_(real=c(1, 2), imaginary=-1)
    [1] 1-1i 2-1i
    """
    is_polar = modulus is not None or argument is not None
    if is_polar and (real is not None or imaginary is not None):
        raise TypeError("give 'real' and 'imaginary', or 'modulus' and 'argument', not both")
    given = {"modulus": 1 if modulus is None else modulus, "argument": argument}
    given = given if is_polar else {"real": real, "imaginary": imaginary}
    parts = [as_vector([] if part is None else part, name) for name, part in given.items()]
    count = max(as_count(length_out, "length_out"), *(part.size for part in parts))
    first, second = (np.resize(part, count) for part in parts)
    if is_polar:
        first, second = quietly(lambda: (first * np.cos(second), first * np.sin(second)))
    return scalar_if(
        all(part is None or is_scalar(part) for part in given.values()), from_parts(first, second)
    )


def _read(text: str | None) -> complex:
    if text is not None and text.strip() not in ("", "NA"):
        try:
            return complex(re.sub(r"(?<=[\d.fN])i$", "j", re.sub("[jJ_()]", "?", text.strip())))
        except ValueError:
            warn("NAs introduced by coercion")
    return NA_complex_


@pure
def as_complex(x: Any) -> Any:
    """The elements as a complex vector. Strings such as "1+2i" are read.

    >>> print_(sqrt(as_complex(-4)))
    [1] 0+2i
    """
    value = as_array(factor_numbers(flat(as_value(x))))
    is_text = mode_of(value) == "character"
    numbers = np.array(list(map(_read, strings_of(value))) if is_text else value, complex)
    return scalar_if(is_scalar(x), numbers)


@predicate
def is_complex(x: Any) -> bool:
    """Whether the value holds complex numbers.

    >>> is_complex(1j)
    True
    """
    return mode_of(as_value(x)) == "complex"


def _part(measure: Any, z: Any) -> Any:
    numbers = as_complexes(z)
    part = np.array(quietly(measure, numbers))
    if measure in (np.abs, np.angle):
        part[is_true_na(numbers.real)] = NA
    return scalar_if(is_scalar(z), like(part, as_value(z)))


@pure
def Re(z: Any) -> Any:
    """The real part.

    >>> print_(Re(3 + 4j))
    [1] 3
    """
    return _part(np.real, z)


@pure
def Im(z: Any) -> Any:
    """The imaginary part.

    >>> print_(Im(3 + 4j))
    [1] 4
    """
    return _part(np.imag, z)


@pure
def Mod(z: Any) -> Any:
    """The distance from 0.

    >>> print_(Mod(3 + 4j))
    [1] 5
    """
    return _part(np.abs, z)


@pure
def Arg(z: Any) -> Any:
    """The angle from the positive real axis, between -pi and pi.

    >>> print_(Arg(1j))
    [1] 1.570796
    """
    return _part(np.angle, z)


@pure
def Conj(z: Any) -> Any:
    """The complex conjugate. A real number is its own.

    >>> print_(Conj(3 + 4j))
    [1] 3-4i
    """
    return _part(np.conj if is_complex(z) else np.real, z)
