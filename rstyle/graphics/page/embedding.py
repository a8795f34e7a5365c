"""What R needs for a PDF file that carries its fonts. Every one that rstyle writes does."""

import shutil
from pathlib import Path
from typing import Any

from rstyle.graphics.arguments import as_file
from rstyle.graphics.page.files import FileName, pdf
from rstyle.graphics.page.open_devices import current_device
from rstyle.values.coerce import as_choice
from rstyle.values.traits import procedure


@procedure
def cairo_pdf(
    filename: FileName = "Rplots.pdf",
    width: float = 7,
    height: float = 7,
    pointsize: float = 12,
    onefile: bool = True,
    family: str = "sans",
    bg: Any = "white",
) -> None:
    """Like `pdf`, but `strwidth` measures the font that is drawn.

    >>> cairo_pdf("line.pdf", 5, 3, family="serif"); plot(c(1, 2)); _ = dev_off()
    """
    pdf(filename, width, height, onefile, family, bg=bg, pointsize=pointsize)
    current_device().name = "cairo_pdf"


@procedure
def embedFonts(
    file: FileName,
    format: str = "pdfwrite",
    outfile: FileName | None = None,
    fontpaths: Any = None,
    options: Any = None,
) -> None:
    """Copy a finished PDF file to `outfile`. Its fonts are in it already.

    Ghostscript is not run, so there is nothing for its `fontpaths` and `options` to change.

    >>> pdf("draft.pdf"); plot(c(1, 2)); _ = dev_off(); embedFonts("draft.pdf", outfile="final.pdf")
    """
    as_choice(format, "format", ("pdfwrite",))
    source = Path(as_file(file, "file")).expanduser()
    target = source if outfile is None else Path(as_file(outfile, "outfile")).expanduser()
    try:
        if not source.is_file() or not source.read_bytes().rstrip().endswith(b"%%EOF"):
            raise ValueError(f"{source} is not a finished PDF file; draw it, and call dev_off() first")
        if not (target.exists() and target.samefile(source)):
            shutil.copyfile(source, target)
    except OSError as error:
        raise ValueError(f"cannot copy {source} to {target}: {error.strerror}") from None
