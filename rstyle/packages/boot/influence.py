"""Empirical influence values: how fast a statistic changes as one case is given more weight."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.packages.boot.resampling import (
    boot_array,
    can_redraw,
    groups_of,
    origin_of,
    second_argument,
    stratum_sizes,
    with_arguments,
)
from rstyle.packages.covariances import lower_root
from rstyle.values.coerce import Floats, Integers, as_vector
from rstyle.values.rlist import RList
from rstyle.values.vector import Vector, new_vector

_STEP = 0.001  # the extra weight that shows a statistic's slope, as a share of an equal weight
_FEW_PRODUCTS = 2e7


def _by_regression(counts: Integers, replicates: Floats, groups: list[Integers]) -> Floats | None:
    """The slopes of the replicates on the cases' shares of each resample, if those determine them."""
    # A stratum's shares add up to 1, so its first case is left out.
    others = np.concatenate([group[1:] for group in groups])
    if len(counts) <= others.size:
        return None
    table = np.vstack([counts.T[others], replicates])
    table -= table.mean(1, keepdims=True)
    # Waking BLAS's threads takes longer than a small product does.
    products = (
        np.einsum("ik,jk", table, table) if table.size * len(table) < _FEW_PRODUCTS else table @ table.T
    )
    root = lower_root(products[:-1, :-1])
    if root is None or root.diagonal().min(initial=1) < 1e-5:
        return None
    values = np.zeros(counts.shape[1])
    values[others] = np.linalg.solve(products[:-1, :-1], products[-1, :-1])
    for group in groups:
        values[group] = (values[group] - values[group].mean()) * group.size
    return values


def _by_derivative(value_at: Callable[[Vector], float], groups: list[Integers]) -> Floats:
    """The infinitesimal jackknife, for a statistic that takes weights."""
    equal = 1 / stratum_sizes(groups)
    step, observed, values = _STEP / equal.size, value_at(new_vector(equal.copy())), np.empty(equal.size)
    for group in groups:
        for case in group:
            weights = equal.copy()
            weights[group] *= 1 - step
            weights[case] += step
            values[case] = (value_at(new_vector(weights)) - observed) / step
    return values


def influence_values(
    boot_out: RList, column: int, replicates: Floats | None, keywords: dict[str, Any]
) -> Floats:
    """Of the statistic in this column, or of the one that has these `replicates`."""
    if boot_out.sim == "parametric":
        raise ValueError("a parametric bootstrap has no influence values: give 'L', or leave out \"bca\"")
    groups = groups_of(boot_out.strata, n := len(boot_out.strata))
    statistic = with_arguments(boot_out.statistic, keywords)

    def value_at(second: Vector) -> float:
        return float(as_vector(statistic(boot_out.data, second), "the statistic")[column])

    if replicates is None and boot_out.stype == "w":
        return _by_derivative(value_at, groups)
    if can_redraw(boot_out) and len(boot_out.t) >= n - len(groups):
        known = np.asarray(boot_out.t)[:, column] if replicates is None else replicates
        counts = np.asarray(boot_array(boot_out))[np.isfinite(known)]
        if (values := _by_regression(counts, known[np.isfinite(known)], groups)) is not None:
            return values
    if replicates is not None:
        raise ValueError("there are too few replicates for the influence values of 't': give 'L'")
    second, cases = second_argument(boot_out.stype, groups, origin_of(boot_out)), np.arange(1, n + 1)
    left_out = np.array([value_at(second(np.delete(cases, case))) for case in range(n)])
    jackknife: Floats = (stratum_sizes(groups) - 1) * (value_at(second(cases)) - left_out)
    return jackknife
