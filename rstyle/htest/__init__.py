"""Hypothesis tests."""

from rstyle.htest.adjust import p_adjust
from rstyle.htest.counts import binom_test, poisson_test
from rstyle.htest.normal import shapiro_test, t_test, var_test
from rstyle.htest.proportions import prop_test

__all__ = [
    "binom_test",
    "p_adjust",
    "poisson_test",
    "prop_test",
    "shapiro_test",
    "t_test",
    "var_test",
]
