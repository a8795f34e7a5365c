"""Machine code is compiled once, by whichever process needs it first, and then loads without numba."""

import shutil
import signal

import pytest

from tests.engine.processes import PACKAGE, output, posix, start

pytestmark = pytest.mark.compiles
DRAW = "import sys; from rstyle import *; set_seed(1); print(runif(2e6)[-1], 'numba' in sys.modules)"


def compiled(code, cache, **settings):
    return start(code, **{"NUMBA_CACHE_DIR": str(cache), "RSTYLE_TIER": "compiled", **settings})


def entries(cache):
    return {file: file.read_bytes() for file in sorted(cache.rglob("*.code"))}


def test_of_processes_that_start_cold_together_one_compiles(r, tmp_path):
    expected = r.value("set.seed(1); runif(2e6)[2e6]")[0]
    draws, used_numba = zip(*map(output, [compiled(DRAW, tmp_path) for _ in range(3)]), strict=True)
    assert list(map(float, draws)) == [expected] * 3
    assert sorted(used_numba) == ["False", "False", "True"]


def test_every_kind_of_code_loads_without_numba():
    code = """
        import sys
        from rstyle import *

        set_seed(1)
        x = c(1.5, 2)
        print(runif(3000)[-1], runif(1), dunif(0.5), dunif(0.5), sum(x), sample(9)[0])
        print([(x + 1)[0] for _ in range(200)][-1], "numba" in sys.modules)
        try:
            sample(5, 10)
        except ValueError as error:
            print(error)
        print(jit(lambda: runif(3)[2])())  # numba can still be imported, and shares its runtime
    """
    expected = output(start(code, RSTYLE_TIER="interpreted"))
    output(start(code, RSTYLE_TIER="compiled"))
    assert output(start(code, RSTYLE_TIER="compiled", PYTHONWARNINGS="error")) == expected


def test_code_for_another_processor_is_not_used(tmp_path):
    expected = output(compiled(DRAW, tmp_path))
    # An old LLVM already calls a new processor "generic", so its features are taken away too.
    pretence = (
        "from llvmlite import binding; binding.get_host_cpu_name = lambda: 'generic'; "
        "binding.get_host_cpu_features = binding.FeatureMap; "
    )
    assert output(compiled(pretence + DRAW, tmp_path)) == expected
    assert len(entries(tmp_path)) == 2


def test_no_folder_need_be_writable(r, tmp_path):
    # A file where each cache folder would go stops even root.
    shutil.copytree(PACKAGE, tmp_path / "rstyle", ignore=shutil.ignore_patterns("__pycache__"))
    for package in list(tmp_path.rglob("__init__.py")):
        package.with_name("__pycache__").touch()
    blocked = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], str(tmp_path / "rstyle/__pycache__"))
    draw, used_numba = output(compiled(DRAW, "", PYTHONPATH=str(tmp_path), PYTHONWARNINGS="error", **blocked))
    assert (float(draw), used_numba) == (r.value("set.seed(1); runif(2e6)[2e6]")[0], "True")
    assert not entries(tmp_path)


def test_a_damaged_cache_is_rebuilt(tmp_path):
    code = "from rstyle import *; set_seed(1); print(runif(2e6)[-1], dunif(numeric(2000))[-1])"
    expected, sound = output(compiled(code, tmp_path)), entries(tmp_path)
    (first, one), (second, other) = sound.items()
    damaged = {first: one[:200] + bytes(512) + one[712:], second: other[:100]}
    for file, content in damaged.items():
        file.write_bytes(content)
    assert output(compiled(code, tmp_path)) == expected
    assert entries(tmp_path).keys() == sound.keys()
    assert not entries(tmp_path).items() & damaged.items()


# Work is charged by hand, so that nothing depends on the machine's speed.
ASK = """
import os, sys, time
from rstyle.distributions.unif import _runif as sampler
from rstyle.engine.compiler import background

background.processor_count = lambda: 2
sampler._loop.charge(0.15)
is_ready = bool(sampler._loop.due())
"""


def test_another_process_compiles_while_this_one_goes_on(tmp_path):
    code = """
while not sampler._loop.due(0.01):
    time.sleep(0.01)
print(is_ready, "numba" in sys.modules)
"""
    assert output(start(ASK + code, NUMBA_CACHE_DIR=str(tmp_path))) == ["False", "False"]


def test_long_work_waits_and_so_does_work_that_nobody_else_compiles(tmp_path):
    long = "print(is_ready or bool(sampler._loop.due(2.0, can_switch=True)), bool(sampler._loop.due(2.0)))"
    alone = "background._stop(); sampler._loop.charge(2.0); print(is_ready, bool(sampler._loop.due()))"
    for folder, code in enumerate([long, alone]):
        assert output(start(ASK + code, NUMBA_CACHE_DIR=str(tmp_path / str(folder)))) == ["False", "True"]


def test_a_script_too_short_for_the_compiler_fills_the_cache_when_run_again(tmp_path):
    runs = [output(start(ASK + "print(is_ready)", NUMBA_CACHE_DIR=str(tmp_path))) for _ in range(3)]
    assert runs == [["False"], ["False"], ["True"]]
    assert [file.suffix for file in tmp_path.rglob("*.*")] == [".code"]


@posix
@pytest.mark.parametrize("ending", ["", "raise KeyboardInterrupt", f"os.kill(os.getpid(), {signal.SIGTERM})"])
def test_the_other_process_ends_with_this_one(tmp_path, ending):
    # It is made to share this one's output, so that reading that to its end waits for both.
    sharing, report = (
        "import subprocess; subprocess.DEVNULL = 1",
        "print(background._process.pid, flush=True)",
    )
    code = "\n".join([sharing, ASK, report, ending])
    process = start(code, NUMBA_CACHE_DIR=str(tmp_path))
    assert process.communicate(timeout=120)[0].strip().isdigit()
    assert not entries(tmp_path)
