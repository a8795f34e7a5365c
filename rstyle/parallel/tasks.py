"""A task: some of a job's elements, done in order by one process, on copies of the caller's variables."""

import contextvars
import os
import sys
import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

from rstyle.engine.threads import set_threads
from rstyle.parallel.calls import Call
from rstyle.parallel.elements import Starts, each_element, forget_loops
from rstyle.parallel.parcels import pack, travel_problem, unpack
from rstyle.parallel.reports import Event, Failure, Recorder
from rstyle.parallel.stacks import stacked
from rstyle.parallel.streams import ledger, stream_set_aside
from rstyle.parallel.surroundings import Surroundings
from rstyle.rng.state import STREAM
from rstyle.values.coerce import Integers

DEATH = (
    "a worker died before it finished, as when memory runs out or compiled code crashes; "
    "try fewer workers, or run one element by itself"
)
ONE_AT_A_TIME = threading.RLock()
"""A process has one stream and one console, but a Dask worker may run tasks in several threads."""
RECORDER: contextvars.ContextVar[Recorder | None] = contextvars.ContextVar("recorder", default=None)
"""That of the task which is running."""
_unpacked: dict[bytes, "Work"] = {}
_IMPORT = os.urandom(16)  # processes on two machines may have the same number


def this_process() -> bytes:
    return b"%d %b" % (os.getpid(), _IMPORT)


class Work(NamedTuple):
    """What the tasks of a job have in common."""

    call: Call
    surroundings: Surroundings
    home: Any
    """A function whose globals are the caller's, so that its copy has those of the other copies."""
    exported: dict[str, Any] | None
    """The variables of a cluster's node, which go among those globals."""


class Task(NamedTuple):
    positions: Sequence[int]
    starts: Starts
    exported: dict[str, Any] | None = None


class Outcome(NamedTuple):
    results: list[Any]
    events: list[Event]
    failure: Failure | None
    most_drawn: int
    """The most uniforms that were taken from any one start."""
    stream: Integers | None
    assigned: dict[str, Any]
    """These two are what a cluster's node keeps for its next task."""


def _performed(work: Work, items: Sequence[Any], task: Task, kinds: tuple[int, int]) -> bytes:
    recorder, variables = Recorder(task.positions), work.home.__globals__
    RECORDER.set(recorder)
    variables.update(work.exported or {})
    before, failure, most = dict(variables), None, sys.maxsize
    with work.surroundings.entered(), stream_set_aside():
        try:
            with recorder.listening():
                most = each_element(work.call, items, task.starts, kinds, recorder)
        except (Exception, SystemExit) as error:
            failure = Failure.of(error, recorder.position)
        most = max(most, bool(ledger().state))  # a job within this one has made keys of the start
        outcome = Outcome(recorder.results, recorder.events, failure, most, None, {})
        if work.exported is not None:
            new = {
                name: x for name, x in variables.items() if name[0] != "_" and before.get(name, ...) is not x
            }
            outcome = outcome._replace(stream=STREAM.copy(), assigned=new)
        return _packed(outcome, task)


def _packed(outcome: Outcome, task: Task) -> bytes:
    try:
        return pack(outcome._replace(results=stacked(outcome.results))).data
    except Exception:
        for position, result in zip(task.positions, outcome.results, strict=False):
            if problem := travel_problem(result):
                error = TypeError(f"the result cannot be sent back: {problem}")
                return pack(outcome._replace(results=[], failure=Failure.of(error, position))).data
        raise


def perform(work: Any, token: bytes, items: bytes, task: Task, kinds: tuple[int, int]) -> bytes:
    """Do a task, and give its packed Outcome. Tasks with the same `token` share one copy of the work."""
    with ONE_AT_A_TIME:
        copy = _unpacked.get(token) or unpack(work)
        _unpacked.clear()
        try:
            return contextvars.Context().run(_performed, copy, unpack(items), task, kinds)
        finally:
            _unpacked.clear()
            _unpacked.update({token: copy} if token else {})


def perform_as_worker(caller: bytes, threads: int, work: Any, token: bytes, *rest: Any) -> bytes:
    if caller == this_process():  # joblib and Dask can both use threads
        return perform(work, token, *rest)
    with ONE_AT_A_TIME:
        set_threads(threads)
        if token not in _unpacked:
            forget_loops()
        outcome = perform(work, token, *rest)
        if endings := sys.modules.get("rstyle.graphics.page.endings"):
            endings.finish_plots()
        return outcome


def forget_work() -> None:
    _unpacked.clear()
