"""Samples side by side: box plots and strip charts."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.base.atoms import as_value
from rstyle.base.pretty import finite_range
from rstyle.base.values import RList, invisible
from rstyle.distributions.unif import runif
from rstyle.engine.coerce import NA, Floats, Numbers, as_choice, as_flag, as_numbers, as_vector
from rstyle.engine.conditions import warn
from rstyle.graphics.axes import AxisOptions, draw_axis
from rstyle.graphics.coordinates import as_positions, column_names, is_data_frame
from rstyle.graphics.device import LINE_SPACING
from rstyle.graphics.fills import Fill
from rstyle.graphics.frames import finish_plot, start_plot
from rstyle.graphics.keywords import passes_on
from rstyle.graphics.labels import as_labels
from rstyle.graphics.lettering import text_size
from rstyle.graphics.panel import Panel, X, Y, current_panel, dropping_nonpositive
from rstyle.graphics.parameters import as_finite
from rstyle.graphics.strokes import draw_segments
from rstyle.graphics.style import Style
from rstyle.graphics.symbols import draw_symbols
from rstyle.summaries.boxplot_stats import boxplot_stats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The look of each part of a box can be set apart, as in `medcol` or `outpch`.
PARTS = {"box": ("lty", "lwd", "col"), "whisk": ("lty", "lwd", "col"), "staple": ("lty", "lwd", "col")}
PARTS_WITH_SYMBOLS = dict.fromkeys(("med", "out"), ("lty", "lwd", "col", "pch", "cex", "bg"))
BOX_DEFAULTS = {
    "boxwex": 0.8,
    "staplewex": 0.5,
    "outwex": 0.5,
    "notch_frac": 0.5,
    "boxfill": None,
    "show_names": None,
}
BOX_KEYWORDS = (
    *BOX_DEFAULTS,
    *(part + name for part, names in (PARTS | PARTS_WITH_SYMBOLS).items() for name in names),
)


def as_groups(x: Any) -> tuple[list[Floats], list[str] | None]:
    """The samples in a list, dict, data frame or the columns of a matrix, and their names. A vector is one sample."""
    if is_data_frame(x):
        return [as_positions(x.iloc[:, i], "x") for i in range(x.shape[1])], column_names(x)
    if isinstance(x, list | tuple) and any(np.ndim(item) for item in x[:1]):
        return [as_positions(item, "x") for item in x], None
    if isinstance(value := as_value(x), RList):
        return [as_positions(item, "x") for item in value], value.names
    if np.ndim(value) == 2:
        return list(as_numbers(value, "x").T), column_names(value)
    return [as_positions(value, "x")], None


def _places(at: Numbers | None, count: int) -> Floats:
    return np.arange(1.0, count + 1) if at is None else np.atleast_1d(as_finite(at, "at", count))


def _group_names(given: Any, own: list[str] | None, count: int, argument: str) -> list[Any]:
    names = own or as_labels(np.arange(1, count + 1)) if given is None else as_labels(given)
    if len(names) != count:
        raise ValueError(f"'{argument}' has {len(names)} names for {count} groups")
    return list(names)


def _finish_groups(panel: Panel, style: Style, along: int, at: Floats, names: list[Any] | None) -> None:
    """Finish a plot whose groups lie along one axis, and whose values lie along the other."""
    finish_plot(panel, style, sides=(2 - along,))
    if names and style["axes"]:
        draw_axis(panel, 1 + along, style.for_frame(), AxisOptions(at, names))


def _part_styles(style: Style, border: Any, options: dict[str, Any]) -> dict[str, Style]:
    base = style.without("col").but(col=border).in_foreground()
    lwd = base["lwd"]
    defaults = {
        "box": base,
        "whisk": base.or_else(lty="dashed"),
        "staple": base,
        "med": base.using(lwd=3 * lwd).but(pch=NA, lend="butt"),
        "out": base.but(lty="blank"),
    }
    names = PARTS | PARTS_WITH_SYMBOLS
    return {
        part: look.but(**{name: options.get(part + name) for name in names[part]})
        for part, look in defaults.items()
    }


def _draw_boxes(
    panel: Panel,
    boxes: RList,
    at: Floats,
    halves: Floats,
    along: int,
    looks: dict[str, Style],
    options: dict[str, Any],
) -> None:
    def beside(places: Any, distances: Any) -> Any:
        return panel.unscaled(panel.scaled(places, along) + distances, along)

    def oriented(group: Any, value: Any) -> tuple[Any, Any]:
        return (group, value) if along == X else (value, group)

    def crossbars(places: Any, half: Any, values: Any, look: Style) -> None:
        draw_segments(
            panel, *oriented(beside(places, -half), values), *oriented(beside(places, half), values), look
        )

    low, lower, median, upper, high = boxes.stats
    waist = halves * options["notch_frac"] if options["notch"] else halves
    heights = [lower, boxes.conf[0], median, boxes.conf[1], upper] if options["notch"] else [lower, upper]
    reaches = np.array([halves, halves, waist, halves, halves] if options["notch"] else [halves, halves])
    group, value = beside(at, np.vstack([reaches, -reaches[::-1]])), np.vstack([heights, heights[::-1]])
    outlines = list(np.stack(oriented(panel.shown(group.T, along), panel.shown(value.T, 1 - along)), axis=-1))

    Fill(options["boxfill"], looks["box"].color_codes("col"), None, 0).draw(panel, outlines, looks["box"])
    crossbars(at, waist, median, looks["med"])
    draw_symbols(panel, *oriented(at, median), looks["med"])
    for end, hinge in (low, lower), (high, upper):
        draw_segments(panel, *oriented(at, end), *oriented(at, hinge), looks["whisk"])
        crossbars(at, halves * options["staplewex"], end, looks["staple"])
    if options["outline"] and boxes.out.size:
        owner = boxes.group.astype(int) - 1
        look = looks["out"].for_item(owner)
        crossbars(at[owner], (halves * options["outwex"])[owner], boxes.out, look)
        draw_symbols(panel, *oriented(at[owner], boxes.out), look)


def _summarised(groups: list[Floats], names: list[Any], coef: float) -> RList:
    each = [boxplot_stats(group, coef) for group in groups]
    outliers = [np.asarray(box.out, dtype=float) for box in each]
    fields = {
        "stats": np.column_stack([box.stats for box in each]),
        "n": np.array([box.n for box in each], dtype=float),
        "conf": np.column_stack([box.conf for box in each]),
        "out": np.concatenate(outliers),
        "group": np.repeat(np.arange(1.0, len(each) + 1), [values.size for values in outliers]),
        "names": np.array(names),
    }
    return RList(fields.values(), list(fields))


def boxplot(
    x: Any,
    *args: Any,
    range: float = 1.5,
    width: Numbers | None = None,
    varwidth: bool = False,
    notch: bool = False,
    outline: bool = True,
    names: Any = None,
    plot: bool = True,
    border: Any = None,
    col: Any = "lightgray",
    log: str = "",
    ann: bool | None = None,
    horizontal: bool = False,
    add: bool = False,
    at: Numbers | None = None,
    ax: "Axes | None" = None,
    **pars: Any,
) -> Any:
    """Draw a box plot of each sample: several vectors, or one list, dict, data frame or matrix.

    Whiskers reach the farthest value within `range` box lengths. Gives `stats`, `n`, `conf`, `out`,
    `group` and `["names"]`, invisibly if it draws. `boxwex` scales the boxes, and keywords such as
    `medcol`, `whisklty` and `outpch` style their parts.

    >>> print_(boxplot(c(1, 2, 3, 4, 20), c(2, 4, 6), names=c("a", "b")).out)
    [1] 20
    """
    listed = pars.pop("pars", None) or {}
    listed = listed if isinstance(listed, Mapping) else dict(zip(listed.names or [], listed, strict=False))
    pars = {name.replace(".", "_"): value for name, value in listed.items()} | pars
    options = (
        BOX_DEFAULTS | {"boxfill": col} | {name: pars.pop(name) for name in BOX_KEYWORDS if name in pars}
    )
    style = Style(boxplot, pars, log=log, ann=ann, ax=ax)
    groups, own_names = as_groups([x, *args]) if args else as_groups(x)
    if not groups:
        raise ValueError("'x' holds no samples")
    count = len(groups)
    labels = _group_names(names, own_names, count, "names")
    boxes = _summarised(groups, labels, range)
    if not as_flag(plot, "plot"):
        return boxes

    options |= {
        name: as_vector(options[name], name) for name in ("boxwex", "staplewex", "outwex", "notch_frac")
    }
    options |= {
        name: np.resize(options[name], count) for name in ("boxwex", "staplewex", "outwex", "notch_frac")
    }
    options |= {"notch": as_flag(notch, "notch"), "outline": as_flag(outline, "outline")}
    places, looks, along = (
        _places(at, count),
        _part_styles(style, border, options),
        int(as_flag(horizontal, "horizontal")),
    )
    if width is not None:
        widths = np.atleast_1d(as_finite(width, "width", count, least=0))
    else:
        widths = np.sqrt(boxes.n) if as_flag(varwidth, "varwidth") else np.ones(count)
    halves = (
        options["boxwex"]
        * widths
        / (widths.max() or 1)
        / (4 if count == 1 and width is None and not varwidth else 2)
    )
    if notch and ((boxes.conf[0] < boxes.stats[1]) | (boxes.conf[1] > boxes.stats[3])).any():
        warn("some notches went outside hinges ('box'): maybe set notch=False")

    if adding := as_flag(add, "add"):
        panel, style = current_panel(style), style.or_else(ann=False)
    else:
        values = np.concatenate(
            [boxes.stats.ravel(), boxes.out if outline else [], boxes.conf.ravel() if notch else []]
        )
        values = dropping_nonpositive(values, "yx"[along], "yx"[along] in style["log"])
        # In R, `ylim` and `yaxs` belong to the values, whichever way those lie.
        limits = [
            style.or_else(xlim=(places.min() - 0.5, places.max() + 0.5))["xlim"],
            style["ylim"] if "ylim" in style else finite_range(values),
        ]
        style = style.without("xlim", "ylim").using(
            **{"xy"[along] + "axs": style["xaxs"], "yx"[along] + "axs": style["yaxs"]}
        )
        panel = start_plot(style, *limits[:: -1 if along else 1])
    _draw_boxes(panel, boxes, places, halves, along, looks, options)
    named = count > 1 if options["show_names"] is None else as_flag(options["show_names"], "show_names")
    _finish_groups(
        panel, style.without("panel_last") if adding else style, along, places, labels if named else None
    )
    return invisible(boxes)


passes_on("boxplot", keywords=("pars", *BOX_KEYWORDS))


def _stack_heights(values: Floats) -> tuple[Floats, Floats]:
    """The values in order, and how many equal ones come before each."""
    ordered = np.sort(values[~np.isnan(values)])
    return ordered, np.arange(float(ordered.size)) - ordered.searchsorted(ordered)


def stripchart(
    x: Any,
    method: str = "overplot",
    jitter: float = 0.1,
    offset: float = 1 / 3,
    vertical: bool = False,
    group_names: Any = None,
    add: bool = False,
    at: Numbers | None = None,
    xlim: Numbers | None = None,
    ylim: Numbers | None = None,
    ylab: Any = None,
    xlab: Any = None,
    dlab: Any = "",
    glab: Any = "",
    log: str = "",
    pch: Any = 0,
    col: Any = None,
    cex: Numbers | None = None,
    axes: bool = True,
    frame_plot: bool | None = None,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Draw each sample's values along a line. Equal ones "overplot", or "jitter" at random, or "stack".

    `x` is a vector or a list of them. `dlab` and `glab` title the axes of the data and of the groups.

    >>> stripchart(list_(a=c(1, 2, 2, 3), b=c(2, 4)), method="stack", pch=19)
    """
    style = Style(
        stripchart, pars, xlim=xlim, ylim=ylim, xlab=xlab, ylab=ylab, log=log, pch=pch, col=col, cex=cex
    )
    style = style.but(axes=axes, frame_plot=frame_plot, ax=ax).in_foreground()
    method, along = (
        as_choice(method, "method", ("overplot", "jitter", "stack")),
        X if as_flag(vertical, "vertical") else Y,
    )
    groups, own_names = as_groups(x.ravel("F") if isinstance(x, np.ndarray) else x)
    count, spread = len(groups), as_finite(jitter, "jitter", least=0)
    if not groups:
        raise ValueError("'x' holds no samples")
    places, names = _places(at, count), _group_names(group_names, own_names, count, "group_names")
    groups = [dropping_nonpositive(group, "yx"[along], "yx"[along] in style["log"]) for group in groups]

    if adding := as_flag(add, "add"):
        panel = current_panel(style)
    else:
        room = {
            "overplot": (0, 0),
            "jitter": np.array([-1, 1]) * spread * (5 if count == 1 else 2),
            "stack": (-1, 1) if count == 1 else (0, 0.5),
        }
        ranges = [np.add((1, count), room[method]), finite_range(np.concatenate(groups))]
        style = style.or_else(**{"xy"[along] + "lab": glab, "yx"[along] + "lab": dlab})
        panel = start_plot(style, *ranges[:: -1 if along else 1])
    for index, (values, place) in enumerate(zip(groups, places, strict=True)):
        look, positions = style.for_item(index), np.full(values.size, place)
        if method == "jitter":
            positions = np.atleast_1d(runif(values.size, place - spread, place + spread))
        elif method == "stack":
            values, heights = _stack_heights(values)
            step = (
                as_finite(offset, "offset") * look["cex"][0] * text_size() * (LINE_SPACING if along else 0.9)
            )
            positions = panel.from_points(panel.to_points(place, along) + heights * step, along)
        draw_symbols(panel, *((values, positions) if along else (positions, values)), look)
    if not adding:
        _finish_groups(panel, style, along, places, names if count > 1 else None)
