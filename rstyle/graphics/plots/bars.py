"""Bar plots."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.annotate.axes import AxisOptions, draw_axis
from rstyle.graphics.annotate.legends import legend
from rstyle.graphics.color.palettes import gray_colors
from rstyle.graphics.marks.fills import Fill
from rstyle.graphics.page.coordinates import column_names, element_names, log_axes
from rstyle.graphics.page.current_plot import current_panel
from rstyle.graphics.page.keywords import as_keywords
from rstyle.graphics.page.labels import as_labels
from rstyle.graphics.page.panel import Panel, X, Y
from rstyle.graphics.page.parameters import items
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import finish_plot, start_plot
from rstyle.maths.pretty import finite_range
from rstyle.values.atoms import as_array
from rstyle.values.coerce import Floats, Numbers, as_choice, as_flag, as_numbers, as_vector
from rstyle.values.conditions import warn
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import Vector
from rstyle.values.visibility import invisible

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
    widths = np.resize(_spread(width, "width", rows if grouped else columns), count)
    return np.cumsum(
        _spread(spaces, "space", count) * np.mean(as_vector(width, "width")) + widths
    ) - widths / 2, widths


def _stacks(values: Floats, floor: float, orderH: str) -> tuple[Floats, Floats]:
    """The base and the top of each piece of the columns' stacks."""
    sign = {"none": 0, "incr": 1, "decr": -1}[as_choice(orderH, "orderH", ("none", "incr", "decr"))]
    order = np.argsort(np.nan_to_num(values) * sign, axis=0, kind="stable")
    tops = np.cumsum(np.take_along_axis(values, order, axis=0), axis=0)
    bases, places = np.vstack([np.full_like(tops[:1], floor), tops[:-1]]), order.argsort(axis=0)
    return np.take_along_axis(bases, places, axis=0), np.take_along_axis(tops, places, axis=0)


def _add_legend(panel: Panel, labels: list[Any], looks: dict[str, Any], backwards: bool, own: Any) -> None:
    step = -1 if backwards else 1
    options: dict[str, Any] = {"legend": labels[::step], "xjust": 1, "ax": panel.ax}
    for name, axis in ("x", X), ("y", Y):
        options[name] = panel.from_points(panel.length(axis) - LEGEND_INSET, axis)
    for name, look in looks.items():
        options[name] = (
            None if look is None else np.resize(np.array(items(look), object), len(labels))[::step]
        )
    legend(**options | as_keywords(own))


@traits(effects=True, visible="not plot", graphical=True)
@undone_on_error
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
    `height` may also be a formula such as "y ~ a + b", if no two rows have the same groups.

    >>> print_(barplot(c(3, 1, 2), names_arg=c("a", "b", "c")))
    [1] 0.7 1.9 3.1
    """
    style = Style(
        barplot, pars, main=main, sub=sub, xlab=xlab, ylab=ylab, xlim=xlim, ylim=ylim, xpd=xpd, log=log
    )
    style = style.but(
        axes=axes, cex_axis=cex_axis, ann=ann, panel_first=panel_first, panel_last=panel_last, ax=ax
    )
    height = as_array(height, "height") if isinstance(height, Mapping | RList) else height
    values = as_numbers(height, "height")
    if values.ndim > 2 or values.size == 0:
        raise ValueError("'height' must be a vector or a matrix, and not empty")
    is_matrix, values = values.ndim == 2, np.atleast_2d(values)
    grouped, sideways = is_matrix and as_flag(beside, "beside"), as_flag(horiz, "horiz")
    stacked, (rows, columns) = is_matrix and not grouped, values.shape
    middles, widths = _bar_places(values.shape, grouped, width, space)
    result = Vector(middles.reshape(values.shape, order="F") if grouped else middles)
    if not as_flag(inside, "inside"):
        warn("argument 'inside' is not used (yet)")
    if not as_flag(plot, "plot"):
        return result

    names = column_names(height) if is_matrix else element_names(height)
    labels = as_labels(names or [] if names_arg is None else names_arg)
    if len(labels) not in (0, middles.size, columns):
        raise ValueError(f"'names_arg' has {len(labels)} names for {columns} bars")
    col = (gray_colors(rows) if is_matrix else "grey") if col is None else col
    pieces = rows if stacked else 1
    fill = Fill(col, style.color_codes("fg") if border is None else border, density, angle, rows * stacked)

    # From here on, there is a column for each bar and a row for each piece of it.
    values, offsets = values.reshape((pieces, -1), order="F"), _spread(offset, "offset", middles.size)
    panel, up = current_panel(style) if as_flag(add, "add") else None, "x" if sideways else "y"
    floor, headroom = 0.0, -0.01
    if up in (log_axes(panel) if panel else style["log"]):
        if (values + offsets <= 0).any():
            raise ValueError("on a log axis, 'height' + 'offset' must be positive")
        floor, headroom = style[f"{up}lim"][0] if f"{up}lim" in style else 0.9 * finite_range(values)[0], 0.9
    bases, tops = _stacks(values, floor, orderH)
    lefts, rights = middles - widths / 2, middles + widths / 2
    if panel is None:
        reached = np.vstack([bases, tops]) if stacked else tops
        ranges = (lefts[0], rights[-1]), finite_range(np.vstack([reached, headroom * reached]) + offsets)
        panel = start_plot(style.or_else(**{f"{up}axs": "i"}), *ranges[:: -1 if sideways else 1])
    along = np.repeat(lefts, pieces), np.repeat(rights, pieces)
    across = (bases + offsets).ravel("F"), (tops + offsets).ravel("F")
    (left, right), (bottom, top) = (across, along) if sideways else (along, across)
    fill.draw_rectangles(panel, left, bottom, right, top, style.without("lwd", "lty"))

    axis_style = style.without("lty")  # as in R, `lwd` goes to the axes and not to the bars
    if labels and as_flag(axisnames, "axisnames"):
        at = middles if len(labels) == middles.size else result.mean(axis=0)
        name_style = axis_style.without("cex_axis").but(lty=axis_lty, cex_axis=cex_names)
        draw_axis(panel, 2 if sideways else 1, name_style, AxisOptions(at, labels))
    if isinstance(legend_text, bool | np.bool_):
        legend_text = element_names(height) if legend_text and is_matrix else None
    if legend_text is not None:
        looks = {"fill": col, "density": density, "angle": angle}
        _add_legend(panel, as_labels(legend_text), looks, sideways != stacked, args_legend)
    finish_plot(panel, style.or_else(ann=False) if add else style, sides=(), framed=False)
    if style["axes"]:
        draw_axis(panel, 1 if sideways else 2, axis_style)
    return invisible(result)
