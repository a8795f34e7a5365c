"""Axes that are marked with dates or times."""

from typing import Any

import numpy as np

from rstyle.dates.clock import Reading
from rstyle.dates.conversion import as_Date, as_POSIXct
from rstyle.graphics.annotate.axes import AxisOptions, as_side, axis, direction
from rstyle.graphics.page.current_plot import current_panel
from rstyle.graphics.page.panel import Panel
from rstyle.graphics.page.style import Style
from rstyle.printing.words import texts_of
from rstyle.strings.formatting import format_
from rstyle.values.atoms import method_for
from rstyle.values.times import DAY
from rstyle.values.traits import traits
from rstyle.values.visibility import invisible


def _ticks(panel: Panel, side: int, shown: Any) -> Any:
    """The ticks within the plot, and the format of their labels; or None if what is shown is not dates."""
    along = direction(side)
    if not (find := method_for("ticks", shown)):
        return None
    ticks = find(shown, panel.limits(along), panel.intervals[along])
    low, high = sorted(panel.limits(along))
    return ticks[(np.asarray(ticks) >= low) & (np.asarray(ticks) <= high)], ticks.format


def options_for(panel: Panel, side: int, shown: Any, gap: float) -> AxisOptions:
    """The usual axis for the values that are shown along this side."""
    if not (found := _ticks(panel, side, shown)):
        return AxisOptions(gap=gap)
    ticks, format = found
    return AxisOptions(np.asarray(ticks), texts_of(format_(ticks, format)), gap=gap)


def _telling_format(at: Any) -> str:
    """The shortest usual format that tells these dates or times apart."""
    seen = Reading(at)
    days = np.ptp(seen.wall[seen.known]) / DAY if seen.known.any() else 0
    if seen.clock.any():
        return "%b %d " * bool(days >= 1) + ("%H:%M:%S" if seen.second.any() else "%H:%M")
    return "%b %d" if days < 365 else "%Y-%m" if (seen.day == 1).all() else "%Y-%m-%d"


def _dated_axis(side: int, model: Any, at: Any, format: Any, labels: Any, pars: dict[str, Any]) -> Any:
    if at is None:
        panel = current_panel(Style(axis, {}, ax=pars.get("ax")))
        at, usual = _ticks(panel, as_side(side, "side"), model)
    else:
        usual = _telling_format(at)
    if isinstance(labels, bool | np.bool_) and labels:
        labels = format_(at, format or usual)
    axis(side, at, labels, **pars)
    return invisible(at)


@traits(effects=True, visible=False, graphical=True)
def axis_Date(
    side: int, x: Any = None, at: Any = None, format: Any = None, labels: Any = True, **pars: Any
) -> Any:
    """As `axis`, for dates: the ticks are `at` these dates or else at round ones, labelled in a `format`.

    >>> days = as_Date("2020-01-01") + seq(0, 90); plot(days, seq(0, 90), xaxt="n")
    >>> print_(axis_Date(1, days, format="%d/%m"))
    [1] "2020-01-01" "2020-02-01" "2020-03-01" "2020-04-01"
    """
    return _dated_axis(
        side, as_Date(0 if x is None else x), at if at is None else as_Date(at), format, labels, pars
    )


@traits(effects=True, visible=False, graphical=True)
def axis_POSIXct(
    side: int, x: Any = None, at: Any = None, format: Any = None, labels: Any = True, **pars: Any
) -> Any:
    """As `axis_Date`, for times, which are shown in the zone of `x` or `at`.

    >>> hours = ISOdate(2020, 1, 1, seq(9, 12)); plot(hours, seq(1, 4), xaxt="n")
    >>> axis_POSIXct(1, at=hours, format="%Hh")
    """
    model = as_POSIXct(0 if x is None else x)
    return _dated_axis(side, model, at if at is None else as_POSIXct(at), format, labels, pars)
