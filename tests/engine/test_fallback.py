"""Whatever is wrong with the compiler, the interpreter gives the same results, with one warning."""

import tomllib
import uuid
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from rstyle import *
from rstyle.engine.tiers import forced
from tests.engine.processes import output, start

WORK = """
def walk(steps):
    position = 0.0
    for _ in range(steps):
        position += runif(1)
    return position

set_seed(1)
results = [runif(1), runif(1), runif(3000)[-1], sample(50)[0], dunif(0.5), decorated(walk)(9), runif(1)]
"""
# Each fault, and the words that its warning must have.
FAULTS = {
    "numba is missing": ("sys.modules['numba'] = None", "ModuleNotFoundError"),
    "numba refuses this NumPy": ("import numpy; numpy.__version__ = '9.0.0'", "NumPy"),
    "a class has moved": (
        "import numba.core.codegen as codegen; del codegen.JITCodeLibrary",
        "JITCodeLibrary",
    ),
    "a function that compiling calls has moved": (
        "import rstyle.engine.compiler.intrinsics as intrinsics; intrinsics.cgutils = None",
        "NoneType",
    ),
    "objects are laid out otherwise": (
        "import rstyle.engine.compiler.entries as entries; entries.DATA += 1",
        "short",
    ),
    "a method that @jit overrides has moved": (
        "from numba.core.lowering import Lower; del Lower.lower_print",
        "lower_print",
    ),
    "a function that @jit calls has moved": (
        "from rstyle.jit.compiler import signals; signals.cgutils = None",
        "@jit",
    ),
}


@pytest.mark.compiles
@pytest.mark.parametrize("fault", FAULTS)
def test_the_interpreter_takes_over(fault, tmp_path):
    damage, reason = FAULTS[fault]
    unseen = WORK.replace(
        "def walk(steps):", f"def walk(steps, unused={uuid.uuid4().hex!r}):"
    )  # by any cache
    code = f"""
import sys, warnings
from rstyle import *
{damage}
decorated = jit
with warnings.catch_warnings(record=True, action="always") as caught:
    exec({unseen!r})
(warning,) = caught
print(*results, warning.category.__name__, warning.filename, warning.message)
"""
    cold = {} if "@jit" in fault or "laid out" in fault else {"NUMBA_CACHE_DIR": str(tmp_path)}
    printed = output(start(code, RSTYLE_TIER="compiled", **cold))
    names = globals() | {"decorated": lambda function: function}
    with forced("interpreted"):
        exec(WORK, names)
    assert printed[:9] == [*map(str, names["results"]), "RuntimeWarning", "<string>"]
    assert reason in " ".join(printed[9:])


@pytest.mark.parametrize("first", ["rnorm(2e4)", "sample(2e4)", "jit(lambda: rnorm(1))()"])
def test_whichever_work_first_needs_numba_does_without(first):
    code = f"""
        import sys, warnings
        from rstyle import *
        from rstyle.engine import tiers

        sys.modules["numba"], tiers.SECONDS_TO_IMPORT = None, 0.001
        with warnings.catch_warnings(record=True, action="always") as caught:
            {first}
            print(len(caught))
            set_seed(1)
            print(round([rnorm(1) for _ in range(2000)][0], 4), len(caught))
    """
    assert output(start(code)) == ["1", "-0.6265", "1"]


@pytest.mark.compiles
@pytest.mark.parametrize("word", ["TYPE", "VALUE", "DATA", "DIMENSIONS", "SHAPE", "STRIDES", "DTYPE"])
def test_the_probe_notices_any_word_out_of_place(monkeypatch, word):
    from rstyle.engine.compiler import entries

    assert entries._is_laid_out_as_assumed()
    monkeypatch.setattr(entries, word, getattr(entries, word) - 1)
    assert not entries._is_laid_out_as_assumed()


@pytest.mark.parametrize(
    ("system", "machine", "python", "newest_wheel"),
    [
        ("linux", "x86_64", "3.11", "0.68.1"), ("linux", "aarch64", "3.15", "0.68.1"),
        ("darwin", "arm64", "3.14", "0.68.1"), ("win32", "AMD64", "3.12", "0.68.1"),
        ("win32", "ARM64", "3.12", "0.68.1"), ("darwin", "x86_64", "3.13", "0.62.1"),
        ("darwin", "x86_64", "3.14", None), ("win32", "ARM64", "3.11", None),
        ("linux", "armv7l", "3.11", None), ("linux", "x86_64", "3.16", None),
        ("emscripten", "wasm32", "3.13", None), ("freebsd14", "amd64", "3.11", None),
    ],
)  # fmt: skip
def test_pip_asks_for_numba_only_where_it_has_a_wheel(system, machine, python, newest_wheel):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    platform = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    needs = map(Requirement, project["dependencies"])
    wanted = [need.specifier for need in needs if need.name == "numba" and need.marker.evaluate(platform)]
    chosen = [next(versions.filter(["0.68.1", "0.63.0", "0.62.1"])) for versions in wanted]
    assert chosen == ([newest_wheel] if newest_wheel else [])
