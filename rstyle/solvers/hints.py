"""Where a function's peak is likely to be, judging by the numbers that the function holds.

`dnorm(mu, 5012.3, 1e-4)` underflows to 0 except within 0.004 of 5012.3, and no affordable grid lands
there. But a likelihood peaks at one of its own numbers, at the mean of its data, or at a ratio such as
events / exposure, or on a log scale at the logarithm of one. These are only places to look: a bad guess
costs one evaluation.
"""

import gc
from collections import deque
from collections.abc import Iterable
from itertools import islice
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from rstyle.engine.handover import as_written
from rstyle.values.coerce import Floats

MOST_OBJECTS = 300
MOST_PARTS = 30
MOST_NUMBERS_IN_RATIOS = 12


def likely_places(f: object) -> Floats:
    """The numbers that `f` holds, with either sign, the ratios of the first few, and their logarithms."""
    numbers = np.array(list(dict.fromkeys(_numbers_in(f))))
    first = numbers[:MOST_NUMBERS_IN_RATIOS]
    places = np.concatenate([numbers, -numbers, np.divide.outer(first, first).ravel()])
    places = np.concatenate([places, np.log(places[places > 0])])
    return np.unique(places[np.isfinite(places)])


def _numbers_in(f: object) -> Iterable[float]:
    """The numbers that `f` refers to, the most direct first. Data are stood for by their mean."""
    waiting = deque([f])
    for _ in range(MOST_OBJECTS):
        if not waiting:
            return
        held = as_written(waiting.popleft())
        if isinstance(held, np.ndarray):
            if held.size and held.dtype.kind in "fiu":
                data = np.asarray(held)
                yield from map(float, [data.mean(), *(data.flat if data.size <= MOST_PARTS else ())])
        elif isinstance(held, float | int | np.floating | np.integer):
            if type(held) is not int or abs(held) < 1e300:
                yield float(held)
        else:
            waiting.extend(islice(_parts(held), MOST_PARTS))


def _parts(held: Any) -> Iterable[object]:
    """What an object refers to. No code of the user's is run to find out."""
    match held:
        case FunctionType():
            code, scope = held.__code__, held.__globals__
            named = [scope[name] for name in code.co_names if name in scope]
            is_ours = scope.get("__name__", "").startswith("rstyle.")  # its constants say nothing of the data
            return [*(held.__closure__ or ()), *([] if is_ours else [code, *named]), held.__defaults__]
        case CodeType():
            return held.co_consts
        case list() | tuple():
            return held
        case ModuleType() | type() | BuiltinFunctionType():
            return []
    return gc.get_referents(held)  # the content of a closure's cell, a dictionary, a method or an instance
