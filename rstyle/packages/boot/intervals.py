"""Bootstrap confidence intervals, as in chapter 5 of Davison and Hinkley (1997)."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.distributions.norm import pnorm, qnorm
from rstyle.maths.rounding import round as round_
from rstyle.packages.boot.influence import influence_values
from rstyle.packages.boot.resampling import check_boot
from rstyle.printing.layouts import print_
from rstyle.values.atoms import as_array, strings_of
from rstyle.values.attributes import classed, names_of
from rstyle.values.coerce import NA, Floats, Numbers, as_choice, as_number, as_vector
from rstyle.values.conditions import warn
from rstyle.values.number_text import as_text
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector

Transform = Callable[[Any], Any]
_FIELDS = {"norm": "normal", "basic": "basic", "stud": "student", "perc": "percent", "bca": "bca"}


def _order_statistics(values: Floats, shares: Floats) -> tuple[Floats, Floats]:
    """The ranks (R + 1) * share, and the values at them, interpolated on the scale of normal quantiles."""
    ordered = np.sort(values[np.isfinite(values)])
    if not (count := ordered.size):
        raise ValueError("no replicate gives a finite value for this interval")
    ranks = (count + 1) * shares
    if not ((ranks > 1) & (ranks < count)).all():
        warn("extreme order statistics used as endpoints")
    below, above = (np.clip(ranks.astype(int) + step, 1, count) for step in (0, 1))
    low, here, high = (np.asarray(qnorm(at / (count + 1))) for at in (below, ranks, above))
    part = np.where(below < above, (here - low) / (high - low), 0)
    return np.asarray(round_(ranks, 2)), ordered[below - 1] + part * (ordered[above - 1] - ordered[below - 1])


def _adjusted(shares: Floats, observed: float, values: Floats, influence: Floats) -> Floats:
    """Efron's (1987) shares, corrected for bias and acceleration."""
    bias = qnorm(np.mean(values[np.isfinite(values)] < observed))
    acceleration = (influence**3).sum() / (6 * (influence**2).sum() ** 1.5)
    if not np.isfinite(bias):
        raise ValueError('the replicates are all on one side of the estimate: leave out "bca"')
    if not np.isfinite(acceleration):
        raise ValueError('the influence values are zero or missing: leave out "bca"')
    z = bias + np.asarray(qnorm(shares))
    return np.asarray(pnorm(bias + z / (1 - acceleration * z)))


def _through(function: Transform | None, values: Any) -> Any:
    if function is None:
        return values
    results = as_vector(function(new_vector(np.array(values, float).ravel())), "a transformed value")
    return np.resize(results, np.shape(values))


def _columns(boot_out: RList, index: Any) -> list[int]:
    width = boot_out.t.shape[1]
    numbers = list(range(1, min(width, 2) + 1)) if index is None else as_vector(index, "index").tolist()
    if not 1 <= len(numbers) <= 2 or not all(1 <= number <= width for number in numbers):
        raise ValueError(f"'index' must be one or two numbers from 1 to {width}")
    return [int(number) - 1 for number in numbers]


def _per_replicate(values: Any, name: str, boot_out: RList) -> Floats:
    if (numbers := as_vector(values, name)).size != len(boot_out.t):
        raise ValueError(f"'{name}' must have a value for each of the {len(boot_out.t)} replicates")
    return numbers


@traits(
    effects=True,
    calls=dict.fromkeys(["h", "hdot", "hinv"], "anything"),
    shows=dict.fromkeys("boot_out conf type index var_t0 var_t t0 t L h hdot hinv".split(), ""),  # noqa: SIM905
)
def boot_ci(
    boot_out: RList,
    conf: Numbers | None = None,
    type: Any = None,
    index: Numbers | None = None,
    var_t0: float | None = None,
    var_t: Numbers | None = None,
    t0: float | None = None,
    t: Numbers | None = None,
    L: Numbers | None = None,
    h: Transform | None = None,
    hdot: Transform | None = None,
    hinv: Transform | None = None,
    **kwargs: Any,
) -> RList | None:
    """Intervals at the levels `conf` (0.95), of each `type`: "norm", "basic", "stud", "perc", "bca" or "all".

    `index` counts from 1, and picks the statistic and perhaps its variance: by default, the first two. `t0`,
    `t`, `var_t0` and `var_t` replace them, and `L` the influence values. The work is done on the scale of
    `h`, whose derivative is `hdot`, and `hinv` leads back. Other keywords go to the statistic, for "bca".

    >>> set_seed(1)
    >>> replicates = boot(c(3, 5, 7, 18, 43), weighted_mean, 999, stype="w")
    >>> print_(unname(boot_ci(replicates, type="perc").percent[0, 3:]))
    [1]  4.6 30.4
    """
    from rstyle.models.calls import WrittenCall

    given = {
        "boot_out": boot_out,
        "conf": conf,
        "type": type,
        "index": index,
        "var_t0": var_t0,
        "var_t": var_t,
    }
    call = WrittenCall("boot_ci", **given, t0=t0, t=t, L=L, h=h, hdot=hdot, hinv=hinv, **kwargs)
    check_boot(boot_out)
    levels = as_vector(0.95 if conf is None else conf, "conf")
    if not levels.size or not ((levels > 0) & (levels < 1)).all():
        raise ValueError("'conf' must be between 0 and 1")
    kinds = {
        as_choice(kind, "type", [*_FIELDS, "all"]) for kind in strings_of("all" if type is None else type)
    }
    kinds = set(_FIELDS) if "all" in kinds else kinds
    if (t0 is None) != (t is None):
        raise ValueError("'t0' and 't' must be given together")
    column, *other = _columns(boot_out, index)
    table, estimates = np.asarray(boot_out.t), as_array(boot_out.t0)
    replicates = table[:, column] if t is None else _per_replicate(t, "t", boot_out)
    estimate = as_number(as_vector(estimates, "t0")[column] if t0 is None else t0, "t0")
    name = names_of(t0) if t0 is not None else (names_of(estimates) or [])[column : column + 1] or None
    is_variance_given = var_t0 is not None  # the normal interval otherwise takes the replicates' own
    if other and t is None:
        var_t0 = as_vector(estimates, "t0")[other[0]] if var_t0 is None else var_t0
        var_t = table[:, other[0]] if var_t is None else var_t
    if not (finite := replicates[np.isfinite(replicates)]).size or not np.isfinite(estimate):
        raise ValueError("the estimate, and some of its replicates, must be finite")
    if np.ptp(finite) <= 1e-12 * np.abs(finite).max():
        print_(
            f"All values of t are equal to  {as_text(finite.mean())} \n Cannot calculate confidence intervals"
        )
        return None
    if "stud" in kinds and (var_t0 is None or var_t is None):
        kinds.remove("stud")
        warn("bootstrap variances needed for studentized intervals")

    observed, values, slope = (
        _through(h, estimate),
        _through(h, replicates),
        _through(hdot, estimate) if hdot else 1,
    )
    shares, found = (1 + np.outer(levels, [-1, 1])) / 2, {}
    with np.errstate(all="ignore"):
        usable = values[np.isfinite(values)]
        error = NA if var_t0 is None else np.sqrt(as_number(var_t0, "var_t0")) * abs(slope)
        if "norm" in kinds:
            reach = (error if is_variance_given else usable.std(ddof=1)) * np.asarray(qnorm(shares))
            found["norm"] = (np.empty((levels.size, 0)), 2 * observed - usable.mean() + reach)
        if "basic" in kinds:
            ranks, points = _order_statistics(values, shares[:, ::-1])
            found["basic"] = ranks, 2 * observed - points
        if "stud" in kinds:
            errors = np.sqrt(_per_replicate(var_t, "var_t", boot_out)) * np.abs(
                _through(hdot, replicates) if hdot else 1
            )
            ranks, points = _order_statistics((values - observed) / errors, shares[:, ::-1])
            found["stud"] = ranks, observed - error * points
        if "perc" in kinds:
            found["perc"] = _order_statistics(values, shares)
        if "bca" in kinds:
            own = None if t is None else replicates
            influence = influence_values(boot_out, column, own, kwargs) if L is None else as_vector(L, "L")
            found["bca"] = _order_statistics(values, _adjusted(shares, observed, values, influence * slope))

    centre = np.float64(_through(hinv, observed))
    fields = {"R": finite.size, "t0": Vector([centre], name) if name else centre, "call": call}
    for kind, (ranks, ends) in found.items():
        cells = np.column_stack([levels, ranks, _through(hinv, ends)])
        rows = name if kind == "norm" and levels.size == 1 else None
        fields[_FIELDS[kind]] = Vector(cells, dimnames=(rows, ["conf", *[""] * (cells.shape[1] - 1)]))
    return classed(RList(fields.values(), list(fields)), "bootci")
