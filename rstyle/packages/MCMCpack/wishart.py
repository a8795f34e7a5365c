"""The Wishart distribution, and that of a Wishart matrix's inverse."""

import functools
import math
from typing import Any

import numpy as np

from rstyle.distributions.chisq import rchisq
from rstyle.distributions.norm import rnorm
from rstyle.packages.covariances import as_square, lower_root, remembered
from rstyle.values.attributes import attributes_of
from rstyle.values.coerce import Floats, Numbers, as_number
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector


@remembered
def _root(matrix: Floats, name: str, is_inverted: bool = False) -> Floats:
    """Cholesky's lower factor of the matrix, or of its inverse."""
    root = lower_root(matrix)
    if root is not None and is_inverted:
        root = lower_root(np.linalg.inv(matrix))  # type: ignore[arg-type]
    if root is None:
        raise ValueError(f"'{name}' must be positive definite")
    return root


def _as_freedom(v: object, p: int) -> float:
    if not p <= (number := as_number(v, "v")) < math.inf:
        raise ValueError(f"'v' must be finite and at least {p}, the dimension of 'S', not {number:g}")
    return number


@functools.lru_cache(maxsize=4)
def _below_diagonal(p: int) -> Any:
    return np.tri(p, k=-1, dtype=bool)


def _factor(v: object, root: Floats) -> Floats:
    """A random F such that F F' is Wishart, by Bartlett's (1933) decomposition."""
    p = len(root)
    factor = np.zeros((p, p))
    factor.flat[:: p + 1] = np.sqrt(np.asarray(rchisq(p, _as_freedom(v, p) - np.arange(p))))
    factor[_below_diagonal(p)] = rnorm(p * (p - 1) // 2)
    return root @ factor


def _labelled(matrix: Floats, S: object) -> Vector:
    names = attributes_of(S).get("dimnames", [None])[-1]
    return Vector(matrix, dimnames=(names, names)) if names else new_vector(matrix)


@traits("array", effects=True)
def rwish(v: float, S: Numbers) -> Vector:
    """One Wishart matrix with `v` degrees of freedom and mean `v * S`, the same as R's after `set_seed`.

    >>> set_seed(1)
    >>> rwish(3, 2)
             [,1]
    [1,] 1.886629
    """
    factor = _factor(v, _root(as_square(S, "S"), "S"))
    return _labelled(factor @ factor.T, S)


@traits("array", effects=True)
def riwish(v: float, S: Numbers) -> Vector:
    """One inverse Wishart matrix, whose mean in p dimensions is `S / (v - p - 1)`.

    >>> set_seed(1)
    >>> riwish(3, 0.5)
              [,1]
    [1,] 0.5300459
    """
    inverse = np.linalg.inv(_factor(v, _root(as_square(S, "S"), "S", True)))
    return _labelled(inverse.T @ inverse, S)


def _density(W: object, v: object, S: object, is_inverse: bool) -> Any:
    point, scale = as_square(W, "W"), _root(as_square(S, "S"), "S")
    if (p := len(point)) != len(scale):
        raise ValueError("'W' and 'S' must be of the same size")
    half = _as_freedom(v, p) / 2
    if not np.isfinite(point).all() or (root := lower_root(point)) is None:
        return np.float64(np.nan if np.isnan(point).any() else 0)
    # Both densities depend on one matrix divided by the other.
    ratio = np.linalg.solve(root, scale) if is_inverse else np.linalg.solve(scale, root)
    log_gamma = p * (p - 1) / 4 * math.log(math.pi) + sum(math.lgamma(half - j / 2) for j in range(p))
    log_kernel = 2 * half * np.log(np.abs(ratio.diagonal())).sum() - np.vdot(ratio, ratio) / 2
    log_rest = (p + 1) * np.log(root.diagonal()).sum() + half * p * math.log(2) + log_gamma
    with np.errstate(over="ignore"):
        return np.exp(log_kernel - log_rest)


@traits("number")
def dwish(W: Numbers, v: float, S: Numbers) -> Any:
    """The Wishart density at the matrix `W`.

    >>> print_(dwish(2, 3, 1))
    [1] 0.2075537
    """
    return _density(W, v, S, is_inverse=False)


@traits("number")
def diwish(W: Numbers, v: float, S: Numbers) -> Any:
    """The inverse Wishart density at the matrix `W`.

    >>> print_(diwish(0.5, 3, 1))
    [1] 0.830215
    """
    return _density(W, v, S, is_inverse=True)
