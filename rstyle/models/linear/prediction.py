"""Predictions from a linear model, which also serve the linear part of a `glm`."""

from typing import Any, NamedTuple

import numpy as np

from rstyle.distributions.t import qt
from rstyle.frames.model_frames import as_data, build_model
from rstyle.language.formulas import Formula
from rstyle.language.lookup import as_table
from rstyle.models.design import Design, as_categories, build_design
from rstyle.models.fits import (
    decomposition_of,
    for_all_rows,
    held,
    numbers_of,
    offset_in,
    terms_of,
    weights_in,
    with_rows,
)
from rstyle.models.intervals import chosen
from rstyle.models.linear.fit import one_response
from rstyle.models.linear.summary import residual_variance
from rstyle.printing.words import words_of
from rstyle.values.atoms import missing, mode_of
from rstyle.values.attributes import dimnames_of, set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Floats, as_choice, as_flag, as_fraction, as_number, as_vector
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame
from rstyle.values.generics import method
from rstyle.values.rlist import RList
from rstyle.values.vector import Vector, new_vector


def with_levels(column: Any, name: str, levels: list[str]) -> Factor:
    """New data for a factor, coded as in the fit."""
    if missing(column).all():
        return Factor(np.full(len(column), -1), levels)
    if mode_of(column) not in ("factor", "character") or (given := as_categories(column)) is None:
        raise TypeError(
            f"variable '{name}' was fitted as a factor, so give it as strings such as {levels[0]!r}"
        )
    places = {level: at for at, level in enumerate(levels)}
    codes = np.array([*(places.get(level, -2) for level in given.levels), -1])[given.codes]
    if (codes == -2).any():
        new = [given.levels[code] for code in np.unique(given.codes[codes == -2])[:10]]
        raise ValueError(
            f"factor {name} has new level{'s' * (len(new) > 1)} {', '.join(new)}; the fit knows {levels[:20]}"
        )
    return Factor(codes, levels)


def _like_fitted(column: Any, name: str, fit: RList) -> Any:
    if (levels := as_table(held(fit, "xlevels"), "xlevels").get(name)) is not None:
        return with_levels(column, name, words_of(levels))
    old = held(fit, "model")[name]
    if mode_of(column) == "logical" != mode_of(old) and missing(column).all():
        return new_vector(as_vector(column, name))
    kinds = [
        mode_of(x) + f" with {x.size // len(x)} columns" * (x.size > len(x)) if len(x) else ""
        for x in (old, column)
    ]
    if len(column) and kinds[0] != kinds[1]:
        raise TypeError(
            f'variable \'{name}\' was fitted with type "{kinds[0]}" but type "{kinds[1]}" was supplied'
        )
    return column


class Points(NamedTuple):
    """The rows to predict for. `frame` is None for the fit's own."""

    fit: RList
    design: Design
    offset: Floats | None
    frame: DataFrame | None

    def labelled(self, numbers: Floats, columns: list[str] | None = None) -> Vector:
        if self.frame is None:
            return for_all_rows(self.fit, numbers, columns)
        return with_rows(numbers, self.frame._rows.texts(), columns)

    def labelled_errors(self, errors: Floats) -> Vector:
        """As in R, a lone standard error has no name."""
        return new_vector(errors) if errors.size == 1 else self.labelled(errors)

    def predictions(self) -> Floats:
        """The linear predictor."""
        kept, x = decomposition_of(self.fit).solution.kept, self.design.matrix
        values = (x if len(kept) == x.shape[1] else x[:, kept]) @ numbers_of(self.fit, "coefficients")[kept]
        return values if self.offset is None else (values.T + self.offset).T  # type: ignore[no-any-return]

    def variances(self) -> Floats:
        """Those of the predictions, for a residual variance of 1."""
        solution = decomposition_of(self.fit).solution
        spread = self.design.matrix[:, solution.kept] @ solution.inverse
        return np.einsum("ij,ij->i", spread, spread)  # type: ignore[no-any-return]

    def by_term(self, wanted: Any, variance: float) -> tuple[Vector, Vector]:
        """What each term adds, about its mean if there is an intercept, and the standard errors."""
        decomposition, labels = decomposition_of(self.fit), terms_of(self.fit).expansion.term_labels
        kept, inverse = decomposition.solution.kept, decomposition.solution.inverse
        means = decomposition.design.matrix[:, kept].mean(0) * self.design.has_intercept
        x, estimates = self.design.matrix[:, kept] - means, numbers_of(self.fit, "coefficients")[kept]
        positions, assign = chosen(labels, wanted), np.array(self.design.assign, int)[kept]
        values, errors = np.empty((2, len(x), len(positions)))
        for column, term in enumerate(positions):
            own = assign == term + 1
            values[:, column] = x[:, own] @ estimates[own]
            errors[:, column] = np.sqrt(variance * np.square(x[:, own] @ inverse[own]).sum(1))
        names = [labels[at] for at in positions]
        centred = set_attributes(self.labelled(values, names), {"constant": means @ estimates})
        return centred, self.labelled(errors, names)


def points_for(fit: RList, newdata: Any, na_action: Any = None, weights: Any = None) -> Points:
    if newdata is None:
        return Points(fit, decomposition_of(fit).design, numbers_of(fit, "offset"), None)
    terms, offset = terms_of(fit).without_response(), None
    if "(offset)" in held(fit, "model"):
        offset = fit.call.code["offset"]
    data = as_data(newdata, "newdata")
    frame = build_model(
        terms, data, None, na_action, {"offset": offset, "weights": weights}, copies=False
    ).frame
    if isinstance(data, DataFrame) and data._rows.count != frame._rows.count and na_action is None:
        warn(
            f"'newdata' had {data._rows.count} row{'s' * (data._rows.count != 1)} but variables found have "
            f"{frame._rows.count} rows; its columns must be named {terms.expansion.names}"
        )
    for at, name in enumerate(terms.expansion.names):
        frame._values[at] = _like_fitted(frame._values[at], name, fit)
    design = build_design(terms.expansion, frame, held(fit, "contrasts"))
    _warn_of_unestimable(fit, design)
    return Points(fit, design, offset_in(terms, frame), frame)


def _warn_of_unestimable(fit: RList, design: Design) -> None:
    """A prediction is arbitrary if its row breaks a dependence that held in all the fit's rows."""
    decomposition = decomposition_of(fit)
    kept, old = decomposition.solution.kept, decomposition.design.matrix
    if dropped := sorted(set(range(old.shape[1])) - set(kept)):
        weighted = old[:, kept].T * (1 if decomposition.weights is None else decomposition.weights)
        dependence = decomposition.solution.unscaled_covariance @ (weighted @ old[:, dropped])
        gaps = design.matrix[:, kept] @ dependence - design.matrix[:, dropped]
        if (np.abs(gaps).max(1) > 1e-6 * np.linalg.norm(design.matrix, axis=1)).any():
            warn("prediction from rank-deficient fit has doubtful cases, which the data cannot determine")


@method("predict", "lm")
def _predict(
    fit: RList,
    newdata: Any = None,
    se_fit: bool = False,
    scale: float | None = None,
    df: float = np.inf,
    interval: str = "none",
    level: float = 0.95,
    type: str = "response",
    terms: Any = None,
    na_action: Any = None,
    pred_var: Any = None,
    weights: Any = None,
) -> Any:
    interval = as_choice(interval, "interval", ("none", "confidence", "prediction"))
    is_by_term, se_fit = as_choice(type, "type", ("response", "terms")) == "terms", as_flag(se_fit, "se_fit")
    weighs_by_code = isinstance(weights, str | Formula)
    points = points_for(fit, newdata, na_action, weights if weighs_by_code else None)
    if not (se_fit or is_by_term or interval != "none"):
        values = points.predictions()
        return points.labelled(values, dimnames_of(fit.coefficients)[1] if values.ndim > 1 else None)
    variance = (
        residual_variance(one_response(fit, "predict")) if scale is None else as_number(scale, "scale") ** 2
    )
    df = held(fit, "df.residual") if scale is None else as_number(df, "df")
    if is_by_term:
        if interval != "none":
            raise ValueError("predict() has no interval for type='terms'; use se_fit=True")
        result, errors = points.by_term(terms, variance)
    else:
        values, variances = points.predictions(), variance * points.variances()
        if se_fit:
            errors = points.labelled_errors(np.sqrt(variances))
            errors = with_rows(np.asarray(errors), []) if newdata is None else errors
        if interval == "prediction":
            weights = weights_in(points.frame) if weighs_by_code and points.frame is not None else weights
            variances = variances + _new_variance(points, variance, pred_var, weights)
        if interval == "none":
            result = points.labelled(values)
        else:
            margins = (qt((1 + as_fraction(level, "level")) / 2, df) if df else np.nan) * np.sqrt(variances)
            result = points.labelled(
                np.column_stack([values, values - margins, values + margins]), ["fit", "lwr", "upr"]
            )
    return (
        RList([result, errors, df, np.sqrt(variance)], ["fit", "se.fit", "df", "residual.scale"])
        if se_fit
        else result
    )


def _new_variance(points: Points, variance: float, pred_var: Any, weights: Any) -> Any:
    """That of a new observation about its mean."""
    if points.frame is None:
        warn("predictions on current data refer to _future_ responses")
    if pred_var is not None:
        return as_vector(pred_var, "pred_var")
    if weights is None and (own := numbers_of(points.fit, "weights")) is not None:
        if points.frame is None:
            warn("assuming prediction variance inversely proportional to weights used for fitting")
            weights = own
        else:
            warn("Assuming constant prediction variance even though model fit is weighted")
    with np.errstate(divide="ignore"):
        return variance if weights is None else variance / as_vector(weights, "weights")
