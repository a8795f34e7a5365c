"""Tests of several groups, strata and power, beside R's and against theory."""

import numpy as np
import pytest

from rstyle import friedman_test, oneway_test, pairwise_t_test, power_t_test, t_test
from tests.translate.running import printed_with_labels

DATA = """set.seed(%d); g <- sample(letters[1:4], 40, TRUE); y <- round(rnorm(40), 1); y[3] <- NA
m <- matrix(sample(4, 24, TRUE), 6); a <- array(rpois(12, 4) + 1, c(2, 2, 3))
"""
GENERATED = """oneway.test(y ~ g); oneway.test(y ~ g, var.equal=TRUE); bartlett.test(y, g)
fligner.test(y ~ g)
friedman.test(m); mantelhaen.test(a); mantelhaen.test(a, exact=TRUE); mantelhaen.test(a, alternative="less")
pairwise.t.test(y, g); pairwise.t.test(y, g, "BH", FALSE, alternative="g"); pairwise.wilcox.test(y, g)"""
CASES = [
    "oneway.test(breaks ~ wool * tension, warpbreaks, subset=breaks > 12)",
    "bartlett.test(count ~ spray, InsectSprays); fligner.test(list(1:4, c(2, 9, 30)))",
    "friedman.test(extra ~ group | ID, sleep); with(sleep, friedman.test(extra, group, ID))",
    "mantelhaen.test(HairEyeColor); with(mtcars, mantelhaen.test(am, vs, cyl, correct=FALSE))",
    "mantelhaen.test(UCBAdmissions, exact=TRUE, alternative='greater', conf.level=0.9)",
    "with(sleep, pairwise.t.test(extra, group, paired=TRUE))",
    "with(iris, pairwise.t.test(Petal.Width, Species))",
    "pairwise.prop.test(c(a=83, b=90, c=70), c(96, 93, 82)); prop.trend.test(c(15, 12, 5), c(30, 31, 29))",
    "power.t.test(20, 1); power.t.test(delta=-1, power=0.9, type='paired'); power.t.test(c(9, 200), 0.5)",
    "power.t.test(20, power=0.8, type='one', strict=TRUE); power.t.test(20, 1, NULL, power=0.8, alt='one')",
    "power.t.test(20, 1, sig.level=NULL, power=0.8); power.prop.test(50, 0.5, 0.75, NULL, 0.9)",
    "power.prop.test(p1=0.5, p2=0.75, power=0.9); power.prop.test(50, 0.5, 0.75, strict=TRUE)",
    "power.prop.test(50, 0.5, power=0.9); power.prop.test(50, p2=0.5, power=0.9)",
    "power.anova.test(4, NULL, 1, 3, power=0.8); power.anova.test(NULL, 5, 1, 3, power=0.8)",
    "power.anova.test(4, 5, NULL, 3, power=0.8); power.anova.test(4, 5, 1, NULL, power=0.8)",
    *(DATA % seed + GENERATED for seed in range(5)),
]


@pytest.mark.parametrize("code", CASES)
def test_it_prints_what_r_does(r, code):
    assert printed_with_labels(code) == r.text(code)


def test_two_groups_give_the_t_test():
    y, g = np.random.default_rng(1).normal(size=15), np.arange(15) % 2
    welch, pooled = (t_test(y[g == 0], y[g == 1], var_equal=equal).p_value for equal in (False, True))
    assert oneway_test("y ~ g", {"y": y, "g": g}).p_value == pytest.approx(welch)
    assert pairwise_t_test(y, g).p_value[0, 0] == pytest.approx(pooled)


def test_a_group_of_one_leaves_the_pooled_deviation_to_the_others():
    p_values = pairwise_t_test([1, 3, 5, 7, 20], [1, 1, 2, 2, 3], "none").p_value
    assert p_values[0, 0] == pytest.approx(t_test([1, 3], [5, 7], var_equal=True).p_value)


def test_a_tiny_effect_has_the_power_that_was_asked_for():
    delta = power_t_test(20, sd=1e-6, power=0.8).delta
    assert power_t_test(20, delta, 1e-6).power == pytest.approx(0.8, rel=0.01)


def test_bad_designs_are_refused():
    with pytest.raises(ValueError, match="unreplicated"):
        friedman_test([1, 2, 3, 4], [1, 1, 2, 2], [1, 1, 2, 2])
    with pytest.raises(ValueError, match="exactly one"):
        power_t_test(20)
