"""Programs of the kind that textbooks teach with, which print what R does. Each starts at a `## title`."""

import re
from pathlib import Path

import pytest

from rstyle.translate.pipeline import translated
from rstyle.translate.running import run_script

PROGRAMS = {
    f"{file.stem}: {title}": code
    for file in sorted(Path(__file__).with_name("programs").glob("*.R"))
    for title, code in re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)", file.read_text("utf-8"), re.MULTILINE)
}


@pytest.mark.parametrize("title", PROGRAMS)
@pytest.mark.filterwarnings("ignore::rstyle.RWarning")
def test_prints_what_r_does(title, r, capsys, tmp_path, monkeypatch):
    expected = r.text(PROGRAMS[title])
    monkeypatch.chdir(tmp_path)
    translation = translated(PROGRAMS[title], "program.R")
    assert [refusal.message for refusal in translation.refusals] == []
    status, output = run_script(translation, "program.R"), capsys.readouterr()
    assert status == 0, output.err
    assert output.out == expected
