"""A check for jumps and kinks, made when a tolerance tighter than the default is asked for.

QUADPACK's nodes stop 0.2% short of each end of a panel, so a jump there goes unseen, and its
extrapolation can settle on a wrong limit near one. Clenshaw and Curtis's (1960) rule samples the ends
too. Here it goes over QUADPACK's panels again, and halves each until a polynomial fits it.
"""

import functools
from typing import Any

import numpy as np
from numpy.polynomial import chebyshev

from rstyle.engine.scalar import inf
from rstyle.solvers.nodes import lay_nodes, mirror, place
from rstyle.solvers.objective import EPSILON, ShortRoutine
from rstyle.solvers.quadrature import EXHAUSTED, Estimate, Integrand, Samples
from rstyle.values.coerce import Floats

DEGREE = 32
MOST_HALVINGS = 60


def mend_jumps(samples: Samples, first: Estimate, tolerance: float) -> Estimate:
    """The integral with its jumps and kinks resolved, or the first estimate if that met the tolerance."""
    if first.message == EXHAUSTED:
        return first
    integrand = samples.integrand
    if not integrand.holds_integrals:
        return _mended(samples, first, tolerance) or first
    integrand.is_glanced_at = True  # unchecked inner integrals can bear the estimate out, but not overrule it
    if (found := _mended(samples, first, tolerance)) is not first:
        integrand.is_glanced_at = integrand.holds_integrals = False
        found = _mended(samples, first, tolerance)
        if not integrand.holds_integrals:  # the function has remembered the unchecked ones
            found = first
    integrand.is_glanced_at, integrand.holds_integrals = False, True
    return found or first


def _mended(samples: Samples, first: Estimate, tolerance: float) -> Estimate | None:
    """As `mend_jumps`, or None if this rule cannot meet the tolerance either."""
    starts, ends, poles = _without_poles(samples, tolerance)
    value, error, halvings = halve_until_smooth(samples, starts, ends, tolerance)
    if not error <= tolerance:
        return None
    if poles and not halvings:
        return first
    for start, end in poles:
        pole = Samples(_on_panels(samples), start, end).integrate(100, 0.0, tolerance / 2)
        if pole.message != "OK":
            return None
        value, error = value + pole.value, error + pole.error
    if abs(value - first.value) <= tolerance + error if first.message == "OK" else not halvings:
        return first
    return Estimate(value, error, first.subdivisions + halvings, "OK")


def _without_poles(samples: Samples, tolerance: float) -> tuple[Floats, Floats, list[list[float]]]:
    """The panels' starts and ends, less a sliver beside each pole at a limit, and then those slivers.

    Only extrapolation can deal with such a pole, so its sliver stays with QUADPACK.
    """
    starts, ends, errors = samples.last_panels()
    if starts.size == 1 or max(errors.tolist()) <= tolerance:
        return starts, ends, []
    edges, poles = np.append(np.sort(starts), ends.max()), []
    for limit, panel, inwards in ((edges[0], starts.argmin(), 1), (edges[-1], ends.argmax(), -1)):
        if errors[panel] > tolerance:
            width = ends[panel] - starts[panel]
            steps = width * 0.25 ** np.arange(20)
            cuts = limit + inwards * steps[steps >= min(width, 1e-6 * abs(limit))]  # nearer, x is too coarse
            edges = np.union1d(edges[edges != limit], cuts[1:])
            poles.append(sorted([float(limit), float(cuts[-1])]))
    return edges[:-1], edges[1:], poles


def _on_panels(samples: Samples) -> Integrand:
    """The integrand in terms of the panels' variable, which runs over (0, 1] on an infinite range."""
    defined = samples.integrand.where_defined
    if samples.finite:
        return Integrand(defined)

    def mapped(t: Floats) -> Floats:
        x = place(t, samples.lower, samples.upper)
        values = defined(np.concatenate([x, -x])).reshape(2, -1).sum(0) if samples.whole_line else defined(x)
        return values / t / t

    return Integrand(mapped)


@functools.cache
def _rule() -> tuple[Floats, Floats]:
    """Nodes in (-1, 1), and for each its weights in the mean and in the fitted polynomial's last 4 terms.

    The outer nodes are a hair inside the ends, where the integrand may be undefined.
    """
    nodes = chebyshev.chebpts2(DEGREE + 1) * (1 - 1e-14)
    to_terms = np.linalg.inv(chebyshev.chebvander(nodes, DEGREE)).astype(np.float64)
    areas = [0 if degree % 2 else 1 / (1 - degree**2) for degree in range(DEGREE + 1)]
    return nodes, np.vstack([areas @ to_terms, to_terms[-4:]]).T.flatten()


def halve_until_smooth(
    samples: Samples, starts: Floats, ends: Floats, tolerance: float, rounds: int = MOST_HALVINGS
) -> tuple[float, float, int]:
    """The integral over the panels, its error, and how many were halved. Each round is one call."""
    (nodes, weights), lower, upper = _rule(), samples.lower, samples.upper
    value, error, halvings, most_panels = 0.0, 0.0, 0, 4 * starts.size + 32
    for _ in range(rounds):
        points = np.empty(starts.size * nodes.size * (1 + samples.whole_line))
        _lay_points(nodes, starts, ends, lower, upper, points)
        values, halves = np.array(samples.integrand.explore(points)), np.empty((2, 2 * starts.size))
        area, slack, count = _settle(
            nodes, weights, starts, ends, values, not samples.finite, tolerance, halves[0], halves[1]
        )
        value, error, halvings = value + area, error + slack, halvings + count // 2
        if not count:
            return value, error, halvings
        starts, ends = halves[0, :count], halves[1, :count]
        if count > most_panels:  # rough everywhere, as noise is
            break
    return np.nan, np.inf, halvings


@ShortRoutine
def _lay_points(nodes: Any, starts: Any, ends: Any, lower: float, upper: float, points: Any) -> int:
    for panel in range(len(starts)):
        lay_nodes(nodes, starts[panel], ends[panel], lower, upper, points, panel * len(nodes))
    return mirror(points, 0, len(starts) * len(nodes), lower, upper)


@ShortRoutine
def _settle(
    nodes: Any,
    weights: Any,
    starts: Any,
    ends: Any,
    values: Any,
    is_mapped: bool,
    tolerance: float,
    new_starts: Any,
    new_ends: Any,
) -> tuple[float, float, int]:
    """The area and error of the panels that a polynomial fits, and how many halves the others make."""
    area, slack, count, size = 0.0, 0.0, 0, len(nodes)
    for panel in range(len(starts)):
        start, end = starts[panel], ends[panel]
        width, middle = end - start, 0.5 * (start + end)
        mean = a = b = c = d = highest = 0.0
        for i in range(size):
            height = 0.0
            for at in range(
                panel * size + i, len(values), len(starts) * size
            ):  # the whole line has two sides
                height += values[at] if abs(values[at]) < inf else 0.0
            if is_mapped:
                t = nodes[i] * (0.5 * width) + middle
                height = height / t / t
            mean, highest = mean + height * weights[5 * i], max(highest, abs(height))
            a, b = a + height * weights[5 * i + 1], b + height * weights[5 * i + 2]
            c, d = c + height * weights[5 * i + 3], d + height * weights[5 * i + 4]
        error = (abs(a) + abs(b) + abs(c) + abs(d)) * width
        if error <= max(tolerance / 50, 50 * EPSILON * highest * width) or width <= 2 * EPSILON * abs(end):
            area, slack = area + mean * width, slack + error
        else:
            new_starts[count], new_ends[count] = start, middle
            new_starts[count + 1], new_ends[count + 1] = middle, end
            count += 2
    return area, slack, count
