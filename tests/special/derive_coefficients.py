"""Derives the constants in rstyle/special: `python -m tests.special.derive_coefficients`."""

from collections import Counter
from fractions import Fraction

import mpmath as mp


def fit_rational(function, points, top_degree, bottom_degree, at_zero=None):
    """Near-minimax P/Q with Q(0) = 1, by reweighted least squares on the relative error."""
    values = [function(x) for x in points]
    fixed = [] if at_zero is None else [mp.mpf(at_zero)]
    bottom = [1]
    for _ in range(4):
        rows, targets = [], []
        for x, value in zip(points, values, strict=True):
            weight = 1 / (value * mp.polyval(bottom[::-1], x))
            rows.append(
                [weight * x**k for k in range(len(fixed), top_degree + 1)]
                + [-weight * value * x**k for k in range(1, bottom_degree + 1)]
            )
            targets.append(weight * (value - sum(fixed)))
        matrix = mp.matrix(rows)
        solution = list(mp.lu_solve(matrix.T * matrix, matrix.T * mp.matrix(targets)))
        top, bottom = fixed + solution[:-bottom_degree], [1, *solution[-bottom_degree:]]
    error = max(
        abs(mp.polyval(top[::-1], x) / mp.polyval(bottom[::-1], x) / value - 1)
        for x, value in zip(points, values, strict=True)
    )
    top += [0] * (bottom_degree - top_degree)
    return [(float(p), float(q)) for p, q in zip(top, bottom, strict=True)][::-1], float(error)


def nodes(low, high, count=60):
    return [low + (high - low) * (1 - mp.cospi((k + mp.mpf(0.5)) / count)) / 2 for k in range(count)]


def atanh_excess(v):
    return (mp.atanh(v) - v) / v**3


def stirling_error(x):
    return mp.loggamma(x) - (x - 0.5) * mp.log(x) + x - mp.log(2 * mp.pi) / 2


def saddle_series(order):
    """The coefficients of z s(z), where s' = -z (s³ - u s / 3 + v / 27), by powers (of u, of v)."""

    def product(left, right):
        result = Counter()
        for (i, j), c in left.items():
            for (k, m), d in right.items():
                if 2 * (i + k) + 3 * (j + m) <= order:
                    result[i + k, j + m] += c * d
        return result

    series = Counter({(0, 0): Fraction(1)})
    for k in range(2, order + 1):
        cube = product(series, product(series, series))
        for j in range(k % 2, k // 3 + 1, 2):
            i = (k - 3 * j) // 2
            forcing = Fraction(series[i - 1, j], 3) - Fraction((i, j) == (0, 1), 27)
            series[i, j] = (forcing - cube[i, j]) / (k + 2)
    return series


if __name__ == "__main__":
    mp.mp.dps = 120
    fits = {
        "atanh": (lambda t: atanh_excess(mp.sqrt(0.64 - t)), nodes(0, 0.64), 7, 7),
        "log gamma": (lambda a: mp.loggamma(1 + a) / (a * (a - 1)), nodes(0, 2), 7, 7),
        "Stirling": (lambda r: stirling_error(1 / r) / r, [t * t for t in nodes(0, 1)], 9, 9),
        "normal": (
            lambda z: mp.ncdf(-z) * mp.exp(z * z / 2),
            [4 * t / (1 - t) for t in nodes(0, 1)],
            10,
            11,
            0.5,
        ),
    }
    for name, arguments in fits.items():
        print(name, *fit_rational(*arguments))
    for powers, coefficient in saddle_series(16).items():
        print(powers, float(coefficient))
