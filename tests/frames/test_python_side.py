"""Subscripts from 0, functions in place of expressions, and the frames of other libraries."""

import datetime

import numpy as np
import pandas as pd
import polars as pl
import pytest

import rstyle as R
from rstyle import NA, c, data_frame, factor, identical
from rstyle.frames.columns import LONG
from rstyle.printing.layouts import console_text

R_FRAME = "d <- data.frame(x=c(3, 1, 2), size=c(10, NA, 30), g=c('a', 'b', 'a'), row.names=c('p', 'q', 'r'))"


def frame():
    return data_frame(x=c(3, 1, 2), size=c(10, NA, 30), g=c("a", "b", "a"), row_names=c("p", "q", "r"))


@pytest.mark.parametrize(
    ("python", "in_r"),
    [
        ("d = d[0, :]", "d <- d[1, ]"),
        ("d = d[-2:, 1:]", "d <- d[2:3, 2:3]"),
        ("d = d[order(d.x), ['g', 'x']]", "d <- d[order(d$x), c('g', 'x')]"),
        ("d = d[d.size > 5, :]", "d <- d[d$size > 5, ]"),
        ("d = d[[0, 0, -1], :][[0, 0, 1], :]", "d <- d[c(1, 1, 3), ][c(1, 1, 2), ]"),
        ("d = d[['r', 'p'], 'x']", "d <- d[c('r', 'p'), 'x']"),
        ("d = d['q', 2]", "d <- d['q', 3]"),
        ("d = d[['x']]", "d <- d['x']"),
        ("d = d[:, sapply(d, is_numeric)]", "d <- d[, sapply(d, is.numeric)]"),
        ("d = d[[0, 1]][d[[0, 1]] > 2]", "d <- d[1:2][d[1:2] > 2]"),
        ("d.x[0] = 9; d.z = d.x * 2; d['k'] = 'u'", "d$x[1] <- 9; d$z <- d$x * 2; d$k <- 'u'"),
        ("d.x += 1; d.g = None; del d['size']", "d$x <- d$x + 1; d$g <- NULL; d$size <- NULL"),
        ("d[1, 'x'] = 'text'; d[0, 'new'] = True", "d[2, 'x'] <- 'text'; d[1, 'new'] <- TRUE"),
        ("d[0, :] = [7, None, 'z']", "d[1, ] <- list(7, NA, 'z')"),
        ("d[d.x > 1, ['x', 'size']] = c(1, 2, 3, 4)", "d[d$x > 1, c('x', 'size')] <- 1:4"),
        ("d[['x', 'y']] = lapply(d[:2], log)", "d[c('x', 'y')] <- lapply(d[1:2], log)"),
        ("d[is_na(d)] = 0", "d[is.na(d)] <- 0"),
        ("d = rbind(d, [0, 5, 'c'])", "d <- rbind(d, list(0, 5, 'c'))"),
        ("d = with_(d, lambda x, size: x * size)", "d <- with(d, x * size)"),
        (
            "d = subset(d, lambda size: size > 5, lambda x, size: seq(x, size))",
            "d <- subset(d, size > 5, x:size)",
        ),
        ("d = transform(d, x=lambda x: -x, y=lambda x: x)", "d <- transform(d, x = -x, y = x)"),
        ("d = within(d, lambda x: dict(a=x, b=1, g=None))", "d <- within(d, {a <- x; b <- 1; rm(g)})"),
        ("d = aggregate(d.x, {'g': d.g}, mean)", "d <- aggregate(d$x, list(g = d$g), mean)"),
        ("e = d; attach(e); d = x * size; detach(e)", "e <- d; attach(e); d <- x * size; detach(e)"),
    ],
)
def test_as_in_r(r, capsys, python, in_r):
    names = {name: getattr(R, name) for name in R.__all__} | {"d": frame()}
    exec(f"{python}; print_(d)", names)
    assert capsys.readouterr().out == r.text(f"{R_FRAME}; {in_r}; d")
    assert "size" not in names


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("d[3, :]", "out of range for 3 rows"),
        ("d['nothing']", "not among the names"),
        ("d[c(True, True, True, True)]", r"d\[rows, :\]"),
        ("d[3, 'x'] = 1", "out of bounds"),
        ("d[3, :] = 1", "rbind"),
        ("d[d.size > 5, 'x'] = 1", "which"),
        ("d.x = c(1, 2)", "has 2 rows, data has 3"),
        ("d.f = len", "cannot be a column"),
        ("bool(d)", "neither true nor false"),
        ("with_(d, lambda y: y)", "'y' is not among"),
        ("sort(d)", "order"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(code, words):
    d = frame()
    with pytest.raises((IndexError, KeyError, TypeError, ValueError), match=words):
        exec(code, dict(vars(R)) | {"d": d})
    assert identical(d, frame())


@pytest.mark.parametrize(
    "derive",
    [
        lambda d: d[["x"]], lambda d: d[:, :], lambda d: d[:2, :], R.head, R.na_omit, R.unique,
        R.as_data_frame, R.r_copy, R.subset, R.transform, data_frame, R.rbind, R.cbind,
        lambda d: data_frame(x=d.x), lambda d: R.setNames(d, R.names(d)), lambda d: R.r_index(d, 1),
        lambda d: R.merge(d, d),
    ],
)  # fmt: skip
def test_frames_share_no_cells(derive):
    d = frame()
    held = d.x
    derived = derive(d)
    before = str(derived)
    held[:] = 7
    assert str(derived) == before
    assert d.x.tolist() == [7, 7, 7]
    d = frame()
    derive(d).x[:] = 8
    assert identical(d, frame())


def test_a_list_of_dicts_gives_a_row_for_each():
    found = R.as_data_frame([{"a": 1, "b": "x"}, {"b": None, "a": 2}])
    assert identical(found, data_frame(a=c(1, 2), b=c("x", NA)))


def test_pmax_goes_cell_by_cell():
    """R 4.6 gives NA for the 1."""
    found = R.pmax(data_frame(x=c(1.5, 10.25, 4), y=c(3, 1, 8)), 3)
    assert identical(found, data_frame(x=c(3, 10.25, 4), y=c(3, 3, 8)))


def test_a_column_wins_over_an_attribute():
    d = data_frame(shape=c(1, 2), names="a", size=3, ndim=4, columns=5, dtype=6)
    assert d.shape.tolist() == [1, 2]
    assert R.dim(R.head(R.rbind(d, d), 3)).tolist() == [3, 6]
    assert R.colMeans(d[["shape", "ndim"]]).tolist() == [1.5, 4]
    assert R.names(R.merge(d, d)).tolist() == R.colnames(d).tolist()
    assert frame().shape == (3, 3)


def test_a_notebook_gets_a_table_with_its_text_escaped():
    d = data_frame(**{"<b>": c("<script>", "$x$ & y")}, row_names=c("<i>", "r"), check_names=False)
    html = d._repr_html_()
    assert html.count("<tr>") == 3
    assert not any(text in html for text in ("<b>", "<script>", "<i>", "$x$", " & "))
    assert data_frame(x=R.seq_len(10**5))._repr_html_().count("<tr>") == 62


def test_long_frames_agree_with_short_ones():
    """Beyond a few thousand rows, equal rows are found in other ways."""
    R.set_seed(1)
    d = data_frame(a=R.sample(9, 6000, True), b=R.paste0("s", R.sample(c(1, 2, NA), 6000, True)))
    d.u, d.f = R.round(R.runif(6000), 1), R.sample(c("p", "q", NA), 6000, True)
    assert R.duplicated(d).tolist() == R.to_pandas(d).duplicated().tolist()
    pairs = R.to_pandas(R.merge(d, R.unique(d[["a", "b"]])[:9, :]))
    expected = R.to_pandas(d).merge(R.to_pandas(R.unique(d[["a", "b"]])[:9, :]))
    assert sorted(map(str, pairs.to_numpy().tolist())) == sorted(map(str, expected.to_numpy().tolist()))


def mixed():
    return data_frame(
        y=c(9.5, 10, NA),
        k=R.as_integer(c(1, NA, 3)),
        b=c(True, NA, False),
        s=c("u", NA, "w"),
        f=factor(c("hi", NA, "lo"), c("lo", "hi", "unused")),
        day=R.as_Date(c("2024-02-29", NA, "1969-12-31")),
        at=R.as_POSIXct(c("2024-02-29 10:30:00", NA, "2024-07-01 00:00:00"), tz="Asia/Tokyo"),
        row_names=c("p", "q", "r"),
    )


def test_there_and_back():
    assert identical(R.as_data_frame(R.to_pandas(mixed())), mixed())
    assert identical(data_frame(mixed().to_polars(), row_names="row_names"), mixed())
    assert R.to_polars(mixed())["day"].to_list() == [
        datetime.date(2024, 2, 29),
        None,
        datetime.date(1969, 12, 31),
    ]
    assert R.to_pandas(mixed()).isna().sum().tolist() == [1] * 7
    assert R.dim(R.as_data_frame(R.to_pandas(R.head(mixed(), 0)))).tolist() == [0, 7]


@pytest.mark.parametrize("convert", [R.to_pandas, R.to_polars])
@pytest.mark.parametrize(
    "use",
    [
        lambda d: R.max(R.r_index(d, ..., "y"), na_rm=True),
        lambda d: R.r_field(d, "f"),
        lambda d: R.r_assign(d, 1, "y", value=0),
        lambda d: R.r_assign_field(d, "z", 1),
        lambda d: R.sapply(d, R.class_),
        lambda d: R.subset(d, lambda y: y > 9.6),
        lambda d: R.merge(d, d, "k"),
        lambda d: R.rbind(d, d),
        lambda d: R.aggregate(R.r_index(d, "y"), R.r_index(d, "s"), R.mean),
        lambda d: R.split(d, c(1, 1, 2)),
        lambda d: console_text(R.list_(d)) + console_text(d),
        R.summary, R.head, R.na_omit, R.is_na, R.dim, R.length, R.unique, R.as_matrix,
    ],
)  # fmt: skip
def test_other_frames_go_in_as_ours_do(convert, use):
    other = convert(R.set_rownames(mixed(), None))
    before = str(other)
    assert identical(use(other), use(R.set_rownames(mixed(), None)))
    assert str(other) == before


@pytest.mark.filterwarnings("ignore:The Dataframe Interchange Protocol")
def test_other_libraries_get_the_cells():
    d = frame()
    assert pd.DataFrame(d).iloc[2].tolist() == [2, 30, "a"]
    assert np.asarray(d[["x"]]).tolist() == [[3], [1], [2]]
    with pytest.raises(TypeError):
        pl.DataFrame(d)
    points = pytest.importorskip("seaborn").scatterplot(d, x="x", y="size").collections[0]
    assert points.get_offsets().tolist() == [[3, 10], [2, 30]]


@pytest.mark.parametrize("count", [6, LONG])
@pytest.mark.parametrize(
    "derive",
    [
        lambda d: d[["x", "n", "g", "s"]],
        lambda d: d[R.seq_len(R.nrow(d)) - 1, :],
        lambda d: data_frame(d),
        lambda d: data_frame(x=d.x, n=d.n, g=d.g, s=d.s),
        lambda d: R.as_data_frame(d),
        lambda d: R.cbind(d, check_names=True),
        lambda d: R.transform(d, x=d.x, n=lambda n: n),
        lambda d: R.split(d, R.rep(1, R.nrow(d)))[0],
    ],
)
def test_a_derived_frame_shares_no_cells(derive, count):
    def made():
        n = R.as_integer(np.arange(count))
        n = R.ifelse(n == 2, NA, n)
        return data_frame(x=n / 2, n=n, g=R.gl(2, 1, count), s=R.rep_len(c("a", "b"), count))

    source = made()
    derived = derive(source)
    assert all(map(identical, derived, source))
    derived.x[0], derived.n[0], derived.g[0], derived.s[0] = 9, 9, "2", "z"
    assert identical(source, made())


def test_the_parts_of_a_split_frame_share_no_cells():
    d = data_frame(x=c(1, 2, 3, 4), g=R.gl(2, 1, 4), day=R.as_Date("2020-01-01") + c(0, 1, 2, 3))
    d.m = R.matrix(R.seq(1, 8), 4)
    parts, expected = R.split(d, d.g), d[d.g == "2", :]
    for column in parts[0]:
        column[:] = NA
    assert identical(parts[1], expected)
    assert not R.anyNA(d)


def test_a_long_frame_finds_its_incomplete_rows():
    d = data_frame(x=np.zeros(LONG), n=np.arange(LONG), g=R.gl(2, 1, LONG), s="a")
    d.x[3], d.g[5], d.s[8] = NA, NA, NA
    assert R.which(~R.complete_cases(d)).tolist() == [3, 5, 8]


@pytest.mark.parametrize("function", [R.as_list, c, R.na_pass, R.na_fail])
def test_a_frames_columns_are_not_handed_on(function):
    d = data_frame(x=c(1.0, 2))
    function(d).x[0] = 9
    assert d.x[0] == 1


@pytest.mark.parametrize(
    ("key", "value"),
    [((0, ["x", "day"]), [9, "junk"]), (([0, 1], ["x", "day"]), "junk"), (R.matrix(True, 2, 2), "junk")],
)
def test_a_refused_assignment_changes_nothing(key, value):
    d = data_frame(x=c(1.0, 2), day=R.as_Date("2024-03-01"))
    before = d.copy()
    with pytest.raises(ValueError, match="junk"):
        d[key] = value
    assert identical(d, before)


@pytest.mark.parametrize("function", [R.median, R.sd])
def test_columns_are_not_pooled(function):
    with pytest.raises(TypeError, match="pick a column"):
        function(data_frame(x=c(1, 2), y=c(30, 40)))


def test_the_keys_of_pandas_groups_name_the_rows():
    cars = pd.DataFrame({"cyl": [8, 4, 8], "am": ["a", "m", "m"], "mpg": [1.0, 2, 3]})
    assert list(R.rownames(cars.groupby("cyl")[["mpg"]].mean())) == ["4", "8"]
    both = R.as_data_frame(cars.groupby(["cyl", "am"]).agg({"mpg": ["min", "max"]}))
    assert list(R.rownames(both)) == ["4.m", "8.a", "8.m"]
    assert list(R.names(both)) == ["mpg.min", "mpg.max"]


def test_arrows_dates_come_in():
    pytest.importorskip("pyarrow")
    days = pd.Series([pd.Timestamp("2024-03-01").date(), None], dtype="date32[pyarrow]")
    assert identical(R.as_data_frame(days.to_frame("x")).x, R.as_Date(c("2024-03-01", NA)))


def test_a_notebook_sets_no_cell_as_mathematics():
    page = data_frame(s=c(r"\(x\)", r"\begin{a}x\end{a}"))._repr_html_()
    assert page.count("\\") == page.count("<span>\\</span>") == 4


def test_help_gives_the_formula_form():
    assert "`t_test(formula, data, subset, na_action, ...)`" in R.t_test.__doc__
    assert "`boxplot(formula, data, subset=, na_action=, drop=, " in R.boxplot.__doc__


def test_signed_numbers_among_text_are_written_as_they_are(capsys):
    R.write_table(c("-5", "+12%", "-1.5e3", "-1+1"), quote=False, row_names=False, col_names=False)
    assert capsys.readouterr().out.split() == ["-5", "+12%", "-1.5e3", "'-1+1"]


@pytest.mark.parametrize("library", [pd, pl])
def test_long_integers_leave_with_all_their_digits(library, capsys):
    keys = [2**60 + 1, 2**60 + 2, 3_000_000_000]
    d = R.as_data_frame(library.DataFrame({"key": keys}))[[2, 0, 1], ["key"]]
    expected = [keys[2], *keys[:2]]
    assert R.to_pandas(d)["key"].tolist() == R.to_polars(d)["key"].to_list() == expected
    R.write_csv(d, row_names=False)
    assert capsys.readouterr().out.split() == ['"key"', *map(str, expected)]


def test_data_frame_takes_a_list_of_dicts_as_rows():
    rows = [{"x": 1.5, "g": "a"}, {"g": "b", "x": None}]
    assert identical(data_frame(rows, z=0.5), data_frame(x=c(1.5, NA), g=c("a", "b"), z=0.5))
    assert identical(data_frame(rows, stringsAsFactors=True).g, factor(c("a", "b")))
