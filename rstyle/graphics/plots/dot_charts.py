"""Cleveland's dot charts."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.annotate.shapes import abline
from rstyle.graphics.annotate.titles import mtext, strwidth, title
from rstyle.graphics.arguments import as_size, recycled_at
from rstyle.graphics.page.settings import par, restoring
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import finish_plot, start_plot
from rstyle.graphics.plots.overlays import points
from rstyle.maths.pretty import finite_range
from rstyle.printing.words import words_of
from rstyle.values.atoms import as_value
from rstyle.values.attributes import dimnames_of, names_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Numbers, as_finite, as_vector
from rstyle.values.traits import plots
from rstyle.vectors.factors import as_factor

if TYPE_CHECKING:
    pass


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
    with restoring("mar", "cex"):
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
        ink = recycled_at(par("fg") if color is None else color, order)
        beside: dict[str, Any] = {"side": 2, "adj": 0, "las": 2, "cex": size, "ax": panel.ax}
        if labels is not None:
            mtext(recycled_at(labels, order), line=(reach + 0.1) / line, at=heights, col=ink, **beside)
        abline(h=heights, lty="dotted", col=recycled_at(lcolor, order), ax=panel.ax)
        dots = None if pt_cex is None else recycled_at(as_vector(pt_cex, "pt_cex") / size, order)
        points(
            values[order],
            heights,
            pch=recycled_at(pch, order),
            col=ink,
            bg=recycled_at(bg, order),
            cex=dots,
            ax=panel.ax,
        )
        if groups is not None:
            ink = recycled_at(par("fg") if gcolor is None else gcolor, shown)
            mtext(recycled_at(groups.levels, shown), line=(whole + 1 / 16) / line, at=tops, col=ink, **beside)
            if gdata is not None:
                abline(h=tops, lty="dotted", ax=panel.ax)
                points(
                    recycled_at(gdata, shown), tops, pch=recycled_at(gpch, shown), col=ink, bg=bg, ax=panel.ax
                )
        finish_plot(panel, style, sides=(1,))
        if ylab is not None and style["ann"]:
            title(ylab=ylab, line=needed / line - 1.5 if is_widened else np.nan, ax=panel.ax)
