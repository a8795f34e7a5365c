"""Foreign plots: those that matplotlib, seaborn or pandas drew. `lines` and the like add to them too."""

import sys
import weakref
from typing import TYPE_CHECKING, NamedTuple

from rstyle.graphics.page.hosts import ipython_shell

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

OWN_AXES: "weakref.WeakSet[Axes]" = weakref.WeakSet()
"""The Axes that rstyle made. A figure that has one is a page, and not foreign."""


class Notebook:
    """Jupyter closes the figures that it shows, so pyplot cannot say which was the last."""

    last_shown: "Figure | None" = None

    @classmethod
    def note(cls, figure: "Figure") -> None:
        cls.last_shown = figure


if (_shell := ipython_shell()) is not None:  # a formatter that gives nothing leaves the display as it was
    _formatter = _shell.display_formatter.mimebundle_formatter
    _formatter.for_type_by_name("matplotlib.figure", "Figure", Notebook.note)


class State(NamedTuple):
    """A foreign figure at one moment: its Axes that hold data, and its current one."""

    drawn: "list[Axes]"
    current: "Axes | None"


def _latest_figures() -> "list[Figure]":
    """pyplot's current figure and the one last shown, in that order, as far as they exist."""
    helpers = sys.modules.get("matplotlib._pylab_helpers")
    manager = helpers and helpers.Gcf.get_active()
    return [figure for figure in (manager and manager.canvas.figure, Notebook.last_shown) if figure]


def _state(figure: "Figure") -> State:
    if not figure.axes or any(ax in OWN_AXES for ax in figure.axes):
        return State([], None)
    return State([ax for ax in figure.axes if ax.has_data() and ax.get_label() != "<colorbar>"], figure.gca())


def foreign_states() -> "dict[Figure, State]":
    """What there is now, against which `newer_axes` can later tell what is new."""
    return {figure: state for figure in _latest_figures() if (state := _state(figure)).current}


def newer_axes(earlier: "dict[Figure, State]", own: "Axes | None") -> "Axes | None":
    """The foreign plot that the user has drawn or turned to since `earlier`, if there is one."""
    if not (figures := _latest_figures()):
        return None
    now, before = _state(figures[0]), earlier.get(figures[0], State([], None))
    turned_to = now.current if now.current is not before.current else None
    newer = [ax for ax in now.drawn if ax is turned_to or (ax not in before.drawn and ax is not own)]
    return now.current if now.current in newer else newer[-1] if newer else None
