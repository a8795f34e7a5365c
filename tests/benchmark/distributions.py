"""Every d, p, q and r function, at four lengths, with scalar and vector parameters, on both tails."""

from dataclasses import dataclass

import numpy as np

import rstyle
from tests.benchmark.timing import Case

LONG = 1_000_000


@dataclass
class Family:
    """Ranges of the parameters `a`, `b` and `k`; a range of ints gives whole numbers."""

    name: str
    arguments: str
    ranges: dict
    frozen: str = ""
    """The distribution and its arguments in scipy.stats."""
    ufuncs: tuple = ()
    """scipy.special's lower tail, upper tail and their inverses, where it has them."""
    long: int = LONG
    """Fewer than a million where R needs minutes for that many."""
    long_quantiles: int = LONG
    discrete: bool = False

    @property
    def label(self):
        return self.name + "".join(f" {word}" for word in ("ncp", "mu") if word in self.arguments)


SHAPE, SCALE, PLACE, DF, PROB = (0.6, 30.0), (0.5, 4.0), (-2.0, 2.0), (2.0, 40.0), (0.1, 0.9)
NCP = (0.5, 10.0)
SLOW = {"long": 100_000, "long_quantiles": 3000}

FAMILIES = [
    Family("norm", "a, b", {"a": PLACE, "b": SCALE}, "norm(a, b)",
           ("ndtr((x - a) / b)", "ndtr((a - x) / b)", "ndtri(x) * b + a", "ndtri(x) * -b + a")),
    Family("lnorm", "a, b", {"a": PLACE, "b": (0.2, 1.5)}, "lognorm(b, 0, np.exp(a))",
           ("ndtr((np.log(x) - a) / b)", "ndtr((a - np.log(x)) / b)")),
    Family("unif", "a, b", {"a": PLACE, "b": (3.0, 9.0)}, "uniform(a, b - a)"),
    Family("exp", "a", {"a": SCALE}, "expon(0, 1 / a)"),
    Family("cauchy", "a, b", {"a": PLACE, "b": SCALE}, "cauchy(a, b)"),
    Family("logis", "a, b", {"a": PLACE, "b": SCALE}, "logistic(a, b)",
           ("expit((x - a) / b)", "expit((a - x) / b)", "logit(x) * b + a", "logit(x) * -b + a")),
    Family("weibull", "a, b", {"a": (0.6, 5.0), "b": SCALE}, "weibull_min(a, 0, b)"),
    Family("gamma", "a, b", {"a": SHAPE, "b": SCALE}, "gamma(a, 0, 1 / b)",
           ("gammainc(a, x * b)", "gammaincc(a, x * b)", "gammaincinv(a, x) / b", "gammainccinv(a, x) / b")),
    Family("chisq", "a", {"a": DF}, "chi2(a)",
           ("chdtr(a, x)", "chdtrc(a, x)", "gammaincinv(a / 2, x) * 2", "chdtri(a, x)")),
    Family("beta", "a, b", {"a": SHAPE, "b": SHAPE}, "beta(a, b)",
           ("betainc(a, b, x)", "betainc(b, a, 1 - x)", "betaincinv(a, b, x)", "betainccinv(a, b, x)")),
    Family("t", "a", {"a": DF}, "t(a)",
           ("stdtr(a, x)", "stdtr(a, -x)", "stdtrit(a, x)", "stdtrit(a, x) * -1")),
    Family("f", "a, b", {"a": DF, "b": DF}, "f(a, b)", ("fdtr(a, b, x)", "fdtrc(a, b, x)", "fdtri(a, b, x)")),
    Family("binom", "a, b", {"a": (5, 500), "b": PROB}, "binom(np.int64(a), b)",
           ("betainc(a - x, x + 1, 1 - b)", "betainc(x + 1, a - x, b)"), discrete=True),
    Family("pois", "a", {"a": (0.5, 100.0)}, "poisson(a)", ("pdtr(x, a)", "pdtrc(x, a)"), discrete=True),
    Family("geom", "a", {"a": PROB}, "geom(a, -1)", discrete=True),
    Family("nbinom", "a, b", {"a": SHAPE, "b": PROB}, "nbinom(a, b)",
           ("betainc(a, x + 1, b)",), discrete=True),
    Family("nbinom", "a, mu=b", {"a": SHAPE, "b": (1.0, 40.0)}, "nbinom(a, a / (a + b))", discrete=True),
    Family("hyper", "a, b, k", {"a": (40, 300), "b": (40, 300), "k": (5, 60)}, discrete=True),
    Family("signrank", "a", {"a": (8, 30)}, discrete=True, **SLOW),
    Family("wilcox", "a, b", {"a": (4, 15), "b": (4, 15)}, discrete=True, **SLOW),
    Family("chisq", "a, ncp=k", {"a": DF, "k": NCP}, "ncx2(a, k)", ("chndtr(x, a, k)",), **SLOW),
    Family("beta", "a, b, ncp=k", {"a": SHAPE, "b": SHAPE, "k": NCP}, **SLOW),
    Family("f", "a, b, ncp=k", {"a": DF, "b": DF, "k": NCP}, "ncf(a, b, k)", ("ncfdtr(a, b, k, x)",), **SLOW),
    Family("t", "a, ncp=k", {"a": DF, "k": (0.2, 4.0)}, "nct(a, k)", ("nctdtr(a, k, x)",), **SLOW),
    Family("tukey", "a, b", {"a": (2, 10), "b": (5, 60)}, long=2000, long_quantiles=200),
]  # fmt: skip

# (letter, upper tail?), in the order of `Family.ufuncs`, with scipy.stats' method
MODES = {("p", False): "cdf", ("p", True): "sf", ("q", False): "ppf", ("q", True): "isf"}
MODES |= {("d", False): "pdf", ("r", False): "rvs"}


def draw(rng, bounds, size):
    low, high = bounds
    value = (
        rng.integers(low, high, size, endpoint=True) if isinstance(low, int) else rng.uniform(low, high, size)
    )
    return float(value) if size is None else value.astype(float)


def points(family, letter, parameters, size, rng):
    """Probabilities for q, and values from the distribution itself for d and p."""
    if letter in "qr":
        return rng.uniform(0.001, 0.999, size)
    if family.name == "tukey":
        return rng.uniform(1, 6, size)
    rstyle.set_seed(rng.integers(2**31))
    draws = eval(f"r{family.name}({size}, {family.arguments})", vars(rstyle) | parameters)
    return np.atleast_1d(draws).astype(float)


def scipy_routes(family, mode, size):
    routes = []
    if family.frozen:
        distribution, _, arguments = family.frozen[:-1].partition("(")
        method = "pmf" if family.discrete and MODES[mode] == "pdf" else MODES[mode]
        arguments = f"{arguments}, size={size}, random_state=rng" if method == "rvs" else f"x, {arguments}"
        routes.append(f"stats.{distribution}.{method}({arguments})")
    position = list(MODES).index(mode)
    return routes + [f"special.{ufunc}" for ufunc in family.ufuncs[position : position + 1]]


def group_of(letter, size):
    if size == 1000:
        return "1,000 elements"
    return "scalar and 21 elements" if size <= 21 else "long draws" if letter == "r" else "long d, p, q"


def cases(rng, wanted):
    for family in FAMILIES:
        for letter, upper in MODES:
            function = letter + family.name
            if not hasattr(rstyle, function):
                continue
            long = {"q": family.long_quantiles, "r": LONG}.get(letter, family.long)
            for size in (1, 21, 1000, long) if long > 1000 else (1, 21, long):
                for vectors in (False, True) if size > 1 else (False,):
                    name = (
                        f"{letter}{family.label}, n={size}"
                        + ", upper" * upper
                        + ", vector parameters" * vectors
                    )
                    group = group_of(letter, size)
                    if not wanted(group, name):
                        continue
                    data = {
                        key: draw(rng, ends, size if vectors else None) for key, ends in family.ranges.items()
                    }
                    x = points(family, letter, data, size, rng)
                    data["x"] = x if size > 1 else float(x[0])
                    call = f"{function}({size if letter == 'r' else 'x'}, {family.arguments}"
                    python, r = call + ", lower_tail=False" * upper, call + ", lower.tail=FALSE" * upper
                    yield Case(
                        group, name, python + ")", r + ")", scipy_routes(family, (letter, upper), size), data
                    )
