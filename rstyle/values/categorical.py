"""R's factor: a vector of categories, stored as codes into its levels."""

import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from rstyle.values.generics import printed
from rstyle.values.named import Array, Named, Names, logical_from, name_list


class Factor:
    """Categories. `codes` are 0-based positions in `levels`, with -1 for NA. NumPy sees the strings."""

    ndim = 1
    __array_ufunc__ = None  # so that `array == factor` comes here, and arithmetic is refused

    def __init__(self, codes: Any, levels: Iterable[str], ordered: bool = False, names: Any = None) -> None:
        self.codes: Array = np.asarray(codes, np.int64).ravel(order="F")
        self.levels: list[str] = [str(level) for level in levels]
        self.ordered = ordered
        self.names: Names = name_list(names, self.codes.size)

    @property
    def size(self) -> int:
        return self.codes.size

    @property
    def shape(self) -> tuple[int, ...]:
        return self.codes.shape

    def __len__(self) -> int:
        return self.codes.size

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        missing = (self.codes < 0).any()
        labels = np.array([*self.levels, None], object) if missing else np.array(self.levels, str)
        return np.asarray(labels[self.codes], dtype)

    def __iter__(self) -> Iterator[str | None]:
        return (self.levels[code] if code >= 0 else None for code in self.codes.tolist())

    def __getitem__(self, key: Any) -> Any:
        codes = (Named(self.codes, self.names) if self.names else self.codes)[key]
        if codes.ndim == 0:
            return self.levels[codes] if codes >= 0 else None
        return Factor(codes.copy(), self.levels, self.ordered, getattr(codes, "names", None))

    def __setitem__(self, key: Any, value: Any) -> None:
        codes, missing = self._encode(value)
        if ((codes < 0) & ~missing).any():
            raise ValueError(f"{value!r} is not among the levels {self.levels[:20]}")
        Named(self.codes, self.names)[key] = codes if codes.size > 1 else codes[0]

    def copy(self) -> "Factor":
        return Factor(self.codes.copy(), self.levels, self.ordered, self.names)

    __copy__ = copy

    def _encode(self, value: Any) -> tuple[Array, Array]:
        """The value's codes among these levels, and which of its elements are NA."""
        items = np.ravel(value).tolist()
        code = {level: position for position, level in enumerate(self.levels)}
        codes = [code.get(label, -1) for label in name_list(items, len(items)) or []]
        return np.array(codes, np.int64), np.array([item is None or item != item for item in items], bool)

    def _compare(self, relation: Callable[[Any, Any], Any], other: Any) -> Any:
        codes, missing = self._encode(other)
        if relation not in (operator.eq, operator.ne):
            if not self.ordered:
                raise TypeError("only an ordered factor can be compared with < or >")
            missing = codes < 0
        return logical_from(relation(self.codes, codes), (self.codes < 0) | missing)

    def __eq__(self, other: object) -> Any:
        return self._compare(operator.eq, other)

    def __ne__(self, other: object) -> Any:
        return self._compare(operator.ne, other)

    def __lt__(self, other: object) -> Any:
        return self._compare(operator.lt, other)

    def __le__(self, other: object) -> Any:
        return self._compare(operator.le, other)

    def __gt__(self, other: object) -> Any:
        return self._compare(operator.gt, other)

    def __ge__(self, other: object) -> Any:
        return self._compare(operator.ge, other)

    def __str__(self) -> str:
        return printed(self)

    def __repr__(self) -> str:
        return str(self)
