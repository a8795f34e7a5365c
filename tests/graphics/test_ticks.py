"""Pretty numbers and axis ticks."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from rstyle import *
from rstyle.graphics.page.ticks import padded
from tests.graphics.examples import both


@st.composite
def ranges(draw):
    """Ranges whose ends are round or nearly so, and whose width may be next to nothing."""
    start = draw(st.integers(-200, 200)) / 10 + draw(st.sampled_from([0, 0, 1e-15, -1e-12, 1e-8, 0.0123]))
    width = draw(st.integers(0, 300).map(lambda tenths: tenths / 10) | st.sampled_from([1e-15, 1e-9, 0.037]))
    scale = 10.0 ** draw(st.integers(-6, 6) | st.integers(-250, 250))
    return start * scale, (start + width) * scale


log_ranges = st.tuples(st.integers(-900, 900), st.integers(1, 400) | st.integers(400, 9000)).map(
    lambda pair: (pair[0] / 100, (pair[0] + pair[1]) / 100)
)


def exactly(numbers):
    return f"c({', '.join(float(number).hex() for number in numbers)})"


@pytest.mark.parametrize(
    "call",
    [
        "pretty(c(0, 97))",
        "pretty(c(-0.37, 0.11, NA, Inf), 20)",
        "pretty(1234)",
        "pretty(0, 10)",
        "pretty(c(-2.8, 0), 20, 20)",
        "pretty(c(0, 4), 50, 50, u5_bias=0)",
        "pretty(c(1, 1 + 1e-15), 5, shrink_sml=0.1)",
        "pretty(c(10, 17), 0)",
        "pretty(c(3, 3), min_n=0)",
        "pretty(c(0, 15), eps_correct=1, high_u_bias=0)",
        "pretty(c(1e-14, 1), bounds=False)",
        "pretty(c(-1e308, 1.7e308))",
        "pretty(NA)",
    ],
)
def test_pretty(r, call):
    assert_allclose(eval(call), r.value(both(call)[0]), rtol=1e-14)


def test_pretty_warns_of_a_range_below_the_smallest_numbers():
    with pytest.warns(RWarning, match="too small"):
        pretty([0, 1e-320])


@pytest.mark.parametrize(
    "options", [{"n": -1}, {"min_n": 9}, {"eps_correct": 3}, {"shrink_sml": 0}, {"high_u_bias": NA}]
)
def test_pretty_names_a_bad_argument(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        pretty([0, 1], **options)


@given(ranges(), st.integers(1, 50))
def test_pretty_covers_the_range_in_equal_steps(ends, n):
    points = pretty(ends, n, min_n=1)
    assert points[0] <= ends[0] and points[-1] >= ends[1]
    assert np.allclose(np.diff(points, 2), 0, atol=1e-9 * np.abs(points).max())


@given(ranges(), st.integers(0, 50), st.integers(0, 2), st.sampled_from([0.8, 1.5, 3]))
def test_pretty_against_live_r(live_r, ends, n, eps_correct, bias):
    in_r = f"pretty({exactly(ends)}, {n}, eps.correct={eps_correct}, high.u.bias={bias})"
    assert_array_equal(pretty(ends, n, eps_correct=eps_correct, high_u_bias=bias), live_r.value(in_r))


@given(ranges(), st.booleans(), st.sampled_from("ri"), st.integers(1, 12))
def test_linear_axes_against_live_r(live_r, ends, backwards, style, intervals):
    assume(ends[0] == ends[1] or ends[1] - ends[0] > 1e-13 * abs(ends[0]))
    ends = ends[:: -1 if backwards else 1]
    usr = padded(*ends, style, False)
    window = f"plot.new(); plot.window({exactly(ends)}, 0:1, xaxs='{style}', lab=c({intervals}, 5, 7))"
    in_r = live_r.value(f"{window}; c(par('usr')[1:2], axTicks(1))")
    assert_allclose([*usr, *axisTicks(usr, False, nint=intervals)], in_r, rtol=1e-13)


@given(log_ranges, st.booleans())
def test_log_axes_against_live_r(live_r, ends, backwards):
    limits = 10.0 ** np.array(ends[:: -1 if backwards else 1])
    usr = padded(*np.log10(limits), "r", True)
    in_r = live_r.value(f"plot({exactly(limits)}, 0:1, xlim={exactly(limits)}, log='x'); axTicks(1)")
    assert_allclose(axisTicks(usr, True), in_r, rtol=1e-12)
