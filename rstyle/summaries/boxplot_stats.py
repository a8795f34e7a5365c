"""The numbers of a box-and-whisker plot."""

import numpy as np

from rstyle.summaries.quantiles import fivenum
from rstyle.summaries.samples import as_sample, extremes
from rstyle.values.atoms import as_array, take
from rstyle.values.coerce import Numbers, as_flag, as_number
from rstyle.values.rlist import RList
from rstyle.values.traits import traits

NOTCH = 1.58  # McGill, Tukey and Larsen (1978): notches that do not overlap suggest different medians


@traits("list", fields={"stats": "array"})
def boxplot_stats(x: Numbers, coef: float = 1.5, do_conf: bool = True, do_out: bool = True) -> RList:
    """The whiskers, hinges and median (`stats`), the count `n`, the notch `conf` and the outliers `out`.

    A whisker ends at the farthest value within `coef` box lengths of the box; with 0, at the extreme.

    >>> box = boxplot_stats(c(1, 2, 3, 4, 5, 6, 50))
    >>> print_(c(box.stats, box.out))
    [1]  1.0  2.5  4.0  5.5  6.0 50.0
    """
    if not (coef := as_number(coef, "coef")) >= 0:
        raise ValueError(f"'coef' must not be negative, not {coef:g}")
    values, stats = as_sample(x), fivenum(x)
    n = np.count_nonzero(values == values)
    with np.errstate(all="ignore"):
        box = stats[3] - stats[1]
        outlying = (
            (values < stats[1] - coef * box) | (values > stats[3] + coef * box)
            if box == box
            else np.isinf(values)
        )
        outlying &= coef > 0
        if outlying.any():
            stats[0], stats[4] = extremes(as_sample(values[~outlying], na_rm=True))
        notch = stats[2] + np.array([-NOTCH, NOTCH]) * box / np.sqrt(n)
    outliers = take(as_array(x), outlying & as_flag(do_out, "do_out"))
    return RList(
        [stats, n, notch if as_flag(do_conf, "do_conf") else None, outliers],
        ["stats", "n", "conf", "out"],
    )
