"""Threads for long loops that release the GIL: compiled kernels, and most of NumPy.

numba's own `parallel=True` is unsafe under fork and concurrent calls, so this is a plain pool.
"""

import contextlib
import functools
import os
import threading
import weakref
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from rstyle.values.coerce import as_count
from rstyle.values.traits import procedure

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

Item = TypeVar("Item")
Answer = TypeVar("Answer")

MOST_THREADS = 256
_chosen: int | None = None

COMPILER_LOCK = threading.RLock()
"""Held to compile or load code. A fork waits for it, so that the child inherits nothing half done."""
OWN_THREADS: "weakref.WeakSet[threading.Thread]" = weakref.WeakSet()
"""Those that rstyle has started, and that hold no lock which a forked process could need."""


@procedure
def set_threads(n: int | None = None) -> None:
    """Set how many threads long calculations use. No result depends on it.

    The default, `None`, is one for each processor that this process may run on.

    >>> set_threads(1)
    >>> set_threads(None)
    """
    global _chosen
    count = None if n is None else as_count(n, "n")
    if count is not None and not 1 <= count <= MOST_THREADS:
        raise ValueError(f"'n' must be from 1 to {MOST_THREADS}, not {n}")
    _chosen = count


def thread_count() -> int:
    return _chosen or processor_count()


def processor_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@functools.cache
def _pool() -> "ThreadPoolExecutor":
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(MOST_THREADS, "rstyle", lambda: OWN_THREADS.add(threading.current_thread()))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)  # a child has none of the pool's threads
    os.register_at_fork(
        before=COMPILER_LOCK.acquire,
        after_in_parent=COMPILER_LOCK.release,
        after_in_child=COMPILER_LOCK.release,
    )


def map_threaded(work: Callable[[Item], Answer], items: Sequence[Item]) -> list[Answer]:
    """`[work(item) for item in items]`, shared among the threads. Ctrl-C is answered between items."""
    answers: list[Any] = [None] * len(items)
    waiting = list(reversed(range(len(items))))

    def drain() -> None:
        while True:
            try:
                index = waiting.pop()
            except IndexError:
                return
            answers[index] = work(items[index])

    helpers = []
    try:
        with contextlib.suppress(RuntimeError):  # no thread starts once Python is exiting
            for _ in range(min(thread_count(), len(items)) - 1):
                helpers.append(_pool().submit(drain))
        drain()
    finally:
        waiting.clear()
        for helper in helpers:
            if not helper.cancel():
                helper.result()
    return answers


def map_chunks(work: Callable[[int, int], Answer], size: int, chunk: int = 1 << 18) -> list[Answer]:
    """`work(start, stop)` for each run of `chunk` positions below `size`, in order.

    The runs do not depend on the thread count, so neither does a sum of the answers.
    """
    if size <= chunk:
        return [work(0, size)]
    return map_threaded(lambda start: work(start, min(start + chunk, size)), range(0, size, chunk))
