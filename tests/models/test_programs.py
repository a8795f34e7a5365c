"""Lessons on models, which print what R does."""

from pathlib import Path

import pytest

from tests.translate.running import printed_with_labels, programs_in

PROGRAMS = programs_in(Path(__file__).with_name("programs"))


@pytest.mark.parametrize("title", PROGRAMS)
def test_prints_what_r_does(title, r):
    assert printed_with_labels(PROGRAMS[title]) == r.text(PROGRAMS[title])
