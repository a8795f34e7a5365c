"""Generated formulas and designs print what R prints."""

import re

import pytest

from tests.models.designs import program
from tests.oracle import RError
from tests.translate.running import printed_with_labels

NUMBER = re.compile(r"-?\d+\.(\d+)(?:e([-+]\d+))?")


def assert_same_but_for_ties(found, expected):
    """A number that lies half-way between two printed ones may round either way."""
    assert NUMBER.sub("#", found) == NUMBER.sub("#", expected)
    for ours, theirs in zip(NUMBER.finditer(found), NUMBER.finditer(expected), strict=True):
        last_place = 10.0 ** (int(theirs[2] or 0) - len(theirs[1]))
        assert abs(float(ours[0]) - float(theirs[0])) < 1.5 * last_place


def check(seed, r):
    try:
        expected = r.text(code := program(seed))
    except RError:
        with pytest.raises(ValueError, match="NA/NaN"):
            printed_with_labels(code)
    else:
        assert_same_but_for_ties(printed_with_labels(code), expected)


@pytest.mark.parametrize("seed", range(9))
def test_against_recordings(seed, r):
    check(seed, r)


@pytest.mark.parametrize("seed", range(9, 309))
def test_against_live_r(seed, live_r):
    check(seed, live_r)
