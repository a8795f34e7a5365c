"""The programs that show plots, and what each needs: Jupyter, marimo, IDLE and the plain prompt."""

import sys
import traceback
from typing import TYPE_CHECKING, Any

from rstyle.graphics.page.figures import is_managed
from rstyle.graphics.page.workers import is_forked, is_worker

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _chosen_backend() -> str:
    """Its name, or "" while none is chosen. `matplotlib.get_backend` would choose one."""
    import matplotlib

    backend = matplotlib.rcParams._get("backend")
    return backend if isinstance(backend, str) else ""


def _backend_is(*names: str) -> bool:
    return any(name in _chosen_backend() for name in names)


def shows_inline() -> bool:
    """Whether Jupyter shows each figure as a picture, and closes it, when its cell ends."""
    return _backend_is("inline")


def in_marimo() -> bool:
    return _backend_is("marimo")


def in_notebook() -> bool:
    return _backend_is("inline", "marimo", "widget", "ipympl")


def _is_widget(figure: "Figure") -> bool:
    return "ipympl" in type(figure.canvas).__module__


def _in_idle() -> bool:
    return "idlelib.run" in sys.modules


def ipython_shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def settle_backend() -> None:
    """Step in where the backend that matplotlib would use cannot show anything."""
    import matplotlib

    if _in_idle() and not _chosen_backend():
        matplotlib.use("TkAgg")  # IDLE runs the events of Tk's windows, and of no others
    # A program that a notebook starts inherits its backend, but has no cell to show plots in.
    if (shows_inline() and not ipython_shell()) or (in_notebook() and is_worker()):
        matplotlib.use("agg")


def is_watched(figure: "Figure") -> bool:
    """Whether the figure is a window or widget that a person at a prompt watches as it changes."""
    import matplotlib

    at_prompt = hasattr(sys, "ps1") or sys.flags.interactive or _in_idle() or matplotlib.is_interactive()
    has_screen = figure.canvas.required_interactive_framework or _is_widget(figure)
    return bool(at_prompt and has_screen) and not is_forked()


def open_window(figure: "Figure") -> None:
    import matplotlib

    if not (_is_widget(figure) and matplotlib.is_interactive()):  # then it shows itself when the cell ends
        figure.show()


def _show_in_marimo(figure: "Figure") -> None:
    """As `plt.show()` would, for one figure. Its own manager is a plain one, whose `show` does nothing."""
    backend = sys.modules[_chosen_backend().removeprefix("module://")]
    backend.FigureManager.show(figure.canvas.manager)


def show_in_cell(figure: "Figure") -> None:
    """Show and close a finished page now, so that pages keep their place among the cell's printed output."""
    from matplotlib import pyplot

    if in_marimo():
        _show_in_marimo(figure)
    else:
        from IPython.display import display

        display(figure)  # type: ignore[no-untyped-call]
    pyplot.close(figure)


def show_when_marimo_closes(figure: "Figure") -> None:
    """marimo ends each cell by closing all figures unseen. Show this one then, unless the cell has."""
    manager: Any = figure.canvas.manager
    if manager is None or "destroy" in vars(manager):  # not pyplot's, or already seen to
        return
    destroy, shown = manager.destroy, False

    def drawn(_: Any) -> None:
        nonlocal shown
        callers = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(None))
        shown = shown or any(name.startswith("marimo._output") for name in callers)

    def show_and_destroy() -> None:
        if is_managed(figure) and not shown:  # `plt.close()` of this figure alone has already let go of it
            _show_in_marimo(figure)
        destroy()

    figure.canvas.mpl_connect("draw_event", drawn)
    manager.destroy = show_and_destroy
