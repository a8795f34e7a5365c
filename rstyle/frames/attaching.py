"""`attach` and `detach`, which lend a frame's columns to the global variables for a while."""

import builtins
from collections.abc import Callable
from typing import Any

from rstyle.frames.scoping import as_columns, fallback
from rstyle.language.conditions import message
from rstyle.language.lookup import ATTACHED, Attached, users_frames
from rstyle.language.subscripts import r_copy
from rstyle.printing.argument_text import argument_text
from rstyle.values.attributes import names_of
from rstyle.values.coerce import as_flag
from rstyle.values.rlist import RList
from rstyle.values.traits import traits


def _variables(data: RList) -> dict[str, Any]:
    return {
        name.replace(".", "_"): value for name, value in zip(names_of(data) or [], data, strict=True) if name
    }


def _withdraw() -> None:
    for _, _, copy, scope in ATTACHED:
        for name, value in _variables(copy).items():
            if name in scope and scope[name] is value:
                del scope[name]


def _offer() -> None:
    for _, _, copy, scope in ATTACHED:
        for name, value in _variables(copy).items():
            if name not in vars(builtins):
                scope.setdefault(name, value)


@traits("nothing", effects=True, shows={"what": ""})
def attach(what: Any, *, name: str | None = None, warn_conflicts: bool = True) -> None:
    """Make copies of the columns global variables, until `detach`. A name that is in use is left alone.

    >>> d = data_frame(dose=c(1, 2)); attach(d)
    >>> print_(mean(dose)); detach(d)
    [1] 1.5
    """
    copy, scope = r_copy(as_columns(what, "what")), next(users_frames()).f_globals
    _withdraw()
    masked = [variable for variable in _variables(copy) if variable in scope or variable in vars(builtins)]
    if masked and as_flag(warn_conflicts, "warn_conflicts"):
        message(f"These names are in use, and keep their meaning: {', '.join(masked)}")
    ATTACHED.insert(0, Attached(name or str(argument_text("attach", 0, "what")), what, copy, scope))
    _offer()


@traits("nothing", effects=True)
def detach(name: Any = None) -> None:
    """Undo the `attach` of a frame, given as itself or by its name, or else the latest.

    >>> d = data_frame(dose=c(1, 2)); attach(d); detach(d)
    >>> "dose" in globals()
    False
    """
    text = name if isinstance(name, str) else str(argument_text("detach", 0, "name"))
    found = [
        at
        for at, entry in enumerate(ATTACHED)
        if name is None or entry.name == text or entry.original is name
    ]
    if not found:
        raise ValueError("nothing is attached" if name is None else f"{text} is not attached")
    _withdraw()
    del ATTACHED[found[0]]
    _offer()


@traits(effects=True, calls={"otherwise": ""})
def r_attached(name: str, otherwise: Callable[[], Any] | None = None) -> Any:
    """The column of this name that was attached last, or if there is none, what `otherwise` gives.

    >>> d = data_frame(sum=3); attach(d, warn_conflicts=False)
    >>> print_(r_attached("sum")); detach(d)
    [1] 3
    """
    for _, _, copy, _ in ATTACHED:
        if (position := copy._exact(name)) is not None:
            return copy[position]
    return fallback(name, otherwise)
