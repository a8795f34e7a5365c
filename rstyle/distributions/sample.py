"""Random samples and permutations, and jitter."""

import math
from typing import Any

import numpy as np

from rstyle.engine.kernel import inline_kernel
from rstyle.engine.routine import Routine
from rstyle.engine.vectorised import NUMBER_TYPES
from rstyle.maths import rounding
from rstyle.rng.sampler import Sampler
from rstyle.rng.samplers.index import (
    LARGEST_POPULATION,
    index_mask,
    prefers_retrying,
    uniform_index,
    uniform_positions,
)
from rstyle.rng.samplers.weighted import weighted_positions
from rstyle.rng.state import borrowed_stream
from rstyle.rng.stream import Stream, uniform
from rstyle.values.atoms import as_value, mode_of, take
from rstyle.values.coerce import (
    LONGEST_VECTOR,
    Integers,
    Numbers,
    Result,
    as_count,
    as_flag,
    as_number,
    as_numbers,
    as_vector,
)
from rstyle.values.recycle import like
from rstyle.values.shaping import scalar_if
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector

_LONG = 10**8  # steps, or about a tenth of a second


@inline_kernel
def _with_mask(n: float, first: float) -> tuple[int, int, float]:
    return int(n), index_mask(int(n)), first


@inline_kernel
def _draw_position(stream: Stream, n: int, mask: int, first: float) -> float:
    return first + uniform_index(stream, n, mask)


@inline_kernel
def _draw_noise(stream: Stream, amount: float) -> float:
    return -amount + 2.0 * amount * uniform(stream)


_independent = Sampler(_draw_position, prepare=_with_mask, counts=True)
_noise = Sampler(_draw_noise)
_uniform = Routine(uniform_positions)
_weighted = Routine(weighted_positions)


@traits("sample", of="same", length="size", effects=True)
def sample(x: Any, size: float | None = None, replace: bool = False, prob: Numbers | None = None) -> Result:
    """`size` elements of `x` at random, the same as R's after `set_seed`; by default, all of them shuffled.

    A single number `x` of at least 1 stands for 1, 2, ..., x. `prob` gives each element a weight.
    Names and factor levels are kept, and one element of a plain vector is a scalar.

    >>> set_seed(1)
    >>> print_(sample(10))
     [1]  9  4  7  1  2  5  3 10  6  8
    >>> print_(sample(c("H", "T"), 5, replace=True, prob=c(0.7, 0.3)))
    [1] "H" "H" "H" "H" "T"
    """
    if type(x) in NUMBER_TYPES and 1 <= x <= LARGEST_POPULATION:
        return _positions(int(x), size, replace, prob, 1)
    x = as_value(x) if type(x) is np.ndarray and x.ndim == 1 else x
    if type(x) is Vector and x.ndim == 1 and x.size > 1 and not x._attributes:
        picked = _positions(x.size, size, replace, prob, 0)
        return new_vector(np.asarray(x)[picked], x._type) if picked.ndim else x[picked]
    if type(x) is range and len(x) > 1:  # which may be too long to hold
        return like(
            x.start + x.step * np.asarray(_positions(_population(len(x), "x"), size, replace, prob, 0))
        )
    value = as_value(x)
    length = value.size if isinstance(value, np.ndarray) else len(value)
    if length == 1 and mode_of(value) == "numeric" and 1 <= value.item() < math.inf:
        return _positions(_population(value, "x"), size, replace, prob, 1)
    picked = take(value, np.atleast_1d(_positions(length, size, replace, prob, 0)))
    return scalar_if(True, picked)


@traits("sample", of="same", length="size", effects=True)
def sample_int(
    n: float,
    size: float | None = None,
    replace: bool = False,
    prob: Numbers | None = None,
    useHash: bool | None = None,
) -> Result:
    """`size` of the numbers 1, 2, ..., n at random, for `n` up to 4.5e15. See `sample`.

    `useHash` draws again after a repeat, in place of shuffling, which gives another sample. As in R, it
    is the default for at most half of more than 1e7 numbers.

    >>> set_seed(1)
    >>> print_(sample_int(49, 6))
    [1]  4 39  1 34 23 43
    """
    population = _population(n, "n")
    if useHash is None:
        return _positions(population, size, replace, prob, 1)
    by_retrying = as_flag(useHash, "useHash")
    if by_retrying and (
        replace or prob is not None or size is None or 2 * as_count(size, "size") > population
    ):
        raise ValueError("'useHash' is only for size <= n/2, with no 'replace' or 'prob'")
    return _positions(population, size, replace, prob, 1, by_retrying)


def _population(n: object, name: str) -> int:
    number = as_number(n, name)
    if not 0 <= number <= LARGEST_POPULATION:
        raise ValueError(
            f"'{name}' must be a population size from 0 to {LARGEST_POPULATION:g}, not {number:g}"
        )
    return int(number)


def _positions(
    n: int, size: Any, replace: Any, prob: Any, first: int, by_retrying: bool | None = None
) -> Any:
    """Positions counted from `first`: an array, or a scalar if there is one."""
    if size is None:
        size = n
    if type(size) is not int or not 0 <= size <= LONGEST_VECTOR:
        size = as_count(size, "size")
    if type(replace) is not bool:
        replace = as_flag(replace, "replace")
    positions: Integers
    if prob is not None:
        weights = as_vector(prob, "prob")
        if weights.size != n:
            raise ValueError(f"'prob' must have {n} probabilities, one for each element, not {weights.size}")
        passes = 10 if replace else n // 2  # over the weights, for each draw
        positions = _draw_with(_weighted, 30 * n + passes * size + 50, weights, size, replace)
    elif n and (replace or size == 1):
        return _independent.run(size, n, first)
    else:
        if by_retrying is None:
            by_retrying = prefers_retrying(n, size)
        positions = _draw_with(_uniform, 15 * size + 20, n, size, replace, by_retrying)
    if size == 1:
        return positions[0] + first
    if first:
        positions += first
    return new_vector(positions)


def _draw_with(routine: Routine, steps: int, *arguments: Any) -> Any:
    with borrowed_stream() as stream:
        if steps < _LONG:
            return routine.run(steps, stream, *arguments)
        # A shuffle is one loop, so it runs aside, on a copy of the stream, while this thread hears Ctrl-C.
        from concurrent.futures import ThreadPoolExecutor

        copy, aside = stream.copy(), ThreadPoolExecutor(1)
        future = aside.submit(routine.run, steps, copy, *arguments)
        aside.shutdown(wait=False)
        positions = future.result()
        stream[:] = copy
        return positions


@traits("widest", like="x", effects=True)
def jitter(x: Numbers, factor: Numbers = 1, amount: float | None = None) -> Result:
    """`x` plus uniform noise between `-amount` and `amount`, to break ties.

    By default `amount` is `factor` fifths of the least gap between values. An `amount` of 0 stands for
    `factor` fiftieths of their range.

    >>> set_seed(1)
    >>> print_(jitter(c(1, 1, 2, 5)))
    [1] 0.9062035 0.9488496 2.0291413 5.1632831
    """
    numbers = as_numbers(x, "x")
    if not numbers.size:
        return Vector(numbers.copy())
    finite = numbers[np.isfinite(numbers)]
    if not finite.size:
        raise ValueError("'x' must hold a finite number")
    low, high = float(finite.min()), float(finite.max())
    span = high - low or abs(low) or 1.0
    if span == math.inf:
        raise ValueError("'x' must have a finite range")
    width: Any = None if amount is None else as_number(amount, "amount")
    if width is None:
        finite.sort()
        values = np.asarray(rounding.round(finite, 3 - math.floor(math.log10(span))))
        gaps = values[1:] - values[:-1]
        gap = gaps[gaps > 0].min() if values[0] < values[-1] else abs(values[0]) / 10 or span / 10
        width = as_vector(factor, "factor") * (gap / 5)
    elif width == 0:
        width = as_vector(factor, "factor") * (span / 50)
    noise = _noise.run(numbers.size, width).reshape(numbers.shape, order="F")
    return like(numbers + noise, x)
