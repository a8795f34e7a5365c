"""Values against exact arithmetic, in the places that are hard, or where R is wrong."""

import itertools
import math

import mpmath
import numpy as np
import pytest

from rstyle import *

MODES = list(itertools.product([True, False], repeat=2))


@pytest.fixture(autouse=True)
def sixty_digits():
    with mpmath.workdps(60):
        yield


def in_mode(lower, upper, lower_tail, log_p):
    tail, other = (lower, upper) if lower_tail else (upper, lower)
    return float((mpmath.log(tail) if tail < 0.5 else mpmath.log1p(-other)) if log_p else tail)


def hypergeometric_mass(x, m, n, k):
    return mpmath.binomial(m, x) * mpmath.binomial(n, k - x) / mpmath.binomial(m + n, k)


@pytest.mark.parametrize(
    ("x", "m", "n", "k"),
    [
        (0, 1, 10**12, 1),  # a mass near 1
        (40, 50, 1550, 300),
        (9, 10**5, 10**12, 10),
        (10**4, 10**6, 9 * 10**6, 50000),
        (500_100, 10**6, 10**6, 10**6),  # the rest are wide enough for the integral
        (199_500, 10**15, 4 * 10**15, 10**6),
        (201_500, 10**15, 4 * 10**15, 10**6),
    ],
)
def test_hypergeometric(x, m, n, k):
    mass = hypergeometric_mass(x, m, n, k)
    assert dhyper(x, m, n, k, log=True) == pytest.approx(float(mpmath.log(mass)), rel=1e-13, abs=0)
    is_low = x < k * m / (m + n) - 1
    j, term, tail = x, mass, mass if is_low else 0
    while term > 1e-18 * tail:
        if is_low:
            term, j = term * j * (n - k + j) / ((m - j + 1) * (k - j + 1)), j - 1
        else:
            term, j = term * (m - j) * (k - j) / ((j + 1) * (n - k + j + 1)), j + 1
        tail += term
    tails = (tail, 1 - tail) if is_low else (1 - tail, tail)
    for mode in MODES:
        assert phyper(x, m, n, k, *mode) == pytest.approx(in_mode(*tails, *mode), rel=1e-12, abs=0)


def test_a_huge_symmetric_urn_is_split_at_its_middle():
    assert phyper(5e14, 1e15 + 1, 1e15 + 1, 1e15 + 1) == pytest.approx(0.5, rel=1e-12)
    assert qhyper(0.5 - 1e-10, 1e15 + 1, 1e15 + 1, 1e15 + 1) == 5e14


def rank_sum_counts(m, n):
    """By the recurrence of Mann and Whitney."""
    row = [np.ones(1, object)] * (n + 1)
    for i in range(1, m + 1):
        for j in range(1, n + 1):
            counts = np.zeros(i * j + 1, object)
            counts[: row[j - 1].size] += row[j - 1]
            counts[j:] += row[j]
            row[j] = counts
    return row[n]


def signed_rank_counts(n):
    counts = np.ones(1, object)
    for rank in range(1, n + 1):
        gap = np.zeros(rank, object)
        counts = np.append(counts, gap) + np.append(gap, counts)
    return counts


@pytest.mark.parametrize(
    ("functions", "count", "sizes"),
    [((dwilcox, pwilcox, qwilcox), rank_sum_counts, sizes) for sizes in [(1, 1), (1, 6), (5, 3), (40, 37)]]
    + [((dsignrank, psignrank, qsignrank), signed_rank_counts, (n,)) for n in (1, 2, 3, 90)],
)
def test_rank_statistics(functions, count, sizes):
    density, probability, quantile = functions
    counts = count(*sizes)
    total, below = mpmath.mpf(counts.sum()), counts.cumsum()
    xs = np.unique(np.linspace(0, counts.size - 1, 25).astype(int))
    np.testing.assert_allclose(density(xs, *sizes), [float(counts[x] / total) for x in xs], rtol=1e-13)
    for mode in MODES:
        p = probability(xs, *sizes, *mode)
        expected = [in_mode(below[x] / total, (total - below[x]) / total, *mode) for x in xs]
        np.testing.assert_allclose(p, expected, rtol=1e-13)
        distinct = (p != probability(xs - 1, *sizes, *mode)) & (p != 1)
        np.testing.assert_array_equal(quantile(p, *sizes, *mode)[distinct], xs[distinct])


def test_the_median_of_a_large_rank_distribution():
    assert psignrank(251251, 1002) == 0.5
    assert qsignrank(0.5, 1002) == 251251


def test_signed_ranks_beyond_underflow():
    assert psignrank(3, 2000, log_p=True) == pytest.approx(math.log(5) - 2000 * math.log(2), rel=1e-14)


@pytest.mark.parametrize(
    ("probability", "quantile", "parameters", "counts"),
    [
        (pbinom, qbinom, (30, 0.2), range(20)),
        (pbinom, qbinom, (1e15, 0.3), 3e14 + np.arange(-5e7, 5e7, 9_999_999)),
        (ppois, qpois, (149,), range(10, 230, 11)),
        (pgeom, qgeom, (1e-3,), range(0, 25000, 999)),
        (pnbinom, qnbinom, (0.01, 1e-6), [0, 1, 5, 700, 10**6, 10**7]),
        (phyper, qhyper, (500, 700, 400), range(100, 215, 7)),
    ],
)
@pytest.mark.parametrize(("lower_tail", "log_p"), MODES)
def test_quantiles_turn_exactly_at_each_step(probability, quantile, parameters, counts, lower_tail, log_p):
    mode = {"lower_tail": lower_tail, "log_p": log_p}
    k = np.array(counts)
    p, following = probability(k, *parameters, **mode), probability(k + 1, *parameters, **mode)
    clear = np.abs(following - p) > 1e-13 * np.abs(p)
    assert clear.mean() > 0.4
    np.testing.assert_array_equal(quantile(p, *parameters, **mode)[clear], k[clear])
    np.testing.assert_array_equal(quantile((p + following) / 2, *parameters, **mode)[clear], k[clear] + 1)


def test_quantiles_far_beyond_the_first_guess():
    assert qpois(-1e300, 1, lower_tail=False, log_p=True) == pytest.approx(1e300 / 683.25, rel=1e-4)
    assert qnbinom(0.5, 1e-10, mu=3) == 0
    assert qgeom(0.5, 5e-324) == np.inf


def test_a_huge_size_makes_the_negative_binomial_poisson():
    for size in (1e20, 1e308, np.inf):
        np.testing.assert_allclose(dnbinom(range(5), size, mu=1e-30), dpois(range(5), 1e-30), rtol=1e-12)
        np.testing.assert_allclose(pnbinom(range(9), size, mu=3), ppois(range(9), 3), rtol=1e-13)


def test_multinomial():
    counts, weights = [10**9, 0, 2 * 10**9 + 5000, 10**9], [1, 0, 2, 1]
    exact = mpmath.factorial(4 * 10**9 + 5000)
    for count, weight in zip(counts, weights, strict=True):
        exact *= (mpmath.mpf(weight) / 4) ** count / mpmath.factorial(count)
    assert dmultinom(counts, prob=weights) == pytest.approx(float(exact), rel=1e-11, abs=0)
    assert dmultinom([0, 2], 2, [0, 1]) == 1
    assert dmultinom([1, 2], prob=[0, 1], log=True) == -np.inf


@pytest.mark.parametrize(("n", "classes"), [(2, 365), (23, 365), (365, 365), (3, 1e18), (1000, 2.0**64)])
def test_birthdays(n, classes):
    exact = 1 - mpmath.fprod(1 - mpmath.mpf(i) / classes for i in range(n))
    assert pbirthday(n, classes) == pytest.approx(float(exact), rel=1e-13, abs=0)
