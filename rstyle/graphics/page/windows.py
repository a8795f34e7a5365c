"""The devices that R has on one platform only. Here each works everywhere, as `dev_new` does."""

from typing import Any

from rstyle.graphics.arguments import as_file, as_size
from rstyle.graphics.color.names import as_colors
from rstyle.graphics.page.files import FileName, jpeg, pdf, png
from rstyle.graphics.page.open_devices import open_device
from rstyle.graphics.page.screen import Screen
from rstyle.printing.words import as_string
from rstyle.values.coerce import as_choice
from rstyle.values.traits import procedure


@procedure
def windows(
    width: float = 7,
    height: float = 7,
    pointsize: float = 12,
    *,
    bg: Any = "white",
    title: str = "",
    family: str = "sans",
) -> None:
    """Open a screen device, with the given size in inches and, if it gets a window, that title.

    >>> windows(8, 4); print_(par("din")); _ = dev_off()
    [1] 8 4
    """
    as_colors(bg, "bg")
    sizes = as_size(width, "width"), as_size(height, "height"), as_size(pointsize, "pointsize")
    open_device(Screen(*sizes, as_string(title, "title"), bg=bg, family=as_string(family, "family")))


@procedure
def x11(
    display: str = "",
    width: float = 7,
    height: float = 7,
    pointsize: float = 12,
    *,
    bg: Any = "white",
    family: str = "sans",
    title: str = "",
    type: str = "cairo",
) -> None:
    """Like `windows`. Every `type` is drawn by matplotlib, on the display that it chooses.

    >>> x11(width=8, height=4); print_(par("din")); _ = dev_off()
    [1] 8 4
    """
    as_choice(type, "type", ("cairo", "Xlib", "nbcairo", "dbcairo"))
    if as_string(display, "display"):
        raise ValueError("'display' cannot be chosen here; set DISPLAY before starting Python")
    windows(width, height, pointsize, bg=bg, title=title, family=family)


@procedure
def quartz(
    title: str = "",
    width: float = 7,
    height: float = 7,
    pointsize: float = 12,
    family: str = "Arial",
    *,
    type: str = "native",
    file: FileName | None = None,
    bg: Any = "transparent",
    dpi: float = 72,
) -> None:
    """Like `windows` or, if `type` is "pdf", "png" or "jpeg", like that device, with sizes in inches.

    >>> quartz(type="pdf", file="line.pdf", width=5, height=3); plot(c(1, 2)); _ = dev_off()
    """
    kind = as_choice(type, "type", ("native", "Cocoa", "pdf", "png", "jpeg", "jpg"))
    look = {"pointsize": pointsize, "bg": bg, "family": family}
    file = None if file is None else as_file(file, "file")
    if kind in ("native", "Cocoa"):
        if file is not None:
            raise ValueError('to write a \'file\', give its \'type\': "pdf", "png" or "jpeg"')
        windows(width, height, title=title, **look)
    elif kind == "pdf":
        pdf(file or "Rplots.pdf", width, height, title=title, **look)
    else:
        (png if kind == "png" else jpeg)(file or f"Rplot%03d.{kind}", width, height, "in", res=dpi, **look)
