"""The commonest calls skip R's general rules. Each gives what the general rules do."""

import itertools

import numpy as np
import pytest

from rstyle import NA, c, dnorm, list_, matrix, r_assign, r_index, r_subtract, seq, table, which
from rstyle.engine.tiers import forced
from rstyle.values.arithmetic import ARITHMETIC, RELATIONS
from rstyle.values.generics import operate
from rstyle.values.operator_methods import arithmetic, comparison


def anatomy(x):
    return (
        type(x),
        x.dtype,
        x.shape,
        x.tobytes(),
        getattr(x, "_type", None),
        dict(getattr(x, "_attributes", {})),
    )


@pytest.mark.parametrize("symbol", ARITHMETIC)
def test_arithmetic_on_labelled_vectors(symbol):
    column = matrix(c(1.5, 2, 3), dimnames=list_(c("a", "b", "d"), None))
    vectors = [
        c(mu=2.5),
        c(2),
        c(1.5, -2, NA),
        c(a=1, b=2, d=-3),
        seq(1, 3),
        which(c(True, True, True)),
        column,
    ]
    for x, y in itertools.product(vectors, [*vectors, np.int64(1), 2]):
        assert anatomy(arithmetic(symbol)(x, y)) == anatomy(operate(symbol, x, y))


@pytest.mark.parametrize("symbol", [*ARITHMETIC, *RELATIONS])
def test_a_table_or_a_named_vector_with_a_number(symbol):
    quick = arithmetic(symbol) if symbol in ARITHMETIC else comparison(symbol)
    values = table(c(1, 1, 2)), table(c(1, 1, 2), c(3, 4, 4)), c(a=1, b=NA)
    for x, y in itertools.product(values, (2, 0.5, NA)):
        assert anatomy(quick(x, y)) == anatomy(operate(symbol, x, y))


def test_negation():
    for x in c(0, 1.5, NA), c(True, False), c(True, NA), seq(0, 2), c(a=1), table(c(1, 1)), np.float64(0):
        assert anatomy(r_subtract(x)) == anatomy(operate("-", x))


@pytest.mark.parametrize("labels", list(itertools.product([None, c("a", "b")], repeat=2)))
def test_parts_of_a_labelled_matrix(labels):
    x = matrix(c(1.5, 2, 3, 4), 2, dimnames=list_(*labels))
    for quick, general in ((2, 1), ([2], [1])), ((2, ...), ([2], ...)), ((..., 1), (..., [1])):
        assert anatomy(r_index(x, *quick)) == anatomy(r_index(x, *general))


@pytest.mark.parametrize("index", [-2, -1.5, c(3, 1, 3), c(-1, -3), c(True, False, True), seq(2, 3), 2])
def test_subscripts_agree_with_those_given_as_lists(index):
    listed = np.ravel(index).tolist()
    for x in (c(1.5, 2, 3), seq(4, 6), c(a=1, b=2, d=3)):
        assert anatomy(r_index(x, index)) == anatomy(r_index(x, listed))
        for value in (0.5, r_index(x, listed) * 2):
            quick, general = (r_assign(x.copy(), each, value=value) for each in (index, listed))
            assert anatomy(quick) == anatomy(general)


def test_a_vector_can_be_assigned_to_its_own_permutation():
    x = c(1, 2, 3)
    assert r_assign(x, c(2, 3, 1), value=x).tolist() == [3, 1, 2]


def test_a_named_parameter_names_only_a_single_result():
    with forced("compiled"):
        for _ in range(2):  # the first call brings in the compiled entry
            assert anatomy(dnorm(c(1, 2), c(mu=0.5))) == anatomy(dnorm(c(1, 2), 0.5))
            assert dnorm(c(1), c(mu=0.5)).names == dnorm(c(mu=0.5), c(1)).names == ["mu"]
