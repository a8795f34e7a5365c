"""A Vector's short cuts, in Python and compiled, give just what R's general rules give."""

import itertools
import sys
import warnings

import numpy as np
import pytest

from rstyle import *
from rstyle.engine import vector_methods
from rstyle.engine.tiers import forced
from rstyle.values.generics import find_method, operate

pytestmark = pytest.mark.compiles

SYMBOLS = dict(
    zip(
        vector_methods.OPERATORS,
        ["+", "-", "*", "%%", "/", "^", "&", "|", "==", "!=", "<", "<=", ">", ">="],
        strict=True,
    )
)
WHOLE = seq(1, 4)[1]
SCALARS = [
    2,
    0,
    -1,
    2**53 + 1,
    2**70,
    2.0,
    -0.0,
    0.5,
    Inf,
    NaN,
    NA,
    True,
    np.int64(3),
    WHOLE,
    np.float64(2),
    "a",
]


def vectors():
    grid = np.arange(-2.0, 2).reshape(2, 2)
    return [
        c(1.5, -2, 0, 4), c(1, NA, NaN, Inf), c(1, 2), c(2), numeric(0), seq(1, 4),
        as_integer(c(0, -3, 2, 1)),
        as_integer(c(0, 3, 2, 1)) - 1, Vector(np.array([2**53 + 1, 2**62, 1, 0])), c(True, False, True, True),
        c(True, NA, False, True), c(a=1, b=2, c=3, d=4), c("a", "b", "c", "d"), Vector(np.arange(8.0)[::-2]),
        table(c(1, 1, 2, 3, 4)), Vector(grid, dimnames=[["a", "b"], None]),
        Vector(grid), Vector(grid.T), Vector(grid > 0), Vector(np.arange(6.0).reshape(2, 3)[:, :2]),
        Vector(np.linspace(-1, 1, 300)), Vector(np.arange(300)), c(1j, 2, 3, 4),
    ]  # fmt: skip


def described(value):
    if not isinstance(value, Vector):
        return type(value), repr(value)
    array = np.asarray(value)
    return array.dtype, array.shape, value._type, dict(value._attributes), repr(array.tolist())


def outcome(function, *arguments):
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            return described(function(*arguments)), len(caught)
        except (TypeError, ValueError, IndexError, KeyError, OverflowError) as error:
            return type(error)


@pytest.fixture(params=["interpreted", "compiled"])
def tier(request):
    with forced(request.param):
        for _ in range(vector_methods.CALLS_PER_CHARGE):
            c(1, 2) + 1
        assert (type(vars(Vector)["__add__"]).__name__ == "function") == (request.param == "interpreted")
        yield


@pytest.mark.parametrize("name", [*SYMBOLS, "radd", "rsub", "rmul", "rmod", "rtruediv", "matmul"])
def test_operators(tier, name):
    method, symbol = getattr(Vector, f"__{name}__"), SYMBOLS.get(name.removeprefix("r"), "%*%")
    for x, y in itertools.product(vectors(), [*vectors(), *SCALARS, np.arange(4.0), np.arange(4)]):
        operands = (y, x) if name[0] == "r" else (x, y)
        assert outcome(method, x, y) == outcome(operate, symbol, *operands), (x, y)


def test_negation(tier):
    for x in [*vectors(), c(1.0, 2) * 1, Vector(np.array([1, 2])) * 2.0, seq(0, 3), c(True, True)]:
        assert outcome(Vector.__neg__, x) == outcome(vector_methods.IN_PYTHON["neg"], x), x


KEYS = [
    0, -1, 9, 2**70, np.int64(1), WHOLE, 1.0, 0.5, True, "b", "z", slice(1, 3), slice(0, 2.0),
    (0, 1), (1, slice(None)),
    (slice(None), WHOLE), (slice(None), slice(None)), (0, 0, 0), c(True, False), c(True, False, True, True),
    as_integer(c(1, 0)), as_integer(c(1, 9)), c(1, 0),
    c(1, NA), c(0.5, 1), c(1, Inf), 1e300, c(1, 2)[:0] > 0, matrix(c(True, True, True, False), 2),
]  # fmt: skip


def test_subscripts(tier):
    for x, key in itertools.product(vectors(), KEYS):
        assert outcome(Vector.__getitem__, x, key) == outcome(find_method("[", x), x, key), (x, key)


def test_assignments(tier):
    def after(assign, x, key, value):
        x = x.copy("K")
        return outcome(assign, x, key, value), described(x)

    values = [2, 0.5, NA, True, np.int64(3), c(7, 8), c(7), seq(1, 2), c(5, 6, 7), np.array([7.0, 8])]
    for x, key, value in itertools.product(vectors()[:19], KEYS, values):
        general = find_method("[<-", x)
        assert after(Vector.__setitem__, x, key, value) == after(general, x, key, value), (x, key, value)


def test_a_read_only_vector_stays_as_it_is(tier):
    x = c(1, 2)
    x.flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        x[0] = 0.5


def test_no_reference_is_gained_or_lost(tier):
    x, k, gap = c(1.5, 2), as_integer(c(1, 0)), c(1, NA)
    watched = x, k, gap, x.dtype, k.dtype, Vector
    before = list(map(sys.getrefcount, watched))
    for _ in range(1000):
        x[0] = (x * (k - 1) + gap)[k][1] + x[x > 0][0] * 0
        x[:] = 1
    assert list(map(sys.getrefcount, watched)) == before
