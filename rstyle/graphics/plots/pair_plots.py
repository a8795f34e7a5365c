"""A page of scatter plots, of each column of a matrix against each other."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.graphics.annotate.axes import draw_axis, draw_box
from rstyle.graphics.annotate.titles import draw_page_title, text
from rstyle.graphics.arguments import as_size
from rstyle.graphics.marks.lettering import Pen
from rstyle.graphics.page.coordinates import as_columns, column_names
from rstyle.graphics.page.keywords import mark_keywords
from rstyle.graphics.page.labels import as_labels
from rstyle.graphics.page.panel import Panel, X, dropping_nonpositive
from rstyle.graphics.page.settings import temporary_layout
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import require_own_page, start_plot
from rstyle.graphics.plots.overlays import points
from rstyle.maths.pretty import finite_range
from rstyle.values.coerce import Numbers, as_finite, as_flag, as_vector
from rstyle.values.traits import plots
from rstyle.values.vector import Vector


def _write_name(x: float, y: float, name: str, cex: float, font: int) -> None:
    text(x, y, name, cex=cex, font=font)


def _fitting_size(plot: Panel, names: list[Any], style: Style) -> float:
    widest = max(Pen.of(style).extent(name or "")[0] for name in names)
    return float(np.clip(0.9 * plot.length(X) / max(widest, 1), 0.8, 2))


def _sides_with_axes(
    i: int, j: int, down: list[int], across: list[int], from_top: bool, full: bool
) -> list[int]:
    """Axes alternate around a full page, so that neighbours' labels do not meet. Half a page has them all."""
    at_edge = {1: i == down[-1], 2: j == across[0], 3: i == down[0], 4: j == across[-1]}
    in_turn = {1: j % 2 != from_top, 2: i % 2 == from_top, 3: j % 2 == from_top, 4: i % 2 != from_top}
    return [side for side in at_edge if at_edge[side] and (in_turn[side] or not full)]


def _chosen_columns(value: Numbers | None, name: str, count: int) -> list[int]:
    numbers = np.arange(1, count + 1) if value is None else as_vector(value, name)
    if numbers.size == 0 or not np.isin(numbers, np.arange(1, count + 1)).all():
        raise ValueError(f"'{name}' must hold column numbers from 1 to {count}")
    return [int(number) - 1 for number in numbers]


_AS_PANEL: Any = object()


@plots
@undone_on_error
def pairs(
    x: Any,
    labels: Any = None,
    panel: Callable[..., Any] = points,
    *,
    horInd: Numbers | None = None,
    verInd: Numbers | None = None,
    lower_panel: Callable[..., Any] | None = _AS_PANEL,
    upper_panel: Callable[..., Any] | None = _AS_PANEL,
    diag_panel: Callable[..., Any] | None = None,
    text_panel: Callable[..., Any] | None = _write_name,
    label_pos: float | None = None,
    line_main: float = 3,
    cex_labels: float | None = None,
    font_labels: int = 1,
    row1attop: bool = True,
    gap: float = 1,
    log: str = "",
    **pars: Any,
) -> None:
    """Fill a page with a scatter plot of each column against each other.

    `panel(x, y, **pars)` draws each one. `lower_panel` and `upper_panel` replace it on their side of
    the diagonal, where None leaves that side empty, and `diag_panel(x, **pars)` draws on the diagonal.

    `x` may also be a formula such as "~ a + b".

    >>> set_seed(1); pairs(matrix(rnorm(60), 20), labels=c("a", "b", "c"), col="blue")
    """
    style = Style(pairs, pars, log=log)
    require_own_page(style, "pairs")
    columns = as_columns(x, "x").T
    count = len(columns)
    if count < 2:
        raise ValueError("'x' must have at least two columns")
    own_names = column_names(x) or [f"var {number + 1}" for number in range(count)]
    names = as_labels(own_names if labels is None else labels)
    if len(names) < count:
        raise ValueError(f"'labels' has {len(names)} labels for {count} columns")
    from_top = as_flag(row1attop, "row1attop")
    down = _chosen_columns(horInd, "horInd", count)[:: 1 if from_top else -1]
    across = _chosen_columns(verInd, "verInd", count)
    ranges = [finite_range(dropping_nonpositive(column, "x", bool(log))) for column in columns]
    marks = mark_keywords(pars)
    lower, upper = (panel if given is _AS_PANEL else given for given in (lower_panel, upper_panel))
    height = as_finite(0.5 + bool(diag_panel) / 3 if label_pos is None else label_pos, "label_pos")
    size = None if cex_labels is None else as_size(cex_labels, "cex_labels")
    margins = {"mar": [as_finite(gap, "gap", least=0) / 2] * 4, "oma": (4, 4, 6 if "main" in style else 4, 4)}

    with temporary_layout(len(down), len(across), **margins):
        for i, j in itertools.product(down, across):
            plot, drawer = start_plot(style, ranges[j], ranges[i]), lower if (i > j) == from_top else upper
            if i != j and drawer is None:
                continue
            draw_box(plot, style.for_frame())
            for side in _sides_with_axes(i, j, down, across, from_top, bool(lower and upper)):
                draw_axis(plot, side, style.for_frame())
            if i != j and drawer:
                drawer(Vector(columns[j].copy()), Vector(columns[i].copy()), **marks)
            if i == j and diag_panel:
                diag_panel(Vector(columns[i].copy()), **marks)
            if i == j and text_panel:
                plot.set_usr((0, 1), (0, 1), "")
                cex = size or _fitting_size(plot, names, style.for_frame().but(font=font_labels))
                text_panel(0.5, height, names[i], cex, font_labels)
        if "main" in style:
            draw_page_title(style["main"], line_main, style)
