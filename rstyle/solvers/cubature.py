"""Integrals over boxes, as in R's cubature package."""

import math
from typing import Any

import numpy as np

from rstyle.solvers.objective import EPSILON, Function, bind, derivatives
from rstyle.values.coerce import Floats, Numbers, as_count, as_flag, as_number, as_numbers, as_vector
from rstyle.values.rlist import RList

MOST_DIMENSIONS = 15
MOST_EVALUATIONS = 2_000_000


def adaptIntegrate(
    f: Function,
    lowerLimit: Numbers,
    upperLimit: Numbers,
    *args: Any,
    tol: float = 1e-5,
    fDim: int = 1,
    maxEval: int = 0,
    absError: float = EPSILON * 50,
    vectorInterface: bool = False,
    **kwargs: Any,
) -> RList:
    """Integrate `f`, a function of a vector, over a box, which may be infinite. Further arguments go to `f`.

    `f` returns `fDim` numbers. With `vectorInterface` it takes a matrix with a point in each column,
    and returns a column for each. The result has `integral`, `error`, `functionEvaluations` and
    `returnCode`, which is 1 if `maxEval` (by default two million) came before the tolerance was met.
    The integral agrees with R's to within `tol`; the error estimate and the count are SciPy's.

    >>> print_(adaptIntegrate(lambda x: x[0] * x[1], c(0, 0), c(1, 2)).integral)
    [1] 1
    """
    from scipy.integrate import cubature

    f = bind(adaptIntegrate, f, args, kwargs)
    lower, upper = as_vector(lowerLimit, "lowerLimit"), as_vector(upperLimit, "upperLimit")
    size, fDim = lower.size, as_count(fDim, "fDim")
    if size != upper.size or not 1 <= size <= MOST_DIMENSIONS or np.isnan([lower, upper]).any():
        raise ValueError(
            f"'lowerLimit' and 'upperLimit' must have one length, 1 to {MOST_DIMENSIONS}, and no NA"
        )
    tol, absError = as_number(tol, "tol"), as_number(absError, "absError")
    if not (tol > 0 and absError >= 0 and fDim):
        raise ValueError("'tol' and 'fDim' must be positive, and 'absError' not negative")
    vectorInterface = as_flag(vectorInterface, "vectorInterface")
    evaluations = 0

    def integrand(points: Floats) -> Floats:
        nonlocal evaluations
        evaluations += len(points)
        if vectorInterface:
            values = np.array(derivatives(f(points.T.copy()), "f", fDim * len(points)))
        else:
            values = as_numbers([f(point) for point in points.copy()], "f(x)")
        if values.size != fDim * len(points):
            raise ValueError(f"'f' must return 'fDim' = {fDim} numbers for each point")
        if not np.isfinite(values).all():
            raise ValueError("non-finite function value from 'f'")
        return values.reshape(len(points), fDim)

    # Product rules converge fastest in few dimensions, but their size grows exponentially.
    rule: Any = "gk15" if size <= 2 else "genz-malik"
    nodes = 15**size if size <= 2 else 2**size + 2 * size * (size + 1) + 1
    splits = math.ceil((as_count(maxEval, "maxEval") or MOST_EVALUATIONS) / (2 * nodes * 2**size))
    with np.errstate(all="ignore"):
        found = cubature(integrand, lower, upper, rule=rule, rtol=tol, atol=absError, max_subdivisions=splits)
    integral, error = (np.squeeze(numbers)[()] for numbers in (found.estimate, found.error))
    return RList(
        [integral, error, evaluations, int(found.status != "converged")],
        ["integral", "error", "functionEvaluations", "returnCode"],
    )
