"""One record for each family. A family listed here is held to every law, and enters the accuracy table."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

from hypothesis import strategies as st

import rstyle

Inf = math.inf


# A range of a parameter is a function from [0, 1] onto it, so that hypothesis and a plain seed can both draw.
def between(low, high):
    return lambda u: low + u * (high - low)


def positive(low, high):
    """Evenly over the orders of magnitude."""
    return lambda u: low * (high / low) ** u


def whole(low, high):
    return lambda u: float(round(positive(low + 1, high + 1)(u)) - 1)


def chance(u):
    """From 1e-4 to 1 - 1e-4, evenly in the log odds."""
    return 1 / (1 + 1e4 ** (1 - 2 * u))


location, scale = between(-100, 100), positive(1e-3, 1e3)
shape, df, ncp = positive(0.05, 1e4), positive(0.1, 1e4), positive(1e-3, 1e3)


def spread_over(parameter_range):
    """A hypothesis strategy for a range. It takes two small integers, as large ones are drawn unevenly."""
    return st.builds(lambda i, j: parameter_range(min(i / 100 + j / 9973, 1)), *[st.integers(0, 100)] * 2)


@dataclass(frozen=True)
class Family:
    stem: str  # "norm" for dnorm, pnorm, qnorm and rnorm
    ranges: dict
    support: Callable  # from the parameters to the two ends
    discrete: bool = False
    admits: Callable = lambda **_: True
    variant: str = ""
    letters: str = "dpqr"
    tolerance: float = 1e-12
    has_size_limit: bool = False  # past which its functions raise a ValueError

    @property
    def name(self):
        return f"{self.stem}({self.variant})" if self.variant else self.stem

    def _repr_pretty_(self, printer, _cycle):  # how hypothesis reports it
        printer.text(self.name)

    def function(self, letter):
        return getattr(rstyle, letter + self.stem)

    def laws(self):
        """A hypothesis strategy for the family's members."""
        parameters = st.fixed_dictionaries({key: spread_over(each) for key, each in self.ranges.items()})
        return parameters.filter(lambda drawn: self.admits(**drawn)).map(lambda drawn: Law(self, drawn))

    def members(self, count):
        """Always the same members, with each parameter in each of `count` equal parts of its range."""
        generator = random.Random(self.name)
        while True:
            columns = [
                [each((part + generator.random()) / count) for part in generator.sample(range(count), count)]
                for each in self.ranges.values()
            ]
            rows = [dict(zip(self.ranges, row, strict=True)) for row in zip(*columns, strict=True)]
            if all(self.admits(**parameters) for parameters in rows):
                return [Law(self, parameters) for parameters in rows]

    def draw(self, generator):
        """A member, from a `random.Random`."""
        while True:
            parameters = {key: each(generator.random()) for key, each in self.ranges.items()}
            if self.admits(**parameters):
                return Law(self, parameters)


@dataclass(frozen=True)
class Law:
    """A family with its parameters filled in: `law.p(x)` is `pnorm(x, mean=..., sd=...)`."""

    family: Family
    parameters: dict

    def d(self, x, **mode):
        return self.family.function("d")(x, **self.parameters, **mode)

    def p(self, x, **mode):
        return self.family.function("p")(x, **self.parameters, **mode)

    def q(self, p, **mode):
        return self.family.function("q")(p, **self.parameters, **mode)

    def r(self, n):
        return self.family.function("r")(n, **self.parameters)

    @property
    def support(self):
        return self.family.support(**self.parameters)

    def __repr__(self):
        return (
            f"{self.family.stem}({', '.join(f'{key}={value!r}' for key, value in self.parameters.items())})"
        )

    def _repr_pretty_(self, printer, _cycle):
        printer.text(repr(self))


def line(**_):
    return -Inf, Inf


def half_line(**_):
    return 0, Inf


def unit_interval(**_):
    return 0, 1


NONCENTRAL = {"variant": "ncp", "tolerance": 1e-10}

FAMILIES = [
    Family("beta", {"shape1": shape, "shape2": shape}, unit_interval),
    Family("beta", {"shape1": shape, "shape2": shape, "ncp": ncp}, unit_interval, **NONCENTRAL),
    Family("binom", {"size": whole(0, 1e6), "prob": chance}, lambda size, prob: (0, size), discrete=True),
    Family("cauchy", {"location": location, "scale": scale}, line),
    Family("chisq", {"df": df}, half_line),
    Family("chisq", {"df": df, "ncp": positive(1e-3, 1e5)}, half_line, **NONCENTRAL),
    Family("exp", {"rate": scale}, half_line),
    Family("f", {"df1": df, "df2": df}, half_line),
    Family("f", {"df1": df, "df2": df, "ncp": ncp}, half_line, **NONCENTRAL),
    Family("gamma", {"shape": shape, "rate": scale}, half_line),
    Family("gamma", {"shape": shape, "scale": scale}, half_line, variant="scale"),
    Family("geom", {"prob": chance}, half_line, discrete=True),
    Family(
        "hyper",
        {"m": whole(0, 1e4), "n": whole(0, 1e4), "k": whole(0, 1e4)},
        lambda m, n, k: (max(0, k - n), min(k, m)),
        discrete=True,
        admits=lambda m, n, k: k <= m + n,
    ),
    Family("lnorm", {"meanlog": between(-5, 5), "sdlog": positive(0.01, 10)}, half_line),
    Family("logis", {"location": location, "scale": scale}, line),
    Family("nbinom", {"size": shape, "prob": chance}, half_line, discrete=True),
    Family("nbinom", {"size": shape, "mu": positive(1e-3, 1e4)}, half_line, discrete=True, variant="mu"),
    Family("norm", {"mean": location, "sd": scale}, line),
    Family("pois", {"lambda_": positive(1e-3, 1e6)}, half_line, discrete=True),
    Family(
        "signrank", {"n": whole(1, 60)}, lambda n: (0, n * (n + 1) / 2), discrete=True, has_size_limit=True
    ),
    Family("t", {"df": df}, line),
    Family("t", {"df": df, "ncp": lambda u: math.sinh(10 * u - 5)}, line, **NONCENTRAL),
    Family(
        "tukey",
        {"nmeans": whole(2, 200), "df": positive(2, 1e4), "nranges": whole(1, 5)},
        half_line,
        letters="pq",
        tolerance=1e-10,
    ),
    Family("unif", {"min": between(-100, 0), "max": scale}, lambda min, max: (min, max)),
    Family("weibull", {"shape": positive(0.1, 100), "scale": scale}, half_line),
    Family(
        "wilcox",
        {"m": whole(1, 25), "n": whole(1, 25)},
        lambda m, n: (0, m * n),
        discrete=True,
        has_size_limit=True,
    ),
]
