"""Worker processes: telling that this is one, naming its files, and hearing that it has done a task."""

import collections
import functools
import itertools
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from rstyle.graphics.page.writing import claim_file
from rstyle.loading import IMPORTED_BY

_NUMBERS: dict[Path, Iterator[int]] = collections.defaultdict(lambda: itertools.count(1))
_RESULT_SENDERS = {("multiprocessing.pool", "worker"), ("concurrent.futures.process", "_sendback_result")}


def is_starting_worker() -> bool:
    """Whether a new worker is running the top of the user's script, as its parent and siblings also do."""
    import multiprocessing

    return getattr(multiprocessing.current_process(), "_inheriting", False)


def is_forked() -> bool:
    return os.getpid() != IMPORTED_BY


def is_worker() -> bool:
    import multiprocessing

    # marimo runs the notebook itself in a child process.
    is_notebook = "marimo" in sys.modules and sys.modules["marimo"].running_in_notebook()
    is_child = multiprocessing.parent_process() is not None or is_starting_worker()
    return is_forked() or (is_child and not is_notebook)


def own_file(path: Path) -> Path:
    """A new file in place of one that other processes may write: Rplots-1.pdf, or -2, for Rplots.pdf."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in _NUMBERS[path])
    return next(filter(claim_file, numbered))


@functools.cache
def after_each_task(action: Callable[[], None]) -> None:
    """Have a pool's worker act before it sends each result back. An error goes back in the result's place.

    Later is too late, since `with Pool()` kills its workers as soon as it has their results. Pools
    offer no hook for this moment, but they all pickle the result in the same way.
    """
    from multiprocessing.reduction import ForkingPickler

    dumps = vars(ForkingPickler)["dumps"].__func__

    def dumps_and_act(*args: Any, **kwargs: Any) -> Any:
        pickled = dumps(*args, **kwargs)
        callers = [frame for frame, _ in itertools.islice(traceback.walk_stack(sys._getframe(1)), 2)]
        if _RESULT_SENDERS & {(frame.f_globals.get("__name__"), frame.f_code.co_name) for frame in callers}:
            action()
        return pickled

    ForkingPickler.dumps = classmethod(dumps_and_act)  # type: ignore[assignment]
