"""pyplot's list of open figures."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def is_managed(figure: Any) -> bool:
    """Whether pyplot has the figure open."""
    from matplotlib._pylab_helpers import Gcf

    return any(manager.canvas.figure is figure for manager in Gcf.get_all_fig_managers())


def make_current(figure: "Figure") -> None:
    """Make this pyplot's current figure, opening it again if it has been closed."""
    from matplotlib import pyplot

    if not is_managed(figure):
        pyplot.figure(FigureClass=lambda *_, **__: figure)  # type: ignore[arg-type]
    pyplot.figure(figure)
