"""The laws that are checked both at random points and down a fixed ladder of tails."""

import math

import numpy as np
from pytest import approx

from rstyle import Inf

UNDERFLOW = 1e-319  # the error allowed for a value so small that floats have lost most of their digits


def is_between(value, ends, tolerance):
    slack = tolerance * abs(value) + UNDERFLOW
    return min(ends) - slack <= value <= max(ends) + slack


def assert_q_inverts_p(law, p, mode):
    x, tolerance = law.q(p, **mode), law.family.tolerance
    if law.family.discrete:
        assert x == round(x)
        neighbours = [x - 1, x]
    else:
        x = float(np.clip(x, -1e308, 1e308))
        reach = tolerance * abs(x) + 1e-307
        neighbours = [x - reach if x > -1e308 else -Inf, x + reach if x < 1e308 else Inf]
    assert is_between(p, law.p(neighbours, **mode), tolerance), (law, p, mode)


def assert_log_modes_agree(law, x, lower_tail):
    close = {"rel": law.family.tolerance, "abs": UNDERFLOW}
    log_p = law.p(x, lower_tail=lower_tail, log_p=True)
    assert law.p(x, lower_tail=lower_tail) == approx(math.exp(log_p), **close), (law, x)
    assert law.p(x, lower_tail=not lower_tail) == approx(-math.expm1(log_p), **close), (law, x)
    if "d" in law.family.letters:
        assert law.d(x) == approx(math.exp(law.d(x, log=True)), **close), (law, x)


def assert_d_sums_to_p(law, first, count):
    close = {"rel": law.family.tolerance, "abs": law.family.tolerance}
    counts = first + np.arange(count)
    mass = np.logaddexp.reduce(law.d(counts, log=True))
    lower, upper = (law.p([first - 1, counts[-1]], lower_tail=side, log_p=True) for side in (True, False))
    assert np.logaddexp(lower[0], mass) == approx(lower[1], **close), (law, first)
    assert np.logaddexp(upper[1], mass) == approx(upper[0], **close), (law, first)


NODES, WEIGHTS = np.polynomial.legendre.leggauss(10)


def assert_d_integrates_to_p(law, x):
    (low, high), is_lower = law.support, law.p(x) < 0.5
    log_tail = law.p(x, lower_tail=is_lower, log_p=True)
    # An interval that holds a hundredth of the tail, or less: ten of Gauss's nodes integrate it exactly.
    width = 0.01 * min(math.exp(min(log_tail - law.d(x, log=True), 700)), x - low, high - x)
    if width <= 1e-7 * abs(x):  # the nodes would be rounded
        return
    end = x + width if is_lower else x - width
    log_masses = law.d(x + (end - x) * (1 + NODES) / 2, log=True) + np.log(WEIGHTS * abs(end - x) / 2)
    expected = np.logaddexp.reduce([log_tail, *log_masses])
    assert law.p(end, lower_tail=is_lower, log_p=True) == approx(expected, rel=law.family.tolerance), (law, x)
