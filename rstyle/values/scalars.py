"""Single values that remember their type in R. Each is a NumPy double, and calculates as one."""

import operator
from typing import Any, Self

import numpy as np

from rstyle.values import coerce
from rstyle.values.generics import operate


class Remembering(np.float64):
    """A double that keeps its class when it is copied or pickled, which NumPy's would not."""

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def __reduce__(self) -> Any:
        return type(self), (float(self),)

    def __repr__(self) -> str:
        return repr(np.float64(self))


class Whole(Remembering):
    """R's integer, held as a double so that `5**k` cannot wrap. It also serves in `range` and as an index."""

    def __index__(self) -> int:
        return int(self)


class Missing(Remembering):
    """The NA of a logical, integer or character vector. Like R's, it is neither true nor false."""

    type: str
    name: str
    __array_priority__ = 1  # so that `np.True_ & NA` comes here

    def __bool__(self) -> bool:
        raise ValueError("missing value where True or False is needed")

    def __and__(self, other: object) -> Any:
        return operate("&", self, other)

    def __or__(self, other: object) -> Any:
        return operate("|", self, other)

    def __invert__(self) -> Any:
        return operate("!", self)

    __rand__, __ror__ = __and__, __or__

    def __reduce__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return "NA"

    __str__ = __repr__


def _missing(type: str, name: str) -> Missing:
    value = Missing(coerce.NA)
    value.type, value.name = type, name
    return value


NA = _missing("logical", "NA")
NA_integer_ = _missing("integer", "NA_integer_")
NA_character_ = _missing("character", "NA_character_")
NA_real_ = np.float64(coerce.NA)

DOUBLE_TYPES = frozenset({float, int, np.float64})
"""A Python `int` stands for a number as typed in R, which is a double."""
INTEGER_TYPES = frozenset({np.int64, Whole})
REAL_TYPES = DOUBLE_TYPES | INTEGER_TYPES


def typed_scalar(item: Any, type: str) -> Any:
    """A stored element as a scalar of its vector's type."""
    if not isinstance(item, float) or type == "list":
        return item
    if item != item:
        return NA if type == "logical" else NA_integer_ if type == "integer" else NA_character_
    if type == "logical":
        return np.bool_(item) if item in (0, 1) else item
    return Whole(item) if item.is_integer() else item


class LazyField:
    """An element of a list that is worked out only if it is read. The list gives out its `value`."""

    __slots__ = ()

    def value(self) -> Any:
        raise NotImplementedError

    def __copy__(self) -> Any:
        """Itself, unless it keeps a value that can be written to."""
        return self

    def __reduce__(self) -> Any:
        return operator.getitem, ([self.value()], 0)


class LazyText(LazyField):
    """Text that is worked out only if it is read."""

    __slots__ = ()

    def value(self) -> Any:
        return str(self)

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)
