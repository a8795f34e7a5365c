"""The effect of leaving out each row, from the one fit to all of them, on plain arrays.

A `glm` is taken as its last weighted least-squares step, so that its results are approximations.
"""

import sys
from functools import cached_property
from typing import Any

import numpy as np

from rstyle.models.fits import decomposition_of, held, numbers_of, rows_of, with_excluded
from rstyle.models.generalised.fit import has_dispersion, residuals_of
from rstyle.models.generalised.summary import dispersion_of
from rstyle.models.linear.fit import one_response, weighted_residuals
from rstyle.values.attributes import classed
from rstyle.values.classes import implicit_classes
from rstyle.values.coerce import NA, Floats
from rstyle.values.generics import inherits
from rstyle.values.vector import Vector, new_vector

_BLOCK_CELLS = 32_000
_ROUNDING = 20 * sys.float_info.epsilon


def leverages(x: Floats, inverse: Floats, weights: Floats | None = None) -> Floats:
    """The diagonal of the hat matrix, given the inverse of R in the QR decomposition of the weighted x."""
    hat, rows = np.empty(len(x)), max(_BLOCK_CELLS // max(x.shape[1], 1), 256)
    for start in range(0, len(x), rows):  # blocks stay in the cache
        turned = inverse.T @ x[start : start + rows].T
        np.einsum("ij,ij->j", turned, turned, out=hat[start : start + rows])
    if weights is not None:
        hat *= weights
    if (high := np.flatnonzero(hat > 0.999)).size:  # what only rounding keeps from 1 is 1
        sizes = (abs(x[high]) @ abs(inverse)).sum(1) * (1 if weights is None else np.sqrt(weights[high]))
        hat[high[1 - hat[high] < _ROUNDING * sizes]] = 1
    return hat


class Deletions:
    """Each array has an element, or a row, for each of the fit's rows that has a weight."""

    def __init__(self, fit: Any, function: str) -> None:
        if not inherits(fit, "lm"):
            kind = implicit_classes(fit)[0]
            raise TypeError(f"{function}() needs a fit by lm(), glm() or aov() without Error(), not {kind!r}")
        self.fit, self.is_glm = one_response(fit, function), inherits(fit, "glm")
        self.rank, self.df = int(held(fit, "rank")), int(held(fit, "df.residual"))
        self.knows_dispersion = self.is_glm and not has_dispersion(fit)
        self.decomposition = decomposition = decomposition_of(fit)
        prior = numbers_of(fit, "prior.weights" if self.is_glm else "weights")
        self.used: Any = slice(None) if prior is None or prior.all() else np.flatnonzero(prior)
        x, kept = decomposition.design.matrix[self.used], decomposition.solution.kept
        self._x = x if len(kept) == x.shape[1] else x[:, kept]
        self._weights = None if decomposition.weights is None else decomposition.weights[self.used]
        self.hat = leverages(self._x, decomposition.solution.inverse, self._weights)

    @cached_property
    def residuals(self) -> Floats:
        """Those of the least-squares problem, times the roots of its weights."""
        return np.where(self.hat < 1, weighted_residuals(self.fit)[self.used], 0)

    def residuals_of(self, type: str) -> Floats:
        """The "pearson" or "deviance" residuals, which for a linear model are the same."""
        return residuals_of(self.fit, type)[self.used] if self.is_glm else self.residuals

    @cached_property
    def slack(self) -> Floats:
        """One less the leverage. NaN for a row that the fit must pass through, which shows nothing."""
        return np.where(self.hat < 1, 1 - self.hat, np.nan)

    @cached_property
    def sd(self) -> float:
        return float(np.sqrt(self.residuals @ self.residuals / self.df)) if self.df else np.nan

    @property
    def scale(self) -> float:
        """The root of the dispersion."""
        return float(np.sqrt(dispersion_of(self.fit))) if self.is_glm else self.sd

    @cached_property
    def predictive(self) -> Floats:
        """Each residual from the fit to the other rows, or 0 where that cannot say."""
        return self.residuals / np.where(self.hat < 1, self.slack, 1)

    @cached_property
    def sds(self) -> Floats:
        """The residual standard deviation without each row."""
        if self.df < 2:
            return np.full_like(self.hat, np.nan)
        total = self.residuals @ self.residuals
        squares = total - self.residuals * self.predictive
        for at in np.flatnonzero(squares < 1e-6 * total).tolist():  # a gross outlier leaves no digits
            squares[at] = self._squares_without(at)
        return np.sqrt(squares / (self.df - 1))

    def _squares_without(self, row: int) -> Any:
        shifts = self._x @ (self.decomposition.solution.unscaled_covariance @ self._x[row])
        if self._weights is not None:
            shifts *= np.sqrt(self._weights * self._weights[row])
        others = np.delete(self.residuals + shifts * self.predictive[row], row)
        return others @ others

    @property
    def scales(self) -> Any:
        """The root of the dispersion without each row."""
        return self.scale if self.knows_dispersion else self.sds

    @cached_property
    def changes(self) -> Floats:
        """The coefficients, less what they would be without each row."""
        pulls = self.predictive if self._weights is None else self.predictive * np.sqrt(self._weights)
        inverse = self.decomposition.solution.inverse
        return (inverse @ (inverse.T @ self._x.T) * pulls).T + 0.0

    @np.errstate(all="ignore")
    def standardised(self, residuals: Floats, scale: Any) -> Floats:
        return residuals / (scale * np.sqrt(self.slack))  # type: ignore[no-any-return]

    def cooks_distances(self) -> Floats:
        squares = np.square(self.standardised(self.residuals_of("pearson"), self.scale))
        return squares * self.hat / (self.slack * (self.rank or np.nan))

    def changes_of_fit(self, scales: Any) -> Floats:
        return self.standardised(self.residuals, scales) * np.sqrt(self.hat / self.slack)

    @np.errstate(all="ignore")
    def scaled_changes(self, scales: Any) -> Floats:
        errors = np.linalg.norm(self.decomposition.solution.inverse, axis=1)
        return (self.changes.T / scales).T / errors  # type: ignore[no-any-return]

    @np.errstate(all="ignore")
    def covariance_ratios(self, scales: Any) -> Floats:
        squares = np.square(self.standardised(self.residuals, scales))
        return (self.df / (self.df - 1 + squares)) ** self.rank / self.slack  # type: ignore[no-any-return]

    @property
    def coefficient_names(self) -> list[str]:
        return [self.decomposition.design.names[at] for at in self.decomposition.solution.kept]

    def labelled(self, numbers: Floats, filler: Any = NA, columns: list[str] | None = None) -> Vector:
        """The numbers with their rows' names. After `na_exclude`, the incomplete rows get the `filler`."""
        rows, omitted = rows_of(self.fit), held(self.fit, "na.action")
        if not isinstance(self.used, slice):
            if inherits(omitted, "exclude"):  # each moves up by the weightless rows before it
                places = np.asarray(omitted)
                kept_before = places - np.arange(1, places.size + 1)
                moved = places - kept_before + self.used.searchsorted(kept_before)
                omitted = classed(new_vector(moved, None, {"names": omitted.names}), "exclude")
            rows = rows.at(self.used, False)
        return with_excluded(numbers, rows.texts(), columns, omitted, np.asarray(filler, float))  # type: ignore[arg-type]
