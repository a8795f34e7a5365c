"""Where R puts ticks, without drawing them."""

from rstyle.graphics.annotate.axes import as_side, direction
from rstyle.graphics.arguments import as_size
from rstyle.graphics.page.open_devices import setting
from rstyle.graphics.page.settings import queried
from rstyle.graphics.page.ticks import tick_plan, tick_positions
from rstyle.values.coerce import Numbers, as_finite, as_flag, as_number
from rstyle.values.traits import traits
from rstyle.values.vector import Vector


@traits("vector")
def axTicks(
    side: int,
    axp: Numbers | None = None,
    usr: Numbers | None = None,
    log: bool | None = None,
    nintLog: float | None = None,
) -> Vector:
    """The ticks that `axis(side)` would draw. `axp`, `usr` and `log` stand in for the plot's own.

    >>> plot(c(1, 1000), log="y"); print_(axTicks(2))
    [1]    1    5   10   50  100  500 1000
    """
    along = direction(as_side(side, "side"))
    letter = "xy"[along]
    is_log = queried(f"{letter}log") if log is None else as_flag(log, "log")
    plan = queried(f"{letter}axp") if axp is None else as_finite(axp, "axp", 3)
    limits = (
        (0, 1) if not is_log else queried("usr")[2 * along :][:2] if usr is None else as_finite(usr, "usr", 2)
    )
    intervals = setting("lab")[along] if nintLog is None else as_number(nintLog, "nintLog")
    return Vector(tick_positions(tuple(plan), (limits[0], limits[1]), is_log, max(1, intervals)))


@traits("vector")
def axisTicks(usr: Numbers, log: bool, axp: Numbers | None = None, nint: int = 5) -> Vector:
    """R's ticks between the limits `usr`, which on a log axis are base-10 logarithms. No plot is needed.

    >>> print_(axisTicks(c(0, 2), log=True))
    [1]   1   2   5  10  20  50 100
    """
    start, end = as_finite(usr, "usr", 2)
    is_log, intervals = as_flag(log, "log"), as_size(nint, "nint")
    if is_log and max(abs(start), abs(end)) > 308.3:
        raise ValueError("'usr' must hold logarithms between -308 and 308")
    plan = tick_plan((start, end), is_log, intervals) if axp is None else tuple(as_finite(axp, "axp", 3))
    return Vector(tick_positions(plan, (start, end), is_log, intervals))
