"""Contingency tables: from the user's data, and at random with given margins."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.engine.kernel import kernel
from rstyle.engine.routine import Routine
from rstyle.engine.scalar import exp, floor
from rstyle.rng.samplers.binomial import LARGEST_SIZE
from rstyle.rng.state import borrowed_stream
from rstyle.rng.stream import Stream, uniform
from rstyle.special.log_gamma import log_gamma
from rstyle.summaries.tables import table
from rstyle.values.coerce import Floats, as_count, as_numbers
from rstyle.values.number_text import as_text
from rstyle.values.vector import Vector

BATCH = 2**18  # cells simulated at a time
ALMOST_ONE = 1 - 64 * np.finfo(float).eps  # lets a simulated statistic tie with the observed one


def as_table(x: Any) -> Floats:
    counts = as_numbers(x, "x")
    if counts.ndim > 2 or not counts.size or not 0 <= counts.min() <= counts.max() < 1e150:
        raise ValueError("'x' must be a vector or matrix whose entries are all non-negative and finite")
    return counts


def cross_table(x: Any, y: Any, drop_unused: bool = True) -> Vector:
    """The counts of the complete pairs of two classifications."""
    if y is None:
        raise ValueError("if 'x' is not a matrix, 'y' must be given")
    if np.size(x) != np.size(y):
        raise ValueError("'x' and 'y' must have the same length")
    counts: Vector = table(x, y)
    if drop_unused:
        counts = counts[np.asarray(counts).any(axis=1), :][:, np.asarray(counts).any(axis=0)]
    if min(counts.shape) < 2:
        raise ValueError("'x' and 'y' must have at least 2 levels")
    return counts


def as_replicates(B: int) -> int:
    if not (replicates := as_count(B, "B")):
        raise ValueError("'B' must be positive")
    return replicates


def require_drawable(total: float) -> None:
    if total > LARGEST_SIZE:
        raise ValueError(f"'simulate_p_value' is offered for a total count of at most {LARGEST_SIZE:,.0f}")


def simulation_note(replicates: int) -> str:
    return f" with simulated p-value\n\t (based on {as_text(float(replicates))} replicates)"


def random_tables(rows: Floats, columns: Floats, count: int) -> Iterator[Floats]:
    """Batches of independent tables with the given margins, on R's stream (Patefield 1981)."""
    require_drawable(rows.sum())
    cells = rows.size * columns.size
    step = max(BATCH // cells, 1)
    for start in range(0, count, step):
        batch = np.empty(min(step, count - start) * cells)
        with borrowed_stream() as stream:
            _FILL_TABLES.run(30 * count * cells, stream, np.floor(rows), np.floor(columns), batch)
        yield batch.reshape(-1, rows.size, columns.size)


@kernel
def _fill_tables(stream: Stream, rows: Any, columns: Any, cells: Any) -> None:
    """Fill each table by rows. Its last row holds what is left of each column, as the work goes on."""
    height, width = len(rows), len(columns)
    for start in range(0, len(cells), height * width):
        last_row, total = start + (height - 1) * width, 0.0
        for j in range(width):
            cells[last_row + j] = columns[j]
            total += columns[j]
        for i in range(height - 1):
            wanted, pool = rows[i], total
            for j in range(width):
                stock = cells[last_row + j]
                count = _hypergeometric(stream, wanted, stock, pool) if j < width - 1 and pool > 0 else wanted
                cells[start + i * width + j] = count
                cells[last_row + j] = stock - count
                wanted, pool = wanted - count, pool - stock
            total -= rows[i]


@kernel
def _log_choose(n: float, k: float) -> float:
    return log_gamma(n + 1.0) - log_gamma(k + 1.0) - log_gamma(n - k + 1.0)


@kernel
def _hypergeometric(stream: Stream, drawn: float, marked: float, total: float) -> float:
    """Inversion, taking the counts alternately above and below the one nearest to the mean."""
    target, spare = uniform(stream), total - drawn - marked
    centre = floor(drawn * (marked / total) + 0.5)
    peak = exp(
        _log_choose(marked, centre) + _log_choose(total - marked, drawn - centre) - _log_choose(total, drawn)
    )
    while target > peak:
        high = low = centre
        p_high = p_low = reached = peak
        while p_high > 0 or p_low > 0:
            p_high *= (marked - high) * (drawn - high) / ((high + 1.0) * (spare + high + 1.0))
            high += 1.0
            reached += p_high
            if reached >= target:
                return high
            p_low *= low * (spare + low) / ((marked - low + 1.0) * (drawn - low + 1.0))
            low -= 1.0
            reached += p_low
            if reached >= target:
                return low
        target = reached * uniform(stream)  # rounding left the sum short of the target
    return centre


_FILL_TABLES = Routine(_fill_tables)
