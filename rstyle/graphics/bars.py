"""Bar plots."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.base.pretty import finite_range
from rstyle.base.values import RList, invisible
from rstyle.engine.coerce import Floats, Numbers, as_choice, as_flag, as_numbers, as_vector
from rstyle.engine.conditions import warn
from rstyle.graphics.axes import AxisOptions, draw_axis
from rstyle.graphics.coordinates import column_names, element_names, log_axes
from rstyle.graphics.fills import Fill
from rstyle.graphics.frames import finish_plot, start_plot
from rstyle.graphics.labels import as_labels
from rstyle.graphics.legends import legend
from rstyle.graphics.palettes import gray_colors
from rstyle.graphics.panel import Panel, X, Y, current_panel
from rstyle.graphics.style import Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LEGEND_INSET = 7.2  # points


def _spread(value: Numbers, name: str, count: int) -> Floats:
    numbers = as_vector(value, name)
    if numbers.size == 0 or not np.isfinite(numbers).all():
        raise ValueError(f"'{name}' must hold finite numbers")
    return np.resize(numbers, count)


def _bar_places(
    shape: tuple[int, ...], grouped: bool, width: Numbers, space: Numbers | None
) -> tuple[Floats, Floats]:
    """The middle and width of each bar. Grouped bars stand side by side, a group for each column."""
    rows, columns = shape
    count = rows * columns if grouped else columns
    spaces = as_vector(((0, 1) if grouped else 0.2) if space is None else space, "space")
    if grouped and spaces.size == 2:
        spaces = np.where(np.arange(rows) == 0, spaces[1], spaces[0])
    widths = _spread(width, "width", count)
    return np.cumsum(
        _spread(spaces, "space", count) * np.mean(as_vector(width, "width")) + widths
    ) - widths / 2, widths


def _add_legend(
    panel: Panel, labels: list[Any], looks: dict[str, Any], backwards: bool, options: Any
) -> None:
    order = np.arange(len(labels))[:: -1 if backwards else 1]
    keys = {
        name: np.resize(np.asarray(look, dtype=object), len(labels))[order]
        for name, look in looks.items()
        if look is not None
    }
    x, y = (panel.from_points(panel.length(axis) - LEGEND_INSET, axis) for axis in (X, Y))
    if isinstance(options, RList):
        options = dict(zip(options.names or [], options, strict=False))
    own = {name.replace(".", "_"): value for name, value in (options or {}).items()}
    legend(**{"x": x, "y": y, "legend": [labels[i] for i in order], "xjust": 1, "ax": panel.ax} | keys | own)


def barplot(
    height: Any,
    width: Numbers = 1,
    space: Numbers | None = None,
    names_arg: Any = None,
    legend_text: Any = None,
    beside: bool = False,
    horiz: bool = False,
    density: Numbers | None = None,
    angle: Numbers = 45,
    col: Any = None,
    border: Any = None,
    main: Any = None,
    sub: Any = None,
    xlab: Any = None,
    ylab: Any = None,
    xlim: Numbers | None = None,
    ylim: Numbers | None = None,
    xpd: Any = True,
    log: str = "",
    axes: bool = True,
    axisnames: bool = True,
    cex_axis: float | None = None,
    cex_names: float | None = None,
    inside: bool = True,
    plot: bool = True,
    axis_lty: Any = 0,
    offset: Numbers = 0,
    add: bool = False,
    ann: bool | None = None,
    args_legend: RList | Mapping[str, Any] | None = None,
    orderH: str = "none",
    panel_first: Callable[[], Any] | None = None,
    panel_last: Callable[[], Any] | None = None,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> Any:
    """Draw a bar for each element of a vector or table, and give the bars' midpoints invisibly.

    Each column of a matrix is a stack, or with `beside` a group. `space` is in widths of a bar; for
    groups it may be two numbers, within and between. `legend_text=True` labels the rows in a legend.

    >>> print_(barplot(c(3, 1, 2), names_arg=c("a", "b", "c")))
    [1] 0.7 1.9 3.1
    """
    style = Style(
        barplot, pars, main=main, sub=sub, xlab=xlab, ylab=ylab, xlim=xlim, ylim=ylim, xpd=xpd, log=log
    )
    style = style.but(
        axes=axes, cex_axis=cex_axis, ann=ann, panel_first=panel_first, panel_last=panel_last, ax=ax
    )
    values = as_numbers(height, "height")
    if values.ndim > 2 or values.size == 0:
        raise ValueError("'height' must be a vector or a matrix, and not empty")
    is_matrix, values = values.ndim == 2, np.atleast_2d(values)
    grouped, sideways = is_matrix and as_flag(beside, "beside"), as_flag(horiz, "horiz")
    stacked, (rows, columns) = is_matrix and not grouped, values.shape
    middles, widths = _bar_places(values.shape, grouped, width, space)
    result = middles.reshape(values.shape, order="F") if grouped else middles
    if not as_flag(inside, "inside"):
        warn("argument 'inside' is not used (yet)")
    if not as_flag(plot, "plot"):
        return result

    own_names = column_names(height) if is_matrix else element_names(height)
    names = own_names if names_arg is None else as_labels(names_arg)
    if names and len(names) not in (middles.size, columns):
        raise ValueError(f"'names_arg' has {len(names)} names for {columns} bars")
    col = (gray_colors(rows) if is_matrix else "grey") if col is None else col
    fill = Fill(
        col, border if border is not None or density is None else pars.get("fg", "black"), density, angle
    )

    panel = current_panel(style) if as_flag(add, "add") else None
    offsets = _spread(offset, "offset", middles.size)
    offsets = offsets.reshape(values.shape, order="F") if grouped else offsets[None, :]
    is_log = "xy"[not sideways] in (log_axes(panel) if panel else style["log"])
    if is_log and (values + offsets <= 0).any():
        raise ValueError("on a log axis, 'height' + 'offset' must be positive")
    limits = style["xlim" if sideways else "ylim"]
    floor = 0 if not is_log else limits[0] if limits is not None else 0.9 * finite_range(values)[0]
    ranking = {"none": np.zeros_like(values), "incr": values, "decr": -values}[
        as_choice(orderH, "orderH", ("none", "incr", "decr"))
    ]
    order = np.argsort(ranking, axis=0, kind="stable")
    tops, bases = values, np.full_like(values, floor)
    if stacked:
        sums = np.cumsum(np.take_along_axis(values, order, axis=0), axis=0)
        tops, bases = (
            np.take_along_axis(edges, order.argsort(axis=0), axis=0)
            for edges in (sums, np.vstack([bases[:1], sums[:-1]]))
        )
    if panel is None:
        reached = np.vstack([bases, tops] if stacked else [tops])
        shifts = np.resize(offsets, reached.shape)
        ranges = [
            (middles[0] - widths[0] / 2, middles[-1] + widths[-1] / 2),
            finite_range(np.array([reached, reached * (0.9 if is_log else -0.01)]) + shifts),
        ]
        panel = start_plot(
            style.or_else(**{"xaxs" if sideways else "yaxs": "i"}), *ranges[:: -1 if sideways else 1]
        )

    centres, halves = (np.repeat(each, rows if stacked else 1) for each in (middles, widths / 2))
    edges = [centres - halves, (bases + offsets).ravel("F"), centres + halves, (tops + offsets).ravel("F")]
    left, bottom, right, top = [edges[i] for i in (1, 0, 3, 2)] if sideways else edges
    fill.repeating(rows if stacked else centres.size).draw_rectangles(
        panel, left, bottom, right, top, style.without("lwd", "lty")
    )

    if names and as_flag(axisnames, "axisnames"):
        at = middles if len(names) == middles.size else result.mean(axis=0)
        name_style = style.for_frame().without("cex_axis").but(lty=axis_lty, cex_axis=cex_names)
        draw_axis(panel, 1 + sideways, name_style, AxisOptions(at, list(names)))
    if isinstance(legend_text, bool | np.bool_):
        legend_text = element_names(height) if legend_text and is_matrix else None
    if legend_text is not None:
        looks = {"fill": col, "density": density, "angle": angle}
        _add_legend(panel, as_labels(legend_text), looks, sideways != stacked, args_legend)
    finish_plot(panel, style.or_else(ann=False) if add else style, sides=(2 - sideways,), framed=False)
    return invisible(result)
