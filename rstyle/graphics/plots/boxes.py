"""Box plots."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.marks.fills import Fill
from rstyle.graphics.marks.strokes import draw_segments
from rstyle.graphics.marks.symbols import draw_symbols
from rstyle.graphics.page.current_plot import current_panel
from rstyle.graphics.page.keywords import as_keywords, passes_on
from rstyle.graphics.page.panel import Panel, X, Y, dropping_nonpositive
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import start_plot
from rstyle.graphics.plots.groups import as_groups, finish_groups, group_places, name_groups
from rstyle.maths.pretty import finite_range
from rstyle.summaries.boxplot_stats import boxplot_stats
from rstyle.values.coerce import NA, Floats, Numbers, as_finite, as_flag, as_vector
from rstyle.values.conditions import warn
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.visibility import invisible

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
        part: look.for_part(part, **{name: options.get(part + name) for name in names[part]})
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

    fill = Fill(options["boxfill"], looks["box"].color_codes("col"), None, 0, name=options["fill_argument"])
    fill.draw(panel, outlines, looks["box"])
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


def _relative_widths(sizes: Floats, width: Numbers | None, varwidth: bool) -> Any:
    if width is None and not varwidth:
        return 0.5 if sizes.size == 1 else 1.0
    widths = np.sqrt(sizes) if width is None else as_finite(width, "width", sizes.size, least=0)
    return widths / (np.max(widths) or 1)


def _start_boxes(style: Style, places: Floats, values: Floats, along: int) -> Panel:
    """As in R, `ylim` and `yaxs` belong to the values, whichever way those lie."""
    group_axis, value_axis = "yx" if along else "xy"
    values = dropping_nonpositive(values, value_axis, value_axis in style["log"])
    group_range = style.get("xlim", (places.min() - 0.5, places.max() + 0.5))
    ranges = group_range, style.get("ylim", finite_range(values))
    padding = {f"{group_axis}axs": style["xaxs"], f"{value_axis}axs": style["yaxs"]}
    return start_plot(style.without("xlim", "ylim").using(**padding), *ranges[:: -1 if along else 1])


@traits(effects=True, visible="not plot", graphical=True)
@undone_on_error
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

    `x` may also be a formula such as "y ~ group".

    >>> print_(boxplot(c(1, 2, 3, 4, 20), c(2, 4, 6), names=c("a", "b")).out)
    [1] 20
    """
    pars = as_keywords(pars.pop("pars", None)) | pars
    options: dict[str, Any] = BOX_DEFAULTS | {"boxfill": col}
    options["fill_argument"] = "boxfill" if "boxfill" in pars else "col"
    options |= {name: pars.pop(name) for name in BOX_KEYWORDS if name in pars}
    style = Style(boxplot, pars, log=log, ann=ann, ax=ax)
    groups, own_names = as_groups([x, *args]) if args else as_groups(x)
    count = len(groups)
    labels = name_groups(names, own_names, count, "names")
    boxes = _summarised(groups, labels, range)
    if not as_flag(plot, "plot"):
        return boxes

    for name in "boxwex", "staplewex", "outwex", "notch_frac":
        options[name] = np.resize(as_vector(options[name], name), count)
    options |= {"notch": as_flag(notch, "notch"), "outline": as_flag(outline, "outline")}
    places, looks = group_places(at, count), _part_styles(style, border, options)
    along = Y if as_flag(horizontal, "horizontal") else X
    halves = options["boxwex"] * _relative_widths(boxes.n, width, as_flag(varwidth, "varwidth")) / 2
    if notch and ((boxes.conf[0] < boxes.stats[1]) | (boxes.conf[1] > boxes.stats[3])).any():
        warn("some notches went outside hinges ('box'): maybe set notch=False")

    if adding := as_flag(add, "add"):
        panel, style = current_panel(style), style.or_else(ann=False)
    else:
        shown: list[Any] = [
            boxes.stats.ravel(),
            boxes.out if outline else [],
            boxes.conf.ravel() if notch else [],
        ]
        panel = _start_boxes(style, places, np.concatenate(shown), along)
    _draw_boxes(panel, boxes, places, halves, along, looks, options)
    named = count > 1 if options["show_names"] is None else as_flag(options["show_names"], "show_names")
    finish_groups(
        panel, style.without("panel_last") if adding else style, along, places, labels if named else None, x
    )
    return invisible(boxes)


passes_on("boxplot", keywords=("pars", *BOX_KEYWORDS))
