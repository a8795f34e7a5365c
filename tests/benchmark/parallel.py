"""A simulation on every core, beside `replicate` and R's `future_replicate`; and the cost of an element.

python -m tests.benchmark.parallel [--seconds 10]
"""

import argparse
import math
import sys
import tempfile
from pathlib import Path

from rstyle.engine.threads import thread_count
from tests.benchmark.whole_programs import timed
from tests.oracle import PACKAGES_RSCRIPT

STUDIES = {
    "coverage of t.test": "ci <- t.test(rexp(20))$conf.int; ci[1] < 1 && 1 < ci[2]",
    "coverage, compiled": "x <- rexp(1000); abs(mean(x) - 1) < 1.96 * sd(x) / sqrt(1000)",
    "bootstrap of a median": "x <- rgamma(50, 2); sd(replicate(200, median(sample(x, replace = TRUE))))",
}
ELEMENTS = 100_000
TINY = """
import joblib
from rstyle import *
from rstyle.parallel import *
pair = c(estimate=1.5, error=0.5)
with joblib.parallel_config(n_jobs=2):
    {}
"""
TINY_JOBS = [
    "future_replicate({}, lambda: 1.0)",
    "future_replicate({}, lambda: pair.copy(), simplify=False)",
    "future_sapply(seq(1, {}), lambda i: i + 1, future_seed=True)",
    "mclapply(seq(1, {}), lambda i: i + 1)",
]


def _script(folder, study, count, is_parallel):
    start = "suppressMessages(library(future.apply)); plan(multisession)\n" * is_parallel
    path = Path(folder, "study.R")
    path.write_text(f"{start}set.seed(1)\nmean({'future_' * is_parallel}replicate({count}, {{ {study} }}))\n")
    return path


def _ours(*script):
    return timed([sys.executable, "-m", "rstyle", "run", _script(*script)], cpu=False)


def _speed_up(folder, study, seconds):
    """Whole processes, by the clock on the wall, with as many elements as take `replicate` those seconds."""
    count = 200
    while (serial := _ours(folder, study, count, False)[0]) < 0.9 * seconds:
        count = math.ceil(count * min(seconds / serial * 1.05, 20))
    parallel, printed = min(_ours(folder, study, count, True) for _ in range(2))
    in_r, expected = timed([PACKAGES_RSCRIPT, _script(folder, study, count, True)], cpu=False)
    if printed != expected:
        raise SystemExit(f"rstyle prints {printed}, but R prints {expected}")
    others = " | ".join(f"{other:.1f} s, {other / parallel:.2f}x" for other in (serial, in_r))
    return f"{count:,} | {parallel:.1f} s | {others}"


def _overhead(job):
    """The processor's seconds for each element, in the caller and its workers together."""
    few, many = (
        min(timed([sys.executable, "-c", TINY.format(job.format(count))], cpu=True)[0] for _ in range(3))
        for count in (2, ELEMENTS)
    )
    return (many - few) / ELEMENTS


def report(seconds):
    yield f"| {ELEMENTS:,} tiny elements | processor time for each (goal: under 20 µs) |\n|---|--:|"
    for job in TINY_JOBS:
        yield f"| `{job.format('n')}` | {_overhead(job) * 1e6:.1f} µs |"
    goals = "`replicate` (goal: 1.7x) | R's `future_replicate` (goal: 2x)"
    yield f"\n| on {thread_count()} cores | elements | `future_replicate` | {goals} |\n|---|--:|--:|--:|--:|"
    with tempfile.TemporaryDirectory() as folder:
        for name, study in STUDIES.items() if seconds else ():
            yield f"| {name} | {_speed_up(folder, study, seconds)} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--seconds", type=float, default=10, help="for `replicate`; 0 leaves the simulations out"
    )
    options = parser.parse_args()
    if options.seconds and not PACKAGES_RSCRIPT:
        parser.error("name an Rscript that has future.apply in PACKAGES_RSCRIPT")
    for line in report(options.seconds):
        print(line, flush=True)
