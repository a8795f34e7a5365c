"""Finishing the plot files when a program, a worker process or a worker's task ends."""

import atexit
import functools
import io
import os
import sys
from collections.abc import Callable

from rstyle.graphics.page.open_devices import DEVICES
from rstyle.graphics.page.screen import Screen
from rstyle.graphics.page.unseen import UNSEEN
from rstyle.graphics.page.workers import after_each_task, is_worker


def _finish_files() -> list[Exception]:
    """Write what is still unwritten, and give the errors: a failure in one file must not lose the others."""
    steps: list[Callable[[], None]] = [*(device.finish_files for device in DEVICES.values()), UNSEEN.finish]
    errors = []
    for step in steps:
        try:
            step()
        except Exception as error:
            errors.append(error)
    return errors


def finish_plots() -> bool:
    """Write what is still unwritten, report any failure, and say whether all went well."""
    errors = _finish_files()
    for error in errors:
        print(f"rstyle: {error}", file=sys.stderr)
    return not errors


def _finish_task() -> None:
    if errors := _finish_files():
        raise errors[0]


class _FailingStderr(io.TextIOBase):
    """Python ignores an exit hook's errors, but exits with status 120 if its last flush of stderr fails.

    Unlike `os._exit`, this lets the other hooks run and the user's open files be written.
    """

    def __init__(self) -> None:
        self.stream, self.is_finalizing = sys.stderr, sys.is_finalizing

    def write(self, text: str) -> int:
        return self.stream.write(text)

    def flush(self) -> None:
        self.stream.flush()
        if self.is_finalizing():
            raise OSError("a plot was not written")

    def close(self) -> None:
        """Leave the real stream open."""


def _fail_worker() -> None:
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(1)


def _finish_process() -> None:
    from multiprocessing import parent_process, util

    if finish_plots():
        return
    if parent_process():
        util.Finalize(None, _fail_worker, exitpriority=-1000)  # after its queues have been sent
    else:
        sys.stderr = _FailingStderr()


@functools.cache
def _add_hooks(process: object, pid: int) -> None:
    """Once for each process, since a new one clears the hooks that it inherits."""
    atexit.register(_finish_process)
    if is_worker():
        from multiprocessing import util

        util.Finalize(None, _finish_process, exitpriority=100)  # most workers skip `atexit`
        after_each_task(_finish_task)


def finish_at_end() -> None:
    """Call this once a figure exists, so that our exit hook runs before matplotlib's, which closes it."""
    from multiprocessing import current_process

    _add_hooks(current_process(), os.getpid())


def _leave_to_parent() -> None:
    Screen.leave_windows_to_parent()
    UNSEEN.leave_to_parent()
    for device in DEVICES.values():
        device.leave_to_parent()


if hasattr(os, "register_at_fork"):  # Windows cannot fork
    os.register_at_fork(after_in_child=_leave_to_parent)
