"""What is true of every distribution. Each test runs for each record in `families`."""

import warnings

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

from rstyle import Inf, NaN, RWarning
from tests.laws.checks import (
    assert_d_integrates_to_p,
    assert_d_sums_to_p,
    assert_log_modes_agree,
    assert_q_inverts_p,
)
from tests.laws.families import Law
from tests.laws.strategies import (
    MODES,
    any_float,
    for_each_family,
    modes,
    points,
    probabilities,
    share_of_examples,
)

every_family = for_each_family()
every_continuous_family = for_each_family(lambda family: not family.discrete)
every_discrete_family = for_each_family(lambda family: family.discrete)
often, sometimes, seldom = share_of_examples(0.7), share_of_examples(0.3), share_of_examples(0.1)


@every_continuous_family
@often
@given(st.data(), modes)
def test_q_inverts_p(family, data, mode):
    law, p = data.draw(family.laws()), data.draw(probabilities(mode["log_p"]))
    assert_q_inverts_p(law, p, mode)


@every_discrete_family
@often
@given(st.data(), modes)
def test_q_of_p_of_k_is_exactly_k(family, data, mode):
    law = data.draw(family.laws())
    k = data.draw(points(law))
    before, p, ends = law.p(k - 1, **mode), law.p(k, **mode), law.p([-Inf, Inf], **mode)
    assume(p != before and p not in ends)  # else the float p stands for other counts too
    assert law.q(p, **mode) == k


@every_discrete_family
@often
@given(st.data(), modes)
def test_q_is_the_count_at_which_p_is_reached(family, data, mode):
    law, p = data.draw(family.laws()), data.draw(probabilities(mode["log_p"]))
    assert_q_inverts_p(law, p, mode)


@every_family
@sometimes
@given(st.data())
def test_the_tails_sum_to_one(family, data):
    law = data.draw(family.laws())
    x = data.draw(points(law))
    assert law.p(x) + law.p(x, lower_tail=False) == approx(1, abs=family.tolerance)


@every_family
@sometimes
@given(st.data(), st.booleans())
def test_log_modes_agree_with_plain_ones(family, data, lower_tail):
    law = data.draw(family.laws())
    x = data.draw(points(law))
    assert_log_modes_agree(law, x, lower_tail)


@every_family
@sometimes
@given(st.data())
def test_p_rises_from_zero_to_one(family, data):
    law = data.draw(family.laws())
    xs = [-Inf, *sorted(data.draw(points(law)) for _ in range(3)), Inf]
    lower, upper = law.p(xs), law.p(xs, lower_tail=False)
    assert (lower[0], lower[-1], upper[0], upper[-1]) == (0, 1, 1, 0)
    assert list(lower) == sorted(lower)
    assert list(upper) == sorted(upper, reverse=True)


@every_discrete_family
@often
@given(st.data(), st.integers(1, 20))
def test_d_sums_to_p(family, data, count):
    law = data.draw(family.laws())
    first = data.draw(points(law))
    assert_d_sums_to_p(law, first, count)


@for_each_family(lambda family: not family.discrete and "d" in family.letters)
@sometimes
@given(st.data())
def test_d_integrates_to_p(family, data):
    law = data.draw(family.laws())
    assert_d_integrates_to_p(law, data.draw(points(law)))


@every_family
@seldom
@given(st.data(), modes)
def test_the_ends_of_p_and_q_are_the_ends_of_the_support(family, data, mode):
    law = data.draw(family.laws())
    low, high = law.support
    ends = law.p([-Inf, Inf], **mode)
    assert list(law.p([low - 1, high], **mode)) == list(ends)
    assert list(law.q(ends, **mode)) == [low, high]
    if "d" in family.letters:
        assert list(law.d([low - 1, high + 1])) == [0, 0]


@every_family
@seldom
@given(st.data(), modes)
def test_a_vector_gives_what_its_elements_give(family, data, mode):
    laws = [data.draw(family.laws()) for _ in range(2)]
    xs = [data.draw(points(law)) for law in laws * 2]
    ps = [data.draw(probabilities(mode["log_p"])) for _ in xs]
    both = Law(family, {key: [law.parameters[key] for law in laws] for key in family.ranges})  # recycled
    assert list(both.p(xs, **mode)) == [law.p(x, **mode) for law, x in zip(laws * 2, xs, strict=True)]
    assert list(both.q(ps, **mode)) == [law.q(p, **mode) for law, p in zip(laws * 2, ps, strict=True)]
    if "d" in family.letters:
        assert list(both.d(xs)) == [law.d(x) for law, x in zip(laws * 2, xs, strict=True)]


@every_family
@seldom
@given(st.data())
def test_nan_passes_silently_and_nothing_comes_of_nothing(family, data):
    law = data.draw(family.laws())
    unknown = Law(family, law.parameters | {data.draw(st.sampled_from(list(family.ranges))): NaN})
    for letter in family.letters.replace("r", ""):
        assert np.isnan([getattr(law, letter)(NaN), getattr(unknown, letter)(1)]).all()
        assert getattr(law, letter)([]).shape == (0,)


@every_family
@seldom
@given(st.data())
def test_q_of_what_is_no_probability_is_nan_with_a_warning(family, data):
    law = data.draw(family.laws())
    for mode in MODES:
        with pytest.warns(RWarning, match="NaNs produced"):
            assert np.isnan(law.q([0.1, Inf] if mode["log_p"] else [-0.1, 1.1], **mode)).all()


@every_family
@given(st.data(), any_float, modes)
def test_any_floats_give_a_value_or_nan_with_a_warning(family, data, x, mode):
    law = Law(family, {key: data.draw(any_float, label=key) for key in family.ranges})
    p = -abs(x) if mode["log_p"] else min(abs(x), 1 / max(abs(x), 1))
    calls = {  # each with the range of its values
        "d": (lambda: law.d(x), 0, Inf),
        "p": (lambda: law.p(x, **mode), *((-Inf, 0) if mode["log_p"] else (0, 1))),
        "q": (lambda: law.q(p, **mode), -Inf, Inf),
        "r": (lambda: law.r(1), -Inf, Inf),
    }
    for call, least, most in map(calls.get, family.letters):
        with warnings.catch_warnings(record=True, action="always", category=RWarning) as warned:
            try:
                value = call()
            except ValueError:
                assert family.has_size_limit
                continue
        assert least <= value <= most or (
            np.isnan(value) and (warned or np.isnan([x, *law.parameters.values()]).any())
        )
