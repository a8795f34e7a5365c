"""R's generators, their seeds and their saved states."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import *
from rstyle.engine.tiers import forced
from rstyle.rng import stream

KINDS = ["Mersenne-Twister", "L'Ecuyer-CMRG"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", [0, 1, -5, 2.9, 2**31 - 1])
def test_uniforms_are_rs(r, kind, seed):
    set_seed(seed, kind)
    assert list(runif(1300)[::100]) == list(
        r.value(f'set.seed({seed}, "{kind}"); runif(1300)[seq(1, 1300, 100)]')
    )


@pytest.mark.parametrize("kind", KINDS)
def test_changing_the_kind_seeds_it_from_the_old_one(r, kind):
    set_seed(3)
    assert list(RNGkind(kind)) == ["Mersenne-Twister", "Inversion", "Rejection"]
    assert RNGkind()[0] == kind
    assert list(runif(2)) == list(r.value(f'set.seed(3); RNGkind("{kind}"); runif(2)'))


@pytest.mark.parametrize("kind", KINDS)
def test_the_saved_state_is_rs_random_seed(r, kind):
    in_r = r.value(f'set.seed(9, "{kind}"); runif(700); .Random.seed')
    set_seed(9, kind)
    runif(700)
    assert list(get_rng_state()) == list(in_r)
    following = runif(700)
    set_seed(1, "default")
    set_rng_state(in_r)
    assert list(runif(700)) == list(following)


@pytest.mark.parametrize("tier", ["interpreted", "compiled"])
@pytest.mark.parametrize("words", [[1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 0], [-210] * 3 + [-22854] * 3])
def test_lecuyers_blocks_hold_the_published_recursions_at_every_step(tier, words):
    m1, m2 = 2**32 - 209, 2**32 - 22853
    x, y = [word % 2**32 for word in words[:3]], [word % 2**32 for word in words[3:]]
    set_rng_state([10407, *words])
    with forced(tier):
        for count in [1] * 200 + [50_000, 1]:
            assert [int(word) % 2**32 for word in get_rng_state()[1:]] == x[-3:] + y[-3:]
            expected = []
            for _ in range(count):
                x.append((1403580 * x[-2] - 810728 * x[-3]) % m1)
                y.append((527612 * y[-1] - 1370589 * y[-3]) % m2)
                expected.append(((x[-1] - y[-1]) % m1 or m1) * (1 / (m1 + 1)))
            assert np.atleast_1d(runif(count)).tolist() == expected


def test_a_leap_cannot_overflow():
    for weights in (stream._X_WEIGHTS, stream._Y_WEIGHTS):
        assert np.abs(weights).sum() < 2**31


@given(st.integers(-(2**63), 2**63 - 1), st.sampled_from([stream.MODULUS_1, stream.MODULUS_2]))
def test_any_64_bit_integer_is_reduced(number, modulus):
    assert stream._reduced(number, modulus) == number % modulus


@given(st.lists(st.integers(0, 400), max_size=5))
def test_calls_of_any_length_continue_one_stream(lengths):
    set_seed(4)
    pieces = [draw for n in lengths for draw in np.atleast_1d(rnorm(n))]
    set_seed(4)
    assert pieces == list(np.atleast_1d(rnorm(len(pieces))))


def test_without_a_seed_draws_differ():
    set_seed(None)
    first = runif(3)
    set_seed(None)
    assert list(runif(3)) != list(first)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rnorm(1e12), "'n' is 1e\\+12"),
        (lambda: set_seed(2**31), "'seed' must be an integer"),
        (lambda: set_seed(NA), "'seed' must be an integer"),
        (lambda: set_seed(1, "Wichmann-Hill"), "Wichmann-Hill"),
        (lambda: RNGkind("L'Ecuyer-CMRG", normal_kind="Box-Muller"), "Box-Muller"),
        (lambda: set_rng_state([1, 2]), "must start with the code"),
        (lambda: set_rng_state([10403, 2]), "must be the whole"),
        (lambda: set_rng_state([10403, 624] + [0] * 624), "not one that the generator can be in"),
    ],
)
def test_a_refusal_leaves_the_stream_as_it_was(call, message):
    before = get_rng_state()
    with pytest.raises(ValueError, match=message):
        call()
    assert list(get_rng_state()) == list(before)


def test_the_old_sampler_warns_and_stays_chosen():
    with pytest.warns(RWarning, match="non-uniform"):
        RNGkind(sample_kind="Rounding")
    set_seed(1)
    assert RNGkind()[2] == "Rounding"


def test_a_vector_asks_for_as_many_draws_as_it_is_long():
    assert [runif(n).size for n in ([7, 8, 9], [], [4], 2.9)] == [3, 0, 4, 2]


def test_counts_are_integers_unless_one_is_missing_or_huge():
    assert rpois(3, 2).dtype == np.int64
    assert rpois(3, 1e30).dtype == rpois(1, 1e30).dtype == np.float64
    with pytest.warns(RWarning, match="NAs produced"):
        assert list(is_na(rpois(2, c(1, -1)))) == [False, True]
    with pytest.warns(RWarning, match="NAs produced"):
        assert all(is_na(rnorm(2, [])))
