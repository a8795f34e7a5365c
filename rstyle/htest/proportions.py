"""The score test for proportions."""

import math

import numpy as np

from rstyle.distributions.chisq import pchisq
from rstyle.distributions.norm import pnorm, qnorm
from rstyle.htest.arguments import as_alternative, as_level, tail_areas
from rstyle.htest.result import DataName, interval, outcome
from rstyle.values.coerce import Floats, Numbers, as_flag, as_numbers, as_vector
from rstyle.values.conditions import warn
from rstyle.values.results import ParameterTest
from rstyle.values.traits import traits
from rstyle.values.vector import Vector


@traits("list", fields={"statistic p.value": "number"}, shows={"x": "", "n": "", "p": ""})
def prop_test(
    x: Numbers,
    n: Numbers | None = None,
    p: Numbers | None = None,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
    correct: bool = True,
) -> ParameterTest:
    """Test that the proportions `x / n` are equal, or equal to `p`. A single one is compared with 0.5.

    `x` may also be a table of successes and failures, with a row for each group, and no `n`.

    >>> print_(prop_test(c(8, 10), c(61, 67)).p_value)
    [1] 0.9682754
    """
    alternative, conf_level = as_alternative(alternative), as_level(conf_level)
    successes, trials, tabulated = _successes_and_trials(x, n)
    if p is None and successes.size == 1:
        p = 0.5
    given = None if p is None else as_vector(p, "p")
    if given is not None and (
        given.size != trials.size or not all(0 < chance < 1 for chance in given.tolist())
    ):
        raise ValueError("'p' must hold a probability strictly between 0 and 1 for each group")
    complete = np.isfinite(successes) & np.isfinite(trials)
    xs, ns = successes[complete].tolist(), trials[complete].tolist()
    k = len(xs)
    if k < (2 if given is None else 1):
        raise ValueError("not enough data in 'x' and 'n'")
    if not all(0 <= count <= size and size > 1e-9 for count, size in zip(xs, ns, strict=True)):
        raise ValueError("the elements of 'n' must be positive counts, and those of 'x' between 0 and 'n'")
    null = [sum(xs) / sum(ns)] * k if given is None else given[complete].tolist()
    rates = [count / size for count, size in zip(xs, ns, strict=True)]
    yates = 0.5 if as_flag(correct, "correct") and k <= 2 else 0.0

    if k == 1:
        effect = rates[0] - null[0]
        yates = min(yates, abs(xs[0] - ns[0] * null[0]))
        limits = _wilson_interval(rates[0], ns[0], yates, alternative, conf_level)
    elif k == 2 and given is None:
        effect = rates[0] - rates[1]
        yates = min(yates, abs(effect) / (1 / ns[0] + 1 / ns[1]))
        limits = _difference_interval(rates, ns, yates, alternative, conf_level)
    else:
        effect, limits, alternative = 0.0, None, "two.sided"

    # The chance of failure is found apart, and the gap from the rarer outcome, so that no count swamps them.
    failures = [size - count for count, size in zip(xs, ns, strict=True)]
    rest = [sum(failures) / sum(ns)] * k if given is None else [1 - chance for chance in null]
    statistic, fewest = 0.0, math.inf
    for hits, misses, size, chance, other in zip(xs, failures, ns, null, rest, strict=True):
        gap = abs(hits - size * chance if chance <= other else misses - size * other) - yates
        statistic += gap * (gap / (size * chance * other or math.nan))
        fewest = min(fewest, size * chance, size * other)
    if fewest < 5:
        warn("Chi-squared approximation may be incorrect")
    df = k - (given is None)
    if alternative == "two.sided":
        p_value = pchisq(statistic, df, lower_tail=False)
    else:
        p_value = pnorm(math.copysign(math.sqrt(statistic), effect), lower_tail=alternative == "less")

    names = ["p"] if k == 1 else [f"prop {i + 1}" for i in np.flatnonzero(complete)]
    subject = (
        "proportions test" if k == 1 else f"test for {'equality of' if p is None else 'given'} proportions"
    )
    template = "{x}" if tabulated else "{x} out of {n}"
    if p is not None:
        template += ", null probability {p}" if k == 1 else ", null probabilities {p}"
    return outcome(
        statistic={"X-squared": statistic},
        parameter={"df": df},
        p_value=p_value,
        estimate=dict(zip(names, rates, strict=True)),
        null_value=None if p is None else dict(zip(names, null, strict=True)),
        conf_int=limits,
        alternative=alternative,
        method=f"{k}-sample {subject} {'with' if yates else 'without'} continuity correction",
        data_name=DataName("prop_test", template, x=x, n=n, p=p),
    )


def _successes_and_trials(x: Numbers, n: Numbers | None) -> tuple[Floats, Floats, bool]:
    """The counts, and whether `x` was a table of both."""
    counts = as_numbers(x, "x")
    if counts.ndim > 1 or n is None:
        if counts.shape[-1:] != (2,) or counts.ndim > 2:
            raise ValueError("give 'n', or give 'x' as a table with 2 columns: successes and failures")
        counts = counts.reshape(-1, 2)
        return counts[:, 0], counts.sum(axis=1), True
    trials = as_vector(n, "n")
    if counts.size != trials.size:
        raise ValueError("'x' and 'n' must have the same length")
    return counts.ravel(), trials, False


def _wilson_interval(rate: float, n: float, yates: float, alternative: str, level: float) -> Vector:
    below, above = tail_areas(alternative, level)
    z = -float(qnorm(below or above))
    pull = z * z / (2 * n)

    def limit(sign: int) -> float:
        centre = rate + sign * yates / n
        if sign * centre >= max(sign, 0):
            return max(sign, 0)
        reach = z * math.sqrt(centre * (1 - centre) + pull / 2) / math.sqrt(n)
        return float(centre + pull + sign * reach) / (1 + 2 * pull)

    return interval(max(limit(-1), 0) if below else 0, min(limit(1), 1) if above else 1, level)


def _difference_interval(
    rates: list[float], ns: list[float], yates: float, alternative: str, level: float
) -> Vector:
    below, above = tail_areas(alternative, level)
    errors = (math.sqrt(rate * (1 - rate)) / math.sqrt(n) for rate, n in zip(rates, ns, strict=True))
    reach = -qnorm(below or above) * math.hypot(*errors) + yates * (1 / ns[0] + 1 / ns[1])
    effect = rates[0] - rates[1]
    return interval(max(effect - reach, -1) if below else -1, min(effect + reach, 1) if above else 1, level)
