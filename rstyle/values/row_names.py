"""The names of a data frame's rows."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from rstyle.values.coerce import Array


def distinct_names(names: Iterable[str], sep: str = ".") -> list[str]:
    """R's `make.unique`: a repeated name gains the first number that no other name has."""
    result = list(names)
    taken = set(result)
    if len(taken) == len(result):
        return result
    last_numbers: dict[str, int] = {}
    for position, name in enumerate(result):
        if (number := last_numbers.get(name)) is None:
            last_numbers[name] = 0
            continue
        while (numbered := f"{name}{sep}{(number := number + 1)}") in taken:
            pass
        taken.add(numbered)
        result[position], last_numbers[name] = numbered, number
    return result


class RowNames:
    """Automatic row names, which are just 1 to `count`, or an array of integers or strings. Never changed.

    Rows that are picked twice get names such as "3.1". That is slow and seldom looked at, so labels that
    `may_repeat` are told apart only when they are first read.
    """

    __slots__ = ("_labels", "_may_repeat", "_sep", "count")

    def __init__(
        self, count: int, labels: Array | None = None, may_repeat: bool = False, sep: str = "."
    ) -> None:
        self.count, self._labels, self._may_repeat, self._sep = count, labels, may_repeat, sep

    @classmethod
    def of(cls, texts: Any, may_repeat: bool = False) -> "RowNames":
        """Row names from a list of strings."""
        return cls(len(texts), np.array(texts, object), may_repeat)

    @property
    def automatic(self) -> bool:
        return self._labels is None

    @property
    def counts_up(self) -> bool:
        """Whether they are 1, 2, 3 and so on, automatically or not."""
        if self._labels is None or not self.count:
            return True
        ends = self._labels[0], self._labels[-1]
        return ends == (1, self.count) and (
            self.count == 1 or self._labels.tolist() == [*range(1, self.count + 1)]
        )

    @property
    def labels(self) -> Array:
        """Distinct integers or strings. Never write to them."""
        if self._labels is None:
            return np.arange(1, self.count + 1)
        if self._may_repeat:
            if self._labels.dtype.hasobject or not np.diff(np.sort(self._labels)).all():
                self._labels = np.array(distinct_names(map(str, self._labels.tolist()), self._sep), object)
            self._may_repeat = False
        return self._labels

    def texts(self) -> list[str]:
        if self._labels is None:
            return [f"{number}" for number in range(1, self.count + 1)]
        return list(map(str, self.labels.tolist()))

    def at(self, positions: Array, may_repeat: bool = True) -> "RowNames":
        """The names of the rows at these positions, none of which is negative."""
        labels = positions + 1 if self._labels is None else self.labels[positions]
        return RowNames(len(positions), labels, may_repeat)

    def __len__(self) -> int:
        return self.count

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.labels, dtype)
