"""Tests for the means and variances of normal samples, and for normality."""

import functools
import math
import sys
from typing import Any

import numpy as np

from rstyle.distributions.f import pf, qf
from rstyle.distributions.norm import pnorm, qnorm
from rstyle.distributions.t import pt, qt
from rstyle.htest.arguments import (
    as_alternative,
    as_level,
    complete_pairs,
    observed,
    p_value_for,
    tail_areas,
)
from rstyle.htest.result import DataName, integers, interval, outcome
from rstyle.summaries.moments import average, sum_of_squares, variance
from rstyle.values.coerce import Floats, Numbers, as_finite, as_flag, as_vector
from rstyle.values.generics import inherits
from rstyle.values.quiet import quietly
from rstyle.values.results import ParameterTest, StudentsTest, WithStatistic
from rstyle.values.traits import traits


def _moments(values: Floats, name: str, fewest: int = 2) -> tuple[int, float, float, float]:
    """The size, the mean, and the variance of the values in a unit, which comes last.

    The unit is 1, unless the squares of the values would overflow or underflow.
    """
    size = values.size
    if size < fewest:
        raise ValueError(f"not enough '{name}' observations")
    if not math.isfinite(mean := average(values)):
        raise ValueError(f"'{name}' must be finite")
    spread, unit = sum_of_squares(values, mean) / max(size - 1, 1), 1.0
    if not 1e-200 < spread < 1e200:
        largest = max(float(np.abs(values).max()), sys.float_info.min)
        unit = math.ldexp(0.5, math.frexp(largest)[1])  # a power of two, which divides exactly
        spread = variance(values / unit) if size > 1 else 0.0
    return size, mean, spread, unit


def t_p_value(t: float, df: float, alternative: str) -> float:
    if alternative == "two.sided":
        return 2 * float(pt(-abs(t), df))
    return float(pt(t if alternative == "less" else -t, df))


@traits("list", fields={"statistic p.value": "number", "conf.int": "vector"}, shows={"x": "", "y": ""})
def t_test(
    x: Numbers,
    y: Numbers | None = None,
    alternative: str = "two.sided",
    mu: float = 0,
    paired: bool = False,
    var_equal: bool = False,
    conf_level: float = 0.95,
) -> StudentsTest:
    """Student's test that a mean, or a difference of means, is `mu`. Missing values are left out.

    Two unpaired samples get Welch's test, unless `var_equal` is true.

    `x` may also be a formula such as "y ~ group".

    >>> print_(t_test(c(1, 2, 3, 4), c(3, 5, 7, 9)).p_value)
    [1] 0.06645858
    """
    data_name = DataName("t_test", "{x}" if y is None else "{x} and {y}", x=x, y=y)
    alternative, conf_level, mu = as_alternative(alternative), as_level(conf_level), as_finite(mu, "mu")
    paired, var_equal = as_flag(paired, "paired"), as_flag(var_equal, "var_equal")
    df: float
    if paired or y is None:
        values = quietly(np.subtract, *complete_pairs(x, y)) if paired else observed(x, "x")
        n, effect, spread, unit = _moments(values, "x")
        df, squared_error = n - 1, spread / n
        method, subject = ("Paired t-test", "mean difference") if paired else ("One Sample t-test", "mean")
        estimate = {subject if paired else "mean of x": effect}
    else:
        m, mean_x, var_x, unit_x = _moments(observed(x, "x"), "x", 2 - var_equal)
        n, mean_y, var_y, unit_y = _moments(observed(y, "y"), "y", 1 if var_equal and m > 1 else 2)
        unit = max(unit_x, unit_y)
        var_x, var_y = var_x * (unit_x / unit) ** 2, var_y * (unit_y / unit) ** 2
        if var_equal:
            df, method = m + n - 2, " Two Sample t-test"
            squared_error = ((m - 1) * var_x + (n - 1) * var_y) / df * (1 / m + 1 / n)
        else:
            squared_error, method = var_x / m + var_y / n, "Welch Two Sample t-test"
            share = var_x / m / (squared_error or 1)
            df = 1 / (share**2 / (m - 1) + (1 - share) ** 2 / (n - 1))
        effect, subject = mean_x - mean_y, "difference in means"
        estimate = {"mean of x": mean_x, "mean of y": mean_y}

    stderr = math.sqrt(squared_error) * unit
    if stderr < 10 * sys.float_info.epsilon * max(map(abs, estimate.values())):
        raise ValueError(f"the data in {data_name.template.format(x='x', y='y')!r} are essentially constant")
    t = (effect - mu) / stderr if stderr else -mu * math.inf
    below, above = tail_areas(alternative, conf_level)
    reach = -float(qt(below or above, float(df))) * stderr if stderr else math.nan
    return outcome(
        statistic={"t": t},
        parameter={"df": df},
        p_value=t_p_value(t, float(df), alternative),
        conf_int=interval(
            effect - reach if below else -math.inf, effect + reach if above else math.inf, conf_level
        ),
        estimate=estimate,
        null_value={subject: mu},
        stderr=np.float64(stderr),
        alternative=alternative,
        method=method,
        data_name=data_name,
    )


def _spread(x: Any, name: str) -> tuple[int, float, float]:
    """The degrees of freedom, variance and unit of a sample, or of a linear fit's residuals."""
    if inherits(x, "lm"):
        if not (df := int(x.df_residual)):
            raise ValueError(f"the fit '{name}' has no residual degrees of freedom")
        return df, float(np.square(as_vector(x.residuals, name)).sum()) / df, 1.0
    values = as_vector(x, name)
    count, _, spread, unit = _moments(values[np.isfinite(values)], name)
    return count - 1, spread, unit


@traits("list", fields={"statistic p.value": "number"}, shows={"x": "", "y": ""})
def var_test(
    x: Any, y: Any, ratio: float = 1, alternative: str = "two.sided", conf_level: float = 0.95
) -> ParameterTest:
    """The F test that the variances of two normal samples, or of two fits' errors, are in the given ratio.

    `x` may also be a formula such as "y ~ group".

    >>> print_(var_test(c(1, 2, 3, 4), c(3, 5, 7, 9)).p_value)
    [1] 0.284757
    """
    data_name = DataName("var_test", "{x} and {y}", x=x, y=y)
    alternative, conf_level, ratio = (
        as_alternative(alternative),
        as_level(conf_level),
        as_finite(ratio, "ratio"),
    )
    if ratio <= 0:
        raise ValueError("'ratio' must be positive")
    (df_x, var_x, unit_x), (df_y, var_y, unit_y) = _spread(x, "x"), _spread(y, "y")
    estimate = var_x / var_y * unit_x / unit_y * unit_x / unit_y if var_y else var_x * math.inf
    f, df = estimate / ratio, (float(df_x), float(df_y))
    below, above = tail_areas(alternative, conf_level)
    lower = estimate / float(qf(below, *df, lower_tail=False)) if below else 0.0
    upper = estimate / float(qf(above, *df)) if above else math.inf
    return outcome(
        statistic={"F": f},
        parameter=integers({"num df": df_x, "denom df": df_y}),
        p_value=p_value_for(alternative, pf(f, *df), pf(f, *df, lower_tail=False)),
        conf_int=interval(lower, upper, conf_level),
        estimate={"ratio of variances": estimate},
        null_value={"ratio of variances": ratio},
        alternative=alternative,
        method="F test to compare two variances",
        data_name=data_name,
    )


@traits("list", fields={"statistic p.value": "number"}, shows={"x": ""})
def shapiro_test(x: Numbers) -> WithStatistic:
    """The Shapiro-Wilk test of normality, for 3 to 5000 values, by Royston's (1995) approximations.

    >>> print_(shapiro_test(c(1, 2, 3, 5, 8, 13, 21, 34)).p_value, digits=3)
    [1] 0.0814
    """
    data_name = DataName("shapiro_test", "{x}", x=x)
    ordered = np.sort(observed(x, "x"))
    n = ordered.size
    if not 3 <= n <= 5000:
        raise ValueError(f"the sample size of 'x' must be between 3 and 5000, not {n}")
    spread = float(ordered[-1]) - float(ordered[0])
    if not 0 < spread < math.inf:
        raise ValueError("'x' must be finite, and its values not all identical")
    values = (ordered - ordered[n // 2]) / spread
    values -= values.sum() / n
    w = min(float(_shapiro_weights(n) @ values) ** 2 / float(values @ values), 1.0)
    return outcome(
        statistic={"W": w},
        p_value=_shapiro_p_value(w, n) if n > 3 else _shapiro_p_value_of_three(*np.diff(ordered).tolist()),
        method="Shapiro-Wilk normality test",
        data_name=data_name,
    )


def _polynomial(x: float, *coefficients: float) -> float:
    return sum(coefficient * x**power for power, coefficient in enumerate(coefficients))


@functools.lru_cache(64)
def _shapiro_weights(n: int) -> Floats:
    """Normal scores of unit length, with the outermost one or two corrected."""
    half: Floats = -qnorm((np.arange(1, n // 2 + 1) - 0.375) / (n + 0.25))
    half /= math.sqrt(2 * half @ half)
    if n > 3:
        u, outer = 1 / math.sqrt(n), 2 if n > 5 else 1
        half[:outer] += [
            _polynomial(u, 0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056),
            _polynomial(u, 0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
        ][:outer]
        half[outer:] *= math.sqrt((0.5 - half[:outer] @ half[:outer]) / (half[outer:] @ half[outer:]))
    return np.concatenate([-half, np.zeros(n % 2), half[::-1]])


def _shapiro_p_value_of_three(*gaps: float) -> float:
    """Exact: three normal values, less their mean, point in a uniformly random direction of a plane."""
    ratio = min(gaps) / max(gaps)
    return min(6 / math.pi * math.atan(math.sqrt(3) * ratio / (2 + ratio)), 1.0)


def _shapiro_p_value(w: float, n: int) -> float:
    if w == 1:
        return 1.0
    y = math.log(1 - w)
    if n <= 11:
        y = -math.log(0.459 * n - 2.273 - y)
        mean = _polynomial(n, 0.544, -0.39978, 0.025054, -6.714e-4)
        log_sd = _polynomial(n, 1.3822, -0.77857, 0.062767, -0.0020322)
    else:
        mean = _polynomial(math.log(n), -1.5861, -0.31082, -0.083751, 0.0038915)
        log_sd = _polynomial(math.log(n), -0.4803, -0.082676, 0.0030302)
    return float(pnorm(y, mean, math.exp(log_sd), False))
