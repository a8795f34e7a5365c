"""Curves that find their own starting values, from a transformation that makes them nearly straight.

The guess is then refined on the mean response at each input (Pinheiro and Bates 2000, appendix C).
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rstyle.models.nonlinear.iteration import Control, FitError, PartlyLinear, gauss_newton
from rstyle.values.coerce import Floats, Numbers, Result, as_numbers
from rstyle.values.quiet import quietly
from rstyle.values.traits import pure
from rstyle.values.vector import Vector


def _line(x: Floats, y: Floats) -> tuple[Any, Any]:
    """The intercept and slope of least squares, through the finite points."""
    x, y = x[usable := np.isfinite(x) & np.isfinite(y)], y[usable]
    centre = x.sum() / x.size
    slope = (x - centre) @ y / ((x - centre) @ (x - centre))
    return y.sum() / y.size - slope * centre, slope


def _refined(columns: Callable[..., list[Any]], y: Floats, start: list[Any], trace: bool) -> list[Any]:
    """The parameters of the columns, and then their multipliers."""
    problem = PartlyLinear(lambda theta: np.column_stack(np.broadcast_arrays(*columns(*theta))), y)
    point = gauss_newton(problem, np.array(start), Control(), trace).point
    return [*point.theta, *point.linear]


def _logit_line(x: Floats, y: Floats) -> tuple[Any, Any]:
    shares = (y - y.min() + 0.05 * np.ptp(y)) / (1.1 * np.ptp(y))
    return _line(np.log(shares / (1 - shares)), x)


def _far_level(y: Floats) -> Any:
    """A guess at the asymptote: a little beyond the extreme that the last response is nearer to."""
    low, high = y.min(), y.max()
    return high + (high - low) / 8 if high - y[-1] < y[-1] - low else low - (high - low) / 8


def _logis(x: Any, Asym: Any, xmid: Any, scal: Any) -> Any:
    return Asym / (1 + np.exp((xmid - x) / scal))


def _start_logis(x: Floats, y: Floats, trace: bool) -> list[Any]:
    xmid, scal, Asym = _refined(lambda m, s: [_logis(x, 1, m, s)], y, [*_logit_line(x, y)], trace)
    return [Asym, xmid, scal]


def _fpl(x: Any, A: Any, B: Any, xmid: Any, scal: Any) -> Any:
    return A + _logis(x, B - A, xmid, scal)


def _start_fpl(x: Floats, y: Floats, trace: bool) -> list[Any]:
    xmid, scal = _logit_line(x, y)
    start = [xmid, np.log(abs(scal))]
    xmid, log_scal, A, rise = _refined(lambda m, s: [1, _logis(x, 1, m, np.exp(s))], y, start, trace)
    return [A, A + rise, xmid, np.exp(log_scal)]


def _micmen(x: Any, Vm: Any, K: Any) -> Any:
    return Vm * x / (K + x)


def _start_micmen(x: Floats, y: Floats, trace: bool) -> list[Any]:
    intercept, slope = _line(1 / x, 1 / y)
    return _refined(lambda K: [_micmen(x, 1, K)], y, [abs(slope / intercept)], trace)[::-1]


def _asymp(x: Any, Asym: Any, R0: Any, lrc: Any) -> Any:
    return Asym + (R0 - Asym) * np.exp(-np.exp(lrc) * x)


def _start_asymp(x: Floats, y: Floats, trace: bool) -> list[Any]:
    start = np.log(abs(_line(x, np.log(abs(y - _far_level(y))))[1]))
    lrc, Asym, R0 = _refined(lambda lrc: [_asymp(x, 1, 0, lrc), _asymp(x, 0, 1, lrc)], y, [start], trace)
    return [Asym, R0, lrc]


def _asymp_orig(x: Any, Asym: Any, lrc: Any) -> Any:
    return _asymp(x, Asym, 0, lrc)


def _start_asymp_orig(x: Floats, y: Floats, trace: bool) -> list[Any]:
    rates = np.log(1 - y / _far_level(y)) / x
    start = np.log(abs(rates[np.isfinite(rates)].mean()))
    return _refined(lambda lrc: [_asymp_orig(x, 1, lrc)], y, [start], trace)[::-1]


def _gompertz(x: Any, Asym: Any, b2: Any, b3: Any) -> Any:
    return Asym * np.exp(-b2 * b3**x)


def _start_gompertz(x: Floats, y: Floats, trace: bool) -> list[Any]:
    top, first, lrc = _start_asymp(x[y > 0], np.log(y[y > 0]), False)
    start = [top - first, np.exp(-np.exp(lrc))]
    b2, b3, Asym = _refined(lambda b2, b3: [_gompertz(x, 1, b2, b3)], y, start, trace)
    return [Asym, b2, b3]


class SelfStarting(NamedTuple):
    parameters: tuple[str, ...]
    curve: Callable[..., Any]
    guess: Callable[[Floats, Floats, bool], list[Any]]

    def start(self, x: Floats, y: Floats, trace: bool) -> list[Any]:
        inputs, groups = np.unique(x, return_inverse=True)
        if inputs.size <= len(self.parameters) or not np.ptp(y):
            raise ValueError(
                f"too few distinct values of the input or response for {len(self.parameters)} parameters"
            )
        try:
            return self.guess(inputs, np.bincount(groups, y) / np.bincount(groups), trace)
        except FitError as error:
            raise FitError(f"no starting values were found: {error}") from None

    def gradient(self, x: Floats, theta: Floats) -> Any:
        """A tiny imaginary step gives each derivative to full precision (Squire and Trapp 1998)."""
        steps = 1e-100j * np.eye(theta.size)
        return np.array([self.curve(x, *(theta + step)).imag * 1e100 for step in steps]).T


MODELS = {
    "SSlogis": SelfStarting(("Asym", "xmid", "scal"), _logis, _start_logis),
    "SSfpl": SelfStarting(("A", "B", "xmid", "scal"), _fpl, _start_fpl),
    "SSmicmen": SelfStarting(("Vm", "K"), _micmen, _start_micmen),
    "SSasymp": SelfStarting(("Asym", "R0", "lrc"), _asymp, _start_asymp),
    "SSasympOrig": SelfStarting(("Asym", "lrc"), _asymp_orig, _start_asymp_orig),
    "SSgompertz": SelfStarting(("Asym", "b2", "b3"), _gompertz, _start_gompertz),
}


def _values(name: str, *arguments: Numbers) -> Result:
    model = MODELS[name]
    result = quietly(model.curve, *map(as_numbers, arguments, ("input", *model.parameters)))
    return Vector(result) if np.ndim(result) else result


@pure
def SSlogis(input: Numbers, Asym: Numbers, xmid: Numbers, scal: Numbers) -> Result:
    """The logistic curve Asym / (1 + exp((xmid - input) / scal)). In `nls` it needs no `start`.

    >>> print_(SSlogis(c(1, 2), 3, 1, 1))
    [1] 1.500000 2.193176
    """
    return _values("SSlogis", input, Asym, xmid, scal)


@pure
def SSfpl(input: Numbers, A: Numbers, B: Numbers, xmid: Numbers, scal: Numbers) -> Result:
    """The logistic curve from `A` on the left to `B` on the right. In `nls` it needs no `start`.

    >>> print_(SSfpl(c(1, 2), 1, 3, 1, 1))
    [1] 2.000000 2.462117
    """
    return _values("SSfpl", input, A, B, xmid, scal)


@pure
def SSmicmen(input: Numbers, Vm: Numbers, K: Numbers) -> Result:
    """Michaelis and Menten's curve Vm * input / (K + input). In `nls` it needs no `start`.

    >>> print_(SSmicmen(c(1, 3), 8, 1))
    [1] 4 6
    """
    return _values("SSmicmen", input, Vm, K)


@pure
def SSasymp(input: Numbers, Asym: Numbers, R0: Numbers, lrc: Numbers) -> Result:
    """The curve from `R0` at 0 towards `Asym`, at the rate exp(lrc). In `nls` it needs no `start`.

    >>> print_(SSasymp(c(0, 1), 5, 2, 0))
    [1] 2.000000 3.896362
    """
    return _values("SSasymp", input, Asym, R0, lrc)


@pure
def SSasympOrig(input: Numbers, Asym: Numbers, lrc: Numbers) -> Result:
    """The curve from the origin towards `Asym`, at the rate exp(lrc). In `nls` it needs no `start`.

    >>> print_(SSasympOrig(c(0, 1), 5, 0))
    [1] 0.000000 3.160603
    """
    return _values("SSasympOrig", input, Asym, lrc)


@pure
def SSgompertz(x: Numbers, Asym: Numbers, b2: Numbers, b3: Numbers) -> Result:
    """Gompertz's curve Asym * exp(-b2 * b3^x). In `nls` it needs no `start`.

    >>> print_(SSgompertz(c(0, 1), 5, 2, 0.5))
    [1] 0.6766764 1.8393972
    """
    return _values("SSgompertz", x, Asym, b2, b3)
