"""A small seeded sample of the accuracy table."""

import random

from tests.accuracy.cases import draw_cases
from tests.accuracy.libraries import rstyle_scalars
from tests.laws.strategies import for_each_family


@for_each_family()
def test_d_p_and_q_match_mpmath(family):
    cases = draw_cases(family, random.Random(family.name), points=4)
    for case, got in zip(cases, rstyle_scalars(cases), strict=True):
        assert case.error(got) <= family.tolerance, f"{case} is {got!r}, not {case.expected!r}"
