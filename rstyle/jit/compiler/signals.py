"""Ctrl-C in compiled code, which has to ask Python whether a signal has come.

Asking takes longer than a short turn of a loop, so turns are counted down to the next check.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils

from rstyle.engine.vectorised import address
from rstyle.jit.compiler.addresses import word_found_by

_WORD = ir.IntType(64)
_TURNS_PER_CHECK = 256
_turns_left = np.zeros(1, dtype=np.int64)


def check_signals(context: Any, builder: Any, release: Sequence[tuple[Any, Any]] = ()) -> None:
    """Run any signal's handler. If that raises, release these values, each with its type, and stop."""
    kind = ir.FunctionType(ir.IntType(32), [])
    failed = builder.call(cgutils.get_or_insert_function(builder.module, kind, "PyErr_CheckSignals"), [])
    with builder.if_then(cgutils.is_not_null(builder, failed), likely=False):
        for value_kind, value in release:
            context.nrt.decref(builder, value_kind, value)
        context.call_conv.return_exc(builder)


def count_turn(context: Any, builder: Any) -> None:
    counter = _counter(builder)
    left = builder.sub(builder.load(counter), _WORD(1))
    builder.store(left, counter)
    with builder.if_then(builder.icmp_signed("<", left, _WORD(0)), likely=False):
        builder.store(_WORD(_TURNS_PER_CHECK), counter)
        check_signals(context, builder)


def check_at_next_turn(builder: Any) -> None:
    """Checking on the spot would add a way out, which stops numba from dropping its counts of references."""
    builder.store(_WORD(0), _counter(builder))


def _counter(builder: Any) -> Any:
    return word_found_by(builder, _counter_address)


def _counter_address() -> int:
    return address(_turns_left)
