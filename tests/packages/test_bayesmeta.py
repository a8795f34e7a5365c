"""bayesmeta against a published print-out, and against SciPy's quadrature of the joint density."""

import math
import pickle

import numpy as np
import pytest
from scipy.integrate import quad

from rstyle import dgamma, plot
from rstyle.packages.bayesmeta import bayesmeta, dhalfnormal, forestplot
from tests.translate.running import printed

Y, SIGMA = np.array([11.0, 13, 16]), np.array([1.0, 1, 2])


@pytest.fixture(scope="module")
def fit():
    return bayesmeta(Y, SIGMA, tau_prior="Jeffreys")


def test_the_packages_published_numbers(fit):
    """From Haruhiko Okumura's book on Bayesian statistics. The package integrates to about three digits."""
    modes = [[0.9470004, 12.64934], [1.7512716, 12.69390], [1.0070604, 12.66894], [1.3905519, 12.69329]]
    assert np.vstack([fit.ML, fit.MAP]) == pytest.approx(np.array(modes), rel=1e-3)
    summary = np.asarray(fit.summary)
    assert summary[[0, 1, 2, 5], 0] == pytest.approx([1.3905519, 2.3548703, 3.6764705, 10.1489548], rel=1e-3)
    assert summary[4, 0] == pytest.approx(0.02912476, abs=1e-3)
    assert summary[[0, 1, 2, 4, 5], 1] == pytest.approx(
        [12.69329, 12.85599, 12.98034, 7.4857, 18.95549], rel=2e-3
    )
    theta = [
        [11.4712359, 12.9058835, 13.962664],
        [11.4313117, 12.9298433, 14.439061],
        [11.4133994, 12.9395931, 14.588030],
        [0.9927761, 0.9349359, 1.888808],
        [9.4594936, 11.1165736, 11.181006],
        [13.3319573, 14.7865567, 18.370448],
    ]
    assert np.asarray(fit.theta)[2:] == pytest.approx(np.array(theta), rel=2e-3)


def test_infinite_variances(fit):
    """Tau's density falls as tau^-3, and mu's variance given tau rises as tau^2."""
    np.testing.assert_equal(np.asarray(fit.summary)[3], [np.nan, np.inf, np.inf])


def test_the_true_values_of_the_published_example(fit):
    """By mpmath's quadrature, at 20 digits."""
    tau = [2.35487034413, 3.67647047352, 0.0291378123429, 10.1489678072]
    summary = np.asarray(fit.summary)
    assert summary[[1, 2, 4, 5], 0] == pytest.approx(tau, rel=1e-7)
    assert summary[[2, 4, 5], 1] == pytest.approx([12.9804654546, 7.48717945915, 18.9537478268], rel=1e-7)
    assert np.asarray(fit.theta)[5] == pytest.approx(
        [0.992629562598, 0.934952241490, 1.88844218335], rel=1e-7
    )


@pytest.mark.parametrize(
    ("prior", "top", "mu_sd"),
    [
        ("Jeffreys", math.inf, None),
        (lambda t: dhalfnormal(t, 2), 30, 4),
        (lambda t: float(t < 2.7), 2.7, None),
    ],
)
def test_against_quadrature_in_two_dimensions(prior, top, mu_sd):
    fit = bayesmeta(Y, SIGMA, tau_prior=prior, mu_prior_mean=mu_sd and 10, mu_prior_sd=mu_sd)
    studies = list(zip(Y.tolist(), SIGMA.tolist(), strict=True))

    def normal(x, variance):
        return math.exp(-x * x / variance / 2) / math.sqrt(variance)

    def integral(f=lambda mu, tau: 1, tau_end=top, mu_end=math.inf):
        def over_mu(tau):
            def joint(mu):
                height = math.prod(normal(y - mu, s * s + tau * tau) for y, s in studies)
                return f(mu, tau) * height * (normal(mu - 10, mu_sd**2) if mu_sd else 1)

            weight = prior(tau) if callable(prior) else math.hypot(*(tau / (SIGMA**2 + tau**2)))
            reach = 9 * min(2 + tau, mu_sd or math.inf)
            return weight * quad(joint, 13 - reach, min(mu_end, 13 + reach), epsabs=0, epsrel=1e-8)[0]

        return quad(over_mu, 0, tau_end, epsabs=0, epsrel=1e-8)[0]

    total, (low, high) = integral(), fit.post_interval(mu_level=0.9)
    assert integral(tau_end=1.5) / total == pytest.approx(fit.pposterior(tau=1.5), rel=1e-6)
    assert integral(tau_end=fit.qposterior(tau_p=0.8)) / total == pytest.approx(0.8, rel=1e-6)
    assert integral(lambda mu, tau: tau) / total == pytest.approx(fit.summary["mean", "tau"], rel=1e-6)
    assert (integral(mu_end=high) - integral(mu_end=low)) / total == pytest.approx(0.9, rel=1e-6)
    assert fit.dposterior(mu=low) == pytest.approx(fit.dposterior(mu=high), rel=1e-6)
    shrunk = integral(lambda mu, tau: (16 * tau**2 + 4 * mu) / (tau**2 + 4)) / total
    assert shrunk == pytest.approx(fit.theta["mean", "3"], rel=1e-6)


def test_translated_from_escalc():
    code = """library(bayesmeta)
    e <- escalc("OR", ai = c(7, 12, 3), bi = c(93, 140, 57), ci = c(15, 14, 9), di = c(85, 131, 50),
                slab = letters[1:3])
    fit <- bayesmeta(e, tau.prior = function(t) dhalfnormal(t, scale = 0.5))
    q <- fit$qposterior(theta.p = 0.3, individual = "b")
    cat(colnames(fit$theta), fit$pposterior(theta = q, individual = 2),
        length(fit$post.interval(tau.level = 0.9)))
    plot(fit, which = 3:4, main = "Trials"); forestplot(fit, exponentiate = TRUE)"""
    assert printed(code) == "a b c 0.3 2"


def test_a_fit_can_be_drawn_and_printed(fit):
    plot(fit)
    forestplot(fit)
    assert str(fit).startswith(
        " 'bayesmeta' object.\n\n3 estimates:\n1, 2, 3\n\ntau prior (improper):\nJeffreys"
    )
    assert str(pickle.loads(pickle.dumps(fit))) == str(fit)


def test_an_improper_posterior_is_refused():
    with pytest.raises(ValueError, match="improper"):
        bayesmeta([1, 2], [1, 1])
    with pytest.raises(ValueError, match="improper"):
        bayesmeta(Y, SIGMA, tau_prior=lambda t: 1 / t)


def test_a_prior_that_is_infinite_at_zero_has_its_mode_there():
    assert bayesmeta(Y, SIGMA, tau_prior=lambda t: dgamma(t, 0.5)).summary["mode", "tau"] == 0


def test_a_field_that_is_left_out_does_not_read_as_null():
    with pytest.raises(ValueError, match="no field 'bayesfactor'"):
        printed("library(bayesmeta); bayesmeta(1:3, 1:3)$bayesfactor")


def test_one_study_leaves_the_prior_of_tau_as_it_was():
    fit = bayesmeta(1, 1, tau_prior=dhalfnormal)
    assert fit.summary["mean", "tau"] == pytest.approx(math.sqrt(2 / math.pi))
    assert fit.ML["marginal", "tau"] == 0
