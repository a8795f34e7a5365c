"""`mclapply` and `mcmapply`. R forks for them; here the cores that the call names only fix the streams."""

from collections.abc import Sequence
from typing import Any

from rstyle.iteration.apply_family import each, items_of
from rstyle.iteration.simplify import simplified
from rstyle.language.condition_objects import error_for
from rstyle.language.handlers import try_error
from rstyle.parallel import streams
from rstyle.parallel.calls import Call, at_least_one, in_rows, with_arguments
from rstyle.parallel.jobs import Job, backend_for, gathered, run
from rstyle.parallel.tasks import Outcome, Task
from rstyle.rng.state import STREAM
from rstyle.rng.stream import consumed
from rstyle.values.coerce import as_flag
from rstyle.values.conditions import warn
from rstyle.values.rlist import RList
from rstyle.values.settings import SETTINGS
from rstyle.values.traits import traits


def _values(task: Task, outcome: Outcome) -> list[Any]:
    """As in R, an error takes the place of every result of its core."""
    if not outcome.failure:
        return outcome.results
    return [try_error(error_for(outcome.failure.condition, None), True) for _ in task.positions]


def _results(
    call: Call,
    items: Sequence[Any],
    preschedule: Any,
    set_seed: Any,
    silent: Any,
    cores: Any,
    options: dict[str, Any],
) -> list[Any]:
    for name in options.keys() & {"mc_cleanup", "mc_allow_recursive", "affinity_list"}:
        raise TypeError(f"{name!r} is not supported, since rstyle manages the workers itself")
    count = len(items)
    cores = at_least_one(SETTINGS["mc_cores"] or 2 if cores is None else cores, "mc_cores")
    lanes = min(cores, count) if as_flag(preschedule, "mc_preschedule") else count
    hidden = ["stdout"] * as_flag(silent, "mc_silent")
    kinds, ledger, position = streams.current_kinds(), streams.ledger(), consumed(STREAM.data)
    is_as_in_r = as_flag(set_seed, "mc_set_seed") and kinds[0] and ledger.is_free("streams")
    if min(cores, count) < 2:  # R starts no process either, and so draws from the caller's stream
        return each(items, call.function, call.args, dict(call.kwargs))
    starts: Any
    if is_as_in_r:
        starts = map(tuple, streams.streams_from(streams.current_seed(), lanes + 1)[1:].tolist())
    else:
        key = ledger.new_key()
        starts = (b"%d %b" % (lane, key) for lane in range(lanes))
    tasks = [Task(range(lane, count, lanes), {lane: next(starts)}) for lane in range(lanes)]
    outcomes = run(job := Job(call, items, tasks, backend_for(cores), kinds, hidden=hidden), keep_going=True)
    if is_as_in_r:
        ledger.spent["streams"] = position + max(outcome.most_drawn for outcome in outcomes)
    results = gathered(job, list(map(_values, tasks, outcomes)))
    if failures := [outcome.failure for outcome in outcomes if outcome.failure]:
        lost = sum(len(task.positions) for task, done in zip(tasks, outcomes, strict=True) if done.failure)
        first = min(failures, key=lambda failure: failure.position)
        warn(f"errors in user code took the place of {lost} of the {count} values; the first was in {first}")
    return results


@traits("list", like="X", effects=True, calls={"FUN": "element"})
def mclapply(
    X: Any,
    FUN: Any,
    *args: Any,
    mc_preschedule: bool = True,
    mc_set_seed: bool = True,
    mc_silent: bool = False,
    mc_cores: Any = None,
    **kwargs: Any,
) -> RList:
    """`lapply` with the elements dealt in turn to `mc_cores` cores: `options(mc_cores=)`, or else 2.

    Under "L'Ecuyer-CMRG" each core draws what R's does, or each element if not `mc_preschedule`. Otherwise,
    or without `mc_set_seed`, the draws are independent and follow the seed, but are not R's. `mc_silent`
    drops printed output. An error gives a warning, and a "try-error" for each element of its core.

    >>> set_seed(1, "L'Ecuyer-CMRG")
    >>> print_(unlist(mclapply(seq(1, 3), lambda i: runif(1), mc_cores=2)))
    [1] 0.31369782 0.03147412 0.92801265
    """
    items, names = items_of(X, False)
    call = with_arguments(FUN, args, kwargs)
    return RList(_results(call, items, mc_preschedule, mc_set_seed, mc_silent, mc_cores, kwargs), names)


@traits(data="...", effects=True, calls={"FUN": "..."})
def mcmapply(
    FUN: Any,
    *args: Any,
    MoreArgs: Any = None,
    SIMPLIFY: Any = True,
    USE_NAMES: bool = True,
    mc_preschedule: bool = True,
    mc_set_seed: bool = True,
    mc_silent: bool = False,
    mc_cores: Any = None,
    **kwargs: Any,
) -> Any:
    """`mapply` on several cores, with the options of `mclapply`.

    >>> print_(mcmapply(lambda a, b: a * b, c(1, 2, 3, 4), c(10, 100)))
    [1]  10 200  30 400
    """
    call, rows, names = in_rows(FUN, args, kwargs, MoreArgs, USE_NAMES)
    results = _results(call, rows, mc_preschedule, mc_set_seed, mc_silent, mc_cores, kwargs)
    return simplified(results, names, SIMPLIFY)
