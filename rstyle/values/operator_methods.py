"""Python's operator methods for a Vector. Each takes a short cut for bare numbers, or calls the generic."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeVar

import numpy as np

from rstyle.values.arithmetic import ARITHMETIC, CONNECTIVES, RELATIONS, has_nan
from rstyle.values.attributes import LABELS, NO_ATTRIBUTES, labels_of
from rstyle.values.coerce import BOOL, FLOAT, NA
from rstyle.values.generics import USERS_METHODS, has_users_method, operate, own_method
from rstyle.values.quiet import SILENT, quietly
from rstyle.values.scalars import DOUBLE_TYPES, REAL_TYPES

Operator: TypeAlias = Callable[[Any, Any], Any]
Class = TypeVar("Class", bound=type)

_plain, _view, _set = np.asarray, np.ndarray.view, np.ndarray.__setitem__
_FLOAT_TYPES = DOUBLE_TYPES - {int}
_LABELS = frozenset(LABELS)


def _are_alike(x: Any, y: Any) -> bool:
    """Whether `y` is a Vector with no attributes, of the storage and shape of `x`."""
    return type(y) is type(x) and y._attributes is NO_ATTRIBUTES and y.dtype is x.dtype and y.shape == x.shape


def has_no_methods(attributes: Mapping[str, Any]) -> bool:
    """Whether a value with these attributes is sure to have the default operators."""
    return "class" not in attributes or (attributes["class"] == ("table",) and not USERS_METHODS)


def by_generic(symbol: str, reflected: bool = False) -> Operator:
    return (lambda x, y: operate(symbol, y, x)) if reflected else (lambda x, y: operate(symbol, x, y))


def arithmetic(symbol: str, reflected: bool = False) -> Operator:
    calculate, general = ARITHMETIC[symbol], by_generic(symbol, reflected)
    gives_doubles = symbol in ("/", "^")
    stays_whole = symbol in ("+", "*") or (symbol == "-" and not reflected)

    def apply(x: Any, y: Any) -> Any:
        own, other, attributes = _plain(x), y, x._attributes
        is_double = gives_doubles or (own.dtype is FLOAT and not x._type)
        if type(y) in REAL_TYPES:
            is_double = is_double or (type(y) in (DOUBLE_TYPES if own.dtype is FLOAT else _FLOAT_TYPES))
        elif type(y) is type(x) and not reflected and (paired := _paired(x, y)):
            own, other, attributes = paired
            if other.dtype is not FLOAT:
                other = other.astype(FLOAT)
            elif not is_double:
                is_double = not y._type
            other = other.item() if other.shape == (1,) else other
        else:
            return general(x, y)
        if not is_double and stays_whole and attributes is NO_ATTRIBUTES and _is_small_step(own, y, symbol):
            result = _view(calculate(own, y), type(x))
            result._type = "double" if type(y) is int or x._type else None
            return result
        if not is_double or not (attributes is NO_ATTRIBUTES or has_no_methods(attributes)):
            return general(x, y)
        if own.dtype is not FLOAT:
            if own.dtype.kind not in "bi":
                return general(x, y)
            own = own.astype(FLOAT)
        run = SILENT.copy().run
        result = _view(run(calculate, other, own) if reflected else run(calculate, own, other), type(x))
        if attributes is not NO_ATTRIBUTES:
            result._attributes = attributes
        return result

    return apply


def _paired(x: Any, y: Any) -> tuple[Any, Any, Any] | None:
    """Two Vectors as arrays that NumPy pairs as R does, and the result's attributes; or None if in doubt."""
    left, right, first, second = _plain(x), _plain(y), x._attributes, y._attributes
    if right.dtype.kind not in "bif":
        return None
    if left.shape == right.shape and (second is NO_ATTRIBUTES or second is first):
        return left, right, first
    if not _LABELS.issuperset([*first, *second]):
        return None
    if left.shape == right.shape:
        return left, right, first or second
    if right.shape == (1,):
        return left, right, first
    if left.shape == (1,):
        return left, right, second
    if left.ndim == 2 and right.shape == left.shape[:1] and left.size:  # one for each row
        return left, right[:, None], first
    if right.ndim == 2 and left.shape == right.shape[:1] and right.size:
        return left[:, None], right, second
    return None


def _is_small_step(x: Any, y: Any, symbol: str) -> bool:
    """Whether it is like `positions - 1` or `counts * 2`, which stay whole and exact, and give no -0."""
    if type(y) not in (int, np.int64) or x.dtype.kind != "i":
        return False
    largest = max(-x.item(x.argmin()), x.item(x.argmax()), 1) if x.size else 1
    return bool(0 < largest * int(y) < 2**53 if symbol == "*" else largest + abs(int(y)) < 2**53)


def matrix_product(x: Any, y: Any) -> Any:
    if type(y) is type(x) and x._attributes is y._attributes is NO_ATTRIBUTES:
        left, right = _plain(x), _plain(y)
        left, right = left[None] if left.ndim == 1 else left, right[:, None] if right.ndim == 1 else right
        if (
            left.dtype is right.dtype is FLOAT
            and left.ndim == right.ndim == 2
            and left.shape[1] == len(right)
        ):
            return _view(quietly(np.matmul, left, right), type(x))
    return operate("%*%", x, y)


def comparison(symbol: str) -> Operator:
    compare = RELATIONS[symbol]

    def apply(x: Any, y: Any) -> Any:
        if (
            type(y) is np.ndarray and not y.ndim and y.dtype.kind in "fi"
        ):  # as NumPy passes `runif(1)` in `runif(1) < x`
            y = y[()]
        if x._attributes is NO_ATTRIBUTES and x.dtype.kind in "fi":
            left = _plain(x)
            if type(y) in REAL_TYPES and y == y:
                truth = _view(compare(left, y), type(x))
                return _with_gaps(truth, left != left) if has_nan(left) else truth
            if _are_alike(x, y):
                truth = _view(compare(left, right := _plain(y)), type(x))
                has_gaps = has_nan(left) or has_nan(right)
                return _with_gaps(truth, (left != left) | (right != right)) if has_gaps else truth
        elif type(y) in REAL_TYPES and x.dtype.kind in "fi" and has_no_methods(x._attributes):
            truth = apply(_view(_plain(x), type(x)), y)
            truth._attributes = labels_of(x) or NO_ATTRIBUTES
            return truth
        return operate(symbol, x, y)

    return apply


def _with_gaps(truth: Any, unknown: Any) -> Any:
    """A logical Vector again, with NA where it is unknown."""
    result = _view(numbers := _plain(truth).astype(FLOAT), type(truth))
    numbers[unknown], result._type = NA, "logical"
    return result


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
        _set(x, ..., result)
        x._type, x._attributes = result._type, result._attributes
        return x

    return apply


def unary(symbol: str, calculate: np.ufunc, kinds: str) -> Callable[[Any], Any]:
    def apply(x: Any) -> Any:
        if x._attributes is NO_ATTRIBUTES and x.dtype.kind in kinds and not x._type:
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
