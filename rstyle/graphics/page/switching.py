"""Opening a screen device, asking which device is current, and closing devices."""

from typing import TYPE_CHECKING

from rstyle.graphics.arguments import as_size
from rstyle.graphics.page.open_devices import DEVICES, close_device, open_device
from rstyle.graphics.page.screen import Screen
from rstyle.graphics.page.unseen import UNSEEN
from rstyle.values.coerce import as_count
from rstyle.values.traits import procedure, traits
from rstyle.values.vector import Vector

if TYPE_CHECKING:
    pass


@procedure
def dev_new(width: float | None = None, height: float | None = None, pointsize: float = 12) -> None:
    """Open a screen device with fresh parameters, for pages of the given size in inches.

    With neither side given, pages have the default device's size. If only one is, the other is 7.

    >>> dev_new(width=8, height=4); print_(par("din")); _ = dev_off()
    [1] 8 4
    """
    width = None if width is None else as_size(width, "width")
    height = None if height is None else as_size(height, "height")
    open_device(Screen(width, height, as_size(pointsize, "pointsize")))


@traits(effects=True)
def dev_cur() -> Vector:
    """The number and name of the current device.

    >>> graphics_off(); dev_cur()
    null device
              1
    """
    number = next(reversed(DEVICES), 1)
    if not DEVICES:
        return Vector([number], ["null device"])
    device = DEVICES[number]
    # Under Rscript the default device is a PDF file, and in a script ours may end in one.
    return Vector([number], ["pdf" if device.figure in UNSEEN.seen else device.name])


@traits(effects=True)
def dev_off(which: int | None = None) -> Vector:
    """Close the current device, or the one numbered `which`, and finish its files. Gives `dev_cur()`.

    >>> graphics_off(); png("line.png"); plot(c(1, 2), type="l"); dev_off()
    null device
              1
    """
    number = next(reversed(DEVICES), 1) if which is None else as_count(which, "which")
    if number not in DEVICES:
        raise ValueError(
            "no device is open" if which is None else f"'which' is {number}, but no such device is open"
        )
    close_device(number)
    return dev_cur()


@procedure
def graphics_off() -> None:
    """Close every device.

    >>> pdf(None); plot(c(1, 2)); graphics_off()
    """
    for number in list(DEVICES):
        close_device(number)
