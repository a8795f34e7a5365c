"""Chi-squared tests for counts."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.distributions.chisq import pchisq
from rstyle.distributions.multinom import rmultinom
from rstyle.distributions.sample import sample
from rstyle.htest.result import DataName, integers, outcome
from rstyle.htest.tables import (
    ALMOST_ONE,
    BATCH,
    as_replicates,
    as_table,
    cross_table,
    random_tables,
    require_drawable,
    simulation_note,
)
from rstyle.values.coerce import NA, Floats, Numbers, as_flag, as_vector
from rstyle.values.conditions import warn
from rstyle.values.recycle import like
from rstyle.values.results import ChiSquaredTest, WithParameter
from rstyle.values.traits import traits
from rstyle.values.vector import Vector


@traits(
    "list",
    fields={"statistic p.value": "number", "observed expected residuals stdres": "array"},
    effects="simulate_p_value",
    shows={"x": "", "y": ""},
)
def chisq_test(
    x: Any,
    y: Any = None,
    correct: bool = True,
    p: Numbers | None = None,
    rescale_p: bool = False,
    simulate_p_value: bool = False,
    B: int = 2000,
) -> ChiSquaredTest:
    """Pearson's test of independence in a table, or of the fit of counts to the probabilities `p`.

    Two classifications `x` and `y` are tabulated first. A 2 x 2 table gets Yates' correction if
    `correct` is true. The result also has `observed`, `expected`, `residuals` and `stdres`.

    >>> print_(chisq_test(c(20, 15, 25)).p_value)
    [1] 0.2865048
    """
    shape = np.shape(x)
    paired = y is not None and (len(shape) < 2 or 1 in shape)
    data_name = DataName("chisq_test", "{x} and {y}" if paired else "{x}", x=x, y=y)
    correct, simulate = as_flag(correct, "correct"), as_flag(simulate_p_value, "simulate_p_value")
    if paired:
        x = cross_table(x, y)
        x.dimlabels = [text if len(text := str(part)) <= 30 else "" for part, _ in data_name.parts.values()]
    counts = as_table(x)
    counts = counts.ravel() if 1 in counts.shape or not counts.ndim else counts
    total, yates = float(counts.sum()), 0.0
    if not total:
        raise ValueError("at least one entry of 'x' must be positive")

    if counts.ndim == 2:
        rows, columns = counts.sum(axis=1), counts.sum(axis=0)
        expected = rows[:, None] * columns / total
        variance = expected * (1 - rows[:, None] / total) * (1 - columns / total)
        method, df = "Pearson's Chi-squared test", (rows.size - 1) * (columns.size - 1)
        if simulate and not expected.all():
            warn("cannot compute simulated p-value with zero marginals")
            simulate = False
        if correct and df == 1 and not simulate:
            yates = min(0.5, float(abs(counts - expected).min()))
            method += " with Yates' continuity correction" if yates else ""
    else:
        chances = _probabilities(p, counts.size, as_flag(rescale_p, "rescale_p"))
        expected = total * chances
        variance = expected * (1 - chances)
        method, df = "Chi-squared test for given probabilities", counts.size - 1

    excess = counts - expected
    with np.errstate(all="ignore"):
        statistic = float(((abs(excess) - yates) ** 2 / expected).sum())
        residuals, stdres = excess / np.sqrt(expected), excess / np.sqrt(variance)
        if simulate:
            B = as_replicates(B)
            draws = random_tables(rows, columns, B) if counts.ndim == 2 else _random_counts(total, chances, B)
            terms = (((batch - expected) ** 2 / expected).reshape(len(batch), -1) for batch in draws)
            extreme = sum(np.count_nonzero(term.sum(axis=1) >= ALMOST_ONE * statistic) for term in terms)
            p_value = (1 + extreme) / (B + 1) if not math.isnan(statistic) else NA
        else:
            if expected.min() < 5:
                warn("Chi-squared approximation may be incorrect")
            p_value = pchisq(statistic, df, lower_tail=False)

    labelled = isinstance(x, Vector) and x.shape == counts.shape
    return outcome(
        statistic={"X-squared": statistic},
        parameter=(integers if counts.ndim == 2 else dict)({"df": NA if simulate else df}),
        p_value=p_value,
        method=method + simulation_note(B) if simulate else method,
        data_name=data_name,
        observed=x.copy() if labelled else counts.copy(),
        expected=Vector(expected, None, x.dimnames, x.dimlabels if x.ndim > 1 else None)
        if labelled
        else expected,
        residuals=like(residuals, x),
        stdres=like(stdres, x),
    )


def _probabilities(p: Numbers | None, size: int, rescale: bool) -> Floats:
    if size < 2:
        raise ValueError("'x' must have at least 2 elements")
    if p is None:
        return np.full(size, 1 / size)
    chances = as_vector(p, "p")
    if chances.size != size or not (chances.min() >= 0 and 0 < chances.sum() < math.inf):
        raise ValueError("'p' must hold a non-negative probability for each element of 'x'")
    if abs(chances.sum() - 1) <= 2**-26:
        return chances
    if not rescale:
        raise ValueError("the probabilities 'p' must sum to 1, unless 'rescale_p' is true")
    return chances / float(chances.sum())


def _random_counts(total: float, chances: Floats, count: int) -> Iterator[Floats]:
    """Batches of multinomial counts: one observation at a time, as R draws them, if R could hold them all."""
    require_drawable(total)
    size, kinds = max(int(total), 1), chances.size
    singly = size * count < 2**31
    step = max(BATCH // max(size * singly, kinds), 1)
    for start in range(0, count, step):
        rows = min(step, count - start)
        if not singly:
            yield np.asarray(rmultinom(rows, size, chances), float).T
            continue
        draws = np.reshape(sample(kinds, rows * size, True, chances), (rows, size)).astype(np.intp)
        cells = draws - 1 + kinds * np.arange(rows)[:, None]
        yield np.bincount(cells.ravel(), minlength=rows * kinds).reshape(rows, kinds).astype(float)


@traits("list", fields={"statistic p.value": "number"}, shows={"x": "", "y": ""})
def mcnemar_test(x: Any, y: Any = None, correct: bool = True) -> WithParameter:
    """McNemar's test of symmetry in a square table, or in the table of the classifications `x` and `y`.

    >>> print_(mcnemar_test(matrix(c(794, 86, 150, 570), 2)).statistic[0])
    [1] 16.8178
    """
    tabulated = np.ndim(x) == 2
    data_name = DataName("mcnemar_test", "{x}" if tabulated else "{x} and {y}", x=x, y=y)
    counts = as_table(x if tabulated else cross_table(x, y, drop_unused=False))
    size = len(counts)
    if size < 2 or counts.shape != (size, size):
        raise ValueError("'x' must be square, with at least two rows and columns")
    imbalance = abs(counts - counts.T)
    corrected = as_flag(correct, "correct") and size == 2 and bool(imbalance.any())
    with np.errstate(all="ignore"):
        statistic = ((imbalance - corrected) ** 2 / (counts + counts.T))[~np.tri(size, dtype=bool)].sum()
    df = size * (size - 1) / 2
    return outcome(
        statistic={"McNemar's chi-squared": statistic},
        parameter={"df": df},
        p_value=pchisq(statistic, df, lower_tail=False),
        method="McNemar's Chi-squared test" + (" with continuity correction" if corrected else ""),
        data_name=data_name,
    )
