"""R's vector, matrix and array: a NumPy array with a type and attributes."""

import copy
import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

import numpy as np

from rstyle.values.attributes import (
    LABELS,
    NO_ATTRIBUTES,
    Attributed,
    Names,
    dimlabels_of,
    dimnames_of,
    name_list,
    names_of,
    set_attributes,
)
from rstyle.values.coerce import BOOL, FLOAT, INTEGER, Array
from rstyle.values.generics import find_method, operate, own_method
from rstyle.values.operator_methods import (
    arithmetic,
    by_generic,
    comparison,
    connective,
    in_place,
    matrix_product,
    unary,
)
from rstyle.values.quiet import quietly
from rstyle.values.scalars import INTEGER_TYPES, REAL_TYPES, Whole, typed_scalar
from rstyle.values.storage import TYPES, stored

_get, _set = np.ndarray.__getitem__, np.ndarray.__setitem__
_POSITIONS = INTEGER_TYPES | {int}
_NUMPY_KEYS = _POSITIONS | {slice}
_FLAGS = frozenset({bool, np.bool_})
_KEEP_THE_TYPE = {
    (FLOAT, None): REAL_TYPES | _FLAGS, (FLOAT, "integer"): INTEGER_TYPES | _FLAGS,
    (FLOAT, "logical"): _FLAGS,
    (INTEGER, None): _FLAGS | {np.int64}, (INTEGER, "double"): _FLAGS | {np.int64, int}, (BOOL, None): _FLAGS,
}  # fmt: skip
"""The scalars that can be assigned as they are, by a vector's storage and `_type`."""
_REFLECTED = {
    np.add: "__radd__", np.subtract: "__rsub__", np.multiply: "__rmul__", np.divide: "__rtruediv__",
    np.power: "__rpow__", np.mod: "__rmod__", np.floor_divide: "__rfloordiv__", np.matmul: "__rmatmul__",
    np.bitwise_and: "__rand__", np.bitwise_or: "__ror__", np.bitwise_xor: "__rxor__",
}  # fmt: skip


def _plain(value: Any) -> Any:
    if isinstance(value, Vector):
        return np.asarray(value)
    return type(value)(map(_plain, value)) if type(value) in (list, tuple) else value


def _numpys(method: str) -> Any:
    """A method of ndarray that keeps NumPy's rules, and gives a plain array."""
    return property(lambda self: getattr(np.asarray(self), method))


class Vector(Attributed, np.ndarray[Any, np.dtype[Any]]):
    """A NumPy array that follows R: its operators know NA and recycle, and it keeps names and prints as R's.

    NumPy's own functions and methods see, and give, plain arrays.

    >>> Vector([1.5, NA], names=["a", "b"]) > 1
       a    b
    TRUE   NA
    """

    _type: str | None = None
    """R's type, where the storage does not tell it. See `storage.py`."""

    def __new__(
        cls, values: Any, names: Any = None, dimnames: Iterable[Any] | None = None, dimlabels: Any = None
    ) -> Self:
        array, type = stored(values)
        self = array.view(cls)
        if type:
            self._type = type
        if names is not None:
            self.dimnames = (names,)
        elif dimnames is not None:
            self.dimnames = tuple(dimnames)
        if dimlabels is not None:
            self.dimlabels = dimlabels
        return self

    @property
    def names(self) -> Names:
        """A vector's names. A matrix has none."""
        return copy.copy(names_of(self))

    @names.setter
    def names(self, names: Any) -> None:
        self.dimnames = (names,)

    @property
    def dimnames(self) -> tuple[Names, ...]:
        """A list of strings, or None, for each axis."""
        return tuple(map(copy.copy, dimnames_of(self)))

    @dimnames.setter
    def dimnames(self, dimnames: Sequence[Any]) -> None:
        if len(dimnames) != self.ndim:
            raise ValueError(f"'dimnames' must have length {self.ndim}, not {len(dimnames)}")
        argument = "names" if self.ndim == 1 else "dimnames"
        labels = list(map(name_list, dimnames, self.shape, [argument] * len(dimnames)))
        set_attributes(self, label_attributes(labels, dimlabels_of(self)))

    @property
    def dimlabels(self) -> Names:
        """The names of the dimnames, which head a table's rows and columns."""
        return copy.copy(dimlabels_of(self))

    @dimlabels.setter
    def dimlabels(self, dimlabels: Any) -> None:
        set_attributes(self, {"dimlabels": name_list(dimlabels, self.ndim, "dimlabels")})

    # Subscripts. The commonest keys need nothing of R's, and go straight to NumPy.

    def __getitem__(self, key: Any) -> Any:
        if type(key) in _POSITIONS and self.ndim == 1:
            if self._attributes is not NO_ATTRIBUTES and (own := own_method("element", self)):
                return own(self, key)
            return typed_scalar(_get(self, key), self._type) if self._type else _get(self, key)
        if (attributes := self._attributes) is NO_ATTRIBUTES:
            key = _as_integers(key) if type(key) in _MAY_BE_DOUBLES else key
            if (noted := self._type) in (None, "integer", "double") and _is_numpys(key):
                try:
                    part = _get(self, key)
                except (TypeError, IndexError):  # such as a slice that ends at a float, or a short mask
                    pass
                else:
                    if noted and type(part) is Vector:
                        part._type = noted
                    return typed_scalar(part, noted) if noted else part
        elif type(key) is str and len(attributes) == 1 and key in attributes.get("names", ()):
            return self[attributes["names"].index(key)]
        return find_method("[", self)(self, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        kind, storage = type(value), self.dtype
        if kind is Vector:
            fits = value.dtype is storage is FLOAT and not self._type and _is_line(self, key, value)
        else:
            fits = kind in _KEEP_THE_TYPE.get((storage, self._type), ())
        if (attributes := self._attributes) is not NO_ATTRIBUTES:
            fits = fits and "class" not in attributes
            if fits and type(key) is str and key in attributes.get("names", ()):
                key = attributes["names"].index(key)
        if fits and (type(key) is int or _is_numpys(key)):
            try:
                return _set(self, key, value)
            except (TypeError, IndexError, ValueError, OverflowError):  # the general path knows what to do
                pass
        find_method("[<-", self)(self, key, value)

    def __iter__(self) -> Iterator[Any]:
        if self.ndim > 1 or (self._attributes and own_method("element", self)):
            return (self[row] for row in range(len(self)))
        if (
            self._type == "integer"
            and self.dtype is FLOAT
            and all(map(float.is_integer, items := self.tolist()))
        ):
            return map(Whole, items)
        if self._type:
            return (typed_scalar(item, self._type) for item in np.asarray(self))
        return iter(np.asarray(self))

    def __contains__(self, item: object) -> bool:
        return item in np.asarray(self)

    # Operators.

    __add__, __radd__ = arithmetic("+"), arithmetic("+", reflected=True)
    __sub__, __rsub__ = arithmetic("-"), arithmetic("-", reflected=True)
    __mul__, __rmul__ = arithmetic("*"), arithmetic("*", reflected=True)
    __truediv__, __rtruediv__ = arithmetic("/"), arithmetic("/", reflected=True)
    __pow__: Any = arithmetic("^")
    __rpow__: Any = arithmetic("^", reflected=True)
    __mod__, __rmod__ = arithmetic("%%"), arithmetic("%%", reflected=True)
    __floordiv__, __rfloordiv__ = arithmetic("%/%"), arithmetic("%/%", reflected=True)
    __matmul__, __rmatmul__ = matrix_product, by_generic("%*%", reflected=True)
    __and__, __rand__ = connective("&"), connective("&", reflected=True)
    __or__, __ror__ = connective("|"), connective("|", reflected=True)
    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(comparison, ["==", "!=", "<", "<=", ">", ">="])
    __neg__: Any = unary("-", np.negative, "fi")
    __pos__: Any = unary("+", np.positive, "fi")
    __abs__: Any = unary("abs", np.absolute, "fi")
    __invert__: Any = unary("!", np.logical_not, "b")

    def __xor__(self, other: Any) -> Any:
        if not all(type_claimed(Vector(operand)) == "logical" for operand in (self, other)):
            raise TypeError("`^` is not a power in Python: write `**`")
        return operate("xor", self, other)

    __rxor__ = __xor__
    __iadd__, __isub__, __imul__ = map(in_place, [operator.add, operator.sub, operator.mul])
    __itruediv__, __ifloordiv__, __imod__ = map(in_place, [operator.truediv, operator.floordiv, operator.mod])
    __ipow__, __imatmul__ = map(in_place, [operator.pow, operator.matmul])
    __iand__, __ior__, __ixor__ = map(in_place, [operator.and_, operator.or_, operator.xor])

    # R has no scalars, so a vector of length one serves as a number or a condition.

    def _only_element(self) -> Any:
        if self.size != 1:
            raise TypeError(f"one value is needed here, not {self.size}")
        return self.item()

    def __bool__(self) -> bool:
        if self.size != 1:
            raise ValueError(f"a condition must have length 1, not {self.size}: use any() or all()")
        if (item := self.item()) != item:
            raise ValueError("missing value where True or False is needed")
        return bool(item)

    def __float__(self) -> float:
        return float(self._only_element())

    def __int__(self) -> int:
        return int(self._only_element())

    def __index__(self) -> int:
        if self.size != 1:
            raise TypeError(f"one integer is needed here, not {self.size}; R's range(x) is range_(x)")
        item = self._only_element()
        return int(item) if isinstance(item, float) and item.is_integer() else operator.index(item)

    def __round__(self, ndigits: int | None = None) -> Any:
        return round(self.item()) if ndigits is None and self.size == 1 else self.round(ndigits or 0)

    def __format__(self, spec: str) -> str:
        return format(self.item() if spec and self.size == 1 else str(self), spec)

    # NumPy's functions and methods.

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **kwargs: Any) -> Any:
        if isinstance(inputs[0], np.generic) and method == "__call__" and not kwargs and ufunc in _REFLECTED:
            # This is how NumPy evaluates `mean(x) - x`, whose first operand is one of its scalars.
            return getattr(self, _REFLECTED[ufunc])(inputs[0])
        result = getattr(ufunc, method)(*map(_plain, inputs), **{k: _plain(v) for k, v in kwargs.items()})
        outputs = kwargs.get("out", ())
        return outputs[0] if len(outputs) == 1 else result

    def __array_function__(self, func: Any, types: Any, args: Any, kwargs: Any) -> Any:
        plain = kwargs and {keyword: _plain(value) for keyword, value in kwargs.items()}
        return np.asarray(self).__array_function__(func, (np.ndarray,), _plain(args), plain)

    argsort, argpartition, argmax, argmin = map(_numpys, ["argsort", "argpartition", "argmax", "argmin"])
    ravel, flatten, reshape, squeeze, swapaxes = map(
        _numpys, ["ravel", "flatten", "reshape", "squeeze", "swapaxes"]
    )
    repeat, take, compress, choose, diagonal = map(
        _numpys, ["repeat", "take", "compress", "choose", "diagonal"]
    )
    mean, std, var, dot, trace, searchsorted = map(
        _numpys, ["mean", "std", "var", "dot", "trace", "searchsorted"]
    )

    def transpose(self, *axes: Any) -> Any:
        if self._attributes is NO_ATTRIBUTES:
            return new_vector(np.asarray(self).transpose(*axes), self._type)
        if not axes and self._attributes.keys() == {"dimnames"}:
            return new_vector(np.asarray(self).T, self._type, {"dimnames": dimnames_of(self)[::-1]})
        order = np.ravel(axes).tolist() if axes and axes[0] is not None else range(self.ndim)[::-1]
        dimnames, titles = dimnames_of(self), dimlabels_of(self)
        turned = new_vector(np.asarray(self).transpose(order), self._type, self._attributes)
        labels = label_attributes([dimnames[a] for a in order], titles and [titles[a] for a in order])
        return set_attributes(turned, labels)

    T: Any = property(transpose)

    def copy(self, order: Any = "C") -> Any:
        return new_vector(np.asarray(self).copy(order), self._type, self._attributes)

    def astype(self, *args: Any, **kwargs: Any) -> Any:
        result = np.asarray(self).astype(*args, **kwargs)
        return (
            new_vector(result, None, self._attributes) if result.dtype in (bool, np.int64, float) else result
        )

    def round(self, decimals: Any = 0, out: Any = None) -> Any:
        return new_vector(np.asarray(self).round(decimals, _plain(out)), self._type, self._attributes)

    def sort(self, *args: Any, **kwargs: Any) -> None:
        np.asarray(self).sort(*args, **kwargs)
        set_attributes(self, dict.fromkeys(LABELS))

    def partition(self, *args: Any, **kwargs: Any) -> None:
        np.asarray(self).partition(*args, **kwargs)
        set_attributes(self, dict.fromkeys(LABELS))

    def __copy__(self) -> Any:
        return self.copy("K")

    def __deepcopy__(self, memo: Any) -> Any:
        return new_vector(*copy.deepcopy(self.__reduce__()[1], memo))

    def __reduce__(self) -> tuple[Any, ...]:
        return new_vector, (np.asarray(self), self._type, dict(self._attributes))


ARRAY_TYPES = (Vector, np.ndarray)
"""What fast paths take. Other subclasses of ndarray have rules of their own."""


def _is_numpys(key: Any) -> bool:
    """Whether NumPy reads the key as R would: it is positions and slices, or a mask along one axis."""
    kind = type(key)
    if kind is tuple:
        return _NUMPY_KEYS.issuperset(map(type, key))
    return kind in _NUMPY_KEYS or (
        (kind is Vector or (kind is np.ndarray and key.ndim == 1))
        and key.dtype.kind in ("ib" if key.ndim == 1 and len(key) else "i")
    )


_MAY_BE_DOUBLES = frozenset({float, np.float64, Vector})


def _as_integers(key: Any) -> Any:
    """The key with integers for its doubles, if they are all whole."""
    if type(key) is not Vector:
        return int(key) if key.is_integer() else key
    if key.dtype is not FLOAT or key._type == "logical":
        return key
    whole = quietly(np.asarray(key).astype, INTEGER)
    return key if np.count_nonzero(whole != np.asarray(key)) else whole.view(Vector)


def _is_line(x: Vector, key: Any, value: Vector) -> bool:
    """Whether a key of NumPy's leaves one axis, as the value has. NumPy would spread it across any other."""
    parts = key if type(key) is tuple else (key,)
    return value.ndim == 1 == x.ndim - sum(type(part) in _POSITIONS for part in parts)


def new_vector(
    array: Array, type: str | None = None, attributes: Mapping[str, Any] = NO_ATTRIBUTES
) -> Vector:
    """A Vector over an array that is already stored as `storage.py` says. Nothing is checked or copied."""
    vector = array.view(Vector)
    if type and (type != TYPES[array.dtype.kind] or array.dtype.hasobject):
        vector._type = type
    if attributes:
        vector._attributes = attributes
    return vector


def type_claimed(vector: Vector) -> str:
    """The vector's type, without the look at its elements that `type_of` takes."""
    return vector._type or TYPES[vector.dtype.kind]


def label_attributes(dimnames: Sequence[Names], dimlabels: Names) -> dict[str, Any]:
    """The attributes for labels that are known to fit, with None for those that are absent."""
    if len(dimnames) == 1:
        return {"names": dimnames[0], "dimlabels": dimlabels}
    return {"dimnames": tuple(dimnames) if any(dimnames) else None, "dimlabels": dimlabels}
