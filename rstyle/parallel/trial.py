"""Trying a job in the caller's process, since many are done sooner than workers could start.

A task works on copies and its output is only recorded, so one that proves long can be dropped unseen and
begun again by a worker. It is stopped as Ctrl-C would stop it, which even compiled loops answer.
"""

import _thread
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from time import process_time
from types import FrameType
from typing import Any

from rstyle.engine.threads import OWN_THREADS
from rstyle.loading import listed_names
from rstyle.parallel.elements import each_element
from rstyle.parallel.parcels import Parcel
from rstyle.parallel.tasks import RECORDER

GLANCE = 0.02  # seconds between looks at the progress
LONGEST_ELEMENT, LONGEST_REST, LONGEST_TRIAL = 0.1, 0.6, 1.0  # in seconds of the processor
_CALCULATING = {
    "_functools", "_operator", "builtins", "cloudpickle", "collections", "copyreg", "functools", "itertools",
    "marshal", "math", "numpy", "operator", "rstyle", "scipy",
}  # fmt: skip
_ACTING_FOLDERS = ("data_files", "files", "graphics", "session")
_ACTING_WORDS = {
    "__import__", "con", "eval", "eval_", "exec", "exit", "file", "input", "memmap", "open", "quit", "random",
    "save", "savetxt", "savez", "set_threads", "source", "tofile", "writeLines",
}  # fmt: skip
_SETTING_UP = ("importlib", "numba", "llvmlite", "rstyle.engine.compiler", "rstyle.jit.compiler")


def may_be_tried(parcels: Iterable[Parcel]) -> bool:
    """Whether the code plainly only calculates: it touches no file, plot, or variable of another module.

    A `@jit` function is not tried either, as the workers would wait while it was compiled here in vain.
    """
    acting = _ACTING_WORDS.union(["jit"], *(listed_names(f"rstyle.{folder}") for folder in _ACTING_FOLDERS))
    return all(
        {name.partition(".")[0] for name in parcel.libraries} <= _CALCULATING
        and not any(name.startswith("numpy.random") for name in parcel.libraries)
        and acting.isdisjoint(word.replace(".", "_") for word in parcel.words)
        for parcel in parcels
    )


@contextmanager
def ticking(seconds: float, action: Callable[[], Any]) -> Iterator[None]:
    """Within the block, another thread calls `action` again and again."""
    ended = threading.Event()

    def tick() -> None:
        while not ended.wait(seconds):
            action()

    thread = threading.Thread(target=tick, daemon=True)
    OWN_THREADS.add(thread)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def _is_calculating(frame: FrameType | None) -> bool:
    """Whether an element is being worked on, and no import or compilation would be cut short."""
    while frame and not str(frame.f_globals.get("__name__")).startswith(_SETTING_UP):
        if frame.f_code is each_element.__code__:
            return True
        frame = frame.f_back
    return False


class _Trial:
    def __init__(self, count: int, on_ctrl_c: Callable[..., Any]) -> None:
        self.count, self.on_ctrl_c = count, on_ctrl_c
        self.finished = self.seen = 0
        self.began = self.seen_at = process_time()
        self.is_asked = self.is_too_long = False

    def ask(self) -> None:
        if not self.is_asked:
            self.is_asked = True
            _thread.interrupt_main()

    def on_interrupt(self, number: int, frame: FrameType | None) -> None:
        if not self.is_asked:
            self.on_ctrl_c(number, frame)
        self.is_asked = False
        if not _is_calculating(frame):
            return
        now, recorder = process_time(), RECORDER.get()
        done = self.finished + len(recorder.results if recorder else ())
        rest = (self.count - done) * (now - self.seen_at) / (done - self.seen or 1)
        is_slow = (
            rest > LONGEST_REST and self.seen if done > self.seen else now - self.seen_at > LONGEST_ELEMENT
        )
        if is_slow or now - self.began > LONGEST_TRIAL:
            self.is_too_long = True
            raise KeyboardInterrupt
        if done > self.seen:
            self.seen, self.seen_at = done, now


def while_quick(steps: Iterable[tuple[int, Callable[[], bytes]]], count: int) -> list[bytes]:
    """What the first steps give, for as long as all `count` elements look like being done soon.

    Each step comes with the number of its elements.
    """
    before, done = signal.getsignal(signal.SIGINT), []
    if threading.current_thread() is not threading.main_thread() or not callable(before):
        return []
    trial = _Trial(count, before)
    signal.signal(signal.SIGINT, trial.on_interrupt)
    try:
        with ticking(GLANCE, trial.ask):
            for size, step in steps:
                done.append(step())
                trial.finished += size
                if process_time() - trial.began > LONGEST_TRIAL:
                    break
    except KeyboardInterrupt:
        if not trial.is_too_long:
            raise
    finally:
        signal.signal(signal.SIGINT, before)
    return done
