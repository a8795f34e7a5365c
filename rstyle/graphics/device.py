"""Devices. Each has its own parameters and its current page, and decides where finished pages go."""

import atexit
import contextlib
import functools
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from rstyle.graphics.color_models import as_colors
from rstyle.graphics.parameters import PARAMETERS
from rstyle.graphics.regions import Geometry, Regions

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from rstyle.graphics.panel import Panel

LINE_SPACING = 1.2


class Device(ABC):
    name: str

    def __init__(
        self, width: float, height: float, dpi: float, pointsize: float = 12, **settings: Any
    ) -> None:
        self.width, self.height, self.dpi, self.pointsize = width, height, dpi, pointsize
        self.settings = {name: parameter.default for name, parameter in PARAMETERS.items()}
        self.settings.update(settings, ps=pointsize)
        self.geometry = Geometry()
        self.figure: Figure | None = None
        self.panel: Panel | None = None

    @abstractmethod
    def blank_page(self) -> "Figure":
        """Finish with the current page, and give an empty figure for the next."""

    @abstractmethod
    def close(self) -> None:
        """Finish with all pages."""

    def has_page(self) -> bool:
        """Whether there is a page that can still be drawn on."""
        return self.figure is not None

    def page_changed(self) -> None:  # noqa: B027
        """Hear that something is being drawn on the current page."""

    def new_page(self) -> "Figure":
        self.figure = self.blank_page()
        self.figure.set_facecolor(tuple(as_colors(self.settings["bg"], "bg")[0]))
        self.figure.set_layout_engine("none")
        _finish_at_exit()
        return self.figure

    @property
    def line(self) -> float:
        """The distance between lines of the margins, in points."""
        return LINE_SPACING * self.pointsize * float(self.settings["cex"] * self.settings["mex"])

    def regions(self) -> Regions:
        if self.figure and self.has_page():  # a window may have been resized
            self.width, self.height = self.figure.get_size_inches()
        return self.geometry.regions(self.width, self.height, self.line / 72, self.settings["pty"] == "s")


DEVICES: dict[int, Device] = {}
"""The open devices by R's numbers, which start at 2. The last entry is the current device."""


def open_device(device: Device) -> Device:
    DEVICES[min(set(range(2, len(DEVICES) + 3)) - set(DEVICES))] = device
    return device


def active_device() -> Device | None:
    return next(reversed(DEVICES.values()), None)


def current_device() -> Device:
    """The current device, which is the screen if none is open."""
    if device := active_device():
        return device
    from rstyle.graphics.screen import Screen

    return open_device(Screen())


def setting(name: str) -> Any:
    """A parameter as `par` last set it, without opening a device."""
    device = active_device()
    return device.settings[name] if device else PARAMETERS[name].default


def close_device(number: int) -> None:
    """Close a device. If it was current, the one with the next number becomes so."""
    was_current = DEVICES[number] is active_device()
    device = DEVICES.pop(number)
    if was_current and DEVICES:
        following = min(DEVICES, key=lambda other: (other < number, other))
        DEVICES[following] = DEVICES.pop(following)
    device.close()


def is_managed(figure: Any) -> bool:
    """Whether pyplot has the figure open."""
    from matplotlib._pylab_helpers import Gcf

    return any(manager.canvas.figure is figure for manager in Gcf.get_all_fig_managers())


def save_page(figure: "Figure", target: Any, **options: Any) -> None:
    """Write the whole page as it is, whatever the user's settings for `savefig`."""
    import matplotlib

    with matplotlib.rc_context({"savefig.bbox": "standard"}):
        figure.savefig(target, dpi="figure", facecolor="auto", transparent=False, **options)


@functools.cache
def _finish_at_exit() -> None:
    # Registered once a figure exists, so that it runs before matplotlib's own hook closes them all.
    from rstyle.graphics.screen import UNSEEN

    @atexit.register
    def finish() -> None:
        with contextlib.ExitStack() as steps:  # a failure in one must not lose the others
            steps.callback(UNSEEN.finish)
            for number in [number for number, device in DEVICES.items() if device.name != "screen"]:
                steps.callback(close_device, number)
