"""Exact tests for a binomial probability and for Poisson rates."""

import bisect
import math
from collections.abc import Callable

from rstyle.distributions.beta import qbeta
from rstyle.distributions.binom import dbinom, pbinom
from rstyle.distributions.gamma import qgamma
from rstyle.distributions.pois import dpois, ppois
from rstyle.htest.arguments import as_alternative, as_counts, as_level, tail_areas
from rstyle.htest.result import DataName, HypothesisTest, interval, outcome
from rstyle.values.coerce import Numbers, as_vector
from rstyle.vectors.sequences import as_finite

EQUALLY_LIKELY = 1 + 1e-7  # probabilities this close count as equal


def binom_test(
    x: Numbers,
    n: float | None = None,
    p: float = 0.5,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
) -> HypothesisTest:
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
    if len(sizes) != 1 or sizes[0] < max(successes, 1):
        raise ValueError("'n' must be a positive integer >= 'x'")
    trials, p = sizes[0], as_finite(p, "p")
    if not 0 <= p <= 1:
        raise ValueError(f"'p' must be between 0 and 1, not {p:g}")
    alternative, conf_level = as_alternative(alternative), as_level(conf_level)
    return outcome(
        statistic={"number of successes": successes},
        parameter={"number of trials": trials},
        p_value=_binomial_p_value(successes, trials, p, alternative),
        conf_int=interval(*_clopper_pearson(successes, trials, alternative, conf_level), conf_level),
        estimate={"probability of success": successes / trials},
        null_value={"probability of success": p},
        alternative=alternative,
        method="Exact binomial test",
        data_name=data_name,
    )


def poisson_test(
    x: Numbers, T: Numbers = 1, r: float = 1, alternative: str = "two.sided", conf_level: float = 0.95
) -> HypothesisTest:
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
    if not 0 <= r * times[0] <= 2**53:
        raise ValueError("'r' must be non-negative, and 'r' * 'T' at most 2^53")
    alternative, conf_level = as_alternative(alternative), as_level(conf_level)
    count, time = counts[0], times[0]

    if len(counts) == 2:  # given the total, the first count is binomial
        total, share = sum(counts), r * time / (r * time + times[-1])
        if not total:
            raise ValueError("'x' must hold at least one event")
        shares = *_clopper_pearson(count, total, alternative, conf_level), count / total
        lower, upper, ratio = (p / (1 - p) * times[-1] / time if p < 1 else math.inf for p in shares)
        return outcome(
            statistic={"count1": count},
            parameter={"expected count1": total * share},
            p_value=_binomial_p_value(count, total, share, alternative),
            conf_int=interval(lower, upper, conf_level),
            estimate={"rate ratio": ratio},
            null_value={"rate ratio": r},
            alternative=alternative,
            method="Comparison of Poisson rates",
            data_name=data_name,
        )

    mean, (below, above) = r * time, tail_areas(alternative, conf_level)
    last = 3 * mean + 2000  # beyond it every probability underflows
    p_value = _p_value(
        count, mean, last, lambda k: dpois(k, mean), lambda k, low: ppois(k, mean, low), alternative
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


def _clopper_pearson(x: float, n: float, alternative: str, level: float) -> tuple[float, float]:
    below, above = tail_areas(alternative, level)
    lower = qbeta(below, x, n - x + 1) if x else 0.0
    upper = qbeta(above, x + 1, n - x, lower_tail=False) if x < n else 1.0
    return lower, upper


def _binomial_p_value(x: float, n: float, p: float, alternative: str) -> float:
    return _p_value(x, n * p, n, lambda k: dbinom(k, n, p), lambda k, low: pbinom(k, n, p, low), alternative)


def _p_value(
    x: float,
    mean: float,
    last: float,
    density: Callable[[float], float],
    tail: Callable[[float, bool], float],
    alternative: str,
) -> float:
    """One tail; or, two-sided, all the counts from 0 to `last` that are no likelier than `x`."""
    if alternative != "two.sided":
        return tail(x, True) if alternative == "less" else tail(x - 1, False)
    if x == mean:
        return 1.0
    limit = density(x) * EQUALLY_LIKELY
    side = range(math.ceil(mean), int(last) + 1) if x < mean else range(math.floor(mean), -1, -1)
    opposite = side.start + side.step * bisect.bisect(
        side, False, key=lambda k: bool(density(float(k)) <= limit)
    )
    low, high = sorted((x, float(opposite)))
    return min(tail(low, True) + tail(high - 1, False), 1.0)
