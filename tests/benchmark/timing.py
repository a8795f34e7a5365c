"""Timing one piece of work in rstyle, in R and in SciPy, on the same data, in one run."""

import linecache
import textwrap
import timeit
import warnings
from dataclasses import dataclass, field, replace
from pathlib import Path
from time import perf_counter

import numpy as np
from scipy import special, stats

import rstyle
from rstyle.engine.tiers import forced
from rstyle.engine.vector_methods import CALLS_PER_CHARGE
from rstyle.translate import translate

ROUNDS = 3
SECONDS_PER_ROUND = 0.01
SECONDS_FOR_ONE_ROUND = 0.5  # work this long is timed once

R_TIMER = """
{setup}
work <- compiler::cmpfun(function(times) for (turn in seq_len(times)) {{ {code} }})
clock <- function(times) {{ began <- Sys.time(); work(times); as.numeric(Sys.time() - began, "secs") }}
times <- 1
while ((best <- clock(times)) < {seconds}) times <- times * 4
if (best < {enough}) for (again in seq_len({rounds} - 1)) best <- min(best, clock(times))
best / times
"""


@dataclass
class Case:
    group: str
    name: str
    python: str
    r: str
    scipy: list[str] = field(default_factory=list)
    """Routes through SciPy or NumPy; the fastest counts."""
    data: dict = field(default_factory=dict)
    python_setup: str = ""
    r_setup: str = ""
    scipy_data: dict = field(default_factory=dict)
    seconds_to_warm: float = 0.0
    """For work whose function has to become hot."""


def translated(case):
    """The same case, with the translation of its R code in place of the Python written by hand."""
    given = [
        f"{name} <- " + (f"as.numeric(get('given_{name}'))" if np.ndim(value) else repr(float(value)))
        for name, value in case.data.items()
    ]
    python = translate("\n".join([*given, case.r_setup, "for (turn in 1:2) {", case.r, "}"]))
    setup, _, work = python.partition("for turn in range(1, 3):\n")
    data = {f"given_{name}": value for name, value in case.data.items()}
    return replace(case, python_setup=setup, python=textwrap.dedent(work), data=data)


def best_seconds(code, names):
    """The best of a few rounds, each long enough for the clock."""
    timer, times = timeit.Timer(code, f"global {', '.join(names)}", globals=names), 1
    while (first := timer.timeit(times)) < SECONDS_PER_ROUND:
        times *= 4
    again = timer.repeat(ROUNDS - 1, times) if first < SECONDS_FOR_ONE_ROUND else []
    return min([first, *again]) / times


def time_rstyle(case):
    names = {name: getattr(rstyle, name) for name in rstyle.__all__} | case.data
    # As for a notebook's cell, the source is kept where hot functions are read from.
    filename = f"<{case.group}: {case.name}>"
    linecache.cache[filename] = 0, None, case.python_setup.splitlines(keepends=True), filename
    exec(compile(case.python_setup, filename, "exec"), names)
    with forced("compiled"):  # the state that long or repeated work reaches by itself
        exec(case.python, names)
        for _ in range(CALLS_PER_CHARGE):  # after which a Vector's methods are compiled too
            rstyle.c(1, 2)[0]
        warm = perf_counter() + case.seconds_to_warm
        while perf_counter() < warm:
            exec(case.python, names)
        return best_seconds(case.python, names)


def time_scipy(case):
    names = {"np": np, "special": special, "stats": stats, "rng": np.random.default_rng(1)}
    names |= case.data | case.scipy_data
    with warnings.catch_warnings(action="ignore"):
        return min((best_seconds(code, names) for code in case.scipy), default=None)


def time_r(case, r):
    setup = []
    for name, value in case.data.items():
        np.asarray(value, dtype=float).tofile(Path(r.folder.name, name))
        setup.append(f'{name} <- readBin("{name}", "double", {np.size(value)})')
    setup = "\n".join([*setup, case.r_setup])
    return r.value(
        R_TIMER.format(
            setup=setup, code=case.r, seconds=SECONDS_PER_ROUND, rounds=ROUNDS, enough=SECONDS_FOR_ONE_ROUND
        )
    )[0]
