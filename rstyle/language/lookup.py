"""Where the evaluator finds a name: in the given lists, then where the call stands, then in rstyle."""

from collections.abc import Iterator, Mapping
from functools import partial
from types import FrameType
from typing import Any, NamedTuple

from rstyle.language.calls import r_force, r_print
from rstyle.language.logic import r_compare
from rstyle.language.spelling import COMPARISONS, OPERATOR_FUNCTIONS, public_name, python_keyword
from rstyle.values.atoms import as_value
from rstyle.values.attributes import names_of
from rstyle.values.conditions import users_frame
from rstyle.values.environment import Environment
from rstyle.values.foreign import is_foreign_frame
from rstyle.values.frame import DataFrame
from rstyle.values.keywords import PACKAGED, PUBLISHED
from rstyle.values.rlist import RList

Table = Mapping[str, Any]


class NotFound(ValueError):
    """No variable has the name."""


class Attached(NamedTuple):
    """A frame or list after `attach`, with the copy that is looked in, and the globals that it is lent to."""

    name: str
    original: object
    columns: RList
    scope: dict[str, Any]


ATTACHED: list[Attached] = []
"""The latest comes first."""


def users_frames() -> Iterator[FrameType]:
    """The frame that called into rstyle, then those of the running functions that it is written inside."""
    frame = users_frame()
    yield frame
    code, caller = frame.f_code, frame.f_back
    while caller and code.co_qualname != code.co_name:
        if any(constant is code for constant in caller.f_code.co_consts):
            yield caller
            code = caller.f_code
        caller = caller.f_back


def as_table(x: Any, argument: str) -> dict[str, Any]:
    """The variables in a list, a dict or a data frame. Of two with one name, the first counts."""
    if type(x) is DataFrame:
        return dict(zip(reversed(x._names), reversed(x._values), strict=True))
    x = as_value(x) if is_foreign_frame(x) else x
    if isinstance(x, Environment):
        return dict(x._table)
    if x is None or isinstance(x, Mapping):
        return dict(x or {})
    if not isinstance(x, RList):
        raise TypeError(f"'{argument}' must be a list, a dict or a data frame, not {type(x).__name__}")
    return dict(reversed(list(zip(names_of(x) or [], x, strict=False))))


def spellings(name: str) -> list[str]:
    """What Python code may call an R variable: `n.obs` is `n_obs`, and a variable `c` may be `c_`."""
    return [name, python_keyword(name), name.replace(".", "_") + "_"]


class Scope(NamedTuple):
    """Tables of variables, the nearest first."""

    tables: tuple[Table, ...]
    own: dict[str, Any] | None = None
    """The table that assignments go into, if they are allowed."""

    @classmethod
    def of_caller(cls) -> "Scope":
        """The variables where the user's call stands. It can be kept, as for a formula."""
        frames = list(users_frames())
        return cls((*(frame.f_locals for frame in frames), frames[0].f_globals))

    def within(self, variables: dict[str, Any]) -> "Scope":
        """This scope with these variables in front, which the code may also assign."""
        return Scope((variables, *self.tables), variables)

    def find(self, name: str, function: bool = False) -> Any:
        """The name's value. For a `function`, other values are passed over, as in R."""
        keys = spellings(name)
        for table in self.tables:
            for key in keys:
                # What a star import brought is rstyle's, and must not hide the user's `c_`.
                if key in table and table[key] is not PUBLISHED.get(key, ...) and not _is_pythons(key, table):
                    value = r_force(table[key])
                    if value is not ... and (callable(value) or not function):
                        return value
        for attached in [] if function else ATTACHED:
            if (position := attached.columns._exact(name)) is not None:
                return attached.columns[position]
        value = _in_rstyle(name)
        if value is None or (function and not callable(value)):
            raise (
                ValueError(f"could not find function {name!r}")
                if function
                else NotFound(f"object {name!r} not found")
            )
        return value


def _is_pythons(key: str, table: Table) -> bool:
    """Whether it is one of a module's own entries, which lead to Python's builtins."""
    return key.startswith("__") and "__builtins__" in table


def _in_rstyle(name: str) -> Any:
    if name in COMPARISONS:
        return partial(_compare, name)
    own = {"T": True, "F": False, "print": r_print, "is.null": _is_null, "(": _last, "{": _last}
    found = own.get(name, PUBLISHED.get(OPERATOR_FUNCTIONS.get(name) or public_name(name) or ""))
    return found if found is not None else _in_packages(name)


def _in_packages(name: str) -> Any:
    for functions in reversed(PACKAGED.values()):
        if spelled := public_name(name, functions):
            return functions[spelled]
    return None


def _compare(relation: str, x: Any, y: Any) -> Any:
    return r_compare(x, relation, y)


def _last(*values: Any) -> Any:
    return values[-1] if values else None


def _is_null(x: Any) -> bool:
    return x is None
