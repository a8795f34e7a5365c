"""Fisher's p-value for a table of any shape, on the network of Mehta and Patel (1983).

A table is a path through the network: each arc is a column, and each node is what then remains of
the row totals, sorted. A path's length is the table's log probability. Partial paths grow from both
ends, those of equal length being merged, and are paired off at the nodes where they meet.
"""

import itertools
import math
from typing import Any, NamedTuple

import numpy as np

from rstyle.distributions.chisq import pchisq
from rstyle.distributions.gamma_functions import lfactorial
from rstyle.htest.counts import EQUALLY_LIKELY
from rstyle.values.coerce import Floats, Integers

ITEMS_PER_WORKSPACE_UNIT = 50


class Arcs(NamedTuple):
    """The arcs of one column, ordered by their source."""

    source: Integers
    target: Integers
    length: Floats


class Paths(NamedTuple):
    """Partial paths, ordered by their free end, each with the probability of all that it stands for."""

    node: Integers
    length: Floats
    mass: Floats


class Cochran(NamedTuple):
    """When a chi-squared tail will do: `percent` of the expected counts reach `expect`, and all `least`."""

    expect: float
    percent: float
    least: float

    def holds(self, nodes: Integers, columns: Integers) -> Any:
        expected = nodes[:, :, None] * columns / columns.sum()
        cells = np.count_nonzero(nodes, axis=1) * columns.size  # a row that is used up does not count
        ample = (expected >= self.expect).sum(axis=(1, 2)) / cells >= self.percent / 100
        return ample & ((expected >= self.least) | (expected == 0)).all(axis=(1, 2))


def network_p_value(counts: Integers, workspace: float, hybrid: Cochran | None) -> float:
    """The probability, given the margins, of the tables that are no likelier than this one.

    With `hybrid`, the rest of a path is approximated wherever those conditions hold (Mehta and Patel 1986).
    """
    if min(counts.shape) < 2:
        return 1.0
    counts = counts if counts.shape[0] <= counts.shape[1] else counts.T
    rows, columns = np.sort(counts.sum(axis=1)), np.sort(counts.sum(axis=0))
    network = _Network(int(rows.sum()), ITEMS_PER_WORKSPACE_UNIT * workspace)
    log_factorial = network.log_factorial
    margins = log_factorial[rows].sum() + log_factorial[columns].sum() - log_factorial[-1]
    limit = margins - log_factorial[counts].sum() + math.log(EQUALLY_LIKELY)

    nodes, stages, levels = rows[None, :], [], []
    for column in columns[:-2].tolist():
        arcs, nodes = network.stage(nodes, column)
        stages.append(arcs)
        levels.append(nodes)
    source, length, _ = network.split(nodes, int(columns[-2]), keep_rest=False)  # the last column is forced
    heads, tails = (
        Paths(np.zeros(1, np.int64), np.zeros(1), np.ones(1)),
        Paths(source, length, np.exp(length)),
    )
    approximated = 0.0
    if hybrid:
        ample = [hybrid.holds(nodes, columns[i + 1 :]) for i, nodes in enumerate(levels)]
        for i, extremes in enumerate(_extremes(stages, tails)):
            if any(level.any() for level in ample[i:]):
                heads = network.extend(heads, *stages.pop(0))
                ended = ample[i][heads.node]
                node, room = heads.node[ended], limit - heads.length[ended]
                shares = _share_within(room, levels[i][node], columns[i + 1 :], *extremes[:, node])
                approximated += float(heads.mass[ended] @ shares)
                heads.mass[ended] = heads.length[ended] = 0.0
    while stages:
        first, last = stages[0], stages[-1]
        if np.bincount(heads.node)[first.source].sum() <= np.bincount(tails.node)[last.target].sum():
            heads = network.extend(heads, *stages.pop(0))
        else:
            tails = network.extend(tails, last.target, last.source, stages.pop().length)
    return min(approximated + _meet(heads, tails, limit), 1.0)


class _Network:
    def __init__(self, total: int, room: float) -> None:
        self.room = room
        self.reserve(total)
        self.log_factorial: Floats = lfactorial(np.arange(total + 1.0))

    def reserve(self, items: int) -> None:
        if items > self.room:
            raise ValueError(
                "'workspace' is too small for this table: raise it, or use simulate_p_value=True"
            )

    def ranges(self, starts: Integers, sizes: Integers) -> tuple[Integers, Integers]:
        """The given ranges laid end to end, and the position of the range that each element came from."""
        ends = sizes.cumsum()
        self.reserve(ends[-1])
        return np.arange(ends[-1]) + (starts + sizes - ends).repeat(sizes), np.arange(sizes.size).repeat(
            sizes
        )

    def split(self, nodes: Integers, column: int, keep_rest: bool) -> tuple[Integers, Floats, list[Integers]]:
        """Every way to take a column from each node: the node, the log probability and what remains."""
        log_factorial, total = self.log_factorial, nodes[0].sum()
        ways = log_factorial[total] - log_factorial[column] - log_factorial[total - column]
        source, wanted = np.arange(len(nodes)), np.full(len(nodes), column)
        length = log_factorial[nodes].sum(axis=1) - ways
        rest: list[Integers] = []
        for row, later in zip(nodes.T, (total - nodes.cumsum(axis=1)).T, strict=True):
            taken = wanted
            if later.any():
                fewest = np.maximum(wanted - later[source], 0)
                taken, parent = self.ranges(fewest, np.minimum(wanted, row[source]) - fewest + 1)
                source, wanted, length = source[parent], wanted[parent] - taken, length[parent]
                rest = [remainder[parent] for remainder in rest]
            left = row[source] - taken
            length -= log_factorial[taken] + log_factorial[left]
            if keep_rest:
                rest.append(left)
        return source, length, rest

    def stage(self, nodes: Integers, column: int) -> tuple[Arcs, Integers]:
        """The arcs that leave the nodes, and the nodes that they reach."""
        source, length, rest = self.split(nodes, column, keep_rest=True)
        reached = np.sort(rest, axis=0)
        order = np.lexsort(reached)
        reached = reached[:, order]
        new = np.concatenate([[True], (reached[:, 1:] != reached[:, :-1]).any(axis=0)])
        target = np.empty_like(source)
        target[order] = new.cumsum() - 1
        return Arcs(source, target, length), reached.T[new]

    def extend(self, paths: Paths, near: Integers, far: Integers, arc_length: Floats) -> Paths:
        """The paths, each continued by every arc from its free end, in order of node and length."""
        sizes = np.bincount(paths.node)
        path, arc = self.ranges((sizes.cumsum() - sizes)[near], sizes[near])
        node, length = far[arc], paths.length[path] + arc_length[arc]
        order = np.lexsort((length, node))
        node, length, mass = node[order], length[order], (paths.mass[path] * np.exp(arc_length)[arc])[order]
        new = np.concatenate([[True], (node[1:] != node[:-1]) | (length[1:] - length[:-1] > 1e-10)])
        return Paths(node[new], length[new], np.add.reduceat(mass, new.nonzero()[0]))


def _extremes(stages: list[Arcs], tails: Paths) -> list[Floats]:
    """For the nodes that each stage reaches, the shortest and the longest way to the end."""

    def by_source(source: Integers, shortest: Floats, longest: Floats) -> Floats:
        starts = np.flatnonzero(np.diff(source, prepend=-1))
        return np.array([np.minimum.reduceat(shortest, starts), np.maximum.reduceat(longest, starts)])

    extremes = [by_source(tails.node, tails.length, tails.length)]
    for arcs in stages[:0:-1]:
        extremes.insert(0, by_source(arcs.source, *(arcs.length + extremes[0][:, arcs.target])))
    return extremes


def _share_within(
    room: Floats, rows: Integers, columns: Integers, shortest: Floats, longest: Floats
) -> Floats:
    """The chance that each remaining table is no longer than `room`, by Freeman and Halton's statistic."""
    height, width = np.count_nonzero(rows, axis=1), columns.size
    df = (height - 1) * (width - 1)
    log_scale = (
        df * math.log(2 * math.pi)
        - (height * width - 1) * math.log(columns.sum())
        + (width - 1) * np.log(np.maximum(rows, 1)).sum(axis=1)
        + (height - 1) * np.log(columns).sum()
    )
    tail = pchisq(-2 * room - log_scale, df, lower_tail=False)
    return np.where(longest <= room, 1.0, np.where(shortest > room, 0.0, tail))


def _meet(heads: Paths, tails: Paths, limit: float) -> float:
    """The probability of the whole paths that are no longer than the limit."""
    head_spans, tail_spans = (
        itertools.pairwise([0, *np.bincount(p.node).cumsum().tolist()]) for p in (heads, tails)
    )
    total: Any = 0.0
    for (a, b), (c, d) in zip(head_spans, tail_spans, strict=True):
        shorter = np.zeros(b - a + 1)
        heads.mass[a:b].cumsum(out=shorter[1:])
        total += shorter[heads.length[a:b].searchsorted(limit - tails.length[c:d], "right")] @ tails.mass[c:d]
    return float(total)
