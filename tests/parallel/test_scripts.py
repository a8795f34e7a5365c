"""Whole programs, with no `if __name__ == "__main__"` to guard them."""

import signal
import subprocess
import sys
import time

import psutil
import pytest

from rstyle.translate.pipeline import translated
from rstyle.translate.running import run_script

START = """
import os, sys, time
import joblib
from rstyle import *
from rstyle.parallel import *
joblib.parallel_config(n_jobs=2)
"""


def python(tmp_path, code):
    (script := tmp_path / "study.py").write_text(START + code)
    return subprocess.Popen(
        [sys.executable, script], cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def test_the_top_of_a_script_runs_once(tmp_path):
    code = """
print("top"); x = c(1, 2, 4); y = c(1, 3, 4)
def slope(_): return coef(lm("y ~ x"))[1], os.getpid() != parent
parent = os.getpid()
print_(unlist(future_lapply(range(2), slope)))
"""
    assert python(tmp_path, code).communicate() == ("top\n[1] 0.9285714 1.0000000 0.9285714 1.0000000\n", "")


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there")
def test_ctrl_c_leaves_no_process_behind(tmp_path):
    code = "future_lapply(range(4), lambda i: (open('begun', 'w').close(), time.sleep(600)))"
    with python(tmp_path, code) as process:
        while not (tmp_path / "begun").exists() and process.poll() is None:
            time.sleep(0.02)
        children = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1].rstrip().endswith("KeyboardInterrupt")

    def is_alive(child):
        try:
            return child.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 20
    while any(map(is_alive, children)) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert len(children) >= 2 and not any(map(is_alive, children))


def test_an_error_shows_the_line_of_r(capsys):
    code = "f <- function(i) {\n  if (i == 2) stop('no root')\n}\nfuture.apply::future_lapply(1:3, f)"
    assert run_script(translated(code, "study.R"), "study.R") == 1
    assert capsys.readouterr().err.splitlines()[:2] == [
        "study.R:2: Error: no root (in element 2)",
        "    if (i == 2) stop('no root')",
    ]
