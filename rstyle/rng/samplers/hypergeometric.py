"""Hypergeometric draws: algorithms HIN and H2PE of Kachitvichyanukul and Schmeiser (1985).

Journal of Statistical Computation and Simulation 22. Both count the rarer colour in the smaller of
the sample and the remainder, and serve parameters below 2^31 - 1.
"""

from typing import Any, NamedTuple

import numpy as np

from rstyle.engine.kernel import inline_kernel
from rstyle.engine.scalar import exp, floor, log, sqrt
from rstyle.rng.stream import Stream, uniform
from rstyle.special.log_gamma import LOG_SQRT_2PI


class Urn(NamedTuple):
    """An urn reduced by symmetry, so that its count can be zero."""

    rare: float
    common: float
    drawn: float


class HypergeometricSetup(NamedTuple):
    urn: Urn
    offset: float  # the answer is offset + sign * count
    sign: float
    mode: float
    mass_at_zero: float  # for a mode below 10
    log_cells_at_mode: float  # the rest are for larger modes
    half_width: float  # of the rectangle
    left_rate: float
    right_rate: float
    left_area: float  # of the hat, without its right tail
    area: float


@inline_kernel
def _stirling_series(k: Any, log_k: Any) -> Any:
    """log k!, cut short as published. In a huge urn, the order of the additions shows in the draws."""
    return (k + 0.5) * log_k - k + (1.0 / 12.0 - 1.0 / 360.0 / (k * k)) / k + LOG_SQRT_2PI


_TABULATED = np.arange(8.0, 8192.0)
_LOG_FACTORIALS = np.append(
    np.log([1, 1, 2, 6, 24, 120, 720, 5040]), _stirling_series(_TABULATED, np.log(_TABULATED))
)


@inline_kernel
def _log_factorial(k: float) -> float:
    return float(_LOG_FACTORIALS[int(k)] if k < len(_LOG_FACTORIALS) else _stirling_series(k, log(k)))


@inline_kernel
def _less_log_cells(start: float, x: float, urn: Urn) -> float:
    """`start` less the log factorials of the two-by-two table whose first cell is x."""
    for cell in (x, urn.rare - x, urn.drawn - x, urn.common - urn.drawn + x):
        start -= _log_factorial(cell)
    return start


@inline_kernel
def hypergeometric_setup(white: float, black: float, drawn: float) -> HypergeometricSetup:
    total = white + black
    rare, common, k = min(white, black), max(white, black), min(drawn, total - drawn)
    urn = Urn(rare, common, k)
    if drawn + drawn >= total:
        offset, sign = (drawn - black, 1.0) if white > black else (white, -1.0)
    else:
        offset, sign = (drawn, -1.0) if white > black else (0.0, 1.0)
    mode = floor((k + 1.0) * (rare + 1.0) / (total + 2.0))
    if mode < 10.0:
        log_mass = _log_factorial(common) + _log_factorial(total - k) - _log_factorial(common - k)
        mass = exp(log_mass - _log_factorial(total))
        mean = k * rare / max(total, 1.0)
        if mean < 0.005 and abs(1.0 - mass - mean) > 0.01 * mean:
            mass = exp(-mean)  # in a huge urn, the logarithms' rounding swamps the chance of any rare ball
        return HypergeometricSetup(urn, offset, sign, mode, mass, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    half_width = floor(1.5 * sqrt((total - k) * k * rare * common / (total - 1.0) / total / total)) + 0.5
    left, right = mode + 0.5 - half_width, mode + 0.5 + half_width
    at_mode = -_less_log_cells(0.0, mode, urn)
    left_rate = -log(left * (common - k + left) / (rare - left + 1.0) / (k - left + 1.0))
    right_rate = -log((rare - right + 1.0) * (k - right + 1.0) / right / (common - k + right))
    left_area = 2.0 * half_width + exp(_less_log_cells(at_mode, left, urn)) / left_rate
    area = left_area + exp(_less_log_cells(at_mode, right - 1.0, urn)) / right_rate
    return HypergeometricSetup(
        urn, offset, sign, mode, 0.0, at_mode, half_width, left_rate, right_rate, left_area, area
    )


@inline_kernel
def hypergeometric_draw(stream: Stream, setup: HypergeometricSetup) -> float:
    """The number of white balls in one sample. A certain outcome uses no uniform."""
    if setup.urn.rare == 0.0 or setup.urn.drawn == 0.0:
        return setup.offset
    count = _by_inversion(stream, setup) if setup.mode < 10.0 else _by_rejection(stream, setup)
    return setup.offset + setup.sign * count


@inline_kernel
def _mass_ratio(x: float, urn: Urn) -> float:
    """The mass at x + 1 over that at x."""
    return (urn.rare - x) * (urn.drawn - x) / ((x + 1.0) * (urn.common - urn.drawn + x + 1.0))


@inline_kernel
def _by_inversion(stream: Stream, setup: HypergeometricSetup) -> float:
    while True:
        u = uniform(stream)
        count, mass, total = 0, setup.mass_at_zero, setup.mass_at_zero
        for i in range(12):  # as for the Poisson, the first steps take no branch
            count += u > total
            mass *= _mass_ratio(float(i), setup.urn)
            total += mass
        x = float(count)
        while u > total and mass > 0.0:
            mass *= _mass_ratio(x, setup.urn)
            total += mass
            x += 1.0
        if u <= total:
            return x


@inline_kernel
def _by_rejection(stream: Stream, setup: HypergeometricSetup) -> float:
    """The hat is a rectangle with two exponential tails."""
    mode, width = setup.mode, 2.0 * setup.half_width
    left = mode + 0.5 - setup.half_width
    while True:
        u = uniform(stream) * setup.area
        v = uniform(stream)
        if u < width:
            x = left + u
        elif u <= setup.left_area:
            x = left + log(v) / setup.left_rate
            v = v * (u - width) * setup.left_rate
        else:
            x = left + width - log(v) / setup.right_rate
            v = v * (u - setup.left_area) * setup.right_rate
        x = float(int(x))  # towards zero, so a candidate just below zero counts as zero
        if not 0.0 <= x <= min(setup.urn.rare, setup.urn.drawn):
            continue
        margin = _less_log_cells(setup.log_cells_at_mode, x, setup.urn) - log(v)
        if abs(margin) < 1e-3 and (mode < 100.0 or x <= 50.0):  # a close call, which R makes exactly
            ratio = 1.0
            for i in range(int(min(x, mode)), int(max(x, mode))):
                ratio *= _mass_ratio(float(i), setup.urn)
            margin = ratio - v if x > mode else 1.0 - v * ratio
        if margin >= 0.0:
            return x
