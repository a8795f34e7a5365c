"""The log odds and their inverse, for which many scripts load this package."""

from rstyle.distributions.logis import plogis, qlogis
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import elementwise


@elementwise
def logit(p: Numbers) -> Result:
    """The log odds, log(p / (1 - p)).

    >>> print_(logit(0.9))
    [1] 2.197225
    """
    return qlogis(p)


@elementwise
def inv_logit(x: Numbers) -> Result:
    """The probability that has these log odds.

    >>> print_(inv_logit(2))
    [1] 0.8807971
    """
    return plogis(x)
