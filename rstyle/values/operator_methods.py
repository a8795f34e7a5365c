"""Python's operator methods for a Vector. Each takes a short cut for bare numbers, or calls the generic."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numpy as np

from rstyle.values.arithmetic import ARITHMETIC, CONNECTIVES, RELATIONS, has_nan
from rstyle.values.attributes import NO_ATTRIBUTES
from rstyle.values.coerce import BOOL, FLOAT
from rstyle.values.generics import has_users_method, operate, own_method
from rstyle.values.quiet import SILENT
from rstyle.values.scalars import DOUBLE_TYPES, REAL_TYPES

Operator: TypeAlias = Callable[[Any, Any], Any]
Class = TypeVar("Class", bound=type)

_plain, _view = np.asarray, np.ndarray.view


def _are_alike(x: Any, y: Any) -> bool:
    """Whether `y` is a Vector with no attributes, of the storage and shape of `x`."""
    return type(y) is type(x) and y._attributes is NO_ATTRIBUTES and y.dtype is x.dtype and y.shape == x.shape


def by_generic(symbol: str, reflected: bool = False) -> Operator:
    return (lambda x, y: operate(symbol, y, x)) if reflected else (lambda x, y: operate(symbol, x, y))


def arithmetic(symbol: str, reflected: bool = False) -> Operator:
    calculate, general = ARITHMETIC[symbol], by_generic(symbol, reflected)

    def apply(x: Any, y: Any) -> Any:
        if x._attributes is not NO_ATTRIBUTES or x.dtype is not FLOAT:
            return general(x, y)
        if type(y) not in (DOUBLE_TYPES if x._type else REAL_TYPES):
            if not _are_alike(x, y) or (x._type and y._type):
                return general(x, y)
            y = _plain(y)
        if reflected:
            return _view(SILENT.copy().run(calculate, y, _plain(x)), type(x))
        return _view(SILENT.copy().run(calculate, _plain(x), y), type(x))

    return apply


def comparison(symbol: str) -> Operator:
    compare = RELATIONS[symbol]

    def apply(x: Any, y: Any) -> Any:
        if x._attributes is NO_ATTRIBUTES and x.dtype.kind in "fi" and not has_nan(left := _plain(x)):
            if type(y) in REAL_TYPES and y == y:
                return _view(compare(left, y), type(x))
            if _are_alike(x, y) and not has_nan(right := _plain(y)):
                return _view(compare(left, right), type(x))
        return operate(symbol, x, y)

    return apply


def connective(symbol: str, reflected: bool = False) -> Operator:
    connect, general = CONNECTIVES[symbol], by_generic(symbol, reflected)

    def apply(x: Any, y: Any) -> Any:
        if x._attributes is NO_ATTRIBUTES and x.dtype is BOOL and _are_alike(x, y):
            return _view(connect(_plain(x), _plain(y)), type(x))
        return general(x, y)

    return apply


def in_place(operator: Operator) -> Operator:
    """`x += y` changes `x` itself, as in NumPy, if the result fits there, and is otherwise `x = x + y`."""

    def apply(x: Any, y: Any) -> Any:
        result = operator(x, y)
        if type(result) is not type(x) or result.shape != x.shape or result.dtype != x.dtype:
            return result
        np.copyto(_plain(x), _plain(result))
        x._type, x._attributes = result._type, result._attributes
        return x

    return apply


def unary(symbol: str, calculate: np.ufunc, storage: np.dtype[Any]) -> Callable[[Any], Any]:
    def apply(x: Any) -> Any:
        if x._attributes is NO_ATTRIBUTES and x.dtype is storage and not x._type:
            return _view(calculate(_plain(x)), type(x))
        return operate(symbol, x)

    return apply


_BINARY = {
    "add": "+", "sub": "-", "mul": "*", "truediv": "/", "pow": "^", "mod": "%%", "floordiv": "%/%",
    "and": "&", "or": "|",
}  # fmt: skip
_UNMIRRORED = {
    "eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=",
    "neg": "-", "pos": "+", "invert": "!", "abs": "abs",
}  # fmt: skip


def _by_class(symbol: str, reflected: bool = False) -> Callable[..., Any]:
    def apply(*operands: Any) -> Any:
        if any(has_users_method(symbol, x) or own_method(symbol, x) for x in operands):
            return operate(symbol, *operands[:: -1 if reflected else 1])
        return NotImplemented if len(operands) == 2 else operate(symbol, *operands)

    return apply


def with_operators(cls: Class) -> Class:
    """Give Python's operators to a kind of value that has R's only where its class has a method."""
    for name, symbol in (_BINARY | _UNMIRRORED).items():
        setattr(cls, f"__{name}__", _by_class(symbol))
    for name, symbol in _BINARY.items():
        setattr(cls, f"__r{name}__", _by_class(symbol, reflected=True))
    setattr(cls, "__array_priority__", 1)  # noqa: B010 (so that `np.float64(2) * x` comes here)
    return cls
