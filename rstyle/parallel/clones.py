"""Workers that are forks of this process, for one job that only calculates.

joblib's workers take most of a second to start Python, import rstyle and load its kernels. A clone has them
already. But it has only the thread that forked, so it is used only where the others cannot be missed.
"""

import contextlib
import gc
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pathlib import Path

from threadpoolctl import ThreadpoolController

from rstyle.engine.threads import OWN_THREADS, set_threads
from rstyle.parallel.tasks import DEATH, forget_work

Steps = Sequence[Callable[[], bytes]]

MOST_JOBS = 5  # what clones have loaded ends with them, so for more jobs, workers that stay are quicker
_jobs = 0
_steps: Steps = ()  # in a clone, those of its job


def may_clone() -> bool:
    """Not beside a thread that may hold a lock, nor with OpenMP or macOS's libraries, which forks break."""
    return (
        sys.platform == "linux"
        and _jobs < MOST_JOBS
        and not multiprocessing.current_process().daemon  # which may have no children
        and all(each is threading.current_thread() or each in OWN_THREADS for each in threading.enumerate())
        and all(pool.get("threading_layer") == "pthreads" for pool in ThreadpoolController().info())
    )


def _end_with_caller() -> None:
    if caller := multiprocessing.parent_process():
        caller.join()
        os._exit(0)


def _begin(steps: Steps, threads: int) -> None:
    global _steps
    _steps = steps
    gc.freeze()  # to collect the caller's objects would copy their memory, and could flush their files
    os.environ.setdefault("OPENBLAS_NUM_THREADS", str(threads))  # for SciPy's, if it loads later
    set_threads(threads)
    threading.Thread(target=_end_with_caller, daemon=True).start()


def _answer(number: int, folder: str) -> Path:
    """In a file, since the executor waits for ever on a clone that dies halfway through a long message."""
    path = Path(folder, str(number))
    path.write_bytes(_steps[number]())
    return path


@contextlib.contextmanager
def _ready_to_fork(threads: int) -> Iterator[None]:
    """A clone never leaves the block, so it keeps its share of BLAS's threads, and leaves Ctrl-C to us."""
    forget_work()  # whose variables an unfinished trial may have changed
    blas = ThreadpoolController()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        with (
            blas.limit(limits=min([threads, *(pool["num_threads"] for pool in blas.info())])),
            warnings.catch_warnings(action="ignore", category=DeprecationWarning),  # of our own idle threads
        ):
            yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def on_clones(steps: Steps, count: int, threads: int) -> Iterator[bytes]:
    """What the steps give, in order, from `count` clones."""
    global _jobs
    _jobs += 1
    others, clones = set(multiprocessing.active_children()), set()
    with (
        tempfile.TemporaryDirectory(prefix="rstyle-") as folder,
        ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _begin, (steps, threads)) as pool,
    ):
        try:
            with _ready_to_fork(threads):
                answers = [pool.submit(_answer, number, folder) for number in range(len(steps))]
                clones = set(multiprocessing.active_children()) - others
            for answer in answers:
                path = answer.result()
                yield path.read_bytes()
                path.unlink()
        except BrokenExecutor as error:
            raise RuntimeError(DEATH) from error
        finally:
            for clone in clones:
                clone.kill()
