"""Tables whose columns are told apart by their places in the line."""

from typing import Any

import numpy as np

from rstyle.data_files.reading import read_table
from rstyle.files.connections import readLines
from rstyle.printing.words import words_of
from rstyle.values.coerce import Numbers, as_count, as_flag, as_vector
from rstyle.values.frame import DataFrame
from rstyle.values.traits import traits
from rstyle.values.vector import Vector


@traits(effects=True)
def read_fwf(
    file: Any,
    widths: Numbers,
    header: bool = False,
    sep: str = "\t",
    skip: int = 0,
    *,
    n: int = -1,
    fileEncoding: str = "",
    **options: Any,
) -> DataFrame:
    """Read up to `n` lines, cut into fields of these `widths`. A negative width is skipped.

    `sep` divides the names in the `header`, and must not be in the data. The rest is as for `read_table`.

    >>> read_fwf(textConnection(c("12345", "67890")), c(2, -1, 2), col_names=c("a", "b"))
       a  b
    1 12 45
    2 67 90
    """
    sizes = as_vector(widths, "widths")
    if not (sizes > 0).any() or not np.isfinite(sizes).all():
        raise ValueError("'widths' must be numbers, and at least one of them positive")
    ends = np.abs(sizes).astype(int).cumsum().tolist()
    spans = [(end - int(size), end) for size, end in zip(sizes, ends, strict=True) if size >= 0]
    lines = words_of(readLines(file, warn=False, encoding=fileEncoding or "unknown"))[
        as_count(skip, "skip") :
    ]
    heading = lines[: as_flag(header, "header")]
    rows = [sep.join(line[start:end] or "NA" for start, end in spans) for line in lines[len(heading) :]]
    return read_table(text=Vector(heading + rows), header=header, sep=sep, quote="", nrows=n, **options)
