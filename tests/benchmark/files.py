"""Reading and writing a table of ten columns, of 60 rows and of a million."""

from pathlib import Path

from rstyle import NA, data_frame, write_csv
from tests.benchmark.timing import Case

FLOORS = {"files, 60 rows": 2, "files, reading a million rows": 10, "files, writing a million rows": 2}


def table(rng, count):
    """Counts, short and long decimals, logicals, text, and a column with gaps."""
    weights = rng.normal(100, 15, count).round(1)
    weights[rng.random(count) < 0.05] = NA
    return data_frame(
        id=range(count), x=rng.normal(size=count), share=rng.random(count).round(3), n=rng.poisson(5, count),
        site=rng.choice(["north", "south", "far east"], count), alive=rng.random(count) < 0.5, weight=weights,
        wait=rng.exponential(size=count), code=rng.integers(1, 99999, count),
        grade=rng.choice(list("ABCDEF"), count),
    )  # fmt: skip


def cases(rng, wanted, folder):
    """The route through pandas stands where other cases have SciPy's."""
    small, reading, writing = FLOORS
    for count, read_group, write_group in ((60, small, small), (10**6, reading, writing)):
        path, copy = (repr(Path(folder, name).as_posix()) for name in (f"{count}.csv", "copy.csv"))
        if wanted(read_group, "read_csv") or wanted(write_group, "write_csv"):
            write_csv(table(rng, count), Path(folder, f"{count}.csv"), row_names=False)
        if wanted(read_group, "read_csv"):
            pandas = [f"import pandas; pandas.read_csv({path})"]
            yield Case(read_group, "read_csv", f"read_csv({path})", f"read.csv({path})", pandas)
        if wanted(write_group, "write_csv"):
            setups = f"d = read_csv({path})", f"d <- read.csv({path})"
            yield Case(
                write_group, "write_csv", f"write_csv(d, {copy})", f"write.csv(d, {copy})", [], {}, *setups
            )
            if count < 100:  # the case above replaces a file, and so waits for the disk
                fresh = f"write_csv(d, {copy}); unlink({copy})", f"write.csv(d, {copy}); unlink({copy})"
                yield Case(write_group, "write_csv, a new file", *fresh, [], {}, *setups)
