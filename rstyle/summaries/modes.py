"""Estimates of the mode, as in the R package modeest."""

import inspect
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.summaries.bandwidths import bandwidth
from rstyle.summaries.density import KERNELS, density
from rstyle.summaries.moments import average
from rstyle.summaries.quantiles import middle, midpoint
from rstyle.summaries.samples import complete_sample, map_pieces
from rstyle.values.atoms import as_array, as_value, missing, mode_of, type_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Floats, Numbers, as_choice, as_count, as_flag, as_number
from rstyle.values.conditions import warn
from rstyle.values.keywords import unknown_keyword
from rstyle.values.scalars import Remembering
from rstyle.values.shaping import flat
from rstyle.values.traits import pure
from rstyle.values.vector import new_vector

_TIE_ACTIONS: dict[str, Callable[[Any], Any]] = {"mean": np.mean, "median": np.median, "min": min, "max": max}


class Mode(Remembering):
    """A number that is also its own field `M`, where older versions of modeest kept the estimate."""

    @property
    def M(self) -> np.float64:
        return np.float64(self)


def _steps(n: int, bw: float | None, k: int | None = None) -> int:
    """How many steps between sorted values span the share `bw` of them."""
    if k is not None:
        if not (steps := as_count(k, "k")) < n:
            raise ValueError(f"'k' must be less than the number of values, {n}")
        return steps
    if not 0 < (share := 0.5 if bw is None else as_number(bw, "bw")) <= 1:
        raise ValueError(f"'bw' must be above 0 and at most 1, not {share:g}")
    return math.ceil(share * n) - 1


def _densest(ordered: Floats, steps: int, tie_action: str, tie_limit: float) -> Floats:
    """The shortest run of steps + 1 sorted values."""
    widths = ordered[steps:] - ordered[: ordered.size - steps]
    starts = np.flatnonzero(widths == widths.min())
    if starts[-1] - starts[0] > ordered.size * tie_limit:
        warn("the shortest intervals are tied and far apart: the distribution could be multimodal")
    start = int(_TIE_ACTIONS[as_choice(tie_action, "tie_action", list(_TIE_ACTIONS))](starts))
    return ordered[start : start + steps + 1]


def _half_sample(
    ordered: Floats, bw: float | None, tie_action: str = "mean", tie_limit: float = 0.05
) -> float:
    """Robertson and Cryer (1974): keep the shortest half of the sample, again and again."""
    while ordered.size > 3 and ordered[0] < ordered[-1]:
        ordered = _densest(ordered, min(_steps(ordered.size, bw), ordered.size - 2), tie_action, tie_limit)
    if ordered.size == 3 and (lean := 2 * ordered[1] - ordered[0] - ordered[2]):
        ordered = ordered[:2] if lean < 0 else ordered[1:]
    return middle(ordered[:3])


def _shortest_half(ordered: Floats, bw: float | None, k: int | None, tie_action: str) -> Floats:
    return _densest(ordered, _steps(ordered.size, bw, k), tie_action, math.inf)


def _venter(ordered: Floats, bw: float | None, k: int | None = None, tie_action: str = "mean") -> float:
    """Venter (1967): the midpoint of the shortest half."""
    half = _shortest_half(ordered, bw, k, tie_action)
    return midpoint(half[0], half[-1])


def _shorth(ordered: Floats, bw: float | None, k: int | None = None, tie_action: str = "mean") -> float:
    """Andrews and others (1972): the mean of the shortest half."""
    return average(_shortest_half(ordered, bw, k, tie_action))


def _grenander(ordered: Floats, bw: float | None, k: int | None = None, p: float | None = None) -> float:
    """Grenander (1965): the runs' midpoints, weighted by their widths to the power -p."""
    if p is None:
        raise ValueError("Grenander's estimate needs the power 'p'")
    steps = _steps(ordered.size, bw, k)
    starts, ends = ordered[: ordered.size - steps], ordered[steps:]
    weights = (ends - starts) ** -as_number(p, "p")
    return float(np.sum((starts + ends) * weights) / (2 * weights.sum()))


def _mean_shift(
    ordered: Floats,
    bw: float | str | None,
    par: float | None = None,
    iter: int = 1000,
    tolerance: float = 2.0**-26,
) -> float:
    """Fukunaga and Hostetler (1975): climb the Gaussian kernel estimate, from `par` or else the shorth."""
    width = bandwidth("nrd0" if bw is None else bw, ordered)
    place = _shorth(ordered, None) if par is None else as_number(par, "par")

    def moments(piece: Floats) -> tuple[float, float]:
        weights = KERNELS["gaussian"].at(piece - place, width)
        return weights.sum(), (weights * piece).sum()

    for _ in range(as_count(iter, "iter")):
        mass, moment = np.sum(map_pieces(moments, ordered), axis=0)
        place, before = moment / mass, place
        if not abs(place - before) > tolerance * abs(before):
            break
    return place


def _parzen(ordered: Floats, bw: float | str | None, kernel: str = "gaussian") -> float:
    """Parzen (1962): where the kernel density estimate is highest, sought on a grid and then refined."""
    from rstyle.solvers.optimize import optimize

    estimate = density(ordered, "nrd0" if bw is None else bw, kernel=kernel)
    smoother = KERNELS[as_choice(kernel, "kernel", list(KERNELS))]
    top, step = estimate.x[estimate.y.argmax()], estimate.x[1] - estimate.x[0]

    def height(offset: float) -> float:
        place = top + offset * step
        return math.fsum(
            map_pieces(lambda piece: smoother.at(abs(piece - place), estimate.bw).sum(), ordered)
        )

    return float(top + step * optimize(height, (-2, 2), maximum=True, tol=1e-6).maximum)


_ESTIMATORS: dict[str, Callable[..., float]] = {
    "hsm": _half_sample,
    "venter": _venter,
    "shorth": _shorth,
    "grenander": _grenander,
    "meanshift": _mean_shift,
    "parzen": _parzen,
    "kernel": _parzen,
}


@pure
def mfv(x: Any, na_rm: bool = False) -> Any:
    """The most frequent values, in order.

    >>> print_(mfv(c(1, 2, 2, 5, 5)))
    [1] 2 5
    """
    value = flat(as_value(x))
    absent = missing(value)
    if absent.any() and not as_flag(na_rm, "na_rm"):
        raise ValueError("'x' contains missing values")
    items = value.codes if isinstance(value, Factor) else np.asarray(as_array(value))
    distinct, counts = np.unique(items[~absent], return_counts=True)
    modes = distinct[counts == counts.max(initial=0)]
    return value.recoded(modes) if isinstance(value, Factor) else new_vector(modes, as_array(value)._type)


@pure
def mlv(x: Numbers, bw: Any = None, method: str | None = None, na_rm: bool = False, **settings: Any) -> Any:
    """The most likely value: an estimate of the mode, which is also its field `M`.

    | method | estimate | `bw` | settings |
    |---|---|---|---|
    | "hsm" | the half-sample mode | share kept, 1/2 | `tie_action`, `tie_limit` |
    | "shorth", "venter" | mean, midpoint of the shortest half | share kept, 1/2 | `k`, `tie_action` |
    | "grenander" | weighted mean of short runs | share in a run, 1/2 | `k`, `p` |
    | "parzen" | the kernel estimate's peak | bandwidth, "nrd0" | `kernel` |
    | "meanshift" | the peak uphill of `par` | bandwidth, "nrd0" | `par`, `iter`, `tolerance` |
    | "mfv" | the most frequent values | | |

    With no method, integers, strings and factors get "mfv", and other numbers "shorth" and a warning.

    >>> print_(mlv(c(1, 2, 2.2, 2.3, 5, 9, 9.5), method="hsm").M)
    [1] 2.25
    """
    if method is None:
        value = as_value(x)
        method = "shorth" if type_of(value) == "double" else "mfv"
        if method == "shorth":
            warn("'method' is missing: the data are taken to be continuous, and 'shorth' is used")
    method = as_choice(str(method).lower(), "method", [*_ESTIMATORS, "mfv"])
    known = [] if method == "mfv" else list(inspect.signature(_ESTIMATORS[method]).parameters)[2:]
    for keyword in settings.keys() - set(known):
        raise unknown_keyword("mlv", keyword, ["bw", "method", "na_rm", *known])
    if method == "mfv":
        if bw is not None:
            raise ValueError("'bw' has no meaning for the most frequent value")
        modes = mfv(x, na_rm)
        return Mode(modes[0]) if modes.size == 1 and mode_of(modes) == "numeric" else modes
    ordered = np.sort(complete_sample(x, na_rm))
    if not ordered.size or not (math.isfinite(ordered[0]) and math.isfinite(ordered[-1])):
        raise ValueError("'x' must have one or more values, all finite")
    with np.errstate(all="ignore"):
        return Mode(_ESTIMATORS[method](ordered, bw, **settings))
