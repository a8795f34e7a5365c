"""A function that `@jit` is known to compile. If even this fails, the fault is not in the user's code."""

import math
from typing import Any

import numpy as np

from rstyle.distributions import dunif, runif

WIDTH = 2.0


def specimen() -> Any:
    chain = np.zeros(4)
    for i in range(2):
        chain[i] = math.sqrt(min(dunif(runif(1), 0.0, WIDTH), 1.0)) + int(chain[i + 1] ** 2)
    chain[2:] = runif(2)
    print(chain[0])
    return chain
