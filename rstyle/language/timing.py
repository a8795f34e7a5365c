"""How long a call takes."""

import os
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.values.traits import traits
from rstyle.values.vector import Vector


@traits(effects=True, refused="timings differ between R and Python; remove it, or use time.perf_counter()")
def system_time(expr: Callable[[], Any]) -> Vector:
    """Call `expr`, and give the seconds that it took: the processor's, in user and system code, and elapsed.

    >>> print_(names(system_time(lambda: sum(seq(1, 1000)))))
    [1] "user"    "system"  "elapsed"
    """
    if not callable(expr):
        raise TypeError("'expr' must be a function, so that it can be timed: system_time(lambda: ...)")
    before = np.array([*os.times()[:2], time.perf_counter()])
    expr()
    after = np.array([*os.times()[:2], time.perf_counter()])
    return Vector((after - before).round(3), ["user", "system", "elapsed"])
