"""What can be asked of a `loess` fit."""

from typing import Any

import numpy as np

from rstyle.distributions.f import pf
from rstyle.frames.model_frames import build_model
from rstyle.language.formulas import Formula
from rstyle.language.writing import source_lines
from rstyle.models.calls import call_lines
from rstyle.models.comparison import changes
from rstyle.models.fits import for_all_rows, held, new_list, numbers_of, terms_of
from rstyle.models.smoothing.loess import predictors_in
from rstyle.models.tables import anova_table, digits_for, named
from rstyle.printing.words import words_of
from rstyle.values.atoms import as_value
from rstyle.values.attributes import attributes_of
from rstyle.values.coerce import as_flag, as_numbers
from rstyle.values.generics import inherits, method
from rstyle.values.number_text import format_number
from rstyle.values.rlist import RList
from rstyle.values.shaping import with_dimnames
from rstyle.values.vector import Vector, new_vector


@method("formula", "loess")
def _formula(fit: RList) -> Formula:
    return Formula(terms_of(fit).arguments, terms_of(fit).scope)


@method("nobs", "loess")
def _count(fit: RList) -> Any:
    return fit.n


@method("fitted", "loess")
def _fitted(fit: RList) -> Vector:
    if inherits(held(fit, "na.action"), "exclude"):
        return new_vector(np.asarray(for_all_rows(fit, numbers_of(fit, "fitted"))))
    return new_vector(numbers_of(fit, "fitted").copy())


@method("residuals", "loess")
def _residuals(fit: RList) -> Vector:
    return for_all_rows(fit, numbers_of(fit, "residuals").copy())


def _residual_df(fit: RList) -> Any:
    return fit.one_delta**2 / fit.two_delta


@method("predict", "loess")
def _predict(fit: RList, newdata: Any = None, se: bool = False, se_fit: bool = False) -> Any:
    with_errors, count, rows = as_flag(se, "se") or as_flag(se_fit, "se_fit"), fit.xnames.size, None
    if newdata is None and not with_errors:
        return _fitted(fit)
    if newdata is None:
        points, rows = numbers_of(fit, "x"), fit.model._rows.texts()
    elif isinstance(newdata := as_value(newdata, "newdata"), RList):
        frame = build_model(terms_of(fit).without_response(), newdata, None, None).frame
        points = predictors_in(frame, range(count))
        rows = None if frame._rows.automatic and len(points) == 2 else frame._rows.texts()  # a quirk of R
    else:
        points = as_numbers(newdata, "newdata")
        points = points.reshape(-1, 1) if points.ndim < 2 else points
    if points.shape[1:] != (count,):
        raise ValueError(f"'newdata' must have a column for each of {words_of(fit.xnames)}")
    numbers = fit.kd.predict(points / numbers_of(fit, "divisor"), with_errors)
    grid = attributes_of(newdata).get("out.attrs")
    if grid is not None and np.prod(grid.dim) == len(points):  # from expand_grid
        shape, labels = [int(size) for size in np.ravel(grid.dim)], list(map(words_of, grid.dimnames))
        values, errors = (
            with_dimnames(x.reshape(shape, order="F"), labels, grid.dimnames.names) for x in numbers
        )
    else:
        values, errors = (named(x, list(rows or [])) for x in numbers)
    if not with_errors:
        return values
    return RList([values, errors, fit.s, _residual_df(fit)], ["fit", "se.fit", "residual.scale", "df"])


@method("print", "loess")
def _text(fit: RList, digits: int | None = None) -> str:
    scale = "Standard Error" if fit.kd.settings.family == "gaussian" else "Scale Estimate"
    lines = [
        call_lines(fit.call).lstrip(),
        f"\nNumber of Observations: {fit.n} ",
        f"Equivalent Number of Parameters: {format_number(round(fit.enp, 2))} ",
        f"Residual {scale}: {format_number(float(f'{fit.s:.{digits_for(digits)}g}'))} ",
    ]
    return "\n".join(lines)


@method("summary", "loess")
def _summary(fit: RList, *, maxsum: Any = 0, digits: Any = 0, quantile_type: Any = 0) -> RList:
    return new_list(dict(zip(fit.names, fit._values, strict=True)), "summary.loess")


@method("print", "summary.loess")
def _summary_text(fit: RList, digits: int | None = None) -> str:
    def flags(values: Any) -> str:
        return " ".join(words_of(values))

    used = fit.kd.settings
    lines = [
        _text(fit, digits),
        f"Trace of smoother matrix: {format_number(round(fit.trace_hat, 2))}  ({used.trace_hat})",
        "\nControl settings:",
        f"  span     :  {format_number(used.span)} ",
        f"  degree   :  {used.degree} ",
        f"  family   :  {used.family}"
        + f"\t    iterations = {used.iterations}" * (used.family != "gaussian"),
        f"  surface  :  {used.surface}"
        + f"\t  cell = {format_number(used.cell)}" * (used.surface != "direct"),
        f"  normalize:  {flags(fit.pars.normalize)}",
        f" parametric:  {flags(used.parametric)}",
        f"drop.square:  {flags(used.drop_square)} ",
    ]
    return "\n".join(lines)


@method("anova", "loess")
def _compare(*fits: RList) -> Any:
    """Approximate F tests, on the scale of the fit with the most parameters."""
    if len(fits) < 2 or not all(inherits(fit, "loess") for fit in fits):
        raise TypeError("anova() compares two or more fits made by loess()")
    if not all(np.array_equal(numbers_of(fit, "y"), numbers_of(fits[0], "y")) for fit in fits):
        raise ValueError("the models were not all fitted to the same responses")
    sizes, scales, firsts, seconds = np.array([[f.enp, f.s, f.one_delta, f.two_delta] for f in fits]).T
    sums, largest = firsts * scales**2, fits[sizes.argmax()]
    with np.errstate(all="ignore"):
        ratios = abs(changes(sums) / changes(firsts)) / largest.s**2
        dfs = changes(firsts) ** 2 / abs(changes(seconds))
    p_values = pf(ratios, dfs, _residual_df(largest), lower_tail=False)
    models = [f"Model {at}: {''.join(source_lines(fit.call, 500))}" for at, fit in enumerate(fits, 1)]
    title = f"\nAnalysis of Variance:   denominator df {format_number(round(_residual_df(largest), 2))}\n"
    columns = {"ENP": sizes.round(2), "RSS": sums, "F-value": ratios, "Pr(>F)": p_values}
    return anova_table(columns, [f"[{at + 1},]" for at in range(len(fits))], ["\n".join([*models, title])])
