"""Every sampler gives R's numbers and leaves the stream where R leaves it."""

import numpy as np
import pytest

import rstyle
from rstyle import RWarning, rbinom, rhyper, rnbinom, rpois, rsignrank, runif, rwilcox, set_seed
from rstyle.engine.tiers import forced

# One line for each regime of each algorithm. The text is both R and Python.
CALLS = [
    "rnorm(n)",
    "rexp(n)",
    "rgamma(n, 0.3)",
    "rgamma(n, 1)",
    "rgamma(n, 7)",
    "rgamma(n, 14)",
    "rgamma(n, c(0, Inf, 2))",
    "rgamma(n, 20 * runif(n) * runif(n))",
    "rbeta(n, 2.5, 8.5)",
    "rbeta(n, 0.002, 0.001)",
    "rbeta(n, c(0, 0, Inf, Inf, 2), c(0, 1, Inf, 2, 0))",
    "rbeta(n, 3 * runif(n), 3 * runif(n))",
    "rt(n, 0.07)",
    "rf(n, c(0.07, 3, Inf), 0.075)",
    "rchisq(n, c(0, 3), 30 * runif(n))",
    "rpois(n, 9.9)",
    "rpois(n, 10)",
    "rpois(n, c(0, 1e6, 1e15, 1e300))",
    "rpois(n, 60 * runif(n))",
    "rbinom(n, c(0, 1, 5), c(0, 0.3, 0.5, 1))",
    "rbinom(n, 59, 0.5)",
    "rbinom(n, 61, 0.5)",
    "rbinom(n, 5000, 0.7)",
    "rbinom(n, 2e9, 0.01)",
    "rbinom(n / 20, 3e9, c(0, 1e-9, 0.4, 1))",
    "rbinom(n, floor(500 * runif(n)), runif(n))",
    "rgeom(n, c(1, 0.5, 0.001))",
    "rnbinom(n, c(0.4, 30, 1e300), c(1, 0.6))",
    "rnbinom(n, c(0.4, 30, Inf), mu=c(0, 40))",
    "rhyper(n, c(0, 10, 19), c(7, 40), c(0, 3, 5, 6, 7))",
    "rhyper(n, c(60, 300), c(200, 90, 250), c(80, 140, 100, 149, 75))",
    "rhyper(n, 900, 8000, 90)",
    "rhyper(n, 3e8, 6e8, c(7, 7e5))",
    "rhyper(n / 20, c(0, 3e9, 7e9, 1e15), 5e9, c(1, 10, 2000))",
    "rwilcox(n / 10, c(0, 4, 300), c(0, 1, 6, 8))",
    "rsignrank(n / 10, c(0, 3.5, 20))",
    "rmultinom(n / 10, 200, c(0.1, 0, 0.6, 0.3, 0.2, 0.1, 0))",
    "rmultinom(n / 10, 100, c(1, 1, 1))",
]
WISHART = "rWishart(n / 10, 4.5, matrix(c(4, 9, 9, 1, 3, 9, 1, 1, 5), 3))"


def draws_and_next_uniform(call, n):
    draws = eval(call, {**vars(rstyle), "n": n})
    return np.append(np.ravel(draws, order="F"), runif(1))


@pytest.mark.parametrize("call", [*CALLS, WISHART])
def test_draws_are_rs(r, call):
    set_seed(1)
    with forced("interpreted"):
        x = draws_and_next_uniform(call, 4000)
    digest = [*x[:2], np.arctan(x) @ np.sqrt(np.arange(x.size)), np.log1p(abs(x[x < np.inf])).sum(), *x[-2:]]
    expected = r.value(
        f"set.seed(1); n <- 4000; x <- c({call}, runif(1));"
        "c(x[1:2], sum(atan(x) * sqrt(seq_along(x) - 1)), sum(log1p(abs(x[x < Inf]))), tail(x, 2))"
    )
    np.testing.assert_allclose(digest, expected, rtol=1e-12)


def long_runs(live_r, call, folder):
    """Our draws and R's, each followed by the next uniform."""
    file = folder / "draws"
    live_r.text(f"set.seed(2); n <- 1e6; writeBin(as.double(c({call}, runif(1))), '{file.as_posix()}')")
    set_seed(2)
    return draws_and_next_uniform(call, 1e6), np.fromfile(file)


@pytest.mark.parametrize("call", CALLS)
def test_long_runs_are_rs(live_r, call, tmp_path):
    """A wrong constant in a squeeze shows in only a few draws of a million."""
    np.testing.assert_allclose(*long_runs(live_r, call, tmp_path), rtol=1e-12)


def test_a_long_run_of_wishart_matrices_is_rs(live_r, tmp_path):
    """An entry off the diagonal is a sum that can cancel, so it is judged against its row's and column's."""
    ours, rs = long_runs(live_r, WISHART, tmp_path)
    assert ours[-1] == rs[-1]
    ours, rs = ours[:-1].reshape(-1, 3, 3), rs[:-1].reshape(-1, 3, 3)
    sds = np.sqrt(rs.diagonal(axis1=1, axis2=2))
    assert (abs(ours - rs) <= 1e-12 * sds[:, :, None] * sds[:, None, :]).all()


@pytest.mark.parametrize("kind", ["Mersenne-Twister", "L'Ecuyer-CMRG"])
def test_single_draws_leave_rs_state(r, kind):
    """The gamma and Poisson samplers look ahead, which must never show in the state."""
    set_seed(3, kind)
    try:
        total = 0
        for _ in range(1500):
            total += rstyle.rgamma(1, 3) + rpois(1, 40) + rstyle.get_rng_state()[1] % 1000
    finally:
        set_seed(1, "default")
    expected = r.value(
        f'set.seed(3, "{kind}"); sum(replicate(1500, rgamma(1, 3) + rpois(1, 40) + .Random.seed[2] %% 1000))'
    )
    np.testing.assert_allclose(total, expected, rtol=1e-13)


@pytest.mark.parametrize(
    "draw",
    [
        lambda: rbinom(1, 2.5, 0.5),
        lambda: rpois(1, np.inf),
        lambda: rnbinom(1, 0, mu=1),
        lambda: rhyper(1, 3, 4, 8),
        lambda: rwilcox(1, 3, 1e15),
        lambda: rsignrank(1, 1e15),
    ],
)
def test_an_impossible_draw_is_missing_and_uses_no_uniform(draw):
    set_seed(1)
    with pytest.warns(RWarning, match="NAs produced"):
        assert np.isnan(draw())
    following = runif(1)
    set_seed(1)
    assert following == runif(1)


def test_an_urn_of_more_than_2_to_the_31_balls():
    """R overflows here, and draws only zeros."""
    set_seed(1)
    assert rhyper(2000, 1.2e9, 1.2e9, 3).mean() == pytest.approx(1.5, abs=0.07)


def test_beta_shapes_whose_product_overflows():
    assert rstyle.rbeta(1, 1e200, 3e200) == pytest.approx(0.25)
