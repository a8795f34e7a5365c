"""Hypothesis tests."""

from rstyle.htest.adjust import p_adjust
from rstyle.htest.chi_squared import chisq_test, mcnemar_test
from rstyle.htest.correlation import cor_test
from rstyle.htest.counts import binom_test, poisson_test
from rstyle.htest.fisher import fisher_test
from rstyle.htest.formula_forms import Pair
from rstyle.htest.kolmogorov import ks_test
from rstyle.htest.normal import shapiro_test, t_test, var_test
from rstyle.htest.pairwise import pairwise_prop_test, pairwise_t_test, pairwise_wilcox_test, prop_trend_test
from rstyle.htest.portmanteau import Box_test
from rstyle.htest.power import power_anova_test, power_prop_test, power_t_test
from rstyle.htest.proportions import prop_test
from rstyle.htest.ranks import kruskal_test, wilcox_test
from rstyle.htest.several_groups import bartlett_test, fligner_test, friedman_test, oneway_test
from rstyle.htest.strata import mantelhaen_test

__all__ = [
    "Box_test",
    "Pair",
    "bartlett_test",
    "binom_test",
    "chisq_test",
    "cor_test",
    "fisher_test",
    "fligner_test",
    "friedman_test",
    "kruskal_test",
    "ks_test",
    "mantelhaen_test",
    "mcnemar_test",
    "oneway_test",
    "p_adjust",
    "pairwise_prop_test",
    "pairwise_t_test",
    "pairwise_wilcox_test",
    "poisson_test",
    "power_anova_test",
    "power_prop_test",
    "power_t_test",
    "prop_test",
    "prop_trend_test",
    "shapiro_test",
    "t_test",
    "var_test",
    "wilcox_test",
]
