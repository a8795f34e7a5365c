"""A job: a function, the elements to call it on, and the tasks that they are dealt into."""

import functools
import os
import sys
import warnings
from collections.abc import Collection, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import ExitStack, closing
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np

from rstyle.engine.threads import thread_count
from rstyle.iteration.progress import PATIENCE, is_watched
from rstyle.language.lookup import Scope
from rstyle.parallel.calls import Call
from rstyle.parallel.parcels import Parcel, pack, unpack
from rstyle.parallel.reports import Event
from rstyle.parallel.surroundings import Surroundings
from rstyle.parallel.tasks import (
    DEATH,
    ONE_AT_A_TIME,
    RECORDER,
    Outcome,
    Task,
    Work,
    forget_work,
    perform,
    perform_as_worker,
    this_process,
)
from rstyle.parallel.trial import may_be_tried, ticking, while_quick

_NOTHING = compile("None", "<no source>", "eval")


class Backend(NamedTuple):
    workers: int
    is_chosen: bool = False
    """Whether `joblib.parallel_config` asks for them, so that even a small job goes there."""


def backend_for(wanted: int | None) -> Backend:
    """How many workers really run: all that joblib has been given, or up to one for each core."""
    if RECORDER.get():  # the other cores are at work on the outer job
        return Backend(1)
    if joblib := sys.modules.get("joblib"):
        backend, count = joblib.parallel.get_active_backend()
        if count or not isinstance(backend, joblib.parallel.LokyBackend):
            return Backend(max(backend.effective_n_jobs(count or -1), 1), True)
    return Backend(min(wanted or thread_count(), thread_count()))


class Job(NamedTuple):
    call: Call
    items: Sequence[Any]
    tasks: Sequence[Task]
    """In the order of their first positions."""
    backend: Backend
    kinds: tuple[int, int]
    """The generator's LECUYER and ROUNDING."""
    is_one_process: bool = False
    """Whether a worker may go on with the same copies of the variables from one task to the next."""
    hidden: Collection[str] = ()
    """The kinds of event that are dropped."""


def _orders(job: Job) -> tuple[list[tuple[Any, ...]], list[Parcel]]:
    """The arguments of `perform` for each task, and the parcels in them."""
    *nearby, home = Scope.of_caller().tables
    work = Work(job.call, Surroundings.here(), FunctionType(_NOTHING, home), None)  # type: ignore[arg-type]
    token, orders, parcels = os.urandom(16) * job.is_one_process, [], []
    shared: dict[int, Any] = {}
    try:
        for task in job.tasks:
            at = task.positions
            items = (
                job.items[at.start : at.stop : at.step]
                if isinstance(at, range)
                else [job.items[i] for i in at]
            )
            parcels.append(pack(items, nearby))
            orders.append((parcels[-1].data, task._replace(exported=None), job.kinds))
        formulas = [text for parcel in parcels for text in parcel.formulas]
        for task in job.tasks:
            if id(task.exported) not in shared:
                parcels.append(pack(work._replace(exported=task.exported), nearby, formulas))
                # As an array, joblib sends a large parcel only once.
                shared[id(task.exported)] = np.frombuffer(parcels[-1].data, np.uint8)
    except Exception as error:
        raise TypeError(f"the function, or something that it uses, cannot go to a worker: {error}") from None
    return [
        (shared[id(t.exported)], token, *order) for t, order in zip(job.tasks, orders, strict=True)
    ], parcels


def _threads_each(workers: int) -> int:
    return max(thread_count() // workers, 1)


def _on_workers(orders: list[tuple[Any, ...]], backend: Backend) -> Iterator[bytes]:
    import joblib

    count = backend.workers if backend.is_chosen else max(min(backend.workers, len(orders)), 2)
    send = functools.partial(joblib.delayed(perform_as_worker), this_process(), _threads_each(count))
    pool = joblib.Parallel(max(count, 2), return_as="generator", batch_size=1, pre_dispatch="all")
    answers = pool(send(*order) for order in orders)
    try:
        for answer in answers:  # noqa: UP028, since `yield from` would close it before the warning is silenced
            yield answer
    except Exception as error:
        # Dask cancels the tasks whose data a dead worker held.
        if isinstance(error, BrokenExecutor | CancelledError) or type(error).__name__ == "KilledWorker":
            raise RuntimeError(DEATH) from error
        raise
    finally:
        with warnings.catch_warnings(action="ignore"):  # joblib warns of the tasks that this cancels
            answers.close()


def _answers(job: Job) -> Generator[bytes, None, None]:
    orders, parcels = _orders(job)
    steps = [functools.partial(perform, *order) for order in orders]
    if job.backend == Backend(1):
        yield from (step() for step in steps)
        return
    if job.backend.is_chosen or not may_be_tried(parcels):
        yield from _on_workers(orders, job.backend)
        return
    done = while_quick(zip((len(task.positions) for task in job.tasks), steps, strict=True), len(job.items))
    yield from done
    if not (left := steps[len(done) :]):
        return
    from rstyle.parallel.clones import may_clone, on_clones

    if may_clone():
        count = min(job.backend.workers, len(left))
        yield from on_clones(left, count, _threads_each(count))
    else:
        yield from _on_workers(orders[len(done) :], job.backend)


class _Display(ExitStack):
    """Repeats events in the order of their elements, above a progress bar if someone is watching."""

    def __init__(self, job: Job) -> None:
        super().__init__()
        self.hidden, self.total, self.done = job.hidden, len(job.items), 0
        self.waiting: list[Event] = []
        self.warned: dict[Any, Any] = {}
        self.bar: Any = None
        if is_watched():
            self.console = sys.stderr
            self.callback(lambda: self.bar is None or self.bar.close())
            self.enter_context(ticking(PATIENCE, self._draw))

    def _draw(self) -> None:
        from tqdm import tqdm

        if self.bar is None:
            self.bar = tqdm(total=self.total, initial=self.done, leave=False, file=self.console, miniters=0)
        self.bar.refresh()

    def add(self, outcome: Outcome, count: int, until: float) -> None:
        """Take a task's outcome, now that all events before the position `until` are in."""
        events = self.waiting + [event for event in outcome.events if event.kind not in self.hidden]
        due = sorted((event for event in events if event.position < until), key=lambda event: event.position)
        self.waiting = [event for event in events if event.position >= until]
        if due and self.bar is not None:
            self.bar.clear()
        for event in due:
            with ONE_AT_A_TIME:
                event.repeat(self.warned)
        self.done += count
        if self.bar is not None:
            self.bar.update(self.done - self.bar.n)


def run(job: Job, keep_going: bool = False) -> list[Outcome]:
    """The outcome of each task. The first error is raised, unless the other tasks are to `keep_going`."""
    outcomes: list[Outcome] = []
    firsts = [*(task.positions[0] for task in job.tasks), len(job.items)]
    with _Display(job) as display, closing(_answers(job)) as answers:
        display.callback(forget_work)
        for answer, task, following in zip(answers, job.tasks, firsts[1:], strict=True):
            outcomes.append(outcome := unpack(answer))
            display.add(outcome, len(task.positions), following)
            if outcome.failure and not keep_going:
                break
    if not keep_going and outcomes and (failure := outcomes[-1].failure):
        failure.throw()
    return outcomes


def gathered(job: Job, results: Sequence[Sequence[Any]]) -> list[Any]:
    """The tasks' results, in the order of the elements."""
    ordered: list[Any] = [None] * len(job.items)
    for task, part in zip(job.tasks, results, strict=True):
        for position, result in zip(task.positions, part, strict=True):
            ordered[position] = result
    return ordered
