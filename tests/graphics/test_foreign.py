"""Additions go to the plot that the user last saw, even if another library drew it."""

import pytest
from matplotlib import pyplot
from matplotlib._pylab_helpers import Gcf

from rstyle import *


def foreign_plot(ax=None):
    ax = ax or pyplot.subplots()[1]
    ax.hist([10, 20, 20, 30])
    return ax


def gets_the_line():
    """The Axes to which `lines` adds."""
    everywhere = [ax for manager in Gcf.get_all_fig_managers() for ax in manager.canvas.figure.axes]
    before = [len(ax.lines) for ax in everywhere]
    lines(c(1, 2))
    (ax,) = [ax for ax, count in zip(everywhere, before, strict=True) if len(ax.lines) > count]
    return ax


@pytest.mark.parametrize("earlier", [lambda: None, lambda: plot(1), lambda: (pdf(None), plot(1))])
def test_a_curve_spans_the_foreign_plot_and_leaves_its_limits(earlier):
    earlier()
    ax = foreign_plot()
    limits = ax.axis()
    curve(sqrt, add=True)
    assert tuple(ax.lines[0].get_xdata()[[0, -1]]) == limits[:2]
    assert ax.axis() == limits == tuple(par("usr"))


def test_the_user_can_turn_from_one_to_the_other():
    foreign = foreign_plot()
    plot(1)
    own = pyplot.gca()
    assert gets_the_line() is own
    pyplot.sca(foreign)
    assert gets_the_line() is foreign
    pyplot.sca(own)
    assert gets_the_line() is own


def test_among_subplots_the_newest_is_chosen():
    first, second, third = pyplot.subplots(1, 3)[1]
    foreign_plot(third)
    plot(1, ax=first)
    assert gets_the_line() is first
    foreign_plot(second)
    assert gets_the_line() is second


def test_a_cleared_page_that_another_library_draws_on():
    plot(1)
    pyplot.clf()
    ax = foreign_plot(pyplot.gca())
    assert gets_the_line() is ax


def test_empty_figures_colour_bars_and_failed_plots_do_not_count():
    figure, (ax, _) = pyplot.subplots(1, 2)
    figure.colorbar(ax.imshow([[1, 2]]))
    with pytest.raises(ValueError, match="colour"):
        boxplot(1, boxfill="no colour")
    assert gets_the_line() is ax
    plot(1)
    own = pyplot.gca()
    pyplot.subplots()
    assert gets_the_line() is own


@pytest.mark.parametrize(
    "then", [lambda: pdf(None), lambda: pyplot.figure().add_subplot(projection="polar").plot([1, 2])]
)
def test_an_older_plot_is_not_added_to_instead(then):
    plot(1)
    foreign_plot()
    then()
    with pytest.raises(ValueError, match="no plot"):
        lines(c(1, 2))


def test_restoring_parameters_leaves_a_foreign_plot_alone():
    old = par(no_readonly=True)
    ax = foreign_plot()
    limits = ax.axis()
    par(old)
    assert ax.axis() == limits and len(ax.get_xticks())
