"""Programs of the kind that textbooks teach with, which print what R does."""

from pathlib import Path

import pytest

from tests.translate.running import programs_in, script_output

PROGRAMS = programs_in(Path(__file__).with_name("programs"))


@pytest.mark.parametrize("title", PROGRAMS)
def test_prints_what_r_does(title, r, capsys, tmp_path, monkeypatch):
    expected = r.text(PROGRAMS[title])
    monkeypatch.chdir(tmp_path)
    assert script_output(PROGRAMS[title], capsys) == expected
