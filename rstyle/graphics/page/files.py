"""Devices that write files."""

import math
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rstyle.graphics.arguments import as_file, as_size
from rstyle.graphics.color.names import as_colors
from rstyle.graphics.page.device import Device
from rstyle.graphics.page.foreign import foreign_states
from rstyle.graphics.page.open_devices import open_device
from rstyle.graphics.page.workers import is_starting_worker, is_worker, own_file
from rstyle.graphics.page.writing import PdfDocument, write_page
from rstyle.loading import load
from rstyle.printing.words import as_string
from rstyle.values.coerce import NA, as_choice, as_count, as_flag, as_number
from rstyle.values.conditions import warn
from rstyle.values.traits import procedure, traits

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FileName = str | os.PathLike[str]
MOST_PIXELS = 32_767


class FileDevice(Device):
    """Writes each page when the next one starts, or when the device is closed."""

    def __init__(self, name: str, file: FileName | None, device: dict[str, Any], **options: Any) -> None:
        as_colors(device["bg"], "bg")
        super().__init__(**device)
        file = None if file is None else as_file(file, "file")
        self.name, self.file, self.options = name, file and os.path.expanduser(file), options
        self.folder, self.pages, self.foreign = Path.cwd(), 0, foreign_states()
        has_default_name = str(file).startswith(("Rplot%03d.", "Rplots.pdf"))
        self.shares_name = is_starting_worker() or (has_default_name and is_worker())
        """Whether other processes or earlier tasks may write files of this name."""
        self.is_parents_page = False
        if file is not None and (not file or self.path(1).is_dir() or not self.path(1).parent.is_dir()):
            raise ValueError(
                f"cannot write to {os.fspath(file)!r}: it must name a file in a folder that exists"
            )
        if file and not os.access(self.path(1) if self.path(1).exists() else self.path(1).parent, os.W_OK):
            raise ValueError(f"cannot write to {os.fspath(file)!r}: permission denied")

    def path(self, page: int) -> Path:
        """The page's file: a format such as %03d in the name stands for its number."""
        name = re.sub(
            r"%%|%\d{0,2}d", lambda found: found[0] % (() if found[0] == "%%" else page), str(self.file)
        )
        return self.folder / name

    def target(self, page: int) -> Path:
        return own_file(self.path(page)) if self.shares_name else self.path(page)

    def blank_page(self) -> "Figure":
        load("matplotlib.figure")
        from matplotlib._pylab_helpers import Gcf
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure

        self.finish_page()
        # With a manager of its own the figure needs no display, and yet `plt.gcf()` finds it.
        figure = Figure((self.width, self.height), self.dpi)
        manager = FigureCanvasAgg.new_manager(figure, max(Gcf.figs, default=0) + 1)
        Gcf._set_new_active_manager(manager)
        return figure

    def page_changed(self) -> None:
        self.is_parents_page = False

    def finish_page(self) -> None:
        figure, self.figure = self.figure, None
        if figure:
            from matplotlib._pylab_helpers import Gcf

            Gcf.destroy_fig(figure)
            if self.file and not self.is_parents_page:
                self.pages += 1
                self.write(figure)

    def write(self, figure: "Figure") -> None:
        write_page(figure, self.target(self.pages), format=self.name.removeprefix("cairo_"), **self.options)

    def close(self) -> None:
        self.finish_page()

    def finish_files(self) -> None:
        self.close()
        if self.pages and self.path(1) == self.path(2):  # a worker's next task must not overwrite it
            self.shares_name = True

    def leave_to_parent(self) -> None:
        self.shares_name = self.is_parents_page = True


class ManyPagePdf(FileDevice):
    document: PdfDocument | None = None

    def write(self, figure: "Figure") -> None:
        self.document = self.document or PdfDocument(self.target(self.pages), **self.options)
        self.document.add(figure)

    def close(self) -> None:
        try:
            super().close()
        finally:
            document, self.document = self.document, None
            if document:
                document.close()

    def leave_to_parent(self) -> None:
        super().leave_to_parent()
        self.document = None


def _page(width: float, height: float, pointsize: float, dpi: float = 72, **settings: Any) -> dict[str, Any]:
    sizes = {"width": width, "height": height, "pointsize": pointsize}
    return {name: as_size(size, name) for name, size in sizes.items()} | {"dpi": dpi} | settings


def _bitmap(
    width: float, height: float, units: str, pointsize: float, bg: Any, res: float, family: str
) -> dict[str, Any]:
    units = as_choice(units, "units", ("px", "in", "cm", "mm"))
    has_res = not math.isnan(as_number(res, "res"))
    if units != "px" and not has_res:
        raise ValueError("'res' must be given unless 'units' is 'px'")
    dpi = as_size(res, "res") if has_res else 72
    per_unit = {"px": 1, "in": dpi, "cm": dpi / 2.54, "mm": dpi / 25.4}[units]
    pixels = [
        int(as_size(size, name) * per_unit + 1e-6) for name, size in (("width", width), ("height", height))
    ]
    if not 1 <= min(pixels) <= max(pixels) <= MOST_PIXELS:
        raise ValueError(f"'width' and 'height' must come to between 1 and {MOST_PIXELS:,} pixels")
    # matplotlib rounds the pixels down, so a rounding error must not leave one short.
    return _page(
        (pixels[0] + 1e-9) / dpi,
        (pixels[1] + 1e-9) / dpi,
        pointsize,
        dpi,
        bg=bg,
        family=as_string(family, "family"),
    )


@procedure
def png(
    filename: FileName = "Rplot%03d.png",
    width: float = 480,
    height: float = 480,
    units: str = "px",
    pointsize: float = 12,
    bg: Any = "white",
    res: float = NA,
    *,
    family: str = "sans",
) -> None:
    """Send plots to PNG files until `dev_off()`. A `%d` in the name stands for the page's number.

    `units` is "px", "in", "cm" or "mm", and `res` is in pixels per inch (72 by default).

    >>> png("squares.png"); plot(seq(1, 9) ** 2); _ = dev_off()
    """
    open_device(FileDevice("png", filename, _bitmap(width, height, units, pointsize, bg, res, family)))


@procedure
def jpeg(
    filename: FileName = "Rplot%03d.jpeg",
    width: float = 480,
    height: float = 480,
    units: str = "px",
    pointsize: float = 12,
    quality: float = 75,
    bg: Any = "white",
    res: float = NA,
    *,
    family: str = "sans",
) -> None:
    """Like `png`, for JPEG files whose `quality` is a percentage.

    >>> jpeg("squares.jpeg"); plot(seq(1, 9) ** 2); _ = dev_off()
    """
    page = _bitmap(width, height, units, pointsize, bg, res, family)
    open_device(FileDevice("jpeg", filename, page, pil_kwargs={"quality": as_count(quality, "quality")}))


@procedure
def svg(
    filename: FileName = "Rplot%03d.svg",
    width: float = 7,
    height: float = 7,
    pointsize: float = 12,
    *,
    family: str = "sans",
    bg: Any = "white",
) -> None:
    """Send plots to SVG files, one for each page, until `dev_off()`. Sizes are in inches.

    >>> svg("squares.svg"); plot(seq(1, 9) ** 2); _ = dev_off()
    """
    page = _page(width, height, pointsize, bg=bg, family=as_string(family, "family"))
    open_device(FileDevice("svg", filename, page))


@traits("nothing", effects=True, choices={"paper": ("special",)})
def pdf(
    file: FileName | None = "Rplots.pdf",
    width: float = 7,
    height: float = 7,
    onefile: bool = True,
    family: str = "",
    title: str = "R Graphics Output",
    *,
    bg: Any = "transparent",
    fg: Any = "black",
    pointsize: float = 12,
    colormodel: str = "srgb",
    paper: str = "special",
    encoding: str = "default",
    useDingbats: bool = False,
) -> None:
    """Send plots to the pages of a PDF file until `dev_off()`. Sizes are in inches.

    With `onefile=False` each page is a file, numbered as by `png`. With `file=None` nothing is written.
    The paper is as large as the plot. Text is Unicode and points are drawn as shapes, so there is nothing
    for `encoding` and `useDingbats` to change.

    >>> pdf("two.pdf"); plot(seq(1, 9)); plot(seq(1, 9) ** 2); _ = dev_off()
    """
    as_colors(fg, "fg")
    as_choice(paper, "paper", ("special",))
    if as_choice(colormodel, "colormodel", ("srgb", "rgb", "cmyk", "gray", "grey")) not in ("srgb", "rgb"):
        warn(f"colormodel {colormodel!r} is not available, so the file's colours are RGB")
    page = _page(width, height, pointsize, bg=bg, fg=fg, col=fg, family=as_string(family, "family"))
    kind = ManyPagePdf if as_flag(onefile, "onefile") else FileDevice
    if kind is FileDevice and file == "Rplots.pdf":
        file = "Rplot%03d.pdf"
    open_device(kind("pdf", file, page, metadata={"Title": as_string(title, "title")}))
