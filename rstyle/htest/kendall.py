"""The null distribution of Kendall's number of discordant pairs, a sum of discrete uniforms."""

import functools
import math

import numpy as np

from rstyle.htest.saddle_point import saddle_point_at_most
from rstyle.values.coerce import Floats

MOST_COUNTED = 500


@functools.lru_cache(16)
def distribution(n: int) -> Floats:
    """The exact lower tail at every count."""
    if n > MOST_COUNTED:
        raise ValueError(f"'exact' is offered for at most {MOST_COUNTED} pairs")
    density = np.ones(1)
    for size in range(2, n + 1):
        density = np.convolve(density, np.full(size, 1 / size))
    return density.cumsum().clip(0, 1)


def at_most(discordant: int, n: int) -> float:
    """The lower tail if it is below 0.45. From 50 pairs up it is good to 0.2%."""
    if not discordant:
        return math.exp(-math.lgamma(n + 1))
    sizes = np.arange(1.0, n + 1)

    def log_transform(tilts: Floats) -> Floats:
        return np.array([np.log(np.expm1(-t * sizes) / (sizes * math.expm1(-t))).sum() for t in tilts])

    tau = 1 - 4 * discordant / (n * (n - 1))
    return saddle_point_at_most(discordant, log_transform, math.log1p(tau * (9 - 5 * tau) / (n * (1 - tau))))


def z_score(tau: float, n: int, ties: list[Floats], continuity: bool) -> float:
    """The standardised excess of concordant pairs, given the sizes of each sample's groups of ties."""
    pairs = n * (n - 1.0)
    doubles = [float(t @ (t - 1)) for t in ties]
    triples = [float(t @ ((t - 1) * (t - 2))) for t in ties]
    variance = (pairs * (2 * n + 5) - 2 * sum(triples) - 9 * sum(doubles)) / 18
    variance += math.prod(doubles) / (2 * pairs) + math.prod(triples) / (9 * pairs * max(n - 2, 1))
    score = round(tau * math.sqrt((pairs - doubles[0]) * (pairs - doubles[1])) / 2)
    return float(score - continuity * np.sign(score)) / math.sqrt(variance)
