"""The birthday problem: the chance that some of n people share a class."""

from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import ceil, exp, expm1, floor, log, log1p
from rstyle.special.discrete_quantile import search_quantile
from rstyle.special.log_gamma import log_gamma, stirling_error
from rstyle.special.terms import deviance_of_share
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import traits


@inline_kernel
def _valid(classes: float, coincident: float) -> bool:
    return 1.0 <= classes < 1e200 and abs(coincident) < 1e100


@kernel
def _chance(n: float, classes: float, coincident: float) -> float:
    if coincident < 2.0:
        return 1.0
    if n < coincident:
        return 0.0
    if coincident == 2.0:
        later = floor(n) - 1.0
        if later >= classes:
            return 1.0
        # The log of the product of 1 - i / classes for i up to `later`, by Stirling's formula.
        free = classes - later
        errors = stirling_error(classes) - stirling_error(free)
        return -expm1(errors - deviance_of_share(free, classes, 1.0, -later) + 0.5 * log1p(-later / classes))
    if n > classes * (coincident - 1.0):
        return 1.0
    # Equation 7.5 of Diaconis and Mosteller (1989), Journal of the American Statistical Association 84.
    load = n / classes
    log_expected = coincident * log(load) + log(classes) - load - log_gamma(coincident + 1.0)
    return -expm1(-exp(log_expected - log1p(-load / (coincident + 1.0))))


@inline_kernel
def _probability(n: float, law: tuple[float, float], lower_tail: bool, log_p: bool) -> float:
    return _chance(n, *law)


@kernel
def _people(prob: float, classes: float, coincident: float) -> float:
    if prob <= 0.0 or coincident < 2.0:
        return 1.0
    enough = floor(ceil(classes) * (coincident - 1.0)) + 1.0
    if prob >= 1.0:
        return enough
    return search_quantile(_probability, (classes, coincident), 1.0, enough, 1.0, prob, True, False)


_pbirthday = Formula(_chance, valid=_valid)
_qbirthday = Formula(_people, valid=_valid)


@traits("values")
def pbirthday(n: Numbers, classes: Numbers = 365, coincident: Numbers = 2) -> Result:
    """The probability that at least `coincident` of `n` people share one of `classes` birthdays.

    It is exact for two people, and otherwise Diaconis and Mosteller's approximation, as in R.

    >>> print_(pbirthday(23))
    [1] 0.5072972
    """
    return _pbirthday.run(n, classes, coincident)


@traits("values", of="number")
def qbirthday(prob: Numbers = 0.5, classes: Numbers = 365, coincident: Numbers = 2) -> Result:
    """The least number of people for which `pbirthday` reaches `prob`.

    >>> print_(qbirthday(0.5, coincident=3))
    [1] 88
    """
    return _qbirthday.run(prob, classes, coincident)
