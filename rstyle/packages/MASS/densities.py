"""Estimates of a density: a histogram of area 1, and a kernel estimate in two dimensions."""

import math
from typing import Any

import numpy as np

from rstyle.graphics.annotate.shapes import rect
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import finish_plot, start_plot
from rstyle.maths.pretty import pretty
from rstyle.printing.argument_text import argument_text
from rstyle.summaries.bandwidths import bw_nrd
from rstyle.summaries.histogram import histogram, nclass_FD, nclass_scott
from rstyle.summaries.samples import as_sample
from rstyle.values.coerce import Floats, Numbers, as_choice, as_count, as_flag, as_number, as_vector
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.vectors.sequences import seq

_CELLS_AT_A_TIME = 1 << 16
_MOST_BINS = 1_000_000
_BIN_RULES = {"scott": nclass_scott, "freedman-diaconis": nclass_FD, "fd": nclass_FD}


@traits("number")
def bandwidth_nrd(x: Numbers) -> Any:
    """The normal reference bandwidth, as four standard deviations of the kernel.

    >>> print_(bandwidth_nrd(c(1, 2, 4, 8)))
    [1] 7.793498
    """
    return 4 * bw_nrd(x)


def _pair(value: Any, name: str) -> Floats:
    numbers = as_vector(value, name)
    if numbers.size not in (1, 2) or not ((numbers > 0) & (numbers < np.inf)).all():
        raise ValueError(f"'{name}' must be one or two positive numbers")
    return np.resize(numbers, 2)


def _bells(grid: Floats, values: Floats, sd: float) -> Floats:
    """A row for each point of the grid, of the normal kernel without its constant."""
    distances = np.subtract.outer(grid, values)
    distances *= distances
    distances *= -0.5 / sd**2
    return np.exp(distances, out=distances)


@traits("list", fields={"x": "vector", "y": "vector", "z": "array"})
def kde2d(x: Numbers, y: Numbers, h: Numbers | None = None, n: Numbers = 25, lims: Any = None) -> RList:
    """A kernel estimate `z` of the joint density, on a grid `x` by `y` of `n` points each way.

    `h` is the bandwidth as `bandwidth_nrd` gives it, and `lims` is the grid's left, right, bottom and top.

    >>> print_(kde2d(c(1, 2, 4), c(1, 3, 2), h=4, n=2).z[0, 0])
    [1] 0.05776385
    """
    across, up = as_vector(x, "x"), as_vector(y, "y")
    if not 0 < across.size == up.size or not (np.isfinite(across).all() and np.isfinite(up).all()):
        raise ValueError("'x' and 'y' must be finite numbers, and equally many")
    ends = as_vector([across.min(), across.max(), up.min(), up.max()] if lims is None else lims, "lims")
    if ends.size != 4 or not np.isfinite(ends).all():
        raise ValueError("'lims' must be four finite numbers")
    sds, sizes = _pair([bandwidth_nrd(across), bandwidth_nrd(up)] if h is None else h, "h") / 4, _pair(n, "n")
    as_count(sizes.prod(), "the grid's number of points")
    grids = [
        np.atleast_1d(np.asarray(seq(ends[2 * i], ends[2 * i + 1], length_out=sizes[i]))) for i in (0, 1)
    ]
    heights, batch = np.zeros((grids[0].size, grids[1].size)), max(int(_CELLS_AT_A_TIME // sizes.max()), 256)
    for at in range(0, across.size, batch):
        part = slice(at, at + batch)
        heights += _bells(grids[0], across[part], sds[0]) @ _bells(grids[1], up[part], sds[1]).T
    return RList([*grids, heights / (2 * math.pi * across.size * sds.prod())], ["x", "y", "z"])


def _even_breaks(values: Floats, nbins: Any, h: Any, x0: Any) -> Floats:
    if h is None:
        if isinstance(nbins, str):
            nbins = _BIN_RULES[as_choice(nbins.lower(), "nbins", list(_BIN_RULES))](values)
        h = np.diff(np.asarray(pretty([values.min(), values.max()], nbins)), append=values.max() + 1)[0]
    if not (width := as_number(h, "h")) > np.ptp(values) / _MOST_BINS:
        raise ValueError(f"'h' must be positive, and give at most {_MOST_BINS:,} bins")
    origin = -width / 1000 if x0 is None else as_number(x0, "x0")
    first, last = math.floor((values.min() - origin) / width), math.ceil((values.max() - origin) / width)
    return origin + width * np.arange(first, max(last, first + 1) + 1.0)


@traits("nothing", effects=True, graphical=True, shows={"data": "xlab"})
@undone_on_error
def truehist(
    data: Numbers,
    nbins: Any = "Scott",
    h: float | None = None,
    x0: float | None = None,
    breaks: Numbers | None = None,
    prob: bool = True,
    xlim: Numbers | None = None,
    ymax: float | None = None,
    col: Any = "cyan",
    xlab: Any = None,
    bty: str = "n",
    *,
    border: Any = None,
    **pars: Any,
) -> None:
    """Draw a histogram of area 1, or without `prob` of the counts.

    The bins end at `breaks`; or are `h` wide, with one end at `x0`; or are about `nbins` in number, which may
    also be the rule "Scott" or "FD".

    >>> truehist(c(1, 2, 2, 3, 3, 3, 4), h=1); print_(axTicks(1))
    [1] 1 2 3 4 5
    """
    style = Style(truehist, pars, xlim=xlim, xlab=xlab, bty=bty)
    values = as_sample(data, na_rm=True)
    if not values.size or not np.isfinite(values).all():
        raise ValueError("'data' must have some numbers, and no infinite ones")
    bins = histogram(values, _even_breaks(values, nbins, h, x0) if breaks is None else breaks, fuzz=0)
    if not as_flag(prob, "prob") and not bins.equidist:
        raise ValueError("with uneven 'breaks', counts would mislead: use prob=True")
    ends, heights = np.asarray(bins.breaks), np.asarray(bins.density if prob else bins.counts)
    top = heights.max() if ymax is None else as_number(ymax, "ymax")
    style = style.or_else(xlab=argument_text("truehist", 0, "data"), ylab="")
    finish_plot(start_plot(style, ends[[0, -1]], (0, top)), style)
    outline = {name: pars[name] for name in ("lty", "lwd") if name in pars}
    rect(ends[:-1], 0, ends[1:], heights, col=col, border=border, **outline)
