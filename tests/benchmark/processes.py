"""What only a new process shows: start-up, a cold cache, peak memory, and whole tutorials."""

import os
import subprocess
import sys
import tempfile
import textwrap
import time
from pathlib import Path

import numpy as np

from tests.benchmark.short_scripts import KINDS
from tests.oracle import PACKAGES_RSCRIPT, RSCRIPT

ROOT = Path(__file__).parents[2]

PEAK_MEMORY = """
from pathlib import Path
from rstyle import *

def kilobytes(field):
    return int(Path("/proc/self/status").read_text().split(field)[1].split()[0])

rbeta(1e6, 2.5, 8.5)
before = kilobytes("VmRSS:")
x = rbeta(1e7, 2.5, 8.5)
print((kilobytes("VmHWM:") - before) * 1024 / x.nbytes)
"""

MODEL_MEMORY = """
n <- 1e6
d <- data.frame(matrix(rnorm(9 * n), n))
d$y <- as.numeric(runif(n) < plogis(d$X1))
fit <- {}
cat(gsub("[^0-9]", "", grep("VmHWM", readLines("/proc/self/status"), value = TRUE)))
"""


def run(command, folder, cache):
    environment = os.environ | {"NUMBA_CACHE_DIR": cache, "PYTHONPATH": str(ROOT), "MPLBACKEND": "Agg"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    began = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True, text=True)
    return time.perf_counter() - began, done.stdout


def short_scripts(rounds=5):
    """Markdown rows of whole short scripts with a warm cache, in multiples of R's time."""
    yield "| a short script with | R | target | `rstyle run` | written in Python |\n|---|--:|--:|--:|--:|"
    commands = (
        [RSCRIPT, "short.R"],
        [sys.executable, "-m", "rstyle", "run", "short.R"],
        [sys.executable, "short.py"],
    )
    with tempfile.TemporaryDirectory() as folder:

        def best_times(r, python):
            Path(folder, "short.R").write_text(textwrap.dedent(r))
            Path(folder, "short.py").write_text("from rstyle import *" + textwrap.dedent(python))
            times = [[run(command, folder, folder)[0] for command in commands] for _ in range(rounds)]
            return np.min(times, axis=0)

        for kind, (scripts, target) in KINDS.items():
            times = np.array([best_times(*script) for script in scripts])
            ratios = (times[:, 1:] / times[:, :1]).T
            spans = " | ".join(f"{min(each):.1f} to {max(each):.1f}" for each in ratios)
            yield f"| {kind} | {times[:, 0].mean():.2f} s | at most {target} | {spans} |"


def model_memory():
    """Markdown rows of the peak memory of a whole process that fits ten columns to a million rows."""
    yield "| peak memory, a million rows | R | rstyle |\n|---|--:|--:|"
    fits = "NULL", "summary(lm(y ~ ., d))", "anova(lm(y ~ ., d))", "summary(glm(y ~ ., binomial, d))"
    commands = [RSCRIPT, "fit.R"], [sys.executable, "-m", "rstyle", "run", "fit.R"]
    with tempfile.TemporaryDirectory() as folder:
        for fit in fits:
            Path(folder, "fit.R").write_text(MODEL_MEMORY.format(fit))
            run(commands[1], folder, folder)  # so that the compiler's memory is not counted
            peaks = " | ".join(
                f"{int(run(command, folder, folder)[1]) / 1024:.0f} MB" for command in commands
            )
            yield f"| {'the data alone' if fit == 'NULL' else f'`{fit}`'} | {peaks} |"


def report():
    """Markdown rows of (work, first run, second run, the best later one, R), from an empty cache."""
    yield "| a new process that runs | cold cache | second run | later runs | R |\n|---|--:|--:|--:|--:|"
    with tempfile.TemporaryDirectory() as folder:

        def row(label, python, r, rounds, rscript=RSCRIPT):
            with tempfile.TemporaryDirectory() as cache:
                cold, second, *warm = (
                    run([sys.executable, *python], folder, cache)[0] for _ in range(rounds + 2)
                )
            in_r = f"{min(run([rscript, *r], folder, '')[0] for _ in range(rounds)):.2f} s" if r else ""
            return f"| {label} | {cold:.2f} s | {second:.2f} s | {min(warm):.2f} s | {in_r} |"

        yield row("`import scipy.stats`", ["-c", "import scipy.stats"], None, 5)
        for code in ("pbeta(0.5, 3, 9)", "x = rbeta(1e7, 2.5, 8.5)", "x = qgamma(runif(1e6), 2.5)"):
            yield row(f"`{code}`", ["-c", f"from rstyle import *; {code}"], ["-e", code], 5)
        from tests.tutorials.columns import TUTORIALS, needs_packages, r_column

        for tutorial in TUTORIALS:
            rscript = PACKAGES_RSCRIPT if needs_packages(tutorial) else RSCRIPT
            Path(folder, "column.R").write_text(r_column(tutorial), "utf-8")
            yield row(f"tutorials/{tutorial.name}", [tutorial], ["column.R"] if rscript else None, 2, rscript)
        ratio = float(run([sys.executable, "-c", PEAK_MEMORY], folder, folder)[1])
        yield f"\n`rbeta(1e7, 2.5, 8.5)` raises peak memory by {ratio:.2f} times the size of its result."
