"""The minimum of a function of one variable (Brent 1973, chapter 5)."""

import math
from collections.abc import Callable
from typing import Any, cast

import numpy as np

from rstyle.engine import handover
from rstyle.engine.kernel import inline_kernel
from rstyle.solvers.objective import (
    DEFAULT_TOLERANCE,
    ROOT_EPSILON,
    Function,
    bind,
    finite_number,
    one_number,
)
from rstyle.values.coerce import Numbers, as_flag, as_number, as_vector
from rstyle.values.results import Extremum
from rstyle.values.rlist import RList
from rstyle.values.traits import traits

GOLDEN_SECTION = (3 - math.sqrt(5)) / 2
GOALS = [handover.Goal(np.float64(0), [1.0], sign, usual_turns=12) for sign in (1.0, -1.0)]
"""For a minimum, and for a maximum."""


@traits("list", calls={"f": "number"}, fields={"minimum": "number"}, unless="maximum")
def optimize(
    f: Function,
    interval: Numbers | None = None,
    *args: Any,
    lower: float | None = None,
    upper: float | None = None,
    maximum: bool = False,
    tol: float = DEFAULT_TOLERANCE,
    **kwargs: Any,
) -> Extremum:
    """Search an interval for a minimum, or a maximum, of `f`. Further arguments go to `f`.

    The result has `minimum` (or `maximum`), the place, and `objective`, the value of `f` there.

    >>> best = optimize(dbeta, c(0, 1), shape1=3, shape2=9, maximum=True)
    >>> print_(best.maximum, digits=3)
    [1] 0.2
    """
    f = bind(optimize, f, args, kwargs)
    lower, upper = end_points(interval, lower, upper)
    maximum = as_flag(maximum, "maximum")
    limits = lower, upper, positive_tolerance(tol), ROOT_EPSILON
    with np.errstate(all="ignore"):
        place = handover.owner_of(f).search(_brent, GOALS[maximum], limits)
        if place is None:
            place = brent_minimum((lambda x: -one_number(f(x), "f")) if maximum else f, *limits)
        place = np.float64(place)
        return cast(Extremum, RList([place, f(place)], ["maximum" if maximum else "minimum", "objective"]))


optimise = optimize


def end_points(interval: Numbers | None, lower: float | None, upper: float | None) -> tuple[float, float]:
    """The finite range to search; `lower` and `upper` override the ends of `interval`."""
    if lower is None or upper is None:
        ends = [] if interval is None else as_vector(interval, "interval").tolist()
        if not ends or any(map(math.isnan, ends)):
            raise ValueError("give 'interval' as two numbers, or give both 'lower' and 'upper'")
        lower = min(ends) if lower is None else lower
        upper = max(ends) if upper is None else upper
    lower, upper = as_number(lower, "lower"), as_number(upper, "upper")
    if not 0 < upper - lower < math.inf:
        raise ValueError(f"'interval' must be finite, with 'lower' < 'upper', not ({lower:g}, {upper:g})")
    return lower, upper


def positive_tolerance(tol: float) -> float:
    tol = as_number(tol, "tol")
    if not 0 < tol < math.inf:
        raise ValueError(f"'tol' must be positive and finite, not {tol:g}")
    return tol


def brent_minimum(
    f: Callable[[np.float64], object], lower: float, upper: float, tol: float, relative: float = ROOT_EPSILON
) -> float:
    return _brent(_checked_value, f, None, lower, upper, tol, relative)


def _checked_value(f: Function, point: tuple[float]) -> float:
    return finite_number(f(np.float64(point[0])))


@inline_kernel
def _brent(
    value: Function, f: Any, _: None, lower: float, upper: float, tol: float, relative: float
) -> float:
    """Golden-section search, with a step to the vertex of a parabola whenever that is safe."""
    best = second = third = lower + GOLDEN_SECTION * (upper - lower)
    f_best = f_second = f_third = value(f, (best,))
    step = earlier_step = 0.0
    while True:
        middle = 0.5 * lower + 0.5 * upper
        least_step = relative * abs(best) + tol / 3
        if abs(best - middle) <= 2 * least_step - 0.5 * (upper - lower) or not lower < middle < upper:
            return best

        shift = scale = limit = 0.0  # the vertex lies at best + shift / scale
        if abs(earlier_step) > least_step:
            near = (best - second) * (f_best - f_third)
            far = (best - third) * (f_best - f_second)
            shift = (best - third) * far - (best - second) * near
            scale = 2 * (far - near)
            shift, scale = (-shift, scale) if scale > 0 else (shift, -scale)
            limit, earlier_step = earlier_step, step
        slow = abs(shift) >= abs(0.5 * scale * limit)
        if scale and not (slow or shift <= scale * (lower - best) or shift >= scale * (upper - best)):
            step = shift / scale
            if best + step - lower < 2 * least_step or upper - (best + step) < 2 * least_step:
                step = least_step if best < middle else -least_step
        else:
            earlier_step = (upper if best < middle else lower) - best
            step = GOLDEN_SECTION * earlier_step

        trial = best + (step if abs(step) >= least_step else least_step if step > 0 else -least_step)
        f_trial = value(f, (trial,))
        if f_trial <= f_best:
            lower, upper = (lower, best) if trial < best else (best, upper)
            third, second, best = second, best, trial
            f_third, f_second, f_best = f_second, f_best, f_trial
        else:
            lower, upper = (trial, upper) if trial < best else (lower, trial)
            if f_trial <= f_second or second == best:
                third, second = second, trial
                f_third, f_second = f_second, f_trial
            elif f_trial <= f_third or third in (best, second):
                third, f_third = trial, f_trial
