"""The tests of Box and Pierce (1970) and Ljung and Box (1978), that a series has no autocorrelation."""

import numpy as np

from rstyle.distributions.chisq import pchisq
from rstyle.htest.result import DataName, outcome
from rstyle.summaries.autocorrelation import autocorrelation
from rstyle.values.coerce import Numbers, as_choice, as_count, as_numbers
from rstyle.values.results import WithParameter
from rstyle.values.traits import traits


@traits(shows={"x": ""})
def Box_test(x: Numbers, lag: int = 1, type: str = "Box-Pierce", fitdf: int = 0) -> WithParameter:
    """The test that the autocorrelations up to `lag` are all zero. "Ljung-Box" suits short series better.

    For the residuals of a model, `fitdf` is the number of its autoregressive and moving-average terms.

    >>> print_(Box_test(c(1, 2, 3, 4)).statistic)
    X-squared
         0.25
    """
    values, lag, fitdf = as_numbers(x, "x"), as_count(lag, "lag"), as_count(fitdf, "fitdf")
    if not fitdf < lag < (n := values.size) or n != len(values):
        raise ValueError("'x' must be one series, and 'lag' less than its length and more than 'fitdf'")
    is_ljung = as_choice(type, "type", ("Box-Pierce", "Ljung-Box")) == "Ljung-Box"
    weights = (n + 2) / (n - np.arange(1, lag + 1)) if is_ljung else 1
    statistic = n * np.sum(weights * np.square(np.ravel(autocorrelation(values, lag).acf)[1:]))
    return outcome(
        statistic={"X-squared": statistic},
        parameter={"df": lag - fitdf},
        p_value=pchisq(statistic, lag - fitdf, lower_tail=False),
        method="Box-Ljung test" if is_ljung else "Box-Pierce test",
        data_name=DataName("Box_test", "{x}", x=x),
    )
