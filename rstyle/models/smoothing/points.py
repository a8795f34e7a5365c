"""The points that a smoother is given."""

from typing import Any

import numpy as np

from rstyle.series.times import times_of
from rstyle.summaries.interpolation import coordinates
from rstyle.values.atoms import factor_numbers
from rstyle.values.coerce import Floats
from rstyle.values.generics import inherits


def points_of(x: Any, y: Any) -> tuple[Floats, Floats]:
    """As for `plot`: a series stands at its times, and a factor's levels at 1, 2, ..."""
    if y is None and inherits(x, "ts") and x.ndim == 1:
        x, y = times_of(x), x
    return coordinates(factor_numbers(x), y)


def require_finite(**columns: Floats) -> None:
    for name, values in columns.items():
        if np.count_nonzero(np.isfinite(values)) < values.size:
            raise ValueError(f"missing or infinite values in {name!r} are not allowed")
