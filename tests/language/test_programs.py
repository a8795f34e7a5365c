"""Programs of the kind that textbooks teach with, which print what R does."""

from pathlib import Path

import pytest

from tests.translate.running import printed_with_labels, programs_in

PROGRAMS = programs_in(Path(__file__).with_name("programs"))


@pytest.mark.parametrize("title", PROGRAMS)
def test_prints_what_r_does(title, r, tmp_path, monkeypatch):
    expected = r.text(PROGRAMS[title])
    monkeypatch.chdir(tmp_path)
    assert printed_with_labels(PROGRAMS[title]) == expected
