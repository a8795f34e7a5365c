"""R's factor: a vector of categories, stored as codes into its levels."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any, Self

import numpy as np

from rstyle.values.attributes import Attributed, Names, name_list, names_of, set_attributes
from rstyle.values.coerce import Array
from rstyle.values.generics import classes_of, find_method, operate
from rstyle.values.operator_methods import by_generic
from rstyle.values.scalars import NA_character_
from rstyle.values.storage import string_array


class Factor(Attributed):
    """Categories. `codes` are 0-based positions in `levels`, with -1 for NA. NumPy sees the strings."""

    ndim = 1
    __array_ufunc__ = None  # so that `array == factor` comes here, and arithmetic is refused

    def __init__(self, codes: Any, levels: Iterable[str], ordered: bool = False, names: Any = None) -> None:
        self.codes: Array = np.asarray(codes, np.int64).ravel(order="F")
        classes = ("ordered", "factor") if ordered else ("factor",)
        self._attributes = {"levels": [str(level) for level in levels], "class": classes}
        if names is not None:
            self.names = names

    @property
    def levels(self) -> list[str]:
        return self._attributes["levels"]  # type: ignore[no-any-return]

    @property
    def ordered(self) -> bool:
        return "ordered" in classes_of(self)

    @property
    def names(self) -> Names:
        return names_of(self)

    @names.setter
    def names(self, names: Any) -> None:
        set_attributes(self, {"names": name_list(names, self.size)})

    @property
    def size(self) -> int:
        return self.codes.size

    @property
    def shape(self) -> tuple[int, ...]:
        return self.codes.shape

    def __len__(self) -> int:
        return self.codes.size

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.asarray(string_array([*self.levels, None])[self.codes], dtype)

    def __iter__(self) -> Iterator[Any]:
        return map([*self.levels, NA_character_].__getitem__, self.codes.tolist())

    def __getitem__(self, key: Any) -> Any:
        return find_method("[", self)(self, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        find_method("[<-", self)(self, key, value)

    def recoded(self, codes: Array, names: Names = None) -> Self:
        """A factor with these levels and other elements, to which notes such as "scores" do not apply."""
        twin, kept = object.__new__(type(self)), self._attributes
        if len(kept) > 2 and codes is not self.codes:
            kept = {name: kept[name] for name in kept if name in ("levels", "class", "contrasts", "names")}
        twin.codes, twin._attributes = codes, kept
        return twin if names is names_of(self) else set_attributes(twin, {"names": names})

    def element(self, code: int) -> "Level | Factor":
        """The element that has this code. A missing one is no string, and stays a factor."""
        return Level(self, code) if code >= 0 else self.recoded(np.array([code]))

    def copy(self) -> Self:
        twin = self.recoded(self.codes, names_of(self))
        twin.codes = self.codes.copy()
        return twin

    __copy__ = copy
    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(by_generic, ["==", "!=", "<", "<=", ">", ">="])

    # pandas has no public way to offer it a column. It does unwrap its own arrays, which go by this name.
    _typ = "npy_extension"

    def to_numpy(self) -> Any:
        """The factor as pandas holds one. Only pandas calls this."""
        return sys.modules["pandas"].Categorical.from_codes(self.codes.copy(), self.levels, self.ordered)


def _by_level(symbol: str, of_strings: str) -> Any:
    """A comparison by the order of the levels if they have one, and otherwise that of strings."""

    def compare(x: "Level", y: object) -> Any:
        return operate(symbol, x, y) if x.factor.ordered else getattr(str, of_strings)(x, y)

    return compare


class Level(str):
    """An element of a factor: a string to Python, and a factor of length one to R's functions."""

    factor: Factor
    code: int

    def __new__(cls, factor: Factor, code: int) -> Self:
        self = super().__new__(cls, factor.levels[code])
        self.factor, self.code = factor, code
        return self

    def as_factor(self) -> Factor:
        return self.factor.recoded(np.array([self.code]))

    __lt__, __le__, __gt__, __ge__ = map(
        _by_level, ["<", "<=", ">", ">="], ["__lt__", "__le__", "__gt__", "__ge__"]
    )

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.factor, self.code
