"""What numba makes of the functions in `memory.py`."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from rstyle.engine.compiler import memory

_WORD = ir.IntType(64)


def _defines(stub: Callable[..., Any]) -> Callable[[Callable[..., Any]], None]:
    """As numba's `@intrinsic`: from the arguments' types, a definition gives a signature and a generator."""

    def register(define: Callable[..., Any]) -> None:
        members = {"key": staticmethod(stub), "generic": lambda self, kinds, keywords: define(*kinds)[0]}
        infer_global(stub, types.Function(type(f"Typing_{stub.__name__}", (AbstractTemplate,), members)))

        @lower_builtin(stub, types.VarArg(types.Any))
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return define(*signature.args)[1](context, builder, signature, arguments)

    return register


def _pointer_to(element: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(signature.return_type))

    return types.CPointer(element)(types.int64), generate


@_defines(memory.floats_at)
def _floats_at(address: Any) -> Any:
    return _pointer_to(types.float64)


@_defines(memory.words_at)
def _words_at(address: Any) -> Any:
    return _pointer_to(types.int64)


@_defines(memory.bytes_at)
def _bytes_at(address: Any) -> Any:
    return _pointer_to(types.uint8)


@_defines(memory.array_at)
def _array_at(address: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.return_type)(context, builder)
        data = builder.inttoptr(arguments[0], ir.DoubleType().as_pointer())
        context.populate_array(
            array, data=data, shape=[arguments[1]], strides=[_WORD(8)], itemsize=8, meminfo=None
        )
        return array._getvalue()

    return types.float64[::1](types.int64, types.int64), generate


def _on_stack(words: int) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ptrtoint(cgutils.alloca_once(builder, _WORD, size=words), _WORD)

    return types.int64(), generate


@_defines(memory.scratch)
def _scratch() -> Any:
    return _on_stack(32)


@_defines(memory.block)
def _block() -> Any:
    return _on_stack(memory.BLOCK)


@_defines(memory.row)
def _row(model: Any, columns: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        table = builder.inttoptr(arguments[1], _WORD.as_pointer())
        values = []
        for column in range(len(model)):
            start, step = (builder.load(builder.gep(table, [_WORD(2 * column + k)])) for k in (0, 1))
            data = builder.inttoptr(start, ir.DoubleType().as_pointer())
            values.append(builder.load(builder.gep(data, [builder.mul(arguments[2], step)])))
        return context.make_tuple(builder, model, values)

    return model(model, types.int64, types.int64), generate


@_defines(memory.unpack_flags)
def _unpack_flags(model: Any, bits: Any) -> Any:
    flags = types.Tuple([types.boolean] * len(model))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        shifted = [builder.lshr(arguments[1], _WORD(position)) for position in range(len(model))]
        return context.make_tuple(builder, flags, [builder.trunc(bit, ir.IntType(1)) for bit in shifted])

    return flags(model, types.int64), generate


@_defines(memory.first_nan)
def _first_nan(values: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        found = ir.DoubleType()(0.0)
        for value in reversed(cgutils.unpack_tuple(builder, arguments[0], len(values))):
            found = builder.select(builder.fcmp_unordered("uno", value, value), value, found)
        return found

    return types.float64(values), generate


@_defines(memory.call_address)
def _call_address(address: Any, words: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        function = builder.inttoptr(arguments[0], ir.FunctionType(_WORD, [_WORD] * len(words)).as_pointer())
        return builder.call(function, cgutils.unpack_tuple(builder, arguments[1], len(words)))

    return types.int64(types.int64, types.UniTuple(types.int64, len(words))), generate
