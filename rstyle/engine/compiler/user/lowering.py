"""Python's arithmetic and Ctrl-C, in compiled code."""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.lowering import Lower

from rstyle.engine import scalar
from rstyle.engine.vectorised import address

_CHECKED = {
    operator.add: "sadd_with_overflow",
    operator.sub: "ssub_with_overflow",
    operator.mul: "smul_with_overflow",
}
_OVERFLOW = "an integer outgrew the 64 bits that @jit gives it; start from a float, such as 1.0"
_WORD = ir.IntType(64)
_TURNS_PER_CHECK = 1024
_turns = np.zeros(1, dtype=np.int64)


def _integer_power(base: int, exponent: int) -> Any:
    if exponent < 0:
        raise ValueError("under @jit, a negative power needs a float: write 2.0**n, not 2**n")
    if scalar.power(float(abs(base)), float(exponent)) >= 2.0**63:
        raise OverflowError(_OVERFLOW)
    return base**exponent


def _shift_left(number: int, places: int) -> int:
    if places >= 63 or (number << places) >> places != number:
        raise OverflowError(_OVERFLOW)
    return number << places


class FaithfulLower(Lower):  # type: ignore[misc]
    """Raises where numba would wrap round or give 0, rounds powers as Python does, and polls for signals."""

    def pre_lower(self) -> None:
        super().pre_lower()
        self._loop_heads = {id(self.blocks[head]) for head in compute_cfg_from_blocks(self.blocks).loops()}

    def pre_block(self, block: Any) -> None:
        super().pre_block(block)
        if id(block) in self._loop_heads:
            self._poll_signals()

    def _poll_signals(self) -> None:
        builder = self.builder
        counter = builder.inttoptr(_WORD(address(_turns)), _WORD.as_pointer())
        turns = builder.add(builder.load(counter), _WORD(1))
        builder.store(turns, counter)
        with builder.if_then(
            cgutils.is_null(builder, builder.urem(turns, _WORD(_TURNS_PER_CHECK))), likely=False
        ):
            kind = ir.FunctionType(ir.IntType(32), [])
            failed = builder.call(
                cgutils.get_or_insert_function(builder.module, kind, "PyErr_CheckSignals"), []
            )
            with builder.if_then(cgutils.is_not_null(builder, failed), likely=False):
                self.call_conv.return_exc(builder)

    def lower_binop(self, resty: Any, expr: Any, op: Any) -> Any:
        kinds = self.fndesc.calltypes[expr].args
        result = self.fndesc.calltypes[expr].return_type
        if result not in (types.int64, types.float64) or not all(isinstance(k, types.Number) for k in kinds):
            return super().lower_binop(resty, expr, op)
        left, right = (
            self.context.cast(self.builder, self.loadvar(side.name), self.typeof(side.name), result)
            for side in (expr.lhs, expr.rhs)
        )
        plain = expr.immutable_fn if expr.op == "inplace_binop" else op  # `+` for `+=`
        signature = result(result, result)
        if result == types.float64 and plain is operator.pow:
            value = self._float_power(left, right, is_square=expr.static_rhs == 2)
        elif result == types.int64 and plain in (operator.pow, operator.lshift):
            exact = _integer_power if plain is operator.pow else _shift_left
            value = self.context.compile_internal(self.builder, exact, signature, (left, right))
        elif result == types.int64 and plain in _CHECKED:
            outcome = getattr(self.builder, _CHECKED[plain])(left, right)
            value, overflowed = cgutils.unpack_tuple(self.builder, outcome, 2)
            self._raise_if(overflowed, OverflowError, _OVERFLOW)
        else:
            if result == types.int64 and plain in (operator.floordiv, operator.mod):
                self._raise_if(
                    cgutils.is_null(self.builder, right), ZeroDivisionError, "integer division by zero"
                )
            return super().lower_binop(resty, expr, op)
        return self.context.cast(self.builder, value, result, resty)

    def _float_power(self, base: Any, exponent: Any, is_square: bool) -> Any:
        """The C library's `pow`, as in Python. A square is a product, unless nearly a tie to round."""
        builder = self.builder
        power = self.context.get_function(scalar.power, types.float64(types.float64, types.float64))
        if not is_square:
            return power(builder, (base, exponent))
        square = builder.fmul(base, base)
        error = builder.fma(base, base, builder.fneg(square))
        nudged = builder.fadd(square, builder.fmul(error, base.type(1.06)))
        value = cgutils.alloca_once_value(builder, square)
        with builder.if_then(builder.fcmp_unordered("!=", nudged, square), likely=False):
            builder.store(power(builder, (base, exponent)), value)
        return builder.load(value)

    def _raise_if(self, condition: Any, error: type[Exception], message: str) -> None:
        with self.builder.if_then(condition, likely=False):
            self.call_conv.return_user_exc(self.builder, error, (message,))
