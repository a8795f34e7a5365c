"""Conditioning plots (Cleveland 1993): y against x, in a panel for each stretch of one or two others."""

import itertools
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rstyle.frames.columns import rows_of
from rstyle.frames.model_frames import build_model
from rstyle.graphics.annotate.axes import AxisOptions, draw_axis, draw_box
from rstyle.graphics.annotate.shapes import grid, rect
from rstyle.graphics.annotate.titles import mtext, text
from rstyle.graphics.page.keywords import mark_keywords
from rstyle.graphics.page.labels import as_labels
from rstyle.graphics.page.settings import layout, par, temporary_layout
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import require_own_page, start_plot
from rstyle.graphics.plots.overlays import points
from rstyle.language.formulas import Formula, read_formula
from rstyle.language.writing import source_text
from rstyle.maths.pretty import finite_range
from rstyle.printing.console import cat
from rstyle.printing.words import words_of
from rstyle.values.atoms import as_array, as_value, factor_numbers, mode_of
from rstyle.values.coerce import Floats, Numbers, as_count, as_flag, as_number, as_numbers, as_vector
from rstyle.values.quoted import is_call_of
from rstyle.values.traits import traits
from rstyle.values.vector import Vector
from rstyle.vectors.factors import as_factor

_MOST_PANELS = 400
_ABOVE, _BESIDE = 0.4, 0.3
"""The room for the bars, as a share of the panels' height and width."""


@traits("matrix")
def co_intervals(x: Numbers, number: int = 6, overlap: float = 0.5) -> Any:
    """The ends of `number` stretches of x that hold equally many values. Neighbours share `overlap` of them.

    >>> co_intervals(seq(1, 6), 2, 0)
         [,1] [,2]
    [1,]  0.5  3.5
    [2,]  3.5  6.5
    """
    values = as_vector(x, "x")
    values, number = np.sort(values[~np.isnan(values)]), as_count(number, "number")
    if not (values.size and number and (overlap := as_number(overlap, "overlap")) < 1):
        raise ValueError("'x' must have values, 'number' must be positive, and 'overlap' less than 1")
    size = values.size / (number * (1 - overlap) + overlap)
    places = np.rint(np.arange(number)[:, None] * (1 - overlap) * size + [1, size]).astype(int) - 1
    ends = np.unique(values[places.clip(0, values.size - 1)], axis=0)
    steps = np.diff(np.unique(values))
    return Vector(ends + np.array([-0.5, 0.5]) * (steps.min() if steps.size else 0))


class _Variable(NamedTuple):
    """Its numbers, which for a factor count its `levels` from 1."""

    name: str
    values: Floats
    levels: list[str] | None

    def stretches(self, given: Any, number: Any, overlap: Any) -> Floats:
        """A row of two ends for each panel."""
        if given is not None and not self.levels and np.ndim(given) == 2:
            return as_numbers(given, "given_values")
        if given is None and not self.levels:
            return np.asarray(co_intervals(self.values, number, overlap))
        if self.levels and mode_of(as_value(given)) == "character":
            if unknown := set(given := words_of(given)) - set(self.levels):
                raise ValueError(f"{self.name!r} has no level {min(unknown)!r}")
            given = [self.levels.index(level) + 1 for level in given]
        centres = (
            np.arange(1.0, len(self.levels or ()) + 1) if given is None else as_vector(given, "given_values")
        )
        return np.column_stack([centres - 0.5, centres + 0.5])

    def axis(self) -> AxisOptions | None:
        return AxisOptions(np.arange(1.0, len(self.levels) + 1), [*self.levels]) if self.levels else None


def _variables(formula: Formula, data: Any) -> list[_Variable]:
    """y, x, and the one or two that are given."""
    if formula.left is None or not is_call_of(formula.right, "|"):
        raise ValueError("the formula must have the form 'y ~ x | a' or 'y ~ x | a * b'")
    x, given = formula.right.arguments
    found = []
    for code in formula.left, x, *(given.arguments if is_call_of(given, "*", "+") else [given]):
        column = build_model(Formula([code, 1.0], formula.scope), data, na_action=None).columns[0]
        levels = None if mode_of(column) == "numeric" else (column := as_factor(column)).levels
        found.append(
            _Variable(source_text(code), as_vector(factor_numbers(column), source_text(code)), levels)
        )
    if len({variable.values.size for variable in found}) > 1:
        raise ValueError("the variables in the formula must be equally long")
    return found


def _draw_stretches(variable: _Variable, ends: Floats, is_beside: bool, style: Style) -> None:
    """The bars above or beside the panels, which show what each panel covers."""
    turn, count = slice(None, None, -1 if is_beside else 1), len(ends)
    par(mar=(0, 3, 0, 0) if is_beside else (3, 0, 0, 0))
    plot = start_plot(style, *[finite_range(ends), (0.5, count + 0.5)][turn])
    places = np.arange(1, count + 1)
    (left, bottom), (right, top) = (ends[:, 0], places - 0.3)[turn], (ends[:, 1], places + 0.3)[turn]
    rect(left, bottom, right, top, col="gray95" if variable.levels else "gray80")
    if variable.levels:
        names = [variable.levels[round(centre) - 1] for centre in ends.mean(1)]
        text((left + right) / 2, (bottom + top) / 2, names, srt=90 * is_beside)
    else:
        draw_axis(plot, 3 + is_beside, style)
    draw_box(plot, style)


@traits("nothing", effects=True, graphical=True, calls={"panel": "..."})
@undone_on_error
def coplot(
    formula: Any,
    data: Any = None,
    given_values: Any = None,
    panel: Callable[..., Any] = points,
    rows: int | None = None,
    columns: int | None = None,
    show_given: bool = True,
    col: Any = None,
    pch: Any = None,
    *,
    xlab: Any = None,
    ylab: Any = None,
    number: Numbers = 6,
    overlap: Numbers = 0.5,
    **pars: Any,
) -> None:
    """For "y ~ x | a" or "y ~ x | a * b", a plot of y against x for each level or stretch of a and b.

    The panels start at the bottom left, and `panel(x, y, col=, pch=, **pars)` draws each. The stretches are
    those of `co_intervals`, unless `given_values` has them: for two variables, in a list. With `show_given`
    they are drawn as bars. Incomplete rows are listed.

    >>> coplot("y ~ x | g", data_frame(x=c(1, 2, 1, 2), y=c(3, 5, 4, 9), g=c("a", "a", "b", "b")))
    """
    y, x, *given = _variables(read_formula(formula), data)
    style, is_pair = Style(coplot, pars), len(given) == 2
    require_own_page(style, "coplot")
    chosen = list(given_values) if is_pair and given_values is not None else [given_values] * len(given)
    settings = (
        np.resize(as_vector(*each), len(given)) for each in ((number, "number"), (overlap, "overlap"))
    )
    stretches = [variable.stretches(*each) for variable, *each in zip(given, chosen, *settings, strict=True)]
    count = math.prod(map(len, stretches))
    if is_pair:
        columns, rows = map(len, stretches)
    elif rows is None:
        columns = math.ceil(count / round(count**0.5)) if columns is None else as_count(columns, "columns")
        rows = math.ceil(count / max(columns, 1))
    else:
        rows = as_count(rows, "rows")
        columns = math.ceil(count / max(rows, 1)) if columns is None else as_count(columns, "columns")
    if not 0 < count <= rows * columns <= _MOST_PANELS:
        raise ValueError(
            f"{count} panels must fit in {rows} rows of {columns}, and in {_MOST_PANELS} at most"
        )

    cells = np.arange(1, rows * columns + 1).reshape(rows, columns)[::-1]
    shown = given * as_flag(show_given, "show_given")
    if shown:
        cells = np.vstack([np.full(columns, cells.size + 1), cells])
    if shown and is_pair:
        cells = np.column_stack([cells, [0, *[cells.max() + 1] * rows]])
    looks = {"col": par("fg") if col is None else col, "pch": par("pch") if pch is None else pch}
    marks = mark_keywords(pars)
    members = [
        (ends[:, :1] <= each.values) & (each.values <= ends[:, 1:])
        for each, ends in zip(given, stretches, strict=True)
    ]
    bare = style.for_frame()

    with temporary_layout(1, 1, mar=(0, 0, 0, 0), oma=(4.5, 4.5, 4.5, 4.5 if is_pair else 3)):
        layout(cells, [1] * columns + [_BESIDE * columns], [_ABOVE * rows] * bool(shown) + [1] * rows)
        sets = itertools.chain(itertools.product(*members[::-1]), itertools.repeat(None))
        for (row, column), conditions in zip(np.ndindex(rows, columns), sets, strict=False):
            plot = start_plot(style, finite_range(x.values), finite_range(y.values))
            if conditions is None:
                continue
            if (inside := np.logical_and.reduce(conditions).nonzero()[0]).size:
                grid(lty="solid")
                own = {
                    name: rows_of(v, inside % len(v))
                    for name, look in looks.items()
                    if len(v := as_array(look))
                }
                panel(Vector(x.values[inside]), Vector(y.values[inside]), **own, **marks)
            draw_box(plot, bare)
            # Axes alternate around the page, so that neighbours' labels do not meet.
            at_edge = [row == 0, column == 0, row == rows - 1, column == columns - 1]
            in_turn = [column % 2 == 1 or columns == 1, row % 2 == 0, column % 2 == 0, row % 2 == 1]
            for side in np.flatnonzero(np.logical_and(at_edge, in_turn)).tolist():
                draw_axis(plot, side + 1, bare, (x, y)[side % 2].axis())
        for is_beside, variable in enumerate(shown):
            _draw_stretches(variable, stretches[is_beside], bool(is_beside), bare.without("xlim", "ylim"))
        titles = [x.name, y.name, *(f"Given : {variable.name}" for variable in given)]
        for first, labels in enumerate((xlab, ylab)):
            for side, label in zip(
                range(first, len(titles), 2), [] if labels is None else as_labels(labels), strict=False
            ):
                titles[side] = label or ""
        middles = 0.5 / (1 + _BESIDE * (len(shown) > 1)), 0.5 / (1 + _ABOVE * bool(shown))
        for side, title in enumerate(titles):
            mtext(title, side + 1, 3, outer=True, at=middles[side % 2])
    if (absent := np.flatnonzero(np.isnan([variable.values for variable in (y, x, *given)]).any(0))).size:
        cat("\n", f"Missing rows: {', '.join(map(str, absent + 1))}", "\n")
