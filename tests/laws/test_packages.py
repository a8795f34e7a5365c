"""The laws of the distributions that packages bring, one theorem to a test."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from rstyle import *
from rstyle.packages.MASS import mvrnorm
from rstyle.packages.MCMCpack import *
from rstyle.packages.mvtnorm import *
from tests.laws.families import between, positive, spread_over
from tests.laws.test_identities import chances, same, shapes, sizes

reals = spread_over(between(-5, 5))
freedoms = spread_over(positive(4, 100))
SIGMA = np.array([[2, 0.6, -0.4], [0.6, 1, 0.3], [-0.4, 0.3, 3]])
CENTRE, DIRECTION = np.array([1, -2, 5]), np.array([1, -2, 0.5])
SPREAD = DIRECTION @ SIGMA @ DIRECTION


@st.composite
def covariances(draw, p=3):
    factor = np.reshape(draw(st.lists(reals, min_size=p * p, max_size=p * p)), (p, p))
    return factor @ factor.T / 10 + np.eye(p)


points = st.lists(reals, min_size=3, max_size=3).map(np.array)


@given(sizes, shapes, sizes)
def test_the_inverse_gamma_density_is_the_gamma_one_of_the_reciprocal(x, shape, scale):
    assert dinvgamma(x, shape, scale) == same(math.exp(dgamma(1 / x, shape, scale, log=True)) / x**2, 10)


@given(chances, shapes, shapes)
def test_a_dirichlet_of_two_is_a_beta(p, a, b):
    assert ddirichlet([p, 1 - p], [a, b]) == same(dbeta(p, a, b), 9)


@given(chances, chances, freedoms, freedoms, freedoms)
def test_a_dirichlet_breaks_a_stick_by_betas(u, v, a, b, c):
    logs = dbeta(u, a, b + c, log=True) + dbeta(v, b, c, log=True) - math.log1p(-u)
    assert ddirichlet([u, (1 - u) * v, (1 - u) * (1 - v)], [a, b, c]) == same(math.exp(logs), 9)


@given(points, covariances())
def test_a_normal_density_is_a_marginal_times_a_conditional(x, S):
    slopes = np.linalg.solve(S[1:, 1:], S[0, 1:])
    conditional = dnorm(x[0], slopes @ x[1:], math.sqrt(S[0, 0] - slopes @ S[0, 1:]))
    assert dmvnorm(x, sigma=S) == same(dmvnorm(x[1:], sigma=S[1:, 1:]) * conditional)


@given(points, covariances(), freedoms)
def test_a_t_density_is_a_marginal_times_a_conditional(x, S, nu):
    slopes, distance = np.linalg.solve(S[1:, 1:], S[0, 1:]), x[1:] @ np.linalg.solve(S[1:, 1:], x[1:])
    scale = math.sqrt((S[0, 0] - slopes @ S[0, 1:]) * (nu + distance) / (nu + 2))
    conditional = dt((x[0] - slopes @ x[1:]) / scale, nu + 2) / scale
    assert dmvt(x, sigma=S, df=nu, log=False) == same(dmvt(x[1:], None, S[1:, 1:], nu, False) * conditional)


@given(points, covariances())
def test_a_multivariate_t_tends_to_the_normal(x, S):
    assert dmvt(x, sigma=S, df=1e15) == same(dmvnorm(x, sigma=S, log=True))


@given(sizes, freedoms, sizes)
def test_a_wishart_of_one_is_a_gamma(x, nu, s):
    assert dwish(x, nu, s) == same(dgamma(x, nu / 2, scale=2 * s), 10)


@given(covariances(), freedoms, covariances())
def test_the_wishart_density_is_scipys(W, nu, S):
    assert dwish(nu * W, nu, S) == same(stats.wishart.pdf(nu * W, nu, S), 10)


@given(covariances(), freedoms, covariances())
def test_the_inverse_wishart_density_is_the_wishart_one_of_the_inverse(W, nu, S):
    assert diwish(W, nu, S) == same(dwish(solve(W), nu, solve(S)) / det(W) ** 4, 10)


def quadratic_forms(draw):
    return [DIRECTION @ np.asarray(draw()) @ DIRECTION for _ in range(2000)]


def projected(draws):
    return (np.asarray(draws) - CENTRE) @ DIRECTION / math.sqrt(SPREAD)


UNIFORMS = {
    "rinvgamma": lambda: pgamma(1 / rinvgamma(2000, 2.5, 3), 2.5, 3),
    "rdirichlet": lambda: pbeta(rowSums(rdirichlet(2000, [0.5, 2, 3])[:, :2]), 2.5, 3),
    "mvrnorm": lambda: pnorm(projected(mvrnorm(2000, CENTRE, SIGMA))),
    "rmvnorm": lambda: pnorm(projected(rmvnorm(2000, CENTRE, SIGMA))),
    "rmvnorm by chol": lambda: pnorm(projected(rmvnorm(2000, CENTRE, SIGMA, "chol"))),
    "rmvt": lambda: pt(projected(rmvt(2000, SIGMA, 3, CENTRE)), 3),
    "rwish": lambda: pchisq(quadratic_forms(lambda: rwish(4.5, SIGMA)) / SPREAD, 4.5),
    "riwish": lambda: pchisq(SPREAD / quadratic_forms(lambda: riwish(4.5, SIGMA)), 2.5),
}


@pytest.mark.parametrize("name", UNIFORMS)
def test_a_projection_of_the_draws_has_its_law(name):
    set_seed(1)
    assert stats.kstest(np.asarray(UNIFORMS[name]()), "uniform").pvalue > 0.001


@pytest.mark.parametrize("method", ["eigen", "svd", "chol"])
def test_a_singular_normal_stays_in_its_plane(method):
    set_seed(1)
    plane = np.array([[1, 2, 0, 1], [0, 1, 1, 3]])
    for draws in rmvnorm(9, sigma=plane.T @ plane, method=method), mvrnorm(9, np.zeros(4), plane.T @ plane):
        assert np.linalg.matrix_rank(np.vstack([plane, draws]), tol=1e-5) == 2
