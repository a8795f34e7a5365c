"""Carrying on in the interpreter when the compiler cannot be used.

numba may be missing, may refuse this NumPy, or may have moved a private name that we use. The
interpreter gives the same results, so that costs only time, and one warning says so.
"""

from collections.abc import Callable
from typing import Literal, TypeAlias, TypeVar

from rstyle.values.conditions import warn_at_users_line

Code = TypeVar("Code")
Part: TypeAlias = Literal["kernels", "short calls", "hot loops", "@jit"]
"""What is compiled. The last three call compiled kernels, but may also fail on their own."""

_failed: set[Part] = set()


def has_failed(part: Part) -> bool:
    return part in _failed or "kernels" in _failed


def attempt(part: Part, build: Callable[[], Code]) -> Code | None:
    """What `build` makes with the compiler, or None if that part of the compiler fails or has failed."""
    if has_failed(part):
        return None
    try:
        return build()
    except Exception as error:  # a library that does not fit may raise anything
        reason = ": ".join([type(error).__name__, *str(error).strip().splitlines()[:1]])
    is_first = not _failed
    _failed.add(part)
    if is_first:  # not an RWarning, which a script's own handlers would take for R's
        message = f"rstyle cannot compile {part} with numba, so it will give the same results more slowly"
        warn_at_users_line(f"{message} ({reason})", RuntimeWarning)
    return None
