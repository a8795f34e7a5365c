"""A `@jit` function's machine code serves later processes, and is never stale."""

import os
import subprocess
import sys
from pathlib import Path

from rstyle import jit
from rstyle.engine.compiler import cache
from rstyle.jit.compiler import saved

SCRIPT = """
import sys
from rstyle import *
from rstyle.jit import running

compile_entry = running.compile_entry
running.compile_entry = lambda *arguments: print("compiling") or compile_entry(*arguments)
shift, counts = float(sys.argv[1]), c(a=0, b=0)

def helper(x):
    return x + shift * 1

def simulate(place):
    draws = rpois(3, 4)
    counts[place] = sample(5, 1) + helper(median(draws))
    return list_(draws=draws, counts=counts)

for function in simulate, jit(simulate):
    set_seed(1)
    print(repr(function(0)).split())
try:
    function(2)
except IndexError as error:
    print(error.__notes__[0].split()[3:5])
"""


def test_a_later_process_loads_the_code_unless_it_has_changed(tmp_path):
    def run(script, shift):
        (tmp_path / "a.py").write_text(script)
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
        command = [sys.executable, str(tmp_path / "a.py"), shift]
        plain, *notes, compiled, line = subprocess.check_output(
            command, env=environment, text=True
        ).splitlines()
        assert compiled == plain and line == "['line', '15']"
        return notes, plain

    assert (first := run(SCRIPT, "1"))[0] == ["compiling"]
    notes, shifted = run(SCRIPT, "2")
    assert notes == [] and shifted != first[1]
    assert run(SCRIPT.replace("shift * 1", "shift * 2"), "1") == (["compiling"], shifted)


def test_only_the_newest_entries_are_kept(tmp_path, monkeypatch):
    for age, name in enumerate(["kernel", "jit_old", "jit_recent"]):
        (tmp_path / f"{name}.code").touch()
        os.utime(tmp_path / f"{name}.code", (10**9 + age, 10**9 + age))
    monkeypatch.setattr(cache, "folder", lambda: tmp_path)
    monkeypatch.setattr(saved, "_MOST_ENTRIES", 2)
    assert jit(lambda x: x + 1)(1) == 2
    names = {file.stem for file in tmp_path.glob("*.code")}
    assert {"kernel", "jit_recent"} < names and "jit_old" not in names
