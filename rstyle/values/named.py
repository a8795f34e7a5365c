"""Arrays that carry R's labels: named vectors, matrices with dimnames, tables and logicals with NA."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rstyle.values.coerce import NA
from rstyle.values.generics import printed
from rstyle.values.number_text import as_text

Array: TypeAlias = NDArray[Any]
Names: TypeAlias = list[str] | None


def name_list(names: Any, count: int, argument: str = "names") -> Names:
    """The names as a new list of `count` strings. Numbers read as R prints them, and NA as "<NA>"."""
    if names is None:
        return None
    items = list(names) if isinstance(names, list | tuple) else np.ravel(names, order="F").tolist()
    if not items and count:
        return None
    if len(items) != count:
        raise ValueError(f"'{argument}' must have length {count}, not {len(items)}")
    return [item if type(item) is str else _name(item) for item in items]


def _name(item: Any) -> str:
    if isinstance(item, str):
        return str(item)
    return "<NA>" if item is None or item != item else as_text(item)


def _plain(value: Any) -> Any:
    if isinstance(value, Named):
        return value.view(np.ndarray)
    return type(value)(map(_plain, value)) if type(value) in (list, tuple) else value


def _unlabelled(method: str) -> Any:
    """A method of ndarray that rearranges the elements, so that their labels no longer apply."""
    return property(lambda self: getattr(self.view(np.ndarray), method))


class Named(np.ndarray[Any, np.dtype[Any]]):
    """An array with names, or with dimnames, which also indexes by them and prints as in R.

    Labels follow arithmetic, subsetting and transposing. Whatever else NumPy does gives a plain array.
    """

    _dimnames: tuple[Names, ...] = ()
    _dimlabels: list[str] | None = None

    def __new__(
        cls,
        values: Any,
        names: Any = None,
        dimnames: Iterable[Any] | None = None,
        dimlabels: Sequence[str] | None = None,
    ) -> Self:
        self = np.atleast_1d(np.asarray(values)).view(cls)
        if names is not None:
            self.names = names
        elif dimnames is not None:
            self.dimnames = tuple(dimnames)
        self._dimlabels = name_list(dimlabels, self.ndim, "dimlabels")
        return self

    @property
    def dimnames(self) -> tuple[Names, ...]:
        """A list of strings, or None, for each axis."""
        return self._dimnames if len(self._dimnames) == self.ndim else (None,) * self.ndim

    @dimnames.setter
    def dimnames(self, dimnames: Sequence[Any]) -> None:
        if len(dimnames) != self.ndim:
            raise ValueError(f"'dimnames' must have length {self.ndim}, not {len(dimnames)}")
        argument = "names" if self.ndim == 1 else "dimnames"
        self._dimnames = tuple(name_list(*axis, argument) for axis in zip(dimnames, self.shape, strict=True))

    @property
    def dimlabels(self) -> Names:
        """The names of the dimnames, which head a table's rows and columns."""
        return self._dimlabels

    @dimlabels.setter
    def dimlabels(self, dimlabels: Sequence[str] | None) -> None:
        self._dimlabels = name_list(dimlabels, self.ndim, "dimlabels")

    @property
    def names(self) -> Names:
        """A vector's names. A matrix has none."""
        return self.dimnames[0] if self.ndim == 1 else None

    @names.setter
    def names(self, names: Any) -> None:
        self.dimnames = (names,)

    def lend_labels(self, result: Any) -> Any:
        """The result, which has this array's shape, with this array's labels."""
        return self._derive(result, self.dimnames, self._dimlabels)

    def _derive(self, values: Any, dimnames: Sequence[Names], dimlabels: Names) -> Any:
        return _build(Logical if isinstance(values, Logical) else Named, values, dimnames, dimlabels)

    def _part(self, values: Array, dimnames: Sequence[Names], dimlabels: Names) -> Any:
        """Some of this array's own elements, under the given labels."""
        return self._derive(values, dimnames, dimlabels)

    def _position(self, index: Any, axis: int) -> Any:
        """One axis's index, with names replaced by their positions."""
        if isinstance(index, str):
            names = (self.dimnames[axis] if axis < self.ndim else None) or []
            if index not in names:
                raise KeyError(f"{str(index)!r} is not among the names {names[:20]}")
            return names.index(index)
        if isinstance(index, list | tuple | range | np.ndarray):
            index = np.asarray(index)
            if index.dtype.kind in "UO":
                return np.array([self._position(name, axis) for name in index.tolist()], np.intp)
            return index if index.size or index.dtype == bool else index.astype(np.intp)
        return index

    def _positions(self, key: Any) -> tuple[Any, ...]:
        key = key if isinstance(key, tuple) else (key,)
        if any(index is ... for index in key) and all(np.ndim(i) < 2 and i is not None for i in key):
            at = [index is ... for index in key].index(True)
            key = (*key[:at], *[slice(None)] * (self.ndim + 1 - len(key)), *key[at + 1 :])
        positions = [self._position(index, axis) for axis, index in enumerate(key)]
        return tuple(positions)

    def __getitem__(self, key: Any) -> Any:
        if type(key) is int and self.ndim == 1:
            return super().__getitem__(key)
        key = self._positions(key)
        values = self.view(np.ndarray)[key]
        if not isinstance(values, np.ndarray):
            return values
        key += (slice(None),) * (self.ndim - len(key))
        kept = [axis for axis, index in enumerate(key) if not isinstance(index, int | np.integer)]
        picks = [index for index in key if isinstance(index, np.ndarray)]
        reordered = picks and kept and len(key) - len(kept) > 0 and self.ndim > 2  # NumPy may move the axis
        if len(key) != self.ndim or len(picks) > 1 or values.ndim != len(kept) or reordered:
            return self._part(values, (), None)
        dimnames = [_select(self.dimnames[axis], key[axis]) for axis in kept]
        return self._part(values, dimnames, self._dimlabels and [self._dimlabels[axis] for axis in kept])

    def __setitem__(self, key: Any, value: Any) -> None:
        self.view(np.ndarray)[self._positions(key)] = value

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **kwargs: Any) -> Any:
        result = getattr(ufunc, method)(*map(_plain, inputs), **{k: _plain(v) for k, v in kwargs.items()})
        if "out" in kwargs:
            return kwargs["out"][0] if len(kwargs["out"]) == 1 else kwargs["out"]
        if method != "__call__" or not isinstance(result, np.ndarray):
            return result
        if ufunc is np.matmul:
            left, right = (x.dimnames if isinstance(x, Named) else (None,) * np.ndim(x) for x in inputs)
            sides = (*left[:-1], *right[1:])
            return _build(Named, result, sides, None) if max(len(left), len(right)) == 2 else result
        for operand in inputs:
            if isinstance(operand, Named) and operand.shape == result.shape and any(operand.dimnames):
                return operand.lend_labels(result)
        return result

    def __array_function__(self, func: Any, types: Any, args: Any, kwargs: Any) -> Any:
        if func in (np.round, np.around, np.transpose):
            return super().__array_function__(func, types, args, kwargs)
        plain = {keyword: _plain(value) for keyword, value in kwargs.items()}
        return self.view(np.ndarray).__array_function__(func, (np.ndarray,), _plain(args), plain)

    def transpose(self, *axes: Any) -> Any:
        order = np.ravel(axes).tolist() if axes and axes[0] is not None else range(self.ndim)[::-1]
        labels = self._dimlabels and [self._dimlabels[axis] for axis in order]
        return self._part(self.view(np.ndarray).transpose(order), [self.dimnames[a] for a in order], labels)

    @property
    def T(self) -> Any:
        return self.transpose()

    def copy(self, order: Any = "C") -> Self:
        twin = super().copy(order)
        vars(twin).update(vars(self), _dimnames=tuple(names and names[:] for names in self._dimnames))
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return np.ndarray.view, (self.view(np.ndarray), type(self)), vars(self)

    def __setstate__(self, state: Any) -> None:
        vars(self).update(state)

    def astype(self, *args: Any, **kwargs: Any) -> Any:
        return self.lend_labels(self.view(np.ndarray).astype(*args, **kwargs))

    def round(self, decimals: Any = 0, out: Any = None) -> Any:
        return self.lend_labels(self.view(np.ndarray).round(decimals, out))

    def sort(self, *args: Any, **kwargs: Any) -> None:
        self.view(np.ndarray).sort(*args, **kwargs)
        self._dimnames = ()

    def partition(self, *args: Any, **kwargs: Any) -> None:
        self.view(np.ndarray).partition(*args, **kwargs)
        self._dimnames = ()

    argsort, argmax, argmin = _unlabelled("argsort"), _unlabelled("argmax"), _unlabelled("argmin")
    ravel, flatten, reshape = _unlabelled("ravel"), _unlabelled("flatten"), _unlabelled("reshape")
    repeat, take, squeeze = _unlabelled("repeat"), _unlabelled("take"), _unlabelled("squeeze")
    dot, diagonal, swapaxes = _unlabelled("dot"), _unlabelled("diagonal"), _unlabelled("swapaxes")
    mean, std, var = _unlabelled("mean"), _unlabelled("std"), _unlabelled("var")

    # R has no scalars, so a named vector of length one serves as a number.
    def __float__(self) -> float:
        return float(self.item())

    def __int__(self) -> int:
        return int(self.item())

    def __index__(self) -> int:
        return operator.index(self.item())

    def __round__(self, ndigits: int | None = None) -> Any:
        return round(self.item()) if ndigits is None and self.size == 1 else self.round(ndigits or 0)

    def __format__(self, spec: str) -> str:
        return format(self.item() if spec and self.size == 1 else str(self), spec)

    def __str__(self) -> str:
        return printed(self)

    def __repr__(self) -> str:
        return str(self)


class Table(Named):
    """Counts by the levels of one or more factors, or numbers derived from such counts."""

    def _derive(self, values: Any, dimnames: Sequence[Names], dimlabels: Names) -> Any:
        if isinstance(values, Logical):
            return _build(Logical, values, dimnames, dimlabels)
        return _build(Table, values, dimnames, dimlabels)

    def _part(self, values: Array, dimnames: Sequence[Names], dimlabels: Names) -> Any:
        if values.ndim == 1 and (self.ndim > 1 or values.size == 1):  # R drops these to named vectors
            return _build(Named, values, dimnames, None)
        return self._derive(values, dimnames, dimlabels)


class Logical(Named):
    """A logical array that holds NA, stored as 1, 0 and NA. `&`, `|` and `~` follow R. Names are optional."""

    def __new__(cls, values: Any, *labels: Any, **named_labels: Any) -> Self:
        return super().__new__(cls, np.asarray(values, np.float64), *labels, **named_labels)

    def _part(self, values: Array, dimnames: Sequence[Names], dimlabels: Names) -> Any:
        return self._derive(logical_from(values != 0, np.isnan(values)), dimnames, dimlabels)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **kwargs: Any) -> Any:
        if method != "__call__" or ufunc not in (np.bitwise_and, np.bitwise_or, np.bitwise_xor, np.invert):
            return super().__array_ufunc__(ufunc, method, *inputs, **kwargs)
        numbers = [np.asarray(operand, np.float64) for operand in inputs]
        # The answer is known if it is the same whether every NA is true or every NA is false.
        hopeful, doubtful = ufunc(*(x != 0 for x in numbers)), ufunc(*(abs(x) > 0 for x in numbers))
        unknown = np.isnan(numbers[0] + numbers[1]) if ufunc is np.bitwise_xor else hopeful != doubtful
        result = logical_from(hopeful, unknown)
        return self.lend_labels(result) if self.shape == result.shape else result

    def __bool__(self) -> bool:
        if self.size == 1 and np.isnan(self.item()):
            raise ValueError("missing value where True or False is needed")
        return super().__bool__()


class Cells(Named):
    """A matrix or array whose cells hold values of any kind: R's list with dimensions."""

    def _derive(self, values: Any, dimnames: Sequence[Names], dimlabels: Names) -> Any:
        if np.asarray(values).dtype != object:
            return super()._derive(values, dimnames, dimlabels)
        return _build(Cells, values, dimnames, dimlabels)


def cells_from(items: Iterable[Any]) -> Cells:
    """A cell for each item."""
    return np.fromiter(items, object).view(Cells)


def kind_without_labels(array: Array) -> type[Named] | None:
    """The class that the array needs even with no labels, because its dtype does not tell its mode."""
    return type(array) if isinstance(array, Logical | Cells) else None


def logical_from(truth: Any, missing: Any) -> Any:
    """A bool array, or a Logical if any element is missing."""
    return Logical(np.where(missing, NA, truth)) if np.any(missing) else truth


def _select(names: Names, index: Any) -> Names:
    if names is None or isinstance(index, slice):
        return names and names[index]
    return [names[position] for position in np.arange(len(names))[index].tolist()]


def _build(kind: type[Named], values: Any, dimnames: Sequence[Names], dimlabels: Names) -> Any:
    """The values under labels known to fit them, or a plain array if there is nothing to carry."""
    array = np.asarray(values)
    if kind not in (Logical, Cells) and not any(dimnames) and not dimlabels:
        return array
    result = array.view(kind)
    result._dimnames = tuple([names and names[:] for names in dimnames])
    result._dimlabels = dimlabels
    return result
