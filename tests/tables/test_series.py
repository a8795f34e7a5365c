"""Time series."""

from pathlib import Path

import numpy as np
import pytest

from rstyle import *
from rstyle import datasets
from tests.translate.running import printed_with_labels


@pytest.mark.parametrize("code", Path(__file__).with_name("series.R").read_text("utf-8").splitlines())
def test_prints_as_in_r(r, code):
    assert printed_with_labels(code) == r.text(code)


@pytest.mark.parametrize(
    "code",
    ["plot(Nile)", "plot(AirPassengers, log = 'y')", "plot(presidents, xlim = c(1950, 1960))",
     "plot(EuStockMarkets, plot.type = 'single', col = 1:4)", "plot.ts(c(5, 7))",
     "ts.plot(mdeaths, lag(fdeaths, 30), lty = 1:2)"],
)  # fmt: skip
def test_plots_have_rs_limits(r, code):
    code += "; print(par('usr'))"
    assert printed_with_labels(code) == r.text(code)


def test_lines_are_drawn_against_time():
    from rstyle.graphics.page.coordinates import xy_coords

    np.testing.assert_array_equal(xy_coords(datasets.Nile, None)[0], np.arange(1871, 1971))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ts(c(1, 2), frequency=0), "positive"),
        (lambda: ts(c(1, 2), 2000, 1990), "'end'"),
        (lambda: datasets.Nile + datasets.co2, "same frequency"),
        (lambda: ts(1, 1) + ts(1, 5), "no time in common"),
        (lambda: window(datasets.Nile, 1950, 1940), "after 'end'"),
        (lambda: filter_(datasets.iris, True), "subset"),
    ],
)
def test_errors_name_the_cause(call, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        call()
