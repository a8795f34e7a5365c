"""Print the worst relative error of d, p and q by family, for rstyle, R and SciPy, as a Markdown table.

Each cell has the worst error and, in brackets, the number of calls that miss the family's tolerance.
The exit status is 1 if rstyle misses any.
"""

import argparse
import functools
import random
import sys

from tests.accuracy import libraries
from tests.accuracy.cases import draw_cases
from tests.laws.families import FAMILIES
from tests.oracle import LiveR

COLUMNS = ["scalars", "vectors", "R", "SciPy"]


def cell(cases, answers, tolerance):
    errors = [case.error(got) for case, got in zip(cases, answers, strict=True) if got is not None]
    misses = sum(error > tolerance for error in errors)
    if not errors:
        return "–"
    worst = "exact" if max(errors) == 0 else f"{max(errors):.0e}" if max(errors) < 0.5 else "no digits"
    return worst + (f" ({misses})" if misses else "")


def main():
    parser = argparse.ArgumentParser("python -m tests.accuracy", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--points", type=int, default=100, help="for each family; a point makes up to ten calls"
    )
    parser.add_argument("--families", nargs="+", choices=[family.name for family in FAMILIES], metavar="NAME")
    parser.add_argument("--columns", nargs="+", choices=COLUMNS, default=COLUMNS, help="R needs Rscript")
    options = parser.parse_args()

    r = LiveR() if "R" in options.columns else None
    answerers = {
        "scalars": libraries.rstyle_scalars,
        "vectors": libraries.rstyle_vectors,
        "R": functools.partial(libraries.r_answers, r),
        "SciPy": libraries.scipy_answers,
    }
    titles = [name if name in ("R", "SciPy") else f"rstyle, {name}" for name in options.columns]
    print("| family | calls |", " | ".join(titles), "|\n|---|--:|" + "---|" * len(titles))
    misses = []
    for family in FAMILIES:
        if options.families and family.name not in options.families:
            continue
        cases = draw_cases(family, random.Random(f"{options.seed} {family.name}"), options.points)
        answers = {name: answerers[name](cases) for name in options.columns}
        cells = [cell(cases, column, family.tolerance) for column in answers.values()]
        print(f"| {family.name} | {len(cases)} |", " | ".join(cells), "|", flush=True)
        for name in answers.keys() & {"scalars", "vectors"}:
            pairs = zip(cases, answers[name], strict=True)
            misses += [(case, got) for case, got in pairs if case.error(got) > family.tolerance]
    if r:
        r.close()
    for case, got in misses:
        print(f"{case} is {got!r}, not {case.expected!r}: {case.error(got):.0e}", file=sys.stderr)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
