"""What every device does with a matplotlib figure."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def is_managed(figure: Any) -> bool:
    """Whether pyplot has the figure open."""
    from matplotlib._pylab_helpers import Gcf

    return any(manager.canvas.figure is figure for manager in Gcf.get_all_fig_managers())


def save_page(figure: "Figure", target: Any, **options: Any) -> None:
    """Write the whole page as it is, whatever the user's settings for `savefig`."""
    import matplotlib

    with matplotlib.rc_context({"savefig.bbox": "standard"}):
        figure.savefig(target, dpi="figure", facecolor="auto", transparent=False, **options)
