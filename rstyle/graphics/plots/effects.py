"""`termplot`: what each of a model's terms adds to the fit."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.distributions.sample import jitter
from rstyle.frames.construction import data_frame
from rstyle.graphics.annotate.axes import AxisOptions, draw_axis
from rstyle.graphics.marks.strokes import draw_segments, draw_xy
from rstyle.graphics.page.labels import as_labels
from rstyle.graphics.page.settings import asking_between
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import finish_plot, start_plot
from rstyle.maths.pretty import finite_range
from rstyle.values.attributes import set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Floats, as_choice, as_flag, as_vector
from rstyle.values.rlist import RList
from rstyle.values.shaping import strings_from
from rstyle.values.traits import traits
from rstyle.values.vector import new_vector
from rstyle.values.visibility import invisible


def _curve(x: Any, y: Floats, errors: Floats) -> tuple[Floats, Floats, Floats]:
    """Each distinct x in order, with its height and standard error."""
    distinct, first = np.unique(x.codes + 1.0 if isinstance(x, Factor) else x, return_index=True)
    return distinct, y[first], errors[first]


def _table(x: Any, y: Floats, errors: Floats, se: bool) -> Any:
    at, heights, spreads = _curve(x, y, errors)
    values = strings_from([x.levels[int(code) - 1] for code in at]) if isinstance(x, Factor) else at
    return data_frame(x=values, y=heights, se=spreads) if se else data_frame(x=values, y=heights)


def _draw_curve(panel: Any, x: Floats, y: Floats, is_factor: bool, style: Style) -> None:
    if is_factor:
        draw_segments(panel, x - 0.4, y, x + 0.4, y, style)
    else:
        draw_xy(panel, x, y, "l", style)


@traits(effects=True, visible="not plot", graphical=True)
@undone_on_error
def termplot(
    model: Any,
    data: Any = None,
    *,
    partial_resid: bool = False,
    rug: bool = False,
    terms: Any = None,
    se: bool = False,
    xlabs: Any = None,
    ylabs: Any = None,
    main: Any = None,
    col_term: Any = 2,
    lwd_term: float = 1.5,
    col_se: Any = "orange",
    lty_se: Any = 2,
    lwd_se: float = 1,
    col_res: Any = "gray",
    col_smth: Any = "darkred",
    lty_smth: Any = 2,
    span_smth: float = 2 / 3,
    ask: bool | None = None,
    smooth: Callable[..., Any] | None = None,
    ylim: Any = "common",
    plot: bool = True,
    **pars: Any,
) -> Any:
    """Plot what each of a fit's `terms` adds against its variable, or without `plot` give the curves.

    `se` adds lines two standard errors away, and `partial_resid` the partial residuals, through which
    `smooth=panel_smooth` draws a curve. `ylim` is "common", "free" or two numbers.

    >>> from rstyle.datasets import mtcars
    >>> _ = termplot(lm("mpg ~ log(hp) + factor(cyl)", mtcars), partial_resid=True, se=True)
    """
    from rstyle.models.influence.partial import term_effects  # other plots need not wait for the models

    style, se, rug = Style(termplot, pars), as_flag(se, "se"), as_flag(rug, "rug")
    effects, constant = term_effects(model, data, terms)
    if not as_flag(plot, "plot"):
        tables = RList([_table(e.x, e.y, e.errors, se) for e in effects], [e.variable for e in effects])
        return set_attributes(tables, {"constant": constant})
    has_points = as_flag(partial_resid, "partial_resid")
    spans: list[Any] = [
        finite_range(
            np.concatenate([e.y - 2.1 * se * e.errors, e.y + 2.1 * se * e.errors, *[e.partial] * has_points])
        )
        for e in effects
    ]
    if isinstance(ylim, str):
        if as_choice(ylim, "ylim", ("common", "free")) == "common":
            spans = [finite_range(np.ravel(spans))] * len(effects)
        spans = [(low - 0.07 * (high - low) * rug, high) for low, high in spans]
    else:
        spans = [as_vector(ylim, "ylim")] * len(effects)
    titles = [None if given is None else as_labels(given) for given in (xlabs, ylabs, main)]
    with asking_between(len(effects), ask):
        for at, (effect, span) in enumerate(zip(effects, spans, strict=True)):
            xlab, ylab, heading = (texts[at % len(texts)] if texts else None for texts in titles)
            own = style.but(xlab=xlab, ylab=ylab, main=heading)
            own = own.or_else(xlab=effect.variable, ylab=f"Partial for {effect.label}")
            is_factor = isinstance(effect.x, Factor)
            x = effect.x.codes + 1.0 if is_factor else effect.x
            left, right = (0.5, len(effect.x.levels) + 0.5) if is_factor else finite_range(x)
            left -= 0.07 * (right - left) * rug
            right += 0.03 * (right - left) * rug * is_factor
            panel = start_plot(own, (left, right), span)
            finish_plot(panel, own, sides=(2,) if is_factor else (1, 2))
            across, up, errors = _curve(effect.x, effect.y, effect.errors)
            if is_factor:
                levels = as_labels(effect.x.levels)
                draw_axis(panel, 1, style.for_frame(), AxisOptions(np.arange(1.0, len(levels) + 1), levels))
            _draw_curve(panel, across, up, is_factor, style.but(col=col_term, lwd=lwd_term))
            for y in (up + 2 * errors, up - 2 * errors) if se else ():
                _draw_curve(panel, across, y, is_factor, style.but(col=col_se, lty=lty_se, lwd=lwd_se))
            if has_points and smooth and not is_factor:
                marks = {name: pars[name] for name in ("cex", "pch") if name in pars}
                smooth(
                    new_vector(x),
                    new_vector(effect.partial),
                    col=col_res,
                    col_smooth=col_smth,
                    lty=lty_smth,
                    span=span_smth,
                    **marks,
                )
            elif has_points:
                draw_xy(panel, x, effect.partial, "p", style.but(col=col_res))
            if rug:
                shaken, plain = np.asarray(jitter(x)), style.for_guides()
                draw_segments(panel, shaken, span[0], shaken, span[0] + 0.05 * (span[1] - span[0]), plain)
                if has_points:
                    draw_segments(
                        panel, left, effect.partial, left + 0.05 * (right - left), effect.partial, plain
                    )
    return invisible(np.int64(len(effects)))
