"""Complex numbers, the Fourier transform and polynomials' roots, against R."""

import numpy as np
import pytest

from rstyle import *
from tests.twins import assert_same_text

START = "z = complex_(real=c(3, -1.5, 0), imaginary=c(4, 0, -2)); "
SNIPPETS = """
z
c(z, NA, 1)
list_(Re(z), Im(z), Mod(z), Arg(z), Conj(z), abs(z), is_complex(z), is_complex(1), is_numeric(z))
c(Re(-2), Im(-2), Mod(-2), Arg(-2), Conj(-2), Mod(NA))
Re(setNames(z, c("a", "b", "c")))
Mod(matrix(z, 1))
Re("a")
complex_(2)
complex_(3, modulus=2, argument=c(0, 1))
as_complex(c("1+2i", "3", "-1.5i", "x", NA))
as_complex(c(TRUE, NA))
list_(z * z, z / 2, 1 - z, z ** 2, z == 3, sum(z), prod(z), mean(z), cumsum(z), rev(z), sort(z), diff(z))
z < 1
list_(sqrt(z), exp(z), log(z), log(z, 3), log10(z), sin(z), cos(z), tan(z), sinh(z), cosh(z), tanh(z))
x = as_complex(c(-2, 2, 0.5)); list_(asin(x), acos(x), atanh(x), asinh(x), atan(x), sqrt(x), log(x))
floor(z)
list_(cumprod(z), complex_(1) ** c(-2, 0, 2), vector("complex", 1))
list_(round(z / 7, 2), signif(z * 1234.5, 2), zapsmall(z + 1e-14))
list_(paste(z), format_(z / 3, digits=3), as_character(z / 3), as_numeric(Conj(z) * z))
cat(z, "\\n")
fft(seq(1, 4))
round(fft(fft(c(1, 5, 2)), inverse=TRUE), 9)
round(fft(matrix(seq(1, 6), 2)), 9)
round(mvfft(matrix(seq(1, 6), 3)), 9)
fft(numeric(0))
round(convolve(seq(1, 3), c(0, 1, 0.5), type="o"), 9)
round(convolve(seq(1, 5), c(0, 1, 0.5), type="f"), 9)
round(convolve(seq(1, 3), c(0, 1, 0.5)), 9)
round(convolve(seq(1, 3), c(0, 1, 0.5), conj=FALSE), 9)
convolve(seq(1, 3), c(0, 1))
nextn(c(1, 13, 1001))
polyroot(1)
polyroot(c(1, NA))
""".strip().splitlines()


@pytest.mark.parametrize("snippet", SNIPPETS)
def test_prints_as_r_does(r, snippet):
    assert_same_text(r, START + snippet)


@pytest.mark.parametrize(
    "coefficients",
    [
        (6, -5, 1),
        (1, 0, 1),
        (1, 1, 1),
        (-1, 0, 1),
        (1, -0.5, 0.3),
        (0, 0, 2, 1, 0),
        (1, 0, 0, 1),
        (1, 2, 3, 4, 5),
    ],
)
def test_roots_come_in_rs_order(r, coefficients):
    roots = polyroot(coefficients)
    expected = r.value(f"z <- polyroot(c{coefficients}); c(Re(z), Im(z))")
    np.testing.assert_allclose(c(Re(roots), Im(roots)), expected, atol=1e-9)
