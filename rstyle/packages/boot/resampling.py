"""Resamples of the data, and a statistic's value on each.

A "case" is an element or a row of the data. Here cases are numbered from 1, as `sample` draws them.
"""

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from rstyle.distributions.sample import sample_int
from rstyle.language.calls import r_call
from rstyle.language.condition_objects import conditionMessage
from rstyle.rng.seed import get_rng_state, set_rng_state
from rstyle.rng.state import borrowed_stream
from rstyle.values.atoms import as_array, as_value
from rstyle.values.attributes import attributes_of, classed, names_of
from rstyle.values.coerce import Floats, Integers, as_choice, as_count, as_flag, as_vector
from rstyle.values.generics import inherits
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector
from rstyle.vectors.factors import as_factor
from rstyle.vectors.labels import NROW

Statistic = Callable[..., Any]
_KINDS = ("ordinary", "parametric", "balanced", "permutation")
_UNSUPPORTED = (
    "antithetic and importance resampling and predictions are not supported: remove L, m and weights"
)
_ROWS_AT_A_TIME = 64


def groups_of(strata: Any, n: int) -> list[Integers]:
    """The positions of the cases in each stratum."""
    if strata is None:
        return [np.arange(n)]
    codes = as_factor(strata).codes
    if codes.size != n or codes.min() < 0:
        raise ValueError(f"'strata' must give the stratum of each of the {n} cases")
    return [np.flatnonzero(codes == code) for code in np.unique(codes)]


def _drawn(size: int, count: int, sim: str) -> Integers:
    """A row of case numbers, from 1, for each of so many resamples of one stratum."""
    total = as_count(size * count, "'R' times the number of cases")
    if sim == "ordinary":  # drawn case by case, and not resample by resample
        return np.asarray(sample_int(size, total, True)).reshape(size, count).T
    if sim == "balanced":
        return np.asarray((sample_int(total) - 1) % size + 1, np.int64).reshape(count, size)
    return np.array([np.asarray(sample_int(size)) for _ in range(count)]).reshape(count, size)


def _resamples(groups: list[Integers], count: int, sim: str) -> Integers:
    if len(groups) == 1 and groups[0].size > 1:
        return _drawn(groups[0].size, count, sim)
    cases = np.empty((count, sum(map(len, groups))), np.int64)
    for group in groups:
        cases[:, group] = 1 + (group[_drawn(group.size, count, sim) - 1] if group.size > 1 else group)
    return cases


def _rows(cases: Integers) -> Iterator[Integers]:
    """A few at a time are copied, since a row's elements lie far apart."""
    for start in range(0, len(cases), _ROWS_AT_A_TIME):
        yield from np.array(cases[start : start + _ROWS_AT_A_TIME], np.int64, order="C")


def second_argument(stype: str, groups: list[Integers], origin: int) -> Callable[[Integers], Vector]:
    """What turns a resample's case numbers into what the statistic takes: positions, counts or weights."""
    n = sum(map(len, groups))
    if stype == "i":
        return new_vector if origin else lambda cases: new_vector(cases - 1)
    if stype == "f":
        return lambda cases: new_vector(np.bincount(cases - 1, minlength=n))
    sizes = stratum_sizes(groups)
    return lambda cases: new_vector(np.bincount(cases - 1, minlength=n) / sizes)


def stratum_sizes(groups: list[Integers]) -> Floats:
    """For each case, the number of cases in its stratum."""
    sizes = np.empty(sum(map(len, groups)))
    for group in groups:
        sizes[group] = group.size
    return sizes


def with_arguments(statistic: Statistic, keywords: dict[str, Any]) -> Statistic:
    """As in R, keywords are matched first, so they may name the statistic's leading parameters."""
    return functools.partial(r_call, statistic, **keywords) if keywords else statistic


def _table(results: Iterable[Any], count: int, width: int) -> Floats:
    table = np.empty((count, width))
    for row, result in enumerate(results):
        if width == 1 and isinstance(result, float):
            table[row, 0] = result
        elif (values := as_vector(result, "the statistic")).size == width:
            table[row] = values
        else:
            raise ValueError(
                f"'statistic' gave {width} numbers for the data, but {values.size} for a resample"
            )
    return table


def _observed(statistic: Statistic, *arguments: Any) -> Any:
    value = statistic(*arguments)
    return np.float64(value) if isinstance(value, float) else as_array(value, "the statistic")


def _each(work: Callable[[Any], Any], items: Iterable[Any], cores: int) -> Iterable[Any]:
    if cores < 2:
        return map(work, items)
    from rstyle.parallel.forks import mclapply

    results = mclapply(RList(items), work, mc_cores=cores)
    if failures := [each for each in results if inherits(each, "try-error")]:
        raise ValueError(f"the statistic failed: {conditionMessage(attributes_of(failures[0])['condition'])}")
    return results


@traits(
    effects=True,
    calls={"statistic": "...", "ran_gen": "anything anything"},
    shows=dict.fromkeys(["data", "statistic", "R", "strata", "ran_gen", "mle"], ""),
    choices={"sim": _KINDS},
    has_origin=True,
    refused=lambda given: _UNSUPPORTED if given.keys() & {"L", "m", "weights"} else "",
)
def boot(
    data: Any,
    statistic: Statistic,
    R: float,
    sim: str | None = None,
    stype: str | None = None,
    strata: Any = None,
    L: None = None,
    m: None = None,
    weights: None = None,
    ran_gen: Statistic | None = None,
    mle: Any = None,
    simple: bool | None = None,
    *,
    parallel: str | None = None,
    ncpus: int | None = None,
    index_from: int = 0,
    **kwargs: Any,
) -> RList:
    """A statistic's value `t0` on the data, and a row of `t` on each of `R` resamples.

    `statistic` takes the data and the cases' positions from `index_from`, as in `lambda d, i: mean(d[i])`;
    or for `stype` "f" or "w", each case's count or weight; and any further keywords. `sim` is "ordinary",
    "balanced" or "permutation", each within `strata`; or "parametric", where `statistic` takes
    `ran_gen(data, mle)`. `simple` draws one resample at a time. With `parallel` "multicore" or "snow",
    `ncpus` cores do the work.

    >>> set_seed(1)
    >>> print_(sd(boot(c(3, 5, 7, 18, 43), weighted_mean, 999, stype="w").t))
    [1] 6.828419
    """
    from rstyle.models.calls import WrittenCall

    given = {"data": data, "statistic": statistic, "R": R, "sim": sim, "stype": stype, "strata": strata}
    given |= {"L": L, "m": m, "weights": weights, "ran_gen": ran_gen, "mle": mle, "simple": simple}
    call = WrittenCall("boot", **given, **kwargs, parallel=parallel, ncpus=ncpus)
    if any(each is not None for each in (L, m, weights)):
        raise ValueError(_UNSUPPORTED)
    if index_from not in (0, 1):
        raise ValueError("'index_from' must be 0, as in Python, or 1, as in R")
    is_parallel = as_choice(parallel or "no", "parallel", ("no", "multicore", "snow")) != "no"
    cores = as_count(ncpus, "ncpus") if is_parallel and ncpus is not None else 1
    count, kind = as_count(R, "R"), as_choice(sim or "ordinary", "sim", _KINDS)
    if not (n := NROW(values := as_value(data, "data"))):
        raise ValueError("'data' has no cases")
    fields = {"R": np.float64(count), "data": values, "seed": get_rng_state(), "statistic": statistic}
    fields |= {"sim": kind, "call": call}
    function = with_arguments(statistic, kwargs)
    if kind == "parametric":
        observed, generate = _observed(function, values), ran_gen or (lambda data, _: data)
        results = _each(lambda _: function(generate(values, mle)), range(count), cores)
        fields |= {"ran.gen": ran_gen, "mle": mle}
    else:
        groups, stype = groups_of(strata, n), as_choice(stype or "i", "stype", ("i", "f", "w"))
        if is_simple := simple is not None and as_flag(simple, "simple"):
            if kind != "ordinary":
                raise ValueError("'simple' is for the ordinary bootstrap alone")
            rows = (_resamples(groups, 1, kind)[0] for _ in range(count))
        else:
            rows = _rows(_resamples(groups, count, kind))  # type: ignore[assignment]
        second = second_argument(stype, groups, index_from)
        observed = _observed(function, values, second(np.arange(1, n + 1)))
        results = _each(lambda cases: function(values, second(cases)), rows, cores)
        fields |= {"stype": stype, "strata": np.ones(n) if strata is None else strata}
        fields |= {} if kind == "permutation" else {"weights": 1 / stratum_sizes(groups)}
        fields |= {"simple": True} if is_simple else {}
    table = _table(results, count, np.size(observed))
    fields |= {} if index_from else {"index.from": np.int64(0)}
    return classed(RList([observed, table, *fields.values()], ["t0", "t", *fields]), "boot")


def origin_of(boot_out: RList) -> int:
    """What its statistic counts positions from. R's own result does not say, since that is always 1."""
    return 0 if "index.from" in (names_of(boot_out) or []) else 1


def check_boot(boot_out: Any) -> None:
    if not inherits(boot_out, "boot"):
        raise TypeError("'boot_out' must be the result of boot()")


def can_redraw(boot_out: RList) -> bool:
    """Whether the resamples follow from the seed, whatever random numbers the statistic may have drawn."""
    return boot_out.sim != "parametric" and "simple" not in (names_of(boot_out) or [])


@traits("matrix", of="integer")
def boot_array(boot_out: RList, indices: bool = False) -> Vector:
    """A row for each resample of `boot`: each case's count, or with `indices` the statistic's positions.

    >>> set_seed(1)
    >>> boot_array(boot(c(3, 5, 7), lambda d, i: mean(d[i]), 2))
         [,1] [,2] [,3]
    [1,]    3    0    0
    [2,]    0    1    2
    """
    check_boot(boot_out)
    if not can_redraw(boot_out):
        raise ValueError("the resamples of a parametric or simple bootstrap are not kept")
    count, n = len(boot_out.t), len(boot_out.strata)
    with borrowed_stream():
        state = get_rng_state()
        try:
            set_rng_state(boot_out.seed)
            cases = _resamples(groups_of(boot_out.strata, n), count, boot_out.sim).astype(np.int64)
        finally:
            set_rng_state(state)
    if as_flag(indices, "indices"):
        return new_vector(cases - 1 + origin_of(boot_out))
    cells = cases + (n * np.arange(count) - 1)[:, None]
    return new_vector(np.bincount(cells.ravel("K"), minlength=count * n).reshape(count, n))
