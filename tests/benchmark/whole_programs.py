"""Textbook simulations as whole processes: `rstyle run` beside Rscript.

python -m tests.benchmark.whole_programs [--quick] [FILE.R ...]

The programs are for measuring. To profile, use those in programs/tuned.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean

from tests.oracle import RSCRIPT

ROOT = Path(__file__).parents[2]
PROGRAMS = sorted(Path(__file__).with_name("programs").glob("*.R"))
ROUNDS = 3


def timed(command, cpu, cache=None):
    """The seconds that a process takes, and the words that it prints."""

    def clock():
        return sum(os.times()[2:4]) if cpu else time.perf_counter()

    environment = os.environ | {"PYTHONPATH": str(ROOT)} | ({"NUMBA_CACHE_DIR": cache} if cache else {})
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    began = clock()
    done = subprocess.run(command, env=environment, check=True, capture_output=True, text=True)
    return clock() - began, done.stdout.split()


def measure(program, quick):
    """R's seconds, and ours: warm, on a script's first run, and with no kernels cached."""
    rounds = 1 if quick else ROUNDS
    in_r, expected = min(timed([RSCRIPT, program], quick) for _ in range(rounds))

    def ours(script, cache=None):
        seconds, printed = timed([sys.executable, "-m", "rstyle", "run", script], quick, cache)
        if printed != expected:
            raise SystemExit(f"{program.name} prints {' '.join(printed)}\nbut R prints {' '.join(expected)}")
        return seconds

    warm = min(ours(program) for _ in range(rounds + 1))
    if quick:
        return in_r, warm
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        unseen = Path(folder, program.name)  # with a name and a text that no cache has met
        unseen.write_text(f"# {folder}\n{program.read_text('utf-8')}", "utf-8")
        return in_r, warm, ours(unseen), ours(program, folder)


def report(programs=PROGRAMS, quick=False):
    """Markdown rows of each program's times, and the geometric means against R."""
    columns = ["warm"] if quick else ["warm", "first run", "cold cache"]
    yield f"| program | R | {' | '.join(columns)} |\n|---|--:|{'--:|' * len(columns)}"
    ratios = []
    for program in programs:
        in_r, *ours = measure(program, quick)
        ratios.append([in_r / seconds for seconds in ours])
        cells = " | ".join(f"{seconds:.2f} s, {in_r / seconds:.2f}x" for seconds in ours)
        yield f"| {program.stem} | {in_r:.2f} s | {cells} |"
    means = " | ".join(f"{geometric_mean(column):.2f}x" for column in zip(*ratios, strict=True))
    yield f"| geometric mean | | {means} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", type=Path, default=PROGRAMS)
    parser.add_argument("--quick", action="store_true", help="warm only, in CPU time: for a busy machine")
    options = parser.parse_args()
    for row in report(options.programs, options.quick):
        print(row, flush=True)
