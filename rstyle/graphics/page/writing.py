"""Writing pages to files. They are drawn in memory first, so that a disk's failure has one clear message."""

import io
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rstyle.loading import load, postpone

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _pdf_backend() -> Any:
    # These take as long to import as two plots take to draw, and serve only if a user asks for Type 42 fonts.
    postpone("fontTools.subset")
    postpone("fontTools.ttLib")
    return load("matplotlib.backends.backend_pdf")


def _draw(figure: "Figure", target: Any, **options: Any) -> None:
    """Draw the whole page as it is, whatever the user's settings for `savefig`."""
    import matplotlib

    with matplotlib.rc_context({"savefig.bbox": "standard"}):
        figure.savefig(target, dpi="figure", facecolor="auto", transparent=False, **options)


def _write(path: Path, content: bytes, mode: str = "wb") -> None:
    try:
        with path.open(mode) as file:
            file.write(content)
    except OSError as error:
        raise type(error)(f"cannot write the plot to {path}: {error.strerror}") from None


def write_page(figure: "Figure", path: Path, **options: Any) -> None:
    if options.get("format") == "pdf":
        _pdf_backend()
    content = io.BytesIO()
    _draw(figure, content, **options)
    _write(path, content.getvalue())


def claim_file(path: Path) -> bool:
    """Create the file, unless it exists. Of several processes that try, only one succeeds."""
    try:
        _write(path, b"", "xb")
    except FileExistsError:
        return False
    return True


class _Spool(io.BytesIO):
    """The end of a file, not yet on disk. A PDF records its own offsets, so `tell` counts from the start."""

    written = 0

    def tell(self) -> int:
        return self.written + super().tell()

    def move_to(self, path: Path) -> None:
        _write(path, self.getvalue(), "ab")
        self.written = self.tell()
        self.seek(0)
        self.truncate()


class PdfDocument:
    """A PDF of many pages. It holds no open file, which a forked process would inherit and write to."""

    def __init__(self, path: Path, **options: Any) -> None:
        _write(path, b"")
        self.path, self.spool = path, _Spool()
        self.pages: Any = _pdf_backend().PdfPages(self.spool, **options)

    def add(self, figure: "Figure") -> None:
        _draw(figure, self.pages, format="pdf")
        self.spool.move_to(self.path)

    def close(self) -> None:
        self.pages.close()
        self.spool.move_to(self.path)
