"""Forest plots. The k studies are in rows k to 1, the headings in row k + 2 and the summary in row -1."""

import math
from typing import Any

import numpy as np

from rstyle.graphics.annotate.axes import axis
from rstyle.graphics.annotate.shapes import abline, segments
from rstyle.graphics.annotate.titles import mtext, strheight, text
from rstyle.graphics.page.settings import par
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.generic import plot
from rstyle.maths.pretty import pretty
from rstyle.packages.metafor.answers import level_of, predictions, study_weights
from rstyle.packages.metafor.arguments import (
    as_level,
    looked_up,
    measure_of,
    per_study,
    study_labels,
    transformed,
    variances_from,
)
from rstyle.packages.metafor.display import model_name
from rstyle.packages.metafor.fit import FIXED, critical_value
from rstyle.packages.metafor.forest_parts import (
    Layout,
    areas,
    column_places,
    diamond,
    measure_names,
    on_scale,
    side_margins,
    tick_labels,
)
from rstyle.printing.words import words_of
from rstyle.values.coerce import Floats, as_count, as_flag, as_number, as_vector
from rstyle.values.generics import inherits
from rstyle.values.rlist import RList
from rstyle.values.scalars import NA
from rstyle.values.traits import procedure, traits
from rstyle.values.visibility import invisible
from rstyle.vectors.conversion import as_matrix
from rstyle.vectors.ordering import rank
from rstyle.vectors.sequences import rep_len

_latest: list[Layout] = []
"""That of the last forest plot, if there was one."""


def _intervals(x: Any, vi: Any, sei: Any, ci_lb: Any, ci_ub: Any, level: float) -> tuple[Floats, Floats]:
    """Each estimate with its limits, and the variances."""
    y, z = as_vector(x, "x"), critical_value(level, math.nan)
    if ci_lb is not None and ci_ub is not None:
        low, high = per_study(ci_lb, "ci_lb", len(y)), per_study(ci_ub, "ci_ub", len(y))
        return np.column_stack([y, low, high]), ((high - low) / (2 * z)) ** 2
    v = variances_from(vi, sei, len(y))
    return y[:, None] + np.outer(z * np.sqrt(v), [0, -1, 1]), v


def _predicted(fit: RList, level: float, kind: str = "ci") -> Floats:
    found = predictions(fit, level=level)
    return np.column_stack([found.pred, found[f"{kind}.lb"], found[f"{kind}.ub"]])


def _pair(given: Any, name: str, default: Any) -> Floats:
    pair = np.sort(as_vector(default if given is None else given, name))
    if len(pair) != 2 or not np.isfinite(pair).all():
        raise ValueError(f"'{name}' must be two finite numbers")
    return pair


def _sizes(weights: Floats) -> Floats:
    """Symbols run from half to one and a half times the usual size, by the root of the weight."""
    roots = np.sqrt(weights)
    spread = np.ptp(roots)
    return (
        0.5 + (roots - roots.min()) / spread if 1e-8 * roots.max() < spread < np.inf else np.ones(len(roots))
    )


def _sequence(order: Any, estimates: Floats, variances: Floats, ids: Any, count: int) -> Any:
    """The studies that can be drawn, from the top down."""
    keys = {"obs": estimates, "yi": estimates, "prec": variances, "vi": variances}
    if order is None:
        key: Any = np.arange(len(estimates))
    elif isinstance(order, str) and order in keys:
        key = keys[order]
    else:
        key = per_study(rank(order), "order", count)[ids]
    sequence = np.argsort(key, kind="stable")
    return sequence[~np.isnan(estimates + variances)[sequence]]


@traits("list", effects=True, visible=False, in_data="slab ilab order")
@undone_on_error
def forest(
    x: Any,
    vi: Any = None,
    sei: Any = None,
    ci_lb: Any = None,
    ci_ub: Any = None,
    *,
    annotate: bool = True,
    addfit: bool = True,
    addpred: bool = False,
    showweights: bool = False,
    header: Any = True,
    xlim: Any = None,
    alim: Any = None,
    ylim: Any = None,
    at: Any = None,
    steps: int = 5,
    level: float | None = None,
    refline: Any = 0,
    digits: Any = 2,
    xlab: Any = None,
    slab: Any = None,
    mlab: Any = None,
    ilab: Any = None,
    ilab_lab: Any = None,
    ilab_xpos: Any = None,
    ilab_pos: Any = None,
    order: Any = None,
    transf: Any = None,
    atransf: Any = None,
    rows: Any = None,
    efac: float = 1,
    pch: Any = 15,
    psize: Any = None,
    col: Any = None,
    border: Any = None,
    cex: float | None = None,
    cex_lab: float | None = None,
    cex_axis: float | None = None,
    main: Any = None,
) -> RList:
    """Draw each study's estimate and interval, from a fit or from estimates with their variances.

    `transf` transforms what is drawn, and `atransf` only the numbers that are written. `ilab` holds further
    columns, to be written at `ilab_xpos`. `text(x, k + 2, ...)` adds headings over k studies.
    The result holds the limits that were used.

    >>> print_(forest(c(10, 20), c(1, 1)).xlim)
    [1]  1.08 28.92
    """
    fit = x if inherits(x, "rma") else None
    if fit is not None and any(each is not None for each in (vi, sei, ci_lb, ci_ub)):
        raise TypeError("a fit has its own variances: give the other arguments of forest by name")
    if transf and atransf:
        raise ValueError("use either 'transf' or 'atransf', not both")
    if fit is None:
        level = as_level(95 if level is None else level)
        intervals, variances = _intervals(x, vi, sei, ci_lb, ci_ub, level)
        count, ids, labels = len(variances), np.arange(len(variances)), study_labels(None, x, len(variances))
        with np.errstate(divide="ignore", invalid="ignore"):
            weights = 100 / variances / np.nansum(1 / variances)
    else:
        x, level = fit.yi, level_of(fit, level)
        intervals, variances = _intervals(x, fit.vi, None, None, None, level)
        count, ids, weights = int(fit["k.all"]), np.asarray(fit.ids) - 1, np.asarray(study_weights(fit))
        labels = None if fit["slab.null"] else words_of(fit.slab)
    is_keyword = isinstance(order, str) and order in ("obs", "prec")
    code = {"slab": slab, "ilab": ilab, "order": None if is_keyword else order}
    given = looked_up(None if fit is None else fit.data, code)
    shown = _sequence(given.get("order", order), intervals[:, 0], variances, ids, count)
    if not (k := len(shown)):
        raise ValueError("there are no complete studies to draw")
    intervals, weights, ids = on_scale(transf, intervals[shown]), weights[shown], ids[shown]
    names = [labels[each] for each in shown] if labels else [f"Study {each + 1}" for each in ids]
    is_labelled = bool(labels)
    if "slab" in given:
        is_labelled = (words := words_of(given["slab"])) != ["NA"]
        if is_labelled and len(words) != count:
            raise ValueError(f"'slab' has {len(words)} labels, for {count} studies")
        names = [words[each] if is_labelled else "" for each in ids]
    table = as_matrix(given.get("ilab", np.empty((count, 0))))
    if len(table) != count:
        raise ValueError(f"'ilab' has {len(table)} rows, for {count} studies")
    rows = as_vector(k if rows is None else rows, "rows")
    rows = rows - np.arange(k) if len(rows) == 1 else per_study(rows, "rows", k)

    annotate, showweights = as_flag(annotate, "annotate"), as_flag(showweights, "showweights")
    low, high = (
        (intervals.min(), intervals.max()) if np.ptp(intervals) else intervals[0, 0] + np.array([-1, 1])
    )
    shares, steps = areas(is_labelled, table.shape[1], annotate, showweights), as_count(steps, "steps")
    width = (high - low) / shares[1]
    xlim = _pair(
        xlim,
        "xlim",
        np.round(
            [low - width * shares[0], high + width * shares[2]], 2 + max(0, -math.floor(math.log10(width)))
        ),
    )
    if at is None:
        at = pretty([low, high], steps - 1) if alim is None else np.linspace(min(alim), max(alim), steps)
    at = as_vector(at, "at")
    alim = _pair(alim, "alim", [at.min(), at.max()])
    xlim = np.array([min(xlim[0], alim[0]), max(xlim[1], alim[1])])
    has_summary = fit is not None and as_flag(addfit, "addfit") and bool(fit["int.only"])
    ylim = _pair(ylim, "ylim", [-2 * has_summary, rows.max() + 3])
    places = (
        column_places(table.shape[1], xlim[0], low)
        if ilab_xpos is None
        else as_vector(ilab_xpos, "ilab_xpos")
    )
    if len(places) != table.shape[1]:
        raise ValueError(f"'ilab_xpos' has {len(places)} positions, for {table.shape[1]} columns of 'ilab'")
    decimals = [as_count(each, "digits") for each in as_vector(digits, "digits")]
    axis_name, heading = measure_names(measure_of(x), transf, atransf)
    headings = ["Study", f"{heading} [{100 * level:g}% CI]"]
    if not isinstance(header, bool | np.bool_):
        headings, header = (words_of(header) + headings[1:])[:2], True

    _, left, top, right = np.maximum(np.asarray(par("mar")) - [0, 3, 1, 1], 0)
    with side_margins(left, right, top):
        plot(xlim, ylim, type="n", xaxs="i", yaxs="i", axes=False, xlab="", ylab="", main=main)
        fitting = min(1, 0.8 * par("pin")[1] / (k * strheight("O", "inches")))
        cex = as_number(fitting if cex is None else cex, "cex")
        layout = Layout(
            xlim, alim, cex, as_number(efac, "efac"), level, decimals[0], annotate, transf, atransf
        )
        abline(h=[ylim[1] - 2, *[0] * has_summary])
        segments(refline, ylim[0], refline, ylim[1] - 2, lty="dotted")
        axis(1, at=at, labels=tick_labels(transformed(atransf, at), decimals[-1]), cex_axis=cex_axis or cex)
        line = par("mgp")[0] - 0.5
        mtext(axis_name if xlab is None else xlab, 1, line, at=alim.mean(), cex=(cex_lab or cex) * par("cex"))
        for side in range(1 + annotate) if header else ():
            layout.write(side, ylim[1] - 1, headings[side], font=2)
        layout.write(0, rows, names)
        for column, place in enumerate(places):
            pars: dict[str, Any] = {
                "pos": None if ilab_pos is None else rep_len(ilab_pos, len(places))[column],
                "cex": cex,
            }
            text(np.full(k, place), rows, table[ids, column], **pars)
            if ilab_lab is not None:
                text(place, ylim[1] - 1, rep_len(ilab_lab, len(places))[column], font=2, **pars)

        numbers, numbered = intervals, rows
        if fit is not None and addfit:
            fitted = on_scale(transf, _predicted(fit, level))
            if has_summary:
                if as_flag(addpred, "addpred") and fit.method not in FIXED:
                    wide = on_scale(transf, _predicted(fit, level, "pi"))
                    layout.draw_intervals(wide, np.array([-1.0]), "gray50", pch=NA)
                diamond(fitted[0], -1, layout.unit, col=col or "black", border=border or "black")
                layout.write(0, -1, model_name(fit) if mlab is None else mlab)
                numbers, numbered = np.vstack([intervals, fitted]), np.append(rows, -1)
            for interval, row in () if has_summary else zip(fitted[shown], rows, strict=True):
                diamond(interval, row, layout.unit, col=col or "gray80", border=border or "gray70")

        def in_order(values: Any) -> Any:
            return rep_len(values, count)[ids]

        sizes = _sizes(weights) if psize is None else in_order(psize)
        colours = "black" if fit is not None or col is None else in_order(col)
        layout.draw_intervals(intervals, rows, colours, pch=in_order(pch), cex=cex * sizes)
        layout.write_numbers(numbers, numbered, [*weights, *[100] * has_summary] if showweights else None)
    _latest[:] = [layout]
    used = {"xlim": xlim, "alim": alim, "at": at, "ylim": ylim, "rows": rows, "cex": cex, "ilab.xpos": places}
    return invisible(RList(used.values(), list(used)))  # type: ignore[no-any-return]


@procedure
def addpoly(
    x: Any,
    vi: Any = None,
    sei: Any = None,
    *,
    row: Any = None,
    rows: Any = None,
    mlab: Any = None,
    transf: Any = None,
    atransf: Any = None,
    col: Any = "black",
    border: Any = "black",
    cex: float | None = None,
) -> None:
    """Add a diamond to the last forest plot: for a fit without moderators, or for each of some estimates.

    >>> forest(c(10, 20), c(1, 1), ylim=c(-2, 5))
    >>> addpoly(rma(c(10, 20), c(1, 1), method="EE"), row=-1)
    """
    if not _latest:
        raise ValueError("addpoly needs a forest plot to add to")
    changes = {"transf": transf, "atransf": atransf, "cex": cex}
    layout = _latest[0]._replace(**{name: value for name, value in changes.items() if value is not None})
    if not inherits(x, "rma"):
        intervals, first = _intervals(x, vi, sei, None, None, layout.level)[0], -1
    elif x["int.only"] and vi is None and sei is None:
        intervals, first, mlab = _predicted(x, level_of(x, None)), -2, model_name(x) if mlab is None else mlab
    else:
        raise ValueError("addpoly takes a fit without moderators, and its row as `row`")
    rows = as_vector(next(each for each in (row, rows, first) if each is not None), "rows")
    rows = rows - np.arange(len(intervals)) if len(rows) == 1 else per_study(rows, "rows", len(intervals))
    intervals = on_scale(layout.transf, intervals)
    for interval, place in zip(intervals, rows, strict=True):
        diamond(interval, place, layout.unit, col=col, border=border)
    layout.write_numbers(intervals, rows)
    if mlab is not None:
        layout.write(0, rows, mlab)
