"""Interval arithmetic. Rounding is monotone, so bounds worked out in floats hold for floats."""

import math
from typing import NamedTuple

import numpy as np

from rstyle.values.quiet import quietly

INF = math.inf
# A bound that keeps moving in a loop jumps to the next of these. 1e30 + 1 is 1e30, so a counter stays finite.
_RUNGS = (-INF, -1e30, -1.0, 0.0, 1.0, 1e30, INF)


class Span(NamedTuple):
    """The numbers from `low` to `high`, both included."""

    low: float
    high: float

    @property
    def is_empty(self) -> bool:
        return self.low > self.high

    @property
    def is_exact(self) -> bool:
        return self.low == self.high

    @property
    def is_finite(self) -> bool:
        return self.low > -INF and self.high < INF

    @property
    def magnitude(self) -> float:
        return max(-self.low, self.high, 0.0)

    def has(self, number: float) -> bool:
        return self.low <= number <= self.high

    def within(self, low: float, high: float) -> bool:
        return low <= self.low and self.high <= high

    def join(self, other: "Span") -> "Span":
        return self if self == other else Span(min(self.low, other.low), max(self.high, other.high))

    def meet(self, low: float, high: float) -> "Span":
        common = Span(max(self.low, low), min(self.high, high))
        return EMPTY if common.is_empty else common

    def widened(self, earlier: "Span") -> "Span":
        if earlier.is_empty or self == earlier:
            return self
        low = self.low if self.low >= earlier.low else max(rung for rung in _RUNGS if rung <= self.low)
        high = self.high if self.high <= earlier.high else min(rung for rung in _RUNGS if rung >= self.high)
        return Span(low, high)


EMPTY = Span(INF, -INF)
ANY = Span(-INF, INF)
NON_NEGATIVE = Span(0.0, INF)
UNIT = Span(0.0, 1.0)
ONE = Span(1.0, 1.0)
ANY_LENGTH = Span(0.0, 2.0**31)


def exactly(number: float) -> Span:
    return Span(float(number), float(number))


def around(*numbers: float) -> Span:
    return ANY if any(number != number for number in numbers) else Span(min(numbers), max(numbers))


def negative(x: Span) -> Span:
    return Span(-x.high, -x.low)


def absolute(x: Span) -> Span:
    return x if x.is_empty else Span(max(x.low, -x.high, 0.0), x.magnitude)


def add(x: Span, y: Span) -> Span:
    return around(x.low + y.low, x.high + y.high)


def multiply(x: Span, y: Span) -> Span:
    return around(*(a * b if a and b else 0.0 for a in x for b in y))


def _divide(x: Span, y: Span) -> Span:
    return ANY if y.has(0) else around(*(a / b for a in x for b in y))


def _power(x: Span, y: Span) -> Span:
    if x.low < 0 and y.is_exact and y.low % 2 == 0:
        x = absolute(x)
    if x.low <= 0 and y.low < 0:
        return NON_NEGATIVE if x.low == 0 and y.is_exact and y.low % 2 == 0 else ANY
    base = absolute(x)
    sizes = around(*quietly(np.power, [base.low, base.low, base.high, base.high], [*y, *y]).tolist())
    if not (x.is_exact and y.is_exact and y.low == 2):  # the last bit of a power depends on the library
        sizes = Span(sizes.low * (1 - 1e-15), sizes.high * (1 + 1e-15))
    return sizes if x.low >= 0 else Span(-sizes.high, sizes.high)


def _modulo(x: Span, y: Span) -> Span:
    return (
        exactly(x.low % y.low) if x.is_exact and y.is_exact and y.low and x.is_finite else y.join(exactly(0))
    )


def _floor_divide(x: Span, y: Span) -> Span:
    if y.has(0) or not (x.is_finite and y.is_finite):
        return ANY
    return around(*(a // b for a in x for b in y))


_OPERATIONS = {
    "+": add, "-": lambda x, y: add(x, negative(y)), "*": multiply, "/": _divide, "^": _power,
    "%%": _modulo, "%/%": _floor_divide,
}  # fmt: skip


def calculate(operator: str, x: Span, y: Span) -> Span:
    return EMPTY if x.is_empty or y.is_empty else _OPERATIONS[operator](x, y)


def may_be_nan(operator: str, x: Span, y: Span, whole_y: bool) -> bool:
    """Whether two numbers within these spans can give NaN."""
    match operator:
        case "+":
            return (x.high == INF and y.low == -INF) or (x.low == -INF and y.high == INF)
        case "-":
            return may_be_nan("+", x, negative(y), whole_y)
        case "*":
            return (x.has(0) and not y.is_finite) or (y.has(0) and not x.is_finite)
        case "/":
            return (x.has(0) and y.has(0)) or not (x.is_finite or y.is_finite)
        case "^":
            return x.low < 0 and not (whole_y and y.is_finite)
    return y.has(0) or not x.is_finite
