"""Splines, smoothers and nonlinear fits, on a textbook's data and on a large sample."""

import numpy as np

from tests.benchmark.timing import Case
from tests.twins import in_r

FLOORS = {"curves, 50 points": 1, "curves, large": 1}
WORK = {
    "spline": ("spline(x, y)", 10**5),
    "lowess": ("lowess(x, y)", 10**5),
    "smooth.spline": ("smooth_spline(x, y)", 10**5),
    "ksmooth": ("ksmooth(x, y, 'normal', 0.5)", 5000),
    "runmed": ("runmed(y, 11)", 10**5),
    "loess": ("loess('y ~ x')", 5000),
    "nls": ("nls('y ~ a / (1 + exp((m - x) / s))', start=c(a=4, m=4, s=1.5))", 10**5),
    "nls, self-starting": ("nls('y ~ SSlogis(x, a, m, s)')", 10**5),
}


def cases(rng, wanted):
    for name, (python, large) in WORK.items():
        for count, group in zip((50, large), FLOORS, strict=True):
            if wanted(group, name):
                x = rng.uniform(0, 10, count)
                y = 5 / (1 + np.exp(5 - x)) + rng.normal(0, 0.2, count)
                yield Case(group, name, python, in_r(python, formulas=True), data={"x": x, "y": y})
