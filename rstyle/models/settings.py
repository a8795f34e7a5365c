"""The lists of settings that some fits take as `control`."""

from collections.abc import Mapping
from typing import Any

from rstyle.language.lookup import as_table
from rstyle.values.attributes import names_of
from rstyle.values.keywords import unknown_keyword
from rstyle.values.rlist import RList
from rstyle.values.vector import Vector


def named_values(given: Any, argument: str) -> dict[str, Any]:
    """The elements of a list, a dict or a named vector, in order."""
    if not isinstance(given, Vector | RList):
        return as_table(given, argument)
    if len(given) != len(set(names := names_of(given) or []) - {""}):
        raise ValueError(f"each element of '{argument}' must have a name of its own")
    return dict(zip(names, given, strict=True))


def settings_from(control: Any, argument: str, defaults: Mapping[str, Any]) -> dict[str, Any]:
    """The defaults, with the changes in a list or a dict."""
    given = {name.replace(".", "_"): value for name, value in named_values(control, argument).items()}
    for name in given.keys() - defaults.keys():
        raise unknown_keyword(argument, name, defaults)
    return {**defaults, **given}
