"""A call that fails leaves no half-drawn plot behind."""

import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from rstyle.graphics.page.figures import is_managed
from rstyle.graphics.page.open_devices import active_device

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class _Checkpoint:
    def __init__(self) -> None:
        device = active_device()
        self.figure, self.panel = (device.figure, device.panel) if device else (None, None)
        self.axes = self.figure.axes if self.figure else []
        self.number = device.geometry.number if device else 1
        self.foreign = device.foreign if device else {}
        self.overlay = bool(device and device.settings["new"])

    def restore(self) -> None:
        """Remove the plots started since. An earlier page becomes current again, unless it is finished."""
        device = active_device()
        if (
            not (device and device.figure and device.panel)
            or device.panel is self.panel
            or device.panel.borrowed
        ):
            return
        if device.figure is self.figure:
            for ax in set(device.figure.axes) - set(self.axes):
                ax.remove()
        else:
            from matplotlib._pylab_helpers import Gcf

            Gcf.destroy_fig(device.figure)
            device.figure = self.figure if is_managed(self.figure) else None
        device.panel, device.geometry.number, device.settings["new"] = self.panel, self.number, self.overlay
        device.foreign = self.foreign


def undone_on_error(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Mark a function that starts plots."""

    @functools.wraps(function)
    def guarded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        checkpoint = _Checkpoint()
        try:
            return function(*args, **kwargs)
        except Exception:
            checkpoint.restore()
            raise

    return guarded
