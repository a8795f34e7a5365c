"""Autocorrelations and cross-correlations of series, such as the draws of a Markov chain."""

import math
from typing import Any

import numpy as np

from rstyle.maths.rounding import round as round_
from rstyle.printing.layouts import console_text
from rstyle.summaries.moments import average
from rstyle.summaries.samples import complete_sample
from rstyle.values.atoms import as_array
from rstyle.values.attributes import attributes_of, classed, dimnames_of
from rstyle.values.coerce import Floats, Numbers, as_choice, as_count, as_flag, as_numbers
from rstyle.values.generics import method
from rstyle.values.number_text import format_numbers
from rstyle.values.rlist import RList
from rstyle.values.vector import Vector

_TITLES = {
    "correlation": "Autocorrelations",
    "covariance": "Autocovariances",
    "partial": "Partial autocorrelations",
}
_DIRECT_LAGS = 400  # beyond this, one Fourier transform is cheaper than a product for each lag


@method("print", "acf")
def _acf_text(x: RList, digits: int | None = None, **_: Any) -> str:
    digits = 3 if digits is None else digits
    values = x.acf if x.type == "covariance" else round_(x.acf, digits)
    heading = f"\n{_TITLES[x.type]} of series ‘{x.series}’, by lag\n\n"
    if values.shape[1] == 1:
        lags = [text.strip() for text in format_numbers(x.lag, 3)]
        return heading + console_text(Vector(values.ravel(), lags), digits)
    pairs = zip(format_numbers(values), format_numbers(x.lag, 3), strict=True)
    cells = np.array([f"{value} ({lag})" for value, lag in pairs]).reshape(values.shape, order="F")
    return heading + console_text(
        Vector(cells, dimnames=([""] * len(cells), x.snames, x.snames)), quote=False
    )


def _lagged_products(series: Floats, last: int) -> Floats:
    """For each lag up to the last, the sums of products of every row, shifted, with every row."""
    n = series.shape[1]
    if last <= _DIRECT_LAGS:
        return np.array([series[:, lag:] @ series[:, : n - lag].T for lag in range(last + 1)])
    size = 1 << (n + last).bit_length()
    spectra = np.fft.rfft(series, size)
    return np.moveaxis(np.fft.irfft(spectra[:, None] * spectra.conj(), size)[..., : last + 1], -1, 0).copy()


def _partial(correlations: Floats) -> Floats:
    """The last coefficient of each order's autoregression, by Durbin's (1960) recursion."""
    partial, fit = np.empty(correlations.size), np.empty(0)
    for order in range(correlations.size):
        earlier = correlations[:order]
        partial[order] = (correlations[order] - fit @ earlier[::-1]) / (1 - fit @ earlier)
        fit = np.append(fit - partial[order] * fit[::-1], partial[order])
    return partial


def autocorrelation(
    x: Numbers,
    lag_max: int | None = None,
    type: str = "correlation",
    demean: bool = True,
    series: object = "x",
) -> RList:
    """The "correlation", "covariance" or "partial" correlation of a series, or a matrix's columns, by lag."""
    type, data = as_choice(type, "type", list(_TITLES)), as_numbers(x, "x")
    if not complete_sample(data).size or data.ndim > 2:
        raise ValueError("'x' must be a vector or matrix with one or more observations")
    rows = np.array(np.atleast_2d(data.T), order="C")
    count, n = rows.shape
    last = min(as_count(10 * math.log10(max(n / count, 1)) if lag_max is None else lag_max, "lag_max"), n - 1)
    if type == "partial" and (count > 1 or last < 1):
        raise ValueError("partial autocorrelations need one series 'x', and a 'lag_max' of at least 1")
    with np.errstate(all="ignore"):
        if as_flag(demean, "demean") or type == "partial":
            rows -= [[average(row)] for row in rows]
        values = _lagged_products(rows, last) / n
        if type != "covariance":
            variances = values[0].diagonal()
            values = np.clip(values / np.sqrt(np.outer(variances, variances)), -1, 1)
        lags = np.arange(last + 1.0)[:, None, None] * np.where(np.tri(count, k=-1), -1, 1)
        lags /= attributes_of(x).get("tsp", [1])[-1]  # a time series' lags are in its units of time
        if type == "partial":
            values, lags = _partial(values.ravel()[1:])[:, None, None], lags[1:]
    names = None
    if data.ndim == 2:
        names = dimnames_of(as_array(x))[1] or [f"Series {j + 1}" for j in range(count)]
    fields = [values, type, n, lags, series, names and Vector(names)]
    return classed(RList(fields, ["acf", "type", "n.used", "lag", "series", "snames"]), "acf")


def cross_correlation(
    x: Numbers, y: Numbers, lag_max: int | None = None, type: str = "correlation", snames: Any = "x & y"
) -> RList:
    """The "correlation" or "covariance" of x at time t + k with y at time t, for negative and positive k."""
    first, second = complete_sample(x), complete_sample(y, name="y")
    n = min(first.size, second.size)
    type = as_choice(type, "type", ("correlation", "covariance"))
    both = autocorrelation(np.column_stack([first[:n], second[:n]]), lag_max, type, series="X")
    for field in "acf", "lag":
        both[field] = np.concatenate([both[field][:0:-1, 1, 0], both[field][:, 0, 1]])[:, None, None]
    both.lag = both.lag / attributes_of(x).get("tsp", [1])[-1]
    both.snames = snames
    return both
