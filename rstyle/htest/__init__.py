"""Hypothesis tests."""

from rstyle.htest.adjust import p_adjust
from rstyle.htest.chi_squared import chisq_test, mcnemar_test
from rstyle.htest.correlation import cor_test
from rstyle.htest.counts import binom_test, poisson_test
from rstyle.htest.fisher import fisher_test
from rstyle.htest.formula_forms import Pair
from rstyle.htest.kolmogorov import ks_test
from rstyle.htest.normal import shapiro_test, t_test, var_test
from rstyle.htest.proportions import prop_test
from rstyle.htest.ranks import kruskal_test, wilcox_test

__all__ = [
    "Pair",
    "binom_test",
    "chisq_test",
    "cor_test",
    "fisher_test",
    "kruskal_test",
    "ks_test",
    "mcnemar_test",
    "p_adjust",
    "poisson_test",
    "prop_test",
    "shapiro_test",
    "t_test",
    "var_test",
    "wilcox_test",
]
