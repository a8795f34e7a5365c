"""Sample quantiles (Hyndman and Fan 1996) and the summaries built on them."""

import functools
import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.engine.kernel import kernel
from rstyle.strings.c_formats import formatC
from rstyle.summaries.ecdf import Ecdf
from rstyle.summaries.samples import as_sample, has_missing
from rstyle.summaries.selection import SORT_UP_TO, order_statistics
from rstyle.values.atoms import method_for
from rstyle.values.attributes import names_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA, Array, Floats, Integers, Numbers, as_count, as_flag, as_number, as_vector
from rstyle.values.number_text import format_numbers
from rstyle.values.quiet import quietly
from rstyle.values.recycle import recycle
from rstyle.values.settings import setting
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

EPSILON = sys.float_info.epsilon
QUARTILES = (0, 0.25, 0.5, 0.75, 1)

# Types 4 to 9 join the points ((k - a) / (n + 1 - a - b), x[k]).
_PLOTTING_POSITIONS = {4: (0, 1), 5: (0.5, 0.5), 6: (0, 0), 7: (1, 1), 8: (1 / 3, 1 / 3), 9: (3 / 8, 3 / 8)}


def _places(n: int, probs: Floats, type: int, fuzz: float) -> tuple[Floats, Array]:
    """For each probability: the 1-based rank at or below its quantile, and the weight of the next."""
    if type > 3:
        a, b = _PLOTTING_POSITIONS[type]
        place = a + probs * (n + 1 - a - b)
        rank = np.floor(place * (1 + fuzz) if fuzz else place)
        weight = place - rank
        return rank, np.where(weight < fuzz, 0.0, weight) if fuzz else weight
    place = n * probs - 0.5 * (type == 3)
    rank = np.floor(place * (1 + fuzz))
    past = place > rank
    if type == 3:
        return rank, 1.0 * ((place != rank) | (rank % 2 == 1))
    return rank, (past + 1) / 2 if type == 2 else 1.0 * past


def _blend(pairs: Floats, weight: Floats) -> Floats:
    lower, upper = pairs
    between = (1 - weight) * lower + weight * upper
    np.copyto(between, lower, where=(weight == 0) | (lower == upper))
    np.copyto(between, upper, where=weight == 1)
    return between  # type: ignore[no-any-return]


def quantiles_of(
    values: Floats,
    probs: Floats,
    type: int = 7,
    fuzz: float | None = None,
    pick: Callable[[Floats, Integers], Floats] = order_statistics,
) -> Floats:
    """The quantiles of values with no NaN. `pick` finds their order statistics."""
    if not values.size:
        return np.full(probs.size, NA)
    rank, weight = _places(values.size, probs, type, 4 * EPSILON * (type != 7) if fuzz is None else fuzz)
    ranks = np.minimum(np.maximum((rank - 1, rank), 0), values.size - 1).astype(np.int64)
    return quietly(_blend, pick(values, ranks), weight)  # type: ignore[no-any-return]


@functools.lru_cache(16)
def _percentages(probs: tuple[float, ...], digits: int) -> list[str]:
    percent = [100 * p for p in probs]
    texts = (
        formatC(percent, digits, 1, "fg").tolist() if len(probs) < 100 else format_numbers(percent, digits)
    )
    return [f"{text.strip()}%" if p == p else "" for p, text in zip(probs, texts, strict=True)]


def as_type(type: object, name: str = "type") -> int:
    """The number of a definition of quantiles."""
    number = as_number(type, name) if type != 7 else 7
    if number not in range(1, 10):
        raise ValueError(f"'{name}' must be a whole number from 1 to 9, not {number:g}")
    return int(number)


def _checked_sample(x: object, na_rm: bool) -> Floats:
    values = as_sample(() if x is None else x, na_rm)
    if not na_rm and has_missing(values):
        raise ValueError("'x' has missing values or NaN, which are not allowed unless 'na_rm' is True")
    return values


@traits("last")
def quantile(
    x: Numbers | Ecdf,
    probs: Numbers = QUARTILES,
    na_rm: bool = False,
    names: bool = True,
    type: int = 7,
    digits: int = 7,
    fuzz: float | None = None,
) -> Any:
    """The sample quantiles at `probs`, named by their percentages to `digits` digits.

    `type` picks one of Hyndman and Fan's nine definitions. `fuzz` guards n * probs against rounding, and is
    four machine epsilons except for type 7. x may be an `ecdf`, or for types 1 and 3 an ordered factor.

    >>> quantile(c(1, 2, 4, 8, 16), c(0.025, 0.5, 0.975))
     2.5%   50% 97.5%
      1.1   4.0  15.2
    """
    type = as_type(type)
    if own := method_for("quantile", x):
        return own(x, probs, na_rm, names, type, digits, fuzz)
    if isinstance(x, Factor):
        if not x.ordered or type not in (1, 3):
            raise TypeError("'x' may be a factor only if it is ordered and 'type' is 1 or 3")
        codes = quantile(np.where(x.codes < 0, NA, x.codes), probs, na_rm, names, type, digits, fuzz)
        return Factor(np.nan_to_num(codes, nan=-1), x.levels, True, names_of(codes))
    if isinstance(x, np.ndarray) and x.dtype.kind == "c":  # in order of the real parts, then the imaginary
        ordered = np.sort(np.asarray(x)[~np.isnan(x)])
        ranks = np.append(np.arange(ordered.size), np.full(x.size - ordered.size, NA))
        places = quantile(ranks, probs, na_rm, names, type, digits, fuzz)
        return Vector(np.interp(places, ranks[: ordered.size], ordered), names_of(places))
    if fuzz is not None and not 0 <= (fuzz := as_number(fuzz, "fuzz")) < 1:
        raise ValueError(f"'fuzz' must be a small non-negative number, not {fuzz:g}")
    values, wanted = _checked_sample(x.sample if isinstance(x, Ecdf) else x, na_rm), as_vector(probs, "probs")
    if np.count_nonzero((wanted >= 0) & (wanted <= 1)) == wanted.size:
        result = quantiles_of(values, wanted, type, fuzz)
    else:
        if ((wanted < -100 * EPSILON) | (wanted > 1 + 100 * EPSILON)).any():
            raise ValueError("'probs' must be between 0 and 1")
        wanted, known = wanted.clip(0, 1), ~np.isnan(wanted)
        result = wanted.copy()
        result[known] = quantiles_of(values, wanted[known], type, fuzz)
    if not as_flag(names, "names") or not wanted.size:
        return Vector(result)
    return Vector(result, _percentages(tuple(wanted.tolist()), setting("digits", digits)))


@kernel
def midpoint(lower: float, upper: float) -> float:
    """The mean of two numbers, even if their sum overflows."""
    total = lower + upper
    return total / 2 if math.isfinite(total) else lower / 2 + upper / 2


def middle(values: Floats) -> float:
    """The median of a flat array."""
    n = values.size
    if n > SORT_UP_TO:
        return (
            NA
            if has_missing(values)
            else midpoint(*order_statistics(values, np.array([n - 1, n]) // 2).tolist())
        )
    ordered = values.copy()
    ordered.sort()
    if not n or math.isnan(ordered.item(-1)):
        return NA
    return midpoint(ordered.item((n - 1) // 2), ordered.item(n // 2))


@traits("number")
def median(x: Numbers, na_rm: bool = False) -> np.float64:
    """The middle value, or the mean of the middle two.

    >>> print_(median(c(1, 2, 4, 100)))
    [1] 3
    """
    if own := method_for("median", x):
        return own(x, na_rm)  # type: ignore[no-any-return]
    return np.float64(middle(as_sample(x, na_rm)))


@traits("number")
def IQR(x: Numbers, na_rm: bool = False, type: int = 7) -> np.float64:
    """The distance between the quartiles.

    >>> print_(IQR(c(1, 2, 4, 8, 16)))
    [1] 6
    """
    lower, upper = quantiles_of(_checked_sample(x, na_rm), np.array([0.25, 0.75]), as_type(type)).tolist()
    return np.float64(upper - lower)


@traits("number")
def mad(
    x: Numbers,
    center: Numbers | None = None,
    constant: float = 1.4826,
    na_rm: bool = False,
    low: bool = False,
    high: bool = False,
) -> np.float64:
    """The median distance from `center`, which is by default the median, times `constant`.

    With `low` or `high`, the lower or higher of two middle distances is taken, and not their mean.

    >>> print_(mad(c(1, 2, 4, 8, 16)))
    [1] 4.4478
    """
    values, low, high = as_sample(x, na_rm), as_flag(low, "low"), as_flag(high, "high")
    if low and high:
        raise ValueError("'low' and 'high' cannot both be True")
    centre = middle(values) if center is None else as_vector(center, "center")
    if np.size(centre) != 1:
        values, centre = recycle(values, np.asarray(centre))
    distances = quietly(np.subtract, values, centre)
    np.abs(distances, out=distances)
    if (low or high) and values.size and not has_missing(distances):
        typical = order_statistics(distances, np.array([(values.size - low) // 2])).item()
    else:
        typical = middle(distances)
    return np.float64(as_number(constant, "constant") * typical)


@traits("vector")
def fivenum(x: Numbers, na_rm: bool = True) -> Any:
    """Tukey's five numbers: the minimum, lower hinge, median, upper hinge and maximum.

    >>> print_(fivenum(c(1, 2, 4, 8, 16, 32)))
    [1]  1  2  6 16 32
    """
    values = as_sample(x, na_rm)
    n = values.size
    if not n or (not na_rm and has_missing(values)):
        return Vector(np.full(5, NA))
    hinge = (n + 3) // 2  # twice the hinges' distance from the ends, counted from 1
    doubled = np.array([2, hinge, n + 1, 2 * (n + 1) - hinge, 2 * n]) - 2
    lower, upper = order_statistics(values, np.array([doubled, doubled + 1]) // 2).tolist()
    numbers = np.array(list(map(midpoint, lower, upper)))
    if labels := names_of(x):
        return Vector(numbers, [labels[i] for i in np.argsort(as_sample(x), kind="stable")[doubled // 2]])
    return Vector(numbers)


@traits("vector")
def ppoints(n: Numbers, a: float | None = None) -> Vector:
    """The n probabilities (i - a) / (n + 1 - 2a), for a quantile plot. A vector stands for its length.

    `a` is 3/8 for up to ten points, and 1/2 for more.

    >>> print_(ppoints(4, a=0))
    [1] 0.2 0.4 0.6 0.8
    """
    count = np.size(n) if np.size(n) > 1 else as_number(n, "n")
    offset = (3 / 8 if count <= 10 else 1 / 2) if a is None else as_number(a, "a")
    ranks = np.arange(1, as_count(max(count, 0), "n") + 1)
    return Vector(quietly(np.divide, ranks - offset, count + 1 - 2 * offset))
