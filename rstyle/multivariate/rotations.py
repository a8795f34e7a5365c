"""Turning loadings so that each is large or near zero."""

from typing import Any

import numpy as np

from rstyle.multivariate.observations import as_observations
from rstyle.values.attributes import classed
from rstyle.values.coerce import Floats, as_flag, as_number
from rstyle.values.rlist import RList
from rstyle.values.shaping import with_dimnames
from rstyle.values.traits import pure

_MOST_STEPS = 1000


def varimax_turn(loadings: Floats, normalize: bool = True, eps: float = 1e-5) -> Floats:
    """Kaiser's (1958) criterion, climbed by taking the rotation nearest to its gradient (Jennrich 2001)."""
    rows = loadings / np.linalg.norm(loadings, axis=1)[:, None] if normalize else loadings
    turn, best = np.eye(rows.shape[1]), 0.0
    for _ in range(_MOST_STEPS):
        turned = rows @ turn
        left, sizes, right = np.linalg.svd(rows.T @ (turned * (turned**2 - (turned**2).mean(0))))
        turn = left @ right
        if sizes.sum() <= best * (1 + eps):
            break
        best = sizes.sum()
    return turn


def promax_turn(loadings: Floats, m: float = 4) -> Floats:
    """Varimax, and then the oblique fit to its loadings' powers (Hendrickson and White 1964)."""
    turned = loadings @ (first := varimax_turn(loadings))
    fit = np.linalg.lstsq(turned, np.sign(turned) * abs(turned) ** m)[0]
    return np.asarray(first @ fit * np.sqrt(np.linalg.inv(fit.T @ fit).diagonal()))


def _rotated(x: Any, turn_of: Any, *options: Any) -> Any:
    values, rows, columns = as_observations(x, "x")
    if values.shape[1] < 2:
        return x.copy()
    turn = turn_of(values, *options)
    loadings = classed(with_dimnames(values @ turn, [rows, columns]), "loadings")
    return RList([loadings, turn], ["loadings", "rotmat"])


@pure
def varimax(x: Any, normalize: bool = True, eps: float = 1e-5) -> Any:
    """The `loadings` after the rotation `rotmat` that spreads their squares most. `normalize` scales rows.

    >>> print_(round(varimax(cbind(c(0.7, 0.6, 0.5), c(0.4, 0.3, -0.6))).rotmat[0, 0], 1))
    [1] 0.8
    """
    return _rotated(x, varimax_turn, as_flag(normalize, "normalize"), as_number(eps, "eps"))


@pure
def promax(x: Any, m: float = 4) -> Any:
    """As `varimax`, but the factors may correlate. A larger power `m` shrinks small loadings more.

    >>> print_(dim(promax(cbind(c(0.7, 0.6, 0.5), c(0.4, 0.3, -0.6))).rotmat))
    [1] 2 2
    """
    return _rotated(x, promax_turn, as_number(m, "m"))
