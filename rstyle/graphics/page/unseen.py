"""A script's pages. The newest stay open for `plt.show()`; any that go unseen end in Rplots.pdf."""

import itertools
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rstyle.graphics.page.figures import is_managed
from rstyle.graphics.page.workers import is_worker, own_file
from rstyle.graphics.page.writing import PdfDocument
from rstyle.loading import IMPORTED_AT

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PAGES_KEPT_OPEN = 12


def _written_by_this_run(path: Path) -> bool:
    return path.is_file() and IMPORTED_AT < path.stat().st_mtime <= time.time()


def _default_file(folder: Path) -> Path:
    """Like Rscript, replace the file of an earlier run, but never one that this run has written."""
    if is_worker():
        return own_file(folder / "Rplots.pdf")
    paths = (folder / f"Rplots{number or ''}.pdf" for number in itertools.count())
    return next(path for path in paths if not _written_by_this_run(path))


class UnseenPages:
    def __init__(self) -> None:
        self.seen: dict[Figure, bool] = {}
        self.folder = Path()
        self.document: PdfDocument | None = None

    def make_room(self) -> None:
        self.seen = {page: seen for page, seen in self.seen.items() if is_managed(page)}
        if len(self.seen) >= PAGES_KEPT_OPEN:
            self.retire(next(iter(self.seen)))

    def add(self, figure: "Figure") -> None:
        if all(self.seen.values()) and self.document is None:
            self.folder = Path.cwd()
        self.seen[figure] = False
        figure.canvas.mpl_connect("draw_event", self._drawn)

    def _drawn(self, event: Any) -> None:
        canvas = event.canvas
        if canvas.figure in self.seen and (canvas.is_saving() or canvas.required_interactive_framework):
            self.seen[canvas.figure] = True

    def retire(self, figure: "Figure") -> None:
        from matplotlib import pyplot

        if not self.seen[figure] and is_managed(figure):
            self.document = self.document or PdfDocument(_default_file(self.folder))
            self.document.add(figure)
        del self.seen[figure]
        pyplot.close(figure)

    def retire_all(self) -> None:
        for figure in list(self.seen):
            self.retire(figure)

    def finish(self) -> None:
        try:
            self.retire_all()
        finally:
            document, self.document, self.seen = self.document, None, {}
        if document:
            count = document.pages.get_pagecount()
            document.close()
            pages = "1 page" if count == 1 else f"{count} pages"
            print(f"rstyle: saved {pages} of plots in {document.path}", file=sys.stderr)

    def leave_to_parent(self) -> None:
        """After a fork: the pages so far are the parent's to save."""
        self.document, self.seen = None, dict.fromkeys(self.seen, True)


UNSEEN = UnseenPages()
