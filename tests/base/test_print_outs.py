"""Each call prints what R prints for it. The variables are those of `r_syntax.SETUP`."""

import pytest

from tests.base.r_syntax import assert_prints_as_in_r

VECTORS = """
c() | c(1, 'a', True) | c(True, NA) | c(b, 2) | c('a', NA) | c(v, 5, z=v) | c(m, k=c(1, 2)) | c(l, 4) | c(f, f)
c(f, 1) | c(l, recursive=True) | c(v, use_names=False) | c(f, factor('z')) | c(1 / 3, NaN, 'x') | c(1j, 2)
unlist(list_(a=list_(b=1, c=c(2, 3)), d='x')) | unlist(list_(l, 2), recursive=False) | unlist(list_())
unlist(v) | append(v, 7, 1) | append(x, s) | seq(2, 11, length_out=4) | seq(5, 1) | seq(0) | seq(v) | seq(e)
seq(to=3, length_out=2) | seq(to=3, by=2, length_out=3) | seq(along_with=x) | seq(1, 1, by=0) | seq(2.5)
seq(1, 9, length_out=1) | seq(1, 9, length_out=2.1) | seq(-1e308, 1e308, 1e308) | seq(-1e308, 1e308, length=3)
seq(3, length_out=2) | seq() | seq(1, 1 + 1e-15, 1e-16) | seq_len(0) | seq_along(l) | length(l) | length('ab')
rep(v, 2) | rep(f, each=2) | rep(s, length_out=2) | rep(b, c(1, 0, 2)) | rep(l, 2) | rep(m, each=2, length_out=3)
rep(None, 2) | rep(x, 0) | rep(1, 2.9) | rep(x, each=NA) | rep(v, each=c(2, 3)) | rep_len(v, 4) | rep(True, 2)
vector('list', 1) | vector('character', 2) | character(0) | logical(0) | integer(2)
rev(v) | rev(m) | rev(f) | rev(l) | head(v, -1) | tail(v, -1) | head(m, 1) | tail(m, 1) | tail(m, c(1, 2))
tail(m, 1, keepnums=False) | tail(m) | tail(p, 1) | head(l, 1) | tail(x, 0) | head(m, c(NA, 2)) | tail(h, 1)
ifelse(b, 'big', 0) | ifelse(v > 3, v, -1) | ifelse(b, c(1, 2), 0) | ifelse(m > 3, m, NA) | ifelse(NA, 1, 2)
ifelse(p > 2, True, NA) | ifelse(True, 'a', 1) | ifelse(e > 1, 1, 2) | ifelse(c(1, 0), f, 9) | ifelse(1 > 2, 1, 2)
ifelse(m > 3, m, 0) | ifelse(b, e, 0) | c(e, False) | names(which(v > 3)) | names(which_max(v)) | which_min(c(NA, NA))
dimnames(which(p > 2, arr_ind=True)) | colnames(which(a > 10, arr_ind=True)) | which(m > 9)
is_na(x) | is_na(s) | is_na(l) | is_na(p) | is_na(f) | is_nan(c(NA, NaN)) | is_finite(s) | is_finite(v) | anyNA(b)
is_infinite(-Inf) | isTRUE(c(a=True)) | isTRUE(1) | isFALSE(b) | xor(b, True) | is_vector(m) | is_vector(f)
is_vector(l) | is_matrix(m) | is_numeric(f) | is_logical(b) | is_character(s) | is_list(sum) | is_finite(f)
as_numeric(c(' 1e3', '0x1A', 'x', 'NA', '-inf', '1_0')) | as_numeric(f) | as_numeric(p) | as_numeric(b)
as_integer(c(2.9, NA, 3e9)) | as_integer('7.5') | as_logical(c('T', 'no', 'false')) | as_logical(m) | as_numeric(2j)
as_character(c(1e5, 123456.7, NA, NaN)) | as_character(b) | as_character(f) | as_character(list_(1, 'a'))
as_vector(p) | as_vector(v) | as_vector(f) | as_vector(v, 'character') | as_vector(l) | as_list(v) | as_list(gl(1, 1))
as_matrix(v) | as_matrix(p) | ~b | b & False | b & True | b + 1 | v > 3 | v * c(k=1, l=2, m=3)
"""
ARITHMETIC = """
sum() | sum(x) | sum(x, na_rm=True) | sum(b, na_rm=True) | sum(m, 1, True) | sum(e) | sum(c(Inf, -Inf)) | sum(v)
sum(c(1e308, 1e308, -1e308)) | sum(c(1j, 2)) | prod(x, na_rm=True) | prod(e) | prod(c(1e200, 1e200, 1e-200))
min(e) | max(x) | max(c(NaN, NA)) | min(NaN, 1) | max(s, na_rm=True) | min(c('b', 'A', 'a')) | max(b, na_rm=True)
max(v, m) | max(gl(3, 1, ordered=True)) | range_(x, na_rm=True) | range_(c('b', 'a')) | range_(l) | range_(e)
any(b) | all(b) | any(c(NA, False)) | all(c(NA, True), na_rm=True) | any() | all(e > 1) | any(False, True)
abs(-v) | abs(b) | abs(m > 3) | round(p / 3, 2) | round(v / 7, c(1, 2, 3)) | round(1234.5, -2) | round(x, NA)
round(1.25 + 2.5j, 1) | signif(v / 7, 2) | signif(c(0, Inf, NA, 1.79e308), 1) | sqrt(v) | log(p, 3) | log(c(-1, 0))
log(8, c(2, 10, 8)) | log(100, 10) | log(9, 3) | log(2, 1) | exp(1000) | floor(Inf) | sign(-v) | atan2(v, 1) | asin(2)
cumsum(v) | cumsum(m) | cumsum(b) | cumsum(e) | cumprod(x) | cummax(c(1, NaN, 3)) | cummin(x) | cumsum(m > 3)
diff(v) | diff(x, 2) | diff(seq(1, 6) ** 3, differences=2) | diff(p) | diff(1) | diff(c(True, False))
pmin(v, 3) | pmax(3, v) | pmax(p, c(2, 3)) | pmin(x, 2, na_rm=True) | pmax(c('a', 'C'), 'b') | pmin(e, 1) | pmin(1, 2)
set_seed(1); jitter(x) | set_seed(1); jitter(p, amount=0) | set_seed(1); jitter(5, 2) | set_seed(1); jitter(v, amount=1)
identical(x, x) | identical(v, unname(v)) | identical(l, l) | identical(m, t(m)) | identical(sum, sum) | identical(s, s)
all_equal(x, x + 1e-3) | all_equal(v, unname(v)) | all_equal(1, 'a') | all_equal(x, rev(x) * NA) | all_equal(0, 1e-3)
all_equal(c(1, 2), c(1, 2, 3)) | all_equal(l, list_(a=2, b=c(2, 3))) | all_equal(c('a', 'b'), c('a', 'c'))
all_equal(1, 2, scale=4) | all_equal(c(1, 2), c(1, 3), countEQ=True) | all_equal(v, rev(v)) | all_equal(m, m)
all_equal(v, unname(v), check_attributes=False) | all_equal(Inf, Inf) | all_equal(True, False) | all_equal(None, None)
"""
ORDER_AND_GROUPS = """
sort(x) | sort(v, True) | sort(s) | sort(s, na_last=True) | sort(f) | sort(b, na_last=False) | sort(m) | sort(None)
sort(v, index_return=True) | sort(c('b', 'A', 'a', 'B'), method='radix') | sort(c('a b', 'ab', 'a_b', 'é', 'f', 'E', '1'))
rank(x) | rank(v) | rank(s, na_last='keep') | rank(x, False, 'max') | rank(e)
rank(x, NA, 'last') | set_seed(2); rank(c(1, 1, 1, 0, 1), ties_method='random') | rank(f, ties_method='min')
unique(x) | unique(s) | unique(c(NA, NaN, NA, 0, -0.0)) | unique(f) | unique(rbind(m, m)) | unique(list_(1, 1, 'a'))
unique(x, fromLast=True) | unique(cbind(m, m), MARGIN=2) | duplicated(x, incomparables=3) | duplicated(b)
match(c('a', NA), s) | match(f, c('v', 'u'), nomatch=0) | match(1, c('2', '1')) | match(x, x, incomparables=NA)
is_element(x, c(NA, 1)) | is_element(1, l) | union(x, 7) | union(f, f) | intersect(x, c(2, 3)) | intersect(s, None)
setdiff(s, 'b') | setdiff(f, 'u') | setequal(x, rev(x)) | intersect(x, '1') | rle(x) | rle(c('a', 'a', 'b')) | rle(e)
rle(seq(1, 12) / 7) | rle(c(True, True)) | factor(x) | factor(s) | factor(v) | factor(b) | factor(f, c('w', 'u'))
factor(x, labels='g') | factor(x, c(1, 2, 3), c('lo', 'lo', 'hi'), ordered=True) | factor(x, exclude=3) | factor(e)
factor(c(0.1 + 0.2, 0.3)) | levels(f) | levels(x) | nlevels(f) | droplevels(head(f, 1)) | gl(2, 2, 5) | f == 'u'
gl(3, 1, ordered=True) < 2 | f != f | set_levels(f, list_(A=c('u', 'v'), B='w')) | set_levels(f, c('a', NA, 'a'))
split(v, c(1, 2, 1)) | split(seq(1, 4), list_(f, c(1, 2)), drop=True) | split(x, x)
"""
MATRICES = """
matrix() | matrix(seq(1, 6), ncol=2, byrow=True) | matrix(s, 2, 2) | matrix(b, 3, 2) | matrix(0, 0, 2) | matrix(e, 1, 2)
matrix(seq(1, 5), 2) | matrix(v) | matrix(1, 1, 2, dimnames=list_('a')) | matrix(True, 1, 2) | a | h | array(seq(1, 3))
t(v) | t(h) | t(b) | aperm(a, c(2, 1, 3)) | aperm(h, c('l', 'k')) | drop(head(p, 1)) | drop(matrix(5)) | drop(x)
row(m) | col(m) | upper_tri(m, True) | lower_tri(m) | diag(2) | diag(v) | diag(p) | diag(m) | diag(5, 2, 3) | diag(nrow=2)
diag(diag(v)) | diag(c(True, False)) | set_diag(p, c(0, NA)) | dim(a) | dim(v) | nrow(v) | ncol(a) | NROW(v) | NCOL(m)
names(l) | names(m) | setNames(x, c('a', 'b')) | setNames(nm=c('a', 'b')) | setNames(l, None) | unname(p) | unname(l)
dimnames(h) | dimnames(m) | rownames(p) | colnames(m) | set_rownames(m, c(1, 2)) | set_colnames(h, None) | set_dim(m, c(3, 2))
cbind(m, 0) | cbind(p, k=c(8, 9)) | rbind(v * 1, 0) | rbind(m, v * 1) | cbind(c(1, 2), c('a', 'b')) | cbind() | cbind(None, 1)
cbind(c(1, 2, 3), c(1, 2)) | cbind(factor(c('p', 'o')), 1) | rbind(p, p) | cbind(c(True, NA), True) | cbind(m, p)
rowSums(p) | colMeans(m) | rowMeans(cbind(x * 1, 1), na_rm=True) | colSums(a) | rowSums(a, dims=2) | colSums(m > 2)
sweep(p, 1, c(1, 2)) | sweep(a, c(1, 3), matrix(seq(1, 4), 2), '/') | sweep(m, 2, c(1, 2), pmax) | scale(p) | scale(x)
scale(m, False) | scale(m, c(1, 2, 3), False) | outer(v, v) | outer(c(1, 2), x, '>') | outer(m, c(1, 2), '+')
outer(c('a', 'b'), c(1, 2), paste, sep='') | outer(b, b, '&') | outer(h, 1) | outer(e, x) | outer(v, c(2, 3), '%%')
solve(p) | solve(p, c(1, 2)) | solve(p, m) | solve(4) | det(p) | chol(crossprod(p)) | chol2inv(chol(crossprod(p)))
backsolve(p, c(1, 2)) | forwardsolve(p, m, transpose=True) | eigen(p) | eigen(crossprod(m) + diag(3)) | svd(m) | svd(m, 0, 3)
eigen(matrix(c(0, 1, -1, 0), 2), only_values=True) | eigen(p, True) | crossprod(p, c(1, 2)) | tcrossprod(p) | p @ p
tcrossprod(c(1, 2, 3), m) | crossprod(2, c(1, 2))
"""
ITERATION = """
lapply(v, sqrt) | sapply(l, sum) | sapply(l, range_) | sapply(l, rev) | sapply(c('a', 'b'), paste, 1) | sapply(e, sqrt)
sapply(v, lambda u: c(k=u)) | sapply(v, lambda u: c(lo=u, hi=2 * u)) | sapply(x, is_na) | sapply(b, lambda u: u)
sapply(v, lambda u: diag(2) * u, simplify='array') | sapply(v, sqrt, simplify=False) | sapply(v, lambda u: None)
sapply(v, lambda u: list_(u)) | sapply(m, log, base=2) | sapply(f, is_na)
vapply(l, range_, c(lo=0, hi=0)) | vapply(e, sqrt, 0) | vapply(v, lambda u: u > 3, 0) | vapply(l, sum, 0, USE_NAMES=False)
set_seed(1); replicate(2, lambda: runif(2)) | replicate(2, lambda: p) | replicate(0, lambda: 1) | replicate(2, lambda: 'a')
mapply(rep, v, c(1, 2, 1)) | mapply(rep, times=c(1, 2), MoreArgs=list_(x=4)) | mapply(paste, c('a', 'b'), 1) | Map('+', v, 1)
apply(p, 1, sum) | apply(p, 2, rev) | apply(m, 1, range_) | apply(a, c(1, 3), sum) | apply(a, 3, dim) | apply(h, 1, sqrt)
apply(h, c(1, 2), sqrt) | apply(m, 2, lambda u: seq_len(min(u))) | apply(p, 1, sum, simplify=False)
apply(h, 'l', sum) | apply(m, 1, lambda u: None) | apply(matrix(s, 2, 2), 1, paste, collapse='') | apply(m > 2, 1, any)
tapply(seq(1, 4), f, sum) | tapply(seq(1, 4), list_(g=f, k=c(1, 1, 2, 2)), sum) | tapply(seq(1, 4), f, range_)
tapply(seq(1, 4), list_(f, c(1, 1, 2, 2)), sum, default=0) | tapply(seq(1, 4), list_(g=f), max)
Vectorize(lambda u, w: sum(u, w), 'u')(v, w=c(1, 2)) | Vectorize(lambda u, w: max(u, w))(w=v, u=3) | Filter(is_na, x)
Reduce('+', v) | Reduce('-', x, 1, right=True, accumulate=True) | Reduce(c, c(1, 2), accumulate=True) | Reduce('+', e)
do_call(rbind, l) | combn(c('a', 'b', 'c'), 2) | combn(4, 3, sum) | combn(v, 2, simplify=False) | combn(3, 2, rev)
"""
CALLS = [
    call
    for group in (VECTORS, ARITHMETIC, ORDER_AND_GROUPS, MATRICES, ITERATION)
    for line in group.strip().splitlines()
    for call in line.split(" | ")
]


@pytest.mark.parametrize("code", CALLS)
def test_prints_as_in_r(r, code):
    assert_prints_as_in_r(r, code)
