"""Ctrl-C in compiled code, which has to ask Python whether a signal has come."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils

from rstyle.engine.vectorised import address

_WORD = ir.IntType(64)
_TURNS_PER_CHECK = 128
_turns = np.zeros(1, dtype=np.int64)


def check_signals(context: Any, builder: Any, release: Sequence[tuple[Any, Any]] = ()) -> None:
    """Run any signal's handler. If that raises, release these values, each with its type, and stop."""
    kind = ir.FunctionType(ir.IntType(32), [])
    failed = builder.call(cgutils.get_or_insert_function(builder.module, kind, "PyErr_CheckSignals"), [])
    with builder.if_then(cgutils.is_not_null(builder, failed), likely=False):
        for value_kind, value in release:
            context.nrt.decref(builder, value_kind, value)
        context.call_conv.return_exc(builder)


def check_signals_now_and_then(context: Any, builder: Any) -> None:
    """The same for a turn of a loop, which may take less time than the check."""
    counter = builder.inttoptr(_WORD(address(_turns)), _WORD.as_pointer())
    turns = builder.add(builder.load(counter), _WORD(1))
    builder.store(turns, counter)
    is_due = cgutils.is_null(builder, builder.urem(turns, _WORD(_TURNS_PER_CHECK)))
    with builder.if_then(is_due, likely=False):
        check_signals(context, builder)
