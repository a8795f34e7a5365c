"""The inside of a matplotlib legend, as a panel on which the usual marks can be drawn."""

from typing import TYPE_CHECKING, Any

from rstyle.graphics.page.panel import Panel
from rstyle.graphics.page.ticks import Pair
from rstyle.values.coerce import Floats

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.transforms import Transform


class LegendPanel(Panel):
    """Its coordinates are points from the legend's lower left corner. matplotlib places and frames it."""

    def __init__(self, plot: Panel, size: Floats, clipping: str, **placement: Any) -> None:
        from matplotlib.offsetbox import DrawingArea, VPacker

        super().__init__(plot.ax, plot.regions)
        self.base, self.area = plot.base, DrawingArea(*size)
        if earlier := self.ax.get_legend():  # an Axes has one legend of its own, and R may draw several
            self.ax.add_artist(earlier)
        self.legend = self.ax.legend([], [], borderaxespad=0, fancybox=False, shadow=False, **placement)
        self.legend.get_frame().set(alpha=None, clip_box=self.box_of(clipping), clip_on=True)
        # R's layout takes the place of matplotlib's own, for which there is no public way.
        box = self.legend._legend_box = VPacker(children=[self.area])  # type: ignore[attr-defined]
        box.set(figure=self.figure, offset=self.legend._findoffset)  # type: ignore[attr-defined]
        box.axes = self.ax

    @property
    def coordinates(self) -> "Transform":
        return self.area.get_transform()

    @property
    def fractions(self) -> "Transform":
        from matplotlib.transforms import Affine2D

        return Affine2D().scale(self.area.width, self.area.height) + self.coordinates

    def is_log(self, axis: int) -> bool:
        return False

    def limits(self, axis: int) -> Pair:
        return 0, self.length(axis)

    def length(self, axis: int) -> float:
        return float(self.area.height if axis else self.area.width)

    def attach(self, artist: "Artist") -> None:
        from matplotlib.text import Text

        self.area.add_artist(artist)
        if not isinstance(artist, Text):
            self.legend.legend_handles.append(artist)
        elif artist is not self.legend.get_title():
            self.legend.texts.append(artist)
