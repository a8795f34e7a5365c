"""The integral of a function of one variable."""

import math
from contextvars import ContextVar
from typing import Any, cast

import numpy as np

from rstyle.solvers.blind_spots import may_hide_a_peak
from rstyle.solvers.jumps import mend_jumps
from rstyle.solvers.objective import DEFAULT_TOLERANCE, EPSILON, Function, bind
from rstyle.solvers.peaks import second_look, short_of_overflow
from rstyle.solvers.quadrature import Estimate, NonFinite, Samples, Tolerance, UsersIntegrand
from rstyle.values.attributes import classed
from rstyle.values.coerce import as_count, as_flag, as_number
from rstyle.values.generics import method
from rstyle.values.number_text import format_number
from rstyle.values.results import Integral
from rstyle.values.rlist import RList
from rstyle.values.traits import traits

MOST_SUBDIVISIONS = 10_000_000

_NO_AREA = Estimate(0.0, 0.0, 1, "OK")
_running: ContextVar[UsersIntegrand | None] = ContextVar("running", default=None)


@method("print", "integrate")
def _integral_text(x: RList, digits: int | None = None, **_: Any) -> str:
    if x.message != "OK":
        return f"failed with message ‘{x.message}’"
    return f"{format_number(x.value, digits)} with absolute error < {format_number(x.abs_error, 2)}"


@traits("list", calls={"f": "vector"}, fields={"value abs.error": "number"})
def integrate(
    f: Function,
    lower: float,
    upper: float,
    *args: Any,
    subdivisions: int = 100,
    rel_tol: float = DEFAULT_TOLERANCE,
    abs_tol: float | None = None,
    stop_on_error: bool = True,
    **kwargs: Any,
) -> Integral:
    """Integrate `f` from `lower` to `upper`, which may be infinite. Further arguments go to `f`.

    `f` receives a vector of points, or single points if it takes no vector. `abs_tol` defaults to
    `rel_tol`. The result has `value`, `abs_error`, `subdivisions` and `message`.

    >>> integrate(dnorm, -1.96, 1.96)
    0.9500042 with absolute error < 1e-11

    The numbers are R's while R's value is within 1% of the truth, however small that is, and within
    any `rel_tol` tighter than the default. Otherwise they are the true ones; R gives 0 here:

    >>> print_(integrate(dnorm, 0, 20000).value)
    [1] 0.5

    A very narrow peak beside a broad one can still be missed: integrate on each side of it.
    """
    integrand = UsersIntegrand(bind(integrate, f, args, kwargs))
    lower, upper = as_number(lower, "lower"), as_number(upper, "upper")
    if math.isnan(lower) or math.isnan(upper):
        raise ValueError(f"the limit '{'lower' if math.isnan(lower) else 'upper'}' is NA or NaN")
    if not (type(subdivisions) is int and subdivisions > 0):
        subdivisions = as_count(subdivisions, "subdivisions")
    if not 1 <= subdivisions <= MOST_SUBDIVISIONS:
        raise ValueError(f"'subdivisions' must be between 1 and {MOST_SUBDIVISIONS:,}")
    rel_tol = rel_tol if type(rel_tol) is float else as_number(rel_tol, "rel_tol")
    abs_tol = rel_tol if abs_tol is None else as_number(abs_tol, "abs_tol")
    if math.isnan(rel_tol + abs_tol) or (abs_tol <= 0 and rel_tol < 50 * EPSILON):
        raise ValueError(f"'abs_tol' must be positive, or else 'rel_tol' at least {50 * EPSILON:.2g}")
    stop_on_error = stop_on_error is True or as_flag(stop_on_error, "stop_on_error")

    estimate = _NO_AREA
    if lower != upper:
        samples = Samples(integrand, lower, upper) if lower < upper else Samples(integrand, upper, lower)
        if outer := _running.get():
            outer.holds_integrals = integrand.is_nested = True
            integrand.is_glanced_at = outer.is_glanced_at
        running = _running.set(integrand)
        try:
            estimate = _checked_estimate(samples, subdivisions, rel_tol, abs_tol)
        finally:
            _running.reset(running)
    value, error, panels, message = estimate
    if message != "OK" and stop_on_error:
        raise ValueError(f"cannot integrate 'f': {message}")
    fields = [np.float64(value if lower <= upper else -value), np.float64(error), panels, message]
    return cast(
        "Integral", classed(RList(fields, ["value", "abs.error", "subdivisions", "message"]), "integrate")
    )


@np.errstate(all="ignore")
def _checked_estimate(samples: Samples, subdivisions: int, rel_tol: float, abs_tol: float) -> Estimate:
    """R's estimate, unless it proves over 1% wrong, or outside a tolerance tighter than the default."""
    tolerance = Tolerance(rel_tol, abs_tol)
    try:
        estimate = samples.integrate(subdivisions, rel_tol, abs_tol, with_limits=not samples.wide)
    except NonFinite:
        if samples.finite or not (found := short_of_overflow(samples, tolerance)):
            raise
        return found
    if samples.integrand.is_glanced_at and estimate.message == "OK":
        return estimate
    if tolerance.is_tight:
        estimate = mend_jumps(samples, estimate, tolerance.at(estimate.value))
    if may_hide_a_peak(samples, estimate, tolerance):
        estimate = second_look(samples, estimate, tolerance)
    return estimate
