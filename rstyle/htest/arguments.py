"""The arguments that the tests share, and what the alternative means for a p-value or an interval."""

import math
from typing import Any

import numpy as np

from rstyle.values.arithmetic import has_nan
from rstyle.values.coerce import Floats, Integers, Numbers, as_choice, as_fraction, as_vector


def as_alternative(alternative: str) -> str:
    return as_choice(alternative, "alternative", ("two.sided", "less", "greater"))


def as_level(conf_level: float) -> float:
    return as_fraction(conf_level, "conf_level")


def as_counts(value: Any, name: str) -> list[float]:
    counts = as_vector(value, name).tolist()
    if not all(0 <= count < math.inf and abs(count - round(count)) <= 1e-7 for count in counts):
        raise ValueError(f"'{name}' must be finite, non-negative and whole")
    return [float(round(count)) for count in counts]


def observed(x: Numbers, name: str) -> Floats:
    """The values that are not missing."""
    values = as_vector(x, name)
    return values[~np.isnan(values)] if has_nan(values) else values


def complete_pairs(x: Numbers, y: Numbers | None) -> tuple[Floats, Floats]:
    """The pairs in which neither value is missing."""
    if y is None:
        raise ValueError("'y' is missing for a paired test")
    first, second = as_vector(x, "x"), as_vector(y, "y")
    if first.size != second.size:
        raise ValueError(f"'x' and 'y' must have the same length, not {first.size} and {second.size}")
    if not (has_nan(first) or has_nan(second)):
        return first, second
    complete = ~(np.isnan(first) | np.isnan(second))
    return first[complete], second[complete]


def ranks_and_ties(values: Floats) -> tuple[Floats, Integers]:
    """The mid-ranks, and the size of each group of equal values, from a single sort."""
    order = values.argsort()
    ordered = values[order]
    starts = np.ones(values.size + 1, bool)
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:-1])
    edges = starts.nonzero()[0]
    sizes = edges[1:] - edges[:-1]
    ranks = np.empty(values.size)
    ranks[order] = ((edges[1:] + edges[:-1] + 1) / 2).repeat(sizes)
    return ranks, sizes


def tie_correction(sizes: Integers) -> float:
    """The sum of t³ − t over the groups of ties."""
    return float(sizes @ (sizes * sizes - 1.0))


def p_value_for(alternative: str, below: float, above: float) -> float:
    """The p-value, from the probabilities of a statistic at most, and at least, the observed one."""
    if alternative == "two.sided":
        return min(2 * min(below, above), 1.0)
    return below if alternative == "less" else above


def rs_unless_wrong(rs: float, truth: float) -> float:
    """Books print R's digits, so they stand while they are within 1% of the truth."""
    return rs if abs(rs - truth) <= 0.01 * abs(truth) < math.inf else truth


def tail_areas(alternative: str, level: float) -> tuple[float, float]:
    """The probabilities that a confidence interval leaves out below it and above it."""
    alpha = 1 - level
    if alternative == "two.sided":
        return alpha / 2, alpha / 2
    return (0.0, alpha) if alternative == "less" else (alpha, 0.0)
