"""Each line of a package's R file prints what R prints. The first sets the scene for the others."""

from pathlib import Path

import pytest

from rstyle.translate.pipeline import translated
from rstyle.translate.running import execute

LINES = {
    package: Path(__file__).with_name(f"{package}.R").read_text("utf-8").splitlines()
    for package in ("coda", "MASS", "mvtnorm", "MCMCpack", "boot", "splines")
}


@pytest.mark.filterwarnings("ignore::rstyle.RWarning")
@pytest.mark.parametrize(
    ("package", "line"), [(package, line) for package in LINES for line in range(2, len(LINES[package]) + 1)]
)
def test_prints_as_in_r(package, line, packages_r, capsys):
    code = f"{LINES[package][0]}\n{LINES[package][line - 1]}"
    translation = translated(code, "script.R")
    assert not translation.refusals
    execute(translation, "script.R", {})
    assert capsys.readouterr().out == packages_r.text(code)
