"""Marginal likelihoods with closed forms, written in the ways that people write them."""

import math
from typing import Any, NamedTuple

import numpy as np

from rstyle import *


class Marginal(NamedTuple):
    f: Any
    lower: float
    upper: float
    log_area: float
    description: str


def spread(random, low, high):
    return math.exp(random.uniform(math.log(low), math.log(high)))


def beta_binomial(random):
    n = round(spread(random, 1, 1e6))
    a, b = (spread(random, 0.3, 50) for _ in "ab") if random.random() < 0.7 else (1, 1)
    rare = round(spread(random, 1, n + 1)) - 1
    k = int(random.choice([random.integers(n + 1), rare, n - rare]))
    kernel = lbeta(k + a, n - k + b)
    whole = kernel + lchoose(n, k) - lbeta(a, b)
    by_log_odds = lambda t: (k + a) * plogis(t, log_p=True) + (n - k + b) * plogis(-t, log_p=True)
    forms = [
        (lambda p: dbinom(k, n, p) * dbeta(p, a, b), 0, 1, whole),
        (lambda p: p ** (k + a - 1) * (1 - p) ** (n - k + b - 1), 0, 1, kernel),
        (lambda p: exp(dbinom(k, n, p, log=True) + dbeta(p, a, b, log=True)), 0, 1, whole),
        (lambda t: exp(by_log_odds(t) + lchoose(n, k)), -Inf, Inf, kernel + lchoose(n, k)),
    ]
    return forms, f"{k=} {n=} {a=} {b=}"


def gamma_poisson(random):
    k, exposure = round(spread(random, 1, 1e6)) - 1, spread(random, 0.01, 1e5)
    a = spread(random, 0.3, 50)
    b = a / ((k + 1) / exposure * spread(random, 0.1, 10))
    kernel = lgamma(k + a) - (k + a) * log(exposure + b)
    whole = kernel + k * log(exposure) - lfactorial(k) + a * log(b) - lgamma(a)
    forms = [
        (lambda rate: dpois(k, rate * exposure) * dgamma(rate, a, b), 0, Inf, whole),
        (lambda rate: exp((k + a - 1) * log(rate) - (exposure + b) * rate), 0, Inf, kernel),
        (lambda rate: exp(dpois(k, rate * exposure, log=True) + dgamma(rate, a, b, log=True)), 0, Inf, whole),
    ]
    far = (k + a + 10 * sqrt(k + a)) / (exposure + b)
    if k + a < 400 and (k + a) * log(far) < 700:  # a float can hold each factor, until well past the peak
        forms.append((lambda rate: rate ** (k + a - 1) * exp(-(exposure + b) * rate), 0, Inf, kernel))
    return forms, f"{k=} {exposure=} {a=} {b=}"


def normal(random):
    n, sigma = round(spread(random, 1, 1e6)), spread(random, 0.01, 100)
    ybar, tau = float(random.choice([-1, 1])) * spread(random, 0.01, 1e5), spread(random, 0.1, 1000)
    se, total = sigma / math.sqrt(n), n * ybar
    centre = round(ybar + random.normal() * 2 * tau, 1)
    whole = dnorm(ybar, centre, math.hypot(se, tau), log=True)
    reach = 10 ** math.ceil(math.log10(abs(ybar) + abs(centre) + 40 * se))
    forms = [
        (lambda mu: dnorm(ybar, mu, sigma / sqrt(n)) * dnorm(mu, centre, tau), -Inf, Inf, whole),
        (lambda mu: dnorm(ybar, mu, se) * dnorm(mu, centre, tau), -reach, reach, whole),
        (lambda mu: dnorm(total, n * mu, n * se) * dnorm(mu, centre, tau), -Inf, Inf, whole - log(n)),
        (
            lambda mu: exp(-n * (ybar - mu) ** 2 / (2 * sigma**2) - (mu - centre) ** 2 / (2 * tau**2)),
            -Inf, Inf, whole + log(2 * pi * se * tau),
        ),
    ]  # fmt: skip
    return forms, f"{n=} {sigma=} {ybar=} {centre=} {tau=}"


FAMILIES = [beta_binomial, gamma_poisson, normal]


def marginal(family, seed):
    """One of the family's integrals, among those whose value a float can hold."""
    random = np.random.default_rng(seed)
    while True:
        forms, numbers = family(random)
        form = random.integers(len(forms))
        if abs(forms[form][-1]) < 690:
            return Marginal(*forms[form], f"{family.__name__}, form {form}: {numbers}")
