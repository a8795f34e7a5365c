"""Lessons on models, which print what R does."""

from pathlib import Path

import pytest

from tests.translate.running import programs_in, script_output

PROGRAMS = programs_in(Path(__file__).with_name("programs"))


@pytest.mark.parametrize("title", PROGRAMS)
def test_prints_what_r_does(title, r, capsys):
    assert script_output(PROGRAMS[title], capsys) == r.text(PROGRAMS[title])
