"""A stream of its own for each worker process, derived from its parent's.

A forked worker starts with a copy of its parent's stream. A spawned one runs the top of the main file
again, `set_seed` included. Either way, every worker of a pool would simulate the same numbers. So each
is handed a key, made of the parent's state and the worker's number, and starts from a hash of that.
The parent draws nothing for it.
"""

import itertools
import os
import sys
import threading
from importlib.machinery import ModuleSpec
from types import FrameType
from typing import Any, NamedTuple

from rstyle.rng import state
from rstyle.rng.stream import LECUYER, ROUNDING, saved_form

seedings = 0
"""How often the user has chosen a seed or a generator."""
_worker_numbers = itertools.count()
_forking = threading.local()  # two threads may fork at once
_is_seeded = False
_parent_was_seeded = False


class Inheritance(NamedTuple):
    key: bytes
    lecuyer: int
    rounding: int
    is_seeded: bool


def before_seeding() -> None:
    """Get ready for a seed or generator of the user's choice. Call it with the stream borrowed."""
    global _worker_numbers, _is_seeded, seedings
    seedings += 1
    if _parent_was_seeded and (module := _module_being_imported()):
        # A seed at the top of the module that holds the task. It must give that module's data as it did
        # in the parent, but not the task's draws.
        state.restore_when(lambda: not _is_being_imported(module))
        return
    _worker_numbers = itertools.count()  # so that the same seed gives the same workers
    if not _is_seeded:
        import multiprocessing

        # Every process that multiprocessing or joblib starts is sent a copy of these settings.
        vars(multiprocessing.current_process())["_config"]["rstyle"] = _Courier()
        _is_seeded = True


def _is_being_imported(module: ModuleSpec | None) -> bool:
    return getattr(module, "_initializing", False)


def _module_being_imported() -> ModuleSpec | None:
    """The outermost module that this worker is in the middle of importing."""
    outermost = None
    frame: FrameType | None = sys._getframe()
    # Beyond the call that started a forked worker, the frames are its parent's.
    while frame and frame.f_globals.get("__name__") != "multiprocessing.process":
        if _is_being_imported(module := frame.f_globals.get("__spec__")):
            outermost = module
        frame = frame.f_back
    return outermost


def _next_inheritance() -> Inheritance:
    # No lock: a fork cannot wait for a thread that is drawing, and any state at all makes a good key.
    stream = state.STREAM.tolist()
    key = repr((next(_worker_numbers), *saved_form(stream))).encode()
    return Inheritance(key, stream[LECUYER], stream[ROUNDING], _is_seeded)


def _inherit(inheritance: Inheritance) -> None:
    import hashlib

    global _worker_numbers, _is_seeded, _parent_was_seeded
    # Cousins' numbers differ, in case their parents are both at a seed that a module set.
    _worker_numbers = itertools.count(int.from_bytes(hashlib.sha256(inheritance.key).digest()))
    _is_seeded = _parent_was_seeded = inheritance.is_seeded
    with state.borrowed_stream() as stream:
        stream[LECUYER], stream[ROUNDING] = inheritance.lecuyer, inheritance.rounding
        state.start_from_bytes(hashlib.shake_256(inheritance.key).digest)


class _Courier:
    """Carries an inheritance to a worker that is not forked from this process.

    It is pickled as the worker is started, and unpickled just after the worker has run the main file.
    """

    def __reduce__(self) -> tuple[Any, ...]:
        return _deliver, (_next_inheritance(),)


def _deliver(inheritance: Inheritance) -> _Courier:
    _inherit(inheritance)
    return _Courier()  # for the worker's own workers


def _before_fork() -> None:
    _forking.inheritance = _next_inheritance()


def _after_fork_in_child() -> None:
    state.free_after_fork()
    _inherit(_forking.inheritance)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_child=_after_fork_in_child)
