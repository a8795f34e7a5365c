"""R's data frame: a list of equally long columns, with row names. Its methods are in `rstyle.frames`."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from rstyle.values.attributes import python_spelling
from rstyle.values.coerce import Array
from rstyle.values.generics import find_method
from rstyle.values.operator_methods import by_generic
from rstyle.values.rlist import RList
from rstyle.values.row_names import RowNames
from rstyle.values.vector import Vector

_CLASS = ("data.frame",)


class DataFrame(RList):
    """Columns, read as `d.x` or `d["x"]`, and cells, as `d[rows, columns]`. Iterating gives the columns.

    A column wins over any attribute of its name, so rstyle's own code reads `_values`, `_names` and `_rows`.
    A column is a Vector, a Factor, a matrix or a list, and is shared with no other value.
    """

    __pandas_priority__ = 5000  # so that `series + frame` comes here

    @property
    def _names(self) -> list[str]:
        return self._attributes["names"]  # type: ignore[no-any-return]

    @property
    def _rows(self) -> RowNames:
        return self._attributes["row.names"]  # type: ignore[no-any-return]

    # A search of a few names is quicker than the index that a list builds.

    def _exact(self, name: str) -> int | None:
        names = self._attributes["names"]
        return names.index(name) if name and name in names else None

    def _find(self, name: str) -> int | None:
        names = self._attributes["names"]
        if name in names:
            return names.index(name)  # type: ignore[no-any-return]
        spelled = python_spelling(name)
        return next((at for at, known in enumerate(names) if python_spelling(known) == spelled), None)

    def __getitem__(self, key: Any) -> Any:
        if type(key) is int or type(key) is str:
            return self._values[self._position(key)]
        return find_method("[", self)(self, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        find_method("[<-", self)(self, key, value)

    def __getattr__(self, name: str) -> Any:
        if name[0] != "_" and (position := self._find(name)) is not None:
            return self._values[position]
        if name == "shape":
            return self._rows.count, len(self._values)
        if name == "copy":
            return self.__copy__
        if name == "row_names":
            return self._rows.texts()
        if name in ("to_pandas", "to_polars"):
            return lambda *args, **kwargs: find_method(name, self)(self, *args, **kwargs)
        return super().__getattr__(name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), "shape", "copy", "to_pandas", "to_polars"]

    def __delattr__(self, name: str) -> None:
        del self[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __bool__(self) -> bool:
        raise ValueError("a data frame is neither true nor false: use any(), all() or nrow()")

    def __copy__(self) -> Self:
        twin = super().__copy__()
        twin._values = list(map(copied, self._values))
        return twin

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        """The cells as a matrix. Beside text, numbers stay numbers, as Python's objects."""
        columns = [np.fromiter(x, object) if isinstance(x, RList) else np.asarray(x) for x in self._values]
        if len(columns) > 1 and all(column.ndim == 1 for column in columns):
            return np.asarray(np.stack(columns).T, dtype)  # column by column in memory, which copies quickest
        return np.asarray(np.column_stack(columns or [np.empty((self._rows.count, 0))]), dtype)

    def __dataframe__(self, *args: Any, **kwargs: Any) -> Any:
        """The protocol by which seaborn and others know a data frame."""
        return find_method("to_pandas", self)(self).__dataframe__(*args, **kwargs)

    def _repr_html_(self) -> str:
        return str(find_method("html", self)(self))

    __matmul__, __rmatmul__ = by_generic("%*%"), by_generic("%*%", reflected=True)
    if TYPE_CHECKING:  # which cannot see the operators that `with_operators` gives every list
        __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = __matmul__
        __pow__ = __mod__ = __floordiv__ = __lt__ = __le__ = __gt__ = __ge__ = __matmul__

        def __neg__(self) -> Any: ...


def copied(column: Any) -> Any:
    """A column that shares no cells with this one."""
    if type(column) is not Vector or column._attributes:
        return column.__copy__()
    twin = np.ndarray.copy(column, "K")
    if column._type:
        twin._type = column._type
    return twin


def labelled_as_frame(cells: Vector, frame: DataFrame, names: list[str]) -> Vector:
    """Put the frame's row names, unless they are automatic, and these column names on a new, bare matrix."""
    rows = None if frame._rows.automatic else frame._rows.texts() or None
    if rows or names:
        cells._attributes = {"dimnames": (rows, names or None)}
    return cells


def with_columns(frame: DataFrame, change: Callable[[Any], Any]) -> DataFrame:
    """A frame of the new columns that `change` makes of the frame's own. Its attributes stay."""
    return refilled(frame, list(map(change, frame._values)))


def refilled(frame: DataFrame, columns: list[Any]) -> DataFrame:
    """A frame of these columns, with the other's attributes, such as the heading of an `anova`."""
    result = new_frame(columns, frame._names, frame._rows)
    result._attributes = {**frame._attributes, "names": result._names}
    return result


def new_frame(columns: list[Any], names: Sequence[str], rows: RowNames | None = None) -> DataFrame:
    """A frame that takes over a list of ready, equally long columns. Nothing is checked or copied."""
    frame = object.__new__(DataFrame)
    if rows is None:
        rows = RowNames(len(columns[0]) if columns else 0)
    state = frame.__dict__
    state["_values"] = columns
    state["_attributes"] = {"names": list(names), "class": _CLASS, "row.names": rows}
    return frame
