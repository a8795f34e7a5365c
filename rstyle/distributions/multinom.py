"""The multinomial distribution."""

import functools
import math
from typing import Any

import numpy as np

from rstyle.engine.kernel import kernel
from rstyle.engine.routine import Routine
from rstyle.engine.scalar import floor
from rstyle.rng.samplers.binomial import LARGEST_SIZE, binomial_draw, binomial_setup
from rstyle.rng.samplers.weighted import chances_from
from rstyle.rng.state import borrowed_stream
from rstyle.rng.stream import Stream
from rstyle.special.extended import add_double, quotient
from rstyle.special.terms import binomial_term
from rstyle.values.atoms import as_value
from rstyle.values.attributes import names_of
from rstyle.values.coerce import (
    LONGEST_VECTOR,
    Floats,
    Integers,
    Numbers,
    Result,
    as_count,
    as_flag,
    as_number,
    as_vector,
)
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

_CELLS_AT_A_TIME = 1 << 20  # Ctrl-C is answered between batches


@kernel
def _log_mass(counts: Floats, weights: Floats) -> tuple[float, float]:
    """The log mass, as that of each class's binomial share of the classes so far; and the total count."""
    chances = chances_from(weights, 1)
    log_mass = count_before = chance_before = 0.0
    for i in range(len(counts)):
        count, chance = floor(counts[i] + 0.5), float(chances[i])
        if not 0.0 <= count < 1e300:
            raise ValueError("'x' must hold finite counts that are not negative")
        both = chance + chance_before
        p, q = (chance / both, chance_before / both) if both else (0.0, 1.0)
        log_mass += binomial_term(count, count_before, p, q, True)
        count_before, chance_before = count_before + count, both
    return log_mass, count_before


@kernel
def _class_shares(weights: Floats) -> Floats:
    """Each class's chance, given that an object is in no earlier class.

    A share of ½ or a bit more gives quite different draws, so the sums have 64 bits, as R's do.
    """
    shares = chances_from(weights, 1)
    high = low = 0.0
    for share in shares:
        high, low = add_double(high, low, float(share))
    for k in range(len(shares)):
        chance = float(shares[k])
        if chance:
            shares[k] = min(quotient(chance, 0.0, high, low)[0], 1.0) if high >= chance else 1.0
            high, low = add_double(high, low, -chance)
    return shares


@functools.lru_cache(1)  # a simulation asks again and again for the same weights
def _shares(weight_bytes: bytes) -> Any:
    weights = np.frombuffer(weight_bytes)
    return _sharing.run(15 * weights.size, weights)


@kernel
def _draw_columns(stream: Stream, size: float, shares: Floats, out: Integers) -> None:
    """Each class takes a binomial share of what the earlier ones left."""
    classes = len(shares)
    first = binomial_setup(size, shares[0])
    for start in range(0, len(out), classes):
        left = size
        for k in range(classes - 1):
            count = binomial_draw(stream, binomial_setup(left, shares[k]) if k else first)
            out[start + k] = int(count)
            left -= count
        out[start + classes - 1] = int(left)


_mass, _sharing, _columns = Routine(_log_mass), Routine(_class_shares), Routine(_draw_columns)


@traits("values")
def dmultinom(x: Numbers, size: float | None = None, prob: Any = None, log: bool = False) -> Result:
    """The probability of the counts `x` in classes with the weights `prob`. `size` must be their sum.

    >>> print_(dmultinom(c(1, 2, 1), prob=c(1, 3, 1)))
    [1] 0.1728
    """
    if prob is None:
        raise TypeError("dmultinom() needs the argument 'prob'")
    counts, weights = as_vector(x, "x"), as_vector(prob, "prob")
    if counts.size != weights.size:
        raise ValueError(f"'x' and 'prob' must have the same length, not {counts.size} and {weights.size}")
    log_mass, total = _mass.run(30 * counts.size, counts, weights)
    if size is not None and as_number(size, "size") != total:
        raise ValueError(f"'size' must be the sum of 'x', which is {total:g}")
    return np.float64(log_mass if as_flag(log, "log") else math.exp(log_mass))


@traits("matrix", of="integer", effects=True)
def rmultinom(n: float, size: float, prob: Numbers) -> Result:
    """`n` columns of counts, each of `size` objects put in classes with the weights `prob`.

    They are the same as R's after `set_seed`. The rows take the names of `prob`.

    >>> set_seed(1)
    >>> print_(rmultinom(2, 3, c(a=1, b=2)))
      [,1] [,2]
    a    0    1
    b    3    2
    """
    columns, objects, weights = as_count(n, "n"), as_number(size, "size"), as_vector(prob, "prob")
    if not 0 <= objects <= LARGEST_SIZE:
        raise ValueError(f"'size' must be from 0 to {LARGEST_SIZE:.0f}, not {objects:g}")
    if columns * weights.size > LONGEST_VECTOR:
        raise ValueError(f"'n' asks for more than {LONGEST_VECTOR:,} counts")
    shares, out = _shares(weights.tobytes()), np.empty(columns * weights.size, np.int64)
    batch = max(_CELLS_AT_A_TIME - _CELLS_AT_A_TIME % weights.size, weights.size)
    with borrowed_stream() as stream:
        for start in range(0, out.size, batch):
            _columns.run(20 * out.size, stream, float(int(objects)), shares, out[start : start + batch])
    counts = out.reshape((weights.size, columns), order="F")
    names = names_of(as_value(prob))
    return Vector(counts, dimnames=(names, None))
