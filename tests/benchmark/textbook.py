"""Summaries of large data, `sample`, short vectors, textbook solvers and tests, and simulation loops."""

import inspect

from tests.benchmark.timing import Case
from tests.jit import samplers
from tests.twins import in_r


def summaries(rng):
    x = {"x": rng.beta(*rng.uniform(1.5, 9, 2), 10**7)}
    counts = {"x": rng.binomial(rng.integers(8, 40), rng.uniform(0.2, 0.8), 10**7)}
    group = "large summaries"
    yield Case(group, "quantile", "quantile(x, c(0.025, 0.5, 0.975))", "quantile(x, c(0.025, 0.5, 0.975))",
               ["np.quantile(x, [0.025, 0.5, 0.975])"], x)  # fmt: skip
    yield Case(group, "median", "median(x)", "median(x)", ["np.median(x)"], x)
    yield Case(group, "sd", "sd(x)", "sd(x)", ["np.std(x, ddof=1)"], x)
    yield Case(group, "hist", "hist(x, plot=False)", "hist(x, plot=FALSE)", ["np.histogram(x, 25)"], x)
    yield Case(group, "density", "density(x)", "density(x)", [], x)
    yield Case(group, "table", "table(x)", "table(x)", ["np.unique(x, return_counts=True)", "np.bincount(x)"],
               counts, r_setup="x <- as.integer(x)")  # fmt: skip


def sampling(rng):
    data = {"n": float(rng.integers(500, 5000)), "few": rng.random(6), "many": rng.random(1000)}
    for call in ("1e6", "n, 1e6, TRUE", "1e9, 1e6", "6, 1e6, TRUE, few", "many, 1e6, TRUE, many"):
        yield Case("long draws", f"sample({call})", f"sample({call})", f"sample({call})", [], data)
    for call in ("n, 1", "21", "few, 21, TRUE"):
        yield Case(
            "scalar and 21 elements", f"sample({call})", f"sample({call})", f"sample({call})", [], data
        )


def short_vectors(rng):
    data = {"x": rng.normal(size=10), "y": rng.normal(size=10), "a": rng.uniform(1, 2)}
    in_python = "x, y = c(x), c(y); m, k, v = matrix(x, 5), order(x), c(y[:2]); named = c(low=1, high=2)"
    r_setup = "m <- matrix(x, 5); k <- order(x); v <- y[1:2]; named <- c(low=1, high=2)"
    alike = ["x + y", "a * x - 1", "(x - y)**2", "-x", "x > 0", "(x > 0) & (y > 0)", "(x > 0) + (y > 0)"]
    alike += ["k + 1", "x[3]", "x[k]", "x[x > 0]", "m[2, 1]", "named['high']", "x[3] = a", "m[2, 1] = a"]
    apart = {"x[1:4]": "x[2:4]", "m[2, :]": "m[3, ]", "m[2, :] = v": "m[3, ] <- v", "m @ v": "m %*% v"}
    for python, r in (dict(zip(alike, alike, strict=True)) | apart).items():
        yield Case("short operators and subscripts", python, python, r, [], data, in_python, r_setup)


def solvers_and_tests(rng):
    data = {
        "a": rng.uniform(2, 5), "b": rng.uniform(6, 12), "k": float(rng.integers(30, 60)),
        "x": rng.gamma(4, 2, 25), "y": rng.gamma(5, 2, 25), "cells": rng.integers(5, 30, 4).astype(float),
    }  # fmt: skip
    banana = "100 * (p[<1>] - p[<0>]**2)**2 + (1 - p[<0>])**2"
    functions = {
        "integrate, polynomial": ("integrate({}, 0, 1)", "t", "t**2 * (1 - t)**8"),
        "integrate, density": ("integrate({}, 0, 1)", "t", "t * dbeta(t, a, b)"),
        "integrate, infinite range": ("integrate({}, -Inf, Inf)", "t", "t * t * dnorm(t, 1, a)"),
        "optimize": ("optimize({}, c(0, 0.05), tol=1e-8)", "p", "qbeta(p + 0.95, a, b) - qbeta(p, a, b)"),
        "uniroot": ("uniroot({}, c(0, 1))", "t", "pbeta(t, a, b) - 0.9"),
        "nlm": ("nlm({}, c(1, -1))", "p", "-sum(dgamma(x, exp(p[<0>]), exp(p[<1>]), log=TRUE))"),
        "optim": ("optim(c(1, -1), {})", "p", "-sum(dgamma(x, exp(p[<0>]), exp(p[<1>]), log=TRUE))"),
        "nlm, Rosenbrock": ("nlm({}, c(-1.2, 1))", "p", banana),
        "optim, Rosenbrock": ("optim(c(-1.2, 1), {})", "p", banana),
        "BFGS, Rosenbrock": ("optim(c(-1.2, 1), {}, method='BFGS')", "p", banana),
        "L-BFGS-B, Rosenbrock": ("optim(c(-1.2, 1), {}, method='L-BFGS-B')", "p", banana),
    }
    for name, (call, variable, body) in functions.items():
        python = f"x = c(x); f = lambda {variable}: " + body.replace("<0>", "0").replace("<1>", "1")
        r = f"f <- function({variable}) " + body.replace("<0>", "1").replace("<1>", "2")
        yield Case("solvers", name, call.format("f"), in_r(call.format("f")), [], data, python, r, {}, 0.3)
    tests = {
        "binom_test(k, 100)": "binomtest(int(k), 100).proportion_ci()",
        "t_test(x, y)": "ttest_ind(x, y, equal_var=False).confidence_interval()",
        "poisson_test(k, 40)": None,
        "prop_test(k, 100)": None,
        "chisq_test(matrix(cells, 2))": "chi2_contingency(cells.reshape(2, 2))",
        "fisher_test(matrix(cells, 2))": None,
        "var_test(x, y)": None,
        "cor_test(x, y)": "pearsonr(x, y).confidence_interval()",
        "wilcox_test(x, y)": "mannwhitneyu(x, y, method='exact')",
        "ks_test(x, y)": "ks_2samp(x, y)",
        "shapiro_test(x)": "shapiro(x)",
    }
    for call, scipy in tests.items():
        routes = [f"stats.{scipy}"] if scipy else []
        yield Case("classical tests", call.partition("(")[0], call, in_r(call), routes, data)


def loops(rng):
    data = {"steps": 20_000, "y": rng.normal(rng.uniform(-2, 2), rng.uniform(1, 3), 20)}
    for name in samplers.IN_R:
        call, source = f"{name}(steps, y)", inspect.getsource(samplers)
        common = {"data": data, "r_setup": samplers.IN_R[name]}
        if name == "metropolis":
            yield Case("plain Metropolis loop", name, call, call, python_setup=source, **common)
        yield Case(
            "loops under @jit", name, call, call, python_setup=f"{source}\n{name} = jit({name})", **common
        )


def cases(rng, wanted):
    for section in (summaries, sampling, short_vectors, solvers_and_tests, loops):
        yield from (case for case in section(rng) if wanted(case.group, case.name))
