"""A second process, which compiles into the cache while this one interprets.

Jobs go to it through a pipe, and nothing comes back. It ends when it is idle, when a job fails, and as
soon as the pipe closes, which it does however this process ends.
"""

import atexit
import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from pathlib import Path

from rstyle.engine.compiler import cache
from rstyle.engine.compiler.jobs import Job
from rstyle.engine.threads import processor_count

SECONDS_IDLE = 5.0
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"

_process: "subprocess.Popen[bytes] | None" = None
_given_to: "dict[str, subprocess.Popen[bytes] | None]" = {}


def has_in_hand(job: Job) -> bool:
    """Whether the other process is to compile the job. It is asked the first time."""
    if job.name not in _given_to:
        _given_to[job.name] = None
        # The process may not start, and a function may have no name to be imported by.
        with contextlib.suppress(OSError, pickle.PicklingError, AttributeError):
            message = pickle.dumps(job)
            if (process := _running()) and process.stdin:
                pickle.dump(message, process.stdin)
                _given_to[job.name] = process
    process = _given_to[job.name]
    return process is not None and process.poll() is None


def _running() -> "subprocess.Popen[bytes] | None":
    global _process
    if _process and _process.poll() is None:
        return _process
    _stop()
    is_python = Path(sys.executable or "").name.lower().startswith("python")  # not a program that embeds it
    if is_python and processor_count() > 1 and (folder := cache.folder()):
        _process = subprocess.Popen(
            [sys.executable, *["-O"] * sys.flags.optimize, "-c", _PROGRAM, *map(os.path.abspath, sys.path)],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=Path(__file__).anchor,  # Windows cannot delete a folder that a process is in
            env=os.environ | {"NUMBA_CACHE_DIR": str(folder.parent)},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    return _process


@atexit.register
def _stop() -> None:
    if _process:
        _process.kill()
        _process.wait()
        _forget()


def _forget() -> None:
    global _process
    if _process and _process.stdin:
        _process.stdin.close()
        _process.poll()  # after a fork, this finds that it is no child of ours
    _process = None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget)
    os.register_at_fork(after_in_child=_given_to.clear)


def serve() -> None:
    """The other process's whole life."""
    messages: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    # On Windows, loading a library can hang while a thread is reading standard input, so the pipe is moved.
    pipe = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def listen() -> None:
        try:
            while True:
                messages.put(pickle.load(pipe))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    try:
        while True:
            pickle.loads(messages.get(timeout=SECONDS_IDLE)).compile()
    finally:
        os._exit(0)
