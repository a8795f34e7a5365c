"""Numbers and print-outs against R's: recorded on chosen input, and live on generated input."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.text.samples import samples
from tests.twins import assert_same_numbers, assert_same_text, in_r, run

DATA = "x = c(1, 2, 2, 4, 7.5, 3, 9, 1.25); y = c(2, 1, 5, 5, 6, 3.5, 12, 0); "
LONG = "x = sin(seq(1, 700))**3 + sqrt(seq(1, 700)) / 9; "
TWO_WAY = 't = table(a=c(1, 1, 2, 2, 2), b=c("u", "v", "v", "v", "w")); '
GAPS = "m = cbind(a=c(1, 2, 4, 8, NA), b=c(3, NA, 1, 1, 7), c=c(5, 3, 4, 1, 2)); "


def cases(setup, lines):
    return [pytest.param(setup + line, id=line) for line in lines.strip().splitlines()]


PRINTED = [
    *cases(
        "",
        """
c(mean(numeric(0)), mean(c(NaN, NA)), mean(c(1, NaN)), mean(c(Inf, -Inf)))
c(mean(c(1, Inf)), mean(c(TRUE, FALSE)), mean(c(1, 2, 9, 20), 0.7))
c(mean(c(1, NaN), trim=0.1), mean(c(1, NA, 4), na_rm=TRUE), mean(c(1e308, 1.7e308)))
c(median(c(1, NaN)), median(numeric(0)), median(c(1e308, 1.7e308)), median(c(-Inf, Inf)))
c(var(c(1, NaN)), var(c(1, Inf)), var(1), sd(c(1e200, 3e200)), var(c(1, NA, 3), na_rm=TRUE))
var(c(1.2e154, -1.2e154, 0, 0))
c(weighted_mean(c(1, NA, 3), c(1, 0, 1)), weighted_mean(c(1, NA), c(1, 2), na_rm=TRUE))
c(weighted_mean(c(1, Inf), c(1, 1)), weighted_mean(1, 0), weighted_mean(c(1, 2), c(1, NA)))
weighted_mean(c(1, 2))
weighted_mean(c(1, 2), 1)
quantile(c(1, 2), c(0.5, NA, NaN, 1e-9, 1/3, 1 + 1e-15))
head(quantile(c(1, 2, 3), seq(0, 101) / 101))
quantile(c(1, 2, 3), 1/3, digits=3)
quantile(c(1, 2, 3), numeric(0))
quantile(numeric(0))
quantile(c(1, NA))
quantile(1, 1.5)
quantile(1, type=10)
quantile(factor(c("a", "b", "b", "c"), ordered=TRUE), c(0.1, 0.5), type=1)
quantile(factor("a"))
fivenum(c(a=3, b=1, c=2))
fivenum(c(1, NA), na_rm=FALSE)
c(mad(numeric(0)), mad(c(1, 2, 4, 9), low=TRUE), mad(c(1, 2, 4, 9), 0, 1, high=TRUE))
mad(c(1, 2), low=TRUE, high=TRUE)
c(ppoints(0), ppoints(3), ppoints(c(5, 6)), ppoints(11))
summary(c(1.5, 2, NA, 1234.567))
summary(c(1e-10, 1, 2))
summary(c(123456.789, 2), digits=2)
print_(summary(c(1, pi)), digits=7)
summary(c(1, 2, 5)) * 2
summary(numeric(0))
summary(None)
summary(c(TRUE, NA, FALSE))
summary(c("a", "bb", " ", NA, "a"))
summary(c("a", "bb", "a"), character_method="factor")
summary(factor(c(1, 1, 1, 2, 2, 3, 4, NA)), maxsum=4)
summary(matrix(c(1.5, 2, NA, 100, 200, 345.678), 3))
summary(cbind(a=c(1, 2, 3, 4), amuchlongername=c(0.001, 0.002, 5, 7)))
summary(list_(a=seq(1, 12), b="x", c=None, d=factor("u"), e=list_(1), f=sqrt))
summary(table(c(1, 2, 3)))
table(c(1, NA, NaN))
table(c(1, NaN, NA), useNA="ifany")
table(c(1, NA, NaN), exclude=NA)
table(c(1, NA, NaN), exclude=1)
table(c(1, 2), useNA="always")
table(c("b", "A", "a", NA, "B"), exclude=None)
table(c(TRUE, NA, FALSE), useNA="ifany")
table(c(0.1 + 0.2, 0.3, 1e5, -Inf))
table(factor(c("a", NA, "b"), levels=c("c", "b", "a")), exclude="b")
table(c(1, 2), dnn=None)
table(c(1, 2), c(1, NA), dnn=c("u", "v"), useNA="ifany")
a = c(1, 2); table(a, a + 1)
a = c(1, 2); table(a, a + 1, deparse_level=2)
a = c(1, 2); table(a, deparse_level=0)
table(list_(u=c(1, 2), v=c(3, 3)))
table(rep(c(0.5, NA, 2, NaN, -0.0, 0), 1000), useNA="ifany")
u = list_(c(1, 2), c(3, 3)); table(u)
table(list_(c(1, 2), c(3, 3)))
table(None)
table()
table(c(1, 2), c(1, 2, 3))
as_table(matrix(c(1, 2, 3, 4), 2))
c(tabulate(c(0, -1, 2.7, NA, 5), 3), tabulate(factor(c("b", "b", "a"))), tabulate(numeric(0)))
addmargins(matrix(c(1, 2, 3, 4), 2))
marginSums(matrix(c(1, 2, 3, 4), 2), 2)
proportions(c(a=1, b=3))
cut(c(1, 1), 2)
cut(c(0, 0), 3)
cut(c(1000, 20000), 3, ordered_result=TRUE)
cut(c(1, 2, NA, 9), c(3, 1, NA), include_lowest=TRUE)
cut(c(1, 2, 3), c(1, 2, 3), right=FALSE, include_lowest=TRUE)
cut(c(1, 2, 3), c(-Inf, 1.00001, 1.00002, Inf))
cut(1, c(1, 1 + 1e-14, 2))
cut(c(1, 2, 3), c(0, 1, 2, 3), c("odd", "even", "odd"))
cut(c(1, 5), c(0, 1, 2), labels=FALSE)
cut(1, c(0, 1, 2), "one")
cut(1, c(0, 0, 2))
cut(1, 1)
cut(c(1, Inf), 2)
findInterval(c(0, 1, 2, 3, 4, NA), c(1, 2, 2, 3), rightmost_closed=TRUE)
findInterval(c(0, 1, 2, 3, 4), c(1, 2, 2, 3), rightmost_closed=TRUE, left_open=TRUE)
findInterval(c(0, 1, 2, 3, 4), c(1, 2, 3), all_inside=TRUE)
findInterval(c(0, 1, 2), 1, TRUE, TRUE, TRUE)
findInterval(1, c(2, 1))
approx(c(1, 2, 4), c(0, 10, 5), n=4)
approx(c(4, 1, 1, 2), c(5, 0, 2, NA), c(0, 1, 2.5, 5, NA), rule=c(2, 1)).y
approx(c(1, 1, 2), c(0, 2, 5), c(1, 1.5), ties=max).y
approx(c(1, 1, 2), c(0, 2, 5), 1, ties=list_("ordered", min)).y
approx(c(1, 2, 2, 3), c(0, 2, 5, 6), c(1.5, 2, 2.5), ties="ordered").y
approx(c(1, 2, 3), c(0, NA, 5), c(0, 1, 1.5, 4), yleft=-1, yright=9, na_rm=FALSE).y
approx(c(1, 2, 3), c(0, 4, Inf), c(1.5, 2.5), "constant", f=0.25).y
approx(list_(x=c(1, 3), y=c(2, 4)), xout=2)
approx(cbind(c(1, 3), c(2, 4)), xout=2)
approxfun(c(5, 7, 11), method="constant")(c(1.5, 3))
approx(1, 1)
approx(c(1, Inf), c(1, 2))
approx(c(1, 2), c(1, 2, 3))
approx(c(1, NA), c(1, 2), na_rm=FALSE)
approx(c(1, 2), n=0)
approx(c(1, 2), method="constant", f=2)
approx(list_(a=1))
c(cor(c(1, 2, 3), c(1, 1, 1)), cor(c(1, 2, 3), c(1, Inf, 1)), cor(1, 1), cor(c(1, 2, 4) * 1e200, c(1, 3, 4)))
cor(cbind(c(1, 2, 3), c(1, NA, 2), 1))
cor(c(1, 2))
cor(c(1, 2), c(1, 2, 3))
cor(c(1, NA), c(NA, 1), use="complete")
cor(c(1, NA), c(NA, 1), use="na.or.complete")
var(numeric(0), use="all.obs")
cov2cor(c(1, 2))
boxplot_stats(c(a=1, b=2, c=3, d=4, e=100, f=NA))
boxplot_stats(c(1, 2, 100), coef=0, do_conf=FALSE, do_out=FALSE)
boxplot_stats(numeric(0))
boxplot_stats(1, coef=-1)
ecdf(c(3, 1, NA))
ecdf(NA)
c(nclass_FD(c(rep(1, 20), 2, 3)), nclass_FD(rep(1, 5)), nclass_scott(rep(1, 5)), nclass_Sturges(1))
c(bw_nrd0(c(2, 2)), bw_nrd0(c(0, 0)), bw_nrd0(c(1, 1, 1, 1, 9)), density(kernel="cosine", give_Rkern=TRUE))
density(1)
density(c(1, NA))
density(c(1, 2), bw=0)
density(c(1, 2), weights=1)
density(c(1, 2), weights=c(-1, 2))
density(c(1, 2), to=Inf)
bw_SJ(c(1, 1, 1, 1, 1, 1, 2))
bw_nrd0(c(1, NA))
hist(c(1, 5), c(0, 1, 2), plot=FALSE)
hist(c(1, 5), 0, plot=FALSE)
hist(numeric(0), plot=FALSE)
""",
    ),
    *cases(
        DATA,
        """
density(x)
density(x, 0.5, n=16, kernel="epan", from_=0)
print_(density(x), digits=3)
ecdf(x / 3)
summary(ecdf(x))
c(knots(ecdf(x)), ecdf(x)(c(-Inf, 2, NA, 9)))
quantile(ecdf(x), 0.3)
ecdf(x)(matrix(y, 2))
print_(hist(x, plot=FALSE))
print_(acf(x, plot=FALSE))
print_(acf(x, type="cov", plot=FALSE))
print_(acf(x, type="partial", plot=FALSE))
m = cbind(x, y); print_(acf(matrix(m, 8), 2, plot=FALSE).lag)
m = cbind(a=x, b=y); print_(acf(m, 2, plot=FALSE))
print_(ccf(x, y, 2, plot=FALSE))
""",
    ),
    *cases(
        TWO_WAY,
        """
summary(t)
addmargins(t)
addmargins(t, 1)
addmargins(t, FUN=mean)
addmargins(t, 2, list_(list_(Min=min, Max=max)))
addmargins(t, c(1, 2), list_(Total=sum, Top=max), quiet=TRUE)
addmargins(t, c(1, 2), list_(sum, max, min))
margin_table(t)
margin_table(t, "b")
margin_table(t, c(2, 1))
margin_table(t, 3)
margin_table(t, "z")
prop_table(t)
addmargins(prop_table(t, 1), 2)
""",
    ),
    *cases(
        GAPS,
        """
var(m)
var(m, na_rm=TRUE)
cov(m, use="pairwise")
cov(m, use="all.obs")
cov(m, use="complete", method="kendall")
cov(m, use="complete", method="spearman")
cov(m, use="pairwise", method="spearman")
cor(m, use="pairwise", method="spearman")
cor(m, method="kendall")
cor(m, c(1, 2, 3, 5, 4), use="complete")
cov2cor(var(m, na_rm=TRUE))
""",
    ),
]


@pytest.mark.parametrize("snippet", PRINTED)
def test_prints_what_r_prints(r, snippet):
    assert_same_text(r, snippet)


KERNELS = ["gaussian", "epanechnikov", "rectangular", "triangular", "biweight", "cosine", "optcosine"]
NUMBERS = [
    *cases(DATA, "\n".join(f"quantile(x, seq(0, 16) / 16, type={type})" for type in range(1, 10))),
    *cases(DATA, "\n".join(f'density(x, width=3, kernel="{kernel}", n=5).y' for kernel in KERNELS)),
    *cases(
        DATA,
        """
density(c(x, Inf, NA), n=5, na_rm=TRUE, adjust=2, cut=1, ext=2).y
density(c(x, NA), weights=seq(1, 9) / 45, n=5, na_rm=TRUE).y
density(x, 1, weights=y, n=5, from_=2, to=3, old_coords=TRUE).y
head(density(x, width="nrd", window="tri", n=600).y)
c(bw_SJ(x), bw_SJ(x, method="dpi"), bw_ucv(x), bw_bcv(x), bw_SJ(x, lower=0.01, upper=9, tol=1e-9))
bw_SJ(x, lower=5, upper=9)
hist(x, c(9, 1, 2, 4), right=FALSE, plot=FALSE).density
hist(x, c(0, 2, 9), include_lowest=FALSE, plot=FALSE).counts
hist(x, range_, plot=FALSE).counts
c(cor(x, y), cov(x, y), var(x, y), cor(x, y, method="kendall"), cor(x, y, method="spearman"))
""",
    ),
    *cases(
        LONG,
        """
c(mean(x), mean(x, trim=0.1), var(x), IQR(x), mad(x), cor(x, rev(x)), cov(x, rev(x)))
c(bw_SJ(x), bw_SJ(x, nb=50, method="dpi"), bw_ucv(x), bw_bcv(x), bw_nrd(x), density(x, "SJ-dpi").bw)
hist(x, "FD", plot=FALSE).counts
hist(x, "Scott", plot=FALSE).breaks
tail(c(acf(x, 500, plot=FALSE, demean=FALSE).acf))
cor(round(c(x, x), 1), round(c(rev(x), x), 1), method="kendall")
""",
    ),
]


@pytest.mark.parametrize("snippet", NUMBERS)
def test_numbers_are_r_s(r, snippet):
    assert_same_numbers(r, snippet, rtol=1e-10, atol=1e-15)


WARNINGS = """
cor(c(1, 1), c(1, 2))
cov2cor(diag(c(1, 0)))
approx(c(1, 1, 2), c(1, 2, 3))
approx(c(1, 1, 2), c(1, 2, 3), ties=mean)
density(c(1, 2), 1, weights=c(1, 1))
density(c(1, 2), 1, weights=c(1, 1), subdensity=TRUE)
density(c(1, 2), weights=c(0.25, 0.75))
density(c(1, 2), weights=c(0.5, 0.5))
bw_ucv(c(1, 2, 3))
table(1, exclude=NA, useNA="always")
hist(c(1, 2), include_lowest=FALSE, plot=FALSE)
"""


@pytest.mark.parametrize("snippet", WARNINGS.strip().splitlines())
def test_warns_where_r_warns(r, snippet):
    assert run(snippet).warned == r.value(f"tryCatch({{{in_r(snippet)}; 0}}, warning = function(w) 1)")[0]


GENERATED_NUMBERS = [
    ("c(mean({x}), mean({x}, trim={p} / 2), median({x}), fivenum({x}))", 3e-16),
    ("c(var({x}), sd({x}, na_rm=TRUE), mad({x}, na_rm=TRUE))", 1e-15),
    ("quantile({x}, c({p}, 0.1, 0.3, 1/3, 0.7), na_rm=TRUE, type={k})", 0),
    ("h = hist({x}, plot=FALSE); c(h.breaks, h.counts, h.density, h.mids)", 0),
    ("h = hist({x}, {k}, right=FALSE, plot=FALSE); c(h.breaks, h.counts)", 0),
    ('hist({x}, "FD", plot=FALSE).counts', 0),
    ('hist({x}, "Scott", plot=FALSE).counts', 0),
    ("x = {x}; ecdf(x)(x)", 0),
    ("boxplot_stats({x}, {p} * 2)", 1e-15),
    ("x = {x}; findInterval(x, sort(x), {k} > 4, {p} > 0.5, {k} > 2)", 0),
    ("x = {x}; approx(x, seq_along(x), n={k}).y", 1e-15),
    ('x = {x}; 2 + cor(x, rev(x)**2, use="na.or.complete")', 1e-13),
    ('x = {x}; 2 + c(cor(x, rev(x), method="kendall"), cor(x, rev(x), method="spearman"))', 1e-15),
    ("d = density({x}, n=8, na_rm=TRUE); c(d.bw, d.x, 1 + d.y * d.bw)", 1e-9),
]
GENERATED_TEXT = [
    "summary({x})",
    'table({x}, useNA="ifany")',
    "cut({x}, {k})",
    "quantile({x}, {p}, na_rm=TRUE)",
]
SETTINGS = {"x": samples(), "p": st.integers(0, 40).map(lambda n: n / 40), "k": st.integers(1, 9)}


@pytest.mark.parametrize(("template", "rtol"), GENERATED_NUMBERS)
@given(**SETTINGS)
def test_awkward_numbers_against_live_r(live_r, template, rtol, x, p, k):
    assert_same_numbers(live_r, template.format(x=x, p=p, k=k), rtol)


@pytest.mark.parametrize("template", GENERATED_TEXT)
@given(**SETTINGS)
def test_awkward_print_outs_against_live_r(live_r, template, x, p, k):
    assert_same_text(live_r, template.format(x=x, p=p, k=k))
