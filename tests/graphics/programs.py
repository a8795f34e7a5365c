"""Running a whole program, and looking at the files that it leaves."""

import os
import re
import subprocess
import sys
from pathlib import Path

import rstyle


def environment(**variables):
    """One in which another Python finds this copy of rstyle, from any folder."""
    paths = filter(None, [str(Path(rstyle.__file__).parents[1]), os.environ.get("PYTHONPATH")])
    return os.environ | {"PYTHONPATH": os.pathsep.join(paths)} | variables


def run_python(script, *options, **variables):
    """Run the script from a file, which a spawned worker needs, and remove the file."""
    Path("script.py").write_text(script)
    command = [sys.executable, "-W", "error", *options, "script.py"]
    done = subprocess.run(command, capture_output=True, text=True, env=environment(**variables), timeout=120)
    os.remove("script.py")
    return done


def pdf_pages(file):
    content = Path(file).read_bytes()
    assert content.endswith(b"%%EOF\n")
    return len(re.findall(rb"/Type /Page\b", content))
