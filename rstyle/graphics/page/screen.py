"""The default device: cells in a notebook, a window at a prompt, and figures kept for a script."""

import sys
from typing import TYPE_CHECKING, Any, ClassVar

from rstyle.graphics.page import hosts
from rstyle.graphics.page.device import Device
from rstyle.graphics.page.figures import is_managed, make_current
from rstyle.graphics.page.unseen import UNSEEN
from rstyle.loading import load

if TYPE_CHECKING:
    from matplotlib.figure import Figure

R_SIZE = 7.0
"""The side of R's default page, in inches."""


def _default_size(rows: int) -> tuple[float, float]:
    """matplotlib's `figure.figsize` if the user has changed it, or in a notebook; otherwise R's size."""
    matplotlib = load("matplotlib")
    hosts.settle_backend()
    width, height = size = matplotlib.rcParams["figure.figsize"]
    is_users = size != matplotlib.rcParamsDefault["figure.figsize"]
    # Rows of figures keep R's size, since a lower page may have no room for their margins.
    return (width, height) if is_users or (hosts.in_notebook() and rows == 1) else (R_SIZE, R_SIZE)


class Screen(Device):
    name = "screen"
    uses_windows: ClassVar[bool] = False
    parents_windows: ClassVar[list[Any]] = []

    def __init__(
        self,
        width: float | None = None,
        height: float | None = None,
        pointsize: float = 12,
        title: str = "",
        **settings: Any,
    ) -> None:
        """With neither a width nor a height, the size is chosen afresh for each page."""
        super().__init__(width or R_SIZE, height or R_SIZE, 96, pointsize, **settings)
        self.title, self.is_sized = title, bool(width or height)

    def has_page(self) -> bool:
        # Jupyter closes every figure when its cell ends, but the next cell may add to it.
        return self.figure is not None and (is_managed(self.figure) or hosts.shows_inline())

    def page_size(self, is_new: bool) -> tuple[float, float]:
        if self.is_sized or (self.has_page() and (not is_new or self._open_window())):
            return super().page_size(is_new)
        if not (is_new or "matplotlib" in sys.modules or hosts.ipython_shell()):
            return R_SIZE, R_SIZE  # so that a script's `par` does not wait for matplotlib to load
        return _default_size(len(self.geometry.layout.cells))

    def _open_window(self) -> "Figure | None":
        """The current page, if it is in a window that the next page will take over."""
        figure = self.figure if is_managed(self.figure) else None
        is_window = figure and hosts.is_watched(figure) and figure.canvas.required_interactive_framework
        return figure if is_window else None

    def blank_page(self) -> "Figure":
        load("matplotlib.figure")
        hosts.settle_backend()
        from matplotlib import pyplot

        if previous := self._open_window():
            previous.canvas.flush_events()
            previous.clear()
            return previous
        self._show_in_notebook()
        UNSEEN.make_room()
        figure = pyplot.figure(figsize=(self.width, self.height), dpi=self.dpi)
        if self.title and figure.canvas.manager:
            figure.canvas.manager.set_window_title(self.title)
        Screen.uses_windows |= bool(figure.canvas.required_interactive_framework)
        if hosts.is_watched(figure):
            hosts.open_window(figure)
        elif hosts.in_marimo():
            hosts.show_when_marimo_closes(figure)
        elif not hosts.shows_inline():
            UNSEEN.add(figure)
        return figure

    def page_changed(self) -> None:
        figure = self.figure
        assert figure
        make_current(figure)
        if figure in UNSEEN.seen:
            UNSEEN.seen[figure] = False
        if hosts.is_watched(figure):
            figure.canvas.draw_idle()

    def close(self) -> None:
        if self.figure is None:
            return
        from matplotlib import pyplot

        self._show_in_notebook()
        UNSEEN.retire_all()
        pyplot.close(self.figure)

    def _show_in_notebook(self) -> None:
        if self.figure and is_managed(self.figure) and (hosts.shows_inline() or hosts.in_marimo()):
            hosts.show_in_cell(self.figure)

    @classmethod
    def leave_windows_to_parent(cls) -> None:
        """After a fork: two processes on one connection to the display would both crash."""
        if cls.uses_windows:
            import matplotlib
            from matplotlib._pylab_helpers import Gcf

            cls.parents_windows.extend(Gcf.figs.values())  # kept, since freeing one would use the display
            Gcf.figs.clear()
            matplotlib.use("agg")
