"""Limits, ticks, returned values and the places of text, against R."""

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.text import Text
from numpy.testing import assert_allclose

from rstyle import *
from tests.graphics.examples import EXAMPLES, PYTHON_DATA, R_DATA, both
from tests.graphics.gallery import run

DATA = "x = c(1, 2, 2, 3, 7); y = c(30, 4, 0.5, 12, 9); m = cbind(x, y); z = outer(x, y)"


def compare(r, code, result, **tolerance):
    in_r, in_python = both(f"{DATA}; {code}; answer = {result}")
    pdf(None)
    ours = np.ravel(unlist(run(in_python)["answer"]), "F")
    assert_allclose(ours.astype(float), r.value(in_r), **{"rtol": 1e-9, "atol": 1e-12} | tolerance)


@pytest.mark.parametrize(
    "code",
    [
        "plot(x, y, xlim=c(9, 0), yaxs='i')",
        "plot(x, y, log='xy', ylim=c(1e9, 1e-3))",
        "plot(c(2, 25), c(100, 100), log='xy')",
        "plot(0, 0)",
        "plot(x * 1e-9, c(1, NA, Inf, 5, 2) * 1e300, lab=c(12, 2, 7))",
        "plot(c(1, NA, 3), c(2, 9, 4), lim2=True)",
        "plot(m, asp=1)",
        "plot(x, y, asp=0.1, xlim=c(7, 1))",
        "plot(1, 5, asp=2)",
        "par(pty='s', mfrow=c(1, 2)); plot(list_(x=x, y=y), asp=1)",
        "plot(sin, -1, 4)",
        "plot(density(y))",
        "plot(ecdf(y))",
        "plot(ecdf(3))",
        "plot(table(c('a', 'b', 'b')))",
        "plot(factor(c('a', 'b', 'b')))",
        "plot(factor(c('a', 'b', 'b', 'a', 'a')), y)",
        "plot(hist(y, plot=False), freq=False)",
        "hist(y, breaks=c(0, 1, 10, 40))",
        "hist(y, nclass=2, probability=True)",
        "curve(exp, 1, 500, log='xy')",
        "barplot(y - 5, horiz=True)",
        "barplot(y, log='y')",
        "barplot(m, log='y')",
        "barplot(m - 3, orderH='incr')",
        "barplot(m, beside=True, offset=2)",
        "boxplot(m, notch=False, log='y')",
        "boxplot(x, y, at=c(1, 5), horizontal=True, outline=False, ylim=c(0, 50))",
        "stripchart(x, method='stack')",
        "stripchart(list_(x, y), method='jitter', jitter=0.3, vertical=True)",
        "contour(z, xlim=c(0, 2))",
        "image(z)",
        "image(c(1, 2, 4, 8, 9), seq(0, 5), z)",
        "image(2, 3, matrix(1))",
        "persp(z, theta=50, phi=40)",
        "matplot(x, m, log='x')",
        "qqnorm(y, datax=True)",
        "qqplot(x, c(y, 2))",
        "acf(seq(1, 20), ci_type='ma')",
        "acf(seq(1, 20), type='covariance')",
        "pacf(seq(1, 20), ci=0.5)",
        "ccf(x, y)",
        "plot_new(); plot_window(c(1, 90), c(5, 0), log='x')",
        "plot(x); par(usr=c(0, 1, -3, 8))",
        "plot(x); par(xaxp=c(1, 5, 8))",
    ],
)
def test_limits_and_ticks(r, code):
    compare(r, code, "c(par('usr'), par('xaxp'), par('yaxp'), axTicks(1), axTicks(2))")


@pytest.mark.parametrize(
    "result",
    [
        "barplot(y, width=x, space=c(0, 1))",
        "barplot(m, beside=True, width=c(1, 2), space=c(0.5, 3))",
        "barplot(m, width=c(1, 3), plot=False)",
        "head(boxplot(c(x, 40, NA), y, range=1), 5)",
        "qqnorm(c(y, NA, 4))",
        "qqplot(c(x, 9, 11), y, plot_it=False)",
        "curve(sqrt, xlim=c(4, 9), n=3)",
        "curve(log, add=True, n=4)",
        "curve(log, add=NA, to=3, n=4)",
        "plot(sqrt, 0.5, add=True, n=3)",
        "axis(4, at=c(9, NA, 1, 500))",
        "axis(3, xaxp=c(1, 7, 3))",
        "grid()",
        "grid(3, 2)",
        "rug(x)",
        "persp(seq(1, 5), seq(1, 5) * 9, z, theta=-70, phi=33, r=3, d=2, scale=False, expand=0.5)",
        "trans3d(x, 0.5, y, persp(z))",
        "strheight(c('a', 'b\\nc'), cex=2)",
        "axTicks(1, c(1, 1000, 2), c(0, 3), True)",
    ],
)
def test_returned_values(r, result):
    compare(r, "plot(x, y, log='x')", result)


@pytest.mark.parametrize(
    "arguments",
    [
        "'topright', legend=c('a', 'b'), lty=1, pch=2, inset=c(0.1, 0.2)",
        "3, 20, c('a', 'b', 'c'), fill=2, ncol=2, xjust=0.5, yjust=0, cex=1.5",
        "'bottom', c('a', 'b'), lwd=2, pch=1, merge=False, horiz=True, seg_len=4, x_intersp=2",
        "'left', legend=c('a', 'b'), title='T', y_intersp=2",
        "'center', legend=c('a', 'b'), title='T', title_cex=2, density=20",
        "c(2, 5), c(5, 25), c('a', 'b'), pch='xy', plot=False",
    ],
)
def test_legend_layout(r, arguments):
    """With `text_width`, since fonts differ."""
    compare(r, "plot(x, y)", f"legend({arguments}, text_width=1)")


@pytest.mark.parametrize(
    "code",
    [
        "par(mfrow=c(2, 3), oma=c(1, 2, 3, 4)); plot(x); plot(x)",
        "par(mfcol=c(2, 2), mai=c(0.5, 0.6, 0.2, 0.1)); plot(x); plot(x)",
        "par(mfrow=c(2, 2)); plot(x); par(mfg=c(2, 2)); plot(x)",
        "par(mfrow=c(1, 2)); plot(x); par(new=True); plot(y)",
        "par(pty='s', cex=1.4, mex=0.7); plot(x)",
        "par(fig=c(0.2, 0.9, 0, 0.6), omi=c(0.5, 0, 0, 0)); plot(x)",
        "par(pin=c(2, 3)); plot(x)",
        "par(plt=c(0.3, 0.8, 0.2, 0.7), omd=c(0, 0.5, 0, 1)); plot(x)",
        "layout(matrix(c(2, 1, 0, 1), 2), c(3, 2), c(2, 3), True); plot(x); plot(x)",
        "old = par(no_readonly=True); par(mfrow=c(2, 2), mar=c(1, 1, 1, 1)); plot(x); par(old); plot(y)",
        "pairs(m); plot(x)",
    ],
)
def test_regions(r, code):
    compare(
        r, code, "par('fig', 'fin', 'plt', 'pin', 'mar', 'mai', 'oma', 'omd', 'cex', 'cxy', 'csi', 'page')"
    )


R_BASELINES = r"""
file = tempfile(); pdf(file, compress=FALSE, useKerning=FALSE); %s; dev.off()
texts = grep(" Tm [(]", readLines(file), value=TRUE, useBytes=TRUE)
numbers = sapply(strsplit(texts, " "), function(words) as.numeric(words[4:9]))
sort(ifelse(numbers[2, ] == 0, numbers[6, ], -numbers[5, ]))
"""


@pytest.mark.parametrize(
    "code",
    [
        "plot(x, y, main='M', sub='S'); axis(3); axis(4, line=-2); mtext('m', seq(1, 4), line=2)",
        "par(mgp=c(2, 0.5, 0.2), cex=0.8); hist(y, las=2, cex_lab=2); title('L', line=1)",
        "par(oma=c(2, 2, 3, 2), mfrow=c(1, 2)); plot(x, las=1); title('T', outer=True); "
        "mtext('o', 1, outer=True)",
        "plot(x, axes=False); text(2, 3, 'p', pos=1, offset=1); axis(1, pos=4, padj=1, tck=0.1)",
        "barplot(m, legend_text=c('a', 'b', 'c', 'd', 'e'), names_arg=c('p', 'q'))",
        "plot(x, xaxt='n', yaxt='n'); axis(2, at=seq(1, 7, 0.1), las=1)",
    ],
)
def test_text_lies_on_the_baselines_of_r(r, code):
    """Horizontal text by its y, and vertical text by minus its x, in points."""
    in_r, in_python = both(f"{DATA}; {code}")
    pdf(None)
    run(in_python)
    figure = pyplot.gcf()
    figure.draw_without_rendering()
    texts = [text for text in figure.findobj(Text) if text.get_text() and text.get_visible()]
    anchors = [text.get_transform().transform(text.get_unitless_position()) for text in set(texts)]
    ours = [-x if text.get_rotation() else y for text, (x, y) in zip(set(texts), anchors, strict=True)]
    assert_allclose(sorted(ours), r.value(R_BASELINES % in_r), atol=0.3)


@pytest.mark.parametrize("name", EXAMPLES)
def test_gallery_example_draws_within_the_limits_of_r(r, name):
    in_r, in_python = EXAMPLES[name]
    png("example.png", 6, 6, "in", res=30)
    run(f"{PYTHON_DATA}\n{in_python}\n")
    usr = par("usr")
    dev_off()
    assert_allclose(usr, r.value(f"pdf(NULL, 6, 6)\n{R_DATA}\n{in_r}\npar('usr')"), rtol=1e-7, atol=1e-12)
    assert pyplot.imread("example.png").std() > 0.01
