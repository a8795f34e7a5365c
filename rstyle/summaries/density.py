"""Kernel density estimates, by linear binning and a fast convolution (Silverman 1982)."""

import functools
import inspect
import math
from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np

from rstyle.engine.threads import map_chunks
from rstyle.language.call_text import code_or_name
from rstyle.maths.pretty import evenly_spaced
from rstyle.printing.argument_text import argument_text
from rstyle.printing.layouts import console_text
from rstyle.strings.c_formats import formatC
from rstyle.summaries.bandwidths import bandwidth
from rstyle.summaries.samples import PIECE, as_sample, complete_sample, finite_part
from rstyle.summaries.summary import summarise_columns
from rstyle.values.attributes import classed
from rstyle.values.coerce import (
    Floats,
    Numbers,
    as_choice,
    as_count,
    as_finite,
    as_flag,
    as_number,
    as_vector,
)
from rstyle.values.conditions import warn
from rstyle.values.generics import method
from rstyle.values.results import Density
from rstyle.values.rlist import RList
from rstyle.values.scalars import LazyText
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

MOST_POINTS = 1 << 24


class Kernel(NamedTuple):
    """A density on (-1, 1), except for the Gaussian, which is given in units of two standard deviations."""

    shape: Callable[[Floats], Floats]
    reach: float  # the unit of `shape`, in standard deviations
    roughness: float  # the integral of the square, at variance one
    bounded: bool = True

    def at(self, distances: Floats, bw: float) -> Floats:
        """The kernel with standard deviation `bw`, at non-negative distances."""
        unit = bw * self.reach
        heights = self.shape(distances / unit) / unit
        return np.where(distances < unit, heights, 0.0) if self.bounded else heights


_COSINE_VARIANCE, _OPTCOSINE_VARIANCE = 1 / 3 - 2 / math.pi**2, 1 - 8 / math.pi**2
KERNELS = {
    "gaussian": Kernel(
        lambda u: np.exp(-2 * u * u) * math.sqrt(2 / math.pi), 2, 0.5 / math.sqrt(math.pi), False
    ),
    "epanechnikov": Kernel(lambda u: 0.75 * (1 - u * u), math.sqrt(5), 0.6 / math.sqrt(5)),
    "rectangular": Kernel(lambda u: np.full_like(u, 0.5), math.sqrt(3), math.sqrt(3) / 6),
    "triangular": Kernel(lambda u: 1 - u, math.sqrt(6), math.sqrt(6) / 9),
    "biweight": Kernel(lambda u: 15 / 16 * (1 - u * u) ** 2, math.sqrt(7), 5 * math.sqrt(7) / 49),
    "cosine": Kernel(
        lambda u: (1 + np.cos(math.pi * u)) / 2, _COSINE_VARIANCE**-0.5, 0.75 * _COSINE_VARIANCE**0.5
    ),
    "optcosine": Kernel(
        lambda u: math.pi / 4 * np.cos(math.pi / 2 * u),
        _OPTCOSINE_VARIANCE**-0.5,
        math.pi**2 / 16 * _OPTCOSINE_VARIANCE**0.5,
    ),
}


class _Call(LazyText):
    """The call of `density` as R records it, looked up when shown."""

    def __init__(self) -> None:
        self.arguments = {name: argument_text("density", *place) for name, place in _PARAMETERS.items()}

    def __repr__(self) -> str:
        given = {name: text for name, text in self.arguments.items() if name == "x" or text.node()}
        return f"density.default({', '.join(f'{name} = {text}' for name, text in given.items())})"

    def value(self) -> Any:
        return code_or_name(repr(self))


@method("print", "density")
def _density_text(x: RList, digits: int | None = None, **_: Any) -> str:
    data = f"Data: {x.data_name} ({x.n} obs.);\tBandwidth 'bw' = {formatC(x.bw, digits)}"
    columns = summarise_columns(Vector(np.column_stack([x.x, x.y]), dimnames=(None, ["x", "y"])), None)
    call = x._values[x._position("call")]  # as it was written, which may not be R
    return f"\nCall:\n\t{call}\n\n{data}\n\n{console_text(columns)}"


def _binned(values: Floats, weights: Floats | None, low: float, step: float, size: int) -> Floats:
    """Each value's weight, shared between the two nearest of `size` grid points."""

    def share(start: int, stop: int) -> Floats:
        with np.errstate(over="ignore"):
            place = values[start:stop] - low
            place /= step
        place += 1  # a spare point at each end takes what is off the grid
        place.clip(0, size + 1, out=place)
        left = place.astype(np.intp)
        place -= left
        weight = None if weights is None else weights[start:stop]
        moved = np.bincount(left, place if weight is None else place * weight, size + 2)
        return (np.bincount(left, weight, size + 2) - moved)[1:-1] + moved[:-2]

    return functools.reduce(np.add, map_chunks(share, values.size, max(PIECE // 2, 16 * size)))


def _smoothed(mass: Floats, kernel: Kernel, bw: float, step: float) -> Floats:
    """The masses convolved with the kernel, on a circle twice as long so that nothing wraps round."""
    half = kernel.at(np.arange(mass.size + 1, dtype=np.float64) * step, bw)
    spectrum = np.fft.rfft(mass, 2 * mass.size) * np.fft.rfft(np.concatenate([half, half[-2:0:-1]]))
    return np.maximum(np.fft.irfft(spectrum)[: mass.size], 0)


def _kept_weights(weights: Numbers, x: Floats, subdensity: bool) -> Floats:
    """The weights of the finite values. If they summed to one, they still do without those of the NAs."""
    given = as_vector(weights, "weights")
    if given.size != x.size:
        raise ValueError(f"'x' and 'weights' must have the same length, not {x.size} and {given.size}")
    present = given[~np.isnan(x)]
    if not (np.isfinite(present) & (present >= 0)).all():
        raise ValueError("'weights' must be finite and not negative")
    if present.size < given.size and math.isclose(given.sum(), 1, rel_tol=1.5e-8) and present.any():
        return given[np.isfinite(x)] / present.sum()  # type: ignore[no-any-return]
    if not subdensity and not math.isclose(present.sum(), 1, rel_tol=1.5e-8):
        warn("sum(weights) != 1  -- will not get true density")
    return given[np.isfinite(x)]


@traits(
    "list",
    fields={"x y": "vector", "bw": "number"},
    unless="give_Rkern",
    shows=dict.fromkeys(["x", "bw", "adjust", "kernel", "weights", "width", "n", "from_", "to", "cut"], ""),
)
def density(
    x: Numbers = (),
    bw: float | str = "nrd0",
    adjust: float = 1,
    kernel: str = "gaussian",
    weights: Numbers | None = None,
    window: str | None = None,
    width: float | str | None = None,
    give_Rkern: bool = False,
    subdensity: bool = False,
    warnWbw: bool | None = None,
    n: int = 512,
    from_: float | None = None,
    to: float | None = None,
    cut: float = 3,
    ext: float = 4,
    old_coords: bool = False,
    na_rm: bool = False,
) -> Density:
    """A kernel estimate of the density, at `n` points that reach `cut` bandwidths beyond the data.

    The kernel's standard deviation is `adjust` times `bw`, a number or a rule: "nrd0", "nrd", "ucv", "bcv",
    "SJ" or "SJ-dpi". `kernel` (or `window`) is "gaussian", "epanechnikov", "rectangular", "triangular",
    "biweight", "cosine" or "optcosine". `width` is S's way to give `bw`, as the kernel's whole support.
    `weights` should sum to one unless `subdensity`. `give_Rkern` returns the integral of the kernel's
    square. `old_coords` gives the slightly too large values of R before 4.4.

    >>> d = density(c(3, 4, 4, 5, 9))
    >>> print_(c(d.bw, d.x[which_max(d.y)]), digits=3)
    [1] 0.487 4.001
    """
    smoother = KERNELS[
        as_choice(window if window and kernel == "gaussian" else kernel, "kernel", list(KERNELS))
    ]
    if as_flag(give_Rkern, "give_Rkern"):
        return cast(Density, np.float64(smoother.roughness))
    sample = complete_sample(x, na_rm)
    values, least, greatest = finite_part(sample)
    masses = (
        None if weights is None else _kept_weights(weights, as_sample(x), as_flag(subdensity, "subdensity"))
    )
    if width is not None and isinstance(bw, str) and bw == "nrd0":
        bw = width if isinstance(width, str) else as_number(width, "width") / (2 * smoother.reach)
    if (
        masses is not None
        and isinstance(bw, str)
        and ((masses != masses[:1]).any() if warnWbw is None else warnWbw)
    ):
        warn("Selecting bandwidth *not* using 'weights'")
    spread = bandwidth(as_number(adjust, "adjust") * bandwidth(bw, values), values)
    start = as_finite(least - as_number(cut, "cut") * spread if from_ is None else from_, "from_")
    end = as_finite(greatest + as_number(cut, "cut") * spread if to is None else to, "to")
    if not 1 <= (count := as_count(n, "n")) <= MOST_POINTS:
        raise ValueError(f"'n' must be between 1 and {MOST_POINTS:,}, not {count}")

    size, margin = max(512, 1 << (count - 1).bit_length()), as_finite(ext, "ext") * spread
    low, high = start - margin, end + margin
    step = (high - low) / (size - 1)
    if not 0 < step < math.inf:
        raise ValueError(f"'from_' ({start:g}) and 'to' ({end:g}) must span a finite range, in that order")
    mass = _binned(values, masses, low, step, size) / (max(sample.size, 1) if masses is None else 1)
    kernel_step = 2 * (high - low) / (2 * size - 1) if as_flag(old_coords, "old_coords") else step
    points = evenly_spaced(start, end, count - 1)
    with np.errstate(all="ignore"):
        heights = np.interp(
            points, evenly_spaced(low, high, size - 1), _smoothed(mass, smoother, spread, kernel_step)
        )
    call = _Call()
    fields = (
        points,
        heights,
        np.float64(spread),
        sample.size,
        bool(old_coords),
        call,
        call.arguments["x"],
        False,
    )
    return cast(
        Density,
        classed(RList(fields, ["x", "y", "bw", "n", "old.coords", "call", "data.name", "has.na"]), "density"),
    )


_PARAMETERS = {
    name.rstrip("_").replace("_", "."): (position, name)
    for position, name in enumerate(inspect.signature(density).parameters)
}
