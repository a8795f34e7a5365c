"""Running code in a new Python process."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import rstyle

PACKAGE = Path(rstyle.__file__).parent
posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")


def start(code, **settings):
    """Start a file, or some code, with these settings in its environment."""
    environment = {**os.environ, "PYTHONPATH": str(PACKAGE.parent), "RSTYLE_TIER": "auto", **settings}
    arguments = [code] if isinstance(code, Path) else ["-P", "-c", textwrap.dedent(code)]
    return subprocess.Popen([sys.executable, *arguments], env=environment, stdout=subprocess.PIPE, text=True)


def output(process):
    try:
        printed = process.communicate(timeout=120)[0]
    finally:
        process.kill()
    assert process.returncode == 0
    return printed.split()
