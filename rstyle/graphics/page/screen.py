"""The default device: cells in a notebook, a window at a prompt, and figures kept for a script."""

import itertools
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rstyle.graphics.page.device import Device
from rstyle.graphics.page.figures import is_managed, save_page

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PAGES_KEPT_OPEN = 12
STARTED = time.time()


def _written_by_this_run(path: Path) -> bool:
    return path.is_file() and STARTED < path.stat().st_mtime <= time.time()


class UnseenPages:
    """A script's pages. The newest stay open for `plt.show()`; any that go unseen end in Rplots.pdf."""

    def __init__(self) -> None:
        self.seen: dict[Figure, bool] = {}
        self.folder = self.path = Path()
        self.pdf: Any = None

    def make_room(self) -> None:
        self.seen = {page: seen for page, seen in self.seen.items() if is_managed(page)}
        if len(self.seen) >= PAGES_KEPT_OPEN:
            self.retire(next(iter(self.seen)))

    def add(self, figure: "Figure") -> None:
        if not self.seen and self.pdf is None:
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
            self.pdf = self.pdf or self._start_file()
            save_page(figure, self.pdf, format="pdf")
        del self.seen[figure]
        pyplot.close(figure)

    def _start_file(self) -> Any:
        """Like Rscript, replace the file of an earlier run, but never one that this run has written."""
        from matplotlib.backends.backend_pdf import PdfPages

        paths = (self.folder / f"Rplots{number or ''}.pdf" for number in itertools.count())
        self.path = next(path for path in paths if not _written_by_this_run(path))
        self.path.write_bytes(b"")  # so that a folder that cannot be written to fails here
        return PdfPages(self.path)

    def retire_all(self) -> None:
        for figure in list(self.seen):
            self.retire(figure)

    def finish(self) -> None:
        try:
            self.retire_all()
        except OSError as error:
            print(f"rstyle: plots were neither shown nor saved, and are lost: {error}", file=sys.stderr)
        if self.pdf:
            count = self.pdf.get_pagecount()
            self.pdf.close()
            self.pdf = None
            pages = "1 page" if count == 1 else f"{count} pages"
            print(f"rstyle: saved {pages} of plots in {self.path}", file=sys.stderr)


UNSEEN = UnseenPages()


def _in_notebook() -> bool:
    import matplotlib

    return "inline" in matplotlib.get_backend()


def _in_window(figure: "Figure") -> bool:
    """Whether the figure is one that a person at a prompt watches as it changes."""
    import matplotlib

    at_prompt = hasattr(sys, "ps1") or sys.flags.interactive
    has_screen = figure.canvas.required_interactive_framework or "ipympl" in type(figure.canvas).__module__
    return bool((at_prompt or matplotlib.is_interactive()) and has_screen)


class Screen(Device):
    name = "screen"

    def __init__(self, width: float = 7, height: float = 7, pointsize: float = 12) -> None:
        super().__init__(width, height, 96, pointsize)

    def has_page(self) -> bool:
        # A notebook closes every figure when its cell ends, but the next cell may add to it.
        return self.figure is not None and (is_managed(self.figure) or _in_notebook())

    def blank_page(self) -> "Figure":
        from matplotlib import pyplot

        previous = self.figure if is_managed(self.figure) else None
        if previous and _in_window(previous) and previous.canvas.required_interactive_framework:
            previous.canvas.flush_events()
            previous.clear()
            return previous
        if previous and _in_notebook():
            self._show_inline(previous)
        UNSEEN.make_room()
        figure = pyplot.figure(figsize=(self.width, self.height), dpi=self.dpi)
        if _in_window(figure):
            figure.show()
        elif not _in_notebook():
            UNSEEN.add(figure)
        return figure

    def page_changed(self) -> None:
        from matplotlib import pyplot

        figure = self.figure
        assert figure
        if not is_managed(figure):
            pyplot.figure(FigureClass=lambda *_, **__: figure)  # type: ignore[arg-type]
        pyplot.figure(figure)
        if figure in UNSEEN.seen:
            UNSEEN.seen[figure] = False
        if _in_window(figure):
            figure.canvas.draw_idle()

    def close(self) -> None:
        if self.figure is None:
            return
        from matplotlib import pyplot

        if _in_notebook() and is_managed(self.figure):
            self._show_inline(self.figure)
        UNSEEN.retire_all()
        pyplot.close(self.figure)

    @staticmethod
    def _show_inline(figure: "Figure") -> None:
        """Show a finished page now, so that pages keep their place among the cell's printed output."""
        from IPython.display import display
        from matplotlib import pyplot

        display(figure)  # type: ignore[no-untyped-call]
        pyplot.close(figure)
