"""The interpreter and the compiler give the same bits.

Compiling every kernel takes minutes on a cold cache, so all but a few wait for `--every-kernel`.
"""

import random
import warnings

import numpy as np
import pytest

from rstyle import RWarning, runif, set_seed
from rstyle.engine.tiers import forced
from tests.laws.families import FAMILIES, Law
from tests.laws.strategies import ABSURD, MODES

pytestmark = pytest.mark.compiles

ALWAYS = {"dnorm", "qgamma", "pbinom", "rbeta", "dchisq(ncp)"}


def cases(letters):
    return [
        pytest.param(f, letter, id=letter + f.name)
        for f in FAMILIES
        for letter in f.letters
        if letter in letters
    ]


@pytest.fixture(autouse=True)
def only_a_few_by_default(request, family, letter):
    if letter + family.name not in ALWAYS and not request.config.getoption("--every-kernel"):
        pytest.skip("needs --every-kernel")


def in_both_tiers(compute):
    for tier in ("interpreted", "compiled"):
        with forced(tier), warnings.catch_warnings(action="ignore", category=RWarning):
            result = compute()
            # NumPy 2.0's assertions compare with `==`, which on a Vector gives NA for a NaN.
            yield np.asarray(result) if isinstance(result, np.ndarray) else result


def many_laws(family, generator, count, absurd):
    """One law with vectors for parameters, of which the share `absurd` are floats that no user brings."""
    laws = [family.draw(generator) for _ in range(count)]
    spoil = lambda value: generator.choice(ABSURD) if generator.random() < absurd else value
    return Law(family, {key: [spoil(law.parameters[key]) for law in laws] for key in family.ranges})


@pytest.mark.parametrize(("family", "letter"), cases("dpq"))
def test_both_tiers_give_the_same_values(family, letter):
    generator = random.Random(family.name)
    law = many_laws(family, generator, 40, absurd=0 if family.has_size_limit else 0.15)
    log_ps = -(np.geomspace(1e-20, 3000, 20).repeat(2) ** np.resize([1, 0.1], 40))
    with forced("interpreted"), warnings.catch_warnings(action="ignore", category=RWarning):
        xs = law.q(log_ps, log_p=True)
    for mode in [{"log": False}, {"log": True}] if letter == "d" else MODES:
        argument = xs if letter != "q" else log_ps if mode["log_p"] else np.exp(log_ps)
        np.testing.assert_array_equal(*in_both_tiers(lambda a=argument, m=mode: getattr(law, letter)(a, **m)))


@pytest.mark.parametrize(("family", "letter"), cases("r"))
def test_both_tiers_give_the_same_draws_and_leave_the_same_stream(family, letter):
    law = many_laws(family, random.Random(family.name), 40, absurd=0)

    def draws():
        set_seed(1)
        return np.append(law.r(400), runif(1))

    np.testing.assert_array_equal(*in_both_tiers(draws))
