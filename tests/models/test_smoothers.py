"""Splines and smoothers beside R's, on data with ties, gaps and outliers."""

import warnings

import numpy as np
import pytest

from rstyle.translate import translate
from tests.graphics.gallery import run

DATA = """set.seed({seed}); n <- {n}; x <- round(runif(n, 0, 10), {digits}); y <- sin(x) + rt(n, 3) / 4
w <- rexp(n); at <- c(-1.1, 0.123, 3.333, 5.005, 9.876, 12.2); gappy <- y; gappy[c(2, n - 1)] <- NA
"""
SAMPLES = [(1, 9, 3), (2, 40, 1), (3, 130, 2)]
CALLS = [
    "lowess(x, y)$y",
    "lowess(x, y, f = 0.3, iter = 1, delta = 0)$y",
    "lowess(round(x), y, f = 0.05, iter = 0)$y",
    "unlist(lowess(ts(y, start = 1990), delta = 3))",
    "unlist(spline(x, gappy))",
    "spline(x, y, 7, 'natural', -2, 13, ties = max)$y",
    *(  # R's third derivative of "monoH.FC" is not the slope of its second
        f"sapply(0:{2 if method == 'monoH.FC' else 3}, function(k) splinefun({xy}, '{method}')(at, k))"
        for method in ("fmm", "natural", "periodic", "monoH.FC", "hyman")
        for xy in ("sort(x), cumsum(w^3)", "c(1, 4), c(5, 2)", "c(1, 4, 6), c(5, 2, 2)")
    ),
    "splinefun(x, y, 'monoH.FC')(at)",
    "unlist(ksmooth(x, y, n.points = 30))",
    "ksmooth(x, y, 'normal', 2, x.points = rev(at))$y",
    *(f"runmed(y, {k}, '{rule}')" for k in (3, 8) for rule in ("median", "keep", "constant")),
    "runmed(gappy, 3, 'keep')",
    "runmed(gappy, 5)",
]


def numbers_from(script, capsys):
    with warnings.catch_warnings(action="ignore"):
        run(translate(script))
    return np.array(capsys.readouterr().out.replace("NA", "nan").split(), float)


def check(call, sample, r, capsys, tolerance=1e-9):
    seed, n, digits = sample
    data = DATA.format(seed=seed, n=n, digits=digits)
    ours = numbers_from(f"{data}cat(sprintf('%.17g', {call}))", capsys)
    np.testing.assert_allclose(ours, r.value(data + call), rtol=tolerance, atol=tolerance)


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("call", CALLS)
def test_gives_rs_numbers(call, sample, r, capsys):
    check(call, sample, r, capsys)


@pytest.mark.parametrize("sample", [(4, 25, 1), *SAMPLES[1:]])  # with fewer, rounding picks the penalty
@pytest.mark.parametrize(
    "options",
    [
        "",
        "df = 5",
        "w, spar = 0.6",
        "cv = TRUE",
        "w * (x > 1), cv = TRUE",
        "lambda = 0.001, all.knots = TRUE",
        "nknots = 7, penalty = 1.4, df.offset = 1, control.spar = list(low = 0, tol = 1e-3)",
    ],
)
def test_a_smoothing_spline_has_rs_numbers(options, sample, r, capsys):
    """A penalty over 1000 gives a straight line. The criterion is flat there, so its place is arbitrary."""
    fields = "f$df, min(f$lambda, 1000), f$cv.crit, f$crit, f$pen.crit, f$lev, fitted(f)"
    curves = "residuals(f, 'pearson'), sapply(0:2, function(k) predict(f, at, deriv = k)$y)"
    fit = f"smooth.spline(x, y, {options})".replace(", )", ")")
    check(f"(function(f) c({fields}, {curves}))({fit})", sample, r, capsys, 1e-6)


FITS = {
    "loess(gappy ~ x, weights = w)": "f$s, f$enp, unlist(predict(f, at, se = TRUE))",
    "loess(gappy ~ x, span = 0.5, degree = 1, family = 's')": "f$s, unlist(predict(f, at, se = TRUE))",
    "loess(y ~ x + w, span = 0.8)": "f$s, f$enp, fitted(f), predict(f, cbind(at, 1))",
    "nls(gappy ~ a * sin(b * x), start = c(a = 0.7, b = 1.1), weights = w)": "vcov(f), f$convInfo$finIter",
    "nls(y ~ a * sin(x + b), start = c(a = 2, b = 0.5), subset = x > 1)": "confint(f), logLik(f)",
    "smooth.spline(x, y, w, df = 6)": "f$spar, f$y",
    "lowess(x, y, f = 0.4)": "f$y",
}


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("fit", FITS)
def test_fits_generated_data_as_r_does(fit, seed, live_r, capsys):
    sample = 100 + seed, 30 + 9 * seed, 1 + seed % 3
    check(f"(function(f) c({FITS[fit]}))({fit})", sample, live_r, capsys, 1e-6)
