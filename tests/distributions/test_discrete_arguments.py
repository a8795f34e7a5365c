"""Shapes, names, limits and errors of the functions that do their own recycling."""

import numpy as np
import pytest

from rstyle import *
from rstyle.engine.tiers import forced


def test_rank_distributions_recycle():
    # R gives 26/56 for the last, though only in a call that has just used other sizes.
    np.testing.assert_allclose(pwilcox(c(4, 0, 6), c(4.2, NA, 3), 5), [12 / 126, NA, 22 / 56])
    np.testing.assert_allclose(dwilcox(1, c(1, 3000), c(3000, 1)), 1 / 3001)
    assert dsignrank(c(a=1, b=2), 4).names == dsignrank(1, c(a=1, b=2)).names == ["a", "b"]
    assert psignrank(matrix(range(6), 2), 4, 0).shape == (2, 3)
    assert psignrank(1, []).size == psignrank([], 3).size == 0


def test_rank_distributions_are_not_swayed_by_earlier_sizes():
    for sizes in ([3, 9], [9, 4, 3], [500, 2], [4, 500, 1], [3, 9]):
        for function in (dsignrank, psignrank):
            assert list(function(3, sizes)) == [function(3, n) for n in sizes]
        assert list(qwilcox(0.3, sizes, sizes[0] % 7)) == [qwilcox(0.3, m, sizes[0] % 7) for m in sizes]


def test_rank_distributions_agree_in_both_tiers():
    p = np.linspace(0, 1, 99)
    answers = []
    for tier in ("interpreted", "compiled"):
        with forced(tier):
            answers.append([qsignrank(p, 9), psignrank(50 * p, 9), qwilcox(p, c(4, 5), 6, False)])
    np.testing.assert_array_equal(*answers)


def test_a_bad_probability_or_size_warns_once():
    with pytest.warns(RWarning, match="NaNs produced") as caught:
        assert np.isnan([qsignrank(2, 5), *qwilcox(0.5, c(0, Inf), 3)]).all()
    assert len(caught) == 2


def test_a_sum_of_masses_is_near_enough_to_give_its_count_back():
    counts = np.arange(95)
    np.testing.assert_array_equal(qbinom(cumsum(dbinom(counts, 101, 0.9)), 101, 0.9), counts)
    np.testing.assert_array_equal(qpois(cumsum(dpois(counts, 300)), 300), counts)


def test_birthdays_are_rs(r):
    for classes, coincident in [(365, 2), (365, 3), (12, 5), (3, 3)]:
        people, chances = [0, 1, 2.5, 6, 7, 88, 400], [0, 1e-9, 0.5, 0.99, 1]
        arguments = f"{classes}, {coincident}"
        expected = r.value(f"sapply(c{tuple(people)}, pbirthday, {arguments})")
        np.testing.assert_allclose(pbirthday(people, classes, coincident), expected, rtol=1e-12)
        expected = r.value(f"sapply(c{tuple(chances)}, qbirthday, {arguments})")
        np.testing.assert_array_equal(qbirthday(chances, classes, coincident), expected)
    assert pbirthday(5, coincident=1) == qbirthday(coincident=1) == 1


def test_shapes_of_matrix_draws():
    assert rmultinom(4, 9, c(a=1, b=2)).dimnames == (["a", "b"], None)
    assert rmultinom(0, 9, [1, 2]).shape == (2, 0)
    assert rWishart(5, 3, np.eye(2)).shape == (2, 2, 5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pwilcox(1, 301, 301), "too large"),
        (lambda: pwilcox(1, c(2, 1e300), 1), "too large"),
        (lambda: qsignrank(0.5, 2001), "at most 2000"),
        (lambda: dsignrank(1, range(1, 1500)), "too many"),
        (lambda: dsignrank("a", 3), "'x'"),
        (lambda: dmultinom([1, 2]), "'prob'"),
        (lambda: dmultinom([1, 2], prob=[1, 2, 3]), "same length"),
        (lambda: dmultinom([1, 2], 4, [1, 2]), "'size'"),
        (lambda: dmultinom([-1, 2], prob=[1, 2]), "'x'"),
        (lambda: rmultinom(1, -1, [1, 2]), "'size'"),
        (lambda: rmultinom(1, 1, []), "'prob'"),
        (lambda: rmultinom(2e9, 1, [1, 2]), "'n'"),
        (lambda: rWishart(1, 3, [1, 2]), "square"),
        (lambda: rWishart(1, 1, np.eye(2)), "'df'"),
        (lambda: rWishart(1, 3, [[1, 2], [2, 1]]), "positive definite"),
        (lambda: rWishart(2e9, 3, np.eye(2)), "'n'"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.parametrize(
    ("probability", "quantile", "parameters"),
    [
        (pbinom, qbinom, (40, 0.3)),
        (pbinom, qbinom, (40, 1)),
        (ppois, qpois, (200,)),
        (pnbinom, qnbinom, (0.5, 0.2)),
        (phyper, qhyper, (30, 9, 20)),
    ],
)
@pytest.mark.parametrize(
    "mode", [{}, {"lower_tail": False}, {"log_p": True}, {"lower_tail": False, "log_p": True}]
)
def test_a_long_call_gives_the_quantiles_of_short_ones(probability, quantile, parameters, mode):
    steps = probability(range(0, 260, 3), *parameters, **mode)
    p = np.concatenate([steps, np.nextafter(steps, 0), steps * (1 + 4e-16), np.linspace(-9, 1, 200)])
    p = p[np.isfinite(p) & (p < 0)] if "log_p" in mode else p[(p > 0) & (p < 1)]
    with forced("interpreted"):
        np.testing.assert_array_equal(
            quantile(np.resize(p, 1500), *parameters, **mode),
            np.resize(quantile(p, *parameters, **mode), 1500),
        )


@pytest.mark.parametrize(
    ("p", "prob"),
    [([0.2, 0.7], [0.3, 0.4]), ([0, 0.5, NA, 1], 0.3), ([0.01, 0.99], 1e-6), ([0.5], 0.3)],
    ids=["several laws", "ends and NA", "a wide law", "one probability"],
)
def test_long_calls_that_no_table_serves(p, prob):
    with forced("interpreted"):
        long, short = qnbinom(np.resize(p, 1100), 3, prob), qnbinom(p, 3, prob)
    np.testing.assert_array_equal(long, np.resize(short, 1100))
