"""How a bootstrap and its intervals print, and how the replicates are drawn."""

import math
from typing import Any

import numpy as np

from rstyle.distributions.norm import qnorm
from rstyle.graphics.annotate.shapes import abline
from rstyle.graphics.page.keywords import passes_on
from rstyle.graphics.page.settings import temporary_layout
from rstyle.graphics.page.style import Style
from rstyle.graphics.plots.frames import scatter_plot
from rstyle.graphics.plots.histograms import plot_histogram
from rstyle.language.writing import source_lines
from rstyle.packages.boot.resampling import groups_of
from rstyle.printing.layouts import console_text
from rstyle.summaries.histogram import histogram
from rstyle.values.attributes import names_of
from rstyle.values.coerce import NA, Floats, as_count, as_number, as_vector
from rstyle.values.generics import method
from rstyle.values.number_text import as_text
from rstyle.values.rlist import RList
from rstyle.values.vector import Vector

_TITLES = {
    "ordinary": ("ORDINARY NONPARAMETRIC BOOTSTRAP", "STRATIFIED BOOTSTRAP"),
    "balanced": ("BALANCED BOOTSTRAP", "STRATIFIED BALANCED BOOTSTRAP"),
    "permutation": ("DATA PERMUTATION", "STRATIFIED DATA PERMUTATION"),
    "parametric": ("PARAMETRIC BOOTSTRAP",),
}
_HEADINGS = {
    "normal": "      Normal        ",
    "basic": "      Basic         ",
    "student": "    Studentized     ",
    "percent": "     Percentile     ",
    "bca": "       BCa          ",
}
_FEW_BEYOND = 10  # an end with no more replicates than this beyond it is unstable


@method("print", "boot")
def _boot_text(x: RList, digits: int | None = None, **_: Any) -> str:
    is_stratified = x.sim != "parametric" and len(groups_of(x.strata, len(x.strata))) > 1
    lines = ["", _TITLES[x.sim][is_stratified], "", "", "Call:", *source_lines(x.call), "", ""]
    rows, missing = {}, []
    for number, (observed, column) in enumerate(
        zip(as_vector(x.t0, "t0"), np.asarray(x.t).T, strict=True), 1
    ):
        if (values := column[~np.isnan(column)]).size:
            with np.errstate(all="ignore"):
                # About the estimate, so that replicates which all equal it show no rounding error.
                gaps = values - observed
                error = (gaps if math.isfinite(observed) else values).std(ddof=1) if values.size > 1 else NA
            rows[f"t{number}*"] = [observed, gaps.mean(), error]
        else:
            missing.append(f"WARNING: All values of t{number}* are NA")
    table = Vector(
        np.reshape([*rows.values()], (-1, 3)), dimnames=([*rows], ["original", " bias  ", " std. error"])
    )
    return "\n".join(
        [*lines, "Bootstrap Statistics :", *[console_text(table, digits)] * bool(rows), *missing]
    )


def _interval_block(x: RList, kinds: list[str], decimals: int) -> str:
    rows = [f"{as_text(100 * level)}%   " for level in x[kinds[0]][:, 0]]
    for kind in kinds:
        texts = [f"{end:{decimals + 3}.{decimals}f}" for end in np.asarray(x[kind])[:, -2:].ravel()]
        texts = [text.rjust(max(map(len, texts))) for text in texts]
        pairs = zip(rows, texts[::2], texts[1::2], strict=True)
        rows = [f"{row}({low}, {high} )   " for row, low, high in pairs]
    return "\n".join(["Level" + "".join(_HEADINGS[kind] for kind in kinds), *rows])[:-1]


def _doubts(x: RList, kind: str) -> list[str]:
    low, high = (ranks := np.asarray(x[kind])[:, 1:3]).min(), ranks.max()
    name = _HEADINGS[kind].strip()
    doubts = [f"Warning : {name} Intervals used Extreme Quantiles"] if low <= 1 or high >= x.R else []
    if low <= _FEW_BEYOND or high > x.R - _FEW_BEYOND:
        doubts.append(f"Some {name if kind == 'bca' else name.lower()} intervals may be unstable")
    return doubts


@method("print", "bootci")
def _intervals_text(x: RList, digits: int | None = None, **_: Any) -> str:
    kinds = [kind for kind in _HEADINGS if kind in (names_of(x) or [])]
    size = abs(as_number(x.t0, "t0"))
    decimals = max(4 - math.ceil(math.log10(size)), 0) if 1 < size < math.inf else 4
    split = len(kinds) if len(kinds) <= 3 else len(kinds) - 2
    blocks = [_interval_block(x, part, decimals) for part in (kinds[:split], kinds[split:]) if part]
    scale = (
        "Calculations and Intervals on "
        + (" Transformed" if "h" in x.call.keywords else "Original")
        + " Scale"
    )
    if "hinv" in x.call.keywords:
        scale = "Calculations on Transformed Scale;  Intervals on Original Scale"
    heading = [
        "BOOTSTRAP CONFIDENCE INTERVAL CALCULATIONS",
        f"Based on {x.R} bootstrap replicates",
        "",
        "CALL : ",
    ]
    doubts = [line for kind in kinds if kind != "normal" for line in _doubts(x, kind)]
    return "\n".join(
        [*heading, *source_lines(x.call), "", "Intervals : ", "\n\n".join(blocks), scale, *doubts]
    )


def _breaks(values: Floats, observed: float, count: int) -> Floats:
    """So many, evenly spaced, with one at the observed value. They span a tenth more than the replicates."""
    low, high = min(values.min(), observed), max(values.max(), observed)
    width = 1.1 * (high - low) / (count - 2)
    return observed + width * (np.arange(count) + math.floor((low - 0.05 * (high - low) - observed) / width))


@method("plot", "boot")
def _plot_boot(x: RList, style: Style, index: int = 1, nclass: int | None = None) -> None:
    """A histogram of the replicates, with the estimate marked, beside their normal Q-Q plot."""
    if not 0 <= (column := as_count(index, "index") - 1) < x.t.shape[1]:
        raise ValueError(f"'index' must be from 1 to {x.t.shape[1]}")
    values, observed = np.sort(np.asarray(x.t)[:, column]), as_vector(x.t0, "t0")[column]
    if (
        not (values := values[np.isfinite(values)]).size
        or values[0] == values[-1]
        or not np.isfinite(observed)
    ):
        raise ValueError("the estimate must be finite, and its replicates must differ")
    count = (
        min(max(math.ceil(values.size / 25), 10), 100)
        if nclass is None
        else max(as_count(nclass, "nclass"), 3)
    )
    with temporary_layout(1, 2):
        bars = histogram(values, _breaks(values, observed, count), xname="t")
        plot_histogram(bars, style.or_else(xlab="t*"), freq=False)
        abline(v=observed, lty=2)
        normal = np.asarray(qnorm(np.arange(1, values.size + 1) / (values.size + 1)))
        scatter_plot(normal, values, style.or_else(xlab="Quantiles of Standard Normal", ylab="t*"))
        abline(values.mean(), values.std(ddof=1), lty=2)


passes_on("plot", _plot_boot)
