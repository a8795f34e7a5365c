"""What R cannot referee: where a Vector meets Python's syntax, and what it refuses."""

import copy
import pickle

import numpy as np
import pytest

from rstyle import *
from rstyle.values.rlist import RList


def test_numpys_scalar_on_the_left_follows_r():
    x = c(a=1, b=NA, c=3)
    assert identical(np.float64(2) < x, c(a=False, b=NA, c=True))
    assert identical(np.float64(1) / (x - 1), c(a=Inf, b=NA, c=0.5))
    assert identical(np.int64(2) ** as_integer(c(80, -1)), c(2.0**80, 0.5))
    assert identical(np.True_ & (x > 1), c(a=False, b=NA, c=True))
    assert is_na(np.True_ & NA) and not np.False_ & NA and NA | True


def test_lists_recycle_and_plain_arrays_broadcast():
    m = matrix(seq(1, 4), 2)
    assert identical(m - [10, 20], m - c(10, 20)) and identical([10, 20] - m, c(10, 20) - m)
    assert (m - np.array([10, 20])).tolist() == [[-9, -17], [-8, -16]]
    assert (m @ np.array([1, 0])).shape == (2,) and (m @ c(1, 0)).shape == (2, 1)


@pytest.mark.parametrize(
    ("rows", "columns"),
    [
        (c("a", "c"), c("A", "B")),
        (["a", "c"], [0, 1]),
        (c(True, False, True), ["A", "B"]),
        (c(True, False), c(True, True, False)),
    ],
)
def test_names_and_masks_pick_a_block(rows, columns):
    m = matrix(seq(1, 9), 3, dimnames=list_(letters[:3], LETTERS[:3]))
    assert identical(m[rows, columns], m[[0, 2], :][:, :2])
    m[rows, columns] = c(10, 20, 30, 40)
    assert c(m).tolist() == [10, 2, 20, 30, 5, 40, 7, 8, 9]


def test_a_block_takes_na_and_further_axes():
    a, ends = array(seq(1, 18), c(3, 2, 3)), c(True, False, True)
    assert a[ends, 1, ends].tolist() == [[4, 16], [6, 18]]
    assert is_na(a[c(True, NA, False), 0, ends]).tolist() == [[False, False], [True, True]]
    a[c(True, NA, False), 1, ends] = 0
    assert which(c(a) == 0).tolist() == [3, 15]


def test_positions_and_plain_masks_are_paired_as_in_numpy():
    m, ends = matrix(seq(1, 9), 3), np.array([True, False, True])
    assert m[c(0, 2), c(0, 2)].tolist() == m[ends, ends].tolist() == [1, 9]


def test_numpy_gives_plain_arrays():
    x = c(a=1, b=4)
    results = (
        np.sqrt(x),
        np.sort(x),
        x.cumsum(),
        x.reshape(1, 2),
        x[:, None],
        matrix(x, 2, 2).sum(0),
        x.argsort(),
    )
    assert {type(result) for result in results} == {np.ndarray}


def test_positions_stay_numpys_through_whole_arithmetic():
    set_seed(1)
    assert np.arange(4)[sample(4) - 1].tolist() == [0, 2, 3, 1]
    assert list(range(seq(1, 3)[2])) == [0, 1, 2] and [5**k for k in seq(29, 30)] == [5.0**29, 5.0**30]


def test_an_update_in_place_never_truncates():
    x = y = c(1, 2)
    x += 1
    counts = as_integer(c(1, 2))
    counts /= 2
    counts += c(1, 1, 2, 2)
    assert y.tolist() == [2, 3] and counts.tolist() == [1.5, 2, 2.5, 3]


def test_elements_written_behind_its_back_are_shown_as_they_are():
    flags, whole = matrix(NA, 1, 2), seq(1, 2)
    flags[0][1] = 2.5
    np.add(whole, 0.5, out=whole)
    assert identical(c(flags), c(NA, 2.5)) and str(whole) == "[1] 1.5 2.5" and sum(whole) == 4


def test_a_missing_element_keeps_its_type():
    for x in (c(True, NA), as_integer(c(1, NA)), c(1, NA), c("a", NA), factor(c("a", NA))):
        assert is_na(x[1]) and identical(unlist(lapply(x, identity)), x)
    with pytest.raises(ValueError, match="missing value"):
        bool(c(True, NA)[1])


def test_an_element_of_a_factor_is_a_string_and_a_factor():
    f = factor(c("lo", "hi"), c("lo", "hi"))
    assert {"hi": 5}[f[1]] == 5 and as_numeric(f[1]) == 2 and c(hi=7, lo=9)[f].tolist() == [7, 9]
    assert f[0] > f[1] and factor(f, ordered=True)[0] < factor(f, ordered=True)[1]


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("x = rpois(2, 3); x[0] = 0.5", r"1\.0 \* x"),
        ("x = rpois(2, 3); x[0] = NA", r"1\.0 \* x"),
        ("x = logical(2); x[0] = 1", r"1\.0 \* x"),
        ("x = logical(2); x[0] = NA", "ifelse"),
        ("x = numeric(2); x[0] = 'a'", "as_character"),
        ("x = numeric(2); x[0] = None", "write NA"),
        ("x = numeric(2); x[0] = c(1, 2)", "2 values"),
        ("x = numeric(2); x[2] = 1", r"c\(x, value\)"),
        ("x = c(a=1); x['b'] = 1", r"c\(x, value\)"),
        ("numeric(2)[0.5]", "whole number"),
        ("numeric(2)[c(0, 0.5)]", "whole number"),
        ("numeric(2)[logical(3)]", "too long"),
        ("rpois(2, 3) ^ 2", r"\*\*"),
        ("2 ^ seq(1, 3)", r"\*\*"),
        ("letters + 1", "string"),
        ("c(1, ...)", "missing, with no default"),
        ("paste(1, ...)", "missing, with no default"),
        ("length(...)", "missing, with no default"),
        ("range(c(4, 1, 9))", "range_"),
        ("subset(data_frame(x=1), 'x > 0')", "d.x > 0"),
        ("bool(c(1, 2) > 0)", "length 1"),
        ("bool(c(NA) > 0)", "missing value"),
    ],
)
def test_what_cannot_be_done_says_what_to_write(code, advice):
    with pytest.raises((TypeError, ValueError, LookupError), match=advice):
        exec(code, dict(globals()))


def test_generators_of_numbers_pass_na_on():
    assert is_na(max(v for v in c(1, NA, 3))) and is_na(min(v for v in c(1, NA)))
    assert max((v for v in c(1, NA, 3)), na_rm=True) == 3 and max(word for word in ("a", "B")) == "a"


def test_a_list_element_wins_over_its_names():
    assert list_(names=3).names == 3 and list_(a=3).names == ["a"] and names(list_(names=3)) == "names"
    assert "p.value" in names(t_test(c(1, 3, 8)))


def test_a_loop_of_assignments_copies_in_linear_total():
    x, fields, moves = character(0), RList(), 0
    for i in range(1, 4001):
        longer = r_assign(x, i, value=f"s{i}")
        moves, x = moves + (not np.shares_memory(longer, x)), longer
        index = fields._places
        assert r_assign_field(fields, f"k_{i}", i) is fields and (index is None or index is fields._places)
    assert moves < 12 and x[-1] == "s4000" and fields.k_4000 == 4000


@pytest.mark.parametrize(
    "code", ["c(True, NA)", "seq(1e5, 1e5)", "c('a', NA)", "gl(2, 1)[0]", "NA", "table(letters)"]
)
def test_copies_are_identical(code):
    x = eval(code)
    assert all(identical(x, twin) for twin in (pickle.loads(pickle.dumps(x)), copy.deepcopy(x), copy.copy(x)))


def test_a_users_function_is_given_vectors():
    seen = set()

    def bowl(x):
        seen.add(type(x))
        return (x - 0.5) ** 2

    integrate(bowl, 0, 1)
    curve(bowl)
    outer(c(1, 2), c(1, 2), lambda x, y: bowl(x))
    apply(diag(2), 1, bowl)
    adaptIntegrate(lambda p: sum(bowl(p)), c(0, 0), c(1, 1))
    nlm(lambda p: sum(bowl(p)), c(0, 0))
    for way in ("Nelder-Mead", "BFGS", "L-BFGS-B"):
        optim(c(0, 0), lambda p: sum(bowl(p)), method=way, hessian=True)
    assert seen == {Vector}


@pytest.mark.parametrize("count", [3, 4])
def test_an_integrand_is_never_recycled_against_its_data(count):
    y = seq(1, count)
    exact = sum(y**2 / 2 - 2 * y / 3 + 1 / 4)
    assert integrate(lambda t: t * sum((y - t) ** 2), 0, 1).value == pytest.approx(exact)
    assert integrate(lambda t: t if t < 0.5 else 0.5, 0, 1).value == pytest.approx(0.375)
