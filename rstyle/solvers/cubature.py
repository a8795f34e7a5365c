"""Integrals over boxes, as in R's cubature package."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rstyle.solvers.boxes import Substitution, climb, scan
from rstyle.solvers.hints import likely_places
from rstyle.solvers.integrate import integrate
from rstyle.solvers.objective import EPSILON, Function, bind, derivatives
from rstyle.values.coerce import Floats, Numbers, as_count, as_flag, as_number, as_numbers, as_vector
from rstyle.values.conditions import muted
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

MOST_DIMENSIONS = 15
MOST_EVALUATIONS = 2_000_000


class _Found(NamedTuple):
    """A cubature's results, with an element for each of the integrand's values."""

    integral: Floats
    error: Floats
    converged: bool
    highest: Floats
    """The point that added most to the integral, a row each."""
    tops: Floats
    """What the integral would be if the whole box were as high as that point."""
    gross: Floats
    """Roughly the integral of the absolute value, which cancellation does not shrink."""


@traits("list", calls={"f": "anything"}, fields={"integral error": "values"})
def adaptIntegrate(
    f: Function,
    lowerLimit: Numbers,
    upperLimit: Numbers,
    *args: Any,
    tol: float = 1e-5,
    fDim: int = 1,
    maxEval: int = 0,
    absError: float = EPSILON * 50,
    vectorInterface: bool = False,
    **kwargs: Any,
) -> RList:
    """Integrate `f`, a function of a vector, over a box, which may be infinite. Further arguments go to `f`.

    `f` returns `fDim` numbers. With `vectorInterface` it takes a matrix with a point in each column,
    and returns a column for each. The result has `integral`, `error`, `functionEvaluations` and
    `returnCode`, which is 1 if `maxEval` (by default two million) came before the tolerance was met.
    The integral agrees with R's to within `tol`, unless R steps over a narrow peak; the error estimate
    and the count are SciPy's. Each pair of reversed limits changes the sign.

    >>> print_(adaptIntegrate(lambda x: x[0] * x[1], c(0, 0), c(1, 2)).integral)
    [1] 1
    """
    f = bind(adaptIntegrate, f, args, kwargs)
    lower, upper = as_vector(lowerLimit, "lowerLimit"), as_vector(upperLimit, "upperLimit")
    size, fDim = lower.size, as_count(fDim, "fDim")
    if size != upper.size or not 1 <= size <= MOST_DIMENSIONS or np.isnan([lower, upper]).any():
        raise ValueError(
            f"'lowerLimit' and 'upperLimit' must have one length, 1 to {MOST_DIMENSIONS}, and no NA"
        )
    tol, absError = as_number(tol, "tol"), as_number(absError, "absError")
    if not (tol > 0 and absError >= 0 and fDim):
        raise ValueError("'tol' and 'fDim' must be positive, and 'absError' not negative")
    vectorInterface = as_flag(vectorInterface, "vectorInterface")
    budget = as_count(maxEval, "maxEval")
    evaluations = 0

    def integrand(points: Floats) -> Floats:
        nonlocal evaluations
        evaluations += len(points)
        if vectorInterface:
            values = np.array(derivatives(f(Vector(points.T.copy())), "f", fDim * len(points)))
        else:
            values = as_numbers([f(point.view(Vector)) for point in points], "f(x)")
        if values.size != fDim * len(points):
            raise ValueError(f"'f' must return 'fDim' = {fDim} numbers for each point")
        return values.reshape(len(points), fDim)

    sign = np.where(lower > upper, -1, 1).prod()
    lower, upper = np.minimum(lower, upper), np.maximum(lower, upper)
    integral, error, converged = np.zeros(fDim), np.zeros(fDim), np.ones(fDim, bool)
    if (lower < upper).all():
        with np.errstate(all="ignore"):
            finite_end = np.where(np.isfinite(lower), lower, np.where(np.isfinite(upper), upper, 0.0))
            box = Substitution(lower, upper, finite_end, np.where(np.isfinite(upper - lower), np.inf, 1.0))
            first = _cubature(integrand, fDim, box, tol, absError, budget or MOST_EVALUATIONS)
            integral, error, converged[:] = first.integral, first.error, first.converged
            for k in range(fDim):
                left = budget - evaluations if budget else MOST_EVALUATIONS
                if left > 0 and (second := _second_look(f, integrand, k, first, lower, upper, tol, left)):
                    integral[k], error[k], converged[k] = second
    return RList(
        [np.squeeze(sign * integral)[()], np.squeeze(error)[()], evaluations, int(not converged.all())],
        ["integral", "error", "functionEvaluations", "returnCode"],
    )


def _cubature(
    integrand: Callable[[Floats], Floats],
    count: int,
    box: Substitution,
    rtol: float,
    atol: float,
    budget: int,
) -> _Found:
    """SciPy's adaptive cubature of `count` values. Its own handling of infinite limits mirrors (-Inf, b]."""
    from scipy.integrate import cubature

    size, volume = box.lower.size, (box.upper - box.lower).prod()
    tops, highest, cancelled = np.zeros(count), np.zeros((count, size)), np.zeros(count)

    def substituted(t: Floats) -> Floats:
        points, growth = box.points(t)
        values = integrand(points) * growth[:, None]
        top = np.abs(values).max(0)
        if not np.isfinite(top).all():
            raise ValueError("non-finite function value from 'f'")
        if (higher := top > tops).any():
            if not tops.any():  # judged from the first rule alone
                cancelled[:] = np.abs(values).mean(0) - np.abs(values.mean(0))
            tops[higher], highest[higher] = top[higher], t[np.abs(values).argmax(0)[higher]]
        return values

    # Product rules converge fastest in few dimensions, but their size grows exponentially.
    rule: Any = "gk15" if size <= 2 else "genz-malik"
    nodes = 15**size if size <= 2 else 2**size + 2 * size * (size + 1) + 1
    splits = math.ceil(budget / (2 * nodes * 2**size))
    found = cubature(
        substituted,
        box.lower,
        box.upper,
        rule=rule,
        rtol=rtol,
        atol=atol,
        max_subdivisions=splits,
        points=box.corners,
    )
    gross = np.maximum(sum(np.abs(region.estimate) for region in found.regions), cancelled * volume)
    return _Found(
        found.estimate, found.error, found.status == "converged", box.points(highest)[0], tops * volume, gross
    )


def _second_look(
    f: Function,
    integrand: Callable[[Floats], Floats],
    k: int,
    first: _Found,
    lower: Floats,
    upper: Floats,
    tol: float,
    budget: int,
) -> tuple[float, float, bool] | None:
    """The k-th value's integral, error and convergence, found around its peak, if the first is 1% wrong."""
    value, error = first.integral[k], first.error[k]
    broad = first.gross[k] > 0.03 * 0.25 ** (lower.size - 1) * first.tops[k]
    if broad and error < first.gross[k] / 100 and lower.size > 1:
        return None

    def defined(points: Floats) -> Floats:
        values = integrand(points)[:, k : k + 1]
        return np.where(np.isfinite(values), values, 0.0)

    def height(points: Floats) -> Floats:
        return np.abs(defined(points)[:, 0])

    mute = muted.set(True)
    try:
        if lower.size == 1:  # where `integrate` searches more widely, and costs little
            line = integrate(
                lambda x: integrand(x[:, None].copy())[:, k], lower[0], upper[0], rel_tol=max(tol, 1e-12)
            )
            second, noise = (
                (line.value, line.abs_error, True),
                tol * abs(line.value) + EPSILON * first.gross[k],
            )
        else:
            start = first.highest[k] if first.tops[k] else scan(height, lower, upper, likely_places(f))
            if start is None:
                return None
            centre, width = climb(height, start, lower, upper)
            noise = tol * height(centre[None].copy())[0] * width.prod() / 100
            found = _cubature(defined, 1, Substitution(lower, upper, centre, width), tol, noise / 10, budget)
            second = found.integral[0], found.error[0], found.converged
    except Exception:  # R never goes to these points, so the function need not work there
        return None
    finally:
        muted.reset(mute)
    return second if abs(second[0] - value) > max(abs(second[0]) / 100, second[1], noise) else None
