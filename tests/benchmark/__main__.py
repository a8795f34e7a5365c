"""Time rstyle, R and SciPy side by side, and print the tables of docs/performance.md.

python -m tests.benchmark --seed 1 [--only REGEX] [--translated]
"""

import argparse
import itertools
import re
import sys
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np

from tests.benchmark import (
    curves,
    distributions,
    files,
    frames,
    models,
    multivariate,
    packages,
    processes,
    textbook,
    whole_programs,
)
from tests.benchmark.timing import time_r, time_rstyle, time_scipy, translated
from tests.oracle import PACKAGES_RSCRIPT, RSCRIPT, LiveR

# For each group: the ratio to R that every case should reach.
FLOORS = {
    "long d, p, q": 2,
    "long draws": 2,
    "large summaries": 2,
    "1,000 elements": 1,
    "scalar and 21 elements": 1,
    "short operators and subscripts": 0.3,
    "solvers": 0.7,
    "classical tests": 1,
    "plain Metropolis loop": 1,
    "loops under @jit": 30,
    **dict.fromkeys(frames.GROUPS, 2),
    **dict.fromkeys(multivariate.GROUPS, 2),
    **files.FLOORS,
    **packages.FLOORS,
    **models.FLOORS,
    **curves.FLOORS,
}


class Timing(NamedTuple):
    group: str
    name: str
    seconds: float
    against_r: float
    against_fastest: float


def measure(case, r, by_translator):
    ours = time_rstyle(translated(case) if by_translator else case)
    in_r, in_scipy = time_r(case, r), time_scipy(case)
    timing = Timing(case.group, case.name, ours, in_r / ours, min(in_r, in_scipy or in_r) / ours)
    scipy = f"{in_scipy / ours:8.2f}x SciPy" if in_scipy else ""
    print(f"{case.name:52}{ours * 1e6:12.2f} µs{in_r / ours:8.2f}x R{scipy}", file=sys.stderr)
    return timing


def summary(timings):
    yield "| work | cases | floor | below it | worst | mean against R | mean against the fastest |"
    yield "|---|--:|--:|--:|--:|--:|--:|"
    slowest = []
    for group, floor in FLOORS.items():
        if rows := sorted((t for t in timings if t.group == group), key=lambda t: t.against_r):
            below = sum(t.against_r < floor for t in rows)
            means = geometric_mean(t.against_r for t in rows), geometric_mean(t.against_fastest for t in rows)
            ratios = " | ".join(f"{ratio:.2f}x" for ratio in (rows[0].against_r, *means))
            yield f"| {group} | {len(rows)} | {floor}x | {below} | {ratios} |"
            slowest.append(
                f"| {group} | " + "; ".join(f"{t.name} ({t.against_r:.2f}x)" for t in rows[:6]) + " |"
            )
    yield from ["\n| work | slowest cases against R |\n|---|---|", *slowest]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seed", type=int, required=True, help="draws the parameters and the data")
    parser.add_argument(
        "--only", default="", help="a pattern for 'group: case', 'processes', 'short scripts' or 'programs'"
    )
    parser.add_argument("--translated", action="store_true", help="time the translation of each case's R")
    options = parser.parse_args()
    if not RSCRIPT:
        parser.error("R is needed: put Rscript on PATH, or name it in RSCRIPT")

    def wanted(group, name):
        return re.search(options.only, f"{group}: {name}")

    rng, r = np.random.default_rng(options.seed), LiveR()
    cases = itertools.chain(
        distributions.cases(rng, wanted),
        textbook.cases(rng, wanted),
        frames.cases(rng, wanted),
        multivariate.cases(rng, wanted),
        files.cases(rng, wanted, r.folder.name),
        models.cases(rng, wanted),
        curves.cases(rng, wanted),
    )
    timings = [measure(case, r, options.translated) for case in cases]
    r.close()
    if PACKAGES_RSCRIPT:
        r = LiveR(PACKAGES_RSCRIPT)
        timings += [measure(case, r, options.translated) for case in packages.cases(rng, wanted)]
        r.close()
    print(*summary(timings), sep="\n")
    if re.search(options.only, "processes"):
        print("", *processes.report(), sep="\n")
    if re.search(options.only, "programs"):
        print("", *whole_programs.report(), sep="\n")
    if re.search(options.only, "processes: short scripts"):
        print("", *processes.short_scripts(), sep="\n")
    if re.search(options.only, "processes: memory of models"):
        print("", *processes.model_memory(), sep="\n")


if __name__ == "__main__":
    main()
