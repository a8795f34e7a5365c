"""Each operation on extended numbers against exact fractions, rounded to 64 bits."""

from fractions import Fraction

import numpy as np
import pytest

from rstyle.special import extended


def to_64_bits(exact):
    if not exact:
        return exact
    unit = Fraction(2) ** (abs(exact.numerator).bit_length() - exact.denominator.bit_length() - 64)
    if abs(exact) >= 2**64 * unit:
        unit *= 2
    return round(exact / unit) * unit


def as_pair(exact):
    return float(exact), float(exact - Fraction(float(exact)))


def operands(count):
    """Pairs of extended numbers. Those with few bits set make ties, and sums at a power of two."""
    generator = np.random.default_rng(1)

    def one():
        if generator.random() < 0.3:
            return to_64_bits(Fraction(generator.normal()) / 3)
        places = generator.choice([0, 0, 1, 11, 12, 52, 53, 54, 62, 63], generator.integers(1, 4)).tolist()
        bits = sum(Fraction(int(generator.choice([-1, 1])), 2**place) for place in places) or Fraction(1)
        return to_64_bits(bits / 2 ** int(generator.choice([0, 0, 0, 1, 11, 53, 54, 63, 64, 65, 66, 130])))

    return [(one(), one()) for _ in range(count)]


OPERANDS = operands(4000)


def test_sums():
    for a, b in OPERANDS:
        assert extended.add(*as_pair(a), *as_pair(b)) == as_pair(to_64_bits(a + b))
        assert extended.add_double(*as_pair(a), float(b)) == as_pair(to_64_bits(a + Fraction(float(b))))


def test_products():
    for a, b in OPERANDS:
        assert extended.multiply(*as_pair(a), float(b)) == as_pair(to_64_bits(a * Fraction(float(b))))


def test_quotients():
    for a, b in OPERANDS:
        assert extended.quotient(*as_pair(a), *as_pair(b)) == as_pair(to_64_bits(a / b))


@pytest.mark.parametrize("length", [4, 500])
def test_a_tally_rounds_at_every_step(length):
    for start in range(0, len(OPERANDS), length):
        tally, exact = extended.EMPTY, Fraction(0)
        for term, other in OPERANDS[start : start + length]:
            tally, exact = extended.include(tally, *as_pair(term)), to_64_bits(exact + term)
            assert extended.reading(tally) == as_pair(exact)
            tally, exact = extended.include_double(tally, float(other)), exact + Fraction(float(other))
            exact = to_64_bits(exact)
            assert extended.reading(tally) == as_pair(exact)
