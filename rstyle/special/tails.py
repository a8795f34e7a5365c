"""A probability's four modes: the lower or the upper tail, plain or as a logarithm."""

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import exp, inf, log, nan
from rstyle.special.logs import LOG_2, log1mexp, log_one_plus, one_minus_exp


@kernel
def impossible(log: bool) -> float:
    return -inf if log else 0.0


@kernel
def certain(log: bool) -> float:
    return 0.0 if log else 1.0


@kernel
def below_support(lower_tail: bool, log_p: bool) -> float:
    """The distribution function to the left of all the mass."""
    if lower_tail:
        return -inf if log_p else 0.0
    return 0.0 if log_p else 1.0


@kernel
def above_support(lower_tail: bool, log_p: bool) -> float:
    """The distribution function to the right of all the mass."""
    return below_support(not lower_tail, log_p)


@inline_kernel
def from_tail(p: float, is_lower: bool, lower_tail: bool, log_p: bool) -> float:
    """The mode asked for, from one tail's probability, which should not be near 1."""
    if log_p:
        return log(p) if is_lower == lower_tail else log_one_plus(-p)
    return p if is_lower == lower_tail else 1.0 - p


@inline_kernel
def from_log_tail(log_value: float, is_lower: bool, lower_tail: bool, log_p: bool) -> float:
    """The mode asked for, from the logarithm of one tail's probability."""
    if is_lower == lower_tail:
        return log_value if log_p else exp(log_value)
    return log1mexp(log_value) if log_p else one_minus_exp(log_value)


@inline_kernel
def from_scaled_tail(log_scale: float, factor: float, is_lower: bool, lower_tail: bool, log_p: bool) -> float:
    """The mode asked for, from one tail's probability as exp(log_scale) · factor.

    In this form nothing underflows, and no mode costs a logarithm that it does not need. A tail
    near 1 must be all in `log_scale`.
    """
    if factor == 1.0:
        return from_log_tail(log_scale, is_lower, lower_tail, log_p)
    if log_p and is_lower == lower_tail:
        return log_scale + log(factor)
    p = exp(log_scale) * factor
    if log_p:
        return log_one_plus(-p)
    return p if is_lower == lower_tail else 1.0 - p


@inline_kernel
def is_interior(p: float, log_p: bool) -> bool:
    """Whether p stands for a probability strictly between 0 and 1."""
    return -inf < p < 0.0 if log_p else 0.0 < p < 1.0


@kernel
def end_of_support(p: float, left: float, right: float, lower_tail: bool, log_p: bool) -> float:
    """The quantile of a p that is not interior: an end of the support, or NaN if p is no probability."""
    if p == (-inf if log_p else 0.0):
        return left if lower_tail else right
    if p == (0.0 if log_p else 1.0):
        return right if lower_tail else left
    return nan


@inline_kernel
def lower_probability(p: float, lower_tail: bool, log_p: bool) -> float:
    """The plain lower tail, from any mode."""
    if log_p:
        return exp(p) if lower_tail else one_minus_exp(p)
    return p if lower_tail else 1.0 - p


@inline_kernel
def log_lower_probability(p: float, lower_tail: bool, log_p: bool) -> float:
    """The logarithm of the lower tail, from any mode."""
    if log_p:
        return p if lower_tail else log1mexp(p)
    return log(p) if lower_tail else log_one_plus(-p)


@inline_kernel
def smaller_tail(p: float, lower_tail: bool, log_p: bool) -> tuple[float, bool]:
    """The logarithm of the tail that is at most ½, and whether that is the lower one."""
    if not log_p:
        return log(min(p, 1.0 - p)), (p <= 0.5) == lower_tail
    if p <= -LOG_2:
        return p, lower_tail
    return log(one_minus_exp(p)), not lower_tail
