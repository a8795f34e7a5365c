"""Bad input names its cause, and what R warns of is warned of."""

import pytest
from matplotlib import pyplot

from rstyle import *

x, m = c(1, 2, 4), matrix(seq(1, 9), 3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("plot(x, c(1, 2))", "lengths differ"),
        ("plot(list_(a=x))", "components 'x' and 'y'"),
        ("plot(c('a', 'b'))", "'x' must be numeric"),
        ("plot(c(NA, Inf))", "need finite 'ylim'"),
        ("plot(x, xlim=c(0, Inf))", "'xlim' must be finite"),
        ("plot(c(-1e308, 1e308))", "'ylim' must lie within"),
        ("plot(x, ylim=1)", "'ylim' must have length 2"),
        ("plot(x, ylim=c(0, 1), log='y')", "'ylim' must be positive"),
        ("plot(x, log='z')", "'log' must be"),
        ("plot(x, col='gren')", "unknown colour 'gren'. Did you mean 'green'"),
        ("plot(x, col=-1)", "'col' holds -1"),
        ("plot(x, colour=2)", "Did you mean 'col'"),
        ("plot(x, mar=c(1, 1, 1, 1))", "only be set by par"),
        ("plot(x, add=True)", "takes no 'add' with this kind of 'x'; use points"),
        ("text(1, 1, label='a')", "Did you mean 'labels'"),
        ("matplot(x, type='')", "'type' is empty"),
        ("pairs(m, cex_labels=0)", "'cex_labels' must be a positive"),
        ("boxplot(x, medcol='gren')", "'medcol' holds"),
        ("boxplot(x, boxfill='gren')", "'boxfill' holds"),
        ("legend('top', 'a', fill='gren')", "'fill' holds"),
        ("legend('top', 'a', box_lwd=-1)", "'box_lwd' must"),
        ("plot(None)", "need finite 'xlim'"),
        ("plot(x, type='q')", "'type' should be one of"),
        ("plot(x, lty='wavy')", "'lty' must be"),
        ("plot(x, lty=-1)", "'lty' must be 0 or more"),
        ("plot(x, pch=1e9)", "'pch' must hold"),
        ("plot(x, cex=-1)", "'cex' must hold"),
        ("plot(x, cex_lab=0)", "'cex_lab' must be a positive"),
        ("plot(x, font=7)", "'font' must be"),
        ("plot(x, family=1)", "'family' must be a single string"),
        ("plot(x, main=sin)", "'main' must be text"),
        ("plot(x, main=expression(r'\\nonsense'))", "nonsense"),
        ("plot(x, panel_first=3)", "'panel_first' must be a function"),
        ("plot(x, ax=3)", "'ax' must be a matplotlib Axes"),
        ("lines(table(x, x))", "one dimension"),
        ("lines(x)", "no plot to add to"),
        ("curve(sin, add=True)", "no plot to add to"),
        ("curve('sin(x)')", "'expr' must be a function"),
        ("curve(lambda x: 1)", "1 values for 101 points"),
        ("curve(sin, log='x')", "must be positive"),
        ("curve(sin, n=0)", "'n' must be at least 1"),
        ("hist(x, freq=True, prob=True)", "disagree"),
        ("hist(x, density=1e9)", "'density' must be at most"),
        ("hist(x, density=5, angle=NA)", "'angle' must be finite"),
        ("barplot([])", "'height' must be"),
        ("barplot(x, names_arg=c('a', 'b'))", "2 names for 3 bars"),
        ("barplot(x - 1, log='y')", "must be positive"),
        ("barplot(x, width=NA)", "'width' must hold finite"),
        ("boxplot(x, x, names='a')", "1 names for 2 groups"),
        ("boxplot(list_())", "no samples"),
        ("contour(x, c(1, 2), m)", "'y' has 2 values, but 'z' has 3 columns"),
        ("contour(-x, x, m)", "'x' must be finite and increasing"),
        ("contour(x)", "'z' must be a matrix"),
        ("contour(m, levels=NA)", "'levels' must be finite"),
        ("image(m, breaks=x)", "one more element"),
        ("image(m, zlim=c(2, 1))", "'zlim' must be increasing"),
        ("persp(m * 0)", "'zlim' must be increasing"),
        ("trans3d(1, 1, 1, m)", "4 by 4"),
        ("matplot()", "at least one"),
        ("matplot(c(1, 2), m)", "same number of rows"),
        ("matplot(m[:, :2], m)", "same number of columns"),
        ("pairs(x)", "at least two columns"),
        ("pairs(m, labels='a')", "1 labels for 3 columns"),
        ("pairs(m, horInd=4)", "'horInd' must hold"),
        ("qqnorm(NA)", "only NAs"),
        ("par(mfrw=c(1, 2))", "Did you mean 'mfrow'"),
        ("par(mar=c(1, 1, 1, -1))", "'mar' must not be less"),
        ("par(mfg=c(2, 1))", "'mfg' must be"),
        ("par(usr=c(0, 0, 0, 1))", "'usr' must give a region"),
        ("par(lwd=c(1, 2))", "'lwd' must have length 1"),
        ("par(mfrow=c(1e5, 1e5))", "more than 10,000"),
        ("par(mfrow=c(20, 20)); plot(x)", "margins too large"),
        ("layout(c(1, 3))", "'mat' must hold"),
        ("layout(1, widths=-1)", "'widths' must be positive"),
        ("png('missing/a.png')", "folder that exists"),
        ("png(width=1e6)", "32,767 pixels"),
        ("png(units='in')", "'res' must be given"),
        ("dev_off()", "no device is open"),
        ("rgb(2, 0, 0)", "'red' must lie between"),
        ("rgb(1)", "three columns"),
        ("hcl(l=200)", "'l' between"),
        ("rainbow(3, start=2)", "'start' and 'end'"),
        ("hcl_colors(3, 'plaid')", "hcl_pals"),
        ("palette('red')", "several colours"),
        ("axisTicks(c(0, 1), True, c(1, 10, 7))", "code of 1, 2, 3"),
        ("axisTicks(c(0, 1), False, nint=1e9)", "10,000"),
    ],
)
def test_refusal(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        exec(call)
    assert not pyplot.get_fignums(), "a refused call must not leave a blank page"


def test_refusals_when_adding():
    plot(x)
    for call, message in {
        "axis(5)": "'side' should be one of",
        "axis(1, labels=c('a', 'b'))": "not 'at'",
        "axis(1, x, c('a', 'b'))": "lengths differ",
        "abline(1, NA)": "must be finite",
        "abline(b=1)": "'b' needs 'a'",
        "abline(reg=1)": "'coefficients'",
        "segments(1, 1)": "one of 'x1' and 'y1'",
        "rect(1, 1, [], 2)": "are empty",
        "text(1, 1, 'a', pos=5)": "'pos' must hold",
        "text(1, 1, [])": "'labels' is empty",
        "mtext([])": "'text' is empty",
        "legend('middle', legend='a')": "'x' should be one of",
        "legend('top')": "at least one label",
        "legend(NA, 1, 'a')": "one finite point",
        "grid(1e9)": "at most 10,000",
        "qqline(c(1, 1), datax=True)": "no line",
    }.items():
        with pytest.raises((ValueError, TypeError), match=message):
            exec(call)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("plot(x - 2, log='y')", "2 y values <= 0 omitted"),
        ("plot(x, log='x'); lines(x - 1, x)", "1 x value <= 0 omitted"),
        ("plot(x, log='y'); segments(1, 0, 2, 3)", "1 y value <= 0 omitted"),
        ("plot(x, log='x'); arrows(-1, 1, 2, 3)", "1 x value <= 0 omitted"),
        ("plot(x, log='y'); rect(1, 0, 2, 3)", "1 y value <= 0 omitted"),
        ("plot(x, log='y'); abline(h=0)", "1 y value <= 0 omitted"),
        ("plot(x, type='line')", "truncated to first character"),
        ("pdf(None, colormodel='cmyk')", "colours are RGB"),
        ("hist(x, c(0, 1, 4), freq=True)", "AREAS"),
        ("hist(x, 2, nclass=3, plot=False)", "'nclass' not used"),
        ("hist(x, plot=False, col=2)", "not used: col"),
        ("barplot(x, inside=False, plot=False)", "'inside' is not used"),
        ("boxplot(x, notch=True)", "notches went outside"),
        ("contour(m * 0)", "all z values are equal"),
        ("persp(m, zlim=c(0, 5))", "beyond the box"),
        ("plot(x); arrows(1, 1, 1, 1)", "zero-length arrow"),
        ("plot(x); rug(9)", "clipped"),
        ("par(new=True)", "no plot"),
        ("par(din=c(1, 1))", "cannot be set"),
    ],
)
def test_warning(call, message):
    with pytest.warns(RWarning, match=message):
        exec(call)
