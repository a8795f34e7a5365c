"""The packages from Python, their refusals, and the true answers where R's are wrong."""

import numpy as np
import pytest
from scipy import special, stats
from scipy.optimize import brentq

from rstyle import *
from rstyle.packages.boot import *
from rstyle.packages.coda import *
from rstyle.packages.coda.run_length import _cramer_von_mises_tail
from rstyle.packages.MASS import *
from rstyle.packages.MCMCpack import *
from rstyle.packages.mvtnorm import *


def two_chains():
    return mcmc_list([mcmc(cbind(mu=rnorm(100), sigma=rexp(100)), thin=2) for _ in range(2)])


def test_subscripts_are_pythons():
    chains = two_chains()
    assert is_mcmc(chains[0][:, "mu"]) and not is_mcmc(chains[0][10:, "mu"])
    assert is_mcmc_list(chains[:, 1]) and nvar(chains[:, 1]) == 1 and nchain(chains[:1]) == 1
    assert effectiveSize(chains[:, "sigma"])[0] == pytest.approx(effectiveSize(chains)["sigma"])


def test_chains_become_arrays_by_chain_and_draw():
    chains = two_chains()
    assert np.asarray(chains).shape == (2, 100, 2)
    assert draws_by_name(chains)["sigma"].tolist() == [chain[:, 1].tolist() for chain in chains]


def test_a_chain_does_not_share_its_data():
    data = np.zeros(3)
    chain, data[0] = mcmc(data), 1
    assert chain[0] == 0


def test_the_effective_size_does_not_depend_on_the_unit():
    x = cumsum(rnorm(300))
    assert effectiveSize(x * 1e-12)[0] == pytest.approx(effectiveSize(x)[0])  # coda gives 0


def test_a_remembered_matrix_may_be_changed():
    S = np.eye(2)
    before = dmvnorm([0, 0], sigma=S)
    S *= 4
    assert dmvnorm([0, 0], sigma=S) == pytest.approx(before / 4)


def test_the_edges_of_the_support():
    assert dinvgamma([-1, 0], 2, 3).tolist() == [0, 0]
    assert ddirichlet([0, 1], [1, 2]) == pytest.approx(2)
    assert dmvnorm([Inf, 1]) == 0 and is_na(dmvnorm([NA, 1])) and is_na(ddirichlet([NA, 1], [1, 1]))


def test_tiny_dirichlet_shapes_pick_a_corner():
    set_seed(1)
    draws = rdirichlet(4000, [1e-5, 3e-5])  # most of R's rows are NaN
    assert stats.binomtest(int(sum(draws[:, 1] > 0.5)), 4000, 0.75).pvalue > 0.001
    np.testing.assert_allclose(rowSums(draws), 1)


@pytest.mark.parametrize("unit", [1e-6, 1e-3, 1, 1e3, 1e6])
def test_a_fit_is_right_in_any_unit(unit):
    set_seed(1)
    x = np.asarray(rgamma(100, 3, 2))
    gap = np.log(x.mean()) - np.log(x).mean()
    shape = brentq(lambda a: np.log(a) - special.digamma(a) - gap, 0.1, 100)
    fit = fitdistr(x * unit, "gamma")
    np.testing.assert_allclose(fit.estimate, [shape, shape / x.mean() / unit], rtol=0.01)
    assert fit.sd[0] == pytest.approx((100 * (special.polygamma(1, shape) - 1 / shape)) ** -0.5, rel=0.01)
    for family in "weibull", "logistic", "cauchy":
        usual, scaled = fitdistr(x, family), fitdistr(x * unit, family)
        units = [1 if family == "weibull" else unit, unit]
        np.testing.assert_allclose(
            [scaled.estimate, scaled.sd], np.array([usual.estimate, usual.sd]) * units, 0.02
        )


def test_weights_add_up_to_one_in_each_stratum():
    totals = boot(seq(1, 5), lambda _, w: c(sum(w[::2]), sum(w[1::2])), 20, stype="w", strata=[1, 2, 1, 2, 1])
    np.testing.assert_allclose(totals.t, 1)


@pytest.mark.parametrize("count", [10, 200], ids=["influence by jackknife", "influence by regression"])
@pytest.mark.filterwarnings("ignore::rstyle.RWarning")
def test_a_statistic_is_given_pythons_positions(count, packages_r):
    set_seed(1)
    x = rexp(20)
    replicates = boot(x, lambda d, i: mean(d[i]), count)
    expected = packages_r.value(f"""library(boot); set.seed(1); x <- rexp(20)
        b <- boot(x, function(d, i) mean(d[i]), {count}); c(b$t0, b$t, boot.ci(b, 0.5, "bca")$bca)""")
    found = [replicates.t0, *np.ravel(replicates.t), *np.ravel(boot_ci(replicates, 0.5, "bca").bca)]
    np.testing.assert_allclose(found, expected)
    np.testing.assert_allclose(np.asarray(x)[boot_array(replicates, True)].mean(1), np.ravel(replicates.t))


def test_an_error_on_another_core_is_raised():
    with pytest.raises(ValueError, match="failed: no luck"), pytest.warns(RWarning):
        boot(c(1, 2), lambda d, i: stop("no luck") if i[0] else 1, 30, parallel="multicore", ncpus=2)


def test_a_chain_that_jumps_half_way_is_not_stationary():
    """coda's p-value rises again for a large statistic, and so it passes this chain."""
    set_seed(1)
    assert heidel_diag(mcmc(rnorm(1000) + 10 * (seq(1, 1000) < 490)))[0, "stest"] == 0


def test_the_cramer_von_mises_tail():
    """At the limiting distribution's median and its usual critical values."""
    tails = [_cramer_von_mises_tail(point) for point in (0.11888, 0.34730, 0.46136, 0.74346, 1.16786)]
    assert tails == pytest.approx([0.5, 0.1, 0.05, 0.01, 0.001], rel=1e-4)


def test_a_call_reads_as_rs():
    x = c(3, 5, 7)
    replicates = boot(x, weighted_mean, 9, stype="w")
    assert 'boot(data = x, statistic = weighted.mean, R = 9, stype = "w")' in str(replicates)


def test_the_inverse_gamma_compiles():
    def gibbs():
        return rinvgamma(1, 3, 2) + dinvgamma(1.5, 3, 2)

    set_seed(1)
    expected = gibbs()
    set_seed(1)
    assert jit(gibbs)() == expected


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("mvrnorm(1, [0, 0], [[1, 2], [2, 1]])", "not positive definite"),
        ("mvrnorm(1, [0, 0, 0], diag(2))", "'mu' has 3 elements"),
        ("mvrnorm(1, [0, 0], [[1, NA], [NA, 1]])", "missing"),
        ("mvrnorm(1, [0, 0])", "'Sigma'"),
        ("mvrnorm(2e9, [0, 0], diag(2))", "at most"),
        ("rmvnorm(1, sigma=[[1, 0], [0.5, 1]])", "symmetric"),
        ("dmvnorm([1, 2], sigma=diag(3))", "'sigma' has 3 rows"),
        ("rmvt(1, df=-1)", "'df'"),
        ("rwish(1, diag(2))", "at least 2"),
        ("riwish(3, matrix(1, 2, 2))", "positive definite"),
        ("rdirichlet(1, [1, -1])", "'alpha'"),
        ("rdirichlet(1, [1, NA])", "'alpha'"),
        ("mcmc(['a'])", "numbers"),
        ("mcmc([1, 2], 1, 5)", "do not fit"),
        ("mcmc_list(mcmc([1, 2]), mcmc([1, 2, 3]))", "same start, end and thin"),
        ("mcmc_list([1, 2])", "mcmc object"),
        ("effectiveSize([])", "draws"),
        ("effectiveSize([1, NA, 2])", "missing"),
        ("gelman_diag(mcmc(rnorm(9)))", "two chains"),
        ("gelman_diag(mcmc_list([mcmc(cbind(rnorm(9), 1)) for _ in 'ab']))", "multivariate=False"),
        ("geweke_diag(rnorm(9), 0.6, 0.6)", "overlap"),
        ("window(mcmc(rnorm(9)), 5, 2)", "after end"),
        ("fitdistr([1, 2], 'beta')", "'start'"),
        ("fitdistr([-1, 2], 'gamma')", "range"),
        ("fitdistr([-1, 2], 'Poisson')", "cannot give"),
        ("fitdistr([1, 2, 4], 'gamma', method='Newton')", "'method'"),
        ("kde2d([1, 1], [1, 2])", "'h'"),
        ("truehist([0, 1], h=1e-9)", "at most"),
        ("boot([1, 2], lambda d, i: unique(i), 50)", "gave 2 numbers"),
        ("boot([1, 2], sum, 9, weights=[1, 2])", "not supported"),
        ("boot([1, 2], sum, 2e9)", "at most"),
        (
            "boot_ci(boot([1, 2], mean, 9, 'parametric', ran_gen=lambda *_: rnorm(2) + 1), 0.1, 'bca')",
            "influence",
        ),
    ],
)
def test_refusal(code, words):
    with pytest.raises((ValueError, TypeError), match=words):
        eval(code)
