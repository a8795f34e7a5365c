"""Compiled counterparts of `sample` and `sample_int`, on the kernels that those use."""

from typing import Any

import numpy as np

from rstyle.engine.compiler.memory import words_at
from rstyle.engine.kernel import inline_kernel
from rstyle.jit.compiler.addresses import for_compiled_code, stream_address
from rstyle.jit.compiler.dispatch import by_arguments, gives
from rstyle.jit.vectors import NUMBER, as_array
from rstyle.rng.samplers.index import (
    LARGEST_POPULATION,
    index_mask,
    prefers_retrying,
    uniform_index,
    uniform_positions,
)
from rstyle.rng.samplers.weighted import weighted_positions

_stream = for_compiled_code(stream_address)


@inline_kernel
def _counted(n: float) -> int:
    if not 1 <= n <= LARGEST_POPULATION:
        raise ValueError("under @jit, 'x' must be a number of at least 1, or a vector of two or more")
    return int(n)


@by_arguments
def _population(x: str) -> Any:
    if x in NUMBER:
        return lambda x: _counted(x)
    return lambda x: _counted(len(x) if len(x) > 1 else 0)


@by_arguments
def _elements(x: str, positions: str) -> Any:
    if x in NUMBER:
        return lambda x, positions: positions + 1
    if x == "range":
        return lambda x, positions: x.start + x.step * positions
    return lambda x, positions: as_array(x)[positions]


@by_arguments
def _positions(n: str, size: str, replace: str, prob: str | None) -> Any:
    def equally_likely(n: int, size: int, replace: bool, prob: None) -> Any:
        return uniform_positions(
            words_at(_stream()), n, size, replace, prefers_retrying(n, size) and not replace
        )

    def weighted(n: int, size: int, replace: bool, prob: Any) -> Any:
        if len(prob) != n:
            raise ValueError("'prob' must have one probability for each element")
        return weighted_positions(words_at(_stream()), as_array(prob).astype(np.float64), size, replace)

    return weighted if prob else equally_likely


def sample_one(x: Any, size: Any, replace: bool = False, prob: Any = None) -> Any:
    n = _population(x)
    if prob is None:
        return _elements(x, uniform_index(words_at(_stream()), n, index_mask(n)))
    return _elements(x, _positions(n, 1, bool(replace), prob)[0])


@gives("sampled")
def sample_many(x: Any, size: Any = None, replace: bool = False, prob: Any = None) -> Any:
    n = _population(x)
    count = n if size is None else size
    if not count >= 0:
        raise ValueError("'size' must be a non-negative number")
    return _elements(x, _positions(n, int(count), bool(replace), prob))


COUNTERPARTS: dict[str, Any] = dict.fromkeys(("sample", "sample_int"), (sample_one, sample_many))
