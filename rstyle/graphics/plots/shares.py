"""Labelled values: Cleveland's dot charts, and pie charts."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.annotate.shapes import abline, polygon, segments
from rstyle.graphics.annotate.titles import mtext, strwidth, text, title
from rstyle.graphics.arguments import as_size
from rstyle.graphics.page.labels import as_labels
from rstyle.graphics.page.settings import par
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import finish_plot, start_plot
from rstyle.graphics.plots.overlays import points
from rstyle.maths.pretty import finite_range
from rstyle.printing.words import words_of
from rstyle.values.atoms import as_value
from rstyle.values.attributes import dimnames_of, names_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Numbers, as_count, as_finite, as_flag, as_vector
from rstyle.values.shaping import flat
from rstyle.values.traits import plots
from rstyle.vectors.factors import as_factor

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PASTELS = ("white", "lightblue", "mistyrose", "lightcyan", "lavender", "cornsilk")


def _each(value: Any, positions: Any) -> Any:
    """The elements at these positions, recycled. None stays as it is."""
    return None if value is None else (items := flat(as_value(value)))[positions % len(items)]


def _widest(labels: Any) -> float:
    return 0.0 if labels is None else float(np.nanmax(strwidth(labels, "inches"), initial=0))


def _labelled(x: Any, labels: Any, groups: Any) -> tuple[Any, Factor | None]:
    """The labels and groups, which by default are a vector's names, or a matrix's rows and columns."""
    if x.ndim == 2:
        rows, columns = (
            own or words_of(np.arange(n) + 1) for own, n in zip(dimnames_of(x), x.shape, strict=True)
        )
        labels = rows if labels is None else labels
        groups = Factor(np.arange(x.shape[1]).repeat(x.shape[0]), columns) if groups is None else groups
    if groups is not None and (len(groups := as_factor(groups)) != x.size or (groups.codes < 0).any()):
        raise ValueError(f"'groups' must give a group for each of the {x.size} values")
    return names_of(x) if labels is None else labels, groups


@plots
@undone_on_error
def dotchart(
    x: Any,
    labels: Any = None,
    groups: Any = None,
    gdata: Numbers | None = None,
    offset: float = 1 / 8,
    ann: bool | None = None,
    xaxt: str | None = None,
    frame_plot: bool = True,
    log: str = "",
    cex: float | None = None,
    pt_cex: Numbers | None = None,
    pch: Any = 21,
    gpch: Any = 21,
    bg: Any = None,
    color: Any = None,
    gcolor: Any = None,
    lcolor: Any = "gray",
    xlim: Numbers | None = None,
    main: Any = None,
    xlab: Any = None,
    ylab: Any = None,
    **pars: Any,
) -> None:
    """Draw each value as a dot on a labelled line. The columns of a matrix, or `groups`, are set apart.

    `gdata` has a value for each group, such as its mean. The left margin grows to fit the labels.

    >>> dotchart(c(oak=12, ash=7, elm=9), pch=19)
    """
    color = pars.pop("col", color)  # which R reads as its abbreviation
    style = Style(
        dotchart, pars, ann=ann, xaxt=xaxt, frame_plot=frame_plot, log=log, xlim=xlim, main=main, xlab=xlab
    )
    if not (values := as_vector(x, "x")).size:
        raise ValueError("'x' holds no values")
    labels, groups = _labelled(as_value(x), labels, groups)
    order, heights = np.arange(values.size), np.arange(1.0, values.size + 1)
    if groups is not None:  # the first is at the top, and two empty lines come between
        order = np.argsort(-groups.codes, kind="stable")
        used, ranks = np.unique(-groups.codes[order], return_inverse=True)
        heights += 2 * ranks
        shown, tops = -used, np.bincount(ranks).cumsum() + 2 * np.arange(used.size) + 1
    old = par("mar", "cex")
    try:
        size = par("cex") if cex is None else as_size(cex, "cex")
        margins = np.array(par("mai"))
        par(cex=size)
        line, reach = size * par("cin")[1], _widest(labels)
        whole = reach if groups is None else max(reach + as_finite(offset, "offset"), _widest(groups.levels))
        needed = margins[3] + whole + 1 / 16 + (0 if ylab is None else 0.9 * line)
        if is_widened := needed > margins[1]:
            par(mai=[margins[0], needed, *margins[2:]])
        panel = start_plot(
            style.but(yaxs="i"), finite_range(values), (0, heights[-1] + 1 + (groups is not None))
        )
        ink = _each(par("fg") if color is None else color, order)
        beside: dict[str, Any] = {"side": 2, "adj": 0, "las": 2, "cex": size, "ax": panel.ax}
        if labels is not None:
            mtext(_each(labels, order), line=(reach + 0.1) / line, at=heights, col=ink, **beside)
        abline(h=heights, lty="dotted", col=_each(lcolor, order), ax=panel.ax)
        dots = None if pt_cex is None else _each(as_vector(pt_cex, "pt_cex") / size, order)
        points(
            values[order], heights, pch=_each(pch, order), col=ink, bg=_each(bg, order), cex=dots, ax=panel.ax
        )
        if groups is not None:
            ink = _each(par("fg") if gcolor is None else gcolor, shown)
            mtext(_each(groups.levels, shown), line=(whole + 1 / 16) / line, at=tops, col=ink, **beside)
            if gdata is not None:
                abline(h=tops, lty="dotted", ax=panel.ax)
                points(_each(gdata, shown), tops, pch=_each(gpch, shown), col=ink, bg=bg, ax=panel.ax)
        finish_plot(panel, style, sides=(1,))
        if ylab is not None and style["ann"]:
            title(ylab=ylab, line=needed / line - 1.5 if is_widened else np.nan, ax=panel.ax)
    finally:
        par(old)


@plots
@undone_on_error
def pie(
    x: Numbers,
    labels: Any = None,
    edges: int = 200,
    radius: float = 0.8,
    clockwise: bool = False,
    init_angle: float | None = None,
    density: Numbers | None = None,
    angle: Numbers = 45,
    col: Any = None,
    border: Any = None,
    lty: Any = None,
    main: Any = None,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Draw a pie chart. Its slices start at 3 o'clock, or at 12 if they go `clockwise`.

    >>> pie(c(oak=12, ash=7, elm=9))
    """
    style, values = Style(pie, pars, main=main, asp=1, ax=ax), as_vector(x, "x")
    if not (np.isfinite(values) & (values >= 0)).all() or not values.any():
        raise ValueError("the values in 'x' must be finite, not negative, and not all 0")
    names = as_labels((names_of(as_value(x)) or np.arange(values.size) + 1) if labels is None else labels)
    clockwise, radius = as_flag(clockwise, "clockwise"), as_finite(radius, "radius")
    first = as_finite(90 * clockwise if init_angle is None else init_angle, "init_angle")
    ends = np.radians(first + (-360 if clockwise else 360) * np.append(0, values.cumsum()) / values.sum())
    col = (_PASTELS if density is None else par("fg")) if col is None else col
    looks = {"density": density, "angle": angle, "col": col, "border": border, "lty": lty}
    lettering = {name: pars[name] for name in ("cex", "font", "family") if name in pars}
    panel = start_plot(style, (-1, 1), (-1, 1))
    for at, share in enumerate(values / values.sum()):
        turns = np.linspace(ends[at], ends[at + 1], max(2, int(as_count(edges, "edges") * share)))
        outline = np.append(radius * np.exp(1j * turns), 0)
        look = {name: _each(value, np.array([at])) for name, value in looks.items()}
        polygon(outline.real, outline.imag, **look, ax=panel.ax)
        if at < len(names) and names[at]:
            rim = radius * np.exp(0.5j * (ends[at] + ends[at + 1]))
            segments(rim.real, rim.imag, 1.05 * rim.real, 1.05 * rim.imag, ax=panel.ax)
            side = int(rim.real < 0), 0.5
            text(1.1 * rim.real, 1.1 * rim.imag, [names[at]], side, xpd=True, ax=panel.ax, **lettering)
    finish_plot(panel, style, sides=(), framed=False)
