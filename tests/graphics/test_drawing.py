"""What is drawn, as matplotlib artists and as pixels."""

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib import font_manager, pyplot
from matplotlib.figure import Figure
from numpy.testing import assert_allclose, assert_array_equal

from rstyle import *
from rstyle.graphics.marks import fonts
from rstyle.graphics.page.keywords import accepted_keywords

x, m = c(1, 2, 4), matrix(seq(1, 9), 3)
RED, BLUE, WHITE = (1, 0, 0), (0, 0, 1), (1, 1, 1)


def colors_at(*places):
    """The colours of the page at these coordinates of the current plot."""
    figure = pyplot.gcf()
    figure.canvas.draw()
    pixels = np.asarray(figure.canvas.buffer_rgba())[::-1, :, :3]
    return [
        tuple(pixels[int(up), int(across)] / 255) for across, up in pyplot.gca().transData.transform(places)
    ]


def tick_texts(ruler):
    return [label.get_text() for label in ruler.get_ticklabels()]


def test_the_figure_is_an_ordinary_one():
    hist(c(1, 2, 2, 3.2), 5, main="T")
    ax = pyplot.gca()
    assert [bar.get_height() for bar in ax.patches] == [1, 2, 0, 0, 1]
    assert ax.title.get_fontweight() == "bold"
    assert tick_texts(ax.xaxis) == ["1.0", "1.5", "2.0", "2.5", "3.0", "3.5"]
    assert tick_texts(ax.yaxis) == ["0", "1", "2"]
    assert ax.spines["bottom"].get_bounds() == (1, 3.5) and not ax.spines["top"].get_visible()
    box()
    assert ax.spines["bottom"].get_bounds() == ax.get_xlim() and ax.spines["top"].get_visible()


def test_ticks_follow_new_limits():
    plot(x)
    pyplot.xlim(0, 3e5)
    assert tick_texts(pyplot.gca().xaxis)[:2] == ["0", "50000"]
    assert_array_equal(axTicks(1), pyplot.gca().get_xticks())


def test_crowded_labels_are_left_out():
    barplot(rep(1, 12), names_arg=rep("a long name", 12))
    assert tick_texts(pyplot.gca().xaxis)[:4] == ["a long name", "", "", "a long name"]


def test_text_stays_text_and_maths_is_asked_for():
    plot(x, main="$a_b$ and $", xlab=expression(r"\mu"), ylab=expression(r"a $\mu$"), xaxt="n")
    axis(1, c(1, 2), ["$5 or $_", expression("x^2")])
    ax = pyplot.gca()
    pyplot.gcf().draw_without_rendering()
    assert ax.get_title() == "$a_b$ and $" and not ax.title.get_parse_math()
    assert ax.get_xlabel() == r"$\mathregular{\mu}$" and ax.get_ylabel() == r"a $\mu$"
    assert [label.get_parse_math() for label in ax.get_xticklabels()] == [False, True]


def test_adding_never_moves_the_limits():
    for ax in None, Figure().subplots():
        plot(x) if ax is None else ax.plot(x)
        axes = ax or pyplot.gca()
        before = axes.axis()
        far = c(-50, 50, 70)
        for add in lines, points, polygon, text, matlines, matpoints:
            add(far, far, ax=ax)
        for add in segments, arrows, rect:
            add(far, far, 99, 99, ax=ax)
        abline(h=99, v=-99, ax=ax)
        curve(exp, -9, 9, add=True, ax=ax)
        for add in contour, image:
            add(far, far, m, add=True, ax=ax)
        for add in hist, barplot, boxplot, stripchart:
            add(far, add=True, ax=ax)
        lines(ecdf(far), verticals=True, ax=ax)
        points(table(far), ax=ax)
        assert axes.axis() == before


def test_missing_points_break_lines_and_polygons():
    plot(c(1, NA, 3, Inf), type="l")
    polygon(c(1, 2, 2, NA, 3, 4, 4), c(1, 1, 2, NA, 1, 1, 2), col=c("red", "blue"))
    assert_array_equal(np.isnan(pyplot.gca().lines[0].get_ydata()), [False, True, False, True])
    assert colors_at((1.9, 1.2), (3.9, 1.2), (2.5, 1.2)) == [RED, BLUE, WHITE]


def test_later_marks_cover_earlier_ones():
    plot(x, pch=15, cex=5, col=c("blue", "red"))
    rect(2.5, -Inf, Inf, Inf, col="red")
    points(3, 1, pch=21, bg="blue", cex=3)
    assert colors_at((1, 1), (2, 2), (3, 4), (3, 1)) == [BLUE, RED, RED, BLUE]


def test_a_crowd_of_points_keeps_each_points_colour():
    side = np.arange(20_000) % 2
    plot(side, side, pch=15, col=np.array(["red", "blue"])[side])
    assert colors_at((0, 0), (1, 1)) == [RED, BLUE]
    assert sum(len(line.get_xdata()) for line in pyplot.gca().lines) == side.size


def test_a_long_line_is_drawn_in_pieces_that_join():
    plot(seq(1, 30_000), type="l")
    first, second = (line.get_ydata() for line in pyplot.gca().lines)
    assert (first[0], first[-1], second[-1]) == (1, second[0], 30_000)


def test_xpd_chooses_the_region_that_clips():
    par(mfrow=c(1, 2))
    plot(c(0, 1), c(0, 1))
    for height, xpd in (0.2, False), (0.5, True), (0.8, NA):
        abline(h=height, lwd=9, col="red", xpd=xpd)
    outside = [(across, height) for across in (1.1, 1.6) for height in (0.2, 0.5, 0.8)]
    assert colors_at(*outside) == [WHITE, RED, RED, WHITE, WHITE, RED]


def test_many_bars_are_one_collection():
    barplot(rep(1, 300), space=0, col=rep(c("red", "blue"), each=150), border=NA)
    assert not pyplot.gca().patches and colors_at((10, 0.5), (290, 0.5)) == [RED, BLUE]


def test_stacks_recycle_colours_by_row_and_can_be_ordered():
    barplot(m, col=c("red", "blue"), orderH="decr", legend_text=x, args_legend=list_(x="topleft", bty="n"))
    assert colors_at((1.9, 3), (1.9, 8), (1.9, 13)) == [RED, BLUE, RED]
    assert [label.get_text() for label in pyplot.gca().get_legend().texts] == ["4", "2", "1"]


def test_image_colours_by_breaks_and_leaves_the_rest_empty():
    image(x, x, m, col=c("red", "blue"), breaks=c(1, 2, 8))
    assert colors_at((1, 1), (2, 1), (4, 1), (4, 4)) == [RED, RED, BLUE, WHITE]


@pytest.mark.parametrize("method", ["flattest", "edge", "simple"])
def test_contours_have_their_levels_labels_and_colours(method):
    contour(
        list_(x=x, y=x, z=m), levels=c(7, 3), labels=c("high", "low"), col=c("red", "blue"), method=method
    )
    assert_array_equal(pyplot.gca().collections[0].levels, [3, 7])
    assert {label.get_text(): tuple(label.get_color()[:3]) for label in pyplot.gca().texts} == {
        "high": RED,
        "low": BLUE,
    }


def test_abline_on_log_axes_and_from_a_fit():
    plot(c(1, 100), c(1, 100), log="xy")
    abline(list_(coefficients=c(1, 0.5)))
    abline(coef=c(1, 2), untf=True)
    straight, curved = (line.get_xydata().T for line in pyplot.gca().lines[1:])
    assert_allclose(straight[1], 10 * np.sqrt(straight[0]))
    assert_allclose(curved[1], 1 + 2 * curved[0])


def test_new_coordinates_leave_the_drawing_in_place():
    plot(x)
    before = pyplot.gca().axis()
    par(usr=c(0, 1, 0, 1))
    text(0.5, 0.5, "middle")
    (overlay,) = pyplot.gca().child_axes
    assert pyplot.gca().axis() == before and overlay.texts[0].get_text() == "middle"


def test_par_sets_the_look_of_later_plots_and_restores_it():
    old = par({"cex.main": 2}, fg=2, lty=2, pch="a", lend=1, xpd=NA, font=2)
    assert list(par("col", "lty", "pch", "lend")) == ["#DF536B", "dashed", "a", "butt"]
    plot(x, type="o", main="T")
    assert pyplot.gca().title.get_fontsize() == 24 and pyplot.gca().lines[0].is_dashed()
    par(old)
    assert par("cex_main") == 1.2 and par().lty == "solid"


def test_titles_may_bring_their_own_look():
    plot(x, panel_first=lambda: text(1, 1, "first"), panel_last=lambda: text(1, 1, "last"))
    title(list_("T", cex=2, col="red"))
    ax = pyplot.gca()
    assert ax.title.get_fontsize() == 24 and ax.title.get_color()[:3] == RED
    assert [label.get_text() for label in ax.texts] == ["first", "last"]
    assert strwidth("wide") == pytest.approx(strwidth("wide", "inches") / par("pin")[0] * 2.16)


def test_parts_of_boxes_have_their_own_looks():
    boxplot(
        c(x, 2, 50), x, pars=list_(boxwex=0.4), varwidth=True, outpch=19, outcol="red", outcex=3, col="blue"
    )
    assert colors_at((1, 50), (1.15, 3), (1.25, 3)) == [RED, BLUE, WHITE]


def test_pandas_names_become_labels():
    table = pd.DataFrame({"a": x, "b": x**2, "c": -x}, index=["p", "q", "r"])
    barplot(table.a)
    assert tick_texts(pyplot.gca().xaxis) == ["p", "q", "r"]
    boxplot(table)
    assert tick_texts(pyplot.gca().xaxis) == ["a", "b", "c"]
    plot(table)
    assert {"a", "b", "c"} <= {label.get_text() for label in pyplot.gcf().findobj(pyplot.Text)}


def test_matplot_recycles_line_ends_over_columns():
    matplot(m, type="l", lend=c("butt", "square"))
    assert [line.get_solid_capstyle() for line in pyplot.gca().lines] == ["butt", "projecting", "butt"]


def test_only_shaded_shapes_need_an_angle():
    plot(x)
    rect(c(1, 2), 1, c(2, 3), 4, density=c(NA, 10), angle=c(NA, 30), col="red")
    assert colors_at((1.5, 3)) == [RED] and len(pyplot.gca().collections) == 1


def test_pairs_calls_its_panels():
    calls = []
    pairs(
        m[:, :2],
        lower_panel=None,
        upper_panel=lambda x, y, col: calls.append((x[0], y[0], col)),
        diag_panel=lambda x, col: calls.append(x[0]),
        text_panel=lambda x, y, label, cex, font: calls.append(label),
        col=2,
    )
    assert calls == [1, "var 1", (4, 1, 2), 4, "var 2"]


def test_several_series_get_a_page_of_correlograms():
    acf(cbind(a=x, b=-x))
    assert [ax.get_title() for ax in pyplot.gcf().axes] == ["a", "a & b", "b & a", "b"]
    assert_array_equal(par("mfrow"), [1, 1])


def test_a_users_axes_are_drawn_on_and_nothing_else_is_touched():
    settings = dict(matplotlib.rcParams)
    figure, (left, right) = pyplot.subplots(1, 2)
    hist(x, ax=left, main="T")
    lines(x, x)
    assert left.get_title() == "T" and len(left.lines) == 1 and not right.has_data()
    plot(x)
    assert pyplot.gcf() is not figure and len(left.lines) == 1
    assert dict(matplotlib.rcParams) == settings


def test_keywords_include_those_passed_on():
    assert {"x", "verticals", "from_", "cex_lab", "ax"} <= set(accepted_keywords(plot))
    assert "mar" in accepted_keywords(par) and "cex_lab" not in accepted_keywords(legend)


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    fonts.japanese_family.cache_clear()
    yield
    fonts.japanese_family.cache_clear()


def test_japanese_with_the_font_of_the_extra(no_system_fonts, caplog):
    """A missing glyph would warn, and so fail."""
    barplot(x, names_arg=c("表", "裏", "縁"), main="事後分布", ylab=expression(r"確率 $\theta$"))
    pyplot.savefig("japanese.pdf")
    assert "IPAexGothic" in pyplot.gca().title.get_fontfamily()[1] and not caplog.records


def test_japanese_with_no_font_gives_one_message(no_system_fonts, monkeypatch):
    monkeypatch.setattr(fonts, "_font_files", list)
    with pytest.warns(RWarning, match=r"rstyle\[ja\]") as caught:
        plot(x, main="「事後分布」です。", xlab="データ（１）")
        pyplot.gcf().canvas.draw()
    assert len(caught) == 1


def test_null_gives_an_empty_frame():
    plot(None, xlim=c(0, 25), ylim=c(0, 1))
    lines(None)
    assert_allclose(par("usr")[:2], [-1, 26])
    assert not pyplot.gca().has_data()


def test_categories_are_factors_and_text_columns_are_numbered():
    frame = pd.DataFrame({"kind": pd.Categorical(["v", "u", "v"], ["v", "u"]), "size": x, "tag": list("cab")})
    plot(x, col=frame.kind)
    assert_array_equal(pyplot.gca().collections[0].get_edgecolor().T[:3] * 255, col2rgb(c(1, 2, 1)))
    plot(frame[["kind", "size"]])
    assert tick_texts(pyplot.gca().xaxis) == ["v", "u"] and pyplot.gca().get_ylabel() == "size"
    plot(frame)
    assert_array_equal(pyplot.gcf().axes[2].lines[0].get_data(), [[3, 1, 2], [1, 2, 1]])


def test_shading_lies_under_the_border():
    plot(x, type="n")
    rect(1.5, 2, 2.5, 3, density=200, col="red", border="blue", lwd=9)
    assert colors_at((1.51, 2.5), (2, 2.5)) == [BLUE, RED]


def test_bitmaps_take_a_family():
    png(family="mono")
    assert par("family") == "mono"


@pytest.mark.parametrize("draw", [plot, hist, barplot, stripchart])
def test_font_reaches_the_tick_labels_and_not_the_titles(draw):
    draw(x, font=3, xlab="x")
    ax = pyplot.gca()
    assert {label.get_style() for label in ax.get_xticklabels() + ax.get_yticklabels()} == {"italic"}
    assert ax.xaxis.label.get_style() == "normal"


def test_the_lwd_of_a_barplot_is_that_of_its_axis():
    barplot(x, lwd=4)
    assert (
        pyplot.gca().spines["left"].get_linewidth() == 3 and pyplot.gca().patches[0].get_linewidth() == 0.75
    )


def test_a_strip_chart_takes_a_type():
    stripchart(x, type="l")
    assert [line.get_linestyle() for line in pyplot.gca().lines] == ["-"]


def test_reference_lines_stay_inside_the_plot():
    plot(density(x), xpd=NA)
    assert_allclose(pyplot.gca().lines[-1].get_xdata(), [0, 1], atol=1e-12)


@pytest.mark.parametrize(("device", "dash"), [(png, 3.0), (svg, 3.0), (pdf, 1.5)])
def test_thin_lines_keep_their_dashes_except_in_a_pdf(device, dash):
    device()
    plot_new()
    segments(0, c(0, 1), 1, c(0, 1), lty=2, lwd=0.5, lend="butt", col=c(1, 2))
    assert_allclose(pyplot.gca().collections[0].get_linestyle()[0][1], [dash, dash])


def test_a_segment_of_next_to_no_length_is_a_dot():
    plot(c(0, 1e-5, 1), type="h", lwd=9, col=c("red", "blue", "black"))
    segments(1, 0.5, 1, 0.5, lwd=9, col="red")
    segments(2, 0.5, 2, 0.5, lwd=9, lend="butt")
    assert colors_at((1, 0), (2, 0), (1, 0.5), (2, 0.5)) == [RED, BLUE, RED, WHITE]


def test_the_colour_of_intervals_and_of_branches_reaches_their_axes():
    plot(TukeyHSD(aov("y ~ g", data_frame(y=c(1, 2, 4, 7), g=c("a", "a", "b", "b")))), col="red")
    assert [
        host.spines[side].get_edgecolor()[:3]
        for host, side in zip(pyplot.gca().child_axes, ("bottom", "left"), strict=True)
    ] == [RED, RED]
    plot(hclust(dist(c(0, 1, 5))), col="blue", lty=1, lwd=9)
    assert colors_at((1.5, 5), (2.5, 1)) == [BLUE, BLUE]
    assert pyplot.gca().spines["left"].get_edgecolor()[:3] == BLUE
    assert {text.get_color()[:3] for text in pyplot.gca().texts if text.get_text().isdigit()} == {BLUE}


def test_a_profile_is_drawn_in_the_colour_given():
    fit = nls("y ~ a * x", data_frame(x=c(1, 2, 3, 4), y=c(2.1, 3.9, 6.2, 7.9)), list_(a=1))
    plot(profile(fit), col="blue")
    assert pyplot.gca().lines[0].get_color()[:3] == BLUE
