"""Sending printed output to a file."""

import atexit
import io
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, redirect_stdout
from typing import IO, Any

from rstyle.language import r_show
from rstyle.printing.words import as_string
from rstyle.values.coerce import as_choice, as_flag
from rstyle.values.conditions import warn
from rstyle.values.shaping import strings_from
from rstyle.values.traits import traits

_SINKS: list[ExitStack] = []


class _Both(io.TextIOBase):
    def __init__(self, *streams: IO[str]) -> None:
        self.streams = streams

    def write(self, text: str) -> int:
        return max(stream.write(text) for stream in self.streams)


@traits("nothing", effects=True, choices={"type": ("output",)})
def sink(
    file: str | os.PathLike[str] | None = None,
    append: bool = False,
    type: str = "output",
    split: bool = False,
) -> None:
    """Send what is printed to a file, until `sink()` with no file. With `split` it is shown as well.

    >>> sink(nullfile()); print_(1); sink(); print_(2)
    [1] 2
    """
    as_choice(type, "type", ("output",))
    mode, split = "a" if as_flag(append, "append") else "w", as_flag(split, "split")
    if file is None:
        return _SINKS.pop().close() if _SINKS else warn("no sink to remove")
    file = file if isinstance(file, os.PathLike) else as_string(file, "file")
    ending = ExitStack()
    try:
        stream = ending.enter_context(open(os.path.expanduser(file), mode, encoding="utf-8"))  # noqa: SIM115
    except OSError as error:
        raise ValueError(f"cannot write to {os.fspath(file)!r}: {error.strerror}") from None
    ending.enter_context(redirect_stdout(_Both(stream, sys.stdout) if split else stream))
    _SINKS.append(ending)


@traits(effects=True, lazy={"expr": ""})
def capture_output(
    expr: Callable[[], Any], *, file: str | os.PathLike[str] | None = None, append: bool = False
) -> Any:
    """The lines that calling `expr` prints, and then those of its value. With `file` they go there instead.

    >>> print_(capture_output(lambda: c(1, 2)))
    [1] "[1] 1 2"
    """
    if not callable(expr):
        raise TypeError("'expr' must be a function, so that it prints only now: capture_output(lambda: ...)")
    if file is None:
        with redirect_stdout(io.StringIO()) as printed:
            r_show(expr())
        lines = printed.getvalue().split("\n")
        return strings_from(lines if lines[-1] else lines[:-1])
    sink(file, append)
    try:
        r_show(expr())
    finally:
        sink()
    return None


@atexit.register
def end_sinks() -> None:
    while _SINKS:
        sink()


@traits(effects=True)
def nullfile() -> str:
    """The name of the file that discards what is written to it.

    >>> sink(nullfile()); print_("unseen"); sink()
    """
    return os.devnull
