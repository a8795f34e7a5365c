"""`@jit` returns what the function returns without it, or says plainly why it cannot."""

import builtins
import functools
import itertools
import math
import random
import warnings

import numpy as np
import pytest

import rstyle
from rstyle import *
from rstyle.engine.fallback import has_failed
from tests.jit import samplers

pytestmark = pytest.mark.compiles


def assert_same(function, *args, **kwargs):
    outcomes = []
    for form in (function, jit(function)):
        set_seed(7)
        outcomes.append((form(*args, **kwargs), runif(1)))
    assert not has_failed("@jit")
    np.testing.assert_equal(*map(plain, outcomes))
    assert kinds(outcomes[0]) == kinds(outcomes[1])


def plain(value):
    """NumPy 2.0's assertions compare with `==`, which on a Vector gives NA for a NaN."""
    if isinstance(value, tuple | list):
        return list(map(plain, value))
    return np.asarray(value) if isinstance(value, Vector) else value


def kinds(value):
    if isinstance(value, tuple | list):
        return type(value), *map(kinds, value)
    return np.shape(value), np.asarray(value).dtype


@pytest.mark.parametrize("name", samplers.IN_R)
def test_seeded_samplers_equal_rs(r, name):
    set_seed(3)
    y = rnorm(20, 1, 2)
    chain = jit(getattr(samplers, name))(2000, y)
    code = (
        f"{samplers.IN_R[name]}\nset.seed(3); y <- rnorm(20, 1, 2); c({name}(2000, y)[1:20 * 100], runif(1))"
    )
    np.testing.assert_allclose(c(chain[99::100], runif(1)), r.value(code), rtol=1e-12)
    assert_same(getattr(samplers, name), 2000, y=y)


def test_distributions_take_keywords_and_vectors():
    def work(y, shape=2.5):
        count = rpois(n=1, lambda_=4)
        return (
            count, rpois(count + 2, y), rnorm(3, sd=y), rstyle.rgamma(1, shape, scale=2), rnorm(0),
            sum(dnorm(y, 1, sd=2, log=True)), dnorm([1, 2]), dpois(range(3), y), lgamma(shape),
        )  # fmt: skip

    assert_same(lambda: work(c(1, 2, 3)[:1] + 1.0))
    assert_same(lambda y: dnorm(y[::-1], y), c(1, 2, 4))


def test_long_vectors_are_filled_in_pieces_that_join_up():
    assert_same(lambda y: (rnorm(len(y), y), rpois(8192, 3), dnorm(y, y[::-1])), runif(8193))


def test_a_parameter_may_stand_in_for_another():
    assert_same(lambda mu: dnbinom(2, 3, mu=mu), 1.5)
    with pytest.raises(TypeError, match="not None"):
        jit(lambda: dnorm(None))()


def test_vectors_are_assigned_to_rows_columns_and_slices():
    def work(v, k):
        m = np.zeros((3, 3))
        m[k, :], m[0], m[:, -1] = v, v[:1], v[::-1]
        m[1, 1:] = m[1, :-1]
        return m

    assert_same(work, c(1, 2, 4), 1)
    compiled = jit(work)
    with pytest.raises(IndexError):
        compiled(c(1, 2, 4), 3)
    with pytest.raises(ValueError, match="another length"):
        compiled(c(1, 2), 1)


def test_sample():
    def work(x):
        return (
            sample(6, 1), sample(x, size=1), sample(range(3, 30, 2), 1), sample(5),
            sample(x, 9, replace=True), sample(3, 1, prob=x), sample([4, 5, 6], 2, prob=x),
        )  # fmt: skip

    assert_same(work, c(1, 2, 4))


def test_maths_and_vectors():
    def work(x, v):
        return (
            exp(x), log(x), log(x, 3), sqrt(v), floor(x), abs(-x), round(x), x**3, math.cos(x), min(1, x),
            max(v, 0, x), sum(v), sum(v > 1), mean(v), sd(v), c(1, x), c(v, x), rep(x, 2), length(v),
            matrix(v, 3, 2), ifelse(v > 1, v, 0.0), any(v > 3), is_na(max(x, NA)), numeric(2.0),
        )  # fmt: skip

    assert_same(work, 1.7, c(1, 2, 4.5))


def test_sums_and_means_have_rs_bits():
    def work(values, ends):
        return [(sum(values[end - end % 9 - 1 : end]), mean(values[end - end % 9 - 1 : end])) for end in ends]

    set_seed(1)
    size = 10_000
    values = c(runif(size), round(rnorm(size), 1), rnorm(size) * 2 ** sample(70, size, True), Inf, NA, 1e308)
    values = c(values, sample(c(1, -1, 2**-53, 2**-64, -(2**-65), 0), size, True))
    assert_same(work, values, np.arange(9, len(values)))


def test_squares_round_as_in_python():
    assert_same(lambda v: [x**2 for x in v], c(rnorm(20000), 0, Inf, 1e150))


scale_factor = 2.0
data = c(1, 2, 3)


def helper(k):
    return scale_factor * data[k]


@jit
def uses_globals():
    return sum([helper(k) + scale_factor for k in range(len(data))])


def test_a_changed_global_is_seen(monkeypatch):
    assert uses_globals() == 18
    monkeypatch.setitem(globals(), "scale_factor", 3.0)
    assert uses_globals() == 27
    monkeypatch.setitem(globals(), "data", c(1, 2, 3, 4))
    assert uses_globals() == 42
    data[0] = 2
    assert uses_globals() == 45
    monkeypatch.setitem(globals(), "helper", lambda k: 0.0)
    assert uses_globals() == 12


def test_enclosing_variables_are_read_and_arrays_written():
    tally, on = numeric(2), True

    @jit
    def count():
        if on:
            tally[1] += 1

    count()
    on = False
    count()
    assert list(tally) == [0, 1]


def test_a_list_is_changed_in_place():
    kept, given = [1.0], [1]

    @jit
    def extend(counts):
        kept.append(2.0)
        counts[0] += 1
        return weighted_mean(kept)

    assert extend(given) == 1.5
    assert kept == [1, 2]
    assert given == [2]


def test_functions_may_be_arguments_and_may_recurse():
    def triangle(n):
        return 0 if n == 0 else n + triangle(n - 1)

    twice = jit(lambda f, x, option=None: f(f(x)))
    assert twice(triangle, 3) == 21
    assert twice(jit(lambda x: x + 1), 3) == 5
    assert type(twice(sqrt, 16.0)) is np.float64


@jit
def hazard(which, n, v):
    if which == "index":
        return int(v[n])
    if which == "product":
        return n * n
    if which == "power":
        return 2**n
    if which == "shift":
        return 1 << n
    if which == "count":
        return rpois(1, n)
    if which == "lengths":
        return len(dnorm(v, v[:n]))
    return 5 // n


@pytest.mark.parametrize(
    ("which", "n", "error"),
    [
        ("index", 3, IndexError), ("index", -4, IndexError), ("product", 2**40, OverflowError),
        ("power", 63, OverflowError), ("power", -1, ValueError), ("shift", 63, OverflowError),
        ("count", -1, ValueError), ("lengths", 2, ValueError), ("quotient", 0, ZeroDivisionError),
    ],
)  # fmt: skip
def test_what_numba_would_get_silently_wrong_raises(which, n, error):
    assert hazard(which, 1, c(1, 2, 3)) >= 0
    with pytest.raises(error):
        hazard(which, n, c(1, 2, 3))


def test_warnings_come_after_the_call():
    with warnings.catch_warnings(record=True, action="always") as caught:
        jit(lambda x: (log(x), dpois(0.5, 1), rnorm(1, 0, x)))(-1.0)
    assert [str(w.message)[:4] for w in caught] == ["non-", "NaNs", "NAs "]
    assert {w.filename for w in caught} == {__file__}


def test_single_values_keep_missing_operands_and_invalid_ones_draw_nothing():
    def single(x, size):
        return dt(x, size), dt(x, size, log=True), pnorm(x, x, size, lower_tail=False), rnorm(1, x, size)

    def outcome(form, x, size):
        set_seed(7)
        with warnings.catch_warnings(record=True, action="always") as caught:
            values = c(*form(x, size), runif(1))
        return str(values), {str(w.message) for w in caught}

    compiled = jit(single)
    for x, size in itertools.product([0.5, math.inf, math.nan, float(NA_real_)], [3.0, -1.0, math.nan]):
        assert outcome(compiled, x, size) == outcome(single, x, size)


def assigns_global(x):
    global scale_factor
    scale_factor = x


def changes_type(x):
    value = 0.0
    for _ in range(3):
        value = numeric(3)
    return value


def halves_integers(x):
    counts = np.arange(3)
    counts /= 2


def fills_integers(x):
    chain = [0] * 3
    chain[0] = x


settings = {"a": 1}
remembered = functools.cache(helper)


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (lambda x: t_test(x), r"t_test\(\) cannot be compiled"),
        (lambda x: nowhere if x < 0 else x, "name 'nowhere' is not defined"),
        (lambda x: math.nowhere, "name 'nowhere' is not defined"),
        (lambda x: (x > 0) + (x > 1), r"write int\(a\) \+ int\(b\)"),
        (lambda x: list_(x), "give each part"),
        (lambda x: IQR(range(3)), "takes numbers, text and arrays"),
        (lambda x: exp(x, 2), "too many positional arguments"),
        (lambda x: remembered(x), "'remembered' is not a plain function"),
        (halves_integers, "cannot take floats in place"),
        (fills_integers, "a list of integers cannot take a float"),
        (lambda x: np.random.rand(), "would not follow its seed"),
        (lambda x: random.random(), "would not follow its seed"),
        (lambda x: settings["a"], "'settings' is of type dict"),
        (lambda x: np.ones(2)[x], "an index must be an integer"),
        (lambda x: x.shape.upper(), "no compiled attribute"),
        (lambda x: dnorm("a"), "takes numbers and vectors"),
        (lambda x: dgamma(x, 1, rate=1, scale=1), "with these arguments"),
        (lambda *x: x, "named parameters"),
        (assigns_global, "assigns to the outer variable 'scale_factor'"),
        (changes_type, "'value' holds both"),
    ],
)
def test_what_cannot_be_compiled_gets_its_line_and_a_reason(function, reason):
    with pytest.raises(JitError, match=reason) as error:
        jit(function)(1.0)
    heading, source, _ = str(error.value).splitlines()
    line = int(heading.split()[4])
    assert heading.endswith(f"{__file__}:")
    assert 0 <= line - function.__code__.co_firstlineno < 5
    assert source.strip()


@pytest.mark.parametrize(
    "value",
    [np.ones(2, np.float32), np.ma.ones(2), factor(c(1, 2)), 2**63, [], [1, 2.5], [[1]], (1, [2])],
    ids=repr,
)
def test_data_that_would_behave_differently_is_refused(value):
    with pytest.raises(JitError, match="'x' is "):
        jit(lambda x: x)(value)


def test_a_failed_compilation_can_be_put_right(monkeypatch):
    work = jit(lambda: helper(1))
    monkeypatch.setitem(globals(), "helper", lambda k: data["a"])
    with pytest.raises(JitError):
        work()
    monkeypatch.setitem(globals(), "helper", lambda k: k + 1)
    assert work() == 2


def test_median_is_compiled():
    cases = c(3, 1, 2), c(4, 1, 1e308, 1.5e308, 1.6e308, 1.7e308), c(1, NA, 2), numeric(0)
    assert_same(lambda a, b, c_, d: (median(a), median(b), median(c_), median(d), median(range(4))), *cases)


def test_python_runs_what_has_no_compiled_form(capsys):
    def work(v, m):
        set_seed(2)
        cat("size", length(v), sep=":")
        return (
            median(v), seq(0, 1, length=3), cumsum(v), round(v / 7, 2), sum(c(v, NA), na_rm=True),
            rep(v, each=2), matrix(nrow=1, ncol=2), sort(np.arange(3)), chol(m), solve(m, v[:2]),
            psignrank(3, 5), qwilcox(v / 9, 4, 5), runif(1),
        )  # fmt: skip

    assert_same(work, c(1, 2, 4.5), matrix(c(2, 1, 1, 2), 2))
    assert capsys.readouterr().out == "size:3" * 2
    with pytest.raises(ValueError, match="n is 3"):
        jit(lambda n: stop("n is ", n))(3)
    with pytest.raises(TypeError, match=r"var\(\) must give 0-d"):
        jit(lambda m: var(m, m))(diag(2))


def test_named_results():
    def work(v):
        part = list_(chain=v * 2, rate=0.5)
        return list_(last=part.chain[-1], inner=part)

    assert str(jit(work)(data)) == str(work(data))
    assert_same(lambda: {"chain": data, "accepted draws": 3})


def test_defaults_and_keyword_only_parameters():
    tally = numeric(1)

    def step(statistic, x, *, into=tally, scale, then=abs):
        into[0] += 1
        return then(statistic(x) * scale)

    assert_same(lambda f, *, x=data: step(f, x, scale=-2) + step(median, x, scale=1.5), mean)
    assert tally[0] == 4


def test_another_decorator_is_not_skipped():
    inner = jit(lambda x: x + 1)
    doubled = functools.wraps(inner)(lambda x: 2 * inner(x))
    assert jit(lambda: doubled(1))() == 4


def test_logical_values_overlaps_and_pythons_min():
    least = builtins.min

    def work(v):
        running = v * 1
        running[1:] += running[:-1]
        return running, rep(False, 2), c(True, v[0] > 1), ifelse(v[0] > 1, 1, 0), least(NaN * v[0], 1)

    assert_same(work, c(1, 2, 4))


@jit
def slip(which, x, counts):
    if which == 0:
        return int(x)
    if which == 1:
        return math.floor(x)
    if which == 2:
        return round(x)
    if which == 3:
        return math.log(x)
    if which == 4:
        return math.exp(x)
    if which == 5:
        counts[0] = x
    if which == 6:
        return len(counts[counts[: int(x)] > 0])
    if x > 0:
        last = x
    return last


@pytest.mark.parametrize(
    ("which", "x", "error"),
    [
        (0, NaN, ValueError), (1, 1e30, OverflowError), (2, Inf, ValueError), (3, 0.0, ValueError),
        (4, 1e3, OverflowError), (5, NA, ValueError), (6, 1.0, IndexError), (7, 0.0, UnboundLocalError),
    ],
)  # fmt: skip
def test_pythons_errors_are_kept(which, x, error):
    assert slip(which, 2.0, np.ones(2, int)) > 0
    with pytest.raises(error):
        slip(which, x, np.ones(2, int))
