"""Tests that several groups share a mean, a variance or a rank."""

import math
from typing import Any

import numpy as np

from rstyle.distributions.chisq import pchisq
from rstyle.distributions.f import pf
from rstyle.distributions.norm import qnorm
from rstyle.frames.missing import na_omit
from rstyle.frames.model_frames import build_model
from rstyle.htest.arguments import ranks_and_ties
from rstyle.htest.ranks import grouped
from rstyle.htest.result import DataName, outcome
from rstyle.values.coerce import Floats, Integers, as_flag, as_numbers, as_vector
from rstyle.values.results import WithParameter
from rstyle.values.traits import traits
from rstyle.vectors.factors import factor

_FIELDS: Any = {"statistic p.value": "number"}


def _groups(x: Any, g: Any) -> tuple[Floats, Integers, Integers]:
    """The values that are not missing, their groups, and the groups' sizes. No group is empty."""
    values, groups = grouped(x, g)
    sizes = np.bincount(groups)
    if not sizes.all():
        groups, sizes = (np.cumsum(sizes > 0) - 1)[groups], sizes[sizes > 0]
    if sizes.size < 2:
        raise ValueError("all observations are in the same group")
    return values, groups, sizes


def means_and_squares(values: Floats, groups: Integers, sizes: Integers) -> tuple[Floats, Floats]:
    """Each group's mean, and its sum of squares about that."""
    means = np.bincount(groups, values, sizes.size) / sizes
    gaps = values - means[groups]
    slips = np.bincount(groups, gaps, sizes.size)  # what rounding left in the means
    return means + slips / sizes, np.bincount(groups, gaps * gaps, sizes.size) - slips**2 / sizes


def _chi_squared(name: str, statistic: float, df: int, **rest: Any) -> WithParameter:
    p_value = pchisq(statistic, df, lower_tail=False)
    return outcome(statistic={name: statistic}, parameter={"df": df}, p_value=p_value, **rest)


@traits("list", fields=_FIELDS, effects=True, in_data="subset")
def oneway_test(
    formula: Any, data: Any = None, subset: Any = None, na_action: Any = na_omit, var_equal: bool = False
) -> WithParameter:
    """Welch's (1951) test that groups share a mean, or with `var_equal` the usual F test.

    >>> print_(oneway_test("y ~ g", data_frame(y=c(1, 3, 5, 7), g=c(1, 1, 2, 2))).statistic)
    F
    8
    """
    model = build_model(formula, data, subset, na_action)
    if model.formula.left is None or len(model.names) < 2:
        raise ValueError("the formula must have the form 'response ~ group'")
    cells = factor(model.columns[1]).codes
    for other in map(factor, model.columns[2:]):
        crossed = np.unique(cells * len(other.levels) + other.codes, return_inverse=True)[1]
        cells = np.where((cells < 0) | (other.codes < 0), -1, crossed)
    by = model.columns[1] if len(model.names) == 2 else np.where(cells < 0, np.nan, cells)
    values, groups, sizes = _groups(as_vector(model.columns[0], model.names[0]), by)
    with np.errstate(all="ignore"):
        means, squares = means_and_squares(values, groups, sizes)
        k, n, method = sizes.size, values.size, "One-way analysis of means"
        if as_flag(var_equal, "var_equal"):
            df: float = n - k
            statistic = sizes @ (means - sizes @ means / n) ** 2 / (k - 1) / (squares.sum() / df)
        elif sizes.min() < 2:
            raise ValueError("not enough observations: each group needs at least 2")
        else:
            weights = sizes * (sizes - 1.0) / squares
            shares = weights / weights.sum()
            unevenness = ((1 - shares) ** 2 / (sizes - 1)).sum() / (k * k - 1)
            statistic = weights @ (means - shares @ means) ** 2 / ((k - 1) * (1 + 2 * (k - 2) * unevenness))
            df, method = 1 / (3 * unevenness), method + " (not assuming equal variances)"
    return outcome(
        statistic={"F": statistic},
        parameter={"num df": k - 1, "denom df": df},
        p_value=pf(statistic, k - 1, df, lower_tail=False),
        method=method,
        data_name=f"{model.names[0]} and {' * '.join(model.names[1:])}",
    )


@traits("list", fields=_FIELDS, shows={"x": "", "g": ""})
def bartlett_test(x: Any, g: Any = None) -> WithParameter:
    """Bartlett's (1937) test that normal groups share a variance.

    `x` is a list of samples, a vector whose groups are `g`, or a formula "y ~ group" followed by `data`.

    >>> print_(bartlett_test(list_(c(1, 2, 3), c(2, 6, 10))).p_value)
    [1] 0.1204031
    """
    data_name = DataName("bartlett_test", "{x}" if g is None else "{x} and {g}", x=x, g=g)
    values, groups, sizes = _groups(x, g)
    if sizes.min() < 2:
        raise ValueError("there must be at least 2 observations in each group")
    with np.errstate(all="ignore"):
        squares, dfs = means_and_squares(values, groups, sizes)[1], sizes - 1.0
        total = dfs.sum()
        statistic = total * np.log(squares.sum() / total) - dfs @ np.log(squares / dfs)
        statistic /= 1 + ((1 / dfs).sum() - 1 / total) / (3 * (sizes.size - 1))
    method = "Bartlett test of homogeneity of variances"
    return _chi_squared("Bartlett's K-squared", statistic, sizes.size - 1, data_name=data_name, method=method)


@traits("list", fields=_FIELDS, shows={"x": "", "g": ""})
def fligner_test(x: Any, g: Any = None) -> WithParameter:
    """A rank test that groups share a variance (Conover, Johnson and Johnson 1981).

    `x` is a list of samples, a vector whose groups are `g`, or a formula "y ~ group" followed by `data`.

    >>> print_(fligner_test(list_(c(1, 2, 3), c(2, 6, 10))).parameter)
    df
     1
    """
    data_name = DataName("fligner_test", "{x}" if g is None else "{x} and {g}", x=x, g=g)
    values, groups, sizes = _groups(x, g)
    by_group = values[groups.astype(np.min_scalar_type(sizes.size)).argsort(kind="stable")]
    with np.errstate(all="ignore"):
        parts = map(np.sort, np.split(by_group, sizes.cumsum()[:-1]))
        medians = np.array([(part[len(part) // 2] + part[(len(part) - 1) // 2]) / 2 for part in parts])
        ranks, ties = ranks_and_ties(abs(values - medians[groups]))
        scores = np.asarray(qnorm((1 + ranks / (values.size + 1)) / 2))
        scores = scores - scores.mean()
        between = (np.bincount(groups, scores) ** 2 / sizes).sum()
        statistic = between / (scores @ scores / (values.size - 1)) if ties.size > 1 else math.nan
    name, method = "Fligner-Killeen:med chi-squared", "Fligner-Killeen test of homogeneity of variances"
    return _chi_squared(name, statistic, sizes.size - 1, method=method, data_name=data_name)


@traits("list", fields=_FIELDS, shows={"y": "", "groups": "", "blocks": ""})
def friedman_test(y: Any, groups: Any = None, blocks: Any = None) -> WithParameter:
    """Friedman's (1937) rank test for treatments that are each tried once in every block.

    `y` is a matrix with a row for each block, a vector with its `groups` and `blocks`, or a formula
    "y ~ group | block" followed by `data`. A block with a missing value is left out.

    >>> print_(friedman_test(rbind(c(1, 2, 3), c(2, 4, 9), c(1, 7, 5))).p_value)
    [1] 0.09697197
    """
    is_matrix = np.ndim(y) == 2
    template = "{y}" if is_matrix else "{y}, {groups} and {blocks}"
    data_name = DataName("friedman_test", template, y=y, groups=groups, blocks=blocks)
    cells = as_numbers(y, "y") if is_matrix else _by_block(as_vector(y, "y"), groups, blocks)
    cells = cells[~np.isnan(cells).any(axis=1)]
    n, k = cells.shape
    if n < 1 or k < 2:
        raise ValueError("'y' must have at least 2 groups and a complete block")
    # Ranking everything, and then by block, takes two sorts however many blocks there are.
    keys = ranks_and_ties(cells.ravel())[0].reshape(n, k) + cells.size * np.arange(n)[:, None]
    ranks = ranks_and_ties(keys.ravel())[0].reshape(n, k) - k * np.arange(n)[:, None] - (k + 1) / 2
    spread = float(np.vdot(ranks, ranks))
    statistic = (k - 1) * (ranks.sum(axis=0) ** 2).sum() / spread if spread else math.nan
    method = "Friedman rank sum test"
    return _chi_squared("Friedman chi-squared", statistic, k - 1, method=method, data_name=data_name)


def _by_block(values: Floats, groups: Any, blocks: Any) -> Floats:
    if groups is None or blocks is None:
        raise ValueError("if 'y' is not a matrix, 'groups' and 'blocks' must be given")
    columns, rows = factor(groups), factor(blocks)
    if not values.size == columns.codes.size == rows.codes.size:
        raise ValueError("'y', 'groups' and 'blocks' must have the same length")
    if (columns.codes < 0).any() or (rows.codes < 0).any():
        raise ValueError("NA's are not allowed in 'groups' or 'blocks'")
    shape = len(rows.levels), len(columns.levels)
    places = rows.codes.astype(np.int64) * shape[1] + columns.codes
    if values.size != math.prod(shape) or (np.bincount(places) != 1).any():
        raise ValueError("not an unreplicated complete block design")
    return values[places.argsort()].reshape(shape)
