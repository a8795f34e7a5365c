"""Devices. Each has its own parameters and its current page, and decides where finished pages go."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from rstyle.graphics.color.names import as_colors
from rstyle.graphics.page.foreign import State
from rstyle.graphics.page.panel import Panel
from rstyle.graphics.page.parameters import PARAMETERS
from rstyle.graphics.page.regions import Geometry, Regions

if TYPE_CHECKING:
    from matplotlib.figure import Figure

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
        self.foreign: dict[Figure, State] = {}
        """Other libraries' plots as they were when `panel` was started. Any newer one comes before it."""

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

    def finish_files(self) -> None:  # noqa: B027
        """Complete any files, since the process may end now."""

    def leave_to_parent(self) -> None:  # noqa: B027
        """Hear that this process has just been forked, so that what has been drawn is another's to write."""

    def new_page(self) -> "Figure":
        self.figure = self.blank_page()
        self.figure.set_facecolor(tuple(as_colors(self.settings["bg"], "bg")[0]))
        self.figure.set_layout_engine("none")
        return self.figure

    @property
    def line(self) -> float:
        """The distance between lines of the margins, in points."""
        return LINE_SPACING * self.pointsize * float(self.settings["cex"] * self.settings["mex"])

    def page_size(self, is_new: bool) -> tuple[float, float]:
        """The width and height, in inches, of the current page or of one that is about to be started."""
        if self.figure and self.has_page():  # a window may have been resized
            return tuple(self.figure.get_size_inches())
        return self.width, self.height

    def regions(self, on_new_page: bool = False) -> Regions:
        self.width, self.height = self.page_size(on_new_page)
        return self.geometry.regions(self.width, self.height, self.line / 72, self.settings["pty"] == "s")
