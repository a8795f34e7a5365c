"""`@jit` returns what the function returns without it, or says plainly why it cannot."""

import math
import random
import warnings

import numpy as np
import pytest

import rstyle
from rstyle import *
from tests.accelerate import samplers

pytestmark = pytest.mark.compiles


def assert_same(function, *args, **kwargs):
    outcomes = []
    for form in (function, jit(function)):
        set_seed(7)
        outcomes.append((form(*args, **kwargs), runif(1)))
    np.testing.assert_equal(*outcomes)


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


def assigns_global(x):
    global scale_factor
    scale_factor = x


def changes_type(x):
    value = 0.0
    for _ in range(3):
        value = numeric(3)
    return value


settings = {"a": 1}


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (lambda x: quantile(x), r"quantile\(\) cannot be compiled"),
        (lambda x: np.random.rand(), "would not follow its seed"),
        (lambda x: random.random(), "would not follow its seed"),
        (lambda x: settings["a"], "'settings' is a dict"),
        (lambda x: data[x], "an index must be an integer"),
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
