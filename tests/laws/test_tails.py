"""The laws at fixed depths in both tails. Random points would miss a fault that fills only a narrow band."""

import math

import pytest

from tests.laws.checks import (
    assert_d_integrates_to_p,
    assert_d_sums_to_p,
    assert_log_modes_agree,
    assert_q_inverts_p,
)
from tests.laws.strategies import for_each_family

# Minus the log of a tail. 1 - p loses it at 37, its square underflows at 354, and it does from 708 to 745.
DEPTHS = [0.7, 2, 5, 12, 25, 35, 39, 100, 360, 600, 695, 704, 712, 730, 750, 1500]


@for_each_family()
@pytest.mark.parametrize("lower_tail", [True, False])
def test_the_laws_hold_at_every_depth(family, lower_tail):
    for law in family.members(3):
        low, high = law.support
        for depth in DEPTHS:
            assert_q_inverts_p(law, -depth, {"lower_tail": lower_tail, "log_p": True})
            if depth < 745:
                assert_q_inverts_p(law, math.exp(-depth), {"lower_tail": lower_tail})
            x = float(law.q(-depth, lower_tail=lower_tail, log_p=True))
            if family.discrete:
                assert_log_modes_agree(law, x, lower_tail)
                assert_d_sums_to_p(law, x, 3)
            elif max(low + 1e-300, -1e300) < x < min(high, 1e300):
                assert_log_modes_agree(law, x, lower_tail)
                if "d" in family.letters:
                    assert_d_integrates_to_p(law, x)
