"""A zero of a function of one variable (Brent 1973, chapter 4)."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np

from rstyle.solvers.objective import (
    DEFAULT_TOLERANCE,
    EPSILON,
    LARGEST,
    Function,
    bind,
    finite_number,
    one_number,
)
from rstyle.solvers.optimize import end_points, positive_tolerance
from rstyle.values.coerce import Numbers, as_choice, as_count, as_flag, as_number
from rstyle.values.conditions import warn
from rstyle.values.results import Root
from rstyle.values.rlist import RList
from rstyle.values.scalars import NA_integer_
from rstyle.values.traits import traits

CROSSINGS = {"no": 0, "yes": 0, "downX": -1, "upX": 1}


class Zero(NamedTuple):
    root: float
    iterations: int
    precision: float
    converged: bool


@traits("list", calls={"f": "number"}, fields={"root": "number", "iter": "count"})
def uniroot(
    f: Function,
    interval: Numbers | None = None,
    *args: Any,
    lower: float | None = None,
    upper: float | None = None,
    f_lower: float | None = None,
    f_upper: float | None = None,
    extendInt: str = "no",
    check_conv: bool = False,
    tol: float = DEFAULT_TOLERANCE,
    maxiter: int = 1000,
    trace: int = 0,
    **kwargs: Any,
) -> Root:
    """Search an interval for a zero of `f`. Further arguments go to `f`.

    `f` must change sign between the ends, unless `extendInt` lets the interval grow: "yes" for any
    crossing, "upX" or "downX" for one in that direction. The result has `root`, `f_root`, `iter`,
    `init_it` (the steps spent on growing) and `estim_prec`.

    >>> print_(uniroot(lambda x: cos(x) - x, c(0, 1), tol=1e-9).root)
    [1] 0.7390851
    """
    f = bind(uniroot, f, args, kwargs)
    lower, upper = end_points(interval, lower, upper)
    extendInt = as_choice(extendInt, "extendInt", tuple(CROSSINGS))
    check_conv, tol = as_flag(check_conv, "check_conv"), positive_tolerance(tol)
    maxiter = as_count(maxiter, "maxiter")
    if maxiter < 1:
        raise ValueError("'maxiter' must be positive")
    with np.errstate(all="ignore"):
        bracket = _Bracket(f, [lower, upper], [f_lower, f_upper], maxiter, as_number(trace, "trace"))
        if extendInt != "no":
            bracket.extend(CROSSINGS[extendInt])
        if not bracket.changes_sign():
            raise ValueError(
                "did not succeed extending the 'interval' endpoints for f(lower) * f(upper) <= 0"
                if bracket.steps
                else "f() values at the end points of 'interval' not of opposite sign"
            )
        (lower, upper), (f_lower, f_upper) = bracket.ends, bracket.values
        zero = brent_zero(f, lower, upper, f_lower, f_upper, tol, maxiter)
        if not zero.converged:
            if check_conv:
                raise ValueError(f"_NOT_ converged in {maxiter} iterations ('maxiter')")
            warn(f"_NOT_ converged in {maxiter} iterations")
        root = np.float64(zero.root)
        steps, precision = zero.iterations + bracket.steps, np.float64(zero.precision)
        fields = [root, f(root), steps, bracket.steps or NA_integer_, precision]
        return cast(Root, RList(fields, ["root", "f.root", "iter", "init.it", "estim.prec"]))


class _Bracket:
    """An interval that can grow, by steps that double, until the function changes sign in it."""

    def __init__(
        self, f: Function, ends: list[float], known: list[float | None], limit: int, trace: float
    ) -> None:
        self.f, self.ends, self.limit, self.trace = f, ends, limit, trace
        self.steps = 0
        self.values = []
        for end, value, name in zip(ends, known, ("lower", "upper"), strict=True):
            self.values.append(self.evaluate(end) if value is None else as_number(value, f"f_{name}"))
            if math.isnan(self.values[-1]):
                raise ValueError(f"'f_{name}' = f({name}) is NA")

    def evaluate(self, x: float) -> float:
        return one_number(self.f(np.float64(x)), "f")

    def changes_sign(self) -> bool:
        left, right = self.values
        return left <= 0 <= right or right <= 0 <= left

    def extend(self, crossing: int) -> None:
        left, right = self.values
        if crossing * left <= 0 <= crossing * right if crossing else self.changes_sign():
            return
        if self.trace:
            print("search in [{:g},{:g}]".format(*self.ends), end="\n" if self.trace >= 2 else " ... ")
        strides = [sign * 0.01 * max(1e-4, abs(end)) for sign, end in zip((-1, 1), self.ends, strict=True)]
        if crossing:
            self.extend_one_end(0, strides[0], crossing)
            self.extend_one_end(1, strides[1], -crossing)
        else:
            self.extend_both_ends(strides)
        if 0 < self.trace < 2:
            print("extended to [{:g}, {:g}] in {} steps".format(*self.ends, self.steps))

    def extend_one_end(self, side: int, stride: float, wrong_sign: int) -> None:
        while wrong_sign * self.values[side] > 0:
            self.count_step()
            self.ends[side] += stride
            self.values[side] = self.evaluate(self.ends[side])
            stride *= 2
            if self.trace >= 2:
                print(f" .. modified {('lower', 'upper')[side]}: {self.ends[side]:g}")

    def extend_both_ends(self, strides: list[float]) -> None:
        while not self.changes_sign():
            self.count_step()
            for side in (0, 1):
                end = self.ends[side] + strides[side]
                value = self.evaluate(end) if math.isfinite(end) else math.nan
                if math.isnan(value):  # outside the function's domain: stay, and try a shorter stride
                    strides[side] /= 2
                else:
                    self.ends[side], self.values[side] = end, value
                    strides[side] *= 2
            if self.trace >= 2:
                print(" .. modified lower,upper: ({:15g},{:15g})".format(*self.ends))

    def count_step(self) -> None:
        if self.steps == self.limit:
            raise ValueError(f"no sign change found in {self.limit} iterations of extending 'interval'")
        self.steps += 1


def brent_zero(
    f: Callable[[Any], object],
    lower: float,
    upper: float,
    f_lower: float,
    f_upper: float,
    tol: float = DEFAULT_TOLERANCE,
    maxiter: int = 1000,
) -> Zero:
    """Bisection, with a secant or inverse quadratic step whenever that is safe."""
    if f_lower == 0 or f_upper == 0:
        return Zero(lower if f_lower == 0 else upper, 0, 0.0, True)
    best, f_best = upper, max(-LARGEST, min(f_upper, LARGEST))
    last, f_last = lower, max(-LARGEST, min(f_lower, LARGEST))
    across, f_across = last, f_last  # the zero lies between `best` and `across`
    for iteration in range(maxiter + 1):
        last_step = best - last
        if abs(f_across) < abs(f_best):
            last, best, across = best, across, best
            f_last, f_best, f_across = f_best, f_across, f_best
        least_step = 2 * EPSILON * abs(best) + tol / 2
        width = across - best
        step = width / 2
        if abs(step) <= least_step or f_best == 0:
            return Zero(best, iteration, abs(width), True)

        if abs(last_step) >= least_step and abs(f_last) > abs(f_best):
            gain = f_best / f_last
            if last == across:
                shift, scale = width * gain, 1 - gain
            else:
                old, new = f_last / f_across, f_best / f_across
                shift = gain * (width * old * (old - new) - (best - last) * (new - 1))
                scale = (old - 1) * (new - 1) * (gain - 1)
            shift, scale = (shift, -scale) if shift > 0 else (-shift, scale)
            if shift < 0.75 * width * scale - abs(least_step * scale) / 2 and shift < abs(
                last_step * scale / 2
            ):
                step = shift / scale
        if abs(step) < least_step:
            step = least_step if step > 0 else -least_step

        last, f_last = best, f_best
        best += step
        f_best = finite_number(f(np.float64(best)))
        if (f_best > 0 and f_across > 0) or (f_best < 0 and f_across < 0):
            across, f_across = last, f_last
    return Zero(best, maxiter, abs(across - best), False)
