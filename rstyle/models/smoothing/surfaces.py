"""Local regression on plain arrays, by Cleveland, Grosse and Shyu's program, which scikit-misc wraps."""

import contextlib
import math
from typing import Any, NamedTuple

import numpy as np

from rstyle.values.coerce import NA, Floats
from rstyle.values.conditions import warn

MOST_FOR_ERRORS = 20_000
"""Standard errors take memory as the observations times the predictions. This many of each fill 3 GB."""
_HARMLESS = ("pseudoinverse", "near singularities", "condition number", "neighborhood radius", "k-d tree")


class Settings(NamedTuple):
    span: float
    degree: int
    parametric: list[bool]
    drop_square: list[bool]
    family: str
    surface: str
    statistics: str
    trace_hat: str
    cell: float
    iterations: int

    @property
    def terms(self) -> int:
        """How many coefficients each local polynomial has."""
        return math.comb(len(self.parametric) + self.degree, self.degree) - sum(self.drop_square)


def _by_columns(x: Floats) -> Floats:
    """scikit-misc wants a row for each point, but reads the memory as if it ran down the columns."""
    return x.T.flatten().reshape(x.shape)


def _check(x: Floats, weights: Floats, settings: Settings) -> None:
    """The library's compiled code does not stop at these faults, and may crash."""
    if settings.degree == 0 and (settings.surface, settings.statistics) == ("interpolate", "exact"):
        raise ValueError("exact statistics of an interpolated surface need a 'degree' of at least 1")
    if settings.span > 1:
        raise ValueError(f"a span above 1 is not supported, and this one is {settings.span:g}")
    near = math.floor(len(x) * settings.span + 1e-5)
    if min(near, int(np.count_nonzero(weights))) < max(2, settings.terms):
        raise ValueError(
            f"span is too small: a neighbourhood has {near} observations for {settings.terms} terms"
        )
    local = x[:, ~np.array(settings.parametric)]
    ordered = local[np.lexsort(local.T)]
    if (ordered[near - 1 :] == ordered[: len(x) - near + 1]).all(1).any():
        raise ValueError(
            f"zero-width neighborhood: {near} observations share their predictors; make span bigger"
        )


class Surface:
    """A fit to predictors that have been scaled, in columns."""

    def __init__(self, x: Floats, y: Floats, weights: Floats, settings: Settings) -> None:
        _check(x, weights, settings)
        self.x, self.y, self.weights, self.settings = x, y, weights, settings
        self._program, trouble = self._run(y, weights, settings)
        if trouble:
            warn(f"the span is small for these data: {trouble}")
        self.outputs = self._program.outputs
        """Its arrays are the program's own memory: copy what is to be kept."""

    def __reduce__(self) -> Any:
        return Surface, (self.x, self.y, self.weights, self.settings)

    def _run(self, y: Floats, weights: Floats, settings: Settings) -> tuple[Any, str]:
        try:
            from skmisc.loess import loess
        except ImportError:
            raise ImportError(
                "loess() needs scikit-misc: pip install scikit-misc. lowess() works without it."
            ) from None
        options = settings._asdict() | {"iterations": settings.iterations - 1}  # it counts only the refits
        if settings.iterations == 1:
            options["family"] = "gaussian"
        program = loess(_by_columns(self.x), y.copy(), weights.copy(), normalize=False, **options)
        try:
            program.fit()
        except ValueError as error:
            trouble = _complaint(error)
            if not any(words in trouble for words in _HARMLESS):
                raise ValueError(f"loess() failed, and may need a bigger span: {trouble}") from None
            return program, trouble
        return program, ""

    def _ask(self, program: Any, points: Floats, with_errors: bool = False) -> Any:
        try:
            return program.predict(_by_columns(points), stderror=with_errors)
        except ValueError as error:
            raise ValueError(
                f"loess() cannot predict there, and may need a bigger span: {_complaint(error)}"
            ) from None

    def predict(self, points: Floats, with_errors: bool = False) -> Floats:
        """A row of values and one of standard errors. An interpolated surface is NA beyond its data."""
        is_known, result = np.isfinite(points).all(1), np.full((2, len(points)), NA)
        if self.settings.surface == "interpolate":
            is_known &= ((points >= self.x.min(0)) & (points <= self.x.max(0))).all(1)
        if not len(points := points[is_known]):
            return result
        if with_errors and len(self.x) * max(len(self.x), len(points)) > MOST_FOR_ERRORS**2:
            raise ValueError(f"standard errors are limited to about {MOST_FOR_ERRORS:,} observations")
        answer = self._ask(self._program, points)
        result[0, is_known] = answer.values
        if with_errors:
            result[1, is_known] = self._errors(points)
        return result

    def _errors(self, points: Floats) -> Any:
        """scikit-misc wrongly squares the weights, and gives up at a singular neighbourhood.

        Then each observation's share in the predictions is found by a fit of its own.
        """
        if self.settings.degree and (self.weights == 1).all():
            with contextlib.suppress(ValueError):
                answer = self._ask(self._program, points, with_errors=True)
                return np.array(answer.stderr)
        quick = self.settings._replace(iterations=1, statistics="approximate", trace_hat="approximate")
        variances = 0
        for at in np.flatnonzero(self.weights):
            program, _ = self._run((np.arange(len(self.x)) == at) * 1.0, self.weights, quick)
            answer = self._ask(program, points)
            variances += answer.values**2 / self.weights[at]
        return self.outputs.residual_scale * np.sqrt(variances)


def _complaint(error: ValueError) -> str:
    text = error.args[0]
    return (text.decode(errors="replace") if isinstance(text, bytes) else str(text)).strip()
