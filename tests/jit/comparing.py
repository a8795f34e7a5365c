"""Running code with automatic compilation on and off, and recording all that a user could see of it."""

import contextlib
import io
import itertools
import linecache
import traceback
import warnings
import zlib
from unittest import mock

import numpy as np

import rstyle
from rstyle.jit.auto import hot, loops
from rstyle.jit.auto.runner import Runner
from rstyle.rng.state import STREAM
from rstyle.values.rlist import RList

LIBRARY = {name: getattr(rstyle, name) for name in rstyle.__all__} | {loops.HOOK: hot.turns}
_numbers = itertools.count()


def compiled(python, translated=True):
    """The code, with its source known, as `rstyle run` compiles it or else as Python does."""
    name = f"<script {next(_numbers)}>"
    linecache.cache[name] = len(python), None, python.splitlines(keepends=True), name
    return loops.compile_translation(python, name) if translated else compile(python, name, "exec")


def exactly(value):
    """A value's type, storage, attributes and bits."""
    if isinstance(value, RList | list):
        return type(value), repr(value), [exactly(item) for item in value]
    if (
        isinstance(value, np.ndarray | np.generic | float)
        and not (array := np.asarray(value)).dtype.hasobject
    ):
        notes = getattr(value, "_type", None), repr(getattr(value, "_attributes", None))
        return type(value), array.dtype, array.shape, notes, repr(array.tolist()), array.tobytes("F")
    return type(value), "a function" if callable(value) else repr(value)


@contextlib.contextmanager
def handing_over(mode):
    """Gives a list of how many turns the machine takes in each run."""
    counts, run = [], Runner.run

    def counted(*arguments):
        outcome = run(*arguments)
        counts.append(outcome.done)
        return outcome

    with mock.patch.object(hot, "mode", mode), mock.patch.object(Runner, "run", counted):
        yield counts


def observed(code, variables):
    """What the code prints, warns of and raises, and how it leaves the variables and the random stream."""
    names, failure = LIBRARY | variables, None
    with contextlib.redirect_stdout(io.StringIO()) as output, warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always")
        try:
            exec(code, names)
        except Exception as error:
            lines = [
                line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_globals is names
            ]
            failure = type(error), str(error), lines
    left = {name: exactly(names[name]) for name in names.keys() - LIBRARY.keys() if name[0] != "_"}
    said = [(str(warning.message), warning.lineno) for warning in heard]
    return {
        "output": output.getvalue(),
        "warnings": said,
        "error": failure,
        "stream": zlib.crc32(STREAM),
    } | left


def check(python, translated=True, mode="always"):
    """Fail unless the code does the same on and off. Gives what it did, and the machine's count of turns."""
    plain, code = compiled(python, translated=False), compiled(python, translated)
    with handing_over("off"):
        rstyle.set_seed(1)
        expected = observed(plain, {})
    with handing_over(mode) as counts:
        rstyle.set_seed(1)
        found = observed(code, {})
    for name in found.keys() | expected.keys():
        assert found.get(name) == expected.get(name), (
            f"{name}: {found.get(name)}, not {expected.get(name)}\n{python}"
        )
    return expected, sum(counts)
