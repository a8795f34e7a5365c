"""The apply family of R's future.apply, whose numbers do not depend on the number of workers."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rstyle.iteration.apply_family import items_of, vapply
from rstyle.iteration.simplify import simplified
from rstyle.parallel import streams
from rstyle.parallel.calls import Call, in_rows, replaying, with_arguments
from rstyle.parallel.elements import Streams
from rstyle.parallel.jobs import Job, run
from rstyle.parallel.plans import planned_backend
from rstyle.parallel.streams import TO_NEXT_STREAM, TO_NEXT_SUBSTREAM, Start, as_seed, jumped, seed_from
from rstyle.parallel.tasks import Task
from rstyle.rng.state import STREAM, borrowed_stream
from rstyle.rng.stream import consumed, uniform
from rstyle.values.atoms import as_value, mode_of
from rstyle.values.coerce import as_count, as_flag
from rstyle.values.rlist import RList
from rstyle.values.traits import traits

_TASKS_PER_WORKER = 32  # enough that the workers end at nearly the same time
_MOST_UNSEEDED_STREAMS = 512  # starting a Mersenne-Twister is too slow to do for every element


def _parts(count: int, workers: int, unit: int = 1) -> list[range]:
    size = -(-count // (unit * workers * _TASKS_PER_WORKER)) * unit
    return [range(first, min(first + size, count)) for first in range(0, count, size)]


def _unseeded(count: int, workers: int) -> list[Task]:
    """R leaves these draws to chance. Here they come from the caller's kind of generator, and seed."""
    key, unit = streams.ledger().new_key(), -(-count // _MOST_UNSEEDED_STREAMS)
    return [
        Task(part, {first: b"%d %b" % (first, key) for first in part[::unit]})
        for part in _parts(count, workers, unit)
    ]


def _listed(seeds: Sequence[Any], count: int, workers: int) -> list[Task]:
    if len(seeds) != count:
        raise ValueError(f"'future_seed' has {len(seeds)} states, but there are {count} elements")
    starts: list[Start] = [as_seed(seed, "future_seed") for seed in seeds]
    return [Task(part, {i: starts[i] for i in part}) for part in _parts(count, workers)]


def _seeded(seed: streams.Seed, count: int, workers: int) -> list[Task]:
    seed = jumped(seed, TO_NEXT_SUBSTREAM)
    return [Task(part, Streams(jumped(seed, part[0] * TO_NEXT_STREAM))) for part in _parts(count, workers)]


def _results(call: Call, items: Sequence[Any], seed: Any, options: dict[str, Any]) -> list[Any]:
    for name in (name for name in options if name.startswith(("future_", "future."))):
        raise TypeError(f"{name!r} is not supported: of future.apply's options there is only 'future_seed'")
    if not (count := len(items)):
        return []
    backend, kinds, ledger = planned_backend(), streams.current_kinds(), streams.ledger()
    is_list = isinstance(seed, list | tuple | RList) and len(seed) and np.size(seed[0]) > 1
    is_flag = not is_list and mode_of(as_value(seed)) == "logical"
    used_from, skipped = None, 2  # as many of the caller's uniforms as in R
    if seed is None or (is_flag and not as_flag(seed, "future_seed")):
        tasks, skipped = _unseeded(count, backend.workers), 0
    elif is_list:
        tasks, skipped = _listed(seed, count, backend.workers), 1
    else:
        if not is_flag:
            first = seed_from(seed) if np.size(seed) == 1 else as_seed(seed, "future_seed")
        elif kinds[0] and ledger.is_free("substreams"):
            first, used_from = streams.current_seed(), consumed(STREAM.data)
        else:
            first = seed_from(ledger.new_key() if kinds[0] else None)
        tasks = _seeded(first, count, backend.workers)
    with borrowed_stream() as stream:
        for _ in range(skipped):
            uniform(stream.data)
    outcomes = run(Job(call, items, tasks, backend, kinds, is_one_process=True))
    if used_from is not None:
        ledger.spent["substreams"] = used_from + max(outcome.most_drawn for outcome in outcomes)
    return [result for outcome in outcomes for result in outcome.results]


@traits("simplified", length="n", effects=True, calls={"expr": ""}, lazy={"expr": ""}, unless="simplify")
def future_replicate(
    n: Any, expr: Callable[[], Any], simplify: Any = "array", future_seed: Any = True
) -> Any:
    """`replicate` on every core. Each call of `expr` has a stream of its own, the one that R gives it.

    >>> set_seed(3)
    >>> print_(future_replicate(3, lambda: median(rexp(9))))
    [1] 0.8753585 1.4080778 0.5269914
    """
    if not callable(expr):
        raise TypeError(
            "'expr' must be a function, so that it runs each time: future_replicate(n, lambda: ...)"
        )
    call = Call(expr, takes_item=False)
    return simplified(_results(call, range(as_count(n, "n")), future_seed, {}), None, simplify)


@traits("list", like="X", effects=True, calls={"FUN": "element"})
def future_lapply(X: Any, FUN: Any, *args: Any, future_seed: Any = False, **kwargs: Any) -> RList:
    """`lapply` on every core.

    For R's draws, `future_seed` is True, which follows `set_seed`; a number; a state of "L'Ecuyer-CMRG"; or
    a list of states, one for each element. Without it the draws are independent too, but are not R's.

    >>> print_(future_lapply(list_(a=c(1, 2), b=5), sum).a)
    [1] 3
    """
    items, names = items_of(X, False)
    return RList(_results(with_arguments(FUN, args, kwargs), items, future_seed, kwargs), names)


@traits("simplified", like="X", effects=True, calls={"FUN": "element"}, unless="simplify")
def future_sapply(
    X: Any,
    FUN: Any,
    *args: Any,
    simplify: Any = True,
    USE_NAMES: bool = True,
    future_seed: Any = False,
    **kwargs: Any,
) -> Any:
    """`sapply` on every core. `future_seed` is as in `future_lapply`.

    >>> print_(future_sapply(c(10, 100), lambda n: mean(rnorm(n)), future_seed=1))
    [1] 0.11454793 0.03493826
    """
    items, names = items_of(X, as_flag(USE_NAMES, "USE_NAMES"))
    return simplified(
        _results(with_arguments(FUN, args, kwargs), items, future_seed, kwargs), names, simplify
    )


@traits(effects=True, calls={"FUN": "element"})
def future_vapply(
    X: Any,
    FUN: Any,
    FUN_VALUE: Any,
    *args: Any,
    USE_NAMES: bool = True,
    future_seed: Any = False,
    **kwargs: Any,
) -> Any:
    """`vapply` on every core. `future_seed` is as in `future_lapply`.

    >>> print_(future_vapply(c(4, 9), sqrt, numeric(1)))
    [1] 2 3
    """
    results = _results(with_arguments(FUN, args, kwargs), items_of(X, False)[0], future_seed, kwargs)
    return vapply(X, replaying(results), FUN_VALUE, USE_NAMES=USE_NAMES)


@traits(data="...", effects=True, calls={"FUN": "..."})
def future_mapply(
    FUN: Any,
    *args: Any,
    MoreArgs: Any = None,
    SIMPLIFY: Any = True,
    USE_NAMES: bool = True,
    future_seed: Any = False,
    **kwargs: Any,
) -> Any:
    """`mapply` on every core. `future_seed` is as in `future_lapply`.

    >>> print_(future_mapply(lambda a, b: a * b, c(1, 2, 3, 4), c(10, 100)))
    [1]  10 200  30 400
    """
    call, rows, names = in_rows(FUN, args, kwargs, MoreArgs, USE_NAMES)
    return simplified(_results(call, rows, future_seed, kwargs), names, SIMPLIFY)
