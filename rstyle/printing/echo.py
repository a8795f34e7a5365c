"""Single values as IPython echoes them after `%load_ext rstyle`: `[1] 0.5`, and not `np.float64(0.5)`."""

from typing import Any

import numpy as np

from rstyle.printing.layouts import console_text
from rstyle.values.scalars import Missing, Remembering

_NUMPY_TYPES = [np.dtype(code).type for code in "?efdFDU" + np.typecodes["AllInteger"]]
_SCALAR_TYPES = [int, float, complex, str, *_NUMPY_TYPES, Remembering, Missing]

_BEFORE: dict[Any, list[tuple[dict[Any, Any], Any, Any]]] = {}
"""For each of IPython's formatters, the entries that were replaced: the table, the key and its printer."""


def _text(x: Any) -> str:
    if type(x) is int or isinstance(x, np.integer):  # every digit, even beyond the range of R's integers
        return f"[1] {x}"
    return console_text(x)


def _echo(usual: Any) -> Any:
    def echo(x: Any, printer: Any, cycle: bool) -> None:
        if len(printer.stack) == 1:  # the cell's value itself, and not something inside a tuple or the like
            printer.text(_text(x))
        elif isinstance(x, np.number):
            printer.text(_text(x).removeprefix("[1] "))
        elif usual:
            usual(x, printer, cycle)
        else:
            printer.text(repr(x.item() if isinstance(x, np.generic) else x))

    return echo


def echo_as_r(formatter: Any) -> None:
    """Make IPython's plain-text formatter print scalars as R does."""
    places = [(formatter.type_printers, kind) for kind in _SCALAR_TYPES]
    places += [(formatter.singleton_printers, id(flag)) for flag in (True, False)]
    before = _BEFORE.setdefault(formatter, [(table, key, table.get(key)) for table, key in places])
    for table, key, usual in before:
        table[key] = _echo(usual)


def echo_as_before(formatter: Any) -> None:
    for table, key, usual in _BEFORE.pop(formatter, []):
        if usual:
            table[key] = usual
        else:
            table.pop(key, None)
