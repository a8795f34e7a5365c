"""A function that is constant between its knots."""

from types import MappingProxyType
from typing import Any

import numpy as np

from rstyle.printing.argument_text import argument_text
from rstyle.strings.c_formats import formatC
from rstyle.values.attributes import Attributed
from rstyle.values.coerce import Floats, Numbers, Result, as_flag, as_vector
from rstyle.values.generics import method
from rstyle.values.settings import setting
from rstyle.values.traits import traits
from rstyle.values.vector import Vector


class Steps(Attributed):
    """It has one more level than it has knots."""

    _attributes = MappingProxyType({"class": ("stepfun", "function")})

    def __init__(self, knots: Floats, levels: Floats, right: bool, texts: list[object]) -> None:
        self.knots, self.levels, self.right, self._texts = knots, levels, right, texts

    def __call__(self, v: Numbers) -> Result:
        points = as_vector(v, "v")
        found = self.levels[self.knots.searchsorted(points, "left" if self.right else "right")]
        result = np.where(np.isnan(points), points, found)
        return Vector(result) if np.ndim(v) else result[0]

    @property
    def call(self) -> str:
        return f"stepfun({', '.join(map(str, self._texts))}{', right = TRUE' * self.right})"


def ends_text(values: Floats, digits: int | None) -> str:
    """The first three and the last two."""
    digits = max(setting("digits") - 2, 1) if digits is None else digits
    texts = formatC(values if values.size <= 5 else values[[0, 1, 2, -2, -1]], digits).tolist()
    return ", ".join(texts if values.size <= 5 else [*texts[:3], " ...", *texts[3:]])


@method("print", "stepfun")
def _steps_text(x: Steps, digits: int | None = None, **_: Any) -> str:
    return (
        f"Step function\nCall: {x.call}\n x[1:{x.knots.size}] = {ends_text(x.knots, digits)}\n"
        f"{x.levels.size} plateau levels = {ends_text(x.levels, digits)}"
    )


@traits(shows={"x": "", "y": ""})
def stepfun(x: Numbers, y: Numbers, *, right: bool = False) -> Steps:
    """The function that steps through the levels `y` at the places `x`: there, or with `right` just after.

    >>> print_(stepfun(c(1, 2), c(0, 0.4, 1))(c(0.5, 1, 3)))
    [1] 0.0 0.4 1.0
    """
    knots, levels = as_vector(x, "x").copy(), as_vector(y, "y").copy()
    if not knots.size or np.isnan(knots).any() or (np.diff(knots) < 0).any():
        raise ValueError("'x' must be one or more numbers in rising order")
    if levels.size != knots.size + 1:
        raise ValueError("'y' must be one longer than 'x'")
    texts: list[object] = [argument_text("stepfun", 0, "x"), argument_text("stepfun", 1, "y")]
    return Steps(knots, levels, as_flag(right, "right"), texts)
