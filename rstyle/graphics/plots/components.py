"""Pictures of principal components."""

from typing import Any

import numpy as np

from rstyle.graphics.annotate.axes import axis
from rstyle.graphics.annotate.shapes import arrows
from rstyle.graphics.annotate.titles import text
from rstyle.graphics.page.settings import par, restoring
from rstyle.graphics.page.style import Style
from rstyle.graphics.plots.bars import barplot
from rstyle.graphics.plots.frames import finish_plot, plot_window, scatter_plot, start_plot
from rstyle.printing.argument_text import argument_text
from rstyle.values.atoms import as_value
from rstyle.values.attributes import names_of
from rstyle.values.coerce import Floats, Numbers, as_choice, as_count, as_flag, as_number, as_vector
from rstyle.values.generics import inherits
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import Vector


def has_components(x: Any) -> bool:
    return inherits(x, "prcomp") or inherits(x, "princomp")


@traits("nothing", effects=True, graphical=True, shows={"x": "main"})
def screeplot(
    x: RList, npcs: int | None = None, type: str = "barplot", main: Any = None, **pars: Any
) -> None:
    """The variances of the first `npcs` components, at most 10 by default, as bars or as "lines".

    >>> screeplot(prcomp(cbind(c(-2, 0, 2), c(1, -2, 1))), type="lines")
    """
    if not isinstance(x, RList) or "sdev" not in (names_of(x) or ()):
        raise TypeError("'x' must be the result of prcomp() or princomp()")
    variances = as_vector(x["sdev"], "sdev")[: 10 if npcs is None else as_count(npcs, "npcs")] ** 2
    names = (names_of(x["sdev"]) or [])[: variances.size] or None
    pars = {"main": argument_text("screeplot", 0, "x") if main is None else main, "ylab": "Variances"} | pars
    if as_choice(type, "type", ("barplot", "lines")) == "barplot":
        barplot(Vector(variances, names), **pars)
        return
    at = np.arange(1.0, variances.size + 1)
    panel = scatter_plot(at, variances, Style(screeplot, pars).but(type="b", axes=False))
    axis(2, ax=panel.ax)
    axis(1, at, names or True, ax=panel.ax)


def _scaled(fit: RList, choices: Numbers, scale: float, pc_biplot: bool) -> tuple[Any, Any]:
    """The scores and the directions, with the singular values shared between them (Gabriel 1971)."""
    from rstyle.multivariate.components import directions_and_scores

    directions, scores = directions_and_scores(fit)
    if scores is None:
        raise ValueError("the scores were not kept, so there is nothing to draw")
    chosen = as_vector(choices, "choices").astype(int) - 1
    if chosen.size != 2 or not 0 <= chosen.min() <= chosen.max() < scores.shape[1]:
        raise ValueError(f"'choices' must be two numbers between 1 and {scores.shape[1]}")
    root = np.sqrt(len(scores))
    lengths = (np.asarray(fit["sdev"])[chosen] * root) ** scale / (root if pc_biplot else 1)
    return scores[:, chosen] / lengths[None, :], directions[:, chosen] * lengths[None, :]


def _reach(values: Floats) -> Floats:
    """The range, stretched to take in 0."""
    return np.array([-abs(np.nanmin(values)), abs(np.nanmax(values))])


@traits("nothing", effects=True, graphical=True)
def biplot(
    x: Any,
    y: Any = None,
    *,
    choices: Numbers = (1, 2),
    scale: float = 1,
    pc_biplot: bool = False,
    var_axes: bool = True,
    col: Any = (1, 2),
    cex: Numbers | None = None,
    xlabs: Any = None,
    ylabs: Any = None,
    expand: float = 1,
    xlim: Numbers | None = None,
    ylim: Numbers | None = None,
    arrow_len: float = 0.1,
    **pars: Any,
) -> None:
    """The observations as labels and the variables as arrows, on the two components in `choices`.

    `x` is a `prcomp` or a `princomp`, or `x` and `y` are the two sets of points. `col` and `cex` may have a
    value for each set. The arrows' scale is on the top and the right.

    >>> biplot(prcomp(cbind(a=c(-2, 0, 2), b=c(1, -2, 2))))
    """
    from rstyle.multivariate.observations import as_observations

    if has_components(x):
        chosen = choices if y is None else y
        x, y = _scaled(x, chosen, as_number(scale, "scale"), as_flag(pc_biplot, "pc_biplot"))
    (points, rows, columns), (tips, variables, _) = as_observations(x, "x"), as_observations(y, "y")
    if points.shape[1] != 2 or tips.shape[1] != 2:
        raise ValueError("'x' and 'y' must have 2 columns")
    xlabs = (rows or np.arange(1, len(points) + 1)) if xlabs is None else xlabs
    ylabs = (variables or [f"Var {j + 1}" for j in range(len(tips))]) if ylabs is None else ylabs
    reaches = np.array([_reach(side) for side in points.T])
    if xlim is None and ylim is None:
        reaches[:] = _reach(reaches)
    across = reaches[0] if xlim is None else as_vector(xlim, "xlim")
    up = reaches[1] if ylim is None else as_vector(ylim, "ylim")
    ratio = (np.array([_reach(side) for side in tips.T]) / reaches).max() / as_number(expand, "expand")
    colours, sizes = as_value(col), as_vector(par("cex") if cex is None else cex, "cex")
    titles = dict(zip(("xlab", "ylab"), columns or ("", ""), strict=True))
    style = Style(biplot, pars).or_else(**titles)
    with restoring(pty="s"):
        panel = start_plot(style, across, up)
        text(points[:, 0], points[:, 1], xlabs, cex=sizes[0], col=colours[0], ax=panel.ax)
        finish_plot(panel, style)
        plot_window(across * ratio, up * ratio, ax=panel.ax)
        for side in (3, 4):
            axis(side, col_ticks=colours[-1], ax=panel.ax)
        text(tips[:, 0], tips[:, 1], ylabs, cex=sizes[-1], col=colours[-1], ax=panel.ax)
        if as_flag(var_axes, "var_axes"):
            arrows(0, 0, 0.8 * tips[:, 0], 0.8 * tips[:, 1], arrow_len, col=colours[-1], ax=panel.ax)
