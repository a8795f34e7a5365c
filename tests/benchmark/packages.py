"""The packages' draws, diagnostics, fits and bootstraps, against the R that PACKAGES_RSCRIPT names."""

from tests.benchmark.timing import Case
from tests.twins import in_r

FLOORS = {"packages, small": 1, "packages, large": 2}
PACKAGES = ("boot", "coda", "MASS", "MCMCpack", "metafor", "mvtnorm")
PYTHON_SETUP = "".join(f"from rstyle.packages.{name} import *\n" for name in PACKAGES)
PYTHON_SETUP += "x, mu, S, f = Vector(x), c(1, 2, 3), diag(3) + 0.5, lambda d, i: mean(d[i])\n"
R_SETUP = """
suppressMessages({ library(boot); library(MCMCpack); library(metafor); library(mvtnorm) })
mu <- c(1, 2, 3); S <- diag(3) + 0.5; f <- function(d, i) mean(d[i])
"""
DRAWS = ["mvrnorm(N, mu, S)", "rmvnorm(N, mu, S)", "rmvt(N, S, 4)", "rinvgamma(N, 3, 2)", "rdirichlet(N, mu)"]
WORK = {  # with the length of x
    "packages, small": {
        **dict.fromkeys([code.replace("N", "1") for code in DRAWS], 1),
        **dict.fromkeys(["dmvnorm(mu, mu, S)", "riwish(5, S)"], 1),
        "effectiveSize(x)": 1000,
        "rma(x, x / 10)": 13,
        "confint(rma(x, x / 10))": 13,
        "boot(x, f, 2000)": 30,
        "boot_ci(boot(x, f, 2000), 0.95, 'bca')": 30,
    },
    "packages, large": {
        **dict.fromkeys([code.replace("N", "1e6") for code in DRAWS], 1),
        "effectiveSize(x)": 10**6,
        "rma(x, x / 10)": 500,
        "boot(x, f, 1000)": 10**4,
        "boot_ci(boot(x, f, 2000), 0.95, 'bca')": 500,
    },
}


def cases(rng, wanted):
    for group, work in WORK.items():
        for code, size in work.items():
            if wanted(group, code):
                data = {"x": rng.exponential(size=size)}
                yield Case(
                    group, code, code, in_r(code), data=data, python_setup=PYTHON_SETUP, r_setup=R_SETUP
                )
