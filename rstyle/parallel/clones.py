"""Workers that are forks of this process, for one job that only calculates.

joblib's workers take most of a second to start Python, import rstyle and load its kernels. A clone has them
already. But it has only the thread that forked, so it is used only where the others cannot be missed.
"""

import contextlib
import gc
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Pipe, wait
from typing import Any, NoReturn

from threadpoolctl import ThreadpoolController

from rstyle.engine.threads import OWN_THREADS, set_threads
from rstyle.parallel.tasks import DEATH, forget_work

Steps = Sequence[Callable[[], bytes]]

MOST_JOBS = 5  # what clones have loaded ends with them, so for more jobs, workers that stay are quicker
_jobs = 0


def may_clone() -> bool:
    """Not beside a thread that may hold a lock, nor with OpenMP or macOS's libraries, which forks break."""
    return (
        sys.platform == "linux"
        and _jobs < MOST_JOBS
        and all(each is threading.current_thread() or each in OWN_THREADS for each in threading.enumerate())
        and all(pool.get("threading_layer") == "pthreads" for pool in ThreadpoolController().info())
    )


def _serve(steps: Steps, pipe: Any, threads: int) -> NoReturn:
    """A clone's whole life: do the steps whose numbers arrive, until the caller's end of the pipe closes."""
    try:
        gc.freeze()  # to collect the caller's objects would copy their memory, and could flush their files
        os.environ.setdefault("OPENBLAS_NUM_THREADS", str(threads))  # for SciPy's, if it loads later
        set_threads(threads)
        while True:
            pipe.send_bytes(steps[pipe.recv()]())
    finally:
        os._exit(0)


@contextlib.contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A clone never leaves the block, so only the caller answers Ctrl-C."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(steps: Steps, count: int, threads: int, clones: dict[Any, int]) -> None:
    """Add each clone's pipe and process id to `clones`."""
    forget_work()  # whose variables an unfinished trial may have changed
    blas = ThreadpoolController()
    limit = min([threads, *(pool["num_threads"] for pool in blas.info())])
    with (
        _ctrl_c_held(),
        blas.limit(limits=limit),
        warnings.catch_warnings(action="ignore", category=DeprecationWarning),  # of our own idle threads
    ):
        for _ in range(count):
            ours, theirs = Pipe()
            with theirs:
                if not (pid := os.fork()):
                    for pipe in ours, *clones:
                        pipe.close()
                    _serve(steps, theirs, threads)
                clones[ours] = pid


def on_clones(steps: Steps, count: int, threads: int) -> Iterator[bytes]:
    """What the steps give, in order. Each goes to the first of `count` clones that is free."""
    global _jobs
    _jobs += 1
    clones: dict[Any, int] = {}
    in_hand: dict[Any, int] = {}
    answers: dict[int, bytes] = {}
    waiting = iter(range(len(steps)))

    def hand_out(pipe: Any) -> None:
        if (number := next(waiting, None)) is not None:
            in_hand[pipe] = number
            pipe.send(number)

    try:
        _start(steps, count, threads, clones)
        for pipe in clones:
            hand_out(pipe)
        for due in range(len(steps)):
            while due not in answers:
                ready: list[Any] = wait(list(in_hand))
                for pipe in ready:
                    answers[in_hand.pop(pipe)] = pipe.recv_bytes()
                    hand_out(pipe)
            yield answers.pop(due)
    except (EOFError, ConnectionError) as error:
        raise RuntimeError(DEATH) from error
    finally:
        for pipe, pid in clones.items():
            with contextlib.suppress(ProcessLookupError, ChildProcessError):  # if SIGCHLD is ignored
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)
            pipe.close()
