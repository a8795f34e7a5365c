"""The plots that go with tables put things where R's do."""

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.patches import Rectangle

import rstyle
from rstyle import NA, c, matrix, stem
from rstyle.translate import translate
from tests.graphics.gallery import run

STEMS = [
    "faithful$eruptions", "islands", "log10(islands)", "precip, scale = 2", "rivers, width = 20", "c(5, 5)",
    "c(-12, -3, -0.2, 0, 4, 15, NA, Inf)", "c(9.96, 12, 30)", "c(-8, 6.9, 1:99 / 20), 0.5",
    "-cars$dist / 1e4",
]  # fmt: skip
LIMITS = [
    "dotchart(precip[1:5])",
    "dotchart(VADeaths, gdata = colMeans(VADeaths), bg = 'blue', pt.cex = 2)",
    "dotchart(mtcars$mpg, row.names(mtcars), factor(mtcars$cyl), cex = 0.7, xlim = c(0, 40), ylab = 'car')",
    "pie(table(mtcars$cyl), col = rainbow(3), labels = c('a', NA, ''), cex = 0.8)",
    "with(ToothGrowth, interaction.plot(dose, supp, len))",
    "with(ToothGrowth, interaction.plot(factor(dose, ordered = TRUE), supp, len, median, legend = FALSE))",
    "with(warpbreaks, interaction.plot(wool, tension, breaks, type = 'b', pch = 1:3, ylim = c(0, 50)))",
    "filled.contour(volcano, color.palette = terrain.colors, plot.axes = print(round(par('fig'), 3)))",
    "filled.contour(volcano, key.axes = { axis(4); print(par('usr')) }, plot.title = title('T'))",
    "stripchart(len ~ supp, ToothGrowth, subset = dose > 1)",
    "print(spineplot(factor(gear) ~ mpg, mtcars, breaks = 3, ylevels = c('4', '5', '3')))",
    "print(plot(factor(mtcars$am), factor(mtcars$vs)))",
]
R_TILES = """
pdf(NULL); dev.control("enable"); %s
drawn = Filter(function(step) identical(step[[2]][[1]]$name, "C_polygon"), recordPlot()[[1]]); dev.off()
sapply(drawn, function(step) c(range(step[[2]][[2]]), range(step[[2]][[3]]), col2rgb(step[[2]][[4]])))
"""
R_BARS = """
pdf(NULL); dev.control("enable"); %s
drawn = Filter(function(step) identical(step[[2]][[1]]$name, "C_rect"), recordPlot()[[1]]); dev.off()
unname(unlist(lapply(drawn, function(step) {
  sides = do.call(rbind, as.list(step[[2]])[c(2, 4, 3, 5)])
  rbind(sides, col2rgb(rep_len(step[[2]]$col, ncol(sides))))
})))
"""


def drawn_rectangles():
    return [
        [*tile.get_bbox().intervalx, *tile.get_bbox().intervaly, *np.multiply(tile.get_facecolor()[:3], 255)]
        for tile in pyplot.gca().patches
        if isinstance(tile, Rectangle) and tile.get_x() < 1000  # the key lies beyond that
    ]


@pytest.mark.parametrize("arguments", STEMS)
def test_stem(arguments, r, capsys):
    run(translate(f"stem({arguments})"))
    assert capsys.readouterr().out == r.text(f"stem({arguments})")


def test_stem_keeps_a_rounded_value_in_its_row(capsys):
    stem(c(-4.795, -4.691), 0.5)
    assert "-48 | 0" in capsys.readouterr().out


@pytest.mark.parametrize("code", LIMITS)
def test_limits_and_margins(code, r, capsys):
    script = f"pdf(NULL); {code}; print(round(c(par('usr'), par('mar')), 3)); invisible(dev.off())"
    run(translate(script))
    assert capsys.readouterr().out == r.text(script)


@pytest.mark.parametrize(
    "code",
    [
        "plot(table(mtcars$cyl, mtcars$am), color = TRUE)",
        "mosaicplot(HairEyeColor, sort = c(3, 1, 2), dir = c('h', 'v', 'v'), off = c(4, 8, 2), col = 2:3)",
        "mosaicplot(HairEyeColor, sort = 3:1)",
        "mosaicplot(VADeaths, sort = 2:1)",
        "mosaicplot(~ Sex + Survived, Titanic)",
        "mosaicplot(vs ~ am, data = mtcars)",
        "mosaicplot(HairEyeColor, shade = TRUE)",
        "mosaicplot(HairEyeColor, shade = 1:3, type = 'deviance')",
        "mosaicplot(HairEyeColor, shade = 1, type = 'FT')",
    ],
)
def test_tiles_and_their_colours(code, r):
    run(translate(code))
    expected = r.value(R_TILES % code).reshape(-1, 7)
    np.testing.assert_allclose(drawn_rectangles(), expected[expected[:, 0] < 1000], atol=1e-6)


@pytest.mark.parametrize(
    "code",
    [
        "plot(factor(am) ~ factor(cyl), mtcars)",
        "plot(Species ~ Sepal.Length, iris, col = 2:4)",
        "spineplot(factor(am) ~ wt, mtcars, breaks = c(2, 3, 4), subset = cyl > 4)",
        "spineplot(margin.table(Titanic, c(1, 4)), off = 10)",
        "spineplot(factor(gear) ~ factor(am), mtcars, ylevels = c(2, 3, 1))",
        "barplot(GNP ~ Year, longley, subset = Year > 1958)",
        "barplot(cbind(Employed, Population) ~ Year, longley[3:1, ], horiz = TRUE)",
        "barplot(Freq ~ Class + Survived, Titanic, subset = Age == 'Adult' & Sex == 'Male', beside = TRUE)",
        "barplot(y ~ a + b, data.frame(y = 1:3, a = c('q', 'p', 'q'), b = c(1, 1, 2)))",
    ],
)
def test_bars_and_their_colours(code, r):
    run(translate(code))
    np.testing.assert_allclose(drawn_rectangles(), r.value(R_BARS % code).reshape(-1, 7), atol=1e-6)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("stem", [NA], "no finite values"),
        ("stem", [c(1, 2), 0], "'scale'"),
        ("stem", [c(1, 2), 1e7], "smaller 'scale'"),
        ("pie", [c(1, -1)], "not negative"),
        ("mosaicplot", [matrix(0, 2, 2)], "not all 0"),
        ("spineplot", [c(1, 2)], "two-way table"),
        ("barplot", ["y ~ a", {"y": c(1, 2), "a": c(1, 1)}], "duplicated"),
        ("dotchart", [c(1, 2), None, "a"], "a group for each"),
        ("filled_contour", [c(2, 1), c(1, 2), matrix(1, 2, 2)], "increasing"),
    ],
)
def test_bad_input_is_explained(name, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(rstyle, name)(*arguments)
