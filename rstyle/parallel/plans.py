"""How many workers the `future_` functions use."""

import os
from typing import Any

from rstyle.engine.threads import thread_count
from rstyle.parallel.calls import at_least_one
from rstyle.parallel.jobs import Backend, backend_for
from rstyle.values.coerce import as_choice, as_count, as_flag
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector
from rstyle.values.visibility import invisible


class Plan:
    def __init__(self, name: str, workers: int | None) -> None:
        self.name, self.workers = name, workers

    def __repr__(self) -> str:
        return f"plan({self.name}{f', workers={self.workers}' if self.workers else ''})"


_plan = Plan("multisession", None)


@pure
def sequential() -> Plan:
    """For `plan`: run in this process, though still on copies of the variables.

    >>> sequential()
    plan(sequential)
    """
    return Plan("sequential", None)


@pure
def multisession(workers: Any = None) -> Plan:
    """For `plan`: run on so many processes, or on one for each core.

    >>> multisession(workers=2)
    plan(multisession, workers=2)
    """
    return Plan("multisession", None if workers is None else at_least_one(workers, "workers"))


@pure
def multicore(workers: Any = None) -> Plan:
    """The same as `multisession`: rstyle decides for each job whether to fork.

    >>> multicore()
    plan(multisession)
    """
    return multisession(workers)


_STRATEGIES: dict[str, Any] = {each.__name__: each for each in (sequential, multisession, multicore)}


@traits(effects=True, visible="asked")
def plan(strategy: Any = None, *, workers: Any = None) -> Any:
    """Choose where the `future_` functions run, and give the former plan. No result depends on it.

    Until this is called, they use every core.

    >>> former = plan(multisession, workers=2)
    >>> plan()
    plan(multisession, workers=2)
    >>> _ = plan(former)
    """
    global _plan
    former, options = _plan, {} if workers is None else {"workers": workers}
    if strategy is None and not options:
        return former
    if not isinstance(strategy, Plan) or options:
        name = as_choice(getattr(strategy, "__name__", strategy), "strategy", list(_STRATEGIES))
        if name == "sequential" and options:
            raise ValueError("a sequential plan has no 'workers'")
        strategy = _STRATEGIES[name](**options)
    _plan = strategy
    return invisible(former)


def planned_backend() -> Backend:
    return Backend(1) if _plan.name == "sequential" else backend_for(_plan.workers)


@traits(effects=True)
def nbrOfWorkers() -> int:
    """How many workers the plan asks for, or how many `joblib.parallel_config` provides.

    >>> former = plan(sequential)
    >>> nbrOfWorkers()
    1
    >>> _ = plan(former)
    """
    backend = planned_backend()
    return backend.workers if backend.is_chosen else _plan.workers or backend.workers


@traits(effects=True)
def availableCores(*, omit: int = 0) -> Vector:
    """How many cores this process may use, less `omit`, and at least 1.

    >>> print_(availableCores(omit=10000))
    system
         1
    """
    return Vector([max(thread_count() - as_count(omit, "omit"), 1)], ["system"])


@traits(effects=True)
def detectCores(*, logical: bool = True) -> int:
    """How many cores the machine has. Unless `logical`, one that runs two threads counts once.

    >>> detectCores() >= 1
    True
    """
    if as_flag(logical, "logical"):
        return os.cpu_count() or 1
    import joblib

    return int(joblib.cpu_count(only_physical_cores=True))
