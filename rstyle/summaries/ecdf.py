"""The empirical distribution function."""

import functools
from types import MappingProxyType
from typing import Any

import numpy as np

from rstyle.printing.argument_text import argument_text
from rstyle.summaries.samples import as_sample
from rstyle.summaries.steps import Steps, ends_text
from rstyle.values.attributes import Attributed
from rstyle.values.coerce import Floats, Numbers, Result, as_vector
from rstyle.values.generics import method
from rstyle.values.traits import traits
from rstyle.values.vector import Vector


class Ecdf(Attributed):
    """The share of a sample that is at most a given value. It steps up to `heights` at `knots`."""

    _attributes = MappingProxyType({"class": ("ecdf", "stepfun", "function")})

    def __init__(self, sample: Floats, data_name: object) -> None:
        self.sample = np.sort(sample)
        self._data_name = data_name

    def __call__(self, v: Numbers) -> Result:
        points = as_vector(v, "v")
        shares = self.sample.searchsorted(points, "right") / self.sample.size
        result = np.where(np.isnan(points), points, shares)
        return Vector(result) if np.ndim(v) else result[0]

    @functools.cached_property
    def knots(self) -> Floats:
        return np.unique(self.sample)

    @property
    def heights(self) -> Floats:
        return np.asarray(self(self.knots))

    @property
    def call(self) -> str:
        return f"ecdf({self._data_name})"


@method("print", "ecdf")
def _ecdf_text(x: Ecdf, digits: int | None = None, **_: Any) -> str:
    return f"Empirical CDF \nCall: {x.call}\n x[1:{x.knots.size}] = {ends_text(x.knots, digits)}"


@traits(shows={"x": ""})
def ecdf(x: Numbers) -> Ecdf:
    """The empirical distribution function of x, without its missing values.

    >>> F = ecdf(c(1, 2, 2, 5))
    >>> print_(F(c(0, 2, 4.9, 5)))
    [1] 0.00 0.75 0.75 1.00
    """
    values = as_sample(x, na_rm=True)
    if not values.size:
        raise ValueError("'x' must have 1 or more non-missing values")
    return Ecdf(values, argument_text("ecdf", 0, "x"))


@traits("vector")
def knots(Fn: Ecdf | Steps) -> Vector:
    """The places at which an `ecdf` or a `stepfun` steps.

    >>> print_(knots(ecdf(c(1, 2, 2, 5))))
    [1] 1 2 5
    """
    if not isinstance(Fn, Ecdf | Steps):
        raise TypeError(f"'Fn' must be the result of ecdf() or stepfun(), not {type(Fn).__name__}")
    return Vector(Fn.knots.copy())
