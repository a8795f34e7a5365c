"""Colours and palettes, against R."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from rstyle import *
from tests.graphics.examples import both


def channels(colors):
    return np.ravel(col2rgb(colors, alpha=True), "F")


@pytest.mark.parametrize(
    "call",
    [
        "c('gray', 'green', 'Light Blue', 'transparent', '#12AB34', '#12ab3480', '#F80', '#F808', NA, '2')",
        "c(1, 2, 8, 9, 10.7, NA)",
        "rgb(c(0.5, 0.1), 0.3, seq(0, 1, 0.25), 0.5)",
        "rgb(cbind(127.6, 3, 255), maxColorValue=255)",
        "gray(seq(0, 1, 0.1), 0.3)",
        "hsv(seq(0, 1, 0.07), 0.6, c(0.3, 1))",
        "hcl(seq(0, 360, 40), 90, c(0, 5, 50, 100), 0.5)",
        "hcl(seq(0, 360, 40), 60, 60, fixup=False)",
        "adjustcolor(c('red', 'gray30', '#11223344'), 0.5, 0.3, offset=c(0, 0.1, 2, 0))",
        "adjustcolor('tomato', transform=matrix(seq(1, 16) / 40, 4))",
        "rainbow(7, 0.5, start=0.8, end=0.2, alpha=0.5, rev=True)",
        "gray_colors(5, 1, 0, gamma=1.5)",
        "colorRampPalette(c('red', 'white', '#0000FF80'), alpha=True)(8)",
        "hcl_colors(5, 'ylorrd', 0.5, True)",
    ],
)
def test_colors(r, call):
    assert_array_equal(channels(eval(call)), r.value(f"col2rgb({both(call)[0]}, TRUE)"))


@pytest.mark.parametrize(
    "name", ["rainbow", "heat_colors", "terrain_colors", "topo_colors", "cm_colors", "gray_colors"]
)
def test_palettes_of_each_length(r, name):
    ours = np.concatenate([eval(name)(n) for n in range(14)])
    assert " ".join(ours) == r.text(f"cat(unlist(lapply(0:13, {both(name)[0]})))")


def test_every_hcl_palette(r):
    ours = [" ".join(hcl_colors(n, name)) for name in hcl_pals() for n in (1, 4)]
    assert " ".join(ours) == r.text(
        "cat(unlist(lapply(hcl.pals(), function(p) lapply(c(1, 4), hcl.colors, p))))"
    )


def test_long_hcl_palettes_against_live_r(live_r):
    for name in hcl_pals():
        assert " ".join(hcl_colors(51, name)) == live_r.text(f"cat(hcl.colors(51, '{name}'))"), name


def test_every_name(r):
    assert_array_equal(
        [len(colors()), len(colors(distinct=True))], r.value("lengths(list(colors(), colors(TRUE)))")
    )
    assert_array_equal(col2rgb(colors()) @ np.arange(657), r.value("col2rgb(colors()) %*% 0:656"))


def test_names_and_factors():
    assert col2rgb(rgb(1, 0, 0, names="warm")).dimnames[1] == ["warm"]
    assert_array_equal(channels(factor(c("red", "blue"))), channels(c("red", "blue")))


def test_the_palette_gives_numbers_their_colours():
    old = palette(c("#FF0000", "#123456"))
    try:
        assert list(palette()) == ["red", "#123456"]
        assert_array_equal(channels(3), channels("red"))
    finally:
        palette("default")
    assert list(palette()) == list(old)


def test_colour_zero_is_the_background():
    par(bg="ivory")
    assert_array_equal(channels(0), channels("ivory"))
