"""Other libraries see a Vector as a plain array, and their values go in without loss."""

# ruff: noqa: F401 (the calls below use these imports)

import pickle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pytest
import seaborn as sns
from scipy import integrate as quadrature
from scipy import interpolate, linalg, ndimage, signal, sparse, spatial, special, stats
from scipy import optimize as fitting
from sklearn import cluster, decomposition, linear_model, metrics, model_selection, preprocessing

from rstyle import *

# A square matrix, so that R's recycling in place of broadcasting would pass in silence.
CALLS = """
np.percentile(m, [10, 90], axis=0)
np.quantile(x, p)
np.cov(m)
np.corrcoef(x, y)
np.nanmean(gappy)
np.isnan(gappy)
np.where(x > 0, x, y)
np.histogram(x, 3)
np.bincount(counts)
np.unique(words, return_counts=True)[1]
np.linalg.solve(m, y)
np.linalg.lstsq(m, y)[0]
np.polyfit(x, y, 2)
np.einsum("ij,j", m, x)
np.average(m, axis=1, weights=p)
np.interp(x, ranks, y)
np.column_stack([x, y]) - x[:2]
np.ma.masked_invalid(gappy).mean()
np.ma.array(m).anom(axis=0).filled()
np.gradient(m)
np.cumsum(counts)
np.eye(5)[counts % 5]
np.isclose(m, x)
m - m.mean(0)
m / m.std(axis=1, keepdims=True)
x[:, None] * y
x.reshape(-1, 1) + y
m.T.dot(x)
stats.zscore(m)
stats.describe(m)[1:]
stats.ttest_ind(m, m.T + 1).pvalue
stats.norm.pdf(m, x, p)
stats.binom.pmf(counts, 20, p)
stats.linregress(x, y)[:3]
stats.spearmanr(m).statistic
stats.rankdata(gappy, nan_policy="omit")
stats.gaussian_kde(x)(y)
stats.multivariate_normal(x, m @ m.T).logpdf(m)
stats.chi2_contingency(crossed).expected_freq
special.logsumexp(m, axis=1)
special.softmax(m, axis=0)
linalg.cho_solve(linalg.cho_factor(m @ m.T), x)
fitting.curve_fit(lambda t, a, b: a * t + b, x, y)[0]
fitting.minimize(lambda b: ((np.asarray(y) - b) ** 2).sum(), x).x
quadrature.trapezoid(m, ranks)
interpolate.CubicSpline(ranks, m)(x)
signal.detrend(m)
ndimage.gaussian_filter1d(m, 1)
spatial.distance.cdist(m, m)
sparse.csr_array(m) @ x
pd.DataFrame({"x": x, "w": words}).groupby("w").x.mean()
pd.DataFrame(m) - x
x - pd.DataFrame(m)
pd.Series(y)[x > 0]
x * pd.Series(y)
pd.Series(gappy).isna()
pd.DataFrame(m).iloc[counts % 5]
pd.crosstab(words, x > 0)
pd.cut(x, ranks - 3).codes
pl.DataFrame({"x": x, "k": counts}).select(pl.col("x") * pl.col("k")).to_numpy()
plt.plot(ranks, m)[1].get_xydata()
plt.scatter(x, gappy, c=y, s=10 * p).get_offsets().filled(0)
plt.hist(m)[0]
plt.imshow(m).to_rgba(m)
[bar.get_x() for bar in plt.bar(words, y)]
plt.errorbar(x, y, yerr=p)[2][0].get_segments()
plt.fill_between(ranks, x, y, where=x > y).get_paths()[0].vertices
plt.contour(ranks, ranks, m).levels
plt.boxplot(m)["medians"][1].get_ydata()
plt.pcolormesh(ranks, ranks, m).get_array().filled()
sns.kdeplot(x).lines[0].get_xydata()
[bar.get_height() for bar in sns.histplot(x=gappy).patches]
sns.regplot(x=x, y=y, ci=None).lines[0].get_xydata()
sns.heatmap(m).collections[0].get_array().filled()
sns.scatterplot(x=x, y=y, hue=words).collections[0].get_facecolors()
linear_model.LinearRegression().fit(m[:, :2], y).predict(m[:, :2])
linear_model.LogisticRegression().fit(m, words).predict_proba(m)
preprocessing.StandardScaler().fit_transform(m)
decomposition.PCA(2).fit_transform(m)
cluster.KMeans(2, n_init=1, random_state=1).fit(m).labels_
model_selection.train_test_split(m, random_state=1)[0]
metrics.confusion_matrix(x > 0, y > 0)
""".strip().splitlines()


def data():
    set_seed(7)
    return {
        "m": set_colnames(matrix(rnorm(25), 5), head(letters, 5)),
        "x": rnorm(5),
        "y": setNames(rnorm(5), head(LETTERS, 5)),
        "p": runif(5),
        "ranks": seq(1, 5),
        "counts": rpois(5, 4),
        "gappy": c(1.5, NA, -2, 4, 0),
        "words": c("a", "b", "a", "b", "b"),
        "crossed": table(rep(c("a", "b"), 6), rep(c(1, 2, 3, 3), 3)),
    }


def numbers_from(call, variables):
    plt.close("all")
    result = eval(call, globals() | variables)
    return np.concatenate([np.ravel(part) for part in (result if isinstance(result, tuple) else [result])])


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::PendingDeprecationWarning")  # their own
@pytest.mark.parametrize("call", CALLS)
def test_a_vector_does_what_a_plain_array_does(call):
    plain = {name: np.array(value) for name, value in data().items()}
    expected = numbers_from(call, plain)
    np.testing.assert_allclose(numbers_from(call, data()).astype(float), expected.astype(float), rtol=1e-12)


@pytest.mark.parametrize("function", [which_max, which_min, order, lambda y: which(y > 1)])
def test_positions_are_refused_where_pandas_would_read_labels(function):
    d = pd.DataFrame({"y": [3.0, 1.0, 2.0]})
    assert np.array_equal(function(d.y), function(c(3, 1, 2)))
    for changed in (d.sort_values("y"), d[d.y > 1]):
        with pytest.raises(ValueError, match="iloc"):
            function(changed.y)


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        (pd.Series([100000, None], dtype="Int64"), as_integer(c(100000, NA))),
        (pd.Series([True, None], dtype="boolean"), c(True, NA)),
        (pd.Series([0.5, None], dtype="float32"), c(0.5, NA)),
        (pd.Series(["a", None]), c("a", NA)),
        (pd.Series(["a", None], dtype="category"), factor(c("a", NA))),
        (pl.Series([100000, None]), as_integer(c(100000, NA))),
        (pl.Series([True, None]), c(True, NA)),
        (pl.Series([0.5, None, float("nan")]), c(0.5, NA, NaN)),
        (pl.Series(["a", None]), c("a", NA)),
        (pl.Series(["b", None, "a"], dtype=pl.Categorical), factor(c("b", NA, "a"))),
        (pl.Series(["a", None], dtype=pl.Enum(["b", "a"])), factor(c("a", NA), c("b", "a"))),
    ],
    ids=lambda value: str(getattr(value, "dtype", "")),
)
def test_a_column_keeps_its_type_and_its_gaps(column, expected):
    assert identical(c(column), expected)
    assert identical(levels(factor(column)), levels(factor(expected)))
    assert table(column).tolist() == table(expected).tolist()
    if is_numeric(expected):
        assert identical(round(column), round(expected)) and sum(column, na_rm=True) == expected[0]


def test_a_rounded_frame_is_a_frame():
    columns = {"x": [0.15, None], "k": [1, 2], "s": ["a", "b"]}
    rounded = columns | {"x": [0.1, None]}
    rows = ["u", "v"]
    pd.testing.assert_frame_equal(round(pd.DataFrame(columns, rows), 1), pd.DataFrame(rounded, rows))
    assert round(pl.DataFrame(columns), 1).equals(pl.DataFrame(rounded))


def test_a_factor_is_a_categorical_column():
    f = factor(c("lo", "hi", NA), c("lo", "hi"), ordered=True)
    d = pd.DataFrame({"given": f})
    d["assigned"] = f
    for column in (d.given, d.assigned, pd.Series(f), pickle.loads(pickle.dumps(d)).given):
        assert identical(as_factor(column), f)


def test_single_precision_nan_is_counted_as_missing():
    counts = table(np.array([1, np.nan, 1], np.float32), useNA="ifany")
    assert counts.tolist() == [2, 1]
