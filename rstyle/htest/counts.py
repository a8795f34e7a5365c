"""Exact tests for a binomial probability and for Poisson rates."""

import math
import sys
from collections.abc import Callable

from rstyle.distributions.beta import qbeta
from rstyle.distributions.binom import dbinom, pbinom
from rstyle.distributions.gamma import qgamma
from rstyle.distributions.pois import dpois, ppois
from rstyle.htest.arguments import as_alternative, as_counts, as_level, tail_areas
from rstyle.htest.result import DataName, interval, outcome
from rstyle.values.coerce import Numbers, as_finite, as_vector
from rstyle.values.results import ParameterTest
from rstyle.values.traits import traits

EQUALLY_LIKELY = 1 + 1e-7  # probabilities this close count as equal


@traits("list", fields={"p.value": "number", "conf.int": "vector"}, shows={"x": "", "n": ""})
def binom_test(
    x: Numbers,
    n: float | None = None,
    p: float = 0.5,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
) -> ParameterTest:
    """Test that `x` successes in `n` trials have the probability `p`, with the Clopper-Pearson interval.

    `x` may also be the numbers of successes and failures, with no `n`.

    >>> test = binom_test(2, 10)
    >>> print_(c(test.p_value, test.conf_int))
    [1] 0.10937500 0.02521073 0.55609546
    """
    counts = as_counts(x, "x")
    if len(counts) not in (1, 2):
        raise ValueError("'x' must be the number of successes, or the numbers of successes and failures")
    if len(counts) == 1 and n is None:
        raise TypeError("'n', the number of trials, is missing")
    data_name = DataName("binom_test", "{x}" if len(counts) == 2 else "{x} and {n}", x=x, n=n)
    successes, sizes = counts[0], [sum(counts)] if len(counts) == 2 else as_counts(n, "n")
    if len(sizes) != 1 or not max(successes, 1) <= sizes[0] < math.inf:
        raise ValueError("'n' must be a positive integer >= 'x'")
    trials, p = sizes[0], as_finite(p, "p")
    if not 0 <= p <= 1:
        raise ValueError(f"'p' must be between 0 and 1, not {p:g}")
    alternative, conf_level = as_alternative(alternative), as_level(conf_level)
    failures = counts[1] if len(counts) == 2 else trials - successes
    limits = _clopper_pearson(successes, failures, *tail_areas(alternative, conf_level))
    return outcome(
        statistic={"number of successes": successes},
        parameter={"number of trials": trials},
        p_value=_binomial_p_value(successes, failures, p, 1 - p, alternative),
        conf_int=interval(*limits, conf_level),
        estimate={"probability of success": successes / trials},
        null_value={"probability of success": p},
        alternative=alternative,
        method="Exact binomial test",
        data_name=data_name,
    )


@traits("list", fields={"p.value": "number", "conf.int": "vector"}, shows={"x": "", "T": ""})
def poisson_test(
    x: Numbers, T: Numbers = 1, r: float = 1, alternative: str = "two.sided", conf_level: float = 0.95
) -> ParameterTest:
    """Test that `x` events in the time `T` come at the rate `r`; or, for two counts, that `r` is their ratio.

    >>> print_(poisson_test(5).conf_int[1])
    [1] 11.66833
    """
    data_name = DataName("poisson_test", "{x} time base: {T}", x=x, T=T)
    counts, times, r = as_counts(x, "x"), as_vector(T, "T").tolist(), as_finite(r, "r")
    if len(counts) not in (1, 2) or len(times) not in (1, len(counts)):
        raise ValueError("'x' must hold one or two counts, and 'T' one time base or one for each")
    if not all(0 < time < math.inf for time in times):
        raise ValueError("'T' must be positive and finite")
    if not 0 <= r * times[0] < math.inf:
        raise ValueError("'r' must be non-negative, and 'r' * 'T' finite")
    alternative, conf_level = as_alternative(alternative), as_level(conf_level)
    count, time, (below, above) = counts[0], times[0], tail_areas(alternative, conf_level)

    if len(counts) == 2:  # given the total, the first count is binomial
        total, other = sum(counts), counts[1]
        if not total:
            raise ValueError("'x' must hold at least one event")
        share, rest = (part / (r * time + times[-1]) for part in (r * time, times[-1]))
        # The second count's limits are 1 less the first's, without the rounding of a subtraction.
        firsts = *_clopper_pearson(count, other, below, above), count
        seconds = *_clopper_pearson(other, count, above, below)[::-1], other
        lower, upper, ratio = (
            p / q * times[-1] / time if q else math.inf for p, q in zip(firsts, seconds, strict=True)
        )
        return outcome(
            statistic={"count1": count},
            parameter={"expected count1": total * share},
            p_value=_binomial_p_value(count, other, share, rest, alternative),
            conf_int=interval(lower, upper, conf_level),
            estimate={"rate ratio": ratio},
            null_value={"rate ratio": r},
            alternative=alternative,
            method="Comparison of Poisson rates",
            data_name=data_name,
        )

    mean = r * time
    last = min(3 * (mean // 1) + 2000, sys.float_info.max)  # beyond it every probability underflows
    p_value = _p_value(
        count, mean, last, lambda k: dpois(k, mean, True), lambda k, low: ppois(k, mean, low), alternative
    )
    lower, upper = qgamma(below, count) if count else 0.0, qgamma(above, count + 1, lower_tail=False)
    return outcome(
        statistic={"number of events": count},
        parameter={"time base": time},
        p_value=p_value,
        conf_int=interval(float(lower) / time, float(upper) / time, conf_level),
        estimate={"event rate": count / time},
        null_value={"event rate": r},
        alternative=alternative,
        method="Exact Poisson test",
        data_name=data_name,
    )


def _clopper_pearson(successes: float, failures: float, below: float, above: float) -> tuple[float, float]:
    lower = float(qbeta(below, successes, failures + 1)) if successes else 0.0
    upper = float(qbeta(above, successes + 1, failures, lower_tail=False)) if failures else 1.0
    return lower, upper


def _binomial_p_value(successes: float, failures: float, p: float, q: float, alternative: str) -> float:
    if p > q:  # count the rarer outcome: a float may not tell the other's count from its neighbours
        mirrored = {"less": "greater", "greater": "less"}.get(alternative, alternative)
        return _binomial_p_value(failures, successes, q, p, mirrored)
    n = successes + failures
    return _p_value(
        successes, n * p, n, lambda k: dbinom(k, n, p, True), lambda k, low: pbinom(k, n, p, low), alternative
    )


def _p_value(
    x: float,
    mean: float,
    last: float,
    log_density: Callable[[float], float],
    tail: Callable[[float, bool], float],
    alternative: str,
) -> float:
    """One tail; or, two-sided, all the counts from 0 to `last` that are no likelier than `x`."""
    if alternative != "two.sided":
        return tail(x, True) if alternative == "less" else tail(x - 1, False)
    if x == mean:
        return 1.0
    limit = log_density(x) + math.log(EQUALLY_LIKELY)
    # Bisect the other side of the mean, for the nearest count that is no likelier.
    likelier, opposite = (math.ceil(mean) - 1.0, last + 1) if x < mean else (math.floor(mean) + 1.0, -1.0)
    while (middle := (likelier / 2 + opposite / 2) // 1) not in (likelier, opposite):
        likelier, opposite = (likelier, middle) if log_density(middle) <= limit else (middle, opposite)
    low, high = sorted((x, opposite))
    return min(tail(low, True) + tail(high - 1, False), 1.0)
