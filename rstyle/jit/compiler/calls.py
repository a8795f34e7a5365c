"""Calling a formula's or a sampler's cached code from a user's compiled code."""

import importlib
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import intrinsic

from rstyle.engine.threads import COMPILER_LOCK
from rstyle.engine.vectorised import NO_LIMIT, address
from rstyle.jit.compiler.addresses import found_by, stream_address, word_found_by
from rstyle.jit.compiler.signals import check_signals
from rstyle.jit.compiler.single import single_job
from rstyle.values.coerce import LONGEST_VECTOR, Floats, Integers

TROUBLE = np.zeros(2, dtype=np.int64)
"""What the formulas' loops and the samplers' loops have reported, to be warned of after the call."""

_WORD = ir.IntType(64)
_VECTOR = types.float64[::1]
_ELEMENTS_PER_CHECK = 4096  # for Ctrl-C
_NOT_A_COUNT = "a random count is NA or too large for an integer; check its parameters"


def trouble_address() -> int:
    return address(TROUBLE)


def _loop_address(module: str, name: str) -> int:
    """Of the compiled loop of a module's formula or sampler."""
    return int(getattr(importlib.import_module(module), name).loop_address())


def _single_address(module: str, name: str) -> int:
    """Of its code for one value."""
    with COMPILER_LOCK:
        return single_job(getattr(importlib.import_module(module), name)).load_or_compile().address


def _as_floats(values: Any) -> Floats:
    return np.asarray(values).astype(np.float64)


def _range_as_floats(values: Any) -> Floats:
    return np.arange(values.start, values.stop, values.step).astype(np.float64)


def _new_values(lengths: tuple[int, ...]) -> Floats:
    size = max(lengths) if min(lengths) else 0
    for length in lengths:
        if size and length != 1 and length != size:
            raise ValueError("under @jit, vector arguments must have the same length")
    return np.empty(size)


def _new_draws(n: float, lengths: tuple[int, ...]) -> Floats:
    if not 0 <= n <= LONGEST_VECTOR:
        raise ValueError("'n' must be a non-negative number that a vector can hold")
    for length in lengths:
        if length != 1 and length < int(n):
            raise ValueError("under @jit, a vector of parameters must be as long as the draws")
    return np.empty(int(n))


def _as_counts(draws: Floats) -> Integers:
    for draw in draws:
        if not draw <= NO_LIMIT:
            raise ValueError(_NOT_A_COUNT)
    return draws.astype(np.int64)


def _is_number(kind: Any) -> bool:
    return isinstance(kind, types.Number | types.Boolean | types.NoneType)  # see `_unless_none`


def _unless_none(kinds: Sequence[Any], generate: Any) -> Any:
    """An unused parameter, such as `prob` beside `mu`, is None on a branch that numba still compiles."""

    def complain(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        with builder.if_then(cgutils.true_bit):
            context.call_conv.return_user_exc(builder, TypeError, ("a distribution takes numbers, not None",))
        return context.get_constant_null(signature.return_type)

    return complain if types.none in kinds else generate


class _Call:
    """The code for one call: its `vectorised.Columns` on the stack, the loop, and the result."""

    def __init__(self, context: Any, builder: Any, kinds: Sequence[Any], operands: Sequence[Any]) -> None:
        self.context, self.builder = context, builder
        self.table = cgutils.alloca_once(builder, _WORD, size=2 * len(kinds))
        self.copies: list[Any] = []
        lengths = []
        for column, (kind, operand) in enumerate(zip(kinds, operands, strict=True)):
            data, length = self._column(kind, operand)
            step = builder.zext(builder.icmp_signed(">", length, _WORD(1)), _WORD)
            builder.store(builder.ptrtoint(data, _WORD), builder.gep(self.table, [_WORD(2 * column)]))
            builder.store(step, builder.gep(self.table, [_WORD(2 * column + 1)]))
            lengths.append(length)
        self.lengths_kind = types.UniTuple(types.int64, len(lengths))
        self.lengths = context.make_tuple(builder, self.lengths_kind, lengths)

    def _column(self, kind: Any, operand: Any) -> tuple[Any, Any]:
        if _is_number(kind):
            number = self.context.cast(self.builder, operand, kind, types.float64)
            return cgutils.alloca_once_value(self.builder, number), _WORD(1)
        if kind != _VECTOR:
            operand = self.inner(
                _range_as_floats if isinstance(kind, types.RangeType) else _as_floats, _VECTOR(kind), operand
            )
            self.copies.append(operand)
        array = self.context.make_array(_VECTOR)(self.context, self.builder, operand)
        return array.data, array.nitems

    def inner(self, function: Callable[..., Any], signature: Any, *arguments: Any) -> Any:
        return self.context.compile_internal(self.builder, function, signature, arguments)

    def run(self, loop: tuple[str, str], settings: Sequence[Any], vector: Any, report: int, mask: int) -> Any:
        """Fill the vector, or else a scalar, and give that. A scalar needs only the first setting."""
        builder = self.builder

        def fill(find: Callable[..., int], *rest: Any) -> None:
            arguments = [builder.ptrtoint(self.table, _WORD), *rest]
            kind = ir.FunctionType(_WORD, [_WORD] * len(arguments)).as_pointer()
            outcome = builder.call(builder.inttoptr(found_by(builder, find, *loop), kind), arguments)
            trouble = builder.and_(outcome, _WORD(mask))
            with builder.if_then(cgutils.is_not_null(builder, trouble), likely=False):
                cell = word_found_by(builder, trouble_address, position=report)
                builder.store(builder.or_(builder.load(cell), trouble), cell)

        if vector is None:
            data = cgutils.alloca_once(builder, ir.DoubleType())
            fill(_single_address, settings[0], builder.ptrtoint(data, _WORD))
        else:
            data, size = self._column(_VECTOR, vector)
            with cgutils.for_range_slice(builder, _WORD(0), size, _WORD(_ELEMENTS_PER_CHECK)) as (start, _):
                stop = builder.add(start, _WORD(_ELEMENTS_PER_CHECK))
                has_more = builder.icmp_signed("<", stop, size)
                stop = builder.select(has_more, stop, size)
                fill(_loop_address, *settings, builder.ptrtoint(data, _WORD), start, stop)
                with builder.if_then(has_more, likely=False):
                    check_signals(self.context, builder, [(_VECTOR, v) for v in (vector, *self.copies)])
        for copy in self.copies:
            self.context.nrt.decref(builder, _VECTOR, copy)
        return builder.load(data) if vector is None else vector


def _check(kinds: Sequence[Any]) -> None:
    for kind in kinds:
        if not _is_number(kind) and not (
            isinstance(kind, types.List | types.UniTuple | types.RangeType) or getattr(kind, "ndim", 0) == 1
        ):
            raise TypingError(f"refused: a distribution takes numbers and vectors, not {kind}")


def _holding(run: Any) -> ModuleType:
    holder = ModuleType("compiled")  # numba looks a module's attributes up as it compiles
    holder.__dict__["run"] = run
    return holder


def formula_stand_in(loop: tuple[str, str], operands: int) -> ModuleType:
    """What compiled code sees in place of a `Formula`, which is given by its module and name."""

    @intrinsic
    def run(typing: Any, *kinds: Any) -> Any:
        _check(kinds)
        scalars = all(map(_is_number, kinds))

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            values = cgutils.unpack_tuple(builder, arguments[0], len(kinds))
            call = _Call(context, builder, kinds[:operands], values[:operands])
            bits = _WORD(0)
            for position, (kind, flag) in enumerate(zip(kinds[operands:], values[operands:], strict=True)):
                bit = builder.zext(context.cast(builder, flag, kind, types.boolean), _WORD)
                bits = builder.or_(bits, builder.shl(bit, _WORD(position)))
            vector = None if scalars else call.inner(_new_values, _VECTOR(call.lengths_kind), call.lengths)
            return call.run(loop, [bits, _WORD(0)], vector, 0, -1)

        result = types.float64 if scalars else _VECTOR
        return result(types.StarArgTuple.from_types(kinds)), _unless_none(kinds, generate)

    return _holding(run)


def sampler_stand_in(loop: tuple[str, str], counts: bool, one: bool) -> ModuleType:
    """What compiled code sees in place of a `Sampler`, where `n` is the constant 1 or is not."""
    element = types.int64 if counts else types.float64

    @intrinsic
    def run(typing: Any, *kinds: Any) -> Any:
        _check(kinds)
        if not _is_number(kinds[0]) or (one and not all(map(_is_number, kinds))):
            raise TypingError("refused: 'n' must be a number, and so must the parameters of a single draw")

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            n, *parameters = cgutils.unpack_tuple(builder, arguments[0], len(kinds))
            call, vector = _Call(context, builder, kinds[1:], parameters), None
            if not one:
                n = context.cast(builder, n, kinds[0], types.float64)
                vector = call.inner(_new_draws, _VECTOR(types.float64, call.lengths_kind), n, call.lengths)
            draws = call.run(loop, [found_by(builder, stream_address), _WORD(NO_LIMIT)], vector, 1, 1)
            if not counts:
                return draws
            if one:
                with builder.if_then(builder.fcmp_unordered(">", draws, draws.type(NO_LIMIT)), likely=False):
                    context.call_conv.return_user_exc(builder, ValueError, (_NOT_A_COUNT,))
                return builder.fptosi(draws, _WORD)
            whole = call.inner(_as_counts, signature.return_type(_VECTOR), draws)
            context.nrt.decref(builder, _VECTOR, draws)
            return whole

        result = element if one else element[::1]
        return result(types.StarArgTuple.from_types(kinds)), _unless_none(kinds, generate)

    return _holding(run)


def refusing(reason: str) -> Any:
    """What compiled code sees in place of a function that it must not reach."""

    @intrinsic
    def refuse(typing: Any, *kinds: Any) -> Any:
        raise TypingError(f"refused: {reason}")

    return refuse
