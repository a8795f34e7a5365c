"""What R's generic functions do with chains: printing, summaries, subscripts, windows and conversions."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.frames.construction import as_data_frame
from rstyle.language.subscripts import r_index
from rstyle.packages.coda.chains import as_chain, chains_of, each_chain
from rstyle.packages.coda.mixing import spectra
from rstyle.printing.layouts import console_text, default_text
from rstyle.summaries.quantiles import quantile
from rstyle.values.attributes import classed, labels_of, names_of
from rstyle.values.coerce import NA, as_flag, as_number
from rstyle.values.conditions import warn
from rstyle.values.generics import find_method, inherits, method
from rstyle.values.number_text import as_text, format_number
from rstyle.values.rlist import RList
from rstyle.values.settings import setting
from rstyle.values.subscripts import part_of, takes_columns
from rstyle.values.vector import Vector, new_vector

_BOTH = ("mcmc", "mcmc.list")
_STATISTICS = ["Mean", "SD", "Naive SE", "Time-series SE"]


def _bare(x: Vector) -> Vector:
    return new_vector(np.asarray(x), x._type, labels_of(x))


def _short_digits(digits: int | None) -> int:
    """The digits of coda's tables."""
    return max(3, setting("digits") - 3) if digits is None else digits


@method("print", "mcmc")
def _chain_text(x: Vector, digits: int | None = None, **options: Any) -> str:
    start, end, step = map(format_number, np.asarray(x._attributes.get("mcpar", (1, len(x), 1)), float))
    heading = f"Markov Chain Monte Carlo (MCMC) output:\nStart = {start} \nEnd = {end} \n"
    return f"{heading}Thinning interval = {step} \n{default_text(_bare(x), digits, **options)}"


method("print", "mcmc.list")(default_text)


@method("summary", *_BOTH)
def _summary(x: Any, quantiles: Any = (0.025, 0.25, 0.5, 0.75, 0.975), **_: Any) -> RList:
    chains = chains_of(x)
    columns = np.ascontiguousarray(chains.pooled().T)
    size, spectrum = columns.shape[1], np.mean([spectra(each)[0] for each in chains.draws], 0)
    variances = columns.var(1, ddof=1) if size > 1 else np.full(len(columns), NA)
    table = np.column_stack([columns.mean(1), *np.sqrt([variances, variances / size, spectrum / size])])
    points = [quantile(column, quantiles) for column in columns]
    statistics, cuts = Vector(table[0], _STATISTICS), points[0]
    if len(columns) > 1:
        statistics = Vector(table, dimnames=(chains.names, _STATISTICS))
        rows = chains.names if isinstance(x, RList) else chains.labels
        cuts = Vector(np.array(points), dimnames=(rows, names_of(points[0])))
        cuts = cuts[:, 0] if cuts.shape[1] == 1 else cuts
    fields = [statistics, cuts, chains.start, chains.end, chains.thin, len(chains.draws)]
    return classed(
        RList(fields, ["statistics", "quantiles", "start", "end", "thin", "nchain"]), "summary.mcmc"
    )


@method("print", "summary.mcmc")
def _summary_text(x: RList, digits: int | None = None, **_: Any) -> str:
    start, end, step, size = map(as_text, (x.start, x.end, x.thin, (x.end - x.start) / x.thin + 1))
    return (
        f"\nIterations = {start}:{end}\nThinning interval = {step} \nNumber of chains = {x.nchain} \n"
        f"Sample size per chain = {size} \n\n"
        "1. Empirical mean and standard deviation for each variable,\n   plus standard error of the mean:\n\n"
        f"{console_text(x.statistics, _short_digits(digits))}\n\n2. Quantiles for each variable:\n\n"
        f"{console_text(x.quantiles, _short_digits(digits))}\n"
    )


@method("columns", "mcmc")
def _columns(x: Vector, part: Any) -> Any:
    """Whole columns stay chains."""
    start, _, step = np.asarray(x._attributes.get("mcpar", (1, 1, 1)))
    return as_chain(part, start, step) if isinstance(part, Vector) and part.size else part


@method("[", "mcmc")
def _part(x: Vector, key: Any) -> Any:
    return _columns(x, part_of(x, key)) if takes_columns(key) else part_of(x, key)


@method("[", "mcmc.list")
def _part_of_each(x: RList, key: Any) -> Any:
    """One subscript picks chains, and two pick from within each."""
    if type(key) is not tuple:
        return classed(find_method("[")(x, key), "mcmc.list")
    return each_chain(x, [chain[key] for chain in x], ("mcmc.list",) * takes_columns(key))


@method("r_index", "mcmc.list")
def _r_part_of_each(x: RList, subscripts: Sequence[Any], drop: Any) -> Any:
    if len(subscripts) == 1:
        return classed(r_index(each_chain(x, x), *subscripts), "mcmc.list")
    parts = [r_index(chain, *subscripts, drop=drop) for chain in x]
    return each_chain(x, parts, ("mcmc.list",) * (subscripts[0] is ...))


@method("window", *_BOTH)
def _window(x: Any, start: Any = None, end: Any = None, thin: Any = None) -> Any:
    chains = chains_of(x)
    first = chains.start if start is None else as_number(start, "start")
    last = chains.end if end is None else as_number(end, "end")
    stride = 1.0 if thin is None else as_number(thin, "thin") / chains.thin
    if not (stride >= 1 and stride.is_integer()):
        stride = 1.0
        warn("Thin value not changed")
    for name, is_beyond in (("start", first < chains.start), ("end", last > chains.end)):
        if is_beyond:
            warn(f"{name} value not changed")
    first, last = max(first, chains.start), min(last, chains.end)
    if not first <= last:
        raise ValueError("start cannot be after end")
    rows = chains.rows(first, last)
    timing = chains.start + rows.start * chains.thin, stride * chains.thin

    def cut(chain: Vector) -> Vector:
        return as_chain(_bare(chain)[rows.start : rows.stop : int(stride)].copy(), *timing)

    return each_chain(x, map(cut, x), ("mcmc.list",)) if inherits(x, "mcmc.list") else cut(x)


@method("end of", *_BOTH)
def _head_or_tail(x: Any, n: Any, from_start: bool) -> Any:
    """As in coda, it is `n` steps long, and so has one draw more."""
    chains, steps = chains_of(x), as_number(n, "n")
    reach = min(steps if steps >= 0 else chains.length + steps, chains.length - 1) * chains.thin
    return _window(x, end=chains.start + reach) if from_start else _window(x, chains.end - reach)


@method("as.matrix", *_BOTH)
def _as_matrix(x: Any, iters: bool = False, chains: bool = False) -> Vector:
    """The chains one below the other."""
    own = chains_of(x)
    extra = {}
    if as_flag(chains, "chains"):
        extra["CHAIN"] = np.repeat(np.arange(1.0, len(own.draws) + 1), own.length)
    if as_flag(iters, "iters"):
        extra["ITER"] = np.tile(own.iterations, len(own.draws))
    return Vector(np.column_stack([*extra.values(), own.pooled()]), dimnames=(None, [*extra, *own.labels]))


@method("as.data.frame", "mcmc")
def _as_frame(x: Vector) -> Any:
    return as_data_frame(_bare(x) if x.ndim == 2 else _as_matrix(x))


@method("timing", *_BOTH)
def _timing(x: Any) -> tuple[float, float, float]:
    chains = chains_of(x)
    return chains.start, chains.end, 1 / chains.thin
