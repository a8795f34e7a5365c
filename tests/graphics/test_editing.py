"""Going on with a plot in matplotlib."""

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.legend import Legend
from numpy.testing import assert_allclose, assert_array_equal

from rstyle import *

x = c(1, 2, 4)


def extent(artist, coordinates):
    artist.figure.draw_without_rendering()
    return artist.get_window_extent().transformed(coordinates.inverted())


@pytest.mark.parametrize(
    "place",
    [
        {"x": "bottom"},
        {"x": "topright", "inset": c(-0.1, 0.2)},
        {"x": 2, "y": 3, "xjust": 0.5},
        {"x": c(1, 2), "y": c(4, 3)},
    ],
)
def test_a_legend_is_drawn_where_it_says(place):
    plot(x)
    said = legend(**place, legend=c("a", "b"), lty=1, title="T")
    ax = pyplot.gca()
    key, box = ax.get_legend(), extent(ax.get_legend(), ax.transData)
    assert_allclose([box.width, box.height, box.x0, box.y1], unlist(said.rect))
    assert [label.get_text() for label in (key.get_title(), *key.get_texts())] == ["T", "a", "b"]
    assert_allclose([extent(label, ax.transData).x0 for label in key.get_texts()], said.text.x)


def test_a_legend_keeps_its_corner_and_can_be_moved_and_removed():
    plot(x)
    legend("bottomleft", legend="first")
    legend("topright", legend="second", pch=1)
    ax = pyplot.gca()
    ax.set(xlim=(0, 100), yscale="log")
    assert_allclose(extent(ax.get_legend(), ax.transAxes).max, [1, 1])
    ax.get_legend().set_loc("upper left")
    assert extent(ax.get_legend().get_texts()[0], ax.transAxes).x1 < 0.5
    ax.get_legend().remove()
    assert [key.get_texts()[0].get_text() for key in ax.findobj(Legend)] == ["first"]


@pytest.mark.parametrize("cells", [matrix(1), matrix(c(1, 1, 2, 3), 2)])
def test_tight_layout_gives_the_plots_more_room(cells):
    for _ in range(layout(cells)):
        plot(x, main="T")
    figure = pyplot.gcf()
    before = [ax.get_position().height for ax in figure.axes]
    pyplot.tight_layout()
    for ax, height in zip(figure.axes, before, strict=True):
        assert ax.get_position().height > height
        for label in ax.title, ax.xaxis.label, ax.yaxis.label:
            assert label.get_clip_box().count_contains(label.get_window_extent().corners()) == 4


def test_subplots_adjust_starts_from_the_margins_of_r():
    plot(x)
    pyplot.subplots_adjust(left=0.3)
    assert_allclose(pyplot.gca().get_position().get_points().ravel("F"), [0.3, *par("plt")[1:]])


def picture():
    png("picture.png", 200, 200, res=40)
    plot(x, type="b", lty=2, main="T", log="y")
    axis(4)
    legend("top", legend="a", pch=21, pt_bg=2, fill=3)
    dev_off()
    return pyplot.imread("picture.png")


@pytest.mark.parametrize(
    "style",
    [
        "ggplot",
        "dark_background",
        {"xtick.top": True, "xtick.minor.visible": True, "ytick.minor.visible": True},
        {"axes.titlelocation": "left", "axes.titley": 1.2, "figure.autolayout": True},
        {"lines.marker": "o", "markers.fillstyle": "none", "legend.shadow": True, "legend.frameon": False},
    ],
)
def test_a_style_of_the_user_does_not_change_the_picture(style):
    plain = picture()
    with pyplot.style.context(style):
        styled = picture()
    assert np.ptp(plain) == 1
    assert_array_equal(styled, plain)


def test_additions_go_over_the_lines_of_the_user():
    figure, ax = pyplot.subplots()
    ax.plot([0, 1], [0, 0], color="blue", linewidth=30)
    points(0.5, 0, pch=19, cex=2, col="red", ax=ax)
    figure.canvas.draw()
    across, up = ax.transData.transform((0.5, 0)).astype(int)
    assert_array_equal(np.asarray(figure.canvas.buffer_rgba())[-up, across], [255, 0, 0, 255])
