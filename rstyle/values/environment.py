"""R's environment: a table of variables that is shared, and never copied."""

from collections.abc import Iterator, MutableMapping
from typing import Any, Self

from rstyle.values.attributes import Attributed, python_spelling
from rstyle.values.collation import collation_key
from rstyle.values.operator_methods import with_operators
from rstyle.values.rlist import RList


@with_operators
class Environment(Attributed):
    """Variables, reached as `e.count` or `e["count"]`. There are no public methods, so any name is free."""

    r_type = "environment"

    def __init__(self, table: MutableMapping[str, Any], parent: "Environment | None", name: str = "") -> None:
        self._table, self._parent, self._name = table, parent, name

    def _lineage(self) -> Iterator["Environment"]:
        """Itself, its parent, and so on."""
        place: Environment | None = self
        while place:
            yield place
            place = place._parent

    def _names(self, hidden: bool = False) -> list[str]:
        return sorted((name for name in self._table if hidden or name[0] != "."), key=collation_key)

    def _as_list(self, hidden: bool = False) -> RList:
        names = self._names(hidden)
        return RList(map(self._table.__getitem__, names), names or None)

    def _value(self, name: Any) -> Any:
        return self._table.get(variable_name(name))

    def _spelled(self, attribute: str) -> str:
        """The variable that a Python attribute means: `n_obs` may be "n.obs"."""
        if attribute in self._table:
            return attribute
        return next((name for name in self._table if python_spelling(name) == attribute), attribute)

    def __getitem__(self, name: str) -> Any:
        return self._table[variable_name(name)]

    def __setitem__(self, name: Any, value: Any) -> None:
        self._table[variable_name(name)] = value

    def __delitem__(self, name: str) -> None:
        del self._table[name]

    def __contains__(self, name: object) -> bool:
        return name in self._table

    def __getattr__(self, name: str) -> Any:
        if name[0] == "_" or (known := self._spelled(name)) not in self._table:
            raise AttributeError(f"the environment has no variable {name!r}")
        return self._table[known]

    def __setattr__(self, name: str, value: Any) -> None:
        if name[0] == "_":
            super().__setattr__(name, value)
        else:
            self[self._spelled(name)] = value

    def __len__(self) -> int:
        return len(self._table)

    def __bool__(self) -> bool:
        return True

    def __copy__(self) -> Self:
        return self

    def __str__(self) -> str:
        return f"<environment: {self._name}>" if self._name else "<environment>"


def variable_name(name: Any) -> str:
    """A string, or a vector of one, that can name a variable."""
    text = name.item() if getattr(name, "size", 0) == 1 and hasattr(name, "item") else name
    if not isinstance(text, str) or not text:
        raise TypeError(f"a variable's name must be one string that is not empty, not {name!r:.60}")
    return str(text)
