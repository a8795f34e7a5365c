"""Raw memory for compiled loops, which take addresses so that a call costs nanoseconds."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

BLOCK = 128
_WORD = ir.IntType(64)


def _pointer_to(element: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(signature.return_type))

    return types.CPointer(element)(types.int64), generate


@intrinsic
def floats_at(typing: Any, address: Any) -> Any:
    """The doubles that start at an address."""
    return _pointer_to(types.float64)


@intrinsic
def words_at(typing: Any, address: Any) -> Any:
    """The 64-bit integers that start at an address."""
    return _pointer_to(types.int64)


@intrinsic
def bytes_at(typing: Any, address: Any) -> Any:
    """The bytes that start at an address."""
    return _pointer_to(types.uint8)


def _on_stack(words: int) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ptrtoint(cgutils.alloca_once(builder, _WORD, size=words), _WORD)

    return types.int64(), generate


@intrinsic
def scratch(typing: Any) -> Any:
    """The address of 32 words on the caller's stack."""
    return _on_stack(32)


@intrinsic
def block(typing: Any) -> Any:
    """The address of `BLOCK` words on the caller's stack."""
    return _on_stack(BLOCK)


@intrinsic
def row(typing: Any, model: Any, columns: Any, index: Any) -> Any:
    """Element `index` of as many `vectorised.Columns` as the model tuple has members."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        table = builder.inttoptr(arguments[1], _WORD.as_pointer())
        values = []
        for column in range(len(model)):
            start, step = (builder.load(builder.gep(table, [_WORD(2 * column + k)])) for k in (0, 1))
            data = builder.inttoptr(start, ir.DoubleType().as_pointer())
            values.append(builder.load(builder.gep(data, [builder.mul(arguments[2], step)])))
        return context.make_tuple(builder, model, values)

    return model(model, types.int64, types.int64), generate


@intrinsic
def unpack_flags(typing: Any, model: Any, bits: Any) -> Any:
    """As many of an integer's low bits as the model tuple has members."""
    flags = types.Tuple([types.boolean] * len(model))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        shifted = [builder.lshr(arguments[1], _WORD(position)) for position in range(len(model))]
        return context.make_tuple(builder, flags, [builder.trunc(bit, ir.IntType(1)) for bit in shifted])

    return flags(model, types.int64), generate


@intrinsic
def first_nan(typing: Any, values: Any) -> Any:
    """The first NaN in a tuple of doubles, with its payload, or else 0."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        found = ir.DoubleType()(0.0)
        for value in reversed(cgutils.unpack_tuple(builder, arguments[0], len(values))):
            found = builder.select(builder.fcmp_unordered("uno", value, value), value, found)
        return found

    return types.float64(values), generate


@intrinsic
def call_address(typing: Any, address: Any, words: Any) -> Any:
    """Call the C function at an address with a tuple of integers."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        function = builder.inttoptr(arguments[0], ir.FunctionType(_WORD, [_WORD] * len(words)).as_pointer())
        return builder.call(function, cgutils.unpack_tuple(builder, arguments[1], len(words)))

    return types.int64(types.int64, types.UniTuple(types.int64, len(words))), generate
