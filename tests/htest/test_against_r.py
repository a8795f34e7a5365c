"""Each test's numbers and print-out, beside R's."""

import pytest

from rstyle import c, fisher_test, print_
from tests.twins import assert_same_fields, assert_same_print_out, evaluate, in_r, run

X = "x = c(1.1, 2.7, 3.2, -4.5, 5.9, 6.4, 0.3); "
XY = X + "y = c(2.2, 1.5, 7.1, 3.9, 8.8, 9.7, 4.1); "
TIED = "x = c(1, 3, 3, -4, 6, 6, 0); y = c(2, 2, 7, 4, 9, 10, 4, 3); "
LONG = "x = sin(seq(1, 60)); y = cos(seq(1, 60)**2) + x/3; "
WIDE = "m = matrix(c(3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 0), 3); "
CLASSES = "a = c(1, 1, 2, 2, 1, 2, 1, 1, NA); b = c('u', 'v', 'v', 'v', 'u', 'v', 'v', 'u', 'w'); "

CASES = [
    "binom_test(2, 10)",
    "binom_test(c(682, 243), p=0.75)",
    "binom_test(0, 29, 0.2, 'less', 0.9)",
    "binom_test(n=7, x=7, alternative='g')",
    "binom_test(5, 10)",
    "binom_test(400000, 1e6, 0.401)",
    "binom_test(1, 100)",
    "poisson_test(12, 2.5, r=4)",
    "poisson_test(0, r=3)",
    "poisson_test(137, 24.19893, alternative='greater')",
    "poisson_test(c(11, 23), c(800, 3011), alternative='less')",
    "poisson_test(c(3, 0), 2)",
    X + "t_test(x + 100, mu=101)",
    XY + "t_test(c(x, NA), y)",
    XY + "t_test(x, y, 'less', var_equal=True)",
    XY + "t_test(x, 3, var_equal=True)",
    XY + "t_test(c(x, 1), c(y, NA), 'greater', paired=True, conf_level=0.99)",
    XY + "var_test(x, c(y, Inf, 3))",
    XY + "var_test(x, y, 2, 'less')",
    XY + "var_test(x, y, alternative='greater', conf_level=0.8)",
    "shapiro_test(c(1, 2, 4))",
    "shapiro_test(c(1, 2, 4, 8, 9))",
    X + "shapiro_test(x)",
    LONG + "shapiro_test(y)",
    "prop_test(3, 10)",
    "prop_test(5, 10)",
    "prop_test(0, 30, 0.1, 'less', correct=False)",
    "prop_test(30, 30, 0.8, 'greater')",
    "prop_test(c(8, 10), c(61, 67))",
    "prop_test(matrix(c(30, 50, 30, 20), 2), alternative='less')",
    "prop_test(c(3, 5), c(100, 11), p=c(0.2, 0.4))",
    "prop_test(c(83, 90, NA, 70), c(86, 93, 136, 82))",
    "chisq_test(c(A=20, B=15, C=25))",
    "chisq_test(c(89, 37, 30), p=c(40, 20, 20), rescale_p=True)",
    "chisq_test(matrix(c(12, 5, 7, 7), 2))",
    "chisq_test(matrix(c(5, 5, 5, 5), 2))",
    WIDE + "chisq_test(m)",
    CLASSES + "chisq_test(a, b, correct=False)",
    "set_seed(1); chisq_test(c(3, 5, 9), p=c(0.2, 0.5, 0.3), simulate_p_value=True, B=300)",
    WIDE + "set_seed(1); chisq_test(m, simulate_p_value=True, B=300)",
    "chisq_test(matrix(c(0, 0, 5, 5), 2), simulate_p_value=True)",
    "mcnemar_test(matrix(c(794, 86, 150, 570), 2))",
    "mcnemar_test(c(1, 1, 2, 3, 3, 2, 1), c(2, 3, 3, 1, 3, 1, 2))",
    "fisher_test(matrix(c(8, 1, 2, 5), 2))",
    "fisher_test(matrix(c(2, 10, 15, 3), 2), alternative='less', conf_level=0.99)",
    "fisher_test(matrix(c(345, 455, 260, 345), 2), or_=1.2)",
    "fisher_test(matrix(c(4, 0, 1, 3), 2), alternative='greater')",
    "fisher_test(matrix(c(0, 2.2, 3, 4), 2), conf_int=False)",
    CLASSES + "fisher_test(a, b)",
    WIDE + "fisher_test(m)",
    "fisher_test(matrix(c(1, 2, 0, 1, 0, 2, 0, 1, 1, 1, 2, 0, 1, 2, 1, 1, 2, 1, 0, 1, 0, 0, 7, 0, 3), 5))",
    "fisher_test(matrix(c(90, 2, 3, 80, 40, 1), 2))",
    WIDE + "set_seed(1); fisher_test(m, simulate_p_value=True, B=300)",
    XY + "cor_test(x, y)",
    XY + "cor_test(x, y, 'less', conf_level=0.9)",
    "cor_test(c(1, 2, 4, NA), c(1, 3, 4, 5), 'greater')",
    XY + "cor_test(x, y, method='kendall')",
    XY + "cor_test(round(x), y, method='kendall', continuity=True)",
    XY + "cor_test(x, y, method='spearman')",
    XY + "cor_test(round(x), y, 'less', 'spearman', continuity=True)",
    X + "cor_test(x, rep(1, 7), method='spearman')",
    LONG + "cor_test(x, y, method='spearman')",
    LONG + "cor_test(round(3*x), round(2*y), 'greater', 'kendall')",
    X + "wilcox_test(x, mu=1, conf_int=True)",
    XY + "wilcox_test(x, y, 'less', 1, conf_int=True, conf_level=0.8)",
    XY + "wilcox_test(x, y, paired=True, exact=False, conf_int=True)",
    XY + "wilcox_test(x, y, exact=False, correct=3)",
    X + "wilcox_test(x, alternative='greater', exact=False, correct=2)",
    TIED + "wilcox_test(x, conf_int=True, conf_level=0.8)",
    TIED + "wilcox_test(x, exact=False, correct=False)",
    TIED + "wilcox_test(x, y, conf_int=True)",
    TIED + "wilcox_test(y, x, 'greater', conf_int=True)",
    LONG + "wilcox_test(round(x, 1), y, conf_int=True, tol_root=1e-3)",
    "wilcox_test(c(1, 2, 3), conf_int=True)",
    "wilcox_test(c(1, 2, 3), conf_int=True, exact=False)",
    "wilcox_test(c(1, 1, 1), conf_int=True, exact=False)",
    "wilcox_test(c(1, 2), c(3, 5), conf_int=True, exact=False)",
    "wilcox_test(c(0.4, 0.3, 0.2, 0.1), c(0.3, 0.2, 0.1, 0.2), paired=True, digits_rank=9)",
    TIED + "groups = list_(x, y, c(5, NA, 8)); kruskal_test(groups)",
    X + "kruskal_test(x, c('a', 'b', 'a', 'c', 'b', 'b', 'c'))",
    X + "ks_test(x, 'pnorm', 2, sd=3)",
    X + "ks_test(x, pnorm, alternative='less')",
    X + "ks_test(round(x), 'pnorm', alternative='greater')",
    LONG + "ks_test(x, 'pnorm', exact=False)",
    X + "ks_test(x, 'pnorm', 2, 3, exact=False)",
    X + "wilcox_test(x, alternative='less', exact=False, conf_int=True, conf_level=0.99)",
    XY + "ks_test(x, y)",
    TIED + "ks_test(x, y, alternative='greater')",
    TIED + "ks_test(y, x, alternative='less', exact=False)",
    TIED + "set_seed(1); ks_test(x, y, exact=False, simulate_p_value=True, B=300)",
]


@pytest.mark.parametrize("code", CASES)
def test_the_numbers_and_the_print_out_are_rs(r, code):
    assert_same_fields(r, code, rtol=1e-8, atol=1e-14)
    assert_same_print_out(r, code)


@pytest.mark.parametrize(
    "code",
    [
        "fisher_test(matrix(c(15, 18, 14, 16, 19, 12), 2), hybrid=True)",
        "fisher_test(matrix(c(8, 9, 8, 5, 11, 9, 10, 5, 10, 7, 11, 9), 3), hybrid=True)",
        "fisher_test(matrix(c(11, 7, 4, 7, 10, 7, 9, 11), 4), hybrid=True, hybridPars=c(8, 50, 2))",
        WIDE + "fisher_test(m, hybrid=True, control=list_(mult=40))",
        "fisher_test(c(1, 1, 2, 2, 2), c(1, 2, 2, 2, 1), 2e5, True, c(5, 80, 1), list_(), 2, 'less')",
    ],
)
def test_fishers_hybrid_is_rs(r, code):
    assert_same_fields(r, code, rtol=1e-5)  # R's chi-squared tail has about six digits here
    assert_same_print_out(r, code)


@pytest.mark.parametrize(
    "options",
    [
        {"control": {"mult": 1}},
        {"control": {"many": 2}},
        {"hybridPars": (5, 80)},
        {"hybridPars": c(a=1, b=2, c=3)},
    ],
)
def test_fishers_settings_are_checked(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        fisher_test([[1, 2, 3], [4, 5, 6]], hybrid=True, **options)


@pytest.mark.parametrize("method", ["holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "fdr", "none"])
@pytest.mark.parametrize("n", [7, 12])
def test_adjusted_p_values_are_rs(r, method, n):
    code = f"p_adjust(c(0.02, 0.001, NA, 0.04, 0.04, 0.3, 0.011, 0.9), '{method}', {n})"
    assert evaluate(code) == pytest.approx(r.value(in_r(code)), rel=1e-12, nan_ok=True)


@pytest.mark.parametrize(
    "code",
    [
        X + "t_test(x).conf_int",
        X + "round(t_test(x).conf_int * 2, 2)",
        X + "diff(t_test(x).conf_int)",
        X + "t_test(x).statistic",
        "chisq_test(c(A=20, B=15, C=25)).expected",
        CLASSES + "chisq_test(a, b).observed",
        CLASSES + "chisq_test(a, b).expected",
        CLASSES + "chisq_test(a, b).stdres",
        "p_adjust(c(a=0.01, b=0.4))",
        X + "t_test(x + 100)",
    ],
)
@pytest.mark.parametrize("digits", [3, 7])
def test_the_parts_print_as_in_r(r, capsys, code, digits):
    print_(run(code).value, digits=digits)
    assert capsys.readouterr().out == r.text(f"print({{{in_r(code)}}}, digits={digits})")
