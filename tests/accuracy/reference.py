"""The true density and tails of every family, from their definitions, in mpmath.

Each function gives (density, lower tail, upper tail). Its name is the family's, with the variant appended.
"""

import functools
import itertools
import math

import mpmath
import numpy as np
from scipy import special

mp = mpmath.mp.clone()
mp.dps = 50
ONE, NEGLIGIBLE = mp.mpf(1), mp.mpf(10) ** -40


def truth(law, x):
    reference = globals()["_".join(filter(None, (law.family.stem, law.family.variant)))]
    return reference(mp.mpf(x), *map(mp.mpf, law.parameters.values()))


def continued_fraction(pairs):
    """a1 / (b1 + a2 / (b2 + ...))."""
    top_before, top, bottom_before, bottom = ONE, 0, 0, ONE
    for a, b in pairs:
        top_before, top = top, b * top + a * top_before
        bottom_before, bottom = bottom, b * bottom + a * bottom_before
        if abs(top * bottom_before - top_before * bottom) < NEGLIGIBLE * abs(top * bottom_before):
            return top / bottom


def gamma_law(x, a):
    """x times the density, and the tails (DLMF 8.7.1 and 8.9.2)."""
    front = mp.exp(a * mp.log(x) - x - mp.loggamma(a))
    if x < a + 1:
        lower = front / a * mp.hyp1f1(1, a + 1, x, maxterms=10**6)
        return front, lower, 1 - lower
    pairs = ((k * (a - k) if k else 1, x - a + 2 * k + 1) for k in itertools.count())
    upper = front * continued_fraction(pairs)
    return front, 1 - upper, upper


def beta_law(x, y, a, b):
    """x y times the density, and the tails (DLMF 8.17.22)."""
    if x * (b + 1) > y * (a + 1):
        front, upper, lower = beta_law(y, x, b, a)
        return front, lower, upper

    def pairs():
        yield 1, 1
        for m in itertools.count():
            yield -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)), 1
            yield (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2)), 1

    front = x**a * y**b / mp.beta(a, b)
    lower = front / a * continued_fraction(pairs())
    return front, lower, 1 - lower


def poisson_mixture(law_of_shape, growth, a, mean):
    """The front and tails of law_of_shape(a + J), from every term up to where all three series have died."""
    front, _, upper = law_of_shape(a)
    weight, fronts, uppers, terms = mp.exp(-mean), 0, 0, []
    for j in itertools.count():
        fronts, uppers = fronts + weight * front, uppers + weight * upper
        terms.append((weight, front / (a + j)))
        if j > mean and weight * upper < NEGLIGIBLE * uppers and weight * front < NEGLIGIBLE * fronts:
            break
        upper, front, weight = upper + terms[-1][1], front * growth(a + j), weight * mean / (j + 1)
    lower, lowers = law_of_shape(a + len(terms))[1], 0
    for weight, difference in reversed(terms):
        lower += difference
        lowers += weight * lower
    return fronts, lowers, uppers


def beta_mixture(x, y, a, b, ncp):
    return poisson_mixture(
        lambda shape: beta_law(x, y, shape, b), lambda shape: x * (shape + b) / shape, a, ncp / 2
    )


def per(unit, front, lower, upper):
    return front / unit, lower, upper


def beta(x, a, b):
    return per(x * (1 - x), *beta_law(x, 1 - x, a, b))


def beta_ncp(x, a, b, ncp):
    return per(x * (1 - x), *beta_mixture(x, 1 - x, a, b, ncp))


def binom(k, n, p):
    _, upper, lower = beta_law(p, 1 - p, k + 1, n - k) if k < n else (0, 0, ONE)
    return mp.binomial(n, k) * p**k * (1 - p) ** (n - k), lower, upper


def cauchy(x, location, scale):
    z = (x - location) / scale
    return 1 / (mp.pi * scale * (1 + z * z)), mp.atan2(1, -z) / mp.pi, mp.atan2(1, z) / mp.pi


def chisq(x, df):
    return per(x, *gamma_law(x / 2, df / 2))


def chisq_ncp(x, df, ncp):
    return per(x, *poisson_mixture(lambda a: gamma_law(x / 2, a), lambda a: x / 2 / a, df / 2, ncp / 2))


def exp(x, rate):
    return weibull(x, 1, 1 / rate)


def f(x, df1, df2):
    return per(x, *beta_law(df1 * x / (df1 * x + df2), df2 / (df1 * x + df2), df1 / 2, df2 / 2))


def f_ncp(x, df1, df2, ncp):
    return per(x, *beta_mixture(df1 * x / (df1 * x + df2), df2 / (df1 * x + df2), df1 / 2, df2 / 2, ncp))


def gamma(x, shape, rate):
    return per(x, *gamma_law(x * rate, shape))


def gamma_scale(x, shape, scale):
    return gamma(x, shape, 1 / scale)


def geom(k, p):
    return p * (1 - p) ** k, 1 - (1 - p) ** (k + 1), (1 - p) ** (k + 1)


def by_counting(k, ways):
    """From the exact number of ways to get 0, 1, 2, ..."""
    k, total = int(k), mp.mpf(sum(ways))
    return ways[k] / total, sum(ways[: k + 1]) / total, sum(ways[k + 1 :]) / total


def hyper(x, m, n, k):
    m, n, k = int(m), int(n), int(k)
    least = max(0, k - n)
    ways = [0] * least + [math.comb(m, least) * math.comb(n, k - least)]
    for i in range(least, min(k, m)):
        ways.append(ways[-1] * (m - i) * (k - i) // ((i + 1) * (n - k + i + 1)))
    return by_counting(x, ways)


def lnorm(x, meanlog, sdlog):
    return per(x, *norm(mp.log(x), meanlog, sdlog))


def logis(x, location, scale):
    odds = mp.exp((x - location) / scale)
    return odds / (1 + odds) ** 2 / scale, odds / (1 + odds), 1 / (1 + odds)


def nbinom(k, size, p):
    return mp.binomial(k + size - 1, k) * p**size * (1 - p) ** k, *beta_law(p, 1 - p, size, k + 1)[1:]


def nbinom_mu(k, size, mu):
    return nbinom(k, size, size / (size + mu))


def norm(x, mean, sd):
    z = (x - mean) / sd
    return mp.npdf(z) / sd, mp.ncdf(z), mp.ncdf(-z)


def pois(k, mean):
    front, upper, lower = gamma_law(mean, k + 1)
    return front / mean, lower, upper


def signrank(k, n):
    ways = [1]  # the coefficients of (1 + z)(1 + z^2)...(1 + z^n)
    for rank in range(1, int(n) + 1):
        ways = [out + within for out, within in zip(ways + [0] * rank, [0] * rank + ways, strict=True)]
    return by_counting(k, ways)


def t(x, df):
    _, inside, outside = (
        beta_law(x * x / (df + x * x), df / (df + x * x), ONE / 2, df / 2) if x else (0, 0, ONE)
    )
    density = (1 + x * x / df) ** (-(df + 1) / 2) / (mp.sqrt(df) * mp.beta(ONE / 2, df / 2))
    return density, *(outside / 2, outside / 2 + inside)[:: 1 if x < 0 else -1]


def t_ncp(x, df, ncp):
    """Means over S, where df S^2 is chi-squared, by Gauss-Legendre quadrature in v = log S."""
    constant = mp.log(2) + df / 2 * mp.log(df / 2) - mp.loggamma(df / 2)

    def mean_of(log_function):
        return integral_of_exp(lambda v: constant + df * (v - mp.exp(2 * v) / 2) + log_function(v))

    sign = 1 if x < ncp else -1  # of the smaller tail, roughly
    tail = mean_of(lambda v: log_normal_tail(sign * (ncp - x * mp.exp(v))))
    density = mean_of(lambda v: v - (x * mp.exp(v) - ncp) ** 2 / 2) / mp.sqrt(2 * mp.pi)
    return density, *(tail, 1 - tail)[::sign]


def log_normal_tail(z):
    return mp.log(mp.ncdf(-z)) if abs(z) < 1e10 else -z * z / 2 if z > 0 else 0


def integral_of_exp(g):
    """The integral of exp(g) over the line, for a g with one peak: in panels over which g changes little."""
    low, high = mp.mpf(-800), mp.mpf(20)
    for _ in range(70):
        left, right = (2 * low + high) / 3, (low + 2 * high) / 3
        low, high = (left, high) if g(left) < g(right) else (low, right)
    top, total = g(low), 0
    nodes, weights = np.polynomial.legendre.leggauss(12)
    for direction in (1, -1):
        edge, height, width = low, top, mp.mpf(1e-4)
        while height > top - 45:
            far = edge + direction * width
            if height - g(far) > 4:
                width /= 2
                continue
            total += (
                width / 2 * mp.fdot(weights, [mp.exp(g((edge + far + z * width) / 2) - top) for z in nodes])
            )
            edge, height, width = far, g(far), width * 1.5
    return mp.exp(top) * total


def tukey(q, nmeans, df, nranges):
    """A double integral is too slow in mpmath: this is a dense product rule in floats, good to 1e-12."""
    q, k, df, nranges = map(float, (q, nmeans, df, nranges))
    constant = float(mp.log(2) + df / 2 * (mp.log(df / 2) - 1) - mp.loggamma(df / 2))

    def log_integrand(v, side):
        return constant - df * (np.expm1(2 * v) / 2 - v) + log_range_tails(math.log(q) + v, k, nranges)[side]

    side = int(q > 2 * special.ndtri(0.5 ** (1 / k)))
    low, high = -20 - max(math.log(q), 0), 5
    for _ in range(3):  # close in on where the integrand matters
        v = np.linspace(low, high, 200)
        values = log_integrand(v, side)
        kept = np.flatnonzero(values > values.max() - 40)
        low, high = v[max(kept[0] - 1, 0)], v[min(kept[-1] + 1, 199)]
    v, weights = panels(low, high, 100)
    values = log_integrand(v, side)
    tail = mp.exp(special.logsumexp(values, b=weights))
    slope = df * np.average(np.expm1(2 * v), weights=weights * np.exp(values - values.max()))  # by parts
    return abs(slope) * tail / q, *(tail, 1 - tail)[:: -1 if side else 1]


def panels(low, high, count):
    nodes, weights = np.polynomial.legendre.leggauss(10)
    half = (high - low) / count / 2
    return (low + half * (2 * np.arange(count)[:, None] + 1 + nodes)).ravel(), np.tile(half * weights, count)


def log_range_tails(log_w, k, nranges):
    """The log tails of the largest range, by integrating over z, the least of the k normals."""
    w = np.exp(np.minimum(log_w, 15))[:, None]
    u, weights = panels(-10, 10, 80)
    z = u - w / 2
    with np.errstate(all="ignore"):
        above = special.log_ndtr(-z)
        log_beyond = np.minimum(
            special.log_ndtr(-z - w) - above, 0
        )  # of one other normal, given it is above z
        nodes, node_weights = panels(0, 1, 1)
        narrow = np.log(
            sum(c * np.exp(-((z + s * w) ** 2) / 2) for s, c in zip(nodes, node_weights, strict=True))
        )
        narrow += log_w[:, None] - math.log(2 * math.pi) / 2 - above
        log_within = np.where(w < 0.5, np.minimum(narrow, 0), log1mexp(log_beyond))
        least = math.log(k) - z * z / 2 - math.log(2 * math.pi) / 2 + (k - 1) * above
        some_beyond = np.where(log_beyond < -50, log_beyond + math.log(k - 1), log1mexp((k - 1) * log_within))
        lower = special.logsumexp(least + (k - 1) * log_within, b=weights, axis=1)
        upper = special.logsumexp(least + some_beyond, b=weights, axis=1)
        lower = nranges * np.where(w[:, 0] > 2 * special.ndtri(0.5 ** (1 / k)), log1mexp(upper), lower)
        return lower, np.where((upper < -50) & (w[:, 0] > 1), upper + math.log(nranges), log1mexp(lower))


def log1mexp(x):
    return np.where(x > -0.7, np.log(-np.expm1(x)), np.log1p(-np.exp(x)))


def unif(x, low, high):
    return 1 / (high - low), (x - low) / (high - low), (high - x) / (high - low)


def weibull(x, shape, scale):
    hazard = (x / scale) ** shape
    return shape * hazard / x * mp.exp(-hazard), -mp.expm1(-hazard), mp.exp(-hazard)


@functools.cache
def arrangements(m, n):
    """The orders of m x's and n y's with each count of (y, x) pairs, split by which letter comes last."""
    if m == 0 or n == 0:
        return (1,)
    x_last, y_last = (0,) * n + arrangements(m - 1, n), arrangements(m, n - 1)
    return tuple(map(sum, itertools.zip_longest(x_last, y_last, fillvalue=0)))


def wilcox(k, m, n):
    return by_counting(k, arrangements(int(m), int(n)))
