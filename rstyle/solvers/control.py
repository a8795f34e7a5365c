"""R's `control` lists, and the settings in `optim`'s."""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from rstyle.solvers.objective import ROOT_EPSILON
from rstyle.values.attributes import names_of
from rstyle.values.coerce import Numbers, as_count, as_number, as_vector
from rstyle.values.conditions import warn
from rstyle.values.rlist import RList

Settings: TypeAlias = Mapping[str, Any] | RList | None

CONVERTERS: dict[type, Callable[[Any, str], Any]] = {int: as_count, float: as_number}
"""By the type of a setting's default."""


class Control(NamedTuple):
    """R's `control` list, with its defaults. `maxit` and `REPORT` depend on the method."""

    maxit: int
    REPORT: int
    trace: int = 0
    fnscale: float = 1.0
    parscale: Numbers | None = None
    ndeps: Numbers | None = None
    abstol: float = -math.inf
    reltol: float = ROOT_EPSILON
    alpha: float = 1.0
    beta: float = 0.5
    gamma: float = 2.0
    warn_1d_NelderMead: int = 1
    type: int = 1
    lmm: int = 5
    factr: float = 1e7
    pgtol: float = 0.0
    temp: float = 10.0
    tmax: int = 10


def as_settings(control: Settings) -> dict[str, Any]:
    """A `control` argument as a new dict."""
    if control is None:
        return {}
    if isinstance(control, RList):
        return dict(zip(names_of(control) or [""] * len(control), control, strict=True))
    if not isinstance(control, Mapping):
        raise TypeError(f"'control' must be a dict or a list_(), not {control!r}")
    return dict(control)


def read_control(settings: Settings, method: str) -> Control:
    values: dict[str, Any] = {
        "maxit": {"Nelder-Mead": 500, "SANN": 10_000}.get(method, 100),
        "REPORT": 100 if method == "SANN" else 10,
    }
    unknown = []
    for spelling, value in as_settings(settings).items():
        name = spelling.replace(".", "_")
        if name not in Control._fields:
            unknown.append(spelling)
        else:
            convert = CONVERTERS.get(type(Control._field_defaults.get(name, 0)), as_vector)
            values[name] = convert(value, name)
    if unknown:
        warn(f"unknown names in control: {', '.join(unknown)}")
    if method == "L-BFGS-B" and values.keys() & {"reltol", "abstol"}:
        warn("method L-BFGS-B uses 'factr' (and 'pgtol') instead of 'reltol' and 'abstol'")
    for name in ("fnscale", "REPORT", "lmm", "tmax"):
        if not 0 < abs(values.get(name, 1)) < math.inf:
            raise ValueError(f"'{name}' in 'control' must be finite and not zero")
    return Control(**values)
