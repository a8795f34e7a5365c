"""Each function on data frames prints what R prints."""

import ast

import pytest

from tests.base.r_syntax import in_r
from tests.oracle import RError
from tests.text.twins import run

DATA = {
    "d": "data_frame(id=seq(1, 5), dose=c(0.5, 1.25, NA, 2, 1.25), site=c('n', 's', 'n', NA, 's'), "
    "arm=factor(c('b', 'a', 'b', 'a', 'a'), c('b', 'a', 'z')), alive=c(True, False, NA, True, True))",
    "e": "data_frame(site=c('s', 'w', 'n', 's'), lat=c(40, 50, 60, 41), id=c(2, 9, 1, 5))",
    "n": "data_frame(x=c(1.5, 10.25, 4), y=c(3, 1, 8), row_names=c('one', 'two', 'three'))",
    "m": "matrix(seq(1, 6), 3, dimnames=list_(None, c('p', 'q')))",
    "w": "data_frame(id=c(7, 8), x1=c(5, 6), x2=c(7, 8), y1=seq(1, 2), y2=seq(3, 4), s=c('a', 'b'))",
    "g": "data_frame(id=c(1, 1, 2, 2, 3), time=c(1, 2, 1, 2, 2), s=c('a', 'a', 'b', 'b', 'c'), v=seq(5, 9))",
    "k": "data_frame(day=as_Date(c('2024-03-01', NA, '2023-12-31')), n=c(1, 1, 2))",
    "h": "table(arm=c('a', 'a', 'b', 'b'), sex=c('f', 'm', 'm', 'm'), age=c(10, 200, 10, 10))",
}

MAKING = """
d
n
k
data_frame()
data_frame(a=numeric(0), b=character(0))
data_frame(row_names=c('a', 'b'))
data_frame(a=seq(1, 4), b=c('x', 'y'), c=True)
data_frame(a=seq(1, 3), b=seq(1, 2))
x = c(1, 2); data_frame(x, log(x), c(3, 4), 5)
x = c(1, 2); data_frame(x, x, check_names=False)
data_frame(a=c(u=1, v=2), b=c(w=3, z=4))
data_frame(a=setNames(c(1, 2), c('u', 'u')))
data_frame(m, z=m)
data_frame(matrix(seq(1, 4), 2), z=matrix(seq(1, 4), 2))
data_frame(n, inner=n, l=list_(a=1, b='x'))
data_frame(a=c('u', 'v'), b=c(1, 2), row_names='a')
data_frame(a=c('u', 'v'), b=c(1, 2), row_names=1)
data_frame(n, row_names=None)
data_frame(a=c(1, 2), row_names=c('x', 'x'))
data_frame(table(c(1, 1, 2)))
data_frame(a=c(1e-10, 1), b=c(1e5, 123456789), z=c(1j, NA), s=c('tab\\t', '日本'), f=c(NaN, -Inf))
levels(data_frame(s=c('b', 'a'), stringsAsFactors=True).s)
data_frame(a=seq(1, 2), l=I(list_(c(1, 2), seq(1, 20))), m=I(matrix(c(1.5, 2, 3, 40), 2)))
as_data_frame(matrix(seq(1, 60) * 1000.5, 2))
as_data_frame(m)
as_data_frame(matrix(c('a', 'b'), 2, dimnames=list_(c('r', 'r'), None)))
as_data_frame(list_(a=c(1, 2), b='x'))
as_data_frame(list_(c(1, 2), 'x'), col_names=c('a b', 'c'))
x = c(a=1, b=2); as_data_frame(x)
as_data_frame(h)
as_data_frame(table(d.site, d.arm, useNA='ifany'), responseName='n')
as_data_frame(array(seq(1, 8), c(2, 2, 2)))
c(is_data_frame(d), is_data_frame(m), is_list(d), is_matrix(d), is_vector(d), is_numeric(n))
expand_grid(p=c(0.1, 0.5), n=seq(1, 2), s=c('z', 'a'))
str_(expand_grid(list_(c(0.1, 0.5), c('z', 'a'))))
"""
SHOWING = """
print_(d, row_names=False)
print_(n, digits=2)
print_(d, right=False)
print_(d, quote=True)
print_(d, na_print='-')
print_(d, max=12)
format_(n, nsmall=2)
list_(a=n, b=1)
str_(d)
str_(k)
str_(list_(a=n))
str_(head(d, 0))
str_(head(d, 1))
str_(data_frame())
summary(d)
summary(n, digits=2)
summary(k)
summary(d, maxsum=2)
summary(head(n, 0))
format_(d)
format_(d).site
ftable(h)
ftable(h, row_vars=1)
ftable(h, col_vars=c('sex', 'arm'))
ftable(h, row_vars='age', col_vars='arm')
ftable(d.site, d.arm)
ftable(subset(d, select=c('site', 'arm', 'alive')))
as_table(ftable(h, row_vars=3))
as_data_frame(ftable(h))
"""
PARTS = """
head(d, 2)
head(d, -3)
tail(d, 2)
tail(n, -1)
head(d, c(2, 3))
rev(n)
subset(d, d.dose > 1)
subset(d, d.dose > 1, c('site', 'id'))
subset(d, select=-c(1, 2))
subset(d, d.id > 3, 'dose', drop=True)
subset(d, d.id > 9)
subset(c(a=1, b=NA, c=3), c(1, NA, 3) > 2)
subset(m, c(True, False, True), 'q')
subset(d, d.id)
subset(d, select='nothing')
transform(n, z=n.x * 2, x=0)
transform(n, x=None)
unique(subset(d, select=c('dose', 'site')))
duplicated(subset(d, select=c('dose', 'site')), fromLast=True)
do_call(order, subset(d, select=c('arm', 'dose'))) * 0
na_omit(d)
attr(na_omit(d), 'na.action')
na_omit(c(a=1, b=NA))
na_omit(matrix(c(1, NA, 3, 4), 2))
complete_cases(d)
complete_cases(d.dose, d.site)
complete_cases(d, n)
levels(droplevels(d).arm)
"""
JOINING = """
rbind(d, d)
rbind(n, n)
rbind(tail(d, 2), tail(d, 2), head(d, 1))
rbind(n, list_(1, 2), c(3, 4))
rbind(a=n, b=head(n, 1), c=list_(y=1, x=2))
rbind(n, rev(n), make_row_names=False)
rbind(data_frame(), n, None)
rbind(head(n, 0), list_(1, 2))
rbind(data_frame(), c('a', 'b'), c('c', 'd'))
rbind(e, list_('x', 1, 2))
str_(rbind(d, data_frame(id=1.5, dose=True, site=factor('q'), arm='new', alive=3)))
rbind(k, k, list_('2020-02-02', 3))
rbind(n, e)
rbind(n, data_frame(x=1, z=2))
do_call(rbind, split(d, d.arm))
do_call(rbind, lapply(split(d, d.site), lambda p: data_frame(n=nrow(p), top=max(p.id))))
cbind(n, z=c(1, 2, 3), s='a')
z = c(7, 8, 9); cbind(z, n, n, m)
cbind(n, z=c(1, 2))
merge(d, e)
merge(d, e, by='site')
merge(d, e, by='site', all=True)
merge(d, e, by='site', all_x=True, sort=False, suffixes=c('.d', '.e'))
merge(d, e, all_y=True)
merge(d, e, by_x='id', by_y='lat', all=True)
merge(head(n, 2), e, by=None)
merge(n, tail(n, 2), by='row.names', all=True)
merge(d, d, by='site', incomparables=NA)
merge(k, k, by='day')
merge(d, e, by='nothing')
stack(list_(a=c(1, 2), b=5))
stack(n)
stack(d, select=c('id', 'dose'))
unstack(stack(n))
unstack(stack(list_(a=c(1, 2), b=5)))
reshape(w, c('x1', 'x2', 'y1', 'y2'), direction='long', sep='')
reshape(w, list_(c(2, 3), c(4, 5)), c('x', 'y'), 'visit', times=c('pre', 'post'), direction='long')
reshape(w, c('x1', 'x2'), 'x', idvar='who', drop=c('y1', 'y2'), direction='long')
reshape(w, c('x1', 'y1', 'x2', 'y2'), c('x', 'y'), direction='long', new_row_names=seq(1, 4))
reshape(reshape(w, seq(2, 5), direction='long', sep=''))
reshape(g, direction='wide')
reshape(g, v_names='v', direction='wide', sep='_')
reshape(g, v_names='v', idvar=c('id', 's'), varying=list_(c('early', 'late')), direction='wide')
reshape(reshape(g, v_names='v', direction='wide'))
"""
GROUPING = """
aggregate(d.id, list_(d.site), mean)
aggregate(subset(d, select=c('id', 'dose')), list_(site=d.site, arm=d.arm), mean, na_rm=True)
aggregate(d.id, subset(d, select=c('site', 'arm')), sum, drop=False)
aggregate(d.id, list_(dose=d.dose), range_)
aggregate(d.id, list_(a=d.alive), quantile, c(0.1, 0.9))
aggregate(d.id, list_(a=d.arm), identity)
aggregate(m, list_(c('u', 'v', 'u')), max)
aggregate(k.day, list_(n=k.n), max)
aggregate(k.n, list_(day=k.day), length)
str_(aggregate(d.site, list_(arm=d.arm), length))
aggregate(d.id, d.site, mean)
aggregate(head(n, 0), list_(numeric(0)), mean)
s = d.site; by(d.id, s, mean)
by(d, list_(arm=d.arm), nrow)
by(d.id, list_(site=d.site, arm=d.arm), range_)
s = c(1, 1, 2); by(n, s, summary)
s = c(1, 1, 2); do_call(rbind, by(n, s, colMeans))
ave(d.id, d.site)
ave(d.id, d.site, d.arm, FUN=cumsum)
ave(c(a=1, b=4))
ave(d.site, d.arm, FUN=length)
split(d, d.arm)
split(n, list_(c(1, 1, 2), c('a', 'b', 'b')), drop=True)
unsplit(split(d, d.arm), d.arm)
unsplit(split(d.dose, d.site), d.site)
relevel(d.arm, 'z')
relevel(d.arm, 2)
relevel(d.arm, 'q')
reorder(d.arm, d.id)
levels(reorder(d.site, d.id, max, decreasing=True))
interaction(d.site, d.arm)
interaction(d.site, d.arm, d.alive, drop=True, sep='_')
interaction(list_(d.site, d.arm), lex_order=True)
"""
ELSEWHERE = """
c(dim(d), nrow(d), ncol(d), NROW(d), NCOL(d), length(d))
dimnames(n)
list_(names(d), colnames(d), rownames(d), row_names(n))
setNames(n, c('a', 'b'))
set_colnames(n, c('a', 'b'))
set_rownames(n, None)
set_rownames(n, c(10, 20, 30))
set_rownames(n, c('a', 'b'))
set_dimnames(n, list_(c('a', 'b', 'c'), c('u', 'v')))
sapply(d, class_)
sapply(d, is_numeric)
lapply(n, range_)
apply(n, 1, sum)
apply(d, 2, max)
list_(colMeans(n), rowSums(n), colSums(is_na(d)), anyNA(d), anyNA(n))
cor(n)
var(n)
cor(n.x, n)
scale(n)
sweep(n, 2, c(1, 2))
table(subset(d, select=c('site', 'arm')))
as_matrix(n)
as_matrix(d)
as_matrix(k)
data_matrix(d)
t(n)
t(e)
is_na(d)
is_na(n)
round(n, 1)
signif(n, 1)
log(n)
sqrt(n)
abs(-n)
cumsum(n)
c(sum(n), max(n), range_(n), prod(n))
n * 2
1 / n
n - n
n + c(1, 2, 3)
n / list_(1, 10)
n * m
n + e
n > 3
d == 'n'
~(n > 3)
as_matrix(n) @ t(n)
unlist(n)
as_numeric(head(subset(d, select=c('dose', 'arm')), 1))
as_vector(n)
log(n, 2)
as_matrix(gamma(n))
chisq_test(n).residuals
row(n)
rep(n, 2)
approx(n, n=3)
prop_table(n)
chisq_test(n).statistic
as_list(n)
c(n)
unclass(n)
c(identical(d, d), identical(n, n + 0), identical(n, set_rownames(n, None)), isTRUE(all_equal(n, n + 1e-12)))
mapply(lambda a, b: a + b, n.x, n.y)
Filter(is_numeric, d)
Reduce(merge, list_(d, e))
prop_table(as_matrix(n), 1)
"""


def program(line):
    used = {node.id for node in ast.walk(ast.parse(line)) if isinstance(node, ast.Name)}
    return "; ".join([*(f"{name} = {code}" for name, code in DATA.items() if name in used), line])


def printed(code):
    last = code.rpartition("; ")[2]
    return run(code if last.startswith(("print_", "str_")) else f"{code[: -len(last)]}print_({last})")[1]


@pytest.mark.parametrize(
    "line",
    [line for line in (MAKING + SHOWING + PARTS + JOINING + GROUPING + ELSEWHERE).splitlines() if line],
)
def test_as_in_r(r, line):
    code = program(line)
    try:
        expected = r.text(in_r(ast.parse(code)))
    except RError:
        with pytest.raises((ValueError, TypeError, IndexError)):
            printed(code)
    else:
        assert printed(code) == expected
