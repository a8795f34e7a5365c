"""The x and y of points, from the many forms in which R takes them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rstyle.frames.construction import is_data_frame
from rstyle.frames.stacking import data_matrix
from rstyle.graphics.arguments import as_factor_if_categorical
from rstyle.graphics.page.panel import Panel, X, Y, dropping_nonpositive
from rstyle.series.times import times_of
from rstyle.values.atoms import as_value, factor_numbers
from rstyle.values.attributes import names_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Floats, as_numbers, as_vector
from rstyle.values.generics import inherits
from rstyle.values.quoted import is_code
from rstyle.values.rlist import RList
from rstyle.values.times import from_foreign_time, is_foreign_time
from rstyle.values.vector import Vector


def as_positions(value: Any, name: str) -> Floats:
    """Numbers along an axis. A factor's levels are at 1, 2, ..."""
    if is_foreign_time(value := factor_numbers(as_factor_if_categorical(value))):
        value = from_foreign_time(value)
    return as_vector([] if value is None else value, name)


def as_columns(value: Any, name: str) -> Floats:
    if is_data_frame(value):
        value = data_matrix(value)
    numbers = as_numbers(value, name)
    if numbers.ndim > 2 or numbers.size == 0:
        raise ValueError(f"'{name}' must be a vector or a matrix, and not empty")
    return numbers if numbers.ndim == 2 else numbers.reshape(-1, 1)


def is_text(value: Any) -> bool:
    if is_code(value):
        return True
    return not isinstance(value, Mapping | RList) and any(
        isinstance(item, str) for item in np.ravel(value)[:1]
    )


def column_names(value: Any) -> list[str] | None:
    if is_data_frame(value):
        return names_of(as_value(value))
    return value.dimnames[1] if isinstance(value, Vector) and value.ndim == 2 and value.dimnames else None


def element_names(value: Any) -> list[str] | None:
    """The names of elements or rows. A pandas index counts, unless it only numbers them."""
    if hasattr(value, "iloc"):
        return None if type(value.index).__name__ == "RangeIndex" else [str(name) for name in value.index]
    return value.dimnames[0] if isinstance(value, Vector) and value.dimnames else None


def has_fields(value: Any, *names: str) -> bool:
    """Whether the value is a list or dict with all these fields."""
    fields = (
        names_of(value) or [] if isinstance(value, RList) else value if isinstance(value, Mapping) else []
    )
    return all(name in fields for name in names)


def _columns(x: Any) -> Floats | None:
    x = data_matrix(x) if is_data_frame(x) else x
    shape: tuple[int, ...] = () if isinstance(x, Factor | RList | Mapping) else np.shape(x)
    if len(shape) != 2 or shape[1] < 2:
        return None
    return as_columns(x, "x") if shape[0] else np.empty(shape)


def xy_coords(x: Any, y: Any, recycle: bool = False) -> tuple[Floats, Floats]:
    """Two vectors; or from `x` alone its fields x and y, its first two columns, or its values by position."""
    if y is None:
        if is_data_frame(x):
            x = data_matrix(x)
        if isinstance(x, RList | Mapping):
            if not has_fields(x, "x", "y"):
                raise ValueError("'x' is a list, but does not have components 'x' and 'y'")
            x, y = x["x"], x["y"]
        elif (columns := _columns(x)) is not None:
            x, y = columns.T[:2]
        elif not isinstance(x, Factor) and np.iscomplexobj(x):
            x, y = np.real(x), np.imag(x)
        else:
            y = as_positions(x, "x")
            x = times_of(x) if inherits(x, "ts") else np.arange(1.0, y.size + 1)
    across, up = as_positions(x, "x"), as_positions(y, "y")
    if across.size != up.size:
        if not recycle or min(across.size, up.size) == 0:
            raise ValueError(f"'x' and 'y' lengths differ: {across.size} and {up.size}")
        across, up = (np.resize(values, max(across.size, up.size)) for values in (across, up))
    return across, up


def xy_labels(x: Any, y: Any, x_text: object, y_text: object) -> tuple[object, object]:
    """The default titles of the axes, given the text of the two arguments."""
    if y is not None:
        return x_text, y_text
    if isinstance(x, RList | Mapping) and not is_data_frame(x):
        return f"{x_text}$x", f"{x_text}$y"
    if _columns(x) is not None:
        first, second, *_ = column_names(x) or [f"{x_text}[,1]", f"{x_text}[,2]"]
        return first, second
    if not isinstance(x, Factor) and np.iscomplexobj(x):
        return f"Re({x_text})", f"Im({x_text})"
    return "Index", x_text


def showable(x: Floats, y: Floats, log: str) -> tuple[Floats, Floats]:
    """The points, with a warning and NaN for values that a log axis cannot show."""
    return dropping_nonpositive(x, "x", "x" in log), dropping_nonpositive(y, "y", "y" in log)


def log_axes(panel: Panel) -> str:
    return "x" * panel.is_log(X) + "y" * panel.is_log(Y)
