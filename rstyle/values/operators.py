"""R's operators, on values of every kind. Vectors, `outer`, `sweep` and translated code all come here."""

import functools
import operator
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from rstyle.values.arithmetic import ARITHMETIC, CONNECTIVES, RELATIONS
from rstyle.values.atoms import as_array, as_strings, as_value, is_scalar, missing, strings_of
from rstyle.values.attributes import LABELS, dimnames_of, labels_of, other_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA, Array
from rstyle.values.collation import collation_ranks
from rstyle.values.conditions import recycling_refused, warn
from rstyle.values.foreign import is_column, is_foreign_frame
from rstyle.values.generics import has_users_method, method, operate
from rstyle.values.quiet import quietly
from rstyle.values.shaping import logical_from, repeated, roomy, scalar_if, with_dimnames
from rstyle.values.storage import PYTHON_INT, fits_int64
from rstyle.values.vector import Vector, new_vector, type_claimed

WHOLE_ARITHMETIC = ("+", "-", "*", "%%", "%/%")
PYTHON_OPERATORS = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": operator.pow,
    "%%": operator.mod, "%/%": operator.floordiv, "%*%": operator.matmul,
    "&": operator.and_, "|": operator.or_, "xor": operator.xor,
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt,
    ">=": operator.ge,
}  # fmt: skip


def as_function(value: Any, name: str = "FUN") -> Callable[..., Any]:
    """A function as it is, or the function for an operator's symbol."""
    if callable(value):
        return value  # type: ignore[no-any-return]
    if not isinstance(value, str) or (symbol := value.replace("**", "^")) not in PYTHON_OPERATORS:
        raise TypeError(
            f"'{name}' must be a function or one of {' '.join(PYTHON_OPERATORS)}, not {value!r:.60}"
        )
    return functools.partial(as_in_r, symbol)


def as_in_r(symbol: str, *operands: Any) -> Any:
    """The operator by R's rules alone, under which a plain array or a Series is a vector like any other."""
    values = [x if is_scalar(x) or has_users_method(symbol, x) else as_value(x) for x in operands]
    shapes = [x.shape for x in values if isinstance(x, Vector) and x.ndim > 1]
    if len(set(shapes)) > 1 and symbol != "%*%":
        raise _non_conformable(*shapes)
    return operate(symbol, *values)


def _non_conformable(first: tuple[int, ...], second: tuple[int, ...]) -> ValueError:
    return ValueError(f"non-conformable arrays, of shapes {first} and {second}")


def _binary(symbol: str, x: Any, y: Any) -> Any:
    if _has_own_rules(x) or _has_own_rules(y):
        return PYTHON_OPERATORS[symbol](
            *(np.asarray(z) if isinstance(z, Vector | Factor) else z for z in (x, y))
        )
    left, right = as_value(x), as_value(y, "y")
    broadcast = (type(x) is np.ndarray and x.ndim > 0) or (type(y) is np.ndarray and y.ndim > 0)
    if symbol == "%*%":
        return _product(_numbers(left), _numbers(right), broadcast)
    if symbol in ARITHMETIC:
        result = _calculated(symbol, _numbers(left), _numbers(right), broadcast)
    else:
        result = (_compared if symbol in RELATIONS else _connected)(symbol, left, right, broadcast)
    if left._attributes or right._attributes:
        attributes = _inherited(result, left, right, symbol in ARITHMETIC)
        result = new_vector(np.asarray(result), result._type, attributes)
    return scalar_if(True, roomy(result)) if is_scalar(x) and is_scalar(y) else result


def _has_own_rules(x: Any) -> bool:
    """Whether the operand is pandas', polars', masked or sparse. Those see a Vector as a plain array."""
    if isinstance(x, (Vector, float, int)) or type(x) is np.ndarray:
        return False
    return is_column(x) or is_foreign_frame(x) or getattr(x, "__array_priority__", 0) > 1


def _numbers(value: Any) -> Vector:
    if not isinstance(value, Vector) or value.dtype.hasobject:
        what = (
            "factor"
            if isinstance(value, Factor)
            else type_claimed(value)
            if isinstance(value, Vector)
            else "list"
        )
        raise TypeError(f"non-numeric argument to an operator: a {what.replace('character', 'string')}")
    return value


def _paired(x: Array, y: Array, broadcast: bool) -> tuple[Array, Array]:
    """The operands as plain arrays that NumPy pairs as R does: the shorter is recycled down the columns."""
    x, y = np.asarray(x), np.asarray(y)
    if broadcast or x.shape == y.shape or x.shape == (1,) or y.shape == (1,):
        return x, y
    if x.ndim > 1 and y.ndim > 1:
        if any(a != b and 1 not in (a, b) for a, b in zip(x.shape[::-1], y.shape[::-1], strict=False)):
            raise _non_conformable(x.shape, y.shape)
        return x, y
    size = max(x.size, y.size) if x.size and y.size else 0
    grid = x if x.ndim > 1 else y
    if grid.ndim > 1 and 1 < grid.size < size:
        raise ValueError(f"a vector of length {size} does not fit an array of shape {grid.shape}")
    if grid.ndim == 1 and recycling_refused.get():
        raise ValueError(f"arrays of lengths {x.size} and {y.size} are not paired here")
    if size and size % min(x.size, y.size):
        warn("longer object length is not a multiple of shorter object length")
    shape = grid.shape if grid.size == size else (size,)
    return _recycled(x, shape, size), _recycled(y, shape, size)


def _recycled(array: Array, shape: tuple[int, ...], size: int) -> Array:
    if array.shape == shape:
        return array
    if array.shape == shape[:1] and size:  # one for each row
        return array.reshape(-1, *[1] * (len(shape) - 1))
    return repeated(array.ravel(order="F"), size).reshape(shape, order="F")


def _inherited(result: Vector, left: Any, right: Any, everything: bool) -> Mapping[str, Any]:
    """The attributes of the operands that have the result's shape. The first outranks the second."""
    sources = [z for z in (right, left) if isinstance(z, Vector) and z.shape == result.shape]
    attributes = {name: value for z in sources if everything for name, value in other_attributes(z).items()}
    for source in reversed(sources):
        if any(name in source._attributes for name in LABELS):
            return labels_of(source) | attributes
    return attributes


def _calculated(symbol: str, x: Vector, y: Vector, broadcast: bool) -> Vector:
    a, b = (z.astype(np.float64) if z.dtype.kind in "bi" else z for z in _paired(x, y, broadcast))
    if a.dtype.kind == "c" or b.dtype.kind == "c":
        result = quietly(PYTHON_OPERATORS[symbol], a, b)
        is_pole = symbol == "^" and (a == 0) & (b.real < 0) & (b.imag == 0)
        return new_vector(np.where(is_pole, np.inf, result))
    result = quietly(ARITHMETIC[symbol], a, b.item() if b.shape == (1,) else b)
    if symbol not in WHOLE_ARITHMETIC:
        return new_vector(result)
    types = {type_claimed(x), type_claimed(y)}
    if is_integer := types <= {"logical", "integer"}:
        result = np.where(np.isfinite(result), result + 0.0, NA)  # integers have no -0, Inf or NaN
    if x.dtype.kind in "bi" and y.dtype.kind in "bi" and fits_int64(result):
        result = result.astype(np.int64)
    return new_vector(result, "integer" if is_integer else "double")


def _compared(symbol: str, x: Any, y: Any, broadcast: bool) -> Vector:
    if isinstance(x, Factor) or isinstance(y, Factor):
        x, y = _ranks_among_levels(symbol, x, y)
    x, y = as_array(x), as_array(y, "y")
    texts = x.dtype.hasobject or y.dtype.hasobject
    if "c" in (x.dtype.kind, y.dtype.kind) and not texts and symbol not in ("==", "!="):
        raise TypeError("complex numbers have no order: compare their Mod or Re")
    a, b = _paired(as_strings(x), as_strings(y), broadcast) if texts else _paired(x, y, broadcast)
    unknown = missing(a) | missing(b)
    if texts and symbol not in ("==", "!="):
        a, b = collation_ranks(np.array(np.broadcast_arrays(a, b)))
    return logical_from(RELATIONS[symbol](a, b), unknown)


def _ranks_among_levels(symbol: str, x: Any, y: Any) -> tuple[Vector, Vector]:
    """Both operands as positions among the levels of the one that is a factor."""
    factor, ordering = x if isinstance(x, Factor) else y, symbol not in ("==", "!=")
    if ordering and not factor.ordered:
        raise TypeError("only an ordered factor can be compared with < or >")
    places: dict[str | None, float] = {level: place for place, level in enumerate(factor.levels)}
    places[None] = NA

    def ranks(value: Any) -> Vector:
        texts = [*value.levels, None] if isinstance(value, Factor) else strings_of(value)
        found = np.array([places.get(text, NA if ordering else -1) for text in texts], np.float64)
        return new_vector(found[value.codes] if isinstance(value, Factor) else found)

    return ranks(x), ranks(y)


def _connected(symbol: str, x: Any, y: Any, broadcast: bool) -> Vector:
    connect, (a, b) = CONNECTIVES[symbol], _paired(_numbers(x), _numbers(y), broadcast)
    # The answer is known if it is the same whether every NA is true or every NA is false.
    hopeful, doubtful = connect(a != 0, b != 0), connect(abs(a) > 0, abs(b) > 0)
    return logical_from(hopeful, missing(a) | missing(b) if symbol == "xor" else hopeful != doubtful)


def _product(x: Vector, y: Vector, by_numpy: bool) -> Any:
    """R's `%*%`, which always gives a matrix. A vector is a row or a column, whichever fits."""
    left = np.asarray(x, np.float64 if x.dtype.kind != "c" else None)
    right = np.asarray(y, np.float64 if y.dtype.kind != "c" else None)
    if by_numpy or (min(left.ndim, right.ndim) > 1 and max(left.ndim, right.ndim) > 2):
        product = quietly(np.matmul, left, right)
        return new_vector(product) if product.ndim else product
    if left.ndim != 2:
        is_row = right.ndim != 2 or left.size == right.shape[0]
        left = left.reshape((1, left.size) if is_row else (left.size, 1), order="F")
    if right.ndim != 2:
        right = right.reshape((right.size, 1) if right.size == left.shape[1] else (1, right.size), order="F")
    if left.shape[1] != right.shape[0]:
        raise _non_conformable(left.shape, right.shape)
    rows, columns = dimnames_of(x)[0] if x.ndim == 2 else None, dimnames_of(y)[1] if y.ndim == 2 else None
    return with_dimnames(quietly(np.matmul, left, right), (rows, columns))


def _unary(symbol: str, x: Any) -> Any:
    value = _numbers(as_value(x))
    array, type = np.asarray(value), type_claimed(value)
    if symbol == "!":
        result = new_vector(np.asarray(logical_from(array == 0, missing(array))), "logical", labels_of(value))
        return scalar_if(is_scalar(x), result)
    if type in ("double", PYTHON_INT) and array.dtype.kind == "i" and symbol == "-" and not array.all():
        array = array.astype(np.float64)  # which has room for -0
    numbers = {"-": np.negative, "+": np.positive, "abs": np.absolute}[symbol](
        array + 0 if array.dtype == bool else array
    )
    if type in ("logical", "integer"):
        type, numbers = "integer", numbers + 0  # an integer has no -0
    type = "double" if type == "complex" and symbol == "abs" else type
    return scalar_if(is_scalar(x), new_vector(numbers, type, value._attributes))


def _default(symbol: str, *operands: Any) -> Any:
    return _binary(symbol, *operands) if len(operands) == 2 else _unary(symbol, *operands)


for _symbol in [*PYTHON_OPERATORS, "!", "abs"]:
    method(_symbol)(functools.partial(_default, _symbol))
