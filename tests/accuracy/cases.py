"""Calls of d, p and q with their true values, from the centre of a law to far below underflow."""

import math
from dataclasses import dataclass

from tests.accuracy.reference import mp, truth
from tests.laws.families import Law, positive

SMALLEST = 1e-300  # subnormal floats have too few digits to be judged
depth = positive(0.7, 5000)  # minus the logarithm of the smaller tail


@dataclass(frozen=True)
class Case:
    law: Law
    letter: str
    argument: float
    mode: dict
    expected: float
    size: float  # what an error is relative to

    def error(self, got):
        return abs(got - self.expected) / self.size if math.isfinite(got) else math.inf

    def __str__(self):
        keywords = ", ".join(f"{key}={value!r}" for key, value in (self.law.parameters | self.mode).items())
        return f"{self.letter}{self.law.family.stem}({self.argument!r}, {keywords})"


def draw_cases(family, random, points):
    """The cases at so many random points, each of a law of its own."""
    cases = []
    while points:
        law = family.draw(random)
        x = float(law.q(-depth(random.random()), lower_tail=random.random() < 0.5, log_p=True))
        x = float(f"{x:.10g}")  # so that the point owes nothing to rstyle's last digits
        low, high = law.support
        if low <= x <= min(high, 1e15) if family.discrete else low < x < high and SMALLEST < abs(x) < 1e300:
            cases += cases_at(law, x)
            points -= 1
    return cases


def cases_at(law, x):
    density, lower, upper = truth(law, x)
    if "d" in law.family.letters:
        if density > SMALLEST:
            yield Case(law, "d", x, {"log": False}, float(density), float(density))
        log_density = float(mp.log(density))
        yield Case(law, "d", x, {"log": True}, log_density, max(abs(log_density), 1))
    for lower_tail in (True, False):
        for log_p in (False, True):
            mode = {"lower_tail": lower_tail, "log_p": log_p}
            p = in_mode(lower, upper, **mode)
            if not SMALLEST < abs(p) < math.inf:
                continue
            yield Case(law, "p", x, mode, float(p), abs(float(p)))
            if not log_p and p > 0.999:
                continue  # the float p no longer says where x is
            if law.family.discrete:  # ask for the middle of the step at x
                middle = in_mode(lower - density / 2, upper + density / 2, **mode)
                if abs(middle) > SMALLEST and abs(middle / p - 1) > 1e-9:
                    yield Case(law, "q", float(middle), mode, x, max(x, 1))
            else:  # rounding p to a float moves its quantile, by one step of Newton's method
                slope = density / (lower if lower_tail else -upper) * (1 if log_p else p)
                size = max(abs(x), min(lower, upper) / density)
                yield Case(law, "q", float(p), mode, float(x + (float(p) - p) / slope), float(size))


def in_mode(lower, upper, lower_tail, log_p):
    tail, other = (lower, upper) if lower_tail else (upper, lower)
    return tail if not log_p else mp.log(tail) if tail < 0.5 else mp.log1p(-other)
