"""Generated vectors, as text that Python and R read alike."""

import math

from hypothesis import strategies as st


def literal(values):
    """Numbers as a vector that both languages read to the same bits; None is NA."""

    def spell(x):
        if x is None or not math.isfinite(x):
            return "NA" if x is None else "NaN" if x != x else "Inf" if x > 0 else "-Inf"
        numerator, denominator = x.as_integer_ratio()
        if denominator == 1 and abs(x) < 2**53:
            return f"{numerator}.0"
        mantissa, exponent = math.frexp(x)
        return f"{int(mantissa * 2**53)} / 2**53 * 2.0**{exponent - 1} * 2"

    return f"c(numeric(0), {', '.join(map(spell, values))})" if values else "numeric(0)"


def samples(unusual=(None, math.nan, math.inf, -math.inf), exponents=(-100, 100), max_size=12):
    """Short vectors with ties, on one scale from tiny to huge, and maybe missing or infinite values."""
    numbers = st.integers(-3, 3) | st.integers(-999, 999).map(lambda n: n / 100) | st.floats(0.001, 1000)
    scale = st.sampled_from([0, 0, 1, -1, 4, -4]) | st.integers(*exponents)
    scaled = st.builds(lambda xs, e: [x * 10.0**e for x in xs], st.lists(numbers, max_size=max_size), scale)
    extras = st.just([]) | st.lists(st.sampled_from(unusual), max_size=2) if unusual else st.just([])
    return st.builds(list.__add__, scaled, extras).flatmap(st.permutations).map(literal)
