"""Python's arithmetic and Ctrl-C, in compiled code."""

import math
import operator
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils, ir
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.errors import TypingError
from numba.core.lowering import Lower

from rstyle.engine import scalar
from rstyle.jit.compiler.interpreted import call_python, write_back
from rstyle.jit.compiler.lines import note_line
from rstyle.jit.compiler.signals import check_at_next_turn, count_turn
from rstyle.jit.compiler.vector_type import VectorType, holds_vector, plain

_CHECKED = {
    operator.add: "sadd_with_overflow",
    operator.sub: "ssub_with_overflow",
    operator.mul: "smul_with_overflow",
}
_OVERFLOW = "an integer outgrew the 64 bits that @jit gives it; start from a float, such as 1.0"
_TO_INTEGER = (int, round, math.floor, math.ceil, math.trunc)
_ARRAY_WORK = ("call", "binop", "inplace_binop", "unary", "arrayexpr")
_MANY = (types.Array, types.List, types.ListType, types.RangeType)
_QUICK = (len, range, "list.append", "list.pop")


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


def _integer_range(x: float) -> None:
    if x != x:
        raise ValueError("cannot convert float NaN to integer")
    if not -(2.0**63) <= x < 2.0**63:
        raise OverflowError("cannot convert this float to the 64-bit integer that @jit needs")


def _copy_into(target: Any, source: Any) -> None:
    """`target[:] = source`. numba's own takes two seconds to compile, mostly for its error message."""
    size = len(target)
    if len(source) != size and len(source) != 1:
        raise ValueError("cannot assign a vector to a row, column or slice of another length")
    step = int(len(source) > 1)
    values = np.empty(size, target.dtype)  # in case the two overlap
    for i in range(size):
        values[i] = source[i * step]
    for i in range(size):
        target[i] = values[i]


def _on_a_copy(operation: Any) -> Any:
    """An in-place operation that, as in NumPy, is right even if its operands overlap."""
    return lambda left, right: operation(left, right.copy())


def _operation_of(statement: Any) -> str | None:
    is_expression = isinstance(statement, ir.Assign) and isinstance(statement.value, ir.Expr)
    return statement.value.op if is_expression else None


def _needs_no_check(callee: Any) -> bool:
    """Whether a call is quick on any data, or is of a user's helper, which looks for Ctrl-C itself."""
    if isinstance(callee, types.Dispatcher):
        return bool(callee.dispatcher.targetoptions.get("boundscheck"))  # see `compile_lazily`
    return getattr(callee, "typing_key", None) in _QUICK


class FaithfulLower(Lower):  # type: ignore[misc]
    """Raises where numba would wrap round or give 0, rounds powers as Python does, and polls for signals."""

    def pre_lower(self) -> None:
        super().pre_lower()
        self._loop_heads = {id(self.blocks[head]) for head in compute_cfg_from_blocks(self.blocks).loops()}

    def pre_block(self, block: Any) -> None:
        super().pre_block(block)
        self._line: int | None = None
        if id(block) in self._loop_heads:
            count_turn(self.context, self.builder)

    def lower_inst(self, statement: Any) -> None:
        operation = _operation_of(statement)
        may_raise = operation not in (None, "phi", "null") or isinstance(
            statement, ir.SetItem | ir.StaticSetItem | ir.Print
        )
        if may_raise and statement.loc.line != self._line:
            self._line = statement.loc.line
            note_line(self.builder, statement.loc.filename, statement.loc.line)
        super().lower_inst(statement)
        callee = self.typeof(statement.value.func.name) if operation == "call" else None
        if isinstance(callee, types.Dispatcher | types.RecursiveCall):
            self._line = None  # a helper notes its own lines
        if isinstance(callee, types.RecursiveCall):
            count_turn(self.context, self.builder)
        elif not _needs_no_check(callee) and self._works_on_many(statement, callee):
            check_at_next_turn(self.builder)

    def _works_on_many(self, statement: Any, callee: Any) -> bool:
        """Whether the statement may go through a whole array, list or range."""
        kinds = [self.typeof(variable.name) for variable in statement.list_vars()]
        kinds.append(getattr(callee, "this", None))  # a method's owner
        if isinstance(statement, ir.SetItem | ir.StaticSetItem):
            others = kinds[1:]
            others += [part for kind in others if isinstance(kind, types.BaseTuple) for part in kind]
            return any(isinstance(kind, (*_MANY, types.SliceType)) for kind in others)
        if _operation_of(statement) == "getitem":  # a slice is only a view
            return isinstance(self.typeof(statement.value.index.name), _MANY)
        return _operation_of(statement) in _ARRAY_WORK and any(isinstance(kind, _MANY) for kind in kinds)

    def _load_as(self, variable: Any, kind: Any) -> Any:
        return self.context.cast(self.builder, self.loadvar(variable.name), self.typeof(variable.name), kind)

    def _check_integer_range(self, variable: Any) -> None:
        x = self._load_as(variable, types.float64)
        self.context.compile_internal(self.builder, _integer_range, types.none(types.float64), (x,))

    def lower_call(self, resty: Any, expr: Any) -> Any:
        signature = self.fndesc.calltypes[expr]
        function = getattr(self.typeof(expr.func.name), "typing_key", None)
        kinds = [self.typeof(variable.name) for variable in expr.args]
        if not kinds or expr.vararg or not all(isinstance(k, types.Float | types.Integer) for k in kinds):
            return super().lower_call(resty, expr)
        if function in _TO_INTEGER and kinds == [types.float64]:
            self._check_integer_range(expr.args[0])
        if signature.return_type != types.float64:
            return super().lower_call(resty, expr)
        builder, numbers = self.builder, [self._load_as(variable, types.float64) for variable in expr.args]
        if function in (min, max):  # Python's keep the first unless another beats it, NaN or not
            best, *others = numbers
            for other in others:
                beats = builder.fcmp_ordered("<" if function is min else ">", other, best)
                best = builder.select(beats, other, best)
            return self.context.cast(builder, best, types.float64, resty)
        value = super().lower_call(resty, expr)
        if getattr(function, "__module__", None) == "math":
            failed = builder.not_(self._is_finite(value))
            for number in numbers:
                failed = builder.and_(failed, self._is_finite(number))
            overflows = function in (math.exp, math.expm1, math.cosh, math.sinh)
            error = (OverflowError, "math range error") if overflows else (ValueError, "math domain error")
            self._raise_if(failed, *error)
        return value

    def _is_finite(self, number: Any) -> Any:
        difference = self.builder.fsub(number, number)
        return self.builder.fcmp_ordered("ord", difference, difference)

    def lower_print(self, statement: Any) -> None:
        if any(holds_vector(self.typeof(shown.name)) for shown in statement.list_vars()):
            if statement.vararg:
                self._refuse("print(*values) cannot show a Vector; name each value")
            kind = types.Tuple([types.unliteral(self.typeof(shown.name)) for shown in statement.args])
            values = self.context.make_tuple(
                self.builder, kind, list(map(self._load_as, statement.args, kind))
            )
            call_python(self.context, self.builder, (print, ()), kind, values, types.none)
            return
        for shown in statement.args:
            write_back(self.context, self.builder, self.typeof(shown.name), self.loadvar(shown.name))
        super().lower_print(statement)

    def lower_getitem(self, resty: Any, expr: Any, value: Any, index: Any, signature: Any) -> Any:
        self._check_masks(value, index)
        return super().lower_getitem(resty, expr, value, index, signature)

    def lower_setitem(self, target: Any, index: Any, value: Any, signature: Any) -> Any:
        self._check_masks(target, index)
        holds_integers = isinstance(getattr(self.typeof(target.name), "dtype", None), types.Integer)
        if holds_integers and isinstance(self.typeof(value.name), types.Float):
            if not isinstance(self.typeof(target.name), types.Array):
                self._refuse("a list of integers cannot take a float; start it with floats")
            self._check_integer_range(value)
        array, position, source = (self.typeof(variable.name) for variable in (target, index, value))
        parts = list(position) if isinstance(position, types.BaseTuple) else [position]
        if (
            isinstance(array, types.Array)
            and isinstance(source, types.Array)
            and all(isinstance(part, types.Integer | types.SliceType) for part in parts)
            and source.ndim == array.ndim - sum(isinstance(part, types.Integer) for part in parts) == 1
        ):
            return self._assign_vector(target, index, value)
        signature = (
            signature.replace(args=(array, *signature.args[1:]))
            if isinstance(array, VectorType)
            else signature
        )
        return super().lower_setitem(target, index, value, signature)

    def _assign_vector(self, target: Any, index: Any, value: Any) -> None:
        context, builder = self.context, self.builder
        kinds = plain(self.typeof(target.name)), types.unliteral(self.typeof(index.name))
        viewing = context.typing_context.resolve_function_type(operator.getitem, kinds, {})
        arguments = list(map(self._load_as, (target, index), viewing.args))
        view = context.get_function(operator.getitem, viewing)(builder, arguments)
        copying = types.none(viewing.return_type, plain(self.typeof(value.name)))
        context.compile_internal(builder, _copy_into, copying, (view, self.loadvar(value.name)))
        self.decref(viewing.return_type, view)

    def _check_masks(self, array: Any, index: Any) -> None:
        """A logical index must be as long as its axis."""
        array_kind, index_kind = self.typeof(array.name), self.typeof(index.name)
        several = isinstance(index_kind, types.BaseTuple)
        kinds = list(index_kind) if several else [index_kind]
        if not isinstance(array_kind, types.Array) or types.none in kinds or types.ellipsis in kinds:
            return
        for axis, kind in enumerate(kinds):
            if isinstance(kind, types.Array) and kind.dtype == types.boolean:
                given = self.loadvar(index.name)
                mask = self._shape(kind, self.builder.extract_value(given, axis) if several else given)
                shape = self._shape(array_kind, self.loadvar(array.name))[axis:]
                for lengths in zip(mask, shape, strict=False):
                    differ = self.builder.icmp_signed("!=", *lengths)
                    self._raise_if(differ, IndexError, "a logical index must be as long as what it indexes")

    def _shape(self, kind: Any, array: Any) -> Any:
        fields = self.context.make_array(kind)(self.context, self.builder, array)
        return cgutils.unpack_tuple(self.builder, fields.shape, kind.ndim)

    def lower_binop(self, resty: Any, expr: Any, op: Any) -> Any:
        kinds = self.fndesc.calltypes[expr].args
        result = self.fndesc.calltypes[expr].return_type
        sides = expr.lhs, expr.rhs
        given = [plain(self.typeof(side.name)) for side in sides]
        basic = expr.immutable_fn if expr.op == "inplace_binop" else op  # `+` for `+=`
        if basic is operator.add and all(isinstance(kind, types.Boolean) for kind in given):
            self._refuse("True + True is True in NumPy and 2 in Python; write int(a) + int(b)")
        if expr.op == "inplace_binop" and all(isinstance(kind, types.Array) for kind in given):
            arrays = [self.loadvar(side.name) for side in sides]
            return self.context.compile_internal(self.builder, _on_a_copy(op), result(*given), arrays)
        if result not in (types.int64, types.float64) or not all(isinstance(k, types.Number) for k in kinds):
            return super().lower_binop(resty, expr, op)
        left, right = (self._load_as(side, result) for side in sides)
        signature = result(result, result)
        if result == types.float64 and basic is operator.pow:
            value = self._float_power(left, right, is_square=expr.static_rhs == 2)
        elif result == types.int64 and basic in (operator.pow, operator.lshift):
            exact = _integer_power if basic is operator.pow else _shift_left
            value = self.context.compile_internal(self.builder, exact, signature, (left, right))
        elif result == types.int64 and basic in _CHECKED:
            outcome = getattr(self.builder, _CHECKED[basic])(left, right)
            value, overflowed = cgutils.unpack_tuple(self.builder, outcome, 2)
            self._raise_if(overflowed, OverflowError, _OVERFLOW)
        else:
            if result == types.int64 and basic in (operator.floordiv, operator.mod):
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

    def _refuse(self, reason: str) -> None:
        raise TypingError(f"refused: {reason}", loc=self.loc)

    def _raise_if(self, condition: Any, error: type[Exception], message: str) -> None:
        with self.builder.if_then(condition, likely=False):
            self.call_conv.return_user_exc(self.builder, error, (message,))


# If numba renamed a method that is overridden above, its checks would be dropped in silence.
if _moved := [name for name in vars(FaithfulLower) if name[0] != "_" and not hasattr(Lower, name)]:
    raise ImportError(f"numba's Lower has no {_moved[0]}")
