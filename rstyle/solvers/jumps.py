"""A check for jumps and kinks, made when a tolerance tighter than the default is asked for.

QUADPACK's nodes stop 0.2% short of each end of a panel, so a jump there goes unseen, and its
extrapolation can settle on a wrong limit near one. Clenshaw and Curtis's (1960) rule samples the ends
too. Here it goes over QUADPACK's panels again, and halves each until a polynomial fits it.
"""

import functools

import numpy as np
from numpy.polynomial import chebyshev

from rstyle.solvers.objective import EPSILON
from rstyle.solvers.quadrature import EXHAUSTED, Estimate, Integrand, Samples, place
from rstyle.values.coerce import Floats

DEGREE = 32
MOST_HALVINGS = 60


def mend_jumps(samples: Samples, first: Estimate, tolerance: float) -> Estimate:
    """The integral with its jumps and kinks resolved, or the first estimate if that met the tolerance."""
    if first.message == EXHAUSTED:
        return first
    starts, ends, errors = samples.last_panels()
    edges = np.append(np.sort(starts), ends.max())
    # Only extrapolation can deal with a pole at a limit, so a sliver beside one stays with QUADPACK.
    poles = []
    for limit, panel, inwards in ((edges[0], starts.argmin(), 1), (edges[-1], ends.argmax(), -1)):
        if errors[panel] > tolerance and starts.size > 1:
            width = ends[panel] - starts[panel]
            steps = width * 0.25 ** np.arange(20)
            cuts = limit + inwards * steps[steps >= min(width, 1e-6 * abs(limit))]  # nearer, x is too coarse
            edges = np.union1d(edges[edges != limit], cuts[1:])
            poles.append(sorted([float(limit), float(cuts[-1])]))
    f = _on_panels(samples)
    value, error, halvings = _halve_until_smooth(f, edges[:-1], edges[1:], tolerance)
    if not error <= tolerance or (poles and not halvings):
        return first
    for start, end in poles:
        pole = Samples(f, start, end).integrate(100, 0.0, tolerance / 2)
        if pole.message != "OK":
            return first
        value, error = value + pole.value, error + pole.error
    if abs(value - first.value) <= tolerance + error if first.message == "OK" else not halvings:
        return first
    return Estimate(value, error, first.subdivisions + halvings, "OK")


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
def _rule() -> tuple[Floats, Floats, Floats]:
    """Nodes in (0, 1), their weights, and the matrix that gives the fitted polynomial's last terms.

    The outer nodes are a hair inside the ends, where the integrand may be undefined.
    """
    nodes = chebyshev.chebpts2(DEGREE + 1) * (1 - 1e-14)
    to_terms = np.linalg.inv(chebyshev.chebvander(nodes, DEGREE)).astype(np.float64)
    areas = [0 if degree % 2 else 1 / (1 - degree**2) for degree in range(DEGREE + 1)]
    return (nodes + 1) / 2, areas @ to_terms, to_terms[-4:].T


def _halve_until_smooth(
    f: Integrand, starts: Floats, ends: Floats, tolerance: float
) -> tuple[float, float, int]:
    """The integral over the panels, its error, and how many were halved. Each round is one call of `f`."""
    nodes, weights, to_last_terms = _rule()
    value, error, halvings, most_panels = 0.0, 0.0, 0, 4 * starts.size + 32
    for _ in range(MOST_HALVINGS):
        widths = ends - starts
        values = f((starts[:, None] + widths[:, None] * nodes).ravel()).reshape(-1, nodes.size)
        errors = np.abs(values @ to_last_terms).sum(1) * widths
        rounding = 50 * EPSILON * np.abs(values).max(1) * widths
        done = (errors <= np.maximum(tolerance / 50, rounding)) | (widths <= 2 * EPSILON * np.abs(ends))
        value, error = value + (values @ weights * widths)[done].sum(), error + errors[done].sum()
        if done.all():
            return float(value), float(error), halvings
        starts, middles, ends = starts[~done], (starts + widths / 2)[~done], ends[~done]
        starts, ends, halvings = np.append(starts, middles), np.append(middles, ends), halvings + middles.size
        if starts.size > most_panels:  # rough everywhere, as noise is
            break
    return np.nan, np.inf, halvings
